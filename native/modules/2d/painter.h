// Builds the draw list. For each pass, things are painted in any order; the painter culls, sorts and batches them.
#pragma once

#include "draw_items.h"
#include "dynamic_array.h"
#include "instances.h"
#include "segments.h"

/// Where the page looks from, in place of the first camera that is no overlay.
typedef struct stoa_viewpoint {
    float x, y, rotation;
    float scale; ///< CSS pixels to a world unit, or zero to leave the camera be
    bool all_scenes;
} stoa_viewpoint;

typedef struct stoa_painter stoa_painter;

/// What groups change about the rows of a chunk of sprites or of text.
typedef struct stoa_painted_rows {
    stoa_pose_columns current, previous;
    const uint32_t *tint;
    const float *z;
    const stoa_words_u1 *shown;
} stoa_painted_rows;

/// The part that native/modules/render takes in drawing, in the games that have it.
typedef struct stoa_painter_hooks {
    /// Before the canvas's views, and after them.
    void (*begin)(stoa_painter *painter), (*end)(stoa_painter *painter);
    /// Adds all the passes of a view. `pass` is the one that it would have had.
    void (*draw_view)(stoa_painter *painter, const stoa_view *view, stoa_draw_pass pass);
    /// Whether a chunk needs the next.
    bool (*styles)(stoa_painter *painter, const stoa_chunk *it);
    /// Points `rows` at what is to be drawn in their place. Returns whether any of them needs the next.
    bool (*style_rows)(stoa_painter *painter, const stoa_chunk *it, stoa_painted_rows *rows);
    /// Gives one of those rows, which has a state of its own, its style.
    void (*style_state)(stoa_painter *painter, const stoa_chunk *it, uint32_t row, stoa_draw_state *state);
    /// An item to whose state that gave a number has joined a batch, which is `fresh` if it is the first.
    void (*batch)(stoa_painter *painter, stoa_draw_batch *batch, const stoa_draw_state *state, bool fresh);
    /// In any phase, moves an entity's pose and z to where a view draws it. Returns false if it is hidden.
    bool (*place)(stoa_world *world, const stoa_view *view, stoa_entity entity, stoa_pose *pose, float *z);
} stoa_painter_hooks;

/// The list being built, and the pass being filled. Starts as zero.
struct stoa_painter {
    stoa_world *world;
    const stoa_painter_hooks *hooks; ///< may be null
    bool failed;                     ///< memory ran out, so this snapshot gets an empty list
    bool sort_by_y;
    bool over_3d; ///< only a camera that has a background of its own covers what is under it
    uint16_t layers;
    stoa_entity camera;
    stoa_cull_bounds bounds;
    stoa_viewpoint viewpoint;

    stoa_draw_instance *instances; ///< in the snapshot's buffer, where they are packed directly
    uint32_t instance_count;
    stoa_draw_items items; ///< in `columns`
    union {
        struct {
            stoa_dynamic_array passes, batches, details, data;
            stoa_dynamic_array columns[5], states; ///< of this pass's items
            stoa_dynamic_array keys, spare;        ///< for sorting
        };
        stoa_dynamic_array arrays[12];
    };
    stoa_segments segments[STOA_DRAW_BUFFERS];
};

/// Frees a painter's memory.
void stoa_painter_free(stoa_world *world, void *painter);
STOA_SCRATCH(stoa_painter, stoa_painter_free, .transient_ = true);

/// Starts a snapshot's list.
void stoa_painter_begin(stoa_painter *painter, stoa_world *world);
/// Sorts and batches what was painted since the last call, and returns the pass with those batches.
stoa_draw_pass stoa_painter_batch(stoa_painter *painter, stoa_draw_pass pass);
/// Has a pass drawn after those that were added before.
void stoa_painter_add_pass(stoa_painter *painter, stoa_draw_pass pass);
/// Completes the list.
void stoa_painter_end(stoa_painter *painter, uint32_t background);

/// Makes room for `more` items in an array that checkpoints are to leave alone. If it can't, the list fails.
bool stoa_painter_make_room(stoa_painter *painter, stoa_dynamic_array *array, size_t more, size_t each);

/// Makes room for `count` more instances, and for `item_count` more items and states. Returns false if it can't.
bool stoa_painter_reserve(stoa_painter *painter, uint32_t count, uint32_t item_count);

/// Returns the new state's index.
static inline uint32_t stoa_add_state(stoa_painter *painter, stoa_draw_state state) {
    ((stoa_draw_state *)painter->states.items)[painter->states.count] = state;
    return painter->states.count++;
}

/// The state that was added last.
static inline stoa_draw_state *stoa_last_state(const stoa_painter *painter) {
    return (stoa_draw_state *)painter->states.items + painter->states.count - 1;
}

/// Takes in the next instances, which have been written, as an item with a state of its own.
void stoa_painter_add(stoa_painter *painter, stoa_draw_order order, const stoa_draw_state *state);

/// Paints the sprites of a scene or, given zero, of all.
void stoa_paint_sprites(stoa_world *world, stoa_painter *painter, stoa_scene_id scene);

/// Paints the Text of a scene, or given zero, of all.
void stoa_paint_labels(stoa_world *world, stoa_painter *painter, stoa_scene_id scene);

/// One instance, for what is not painted by the chunk.
typedef struct stoa_single {
    stoa_draw_order order;
    /// The instance gets the place and turn of these, and their scale as its width and height.
    stoa_pose current, previous;
    float reach; ///< no part of it is further than this from that place, before scaling
    uint32_t tint;
    Blend blend;
    uint16_t look, texture;
    stoa_draw_detail detail;
} stoa_single;

/// Adds it to the pass. Returns false if it is out of view.
bool stoa_paint_single(stoa_painter *painter, const stoa_single *single);
