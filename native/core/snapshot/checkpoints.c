// Checkpoints. One holds every allocation of the world where it is, so pointers stay good and nothing needs to know how
// it is copied. Columns are copied on write, so their pages are only shared. Slots are copied by the block, and a copy
// serves until its block changes. Everything else is copied whole.
#include "snapshot.h"

#include <stdlib.h>

#define STATE_AT offsetof(stoa_world, free_slot)
#define STATE_BYTES (offsetof(stoa_world, state_end) - STATE_AT)

typedef struct stoa_block_copy {
    stoa_slot slots[STOA_BLOCK_ENTITIES];
    uint32_t locations[STOA_BLOCK_ENTITIES];
    bool has_nodes;
    stoa_nodes nodes[];
} stoa_block_copy;

typedef struct held_memory {
    stoa_allocation *block;
    uint32_t size;   ///< of the copy, which is zero for a column's page
    uint32_t shares; ///< a page's
} held_memory;

struct stoa_checkpoint {
    uint32_t slot_count, block_count, count;
    stoa_block_copy **blocks;
    held_memory *held;
    uint8_t *copies; ///< of the world's state, and then of each of `held`
};

// One pass over the world's memory.
typedef struct memory_pass {
    stoa_world *world;
    /// `size` is how much of it may change in place. Only what snapshots name is `published`.
    void (*visit)(struct memory_pass *pass, stoa_allocation *block, size_t size, bool published);
    stoa_checkpoint *checkpoint;
    uint32_t count;
    uint64_t copied_bytes, shared_bytes;
} memory_pass;

static void *contents_of(stoa_allocation *block) {
    return block->page ? (void *)((stoa_page *)(block + 1) + 1) : block + 1;
}

STOA_COLD static void visit_page(memory_pass *pass, const void *data, size_t size, bool published) {
    pass->visit(pass, stoa_allocation_of(stoa_page_of(data)), size, published);
}

STOA_COLD static void visit_whole_page(memory_pass *pass, const void *data) {
    visit_page(pass, data, stoa_page_of(data)->pool->bytes, false);
}

// Each thing comes after what it leads to, so a visit may free it. A page that columns share is met for each of them.
STOA_COLD static void visit_memory(memory_pass *pass) {
    const stoa_world *world = pass->world;
    for (uint32_t i = 1; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        if (!chunk) continue;
        for (uint32_t j = 0; j < chunk->column_count; j++) visit_page(pass, chunk->columns[j].settled, 0, true);
        // Its list of parents is a cache, which a restore marks as stale.
        visit_page(pass, chunk, sizeof *chunk + chunk->column_count * sizeof *chunk->columns, false);
    }
    for (uint32_t i = 0; i < world->text_buckets; i++) {
        for (const stoa_text *text = world->texts[i], *next; text; text = next) {
            next = text->next;
            visit_page(pass, text, offsetof(stoa_text, bytes), true);
        }
    }
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const stoa_load *load = world->loads.items[i];
        for (uint32_t j = 0; j < load->jobs.count; j++) visit_whole_page(pass, load->jobs.items[j]);
        visit_whole_page(pass, load);
    }
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->resources[role].count; i++) {
            const stoa_resource *resource = world->resources[role].items[i];
            if (role != stoa_role_state) {
                visit_whole_page(pass, resource);
                continue;
            }
            size_t head = (size_t)((const uint8_t *)resource->value - (const uint8_t *)resource);
            visit_page(pass, resource, head + (resource->kind->transient_ ? 0 : resource->kind->size), false);
        }
    }
    for (stoa_allocation *block = world->copied, *next; block; block = next) {
        next = block->next;
        pass->visit(pass, block, block->size - sizeof *block, false);
    }
}

// The lists that are empty in a settled world.
static void exclude_work_lists(stoa_world *world) {
    stoa_exclude(world, world->moves.items);
    stoa_exclude(world, world->garbage.items);
    stoa_exclude(world, world->mounting.items);
}

