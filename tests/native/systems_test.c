// Phases, order, switching, hooks, state and bundles.
#include "support/editing.h"
#include "support/trace.h"

#define TRACED_TASK(name, ...)     \
    STOA_TASK(name, __VA_ARGS__) { \
        trace(#name);              \
    }                              \
    STOA_AHEAD(stoa_system, name)

STOA_PREFAB(Dot, (i32, n));
STOA_EVENT(Ping);

STOA_TASK(everywhere, .phases = STOA_FIXED | STOA_LATE | STOA_PRESENTATION) {
    CHECK(it.dt == stoa_dt(world));
    trace("%s%u/%g",
          it.phase == STOA_FIXED  ? "fixed"
          : it.phase == STOA_LATE ? "late"
                                  : "show",
          stoa_tick(world), it.dt);
}

static void phases_run_in_order_with_their_own_dt(void) {
    stoa_bundle game = {.systems = STOA_LIST(everywhere), .steps_per_second = 10};
    stoa_world *world = open_world(&game);
    CHECK_TRACE("late0/0 show0/0");
    stoa_advance(world, 0.25);
    CHECK_TRACE("fixed1/0.1 late1/0.1 fixed2/0.1 late2/0.1 show2/0.25");
    stoa_advance(world, 0.01);
    CHECK_TRACE("show2/0.01");
    close_world(world);
}

STOA_TASK(make_dot) {
    stoa_spawn(world, Dot);
}

STOA_SYSTEM(restructure, Dot, (update, Dot, n), .phases = STOA_LATE) {
    n[0] = (int32_t)it.count;
    stoa_destroy(world, it.entities[0]);
    CHECK_ERROR(world, WRONG_PHASE, "in a late system");
}

STOA_SYSTEM(scribble, Dot, (read, Dot, n), .phases = STOA_PRESENTATION) {
    trace("%d", n[0]);
    CHECK(!stoa_set(world, it.entities[0], Dot.n, 9));
    CHECK_ERROR(world, WRONG_PHASE, "in presentation");
    stoa_random(world);
    CHECK_ERROR(world, WRONG_PHASE, "random");
}

static void late_systems_only_write_and_presentation_only_reads(void) {
    stoa_bundle game = {.systems = STOA_LIST(make_dot, restructure, scribble)};
    stoa_world *world = open_world(&game);
    stoa_step(world);
    stoa_step(world);
    CHECK_TRACE("1 2");
    close_world(world);
}

TRACED_TASK(a, .phases = STOA_FIXED);
TRACED_TASK(b, .phases = STOA_FIXED);
TRACED_TASK(c, .disabled = true);
TRACED_TASK(early, .before = STOA_NAMES("b"));
TRACED_TASK(tardy, .after = STOA_NAMES("a"));
TRACED_TASK(hen, .before = STOA_NAMES("egg"));
TRACED_TASK(egg, .before = STOA_NAMES("hen"));

static void step_once(const stoa_system *const *systems) {
    stoa_bundle game = {.systems = systems};
    stoa_world *world = open_world(&game);
    stoa_step(world);
    close_world(world);
}

static void systems_run_as_declared_except_as_constraints_demand(void) {
    step_once(STOA_LIST(b, a, b));
    CHECK_TRACE("b a");
    step_once(STOA_LIST(a, b, early));
    CHECK_TRACE("a early b");
    step_once(STOA_LIST(tardy, a, b));
    CHECK_TRACE("a tardy b");
}

static void bad_constraints_are_refused_by_name(void) {
    CHECK_REFUSED(SYSTEM_CYCLE, "hen before egg before hen", .systems = STOA_LIST(a, hen, egg));
    CHECK_REFUSED(UNKNOWN_NAME, "early is to run before b", .systems = STOA_LIST(early));
}

#define TRACED_HOOK(name)                 \
    static void name(stoa_world *world) { \
        (void)world;                      \
        trace(#name);                     \
    }
TRACED_HOOK(mounted)
TRACED_HOOK(unmounted)
TRACED_HOOK(started)
TRACED_HOOK(stopped)
TRACED_HOOK(part_started)
TRACED_HOOK(part_stopped)

static void spawned(stoa_world *world, stoa_entity entity) {
    trace("spawned%d", stoa_get(world, entity, Dot.n));
}

static void destroyed(stoa_world *world, stoa_entity entity) {
    trace("destroyed%d", stoa_get(world, entity, Dot.n));
}

STOA_LISTENER(pong, Ping) {
    trace("pong");
}

TRACED_TASK(nosy, .on_mount = mounted, .on_unmount = unmounted, .on_start = started, .on_stop = stopped,
            .on_spawn = spawned, .on_destroy = destroyed, .listeners = STOA_LIST(pong));

static void a_system_hears_the_game_and_its_entities_begin_and_end(void) {
    stoa_bundle game = {.prefabs = STOA_LIST(Dot), .systems = STOA_LIST(nosy)};
    stoa_world *world = open_edit(&game);
    stoa_spawn(world, Dot, .values = STOA_VALUES((Dot.n, 4)));
    close_edit(world);
    CHECK_TRACE("mounted started spawned4 stopped destroyed4 unmounted");
}

static void a_system_that_is_off_neither_runs_nor_hears(void) {
    stoa_bundle game = {.prefabs = STOA_LIST(Dot), .systems = STOA_LIST(nosy, c)};
    stoa_world *world = open_edit(&game);
    stoa_emit(world, Ping);
    take_steps(world, 1);
    CHECK_TRACE("mounted started pong nosy");
    CHECK(stoa_enable_system(world, "nosy", false) && stoa_enable_system(world, "c", true));
    stoa_emit(world, Ping);
    stoa_spawn(world, Dot);
    take_steps(world, 1);
    close_edit(world);
    CHECK_TRACE("c unmounted");
}

STOA_STRUCT(Tally, (i32, steps, 10));
STOA_STRUCT(Score, (i32, points, 3));
STOA_CHANNEL(tallied, i32);

STOA_TASK(tally, .state = STOA_KIND(Tally), .declares = STOA_DECLARES(.channels = STOA_LIST(tallied))) {
    stoa_show(world, tallied, ++((Tally *)it.state)->steps);
}

STOA_BUNDLE(part, .states = STOA_KINDS(Score), .systems = STOA_LIST(tally, b), .on_start = part_started,
            .on_stop = part_stopped);

static void a_bundle_brings_its_declarations_first_and_once(void) {
    stoa_bundle game = {
        .bundles = STOA_LIST(part, part), .systems = STOA_LIST(a), .on_start = started, .on_stop = stopped};
    stoa_world *world = open_world(&game);
    stoa_step(world);
    CHECK_EQUAL(stoa_state(world, Tally)->steps, 11);
    CHECK_EQUAL(stoa_state(world, Score)->points, 3);
    close_world(world);
    CHECK_TRACE("part_started started b a stopped part_stopped");
}

static void a_running_world_takes_more_declarations(void) {
    stoa_bundle game = {.systems = STOA_LIST(b)}, more = {.systems = STOA_LIST(nosy, early)};
    stoa_world *world = open_world(&game);
    CHECK(stoa_declare(world, &more));
    stoa_step(world);
    CHECK_TRACE("mounted early b nosy");
    close_world(world);
}

static void a_state_has_one_owner(void) {
    CHECK_REFUSED(BAD_DECLARATION, "Tally", .states = STOA_KINDS(Tally), .systems = STOA_LIST(tally));
}

static double now;

static double read_clock(void) {
    return now;
}

STOA_SYSTEM(slow, Dot) {
    now += 3;
}

static void systems_are_timed_only_while_profiling(void) {
    stoa_bundle game = {.systems = STOA_LIST(make_dot, slow)};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &game, .clock = read_clock}, NULL);
    const stoa_snapshot *held = NULL;
    stoa_step(world);
    for (uint32_t on = 0; on < 2; on++) {
        stoa_set_profiling(world, on);
        stoa_step(world);
        newest(world, &held);
        const stoa_system_view *last = (const stoa_system_view *)held->systems + held->system_count - 1;
        CHECK(last->ms == 3 * on && last->rows == 1 + on && held->stats.fixed_ms == 3);
    }
    close_world(world);
}

