// Both sides of changed_1m. In each step, 1,000 neighbours move, in another place each time. A late system then finds
// them, and adds up their positions: with a change query, or by comparing every row with a copy of its own.
#include "../driver.h"

#include <stdlib.h>

enum {
    ENTITIES = 1000000,
    MOVERS = 1000,
    STRIDE = 389, ///< in runs of MOVERS, from one step's to the next's
};

STOA_COMPONENT(Position, (f32, x), (f32, y));
STOA_PREFAB(Thing, .has = STOA_LIST(Position));

static stoa_entity *things;
static struct {
    float *x, *y;
    uint32_t next;
} seen;
static double total;
static uint32_t found;

static void populate(stoa_world *world) {
    things = calloc(ENTITIES, sizeof *things);
    seen.x = calloc(ENTITIES, sizeof *seen.x);
    seen.y = calloc(ENTITIES, sizeof *seen.y);
    stoa_spawn_many(world, ENTITIES, things, Thing);
}

STOA_TASK(move_some) {
    uint32_t tick = stoa_tick(world), first = tick % (ENTITIES / MOVERS) * STRIDE * MOVERS % ENTITIES;
    stoa_set_many(world, stoa_listed(things + first, MOVERS), STOA_VALUES((Position.x, (float)tick)));
    seen.next = 0;
}

STOA_SYSTEM(take_changes, Thing, (read, Position, x), (read, Position, y), .phases = STOA_LATE,
            .query.changes = STOA_LIST(stoa_changed)) {
    double sum = 0;
    for (uint32_t i = 0; i < it.count; i++) sum += x[i] + y[i];
    total += sum;
    found += it.count;
}

// No row ever moves, so the copy can go by the order of the walk.
STOA_SYSTEM(compare_all, Thing, (read, Position, x), (read, Position, y), .phases = STOA_LATE) {
    float *old_x = seen.x + seen.next, *old_y = seen.y + seen.next;
    double sum = 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < it.count; i++) {
        if (x[i] == old_x[i] && y[i] == old_y[i]) continue;
        old_x[i] = x[i];
        old_y[i] = y[i];
        sum += x[i] + y[i];
        count++;
    }
    seen.next += it.count;
    total += sum;
    found += count;
}

STOA_BUNDLE(moving, .prefabs = STOA_LIST(Thing), .systems = STOA_LIST(move_some), .on_start = populate);
STOA_BUNDLE(comparing, .bundles = STOA_LIST(moving), .systems = STOA_LIST(compare_all));
STOA_GAME(.bundles = STOA_LIST(moving), .systems = STOA_LIST(take_changes));

void EXPORT(stoa_open)(bool all) {
    open_world(all ? STOA_REF(comparing) : &stoa_game);
    stoa_world_start(bench_world);
}

double EXPORT(sum)(void) {
    return total;
}

uint32_t EXPORT(rows_found)(void) {
    return found;
}
