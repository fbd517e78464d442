// Tables: dense rows over a list of chunks.
//
// A small table doubles by adding a chunk as large as all before it, so that no row moves under a walk. The settle then
// joins those chunks into one. A larger table adds chunks that leave less than a tenth of it empty, and joins none.
#include "storage.h"

enum {
    FEWEST_ROWS = 16,
    FEWEST_PRIMED = 4,
    DOUBLING_ROWS = 2 * STOA_CHUNK_ROWS, ///< a table doubles up to here
    SPARE_PART = 11,                     ///< and from there on, at most one part in this many is spare
};

stoa_table *stoa_table_find_or_add(stoa_world *world, stoa_archetype *archetype, stoa_scene_id scene, uint32_t depth) {
    stoa_table *table = archetype->recent_table;
    if (table && table->scene == scene && table->depth == depth) return table;
    for (uint32_t i = 0; i < archetype->tables.count; i++) {
        table = archetype->tables.items[i];
        if (table->scene == scene && table->depth == depth) return archetype->recent_table = table;
    }
    table = stoa_reserve(world, archetype->tables, 1) ? stoa_allocate(world, sizeof *table) : NULL;
    if (!table) return NULL;
    *table = (stoa_table){.archetype = archetype, .scene = scene, .depth = depth, .first_capacity = FEWEST_ROWS};
    world->tables_changed = true;
    return archetype->recent_table = archetype->tables.items[archetype->tables.count++] = table;
}

static size_t budget_for(const stoa_table *table, uint32_t rows) {
    uint64_t bytes = 0;
    for (uint32_t i = 1; i < table->archetype->column_count; i++) {
        const stoa_column_layout *layout = &table->archetype->columns[i];
        bytes +=
            (uint64_t)layout->copies[table->depth > 0] * rows * (layout->bits ? layout->bits : layout->size * 8) / 8;
    }
    return bytes < SIZE_MAX ? (size_t)bytes : SIZE_MAX;
}

static bool admits_rows(stoa_world *world, const stoa_table *table, uint32_t rows) {
    // Each has a published location, and a child is in its chunk's list of parents.
    uint64_t row_bytes = table->archetype->row_bytes + (table->depth ? 2 : 1) * sizeof(uint32_t);
    return stoa_memory_admits(world, STOA_TO_GROW, rows * row_bytes, budget_for(table, rows));
}

// The capacity of the next chunk of a table that needs `more` rows.
static uint32_t next_capacity(const stoa_table *table, uint32_t more) {
    uint32_t capacity = table->capacity ? 1u << (31 - __builtin_clz(table->capacity)) : table->first_capacity;
    while (!table->capacity && capacity < more) capacity *= 2;
    if (capacity > STOA_CHUNK_ROWS) capacity = STOA_CHUNK_ROWS;
    while (table->capacity >= DOUBLING_ROWS && capacity > more + table->capacity / SPARE_PART) capacity /= 2;
    return capacity;
}

STOA_NOINLINE bool stoa_table_add_chunk(stoa_world *world, stoa_table *table, uint32_t capacity) {
    bool room = admits_rows(world, table, capacity) && stoa_reserve(world, table->chunks, 1);
    stoa_stored_chunk *chunk = room ? stoa_chunk_new(world, table, capacity, budget_for(table, capacity)) : NULL;
    if (!chunk) return false;
    table->chunks.items[table->chunks.count++] = chunk;
    table->capacity += capacity;
    return true;
}

bool stoa_table_reserve(stoa_world *world, stoa_table *table, uint32_t rows) {
    if (table->capacity - table->used >= rows) return true;
    stoa_table_touch(world, table);
    uint32_t wanted = table->used + rows;
    if (!admits_rows(world, table, wanted - table->capacity)) return false;
    while (table->capacity < wanted) {
        if (!stoa_table_add_chunk(world, table, next_capacity(table, wanted - table->capacity))) return false;
    }
    return true;
}

