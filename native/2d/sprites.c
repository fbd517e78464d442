// The presentation system that turns sprites into the draw list.
#include "bundles.h"
#include "instances.h"

_Static_assert((int)Shape_circle == (int)STOA_SHAPE_CIRCLE && (int)Shape_glow == (int)STOA_SHAPE_GLOW &&
                   (int)Blend_add == (int)STOA_BLEND_ADD,
               "columns are copied to the draw list as they are");

typedef struct one_view_list {
    stoa_draw_list header;
    stoa_draw_view view;
    stoa_draw_batch batch;
    _Alignas(16) stoa_draw_instance instances[];
} one_view_list;

STOA_PASS(stoa_pack_sprites, Sprite, (read, WorldTransform, x), (read, WorldTransform, y),
          (read, WorldTransform, rotation), (read, WorldTransform, scale_x), (read, WorldTransform, scale_y),
          (read, WorldTransform, previous_x), (read, WorldTransform, previous_y),
          (read, WorldTransform, previous_rotation), (read, WorldTransform, previous_scale_x),
          (read, WorldTransform, previous_scale_y), (read, Sprite, width), (read, Sprite, height), (read, Sprite, tint),
          (read, Sprite, shape), (read, Sprite, blend)) {
    one_view_list *list = it.state;
    stoa_sprite_columns sprites = {
        .current = {x, y, rotation, scale_x, scale_y},
        .previous = {previous_x, previous_y, previous_rotation, previous_scale_x, previous_scale_y},
        .width = width,
        .height = height,
        .tint = tint,
        .shape = shape,
        .blend = blend,
    };
    stoa_pack_instances(list->instances + list->batch.instance_count, sprites, it.count);
    list->batch.instance_count += it.count;
}

STOA_TASK(stoa_draw, .phases = STOA_PRESENTATION) {
    uint32_t count = stoa_count(world, Sprite);
    one_view_list *list = stoa_buffer(world, STOA_DRAW_LIST_NAME, sizeof *list + count * sizeof *list->instances);
    if (!list) return;

    const Stage *stage = stoa_state(world, Stage);
    *list = (one_view_list){
        .header = {.view_offset = offsetof(one_view_list, view),
                   .view_count = 1,
                   .batch_offset = offsetof(one_view_list, batch),
                   .batch_count = 1,
                   .instance_offset = offsetof(one_view_list, instances),
                   .instance_count = count},
        .view = {.width = 1,
                 .height = 1,
                 .design_width = stage->design_width,
                 .design_height = stage->design_height,
                 .camera.zoom = 1,
                 .previous_camera.zoom = 1,
                 .background = stage->background,
                 .batch_count = 1},
    };
    stoa_run(world, stoa_pack_sprites, list);
}

STOA_BUNDLE(stoa_sprites, .states = STOA_KINDS(Stage), .components = STOA_LIST(Sprite),
            .queries = STOA_LIST(stoa_pack_sprites), .systems = STOA_LIST(stoa_draw));
