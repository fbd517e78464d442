// What the files that work with cameras share.
#pragma once

#include "stoa/2d/cameras.h"

/// The design size of a camera or, given zero, of the stage.
stoa_vec2 stoa_design_size(stoa_world *world, stoa_entity camera);

/// CSS pixels to a world unit at zoom 1, for a camera or none, in a view of this many CSS pixels.
float stoa_scale_of(stoa_world *world, stoa_entity camera, stoa_vec2 pixels);

/// A zoom brought into its range, which a system that writes the column can leave.
static inline float stoa_safe_zoom(float zoom) {
    return zoom > 1e-6f ? stoa_min(zoom, 1e6f) : 1e-6f;
}

/// Half the sides of the upright rectangle around a turned one.
stoa_vec2 stoa_upright_radius(stoa_vec2 size, float rotation);

/// The nearest centre at which a view of this size and turn is inside the bounds, if there are any.
stoa_vec2 stoa_keep_within(Area bounds, stoa_vec2 centre, stoa_vec2 size, float rotation);

/// How far a camera's picture is shaken at a simulated time.
stoa_vec2 stoa_shake_at(stoa_world *world, stoa_entity camera, double time);

/// Whether one camera's view is drawn before another's.
bool stoa_camera_precedes(stoa_world *world, stoa_entity a, stoa_entity b);

/// The seconds by which the last step moved the clock of an entity or, given zero, of the world.
double stoa_last_step(stoa_world *world, stoa_entity entity);

bool stoa_view_shows(stoa_world *world, const stoa_view *view, stoa_scene_id scene);
/// The next scene that a view shows, or zero. Start from its own.
stoa_scene_id stoa_next_scene_shown(stoa_world *world, const stoa_view *view, stoa_scene_id scene);

/// Loops over the scenes that a view shows. For one that shows them all, `each` is zero, once.
#define STOA_EACH_SHOWN_SCENE(world, each, view) \
    for (stoa_scene_id each = (view)->scene, more = 1; more; more = each = stoa_next_scene_shown(world, view, each))
