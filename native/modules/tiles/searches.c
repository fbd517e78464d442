// A* and flow fields. Both search from the goal, so each cell's mark is its first step towards that.
//
// Costs are small whole numbers, so the open list is a ring of buckets, one for each estimate, and needs no sorting.
#include "costs.h"

enum {
    BUCKETS = 2048, // more than an estimate can grow by in one step
    REACHED = 8,    // a mark has a step, and these
    CLOSED = 16,
};

typedef enum search_guide {
    FLOOD,
    EVEN_FLOOD, // as if every cost were 1
    BY_DISTANCE,
    BY_LANDMARKS,
} search_guide;

// Bearings count in these, so that more fit.
static inline uint32_t unit_of(const stoa_cost_grid *grid) {
    return grid->step_count == 8 ? 1 : STOA_STRAIGHT;
}

// No way between two cells is cheaper.
static inline uint32_t estimate(const stoa_cost_grid *grid, const stoa_bearings *bearings, search_guide guide,
                                uint32_t from, uint32_t to) {
    if (guide < BY_DISTANCE) return 0;
    if (guide == BY_LANDMARKS) {
        typedef uint16_t lanes __attribute__((vector_size(sizeof(stoa_bearings))));
        lanes a, b;
        memcpy(&a, bearings + from, sizeof a);
        memcpy(&b, bearings + to, sizeof b);
        const lanes ahead = (lanes)(a > b), gaps = ((a - b) & ahead) | ((b - a) & ~ahead);
        uint16_t most = 0;
        for (int i = 0; i < STOA_LANDMARKS; i++) most = gaps[i] > most ? gaps[i] : most;
        return most * unit_of(grid);
    }
    const uint32_t mask = (1u << grid->shift) - 1;
    const uint32_t x = (uint32_t)__builtin_abs((int32_t)(from & mask) - (int32_t)(to & mask));
    const uint32_t y = (uint32_t)__builtin_abs((int32_t)(from >> grid->shift) - (int32_t)(to >> grid->shift));
    const uint32_t aside = grid->staggered ? 0 : grid->step_count == 8 ? STOA_DIAGONAL - STOA_STRAIGHT : STOA_STRAIGHT;
    return STOA_STRAIGHT * (x > y ? x : y) + aside * (x > y ? y : x);
}

// Marks cells until it comes to `start`. Returns false if there is no way, or no memory.
__attribute__((always_inline)) static inline bool search(stoa_world *world, stoa_searches *own,
                                                         const stoa_cost_grid *of, search_guide guide, bool four_ways,
                                                         uint32_t goal, uint32_t start, uint8_t *restrict marks) {
    const stoa_cost_grid grid = *of;
    own->spent.count = own->open.count = 0;
    if (!stoa_reserve(world, own->spent, grid.costs.count) || !stoa_reserve(world, own->open, 1024)) return false;
    // Zero stands for no entry.
    own->open.count = 1;
    const uint8_t *restrict costs = grid.costs.items;
    const stoa_bearings *restrict bearings = own->bearings.items;
    uint32_t *restrict spent = own->spent.items;
    stoa_open_cell *open = own->open.items;
    uint32_t heads[BUCKETS] = {0}, unused = 0, waiting = 0,
             level = estimate(&grid, bearings, guide, goal, start) / (four_ways ? STOA_STRAIGHT : 1);
    memset(marks, 0, grid.costs.count);
    marks[goal] = REACHED;
    spent[goal] = 0;
    for (uint32_t cell = goal;;) {
        if (cell == start) return true;
        if (!(marks[cell] & CLOSED)) {
            marks[cell] |= CLOSED;
            if (own->open.capacity - own->open.count < 8) {
                if (!stoa_reserve(world, own->open, own->open.count)) return false;
                open = own->open.items;
            }
            const stoa_grid_step *steps = four_ways ? grid.steps[0] : stoa_steps_from(&grid, cell);
            const uint32_t here = spent[cell], cost = guide == EVEN_FLOOD ? 1 : costs[cell];
            for (uint32_t i = 0; i < (four_ways ? 4 : grid.step_count); i++) {
                const uint32_t next = cell + (uint32_t)steps[i].offset;
                if (!costs[next] || marks[next] & CLOSED) continue;
                if (!four_ways &&
                    !(costs[cell + (uint32_t)steps[i].sides[0]] && costs[cell + (uint32_t)steps[i].sides[1]]))
                    continue;
                const uint32_t total = here + cost * (four_ways ? STOA_STRAIGHT : steps[i].length);
                if (marks[next] && spent[next] <= total) continue;
                spent[next] = total;
                marks[next] = (uint8_t)(REACHED | (i ^ 1));
                const uint32_t entry = unused ? unused : own->open.count++;
                uint32_t *head = &heads[(total + estimate(&grid, bearings, guide, next, start)) /
                                        (four_ways ? STOA_STRAIGHT : 1) % BUCKETS];
                if (unused) unused = open[entry].next;
                open[entry] = (stoa_open_cell){next, *head};
                *head = entry;
                waiting++;
            }
        }
        if (!waiting--) return guide < BY_DISTANCE;
        while (!heads[level % BUCKETS]) level++;
        const uint32_t entry = heads[level % BUCKETS];
        cell = open[entry].cell;
        heads[level % BUCKETS] = open[entry].next;
        open[entry].next = unused;
        unused = entry;
    }
}

