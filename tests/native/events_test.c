// Who hears an event, and in which order.
#include "runtime/runtime.h"
#include "support/editing.h"
#include "support/trace.h"

STOA_EVENT(Hit, (i32, amount, 7), (string, stop_at));
STOA_EVENT(Echo);

static void hear(stoa_heard *it, const Hit *event, const char *who) {
    trace("%s", who);
    it->stop = event->stop_at && strcmp(event->stop_at, who) == 0;
}

STOA_LISTENER(unit_hears, Hit) {
    hear(it, event, stoa_name_of(world, it->self));
}
STOA_LISTENER(shield_hears, Hit) {
    CHECK(stoa_current_component(world) && stoa_alive(world, it->self));
    hear(it, event, "shield");
}
STOA_LISTENER(scene_hears, Hit) {
    hear(it, event, "scene");
}
STOA_LISTENER(system_hears, Hit) {
    hear(it, event, "system");
}

static stoa_entity last_target;
static int32_t last_amount;

STOA_LISTENER(game_hears, Hit) {
    last_target = it->target;
    last_amount = event->amount;
    hear(it, event, "game");
}
STOA_LISTENER(echo_twice, Echo) {
    stoa_emit(world, Echo);
    stoa_emit(world, Echo);
}

STOA_COMPONENT(Shield, .listeners = STOA_LIST(shield_hears));
STOA_PREFAB(Unit, .open = true, .listeners = STOA_LIST(unit_hears));
STOA_OBSERVER(referee, .listeners = STOA_LIST(system_hears));
STOA_SCENE(Arena, .prefabs = STOA_LIST(Unit), .systems = STOA_LIST(referee), .listeners = STOA_LIST(scene_hears));
STOA_GAME(.components = STOA_LIST(Shield), .scenes = STOA_LIST(Arena), .listeners = STOA_LIST(game_hears, echo_twice));

static stoa_scene_id arena;
static stoa_entity rider;

static stoa_world *open_arena(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_spawn(world, Unit, .name = "outsider");
    arena = stoa_load(world, Arena);
    stoa_entity horse = stoa_spawn(world, Unit, .name = "horse", .scene = arena);
    rider = stoa_spawn(world, Unit, .name = "rider", .parent = horse, .with = STOA_LIST(Shield));
    settle(world);
    return world;
}

static void a_sent_event_bubbles_through_parents_and_scene_to_the_world(void) {
    stoa_world *world = open_arena();
    CHECK(stoa_send(world, rider, Hit, .amount = 3));
    CHECK_TRACE("rider shield horse scene system game");
    CHECK(last_target == rider && last_amount == 3);
    close_edit(world);
}

static void a_listener_can_stop_an_event(void) {
    stoa_world *world = open_arena();
    CHECK(!stoa_send(world, rider, Hit, .stop_at = "horse"));
    CHECK_TRACE("rider shield horse");
    CHECK(!stoa_emit(world, Hit, .stop_at = "outsider"));
    CHECK_TRACE("outsider");
    close_edit(world);
}

static void an_emitted_event_reaches_the_game_a_scene_or_a_prefab(void) {
    stoa_world *world = open_arena();
    stoa_emit(world, Hit);
    CHECK_TRACE("outsider horse rider shield scene system game");
    CHECK(last_target == 0 && last_amount == 7);
    stoa_emit_in(world, arena, Hit);
    CHECK_TRACE("horse rider shield scene system");
    stoa_emit_to(world, Shield, Hit);
    CHECK_TRACE("rider shield");
    close_edit(world);
}

static void null_and_stale_audiences_are_nobody(void) {
    stoa_world *world = open_arena();
    stoa_unload_scene(world, arena);
    settle(world);
    CHECK(!stoa_send(world, 0, Hit) && !stoa_send(world, rider, Hit));
    CHECK(!stoa_emit_in(world, 0, Hit) && !stoa_emit_in(world, arena, Hit));
    CHECK_TRACE("");
    close_edit(world);
}

static void events_follow_changes_that_have_not_settled(void) {
    stoa_world *world = open_arena();
    stoa_remove(world, rider, Shield);
    stoa_destroy(world, stoa_find(world, 0, "outsider"));
    stoa_spawn(world, Unit, .name = "fresh");
    stoa_add(world, stoa_spawn_entity(world, &(stoa_spawn_desc){0}), Shield);
    stoa_emit(world, Hit, .stop_at = "scene");
    CHECK_TRACE("fresh horse rider shield scene");
    close_edit(world);
}

static void endless_echoes_are_cut_short(void) {
    stoa_world *world = open_arena();
    stoa_emit(world, Echo);
    CHECK_ERROR(world, LIMIT, "nested 64 deep");
    CHECK(stoa_send(world, rider, Hit));
    close_edit(world);
}

static void *allocate_nothing(void *user, size_t size) {
    (void)user;
    trace("allocated%zu", size);
    return NULL;
}

static void dispatch_allocates_nothing(void) {
    stoa_world *world = open_arena();
    stoa_allocator allocator = world->allocator;
    world->allocator.allocate = allocate_nothing;
    stoa_send(world, rider, Hit, .amount = 1);
    stoa_send(world, rider, Hit);
    stoa_emit_to(world, Shield, Hit);
    world->allocator = allocator;
    CHECK_TRACE("rider shield horse scene system game rider shield horse scene system game rider shield");
    close_edit(world);
}

RUN_TESTS(a_sent_event_bubbles_through_parents_and_scene_to_the_world, a_listener_can_stop_an_event,
          an_emitted_event_reaches_the_game_a_scene_or_a_prefab, null_and_stale_audiences_are_nobody,
          events_follow_changes_that_have_not_settled, endless_echoes_are_cut_short, dispatch_allocates_nothing);
