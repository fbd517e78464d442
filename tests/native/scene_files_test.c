// Plans as the page sends them, and as nobody should. native/runtime/scenes/plans.h has their grammar.
#include "support/mail.h"

#include <stdalign.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

static int mounted;

static void count_in(stoa_world *world STOA_UNUSED_, stoa_entity entity STOA_UNUSED_) {
    mounted++;
}

static void count_out(stoa_world *world STOA_UNUSED_, stoa_entity entity STOA_UNUSED_) {
    mounted--;
}

STOA_ENUM(Mood, calm, cross);
STOA_STRUCT(Knot, (entity, to), (string, label, "knot"), (Mood, mood));
STOA_NULLABLE(MaybeKnot, Knot);
STOA_ARRAY(Knots, MaybeKnot, 2);
STOA_COMPONENT(Rope, (Knots, knots), (u4, turns), .on_mount = count_in, .on_unmount = count_out);
STOA_PREFAB(Wheel, .has = STOA_LIST(Rope));
STOA_PREFAB(Cart, .open = true, .children = STOA_CHILDREN((Wheel, .name = "w")));

static void explode(stoa_world *world, stoa_entity bomb) {
    stoa_destroy(world, bomb);
}

static void quit(stoa_world *world, stoa_entity entity) {
    stoa_unload_scene(world, stoa_scene_of(world, entity));
}

STOA_PREFAB(Bomb, .on_mount = explode);
STOA_PREFAB(Exit, .on_mount = quit);

STOA_STRUCT(Seen, (u32, by_entity), (u32, by_scene), (u32, by_pass), (u32, by_observer));
STOA_ROW_PASS(wind_ropes, Rope, (update, Rope, turns)) {
    row->turns++;
    stoa_state(world, Seen)->by_pass++;
}

static void look_for_wheels(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    STOA_EACH(world, wheel, Wheel) stoa_state(world, Seen)->by_entity++;
}
STOA_PREFAB(Scout, .on_mount = look_for_wheels);

static void survey(stoa_world *world, stoa_scene_id scene) {
    stoa_state(world, Seen)->by_scene += stoa_count_in(world, Wheel, scene);
    CHECK(stoa_scene_of(world, stoa_first_in(world, Wheel, scene)) == scene);
    stoa_walk(world, STOA_REF(wind_ropes), scene, NULL);
    stoa_spawn(world, Wheel);
}
STOA_SCENE(Yard, .on_mount = survey);

static void count_wheels(stoa_world *world, stoa_scene_id scene) {
    stoa_state(world, Seen)->by_observer += stoa_count_in(world, Wheel, scene);
}
STOA_OBSERVER(wheelwright, .on_scene_load = count_wheels);

STOA_STRUCT(Pace, (entity, goal), (string, gait, "walk"));
STOA_BEHAVIOUR(Roll, .options = STOA_KIND(Pace));
STOA_STRUCT(Wind, (u8, strength));
STOA_TASK(wind, .state = STOA_KIND(Wind)) {
}

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_scene_files),
                                 .prefabs = STOA_LIST(Cart, Bomb, Exit),
                                 .behaviours = STOA_LIST(Roll),
                                 .scene_systems = STOA_LIST(wind)};

// The game's components and behaviours, by index.
enum {
    ROPE,
    WHEEL,
    CART,
    BOMB,
    EXIT,
    ROLL = 0
};

enum {
    PIECE_BYTES = 100000
};

static uint8_t system_index(stoa_world *world, const char *name) {
    char key[64];
    (void)snprintf(key, sizeof key, "{\"name\":\"%s\"", name);
    const char *at = strstr(stoa_describe(world), "\"systems\":["), *end = strstr(at, key);
    uint8_t index = 0;
    while ((at = strstr(at + 1, "{\"name\":")) != end) index++;
    return index;
}

typedef struct plan {
    uint8_t bytes[128];
    uint32_t size;
} plan;

#define PLAN(...) ((plan){{__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})

static plan yard_plan(stoa_world *world) {
    // clang-format off
    return PLAN(3, 3,
        // A cart named "c". Its rope has a null knot and then one to the last node, and it rolls to its wheel.
        0, 1, CART, 1, 'c', 0, 1,
        1, ROPE, 2, 0, 2, 0, 1, 3, 0, 3, 1, 1, 'k', 0, 2, 1, 1, 9,
        1, ROLL, 1, 2, 0, 2, 1, 1, 'g', 0,
        // The wheel that it comes with, and a new one.
        1, 2, 1, 'w', 0, 0, 0, 2, 1, ROPE, 1, 1, 5, 0,
        1, 1, WHEEL, 1, 'n', 0, 3, 0, 0,
        1, system_index(world, "wind"), 1, 1, 0, 7);
    // clang-format on
}

