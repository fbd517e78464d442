// Where cells are, for each orientation.
#include "tiles.h"

stoa_tile_layout stoa_tile_layout_of(stoa_world *world, stoa_entity layer) {
    float width = stoa_max(1e-6f, stoa_get(world, layer, TileLayer.tile_width));
    float height = stoa_max(1e-6f, stoa_get(world, layer, TileLayer.tile_height));
    stoa_tile_layout layout = {.size = {width, height}, .across.x = width, .down.y = height, .side = 1};
    Orientation orientation = stoa_get(world, layer, TileLayer.orientation);
    if (orientation == Orientation_orthogonal) return layout;
    if (orientation == Orientation_isometric) {
        return (stoa_tile_layout){.size = layout.size,
                                  .origin.x = -width / 2,
                                  .across = {width / 2, height / 2},
                                  .down = {-width / 2, height / 2}};
    }
    float side = orientation == Orientation_hexagonal ? stoa_max(0, stoa_get(world, layer, TileLayer.hex_side)) : 0;
    layout.columns = stoa_get(world, layer, TileLayer.stagger_columns);
    layout.even = stoa_get(world, layer, TileLayer.stagger_even);
    if (layout.columns) {
        layout.across.x = (width + side) / 2;
        layout.stagger.y = height / 2;
    } else {
        layout.down.y = (height + side) / 2;
        layout.stagger.x = width / 2;
    }
    layout.side = side / (layout.columns ? width : height);
    return layout;
}

stoa_vec2 stoa_rough_cell(const stoa_tile_layout *layout, stoa_vec2 point) {
    const stoa_vec2 across = layout->across, down = layout->down;
    // Where the axes slant, they start at a diamond's top corner.
    double x = point.x, y = point.y, area = (double)across.x * down.y - (double)across.y * down.x;
    double column = (x * down.y - y * down.x) / area, row = (y * across.x - x * across.y) / area;
    return (stoa_vec2){stoa_min(stoa_max(-STOA_MAX_CELL, (float)column), STOA_MAX_CELL),
                       stoa_min(stoa_max(-STOA_MAX_CELL, (float)row), STOA_MAX_CELL)};
}

static stoa_vec2 centre_of(const stoa_tile_layout *layout, stoa_cell cell) {
    stoa_vec2 corner = stoa_cell_corner(layout, cell);
    return (stoa_vec2){corner.x + layout->size.x / 2, corner.y + layout->size.y / 2};
}

// It is 1 on the edge of a cell, and less inside.
static float distance_in_cells(const stoa_tile_layout *layout, stoa_cell cell, stoa_vec2 point) {
    stoa_vec2 centre = centre_of(layout, cell);
    float x = stoa_abs(point.x - centre.x) / layout->size.x * 2, y = stoa_abs(point.y - centre.y) / layout->size.y * 2;
    float flat = layout->columns ? y : x, pointed = layout->columns ? x : y;
    return stoa_max(flat, pointed + flat * (1 - layout->side));
}

stoa_cell stoa_cell_in(const stoa_tile_layout *layout, stoa_vec2 point) {
    stoa_vec2 rough = stoa_rough_cell(layout, (stoa_vec2){point.x, -point.y});
    const stoa_cell first = {(int32_t)stoa_floor(rough.x), (int32_t)stoa_floor(rough.y)};
    stoa_cell best = first;
    for (int i = 1; layout->stagger.x + layout->stagger.y > 0 && i < 4; i++) {
        stoa_cell other = {first.column - i % 2, first.row - i / 2};
        if (distance_in_cells(layout, other, point) < distance_in_cells(layout, best, point)) best = other;
    }
    return best;
}

stoa_cell stoa_cell_at(stoa_world *world, stoa_entity layer, stoa_vec2 point) {
    if (!stoa_require_layer(world, layer)) return (stoa_cell){0};
    stoa_tile_layout layout = stoa_tile_layout_of(world, layer);
    return stoa_cell_in(&layout, stoa_to_local(world, layer, point));
}

stoa_vec2 stoa_cell_centre(stoa_world *world, stoa_entity layer, stoa_cell cell) {
    if (!stoa_require_layer(world, layer)) return (stoa_vec2){0};
    stoa_tile_layout layout = stoa_tile_layout_of(world, layer);
    return stoa_to_world(world, layer, centre_of(&layout, cell));
}
