// The 2D layer, and the kernel with it. A game includes this and adds `.bundles = STOA_LIST(stoa_2d)`.
//
// World y points up, and angles turn anticlockwise, in radians. The origin is at the centre of the canvas.
#pragma once

#include "stoa/2d/animation.h"
#include "stoa/2d/cameras.h"
#include "stoa/2d/grid.h"
#include "stoa/2d/picking.h"
#include "stoa/2d/sound.h"
#include "stoa/2d/sprites.h"
#include "stoa/2d/text.h"
#include "stoa/2d/transforms.h"

/// The components, state and systems of the 2D layer.
STOA_EXTERN_BUNDLE(stoa_2d);
