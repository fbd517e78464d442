// A chunk's tiles are a string. Strings never change and are shared, so snapshots and checkpoints copy none, chunks
// that are alike take the memory of one, and hashes, saves and scene files need no case for tiles.
//
// Writes go to a plain copy of the chunk, and the late system "stoa_store_tiles" makes the new string.
#include "tiles.h"

static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum {
    MOST_DIGITS = 4,
    TILE_BITS = 0xfffff,
    KEPT_EDITS = 1024, // the memory for more is given back
};

typedef struct chunk_entry {
    stoa_entity chunk; // zero in a free place
    uint32_t layer;    // its slot
    stoa_cell place;
    uint32_t edit; // counts from 1
} chunk_entry;

typedef struct chunk_edit {
    stoa_entity chunk;
    uint32_t tiles[STOA_CHUNK_CELLS];
} chunk_edit;

// The index may have entries for chunks that have gone or moved. Those are passed over, and dropped when it grows.
typedef struct stoa_tile_store {
    chunk_entry *entries;
    uint32_t count, capacity;
    uint64_t stamp, revision;
    uint32_t chunks; // at that stamp
    stoa_dynamic_array edits;
} stoa_tile_store;

static void free_store(stoa_world *world, void *state) {
    stoa_release(world, ((stoa_tile_store *)state)->entries);
    stoa_release(world, ((stoa_tile_store *)state)->edits.items);
}

// A command may save between its writes and the late systems.
static void save_edits(stoa_world *world, const void *state) {
    const stoa_dynamic_array *edits = &((const stoa_tile_store *)state)->edits;
    if (edits->count) stoa_save_bytes(world, edits->items, edits->count * sizeof(chunk_edit));
}

static void *load_edits(stoa_world *world, stoa_bytes bytes, void *state) {
    stoa_dynamic_array *edits = &((stoa_tile_store *)state)->edits;
    size_t count = bytes.size / sizeof(chunk_edit);
    if (bytes.size % sizeof(chunk_edit) || !stoa_dynamic_array_reserve(world, edits, count, sizeof(chunk_edit)))
        return NULL;
    if (count) memcpy(edits->items, bytes.data, bytes.size);
    edits->count = (uint32_t)count;
    return state;
}
STOA_SCRATCH(stoa_tile_store, free_store, .save = save_edits, .load = load_edits);

static stoa_tile_store *store_of(const stoa_world *world) {
    return stoa_module_state(world, STOA_KIND(stoa_tile_store));
}

static chunk_entry *place_for(const stoa_tile_store *store, uint32_t layer, stoa_cell place) {
    uint32_t hash = layer * 0x9E3779B1u + (uint32_t)place.column * 0x85EBCA6Bu + (uint32_t)place.row * 0xC2B2AE35u;
    for (hash ^= hash >> 15;; hash++) {
        chunk_entry *entry = &store->entries[hash & (store->capacity - 1)];
        if (!entry->chunk ||
            (entry->layer == layer && entry->place.column == place.column && entry->place.row == place.row)) {
            return entry;
        }
    }
}

static bool is_current(stoa_world *world, const chunk_entry *entry) {
    return stoa_alive(world, entry->chunk) && (uint32_t)stoa_parent_of(world, entry->chunk) == entry->layer &&
           stoa_get(world, entry->chunk, TileChunk.column) == entry->place.column &&
           stoa_get(world, entry->chunk, TileChunk.row) == entry->place.row;
}

static bool grow_index(stoa_world *world, stoa_tile_store *store) {
    stoa_tile_store grown = *store;
    grown.count = 0;
    for (uint32_t i = 0; i < store->capacity; i++) grown.count += is_current(world, &store->entries[i]);
    for (grown.capacity = 64; grown.capacity < 2 * grown.count;) grown.capacity *= 2;
    grown.entries = stoa_allocate(world, grown.capacity * sizeof *grown.entries);
    if (!grown.entries) return false;
    memset(grown.entries, 0, grown.capacity * sizeof *grown.entries);
    for (const chunk_entry *entry = store->entries; store->capacity--; entry++) {
        if (is_current(world, entry)) *place_for(&grown, entry->layer, entry->place) = *entry;
    }
    stoa_release(world, store->entries);
    *store = grown;
    return true;
}

