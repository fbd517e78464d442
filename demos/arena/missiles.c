// Homing missiles. A target is a handle, so a missile can tell that it has died, and find another.
#include "arena.h"

static const float SPEED = 430, SIGHT = 520;

STOA_PREFAB(Missile, (entity, target), .has = STOA_LIST(Sprite, Velocity, Fleeting),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, art), (Sprite.frame, ART_MISSILE), (Sprite.width, 28),
                                  (Sprite.z, Z_SHOT), (Fleeting.life, 3)));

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
        stoa_entity target = nearest_enemy(world, plus(from, polar(angle, 170)), SIGHT).entity;
        stoa_spawn(world, Missile,
                   .values = STOA_VALUES((Transform.x, from.x), (Transform.y, from.y), (Transform.rotation, angle),
                                         (Missile.target, champion && i % 2 == 0 ? champion : target)));
    }
    *reload = hastened(world, 1.7f);
    play(world, Cue_missile);
}

static void burst(stoa_world *world, stoa_vec2 at) {
    float radius = 40 + 6 * rank_of(world, Upgrade_missiles);
    blast(world, at, radius, empowered(world, 18), 200);
    send_ripple(world, at, AMBER, radius);
    play(world, Cue_boom);
}

STOA_SYSTEM(home_in, Missile, (update, Missile, target), (read, Transform, x), (read, Transform, y),
            (read, Fleeting, age), (update, Transform, rotation), (update, Velocity, x, vx),
            (update, Velocity, y, vy)) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_vec2 at = {x[i], y[i]};
        if (!stoa_alive(world, target[i])) target[i] = nearest_enemy(world, at, SIGHT).entity;
        if (target[i]) {
            // It turns ever more tightly, so it can't end up in orbit.
            float wanted = bearing(at, stoa_world_position(world, target[i]));
            rotation[i] = turned(rotation[i], wanted, (3 + 14 * age[i]) * it.dt);
        }
        vx[i] = stoa_cos(rotation[i]) * SPEED;
        vy[i] = stoa_sin(rotation[i]) * SPEED;
        if (stoa_tick(world) % 2) throw_sparks(world, at, AMBER, 1, 40);
        if (stoa_grid_circle(world, at, 8, (stoa_grid_filter){0}, NULL, 0)) {
            burst(world, at);
            stoa_destroy(world, it.entities[i]);
        }
    }
}

STOA_BUNDLE(missiles, .prefabs = STOA_LIST(Missile), .systems = STOA_LIST(launch_missiles, home_in));
