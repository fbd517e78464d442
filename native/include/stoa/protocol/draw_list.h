// The draw list: all that the renderer knows of a game.
//
// It is one block of plain data with no pointers, published with each snapshot as the buffer named
// STOA_DRAW_LIST_NAME. It is a list of passes. A pass has a target, a view and batches. A batch has a shader, textures
// and places in three buffers, which the page retains on the GPU. Everything is drawn in table order. World y is up,
// and angles turn anticlockwise. Passes and instances carry the previous tick's pose beside the current one, so the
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

/// How something meets what is behind it. Colours are premultiplied, so an instance adds light by having no alpha.
typedef enum stoa_blend {
    STOA_BLEND_NORMAL,   ///< Covers it.
    STOA_BLEND_ADD,      ///< Adds light to it.
    STOA_BLEND_MULTIPLY, ///< Darkens it.
    STOA_BLEND_SCREEN,   ///< Lightens it, up to white.
    STOA_BLEND_MODULATE, ///< Multiplies it by twice this.
} stoa_blend;

/// The fields of stoa_draw_instance.look. Its shape, and whether it adds light, belong to the instance, so
/// that mixing them never costs a draw call. The eight bits above them are zero.
enum {
    STOA_LOOK_SHAPE_MASK = 7,  ///< A stoa_shape.
    STOA_LOOK_BLEND_SHIFT = 3, ///< One bit: it has no alpha.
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

/// What a batch draws from.
typedef enum stoa_batch_kind {
    STOA_BATCH_PLAIN,    ///< Instances of filled shapes, with no details.
    STOA_BATCH_DETAILED, ///< Instances of images and shapes, with a detail each.
    STOA_BATCH_TEXT,     ///< Instances of labels, with a detail each. The page sets them in type.
    STOA_BATCH_DATA,     ///< Whatever its shader reads in the data buffer.
} stoa_batch_kind;

enum {
    STOA_BATCH_IMAGES = 8,          ///< The textures that instances can pick from.
    STOA_BATCH_TEXTURES = 12,       ///< Those, and its materials' own.
    STOA_FIRST_TEMPORARY = 1 << 16, ///< From here on, a texture is no asset, but the target of an earlier pass.
};

/// One draw call.
typedef struct stoa_draw_batch {
    uint32_t first_instance;  ///< An index into the instances.
    uint32_t first_detail;    ///< An index into the details.
    uint32_t first_data;      ///< Where its shader's own data begins, in the data buffer.
    uint32_t first_parameter; ///< Where its materials' parameters begin there.
    uint32_t instance_count;  ///< Of pairs of triangles. It may be zero.
    uint32_t kind;            ///< A stoa_batch_kind.
    uint32_t blend;           ///< A stoa_blend.
    uint32_t shader;          ///< Zero for its kind's own. Otherwise a number for the text at `shader_name`.
    /// Where the data buffer has the names of a shader and of its materials, with spaces between, and then a zero.
    uint32_t shader_name;
    uint32_t textures[STOA_BATCH_TEXTURES]; ///< Asset ids, or zeros.
} stoa_draw_batch;

/// What a pass looks at.
typedef struct stoa_draw_camera {
    float x, y;     ///< The world point at the view's centre.
    float rotation; ///< In radians.
    float zoom;     ///< 2 shows everything twice as large.
} stoa_draw_camera;

/// The bits of stoa_draw_pass.flags.
enum {
    STOA_PASS_PIXEL_PERFECT = 1, ///< A world unit is a whole number of pixels, and things lie on whole units.
    STOA_PASS_NORMALS = 2,       ///< Its batches draw which way they face, in place of their colours.
    STOA_PASS_KEEP = 4,          ///< Its target is not cleared.
    STOA_PASS_DEEP = 8,          ///< Its target has ten bits for each colour, and no use for alpha.
};

/// A view of the world, what is drawn in it, and where to. It does not depend on the canvas's size, so a
/// resize shows in the next frame, without waiting for the simulation.
typedef struct stoa_draw_pass {
    float left, bottom, width, height; ///< In fractions of the canvas.
    float design_width, design_height; ///< See stoa_fit_scale().
    stoa_draw_camera camera;           ///< At this tick.
    stoa_draw_camera previous_camera;  ///< At the tick before.
    float time, previous_time;         ///< For shaders, in seconds.
    uint32_t background;               ///< 0xRRGGBBAA. With zero alpha, the canvas is not cleared.
    uint32_t first_batch;              ///< An index into the batch table.
    uint32_t batch_count;              ///< May be zero.
    uint32_t flags;                    ///< See STOA_PASS_PIXEL_PERFECT.
    uint32_t target;                   ///< Zero for that rectangle of the canvas, or else a texture of its size.
    uint32_t halvings;                 ///< How many times the sides of that texture are halved.
    uint32_t pixels_across, pixels_up; ///< Unless they are zero, these are the rectangle's size.
} stoa_draw_pass;

/// The retained buffers.
enum {
    STOA_BUFFER_INSTANCES, ///< Of stoa_draw_instance.
    STOA_BUFFER_DETAILS,   ///< Of stoa_draw_detail.
    STOA_BUFFER_DATA,      ///< Of texels, which are four words each.
    STOA_DRAW_BUFFERS,
    STOA_DRAW_SEGMENTS = 4096 ///< The most segments of one buffer.
};

/// A run of a buffer's items that the page may have already. Two segments of a buffer that have the same stamp
/// must hold the same bytes, wherever they lie and in whichever of a world's snapshots. What no segment
/// covers is uploaded with every snapshot.
typedef struct stoa_draw_segment {
    uint32_t first; ///< An index into the buffer, at or past the end of the segment before.
    uint32_t count;
    uint64_t stamp;
} stoa_draw_segment;

/// Where a retained buffer lies in the list.
typedef struct stoa_draw_buffer {
    uint32_t offset, count;
    uint32_t stride;                        ///< The bytes in an item: a multiple of 16.
    uint32_t segment_offset, segment_count; ///< Its stoa_draw_segment table.
} stoa_draw_buffer;

/// The start of the list. Offsets are in bytes from here. The renderer copies the passes and batches,
/// and hands the buffers to the GPU untouched.
typedef struct stoa_draw_list {
    uint32_t pass_offset, pass_count;   ///< The stoa_draw_pass table.
    uint32_t batch_offset, batch_count; ///< The stoa_draw_batch table.
    uint32_t background;                ///< 0xRRGGBBAA, under all the passes.
    stoa_draw_buffer buffers[STOA_DRAW_BUFFERS];
} stoa_draw_list;

/// CSS pixels to a world unit, at zoom 1, in a view of `width` by `height` CSS pixels: the largest scale that shows the
/// whole design size. With no design size it is 1. Given a pixel ratio as `whole`, it is a whole number of device
/// pixels.
static inline float stoa_fit_scale(float design_width, float design_height, float width, float height, float whole) {
    // Half a pixel makes up for the rounding of a canvas's size.
    float spare = whole > 0 ? 0.5f / whole : 0;
    float across = (width + spare) / design_width, down = (height + spare) / design_height;
    float scale = !(design_width > 0 && design_height > 0) ? 1 : across < down ? across : down;
    return !(whole > 0) ? scale : scale * whole < 1 ? 1 / whole : __builtin_floorf(scale * whole) / whole;
}