STOA_COLD static void let_go(stoa_world *world, stoa_allocation *block) {
    if (--block->holds) return;
    if (block->shared && !block->released) world->held_bytes -= block->size;
    block->shared = false;
    if (!block->released) return;
    if (block->page) {
        block->released = false;
        stoa_page_free(world, contents_of(block));
    } else if (block->kept) {
        stoa_allocation_link(block, &world->abandoned);
    } else {
        stoa_allocation_free(world, block);
    }
}

// Blocks

void stoa_block_copy_drop(stoa_world *world, void *copy) {
    if (copy) let_go(world, stoa_allocation_of(copy));
}

static stoa_block_copy *share_copy(stoa_block_copy *copy) {
    if (copy) stoa_allocation_of(copy)->holds++;
    return copy;
}

static bool is_copied(const stoa_block *block) {
    return block->copy && !block->uncopied && !block->locations_changed && !block->nodes_changed;
}

static size_t copy_size(const stoa_block *block) {
    return sizeof(stoa_block_copy) + (block->nodes ? sizeof(stoa_nodes) : 0);
}

STOA_COLD static bool copy_block(stoa_world *world, uint32_t index) {
    stoa_block *block = &world->blocks.items[index];
    stoa_block_copy *copy = stoa_exclude(world, stoa_try_allocate(world, copy_size(block)));
    if (!copy) return false;
    // It lasts as long as it is held.
    stoa_allocation_of(copy)->released = true;
    memcpy(copy->slots, world->slots + (size_t)index * STOA_BLOCK_ENTITIES, sizeof copy->slots);
    memcpy(copy->locations, world->locations + (size_t)index * STOA_BLOCK_ENTITIES, sizeof copy->locations);
    copy->has_nodes = block->nodes;
    if (block->nodes) *copy->nodes = *block->nodes;
    stoa_block_copy_drop(world, block->copy);
    block->copy = share_copy(copy);
    block->uncopied = false;
    return true;
}

// Given null, it empties the block.
STOA_COLD static void restore_block(stoa_world *world, uint32_t index, stoa_block_copy *copy) {
    stoa_block *block = &world->blocks.items[index];
    if (block->copy == copy && is_copied(block)) return;
    stoa_slot *slots = world->slots + (size_t)index * STOA_BLOCK_ENTITIES;
    uint32_t *locations = world->locations + (size_t)index * STOA_BLOCK_ENTITIES;
    if (copy) {
        memcpy(slots, copy->slots, sizeof copy->slots);
        memcpy(locations, copy->locations, sizeof copy->locations);
    } else {
        memset(slots, 0, sizeof copy->slots);
        memset(locations, 0, sizeof copy->locations);
    }
    block->locations_changed = true;
    block->nodes_changed |= block->nodes != NULL;
    if (block->nodes && copy && copy->has_nodes) {
        *block->nodes = *copy->nodes;
    } else if (block->nodes) {
        stoa_page_free(world, block->nodes);
        block->nodes = NULL;
    }
    share_copy(copy);
    stoa_block_copy_drop(world, block->copy);
    block->copy = copy;
}

static uint32_t blocks_in_use(const stoa_world *world) {
    return (world->slot_count + STOA_BLOCK_ENTITIES - 1) / STOA_BLOCK_ENTITIES;
}

// Taking

static void measure_memory(memory_pass *pass, stoa_allocation *block, size_t size, bool published) {
    pass->count++;
    pass->copied_bytes += size;
    if (published && !size && !block->shared)
        pass->shared_bytes += block->size / (((stoa_page *)(block + 1))->shares + 1);
}

static void hold_memory(memory_pass *pass, stoa_allocation *block, size_t size, bool published) {
    block->holds++;
    if (published && !size && !block->shared) {
        block->shared = true;
        pass->world->held_bytes += block->size;
    }
    uint32_t shares = block->page ? ((stoa_page *)(block + 1))->shares : 0;
    pass->checkpoint->held[pass->count++] = (held_memory){block, (uint32_t)size, shares};
    memcpy(pass->checkpoint->copies + pass->copied_bytes, contents_of(block), size);
    pass->copied_bytes += size;
}

