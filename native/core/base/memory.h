// A world's memory: memory that lasts as long as the world, and pools of pages.
#pragma once

#include "stoa/internal/support.h"

/// Like stoa_allocate(), but raises no error.
void *stoa_try_allocate(stoa_world *world, size_t size);

/// What precedes each allocation, pages included. While a checkpoint holds one, releasing it only marks it.
typedef struct stoa_allocation {
    alignas(16) size_t size;
    struct stoa_allocation *next, **link; ///< in one of the world's lists
    uint32_t holds : 24;                  ///< by checkpoints
    uint32_t released : 1;
    uint32_t page : 1;
    uint32_t kept : 1;    ///< see stoa_keep()
    uint32_t prepaid : 1; ///< see stoa_allocate_prepaid()
    uint32_t shared : 1;  ///< a page that counts in `held_bytes`
    uint32_t wanted : 1;  ///< during a restore: the checkpoint has it, and the world does not
    uint32_t stays : 1;   ///< during a restore: both have it
} stoa_allocation;

static inline stoa_allocation *stoa_allocation_of(const void *memory) {
    return (stoa_allocation *)memory - 1;
}

/// What an allocation counts for against the limit. Zero for null.
static inline size_t stoa_allocation_size(const void *memory) {
    return memory ? stoa_allocation_of(memory)->size : 0;
}

/// Moves an allocation to one of the world's lists.
void stoa_allocation_link(stoa_allocation *block, stoa_allocation **list);
/// Frees an allocation that is in no use, and is no page.
void stoa_allocation_free(stoa_world *world, stoa_allocation *block);

/// Zeroed memory that is freed with the world. Snapshots may name it, also after stoa_release().
void *stoa_keep(stoa_world *world, size_t size);
/// Frees the kept memory that was released, if neither a snapshot nor a checkpoint can name it any more.
STOA_COLD void stoa_abandoned_free(stoa_world *world);

/// Zeroed memory to hand out in place of a value that could not be found.
void *stoa_stand_in(stoa_world *world, size_t size);
/// Sees to it that stoa_stand_in() need not allocate for this size.
STOA_COLD bool stoa_stand_in_reserve(stoa_world *world, size_t size);

static inline size_t stoa_align(size_t size) {
    return (size + 15) & ~(size_t)15;
}

typedef struct stoa_pool stoa_pool;
struct stoa_snapshot_record;

enum {
    STOA_DIRTY_ROWS = 11 ///< so that a stoa_page has 64 bytes
};

/// What precedes a page's data.
typedef struct stoa_page {
    alignas(16) uint64_t birth; ///< the sequence number of the first snapshot that can name it
    union {
        struct stoa_page *next; ///< while it is free or retired
        uint32_t shares;        ///< while it is in use: how many columns hold it besides one
    };
    stoa_pool *pool;

    // A page that is copied for a write by handle is linked to its source, until either is used for something else.
    struct stoa_page *source, *copy;
    struct stoa_page **link; ///< while it is among its pool's `sources`
    uint64_t stamp;          ///< the world's, when it was copied
    uint16_t dirty_count;    ///< past STOA_DIRTY_ROWS, any row may differ from the source's
    uint16_t dirty_rows[STOA_DIRTY_ROWS];
} stoa_page;

enum {
    STOA_PAGE_OVERHEAD = sizeof(stoa_allocation) + sizeof(stoa_page),
};

/// The free pages of one size.
struct stoa_pool {
    stoa_page *free;
    stoa_page *sources; ///< free pages that have a copy, which are taken last
    size_t bytes;
    bool entities; ///< they hold columns, locations or nodes
    stoa_pool *next;
};

static inline stoa_page *stoa_page_of(const void *data) {
    return (stoa_page *)data - 1;
}

/// A page of at least `bytes`, with any contents. Whatever comes and goes in a steady step lives in one.
void *stoa_page_take(stoa_world *world, size_t bytes);
/// The same, for what snapshots say of entities; see stoa_snapshots_yield().
void *stoa_entity_page_take(stoa_world *world, size_t bytes);
/// The same as stoa_page_take(), rounded up to a power of two, for things of any size.
void *stoa_page_take_rounded(stoa_world *world, size_t bytes);
/// A page of the same size as `page`.
void *stoa_page_take_like(stoa_world *world, const void *page);
/// Links a page to the one that it is a copy of.
void stoa_page_link(const stoa_world *world, stoa_page *page, stoa_page *source);
/// Ends a free page's links, and puts it first among its pool's `free`.
void stoa_page_unlink(stoa_page *page);
/// Puts a free page that has a link in its pool.
void stoa_pool_push_linked(stoa_page *page);
/// Frees a page that no snapshot names.
void stoa_page_free(stoa_world *world, void *data);
/// Frees a page once no snapshot names it. Null is ignored.
void stoa_page_retire(stoa_world *world, void *data);

/// Frees a pending page once no walk can be reading it.
void stoa_page_supersede(stoa_world *world, const void *data);

/// Gives the free pages back to the allocator.
void stoa_pools_trim(stoa_world *world);

/// Frees the pools and whatever stoa_keep() gave.
STOA_COLD void stoa_memory_free(stoa_world *world);

// budget.c

/// What memory is asked for.
typedef enum stoa_need {
    STOA_TO_GROW,   ///< more entities
    STOA_TO_CHARGE, ///< a library's own
    STOA_TO_CHANGE, ///< anything else that may be refused, which can go on after growth has stopped
} stoa_need;

/// What keeping a snapshot costs. Zero for null.
size_t stoa_snapshot_bytes(const struct stoa_snapshot_record *record);
/// What the world needs as it stands, without the free pages and those that only snapshots name.
uint64_t stoa_memory_in_use(const stoa_world *world);
/// Whether `size` more bytes, which may come to need `budget` more for copies, leave the reserve alone.
bool stoa_memory_has_room(stoa_world *world, stoa_need need, uint64_t size, uint64_t budget);
/// The same, without giving up any checkpoint to make it so.
bool stoa_memory_is_spare(const stoa_world *world, stoa_need need, uint64_t size, uint64_t budget);
/// As stoa_memory_has_room(), but raises OUT_OF_MEMORY. It admits whatever is cannot_fail.
bool stoa_memory_admits(stoa_world *world, stoa_need need, uint64_t size, uint64_t budget);
/// By what factor the world, with `size` more bytes, can grow before that is refused.
STOA_COLD double stoa_memory_growth_left(const stoa_world *world, uint64_t size);