stoa_stored_chunk *stoa_table_open(stoa_world *world, stoa_table *table, bool settling) {
    if (STOA_UNLIKELY(table->used == table->capacity) && !stoa_table_reserve(world, table, 1)) return NULL;
    stoa_stored_chunk *chunk = table->chunks.items[table->last];
    if (chunk->used == chunk->capacity) chunk = table->chunks.items[++table->last];
    return stoa_chunk_own(world, chunk, settling) ? chunk : NULL;
}

void stoa_column_reset(const stoa_column_layout *layout, uint8_t *page, uint32_t first, uint32_t count) {
    if (layout->size == sizeof(uint32_t)) {
        uint32_t initial, *cells = (uint32_t *)page + first;
        memcpy(&initial, layout->initial, sizeof initial);
        for (uint32_t i = 0; i < count; i++) cells[i] = initial;
        return;
    }
    // Once the first cells are whole bytes, each copy doubles them.
    uint32_t row = first, end = first + count, from = layout->bits ? (first + 7) & ~7u : first;
    for (; row < end && row < from + 8; row++) stoa_column_store(layout, page, row, layout->initial);
    const size_t bits = layout->bits ? layout->bits : 8 * (size_t)layout->size;
    for (uint32_t rows; (rows = (end - row < row - from ? end - row : row - from) & ~7u); row += rows)
        memcpy(page + row * bits / 8, page + from * bits / 8, rows * bits / 8);
    for (; row < end; row++) stoa_column_store(layout, page, row, layout->initial);
}

// About as many as have been spawned into the chunk since the settle, so that few are filled in vain.
bool stoa_table_prime(stoa_world *world, stoa_table *table) {
    stoa_stored_chunk *chunk = stoa_table_open(world, table, false);
    if (!chunk) return false;
    uint32_t rows = FEWEST_PRIMED + (chunk->used - chunk->count);
    if (rows > chunk->capacity - chunk->used) rows = chunk->capacity - chunk->used;
    for (uint32_t i = 1; i < table->archetype->column_count; i++) {
        stoa_column_reset(&table->archetype->columns[i], chunk->columns[i].settled, chunk->used, rows);
    }
    table->open = chunk;
    table->primed = table->used + rows;
    return true;
}

stoa_stored_chunk *stoa_table_new_chunk(stoa_world *world, stoa_table *table) {
    if (!stoa_reserve(world, table->chunks, 1)) return NULL;
    return stoa_chunk_new(world, table, STOA_CHUNK_ROWS, budget_for(table, STOA_CHUNK_ROWS));
}

static void note_chunks_changed(stoa_world *world, stoa_table *table) {
    stoa_table_touch(world, table);
    table->last = table->chunks.count ? table->chunks.count - 1 : 0;
    while (table->last && !table->chunks.items[table->last]->used) table->last--;
}

void stoa_table_insert(stoa_world *world, stoa_stored_chunk *chunk) {
    stoa_table *table = chunk->table;
    stoa_stored_chunk **at = table->chunks.items, **end = at + table->chunks.count++;
    while (at != end && (*at)->used == STOA_CHUNK_ROWS) at++;
    memmove(at + 1, at, (size_t)(end - at) * sizeof(stoa_stored_chunk *));
    *at = chunk;
    chunk->stamp = world->stamp;
    table->used += chunk->used;
    table->capacity += chunk->capacity;
    note_chunks_changed(world, table);
}

void stoa_table_extract(stoa_world *world, const stoa_stored_chunk *chunk) {
    stoa_table *table = chunk->table;
    stoa_stored_chunk **at = table->chunks.items, **end = at + --table->chunks.count;
    while (*at != chunk) at++;
    memmove(at, at + 1, (size_t)(end - at) * sizeof(stoa_stored_chunk *));
    table->used -= chunk->used;
    table->capacity -= chunk->capacity;
    note_chunks_changed(world, table);
}

static void append_row(stoa_world *world, stoa_stored_chunk *to, const stoa_stored_chunk *from, uint32_t row) {
    for (uint32_t i = 0; i < to->column_count; i++)
        stoa_column_copy(&to->archetype->columns[i], to->columns[i].settled, to->used, from->columns[i].settled, row);
    stoa_locate(world, stoa_slot_of(stoa_chunk_entities(from)[row]), to->index, to->used++);
}

