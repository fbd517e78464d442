// A world that mostly stands still can fill most of its memory, and then nothing that it does halts it.
#include "core/core.h"
#include "support/picture.h"

enum {
    LIMIT = 12 << 20,
    MOST = LIMIT / 32,
};

STOA_COMPONENT(Marked, (f32, weight));
STOA_PREFAB(Quad, (f32, a), (f32, b), (f32, c), (f32, d), .open = true);
STOA_ARRAY(Cargo, f32, 16);
STOA_PREFAB(Ship, (f32, a), (Cargo, cargo));
STOA_PREFAB(Place, .has = STOA_LIST(Transform), .open = true);
STOA_PREFAB(Tree, .has = STOA_LIST(Sprite), .open = true);
STOA_PREFAB(Hero, .has = STOA_LIST(Sprite));

STOA_ROW_SYSTEM(wander, Hero, (update, Transform, x)) {
    row->x += 1;
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .components = STOA_LIST(Marked), .prefabs = STOA_LIST(Quad, Ship, Place, Tree),
          .systems = STOA_LIST(wander));

static stoa_entity crowd[MOST];
static uint32_t count;
static const stoa_snapshot *held;
static const stoa_component *prefab;
static const stoa_field *column;
static bool posed; ///< all of each Transform differs from the last, so that chunks share no page

static float place_of(uint32_t nth) {
    return (float)(1e5 + nth);
}

static stoa_entity spawn_nth(stoa_world *world, uint32_t nth, stoa_entity parent) {
    const float place = place_of(nth);
    const stoa_value values[] = {{column, &place, 0},
                                 {posed ? STOA_COLUMN(Transform.y) : NULL, &place, 0},
                                 {STOA_COLUMN(Transform.rotation), &place, 0},
                                 {STOA_COLUMN(Transform.scale_x), &place, 0},
                                 {STOA_COLUMN(Transform.scale_y), &place, 0},
                                 {0}};
    return crowd[nth] = stoa_spawn_entity(world, &(stoa_spawn_desc){prefab, .values = values, .parent = parent});
}

static stoa_world *fill(const stoa_component *with, bool nested) {
    prefab = with;
    column = prefab == STOA_REF(Quad)   ? STOA_COLUMN(Quad.a)
             : prefab == STOA_REF(Ship) ? STOA_COLUMN(Ship.a)
                                        : STOA_COLUMN(Transform.x);
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .memory_limit = LIMIT}, NULL);
    held = NULL;
    set_canvas(world, 800, 600);
    stoa_edit_begin(world);
    stoa_spawn(world, Hero);
    stoa_entity parent = nested ? stoa_spawn(world, Place) : 0;
    // The last refusal is the first spawn of a step, when the step before has freed all that it can.
    for (uint32_t before = count = 1; before != count || count == 1; newest(world, &held)) {
        for (before = count; count < before + 20000 && spawn_nth(world, count, parent);) count++;
        take_steps(world, 2);
    }
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    return world;
}

static void check_crowd(stoa_world *world) {
    (void)stoa_take_error(world);
    take_steps(world, 1);
    CHECK_SOUND(world);
    CHECK(!stoa_halted(world));
    uint32_t alive = 0, index = (uint32_t)stoa_column_index(world, column);
    newest(world, &held);
    for (uint32_t i = 1; i < count; i++) {
        float value;
        if (!stoa_snapshot_read(held, crowd[i], index, column->kind, &value)) continue;
        CHECK(value == place_of(i));
        if (column == STOA_COLUMN(Transform.x)) CHECK(stoa_get(world, crowd[i], WorldTransform.x) == value);
        alive++;
    }
    CHECK_EQUAL(alive, stoa_count_rows(world, (stoa_selection){.component = prefab}, 0));
}

