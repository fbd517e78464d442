// The grid's cells wrap around, so it covers a world of any size with about as many cells as there are entities.
// Entities are sorted by the cell of their centre, which makes each row of a query one run of the array.
#include "stoa/2d/grid.h"

#include "bundles.h"
#include "simd.h"
#include "stoa/internal/support.h"
#include "stoa/layers.h"

typedef struct entry {
    stoa_grid_hit hit;
    uint32_t layers;
    stoa_scene_id scene;
} entry;

typedef struct stoa_grid_index {
    uint64_t stamp; ///< when it last agreed with the world
    uint32_t rows;  ///< that it was built from, or UINT32_MAX if stamps can't tell whether it still holds
    entry *entries; ///< by cell, and then the large ones
    entry *unsorted;
    uint32_t *ends; ///< of each cell's run, after a leading zero
    uint32_t count, capacity;
    uint32_t side; ///< cells in a row; a power of two
    float cell_size;
    float widest; ///< the largest radius in any cell
} stoa_grid_index;

static void free_index(stoa_world *world, void *index) {
    stoa_release(world, ((stoa_grid_index *)index)->entries);
}

STOA_SCRATCH(stoa_grid_index, free_index);

static int32_t cell_along(const stoa_grid_index *grid, float at) {
    return (int32_t)stoa_floor(stoa_clamp(at / grid->cell_size, -1e9f, 1e9f));
}

static uint32_t cell_of(const stoa_grid_index *grid, const stoa_grid_hit *hit) {
    uint32_t mask = grid->side - 1;
    if (hit->radius > grid->cell_size) return grid->side * grid->side;
    return ((uint32_t)cell_along(grid, hit->y) & mask) * grid->side + ((uint32_t)cell_along(grid, hit->x) & mask);
}

