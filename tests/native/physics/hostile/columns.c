// A walk can put any bits in a column, and any code can in a state.
#include "hostile.h"
#include "runtime/runtime.h"
#include "support/picture.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

static const double numbers[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e-42, 0, -1, 9e3, -4e6};
static const uint8_t fillings[] = {0xff, 0x7f, 0x80, 0};

enum {
    NUMBERS = sizeof numbers / sizeof *numbers,
    JOINT_TYPES = JointType_mouse + 1,
};

static void spoil(const stoa_kind *of, uint8_t *bytes, uint32_t choice) {
    double number = numbers[choice % NUMBERS];
    if (of->form == STOA_FORM_FLOAT) {
        memcpy(bytes, of->size == sizeof(float) ? (void *)&(float){(float)number} : &number, of->size);
    } else if (of->form == STOA_FORM_STRUCT) {
        for (const stoa_field *field = of->fields; field->name; field++)
            spoil(field->kind, bytes + field->offset, choice);
    } else {
        memset(bytes, fillings[choice % sizeof fillings] & (of->form == STOA_FORM_BOOL ? 1 : 0xff), of->size);
    }
}

// In every other row that has it, so that spoilt entities meet sound ones.
static void spoil_column(stoa_world *world, const stoa_column_record *column, uint32_t choice) {
    alignas(16) uint8_t bytes[STOA_MAX_CELL_BYTES];
    spoil(column->kind, bytes, choice);
    for (uint32_t i = 1; i < world->chunks.count && !column->strings; i++) {
        stoa_stored_chunk *chunk = world->chunks.items[i];
        uint32_t column_index = chunk ? stoa_column_in(chunk->archetype, column->is.desc) : 0;
        for (uint32_t row = choice / NUMBERS % 2; column_index && row < chunk->count; row += 2) {
            stoa_column_store(&chunk->archetype->columns[column_index], stoa_chunk_write(world, chunk, column_index),
                              row, bytes);
        }
    }
}

// Each sort of joint, shape and sprite, in a row that touches and in a chain of children.
static void build_set(stoa_world *world) {
    stoa_entity last = 0, parent = 0, heroes[JOINT_TYPES + 1];
    stoa_spawn_many(world, JOINT_TYPES + 1, heroes, Hero, .with = STOA_LIST(Joint));
    for (int i = 0; i <= JOINT_TYPES; last = heroes[i++]) {
        stoa_entity hero = heroes[i];
        stoa_set(world, hero, Transform.x, (float)i * 30);
        stoa_set(world, hero, Collider.shape, (ColliderShape)(i % 5));
        stoa_set(world, hero, Joint.type, (JointType)(i % JOINT_TYPES));
        stoa_set(world, hero, Joint.other, last);
        stoa_set(world, hero, Joint.limit, i % 2);
        stoa_set(world, hero, Joint.motor, true);
        stoa_set(world, hero, Sprite.texture, i % 3 ? 0 : stoa_asset_id(world, sheet));
        stoa_set(world, hero, Camera.active, i < 2);
        stoa_set(world, hero, Camera3D.active, i < 2);
        stoa_set(world, hero, Camera.target, i == 1 ? last : 0);
        stoa_animate(world, hero, flicker);
        stoa_shake(world, hero, 1, 1000);
    }
    for (int i = 0; i < STOA_DEEP + 2; i++) {
        parent = stoa_spawn(world, Pawn, .parent = i ? parent : last,
                            .with = i % 4 ? STOA_LIST(Sprite) : STOA_LIST(Collider));
    }
}

static void check_picture(stoa_world *world, picture *seen) {
    look(world, seen);
    uint32_t drawn = 0;
    for (const stoa_draw_batch *batch = seen->batches; batch < seen->batches + seen->list->batch_count; batch++) {
        if (batch->kind == STOA_BATCH_DATA) continue;
        CHECK_EQUAL(batch->first_instance, drawn);
        drawn += batch->instance_count;
        CHECK(batch->kind == STOA_BATCH_PLAIN ||
              batch->first_detail + batch->instance_count <= seen->list->buffers[STOA_BUFFER_DETAILS].count);
    }
    CHECK_EQUAL(drawn, seen->count);
}

