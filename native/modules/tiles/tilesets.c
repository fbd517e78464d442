// From a tile's number to its picture.
#include "../2d/numbers.h"
#include "tiles.h"

typedef struct tile_source {
    uint32_t first, count;
    uint16_t texture;
    stoa_vec2 offset;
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

static float add_source(stoa_painter *painter, stoa_tile_table *table, uint16_t texture, uint32_t first,
                        stoa_vec2 offset) {
    stoa_world *world = painter->world;
    tile_source source = {first, stoa_asset_frame_count(world, texture), texture, offset};
    if (!source.count || !append_to(painter, &table->sets, &source, sizeof source)) return 0;
    float reach = 0;
    // A grid's frames are all alike.
    uint32_t different = stoa_asset_declaration(world, texture)->type == stoa_asset_type_atlas ? source.count : 1;
    for (uint32_t i = 0; i < different; i++) {
        stoa_frame frame = stoa_asset_frame(world, texture, i);
        reach = stoa_max(reach, stoa_max(frame.full_width, frame.full_height));
    }
    return reach + stoa_max(stoa_abs(offset.x), stoa_abs(offset.y));
}

#define EACH_BESIDE(entity, component)                                  \
    STOA_EACH_IN(world, entity, component, stoa_scene_of(world, layer)) \
    if (stoa_parent_of(world, entity) == stoa_parent_of(world, layer))

float stoa_open_tile_table(stoa_painter *painter, stoa_tile_table *table, stoa_entity layer) {
    stoa_world *world = painter->world;
    table->sets.count = table->animations.count = table->solids.count = 0;
    float reach = add_source(painter, table, stoa_get(world, layer, TileLayer.texture), 1, (stoa_vec2){0});
    EACH_BESIDE(entity, Tileset) {
        stoa_vec2 offset = {stoa_get(world, entity, Tileset.offset_x), stoa_get(world, entity, Tileset.offset_y)};
        reach = stoa_max(reach, add_source(painter, table, stoa_get(world, entity, Tileset.texture),
                                           stoa_get(world, entity, Tileset.first), offset));
    }
    EACH_BESIDE(entity, TileAnimation) add_animation(painter, table, entity);
    EACH_BESIDE(entity, SolidTiles) append_to(painter, &table->solids, &entity, sizeof entity);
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
    return (stoa_tile_picture){best->texture, stoa_asset_frame(world, best->texture, number - best->first),
                               best->offset};
}

bool stoa_tile_occludes(stoa_world *world, const stoa_tile_table *table, uint32_t number) {
    for (uint32_t i = 0; i < table->solids.count; i++) {
        stoa_entity solid = ((const stoa_entity *)table->solids.items)[i];
        if (number >= stoa_get(world, solid, SolidTiles.first) && number <= stoa_get(world, solid, SolidTiles.last))
            return true;
    }
    return !table->solids.count;
}
