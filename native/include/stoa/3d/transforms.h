// Where entities are in space.
#pragma once

#include "stoa/3d/vectors.h"
#include "stoa/stoa.h"

/// An entity's stoa_matrix in the world, at this tick and at the one before, between which the page interpolates. Its x
/// axis is (xx, xy, xz), and so on. It comes with Transform3D, and only the late system "stoa_place_3d" writes it.
STOA_COMPONENT(WorldTransform3D, (f32, x), (f32, y), (f32, z), (f32, xx, 1), (f32, xy), (f32, xz), (f32, yx),
               (f32, yy, 1), (f32, yz), (f32, zx), (f32, zy), (f32, zz, 1), (f32, previous_x), (f32, previous_y),
               (f32, previous_z), (f32, previous_xx, 1), (f32, previous_xy), (f32, previous_xz), (f32, previous_yx),
               (f32, previous_yy, 1), (f32, previous_yz), (f32, previous_zx), (f32, previous_zy), (f32, previous_zz, 1),
               // As WorldTransform's.
               (bool, fresh, true), (bool, edited), .derived = STOA_ALL_COLUMNS);

/// An entity's place, rotation and scale, relative to its nearest ancestor that has a Transform3D. The rotation is a
/// quaternion of any length. A turned child of a stretched parent is sheared, as in glTF.
STOA_COMPONENT(Transform3D, (f32, x), (f32, y), (f32, z), (f32, qx), (f32, qy), (f32, qz), (f32, qw, 1),
               (f32, scale_x, 1), (f32, scale_y, 1), (f32, scale_z, 1), .has = STOA_LIST(WorldTransform3D));

/// An entity's own place, with the writes since the last settle.
stoa_vec3 stoa_position_3d(stoa_world *world, stoa_entity entity);
/// Sets it.
void stoa_set_position_3d(stoa_world *world, stoa_entity entity, stoa_vec3 position);

/// An entity's own rotation, with the writes since the last settle.
stoa_quat stoa_rotation_3d(stoa_world *world, stoa_entity entity);
/// Sets it.
void stoa_set_rotation_3d(stoa_world *world, stoa_entity entity, stoa_quat rotation);

/// An entity's matrix in the world, from the settled Transform3D of itself and its ancestors.
stoa_matrix stoa_world_matrix(stoa_world *world, stoa_entity entity);

/// Turns an entity to face a point of the world, from where it is now, and keeps it upright. At its own place, it keeps
/// its rotation.
void stoa_look_at_3d(stoa_world *world, stoa_entity entity, stoa_vec3 point);

/// Puts an entity at a point of the world. It and its subtree are drawn there at once, with no frames between.
void stoa_teleport_3d(stoa_world *world, stoa_entity entity, stoa_vec3 point);
