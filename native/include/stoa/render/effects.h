// What is done to a camera's whole picture. A camera's own materials apply first, and then those of each of its
// children. Distances are in world units at zoom 1. An effect whose first column is zero is skipped.
#pragma once

#include "stoa/render/materials.h"

/// Declares a texture of this many pixels, for a Camera.texture to draw to and for sprites to show:
/// `STOA_TARGET(mirror, 256, 256);`
#define STOA_TARGET(asset, across, up) \
    STOA_ASSET_(asset, target, "", .width = (across), .height = (up), .declares = STOA_REF(stoa_effects))

/// Blurs a camera's picture. `radius` is the standard deviation.
STOA_COMPONENT(Blur, (f32, radius, 4), STOA_NEEDS_(stoa_effects));

/// Makes what is brighter than `threshold` glow, for about `radius` around it.
STOA_COMPONENT(Bloom, (f32, strength, 1), (f32, threshold, 0.6f), (f32, radius, 48), STOA_NEEDS_(stoa_effects));

/// Grades colours, in the order of the columns. `hue` is in radians. `table` is a lookup table: n squares of n by n
/// pixels side by side, where red grows to the right, green downwards, and blue from square to square.
STOA_COMPONENT(ColorGrade, (f32, amount, 1), (f32, brightness, 1), (f32, contrast, 1), (f32, saturation, 1), (f32, hue),
               (color, tint, 0xffffffff), (asset, table), STOA_NEEDS_(stoa_effects));

/// Darkens the edges. It begins at `radius`, where the centre is 0 and the corners are 1.
STOA_COMPONENT(Vignette, (f32, strength, 0.6f), (f32, radius, 0.4f), (color, tint, 0x000000ff),
               STOA_NEEDS_(stoa_effects));

/// Shows it in squares of this side.
STOA_COMPONENT(Pixelate, (f32, size, 4), STOA_NEEDS_(stoa_effects));

/// An old monitor: a curved glass, scan lines `pitch` apart, and colours that part at the edges.
STOA_COMPONENT(Crt, (f32, strength, 1), (f32, pitch, 3), (f32, curvature, 0.06f), STOA_NEEDS_(stoa_effects));

/// How the canvas is covered: evenly, from one side, or by a circle that closes.
STOA_ENUM(TransitionStyle, fade, wipe, iris);

/// How far a change of scene has come.
STOA_ENUM(TransitionStage, idle, covering, loading, uncovering);

/// Game-wide state that covers the whole canvas, by `cover` from 0 to 1. stoa_change_scene() takes `seconds` to cover
/// it, and as long to uncover it. While that is `idle`, a game may set `cover` itself. A wipe travels along `angle`.
STOA_STRUCT(Transition, (TransitionStyle, style), (color, tint, 0x000000ff), (f32, seconds, 0.3f), (f32, angle),
            (f32, cover), (TransitionStage, stage), (u32, from), (string, to));

/// Covers the canvas, unloads `from` or, given zero, every scene, and loads another. It uncovers the canvas once that
/// has mounted. While an earlier change is covering or loading, it does nothing.
void stoa_change_scene_from(stoa_world *world, stoa_scene_id from, const stoa_scene *to);
/// The same, by name and from every scene: `stoa_change_scene(world, Cave)`.
#define stoa_change_scene(world, scene) stoa_change_scene_from(world, 0, STOA_REF(scene))
