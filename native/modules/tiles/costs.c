#include "costs.h"

enum {
    KNOWN_COSTS = 1024
};

void stoa_free_searches(stoa_world *world, void *state) {
    const stoa_searches *own = state;
    for (int i = 0; i < STOA_COST_GRIDS; i++) stoa_release(world, own->grids[i].costs.items);
    for (int i = 0; i < STOA_FLOW_FIELDS; i++) stoa_release(world, own->fields[i].steps.items);
    void *owned[] = {own->shapes.items, own->spent.items, own->marks.items, own->open.items, own->bearings.items};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) stoa_release(world, owned[i]);
}

// Where several give a cost, the highest counts, and zero is above all.
static uint8_t cost_of_tile(stoa_world *world, const stoa_searches *own, stoa_entity layer, uint16_t layers,
                            uint32_t number) {
    for (const stoa_tile_shape *shape = own->shapes.items; shape < own->shapes.items + own->shapes.count; shape++) {
        const bool blocks = !shape->shape.trigger && !shape->shape.one_way && shape->shape.layers & layers;
        if (blocks && stoa_shapes_tile(world, shape, layer, number)) return 0;
    }
    uint8_t most = 1;
    STOA_EACH_SERVING(world, entity, TileCost, layer) {
        if (number < stoa_get(world, entity, TileCost.first) || number > stoa_get(world, entity, TileCost.last))
            continue;
        const uint8_t cost = stoa_get(world, entity, TileCost.cost);
        if (most && (!cost || cost > most)) most = cost;
    }
    return most;
}

static void include_cell(stoa_cell ends[2], int32_t column, int32_t row) {
    if (column < ends[0].column) ends[0].column = column;
    if (column > ends[1].column) ends[1].column = column;
    if (row < ends[0].row) ends[0].row = row;
    if (row > ends[1].row) ends[1].row = row;
}

// The box around a layer's tiles.
static void measure_tiles(stoa_world *world, stoa_entity layer, stoa_cell ends[2]) {
    STOA_EACH_CHILD(world, child, layer) {
        if (!stoa_has(world, child, TileChunk)) continue;
        const stoa_cell place = {stoa_get(world, child, TileChunk.column), stoa_get(world, child, TileChunk.row)};
        if (stoa_abs((float)place.column) + stoa_abs((float)place.row) > STOA_MAX_CELL) continue;
        const stoa_chunk_tiles chunk = stoa_tiles_of_chunk(world, layer, place);
        for (int32_t i = 0; chunk.digits && i < STOA_CHUNK_CELLS; i++) {
            if (!stoa_tile_in(&chunk, (uint32_t)i)) continue;
            include_cell(ends, place.column * STOA_TILE_CHUNK + i % STOA_TILE_CHUNK,
                         place.row * STOA_TILE_CHUNK + i / STOA_TILE_CHUNK);
        }
    }
}

static void list_steps(stoa_cost_grid *grid, bool diagonal) {
    const stoa_tile_layout *layout = &grid->layout;
    const int32_t pitch = 1 << grid->shift;
    grid->staggered = layout->stagger.x + layout->stagger.y > 0;
    grid->step_count = grid->staggered ? (layout->side > 0 ? 6 : 4) : diagonal ? 8 : 4;
    if (!grid->staggered) {
        const int32_t ways[8][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, -1}, {1, -1}, {-1, 1}};
        for (int i = 0; i < 8; i++) {
            const int32_t x = ways[i][0], y = ways[i][1] * pitch;
            grid->steps[0][i] =
                i < 4 ? (stoa_grid_step){x + y, {0}, STOA_STRAIGHT} : (stoa_grid_step){x + y, {x, y}, STOA_DIAGONAL};
        }
        return;
    }
    const int32_t next = layout->columns ? 1 : pitch, beside = layout->columns ? pitch : 1;
    for (int32_t moved = 0; moved < 2; moved++) {
        const int32_t after = moved * beside, before = after - beside;
        const int32_t offsets[] = {next + after, -next + before, next + before, -next + after, beside, -beside};
        for (int i = 0; i < 6; i++) grid->steps[moved][i] = (stoa_grid_step){offsets[i], {0}, STOA_STRAIGHT};
    }
}

static bool fill_costs(stoa_world *world, stoa_searches *own, stoa_cost_grid *grid, stoa_entity layer,
                       uint16_t layers) {
    const size_t size = (size_t)(grid->rows + 2) << grid->shift;
    grid->costs.count = 0;
    if (!stoa_reserve(world, grid->costs, size)) return false;
    // Each has a number plus 1, and its cost in the low byte.
    uint32_t known[KNOWN_COSTS] = {0};
    grid->costs.count = (uint32_t)size;
    memset(grid->costs.items, 0, size);
    const stoa_cell first = {grid->corner.column + 1, grid->corner.row + 1};
    const stoa_cell end = {first.column + (int32_t)grid->columns, first.row + (int32_t)grid->rows};
    for (int32_t top = stoa_chunk_along(first.row); top <= stoa_chunk_along(end.row - 1); top++) {
        for (int32_t left = stoa_chunk_along(first.column); left <= stoa_chunk_along(end.column - 1); left++) {
            const stoa_chunk_tiles chunk = stoa_tiles_of_chunk(world, layer, (stoa_cell){left, top});
            for (int32_t i = 0; i < STOA_CHUNK_CELLS; i++) {
                const uint32_t x = (uint32_t)(left * STOA_TILE_CHUNK + i % STOA_TILE_CHUNK - first.column);
                const uint32_t y = (uint32_t)(top * STOA_TILE_CHUNK + i / STOA_TILE_CHUNK - first.row);
                if (x >= grid->columns || y >= grid->rows) continue;
                const uint32_t number = stoa_tile_in(&chunk, (uint32_t)i) & STOA_TILE_NUMBER;
                uint32_t *entry = &known[number % KNOWN_COSTS];
                if (*entry >> 8 != number + 1)
                    *entry = (number + 1) << 8 | cost_of_tile(world, own, layer, layers, number);
                grid->costs.items[((y + 1) << grid->shift) + x + 1] = (uint8_t)*entry;
            }
        }
    }
    return true;
}

