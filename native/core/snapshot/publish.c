// Handing snapshots over, and taking them back. directory.c fills them in.
//
// A page is named by every snapshot from its birth until it is retired, and then waits on the list of the newest
// snapshot that names it. When the reader has given a snapshot back, each page on its list passes to the next older
// snapshot that is still out, if it was born by then, and is otherwise free.
#include "snapshot.h"

// Readies the snapshot that presentation writes its buffers to.
static bool begin_snapshot(stoa_world *world) {
    if (!world->next_snapshot) {
        world->next_snapshot = world->spare_snapshot;
        world->spare_snapshot = NULL;
    }
    if (!world->next_snapshot) {
        world->cannot_fail = true;
        world->next_snapshot = stoa_exclude(world, stoa_allocate(world, sizeof *world->next_snapshot));
        world->cannot_fail = false;
        if (!world->next_snapshot) return false;
        memset(world->next_snapshot, 0, sizeof *world->next_snapshot);
    }
    world->next_snapshot->snapshot.buffer_count = 0;
    return true;
}

void *stoa_buffer(stoa_world *world, const char *name, size_t size) {
    if (!stoa_require_serial(world, "size a buffer")) return NULL;
    if (world->phase != STOA_PRESENTATION) {
        stoa_raise(world, STOA_ERROR_WRONG_PHASE, "Buffers are written only in presentation");
        return NULL;
    }
    if (!name) name = "";
    stoa_snapshot_record *record = world->next_snapshot;
    uint32_t at = 0, count = record->snapshot.buffer_count;
    while (at < count && strcmp(record->buffers[at].name, name) != 0) at++;
    if (at == STOA_MAX_BUFFERS || size > INT32_MAX) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A snapshot has at most %d buffers, each under 2 GiB", STOA_MAX_BUFFERS);
        return NULL;
    }
    stoa_buffer_view *buffer = &record->buffers[at];
    if (size > record->buffer_capacities[at] || !buffer->data) {
        size_t capacity = size + size / 4;
        void *data = stoa_exclude(world, stoa_allocate(world, capacity));
        if (!data) return NULL;
        if (at < count && buffer->data) memcpy(data, buffer->data, buffer->size);
        stoa_release(world, (void *)buffer->data);
        buffer->data = data;
        record->buffer_capacities[at] = capacity;
    }
    buffer->name = name;
    buffer->size = (uint32_t)size;
    if (size > world->largest_buffers[at]) world->largest_buffers[at] = (uint32_t)size;
    record->snapshot.buffer_count += at == count;
    return (void *)buffer->data;
}

const void *stoa_last_buffer(stoa_world *world, const char *name, size_t *size) {
    size_t unwanted;
    if (!size) size = &unwanted;
    *size = 0;
    if (world->phase != STOA_PRESENTATION) {
        stoa_raise(world, STOA_ERROR_WRONG_PHASE, "Buffers are read only in presentation");
        return NULL;
    }
    const stoa_snapshot_record *last = world->newest;
    for (uint32_t i = 0; last && i < last->snapshot.buffer_count; i++) {
        if (strcmp(last->buffers[i].name, name ? name : "") != 0) continue;
        *size = last->buffers[i].size;
        return last->buffers[i].data;
    }
    return NULL;
}

static void free_snapshot(stoa_world *world, stoa_snapshot_record *record) {
    for (int i = 0; i < STOA_MAX_BUFFERS; i++) stoa_release(world, (void *)record->buffers[i].data);
    stoa_release(world, record->directory.items);
    stoa_release(world, record);
}

static void recycle(stoa_world *world, stoa_snapshot_record *record, bool reuse) {
    stoa_snapshot_record *older = record->older;
    uint64_t named = older ? older->snapshot.sequence : 0;
    size_t freed_bytes = 0;
    uint32_t freed = 0;
    for (stoa_page *page = record->retired, *next; page; page = next) {
        next = page->next;
        if (older && page->birth <= named) {
            stoa_snapshot_hold(older, page);
        } else if (STOA_UNLIKELY(stoa_allocation_of(page)->holds)) {
            stoa_page_free(world, page + 1);
        } else {
            freed++;
            freed_bytes += page->pool->bytes;
            stoa_pool_push(page);
        }
    }
    world->page_count -= freed;
    world->page_bytes -= freed_bytes;
    record->retired = NULL;
    record->returned = false;
    record->retired_bytes = 0;
    if (!reuse || (world->next_snapshot && world->spare_snapshot)) {
        free_snapshot(world, record);
        return;
    }
    if (world->next_snapshot) world->spare_snapshot = world->next_snapshot;
    world->next_snapshot = record;
}

