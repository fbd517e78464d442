// Systems that take only what was added, changed or removed.
#include "support/editing.h"
#include "support/trace.h"

#include <math.h>
#include <stdio.h>

STOA_STRUCT(Padded, (u8, small), (f64, wide));
STOA_COMPONENT(Health, (i32, hp, 100), (bool, hurt), (string, title), (f32, mana), (Padded, padded), (i32, shown));
STOA_COMPONENT(Hidden);
STOA_COMPONENT(Marked);
STOA_PREFAB(Orc, .has = STOA_LIST(Health), .open = true);
STOA_RELATION(Targets, .exclusive = true);
STOA_SCENE(Cave);

STOA_ROW_SYSTEM(watch, Health, (read, Health, hp), (read, Health, hurt), (read, Health, title), (read, Health, mana),
                (read, Health, padded), .query.none = STOA_LIST(Hidden),
                .query.changes = STOA_LIST(stoa_added, stoa_changed, stoa_removed)) {
    trace("%s%d%s%s", it.change->name, row->hp, row->hurt ? "!" : "", row->title);
    // Where its scene has gone, this goes to the world's.
    if (it.change == STOA_REF(stoa_removed)) CHECK(stoa_spawn_entity(world, &(stoa_spawn_desc){0}));
}

STOA_GAME(.components = STOA_LIST(Marked), .prefabs = STOA_LIST(Orc), .systems = STOA_LIST(watch),
          .scenes = STOA_LIST(Cave));

static stoa_entity spawn_orc(stoa_world *world, int32_t hp, stoa_scene_id scene) {
    return stoa_spawn(world, Orc, .values = STOA_VALUES((Health.hp, hp)), .scene = scene);
}

static void each_change_is_reported_once(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity first = spawn_orc(world, 1, 0), second = spawn_orc(world, 2, 0), third = spawn_orc(world, 3, 0);
    take_steps(world, 2);
    CHECK_TRACE("added1 added2 added3");
    stoa_set(world, third, Health.hurt, true);
    stoa_set(world, first, Health.hp, 7);
    stoa_destroy(world, first);
    spawn_orc(world, 4, 0);
    take_steps(world, 2);
    CHECK_TRACE("removed1 added4 changed3!");
    stoa_add(world, second, Hidden);
    take_steps(world, 1);
    stoa_remove(world, second, Hidden);
    take_steps(world, 1);
    CHECK_TRACE("removed2 added2");
    close_edit(world);
}

static void what_comes_to_nothing_is_no_change(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity first = spawn_orc(world, 1, 0), second = spawn_orc(world, 2, 0);
    stoa_set(world, first, Health.mana, NAN);
    take_steps(world, 1);
    CHECK_TRACE("added1 added2");
    stoa_set(world, first, Health.hp, 1);
    stoa_set(world, first, Health.shown, 5);
    stoa_set(world, first, Health.mana, -NAN);
    ((uint8_t *)stoa_update(world, first, Health.padded))[1] = 9;
    stoa_add(world, first, Marked);
    stoa_set(world, second, Health.hp, 9);
    stoa_entity brief = spawn_orc(world, 3, 0);
    settle(world);
    stoa_set(world, second, Health.hp, 2);
    stoa_destroy(world, brief);
    take_steps(world, 1);
    CHECK_TRACE("");
    stoa_update(world, first, Health.padded)->wide = 1;
    take_steps(world, 1);
    CHECK_TRACE("changed1");
    close_edit(world);
}

