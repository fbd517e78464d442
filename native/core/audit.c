// Checks the world's structures against each other. It is slow, and for tests.
#include "core.h"
#include "storage/pairs.h"

#define REQUIRE(condition)                   \
    do {                                     \
        if (!(condition)) return #condition; \
    } while (0)
#define PASS_ON(audit)             \
    do {                           \
        const char *fault = audit; \
        if (fault) return fault;   \
    } while (0)

// What the audit has come across, to hold against the world's own counts.
typedef struct tally {
    uint32_t rows, pages;
} tally;

static uint32_t count_pages(const stoa_page *page) {
    uint32_t count = 0;
    for (; page; page = page->next) count++;
    return count;
}

// Each column has two holds, on its settled page and its pending one. The second is null if they are the same.
static stoa_page *page_held(const stoa_stored_chunk *chunk, uint32_t hold) {
    const stoa_pages *pages = &chunk->columns[hold / 2];
    if (hold % 2 == 0) return stoa_page_of(pages->settled);
    return pages->pending != pages->settled ? stoa_page_of(pages->pending) : NULL;
}

static bool is_held_before(const stoa_stored_chunk *chunk, uint32_t hold) {
    uint32_t first = 0;
    while (page_held(chunk, first) != page_held(chunk, hold)) first++;
    return first < hold;
}

typedef struct hold_cursor {
    uint32_t chunk, hold; ///< the next
} hold_cursor;

static stoa_page *next_held(const stoa_world *world, hold_cursor *at) {
    for (; at->chunk < world->chunks.count; *at = (hold_cursor){at->chunk + 1, 0}) {
        const stoa_stored_chunk *chunk = world->chunks.items[at->chunk];
        while (chunk && at->hold < 2 * chunk->column_count) {
            stoa_page *page = page_held(chunk, at->hold++);
            if (page) return page;
        }
    }
    return NULL;
}

// Takes each column's holds off its pages' counts, which must leave none, and puts them back.
static const char *audit_holds(const stoa_world *world, tally *seen) {
    uint32_t miscounted = 0;
    size_t saved_bytes = 0;
    stoa_page *page;
    for (hold_cursor at = {1, 0}; (page = next_held(world, &at));) page->shares--;
    for (hold_cursor at = {1, 0}; (page = next_held(world, &at));) miscounted += page->shares != UINT32_MAX;
    for (hold_cursor at = {1, 0}; (page = next_held(world, &at));) {
        if (page->shares++ == UINT32_MAX) {
            seen->pages++;
        } else if (!is_held_before(world->chunks.items[at.chunk], at.hold - 1)) {
            saved_bytes += stoa_allocation_size(page);
            miscounted += page->birth == world->sequence;
        }
    }
    REQUIRE(!miscounted);
    REQUIRE(saved_bytes == world->deduplicated_bytes);
    return NULL;
}

// A later write by handle may copy only the listed rows to the page's source, so it must differ from that in no other.
static const char *audit_dirty_rows(const stoa_stored_chunk *chunk, const stoa_column_layout *layout, uint8_t *data) {
    const stoa_page *page = stoa_page_of(data);
    bool readable = page->source && !page->source->link;
    if (!readable || page->dirty_count > STOA_DIRTY_ROWS || page->stamp <= chunk->stamp) return NULL;
    for (uint32_t row = 0; row < chunk->used; row++) {
        uint32_t at = 0;
        while (at < page->dirty_count && page->dirty_rows[at] != row) at++;
        uint64_t spares[2];
        REQUIRE(at < page->dirty_count ||
                !memcmp(stoa_column_load(layout, data, row, &spares[0]),
                        stoa_column_load(layout, (uint8_t *)(page->source + 1), row, &spares[1]), layout->size));
    }
    return NULL;
}