STOA_TASK(paint, .phases = STOA_PRESENTATION) {
    size_t size;
    const uint32_t *last = stoa_last_buffer(world, "paint", &size);
    CHECK(stoa_tick(world) ? size == 4000 && *last == stoa_tick(world) - 1 : !last && !size);
    *(uint32_t *)stoa_buffer(world, "paint", 4) = stoa_tick(world);
    CHECK((uintptr_t)stoa_buffer(world, "paint", 4000) % 16 == 0);
}

static void a_buffer_travels_with_its_snapshot(void) {
    stoa_bundle game = {.systems = STOA_LIST(paint)};
    stoa_world *world = open_world(&game);
    stoa_step(world);
    const stoa_snapshot *held = NULL;
    newest(world, &held);
    for (int i = 0; i < 5; i++) stoa_step(world);
    const stoa_buffer_view *buffer = (const stoa_buffer_view *)held->buffers + held->buffer_count - 1;
    CHECK_TEXT(buffer->name, "paint");
    CHECK(buffer->size == 4000 && *(const uint32_t *)buffer->data == 1);
    CHECK(!stoa_buffer(world, "paint", 4));
    CHECK_ERROR(world, WRONG_PHASE, "presentation");
    CHECK(!stoa_last_buffer(world, "paint", &(size_t){0}));
    CHECK_ERROR(world, WRONG_PHASE, "presentation");
    close_world(world);
}

STOA_TASK(misplaced, .after = STOA_NAMES("nobody")) {
    CHECK(!"a refused system ran");
}

static void a_refused_declaration_leaves_the_world_usable(void) {
    static const stoa_bundle empty;
    const stoa_bundle wrong = {.systems = STOA_LIST(misplaced)}, later = {0};
    stoa_world *world = open_world(&empty);
    CHECK(!stoa_declare(world, &wrong));
    CHECK_ERROR(world, UNKNOWN_NAME, "nobody");
    stoa_step(world);
    CHECK(stoa_declare(world, &later));
    close_world(world);
}

RUN_TESTS(a_refused_declaration_leaves_the_world_usable, phases_run_in_order_with_their_own_dt,
          late_systems_only_write_and_presentation_only_reads, systems_run_as_declared_except_as_constraints_demand,
          bad_constraints_are_refused_by_name, a_system_hears_the_game_and_its_entities_begin_and_end,
          a_system_that_is_off_neither_runs_nor_hears, a_bundle_brings_its_declarations_first_and_once,
          a_running_world_takes_more_declarations, a_state_has_one_owner, systems_are_timed_only_while_profiling,
          a_buffer_travels_with_its_snapshot);