// Replaces the first `count` chunks with one of `capacity` rows.
static void join(stoa_world *world, stoa_table *table, uint32_t count, uint32_t capacity) {
    stoa_stored_chunk *joined = stoa_chunk_new(world, table, capacity, budget_for(table, capacity));
    if (!joined) return;
    joined->stamp = world->stamp;
    joined->owned = world->sequence;
    table->capacity += capacity;
    for (uint32_t i = 0; i < count; i++) {
        stoa_stored_chunk *chunk = table->chunks.items[i];
        for (uint32_t row = 0; row < chunk->used; row++) append_row(world, joined, chunk, row);
        table->capacity -= chunk->capacity;
        stoa_chunk_free(world, chunk);
    }
    table->chunks.items[0] = joined;
    table->chunks.count -= count - 1;
    memmove(&table->chunks.items[1], &table->chunks.items[count],
            (table->chunks.count - 1) * sizeof(stoa_stored_chunk *));
}

static void settle_table(stoa_world *world, stoa_table *table) {
    table->primed = 0;
    while (table->chunks.count && !table->chunks.items[table->chunks.count - 1]->used) {
        stoa_stored_chunk *empty = table->chunks.items[--table->chunks.count];
        table->first_capacity = empty->capacity;
        table->capacity -= empty->capacity;
        stoa_chunk_free(world, empty);
    }
    uint32_t small = 0, rows = 0;
    // A table that has lost whole chunks may begin with any sizes, and a capacity is a power of two.
    for (uint32_t i = 0, sum = 0; i < table->chunks.count && sum < STOA_CHUNK_ROWS;) {
        sum += table->chunks.items[i++]->capacity;
        if (sum > STOA_CHUNK_ROWS || sum & (sum - 1)) continue;
        small = i;
        rows = sum;
    }
    if (small > 1) {
        join(world, table, small, rows);
    } else if (rows > FEWEST_ROWS * 4 && table->used < rows / 16) {
        join(world, table, 1, rows / 4);
    }
    // Rows may be added to the last chunk in the next step, which would copy its pages again.
    for (uint32_t i = 1; i + 1 < table->chunks.count; i++) {
        if (!table->chunks.items[i]->deduplicated)
            stoa_chunk_deduplicate(world, table->chunks.items[i], table->chunks.items[i - 1]);
    }
    stoa_table_show(world, table);
}

void stoa_table_show(stoa_world *world, stoa_table *table) {
    table->last = table->chunks.count ? table->chunks.count - 1 : 0;
    stoa_stored_chunk *first = NULL;
    for (uint32_t i = table->chunks.count; i-- > 0;) {
        stoa_stored_chunk *chunk = table->chunks.items[i];
        chunk->count = chunk->used;
        chunk->next = first;
        first = chunk;
    }
    world->firsts_version += first != table->first;
    table->first = first;
}

void stoa_tables_settle(stoa_world *world) {
    for (; world->touched; world->touched = world->touched->next_touched) {
        settle_table(world, world->touched);
        world->touched->touched = false;
    }
}

static void free_table(stoa_world *world, stoa_table *table) {
    for (uint32_t i = 0; i < table->chunks.count; i++) {
        stoa_stored_chunk *chunk = table->chunks.items[i];
        for (uint32_t row = 0; table->archetype->objects && row < chunk->used; row++) {
            stoa_row_destroy_objects(world, chunk, row);
        }
        stoa_chunk_free(world, chunk);
    }
    stoa_release(world, table->chunks.items);
    stoa_release(world, table);
}

void stoa_tables_free(stoa_world *world, stoa_scene_id scene) {
    for (uint32_t i = 0; i < world->archetypes.count; i++) {
        stoa_archetype *archetype = world->archetypes.items[i];
        uint32_t kept = 0;
        for (uint32_t j = 0; j < archetype->tables.count; j++) {
            stoa_table *table = archetype->tables.items[j];
            if (scene && table->scene != scene) {
                archetype->tables.items[kept++] = table;
            } else {
                free_table(world, table);
            }
        }
        archetype->tables.count = kept;
        archetype->recent_table = NULL;
    }
    stoa_forget_spawns(world);
    world->tables_changed = true;
}
