// Comes before Box2D's own sources, of which physics.cmake changes two lines.
#pragma once

#include <box2d/b2_common.h>

bool stoa_may_grow_pairs(void *proxy, int32 capacity);

// Box2D quietly slows whatever would move 2 metres or a quarter turn in a step, which it calls `h`. These are twice the
// layer's ranges, so a body is reported before it is slowed.
#undef b2_maxTranslation
#undef b2_maxRotation
#define b2_maxTranslation (2e4f * h)
#define b2_maxRotation (2e4f * h)
