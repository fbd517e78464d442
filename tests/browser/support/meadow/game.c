// A game whose level is a scene file: balls roll to the right, and any press of the pointer or of Right is counted.
#include "stoa/2d.h"

STOA_SCENE_FILE(level, "level.scene.json");
STOA_ACTION(poke, .controls = {STOA_POINTER_PRIMARY, STOA_KEY_RIGHT});
STOA_STRUCT(Pokes, (u32, count));

STOA_PREFAB(Ball, .has = STOA_LIST(Sprite),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.tint, 0xffb454ff)));
STOA_PREFAB(Splinter, .has = STOA_LIST(Sprite), .internal = true);
STOA_PREFAB(Block, .has = STOA_LIST(Sprite), .values = STOA_VALUES((Sprite.width, 64), (Sprite.height, 32)));

STOA_SYSTEM(roll, Ball, (update, Transform, x)) {
    for (uint32_t i = 0; i < it.count; i++) x[i] += 1;
}

STOA_TASK(count_pokes, .state = STOA_KIND(Pokes)) {
    stoa_state(world, Pokes)->count += stoa_input(world, poke).pressed;
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .assets = STOA_LIST(level), .prefabs = STOA_LIST(Splinter, Ball, Block),
          .actions = STOA_LIST(poke), .systems = STOA_LIST(roll, count_pokes));
