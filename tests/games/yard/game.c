// A level in a scene file, for the editor: references, children that the game makes, relations, a behaviour and a
// scene's system.
#include "stoa/2d.h"

STOA_SCENE_FILE(level, "yard.scene.json");

STOA_ARRAY(Pair, entity, 2);
STOA_COMPONENT(Tether, (entity, to), (Pair, spares), (f32, length, 50));

STOA_PREFAB(Crate, .has = STOA_LIST(Sprite), .open = true,
            .values = STOA_VALUES((Sprite.width, 40), (Sprite.height, 40), (Sprite.tint, 0xffb454ff)));
STOA_PREFAB(Lamp, .has = STOA_LIST(Sprite, Tether),
            .values = STOA_VALUES((Sprite.width, 24), (Sprite.height, 24), (Sprite.shape, Shape_circle)));
STOA_PREFAB(Wheel, .has = STOA_LIST(Sprite),
            .values = STOA_VALUES((Sprite.width, 20), (Sprite.height, 20), (Sprite.shape, Shape_circle)));

static void add_wheels(stoa_world *world, stoa_entity cart);

STOA_PREFAB(Cart, (u8, wheels, 2), .has = STOA_LIST(Sprite), .on_mount = add_wheels,
            .values = STOA_VALUES((Sprite.width, 90), (Sprite.height, 30), (Sprite.tint, 0x59c2ffff)),
            .children = STOA_CHILDREN((Lamp, .name = "light", .values = STOA_VALUES((Transform.x, 55)))));

static void add_wheels(stoa_world *world, stoa_entity cart) {
    for (int i = 0; i < stoa_get(world, cart, Cart.wheels); i++) {
        stoa_spawn(world, Wheel, .parent = cart,
                   .values = STOA_VALUES((Transform.x, (float)i * 25 - 30), (Transform.y, -22)));
    }
}

static void wear_out(stoa_world *world, stoa_entity pair);

STOA_RELATION(Lights, (f32, glow, 1), (entity, via));
STOA_RELATION(Tows, (u32, strain), (u32, first_strain), .exclusive = true, .on_mount = wear_out);
STOA_RELATION(Touches, .symmetric = true);

static void wear_out(stoa_world *world, stoa_entity pair) {
    stoa_set(world, pair, Tows.first_strain, stoa_get(world, pair, Tows.strain));
    *stoa_update(world, pair, Tows.strain) += 1;
}

STOA_ROW_SYSTEM(drag, Crate, (update, Transform, y), (target, Transform, y, lead), .query.all = STOA_LIST(Tows)) {
    row->y = row->lead;
}

STOA_ROW_SYSTEM(dim, Lights, (update, Lights, glow)) {
    row->glow /= 2;
}

STOA_STRUCT(SpinOptions, (f32, speed, 1), (entity, about));

static void spin(stoa_world *world, const stoa_actor *it) {
    const SpinOptions *options = it->options;
    *stoa_update(world, it->entity, Transform.rotation) += options->speed / 60;
}

STOA_BEHAVIOUR(Spin, .options = STOA_KIND(SpinOptions), .on_step = spin);

STOA_STRUCT(Wind, (f32, strength, 10), (entity, vane));
STOA_SYSTEM(wind, Crate, (update, Transform, x), .state = STOA_KIND(Wind)) {
    for (uint32_t i = 0; i < it.count; i++) x[i] += stoa_state(world, Wind)->strength * it.dt;
}

STOA_TASK(shed_wheels) {
    if (stoa_count(world, Wheel) < 20) stoa_spawn(world, Wheel);
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .assets = STOA_LIST(level), .components = STOA_LIST(Tether, Touches),
          .prefabs = STOA_LIST(Crate, Lamp, Wheel, Cart), .behaviours = STOA_LIST(Spin),
          .scene_systems = STOA_LIST(wind, shed_wheels, drag, dim));