static void changes_wait_for_a_system_that_is_off_or_paused(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_scene_id cave = stoa_load(world, Cave);
    stoa_entity outside = spawn_orc(world, 1, 0), inside = spawn_orc(world, 2, cave),
                doomed = spawn_orc(world, 3, cave);
    stoa_set(world, doomed, Health.title, "King");
    take_steps(world, 1);
    CHECK_TRACE("added1 added2 added3King");
    stoa_enable_system(world, "watch", false);
    stoa_pause_scene(world, cave, true);
    stoa_set(world, outside, Health.hp, 10);
    stoa_set(world, inside, Health.hp, 20);
    stoa_add(world, inside, Marked);
    stoa_destroy(world, doomed);
    take_steps(world, 1);
    // Enough strings for a sweep, which must spare the one that only the system still has.
    for (int i = 0; i < 300; i++) {
        char text[600];
        (void)snprintf(text, sizeof text, "%500d", i);
        stoa_intern(world, text);
    }
    take_steps(world, 3);
    stoa_enable_system(world, "watch", true);
    take_steps(world, 2);
    CHECK_TRACE("changed10");
    stoa_pause_scene(world, cave, false);
    take_steps(world, 1);
    CHECK_TRACE("removed3King changed20");
    stoa_unload_scene(world, cave);
    take_steps(world, 1);
    CHECK_TRACE("removed20");
    close_edit(world);
}

STOA_ROW_SYSTEM(show, Health, (read, Health, hp), (update, Health, shown), (update, Health, hurt),
                .query.changes = STOA_LIST(stoa_changed), .phases = STOA_LATE) {
    row->shown += row->hp;
    row->hurt = true;
}

STOA_SYSTEM(hunting, Orc, (read, Health, hp), .query.all = STOA_LIST(Targets),
            .query.changes = STOA_LIST(stoa_added, stoa_removed)) {
    for (uint32_t i = 0; i < it.count; i++) trace("%s%d", it.change->name, hp[i]);
}

STOA_BUNDLE(showing, .prefabs = STOA_LIST(Orc), .components = STOA_LIST(Marked), .systems = STOA_LIST(show));
STOA_SYSTEM(forget, Orc, .query.changes = STOA_LIST(stoa_added)) {
    stoa_reset_changes(world, "forget");
}

STOA_BUNDLE(forgetting, .systems = STOA_LIST(forget));
STOA_BUNDLE(hunt, .systems = STOA_LIST(hunting));

static void a_system_writes_only_the_rows_that_changed(void) {
    enum {
        CROWD = 3 * STOA_CHUNK_ROWS
    };
    static stoa_entity crowd[CROWD];
    stoa_world *world = open_edit(STOA_REF(showing));
    stoa_spawn_many(world, CROWD, crowd, Orc);
    take_steps(world, 1);
    for (int32_t i = 1; i < CROWD; i += 1000) stoa_set(world, crowd[i], Health.hp, i);
    stoa_destroy(world, crowd[0]);
    settle(world);
    stoa_add_many(world, STOA_ALL(Orc), STOA_REF(Marked), NULL);
    take_steps(world, 2);
    for (int32_t i = 1; i < CROWD; i++) {
        CHECK_EQUAL(stoa_get(world, crowd[i], Health.shown), i % 1000 == 1 ? i : 0);
        CHECK_EQUAL(stoa_get(world, crowd[i], Health.hurt), i % 1000 == 1);
    }
    close_edit(world);
}

static void gaining_and_losing_a_target_are_changes(void) {
    stoa_world *world = open_edit(STOA_REF(hunt));
    stoa_entity first = spawn_orc(world, 1, 0), second = spawn_orc(world, 2, 0);
    take_steps(world, 1);
    stoa_relate(world, first, Targets, second);
    take_steps(world, 2);
    stoa_destroy(world, second);
    take_steps(world, 2);
    CHECK_TRACE("added1 removed1");
    close_edit(world);
}

static void a_reset_reports_everything_again(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity doomed = spawn_orc(world, 1, 0);
    spawn_orc(world, 2, 0);
    take_steps(world, 1);
    stoa_destroy(world, doomed);
    CHECK(stoa_reset_changes(world, "watch"));
    take_steps(world, 2);
    CHECK_TRACE("added1 added2 added2");
    CHECK(!stoa_reset_changes(world, "forget"));
    CHECK_ERROR(world, UNKNOWN_NAME, "forget");
    stoa_declare(world, STOA_REF(forgetting));
    take_steps(world, 1);
    CHECK_ERROR(world, WRONG_PHASE, "while it runs");
    close_edit(world);
}

