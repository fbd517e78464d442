// Homing missiles. A pair goes when its target dies, so the missiles that have none are those that must find another.
#include "arena.h"

static const float SPEED = 430, SIGHT = 520;

STOA_RELATION(Chases, .exclusive = true);
STOA_PREFAB(Missile, .has = STOA_LIST(Sprite, Trail, Velocity, Fleeting),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, art), (Sprite.frame, ART_MISSILE), (Sprite.width, 28),
                                  (Sprite.z, Z_SHOT), (Trail.width, 6), (Trail.tint, AMBER), (Trail.blend, Blend_add),
                                  (Trail.z, Z_SPARK), (Fleeting.life, 3)));

// A salvo fans out all round. Every other missile goes for the boss, and the rest for what lies their way.
STOA_SYSTEM(launch_missiles, Reload, (update, Reload, missiles, reload)) {
    float rank = rank_of(world, Upgrade_missiles);
    stoa_vec2 from = player_place(world);
    *reload -= it.dt;
    if (rank == 0 || *reload > 0 || !nearest_enemy(world, from, SIGHT).entity) return;

    stoa_entity champion = stoa_first(world, Champion);
    float first = stoa_random(world) * STOA_TAU;
    for (int i = 0; i <= (int)rank; i++) {
        float angle = first + (float)i * STOA_TAU / (rank + 1);
        stoa_entity prey =
            champion && i % 2 == 0 ? champion : nearest_enemy(world, plus(from, polar(angle, 170)), SIGHT).entity;
        stoa_entity missile = stoa_spawn(
            world, Missile,
            .values = STOA_VALUES((Transform.x, from.x), (Transform.y, from.y), (Transform.rotation, angle)));
        if (missile && prey) stoa_relate(world, missile, Chases, prey);
    }
    *reload = hastened(world, 1.7f);
    play(world, Cue_missile);
}

static void burst(stoa_world *world, stoa_vec2 at) {
    float radius = 40 + 6 * rank_of(world, Upgrade_missiles);
    blast(world, at, radius, empowered(world, 18), 200);
    send_ripple(world, at, AMBER, radius);
    throw_sparks(world, at, AMBER, 30, 300);
    play(world, Cue_boom);
}

STOA_ROW_SYSTEM(seek_prey, Missile, (read, Transform, x), (read, Transform, y), .query.none = STOA_LIST(Chases)) {
    stoa_entity prey = nearest_enemy(world, (stoa_vec2){row->x, row->y}, SIGHT).entity;
    if (prey) stoa_relate(world, entity, Chases, prey);
}

// It turns ever more tightly, so it can't end up in orbit.
STOA_ROW_SYSTEM(home_in, Missile, (read, Transform, x), (read, Transform, y), (target, Transform, x, prey_x),
                (target, Transform, y, prey_y), (read, Fleeting, age), (update, Transform, rotation),
                .query.all = STOA_LIST(Chases)) {
    float wanted = bearing((stoa_vec2){row->x, row->y}, (stoa_vec2){row->prey_x, row->prey_y});
    row->rotation = turned(row->rotation, wanted, (3 + 14 * row->age) * it.dt);
}

STOA_ROW_SYSTEM(propel_missiles, Missile, (read, Transform, x), (read, Transform, y), (pending, Transform, rotation),
                (update, Velocity, x, vx), (update, Velocity, y, vy)) {
    stoa_vec2 at = {row->x, row->y};
    row->vx = stoa_cos(row->rotation) * SPEED;
    row->vy = stoa_sin(row->rotation) * SPEED;
    if (stoa_grid_circle(world, at, 8, (stoa_grid_filter){0}, NULL, 0)) {
        burst(world, at);
        stoa_destroy(world, entity);
    }
}

STOA_BUNDLE(missiles, .prefabs = STOA_LIST(Missile),
            .systems = STOA_LIST(launch_missiles, seek_prey, home_in, propel_missiles));
