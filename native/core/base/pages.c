// Pools of pages.
#include "pages.h"

void stoa_page_link(const stoa_world *world, stoa_page *page, stoa_page *source) {
    if (source->copy) source->copy->source = NULL;
    source->copy = page;
    page->source = source;
    page->dirty_count = 0;
    page->stamp = world->stamp;
}

void stoa_page_unlink(stoa_page *page) {
    if (page->link) *page->link = page->next;
    if (page->link && page->next) page->next->link = page->link;
    if (page->source) page->source->copy = NULL;
    if (page->copy) page->copy->source = NULL;
    page->source = page->copy = NULL;
    page->link = NULL;
    page->next = page->pool->free;
    page->pool->free = page;
}

void stoa_pool_push_linked(stoa_page *page) {
    if (!page->copy) {
        stoa_page_unlink(page);
        return;
    }
    page->link = &page->pool->sources;
    page->next = *page->link;
    if (page->next) page->next->link = &page->next;
    *page->link = page;
}

void stoa_pools_trim(stoa_world *world) {
    for (stoa_pool *pool = world->pools; pool; pool = pool->next) {
        while (pool->sources) stoa_page_unlink(pool->sources);
        while (pool->free) {
            stoa_page *page = pool->free;
            pool->free = page->next;
            world->pooled_bytes -= pool->bytes;
            world->pooled_count--;
            ASAN_UNPOISON_MEMORY_REGION(page + 1, pool->bytes);
            stoa_release(world, page);
        }
    }
}

STOA_NOINLINE static bool add_page(stoa_world *world, stoa_pool *pool) {
    if (pool->sources) {
        stoa_page_unlink(pool->sources);
        return true;
    }
    stoa_page *page = stoa_exclude(world, stoa_allocate(world, sizeof *page + pool->bytes));
    if (!page) return false;
    *page = (stoa_page){.pool = pool};
    stoa_allocation_of(page)->page = true;
    world->pooled_bytes += pool->bytes;
    world->pooled_count++;
    stoa_pool_push(page);
    return true;
}

static void *take_from(stoa_world *world, stoa_pool *pool) {
    return STOA_LIKELY(pool->free) || add_page(world, pool) ? stoa_pool_pop(world, pool) : NULL;
}

static void *take_page(stoa_world *world, size_t bytes, bool entities) {
    bytes = stoa_align(bytes);
    stoa_pool *pool = world->pools;
    while (pool && (pool->bytes != bytes || pool->entities != entities)) pool = pool->next;
    if (!pool) {
        pool = stoa_exclude(world, stoa_keep(world, sizeof *pool));
        if (!pool) return NULL;
        *pool = (stoa_pool){.bytes = bytes, .entities = entities, .next = world->pools};
        world->pools = pool;
    }
    return take_from(world, pool);
}

void *stoa_page_take(stoa_world *world, size_t bytes) {
    return take_page(world, bytes, false);
}

void *stoa_entity_page_take(stoa_world *world, size_t bytes) {
    return take_page(world, bytes, true);
}

void *stoa_page_take_rounded(stoa_world *world, size_t bytes) {
    size_t rounded = 64;
    while (rounded < bytes) rounded *= 2;
    return stoa_page_take(world, rounded);
}

void *stoa_page_take_like(stoa_world *world, const void *page) {
    return take_from(world, stoa_page_of(page)->pool);
}

void stoa_page_free(stoa_world *world, void *data) {
    stoa_page *page = stoa_page_of(data);
    stoa_allocation *block = stoa_allocation_of(page);
    if (STOA_UNLIKELY(block->holds)) {
        block->released = true;
        world->held_bytes -= block->shared ? block->size : 0;
        return;
    }
    world->page_count--;
    world->page_bytes -= page->pool->bytes;
    stoa_pool_push(page);
}

void stoa_page_retire(stoa_world *world, void *data) {
    if (!data) return;
    stoa_page *page = stoa_page_of(data);
    if (page->shares) {
        page->shares--;
        return;
    }
    if (page->birth == world->sequence || !world->newest) {
        stoa_page_free(world, data);
        return;
    }
    stoa_snapshot_hold(world->newest, page);
}

void stoa_page_supersede(stoa_world *world, const void *data) {
    stoa_page *page = stoa_page_of(data);
    if (page->shares) {
        page->shares--;
        return;
    }
    page->next = world->superseded;
    world->superseded = page;
}
