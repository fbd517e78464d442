// Logic that is attached to one entity.
#include "support/editing.h"
#include "support/trace.h"

STOA_STRUCT(Route, (string, name, "round"), (i32, laps, 100));
STOA_STRUCT(Progress, (i32, lap, 1));
STOA_EVENT(Whistle);

static const char *route_of(const stoa_actor *it) {
    return ((const Route *)it->options)->name;
}

static void set_out(stoa_world *world, const stoa_actor *it) {
    (void)world;
    trace("+%s", route_of(it));
}

static void come_home(stoa_world *world, const stoa_actor *it) {
    (void)world;
    trace("-%s", route_of(it));
}

STOA_LISTENER(turn, Whistle) {
    CHECK_EQUAL(it->self, it->actor->entity);
    trace("%s!", route_of(it->actor));
}

static void patrol(stoa_world *world, const stoa_actor *it);
STOA_BEHAVIOUR(Patrol, .options = STOA_KIND(Route), .state = STOA_KIND(Progress), .on_mount = set_out,
               .on_step = patrol, .on_unmount = come_home, .listeners = STOA_LIST(turn));

static void patrol(stoa_world *world, const stoa_actor *it) {
    Progress *progress = it->state;
    trace("%s%d", route_of(it), progress->lap);
    if (progress->lap++ == ((const Route *)it->options)->laps)
        stoa_remove_behaviour(world, it->entity, STOA_REF(Patrol));
}

STOA_PREFAB(Walker);
STOA_PREFAB(Guard, .behaviours = STOA_LIST(Patrol));

STOA_TASK(own) {
    trace("own");
}
STOA_GAME(.prefabs = STOA_LIST(Walker, Guard), .systems = STOA_LIST(own));

static void behaviours_step_in_the_order_of_attachment_before_the_games_systems(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity walker = stoa_spawn(world, Walker);
    stoa_spawn(world, Guard);
    char name[] = "wall";
    const stoa_actor *actor = stoa_add_behaviour(world, walker, STOA_REF(Patrol), &(Route){name, 100});
    name[0] = 'h';
    take_steps(world, 2);
    CHECK_TRACE("+round +wall round1 wall1 own round2 wall2 own");
    CHECK(stoa_behaviour_of(world, walker, STOA_REF(Patrol)) == actor);
    close_edit(world);
}

static void a_behaviour_can_remove_itself(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity walker = stoa_spawn(world, Walker);
    stoa_add_behaviour(world, walker, STOA_REF(Patrol), &(Route){"short", 1});
    take_steps(world, 2);
    CHECK(!stoa_behaviour_of(world, walker, STOA_REF(Patrol)));
    stoa_remove_behaviour(world, walker, STOA_REF(Patrol));
    CHECK_TRACE("+short short1 -short own own");
    close_edit(world);
}

static void a_behaviour_hears_events_and_ends_with_its_entity(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity guard = stoa_spawn(world, Guard);
    stoa_send(world, stoa_spawn(world, Walker, .parent = guard), Whistle);
    stoa_emit(world, Whistle);
    stoa_destroy(world, guard);
    stoa_emit(world, Whistle);
    take_steps(world, 1);
    CHECK_TRACE("+round round! round! -round own");
    close_edit(world);
}

static void an_entity_has_a_behaviour_once(void) {
    stoa_world *world = open_edit(&stoa_game);
    CHECK(!stoa_add_behaviour(world, stoa_spawn(world, Guard), STOA_REF(Patrol), NULL));
    CHECK_ERROR(world, BAD_ARGUMENT, "Patrol to entity 1 (Guard)");
    close_edit(world);
    CHECK_TRACE("+round -round");
}

static void switching_behaviours_off_stops_their_steps(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn(world, Guard);
    stoa_enable_system(world, "behaviours", false);
    take_steps(world, 1);
    CHECK_TRACE("+round own");
    close_edit(world);
}

RUN_TESTS(behaviours_step_in_the_order_of_attachment_before_the_games_systems, a_behaviour_can_remove_itself,
          a_behaviour_hears_events_and_ends_with_its_entity, an_entity_has_a_behaviour_once,
          switching_behaviours_off_stops_their_steps);