// Runs what is queued, and gives the last answer: a load's id, or zero for a failure.
static uint32_t run_commands(stoa_world *world) {
    stoa_advance(world, 0);
    uint32_t answer = 0;
    for (mail next; read_mail(world, &next);) {
        if (next.head.type == stoa_message_type_failure) answer = 0;
        if (next.head.type == stoa_message_type_reply && next.head.size) answer = *(const uint32_t *)next.payload;
    }
    return answer;
}

static void send_pieces(stoa_world *world, const uint8_t *bytes, uint32_t size) {
    static struct piece_message {
        uint32_t at, total;
        size_t offset, size;
        uint8_t bytes[PIECE_BYTES];
    } piece;
    for (uint32_t at = 0; at < size; at += PIECE_BYTES) {
        piece.at = at;
        piece.total = size;
        piece.offset = offsetof(struct piece_message, bytes);
        piece.size = size - at < PIECE_BYTES ? size - at : PIECE_BYTES;
        memcpy(piece.bytes, bytes + at, piece.size);
        CHECK(send_command(world, "stoaScenePiece", &piece, piece.offset + piece.size));
        if (piece.size == PIECE_BYTES) run_commands(world);
    }
}

static uint32_t load_bytes(stoa_world *world, const uint8_t *bytes, uint32_t size, uint32_t replace) {
    struct load_message {
        size_t name;
        uint32_t total, replace;
        char text[8];
    } load = {offsetof(struct load_message, text), size, replace, "Yard"};
    send_pieces(world, bytes, size);
    CHECK(send_command(world, "stoaSceneLoad", &load, sizeof load));
    return run_commands(world);
}

static uint32_t load_plan(stoa_world *world, plan given, uint32_t replace) {
    return load_bytes(world, given.bytes, given.size, replace);
}

// `what` is a stoa_definition.
static void queue_definition(stoa_world *world, uint8_t what, const char *name, plan given) {
    struct define_message {
        uint8_t what;
        size_t name;
        uint32_t total;
        alignas(8) char text[8];
    } define = {what, offsetof(struct define_message, text), given.size, ""};
    (void)snprintf(define.text, sizeof define.text, "%s", name);
    send_pieces(world, given.bytes, given.size);
    CHECK(send_command(world, "stoaSceneDefine", &define, sizeof define));
}

static stoa_world *open_paused(stoa_world_desc desc) {
    desc.game = &game;
    desc.paused = true;
    mounted = 0;
    stoa_world *world = stoa_world_create(&desc, NULL);
    CHECK(world);
    stoa_world_start(world);
    return world;
}

static void close_balanced(stoa_world *world) {
    stoa_take_error(world);
    close_world(world);
    CHECK_EQUAL(mounted, 0);
}

static void a_plan_becomes_entities(void) {
    stoa_world *world = open_paused((stoa_world_desc){0});
    stoa_scene_id yard = load_plan(world, yard_plan(world), 0);
    CHECK_SOUND(world);
    CHECK(stoa_scene_declaration(world, yard) == stoa_find_scene(world, "Yard"));
    stoa_entity cart = stoa_find(world, yard, "c"), wheel = stoa_find_path(world, cart, "w");
    const MaybeKnot *knots = stoa_get(world, cart, Rope.knots);
    CHECK(!knots[0].present && knots[1].present);
    CHECK(knots[1].value.to == stoa_next_sibling(world, wheel));
    CHECK_TEXT(knots[1].value.label, "k");
    CHECK_EQUAL(stoa_get(world, wheel, Rope.turns), 5);
    CHECK(((const Pace *)stoa_behaviour_of(world, cart, STOA_REF(Roll))->options)->goal == wheel);
    CHECK_EQUAL(stoa_state(world, Wind)->strength, 7);
    close_balanced(world);
}

