// For what is drawn from the data buffer, an entity at a time: lights, particles, meshes and tile layers.
#pragma once

#include "../2d/cameras.h"
#include "render.h"

/// One entity, as the pass that is being filled draws it.
typedef struct stoa_figure {
    stoa_entity entity;
    stoa_pose current, previous; ///< with its parallax
    stoa_vec2 shift[2];          ///< that parallax, now and before
    uint32_t tint;
    float z;
    Blend blend;
    uint64_t materials;
} stoa_figure;

/// Completes a figure that has its entity, tint, z and blend. Returns false if the pass does not draw it.
bool stoa_place_figure(stoa_render *render, stoa_figure *figure, bool visible, uint32_t layer);

/// Loops over the figures that the pass draws, of a component that has those columns of a sprite's.
#define STOA_EACH_FIGURE(render, figure, component)                                                           \
    STOA_EACH_SHOWN_SCENE((render)->world, stoa_scene_##figure, &(render)->view)                              \
    STOA_EACH_IN((render)->world, stoa_of_##figure, component, stoa_scene_##figure)                           \
    for (stoa_figure figure = {.entity = stoa_of_##figure,                                                    \
                               .tint = stoa_get((render)->world, stoa_of_##figure, component.tint),           \
                               .z = stoa_get((render)->world, stoa_of_##figure, component.z),                 \
                               .blend = stoa_get((render)->world, stoa_of_##figure, component.blend)};        \
         (figure).entity &&                                                                                   \
         stoa_place_figure(render, &(figure), stoa_get((render)->world, stoa_of_##figure, component.visible), \
                           stoa_get((render)->world, stoa_of_##figure, component.layer));                     \
         (figure).entity = 0)

/// Puts a figure at the world's origin, for one whose data is in the world's own space.
void stoa_unplace_figure(stoa_figure *figure);

/// Whether two rectangles meet.
static inline bool stoa_bounds_meet(stoa_cull_bounds a, stoa_cull_bounds b) {
    return a.left <= b.right && a.right >= b.left && a.bottom <= b.top && a.top >= b.bottom;
}

/// Bounds that have nothing.
#define STOA_NO_BOUNDS ((stoa_cull_bounds){1e38f, 1e38f, -1e38f, -1e38f})

/// Widens bounds to have all within `reach` of a point.
void stoa_widen_bounds(stoa_cull_bounds *bounds, stoa_vec2 point, float reach);

/// What the pass may show of a figure's own space. It is empty if the figure has no size.
stoa_cull_bounds stoa_bounds_in_figure(const stoa_render *render, const stoa_figure *figure);

enum {
    STOA_FIGURE_TEXELS = 3
};

/// Begins a figure's data with its poses, its tint and an instance's look, as figure.glsl reads them. Returns room for
/// `more` texels, as stoa_add_texels() does, and a batch that starts there.
stoa_texel *stoa_begin_figure(stoa_render *render, const stoa_figure *figure, uint32_t look, uint32_t more,
                              stoa_draw_batch *batch);

/// The top halves of two floats, in one word.
static inline uint32_t stoa_top_halves(float low, float high) {
    stoa_texel both = {{low, high}};
    return (both.word[0] + 0x8000) >> 16 | ((both.word[1] + 0x8000) & 0xffff0000);
}

/// A frame, as figure.glsl reads it.
stoa_texel stoa_frame_texel(stoa_frame frame);

/// Sorts a batch in among the sprites.
void stoa_paint_figure(stoa_render *render, const stoa_figure *figure, const char *shader, stoa_draw_batch batch);
