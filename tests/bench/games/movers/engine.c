// Stoa's side.
#include "movers.h"

#include "../driver.h"

STOA_COMPONENT(Position, (f32, x), (f32, y));
STOA_COMPONENT(Velocity, (f32, x), (f32, y));
STOA_PREFAB(Mover, .has = STOA_LIST(Position, Velocity));

STOA_ROW_SYSTEM(move, Mover, (update, Position, x), (update, Position, y), (read, Velocity, x, vx),
                (read, Velocity, y, vy)) {
    row->x += row->vx * it.dt;
    row->y += row->vy * it.dt;
}

STOA_ROW_PASS(add_up, Mover, (read, Position, x), (read, Position, y)) {
    *(double *)it.state += (double)row->x + row->y;
}

static stoa_entity movers[MOVERS], picked[PICKED];

// Other rows in each step, spread over all the chunks.
STOA_TASK(nudge) {
    for (uint32_t i = 0; i < NUDGED; i++) {
        stoa_entity mover = movers[pick(stoa_tick(world) * NUDGED + i)];
        *stoa_update(world, mover, Position.x) += it.dt;
        *stoa_update(world, mover, Position.y) += it.dt;
    }
}

STOA_TASK(visit) {
    for (uint32_t i = 0; i < PICKED; i++)
        *stoa_update(world, picked[i], Position.x) += stoa_get(world, picked[i], Velocity.x);
}

static void populate(stoa_world *world) {
    for (uint32_t i = 0; i < MOVERS; i++) {
        movers[i] =
            stoa_spawn(world, Mover, .values = STOA_VALUES((Velocity.x, velocity_x(i)), (Velocity.y, velocity_y(i))));
    }
    for (uint32_t i = 0; i < PICKED; i++) picked[i] = movers[pick(i)];
}

STOA_GAME(.systems = STOA_LIST(move, nudge, visit), .queries = STOA_LIST(add_up), .on_start = populate,
          .steps_per_second = STEPS_PER_SECOND);

/// Runs only one of the systems, by its place in the list, or else none.
void EXPORT(stoa_open)(int32_t system) {
    open_world(&stoa_game);
    stoa_edit_begin(bench_world);
    for (int32_t i = 0; stoa_game.systems[i]; i++)
        stoa_enable_system(bench_world, stoa_game.systems[i]->name, i == system);
    stoa_edit_end(bench_world);
}

double EXPORT(stoa_sum)(void) {
    double sum = 0;
    stoa_run(bench_world, add_up, &sum);
    return held->entity_count == MOVERS ? sum : -1;
}
