#include "yard.h"

// What was heard, as a letter for each event: EsX for contacts, and TtU for triggers.
static char heard[256];
static ContactEnter first_enter;

static void note(char letter) {
    size_t length = strlen(heard);
    if (length + 1 < sizeof heard) heard[length] = letter;
}

#define CHECK_HEARD(text) (CHECK_TEXT(heard, text), memset(heard, 0, sizeof heard))

STOA_LISTENER(on_enter, ContactEnter) {
    first_enter = *event;
    note('E');
}
STOA_LISTENER(on_stay, ContactStay) {
    note('s');
}
STOA_LISTENER(on_leave, ContactExit) {
    note('X');
}
STOA_LISTENER(on_trigger_enter, TriggerEnter) {
    note('T');
}
STOA_LISTENER(on_trigger_stay, TriggerStay) {
    note('t');
}
STOA_LISTENER(on_trigger_exit, TriggerExit) {
    note('U');
}
STOA_LISTENER(burst, ContactEnter) {
    stoa_destroy(world, it->self);
    SPAWN(Piece, (Transform.y, 900));
}

STOA_BEHAVIOUR(Edges, .listeners = STOA_LIST(on_enter, on_leave, on_trigger_enter, on_trigger_exit));
STOA_BEHAVIOUR(Stays, .listeners = STOA_LIST(on_stay, on_trigger_stay));
STOA_PREFAB(Pellet, .has = STOA_LIST(RigidBody, Collider), .listeners = STOA_LIST(burst, on_leave));

static const stoa_bundle game = {
    .bundles = STOA_LIST(yard), .prefabs = STOA_LIST(Pellet), .behaviours = STOA_LIST(Edges, Stays)};

static stoa_entity watch(stoa_world *world, stoa_entity entity) {
    stoa_add_behaviour(world, entity, STOA_REF(Edges), NULL);
    return entity;
}

static void passes_through_a_trigger(void) {
    stoa_world *world = open_yard_of(&game, 0);
    stoa_entity zone = watch(world, SPAWN(Piece, (Collider.trigger, true)));
    stoa_add_behaviour(world, zone, STOA_REF(Stays), NULL);
    // A step looks at where the last one left it: -17.5, -12.5, then four places within 10 of the zone, and 12.5.
    SPAWN(Crate, (Transform.x, -17.5f), (RigidBody.velocity_x, 300));
    take_steps(world, 2);
    CHECK_HEARD("");
    take_steps(world, 4);
    CHECK_HEARD("Tttt");
    CHECK_EQUAL(stoa_count_physics(world).touching, 1);
    take_steps(world, 1);
    CHECK_HEARD("U");
    close_edit(world);
}

static void reports_a_landing(void) {
    stoa_world *world = open_yard_of(&game, 0);
    stoa_entity floor = SPAWN(Floor, (Collider.layers, 4)),
                ball = watch(world, SPAWN(Crate, (Collider.enabled, false), (Transform.x, 7), (Transform.y, 20),
                                          (RigidBody.velocity_y, -100)));
    stoa_entity skin = stoa_spawn(
        world, Piece, .parent = ball,
        .values = STOA_VALUES((Collider.shape, ColliderShape_circle), (Collider.radius, 5), (Collider.bounce, 1)));
    take_steps(world, 20);
    CHECK_HEARD("EX");
    CHECK(first_enter.body == ball && first_enter.collider == skin && first_enter.other == floor);
    CHECK_EQUAL(first_enter.other_layers, 4);
    CHECK_NEAR(first_enter.x, 7, 1e-3);
    CHECK_NEAR(first_enter.y, 0, SKIN);
    CHECK_NEAR(first_enter.normal_y, 1, 1e-5);
    CHECK_NEAR(first_enter.speed, 100, 1e-3);
    close_edit(world);
}

static void exits_once_however_it_ends(void) {
    for (int way = 0; way < 10; way++) {
        stoa_world *world = open_yard_of(&game, 60);
        stoa_scene_id scene = stoa_load(world, Elsewhere);
        stoa_entity floor = watch(world, stoa_spawn(world, Floor, .scene = scene));
        stoa_entity pill = watch(world, stoa_spawn(world, Crate, .scene = scene,
                                                   .values = STOA_VALUES((Transform.y, 5), (Collider.width, 30),
                                                                         (Collider.shape, ColliderShape_capsule))));
        take_steps(world, 60);
        CHECK_HEARD("EE");
        // It still touches, so nothing is heard.
        stoa_set(world, pill, Collider.width, 40);
        take_steps(world, 60);
        CHECK_HEARD("");
        if (way == 0) stoa_destroy(world, pill);
        if (way == 1) stoa_destroy(world, floor);
        if (way == 2) stoa_unload_scene(world, scene);
        if (way == 3) stoa_set(world, pill, RigidBody.enabled, false);
        if (way == 4) stoa_set(world, floor, Collider.enabled, false);
        if (way == 5) stoa_set(world, floor, Collider.mask, 2);
        if (way == 6) stoa_set(world, pill, Collider.height, 2);
        if (way == 7) stoa_remove(world, pill, Collider);
        if (way == 8) stoa_remove(world, pill, RigidBody);
        if (way == 9) stoa_set(world, floor, Collider.trigger, true);
        take_steps(world, 2);
        CHECK_HEARD(way == 9 ? "XXTT" : "XX");
        close_edit(world);
        CHECK_HEARD(way == 9 ? "UU" : "");
    }
}

static void listeners_spawn_and_destroy(void) {
    stoa_world *world = open_yard_of(&game, 0);
    stoa_entity pellet = stoa_spawn(world, Pellet);
    watch(world, SPAWN(Piece, (Transform.x, 12)));
    watch(world, SPAWN(Piece, (Transform.x, -12)));
    take_steps(world, 2);
    // One target hears of it. By the other's turn it is dead.
    CHECK_HEARD("EXX");
    CHECK(!stoa_alive(world, pellet));
    CHECK_EQUAL(stoa_count_physics(world).bodies, 3);
    close_edit(world);
}

RUN_TESTS(passes_through_a_trigger, reports_a_landing, exits_once_however_it_ends, listeners_spawn_and_destroy);
