// The draw list: all that the renderer knows of a game.
//
// It is one block of plain data with no pointers, published with each snapshot as the buffer named
// STOA_DRAW_LIST_NAME. A header locates four tables: views name runs of batches, and batches name
// runs of instances and of their details. Everything is drawn in table order. World y is up, and angles turn
// anticlockwise. Views and instances carry the previous tick's pose beside the current one, so the
// page draws any moment between the two from one snapshot.
#pragma once

#include <stdint.h>

/// The name of the snapshot buffer that holds the draw list.
#define STOA_DRAW_LIST_NAME "draw_list"

/// The outline that an instance's tint fills.
typedef enum stoa_shape {
    STOA_SHAPE_BOX,    ///< The whole rectangle.
    STOA_SHAPE_CIRCLE, ///< The ellipse inside it.
    STOA_SHAPE_GLOW,   ///< A bright centre that fades to nothing at that ellipse.
    STOA_SHAPE_LINE,   ///< The rectangle, with its shorter sides rounded to half circles.
    STOA_SHAPE_IMAGE,  ///< The rectangle, showing a texture. It needs a detail.
} stoa_shape;

/// How an instance meets what is behind it.
typedef enum stoa_blend {
    STOA_BLEND_NORMAL, ///< Covers it.
    STOA_BLEND_ADD,    ///< Adds light to it.
} stoa_blend;

/// The fields of stoa_draw_instance.look. Shape and blend belong to the instance, not the batch, so
/// that mixing them never costs a draw call. The eight bits above them are zero.
enum {
    STOA_LOOK_SHAPE_MASK = 7,  ///< A stoa_shape.
    STOA_LOOK_BLEND_SHIFT = 3, ///< One bit: a stoa_blend.
    STOA_LOOK_CRISP_SHIFT = 4, ///< One bit: an enlarged texture is not interpolated.
    STOA_LOOK_SLOT_SHIFT = 5,  ///< Three bits: which of its batch's textures an image shows.
};

/// One rectangle, in 32 bytes. The current pose is exact. The previous one is a coarse difference
/// from it, whose error is a small fraction of one tick's change and is zero for a thing at rest.
typedef struct stoa_draw_instance {
    float x, y;                 ///< The centre, in world units.
    float width, height;        ///< In world units. A negative size mirrors.
    uint16_t back_x, back_y;    ///< Previous centre minus current, as the top halves of floats.
    uint16_t rotation;          ///< In 65,536ths of a turn.
    uint16_t previous_rotation; ///< The renderer turns the short way round.
    uint32_t tint;              ///< 0xRRGGBBAA, not premultiplied.
    uint16_t look;              ///< See STOA_LOOK_SHAPE_MASK.
    int8_t back_width;          ///< With s = this / 127, the previous width is width * (1 + s|s|).
    int8_t back_height;         ///< Likewise.
} stoa_draw_instance;

/// What an image, an outline or a label needs beyond its instance, in 16 bytes. Filled shapes need none.
typedef union stoa_draw_detail {
    struct {
        uint16_t x, y, width, height;     ///< The part of the texture, in pixels from its top left corner.
        uint8_t left, top, right, bottom; ///< Nine-slice borders, in pixels.
        uint16_t span_x, span_y;          ///< With borders, the instance's size in those pixels, as half floats.
    } image;
    float stroke;      ///< Of a shape: the width of its outline in world units, or zero to fill it.
    uint32_t label[4]; ///< Of a label: the text renderer's own.
} stoa_draw_detail;

/// What a batch holds.
typedef enum stoa_batch_kind {
    STOA_BATCH_PLAIN,    ///< Filled shapes, with no details.
    STOA_BATCH_DETAILED, ///< Images and shapes, with a detail each.
    STOA_BATCH_TEXT,     ///< Labels, with a detail each.
} stoa_batch_kind;

enum {
    STOA_BATCH_TEXTURES = 8 ///< The most textures in one batch.
};

/// A run of instances that one draw call covers.
typedef struct stoa_draw_batch {
    uint32_t kind;                          ///< A stoa_batch_kind.
    uint32_t first_instance;                ///< An index into the instance table.
    uint32_t instance_count;                ///< May be zero.
    uint32_t first_detail;                  ///< An index into the detail table, unless the batch is plain.
    uint16_t textures[STOA_BATCH_TEXTURES]; ///< Asset ids, then zeros.
} stoa_draw_batch;

/// What a view looks at.
typedef struct stoa_draw_camera {
    float x, y;     ///< The world point at the view's centre.
    float rotation; ///< In radians.
    float zoom;     ///< 2 shows everything twice as large.
} stoa_draw_camera;

/// A rectangle of the canvas, and what fills it. It does not depend on the canvas's size, so a
/// resize shows in the next frame, without waiting for the simulation.
typedef struct stoa_draw_view {
    float left, bottom, width, height; ///< In fractions of the canvas.
    float design_width, design_height; ///< See stoa_fit_scale().
    stoa_draw_camera camera;           ///< At this tick.
    stoa_draw_camera previous_camera;  ///< At the tick before.
    uint32_t background;               ///< 0xRRGGBBAA. With zero alpha, the view is not cleared.
    uint32_t first_batch;              ///< An index into the batch table.
    uint32_t batch_count;              ///< May be zero.
} stoa_draw_view;

enum {
    STOA_DRAW_SEGMENTS = 4096 ///< The most segments of one table.
};

/// A run of instances or of details that the page may have already. Two segments of a table that have the same stamp
/// and count must hold the same bytes, wherever they lie and in whichever of a world's snapshots. What no segment
/// covers is uploaded with every snapshot, so a system that alters the list after "stoa_draw" sets both segment counts
/// to zero.
typedef struct stoa_draw_segment {
    uint32_t first; ///< An index into the table, at or past the end of the segment before.
    uint32_t count;
    uint64_t stamp;
} stoa_draw_segment;

/// The start of the buffer. Offsets are in bytes from here. The renderer copies the views and batches,
/// and hands the instances and details to the GPU untouched.
typedef struct stoa_draw_list {
    uint32_t view_offset, view_count;         ///< The stoa_draw_view table.
    uint32_t batch_offset, batch_count;       ///< The stoa_draw_batch table.
    uint32_t instance_offset, instance_count; ///< The stoa_draw_instance table.
    uint32_t detail_offset, detail_count;     ///< The stoa_draw_detail table.
    uint32_t background;                      ///< 0xRRGGBBAA, under all the views.

    uint32_t instance_segment_offset, instance_segment_count; ///< The stoa_draw_segment table of the instances.
    uint32_t detail_segment_offset, detail_segment_count;     ///< That of the details.
} stoa_draw_list;

/// CSS pixels to a world unit, at zoom 1, in a view of `width` by `height` CSS pixels: the largest
/// scale that shows the whole design size. With no design size it is 1.
static inline float stoa_fit_scale(float design_width, float design_height, float width, float height) {
    if (!(design_width > 0 && design_height > 0)) {
        return 1;
    }
    float across = width / design_width;
    float down = height / design_height;
    return across < down ? across : down;
}