// With no page shared, `fewest` entities would take about three quarters of the limit.
static void fills_and_survives(const stoa_component *with, bool nested, uint32_t fewest) {
    stoa_world *world = fill(with, nested);
    CHECK(count >= fewest);
    CHECK(!posed || held->stats.memory_bytes > 0.72 * LIMIT);

    // Deaths in every chunk, whose holes are filled by newborn rows, while the reader keeps an old snapshot.
    for (uint32_t round = 1; round <= 3; round++) {
        uint32_t before = stoa_count_rows(world, (stoa_selection){.component = prefab}, 0), destroyed = 0;
        for (uint32_t i = round; i < count; i += 500, destroyed++) stoa_destroy(world, crowd[i]);
        for (uint32_t i = round - 1; i && i < count; i += 500, destroyed--) CHECK(spawn_nth(world, i, 0) || nested);
        take_steps(world, 1);
        CHECK(nested || stoa_count_rows(world, (stoa_selection){.component = prefab}, 0) == before - destroyed);
    }
    CHECK(held->emptied);
    check_crowd(world);

    // There is no room for a second row for each, so some are refused.
    uint32_t marked = 0;
    for (uint32_t i = 4; i < count; i++) marked += stoa_alive(world, crowd[i]) && stoa_add(world, crowd[i], Marked);
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    check_crowd(world);
    CHECK(marked > count / 50 && stoa_count(world, Marked) == marked);

    for (uint32_t i = 1; i < count; i++) stoa_destroy(world, crowd[(uint32_t)((uint64_t)i * 7919 % count)]);
    for (uint32_t i = 1; i < count; i++) stoa_destroy(world, crowd[i]);
    take_steps(world, 1);
    CHECK(spawn_nth(world, 1, 0));
    check_crowd(world);
    close_edit(world);
}

static void plain_entities_fill_it(void) {
    fills_and_survives(STOA_REF(Quad), false, 170000);
}

static void entities_that_are_mostly_shared_pages_fill_it(void) {
    fills_and_survives(STOA_REF(Place), false, 160000);
}

static void as_many_that_share_none_fill_it(void) {
    posed = true;
    fills_and_survives(STOA_REF(Place), false, 160000);
    posed = false;
}

static void sprites_fill_it(void) {
    fills_and_survives(STOA_REF(Tree), false, 68000);
}

static void children_fill_it(void) {
    fills_and_survives(STOA_REF(Tree), true, 27000);
}

// Each death puts another value into a chunk whose page was shared.
static void there_is_room_for_every_shared_page_to_be_copied(void) {
    stoa_world *world = fill(STOA_REF(Ship), false);
    CHECK(world->deduplicated_bytes > LIMIT / 3);
    const uint32_t deaths = count / 100;
    for (uint32_t i = count - deaths; i < count; i++) CHECK(stoa_set(world, crowd[i], Ship.cargo, {1}));
    settle(world);
    for (uint32_t i = 1; i < count - deaths; i += 100) stoa_destroy(world, crowd[i]);
    check_crowd(world);
    CHECK_EQUAL(world->deduplicated_bytes, 0);
    for (uint32_t i = count - deaths; i < count; i++) CHECK(stoa_get(world, crowd[i], Ship.cargo)[0] == 1);
    close_edit(world);
}

static void sprites_in_view_are_refused_before_they_cannot_be_drawn(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .memory_limit = LIMIT}, NULL);
    stoa_edit_begin(world);
    picture seen = {0};
    for (count = 0; stoa_spawn_many(world, 1000, NULL, Tree); count += 1000) {
        step_and_look(world, &seen);
        CHECK_EQUAL(seen.count, count + 1000);
    }
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    take_steps(world, 3);
    close_edit(world);
}

static void a_write_that_does_not_fit_is_refused(void) {
    stoa_world *world = fill(STOA_REF(Ship), false);
    uint32_t written = 0;
    for (uint32_t i = 1; i < count; i += 1000) written += stoa_set(world, crowd[i], Ship.cargo, {1});
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    CHECK(written > count / 1000 / 5);
    check_crowd(world);
    for (uint32_t i = 1; i < count; i += 1000) written -= stoa_get(world, crowd[i], Ship.cargo)[0] == 1;
    CHECK_EQUAL(written, 0);
    close_edit(world);
}

static void a_subtree_that_cannot_move_stays_whole(void) {
    stoa_world *world = fill(STOA_REF(Tree), true);
    stoa_entity root = stoa_parent_of(world, crowd[1]);
    CHECK(!stoa_attach(world, root, stoa_first(world, Hero)));
    CHECK_ERROR(world, OUT_OF_MEMORY, "MEMORY_MIB");
    CHECK(!stoa_parent_of(world, root));
    check_crowd(world);
    close_edit(world);
}

RUN_TESTS(plain_entities_fill_it, entities_that_are_mostly_shared_pages_fill_it, as_many_that_share_none_fill_it,
          sprites_fill_it, children_fill_it, sprites_in_view_are_refused_before_they_cannot_be_drawn,
          a_write_that_does_not_fit_is_refused, a_subtree_that_cannot_move_stays_whole,
          there_is_room_for_every_shared_page_to_be_copied);
