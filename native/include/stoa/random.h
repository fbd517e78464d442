// The world's seeded generator. It is part of the state hash, so presentation may not use it.
#pragma once

#include "stoa/base.h"

/// 32 random bits.
uint32_t stoa_random_bits(stoa_world *world);

/// A whole number from 0 up to but not including `bound`, or 0 if that is 0.
uint32_t stoa_random_below(stoa_world *world, uint32_t bound);

/// A number from 0 up to but not including 1.
float stoa_random(stoa_world *world);

/// A number between `low` and `high`.
float stoa_random_between(stoa_world *world, float low, float high);