// Of two chunks in one place, the one in the lower slot counts, however the world came to be.
static void index_chunk(stoa_world *world, stoa_tile_store *store, stoa_entity chunk, stoa_cell place) {
    if (store->count >= store->capacity / 4 * 3 && !grow_index(world, store)) return;
    uint32_t layer = (uint32_t)stoa_parent_of(world, chunk);
    chunk_entry *entry = place_for(store, layer, place);
    if (entry->chunk == chunk || ((uint32_t)entry->chunk < (uint32_t)chunk && is_current(world, entry))) return;
    store->revision++;
    store->count += !entry->chunk;
    *entry = (chunk_entry){chunk, layer, place, 0};
}

void stoa_mount_tile_chunk_(stoa_world *world, stoa_entity chunk) {
    stoa_cell place = {stoa_get(world, chunk, TileChunk.column), stoa_get(world, chunk, TileChunk.row)};
    if (store_of(world)) index_chunk(world, store_of(world), chunk, place);
}

static chunk_entry *find_chunk(stoa_world *world, stoa_entity layer, stoa_cell place) {
    const stoa_tile_store *store = store_of(world);
    chunk_entry *entry = store && store->capacity ? place_for(store, (uint32_t)layer, place) : NULL;
    return entry && is_current(world, entry) ? entry : NULL;
}

static stoa_chunk_tiles tiles_at(stoa_world *world, const chunk_entry *entry) {
    if (!entry) return (stoa_chunk_tiles){0};
    if (entry->edit)
        return (stoa_chunk_tiles){((chunk_edit *)store_of(world)->edits.items)[entry->edit - 1].tiles, NULL, 1};
    const char *text = stoa_pending(world, entry->chunk, TileChunk.tiles);
    uint32_t digits = stoa_interned_length(text) / STOA_CHUNK_CELLS;
    return (stoa_chunk_tiles){NULL, text, digits <= MOST_DIGITS ? digits : 0};
}

stoa_chunk_tiles stoa_tiles_of_chunk(stoa_world *world, stoa_entity layer, stoa_cell chunk) {
    return tiles_at(world, find_chunk(world, layer, chunk));
}

stoa_entity stoa_chunk_at(stoa_world *world, stoa_entity layer, stoa_cell chunk) {
    const chunk_entry *entry = find_chunk(world, layer, chunk);
    return entry ? entry->chunk : 0;
}

uint64_t stoa_tiles_revision(const stoa_world *world) {
    return store_of(world) ? store_of(world)->revision : 0;
}

static uint32_t digit_value(uint8_t digit) {
    return (digit >= 'a'   ? digit - 'a' + 26
            : digit >= 'A' ? digit - 'A'
            : digit >= '0' ? digit - '0' + 52
                           : 62 + (digit == '/')) &
           63;
}

uint32_t stoa_tile_in(const stoa_chunk_tiles *chunk, uint32_t index) {
    if (chunk->edited) return chunk->edited[index];
    uint32_t tile = 0;
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < chunk->digits; i++)
        tile = tile << 6 | digit_value((uint8_t)chunk->text[index * chunk->digits + i]);
    return tile & TILE_BITS;
}

bool stoa_require_layer(stoa_world *world, stoa_entity layer) {
    if (stoa_has(world, layer, TileLayer)) return true;
    // Reading a column reports why.
    (void)stoa_get(world, layer, TileLayer.texture);
    return false;
}

uint32_t stoa_tile(stoa_world *world, stoa_entity layer, int32_t column, int32_t row) {
    if (!stoa_require_layer(world, layer)) return 0;
    stoa_chunk_tiles chunk =
        stoa_tiles_of_chunk(world, layer, (stoa_cell){stoa_chunk_along(column), stoa_chunk_along(row)});
    return stoa_tile_in(&chunk, stoa_index_in_chunk(column, row));
}

