// Arena: outlast the crowd. This is what its files share; game.c lists them.
#pragma once

#include "page.h"
#include "stoa/render.h"
#include "vectors.h"

#define AMBER 0xffb454ffu
#define CREAM 0xfff1d6ffu
#define CYAN 0x5ad1ffffu
#define VIOLET 0x9d7bffffu
#define ROSE 0xff5c8affu
#define MINT 0x6fe3b0ffu

// From back to front. Only the floor is lit, and the rest shines by itself. What can hurt the player is above all that
// the player fires.
enum {
    Z_FLOOR = -1,
    Z_GEM,
    Z_CROWD,
    Z_SPARK,
    Z_SHOT,
    Z_WARNING,
    Z_ELITE,
    Z_NUMBER,
    Z_PLAYER,
    Z_BOLT,
};

// A frame's body fills two thirds of it, so a sprite is three radii wide.
STOA_ATLAS(art, "sprites.json",
           .frames = STOA_NAMES("player", "turret", "missile", "gem", "heart", "drifter", "darter", "charger",
                                "spitter", "splitter", "brute", "boss", "floor"));
enum {
    ART_PLAYER,
    ART_TURRET,
    ART_MISSILE,
    ART_GEM,
    ART_HEART,
    ART_DRIFTER,
    ART_DARTER,
    ART_CHARGER,
    ART_SPITTER,
    ART_SPLITTER,
    ART_BRUTE,
    ART_BOSS,
    ART_FLOOR,
};

/// The state of one run. `x` and `y` are where the player is, or fell. Nothing is on screen beyond `horizon` from
/// there. An `exhibition` plays itself behind the title.
STOA_STRUCT(Run, (bool, exhibition), (entity, player), (entity, eye), (f32, x), (f32, y), (f32, horizon, 900),
            (f32, seconds), (u32, wave), (u32, kills), (u32, score), (u32, level, 1), (u32, xp), (Ranks, ranks),
            // Experience that is earned but not yet dropped, and the time from which a kill drops a heart.
            (u32, owed), (f32, heart_due, 40));

static inline stoa_vec2 player_place(stoa_world *world) {
    const Run *run = stoa_state(world, Run);
    return (stoa_vec2){run->x, run->y};
}

STOA_INSTANCE(Halo, Sprite);
STOA_COMPONENT(Velocity, (f32, x), (f32, y), .has = STOA_LIST(Transform));
STOA_COMPONENT(Health, (f32, hp, 100), (f32, max_hp, 100));
/// Is destroyed when its age reaches its life, in seconds.
STOA_COMPONENT(Fleeting, (f32, age), (f32, life, 1));

/// Sent to whatever is hurt. It is knocked along `angle` at the speed `shove`.
STOA_EVENT(Hit, (f32, damage), (f32, angle), (f32, shove, 90));
/// Sent to an enemy as it dies.
STOA_EVENT(Slain);

// run.c
STOA_EXTERN_BUNDLE(runs);
/// Ends the run, if there is one, and begins another.
void begin_run(stoa_world *world, bool exhibition);
void pause_run(stoa_world *world, bool paused);

// menus.c
STOA_EXTERN_BUNDLE(menus);
void open_menu(stoa_world *world, Mode opened);

// player.c
STOA_EXTERN_BUNDLE(player);
/// Only the player has this, so a system over it runs once a step, while the player lives and the run is not paused.
/// The times count down, in seconds.
STOA_COMPONENT(Pilot, (f32, dashing), (f32, recharging), (f32, immune));
static const float PLAYER_RADIUS = 11, DASH_RECHARGE = 1.6f;
stoa_entity spawn_player(stoa_world *world);

// upgrades.c
STOA_EXTERN_BUNDLE(upgrades);
STOA_STRUCT(Offer, (Hand, hand));
uint32_t xp_to_leave(uint32_t level);
void grant(stoa_world *world, Upgrade upgrade);
float rank_of(stoa_world *world, Upgrade upgrade);
/// A weapon's damage and seconds between shots, with the upgrades that all weapons share.
float empowered(stoa_world *world, float damage);
float hastened(stoa_world *world, float seconds);

