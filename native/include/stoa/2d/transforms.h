// Where entities are.
#pragma once

#include "stoa/stoa.h"

/// Where an entity is drawn: its pose at this tick and at the one before, between which the page interpolates. It comes
/// with Transform, and only the late system "stoa_place" writes it. Order a late system `.before` that one to move
/// things, or `.after` it to read this step's poses as `pending`.
STOA_COMPONENT(WorldTransform, (f32, x), (f32, y), (f32, rotation), (f32, scale_x, 1), (f32, scale_y, 1),
               (f32, previous_x), (f32, previous_y), (f32, previous_rotation), (f32, previous_scale_x, 1),
               (f32, previous_scale_y, 1), (bool, fresh, true), // no step has placed it yet, so it has no previous pose
               (bool, edited)); // it was moved while paused, and the previous pose is from before that

/// An entity's place, turn and scale.
STOA_COMPONENT(Transform, (f32, x), (f32, y), (f32, rotation), (f32, scale_x, 1), (f32, scale_y, 1),
               .has = STOA_LIST(WorldTransform));
