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
    uint32_t *cells; ///< of the unsorted
    uint32_t *ends;  ///< of each cell's run, after a leading zero
    uint32_t count, capacity;
    uint32_t side; ///< cells in a row; a power of two
    float cell_size;
    float widest; ///< the largest radius in any cell
} stoa_grid_index;

static void free_index(stoa_world *world, void *index) {
    stoa_release(world, ((stoa_grid_index *)index)->entries);
}

STOA_SCRATCH(stoa_grid_index, free_index);

// The column or row of cells that each coordinate is in, before it wraps.
static stoa_uints cells_along(const stoa_grid_index *grid, stoa_floats at) {
    const stoa_floats farthest = (stoa_floats){0} + 1e9f;
    return stoa_floors(stoa_lesser(stoa_greater(at / grid->cell_size, -farthest), farthest));
}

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
    entry *entries =
        stoa_allocate(world, 2 * sizeof(entry) * capacity + sizeof(uint32_t) * (capacity + side * side + 3));
    if (!entries) return false;
    stoa_release(world, grid->entries);
    grid->entries = entries;
    grid->unsorted = entries + capacity;
    grid->cells = (uint32_t *)(grid->unsorted + capacity);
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
    for (uint32_t i = 0; i < own.count; i++) own.entries[own.ends[own.cells[i] + 1]++] = own.unsorted[i];
    grid->widest = widest;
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
    sort_entries(grid);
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
    void (*found)(struct search *seeking, const entry *found);
    void *state;
} search;

/// Is given the entries from `at` up to `end`.
typedef void run_hook(const stoa_grid_index *grid, void *context, uint32_t at, uint32_t end);

static bool passes(const entry *candidate, const stoa_grid_filter *filter) {
    return (!filter->layers || candidate->layers & filter->layers) &&
           (!filter->scene || candidate->scene == filter->scene) && candidate->hit.entity != filter->except;
}

static float squared_gap(const area *from, const stoa_grid_hit *hit) {
    float dx = stoa_max(stoa_max(from->low.x - hit->x, hit->x - from->high.x), 0);
    float dy = stoa_max(stoa_max(from->low.y - hit->y, hit->y - from->high.y), 0);
    return dx * dx + dy * dy;
}

// A bit for each of four entries that touches an area. Those past `count` are read too, and may lie in `unsorted`.
STOA_INLINE uint32_t touching(const area *in, const entry *at, uint32_t count) {
    stoa_uints parts[STOA_LANES];
    stoa_transpose(stoa_load_uints(&at[0].hit.x), stoa_load_uints(&at[1].hit.x), stoa_load_uints(&at[2].hit.x),
                   stoa_load_uints(&at[3].hit.x), parts);
    stoa_floats x = (stoa_floats)parts[0], y = (stoa_floats)parts[1], reach = (stoa_floats)parts[2] + in->radius;
    stoa_floats dx = stoa_greater(stoa_greater(in->low.x - x, x - in->high.x), (stoa_floats){0});
    stoa_floats dy = stoa_greater(stoa_greater(in->low.y - y, y - in->high.y), (stoa_floats){0});
    return stoa_lane_bits(~(stoa_uints)(dx * dx + dy * dy > reach * reach) &
                          (stoa_uints)((stoa_uints){0, 1, 2, 3} < count));
}

STOA_INLINE void search_run(const stoa_grid_index *grid, void *context, uint32_t at, uint32_t end) {
    search *seeking = context;
    for (; at < end; at += STOA_LANES) {
        for (uint32_t lanes = touching(&seeking->area, &grid->entries[at], end - at); lanes; lanes &= lanes - 1) {
            const entry *near = &grid->entries[at + (uint32_t)__builtin_ctz(lanes)];
            if (passes(near, &seeking->filter) && stoa_is_alive_(seeking->world, near->hit.entity))
                seeking->found(seeking, near);
        }
    }
}

static uint32_t span(const stoa_grid_index *grid, uint32_t low, uint32_t high) {
    uint32_t cells = high - low + 1;
    return cells < grid->side ? cells : grid->side;
}

// Each row of cells is one run, or two where it wraps. The large entries are the last.
STOA_INLINE void each_run(const stoa_grid_index *grid, const area *in, run_hook *hook, void *context) {
    uint32_t side = grid->side, mask = side - 1;
    // The margin is a little wide, so that rounding can't lose what only just touches.
    float margin = (in->radius + grid->widest) * 1.001f;
    const stoa_uints edges = cells_along(grid, (stoa_floats){in->low.x, in->low.y, in->high.x, in->high.y} +
                                                   (stoa_floats){-margin, -margin, margin, margin});
    uint32_t south = edges[1], left = edges[0] & mask, right = left + span(grid, edges[0], edges[2]);
    for (uint32_t y = south, north = south + span(grid, south, edges[3]); y != north; y++) {
        const uint32_t *row = grid->ends + (size_t)(y & mask) * side;
        hook(grid, context, row[left], row[right < side ? right : side]);
        if (right > side) hook(grid, context, row[0], row[right - side]);
    }
    if (grid->ends[side * side] < grid->count) hook(grid, context, grid->ends[side * side], grid->count);
}

