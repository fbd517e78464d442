// A shockwave round the player, which waits until there is something to hit.
#include "arena.h"

STOA_SYSTEM(pulse, Reload, (update, Reload, nova, reload)) {
    float rank = rank_of(world, Upgrade_nova), radius = 110 + 18 * rank;
    stoa_vec2 centre = player_place(world);
    *reload -= it.dt;
    if (rank == 0 || *reload > 0 || !nearest_enemy(world, centre, 0.6f * radius).entity) return;
    blast(world, centre, radius, empowered(world, 7 + 3 * rank), 560);
    send_ripple(world, centre, CREAM, radius);
    shake(world, 3);
    play(world, Cue_nova);
    *reload = hastened(world, 2.6f);
}

STOA_BUNDLE(nova, .systems = STOA_LIST(pulse));
