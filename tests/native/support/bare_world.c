// The least host that the core needs, so that its tests link nothing above it.
#include "core/core.h"

static const stoa_pace steady = {.time_scale = 1};

stoa_world *stoa_world_create(const stoa_world_desc *desc, stoa_error *error) {
    stoa_error unwanted;
    if (!error) error = &unwanted;
    stoa_world *world = stoa_core_create(desc, error);
    if (!world) return NULL;
    bool declared = stoa_declare(world, desc->game);
    *error = world->first_error;
    if (!declared) stoa_world_destroy(world);
    return declared ? world : NULL;
}

void stoa_world_start(stoa_world *world) {
    if (world->started) return;
    stoa_core_start(world);
    stoa_settle(world);
    stoa_run_late(world, 0);
    stoa_advance_end(world, 0, &steady);
}

void stoa_step(stoa_world *world) {
    stoa_world_start(world);
    stoa_advance_begin(world);
    stoa_settle(world);
    stoa_run_tick(world);
    stoa_advance_end(world, stoa_step_seconds(world), &steady);
}

void stoa_edit_begin(stoa_world *world) {
    stoa_edit_open(world);
}

void stoa_world_destroy(stoa_world *world) {
    stoa_core_stop(world);
    stoa_core_empty(world);
    stoa_core_free(world);
}
