// Assets and sound. Two of the Ruin's files are not in assets/, on purpose.
#include "stoa/2d.h"

STOA_IMAGE(hero, "hero.png", .columns = 2);
STOA_IMAGE(twin, "hero.png");
STOA_ATLAS(props, "cave/props.json", .frames = STOA_NAMES("key", "door"));
STOA_SOUND(tone, "tone.wav");
STOA_IMAGE(lost, "Hero.png");
STOA_FONT(title, "title.woff2");

STOA_PREFAB(Hero, .has = STOA_LIST(Sprite),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, hero), (Sprite.frame, 1), (Sprite.width, 100)));
STOA_PREFAB(Prop, (u32, age), .has = STOA_LIST(Sprite),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, props), (Sprite.width, 100), (Sprite.z, 1)));

STOA_SYSTEM(grow_old, Prop, (update, Prop, age)) {
    for (uint32_t i = 0; i < it.count; i++) age[i]++;
}

static void fill_home(stoa_world *world, stoa_scene_id scene STOA_UNUSED_) {
    stoa_spawn(world, Hero);
}

static void fill_cave(stoa_world *world, stoa_scene_id scene STOA_UNUSED_) {
    uint16_t key = (uint16_t)stoa_asset_find_frame(world, stoa_asset_id(world, props), "key");
    stoa_spawn(world, Prop, .values = STOA_VALUES((Sprite.frame, key)));
}

static void fill_ruin(stoa_world *world, stoa_scene_id scene STOA_UNUSED_) {
    stoa_spawn(world, Hero, .values = STOA_VALUES(STOA_USE(Sprite.texture, lost), (Sprite.z, 2)));
}

STOA_SCENE(Home, .prefabs = STOA_LIST(Hero), .assets = STOA_LIST(twin), .on_mount = fill_home);
STOA_SCENE(Cave, .prefabs = STOA_LIST(Prop), .systems = STOA_LIST(grow_old), .on_mount = fill_cave);
STOA_SCENE(Ruin, .prefabs = STOA_LIST(Hero), .assets = STOA_LIST(lost, title), .on_mount = fill_ruin);
STOA_SCENE(Concert, .assets = STOA_LIST(tone));

STOA_TASK(enter_cave) {
    if (stoa_tick(world) != 3) return;
    stoa_load(world, Cave);
    stoa_preload(world, Concert);
    stoa_play(world, tone, 0);
}

STOA_COMMAND(loadRuin, .result = STOA_KIND(u32)) {
    stoa_reply(world, u32, stoa_load(world, Ruin));
}

STOA_COMMAND(unload, (u32, scene)) {
    stoa_unload_scene(world, args->scene);
}

STOA_COMMAND(heroWidth, .result = STOA_KIND(f32)) {
    stoa_reply(world, f32, stoa_asset_frame(world, stoa_asset_id(world, hero), 0).width);
}

STOA_COMMAND(play, (f32, volume, 1), (f32, pitch, 1), (f32, pan, 0), (bool, loop, true), (stoa_sound_group, group, 0),
             .result = STOA_KIND(u32)) {
    stoa_reply(world, u32,
               stoa_play(world, tone, args->volume, .pitch = args->pitch, .pan = args->pan, .loop = args->loop,
                         .group = args->group));
}

STOA_COMMAND(adjust, (u32, voice), (f32, volume), (f32, pitch), (f32, pan)) {
    stoa_set_voice_volume(world, args->voice, args->volume, 0);
    stoa_set_voice_pitch(world, args->voice, args->pitch, 0);
    stoa_set_voice_pan(world, args->voice, args->pan, 0);
}

STOA_COMMAND(stop, (u32, voice)) {
    stoa_stop_voice(world, args->voice, 0);
}

STOA_COMMAND(mix, (f32, music, 1), (u32, voices, 32)) {
    stoa_set_group_volume(world, stoa_sound_group_music, args->music, 0);
    stoa_limit_voices(world, args->voices);
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .systems = STOA_LIST(enter_cave), .scenes = STOA_LIST(Cave, Ruin, Concert),
          .first_scene = STOA_REF(Home), .commands = STOA_LIST(loadRuin, unload, heroWidth, play, adjust, stop, mix));
