// Each cue rests between playings, so that a hundred kills in a step make one sound.
#include "arena.h"

STOA_SOUND(tune, "music.wav");
STOA_SOUND(shot_sound, "shot.wav");
STOA_SOUND(missile_sound, "missile.wav");
STOA_SOUND(zap_sound, "zap.wav");
STOA_SOUND(nova_sound, "nova.wav");
STOA_SOUND(hit_sound, "hit.wav");
STOA_SOUND(kill_sound, "kill.wav");
STOA_SOUND(gem_sound, "gem.wav");
STOA_SOUND(level_sound, "level.wav");
STOA_SOUND(pick_sound, "pick.wav");
STOA_SOUND(tick_sound, "tick.wav");
STOA_SOUND(dash_sound, "dash.wav");
STOA_SOUND(hurt_sound, "hurt.wav");
STOA_SOUND(warn_sound, "warn.wav");
STOA_SOUND(roar_sound, "roar.wav");
STOA_SOUND(boom_sound, "boom.wav");
STOA_SOUND(over_sound, "over.wav");

static const struct {
    const stoa_asset *sound;
    uint32_t rest; // ticks
    float wobble;  // of the pitch, so that repeats don't drone
} CUES[] = {
    [Cue_shot] = {STOA_REF(shot_sound), 6, 0.08f},  [Cue_missile] = {STOA_REF(missile_sound), 10, 0.08f},
    [Cue_zap] = {STOA_REF(zap_sound), 7, 0.12f},    [Cue_nova] = {STOA_REF(nova_sound), 10, 0.04f},
    [Cue_hit] = {STOA_REF(hit_sound), 6, 0.2f},     [Cue_kill] = {STOA_REF(kill_sound), 5, 0.25f},
    [Cue_gem] = {STOA_REF(gem_sound), 4, 0.12f},    [Cue_level] = {STOA_REF(level_sound), 10, 0},
    [Cue_pick] = {STOA_REF(pick_sound), 4, 0},      [Cue_tick] = {STOA_REF(tick_sound), 2, 0},
    [Cue_dash] = {STOA_REF(dash_sound), 6, 0.05f},  [Cue_hurt] = {STOA_REF(hurt_sound), 6, 0.05f},
    [Cue_warn] = {STOA_REF(warn_sound), 24, 0},     [Cue_roar] = {STOA_REF(roar_sound), 30, 0},
    [Cue_boom] = {STOA_REF(boom_sound), 12, 0.15f}, [Cue_over] = {STOA_REF(over_sound), 30, 0},
};

STOA_ARRAY(CueTicks, u32, Cue_over + 1);
STOA_STRUCT(Mixer, (CueTicks, ready_at));

void play(stoa_world *world, Cue cue) {
    uint32_t *ready_at = &stoa_state(world, Mixer)->ready_at[cue];
    if (stoa_tick(world) < *ready_at || stoa_state(world, Run)->exhibition) return;
    *ready_at = stoa_tick(world) + CUES[cue].rest;
    stoa_voice_desc voice = {.volume = 1, .pitch = 1 + CUES[cue].wobble * stoa_random_between(world, -1, 1)};
    stoa_play_sound(world, stoa_asset_id_of(world, CUES[cue].sound), &voice);
}

static void strike_up(stoa_world *world) {
    stoa_play(world, tune, 1, .loop = true, .group = stoa_sound_group_music, .fade_in = 2);
}

STOA_BUNDLE(sounds, .on_start = strike_up, .states = STOA_KINDS(Mixer),
            .assets = STOA_LIST(tune, shot_sound, missile_sound, zap_sound, nova_sound, hit_sound, kill_sound,
                                gem_sound, level_sound, pick_sound, tick_sound, dash_sound, hurt_sound, warn_sound,
                                roar_sound, boom_sound, over_sound));
