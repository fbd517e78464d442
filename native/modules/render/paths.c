// Notes where emitters and trails have been. This is all that they cost the simulation.
#include "paths.h"

enum {
    STRETCHES = 20 // of a steady path, which leaves room for bursts and stops
};

// A path while it is added to. The newest point moves on with its entity, until it is far enough from the one before.
typedef struct open_path {
    PathPoint *points;
    uint8_t *length;
    double span;
} open_path;

static void push_point(open_path path, PathPoint point) {
    PathPoint *points = path.points;
    uint32_t length = stoa_path_length(*path.length);
    while (length > 1 && points[length - 2].time < point.time - path.span - 0.1) length--;
    if (length == STOA_PATH_POINTS) length--, points[length - 1] = points[length];
    memmove(points + 1, points, length * sizeof point);
    *points = point;
    *path.length = (uint8_t)(length + 1);
}

// Adds the last step, in which this many particles were emitted. Returns false if the entity jumped.
static bool add_step(open_path path, PathPoint before, PathPoint now, double emitted) {
    PathPoint *newest = path.points;
    bool any = *path.length, joined = any && newest->x == before.x && newest->y == before.y;
    before.emitted = any ? newest->emitted : 0;
    now.emitted = before.emitted + emitted;
    bool steady = joined && newest->time > before.time - (now.time - before.time) / 2;
    if (!steady) push_point(path, before);
    double stretch = steady && *path.length > 1 ? newest->time - newest[1].time : 0;
    if (stretch > 0 && stretch < path.span / STRETCHES) {
        *newest = now;
    } else {
        push_point(path, now);
    }
    return joined || !any;
}

#define POSES                                                                                        \
    (pending, WorldTransform, x), (pending, WorldTransform, y), (pending, WorldTransform, rotation), \
        (pending, WorldTransform, previous_x), (pending, WorldTransform, previous_y),                \
        (pending, WorldTransform, previous_rotation)
#define POINT_NOW(i) ((PathPoint){it.time, 0, x[i], y[i], rotation[i]})
#define POINT_BEFORE(i) ((PathPoint){it.time - it.dt, 0, previous_x[i], previous_y[i], previous_rotation[i]})

// Writing by handle leaves the pages of idle emitters alone.
STOA_SYSTEM(stoa_emit, Emitter, POSES, (read, Emitter, rate), (read, Emitter, life), (read, Emitter, burst),
            (read, Emitter, burst_interval), (read, Emitter, next_burst), .phases = STOA_LATE,
            .after = STOA_NAMES("stoa_place")) {
    for (uint32_t i = 0; it.dt > 0 && i < it.count; i++) {
        bool repeats = burst_interval[i] > 0, bursts = burst[i] && (!repeats || it.time + it.dt / 2 >= next_burst[i]);
        if (!(rate[i] > 0) && !bursts) continue;
        stoa_entity entity = it.entities[i];
        open_path path = {*stoa_update(world, entity, Emitter.path), stoa_update(world, entity, Emitter.path_length),
                          life[i]};
        if (rate[i] > 0) add_step(path, POINT_BEFORE(i), POINT_NOW(i), stoa_min(rate[i], 1e9f) * it.dt);
        if (!bursts) continue;
        PathPoint point = POINT_NOW(i);
        point.emitted = *path.length ? path.points->emitted : 0;
        if (!(rate[i] > 0)) push_point(path, point);
        point.emitted += burst[i];
        push_point(path, point);
        if (repeats) stoa_set(world, entity, Emitter.next_burst, it.time + burst_interval[i]);
        if (!repeats) stoa_set(world, entity, Emitter.burst, 0);
    }
}

STOA_SYSTEM(stoa_end_emitters, Emitter, (read, Emitter, once), (read, Emitter, rate), (read, Emitter, burst),
            (read, Emitter, life), (read, Emitter, path), (read, Emitter, path_length)) {
    STOA_EACH_FLAG(i, once, it.count) {
        bool idle = !(rate[i] > 0) && !burst[i];
        if (idle && path_length[i] && it.time > path[i]->time + life[i]) stoa_destroy(world, it.entities[i]);
    }
}

STOA_SYSTEM(stoa_trail, Trail, POSES, (read, Trail, seconds), (read, Trail, path), (read, Trail, path_length),
            .phases = STOA_LATE, .after = STOA_NAMES("stoa_place")) {
    for (uint32_t i = 0; it.dt > 0 && i < it.count; i++) {
        if (path_length[i] && path[i]->x == x[i] && path[i]->y == y[i]) continue;
        stoa_entity entity = it.entities[i];
        open_path open = {*stoa_update(world, entity, Trail.path), stoa_update(world, entity, Trail.path_length),
                          seconds[i]};
        if (!add_step(open, POINT_BEFORE(i), POINT_NOW(i), 0)) *open.length = 2;
    }
}

STOA_BUNDLE(stoa_paths, .systems = STOA_LIST(stoa_emit, stoa_end_emitters, stoa_trail));
