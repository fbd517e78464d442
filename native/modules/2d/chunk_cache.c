#include "chunk_cache.h"

#include "small.h"
#include "stoa/internal/support.h"
#include "stoa/layers.h"

enum {
    SMALL_CHUNK = 256
};

typedef struct kept_sprite {
    float reach;
    stoa_draw_instance instance;
    stoa_draw_order order;
    stoa_draw_state state;
} kept_sprite;

typedef struct stoa_chunk_cache {
    stoa_dynamic_array entries;
    uint32_t next; // walks keep their order, so each search goes on from the last find
    uint64_t snapshots;
} stoa_chunk_cache;

STOA_SMALL static void drop_near(stoa_world *world, stoa_cached_chunk *entry) {
    stoa_release(world, entry->near.items);
    entry->near = (stoa_dynamic_array){0};
}

// Frees the entries that were not met, and readies the others for the next snapshot.
STOA_SMALL static void sweep_chunks(stoa_world *world, stoa_chunk_cache *cache) {
    stoa_cached_chunk *entries = cache->entries.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < cache->entries.count; i++) {
        if (entries[i].met) {
            entries[i].met = false;
            entries[kept++] = entries[i];
        } else {
            drop_near(world, &entries[i]);
        }
    }
    cache->entries.count = kept;
}

STOA_SMALL static void free_chunk_cache(stoa_world *world, void *cache) {
    sweep_chunks(world, cache);
    stoa_release(world, ((stoa_chunk_cache *)cache)->entries.items);
}
STOA_SCRATCH(stoa_chunk_cache, free_chunk_cache, .transient_ = true);

// Checkpoints copy this and not the cache, so a restore shows as a difference between the two.
typedef uint64_t stoa_snapshot_count;
STOA_SCRATCH(stoa_snapshot_count, NULL);

STOA_BUNDLE(stoa_chunk_caching, .states = STOA_KINDS(stoa_chunk_cache, stoa_snapshot_count));

STOA_SMALL void stoa_begin_chunk_cache(stoa_world *world) {
    stoa_chunk_cache *cache = stoa_state(world, stoa_chunk_cache);
    stoa_snapshot_count *count = stoa_state(world, stoa_snapshot_count);
    if (*count != cache->snapshots) sweep_chunks(world, cache);
    *count = ++cache->snapshots;
}

void stoa_end_chunk_cache(stoa_world *world) {
    sweep_chunks(world, stoa_state(world, stoa_chunk_cache));
}

// Compares with `value` or, given null, with the first row. With no early exit, these loops vectorise.
__attribute__((noinline)) static bool all_equal(const stoa_chunk *it, const stoa_field *column, const float *value) {
    const float *values = stoa_peek(it, column), wanted = *(value ? value : values);
    uint32_t differing = 0;
    for (uint32_t i = 0; i < it->count; i++) differing |= values[i] != wanted;
    return !differing;
}

__attribute__((noinline)) static bool all_zero(const stoa_chunk *it, const stoa_field *column) {
    const uint8_t *bytes = stoa_peek(it, column);
    uint8_t any = 0;
    for (size_t i = 0, size = (size_t)it->count * column->kind->size; i < size; i++) any |= bytes[i];
    return !any;
}

static const stoa_term trait_terms[] = {
    {.column = STOA_COLUMN(Sprite.texture)}, {.column = STOA_COLUMN(Sprite.source)},
    {.column = STOA_COLUMN(Sprite.slice)},   {.column = STOA_COLUMN(Sprite.stroke)},
    {.column = STOA_COLUMN(Sprite.pivot_x)}, {.column = STOA_COLUMN(Sprite.pivot_y)},
    {.column = STOA_COLUMN(Sprite.z)},       {0}};

STOA_SMALL static bool any_changed(const stoa_chunk *it, const stoa_term *term, uint64_t stamp) {
    while (term->column && !stoa_changed_since(it, term->column, stamp)) term++;
    return term->column;
}

STOA_SMALL static stoa_cached_chunk *find_entry(stoa_painter *painter, const stoa_chunk *it) {
    stoa_chunk_cache *cache = stoa_state(painter->world, stoa_chunk_cache);
    for (uint32_t tried = 0; tried < cache->entries.count; tried++) {
        stoa_cached_chunk *entry = (stoa_cached_chunk *)cache->entries.items + cache->next++ % cache->entries.count;
        if (entry->chunk == it->source && entry->instance == it->instance && entry->camera == painter->camera)
            return entry;
    }
    if (!stoa_painter_make_room(painter, &cache->entries, 1, sizeof(stoa_cached_chunk))) return NULL;
    stoa_cached_chunk *entry = (stoa_cached_chunk *)cache->entries.items + cache->entries.count++;
    *entry = (stoa_cached_chunk){.chunk = it->source, .instance = it->instance, .camera = painter->camera};
    return entry;
}