// Only physics and solids have anything to report, an event that would name no timeline, a camera that would draw to an
// image, a model or a sound that is some other asset, and a 3D camera that can't see.
static void endure(stoa_world *world, picture *seen) {
    take_steps(world, 2);
    stoa_grid_nearest(world, (stoa_vec2){0, 0}, INFINITY, (stoa_grid_filter){0});
    stoa_pick_at(world, (stoa_vec2){0.5f, 0.5f});
    stoa_cast_ray(world, (stoa_vec2){-1, 0}, (stoa_vec2){1, 0}, (stoa_physics_filter){0});
    check_picture(world, seen);
    stoa_error error = stoa_take_error(world);
    const char *const expected[] = {"stoa_simulate",
                                    "A ray",
                                    "TimelineFinished.timeline",
                                    "is no STOA_TARGET",
                                    "A mover or a cast covers",
                                    "not pairs of numbers",
                                    "crosses itself",
                                    "is no STOA_MODEL",
                                    "which is not a sound",
                                    "The Camera3D."};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++) {
        if (strstr(error.message, expected[i])) error.code = STOA_OK;
    }
    if (error.code) check_failed(__FILE__, __LINE__, error.message);
    CHECK_SOUND(world);
}

static void spoil_state(stoa_world *world, uint32_t nth, uint32_t choice) {
    const stoa_kind *states[] = {STOA_KIND(Stage), STOA_KIND(Grid), STOA_KIND(Physics)}, *of = states[nth % 3];
    uint32_t count = 1;
    while (of->fields[count].name) count++;
    const stoa_field *field = &of->fields[nth / 3 % count];
    spoil(field->kind, (uint8_t *)stoa_state_in(world, of, 0) + field->offset, choice);
}

static void renew_set(stoa_world *world) {
    STOA_EACH(world, hero, Hero) stoa_destroy(world, hero);
    *stoa_state(world, Stage) = stoa_default(Stage);
    *stoa_state(world, Grid) = stoa_default(Grid);
    *stoa_state(world, Physics) = stoa_default(Physics);
    build_set(world);
    take_steps(world, 1);
}

void any_value_may_be_in_any_column(void) {
    const stoa_bundle game = {
        .bundles = STOA_LIST(stoa_physics, stoa_picking, stoa_movers, stoa_orbit_controls, stoa_fly_controls),
        .assets = STOA_LIST(sheet),
        .prefabs = STOA_LIST(Hero, Pawn)};
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    set_canvas(world, 640, 480);
    const uint32_t count = stoa_record_count(world, COLUMN), state_fields = 3 * 5;
    for (uint32_t i = 0; i < count + state_fields; i++) {
        renew_set(world);
        const stoa_column_record *column = i < count ? stoa_record_at(world, COLUMN, i) : NULL;
        for (uint32_t choice = 0; choice < (column && column->kind->bits ? 1 : NUMBERS); choice++) {
            column ? spoil_column(world, column, choice + i % 2 * NUMBERS) : spoil_state(world, i, choice);
            endure(world, &seen);
        }
    }
    // Then several at once.
    for (uint32_t round = 0, rounds = getenv("STOA_STRESS") ? 2000 : 60; round < rounds; round++) {
        if (round % 4 == 0) renew_set(world);
        for (int i = 0; i < 6; i++) {
            spoil_column(world, stoa_record_at(world, COLUMN, stoa_random_below(world, count)),
                         stoa_random_below(world, 2 * NUMBERS));
        }
        if (round % 3 == 0) spoil_state(world, stoa_random_bits(world), stoa_random_bits(world));
        endure(world, &seen);
    }
    close_edit(world);
}