static int by_address(const void *a, const void *b) {
    uintptr_t first = (uintptr_t)*(void *const *)a, second = (uintptr_t)*(void *const *)b;
    return (first > second) - (first < second);
}

// An object from malloc() would not be taken back, and its destructor would free it under the checkpoint.
STOA_COLD static const stoa_column_record *find_foreign_object(const stoa_world *world, void **known) {
    size_t count = 0;
    for (uint32_t i = 1; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        for (uint32_t j = 1; chunk && chunk->archetype->objects && j < chunk->column_count; j++) {
            const stoa_column_record *column = chunk->archetype->columns[j].column;
            if (!column->object || !column->kind->destroy) continue;
            if (!count) {
                for (stoa_allocation *block = world->copied; block; block = block->next) known[count++] = block + 1;
                qsort((void *)known, count, sizeof *known, by_address);
            }
            void *const *objects = (void *const *)chunk->columns[j].settled;
            for (uint32_t row = 0; row < chunk->used; row++) {
                if (objects[row] && !bsearch(&objects[row], known, count, sizeof *known, by_address)) return column;
            }
        }
    }
    return NULL;
}

stoa_checkpoint *stoa_checkpoint_take(stoa_world *world, stoa_checkpoint_use use) {
    exclude_work_lists(world);
    memory_pass pass = {.world = world, .visit = measure_memory};
    visit_memory(&pass);
    uint32_t blocks = blocks_in_use(world);
    uint64_t size = sizeof(stoa_checkpoint) + blocks * sizeof(void *) + pass.count * sizeof(held_memory) + STATE_BYTES +
                    pass.copied_bytes;
    uint64_t needed = size + pass.shared_bytes;
    for (uint32_t i = 0; i < blocks; i++) {
        if (!is_copied(&world->blocks.items[i])) needed += copy_size(&world->blocks.items[i]);
    }
    bool room = size < INT32_MAX && (use == STOA_IF_SPARE  ? stoa_memory_is_spare(world, STOA_TO_GROW, needed, 0)
                                     : use == STOA_TO_HOLD ? stoa_memory_has_room(world, STOA_TO_GROW, needed, 0)
                                                           : true);
    for (uint32_t i = 0; room && i < blocks; i++) room = is_copied(&world->blocks.items[i]) || copy_block(world, i);
    stoa_checkpoint *checkpoint = room ? stoa_exclude(world, stoa_try_allocate(world, (size_t)size)) : NULL;
    if (!checkpoint) {
        if (use != STOA_IF_SPARE) stoa_out_of_memory(world, needed < SIZE_MAX ? (size_t)needed : SIZE_MAX);
        return NULL;
    }
    *checkpoint = (stoa_checkpoint){world->slot_count, blocks, pass.count, (stoa_block_copy **)(checkpoint + 1), 0, 0};
    checkpoint->held = (held_memory *)(checkpoint->blocks + blocks);
    checkpoint->copies = (uint8_t *)(checkpoint->held + pass.count);
    const stoa_column_record *foreign = find_foreign_object(world, (void **)checkpoint->held);
    if (foreign) {
        stoa_release(world, checkpoint);
        if (use == STOA_IF_SPARE) return NULL;
        stoa_raise(world, STOA_ERROR_NOT_SAVEABLE, "An object in %s.%s is not from stoa_allocate()",
                   foreign->component->is.name, foreign->is.name);
        return NULL;
    }
    for (uint32_t i = 0; i < blocks; i++) checkpoint->blocks[i] = share_copy(world->blocks.items[i].copy);
    memcpy(checkpoint->copies, (uint8_t *)world + STATE_AT, STATE_BYTES);
    visit_memory(&(memory_pass){world, hold_memory, checkpoint, .copied_bytes = STATE_BYTES});
    // No page that is older than the sequence is written in place.
    world->sequence++;
    return checkpoint;
}

