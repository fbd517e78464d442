// The grid's cells wrap around, so it covers a world of any size with about as many cells as there are entities.
// Entities are sorted by the cell of their centre, which makes each row of a query one run of the array.
#include "stoa/2d/grid.h"

#include "bundles.h"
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

typedef struct search search;
struct search {
    stoa_world *world;
    area area;
    stoa_grid_filter filter;
    void (*found)(search *search, const entry *found);
    void *state;
};

static bool passes(const entry *candidate, const stoa_grid_filter *filter) {
    return (!filter->layers || candidate->layers & filter->layers) &&
           (!filter->scene || candidate->scene == filter->scene) && candidate->hit.entity != filter->except;
}

static float squared_gap(const area *from, const stoa_grid_hit *hit) {
    float dx = stoa_max(stoa_max(from->low.x - hit->x, hit->x - from->high.x), 0);
    float dy = stoa_max(stoa_max(from->low.y - hit->y, hit->y - from->high.y), 0);
    return dx * dx + dy * dy;
}

static void search_cells(const stoa_grid_index *grid, search *seeking, uint32_t first, uint32_t end) {
    for (const entry *at = &grid->entries[grid->ends[first]]; at < &grid->entries[grid->ends[end]]; at++) {
        float reach = seeking->area.radius + at->hit.radius;
        if (squared_gap(&seeking->area, &at->hit) > reach * reach || !passes(at, &seeking->filter)) continue;
        if (stoa_alive(seeking->world, at->hit.entity)) seeking->found(seeking, at);
    }
}

static uint32_t span(const stoa_grid_index *grid, float low, float high) {
    uint32_t cells = (uint32_t)(cell_along(grid, high) - cell_along(grid, low)) + 1;
    return cells < grid->side ? cells : grid->side;
}

static void search_area(const stoa_grid_index *grid, search *seeking) {
    const area *in = &seeking->area;
    uint32_t side = grid->side, mask = side - 1;
    // The margin is a little wide, so that rounding can't lose what only just touches.
    float margin = (in->radius + grid->widest) * 1.001f;
    uint32_t left = (uint32_t)cell_along(grid, in->low.x - margin) & mask;
    uint32_t bottom = (uint32_t)cell_along(grid, in->low.y - margin);
    uint32_t right = left + span(grid, in->low.x - margin, in->high.x + margin);
    for (uint32_t i = 0, rows = span(grid, in->low.y - margin, in->high.y + margin); i < rows; i++) {
        uint32_t row = ((bottom + i) & mask) * side;
        search_cells(grid, seeking, row + left, row + (right < side ? right : side));
        if (right > side) search_cells(grid, seeking, row, row + right - side);
    }
    search_cells(grid, seeking, side * side, side * side + 1);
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
    if (grid) search_area(grid, &(search){world, in, filter, add_hit, &list});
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
    search seeking = {world, {point, point, -1}, filter, keep_nearer, &best};
    while (grid && !best.entity && seeking.area.radius < reach) {
        // Once a search covers every cell, a wider one costs no more.
        float wider = stoa_max(seeking.area.radius * 2, grid->cell_size / 2);
        seeking.area.radius = wider * 2 > grid->cell_size * (float)grid->side ? reach : stoa_min(wider, reach);
        search_area(grid, &seeking);
    }
    return best;
}

typedef struct pairing {
    const entry *a;
    stoa_grid_filter first, second;
    stoa_grid_pair_hook *visit;
    void *state;
} pairing;

static void visit_pair(search *seeking, const entry *b) {
    const pairing *pair = seeking->state;
    // Two that pass both filters are each found from the other.
    bool both_ways = passes(b, &pair->first) && passes(pair->a, &pair->second);
    if (b == pair->a || b->scene != pair->a->scene || (both_ways && b < pair->a)) return;
    if (stoa_alive(seeking->world, pair->a->hit.entity))
        pair->visit(seeking->world, &pair->a->hit, &b->hit, pair->state);
}

void stoa_grid_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second, stoa_grid_pair_hook *visit,
                     void *state) {
    const stoa_grid_index *grid = visit ? grid_of(world) : NULL;
    for (uint32_t i = 0; grid && i < grid->count; i++) {
        pairing pair = {&grid->entries[i], first, second, visit, state};
        if (!passes(pair.a, &first)) continue;
        stoa_vec2 centre = {pair.a->hit.x, pair.a->hit.y};
        search_area(grid, &(search){world, {centre, centre, pair.a->hit.radius}, second, visit_pair, &pair});
    }
}

STOA_BUNDLE(stoa_grid, .states = STOA_KINDS(Grid, stoa_grid_index), .components = STOA_LIST(Spatial),
            .queries = STOA_LIST(stoa_collect_spatial, stoa_watch_spatial));
