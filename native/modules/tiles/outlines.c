// In a game with physics, gives each chunk of solid tiles its chains. An edge counts wherever no other lies against it,
// in the chunk or beside it, and the edges that are left are joined and straightened.
#include "shapes.h"

#include "../render/ears.h"

enum {
    GATHERED_SIDE = STOA_TILE_CHUNK + 2
};

// It is solid on its right.
typedef struct tile_edge {
    stoa_vec2 from, to;
    uint16_t layers;
    bool covers, used;
} tile_edge;

typedef struct stoa_outliner {
    stoa_tile_shapes shapes;
    STOA_VECTOR(tile_edge) edges, near, open;
    uint32_t starts[GATHERED_SIDE * GATHERED_SIDE + 1]; // of each cell's edges, and the end of the last
    STOA_VECTOR(stoa_vec2) chain;
    STOA_VECTOR(stoa_entity) former; // the chunk's chains that none has taken the place of yet
    uint64_t rules;                  // a hash of all that the outlines follow from, besides tiles
    uint64_t revision;               // of the tiles
} stoa_outliner;

static void free_outliner(stoa_world *world, void *state) {
    const stoa_outliner *own = state;
    void *owned[] = {own->shapes.items, own->edges.items, own->near.items,
                     own->open.items,   own->chain.items, own->former.items};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) stoa_release(world, owned[i]);
}
STOA_SCRATCH(stoa_outliner, free_outliner);

static void add_tile_edges(stoa_world *world, stoa_outliner *own, const stoa_tile_shape *shape,
                           const stoa_polygon *polygon) {
    const bool line = shape->shape.form == STOA_SHAPE_OF_LINE;
    for (uint32_t i = 0; i + line < polygon->count && stoa_reserve(world, own->edges, 2); i++) {
        const stoa_vec2 ends[] = {polygon->points[(i + 1) % polygon->count], polygon->points[i]};
        for (int side = 0; side <= line; side++) {
            tile_edge edge = {ends[side], ends[!side], shape->shape.layers, !line && !shape->shape.one_way, false};
            if (!shape->shape.one_way || edge.to.x > edge.from.x) own->edges.items[own->edges.count++] = edge;
        }
    }
}

// Those of a chunk's tiles, and of the tiles around it.
static void gather_edges(stoa_world *world, stoa_outliner *own, stoa_entity layer, const stoa_tile_layout *layout,
                         stoa_cell first) {
    uint32_t *end = own->starts + 1;
    own->edges.count = 0;
    for (int32_t row = -1; row <= STOA_TILE_CHUNK; row++) {
        for (int32_t column = -1; column <= STOA_TILE_CHUNK; column++) {
            const stoa_cell cell = {first.column + column, first.row + row};
            const uint32_t tile = stoa_tile(world, layer, cell.column, cell.row);
            const stoa_vec2 corner = stoa_cell_corner(layout, cell);
            for (const stoa_tile_shape *shape = own->shapes.items;
                 tile && shape < own->shapes.items + own->shapes.count; shape++) {
                if (shape->shape.trigger || !stoa_shapes_tile(world, shape, layer, tile)) continue;
                stoa_polygon polygon;
                stoa_trace_tile(world, shape, layout, tile, &polygon);
                stoa_pose_polygon(&polygon, (stoa_pose){corner.x, corner.y, 0, 1, 1});
                add_tile_edges(world, own, shape, &polygon);
            }
            *end++ = own->edges.count;
        }
    }
}

// Adds the parts of an edge that none from `other` on lies against.
static void add_open_parts(stoa_world *world, stoa_outliner *own, tile_edge edge, const tile_edge *other) {
    for (; other < own->near.items + own->near.count; other++) {
        const stoa_vec2 way = {edge.to.x - edge.from.x, edge.to.y - edge.from.y};
        const float length = stoa_abs(way.x) + stoa_abs(way.y), square = way.x * way.x + way.y * way.y;
        if (!other->covers || other->layers != edge.layers ||
            stoa_abs(stoa_turn_of(edge.from, edge.to, other->from)) > STOA_TOUCHING * length ||
            stoa_abs(stoa_turn_of(edge.from, edge.to, other->to)) > STOA_TOUCHING * length)
            continue;
        // It runs the other way, so it covers from its end to its start.
        const float low = ((other->to.x - edge.from.x) * way.x + (other->to.y - edge.from.y) * way.y) / square;
        const float high = ((other->from.x - edge.from.x) * way.x + (other->from.y - edge.from.y) * way.y) / square;
        const float slack = STOA_TOUCHING / length;
        if (!(low < high && low < 1 - slack && high > slack)) continue;
        tile_edge before = edge;
        before.to = other->to;
        if (low > slack) add_open_parts(world, own, before, other + 1);
        if (high >= 1 - slack) return;
        edge.from = other->from;
    }
    if (stoa_reserve(world, own->open, 1)) own->open.items[own->open.count++] = edge;
}