STOA_NOINLINE static void search_area(const stoa_grid_index *grid, search *seeking) {
    each_run(grid, &seeking->area, search_run, seeking);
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

// Pairs are found in three stages, each for many entries at once: their runs, what they touch in those, and the visits.
// One loop for all would be full of branches that the processor can't predict.
enum {
    MOST_WAITING = 128
};

typedef struct pairing {
    stoa_world *world;
    stoa_grid_filter first, second;
    stoa_grid_pair_hook *visit;
    void *state;
    bool alike; ///< the filters, so that each pair need only be sought from its first entry
    uint32_t seeker, run_count;
    struct pairing_run {
        uint32_t seeker, at, end;
    } runs[MOST_WAITING];
    struct contact {
        uint32_t seeker, found;
    } contacts[MOST_WAITING + STOA_LANES];
} pairing;

static area area_of(const entry *seeker) {
    stoa_vec2 centre = {seeker->hit.x, seeker->hit.y};
    return (area){centre, centre, seeker->hit.radius};
}

STOA_NOINLINE static void visit_contacts(const stoa_grid_index *grid, const pairing *pairs, uint32_t count) {
    for (const struct contact *each = pairs->contacts, *end = each + count; each != end; each++) {
        const entry *a = &grid->entries[each->seeker], *b = &grid->entries[each->found];
        if (!passes(b, &pairs->second) || a->scene != b->scene) continue;
        // Two that pass both filters are each found from the other.
        if (b <= a && passes(b, &pairs->first) && passes(a, &pairs->second)) continue;
        if (stoa_is_alive_(pairs->world, a->hit.entity) && stoa_is_alive_(pairs->world, b->hit.entity))
            pairs->visit(pairs->world, &a->hit, &b->hit, pairs->state);
    }
}

STOA_NOINLINE static void find_contacts(const stoa_grid_index *grid, pairing *pairs) {
    const entry *entries = grid->entries;
    for (uint32_t index = 0, tested = 0, run_count = pairs->run_count; index < run_count;) {
        uint32_t count = 0;
        while (index < run_count && count < MOST_WAITING) {
            const struct pairing_run run = pairs->runs[index];
            const area around = area_of(&entries[run.seeker]);
            const uint32_t at = run.at + tested, lanes = touching(&around, &entries[at], run.end - at);
            for (uint32_t lane = 0; lane < STOA_LANES; lane++) {
                pairs->contacts[count] = (struct contact){run.seeker, at + lane};
                count += lanes >> lane & 1;
            }
            const uint32_t ended = at + STOA_LANES >= run.end;
            index += ended;
            tested = (tested + STOA_LANES) & (ended - 1);
        }
        visit_contacts(grid, pairs, count);
    }
    pairs->run_count = 0;
}

STOA_INLINE void list_run(const stoa_grid_index *grid, void *context, uint32_t at, uint32_t end) {
    pairing *pairs = context;
    const uint32_t least = pairs->alike ? pairs->seeker + 1 : 0;
    if (at < least) at = least;
    pairs->runs[pairs->run_count] = (struct pairing_run){pairs->seeker, at, end};
    pairs->run_count += at < end;
    if (STOA_UNLIKELY(pairs->run_count == MOST_WAITING)) find_contacts(grid, pairs);
}

void stoa_grid_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second, stoa_grid_pair_hook *visit,
                     void *state) {
    const stoa_grid_index *grid = visit ? grid_of(world) : NULL;
    if (!grid) return;
    pairing pairs = {.world = world, .first = first, .second = second, .visit = visit, .state = state};
    pairs.alike = first.layers == second.layers && first.scene == second.scene && first.except == second.except;
    for (uint32_t i = 0; i < grid->count; i++) {
        if (!passes(&grid->entries[i], &first)) continue;
        const area around = area_of(&grid->entries[pairs.seeker = i]);
        each_run(grid, &around, list_run, &pairs);
    }
    find_contacts(grid, &pairs);
}

STOA_BUNDLE(stoa_grid, .states = STOA_KINDS(Grid, stoa_grid_index), .components = STOA_LIST(Spatial),
            .queries = STOA_LIST(stoa_collect_spatial, stoa_watch_spatial));
