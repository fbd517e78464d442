#include "swarm.h"

static void set_stage(stoa_world *world) {
    *stoa_state(world, Stage) = (Stage){.design_width = 900, .design_height = 800, .background = 0x05050dff};
}

STOA_GAME(.bundles = STOA_LIST(stoa_2d, life, wind, light), .on_start = set_stage);
