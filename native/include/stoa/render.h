// More ways to draw than sprites and text. A game includes this, and lists the bundles that it uses beside stoa_2d.
#pragma once

#include "stoa/render/effects.h"
#include "stoa/render/groups.h"
#include "stoa/render/lights.h"
#include "stoa/render/materials.h"
#include "stoa/render/meshes.h"
#include "stoa/render/particles.h"