// Adds those of one cell's edges, which only the cells within `reach` can cover.
static void open_cell(stoa_world *world, stoa_outliner *own, int32_t column, int32_t row, int32_t reach) {
    const uint32_t *cell = own->starts + (size_t)row * GATHERED_SIDE + column;
    if (cell[0] == cell[1] || !stoa_reserve(world, own->near, own->edges.count)) return;
    const int32_t left = column > reach ? column - reach : 0;
    const int32_t right = column + reach < GATHERED_SIDE ? column + reach + 1 : GATHERED_SIDE;
    for (int32_t at = row > reach ? row - reach : 0; at <= row + reach && at < GATHERED_SIDE; at++) {
        const uint32_t *starts = own->starts + (size_t)at * GATHERED_SIDE, count = starts[right] - starts[left];
        memcpy(own->near.items + own->near.count, own->edges.items + starts[left], count * sizeof(tile_edge));
        own->near.count += count;
    }
    for (uint32_t i = cell[0]; i < cell[1]; i++) add_open_parts(world, own, own->edges.items[i], own->near.items);
    own->near.count = 0;
}

static bool is_same_point(stoa_vec2 a, stoa_vec2 b) {
    return stoa_abs(a.x - b.x) + stoa_abs(a.y - b.y) <= STOA_TOUCHING;
}

// An unused edge that starts where this one ends or, with `back`, that ends where it starts.
static tile_edge *next_edge(stoa_outliner *own, const tile_edge *edge, bool back) {
    for (tile_edge *next = own->open.items; next < own->open.items + own->open.count; next++) {
        if (next->used || next->layers != edge->layers) continue;
        const bool returns = is_same_point(next->to, edge->from) && is_same_point(next->from, edge->to);
        if (!returns && is_same_point(back ? next->to : next->from, back ? edge->from : edge->to)) return next;
    }
    return NULL;
}

static bool is_straight(stoa_vec2 a, stoa_vec2 b, stoa_vec2 c) {
    return stoa_abs(stoa_turn_of(a, b, c)) <= STOA_TOUCHING * (stoa_abs(c.x - a.x) + stoa_abs(c.y - a.y));
}

static void add_chain_from(stoa_world *world, stoa_outliner *own, stoa_entity chunk, tile_edge *edge) {
    const uint16_t layers = edge->layers;
    if (!stoa_reserve(world, own->chain, own->open.count + 1)) return;
    stoa_vec2 *points = own->chain.items;
    uint32_t count = 1;
    points[0] = edge->from;
    for (; edge && count < STOA_MAX_OUTLINE_POINTS; edge = next_edge(own, edge, false)) {
        edge->used = true;
        count -= count > 1 && is_straight(points[count - 2], points[count - 1], edge->to);
        points[count++] = edge->to;
    }
    const bool loop = count > 3 && is_same_point(points[0], points[count - 1]);
    count -= loop;
    const bool skips_first = loop && is_straight(points[count - 1], points[0], points[1]);
    const stoa_tile_chain chain = {points + skips_first, count - skips_first, loop, layers};
    stoa_colliders_of(world)->add_chain(world, chunk, &chain, own->former.items, own->former.count);
}

