// Loose things: the ragdoll, dropping more in, and what becomes of those that fall off the world.
#include "props.h"

static const float ABYSS = -900, SKY = 900;
enum {
    MOST_DROPPED = 150, // bodies; past that, the oldest go
    LAYER_LIMBS = 2,
};

STOA_PREFAB(Limb, .internal = true, .has = STOA_LIST(Figure, Loose, Joint),
            .values = STOA_VALUES((Sprite.shape, Shape_line), (Sprite.z, 1), (Figure.timbre, Timbre_soft),
                                  (Figure.glow, 0.07f), (Collider.density, 1.5f), (Collider.friction, 0.7f),
                                  (Collider.layers, LAYER_LIMBS), (Collider.mask, 0xffff & ~LAYER_LIMBS),
                                  (Joint.limit, true), (Joint.motor, true)));

// A bone runs from its joint to its tip. Its joint's motor is friction, with just enough `grip` to keep the doll
// standing.
static const struct {
    const char *name;
    int parent;
    stoa_vec2 joint, tip;
    float thickness, lower, upper, grip;
} BONES[] = {
    {"Trunk", -1, {0, 64}, {0, 92}, 20, 0, 0, 0},
    {"Head", 0, {0, 100}, {0, 115}, 25, -0.6f, 0.6f, 900},
    {"Left thigh", 0, {-4, 58}, {-11, 32}, 11, -1.7f, 0.8f, 4200},
    {"Left shin", 2, {-11, 32}, {-15, 5.5f}, 10, -0.1f, 2.2f, 4200},
    {"Right thigh", 0, {4, 58}, {11, 32}, 11, -0.8f, 1.7f, 4200},
    {"Right shin", 4, {11, 32}, {15, 5.5f}, 10, -2.2f, 0.1f, 4200},
    {"Left arm", 0, {-11, 94}, {-24, 76}, 9, -2.6f, 1, 1700},
    {"Left forearm", 6, {-24, 76}, {-27, 55}, 8, -2.2f, 2.2f, 250},
    {"Right arm", 0, {11, 94}, {24, 76}, 9, -1, 2.6f, 1700},
    {"Right forearm", 8, {24, 76}, {27, 55}, 8, -2.2f, 2.2f, 250},
};
enum {
    BONE_COUNT = sizeof BONES / sizeof *BONES,
    HEAD = 1
};

void build_ragdoll(stoa_world *world, stoa_entity doll) {
    stoa_entity limbs[BONE_COUNT];
    for (int i = 0; i < BONE_COUNT; i++) {
        stoa_vec2 joint = BONES[i].joint, tip = BONES[i].tip;
        float dx = tip.x - joint.x, dy = tip.y - joint.y, length = stoa_sqrt(dx * dx + dy * dy);
        float thickness = BONES[i].thickness, along = i == HEAD ? 1 : 0.5f;
        limbs[i] =
            stoa_spawn(world, Limb, .parent = doll, .name = BONES[i].name,
                       .values = STOA_VALUES(AT(joint.x + along * dx, joint.y + along * dy),
                                             (Transform.rotation, stoa_atan2(dy, dx)),
                                             (Sprite.shape, i == HEAD ? Shape_circle : Shape_line),
                                             SIZE(i == HEAD ? thickness : length + thickness, thickness),
                                             (Sprite.tint, stoa_get(world, doll, Ragdoll.tint)), (Joint.enabled, i > 0),
                                             (Joint.other, i > 0 ? limbs[BONES[i].parent] : 0),
                                             (Joint.anchor_x, -along * length), (Joint.lower, BONES[i].lower),
                                             (Joint.upper, BONES[i].upper), (Joint.max_torque, BONES[i].grip)));
    }
}

void build_wall(stoa_world *world, stoa_entity wall) {
    for (int row = 0; row < stoa_get(world, wall, Wall.rows); row++) {
        for (int i = 0; i < stoa_get(world, wall, Wall.columns); i++) {
            stoa_spawn(world, Crate, .parent = wall, .name = "Brick",
                       .values = STOA_VALUES(AT(52 * i, 16.5f + 32.7f * row), SIZE(50, 32),
                                             (Sprite.tint, (row + i) % 2 ? VIOLET : CYAN), (Collider.density, 0.2f),
                                             (Collider.layers, RUBBLE)));
        }
    }
}

void build_marbles(stoa_world *world, stoa_entity block) {
    const uint32_t tints[] = {MINT, CYAN, VIOLET};
    for (int row = 0; row < stoa_get(world, block, Marbles.rows); row++) {
        for (int i = 0; i < stoa_get(world, block, Marbles.columns); i++) {
            stoa_spawn(world, Marble, .parent = block, .name = "Marble",
                       .values = STOA_VALUES(AT(24 * i, 24 * row), (Sprite.tint, tints[(row + i) % 3]),
                                             (RigidBody.velocity_x, stoa_get(world, block, Marbles.speed))));
        }
    }
}

void remember_home(stoa_world *world, stoa_entity body) {
    stoa_set(world, body, Loose.home_x, stoa_get(world, body, Transform.x));
    stoa_set(world, body, Loose.home_y, stoa_get(world, body, Transform.y));
    stoa_set(world, body, Loose.home_rotation, stoa_get(world, body, Transform.rotation));
    stoa_set(world, body, Loose.born, stoa_tick(world));
}

