// What is done for every page that a step writes. It is inline, since a wasm call spills every register.
#pragma once

#include "world.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) (void)0
#define ASAN_UNPOISON_MEMORY_REGION(address, size) (void)0
#endif

/// Takes a page from a pool that has a free one.
STOA_INLINE uint8_t *stoa_pool_pop(stoa_world *world, stoa_pool *pool) {
    stoa_page *page = pool->free;
    pool->free = page->next;
    page->birth = world->sequence;
    page->shares = 0;
    world->page_count++;
    world->page_bytes += pool->bytes;
    ASAN_UNPOISON_MEMORY_REGION(page + 1, pool->bytes);
    return (uint8_t *)(page + 1);
}

/// Puts a page in its pool, and leaves the world's counts to the caller.
STOA_INLINE void stoa_pool_push(stoa_page *page) {
    stoa_pool *pool = page->pool;
    ASAN_POISON_MEMORY_REGION(page + 1, pool->bytes);
    if (STOA_UNLIKELY((uintptr_t)page->source | (uintptr_t)page->copy)) {
        stoa_pool_push_linked(page);
        return;
    }
    page->next = pool->free;
    pool->free = page;
}

/// Has a page wait until a snapshot comes back.
STOA_INLINE void stoa_snapshot_hold(stoa_snapshot_record *record, stoa_page *page) {
    record->retired_bytes += STOA_PAGE_OVERHEAD + page->pool->bytes;
    page->next = record->retired;
    record->retired = page;
}
