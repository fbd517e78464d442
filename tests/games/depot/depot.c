// Takes its level from a shipped scene file. Its hooks note what they saw, and overwrite what they can.
#include "stoa/stoa.h"

STOA_STRUCT(Knot, (entity, to), (f32, slack, 1), (string, label, "knot"));
STOA_ARRAY(Knots, Knot, 2);
STOA_NULLABLE(SpareKnot, Knot);

STOA_COMPONENT(Spot, (f32, x), (f32, y, 2), (asset, picture));
STOA_COMPONENT(Rope, (entity, to), (Knots, knots), (SpareKnot, spare));
STOA_COMPONENT(Weighed, (f32, seen_x), (entity, seen_rope));

static void weigh(stoa_world *world, stoa_entity box) {
    stoa_set(world, box, Weighed.seen_x, stoa_get(world, box, Spot.x));
    if (stoa_has(world, box, Rope)) stoa_set(world, box, Weighed.seen_rope, stoa_get(world, box, Rope.to));
    stoa_set(world, box, Spot.x, -1);
}

STOA_PREFAB(Box, .has = STOA_LIST(Spot, Weighed), .values = STOA_VALUES((Spot.y, 7)), .open = true, .on_mount = weigh);
STOA_PREFAB(Wheel, .has = STOA_LIST(Spot));
STOA_PREFAB(Pebble, .has = STOA_LIST(Spot));

STOA_STRUCT(Pace, (f32, speed, 1), (entity, goal));
STOA_STRUCT(Paced, (f32, first_speed));

static void begin_rolling(stoa_world *world STOA_UNUSED_, const stoa_actor *it) {
    ((Paced *)it->state)->first_speed = ((const Pace *)it->options)->speed;
}

STOA_BEHAVIOUR(Roll, .options = STOA_KIND(Pace), .state = STOA_KIND(Paced), .on_mount = begin_rolling);

static void add_spare_wheel(stoa_world *world, stoa_entity cart) {
    stoa_spawn(world, Wheel, .parent = cart);
}

STOA_PREFAB(Cart, .has = STOA_LIST(Spot), .children = STOA_CHILDREN((Wheel, .name = "wheel")),
            .behaviours = STOA_LIST(Roll), .on_mount = add_spare_wheel);

STOA_STRUCT(Wind, (f32, strength), (entity, vane));

STOA_SYSTEM(wind, Spot, (update, Spot, y), .state = STOA_KIND(Wind)) {
    const Wind *blowing = it.state;
    for (uint32_t i = 0; i < it.count; i++) y[i] += blowing->strength;
}

STOA_TASK(idle) {
}

STOA_STRUCT(YardState, (entity, crate));

static void find_crate(stoa_world *world, stoa_scene_id yard) {
    stoa_state(world, YardState)->crate = stoa_find(world, yard, "crate");
}

STOA_SCENE(Yard, .state = STOA_KIND(YardState), .on_mount = find_crate);

STOA_COMMAND(loadNamed, (string, name), .result = STOA_KIND(u32)) {
    const stoa_scene *scene = stoa_find_scene(world, args->name);
    if (scene) stoa_reply(world, u32, stoa_load_scene(world, scene, NULL));
}

STOA_COMMAND(spawnTemplate, (string, name), (f32, x), (entity, parent, 0), .result = STOA_KIND(entity)) {
    stoa_reply(
        world, entity,
        stoa_spawn_template(world, args->name, .parent = args->parent, .values = STOA_VALUES((Spot.x, args->x))));
}

STOA_SCENE_FILE(level, "yard.scene.json");

STOA_GAME(.assets = STOA_LIST(level), .components = STOA_LIST(Rope), .prefabs = STOA_LIST(Box, Cart, Pebble),
          .systems = STOA_LIST(idle), .scene_systems = STOA_LIST(wind), .scenes = STOA_LIST(Yard),
          .commands = STOA_LIST(loadNamed, spawnTemplate));
