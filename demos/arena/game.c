#include "arena.h"

static void begin(stoa_world *world) {
    // A square design size gives a portrait phone as much warning of what comes as a desktop.
    *stoa_state(world, Stage) = (Stage){.design_width = 720, .design_height = 720, .background = 0x090b1cff};
    stoa_state(world, Grid)->cell_size = 32;
    begin_run(world, true);
}

// Systems run in this order.
STOA_GAME(.bundles = STOA_LIST(stoa_2d, stoa_lights, stoa_particles, stoa_meshes, runs, player, waves, breeds, bosses,
                               hazards, shotgun, missiles, turrets, nova, bullets, damage, crowd, loot, effects, motion,
                               upgrades, menus, sounds, hud),
          .assets = STOA_LIST(art), .on_start = begin);
