// From a tile's number to its picture.
#include "../2d/numbers.h"
#include "tiles.h"

typedef struct tile_source {
    uint32_t first, frame, count;
    uint16_t texture;
    stoa_vec2 offset;
    TileFit fit;
} tile_source;

typedef struct shown_tile {
    uint32_t tile, shown;
} shown_tile;

static void *append_to(stoa_painter *painter, stoa_dynamic_array *array, const void *item, size_t size) {
    if (!stoa_painter_make_room(painter, array, 1, size)) return NULL;
    return memcpy((char *)array->items + array->count++ * size, item, size);
}

// The tile that an animation shows after this many milliseconds, or with none, zero. `*total` gets its length.
static uint32_t frame_after(const char *text, double milliseconds, double *total) {
    uint32_t shown = 0;
    *total = 0;
    for (text = stoa_skip_gaps(text); *text; text = stoa_skip_gaps(text)) {
        float tile, length;
        text = stoa_parse_number(text, &tile);
        if (text) text = stoa_parse_number(stoa_skip_gaps(text), &length);
        if (!text || !(tile >= 0 && tile <= STOA_TILE_NUMBER && length >= 0)) {
            *total = -1;
            return 0;
        }
        if (milliseconds >= *total) shown = (uint32_t)tile;
        *total += length;
    }
    return shown;
}

static void add_animation(stoa_painter *painter, stoa_tile_table *table, stoa_entity entity) {
    stoa_world *world = painter->world;
    const char *frames = stoa_get(world, entity, TileAnimation.frames);
    // The nudge keeps a frame that is a whole number of steps long from coming late.
    double total, now = stoa_clock_of(world, entity) * 1000 + 1e-3;
    frame_after(frames, 0, &total);
    if (total < 0) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT,
                   "The TileAnimation.frames of %s are not pairs of a tile and its milliseconds",
                   stoa_mention_of(world, entity).text);
    }
    if (!(total > 0)) return;
    shown_tile shown = {stoa_get(world, entity, TileAnimation.tile),
                        frame_after(frames, now - __builtin_floor(now / total) * total, &total)};
    append_to(painter, &table->animations, &shown, sizeof shown);
}

static float add_source(stoa_painter *painter, stoa_tile_table *table, tile_source source) {
    stoa_world *world = painter->world;
    const uint32_t frames = stoa_asset_frame_count(world, source.texture);
    if (source.frame >= frames) return 0;
    if (!source.count || source.count > frames - source.frame) source.count = frames - source.frame;
    if (!append_to(painter, &table->sets, &source, sizeof source)) return 0;
    float reach = 0;
    // A grid's frames are all alike.
    uint32_t different =
        stoa_asset_declaration(world, source.texture)->type == stoa_asset_type_atlas ? source.count : 1;
    for (uint32_t i = 0; i < different; i++) {
        stoa_frame frame = stoa_asset_frame(world, source.texture, source.frame + i);
        reach = stoa_max(reach, stoa_max(frame.full_width, frame.full_height));
    }
    return reach + stoa_max(stoa_abs(source.offset.x), stoa_abs(source.offset.y));
}

bool stoa_serves_layer(stoa_world *world, stoa_scene_id scene, stoa_entity parent, stoa_entity layer) {
    if (!parent) return scene == stoa_scene_of(world, layer);
    while (layer && layer != parent) layer = stoa_parent_of(world, layer);
    return layer;
}

stoa_entity stoa_tile_properties(stoa_world *world, stoa_entity layer, uint32_t tile) {
    if (!stoa_require_layer(world, layer)) return 0;
    STOA_EACH_SERVING(world, entity, TileProperties, layer) {
        if (stoa_get(world, entity, TileProperties.tile) == (tile & STOA_TILE_NUMBER)) return entity;
    }
    return 0;
}

float stoa_open_tile_table(stoa_painter *painter, stoa_tile_table *table, stoa_entity layer) {
    stoa_world *world = painter->world;
    table->sets.count = table->animations.count = table->solids.count = 0;
    float reach =
        add_source(painter, table, (tile_source){.first = 1, .texture = stoa_get(world, layer, TileLayer.texture)});
    STOA_EACH_SERVING(world, entity, Tileset, layer) {
#define GET(column) stoa_get(world, entity, Tileset.column)
        tile_source source = {GET(first), GET(frame), GET(count), GET(texture), {GET(offset_x), GET(offset_y)},
                              GET(fit)};
#undef GET
        reach = stoa_max(reach, add_source(painter, table, source));
    }
    STOA_EACH_SERVING(world, entity, TileAnimation, layer) add_animation(painter, table, entity);
    STOA_EACH_SERVING(world, entity, SolidTiles, layer) append_to(painter, &table->solids, &entity, sizeof entity);
    return reach;
}

stoa_tile_picture stoa_picture_of_tile(stoa_world *world, const stoa_tile_table *table, uint32_t number) {
    const shown_tile *animations = table->animations.items;
    for (uint32_t i = 0; i < table->animations.count; i++) {
        if (animations[i].tile != number) continue;
        number = animations[i].shown;
        break;
    }
    const tile_source *best = NULL;
    for (uint32_t i = 0; i < table->sets.count; i++) {
        const tile_source *set = (tile_source *)table->sets.items + i;
        if (number && number - set->first < set->count && (!best || set->first >= best->first)) best = set;
    }
    if (!best) return (stoa_tile_picture){0};
    return (stoa_tile_picture){best->texture,
                               stoa_asset_frame(world, best->texture, best->frame + number - best->first), best->offset,
                               best->fit};
}

bool stoa_tile_occludes(stoa_world *world, const stoa_tile_table *table, uint32_t number) {
    for (uint32_t i = 0; i < table->solids.count; i++) {
        stoa_entity solid = ((const stoa_entity *)table->solids.items)[i];
        if (stoa_get(world, solid, SolidTiles.trigger) || stoa_get(world, solid, SolidTiles.one_way)) continue;
        if (number >= stoa_get(world, solid, SolidTiles.first) && number <= stoa_get(world, solid, SolidTiles.last))
            return true;
    }
    return !table->solids.count;
}
