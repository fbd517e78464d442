// The phases of a tick, and edits outside them.
#include "schedule.h"

void stoa_run_late(stoa_world *world, float dt) {
    world->dt = dt;
    stoa_run_phase(world, STOA_LATE);
    stoa_settle(world);
    world->dt = stoa_step_seconds(world);
    stoa_lap(world, &world->stats.late_ms);
}

void stoa_run_tick(stoa_world *world) {
    __atomic_store_n(&world->link.tick, ++world->tick, __ATOMIC_RELAXED);
    world->time = (double)world->tick / world->steps_per_second;
    for (uint32_t i = 1; i < world->loads.count; i++) {
        world->loads.items[i]->paused_steps += world->loads.items[i]->paused;
    }
    stoa_run_phase(world, STOA_FIXED);
    stoa_settle(world);
    stoa_lap(world, &world->stats.fixed_ms);
    stoa_run_late(world, stoa_step_seconds(world));
    world->stats.steps++;
}

void stoa_edit_open(stoa_world *world) {
    world->busy = world->editing = true;
    world->rights = STOA_MAY_RESHAPE;
}

void stoa_edit_end(stoa_world *world) {
    if (!world->editing || world->nesting) {
        if (!world->halted) stoa_wrong_phase(world, "end an edit");
        return;
    }
    world->editing = false;
    stoa_settle(world);
    world->busy = false;
    world->rights = STOA_MAY_READ;
}

uint32_t stoa_tick(const stoa_world *world) {
    return world->tick;
}

double stoa_time(const stoa_world *world) {
    return world->time;
}

float stoa_dt(const stoa_world *world) {
    return world->dt;
}

stoa_phase stoa_current_phase(const stoa_world *world) {
    return world->phase;
}
