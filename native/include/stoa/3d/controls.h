// Ways for a player to move a camera, and the mouse's own motion.
#pragma once

#include "stoa/3d/cameras.h"

/// Circles a point. A drag or the right stick turns it, the wheel or a pinch zooms, and a drag with the right button
/// moves the point. It needs the bundle stoa_orbit_controls, whose late system "stoa_orbit" sets its Transform3D.
STOA_COMPONENT(OrbitControls,
               // The point is this far from `target`, or with none from the origin.
               (entity, target), (f32, x), (f32, y), (f32, z), (f32, distance, 10),
               // At zero, the camera is on the point's z axis. A pitch above zero looks down.
               (f32, yaw), (f32, pitch, 0.4f), (f32, min_distance, 0.5f), (f32, max_distance, 500),
               (f32, min_pitch, -1.55f), (f32, max_pitch, 1.55f),
               // Whether it hears the player.
               (bool, enabled, true), .has = STOA_LIST(Camera3D));
/// The system and the actions of OrbitControls.
STOA_EXTERN_BUNDLE(stoa_orbit_controls);

/// Flies where it looks. The arrows, WASD or the left stick move it, and Q and E lower and raise it. A drag, the right
/// stick or a locked mouse turns it. It needs the bundle stoa_fly_controls, with the fixed system "stoa_fly".
STOA_COMPONENT(FlyControls, (f32, speed, 10),
               // In radians to a CSS pixel.
               (f32, sensitivity, 0.003f), (bool, enabled, true), .has = STOA_LIST(Camera3D));
/// The system and the actions of FlyControls.
STOA_EXTERN_BUNDLE(stoa_fly_controls);

/// Game-wide state. While `wanted` is set, a click on the canvas hides the mouse and keeps it there. Escape frees it.
STOA_STRUCT(PointerLock, (bool, wanted));

/// Whether the mouse is locked during this step. It is input.
bool stoa_pointer_locked(stoa_world *world);

/// How far a locked mouse moved since the last step, in CSS pixels to the right and up.
stoa_vec2 stoa_pointer_motion(stoa_world *world);
