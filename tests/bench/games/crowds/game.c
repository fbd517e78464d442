// The movers of move_1m, shared evenly among any number of prefabs, systems and loaded scenes.
#include "../driver.h"
#include "../movers/movers.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_PARTS = 500
};

STOA_COMPONENT(Position, (f32, x), (f32, y));
STOA_COMPONENT(Velocity, (f32, x), (f32, y));
STOA_PREFAB(Mover, .has = STOA_LIST(Position, Velocity));

STOA_ROW_SYSTEM(move, Position, (update, Position, x), (update, Position, y), (read, Velocity, x, vx),
                (read, Velocity, y, vy)) {
    row->x += row->vx * it.dt;
    row->y += row->vy * it.dt;
}

STOA_ROW_PASS(add_up, Position, (read, Position, x), (read, Position, y)) {
    *(double *)it.state += (double)row->x + row->y;
}

STOA_SCENE(Field, .prefabs = STOA_LIST(Mover));
STOA_GAME(.queries = STOA_LIST(add_up), .scenes = STOA_LIST(Field), .steps_per_second = STEPS_PER_SECOND);

/// With more than one system, each has a prefab of its own.
void EXPORT(stoa_open)(uint32_t movers, uint32_t prefab_count, uint32_t system_count, uint32_t scenes) {
    static char names[MOST_PARTS][2][16];
    static stoa_component prefabs[MOST_PARTS];
    static stoa_system systems[MOST_PARTS];
    static const stoa_component *prefab_list[MOST_PARTS + 1];
    static const stoa_system *system_list[MOST_PARTS + 1];
    static stoa_bundle game;
    if (prefab_count == 0) abort();
    for (uint32_t i = 0; i < prefab_count; i++) {
        (void)snprintf(names[i][0], sizeof names[i][0], "Mover%u", i);
        (void)snprintf(names[i][1], sizeof names[i][1], "move%u", i);
        prefabs[i] = *STOA_REF(Mover);
        prefabs[i].name = names[i][0];
        prefab_list[i] = &prefabs[i];
        systems[i] = *STOA_REF(move);
        systems[i].name = names[i][1];
        if (system_count > 1) systems[i].query.of = &prefabs[i];
        if (i < system_count) system_list[i] = &systems[i];
    }
    game = stoa_game;
    game.prefabs = prefab_list;
    game.systems = system_list;
    open_world(&game);
    stoa_edit_begin(bench_world);
    for (uint32_t i = 0, nth = 0; i < scenes; i++) {
        stoa_scene_id scene = stoa_load(bench_world, Field);
        for (uint32_t j = 0; j < movers / scenes; j++, nth++) {
            const stoa_value *values = STOA_VALUES((Velocity.x, velocity_x(nth)), (Velocity.y, velocity_y(nth)));
            stoa_spawn_entity(bench_world,
                              &(stoa_spawn_desc){&prefabs[j % prefab_count], .values = values, .scene = scene});
        }
    }
    stoa_edit_end(bench_world);
}

double EXPORT(stoa_sum)(void) {
    double sum = 0;
    stoa_run(bench_world, add_up, &sum);
    return sum;
}
