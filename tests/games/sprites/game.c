// Plain sprites for the browser tests to read pixels from. It steps slowly, so that many frames fall between steps.
#include "stoa/2d.h"

STOA_PREFAB(Still, .has = STOA_LIST(Sprite));
STOA_PREFAB(Pacer, .has = STOA_LIST(Sprite), .values = STOA_VALUES((Sprite.width, 10), (Transform.x, 100)));
STOA_PREFAB(Blinker, (u32, born), .has = STOA_LIST(Sprite), .values = STOA_VALUES((Sprite.width, 10)));

STOA_ACTION(fire, .controls = {STOA_KEY_SPACE, STOA_POINTER_PRIMARY});
STOA_CHANNEL(firing, bool);

STOA_COMMAND(addSprite, (f32, x, 0), (f32, y, 0), (f32, rotation, 0), (f32, width, 40), (f32, height, 40), (u32, tint),
             (Shape, shape, Shape_box), (Blend, blend, Blend_normal)) {
    stoa_spawn(world, Still,
               .values =
                   STOA_VALUES((Transform.x, args->x), (Transform.y, args->y), (Transform.rotation, args->rotation),
                               (Sprite.width, args->width), (Sprite.height, args->height), (Sprite.tint, args->tint),
                               (Sprite.shape, args->shape), (Sprite.blend, args->blend)));
}

STOA_COMMAND(fit, (f32, width), (f32, height)) {
    *stoa_state(world, Stage) = (Stage){.design_width = args->width, .design_height = args->height};
}

STOA_COMMAND(addPacer) {
    stoa_spawn(world, Pacer, .values = STOA_VALUES((Transform.y, 50)));
}

// The pacer crosses between -100 and 100 in every step. Below it, blinkers appear at -100, 0 and 100 and never move.
// Each lasts two steps, so slots are recycled and rows move all the time.
STOA_TASK(animate) {
    stoa_show(world, firing, stoa_input(world, fire).held);
    stoa_entity pacer = stoa_first(world, Pacer);
    if (!pacer) return;
    *stoa_update(world, pacer, Transform.x) *= -1;

    uint32_t tick = stoa_tick(world);
    STOA_EACH(world, blinker, Blinker) {
        if (tick - stoa_get(world, blinker, Blinker.born) >= 2) stoa_destroy(world, blinker);
    }
    stoa_spawn(world, Blinker,
               .values =
                   STOA_VALUES((Blinker.born, tick), (Transform.x, (float)(tick % 3) * 100 - 100), (Transform.y, -50)));
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Still, Pacer, Blinker), .systems = STOA_LIST(animate),
          .actions = STOA_LIST(fire), .commands = STOA_LIST(addSprite, fit, addPacer), .channels = STOA_LIST(firing),
          .steps_per_second = 8);
