#include "figures.h"

#include "../2d/jumps.h"
#include "../2d/poses.h"

bool stoa_place_figure(stoa_render *render, stoa_figure *figure, bool visible, uint32_t layer) {
    stoa_world *world = render->world;
    if (!visible || !(render->view.layers >> layer & 1)) return false;
    stoa_appearance look = stoa_appearance_of(render, figure->entity);
    if (!stoa_pass_draws(render, &look)) return false;
    figure->current = STOA_POSE_OF(stoa_get, world, figure->entity, WorldTransform);
    figure->previous = stoa_entity_drawn_from(world, figure->entity);
    for (int i = 0; i < 2; i++) {
        const stoa_draw_camera *camera = i ? &render->pass.previous_camera : &render->pass.camera;
        stoa_pose *pose = i ? &figure->previous : &figure->current;
        figure->shift[i] = (stoa_vec2){camera->x * (1 - look.parallax.x), camera->y * (1 - look.parallax.y)};
        pose->x += figure->shift[i].x;
        pose->y += figure->shift[i].y;
    }
    figure->tint = stoa_tinted(figure->tint, look.tint);
    figure->z += look.z;
    figure->materials = look.materials;
    return true;
}

void stoa_unplace_figure(stoa_figure *figure) {
    figure->current = (stoa_pose){figure->shift[0].x, figure->shift[0].y, 0, 1, 1};
    figure->previous = (stoa_pose){figure->shift[1].x, figure->shift[1].y, 0, 1, 1};
}

void stoa_widen_bounds(stoa_cull_bounds *bounds, stoa_vec2 point, float reach) {
    *bounds = (stoa_cull_bounds){stoa_min(bounds->left, point.x - reach), stoa_min(bounds->bottom, point.y - reach),
                                 stoa_max(bounds->right, point.x + reach), stoa_max(bounds->top, point.y + reach)};
}

stoa_cull_bounds stoa_bounds_in_figure(const stoa_render *render, const stoa_figure *figure) {
    const stoa_cull_bounds view = render->painter->bounds;
    stoa_cull_bounds own = STOA_NO_BOUNDS;
    for (int i = 0; i < 2; i++) {
        const stoa_pose pose = i ? figure->previous : figure->current;
        if (pose.scale_x == 0 || pose.scale_y == 0) continue;
        const float cosine = pose.rotation ? stoa_cos(pose.rotation) : 1,
                    sine = pose.rotation ? stoa_sin(pose.rotation) : 0;
        for (int corner = 0; corner < 4; corner++) {
            const float x = (corner & 1 ? view.right : view.left) - pose.x,
                        y = (corner & 2 ? view.top : view.bottom) - pose.y;
            stoa_widen_bounds(
                &own, (stoa_vec2){(x * cosine + y * sine) / pose.scale_x, (y * cosine - x * sine) / pose.scale_y}, 0);
        }
    }
    return own;
}

stoa_texel *stoa_begin_figure(stoa_render *render, const stoa_figure *figure, uint32_t look, uint32_t more,
                              stoa_draw_batch *batch) {
    *batch = (stoa_draw_batch){.kind = STOA_BATCH_DATA,
                               .first_data = render->painter->data.count,
                               .blend = figure->blend > Blend_add ? figure->blend : STOA_BLEND_NORMAL};
    stoa_texel *data = stoa_add_texels(render, STOA_FIGURE_TEXELS + more);
    if (!data) return NULL;
    const stoa_pose now = figure->current, before = figure->previous;
    data[0] = (stoa_texel){{now.x, now.y, now.rotation}};
    data[1] = (stoa_texel){{before.x - now.x, before.y - now.y, stoa_wrap_angle(before.rotation - now.rotation)}};
    // Turning round is a jump.
    data[2] = (stoa_texel){{now.scale_x, now.scale_y, __builtin_copysignf(before.scale_x, now.scale_x),
                            __builtin_copysignf(before.scale_y, now.scale_y)}};
    data[0].word[3] = figure->tint;
    data[1].word[3] = look | (figure->blend & 1u) << STOA_LOOK_BLEND_SHIFT;
    return data + STOA_FIGURE_TEXELS;
}

static uint32_t two_numbers(float low, float high) {
    return (uint16_t)(int32_t)stoa_min(stoa_max(-32767, low), 32767) |
           (uint32_t)(int32_t)stoa_min(stoa_max(-32767, high), 32767) << 16;
}

stoa_texel stoa_frame_texel(stoa_frame frame) {
    return (stoa_texel){.word = {two_numbers(frame.x, frame.y), two_numbers(frame.width, frame.height),
                                 two_numbers(frame.left, frame.top),
                                 two_numbers(frame.full_width, frame.full_height) | (uint32_t)frame.rotated << 31}};
}

void stoa_paint_figure(stoa_render *render, const stoa_figure *figure, const char *shader, stoa_draw_batch batch) {
    stoa_painter *painter = render->painter;
    if (!batch.instance_count || !stoa_painter_reserve(painter, 0, 1)) return;
    stoa_entity entity = figure->entity;
    float y = painter->sort_by_y ? stoa_get(render->world, entity, WorldTransform.y) + figure->shift[0].y : 0;
    stoa_rank rank = figure->blend == Blend_add ? STOA_RANK_ADD : STOA_RANK_NORMAL;
    stoa_painter_add(painter, stoa_order_of(figure->z, y, rank, stoa_depth_of(render->world, entity), entity),
                     &(stoa_draw_state){.kind = STOA_BATCH_DETAILED});
    uint64_t own = stoa_has(render->world, entity, Camera) ? 0 : stoa_materials_of(render, entity);
    stoa_give_style(render, stoa_last_state(render->painter), entity,
                    (stoa_style){shader, figure->materials | own, batch}, false);
}