// The copy of a chunk to write to. Null if there is no memory.
static uint32_t *edit_chunk(stoa_world *world, stoa_entity layer, stoa_cell place) {
    stoa_dynamic_array *edits = &store_of(world)->edits;
    chunk_entry *entry = find_chunk(world, layer, place);
    store_of(world)->revision++;
    if (entry && entry->edit) return ((chunk_edit *)edits->items)[entry->edit - 1].tiles;
    if (!stoa_dynamic_array_reserve(world, edits, 1, sizeof(chunk_edit))) return NULL;
    if (!entry) {
        stoa_spawn(world, TileChunk, .parent = layer,
                   .values = STOA_VALUES((TileChunk.column, place.column), (TileChunk.row, place.row)));
        // The game's own hooks may have written tiles meanwhile.
        return find_chunk(world, layer, place) ? edit_chunk(world, layer, place) : NULL;
    }
    stoa_chunk_tiles old = tiles_at(world, entry);
    chunk_edit *edit = (chunk_edit *)edits->items + edits->count;
    edit->chunk = entry->chunk;
    for (uint32_t i = 0; i < STOA_CHUNK_CELLS; i++) edit->tiles[i] = stoa_tile_in(&old, i);
    entry->edit = ++edits->count;
    return edit->tiles;
}

static bool may_put(stoa_world *world, stoa_entity layer, stoa_cell corner, uint32_t columns, uint32_t rows) {
    if (!stoa_may_reshape(world, "set a tile") || !stoa_require_layer(world, layer)) return false;
    bool inside = corner.column > -STOA_MAX_CELL && corner.row > -STOA_MAX_CELL &&
                  corner.column + (int64_t)columns <= STOA_MAX_CELL && corner.row + (int64_t)rows <= STOA_MAX_CELL;
    if (inside && (uint64_t)columns * rows <= STOA_MAX_FILLED_CELLS) return store_of(world);
    stoa_raise(world, STOA_ERROR_LIMIT, "%u by %u cells from %d, %d go past %s", columns, rows, corner.column,
               corner.row, inside ? "STOA_MAX_FILLED_CELLS" : "STOA_MAX_CELL");
    return false;
}

static void store_edits(stoa_world *world);

// `stride` is 1 for an array, and 0 for one tile.
static bool put_tiles(stoa_world *world, stoa_entity layer, stoa_cell corner, uint32_t columns, uint32_t rows,
                      const uint32_t *tiles, size_t stride) {
    if (!may_put(world, layer, corner, columns, rows)) return false;
    for (size_t i = 0; i < (stride ? (size_t)columns * rows : 1); i++) {
        if (tiles && tiles[i] <= TILE_BITS) continue;
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A tile is a number up to 65535 and its flags, and not %u",
                   tiles ? tiles[i] : 0);
        return false;
    }
    const stoa_cell end = {corner.column + (int32_t)columns, corner.row + (int32_t)rows};
    for (int32_t top = corner.row, bottom; top < end.row; top = bottom) {
        bottom = (top | (STOA_TILE_CHUNK - 1)) + 1;
        for (int32_t left = corner.column, right; left < end.column; left = right) {
            right = (left | (STOA_TILE_CHUNK - 1)) + 1;
            stoa_cell place = {stoa_chunk_along(left), stoa_chunk_along(top)};
            uint32_t *edited = NULL;
            bool exists = find_chunk(world, layer, place);
            for (int32_t row = top; row < bottom && row < end.row; row++) {
                for (int32_t column = left; column < right && column < end.column; column++) {
                    uint32_t tile =
                        tiles[stride * ((size_t)(row - corner.row) * columns + (size_t)(column - corner.column))];
                    if (!tile && !exists && !edited) continue;
                    if (!edited) edited = edit_chunk(world, layer, place);
                    if (!edited) return false;
                    edited[stoa_index_in_chunk(column, row)] = tile;
                }
            }
        }
        // A large rectangle is done with each row of chunks, so their copies need not pile up.
        if (rows > STOA_TILE_CHUNK && store_of(world)->edits.count > KEPT_EDITS / 2) store_edits(world);
    }
    return true;
}