stoa_entity whole_of(stoa_world *world, stoa_entity body) {
    stoa_entity parent = stoa_parent_of(world, body);
    return stoa_has(world, parent, Ragdoll) || stoa_has(world, parent, Car) ? parent : body;
}

static void bring_back(stoa_world *world, stoa_entity body, float height) {
    stoa_vec2 home = {stoa_get(world, body, Loose.home_x), stoa_get(world, body, Loose.home_y)};
    if (stoa_parent_of(world, body)) home = stoa_to_world(world, stoa_parent_of(world, body), home);
    stoa_teleport(world, body, (stoa_vec2){home.x, home.y + height});
    stoa_set(world, body, Transform.rotation, stoa_get(world, body, Loose.home_rotation));
    stoa_set(world, body, RigidBody.velocity_x, 0);
    stoa_set(world, body, RigidBody.velocity_y, 0);
    stoa_set(world, body, RigidBody.spin, 0);
    stoa_set(world, body, Figure.flash, 1);
    STOA_EACH(world, hand, Hand) {
        if (stoa_get(world, hand, Joint.body) == body) stoa_destroy(world, hand);
    }
}

STOA_TASK(catch_the_fallen, .before = STOA_NAMES("stoa_simulate")) {
    STOA_EACH(world, body, Loose) {
        if (stoa_get(world, body, WorldTransform.y) > ABYSS) continue;
        stoa_entity whole = whole_of(world, body);
        if (stoa_get(world, body, Loose.dropped)) {
            stoa_destroy(world, whole);
        } else if (whole == body) {
            bring_back(world, body, SKY);
        } else {
            STOA_EACH_CHILD(world, part, whole) bring_back(world, part, 160);
        }
    }
}

static void make_room(stoa_world *world) {
    for (;;) {
        uint32_t count = 0;
        stoa_entity oldest = 0;
        STOA_EACH(world, body, Loose) {
            if (!stoa_get(world, body, Loose.dropped)) continue;
            if (!count++ || stoa_get(world, body, Loose.born) < stoa_get(world, oldest, Loose.born)) oldest = body;
        }
        if (count < MOST_DROPPED) return;
        stoa_destroy(world, whole_of(world, oldest));
    }
}

STOA_ENUM(Toy, any, crate, ball, plank, ragdoll);

static void drop_toy(stoa_world *world, Toy toy) {
    stoa_entity eye = stoa_first(world, Eye);
    if (!eye) return;
    make_room(world);
    const Toy mix[] = {Toy_crate, Toy_crate, Toy_crate, Toy_ball, Toy_ball, Toy_ball, Toy_plank, Toy_ragdoll};
    const uint32_t tints[] = {VIOLET, ROSE, MINT, CYAN, AMBER};
    if (toy == Toy_any) toy = mix[stoa_random_below(world, sizeof mix / sizeof *mix)];
    uint32_t tint = tints[stoa_random_below(world, sizeof tints / sizeof *tints)];
    float size = stoa_random_between(world, 28, 60), turn = stoa_random_between(world, -0.8f, 0.8f);
    stoa_vec2 at = stoa_canvas_to_world(world, (stoa_vec2){stoa_random_between(world, 0.15f, 0.85f), 0.92f});

    stoa_spawn_desc desc = {.scene = stoa_scene_of(world, eye), .name = "Dropped"};
    const stoa_value *doll = STOA_VALUES(AT(at.x, at.y - 60), (Transform.rotation, turn), (Ragdoll.tint, tint));
    const stoa_value *solid =
        STOA_VALUES(AT(at.x, at.y), (Transform.rotation, turn), (Sprite.tint, tint), (Figure.flash, 1),
                    SIZE(toy == Toy_plank ? 3 * size : size, toy == Toy_plank ? 14 : size), (Loose.dropped, true));
    desc.prefab = toy == Toy_ragdoll ? STOA_REF(Ragdoll) : toy == Toy_ball ? STOA_REF(Ball) : STOA_REF(Crate);
    desc.values = toy == Toy_ragdoll ? doll : solid;
    STOA_EACH_CHILD(world, limb, stoa_spawn_entity(world, &desc)) stoa_set(world, limb, Loose.dropped, true);
    play_at(world, STOA_REF(pop), at, 1, 44 / size);
}

STOA_COMMAND(drop, (Toy, toy, Toy_any)) {
    drop_toy(world, args->toy);
}

STOA_ACTION(pour, .controls = {STOA_KEY_E, STOA_KEY_DOWN, STOA_KEY_S, STOA_PAD_WEST}, .on_screen = "Drop");

STOA_STRUCT(Pouring, (u32, next_tick));

// One for a tap, and a stream while it is held.
STOA_TASK(pour_toys, .state = STOA_KIND(Pouring)) {
    Pouring *pouring = it.state;
    stoa_action_state button = stoa_input(world, pour);
    if (!button.pressed && !(button.held && stoa_tick(world) >= pouring->next_tick)) return;
    pouring->next_tick = stoa_tick(world) + (button.pressed ? 18 : 6);
    drop_toy(world, Toy_any);
}

STOA_BUNDLE(toys, .prefabs = STOA_LIST(Crate, Domino, Ball, Marble, Wall, Marbles, Ragdoll, Limb),
            .actions = STOA_LIST(pour), .commands = STOA_LIST(drop), .systems = STOA_LIST(catch_the_fallen, pour_toys));