STOA_PASS(stoa_collect_spatial, Spatial, (read, WorldTransform, x), (read, WorldTransform, y),
          (read, WorldTransform, fresh), (read, Spatial, radius), (read, Spatial, layers)) {
    stoa_grid_index *grid = it.state;
    for (uint32_t i = 0; i < it.count; i++) {
        if (stoa_bits_get(fresh, i)) grid->rows = UINT32_MAX;
        stoa_vec2 at = stoa_bits_get(fresh, i) ? stoa_world_position(world, it.entities[i]) : (stoa_vec2){x[i], y[i]};
        if (!__builtin_isfinite(at.x) || !__builtin_isfinite(at.y)) continue;
        stoa_grid_hit hit = {it.entities[i], at.x, at.y, radius[i] > 0 ? radius[i] : 0};
        grid->unsorted[grid->count++] = (entry){hit, layers[i], it.scene};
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

static bool reserve_grid(stoa_world *world, stoa_grid_index *grid, uint32_t count) {
    if (grid->entries && count <= grid->capacity) return true;
    uint32_t capacity = count + count / 2, side = side_for(capacity);
    entry *entries = stoa_allocate(world, 2 * sizeof(entry) * capacity + sizeof(uint32_t) * (side * side + 3));
    if (!entries) return false;
    stoa_release(world, grid->entries);
    grid->entries = entries;
    grid->unsorted = entries + capacity;
    grid->ends = (uint32_t *)(grid->unsorted + capacity);
    grid->capacity = capacity;
    return true;
}

// The grid as of the last settle, or null if nothing is in it or there is no memory for it.
static const stoa_grid_index *grid_of(stoa_world *world) {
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
    grid->side = side_for(grid->count);
    grid->widest = 0;

    // A counting sort. Each cell's count goes two places on, so that filling leaves its end one place on.
    uint32_t cells = grid->side * grid->side + 1;
    memset(grid->ends, 0, (cells + 2) * sizeof *grid->ends);
    for (uint32_t i = 0; i < grid->count; i++) {
        const stoa_grid_hit *hit = &grid->unsorted[i].hit;
        grid->ends[cell_of(grid, hit) + 2]++;
        if (hit->radius <= grid->cell_size) grid->widest = stoa_max(grid->widest, hit->radius);
    }
    for (uint32_t cell = 0; cell < cells; cell++) grid->ends[cell + 2] += grid->ends[cell + 1];
    for (uint32_t i = 0; i < grid->count; i++) {
        grid->entries[grid->ends[cell_of(grid, &grid->unsorted[i].hit) + 1]++] = grid->unsorted[i];
    }
    return grid;
}

void stoa_build_grid(stoa_world *world) {
    grid_of(world);
}

// A box with rounded corners, which is also a circle or a plain box.
typedef struct area {
    stoa_vec2 low, high;
    float radius;
} area;

typedef struct search {
    stoa_world *world;
    area area;
    stoa_grid_filter filter;
    void *state;
    uint32_t skipped; ///< it leaves out this many entries at the start
} search;

typedef void found_hook(search *seeking, const entry *found);

static bool passes(const entry *candidate, const stoa_grid_filter *filter) {
    return (!filter->layers || candidate->layers & filter->layers) &&
           (!filter->scene || candidate->scene == filter->scene) && candidate->hit.entity != filter->except;
}

static float squared_gap(const area *from, const stoa_grid_hit *hit) {
    float dx = stoa_max(stoa_max(from->low.x - hit->x, hit->x - from->high.x), 0);
    float dy = stoa_max(stoa_max(from->low.y - hit->y, hit->y - from->high.y), 0);
    return dx * dx + dy * dy;
}

// A bit for each of four entries that touches an area. The last may lie past their run, and then in `unsorted`.
STOA_INLINE uint32_t touching(const area *in, const entry *at) {
    stoa_uints parts[STOA_LANES];
    stoa_transpose(stoa_load_uints(&at[0].hit.x), stoa_load_uints(&at[1].hit.x), stoa_load_uints(&at[2].hit.x),
                   stoa_load_uints(&at[3].hit.x), parts);
    stoa_floats x = (stoa_floats)parts[0], y = (stoa_floats)parts[1], reach = (stoa_floats)parts[2] + in->radius;
    stoa_floats dx = stoa_greater(stoa_greater(in->low.x - x, x - in->high.x), (stoa_floats){0});
    stoa_floats dy = stoa_greater(stoa_greater(in->low.y - y, y - in->high.y), (stoa_floats){0});
    return stoa_lane_bits(~(stoa_uints)(dx * dx + dy * dy > reach * reach));
}

STOA_INLINE void search_cells(const stoa_grid_index *grid, search *seeking, uint32_t first, uint32_t last,
                              found_hook *found) {
    uint32_t at = grid->ends[first] > seeking->skipped ? grid->ends[first] : seeking->skipped;
    for (uint32_t end = grid->ends[last]; at < end; at += STOA_LANES) {
        uint32_t lanes = touching(&seeking->area, &grid->entries[at]);
        for (lanes &= end - at < STOA_LANES ? (1u << (end - at)) - 1 : 0xf; lanes; lanes &= lanes - 1) {
            const entry *near = &grid->entries[at + (uint32_t)__builtin_ctz(lanes)];
            if (passes(near, &seeking->filter) && stoa_is_alive_(seeking->world, near->hit.entity))
                found(seeking, near);
        }
    }
}

static uint32_t span(const stoa_grid_index *grid, int32_t low, int32_t high) {
    uint32_t cells = (uint32_t)(high - low) + 1;
    return cells < grid->side ? cells : grid->side;
}

// Each row of cells is one run, or two where it wraps. The large entries are the last.
STOA_INLINE void search_runs(const stoa_grid_index *grid, search *seeking, found_hook *found) {
    const area *in = &seeking->area;
    uint32_t side = grid->side, mask = side - 1;
    // The margin is a little wide, so that rounding can't lose what only just touches.
    float margin = (in->radius + grid->widest) * 1.001f;
    int32_t west = cell_along(grid, in->low.x - margin), south = cell_along(grid, in->low.y - margin);
    uint32_t left = (uint32_t)west & mask, right = left + span(grid, west, cell_along(grid, in->high.x + margin));
    uint32_t wraps = right > side, runs = span(grid, south, cell_along(grid, in->high.y + margin)) << wraps;
    for (uint32_t run = 0; run <= runs; run++) {
        uint32_t row = (((uint32_t)south + (run >> wraps)) & mask) * side;
        uint32_t first = run & wraps ? row : row + left, last = row + (run & wraps ? right - side
                                                                       : wraps     ? side
                                                                                   : right);
        search_cells(grid, seeking, run < runs ? first : side * side, run < runs ? last : side * side + 1, found);
    }
}

STOA_NOINLINE static void search_area(const stoa_grid_index *grid, search *seeking, found_hook *found) {
    search_runs(grid, seeking, found);
}

static const stoa_grid_index *grid_for(stoa_world *world, area in) {
    bool finite = __builtin_isfinite(in.low.x + in.low.y + in.high.x + in.high.y);
    if (finite && in.low.x <= in.high.x && in.low.y <= in.high.y && in.radius >= 0) return grid_of(world);
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A grid query needs finite corners in order, and a radius of 0 or more");
    return NULL;
}

typedef struct listing {
    stoa_grid_hit *hits;
    uint32_t count, capacity;
} listing;

static void add_hit(search *seeking, const entry *found) {
    listing *list = seeking->state;
    if (list->count < list->capacity) list->hits[list->count] = found->hit;
    list->count++;
}

static uint32_t list_area(stoa_world *world, area in, stoa_grid_filter filter, stoa_grid_hit *hits, uint32_t capacity) {
    listing list = {hits, 0, hits ? capacity : 0};
    const stoa_grid_index *grid = grid_for(world, in);
    if (grid) search_area(grid, &(search){world, in, filter, &list, 0}, add_hit);
    return list.count;
}

uint32_t stoa_grid_circle(stoa_world *world, stoa_vec2 centre, float radius, stoa_grid_filter filter,
                          stoa_grid_hit *hits, uint32_t capacity) {
    return list_area(world, (area){centre, centre, radius}, filter, hits, capacity);
}

uint32_t stoa_grid_box(stoa_world *world, stoa_vec2 low, stoa_vec2 high, stoa_grid_filter filter, stoa_grid_hit *hits,
                       uint32_t capacity) {
    return list_area(world, (area){low, high, 0}, filter, hits, capacity);
}

static void keep_nearer(search *seeking, const entry *found) {
    stoa_grid_hit *best = seeking->state;
    float gap = squared_gap(&seeking->area, &found->hit), best_gap = squared_gap(&seeking->area, best);
    if (gap > seeking->area.radius * seeking->area.radius) return;
    if (!best->entity || gap < best_gap || (gap == best_gap && found->hit.entity < best->entity)) *best = found->hit;
}

stoa_grid_hit stoa_grid_nearest(stoa_world *world, stoa_vec2 point, float reach, stoa_grid_filter filter) {
    stoa_grid_hit best = {0};
    const stoa_grid_index *grid = grid_for(world, (area){point, point, reach});
    search seeking = {world, {point, point, -1}, filter, &best, 0};
    while (grid && !best.entity && seeking.area.radius < reach) {
        // Once a search covers every cell, a wider one costs no more.
        float wider = stoa_max(seeking.area.radius * 2, grid->cell_size / 2);
        seeking.area.radius = wider * 2 > grid->cell_size * (float)grid->side ? reach : stoa_min(wider, reach);
        search_area(grid, &seeking, keep_nearer);
    }
    return best;
}

typedef struct pairing {
    const entry *a;
    stoa_grid_filter first, second;
    stoa_grid_pair_hook *visit;
    void *state;
} pairing;

STOA_INLINE void visit_pair(search *seeking, const entry *b) {
    const pairing *pair = seeking->state;
    // Two that pass both filters are each found from the other.
    bool both_ways = passes(b, &pair->first) && passes(pair->a, &pair->second);
    if (b == pair->a || b->scene != pair->a->scene || (both_ways && b < pair->a)) return;
    if (stoa_is_alive_(seeking->world, pair->a->hit.entity))
        pair->visit(seeking->world, &pair->a->hit, &b->hit, pair->state);
}

void stoa_grid_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second, stoa_grid_pair_hook *visit,
                     void *state) {
    const stoa_grid_index *grid = visit ? grid_of(world) : NULL;
    bool alike = first.layers == second.layers && first.scene == second.scene && first.except == second.except;
    for (uint32_t i = 0; grid && i < grid->count; i++) {
        pairing pair = {&grid->entries[i], first, second, visit, state};
        if (!passes(pair.a, &first)) continue;
        stoa_vec2 centre = {pair.a->hit.x, pair.a->hit.y};
        search_runs(grid, &(search){world, {centre, centre, pair.a->hit.radius}, second, &pair, alike ? i + 1 : 0},
                    visit_pair);
    }
}

STOA_BUNDLE(stoa_grid, .states = STOA_KINDS(Grid, stoa_grid_index), .components = STOA_LIST(Spatial),
            .queries = STOA_LIST(stoa_collect_spatial, stoa_watch_spatial));