// bullets.c, and a file for each weapon
STOA_EXTERN_BUNDLE(bullets);
STOA_EXTERN_BUNDLE(shotgun);
STOA_EXTERN_BUNDLE(missiles);
STOA_EXTERN_BUNDLE(turrets);
STOA_EXTERN_BUNDLE(nova);
/// The seconds until each of the player's own weapons can fire.
STOA_COMPONENT(Reload, (f32, shotgun), (f32, missiles), (f32, nova));
void fire_bullet(stoa_world *world, stoa_vec2 from, float angle, float speed, float damage, uint8_t pierce);
void add_turret(stoa_world *world);

// crowd.c
STOA_EXTERN_BUNDLE(crowd);
/// Only enemies are in the grid. Each steers by its Velocity, and blows and neighbours add their push to that.
/// `wound` is the damage of this step, and `calm` counts down to when it may flash again.
STOA_COMPONENT(Enemy, (f32, speed), (f32, bite, 10), (f32, mass, 1), (u32, worth, 1), (color, hue), (f32, push_x),
               (f32, push_y), (f32, calm), (f32, wound),
               .has = STOA_LIST(Sprite, Spatial, Velocity, Health, Flash, Occluder));
/// Heads straight for the player.
STOA_COMPONENT(Pursuer);
/// The values that make an enemy look and collide as its breed does.
#define BODY(picture, size, colour, depth)                                                                         \
    STOA_USE(Sprite.texture, art), (Sprite.frame, picture), (Sprite.width, 3.3f * (size)), (Spatial.radius, size), \
        (Enemy.hue, colour), (Sprite.z, depth)
stoa_grid_hit nearest_enemy(stoa_world *world, stoa_vec2 to, float reach);

// damage.c
STOA_EXTERN_BUNDLE(damage);
/// Hits every enemy in a circle, and throws it outwards.
void blast(stoa_world *world, stoa_vec2 centre, float radius, float damage, float shove);

// breeds.c
STOA_EXTERN_BUNDLE(breeds);
STOA_ENUM(Breed, drifter, darter, charger, spitter, splitter, brute);
void spawn_enemy(stoa_world *world, Breed breed, stoa_vec2 at);

// boss.c
STOA_EXTERN_BUNDLE(bosses);
STOA_COMPONENT(Champion, (string, title));
/// `tier` is 1 for a run's first boss.
void spawn_boss(stoa_world *world, uint32_t tier, stoa_vec2 at);

// hazards.c
STOA_EXTERN_BUNDLE(hazards);
void fire_bolt(stoa_world *world, stoa_vec2 from, float angle, float speed);
/// Marks a circle, which explodes after `seconds`.
void lay_bomb(stoa_world *world, stoa_vec2 at, float radius, float seconds);
/// Marks the strip that an enemy is about to rush along. The mark goes if the enemy dies.
void warn_of_rush(stoa_world *world, stoa_entity enemy, float length, float seconds);

// waves.c
STOA_EXTERN_BUNDLE(waves);
void start_waves(stoa_world *world);

// loot.c
STOA_EXTERN_BUNDLE(loot);
void drop_heart(stoa_world *world, stoa_vec2 at);
void heal(stoa_world *world, float amount);

// effects.c
STOA_EXTERN_BUNDLE(effects);
void throw_sparks(stoa_world *world, stoa_vec2 at, uint32_t tint, uint32_t count, float speed);
void send_ripple(stoa_world *world, stoa_vec2 at, uint32_t tint, float radius);
void show_damage(stoa_world *world, stoa_vec2 at, float amount);
void shake(stoa_world *world, float strength);

static inline uint32_t faded(uint32_t tint, float opacity) {
    return (tint & 0xffffff00) | stoa_rgba(0, 0, 0, opacity);
}

// sounds.c
STOA_EXTERN_BUNDLE(sounds);
STOA_ENUM(Cue, shot, missile, zap, nova, hit, kill, gem, level, pick, tick, dash, hurt, warn, roar, boom, over);
void play(stoa_world *world, Cue cue);

// motion.c and hud.c
STOA_EXTERN_BUNDLE(motion);
STOA_EXTERN_BUNDLE(hud);