static bool flood(stoa_world *world, stoa_searches *own, const stoa_cost_grid *grid, search_guide guide, uint32_t goal,
                  uint8_t *marks) {
    return search(world, own, grid, guide == FLOOD ? FLOOD : EVEN_FLOOD, false, goal, 0, marks);
}

// An open cell in what is probably the largest of the grid's regions.
static uint32_t main_region(stoa_world *world, stoa_searches *own, const stoa_cost_grid *grid) {
    uint32_t best = 0, most = 0;
    for (uint32_t quarter = 0; quarter < 4 && 2 * most < grid->columns * grid->rows; quarter++) {
        uint32_t cell = grid->costs.count / 4 * quarter, reached = 0;
        while (cell < grid->costs.count && !grid->costs.items[cell]) cell++;
        if (cell == grid->costs.count || (most && own->marks.items[cell]) ||
            !flood(world, own, grid, EVEN_FLOOD, cell, own->marks.items))
            continue;
        for (uint32_t i = 0; i < grid->costs.count; i++) reached += own->marks.items[i] != 0;
        if (reached <= most) continue;
        most = reached;
        best = cell;
    }
    return best;
}

// Each landmark is the cell that is furthest from those before it. The first round only finds the first.
static bool survey(stoa_world *world, stoa_searches *own, const stoa_cost_grid *grid) {
    if (own->surveyed == grid->key) return true;
    own->surveyed = 0;
    uint32_t landmark = stoa_reserve(world, own->bearings, grid->costs.count) ? main_region(world, own, grid) : 0;
    for (int round = 0; round <= STOA_LANDMARKS; round++) {
        if (!landmark || !flood(world, own, grid, EVEN_FLOOD, landmark, own->marks.items)) return false;
        const int lane = round ? round - 1 : 0;
        for (uint32_t cell = 0, furthest = 0; cell < grid->costs.count; cell++) {
            if (!grid->costs.items[cell]) continue;
            uint16_t *to = own->bearings.items[cell].to;
            uint32_t nearest = own->marks.items[cell] ? own->spent.items[cell] / unit_of(grid) : 0;
            to[lane] = (uint16_t)(nearest < UINT16_MAX ? nearest : UINT16_MAX);
            for (int i = 0; i < lane; i++) nearest = to[i] < nearest ? to[i] : nearest;
            if (nearest <= furthest) continue;
            furthest = nearest;
            landmark = cell;
        }
    }
    own->surveyed = grid->key;
    return true;
}

