// What the canvas shows of space.
#pragma once

#include "stoa/2d/cameras.h"
#include "stoa/3d/transforms.h"

/// The limit of 3D cameras.
enum {
    STOA_MAX_VIEWS_3D = 8, ///< active cameras at once
};

/// Whether things look smaller with distance.
STOA_ENUM(Projection, perspective, orthographic);

/// Looks from its entity, against its z axis. The entity's scale has no effect. A camera in the world's scene shows
/// every scene, and any other shows its own and the world's. With no active camera, the view frames all that there is.
STOA_COMPONENT(Camera3D, (Projection, projection),
               // In perspective, the angle from the bottom of the view to its top.
               (f32, fov, 0.87266f),
               // In an orthographic view, the distance.
               (f32, height, 10),
               // Nothing nearer or further is drawn.
               (f32, near, 0.1f), (f32, far, 1000),
               // The part of the canvas that it fills.
               (Area, viewport, {0, 0, 1, 1}),
               // A view of higher order is drawn over one of lower.
               (i32, order), (bool, active, true), (bool, every_scene),
               // While zero, it is the Stage's.
               (color, background),
               // Smooths edges, with four samples to a pixel. The first view's holds for all.
               (bool, antialias, true), .has = STOA_LIST(Transform3D));

/// A half-line.
typedef struct stoa_ray {
    stoa_vec3 origin, direction;
} stoa_ray;

/// The ray from the topmost view through a point of the canvas, such as a pointer's value. Its direction has a length
/// of 1.
stoa_ray stoa_ray_at(stoa_world *world, stoa_vec2 point);

/// The point of the canvas at which a camera, or with zero the first view, has a point of the world. The result's z is
/// how far ahead of the camera the point is, and is negative behind it.
stoa_vec3 stoa_project(stoa_world *world, stoa_entity camera, stoa_vec3 point);
