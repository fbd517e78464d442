// Turns outlines into triangles. Their edges are smoothed by a strip, a pixel wide, that fades to nothing.
#pragma once

#include "figures.h"

/// As mesh.vert reads it.
typedef struct stoa_vertex {
    float x, y, u, v;
    stoa_vec2 fringe; ///< the shader moves it this far, in half pixels
    uint32_t tint;
    uint32_t back; ///< stoa_top_halves() of the way to where it was a step ago
} stoa_vertex;

/// A point of a line.
typedef struct stoa_line_point {
    stoa_vec2 at;
    float width;
    uint32_t tint, back;
} stoa_line_point;

/// A line at one of its points, as trail.vert reads it.
typedef struct stoa_line_joint {
    stoa_vec2 at, mitre;
    float half; ///< of its width
    uint32_t tint, back, unused;
} stoa_line_joint;

/// A line is no thinner than `pixel`, but fainter. No two neighbours among its points are the same.
stoa_line_joint stoa_joint_at(const stoa_line_point *points, uint32_t count, uint32_t at, bool closed, float pixel);

// These add three vertices to `out` for each triangle.

/// Adds one triangle.
void stoa_add_triangle(stoa_painter *painter, stoa_dynamic_array *out, stoa_vertex a, stoa_vertex b, stoa_vertex c);

/// Adds a line, with the joints of stoa_joint_at().
void stoa_add_line(stoa_painter *painter, stoa_dynamic_array *out, const stoa_line_point *points, uint32_t count,
                   bool closed, float pixel);

/// Adds the inside of an outline of up to STOA_MAX_OUTLINE_POINTS such points. Returns false if it crosses itself.
bool stoa_add_polygon(stoa_painter *painter, stoa_dynamic_array *out, const stoa_line_point *points, uint32_t count);

/// What triangles show.
typedef struct stoa_surface {
    uint16_t texture, frame;
    Filter filter;
    bool in_pixels; ///< u and v count the frame's pixels
} stoa_surface;

/// Paints triangles.
void stoa_paint_triangles(stoa_render *render, const stoa_figure *figure, const stoa_vertex *vertices, uint32_t count,
                          stoa_surface surface);
