// Still sprites, spawned in no order, of which 2,000 are in a view of 1,280 by 720.
#include "stoa/2d.h"

enum {
    IN_VIEW = 2000,
    SPEED = 8,
};

STOA_IMAGE(dot, "dot.png");
STOA_PREFAB(Flower, .has = STOA_LIST(Sprite), .values = STOA_VALUES(STOA_USE(Sprite.texture, dot)));
STOA_PREFAB(Eye, (f32, reach), .has = STOA_LIST(Camera));

STOA_COMMAND(fill, (u32, count)) {
    float screens = stoa_sqrt((float)args->count / IN_VIEW);
    for (uint32_t i = 0; i < args->count; i++) {
        float x = stoa_round(stoa_random_between(world, -640, 640) * screens);
        float y = stoa_round(stoa_random_between(world, -360, 360) * screens);
        stoa_spawn(world, Flower, .values = STOA_VALUES((Transform.x, x), (Transform.y, y)));
    }
    stoa_spawn(world, Eye, .values = STOA_VALUES((Eye.reach, stoa_max(640 * (screens - 1), 4 * SPEED))));
}

// From side to side.
STOA_ROW_SYSTEM(cross, Eye, (read, Eye, reach), (update, Transform, x)) {
    float rounds = (float)stoa_tick(world) * SPEED / (4 * row->reach) + 0.25f;
    row->x = stoa_round(row->reach * (4 * stoa_abs(rounds - stoa_round(rounds)) - 1));
}

// One that drifts, so that each step has something to upload.
STOA_PREFAB(Bee, .has = STOA_LIST(Sprite), .values = STOA_VALUES((Sprite.width, 2)));
STOA_SYSTEM(buzz, Eye, (pending, Transform, x)) {
    stoa_entity bee = stoa_first(world, Bee);
    stoa_set(world, bee ? bee : stoa_spawn(world, Bee), Transform.x, *x);
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Flower, Eye, Bee), .systems = STOA_LIST(cross, buzz),
          .commands = STOA_LIST(fill));
