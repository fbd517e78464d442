#include "frames.h"

#include "small.h"

// Kept to the range of a half float's normal numbers.
static uint16_t half_float(float x) {
    uint32_t bits;
    x = stoa_clamp(x, 0x1p-14f, 65504);
    memcpy(&bits, &x, sizeof bits);
    return (uint16_t)((bits - ((127u - 15) << 23) + 0x1000) >> 13);
}

static uint16_t pixels(float x) {
    return x > 0 ? (uint16_t)stoa_min(x, UINT16_MAX) : 0;
}

// One axis of a frame. `from` and `length` are what trimming left of its `full` pixels.
typedef struct frame_axis {
    float full, from, length;
} frame_axis;

// How far along a nine-slice of this size a pixel of its frame lies. Borders that don't fit are squeezed.
static float sliced_place(float pixel, float full, float size, float near, float far) {
    float squeeze = stoa_min(size / (near + far), 1);
    if (pixel <= near) return pixel * squeeze;
    if (pixel >= full - far) return size - (full - pixel) * squeeze;
    return near * squeeze + (pixel - near) / (full - near - far) * (size - (near + far) * squeeze);
}

// Narrows a sprite's size, pivot and borders along one axis to the part that has pixels.
static inline void trim_axis(frame_axis axis, float *size, float *pivot, uint8_t *near, uint8_t *far) {
    if (!(*near | *far)) {
        *size = *size * axis.length / axis.full;
        *pivot = (*pivot * axis.full - axis.from) / axis.length;
        return;
    }
    float start = sliced_place(axis.from, axis.full, *size, *near, *far);
    float length = sliced_place(axis.from + axis.length, axis.full, *size, *near, *far) - start;
    *near = (uint8_t)stoa_clamp(*near - axis.from, 0, stoa_min(axis.length, *near));
    *far = (uint8_t)stoa_clamp(*far - (axis.full - axis.from - axis.length), 0, stoa_min(axis.length, *far));
    if (length > 0) *pivot = (*pivot * *size - start) / length;
    *size = length;
}

static bool is_trimmed(const stoa_frame *region) {
    return (region->width != region->full_width || region->height != region->full_height) && region->width > 0 &&
           region->height > 0;
}

bool stoa_is_off_centre(const stoa_frame *region) {
    return is_trimmed(region) || region->pivot_x != 0.5f || region->pivot_y != 0.5f;
}

void stoa_trim_quad(stoa_quad *quad) {
    const stoa_frame *region = &quad->region;
    quad->pivot = stoa_sprite_pivot(quad->pivot.x, quad->pivot.y, region);
    if (!is_trimmed(region)) return;
    float bottom = region->full_height - region->top - region->height;
    trim_axis((frame_axis){region->full_width, region->left, region->width}, &quad->size.x, &quad->pivot.x,
              &quad->slice.left, &quad->slice.right);
    trim_axis((frame_axis){region->full_height, bottom, region->height}, &quad->size.y, &quad->pivot.y,
              &quad->slice.bottom, &quad->slice.top);
}

STOA_SMALL stoa_draw_detail stoa_image_detail(const stoa_quad *quad) {
    const stoa_frame *region = &quad->region;
    const Borders slice = quad->slice;
    uint16_t x = pixels(region->x), y = pixels(region->y), width = pixels(region->width),
             height = pixels(region->height);
    uint16_t across = stoa_is_sliced(slice) ? half_float(quad->size.x) : 0, up = across ? half_float(quad->size.y) : 0;
    if (region->rotated) {
        return (stoa_draw_detail){
            .image = {x, y, height, width, slice.bottom, slice.left, slice.top, slice.right, up, across}};
    }
    return (stoa_draw_detail){
        .image = {x, y, width, height, slice.left, slice.top, slice.right, slice.bottom, across, up}};
}

STOA_SMALL void stoa_turn_upright(stoa_draw_instance *instance) {
    const stoa_draw_instance was = *instance;
    instance->width = was.height;
    instance->height = was.width;
    instance->back_width = was.back_height;
    instance->back_height = was.back_width;
    instance->rotation += 0x4000;
    instance->previous_rotation += 0x4000;
}
