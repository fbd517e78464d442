#include "orrery.h"

STOA_SCENE_FILE(chart, "heavens.scene.json");

STOA_GAME(.bundles = STOA_LIST(stoa_2d, stoa_picking, heavens, dust, telescope), .assets = STOA_LIST(chart));
