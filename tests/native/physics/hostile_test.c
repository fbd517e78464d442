// Every public call gets every hostile argument, from every place that game code runs in. It must not crash or hang, a
// plainly wrong argument must give an error, and the world must pass its audit.
#include "hostile/hostile.h"
#include "runtime/runtime.h"
#include "support/editing.h"
#include "support/mail.h"

#include <math.h>
#include <stdio.h>

typedef enum place {
    OUTSIDE,
    IN_EDIT,
    IN_HOOK_IN_EDIT,
    IN_COMMAND,
    IN_COROUTINE,
    IN_FIXED_WALK,
    IN_UNMOUNT_HOOK,
    IN_WORK_ITEM,
    IN_LATE_WALK,
    IN_PRESENTATION,
    HALTED,
    PLACES
} place;

static place chosen;
static call_list *calls;
static uint32_t call_number, attempts;
static bool due, exists;

static void attempt_call(stoa_world *world, uint32_t index STOA_UNUSED_, void *state STOA_UNUSED_) {
    exists = calls(world, call_number);
}

static void make_attempt(stoa_world *world, attempt next) {
    trial = next;
    stoa_take_error(world);
    chosen == IN_WORK_ITEM ? stoa_spread(world, 1, attempt_call, NULL) : attempt_call(world, 0, NULL);
    stoa_error error = stoa_take_error(world);
    attempts++;
    if (error.code ? *error.message : !trial.must_fail) return;
    fprintf(stderr, "in place %d, choice %u for argument %u gave no error\n", chosen, trial.choice, trial.position);
    check_failed(__FILE__, __LINE__, trial.text);
}

static void visit(stoa_world *world, place here, const stoa_chunk *it) {
    if (here != chosen || !due) return;
    due = false;
    at_hand.chunk = it;
    at_hand.may_close = here == OUTSIDE || here == IN_EDIT || here == HALTED;
    at_hand.moving = stoa_spawn(world, Pawn);
    stoa_add(world, at_hand.moving, Heat);
    stoa_destroy(world, at_hand.dying = stoa_spawn(world, Hero));

    bool reads_only = (here == OUTSIDE && calls != call_host) || here == IN_WORK_ITEM || here == IN_PRESENTATION;
    uint64_t hash = reads_only ? stoa_hash(world) : 0;
    make_attempt(world, (attempt){.position = UINT32_MAX});
    const uint32_t arguments = trial.arguments;
    for (uint32_t position = 0; position < arguments; position++) {
        uint32_t choice = 0;
        do make_attempt(world, (attempt){.position = position, .choice = choice});
        while (++choice < trial.choices);
    }
    for (uint32_t i = 0; arguments > 1 && i < 11; i++)
        make_attempt(world, (attempt){.all = true, .position = i % 2, .choice = i});
    if (reads_only && stoa_hash(world) != hash) check_failed(__FILE__, __LINE__, trial.text);
}

static void visit_on_mount(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    visit(world, IN_HOOK_IN_EDIT, NULL);
}

static void visit_on_unmount(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    visit(world, IN_UNMOUNT_HOOK, NULL);
}

STOA_PREFAB(Visitor, .on_mount = visit_on_mount, .on_unmount = visit_on_unmount);

STOA_COMMAND(visit_in_command, .result = STOA_KIND(Mood)) {
    visit(world, IN_COMMAND, NULL);
}

STOA_COROUTINE(visit_in_coroutine) {
    STOA_BEGIN;
    STOA_WAIT_STEP();
    at_hand.coroutine = it;
    visit(world, IN_COROUTINE, NULL);
    at_hand.coroutine = NULL;
    STOA_END;
}

STOA_SYSTEM(visit_in_fixed, Heat, (update, Heat, level), .query.children = true) {
    visit(world, IN_FIXED_WALK, &it);
    visit(world, IN_WORK_ITEM, &it);
}

STOA_SYSTEM(visit_in_late, Heat, .phases = STOA_LATE | STOA_PRESENTATION) {
    visit(world, it.phase == STOA_LATE ? IN_LATE_WALK : IN_PRESENTATION, &it);
}

static void wait_long(stoa_world *world, stoa_coroutine_call *it, void *fields STOA_UNUSED_) {
    stoa_wait_seconds(world, it, INFINITY);
}

static void do_nothing(stoa_world *world STOA_UNUSED_, const stoa_chunk *it STOA_UNUSED_) {
}

