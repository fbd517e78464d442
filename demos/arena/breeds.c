// The kinds of enemy. Each is a prefab, and the two that think have a state machine in a system of their own.
#include "arena.h"

STOA_PREFAB(Drifter, .has = STOA_LIST(Enemy, Pursuer),
            .values = STOA_VALUES(BODY(ART_DRIFTER, 9, VIOLET, Z_CROWD), (Enemy.speed, 62), (Health.max_hp, 9)));

STOA_PREFAB(Darter, .has = STOA_LIST(Enemy, Pursuer),
            .values = STOA_VALUES(BODY(ART_DARTER, 8, CYAN, Z_CROWD), (Enemy.speed, 135), (Enemy.bite, 7),
                                  (Health.max_hp, 5)));

STOA_PREFAB(Brute, .has = STOA_LIST(Enemy, Pursuer),
            .values = STOA_VALUES(BODY(ART_BRUTE, 26, ROSE, Z_ELITE), (Enemy.speed, 50), (Enemy.bite, 22),
                                  (Enemy.mass, 12), (Enemy.worth, 20), (Health.max_hp, 190)));

STOA_LISTENER(split, Slain) {
    stoa_vec2 at = stoa_world_position(world, it->self);
    for (int i = 0; i < 3; i++) spawn_enemy(world, Breed_darter, plus(at, polar((float)i * STOA_TAU / 3, 9)));
}

STOA_PREFAB(Splitter, .has = STOA_LIST(Enemy, Pursuer), .listeners = STOA_LIST(split),
            .values = STOA_VALUES(BODY(ART_SPLITTER, 16, VIOLET, Z_ELITE), (Enemy.speed, 56), (Enemy.mass, 3),
                                  (Enemy.worth, 3), (Health.max_hp, 36)));

// A charger stalks, stops to wind up along a marked strip, rushes down it, and is winded.
STOA_ENUM(Charge, stalking, winding, rushing, winded);
STOA_PREFAB(Charger, (Charge, stage), (f32, timer), .has = STOA_LIST(Enemy),
            .values = STOA_VALUES(BODY(ART_CHARGER, 14, ROSE, Z_ELITE), (Enemy.speed, 90), (Enemy.bite, 16),
                                  (Enemy.mass, 8), (Enemy.worth, 4), (Health.max_hp, 42)));

STOA_SYSTEM(charge, Charger, (update, Charger, stage), (update, Charger, timer), (read, Transform, x),
            (read, Transform, y), (read, Enemy, speed), (update, Transform, rotation), (update, Velocity, x, vx),
            (update, Velocity, y, vy)) {
    static const float SECONDS[] = {[Charge_winding] = 0.8f, [Charge_rushing] = 0.75f, [Charge_winded] = 1.1f};
    const float rush_speed = 560;
    const stoa_vec2 goal = player_place(world);
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_vec2 at = {x[i], y[i]};
        Charge now = (Charge)stoa_bits_get(stage, i);
        timer[i] -= it.dt;
        if (now == Charge_stalking) rotation[i] = bearing(at, goal);
        if (now == Charge_stalking ? distance(at, goal) < 290 : timer[i] <= 0) {
            now = now == Charge_winded ? Charge_stalking : now + 1;
            stoa_bits_set(stage, i, now);
            timer[i] = SECONDS[now];
            if (now == Charge_winding) {
                warn_of_rush(world, it.entities[i], rush_speed * SECONDS[Charge_rushing], timer[i]);
            }
        }
        float pace = now == Charge_stalking ? speed[i] : now == Charge_rushing ? rush_speed : 0;
        vx[i] = stoa_cos(rotation[i]) * pace;
        vy[i] = stoa_sin(rotation[i]) * pace;
    }
}

// A spitter circles at a distance, then stops and swells before each bolt.
STOA_ENUM(Spit, circling, swelling);
STOA_PREFAB(Spitter, (Spit, stage), (f32, timer, 2), .has = STOA_LIST(Enemy),
            .values = STOA_VALUES(BODY(ART_SPITTER, 13, MINT, Z_ELITE), (Enemy.speed, 85), (Enemy.mass, 4),
                                  (Enemy.worth, 4), (Health.max_hp, 26)));

STOA_SYSTEM(spit, Spitter, (update, Spitter, stage), (update, Spitter, timer), (read, Transform, x),
            (read, Transform, y), (read, Enemy, speed), (read, Spatial, radius), (update, Transform, rotation),
            (update, Sprite, width), (update, Velocity, x, vx), (update, Velocity, y, vy)) {
    const float range = 280, swell_seconds = 0.6f;
    const stoa_vec2 goal = player_place(world);
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_vec2 at = {x[i], y[i]}, velocity = {0};
        float too_far = distance(at, goal) - range, swell = 0;
        rotation[i] = bearing(at, goal);
        timer[i] -= it.dt;
        if (stoa_bits_get(stage, i) == Spit_circling) {
            // Straight in from afar, sideways at its range, and straight back when crowded.
            velocity = polar(rotation[i] + STOA_PI / 2 * (1 - stoa_clamp(too_far / 50, -1, 1)), speed[i]);
            if (timer[i] <= 0 && too_far < 70) {
                stoa_bits_set(stage, i, Spit_swelling);
                timer[i] = swell_seconds;
            }
        } else if (timer[i] > 0) {
            swell = 1 - timer[i] / swell_seconds;
        } else {
            fire_bolt(world, at, rotation[i], 200);
            stoa_bits_set(stage, i, Spit_circling);
            timer[i] = stoa_random_between(world, 2, 3.5f);
        }
        width[i] = radius[i] * (3.3f + 1.6f * swell);
        vx[i] = velocity.x;
        vy[i] = velocity.y;
    }
}

// Enemies toughen as a run goes on, and after five minutes faster than any upgrade can answer.
void spawn_enemy(stoa_world *world, Breed breed, stoa_vec2 at) {
    static const stoa_component *const PREFABS[] = {STOA_REF(Drifter), STOA_REF(Darter),   STOA_REF(Charger),
                                                    STOA_REF(Spitter), STOA_REF(Splitter), STOA_REF(Brute)};
    stoa_spawn_desc desc = {.prefab = PREFABS[breed], .values = STOA_VALUES((Transform.x, at.x), (Transform.y, at.y))};
    stoa_entity enemy = stoa_spawn_entity(world, &desc);
    if (!enemy) return;
    float minutes = stoa_state(world, Run)->seconds / 60, overtime = stoa_max(minutes - 5, 0);
    float *max_hp = stoa_update(world, enemy, Health.max_hp);
    *max_hp *= 1 + 0.13f * minutes * minutes + 2 * overtime * overtime;
    stoa_set(world, enemy, Health.hp, *max_hp);
}

STOA_BUNDLE(breeds, .prefabs = STOA_LIST(Drifter, Darter, Charger, Spitter, Splitter, Brute),
            .systems = STOA_LIST(charge, spit));