static const char *audit_chunk(const stoa_world *world, const stoa_stored_chunk *chunk, tally *seen) {
    REQUIRE(world->chunks.items[chunk->index] == chunk);
    REQUIRE(chunk->used <= chunk->capacity && chunk->capacity <= STOA_CHUNK_ROWS);
    REQUIRE(chunk->count == chunk->used || chunk->table->touched);
    seen->pages++;
    for (uint32_t i = 0; i < chunk->archetype->column_count; i++) {
        const stoa_pages *pages = &chunk->columns[i];
        REQUIRE(stoa_page_of(pages->settled)->pool->bytes >=
                stoa_column_bytes(&chunk->archetype->columns[i], chunk->capacity));
        const stoa_page *settled = stoa_page_of(pages->settled), *pending = stoa_page_of(pages->pending);
        REQUIRE(pending == settled || (chunk->written && (pending->shares || pending->birth == world->sequence)));
        REQUIRE(chunk->owned != world->sequence || (settled->birth == world->sequence && !settled->shares));
        PASS_ON(audit_dirty_rows(chunk, &chunk->archetype->columns[i], pages->pending));
    }
    for (uint32_t row = 0; row < chunk->used; row++) {
        stoa_entity entity = stoa_chunk_entities(chunk)[row];
        uint32_t flags = stoa_flags(world, entity), slot = stoa_slot_of(entity);
        REQUIRE(flags && stoa_chunk_of(world, slot) == chunk && stoa_row_of(world, slot) == row);
        REQUIRE(flags & (STOA_MOVING | STOA_DYING) || world->halted ||
                stoa_slot_depth(world, slot) == chunk->table->depth);
    }
    seen->rows += chunk->used;
    return NULL;
}

static const char *audit_table(const stoa_world *world, const stoa_table *table, tally *seen) {
    uint32_t used = 0, capacity = 0;
    REQUIRE(stoa_load_of(world, table->scene));
    for (uint32_t i = 0; i < table->chunks.count; i++) {
        const stoa_stored_chunk *chunk = table->chunks.items[i];
        REQUIRE(chunk->table == table && chunk->archetype == table->archetype);
        REQUIRE(!chunk->used || used == capacity);
        REQUIRE(chunk->used || table->touched);
        REQUIRE(world->halted ||
                (i ? table->chunks.items[i - 1]->next : table->first) == (chunk->count ? chunk : NULL));
        PASS_ON(audit_chunk(world, chunk, seen));
        used += chunk->used;
        capacity += chunk->capacity;
    }
    REQUIRE(table->primed <= used ||
            (table->touched && table->primed - used <= table->open->capacity - table->open->used) || world->halted);
    REQUIRE(used == table->used && capacity == table->capacity);
    return NULL;
}

static const char *audit_archetype(const stoa_world *world, const stoa_archetype *archetype, tally *seen) {
    for (uint32_t i = 1; i < archetype->component_count; i++)
        REQUIRE(archetype->components[i - 1] < archetype->components[i]);
    for (uint32_t i = 0; i < archetype->edges.count; i++) {
        const stoa_edge *edge = &archetype->edges.items[i];
        REQUIRE(stoa_column_in(archetype, edge->component->is.desc) !=
                stoa_column_in(edge->to, edge->component->is.desc));
        uint32_t ways_back = 0;
        for (uint32_t j = 0; j < edge->to->edges.count; j++) ways_back += edge->to->edges.items[j].to == archetype;
        REQUIRE(ways_back == 1);
    }
    for (uint32_t i = 0; i < archetype->tables.count; i++)
        PASS_ON(audit_table(world, archetype->tables.items[i], seen));
    return NULL;
}

static const char *audit_node(const stoa_world *world, uint32_t slot) {
    const stoa_node_view *node = stoa_node(world, slot);
    uint32_t previous = 0, depth = stoa_extra(world, slot)->depth;
    for (uint32_t child = node->first_child; child; previous = child, child = stoa_node(world, child)->next) {
        REQUIRE(stoa_has_node(world, child) && stoa_node(world, child)->parent == slot);
        REQUIRE(stoa_node(world, child)->previous == previous);
        REQUIRE(stoa_scene_in(world, child) == stoa_scene_in(world, slot));
        REQUIRE(!(world->slots[slot].state & STOA_DYING) || world->slots[child].state & STOA_DYING);
        REQUIRE(world->halted || stoa_extra(world, child)->depth == depth + (depth < STOA_DEEP));
    }
    REQUIRE(node->last_child == previous);
    REQUIRE(node->parent == *stoa_packed_parent(world, slot));
    REQUIRE(node->parent || !depth || world->halted);
    REQUIRE(!node->name || stoa_text_find(world, node->name, strlen(node->name)) == stoa_text_of(node->name));
    for (const stoa_resource *owned = stoa_extra(world, slot)->resources; owned; owned = owned->next) {
        REQUIRE(!owned->ended && owned->view.entity == stoa_entity_in(world, slot));
    }
    return NULL;
}

