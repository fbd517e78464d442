// Tile layers, levels from Tiled and LDtk, movers and paths. A game includes this and lists stoa_tiles beside stoa_2d.
#pragma once

#include "stoa/tiles/layers.h"
#include "stoa/tiles/levels.h"
#include "stoa/tiles/movers.h"
#include "stoa/tiles/paths.h"
#include "stoa/tiles/solids.h"