static void the_hooks_of_a_load_find_its_entities(void) {
    const stoa_bundle surveyed = {.bundles = (const stoa_bundle *[]){&game, NULL},
                                  .states = STOA_KINDS(Seen),
                                  .prefabs = STOA_LIST(Scout),
                                  .queries = STOA_LIST(wind_ropes),
                                  .systems = STOA_LIST(wheelwright),
                                  .scenes = STOA_LIST(Yard)};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &surveyed, .paused = true}, NULL);
    // A scout, and then two wheels.
    CHECK(load_plan(
        world, PLAN(3, 3, 0, 1, EXIT + 1, 0, 0, 1, 0, 0, 0, 1, WHEEL, 0, 0, 2, 0, 0, 0, 1, WHEEL, 0, 0, 3, 0, 0, 0),
        0));
    const Seen *seen = stoa_state(world, Seen);
    CHECK(seen->by_entity == 2 && seen->by_scene == 2 && seen->by_pass == 2 && seen->by_observer == 3);
    uint32_t turns = 0;
    STOA_EACH(world, wheel, Wheel) turns += stoa_get(world, wheel, Rope.turns);
    CHECK_EQUAL(turns, 2);

    // In the middle of a loop, which meets only what was there before.
    stoa_edit_begin(world);
    uint32_t met = 0;
    STOA_EACH(world, wheel, Wheel) met += stoa_load(world, Yard) != 0;
    CHECK(met == 3 && seen->by_scene == 4 * 2 && stoa_count(world, Wheel) == 3);
    stoa_edit_end(world);
    CHECK_EQUAL(stoa_count(world, Wheel), 4 * 3);
    close_world(world);
}

static void a_plan_that_is_cut_short_is_refused(void) {
    stoa_world *world = open_paused((stoa_world_desc){0});
    plan whole = yard_plan(world);
    uint32_t yard = load_plan(world, whole, 0);
    uint64_t hash = stoa_hash(world);
    for (uint32_t size = 0; size < whole.size; size++) {
        CHECK(!load_bytes(world, whole.bytes, size, yard));
        CHECK(stoa_hash(world) == hash);
    }
    close_balanced(world);
}

static plan mutated(plan original, uint32_t *random) {
    for (int changes = 0; changes < 3; changes++) {
        *random = *random * 1664525u + 1013904223u;
        uint8_t byte = (uint8_t)(*random >> 24);
        original.bytes[(*random >> 8) % original.size] = *random & 1 << 22 ? byte : byte % 6;
        if (*random & 1 << 23) break;
    }
    return original;
}

static void a_mutated_plan_loads_whole_or_not_at_all(void) {
    stoa_world *world = open_paused((stoa_world_desc){0});
    plan whole = yard_plan(world);
    uint32_t yard = load_plan(world, whole, 0), random = 1, accepted = 0, rounds = 6000;
    for (uint32_t round = 0; round < rounds; round++) {
        uint64_t hash = stoa_hash(world);
        uint32_t next = load_plan(world, mutated(whole, &random), yard);
        CHECK(next || stoa_hash(world) == hash);
        CHECK(!stoa_audit(world));
        if (next) yard = stoa_scene_loaded(world, next) ? next : 0;
        accepted += next != 0;
    }
    CHECK(accepted > 100 && accepted < rounds / 2);
    close_balanced(world);
}

static void mutated_templates_and_assets_do_no_harm(void) {
    stoa_world *world = open_paused((stoa_world_desc){0});
    plan thing = PLAN(1, 2, 0, 1, CART, 0, 0, 1, 1, ROPE, 1, 1, 3, 0, 1, 1, WHEEL, 0, 0, 0, 0, 0, 0);
    plan picture = PLAN(1, 0, 0, 2, 0, 0, 0, 1, 'f', 0, 2, 1, 'a', 0, 1, 'b', 0);
    uint32_t random = 1, spawned = 0;
    for (int round = 0; round < 1500; round++) {
        queue_definition(world, 0, "picture", mutated(picture, &random));
        queue_definition(world, 1, "Thing", mutated(thing, &random));
        run_commands(world);
        stoa_edit_begin(world);
        stoa_entity root = stoa_spawn_template(world, "Thing");
        spawned += root != 0;
        stoa_destroy(world, root);
        stoa_edit_end(world);
        CHECK(!stoa_audit(world));
    }
    CHECK(spawned > 0 && stoa_asset_declaration(world, 1));
    close_balanced(world);
}

