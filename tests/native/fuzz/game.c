// Every form of value, hooks that reshape the world, and all the built-in layers.
#include "fuzz.h"
#include "stoa/2d.h"
#include "stoa/physics.h"

static void free_route(stoa_world *world, void *route) {
    stoa_release(world, route);
}

STOA_ENUM(Mood, idle, chase, flee);
STOA_RANGE(Percent, u8, 0, 100);
STOA_STRUCT(Blade, (i32, damage));
STOA_TABLE(Weapon, Blade, (sword, .damage = 3), (bow, .damage = 1));
STOA_OBJECT(Route, int, free_route);
STOA_STRUCT(Knot, (entity, to), (f64, slack, 1), (string, label, "knot"), (Mood, mood));
STOA_NULLABLE(SpareKnot, Knot);
STOA_ARRAY(Knots, SpareKnot, 2);

STOA_COMPONENT(Bits, (bool, flag), (u2, two, 3), (i4, nibble, -7), (Mood, mood), (Percent, charge, 50), (i64, debt));
STOA_COMPONENT(Rich, (entity, target), (string, label), (Weapon, weapon), (Route, route), (Knots, knots),
               (SpareKnot, spare), (asset, picture));
STOA_INSTANCE(MoreBits, Bits);

static void add_route(stoa_world *world, stoa_entity entity) {
    stoa_set(world, entity, Rich.route, stoa_allocate(world, sizeof(int)));
}

static void destroy_target(stoa_world *world, stoa_entity entity) {
    stoa_entity target = stoa_get(world, entity, Rich.target);
    if (stoa_alive(world, target)) stoa_destroy(world, target);
}

STOA_COMPONENT(Spiteful, .has = STOA_LIST(Rich), .on_mount = destroy_target, .on_unmount = destroy_target);

static void destroy_source(stoa_world *world, stoa_entity pair);
STOA_RELATION(Holds, (Knot, knot), (bool, fatal), .destroy_sources = true, .on_mount = destroy_source);
STOA_RELATION(Twins, .symmetric = true, .exclusive = true);

static void destroy_source(stoa_world *world, stoa_entity pair) {
    if (stoa_get(world, pair, Holds.fatal)) stoa_destroy(world, stoa_get(world, pair, Holds.source));
}

static void tie(stoa_world *world, const stoa_actor *it) {
    if (((const Knot *)it->options)->mood == Mood_flee) stoa_destroy(world, it->entity);
}

STOA_BEHAVIOUR(Tied, .options = STOA_KIND(Knot), .on_mount = tie);
STOA_STRUCT(Wind, (f32, strength), (Knots, knots));
STOA_OBSERVER(wind, .state = STOA_KIND(Wind));

STOA_IMAGE(tiles, "tiles.png", .columns = 2);
STOA_ATLAS(props, "props.json", .frames = STOA_NAMES("a", "b"));
STOA_PREFAB(Wheel, .has = STOA_LIST(Transform, Sprite, Bits), .open = true);
STOA_PREFAB(Crate, .has = STOA_LIST(RigidBody, Collider, Sprite, Pickable, Spatial), .open = true);
STOA_PREFAB(Wedge, .has = STOA_LIST(RigidBody, Collider), .open = true,
            .values = STOA_VALUES((Collider.shape, ColliderShape_polygon), (Collider.points, "0,0 9,0 0,9")));
STOA_PREFAB(Ridge, .has = STOA_LIST(Collider), .open = true,
            .values = STOA_VALUES((Collider.shape, ColliderShape_chain), (Collider.points, "-90,-9 0,-9 90,0")));
STOA_PREFAB(Sample, .has = STOA_LIST(Bits, Rich), .on_mount = add_route);
STOA_PREFAB(Cart, .has = STOA_LIST(Transform, Text, MoreBits), .open = true, .behaviours = STOA_LIST(Tied),
            .children = STOA_CHILDREN((Wheel, .name = "a"), (Sample, .name = "b")));
STOA_SCENE(Yard, .assets = STOA_LIST(props));

STOA_EVENT(Jumped);
STOA_ACTION(jump, .controls = {STOA_KEY_A, STOA_POINTER_PRIMARY}, .on_press = STOA_REF(Jumped));
STOA_ACTION(move, .left = {STOA_LEFT_STICK_LEFT}, .right = {STOA_WHEEL_UP}, .up = {STOA_KEY_B}, .down = {STOA_KEY_C});
STOA_ACTION(aim, .controls = {STOA_FINGER_1}, .pointer = true);

STOA_CLIP(walk, 0, 2, 5, STOA_LOOP);
STOA_TIMELINE(swing, .repeat = STOA_PING_PONG,
              .tracks = STOA_TRACKS(STOA_TRACK(Transform.x, (0, 10), (1, 120, STOA_EASE_OUT_BACK)),
                                    STOA_TRACK(Sprite.tint, (0, 0xff000000), (1, 0x0000c8ff))));

// It reads what the edits wrote, as a game would.
STOA_TASK(look_around) {
    stoa_grid_nearest(world, (stoa_vec2){0, 0}, 100, (stoa_grid_filter){0});
    stoa_pick_at(world, (stoa_vec2){1, 1});
}

STOA_STRUCT(Parcel, (Knots, knots), (Weapon, weapon), (bytes, data), (u1, bit), (color, tint));

STOA_COMMAND(echo, (Parcel, parcel), .result = STOA_KIND(Parcel)) {
    stoa_reply_with(world, STOA_KIND(Parcel), &args->parcel);
}

STOA_COMMAND(stamp, (string, name), (entity, parent)) {
    stoa_spawn_template(world, args->name, .parent = args->parent);
}

STOA_COMMAND(enter, (string, name)) {
    const stoa_scene *scene = stoa_find_scene(world, args->name);
    if (scene) stoa_load_scene(world, scene, NULL);
}

static void start(stoa_world *world) {
    stoa_spawn(world, Crate, .parent = stoa_spawn(world, Cart, .name = "a"));
    stoa_timeline_id(world, walk);
    stoa_spawn(world, Crate, .with = STOA_LIST(Animator),
               .values = STOA_VALUES((Animator.timeline, stoa_timeline_id(world, swing))));
    stoa_spawn(world, Wedge);
    stoa_spawn(world, Ridge);
    stoa_spawn_entity(world, &(stoa_spawn_desc){.with = STOA_LIST(Camera, Joint, Animator, Spiteful)});
}

const stoa_bundle fuzzed_game = {.bundles = STOA_LIST(stoa_physics, stoa_scene_files),
                                 .assets = STOA_LIST(tiles),
                                 .components = STOA_LIST(Holds, Twins, Spiteful),
                                 .prefabs = STOA_LIST(Wheel, Crate, Wedge, Ridge, Sample, Cart),
                                 .systems = STOA_LIST(look_around),
                                 .scene_systems = STOA_LIST(wind),
                                 .scenes = STOA_LIST(Yard),
                                 .actions = STOA_LIST(jump, move, aim),
                                 .commands = STOA_LIST(echo, stamp, enter),
                                 .on_start = start};