const stoa_coroutine idling = {.name = "idling", .fields = STOA_KIND(Stats), .run = wait_long};
const stoa_query heating = {.name = "heating",
                            .run = do_nothing,
                            .terms = (const stoa_term[]){{STOA_COLUMN(Heat.level), STOA_UPDATE, NULL}, {0}}};

STOA_BUNDLE(props, .states = STOA_KINDS(Score), .kinds = STOA_KINDS(Weapon), .assets = STOA_LIST(sheet, thud),
            .components = STOA_LIST(Likes), .prefabs = STOA_LIST(Hero, Pawn, Visitor),
            .queries = (const stoa_query *const[]){&heating, NULL}, .systems = STOA_LIST(visit_in_fixed, visit_in_late),
            .actions = STOA_LIST(jump), .commands = STOA_LIST(visit_in_command), .channels = STOA_LIST(temper),
            .events = STOA_LIST(Hit), .behaviours = STOA_LIST(Pacing), .scenes = STOA_LIST(Cave),
            .coroutines = (const stoa_coroutine *const[]){&idling, STOA_REF(visit_in_coroutine), NULL});

// Clears away what the last call did.
static void set_stage(stoa_world *world) {
    for (stoa_scene_id scene; (scene = stoa_next_scene(world, STOA_WORLD_SCENE));) stoa_unload_scene(world, scene);
    STOA_EACH(world, old, Transform) stoa_destroy(world, old);
    at_hand.stale = at_hand.hero ? at_hand.hero : UINT32_MAX;
    stoa_unload_scene(world, at_hand.old_scene = stoa_load(world, Cave));
    at_hand.hero = stoa_spawn(world, Hero);
    at_hand.child = stoa_spawn(world, Hero, .parent = at_hand.hero);
    at_hand.bare = stoa_spawn(world, Pawn);
    stoa_remove(world, at_hand.bare, Transform);
    stoa_relate(world, at_hand.hero, Likes, at_hand.bare);
    stoa_start_coroutine(world, at_hand.hero, &idling, NULL);
}

static void go_everywhere(stoa_world *world) {
    stoa_edit_begin(world);
    stoa_destroy(world, at_hand.bare);
    set_stage(world);
    stoa_start_coroutine(world, at_hand.bare, STOA_REF(visit_in_coroutine), NULL);
    settle(world);
    due = true;
    stoa_destroy(world, stoa_spawn(world, Visitor));
    visit(world, IN_EDIT, NULL);
    world->halted = chosen == HALTED;
    visit(world, HALTED, NULL);
    world->halted = false;
    if (world->editing) stoa_edit_end(world);
    visit(world, OUTSIDE, NULL);
    SEND_BARE(world, "visit_in_command");
    stoa_step(world);
    for (mail next; read_mail(world, &next);) continue;
    const char *fault = due ? "the place was not reached" : stoa_halted(world) ? "the world halted" : stoa_audit(world);
    if (fault) fprintf(stderr, "in place %d, after %s\n", chosen, trial.text);
    if (fault) check_failed(__FILE__, __LINE__, fault);
}

static void make_every_call(const stoa_bundle *game, place where) {
    call_list *const lists[] = {call_entities, call_game,  call_layers, call_2d,    call_physics,
                                call_tiles,    call_space, call_host,   call_maths, call_vectors};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = game, .memory_limit = 64 << 20}, NULL);
    at_hand = (fixture){0};
    chosen = where;
    for (size_t i = 0; i < sizeof lists / sizeof *lists - (where != OUTSIDE ? 2 : 0); i++) {
        calls = lists[i];
        for (call_number = 0, exists = true; exists; call_number++) go_everywhere(world);
    }
    stoa_world_destroy(world);
}

static void any_call_may_be_given_anything_anywhere(void) {
    const stoa_bundle game = {.bundles = STOA_LIST(stoa_physics, stoa_movers, stoa_slots, stoa_picking,
                                                   stoa_scene_files, stoa_orbit_controls, stoa_fly_controls, props)};
    for (place where = 0; where < PLACES; where++) make_every_call(&game, where);
    printf("%u calls\n", attempts);
}

static void so_they_may_in_a_game_that_forgot_to_list_the_layers(void) {
    make_every_call(STOA_REF(props), IN_EDIT);
    make_every_call(STOA_REF(props), IN_WORK_ITEM);
}

RUN_TESTS(any_call_may_be_given_anything_anywhere, so_they_may_in_a_game_that_forgot_to_list_the_layers,
          any_value_may_be_in_any_column);
