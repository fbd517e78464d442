// What is drawn in space: glTF models and plain shapes.
#pragma once

#include "stoa/3d/transforms.h"

/// Declares a `.gltf` or `.glb` file: `STOA_MODEL(fox, "fox.glb");`
#define STOA_MODEL(asset, ...) STOA_ASSET_(asset, model, __VA_ARGS__)

/// Each is centred on its entity, and is 1 high and 1 across. A capsule is half as wide, and a plane faces up.
STOA_ENUM(Shape3D, box, sphere, cylinder, cone, capsule, plane);

/// Draws a glTF asset or, with none, a shape.
STOA_COMPONENT(Model, (asset, asset), (Shape3D, shape),
               // An image for the shape.
               (asset, texture),
               // Multiplies its colours. With an alpha below 255, what is behind it shows through.
               (color, tint, 0xffffffff),
               // Of a shape, from 0 to 1. A glTF asset has its own.
               (f32, roughness, 0.6f), (f32, metalness),
               // How brightly it shows its colour with no light.
               (f32, emission), (bool, visible, true), (bool, cast_shadow, true), (bool, receive_shadow, true),
               .has = STOA_LIST(Transform3D));

/// Levels of detail: simpler assets that stand in for a Model's from these distances on. Beyond `max_distance`, unless
/// that is zero, nothing is drawn.
STOA_COMPONENT(ModelLod, (asset, medium), (f32, medium_distance, 30), (asset, low), (f32, low_distance, 100),
               (f32, max_distance), .has = STOA_LIST(Model));

/// Plays the clips of a Model's asset. Set `clip` to a name, and it cross-fades there in `fade` seconds. With "", the
/// model goes back to its pose at rest. The late system "stoa_animate_3d" moves it on.
STOA_COMPONENT(ModelAnimator, (string, clip), (f32, speed, 1), (bool, loop, true), (f32, fade, 0.2f),
               // The seconds of the clip that have been played. Set it to zero to play the clip again.
               (f64, time),
               // A clip that does not loop is at its end, where it stays.
               (bool, finished),
               // The clip that `time` is of, how much of the pose it gives, and the one that it is taking over from.
               (string, playing), (bool, looping), (f32, weight, 1), (string, fading), (f64, fading_time),
               (bool, fading_loop), (bool, started),
               .derived = STOA_NAMES("finished", "playing", "looping", "weight", "fading", "fading_time", "fading_loop",
                                     "started"),
               .has = STOA_LIST(Model));

/// A clip that does not loop has come to its end. It is sent to the entity, in the step after.
STOA_EVENT(ModelClipFinished, (string, clip));

/// A box whose sides lie along the axes.
typedef struct stoa_bounds {
    stoa_vec3 min, max;
} stoa_bounds;

// What follows is input, as an image's size is. A native build has none of it.

/// The box around a model at rest. Until the model is in, and if it failed, that is the placeholder's: a box of 1.
stoa_bounds stoa_model_bounds(stoa_world *world, uint32_t asset);

/// The name of a model's clip, or null past the last.
const char *stoa_model_clip_name(stoa_world *world, uint32_t asset, uint32_t index);

/// The length of a model's clip, or -1 if it has none of this name.
float stoa_model_clip_seconds(stoa_world *world, uint32_t asset, const char *name);
