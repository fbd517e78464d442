// Particles and trails. The world holds only where each emitter has been, and how many it had emitted by then. The GPU
// works out the rest from the time, so particles pause, rewind and load with the world.
#pragma once

#include "stoa/render/materials.h"

/// The components and systems of this header.
STOA_EXTERN_BUNDLE(stoa_particles);

/// The limits of particles.
enum {
    STOA_MAX_PARTICLES = 1 << 18,  ///< of one emitter at once; the oldest give way
    STOA_MAX_PARTICLE_FRAMES = 64, ///< Emitter.frames; further ones are left out
    STOA_PATH_POINTS = 32,         ///< a burst takes two, so more than about ten in one `life` blur the oldest
};

/// Where particles are born: in an ellipse, on its edge, or in a rectangle.
STOA_ENUM(EmitterArea, disc, ring, box);

/// Four sizes, at even stages of a particle's life.
STOA_ARRAY_OF(SizeCurve, f32, 4, 1);
/// Four colours, likewise.
STOA_ARRAY_OF(ColorCurve, color, 4, 0xffffffff);

/// Where an entity was at a time of its scene's clock.
STOA_STRUCT(PathPoint, (f64, time), (f64, emitted), (f32, x), (f32, y), (f32, rotation));
/// Newest first.
STOA_ARRAY(RecentPath, PathPoint, STOA_PATH_POINTS);

/// Emits particles. A change to any column but `rate` and `burst` also changes those that are under way.
STOA_COMPONENT(Emitter,
               // In each second.
               (f32, rate),
               // This many at once, in the next step. It then goes back to zero, unless it has an interval in seconds.
               (u32, burst), (f32, burst_interval),
               // The entity is destroyed once it has stopped emitting, and its last particle has gone.
               (bool, once),
               // In seconds. Each `variation`, from 0 to 1, is the share by which a particle may fall short.
               (f32, life, 1), (f32, life_variation, 0.3f),
               // Around the entity. With no size it is a point.
               (EmitterArea, area), (f32, width), (f32, height),
               // Particles head along `angle` from the entity's x axis, in a fan `spread` radians wide.
               (f32, speed, 100), (f32, speed_variation, 0.5f), (f32, angle), (f32, spread, STOA_TAU),
               // In world units per second squared.
               (f32, gravity_x), (f32, gravity_y),
               // How fast they slow down: 1 takes 63% of their speed in a second.
               (f32, drag),
               // Their width, which the curve multiplies.
               (f32, size, 8), (f32, size_variation, 0.3f), (SizeCurve, sizes),
               // Likewise. By default they fade out.
               (color, tint, 0xffffffff), (ColorCurve, colors, {0xffffffff, 0xffffffff, 0xffffff99, 0xffffff00}),
               // Each starts at any turn, and turns either way at up to this many radians a second.
               (f32, spin),
               // Above zero, each points the way that it flies, and is longer by this many seconds of its flight.
               (f32, stretch),
               // They move with the entity, and are not left behind.
               (bool, local),
               // Each shows one of `frames` frames from `frame` on, or with `animate`, all in the course of its life.
               (asset, texture), (u16, frame), (u16, frames, 1), (bool, animate),
               // These are as a sprite's.
               (Shape, shape, Shape_circle), (Blend, blend), (Filter, filter), (f32, z), (bool, visible, true),
               (u4, layer),
               // Kept by the late system "stoa_emit".
               (f64, next_burst), (u8, path_length), (RecentPath, path),
               .derived = STOA_NAMES("next_burst", "path_length", "path"), .has = STOA_LIST(Transform),
               STOA_NEEDS_(stoa_particles));

/// A ribbon along the way that its entity has come in the last `seconds`. A teleport starts it afresh.
STOA_COMPONENT(Trail, (f32, seconds, 0.3f), (f32, width, 8), (f32, end_width), (color, tint, 0xffffffff),
               // Multiplies the tint at its end.
               (color, end_tint, 0xffffff00), (Blend, blend), (f32, z), (bool, visible, true), (u4, layer),
               // Kept by the late system "stoa_trail".
               (u8, path_length), (RecentPath, path), .derived = STOA_NAMES("path_length", "path"),
               .has = STOA_LIST(Transform), STOA_NEEDS_(stoa_particles));
