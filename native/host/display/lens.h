// How one pass maps the world to its pixels in one frame.
#pragma once

/// A world point p is at (p - camera) * world_to_pixels, as complex numbers, in device pixels from the view's centre.
/// It is the start of the shaders' `stoa_view`, in web/runtime/display/shaders/view.glsl.
typedef struct stoa_lens {
    float camera[2];
    float world_to_pixels[2];
    float pixels_to_clip[2];
    float alpha; ///< From the previous poses at 0 to the current ones at 1.
    float pixel_perfect;
} stoa_lens;