static uint32_t step_on(const stoa_cost_grid *grid, const uint8_t *marks, uint32_t cell) {
    return cell + (uint32_t)stoa_steps_from(grid, cell)[marks[cell] % REACHED].offset;
}

// Whether every cell that the line between two middles touches is open, and costs no more than `most`.
static bool is_in_sight(const stoa_cost_grid *grid, uint32_t from, uint32_t to, uint8_t most) {
    const stoa_cell a = stoa_cell_of_index(grid, from), b = stoa_cell_of_index(grid, to);
    const int32_t across = __builtin_abs(b.column - a.column), down = __builtin_abs(b.row - a.row);
    const uint32_t x = b.column < a.column ? -1u : 1u, y = (b.row < a.row ? -1u : 1u) << grid->shift;
    const uint8_t *costs = grid->costs.items;
    for (int32_t error = across - down; from != to;) {
        const bool along_x = error >= 0, along_y = error <= 0;
        if (along_x && along_y && !(costs[from + x] && costs[from + y])) return false;
        from += along_x * x + along_y * y;
        error += 2 * (along_y * across - along_x * down);
        if (!costs[from] || costs[from] > most) return false;
    }
    return true;
}

uint32_t stoa_tile_path(stoa_world *world, stoa_entity layer, stoa_cell from, stoa_cell to, stoa_path_options options,
                        stoa_cell *cells, uint32_t capacity) {
    stoa_searches *own = stoa_tiles_state(world, STOA_KIND(stoa_searches), "find a path");
    const stoa_cost_grid *grid = own ? stoa_costs_of(world, own, layer, options, (stoa_cell[]){from, to}) : NULL;
    const uint32_t start = grid ? stoa_open_index(grid, from) : 0, goal = start ? stoa_open_index(grid, to) : 0;
    if (!goal || !stoa_reserve(world, own->marks, grid->costs.count)) return 0;
    uint8_t *marks = own->marks.items;
    if (options.landmarks && !survey(world, own, grid)) return 0;
    // Each of these is a loop of its own.
#define SEARCH(guide)                                                                                      \
    (grid->step_count == 4 && !grid->staggered ? search(world, own, grid, guide, true, goal, start, marks) \
                                               : search(world, own, grid, guide, false, goal, start, marks))
    const bool found = options.landmarks ? SEARCH(BY_LANDMARKS) : SEARCH(BY_DISTANCE);
#undef SEARCH
    uint32_t count = 0;
    for (uint32_t cell = start; found;) {
        if (cells && count < capacity) cells[count] = stoa_cell_of_index(grid, cell);
        count++;
        if (cell == goal) break;
        const uint32_t last = cell;
        cell = step_on(grid, marks, cell);
        for (uint8_t least = grid->costs.items[cell]; options.smooth && !grid->staggered && cell != goal;) {
            const uint32_t next = step_on(grid, marks, cell);
            if (grid->costs.items[next] < least) least = grid->costs.items[next];
            if (!is_in_sight(grid, last, next, least)) break;
            cell = next;
        }
    }
    return count;
}

static const uint8_t *flow_towards(stoa_world *world, stoa_searches *own, const stoa_cost_grid *grid, uint32_t goal) {
    const uint64_t key = stoa_stir(grid->key, goal) | 1;
    stoa_flow_field *field = own->fields, *end = field + STOA_FEWEST_FLOW_FIELDS + own->more_fields;
    for (stoa_flow_field *other = field; other < end && field->key != key; other++) {
        if (other->key == key || other->used < field->used) field = other;
    }
    // Goals that took turns in too few fields would each be flooded again in every step.
    if (field->key && field->key != key && field->tick == stoa_tick(world) && end < own->fields + STOA_FLOW_FIELDS) {
        field = end;
        own->more_fields++;
    }
    field->used = ++own->uses;
    field->tick = stoa_tick(world);
    if (field->key == key) return field->steps.items;
    field->key = 0;
    if (!stoa_reserve(world, field->steps, grid->costs.count) ||
        !flood(world, own, grid, FLOOD, goal, field->steps.items))
        return NULL;
    field->key = key;
    return field->steps.items;
}

