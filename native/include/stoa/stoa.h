// The whole kernel, for games. Hosts also include stoa/link.h; 2D games include stoa/2d.h instead.
#pragma once

#include "stoa/behaviours.h"
#include "stoa/components.h"
#include "stoa/coroutines.h"
#include "stoa/entities.h"
#include "stoa/errors.h"
#include "stoa/events.h"
#include "stoa/hierarchy.h"
#include "stoa/input.h"
#include "stoa/kinds.h"
#include "stoa/math.h"
#include "stoa/messages.h"
#include "stoa/queries.h"
#include "stoa/random.h"
#include "stoa/scenes.h"
#include "stoa/systems.h"
#include "stoa/world.h"