// Most changes of tiles leave the costs as they were, and then the flow fields and landmarks still hold.
static uint64_t key_of(const stoa_cost_grid *grid) {
    const uint32_t shape[] = {grid->corner.column, grid->corner.row, grid->columns, grid->step_count};
    uint64_t key = stoa_stir_layout(grid->rows, &grid->layout);
    for (size_t i = 0; i < sizeof shape / sizeof *shape; i++) key = stoa_stir(key, shape[i]);
    for (uint32_t at = 0, word; at < grid->costs.count; at += sizeof word) {
        memcpy(&word, grid->costs.items + at, sizeof word);
        key = stoa_stir(key, word);
    }
    return key | 1;
}

static bool same_cell(stoa_cell a, stoa_cell b) {
    return a.column == b.column && a.row == b.row;
}

const stoa_cost_grid *stoa_costs_of(stoa_world *world, stoa_searches *own, stoa_entity layer, stoa_path_options options,
                                    const stoa_cell also[2]) {
    if (!stoa_require_layer(world, layer)) return NULL;
    const stoa_tile_layout layout = stoa_tile_layout_of(world, layer);
    const CellArea area = stoa_get(world, layer, TileLayer.area);
    const uint16_t layers = options.layers ? options.layers : 0xffff;
    uint64_t key = stoa_list_tile_shapes(world, stoa_get_cell, &own->shapes);
    STOA_EACH_SERVING(world, entity, TileCost, layer) {
        key += stoa_stir(stoa_get(world, entity, TileCost.first) * 65536u + stoa_get(world, entity, TileCost.last),
                         (uint64_t)stoa_get(world, entity, TileCost.cost) << 32);
    }
    const uint64_t parts[] = {layer,
                              stoa_parent_of(world, layer),
                              stoa_tiles_revision(world),
                              layers * 2u + options.diagonal,
                              (uint32_t)area.column,
                              (uint32_t)area.row,
                              area.columns,
                              area.rows};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) key = stoa_stir(key, parts[i]);
    key = stoa_stir_layout(key, &layout);

    stoa_cost_grid *grid = own->grids;
    for (stoa_cost_grid *other = own->grids; other < own->grids + STOA_COST_GRIDS && grid->source != key; other++) {
        if (other->source == key || other->used < grid->used) grid = other;
    }
    grid->used = ++own->uses;
    const bool bounded = area.columns && area.rows;
    if (grid->source != key) {
        *grid = (stoa_cost_grid){.source = key,
                                 .used = grid->used,
                                 .layout = layout,
                                 .costs = grid->costs,
                                 .tiles = {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}}};
        if (!bounded) measure_tiles(world, layer, grid->tiles);
    }
    stoa_cell ends[2] = {grid->tiles[0], grid->tiles[1]};
    for (int i = 0; i < 2; i++) include_cell(ends, also[i].column, also[i].row);
    // There is a way round the outermost tiles.
    const int64_t columns = bounded ? area.columns : (int64_t)ends[1].column - ends[0].column + 3;
    const int64_t rows = bounded ? area.rows : (int64_t)ends[1].row - ends[0].row + 3;
    const int64_t left = bounded ? area.column : (int64_t)ends[0].column - 1,
                  top = bounded ? area.row : (int64_t)ends[0].row - 1;
    if ((double)columns * (double)rows > STOA_MAX_SEARCH_CELLS ||
        stoa_max(stoa_abs((float)left), stoa_abs((float)top)) > STOA_MAX_CELL) {
        stoa_raise(world, STOA_ERROR_LIMIT,
                   "A search of %.0f by %.0f cells of %s goes past STOA_MAX_SEARCH_CELLS or STOA_MAX_CELL",
                   (double)columns, (double)rows, stoa_mention_of(world, layer).text);
        return NULL;
    }
    const stoa_cell corner = {(int32_t)left - 1, (int32_t)top - 1};
    if (grid->key && same_cell(corner, grid->corner) && grid->columns == columns && grid->rows == rows) return grid;
    grid->key = 0;
    grid->corner = corner;
    grid->columns = (uint32_t)columns;
    grid->rows = (uint32_t)rows;
    for (grid->shift = 0; 1u << grid->shift < grid->columns + 2;) grid->shift++;
    list_steps(grid, options.diagonal);
    if (!fill_costs(world, own, grid, layer, layers)) return NULL;
    grid->key = key_of(grid);
    return grid;
}

uint32_t stoa_open_index(const stoa_cost_grid *grid, stoa_cell cell) {
    const uint32_t x = (uint32_t)cell.column - (uint32_t)grid->corner.column,
                   y = (uint32_t)cell.row - (uint32_t)grid->corner.row;
    return x <= grid->columns && y <= grid->rows && grid->costs.items[(y << grid->shift) + x] ? (y << grid->shift) + x
                                                                                              : 0;
}
