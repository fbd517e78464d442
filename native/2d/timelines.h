// Checking and sampling timelines, for the systems that play them.
#pragma once

#include "stoa/2d/animation.h"

/// Steps are not exact in binary, so a time this near a key, a frame or an end has reached it.
#define STOA_TIME_SLACK 1e-7

/// Whether a timeline can be played. If not, raises BAD_DECLARATION.
bool stoa_check_timeline(stoa_world *world, const stoa_timeline *timeline);

/// Writes an entity's columns as they are `seconds` into a checked timeline. Returns false if one was refused.
bool stoa_apply_timeline(stoa_world *world, stoa_entity entity, const stoa_timeline *timeline, double duration,
                         double seconds);
