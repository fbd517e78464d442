// A run is a scene, so a restart is an unload and a load, and a menu has one thing to pause.
#include "arena.h"

STOA_STRUCT(Session, (u32, scene));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera, Lighting, Flash, Bloom, Vignette),
            .values = STOA_VALUES((Camera.lag, 0.12f), (Camera.look_ahead, 0.25f), (Lighting.ambient, 0x1e1e3cff),
                                  (Lighting.z, Z_FLOOR), (Lighting.depth, 4), (Flash.tint, 0xff5c8a38),
                                  (Flash.seconds, 0.3f), (Bloom.threshold, 0.5f), (Bloom.strength, 0.8f),
                                  (Bloom.radius, 40)));
STOA_PREFAB(Floor, .has = STOA_LIST(TilingSprite),
            .values = STOA_VALUES(STOA_USE(TilingSprite.texture, art), (TilingSprite.frame, ART_FLOOR),
                                  (TilingSprite.z, Z_FLOOR), (Transform.scale_x, 0.625f), (Transform.scale_y, 0.625f)));

static void set_up(stoa_world *world, stoa_scene_id scene) {
    Run *run = stoa_state_in(world, STOA_KIND(Run), scene);
    run->player = spawn_player(world);
    run->eye = stoa_spawn(world, Eye, .name = "eye", .values = STOA_VALUES((Camera.target, run->player)));
    stoa_spawn(world, Floor);
    grant(world, Upgrade_shotgun);
    if (run->exhibition) {
        const Upgrade arsenal[] = {Upgrade_shotgun, Upgrade_missiles, Upgrade_nova, Upgrade_turrets, Upgrade_turrets};
        for (size_t i = 0; i < sizeof arsenal / sizeof *arsenal; i++) grant(world, arsenal[i]);
    }
    start_waves(world);
}

STOA_SCENE(Field, .state = STOA_KIND(Run), .prefabs = STOA_LIST(Eye, Floor), .on_mount = set_up);

void begin_run(stoa_world *world, bool exhibition) {
    Session *session = stoa_state(world, Session);
    Run run = stoa_default(Run);
    run.exhibition = exhibition;
    stoa_unload_scene(world, session->scene);
    session->scene = stoa_load_scene(world, STOA_REF(Field), &run);
}

void pause_run(stoa_world *world, bool paused) {
    stoa_pause_scene(world, stoa_state(world, Session)->scene, paused);
}

// The view widens as the crowd grows. The horizon ignores the canvas, so that a run is the same on every screen.
STOA_SYSTEM(keep_time, Pilot, (read, Transform, x), (read, Transform, y)) {
    Run *run = stoa_state(world, Run);
    run->x = x[0];
    run->y = y[0];
    if (run->exhibition) return;
    run->seconds += it.dt;
    float zoom = stoa_lerp(1, 0.76f, stoa_min(run->seconds / 240, 1));
    run->horizon = 900 / zoom;
    stoa_set(world, run->eye, Camera.zoom, zoom);
}

STOA_BUNDLE(runs, .states = STOA_KINDS(Session), .scenes = STOA_LIST(Field), .systems = STOA_LIST(keep_time));
