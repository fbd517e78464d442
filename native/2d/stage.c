#include "bundles.h"
#include "stoa/draw_list.h"

STOA_BUNDLE(stoa_2d, .bundles = STOA_LIST(stoa_transforms, stoa_grid, stoa_sprites, stoa_animation));

stoa_vec2 stoa_canvas_to_world(stoa_world *world, stoa_vec2 point) {
    const Stage *stage = stoa_state(world, Stage);
    stoa_vec2 size = stoa_canvas_size(world);
    if (!(size.x > 0 && size.y > 0)) {
        size = (stoa_vec2){stage->design_width, stage->design_height};
    }
    float scale = stoa_fit_scale(stage->design_width, stage->design_height, size.x, size.y);
    return (stoa_vec2){(point.x - 0.5f) * size.x / scale, (point.y - 0.5f) * size.y / scale};
}
