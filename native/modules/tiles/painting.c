// Paints the chunks of a layer that are in view, as tiles.vert reads them. Each is a segment, so the page uploads only
// those that are new or changed. A table beside them has each number's picture, so an animation changes no chunk.
#include "tiles.h"

enum {
    LAYOUT_TEXELS = 6,
    CHUNK_TEXELS = STOA_CHUNK_CELLS / 4,
    MOST_CHUNKS = 2048, // with more in view, every second tile is drawn twice as large, and so on
};

typedef struct stoa_tile_painter {
    stoa_tile_table table;
    stoa_dynamic_array textures;
    bool used[STOA_TILE_NUMBER + 1];
} stoa_tile_painter;

static void free_tile_painter(stoa_world *world, void *state) {
    const stoa_tile_painter *tiles = state;
    void *arrays[] = {tiles->table.sets.items, tiles->table.animations.items, tiles->table.solids.items,
                      tiles->textures.items};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) stoa_release(world, arrays[i]);
}
STOA_SCRATCH(stoa_tile_painter, free_tile_painter, .transient_ = true);

// The cells to draw, counted in steps of 2 to the power `shift`.
typedef struct cell_window {
    stoa_cell low, high; // both inside
    stoa_cell first_chunk;
    uint32_t across, down; // in chunks
    uint32_t shift;
} cell_window;

static cell_window window_over(const stoa_tile_layout *layout, stoa_cull_bounds seen, float reach) {
    stoa_cull_bounds cells = STOA_NO_BOUNDS;
    for (int i = 0; i < 4; i++) {
        stoa_vec2 corner = {i & 1 ? seen.right + reach : seen.left - reach,
                            i & 2 ? reach - seen.bottom : -reach - seen.top};
        stoa_widen_bounds(&cells, stoa_rough_cell(layout, corner), 1);
    }
    for (cell_window window = {0};; window.shift++) {
        window.low = (stoa_cell){(int32_t)stoa_floor(cells.left) >> window.shift,
                                 (int32_t)stoa_floor(cells.bottom) >> window.shift};
        window.high = (stoa_cell){(int32_t)stoa_floor(cells.right) >> window.shift,
                                  (int32_t)stoa_floor(cells.top) >> window.shift};
        window.first_chunk = (stoa_cell){stoa_chunk_along(window.low.column), stoa_chunk_along(window.low.row)};
        window.across = (uint32_t)(stoa_chunk_along(window.high.column) - window.first_chunk.column + 1);
        window.down = (uint32_t)(stoa_chunk_along(window.high.row) - window.first_chunk.row + 1);
        if ((uint64_t)window.across * window.down <= MOST_CHUNKS) return window;
    }
}

// Fills a chunk of the window. Returns all its numbers, joined with |.
static uint32_t gather_chunk(stoa_world *world, stoa_entity layer, stoa_cell place, uint32_t shift, uint32_t *out,
                             bool *used) {
    // It is made of `parts` by `parts` of the layer's chunks, each of which gives `side` by `side` tiles.
    const uint32_t side = shift < 4 ? STOA_TILE_CHUNK >> shift : 1, parts = STOA_TILE_CHUNK / side;
    uint32_t all = 0;
    for (uint32_t part = 0; part < parts * parts; part++) {
        uint32_t left = part % parts * side, top = part / parts * side;
        stoa_cell from = {stoa_chunk_along((place.column * STOA_TILE_CHUNK + (int32_t)left) * (1 << shift)),
                          stoa_chunk_along((place.row * STOA_TILE_CHUNK + (int32_t)top) * (1 << shift))};
        stoa_chunk_tiles chunk = stoa_tiles_of_chunk(world, layer, from);
        for (uint32_t row = 0; chunk.digits && row < side; row++) {
            STOA_SHORT_LOOP
            for (uint32_t column = 0; column < side; column++) {
                uint32_t tile = stoa_tile_in(&chunk, (row * STOA_TILE_CHUNK + column) << shift);
                out[(top + row) * STOA_TILE_CHUNK + left + column] = tile;
                used[tile & STOA_TILE_NUMBER] = true;
                all |= tile & STOA_TILE_NUMBER;
            }
        }
    }
    return all;
}

// Returns a number that is no less than any of theirs.
static uint32_t add_chunks(stoa_render *render, stoa_entity layer, const cell_window *window, bool *used) {
    stoa_painter *painter = render->painter;
    uint32_t all = 0;
    for (uint32_t i = 0; i < window->across * window->down; i++) {
        stoa_texel *out = stoa_add_texels(render, CHUNK_TEXELS);
        if (!out) break;
        stoa_cell place = {window->first_chunk.column + (int32_t)(i % window->across),
                           window->first_chunk.row + (int32_t)(i / window->across)};
        all |= gather_chunk(render->world, layer, place, window->shift, (uint32_t *)out, used);
        uint32_t key = (uint32_t)layer * 0x01000193u + (uint32_t)place.row * 0x10001u + (uint32_t)place.column;
        stoa_cut_run(&painter->segments[STOA_BUFFER_DATA], key, painter->data.count - CHUNK_TEXELS,
                     painter->data.count);
    }
    return all;
}

