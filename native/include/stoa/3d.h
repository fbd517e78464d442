// The 3D layer. A game includes this and adds `.bundles = STOA_LIST(stoa_3d)`.
//
// Axes and units are glTF's: y is up, the axes are right-handed, a unit is a metre, and angles are in radians. A model
// faces along its z axis, and a camera or a light against it.
#pragma once

#include "stoa/2d.h"
#include "stoa/3d/cameras.h"
#include "stoa/3d/controls.h"
#include "stoa/3d/lights.h"
#include "stoa/3d/models.h"
#include "stoa/3d/rays.h"
#include "stoa/3d/sound.h"
#include "stoa/3d/transforms.h"
#include "stoa/3d/vectors.h"

/// The components and systems of the 3D layer. It brings stoa_2d, whose sprites and text are drawn over the picture.
STOA_EXTERN_BUNDLE(stoa_3d);