// The reader marks a snapshot as sought until it has retained it, so the two are read in that order.
static bool is_wanted(const stoa_world *world, const stoa_snapshot_record *record) {
    return !record->returned || record->kept || __atomic_load_n(&world->link.sought, __ATOMIC_SEQ_CST) == record ||
           __atomic_load_n(&record->snapshot.retained, __ATOMIC_ACQUIRE);
}

void stoa_snapshots_collect(stoa_world *world, bool reuse) {
    for (stoa_snapshot_record **link = &world->newest; *link;) {
        stoa_snapshot_record *old = *link;
        if (is_wanted(world, old)) {
            link = &old->older;
        } else {
            *link = old->older;
            recycle(world, old, reuse);
        }
    }
}

static bool holds_entities(const stoa_snapshot_record *record) {
    const stoa_page *page = record->retired;
    while (page && !page->pool->entities) page = page->next;
    return page;
}

bool stoa_snapshots_yield(stoa_world *world) {
    stoa_snapshot_record *oldest = NULL;
    for (stoa_snapshot_record *record = world->newest; record; record = record->older) {
        if (holds_entities(record)) oldest = record;
    }
    if (!oldest) return false;
    // A page on one snapshot's list may be named by every older one.
    for (stoa_snapshot_record *named = oldest; named; named = named->older) {
        __atomic_store_n(&named->snapshot.emptied, 1, __ATOMIC_SEQ_CST);
    }
    for (stoa_page **link = &oldest->retired, *page; (page = *link);) {
        if (page->pool->entities) {
            *link = page->next;
            oldest->retired_bytes -= STOA_PAGE_OVERHEAD + page->pool->bytes;
            stoa_page_free(world, page + 1);
        } else {
            link = &page->next;
        }
    }
    return true;
}

// Doing this before a step, and not at its publish, lets the step write to those pages. A column then alternates
// between two pages in place of three, which is that much less for the caches to hold.
static void take_back(stoa_world *world) {
    // The reader leaves an unmarked pointer alone.
    const void *back = __atomic_load_n(&world->link.middle, __ATOMIC_ACQUIRE);
    if (!back || (uintptr_t)back & STOA_SNAPSHOT_NEW) return;
    __atomic_store_n(&world->link.middle, NULL, __ATOMIC_RELAXED);
    ((stoa_snapshot_record *)back)->returned = true;
    stoa_snapshots_collect(world, true);
}

static void hand_over(stoa_world *world, bool passing) {
    stoa_snapshot_record *record = world->next_snapshot;
    world->stats.pages = world->page_count;
    world->stats.page_bytes = (double)world->page_bytes;
    world->stats.memory_bytes = (double)world->memory_bytes;
    record->snapshot.stats = world->stats;
    record->older = world->newest;
    world->newest = record;
    world->next_snapshot = NULL;
    world->sequence++;
    if (world->history.moments) stoa_history_add(world, record, passing);

    // What comes back is a snapshot that the reader gave up, or the last one if the reader never took it.
    const char *back =
        __atomic_exchange_n(&world->link.middle, (const char *)record + STOA_SNAPSHOT_NEW, __ATOMIC_ACQ_REL);
    if (back) ((stoa_snapshot_record *)(back - ((uintptr_t)back & STOA_SNAPSHOT_NEW)))->returned = true;
    stoa_snapshots_collect(world, true);
    if (world->abandoned) stoa_abandoned_free(world);
}

void stoa_advance_begin(stoa_world *world) {
    world->busy = true;
    world->rights = STOA_MAY_RESHAPE;
    world->stats = (stoa_stats){.total_dropped_steps = world->stats.total_dropped_steps};
    if (world->clock) world->lap = world->clock();
    take_back(world);
}

void stoa_advance_end(stoa_world *world, double seconds, const stoa_pace *pace) {
    if (!world->halted && begin_snapshot(world)) {
        world->dt = (float)seconds;
        stoa_run_phase(world, STOA_PRESENTATION);
        world->dt = stoa_step_seconds(world);
        stoa_lap(world, &world->stats.presentation_ms);
    }
    if (!world->halted && stoa_snapshot_fill(world, pace)) {
        stoa_lap(world, &world->stats.publish_ms);
        hand_over(world, pace->passing);
    }
    world->rights = STOA_MAY_READ;
    world->busy = false;
}

void stoa_snapshots_free(stoa_world *world) {
    for (stoa_snapshot_record *record = world->newest; record; record = world->newest) {
        world->newest = record->older;
        recycle(world, record, false);
    }
    if (world->next_snapshot) free_snapshot(world, world->next_snapshot);
    if (world->spare_snapshot) free_snapshot(world, world->spare_snapshot);
}

stoa_link *stoa_world_link(stoa_world *world) {
    return &world->link;
}