static void outline_chunk(stoa_world *world, stoa_outliner *own, stoa_entity layer, stoa_entity chunk) {
    const stoa_tile_layout layout = stoa_tile_layout_of(world, layer);
    gather_edges(world, own, layer, &layout,
                 (stoa_cell){stoa_get(world, chunk, TileChunk.column) * STOA_TILE_CHUNK,
                             stoa_get(world, chunk, TileChunk.row) * STOA_TILE_CHUNK});
    const float overhang = stoa_overhang_in(world, &own->shapes, layer, &layout);
    const int32_t reach = 1 + (int32_t)stoa_clamp(2 * overhang + STOA_TOUCHING, 0, GATHERED_SIDE);
    own->open.count = 0;
    for (int32_t row = 1; row <= STOA_TILE_CHUNK; row++) {
        for (int32_t column = 1; column <= STOA_TILE_CHUNK; column++) open_cell(world, own, column, row, reach);
    }
    uint64_t hash = 0;
    for (const tile_edge *edge = own->open.items; edge < own->open.items + own->open.count; edge++)
        hash += stoa_stir_floats(edge->layers, (float[]){edge->from.x, edge->from.y, edge->to.x, edge->to.y}, 4);
    if (hash == stoa_pending(world, chunk, TileChunk.outline_hash)) return;
    stoa_set(world, chunk, TileChunk.outline_hash, hash);
    own->former.count = 0;
    STOA_EACH_CHILD(world, old, chunk) {
        if (stoa_reserve(world, own->former, 1)) own->former.items[own->former.count++] = old;
    }
    // Those that have a beginning come first, and what is left is loops.
    for (int loops = 0; loops < 2; loops++) {
        for (tile_edge *edge = own->open.items; edge < own->open.items + own->open.count; edge++) {
            if (!edge->used && (loops || !next_edge(own, edge, true))) add_chain_from(world, own, chunk, edge);
        }
    }
    for (uint32_t i = 0; i < own->former.count; i++) {
        if (own->former.items[i]) stoa_destroy(world, own->former.items[i]);
    }
}

// A hash of what a chunk's outline follows from: its own tiles, and those along its borders.
static uint64_t surroundings_of(stoa_world *world, stoa_entity layer, stoa_cell place, uint64_t hash) {
    static const int32_t first[] = {STOA_TILE_CHUNK - 1, 0, 0}, end[] = {STOA_TILE_CHUNK, STOA_TILE_CHUNK, 1};
    for (int i = 0; i < 9; i++) {
        stoa_chunk_tiles chunk =
            stoa_tiles_of_chunk(world, layer, (stoa_cell){place.column + i % 3 - 1, place.row + i / 3 - 1});
        for (int32_t row = first[i / 3]; row < end[i / 3]; row++) {
            for (int32_t column = first[i % 3]; column < end[i % 3]; column++)
                hash = stoa_stir(hash, stoa_tile_in(&chunk, stoa_index_in_chunk(column, row)));
        }
    }
    return hash;
}

static void update_chunk(stoa_world *world, stoa_outliner *own, stoa_entity layer, stoa_cell place) {
    const stoa_entity chunk = stoa_chunk_at(world, layer, place);
    if (!chunk) return;
    const uint64_t hash = surroundings_of(world, layer, place, own->rules);
    if (hash == stoa_pending(world, chunk, TileChunk.surroundings_hash)) return;
    stoa_set(world, chunk, TileChunk.surroundings_hash, hash);
    outline_chunk(world, own, layer, chunk);
}

STOA_TASK(stoa_outline_tiles, .before = STOA_NAMES("?stoa_simulate"), .state = STOA_KIND(stoa_outliner)) {
    stoa_outliner *own = it.state;
    if (!stoa_colliders_of(world)) return;
    uint64_t rules = stoa_list_tile_shapes(world, stoa_get_cell, &own->shapes);
    STOA_EACH(world, layer, TileLayer) {
        const stoa_tile_layout layout = stoa_tile_layout_of(world, layer);
        rules += stoa_stir_layout(stoa_stir(layer, stoa_parent_of(world, layer)), &layout);
    }
    if (rules == own->rules && stoa_tiles_revision(world) == own->revision) return;
    own->rules = rules;
    own->revision = stoa_tiles_revision(world);
    STOA_EACH(world, layer, TileLayer) {
        bool solid = false;
        for (const stoa_tile_shape *shape = own->shapes.items; shape < own->shapes.items + own->shapes.count; shape++)
            solid |= stoa_serves_layer(world, shape->scene, shape->parent, layer);
        STOA_EACH_CHILD(world, chunk, layer) {
            if (!stoa_has(world, chunk, TileChunk) || (!solid && !stoa_first_child(world, chunk))) continue;
            update_chunk(world, own, layer,
                         (stoa_cell){stoa_get(world, chunk, TileChunk.column), stoa_get(world, chunk, TileChunk.row)});
        }
    }
}

STOA_BUNDLE(stoa_tile_outlines, .systems = STOA_LIST(stoa_outline_tiles));
