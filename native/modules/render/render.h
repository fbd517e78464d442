// What the parts of this module share. It takes part in drawing through the painter's hooks, so the 2D layer does not
// know it. The shaders that it names are in web/runtime/render/shaders/.
#pragma once

#include "../2d/draw.h"
#include "stoa/internal/modules.h"
#include "stoa/render.h"

/// Four words of the data buffer.
typedef union stoa_texel {
    float number[4];
    uint32_t word[4];
} stoa_texel;

/// What groups and materials make of an entity.
typedef struct stoa_appearance {
    bool hidden, occluder;
    uint32_t tint;
    float z;
    stoa_vec2 parallax;
    stoa_entity stencil; ///< the nearest at or above it
    uint64_t materials;  ///< a bit for each of stoa_render.materials
} stoa_appearance;

/// What a pass draws.
typedef enum stoa_subject_of_pass {
    STOA_DRAW_PICTURE,
    STOA_DRAW_OCCLUDERS,
    STOA_DRAW_STENCIL,
} stoa_subject_of_pass;

/// A material of the game's, or of the engine's.
typedef struct stoa_material {
    const stoa_component *component;
    bool pointwise; ///< it reads only its own pixel, so it needs no pass of its own
    bool has_textures;
} stoa_material;

typedef struct stoa_render stoa_render;

/// What a bundle adds to drawing.
typedef struct stoa_render_feature {
    const char *bundle;
    /// Paints its things in the pass that is being filled. Either may be null.
    void (*paint)(stoa_render *render);
    /// Adds the passes that a view's picture needs before it.
    void (*prepare)(stoa_render *render, const stoa_draw_pass *picture);
} stoa_render_feature;

/// A batch that items stand for, before they are sorted.
typedef struct stoa_style {
    const char *shader;
    uint64_t materials;
    stoa_draw_batch batch; ///< for sprites and text, only the materials' textures
} stoa_style;

enum {
    STOA_RENDER_FEATURES = 8
};

struct stoa_render {
    stoa_world *world;
    stoa_painter *painter;
    const stoa_render_feature *features[STOA_RENDER_FEATURES];
    stoa_material materials[STOA_MAX_MATERIALS];
    uint32_t material_count, assets_seen;

    // Of this snapshot.
    bool any_group;
    uint32_t next_temporary;
    stoa_dynamic_array styles;

    // Of this view.
    stoa_view view;
    stoa_draw_pass pass;
    float pixels_per_unit; ///< device pixels, with the zoom
    bool any_normals;
    stoa_entity stencils[STOA_MAX_STENCILS];
    uint32_t stencil_count, stencils_drawn, first_stencil_target;

    // Of this pass.
    stoa_subject_of_pass subject;
    stoa_entity stencil;

    // Of this chunk.
    uint64_t chunk_materials;
    bool chunk_grouped; ///< some row is at or below a Group
    struct {
        float x[2][STOA_CHUNK_ROWS], y[2][STOA_CHUNK_ROWS], z[STOA_CHUNK_ROWS];
        uint32_t tint[STOA_CHUNK_ROWS];
        uint64_t materials[STOA_CHUNK_ROWS];
        stoa_entity groups[STOA_CHUNK_ROWS]; ///< the nearest, if the chunk is grouped
        stoa_words_u1 shown[STOA_CHUNK_ROWS / 64];
    } rows;
};

// render.c

void stoa_render_free(stoa_world *world, void *render);
STOA_SCRATCH(stoa_render, stoa_render_free, .transient_ = true);

/// From a bundle's `on_declare`.
void stoa_add_render_feature(stoa_world *world, const stoa_render_feature *feature);

/// Room for `count` zeroed texels at the end of the data buffer, good until the next call. Null if there is none.
stoa_texel *stoa_add_texels(stoa_render *render, uint32_t count);

/// Paints what `view` shows of a subject, and returns `pass` with those batches. The passes of its stencils are added.
stoa_draw_pass stoa_paint_pass(stoa_render *render, const stoa_view *view, stoa_draw_pass pass,
                               stoa_subject_of_pass subject, stoa_entity stencil);

/// The view's pass, to a new temporary texture, and with no background.
stoa_draw_pass stoa_offscreen_pass(stoa_render *render, uint32_t halvings);

/// Adds `pass` with one batch, of this shader and of these materials of `owner`.
void stoa_add_single_pass(stoa_render *render, stoa_draw_pass pass, stoa_draw_batch batch, const char *shader,
                          uint64_t materials, stoa_entity owner);

/// The texture that will have a stencil's picture, or zero.
uint32_t stoa_stencil_target(stoa_render *render, stoa_entity stencil);

// groups.c

/// An entity's, with the materials of its groups but not its own.
stoa_appearance stoa_appearance_of(const stoa_render *render, stoa_entity entity);

/// Whether the pass that is being filled draws what has this appearance.
bool stoa_pass_draws(const stoa_render *render, const stoa_appearance *appearance);

/// The product of two colours.
uint32_t stoa_tinted(uint32_t a, uint32_t b);

/// These are painter's hooks.
bool stoa_styles_chunk(stoa_painter *painter, const stoa_chunk *it);
bool stoa_style_rows(stoa_painter *painter, const stoa_chunk *it, stoa_painted_rows *rows);
bool stoa_place_in_groups(stoa_world *world, const stoa_view *view, stoa_entity entity, stoa_pose *pose, float *z);

// materials.c

/// Lists the materials that have been declared since the last call.
void stoa_find_materials(stoa_render *render);

/// The bits of an entity's own materials.
uint64_t stoa_materials_of(const stoa_render *render, stoa_entity entity);

/// The bit of one of the engine's.
uint64_t stoa_material_bit(const stoa_render *render, const stoa_component *material);

/// Has an entity's item, which has a detail and a state of its own, drawn in a style. Unless it is `shared`, it is a
/// batch by itself.
void stoa_give_style(stoa_render *render, stoa_draw_state *state, stoa_entity entity, stoa_style style, bool shared);

/// Gives a batch its shader and its materials' textures, and begins its parameters with those of `entity`.
void stoa_dress_batch(stoa_render *render, stoa_draw_batch *batch, const char *shader, uint64_t materials,
                      stoa_entity entity);

/// These are painter's hooks.
void stoa_style_state(stoa_painter *painter, const stoa_chunk *it, uint32_t row, stoa_draw_state *state);
void stoa_batch_styled(stoa_painter *painter, stoa_draw_batch *batch, const stoa_draw_state *state, bool fresh);

STOA_EXTERN_BUNDLE(stoa_materials);

// effects.c

/// Adds a view's picture and the passes of its effects, of which the last goes to the picture's target.
void stoa_add_with_effects(stoa_render *render, stoa_draw_pass picture, bool isolated);

// transitions.c

/// Adds the pass that covers the canvas, if one does.
void stoa_draw_transition(stoa_render *render);

STOA_EXTERN_BUNDLE(stoa_transitions);
