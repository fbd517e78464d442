#include "flock.h"

STOA_MODEL(valley, "valley.glb");

STOA_PREFAB(Valley, .has = STOA_LIST(Model), .values = STOA_VALUES(STOA_USE(Model.asset, valley)));
STOA_PREFAB(Lake, .has = STOA_LIST(Model),
            .values = STOA_VALUES((Model.shape, Shape3D_plane), (Model.tint, 0xb4c4d4ff), (Model.roughness, 0.09f),
                                  (Model.metalness, 0.85f), (Model.cast_shadow, false), (Transform3D.scale_x, 1400),
                                  (Transform3D.scale_z, 1400)));
STOA_PREFAB(Evening, .has = STOA_LIST(Light3D, Environment3D),
            .values = STOA_VALUES((Light3D.tint, 0xffc48cff), (Light3D.intensity, 4.5f), (Light3D.shadows, true),
                                  (Light3D.shadow_distance, 620), (Environment3D.sky, 0x5577b5ff),
                                  (Environment3D.horizon, 0xffc596ff), (Environment3D.ground, 0x8a8070ff),
                                  (Environment3D.intensity, 0.85f), (Environment3D.tone_mapping, ToneMapping_neutral),
                                  (Environment3D.fog_start, -250), (Environment3D.fog_end, 2300),
                                  (Environment3D.fog_tint, 0xe2b6a4ff)));

static void set_scene(stoa_world *world) {
    stoa_spawn(world, Valley, .name = "valley");
    stoa_spawn(world, Lake, .name = "lake");
    stoa_look_at_3d(world, stoa_spawn(world, Evening, .name = "sun"), (stoa_vec3){0.42f, -0.25f, 0.87f});
}

STOA_GAME(.bundles = STOA_LIST(stoa_3d, hunting, flocking, numbers), .prefabs = STOA_LIST(Valley, Lake, Evening),
          .on_start = set_scene, .max_steps = 2);