static uint32_t number_of_texture(stoa_painter *painter, stoa_dynamic_array *textures, uint16_t texture) {
    uint32_t at = 0;
    while (at < textures->count && ((uint32_t *)textures->items)[at] != texture) at++;
    if (at == textures->count && stoa_painter_make_room(painter, textures, 1, sizeof(uint32_t))) {
        ((uint32_t *)textures->items)[textures->count++] = texture;
    }
    return at;
}

// Two texels for each number, of which only those in use are filled in.
static void add_pictures(stoa_render *render, stoa_tile_painter *tiles, stoa_entity layer, uint32_t count) {
    stoa_painter *painter = render->painter;
    stoa_texel *table = stoa_add_texels(render, 2 * count);
    tiles->textures.count = 0;
    for (uint32_t number = 0; number < count; number++) {
        if (!tiles->used[number]) continue;
        tiles->used[number] = false;
        stoa_tile_picture picture = stoa_picture_of_tile(render->world, &tiles->table, number);
        bool drawn = render->subject != STOA_DRAW_OCCLUDERS || stoa_tile_occludes(render->world, &tiles->table, number);
        if (!table || !picture.texture || !drawn) continue;
        stoa_texel *entry = table + 2 * (size_t)number;
        entry[0] = stoa_frame_texel(picture.frame);
        entry[1] = (stoa_texel){{picture.offset.x, -picture.offset.y}};
        entry[1].word[2] = number_of_texture(painter, &tiles->textures, picture.texture);
        entry[1].word[3] = picture.fit;
    }
    if (!table) return;
    stoa_cut_run(&painter->segments[STOA_BUFFER_DATA], ~(uint32_t)layer, painter->data.count - 2 * count,
                 painter->data.count);
}

static void paint_layer(stoa_render *render, stoa_tile_painter *tiles, const stoa_figure *figure) {
    stoa_world *world = render->world;
    stoa_entity layer = figure->entity;
    stoa_cull_bounds seen = stoa_bounds_in_figure(render, figure);
    float reach = stoa_open_tile_table(render->painter, &tiles->table, layer);
    if (!(seen.left <= seen.right && seen.bottom <= seen.top && reach > 0)) return;
    stoa_tile_layout layout = stoa_tile_layout_of(world, layer);
    cell_window window = window_over(&layout, seen, stoa_max(0, reach - stoa_min(layout.size.x, layout.size.y)));
    uint32_t first_chunk = render->painter->data.count, highest = add_chunks(render, layer, &window, tiles->used);
    uint32_t first_picture = render->painter->data.count;
    add_pictures(render, tiles, layer, highest + 1);

    Orientation orientation = stoa_get(world, layer, TileLayer.orientation);
    uint32_t order = orientation == Orientation_orthogonal ? stoa_get(world, layer, TileLayer.render_order) : 0;
    uint32_t look = STOA_SHAPE_IMAGE | (uint32_t)stoa_get(world, layer, TileLayer.filter) << STOA_LOOK_CRISP_SHIFT;
    uint32_t columns = (uint32_t)(window.high.column - window.low.column + 1),
             rows = (uint32_t)(window.high.row - window.low.row + 1);
    // A batch has only so many textures, and draws the tiles of those.
    for (uint32_t first = 0; first < tiles->textures.count; first += STOA_BATCH_IMAGES) {
        stoa_draw_batch batch;
        stoa_texel *data = stoa_begin_figure(render, figure, look, LAYOUT_TEXELS, &batch);
        if (!data) return;
        data[0] = (stoa_texel){{layout.origin.x, layout.origin.y + layout.size.y, layout.stagger.x, layout.stagger.y}};
        data[1] = (stoa_texel){{layout.across.x, layout.across.y, layout.down.x, layout.down.y}};
        data[2] = (stoa_texel){.word = {(uint32_t)window.low.column, (uint32_t)window.low.row, columns, rows}};
        data[3] = (stoa_texel){.word = {first_chunk, window.across, first_picture, first}};
        data[4] = (stoa_texel){.word = {layout.columns, layout.even, order, window.shift}};
        data[5] = (stoa_texel){{layout.size.y, orientation == Orientation_hexagonal, layout.size.x}};
        batch.instance_count = columns * rows;
        for (uint32_t i = first; i < tiles->textures.count && i < first + STOA_BATCH_IMAGES; i++) {
            batch.textures[i - first] = ((uint32_t *)tiles->textures.items)[i];
        }
        stoa_paint_figure(render, figure, "tiles", batch);
    }
}

static void paint_layers(stoa_render *render) {
    stoa_tile_painter *tiles = stoa_state(render->world, stoa_tile_painter);
    STOA_EACH_FIGURE(render, figure, TileLayer) paint_layer(render, tiles, &figure);
}

static void add_tiles_feature(stoa_world *world) {
    static const stoa_render_feature feature = {"stoa_tiles", paint_layers, NULL};
    stoa_add_render_feature(world, &feature);
}

STOA_BUNDLE(stoa_tile_painting, .states = STOA_KINDS(stoa_tile_painter), .on_declare = add_tiles_feature);
