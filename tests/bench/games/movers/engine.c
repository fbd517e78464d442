// Stoa's side. Each step is a whole advance, with its settles and its snapshot, which a reader then takes.
#include "movers.h"

#include "stoa/link.h"
#include "stoa/stoa.h"

STOA_COMPONENT(Position, (f32, x), (f32, y));
STOA_COMPONENT(Velocity, (f32, x), (f32, y));
STOA_PREFAB(Mover, .has = STOA_LIST(Position, Velocity));

STOA_SYSTEM(move, Mover, (rewrite, Position, x), (rewrite, Position, y), (read, Velocity, x, vx),
            (read, Velocity, y, vy)) {
    for (uint32_t i = 0; i < it.count; i++) {
        next_x[i] = x[i] + vx[i] * it.dt;
        next_y[i] = y[i] + vy[i] * it.dt;
    }
}

STOA_PASS(add_up, Mover, (read, Position, x), (read, Position, y)) {
    for (uint32_t i = 0; i < it.count; i++) *(double *)it.state += (double)x[i] + y[i];
}

static void populate(stoa_world *world) {
    for (uint32_t i = 0; i < MOVERS; i++) {
        stoa_spawn(world, Mover, .values = STOA_VALUES((Velocity.x, velocity_x(i)), (Velocity.y, velocity_y(i))));
    }
}

STOA_GAME(.systems = STOA_LIST(move), .queries = STOA_LIST(add_up), .on_start = populate,
          .steps_per_second = STEPS_PER_SECOND);

static stoa_world *world;
static const stoa_snapshot *held;

void EXPORT(stoa_open)(bool moving) {
    world = stoa_world_create(&(stoa_world_desc){.game = &stoa_game}, NULL);
    stoa_edit_begin(world);
    stoa_enable_system(world, "move", moving);
    stoa_edit_end(world);
}

void EXPORT(stoa_steps)(uint32_t count) {
    while (count--) {
        stoa_step(world);
        held = stoa_snapshot_take(stoa_world_link(world), held);
    }
}

double EXPORT(stoa_sum)(void) {
    double sum = 0;
    stoa_run(world, add_up, &sum);
    return held->entity_count == MOVERS ? sum : -1;
}

uint32_t EXPORT(stoa_ticks)(void) {
    return held->tick;
}
