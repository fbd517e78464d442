// What the grid has in an area, or nearest to a point.
#include "grid_index.h"

typedef struct search {
    stoa_world *world;
    area area;
    stoa_grid_filter filter;
    void (*found)(struct search *seeking, const grid_entry *found);
    void *state;
} search;

static float squared_gap(const area *from, const stoa_grid_hit *hit) {
    float dx = stoa_max(stoa_max(from->low.x - hit->x, hit->x - from->high.x), 0);
    float dy = stoa_max(stoa_max(from->low.y - hit->y, hit->y - from->high.y), 0);
    return dx * dx + dy * dy;
}

STOA_INLINE void search_run(const stoa_grid_index *grid, void *context, uint32_t at, uint32_t end) {
    search *seeking = context;
    for (; at < end; at += STOA_LANES) {
        for (uint32_t lanes = touching(&seeking->area, &grid->entries[at], end - at); lanes; lanes &= lanes - 1) {
            const grid_entry *near = &grid->entries[at + (uint32_t)__builtin_ctz(lanes)];
            if (passes(near, &seeking->filter) && stoa_is_alive_(seeking->world, near->hit.entity))
                seeking->found(seeking, near);
        }
    }
}

STOA_NOINLINE static void search_area(const stoa_grid_index *grid, search *seeking) {
    each_run(grid, &seeking->area, seeking->filter.layers, search_run, seeking);
}

static const stoa_grid_index *grid_for(stoa_world *world, area in) {
    bool finite = __builtin_isfinite(in.low.x + in.low.y + in.high.x + in.high.y);
    if (finite && in.low.x <= in.high.x && in.low.y <= in.high.y && in.radius >= 0) return stoa_grid_of(world);
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A grid query needs finite corners in order, and a radius of 0 or more");
    return NULL;
}

typedef struct listing {
    stoa_grid_hit *hits;
    uint32_t count, capacity;
} listing;

static void add_hit(search *seeking, const grid_entry *found) {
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

static void keep_nearer(search *seeking, const grid_entry *found) {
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
