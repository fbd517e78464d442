// A character mover: an upright box that moves by its velocity, and slides along what is solid.
//
// The fixed system "stoa_move" takes the pending columns. Order a system `.before` it to steer a mover or move a Solid.
#pragma once

#include "stoa/tiles/solids.h"

/// The component, events and system of this header. It brings stoa_tiles.
STOA_EXTERN_BUNDLE(stoa_movers);

/// The limits of movers.
enum {
    STOA_MAX_MOVER_TRIGGERS = 8, ///< that one mover is in at once; further ones send no events
    STOA_MAX_MOVE = 65536,       ///< world units along each axis in one step or cast; the rest of the way is left out
};

/// A side of a mover's box.
STOA_RANGE(MoverSize, f32, 1e-3f, 4096);
/// In radians.
STOA_RANGE(SlopeLimit, f32, 0, 1.5f);
/// Those that a mover is in, and then zeros.
STOA_ARRAY(MoverTriggers, entity, STOA_MAX_MOVER_TRIGGERS);

// Reports a Mover in a game that lacks the bundle.
void stoa_check_movers_(stoa_world *world, stoa_entity entity);
// Has it leave its triggers.
void stoa_mover_unmount_(stoa_world *world, stoa_entity entity);

/// Moves its entity among the solids of its scene. Its box neither turns nor scales.
STOA_COMPONENT(Mover, (MoverSize, width, 16), (MoverSize, height, 16),
               // From the entity to the box's centre.
               (f32, offset_x), (f32, offset_y),
               // What it hits takes the part that goes into it. On the ground, x is the speed along the slope.
               (f32, velocity_x), (f32, velocity_y),
               // Downwards, in units per second squared. With none it slides along everything, as if seen from above.
               (f32, gravity), (f32, max_fall_speed, 1e30f),
               // Anything steeper is a wall.
               (SlopeLimit, max_slope, 0.8f),
               // It walks up and down ledges this high.
               (f32, step_height, 4),
               // How fast it pushes a pushable Solid or a dynamic body.
               (f32, push_speed, 60),
               // The layers that stop it, and those of the triggers that it senses.
               (u16, mask, 0xffff), (u16, senses, 0xffff),
               // While this is set, it falls through what is one-way.
               (bool, drop),
               // Each step writes the rest. `wall` is -1 if one stopped it on its left, and 1 on its right.
               (bool, grounded), (i8, wall), (bool, ceiling),
               // What it stands on, and which way that faces.
               (entity, ground), (f32, normal_x), (f32, normal_y),
               // There was no room for it, so it was put in the nearest place that has some.
               (bool, crushed),
               // The layers of the triggers that it is in or has just crossed, tiles included.
               (u16, sensed), (MoverTriggers, triggers),
               // The velocity with which others push it in the next step.
               (f32, pushed_x), (f32, pushed_y),
               .derived = STOA_NAMES("grounded", "wall", "ceiling", "ground", "normal_x", "normal_y", "crushed",
                                     "sensed", "triggers", "pushed_x", "pushed_y"),
               .has = STOA_LIST(Transform), .on_mount = stoa_check_movers_, .on_unmount = stoa_mover_unmount_);

/// A mover has met a Solid or a Collider that is a trigger, at whatever speed. It is sent to the trigger's entity, once
/// every mover has moved.
STOA_EVENT(MoverEnter, (entity, mover), (entity, trigger));
/// It has left that trigger, or has been destroyed or lost its Mover there. A trigger that is destroyed hears none.
STOA_EVENT(MoverExit, (entity, mover), (entity, trigger));