static void the_names_of_scenes_are_limited(void) {
    stoa_world *world = open_paused((stoa_world_desc){0});
    // Queued by the thousand, since each snapshot would describe them all again.
    for (uint32_t i = 0; i < 4096; i++) {
        char name[8];
        (void)snprintf(name, sizeof name, "%u", i);
        queue_definition(world, 2, name, PLAN(0, 0, 0));
        if (i % 1024 == 1023) run_commands(world);
    }
    CHECK(stoa_find_scene(world, "4095"));
    CHECK(!load_plan(world, PLAN(0, 0, 0), 0));
    CHECK(!stoa_find_scene(world, "Yard"));
    close_balanced(world);
}

static void hooks_may_destroy_what_is_loading(void) {
    stoa_world *world = open_paused((stoa_world_desc){0});
    for (int root = BOMB; root <= EXIT; root++) {
        plan doomed =
            PLAN(0, 3, 0, 1, (uint8_t)root, 0, 0, 0, 0, 0, 1, 1, CART, 0, 0, 0, 0, 0, 2, 3, 0, 0, 0, 0, 0, 0, 0);
        CHECK(load_plan(world, doomed, 0));
        CHECK_EQUAL(stoa_count(world, Cart) + stoa_count(world, Wheel), 0);
        CHECK_SOUND(world);
    }
    close_balanced(world);
}

static void a_scene_that_does_not_fit_is_undone(void) {
    enum {
        NODES = 16383 * 8
    };
    static const uint8_t head[] = {0, NODES % 128 + 128, NODES / 128 % 128 + 128, NODES / 128 / 128};
    static const uint8_t node[] = {0, 1, WHEEL, 0, 0, 0, 0, 0};
    static uint8_t bytes[sizeof head + NODES * sizeof node + 1];
    memcpy(bytes, head, sizeof head);
    for (size_t i = 0; i < NODES; i++) memcpy(bytes + sizeof head + i * sizeof node, node, sizeof node);

    stoa_world *world = open_paused((stoa_world_desc){.memory_limit = 24 << 20});
    uint32_t yard = load_plan(world, yard_plan(world), 0);
    uint64_t hash = stoa_hash(world);
    CHECK(!load_bytes(world, bytes, sizeof bytes, yard));
    CHECK_ERROR(world, OUT_OF_MEMORY, "entities");
    CHECK(!stoa_halted(world) && stoa_hash(world) == hash);
    CHECK(load_plan(world, yard_plan(world), yard));
    close_balanced(world);
}

// Fails twice running, since the world tries again once it has emptied its pools.
static void *allocate_until(void *countdown, size_t size) {
    int left = --*(int *)countdown;
    return left == 0 || left == -1 ? NULL : aligned_alloc(16, size);
}

static void release(void *countdown STOA_UNUSED_, void *memory) {
    free(memory);
}

static void any_allocation_may_fail(void) {
    int refusals = 0;
    for (int nth = 1, countdown = 0; countdown <= 0; nth++) {
        countdown = -1;
        stoa_world *world = open_paused((stoa_world_desc){.allocator = {allocate_until, release, &countdown}});
        plan whole = yard_plan(world);
        uint64_t hash = stoa_hash(world);
        countdown = nth;
        uint32_t yard = load_plan(world, whole, 0);
        int left = countdown;
        countdown = -1;
        // A settle or a snapshot that finds no memory halts the world, here as anywhere.
        if (stoa_halted(world)) {
            stoa_world_destroy(world);
        } else {
            CHECK(yard ? mounted == 3 : stoa_hash(world) == hash);
            refusals += !yard;
            close_balanced(world);
        }
        countdown = left;
    }
    CHECK(refusals > 10);
}

STOA_SCENE_FILE(level, "level.scene.json");

static void a_host_that_reads_no_files_says_so(void) {
    const stoa_bundle shipping = {.assets = STOA_LIST(level)};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &shipping}, NULL);
    stoa_world_start(world);
    CHECK_ERROR(world, UNSUPPORTED, "level.scene.json");
    close_world(world);
}

RUN_TESTS(a_plan_becomes_entities, the_hooks_of_a_load_find_its_entities, a_plan_that_is_cut_short_is_refused,
          a_mutated_plan_loads_whole_or_not_at_all, mutated_templates_and_assets_do_no_harm,
          the_names_of_scenes_are_limited, hooks_may_destroy_what_is_loading, a_scene_that_does_not_fit_is_undone,
          any_allocation_may_fail, a_host_that_reads_no_files_says_so);