bool stoa_set_tile(stoa_world *world, stoa_entity layer, int32_t column, int32_t row, uint32_t tile) {
    return put_tiles(world, layer, (stoa_cell){column, row}, 1, 1, &tile, 0);
}

bool stoa_fill_tiles(stoa_world *world, stoa_entity layer, stoa_cell corner, uint32_t columns, uint32_t rows,
                     uint32_t tile) {
    return put_tiles(world, layer, corner, columns, rows, &tile, 0);
}

bool stoa_set_tiles(stoa_world *world, stoa_entity layer, stoa_cell corner, uint32_t columns, uint32_t rows,
                    const uint32_t *tiles) {
    return put_tiles(world, layer, corner, columns, rows, tiles, 1);
}

static void store_edit(stoa_world *world, const chunk_edit *edit) {
    uint32_t all = 0, digits = 0;
    for (uint32_t i = 0; i < STOA_CHUNK_CELLS; i++) all |= edit->tiles[i] & TILE_BITS;
    for (; all; all >>= 6) digits++;
    char text[MOST_DIGITS * STOA_CHUNK_CELLS + 1], *at = text;
    for (uint32_t i = 0; i < STOA_CHUNK_CELLS; i++) {
        STOA_SHORT_LOOP
        for (uint32_t digit = digits; digit--;) *at++ = DIGITS[edit->tiles[i] >> 6 * digit & 63];
    }
    *at = 0;
    stoa_set(world, edit->chunk, TileChunk.tiles, text);
    stoa_cell place = {stoa_get(world, edit->chunk, TileChunk.column), stoa_get(world, edit->chunk, TileChunk.row)};
    chunk_entry *entry = find_chunk(world, stoa_parent_of(world, edit->chunk), place);
    if (entry) entry->edit = 0;
}

static void store_edits(stoa_world *world) {
    stoa_dynamic_array *edits = &store_of(world)->edits;
    for (uint32_t i = 0; i < edits->count; i++) {
        const chunk_edit *edit = (chunk_edit *)edits->items + i;
        if (stoa_alive(world, edit->chunk) && stoa_has(world, edit->chunk, TileChunk)) store_edit(world, edit);
    }
    store_of(world)->revision += edits->count;
    edits->count = 0;
    if (edits->capacity <= 2 * KEPT_EDITS) return;
    stoa_release(world, edits->items);
    *edits = (stoa_dynamic_array){0};
}

static bool is_indexed(stoa_world *world, const stoa_chunk *it) {
    uint64_t stamp = store_of(world)->stamp;
    store_of(world)->revision += stoa_changed_since(it, STOA_COLUMN(TileChunk.tiles), stamp);
    return !stoa_changed_since(it, STOA_COLUMN(TileChunk.column), stamp) &&
           !stoa_changed_since(it, STOA_COLUMN(TileChunk.row), stamp);
}

// For the chunks that a save brought, or that an editor moved.
STOA_PASS(stoa_index_chunks, TileChunk, (read, TileChunk, column), (read, TileChunk, row), .skip = is_indexed) {
    for (uint32_t i = 0; i < it.count; i++) {
        if (stoa_alive(world, it.entities[i]))
            index_chunk(world, it.state, it.entities[i], (stoa_cell){column[i], row[i]});
    }
}

static void bring_up_to_date(stoa_world *world, uint32_t version STOA_UNUSED_) {
    stoa_tile_store *store = store_of(world);
    store_edits(world);
    stoa_run(world, stoa_index_chunks, store);
    store->revision += store->chunks != stoa_count(world, TileChunk);
    store->chunks = stoa_count(world, TileChunk);
    store->stamp = stoa_stamp(world);
}

STOA_TASK(stoa_store_tiles, .phases = STOA_LATE) {
    bring_up_to_date(world, 0);
}

STOA_BUNDLE(stoa_tile_storage, .states = STOA_KINDS(stoa_tile_store), .prefabs = STOA_LIST(TileChunk),
            .queries = STOA_LIST(stoa_index_chunks), .systems = STOA_LIST(stoa_store_tiles),
            .on_load = bring_up_to_date);
