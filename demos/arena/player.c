// The player steers, dashes through danger, and is hurt.
#include "arena.h"

static const float SPEED = 190, DASH_SPEED = 820, DASH_SECONDS = 0.2f;
static const float MERCY = 0.55f; // seconds of immunity after a hit

STOA_ACTION(move, STOA_STEERING, .on_screen = "Move");
// A gamepad's south button takes a card, so it is no dash.
STOA_ACTION(dash, .controls = {STOA_KEY_SPACE, STOA_KEY_LEFT_SHIFT, STOA_PAD_WEST, STOA_PAD_RIGHT_SHOULDER},
            .on_screen = "Dash");

static void fall(stoa_world *world) {
    const Run *run = stoa_state(world, Run);
    throw_sparks(world, player_place(world), AMBER, 400, 620);
    send_ripple(world, player_place(world), CREAM, 420);
    shake(world, 24);
    play(world, Cue_over);
    stoa_destroy(world, run->player);
    stoa_emit(world, GameOver, .score = run->score, .seconds = (uint32_t)run->seconds, .wave = run->wave,
              .kills = run->kills, .level = run->level);
    open_menu(world, Mode_over);
}

STOA_LISTENER(suffer, Hit) {
    it->stop = true;
    float *immune = stoa_update(world, it->self, Pilot.immune);
    if (*immune > 0 || stoa_state(world, Run)->exhibition) return;
    *immune = MERCY;
    float *hp = stoa_update(world, it->self, Health.hp);
    *hp -= event->damage;
    stoa_emit(world, PlayerHurt, .amount = (uint32_t)event->damage);
    throw_sparks(world, player_place(world), ROSE, 40, 320);
    stoa_set(world, stoa_state(world, Run)->eye, Flash.amount, 1);
    shake(world, 10);
    play(world, Cue_hurt);
    if (*hp <= 0) fall(world);
}

// Its lamp throws the crowd's shadows across the floor.
STOA_PREFAB(Player, .has = STOA_LIST(Pilot, Reload, Health, Velocity, Sprite, Light, Trail, Emitter),
            .listeners = STOA_LIST(suffer),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, art), (Sprite.frame, ART_PLAYER), (Sprite.width, 54),
                                  (Sprite.z, Z_PLAYER), (Light.tint, 0xffc890ff), (Light.radius, 520),
                                  (Light.intensity, 0.85f), (Trail.width, 16), (Trail.tint, 0xffb45490),
                                  (Trail.blend, Blend_add), (Trail.z, Z_SPARK), (Emitter.angle, STOA_PI),
                                  (Emitter.spread, 1.2f), (Emitter.life, 0.5f), (Emitter.size, 4),
                                  (Emitter.tint, AMBER), (Emitter.blend, Blend_add), (Emitter.z, Z_SPARK)));

stoa_entity spawn_player(stoa_world *world) {
    return stoa_spawn(world, Player, .name = "player");
}

STOA_SYSTEM(steer, Player, (update, Velocity, x, vx), (update, Velocity, y, vy), (update, Transform, rotation),
            (update, Pilot, dashing), (update, Pilot, recharging), (update, Pilot, immune), (update, Emitter, rate)) {
    bool exhibition = stoa_state(world, Run)->exhibition;
    stoa_vec2 stick = exhibition ? polar(0.4f * (float)stoa_time(world), 0.7f) : stoa_input(world, move).value;
    bool steering = stick.x != 0 || stick.y != 0;
    float heading = steering ? stoa_atan2(stick.y, stick.x) : *rotation;
    *dashing -= it.dt;
    *recharging -= it.dt;
    *immune -= it.dt;
    *rate = *dashing > 0 ? 500 : steering ? 60 : 0;

    if (stoa_input(world, dash).pressed && *recharging <= 0 && !exhibition) {
        *dashing = DASH_SECONDS;
        *recharging = DASH_RECHARGE;
        *immune = stoa_max(*immune, DASH_SECONDS + 0.2f);
        *rotation = heading;
        play(world, Cue_dash);
    }
    if (*dashing > 0) {
        *vx = stoa_cos(*rotation) * DASH_SPEED;
        *vy = stoa_sin(*rotation) * DASH_SPEED;
        blast(world, player_place(world), 46, empowered(world, 4), 260);
        return;
    }
    float speed = SPEED * (1 + 0.1f * rank_of(world, Upgrade_boots));
    *vx = stoa_lerp(*vx, stick.x * speed, 16 * it.dt);
    *vy = stoa_lerp(*vy, stick.y * speed, 16 * it.dt);
    *rotation = turned(*rotation, heading, 14 * it.dt);
}

STOA_SYSTEM(blink, Player, (read, Pilot, immune), (read, Pilot, recharging), (update, Sprite, tint)) {
    bool just_hurt = *immune > 0 && *recharging < DASH_RECHARGE - 0.45f;
    *tint = just_hurt && stoa_tick(world) / 4 % 2 ? ROSE : 0xffffffff;
}

STOA_BUNDLE(player, .prefabs = STOA_LIST(Player), .actions = STOA_LIST(move, dash), .systems = STOA_LIST(steer, blink),
            .events = STOA_LIST(PlayerHurt, GameOver));
