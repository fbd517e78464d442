// The boss's behaviour stalks the player, and takes its attacks in turn. Each attack is a coroutine that warns first.
#include "arena.h"

static const float STALKING_SPEED = 105, RUSH_SPEED = 680;

STOA_STRUCT(Rank, (u32, tier, 1));
STOA_STRUCT(Temper, (u32, attacks), (u64, attack), (f32, rest, 3));

static void set_course(stoa_world *world, stoa_entity self, float angle, float speed) {
    stoa_set(world, self, Velocity.x, stoa_cos(angle) * speed);
    stoa_set(world, self, Velocity.y, stoa_sin(angle) * speed);
}

static float bearing_of_player(stoa_world *world, stoa_entity self) {
    return bearing(stoa_world_position(world, self), player_place(world));
}

STOA_COROUTINE(bloom, (u32, rings), (u32, petals, 18), (u32, fired)) {
    STOA_BEGIN;
    lay_bomb(world, stoa_world_position(world, it->owner), 150, 1);
    STOA_WAIT_SECONDS(1);
    for (; my->fired < my->rings; my->fired++) {
        for (uint32_t i = 0; i < my->petals; i++) {
            float angle = ((float)i + 0.5f * (float)my->fired) * STOA_TAU / (float)my->petals;
            fire_bolt(world, plus(stoa_world_position(world, it->owner), polar(angle, 50)), angle, 175);
        }
        STOA_WAIT_SECONDS(0.55);
    }
    STOA_END;
}

STOA_COROUTINE(bombard, (u32, bombs), (u32, laid)) {
    STOA_BEGIN;
    for (; my->laid < my->bombs; my->laid++) {
        lay_bomb(world, player_place(world), 95, 1.1f);
        STOA_WAIT_SECONDS(0.45);
    }
    STOA_END;
}

STOA_COROUTINE(trample, (u32, rushes), (u32, made), (f32, angle)) {
    STOA_BEGIN;
    for (; my->made < my->rushes; my->made++) {
        my->angle = bearing_of_player(world, it->owner);
        stoa_set(world, it->owner, Transform.rotation, my->angle);
        warn_of_rush(world, it->owner, RUSH_SPEED * 0.9f, 0.95f);
        STOA_WAIT_SECONDS(0.95);
        set_course(world, it->owner, my->angle, RUSH_SPEED);
        shake(world, 7);
        STOA_WAIT_SECONDS(0.9);
        set_course(world, it->owner, 0, 0);
    }
    STOA_END;
}

// Below half health it rests less and attacks for longer.
static void hunt(stoa_world *world, const stoa_actor *it) {
    Temper *temper = it->state;
    stoa_entity self = it->entity;
    if (stoa_coroutine_running(world, temper->attack)) return;
    temper->rest -= stoa_dt(world);
    if (temper->rest > 0 || distance(stoa_world_position(world, self), player_place(world)) > 420) {
        set_course(world, self, bearing_of_player(world, self), STALKING_SPEED);
        *stoa_update(world, self, Transform.rotation) += 1.2f * stoa_dt(world);
        return;
    }
    bool enraged = stoa_get(world, self, Health.hp) < stoa_get(world, self, Health.max_hp) / 2;
    uint32_t fury = ((const Rank *)it->options)->tier + enraged, turn = temper->attacks++ % 3;
    set_course(world, self, 0, 0);
    temper->rest = enraged ? 1.2f : 2.2f;
    if (turn == 0) temper->attack = stoa_start(world, self, bloom, .rings = 1 + fury);
    if (turn == 1) temper->attack = stoa_start(world, self, trample, .rushes = fury);
    if (turn == 2) temper->attack = stoa_start(world, self, bombard, .bombs = 3 + fury);
}

STOA_LISTENER(go_out_in_glory, Slain) {
    stoa_vec2 at = stoa_world_position(world, it->self);
    throw_sparks(world, at, CREAM, 900, 900);
    send_ripple(world, at, ROSE, 620);
    drop_heart(world, at);
    shake(world, 26);
    play(world, Cue_boom);
}

STOA_BEHAVIOUR(Hunt, .options = STOA_KIND(Rank), .state = STOA_KIND(Temper), .on_step = hunt,
               .listeners = STOA_LIST(go_out_in_glory));

STOA_PREFAB(Boss, .has = STOA_LIST(Enemy, Champion, Light),
            .values = STOA_VALUES(BODY(ART_BOSS, 54, ROSE, Z_ELITE + 0.5f), (Enemy.bite, 25), (Enemy.mass, 400),
                                  (Light.tint, ROSE), (Light.radius, 420), (Flash.tint, 0xffd9e470)));

void spawn_boss(stoa_world *world, uint32_t tier, stoa_vec2 at) {
    static const char *const TITLES[] = {"The Warden", "The Tyrant", "The Eclipse"};
    float hp = 2100 * (float)(tier * tier);
    stoa_entity self =
        stoa_spawn(world, Boss, .name = "boss",
                   .values = STOA_VALUES((Transform.x, at.x), (Transform.y, at.y), (Health.hp, hp), (Health.max_hp, hp),
                                         (Enemy.worth, 150 * tier), (Champion.title, TITLES[(tier - 1) % 3])));
    stoa_add_behaviour(world, self, STOA_REF(Hunt), &(Rank){tier});
    shake(world, 12);
    play(world, Cue_roar);
}

STOA_BUNDLE(bosses, .prefabs = STOA_LIST(Boss), .behaviours = STOA_LIST(Hunt),
            .coroutines = STOA_LIST(bloom, bombard, trample));
