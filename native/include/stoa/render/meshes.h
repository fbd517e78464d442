// Lines, polygons, meshes, repeating backgrounds and bitmap fonts. The columns that these share with Sprite mean the
// same. A list of numbers is text, with spaces or commas between: "-10,0 10,0 0,15".
#pragma once

#include "stoa/render/materials.h"

/// The components of this header.
STOA_EXTERN_BUNDLE(stoa_meshes);

/// The limit of polygons.
enum {
    STOA_MAX_OUTLINE_POINTS = 1024, ///< more are the error LIMIT
};

/// A line through points of its entity's own space.
STOA_COMPONENT(Polyline, (string, points), (f32, width, 2), (bool, closed), (color, tint, 0xffffffff), (Blend, blend),
               (f32, z), (bool, visible, true), (u4, layer), .has = STOA_LIST(Transform), STOA_NEEDS_(stoa_meshes));

/// Fills an outline, which may be concave but does not cross itself. A texture repeats, at a pixel to a unit.
STOA_COMPONENT(Polygon, (string, points), (asset, texture), (u16, frame), (Filter, filter), (color, tint, 0xffffffff),
               (Blend, blend), (f32, z), (bool, visible, true), (u4, layer), .has = STOA_LIST(Transform),
               STOA_NEEDS_(stoa_meshes));

/// Triangles. Each vertex is x, y, u and v, where u and v go from 0 to 1 from the frame's top left corner.
/// `triangles` has three indices of vertices for each. Without it, each three vertices are one.
STOA_COMPONENT(Mesh, (string, vertices), (string, triangles), (asset, texture), (u16, frame), (Filter, filter),
               (color, tint, 0xffffffff), (Blend, blend), (f32, z), (bool, visible, true), (u4, layer),
               .has = STOA_LIST(Transform), STOA_NEEDS_(stoa_meshes));

/// A frame that repeats, with one copy centred on its entity, or `scroll` away from it.
STOA_COMPONENT(TilingSprite, (asset, texture), (u16, frame),
               // A side of zero has no end, or if it does not repeat, is the frame's.
               (f32, width), (f32, height), (bool, repeat_x, true), (bool, repeat_y, true), (f32, scroll_x),
               (f32, scroll_y), (Filter, filter), (color, tint, 0xffffffff), (Blend, blend), (f32, z),
               (bool, visible, true), (u4, layer), .has = STOA_LIST(Transform), STOA_NEEDS_(stoa_meshes));

/// Text whose letters are frames, at a pixel to a unit. A character that the font lacks is left out.
STOA_COMPONENT(BitmapText, (string, text),
               // A STOA_ATLAS of a BMFont's .fnt file, or else any image or atlas that has a frame for each character.
               (asset, font),
               // Which those are, in order. By default they are ASCII's, from the space on.
               (string, characters),
               // Are added between letters and between lines.
               (f32, letter_spacing), (f32, line_spacing),
               // These are as a Text's. Lines wrap at spaces.
               (TextAlign, align), (f32, wrap_width), (f32, pivot_x, 0.5f), (f32, pivot_y, 0.5f),
               (Filter, filter, Filter_crisp), (color, tint, 0xffffffff), (Blend, blend), (f32, z),
               (bool, visible, true), (u4, layer), .has = STOA_LIST(Transform), STOA_NEEDS_(stoa_meshes));
