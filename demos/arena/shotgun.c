// The first weapon: a fan of pellets at the nearest enemy.
#include "arena.h"

STOA_SYSTEM(fire_shotgun, Reload, (update, Reload, shotgun, reload)) {
    *reload -= it.dt;
    if (*reload > 0) return;
    stoa_vec2 from = player_place(world);
    stoa_grid_hit target = nearest_enemy(world, from, 320);
    if (!target.entity) return;

    float rank = rank_of(world, Upgrade_shotgun), aim = bearing(from, (stoa_vec2){target.x, target.y});
    float spread = 0.3f + 0.09f * rank;
    int pellets = 3 + 2 * (int)rank;
    for (int i = 0; i < pellets; i++) {
        float angle = aim + spread * ((float)i / (float)(pellets - 1) - 0.5f);
        float speed = stoa_random_between(world, 700, 820);
        fire_bullet(world, from, angle, speed, empowered(world, 10), (uint8_t)(rank / 2));
    }
    *reload = hastened(world, 0.7f);
    play(world, Cue_shot);
}

STOA_BUNDLE(shotgun, .systems = STOA_LIST(fire_shotgun));
