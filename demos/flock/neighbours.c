#include "neighbours.h"

enum {
    ACROSS = 64, // cells
    UP = 16,
    CELLS = ACROSS * UP * ACROSS,
    MOST_HEEDED = 24, // in a row of three cells
};

static const float ELBOW_ROOM = 2.9f;

typedef float four __attribute__((vector_size(16)));
typedef int32_t four_flags __attribute__((vector_size(16)));

// The panel can put a bird anywhere.
static uint32_t cell_along(float place, uint32_t cells) {
    return (uint32_t)stoa_min(1e6f, stoa_max(1, place / SIGHT + 4096)) % cells;
}

static uint32_t cell_at(float x, float y, float z) {
    return (cell_along(z, ACROSS) * UP + cell_along(y, UP)) * ACROSS + cell_along(x, ACROSS);
}

void free_grid(stoa_world *world, void *grid) {
    stoa_release(world, ((Cells *)grid)->ends);
    stoa_release(world, ((Cells *)grid)->parts);
}

STOA_PASS(count_birds, Bird, (read, Transform3D, x), (read, Transform3D, y), (read, Transform3D, z)) {
    uint32_t *ends = stoa_state(world, Cells)->ends;
    stoa_vec3 *sum = it.state;
    for (uint32_t i = 0; i < it.count; i++) {
        ends[1 + cell_at(x[i], y[i], z[i])]++;
        *sum = stoa_vec3_add(*sum, (stoa_vec3){x[i], y[i], z[i]});
    }
}

STOA_PASS(file_birds, Bird, (read, Transform3D, x), (read, Transform3D, y), (read, Transform3D, z), (read, Bird, vx),
          (read, Bird, vy), (read, Bird, vz)) {
    const Cells grid = *stoa_state(world, Cells);
    for (uint32_t i = 0; i < it.count; i++) {
        const float parts[] = {x[i], y[i], z[i], vx[i], vy[i], vz[i]};
        uint32_t at = grid.ends[1 + cell_at(x[i], y[i], z[i])]++;
        for (uint32_t part = 0; part < 6; part++) grid.parts[part * grid.capacity + at] = parts[part];
    }
}

STOA_TASK(sort_birds) {
    Cells *grid = stoa_state(world, Cells);
    uint32_t count = stoa_count(world, Bird);
    if (count + 4 > grid->capacity) {
        free_grid(world, grid);
        uint32_t capacity = count + count / 4 + 4;
        *grid = (Cells){stoa_allocate(world, (CELLS + 1) * sizeof(uint32_t)),
                        stoa_allocate(world, sizeof(float[6]) * capacity), 0};
        if (!grid->ends || !grid->parts) return;
        grid->capacity = capacity;
    }
    stoa_vec3 sum = {0};
    memset(grid->ends, 0, (CELLS + 1) * sizeof(uint32_t));
    stoa_run(world, count_birds, &sum);
    for (uint32_t cell = 1, start = 0; cell <= CELLS; cell++) {
        start += grid->ends[cell];
        grid->ends[cell] = start - grid->ends[cell];
    }
    stoa_run(world, file_birds, NULL);
    if (count) *stoa_state(world, Middle) = (Middle){sum.x / (float)count, sum.y / (float)count, sum.z / (float)count};
}

// What lies past the end of a run is read too, and `wanted` leaves it out.
static four load(const Cells *grid, uint32_t part, uint32_t at, four_flags wanted) {
    four_flags bits;
    memcpy(&bits, grid->parts + part * grid->capacity + at, sizeof bits);
    return (four)(bits & wanted);
}

static four above_zero(four value, four_flags wanted) {
    return (four)((four_flags)value & (value > 0) & wanted);
}

static float total(four parts) {
    return (parts[0] + parts[1]) + (parts[2] + parts[3]);
}

Neighbours neighbours_of(const Cells *grid, stoa_vec3 place) {
    four weight = {0}, offset[3] = {{0}}, velocity[3] = {{0}}, crowding[3] = {{0}};
    const uint32_t x = cell_along(place.x, ACROSS), y = cell_along(place.y, UP), z = cell_along(place.z, ACROSS);
    // A row of three cells is one run of birds, unless it wraps around.
    const uint32_t runs[2][2] = {{x ? x - 1 : 0, x + 1 < ACROSS ? x + 2 : ACROSS},
                                 {x ? 0 : ACROSS - 1, x ? 1 : ACROSS}};
    const uint32_t run_count = !grid->capacity ? 0 : x == 0 || x == ACROSS - 1 ? 18 : 9;
    for (uint32_t run = 0; run < run_count; run++) {
        const uint32_t *row = grid->ends + ((z + run / 3 % 3 - 1) % ACROSS * UP + (y + run % 3 - 1) % UP) * ACROSS;
        uint32_t at = row[runs[run / 9][0]], end = row[runs[run / 9][1]];
        // In a crush, it heeds those in the middle of the run.
        if (end - at > MOST_HEEDED) at = (at + end - MOST_HEEDED) / 2, end = at + MOST_HEEDED;
        for (; at < end; at += 4) {
            const four_flags wanted = (four_flags){0, 1, 2, 3} < (int32_t)(end - at);
            const four apart[3] = {load(grid, 0, at, wanted) - place.x, load(grid, 1, at, wanted) - place.y,
                                   load(grid, 2, at, wanted) - place.z};
            const four square = apart[0] * apart[0] + apart[1] * apart[1] + apart[2] * apart[2];
            const four near = above_zero(1 - square * (1 / (SIGHT * SIGHT)), wanted);
            const four too_near = above_zero(1 - square * (1 / (ELBOW_ROOM * ELBOW_ROOM)), wanted);
            weight += near;
            for (uint32_t axis = 0; axis < 3; axis++) {
                offset[axis] += apart[axis] * near;
                crowding[axis] += apart[axis] * too_near;
                velocity[axis] += load(grid, 3 + axis, at, wanted) * near;
            }
        }
    }
    return (Neighbours){total(weight),
                        {total(offset[0]), total(offset[1]), total(offset[2])},
                        {total(velocity[0]), total(velocity[1]), total(velocity[2])},
                        {total(crowding[0]), total(crowding[1]), total(crowding[2])}};
}

STOA_BUNDLE(sorting, .states = STOA_KINDS(Cells, Middle), .queries = STOA_LIST(count_birds, file_birds),
            .systems = STOA_LIST(sort_birds));
