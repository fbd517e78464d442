// Checking and sampling timelines, for the systems that play them.
#pragma once

#include "stoa/2d/animation.h"

/// Steps are not exact in binary, so a time this near a key, a frame or an end has reached it.
#define STOA_TIME_SLACK 1e-7

/// Whether a timeline can be played. If not, raises BAD_DECLARATION.
bool stoa_check_timeline(stoa_world *world, const stoa_timeline *timeline);

/// Where in one run a timeline is, `seconds` after its start.
double stoa_time_in_run(stoa_repeat repeat, double duration, double seconds);

/// Lengthens stoa_timeline_duration() to that of a checked timeline's clip, if that is from an atlas. `frame` gets the
/// clip's frame at `seconds`, or -1. Returns false, having said why, if the clip can't be played.
bool stoa_sample_atlas(stoa_world *world, const stoa_timeline *timeline, double seconds, double *duration,
                       int32_t *frame);

/// Writes an entity's columns as they are `seconds` into a checked timeline, whose `duration` it treats as
/// stoa_sample_atlas() does. `shown` is its pending Sprite.frame, or null. Returns false if one was refused.
bool stoa_apply_timeline(stoa_world *world, stoa_entity entity, const stoa_timeline *timeline, double *duration,
                         double seconds, const uint16_t *shown);

/// The interpolated parts, as in jumps.h, that a checked timeline drives.
uint32_t stoa_timeline_parts(const stoa_timeline *timeline);

/// Those of them that jump between two times.
uint32_t stoa_timeline_jumps(const stoa_timeline *timeline, double duration, double from, double to);
