// Text for the browser tests to read pixels from. It steps slowly, so that many frames fall between steps.
#include "stoa/2d.h"

STOA_FONT(lettering, "lettering.woff2");
STOA_PREFAB(Label, .has = STOA_LIST(Text));
STOA_PREFAB(Panel, .has = STOA_LIST(Sprite));
STOA_PREFAB(Pacer, .has = STOA_LIST(Text),
            .values = STOA_VALUES((Text.text, "I"), (Text.size, 40), (Text.weight, 700), (Transform.x, 100)));
STOA_PREFAB(Counter, (u32, number), .has = STOA_LIST(Text), .values = STOA_VALUES((Text.size, 10)));
STOA_SCENE(Lettered, .assets = STOA_LIST(lettering));

STOA_COMMAND(addText, (string, text), (f32, x, 0), (f32, y, 0), (f32, size, 40), (u32, tint, 0xffffffff), (f32, z, 0),
             (f32, rotation, 0), (f32, scale, 1), (f32, pivotX, 0.5f), (f32, pivotY, 0.5f),
             (TextAlign, align, TextAlign_center), (f32, wrapWidth, 0), (f32, outline, 0), (u16, weight, 400),
             (bool, visible, true), (bool, ownFont, false)) {
    stoa_spawn(world, Label,
               .values = STOA_VALUES(
                   (Text.text, args->text), (Transform.x, args->x), (Transform.y, args->y), (Text.size, args->size),
                   (Text.tint, args->tint), (Text.z, args->z), (Transform.rotation, args->rotation),
                   (Transform.scale_x, args->scale), (Transform.scale_y, args->scale), (Text.pivot_x, args->pivotX),
                   (Text.pivot_y, args->pivotY), (Text.align, args->align), (Text.wrap_width, args->wrapWidth),
                   (Text.outline, args->outline), (Text.outline_tint, 0x0000ffff), (Text.weight, args->weight),
                   (Text.visible, args->visible), (Text.font, args->ownFont ? stoa_asset_id(world, lettering) : 0)));
}

STOA_COMMAND(addPanel, (f32, x), (f32, z)) {
    stoa_spawn(world, Panel,
               .values = STOA_VALUES((Transform.x, args->x), (Sprite.z, args->z), (Sprite.width, 100),
                                     (Sprite.height, 100), (Sprite.tint, 0x0000ffff)));
}

STOA_COMMAND(addPacer) {
    stoa_spawn(world, Pacer);
}

// In rows of 10, each with a number that no other shows, in this step or any.
STOA_COMMAND(addCounters, (u32, count)) {
    for (uint32_t i = 0; i < args->count; i++) {
        uint32_t row = i / 10;
        stoa_spawn(world, Counter,
                   .values = STOA_VALUES((Counter.number, i), (Transform.x, (float)(i % 10) * 40 - 180),
                                         (Transform.y, (float)(row % 20) * 10 - 95)));
    }
}

STOA_COMMAND(loadFont) {
    stoa_load(world, Lettered);
}

STOA_COMMAND(clear) {
    STOA_EACH(world, entity, Transform) stoa_destroy(world, entity);
}

STOA_TASK(change) {
    STOA_EACH(world, pacer, Pacer) * stoa_update(world, pacer, Transform.x) *= -1;
    STOA_EACH(world, counter, Counter) {
        uint32_t number = stoa_get(world, counter, Counter.number);
        stoa_set(world, counter, Text.text, stoa_format(world, "%u", stoa_tick(world) * 1000 + number));
    }
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d), .prefabs = STOA_LIST(Label, Panel, Pacer, Counter),
          .scenes = STOA_LIST(Lettered), .systems = STOA_LIST(change),
          .commands = STOA_LIST(addText, addPanel, addPacer, addCounters, loadFont, clear), .steps_per_second = 8);
