// What the canvas shows. A point of the canvas is in fractions of it from the bottom left, like a pointer's value.
#pragma once

#include "stoa/2d/transforms.h"

/// The limit of cameras.
enum {
    STOA_MAX_VIEWS = 16, ///< active cameras at once
};

/// Game-wide state that frames the picture: `stoa_state(world, Stage)->background = 0x102030ff`. The design size is a
/// rectangle of the world that each view shows whole at zoom 1, as large as fits. While it is zero, a world unit is a
/// CSS pixel. With `sort_by_y`, of two things at one z, the one whose entity is lower in the world is in front.
STOA_STRUCT(Stage, (f32, design_width), (f32, design_height), (color, background, 0x000000ff), (bool, sort_by_y));

/// How much a camera enlarges.
STOA_RANGE(Zoom, f32, 1e-6f, 1e6f);

/// An upright rectangle.
STOA_STRUCT(Area, (f32, left), (f32, bottom), (f32, width), (f32, height));

/// Fills a view with its own scene, centred on its entity and turned with it. The entity's scale has no effect. With no
/// active camera, the whole canvas shows every scene around the origin.
STOA_COMPONENT(Camera, (Zoom, zoom, 1),
               // The part of the canvas that it fills.
               (Area, viewport, {0, 0, 1, 1}),
               // A view of higher order is drawn over one of lower.
               (i32, order),
               // Bit n shows the sprites and text of layer n.
               (u16, layers, 0xffff), (bool, active, true),
               // Shows all scenes, not only its own.
               (bool, every_scene),
               // Has no background, so that the views under it show through.
               (bool, overlay),
               // While zero, these are the Stage's.
               (color, background), (f32, design_width), (f32, design_height),
               // An entity to follow, for as long as it lives.
               (entity, target),
               // The seconds in which the camera closes 63% of the gap. With zero it keeps up exactly.
               (f32, lag),
               // How far the target may stray from the centre before the camera moves.
               (f32, slack_x), (f32, slack_y),
               // Unless it is empty, the view stays inside this part of the world, or is centred on it if it can't.
               (Area, bounds),
               // Set by stoa_shake().
               (f32, shake_strength), (f32, shake_seconds), (f64, shake_start),
               // Kept by the late system "stoa_follow", for interpolation.
               (f32, stepped_zoom), (f32, previous_zoom),
               // It aims where the target will be in this many seconds.
               (f32, look_ahead),
               // How far ahead that is now. "stoa_follow" eases it.
               (f32, ahead_x), (f32, ahead_y),
               // A world unit is a whole number of the screen's pixels, times the zoom, and things lie on whole units.
               (bool, pixel_perfect),
               // A STOA_TARGET to draw to, in place of the canvas.
               (asset, texture), .derived = STOA_NAMES("stepped_zoom", "previous_zoom", "ahead_x", "ahead_y"),
               .has = STOA_LIST(Transform));

/// Shakes a camera's picture by up to `strength` world units, dying away over `seconds`. It does not cut short a
/// stronger shake. It draws no random number, and moves neither the entity nor the results of the functions below.
void stoa_shake(stoa_world *world, stoa_entity camera, float strength, float seconds);

/// What a camera shows, by the last settled values. It depends on the canvas's size, for which the design size stands
/// in when there is no canvas.
typedef struct stoa_view {
    stoa_entity camera;  ///< zero for the view of a game that has none
    stoa_scene_id scene; ///< zero for every scene; the world's stands for those with no camera too
    uint16_t layers;
    bool overlay;
    Area viewport;
    stoa_vec2 centre; ///< in the world, kept within the bounds
    float rotation;
    stoa_vec2 size; ///< in world units, along the view's own axes
} stoa_view;

/// Writes the views in the order of drawing, and returns how many there are: at least one.
uint32_t stoa_views(stoa_world *world, stoa_view views[STOA_MAX_VIEWS]);

/// The view of one camera, active or not.
stoa_view stoa_view_of(stoa_world *world, stoa_entity camera);

/// Whether a point of the canvas is in a view.
bool stoa_view_contains(const stoa_view *view, stoa_vec2 point);

/// The world point that a view has at a point of the canvas, which may be outside it.
stoa_vec2 stoa_view_to_world(const stoa_view *view, stoa_vec2 point);

/// The point of the canvas at which a view has a world point.
stoa_vec2 stoa_world_to_view(const stoa_view *view, stoa_vec2 point);

/// The topmost view at a point of the canvas that is not an overlay, or else the first view.
stoa_view stoa_view_at(stoa_world *world, stoa_vec2 point);

/// The world point that stoa_view_at() has at a point of the canvas.
stoa_vec2 stoa_canvas_to_world(stoa_world *world, stoa_vec2 point);

/// The point of the canvas at which the first view has a world point.
stoa_vec2 stoa_world_to_canvas(stoa_world *world, stoa_vec2 point);
