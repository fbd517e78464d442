#include "orrery.h"

STOA_GAME(.bundles = STOA_LIST(stoa_2d, stoa_picking, heavens, telescope));