STOA_SMALL stoa_cached_chunk *stoa_cached_chunk_of(stoa_painter *painter, const stoa_chunk *it, const stoa_term *terms,
                                                   stoa_cached_chunk *spare) {
    stoa_cached_chunk *entry = it->count > SMALL_CHUNK ? find_entry(painter, it) : NULL;
    if (!entry) *(entry = spare) = (stoa_cached_chunk){0};
    uint32_t settings =
        stoa_assets_revision(painter->world) << 17 | (uint32_t)painter->sort_by_y << 16 | painter->layers;
    if (any_changed(it, terms, entry->stamp) || settings != entry->settings) entry->rest = 0;
    if (!entry->rest) {
        entry->covered = (stoa_cull_bounds){1, 1, -1, -1};
        drop_near(painter->world, entry);
    }
    if (!entry->rest && any_changed(it, trait_terms, entry->stamp)) {
        const float centre = 0.5f;
        entry->traits = (stoa_sprite_traits){
            .untextured = all_zero(it, STOA_COLUMN(Sprite.texture)),
            .whole = all_zero(it, STOA_COLUMN(Sprite.source)) && all_zero(it, STOA_COLUMN(Sprite.slice)),
            .unstroked = all_zero(it, STOA_COLUMN(Sprite.stroke)),
            .centred = all_equal(it, STOA_COLUMN(Sprite.pivot_x), &centre) &&
                       all_equal(it, STOA_COLUMN(Sprite.pivot_y), &centre),
            .one_z = all_equal(it, STOA_COLUMN(Sprite.z), NULL),
        };
    }
    entry->rest += !stoa_is_at_rest(entry);
    entry->met = true;
    entry->rows = it->count;
    entry->settings = settings;
    entry->stamp = stoa_stamp(painter->world);
    return entry;
}

bool stoa_paint_kept(stoa_painter *painter, stoa_cached_chunk *entry) {
    const stoa_cull_bounds view = painter->bounds, had = entry->covered;
    float width = view.right - view.left, height = view.top - view.bottom;
    bool inside = view.left >= had.left && view.bottom >= had.bottom && view.right <= had.right && view.top <= had.top;
    // After a zoom in, far more is kept than is near.
    if (!inside || had.right - had.left > 8 * width) {
        // Each chunk has a margin of its own, so that a moving camera outgrows a few in each step.
        float margin = 0.25f + (float)((uint32_t)(uintptr_t)entry * 0x9E3779B1u >> 24) / 512;
        entry->covered = (stoa_cull_bounds){view.left - width * margin, view.bottom - height * margin,
                                            view.right + width * margin, view.top + height * margin};
        return false;
    }
    if (!stoa_painter_reserve(painter, entry->near.count, entry->near.count)) return true;
    const kept_sprite *sprite = entry->near.items;
    const uint32_t before = painter->instance_count;
    STOA_SHORT_LOOP
    for (uint32_t left = entry->near.count; left--; sprite++) {
        float x = sprite->instance.x, y = sprite->instance.y, reach = sprite->reach;
        if (x + reach < view.left || x - reach > view.right || y + reach < view.bottom || y - reach > view.top)
            continue;
        painter->instances[painter->instance_count] = sprite->instance;
        stoa_painter_add(painter, sprite->order, &sprite->state);
    }
    stoa_note_in_view(entry, painter->instance_count - before);
    return true;
}

STOA_SMALL void stoa_keep_painted(stoa_painter *painter, stoa_cached_chunk *entry, uint32_t count) {
    entry->near.count = 0;
    // What the camera has left behind gives its memory back.
    if (entry->near.capacity > 4 * count + 64) drop_near(painter->world, entry);
    if (!stoa_painter_make_room(painter, &entry->near, count, sizeof(kept_sprite))) {
        entry->stamp = 0;
        return;
    }
    for (entry->near.count = count; count--;) {
        kept_sprite *sprite = (kept_sprite *)entry->near.items + count;
        const stoa_draw_instance *instance = &painter->instances[--painter->instance_count];
        sprite->reach = 0.5f * stoa_sqrt(instance->width * instance->width + instance->height * instance->height);
        sprite->instance = *instance;
        uint32_t item = --painter->items.count;
        sprite->order = stoa_item_order(&painter->items, item);
        sprite->state = ((stoa_draw_state *)painter->states.items)[painter->items.state[item]];
    }
    stoa_paint_kept(painter, entry);
}