static stoa_vec2 middle_of(const stoa_cost_grid *grid, uint32_t index) {
    const stoa_vec2 corner = stoa_cell_corner(&grid->layout, stoa_cell_of_index(grid, index));
    return (stoa_vec2){corner.x + grid->layout.size.x / 2, corner.y + grid->layout.size.y / 2};
}

// The nearest neighbour of a blocked cell from which there is a way, or zero.
static uint32_t way_out(const stoa_cost_grid *grid, const uint8_t *marks, stoa_cell cell, stoa_vec2 point) {
    const uint32_t x = (uint32_t)cell.column - (uint32_t)grid->corner.column;
    const uint32_t y = (uint32_t)cell.row - (uint32_t)grid->corner.row, at = (y << grid->shift) + x;
    uint32_t best = 0;
    float least = __builtin_inff();
    for (uint32_t i = 0; x - 1 < grid->columns && y - 1 < grid->rows && i < grid->step_count; i++) {
        const stoa_grid_step *step = &stoa_steps_from(grid, at)[i];
        const uint32_t next = at + (uint32_t)step->offset;
        if (step->length != STOA_STRAIGHT || !grid->costs.items[next] || !marks[next]) continue;
        const stoa_vec2 middle = middle_of(grid, next);
        const float gap = (middle.x - point.x) * (middle.x - point.x) + (middle.y - point.y) * (middle.y - point.y);
        if (gap < least) least = gap, best = next;
    }
    return best;
}

void stoa_follow_flow(stoa_world *world, stoa_entity layer, stoa_vec2 goal, stoa_path_options options, uint32_t count,
                      const float *x, const float *y, float *direction_x, float *direction_y) {
    if (!x || !y || !direction_x || !direction_y) return;
    stoa_searches *own = stoa_tiles_state(world, STOA_KIND(stoa_searches), "follow a flow");
    const stoa_cell cell = own ? stoa_cell_at(world, layer, goal) : (stoa_cell){0};
    const stoa_cost_grid *grid = own ? stoa_costs_of(world, own, layer, options, (stoa_cell[]){cell, cell}) : NULL;
    const uint32_t end = grid ? stoa_open_index(grid, cell) : 0;
    const uint8_t *marks = end ? flow_towards(world, own, grid, end) : NULL;
    const stoa_pose pose = marks ? stoa_world_pose(world, layer) : (stoa_pose){0};
    const float cosine = stoa_cos(pose.rotation), sine = stoa_sin(pose.rotation);
    for (uint32_t i = 0; i < count; i++) {
        const stoa_vec2 from = {x[i] - pose.x, y[i] - pose.y};
        stoa_vec2 way = {goal.x - x[i], goal.y - y[i]};
        direction_x[i] = direction_y[i] = 0;
        if (!marks) continue;
        const stoa_vec2 inside = {(from.x * cosine + from.y * sine) / pose.scale_x,
                                  (from.y * cosine - from.x * sine) / pose.scale_y};
        const stoa_cell here = stoa_cell_in(&grid->layout, inside);
        const uint32_t at = stoa_open_index(grid, here);
        if (at != end) {
            const uint32_t next = !at ? way_out(grid, marks, here, inside) : marks[at] ? step_on(grid, marks, at) : 0;
            if (!next) continue;
            const stoa_vec2 middle = middle_of(grid, next), to = {middle.x * pose.scale_x, middle.y * pose.scale_y};
            way = (stoa_vec2){to.x * cosine - to.y * sine - from.x, to.x * sine + to.y * cosine - from.y};
        }
        const float length = stoa_sqrt(way.x * way.x + way.y * way.y);
        if (!(length > 0)) continue;
        direction_x[i] = way.x / length;
        direction_y[i] = way.y / length;
    }
}
