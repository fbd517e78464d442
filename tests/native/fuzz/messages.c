// Records for the rings: of any command, with arguments that lead somewhere, and now and then damaged.
#include "fuzz.h"

uint32_t answers_due;

typedef struct letter {
    const stoa_command *command;
    uint32_t topic;
    draft args;
} letter;

static void begin(const stoa_world *world, letter *out, uint32_t topic) {
    out->topic = topic;
    out->command = stoa_desc_at(world, COMMAND, topic);
    if (out->command->args) any_value(world, out->command->args, out->args.bytes);
}

static void begin_named(const stoa_world *world, letter *out, const char *name) {
    CHECK(stoa_command_topic(world, name) >= 0);
    begin(world, out, (uint32_t)stoa_command_topic(world, name));
}

// A number may be wider than its field, since every platform is little-endian.
static void set_field(const stoa_kind *kind, uint8_t *value, const char *name, const void *to) {
    const stoa_field *field = kind->fields;
    while (field->name && strcmp(field->name, name) != 0) field++;
    CHECK(field->name);
    memcpy(value + field->offset, to, field->kind->size);
}

#define SET(letter, name, type, ...) set_field((letter).command->args, (letter).args.bytes, name, &(type){__VA_ARGS__})

static void encode(const stoa_kind *kind, const void *value, draft *out) {
    size_t size = kind ? stoa_wire_size(kind, value) : 0;
    out->size = size <= DRAFT_BYTES ? (uint32_t)size : 0;
    if (out->size) stoa_wire_write(kind, value, out->bytes);
}

static void post(stoa_world *world, const letter *in, uint32_t damaged_one_in) {
    draft payload;
    encode(in->command->args, in->args.bytes, &payload);
    stoa_message head = {.size = payload.size, .topic = in->topic};
    bool input = in->command->input;
    if (damaged_one_in && one_in(damaged_one_in)) {
        uint32_t how = roll(12);
        if (how == 0) input = !input;
        if (how == 1) head.type = (stoa_message_type)roll(256);
        if (how == 2) head.topic = roll(stoa_record_count(world, COMMAND) + 9);
        if (how > 2) head.size = damage(payload.bytes, payload.size);
    }
    answers_due += stoa_ring_write(input ? &world->link.input : &world->link.commands, &head, payload.bytes) && !input;
}

static void send_set(stoa_world *world) {
    stoa_entity entity = any_entity(world);
    const stoa_archetype *shape = stoa_alive(world, entity) ? stoa_shape_of(world, stoa_slot_of(entity)) : NULL;
    const stoa_column_record *column = shape && shape->column_count > 1 && !one_in(10)
                                           ? shape->columns[1 + roll(shape->column_count - 1)].column
                                           : stoa_record_at(world, COLUMN, roll(stoa_record_count(world, COLUMN)));
    draft value, encoded;
    any_value(world, column->kind, value.bytes);
    encode(column->kind, value.bytes, &encoded);
    letter set;
    begin_named(world, &set, "stoaSet");
    SET(set, "entity", stoa_entity, entity);
    SET(set, "column", uint32_t, column->is.index);
    SET(set, "value", stoa_bytes, encoded.bytes, encoded.size);
    post(world, &set, 6);
}

static void send_reshaping(stoa_world *world) {
    static const char *const names[] = {"stoaSpawn", "stoaAdd", "stoaRemove", "stoaRelate"};
    const char *name = PICK(names);
    uint32_t count = stoa_record_count(world, COMPONENT), listed[256] = {roll(count)};
    listed[1] = roll(count);
    letter edit;
    begin_named(world, &edit, name);
    if (name != names[0]) {
        SET(edit, "component", uint32_t,
            name == names[3] && !one_in(8) ? any_relation(world)->is.index : roll(count + 1));
    } else {
        SET(edit, "prefab", int32_t, one_in(2) ? -1 : (int32_t)(count - 1 - roll(8)));
        SET(edit, "scene", uint32_t, one_in(4) ? roll(4) : 0);
        set_field(edit.command->args, edit.args.bytes, "components", listed);
    }
    post(world, &edit, 8);
}

static void send_breakpoint(stoa_world *world) {
    letter pause;
    begin_named(world, &pause, "stoaPauseWhen");
    const stoa_field *tests = &pause.command->args->fields[1];
    const stoa_kind *test = tests->kind->element;
    for (size_t i = 0; i < 3; i++) {
        uint8_t *value = pause.args.bytes + tests->offset + i * test->size;
        set_field(test, value, "subject", &(uint32_t){roll(stoa_record_count(world, COLUMN))});
    }
    post(world, &pause, 8);
}

static void send_plan(stoa_world *world) {
    enum {
        ASSET,
        TEMPLATE,
        LOAD = 4
    };
    uint32_t what = roll(LOAD + 3);
    bool shipped = what < LOAD && one_in(2);
    draft plan = {.size = 0};
    if (what == ASSET) draft_asset(&plan);
    if (what != ASSET) draft_plan(world, &plan, what == TEMPLATE);
    if (one_in(4)) plan.size = damage(plan.bytes, plan.size);
    letter next;
    for (uint32_t at = 0, size; at < plan.size; at += size) {
        size = one_in(4) ? 1 + roll(plan.size - at) : plan.size - at;
        begin_named(world, &next, shipped ? "stoaShipPiece" : "stoaScenePiece");
        SET(next, "at", uint32_t, at);
        SET(next, "total", uint32_t, plan.size);
        SET(next, "piece", stoa_bytes, plan.bytes + at, size);
        post(world, &next, 30);
    }
    begin_named(world, &next, what >= LOAD ? "stoaSceneLoad" : shipped ? "stoaShipDefine" : "stoaSceneDefine");
    SET(next, "total", uint32_t, plan.size);
    if (what < LOAD) SET(next, "what", uint32_t, what);
    if (what >= LOAD && !one_in(3)) SET(next, "replace", uint32_t, 0);
    post(world, &next, 30);
}

void answer_asset(stoa_world *world, stoa_message request) {
    for (uint32_t frames = roll(4) + 1; frames--;) {
        letter answer;
        begin_named(world, &answer, frames ? "stoaAssetFrame" : "stoaAssetIn");
        SET(answer, "asset", uint32_t, request.topic);
        SET(answer, "ticket", uint32_t, request.serial);
        if (!frames) SET(answer, "failed", bool, one_in(4));
        post(world, &answer, frames ? 8 : 0);
    }
}

static void send_any_command(stoa_world *world) {
    letter any;
    begin(world, &any, roll(stoa_record_count(world, COMMAND)));
    post(world, &any, 5);
}

void send_anything(stoa_world *world) {
    static void (*const senders[])(stoa_world *) = {
        send_set,        send_set,         send_set,         send_reshaping,   send_plan,       send_plan,
        send_breakpoint, send_any_command, send_any_command, send_any_command, send_any_command};
    PICK(senders)(world);
}
