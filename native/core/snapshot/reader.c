// The reader's side of the triple buffer. Nothing here touches the world.
#include "snapshot.h"

const stoa_snapshot *stoa_snapshot_take(stoa_link *link, const stoa_snapshot *held) {
    // Only the reader clears the mark, so one that it has seen is still there at the exchange.
    if (!((uintptr_t)__atomic_load_n(&link->middle, __ATOMIC_RELAXED) & STOA_SNAPSHOT_NEW)) return held;
    const char *marked = __atomic_exchange_n(&link->middle, held, __ATOMIC_ACQ_REL);
    return (const stoa_snapshot *)(marked - STOA_SNAPSHOT_NEW);
}

void stoa_snapshot_retain(const stoa_snapshot *snapshot) {
    if (snapshot) __atomic_fetch_add((uint32_t *)&snapshot->retained, 1, __ATOMIC_RELAXED);
}

const stoa_snapshot *stoa_snapshot_retain_kept(stoa_link *link, const stoa_snapshot *held, uint32_t tick) {
    if (!held || !held->history.moments) return NULL;
    const stoa_snapshot *const *moment =
        (const stoa_snapshot *const *)held->history.moments + tick % STOA_HISTORY_TICKS;
    const stoa_snapshot *snapshot = __atomic_load_n(moment, __ATOMIC_SEQ_CST);
    // If it is still kept after it has been marked as sought, the world will see that mark before freeing it.
    __atomic_store_n(&link->sought, snapshot, __ATOMIC_SEQ_CST);
    bool found = snapshot && __atomic_load_n(moment, __ATOMIC_SEQ_CST) == snapshot && snapshot->tick == tick;
    if (found) stoa_snapshot_retain(snapshot);
    __atomic_store_n(&link->sought, NULL, __ATOMIC_SEQ_CST);
    return found ? snapshot : NULL;
}

void stoa_snapshot_release(const stoa_snapshot *snapshot) {
    if (!snapshot || !__atomic_load_n(&snapshot->retained, __ATOMIC_RELAXED)) return;
    __atomic_fetch_sub((uint32_t *)&snapshot->retained, 1, __ATOMIC_RELEASE);
}

bool stoa_snapshot_read(const stoa_snapshot *snapshot, stoa_entity entity, uint32_t column, const stoa_kind *kind,
                        void *value) {
    if (!snapshot || !value || __atomic_load_n(&snapshot->emptied, __ATOMIC_SEQ_CST)) return false;
    uint32_t slot = (uint32_t)entity, block = slot / STOA_BLOCK_ENTITIES;
    const uint32_t *locations =
        block < snapshot->block_count ? ((const uint32_t *const *)snapshot->locations)[block] : NULL;
    if (!locations) return false;
    uint32_t location = locations[slot % STOA_BLOCK_ENTITIES], row = location & (STOA_CHUNK_ROWS - 1);
    const stoa_chunk_view *chunk = (const stoa_chunk_view *)snapshot->chunks + (location >> STOA_ROW_BITS);
    const void *const *pages = chunk->pages;
    if (row >= chunk->count || ((const stoa_entity *)pages[0])[row] != entity) return false;

    const stoa_archetype_view *archetype = ((const stoa_archetype_view *const *)snapshot->archetypes)[chunk->archetype];
    for (uint32_t i = 0; i < archetype->column_count; i++) {
        if (((const uint32_t *)archetype->columns)[i] != column) continue;
        // An archetype's columns never change, so this thread may read them.
        const stoa_archetype *whole = (const void *)((const char *)archetype - offsetof(stoa_archetype, view));
        if (whole->columns[i + 1].column->kind != kind) return false;
        if (kind->bits) {
            *(int8_t *)value = (int8_t)stoa_bits_read(pages[i + 1], row, kind->bits, kind->form == STOA_FORM_INT);
        } else {
            memcpy(value, (const uint8_t *)pages[i + 1] + (size_t)row * kind->size, kind->size);
        }
        return true;
    }
    return false;
}
