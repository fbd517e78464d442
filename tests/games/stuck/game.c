// Never gets past its start hook.
#include "stoa/stoa.h"

static void start(stoa_world *world) {
    stoa_log(world, "about to hang");
    for (;;) continue;
}

STOA_GAME(.on_start = start);
