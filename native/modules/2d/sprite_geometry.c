// Single sprites as figures in the plane.
#include "sprite_geometry.h"

#include "cameras.h"
#include "painter.h"
#include "stoa/internal/modules.h"

void stoa_set_line(stoa_world *world, stoa_entity entity, stoa_vec2 from, stoa_vec2 to, float thickness) {
    if (!stoa_set(world, entity, Sprite.shape, Shape_line)) return;
    float dx = to.x - from.x, dy = to.y - from.y;
    thickness = stoa_max(thickness, 0);
    stoa_set(world, entity, Sprite.width, stoa_sqrt(dx * dx + dy * dy) + thickness);
    stoa_set(world, entity, Sprite.height, thickness);
    stoa_set(world, entity, Transform.x, from.x + dx / 2);
    stoa_set(world, entity, Transform.y, from.y + dy / 2);
    stoa_set(world, entity, Transform.rotation, stoa_atan2(dy, dx));
}

// A column of the instance `sprite`.
#define SPRITE(name)                                                                                         \
    (*(const STOA_CELL_(Sprite.name) *)stoa_get_cell(world, entity,                                          \
                                                     stoa_instance_column(sprite, STOA_COLUMN(Sprite.name)), \
                                                     STOA_TEMPORARY_(STOA_CELL_(Sprite.name))))

static uint32_t depth_of(stoa_world *world, stoa_entity entity) {
    uint32_t depth = 0;
    while (depth < STOA_DEEP && (entity = stoa_parent_of(world, entity))) depth++;
    return depth;
}

bool stoa_sprite_covers(stoa_world *world, const stoa_view *view, stoa_entity entity, const stoa_component *sprite,
                        stoa_vec2 point, stoa_draw_order *order) {
    if (!view || !stoa_has_component(world, entity, sprite) || !SPRITE(visible) ||
        !(view->layers >> SPRITE(layer) & 1) || !stoa_view_shows(world, view, stoa_scene_of(world, entity))) {
        return false;
    }
    uint16_t texture = SPRITE(texture);
    stoa_frame region = stoa_sprite_region(world, texture, SPRITE(frame), SPRITE(source));
    stoa_sprite_box box = stoa_box_of(SPRITE(width), SPRITE(height), (stoa_vec2){SPRITE(pivot_x), SPRITE(pivot_y)},
                                      &region, texture && stoa_is_sliced(SPRITE(slice)));
    stoa_pose pose = stoa_world_pose(world, entity);
    float z = SPRITE(z);
    const stoa_painter *painter = stoa_module_state(world, STOA_KIND(stoa_painter));
    if (painter && painter->hooks && !painter->hooks->place(world, view, entity, &pose, &z)) return false;
    stoa_vec2 scale = {SPRITE(flip_x) ? -pose.scale_x : pose.scale_x, SPRITE(flip_y) ? -pose.scale_y : pose.scale_y};
    float dx = point.x - pose.x, dy = point.y - pose.y;
    float cosine = stoa_cos(pose.rotation), sine = stoa_sin(pose.rotation);
    float x = dx * cosine + dy * sine - box.centre.x * scale.x;
    float y = dy * cosine - dx * sine - box.centre.y * scale.y;
    stoa_vec2 radius = {stoa_abs(box.size.x * scale.x) / 2, stoa_abs(box.size.y * scale.y) / 2};
    if (!(radius.x > 0 && radius.y > 0)) return false;
    if (!stoa_is_inside(texture ? Shape_box : SPRITE(shape), stoa_abs(x), stoa_abs(y), radius)) return false;
    if (order) {
        *order = stoa_order_of(z, stoa_state(world, Stage)->sort_by_y ? pose.y : 0,
                               SPRITE(blend) == Blend_add ? STOA_RANK_ADD : STOA_RANK_NORMAL, depth_of(world, entity),
                               entity);
    }
    return true;
}