static const char *audit_slots(const stoa_world *world) {
    uint32_t existing = 0, dying = 0, spent = 0, vacant = 0, nodes = 0;
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        uint32_t state = world->slots[slot].state;
        existing += state & STOA_EXISTS;
        dying += (state & STOA_DYING) != 0;
        nodes += (state & STOA_HAS_NODE) != 0;
        spent += !(state & STOA_EXISTS) && world->slots[slot].generation == STOA_LAST_GENERATION;
        REQUIRE(!(state & STOA_EXISTS) == !world->locations[slot]);
        REQUIRE(!(state & STOA_MOVING) || stoa_move_of(world, slot)->slot == slot);
        if (state & STOA_HAS_NODE) PASS_ON(audit_node(world, slot));
    }
    for (uint32_t slot = world->free_slot; slot; slot = world->slots[slot].state >> STOA_FLAG_BITS) {
        REQUIRE(!(world->slots[slot].state & STOA_EXISTS) && vacant < world->slot_count);
        spent -= world->slots[slot].generation == STOA_LAST_GENERATION;
        vacant++;
    }
    REQUIRE(existing == world->entity_count && dying == world->dying_count && nodes == world->node_count);
    REQUIRE(1 + existing + vacant + spent == world->slot_count);
    return NULL;
}

static const char *audit_pair(const stoa_world *world, const stoa_pair_index *index, uint32_t node) {
    const stoa_pair_node *pair = &index->nodes.items[node];
    const stoa_stored_chunk *chunk = stoa_chunk_of(world, pair->pair);
    REQUIRE(chunk->archetype == index->relation->archetype);
    REQUIRE(stoa_is_alive_(world, stoa_entity_in(world, pair->pair)));
    stoa_entity ends[2];
    for (uint32_t side = 0; side < 2; side++) {
        const stoa_pair_end *end = &pair->ends[side];
        ends[side] = stoa_end_of(world, pair->pair, side);
        REQUIRE(stoa_is_alive_(world, ends[side]) && stoa_slot_of(ends[side]) == end->slot);
        uint32_t first = stoa_first_end(world, index, ends[side], side), self = 2 * node + side;
        REQUIRE(first && stoa_end_at(index, end->next ? end->next : first)->previous == self);
        REQUIRE(first == self || stoa_end_at(index, end->previous)->next == self);
        REQUIRE(!end->next || stoa_order_of_pair(world, index->nodes.items[end->next / 2].pair) >
                                  stoa_order_of_pair(world, pair->pair));
    }
    REQUIRE(stoa_pair_node_of(world, index, ends[0], ends[1]) == node);
    return NULL;
}

static const char *audit_pairs(const stoa_world *world) {
    uint32_t unlinked = 0;
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        unlinked += (world->slots[slot].state & (STOA_PAIR | STOA_DYING)) == STOA_PAIR;
    }
    for (const stoa_pair_index *index = world->pair_indices; index; index = index->next) {
        for (uint32_t node = 1; node < index->nodes.count; node++) {
            if (!index->nodes.items[node].pair) continue;
            PASS_ON(audit_pair(world, index, node));
            unlinked--;
        }
    }
    REQUIRE(!unlinked);
    return NULL;
}

static uint32_t count_other_pages(const stoa_world *world) {
    uint32_t pages = world->text_count + (world->description != NULL) + count_pages(world->superseded) +
                     count_pages(world->replaced) + count_pages(world->staging);
    for (uint32_t i = 0; i < world->blocks.count; i++) {
        const stoa_block *block = &world->blocks.items[i];
        pages += (block->nodes != NULL) + (block->published_nodes != NULL) + (block->published_locations != NULL);
    }
    for (uint32_t i = 0; i < world->loads.count; i++) pages += 1 + world->loads.items[i]->jobs.count;
    // Those that only checkpoints hold.
    for (const stoa_allocation *block = world->excluded; block; block = block->next)
        pages += block->page && block->released;
    for (int role = 0; role < STOA_ROLES; role++) pages += world->resources[role].count;
    for (const stoa_snapshot_record *record = world->newest; record; record = record->older) {
        pages += count_pages(record->retired);
    }
    return pages;
}

const char *stoa_audit(stoa_world *world) {
    if (!stoa_require_serial(world, "audit the world")) return NULL;
    tally seen = {.pages = count_other_pages(world)};
    for (uint32_t i = 0; i < world->archetypes.count; i++)
        PASS_ON(audit_archetype(world, world->archetypes.items[i], &seen));
    PASS_ON(audit_holds(world, &seen));
    PASS_ON(audit_slots(world));
    if (world->relations) PASS_ON(audit_pairs(world));
    REQUIRE(seen.rows == world->entity_count);
    // A listener may be running with a page for its payload.
    REQUIRE(seen.pages == world->page_count || world->nesting);
    return NULL;
}
