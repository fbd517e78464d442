// Building the grid.
#include "bundles.h"
#include "grid_index.h"
#include "stoa/layers.h"

static void free_index(stoa_world *world, void *index) {
    stoa_release(world, ((stoa_grid_index *)index)->entries);
}

STOA_SCRATCH(stoa_grid_index, free_index);

static uint32_t cell_of(const stoa_grid_index *grid, const stoa_grid_hit *hit) {
    if (hit->radius > grid->cell_size) return grid->side * grid->side;
    stoa_uints place = cells_along(grid, (stoa_floats){hit->x, hit->y}) & (grid->side - 1);
    return place[1] * grid->side + place[0];
}

STOA_PASS(stoa_collect_spatial, Spatial, (read, WorldTransform, x), (read, WorldTransform, y),
          (read, WorldTransform, fresh), (read, Spatial, radius), (read, Spatial, layers)) {
    stoa_grid_index *grid = it.state;
    for (uint32_t i = 0; i < it.count; i++) {
        if (stoa_bits_get(fresh, i)) grid->rows = UINT32_MAX;
        stoa_vec2 at = stoa_bits_get(fresh, i) ? stoa_world_position(world, it.entities[i]) : (stoa_vec2){x[i], y[i]};
        if (!__builtin_isfinite(at.x) || !__builtin_isfinite(at.y)) continue;
        stoa_grid_hit hit = {it.entities[i], at.x, at.y, radius[i] > 0 ? radius[i] : 0};
        grid->unsorted[grid->count++] = (grid_entry){hit, layers[i], it.scene};
    }
}

STOA_PASS(stoa_watch_spatial, Spatial) {
    stoa_grid_index *grid = it.state;
    for (const stoa_term *term = STOA_REF(stoa_collect_spatial)->terms; term->column; term++) {
        if (stoa_changed_since(&it, term->column, grid->stamp)) grid->rows = UINT32_MAX;
    }
}

static uint32_t side_for(uint32_t count) {
    uint32_t side = 4;
    while (side * side < count) side *= 2;
    return side;
}

static size_t member_words(uint32_t count) {
    return (size_t)(count + 63) / 64 * GRID_LAYERS;
}

static bool reserve_grid(stoa_world *world, stoa_grid_index *grid, uint32_t count) {
    if (grid->entries && count <= grid->capacity) return true;
    uint32_t capacity = count + count / 2, side = side_for(capacity);
    size_t words = member_words(capacity);
    grid_entry *entries = stoa_allocate(world, 2 * sizeof(grid_entry) * capacity + sizeof(uint64_t) * words +
                                                   sizeof(uint32_t) * (capacity + side * side + 3));
    if (!entries) return false;
    stoa_release(world, grid->entries);
    grid->entries = entries;
    grid->unsorted = entries + capacity;
    grid->members = (uint64_t *)(grid->unsorted + capacity);
    grid->cells = (uint32_t *)(grid->members + words);
    grid->ends = grid->cells + capacity;
    grid->capacity = capacity;
    return true;
}

// A counting sort. Each cell's count goes two places on, so that filling leaves its end one place on.
static void sort_entries(stoa_grid_index *grid) {
    grid->side = side_for(grid->count);
    // A copy, which no write below can change.
    const stoa_grid_index own = *grid;
    const uint32_t end_count = own.side * own.side + 3;
    float widest = 0;
    memset(own.ends, 0, end_count * sizeof *own.ends);
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < own.count; i++) {
        const stoa_grid_hit *hit = &own.unsorted[i].hit;
        own.ends[(own.cells[i] = cell_of(&own, hit)) + 2]++;
        if (hit->radius <= own.cell_size) widest = stoa_max(widest, hit->radius);
    }
    for (uint32_t i = 0, total = 0; i < end_count; i++) own.ends[i] = total += own.ends[i];
    STOA_SHORT_LOOP
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): it supposes that the square of a side can overflow
    for (uint32_t i = 0; i < own.count; i++) own.entries[own.ends[own.cells[i] + 1]++] = own.unsorted[i];
    grid->widest = widest;
}

static void list_members(stoa_grid_index *grid) {
    uint64_t *members = memset(grid->members, 0, member_words(grid->count) * sizeof *members);
    const grid_entry *entries = grid->entries;
    uint32_t used = 0;
    STOA_SHORT_LOOP
    for (uint32_t i = 0, count = grid->count; i < count; i++) {
        used |= entries[i].layers;
        for (uint32_t left = entries[i].layers; left; left &= left - 1)
            members[i / 64 * GRID_LAYERS + (uint32_t)__builtin_ctz(left)] |= 1ull << i % 64;
    }
    grid->layers = used;
}

void stoa_grid_split_run(const stoa_grid_index *grid, uint32_t layers, run_hook *hook, void *context, uint32_t at,
                         uint32_t end) {
    for (uint32_t first = at & ~63u; first < end; first += 64) {
        const uint64_t *words = grid->members + (size_t)first / 64 * GRID_LAYERS;
        uint64_t found = 0;
        for (uint32_t left = layers; left; left &= left - 1) found |= words[__builtin_ctz(left)];
        if (at > first) found &= UINT64_MAX << (at - first);
        if (end - first < 64) found &= ~(UINT64_MAX << (end - first));
        if (found)
            hook(grid, context, first + (uint32_t)__builtin_ctzll(found),
                 first + 64 - (uint32_t)__builtin_clzll(found));
    }
}

const stoa_grid_index *stoa_grid_of(stoa_world *world) {
    stoa_grid_index *grid = stoa_state(world, stoa_grid_index);
    if (grid->stamp == stoa_stamp(world)) return grid->count ? grid : NULL;
    if (!stoa_require_serial(world, "query the grid before stoa_build_grid()")) return NULL;
    // The pass itself is counted, so that the count can't fail where the walk does not.
    uint32_t count = stoa_count(world, stoa_collect_spatial);
    if (count && !reserve_grid(world, grid, count)) return NULL;
    float cell_size = stoa_state(world, Grid)->cell_size;
    cell_size = cell_size > 1e-3f ? stoa_min(cell_size, 1e9f) : 1e-3f;
    stoa_run(world, stoa_watch_spatial, grid);
    grid->stamp = stoa_stamp(world);
    if (count == grid->rows && cell_size == grid->cell_size) return grid->count ? grid : NULL;
    grid->rows = count;
    grid->cell_size = cell_size;
    grid->count = 0;
    if (!count) return NULL;
    stoa_run(world, stoa_collect_spatial, grid);
    sort_entries(grid);
    list_members(grid);
    return grid;
}

void stoa_build_grid(stoa_world *world) {
    stoa_grid_of(world);
}

STOA_BUNDLE(stoa_grid, .states = STOA_KINDS(Grid, stoa_grid_index), .components = STOA_LIST(Spatial),
            .queries = STOA_LIST(stoa_collect_spatial, stoa_watch_spatial));
