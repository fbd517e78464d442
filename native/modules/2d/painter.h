// Builds the draw list. For each view, things are painted in any order; the painter culls, sorts and batches them.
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

/// The list being built, and the view being filled. Starts as zero.
typedef struct stoa_painter {
    stoa_world *world;
    bool failed; ///< memory ran out, so this snapshot gets an empty list
    bool sort_by_y;
    uint16_t layers;
    stoa_cull_bounds bounds;
    stoa_viewpoint viewpoint;

    stoa_draw_instance *instances; ///< in the snapshot's buffer, where they are packed directly
    uint32_t instance_count;
    uint32_t view_count;
    stoa_draw_view views[STOA_MAX_VIEWS];
    stoa_dynamic_array batches, details;
    stoa_segments instance_segments, detail_segments;

    stoa_dynamic_array draw_items, item_details; ///< of this view, in the order of painting
    stoa_dynamic_array spare;                    ///< for sorting
} stoa_painter;

/// Starts a snapshot's list.
void stoa_painter_begin(stoa_painter *painter, stoa_world *world);
/// Sorts and batches what was painted since the last view, as the contents of this one.
void stoa_painter_end_view(stoa_painter *painter, stoa_draw_view view);
/// Completes the list.
void stoa_painter_end(stoa_painter *painter, uint32_t background);
/// Frees a painter's memory.
void stoa_painter_free(stoa_world *world, void *painter);

/// Makes room for `count` more instances, and for `item_count` more items and details. Returns false if it can't.
bool stoa_painter_reserve(stoa_painter *painter, uint32_t count, uint32_t item_count);

/// Takes in the next `count` instances, which have been written. Only a single one may have a detail or a texture.
static inline void stoa_painter_add(stoa_painter *painter, stoa_draw_order order, uint32_t count, uint16_t texture,
                                    const stoa_draw_detail *detail) {
    stoa_draw_item *item = (stoa_draw_item *)painter->draw_items.items + painter->draw_items.count++;
    *item = (stoa_draw_item){order, painter->instance_count, STOA_NO_DETAIL, (uint16_t)count, texture};
    painter->instance_count += count;
    if (!detail) return;
    item->detail = painter->item_details.count++;
    ((stoa_draw_detail *)painter->item_details.items)[item->detail] = *detail;
}

/// Paints the sprites of a scene or, given zero, of all.
void stoa_paint_sprites(stoa_world *world, stoa_painter *painter, stoa_scene_id scene);

/// One label.
typedef struct stoa_label_paint {
    stoa_entity entity;
    uint32_t depth; ///< its chunk's
    uint32_t layer;
    float z;
    /// The instance gets the place and turn of these, and their scale as its width and height.
    stoa_pose current, previous;
    float reach; ///< no part of it is further than this from the entity, before scaling
    uint32_t tint;
    Blend blend;
    stoa_draw_detail detail;
} stoa_label_paint;

/// Adds a label to the view, in a batch of kind STOA_BATCH_TEXT. Returns false if the view does not show it.
bool stoa_paint_label(stoa_painter *painter, const stoa_label_paint *label);

/// Paints the Text of a scene, or given zero, of all.
void stoa_paint_labels(stoa_world *world, stoa_painter *painter, stoa_scene_id scene);
