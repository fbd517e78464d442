// A level in a game of C, as the manual declares one.
#include "stoa/tiles.h"

STOA_PREFAB(Bat, (f32, speed, 40), (entity, roost), .has = STOA_LIST(Sprite));

static void name_bat(stoa_world *world, stoa_scene_id scene) {
    stoa_set_name(world, stoa_first_in(world, Bat, scene), "bat");
}

STOA_LEVEL(cave, "cave.tmx", .on_mount = name_bat);
STOA_LEVEL(twin, "cave.tmx");

STOA_GAME(.bundles = STOA_LIST(stoa_2d, stoa_tiles), .prefabs = STOA_LIST(Bat), .scenes = STOA_LIST(twin),
          .first_scene = STOA_REF(cave));