static void what_a_system_has_seen_is_in_the_hash(void) {
    uint64_t hashes[2];
    for (int late = 0; late < 2; late++) {
        stoa_world *world = open_edit(&stoa_game);
        stoa_entity orc = spawn_orc(world, 1, 0);
        if (late) take_steps(world, 1);
        stoa_set(world, orc, Health.hp, 2);
        take_steps(world, !late);
        hashes[late] = stoa_hash(world);
        close_edit(world);
    }
    CHECK(hashes[0] != hashes[1]);
}

static void a_run_that_is_refused_memory_loses_nothing(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .memory_limit = 8 << 20}, NULL);
    stoa_edit_begin(world);
    stoa_entity orc = spawn_orc(world, 1, 0);
    take_steps(world, 3);
    stoa_set(world, orc, Health.hp, 2);
    stoa_add(world, orc, Marked);
    settle(world);
    size_t charged = 0;
    void *hoard = NULL;
    while (stoa_charge(world, 1 << 16)) charged += 1 << 16;
    for (size_t size = 1 << 14; size > 16; size /= 4) {
        for (void **more; (more = stoa_allocate(world, size)); hoard = more) *more = hoard;
    }
    stoa_take_error(world);
    clear_trace();
    take_steps(world, 1);
    CHECK_ERROR(world, OUT_OF_MEMORY, "in watch");
    CHECK_TRACE("");
    stoa_refund(world, charged);
    for (void *next; hoard; hoard = next) {
        next = *(void **)hoard;
        stoa_release(world, hoard);
    }
    take_steps(world, 2);
    CHECK_TRACE("changed2");
    close_edit(world);
}

#define CHECK_SYSTEM_REFUSED(mention, ...)                                   \
    CHECK_REFUSED(BAD_DECLARATION, mention, .components = STOA_LIST(Health), \
                  .systems = (const stoa_system *const[]){&(stoa_system){.name = "wrong", __VA_ARGS__}, NULL})

static void wrong_declarations_are_refused(void) {
    const stoa_term reads[] = {{STOA_COLUMN(Health.hp), STOA_READ, NULL}, {0}};
    const stoa_term writes[] = {{STOA_COLUMN(Health.hp), STOA_UPDATE, NULL}, {0}};
    const stoa_change *const *changed = STOA_LIST(stoa_changed);
    CHECK_SYSTEM_REFUSED("no read term", .query = {.terms = writes, .changes = changed});
    CHECK_SYSTEM_REFUSED("must be read", .query = {.terms = writes, .changes = STOA_LIST(stoa_removed)});
    CHECK_SYSTEM_REFUSED(".parallel", .query = {.terms = reads, .changes = changed}, .parallel = true);
    CHECK_SYSTEM_REFUSED(".optional", .query = {.terms = reads, .changes = changed, .optional = STOA_LIST(Health)});
    CHECK_SYSTEM_REFUSED("both", .query = {.terms = reads, .changes = changed},
                         .phases = STOA_LATE | STOA_PRESENTATION);
    CHECK_REFUSED(BAD_DECLARATION, "only a system",
                  .queries = (const stoa_query *const[]){&(stoa_query){.changes = changed}, NULL});
}

RUN_TESTS(each_change_is_reported_once, what_comes_to_nothing_is_no_change,
          changes_wait_for_a_system_that_is_off_or_paused, a_system_writes_only_the_rows_that_changed,
          gaining_and_losing_a_target_are_changes, a_reset_reports_everything_again,
          what_a_system_has_seen_is_in_the_hash, a_run_that_is_refused_memory_loses_nothing,
          wrong_declarations_are_refused);