void stoa_checkpoint_free(stoa_world *world, stoa_checkpoint *checkpoint) {
    if (!checkpoint) return;
    for (uint32_t i = 0; i < checkpoint->count; i++) let_go(world, checkpoint->held[i].block);
    for (uint32_t i = 0; i < checkpoint->block_count; i++) stoa_block_copy_drop(world, checkpoint->blocks[i]);
    stoa_release(world, checkpoint);
}

// Restoring

static void drop_unless_wanted(memory_pass *pass, stoa_allocation *block, size_t size STOA_UNUSED_, bool published) {
    if (block->wanted || block->stays) {
        pass->count += block->wanted;
        block->wanted = false;
        block->stays = true;
    } else if (block->page) {
        (published ? stoa_page_retire : stoa_page_free)(pass->world, contents_of(block));
    } else {
        stoa_release(pass->world, block + 1);
    }
}

STOA_COLD static void revive(stoa_world *world, stoa_allocation *block) {
    block->released = block->wanted = false;
    if (block->shared) world->held_bytes += block->size;
    if (block->prepaid) world->memory_bytes -= block->size;
    if (!block->page) stoa_allocation_link(block, &world->copied);
}

// Pages that the world has replaced wait on the snapshots' lists, most likely on the newest ones.
STOA_COLD static void unretire(const stoa_world *world, uint32_t count) {
    for (stoa_snapshot_record *record = world->newest; count && record; record = record->older) {
        for (stoa_page **link = &record->retired, *page; count && (page = *link);) {
            if (!stoa_allocation_of(page)->wanted) {
                link = &page->next;
                continue;
            }
            *link = page->next;
            record->retired_bytes -= STOA_PAGE_OVERHEAD + page->pool->bytes;
            count--;
        }
    }
}

bool stoa_checkpoint_restore(stoa_world *world, const stoa_checkpoint *checkpoint) {
    for (uint32_t i = 0; i < checkpoint->block_count; i++) {
        stoa_block *block = &world->blocks.items[i];
        if (block->nodes || !checkpoint->blocks[i]->has_nodes) continue;
        block->nodes = stoa_page_take(world, sizeof *block->nodes);
        if (!block->nodes) return false;
        memset(block->nodes, 0, sizeof *block->nodes);
        block->uncopied = true;
    }
    exclude_work_lists(world);
    const held_memory *end = checkpoint->held + checkpoint->count;
    uint32_t missing = 0;
    for (const held_memory *held = checkpoint->held; held != end; held++) {
        missing += !held->block->wanted && !held->block->released;
        held->block->wanted = true;
    }
    memory_pass pass = {.world = world, .visit = drop_unless_wanted};
    visit_memory(&pass);
    unretire(world, missing - pass.count);

    uint32_t version = world->registry.version;
    world->memory_bytes -= world->charged_bytes;
    memcpy((uint8_t *)world + STATE_AT, checkpoint->copies, STATE_BYTES);
    world->memory_bytes += world->charged_bytes;
    const uint8_t *copy = checkpoint->copies + STATE_BYTES;
    for (const held_memory *held = checkpoint->held; held != end; copy += held++->size) {
        stoa_allocation *block = held->block;
        if (block->released) revive(world, block);
        block->wanted = block->stays = false;
        if (block->page) ((stoa_page *)(block + 1))->shares = held->shares;
        // What of this a reader may be looking at never changes, and so gets the bytes that it has.
        memcpy(contents_of(block), copy, held->size);
    }
    for (uint32_t i = 0; i < checkpoint->block_count || i < blocks_in_use(world); i++) {
        restore_block(world, i, i < checkpoint->block_count ? checkpoint->blocks[i] : NULL);
    }
    world->slot_count = checkpoint->slot_count;
    world->arrangement++;
    world->outdated = world->sequence - 1;
    __atomic_store_n(&world->link.tick, world->tick, __ATOMIC_RELAXED);
    if (version != world->registry.version) {
        stoa_page_retire(world, world->description);
        world->description = NULL;
    }
    return true;
}
