// The whole kernel, and what the C API promises.
//
// Include one of these. The headers that they bring only group the declarations, which may move among them.
//
// - stoa/stoa.h: the kernel, for a game with no 2D.
// - stoa/2d.h: the kernel and the 2D layer, for most games.
// - stoa/physics.h: those two, and rigid bodies.
// - stoa/layers.h: the kernel, and what a layer built on it needs besides.
// - stoa/host.h, beside one of the others: making and advancing a world, for native tests and servers.
//
// What they declare is a promise: names, signatures, the order of members, the values of enums, the built-in columns
// and their defaults, and the names of the systems that their comments give. The promise is to source code, since a
// game is compiled with its engine: a struct may gain members at its end, and the numbers of error codes may change.
//
// These are private, and may change in any release:
//
// - Every name that ends in an underscore.
// - The names that macros make from yours, which start with `stoa_`. Reach them by STOA_REF, STOA_KIND and STOA_TYPE.
// - All of stoa/internal/ and stoa/protocol/. So the layouts of snapshots, rings, the draw list and the label list are
// no promises.
//
// Where a function takes a descriptor, a macro of a shorter name takes the name that it was declared under:
// stoa_has() for stoa_has_component(). Games use the macros. The functions serve what is declared at run time.
#pragma once

#include "stoa/assets.h"
#include "stoa/batches.h"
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
#include "stoa/relations.h"
#include "stoa/rows.h"
#include "stoa/saves.h"
#include "stoa/scene_files.h"
#include "stoa/scenes.h"
#include "stoa/systems.h"
#include "stoa/world.h"
