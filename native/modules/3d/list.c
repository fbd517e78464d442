// The presentation system that makes the 3D draw list, and the layer's bundle.
#include "../2d/painter.h"
#include "batching.h"
#include "measures.h"
#include "packing.h"

typedef struct stoa_lister {
    stoa_batcher batcher;
    stoa_instance_3d *instances;
    uint32_t packed; ///< of the batcher's places
    /// Where the page looks from, in place of the first camera. It is in scratch, so the game can't tell.
    stoa_pose_3d viewpoint;
} stoa_lister;

static void free_lister(stoa_world *world, void *state) {
    stoa_batcher *batcher = &((stoa_lister *)state)->batcher;
    for (size_t i = 0; i < sizeof batcher->arrays / sizeof *batcher->arrays; i++)
        stoa_release(world, batcher->arrays[i].items);
}
STOA_SCRATCH(stoa_lister, free_lister, .transient_ = true);

// A quaternion of zeros gives the view back.
STOA_COMMAND(stoaLook3D, (f32, x), (f32, y), (f32, z), (f32, qx), (f32, qy), (f32, qz), (f32, qw), .internal = true,
             .passive = true) {
    stoa_state(world, stoa_lister)->viewpoint =
        (stoa_pose_3d){args->x, args->y, args->z, args->qx, args->qy, args->qz, args->qw};
}

static bool is_elsewhere(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    const stoa_batcher *batcher = &((stoa_lister *)it->state)->batcher;
    return batcher->failed || !stoa_view_has_scene(batcher->culler.view, it->scene);
}

STOA_PASS(stoa_batch_models, Model, .skip = is_elsewhere) {
    stoa_batch_chunk(&((stoa_lister *)it.state)->batcher, &it);
}

STOA_PASS(stoa_list_models, Model, .skip = is_elsewhere) {
    stoa_lister *lister = it.state;
    stoa_pack_models(world, &it, (uint32_t *)lister->batcher.places.items + lister->packed, lister->instances);
    lister->packed += it.count;
}

static void look_from_viewpoint(stoa_pose_3d viewpoint, stoa_view_3d *view) {
    if (viewpoint.qx == 0 && viewpoint.qy == 0 && viewpoint.qz == 0 && viewpoint.qw == 0) return;
    float away = stoa_vec3_length(stoa_vec3_sub(stoa_place_of(viewpoint), stoa_place_of(view->pose)));
    view->pose = view->previous = stoa_pose_at(stoa_place_of(viewpoint), stoa_quat_normalize(stoa_turn_of(viewpoint)));
    if (view->orthographic) view->near = 0.1f;
    view->orthographic = false;
    view->far += away;
}

static void *append(void *to, const void *from, size_t size) {
    return size ? (char *)memcpy(to, from, size) + size : to;
}

STOA_TASK(stoa_draw_3d, .phases = STOA_PRESENTATION, .state = STOA_KIND(stoa_lister)) {
    stoa_lister *lister = it.state;
    stoa_batcher *batcher = &lister->batcher;
    stoa_entity cameras[STOA_MAX_VIEWS_3D + 1] = {0};
    stoa_view_3d views[STOA_MAX_VIEWS_3D];
    stoa_light_3d lights[STOA_MAX_VIEWS_3D * STOA_MAX_LIGHTS_3D];
    stoa_draw_list_3d list = {.view_count = stoa_cameras_3d(world, cameras),
                              .background = stoa_state(world, Stage)->background,
                              .lock_pointer = stoa_state(world, PointerLock)->wanted};
    list.view_count += list.view_count == 0;
    batcher->world = world;
    batcher->failed = false;
    batcher->batches.count = 0;
    uint32_t light_count = 0;
    for (uint32_t i = 0; i < list.view_count; i++) {
        stoa_view_3d *view = &views[i];
        *view = stoa_view_3d_of(world, cameras[i]);
        if (!view->background) view->background = list.background;
        if (i == 0) look_from_viewpoint(lister->viewpoint, view);
        stoa_light_view(world, view, lights + light_count);
        batcher->culler = stoa_culler_of(world, view, lights + light_count);
        light_count += view->light_count;

        uint32_t first_batch = batcher->batches.count;
        lister->packed = batcher->places.count = 0;
        stoa_run(world, stoa_batch_models, lister);
        list.instance_count = stoa_close_batches(batcher, list.instance_count);
        view->batch_count = batcher->batches.count - first_batch;
        stoa_instance_3d *start =
            stoa_buffer(world, STOA_DRAW_LIST_3D_NAME, (1 + (size_t)list.instance_count) * sizeof *start);
        batcher->failed |= !start;
        if (start) lister->instances = start + 1;
        stoa_run(world, stoa_list_models, lister);
    }
    size_t tables = (1 + (size_t)list.instance_count) * sizeof(stoa_instance_3d);
    size_t sizes[] = {list.view_count * sizeof *views, light_count * sizeof *lights,
                      batcher->batches.count * sizeof(stoa_batch_3d)};
    char *bytes =
        stoa_buffer(world, STOA_DRAW_LIST_3D_NAME, batcher->failed ? 0 : tables + sizes[0] + sizes[1] + sizes[2]);
    if (!bytes || batcher->failed) {
        stoa_buffer(world, STOA_DRAW_LIST_3D_NAME, 0);
        return;
    }
    append(bytes, &list, sizeof list);
    append(append(append(bytes + tables, views, sizes[0]), lights, sizes[1]), batcher->batches.items, sizes[2]);
}

static void go_under_sprites(stoa_world *world) {
    ((stoa_painter *)stoa_module_state(world, STOA_KIND(stoa_painter)))->over_3d = true;
}

STOA_BUNDLE(stoa_3d,
            .bundles = STOA_LIST(stoa_2d, stoa_transforms_3d, stoa_model_measuring, stoa_model_clips, stoa_views_3d,
                                 stoa_model_picking, stoa_pointer_locking, stoa_sounds_3d),
            .kinds = STOA_KINDS(stoa_draw_list_3d, stoa_view_3d, stoa_light_3d, stoa_batch_3d),
            .components = STOA_LIST(Model, ModelLod), .queries = STOA_LIST(stoa_batch_models, stoa_list_models),
            .systems = STOA_LIST(stoa_draw_3d), .commands = STOA_LIST(stoaLook3D), .on_declare = go_under_sprites);
