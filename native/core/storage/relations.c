// Making, finding and destroying pairs.
#include "pairs.h"

static stoa_pair_index *index_of(stoa_world *world, const stoa_component *relation) {
    const stoa_component_record *record =
        stoa_require(world, STOA_SORT_COMPONENT, relation, relation ? relation->name : NULL);
    if (record && !record->pairs) stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%s is no relation", record->is.name);
    return record ? record->pairs : NULL;
}

// A pair has no subtree, and nothing is related to it.
static void destroy_pair(stoa_world *world, stoa_pair_index *index, uint32_t node) {
    stoa_mark_dying(world, index->nodes.items[node].pair);
    stoa_pair_unlink(world, index, node);
}

static void clean_up_end(stoa_world *world, stoa_pair_index *index, uint32_t slot) {
    bool fatal = index->relation->shape->destroy_sources;
    for (uint32_t direction = STOA_TO_TARGETS; direction <= STOA_TO_SOURCES; direction++) {
        for (uint32_t end; (end = *stoa_head_at(index, slot, direction));) {
            uint32_t other = stoa_end_at(index, end ^ 1)->slot;
            destroy_pair(world, index, end / 2);
            bool follows = fatal && (index->symmetric || direction == STOA_TO_SOURCES);
            if (follows && !(world->slots[other].state & STOA_DYING)) stoa_mark_dying(world, other);
        }
    }
}

static void unlink_destroyed(stoa_world *world, uint32_t slot) {
    const stoa_component_record *relation =
        stoa_record_at(world, COMPONENT, stoa_chunk_of(world, slot)->archetype->view.prefab);
    uint32_t node = stoa_pair_node_of(world, relation->pairs, stoa_end_of(world, slot, STOA_SOURCE_COLUMN),
                                      stoa_end_of(world, slot, STOA_TARGET_COLUMN));
    if (node && relation->pairs->nodes.items[node].pair == slot) stoa_pair_unlink(world, relation->pairs, node);
}

// The list of the dying is the queue, so a chain of any length takes no stack, and a cycle ends at one that is in it.
void stoa_clean_up_pairs(stoa_world *world, uint32_t first) {
    if (first < world->dying_count && world->slots[world->dying[first]].state & STOA_PAIR)
        unlink_destroyed(world, world->dying[first]);
    for (uint32_t i = first; i < world->dying_count; i++) {
        uint32_t slot = world->dying[i];
        if (!(world->slots[slot].state & STOA_RELATED)) continue;
        for (stoa_pair_index *index = world->pair_indices; index; index = index->next) {
            if (stoa_has_heads(index, slot)) clean_up_end(world, index, slot);
        }
    }
}

static void list_dying_rows(stoa_world *world, const stoa_table *table) {
    const stoa_slot *slots = world->slots;
    uint32_t *dying = world->dying + world->dying_count;
    for (uint32_t i = 0; i < table->chunks.count; i++) {
        const stoa_entity *pair = stoa_chunk_entities(table->chunks.items[i]);
        for (const stoa_entity *end = pair + table->chunks.items[i]->used; pair != end; pair++) {
            if (slots[stoa_slot_of(*pair)].state & STOA_DYING) *dying++ = stoa_slot_of(*pair);
        }
    }
    world->dying_count = (uint32_t)(dying - world->dying);
}

// Pairs die end by end, which scatters them over their rows. In the order of those, they leave a chunk at a time.
void stoa_sort_dying_pairs(stoa_world *world) {
    enum {
        ROWS_FOR_EACH_DEATH = 16 ///< the most that are worth a look
    };
    uint32_t pairs = 0, others = 0;
    for (const stoa_pair_index *index = world->pair_indices; index; index = index->next) {
        pairs += index->taken - index->unlinked;
    }
    if (world->dying_count < pairs / ROWS_FOR_EACH_DEATH) return;
    for (uint32_t i = 0; i < world->dying_count; i++) {
        if (!(world->slots[world->dying[i]].state & STOA_PAIR)) world->dying[others++] = world->dying[i];
    }
    if (others == world->dying_count) return;
    world->dying_count = others;
    for (const stoa_pair_index *index = world->pair_indices; index; index = index->next) {
        const stoa_archetype *archetype = index->relation->archetype;
        for (uint32_t i = 0; archetype && i < archetype->tables.count; i++)
            list_dying_rows(world, archetype->tables.items[i]);
    }
}

static bool may_relate(stoa_world *world, const stoa_pair_index *index, stoa_entity source, stoa_entity target) {
    uint32_t flags = stoa_flags(world, source);
    if (!flags) return stoa_stale(world, source, "relate");
    if (flags & STOA_DYING) return false;
    if (!stoa_is_alive_(world, target)) return stoa_stale(world, target, "relate anything to");
    stoa_entity either = flags & STOA_PAIR ? source : target;
    if (stoa_flags(world, either) & STOA_PAIR) return stoa_refuse_pair(world, either);
    if (source != target || !index->symmetric) return true;
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't relate %s to itself by %s, which is symmetric",
               stoa_mention_of(world, source).text, index->relation->is.name);
    return false;
}

void stoa_pair_take_place(stoa_world *world, stoa_pair_index *index, uint32_t slot, stoa_entity source,
                          stoa_entity target) {
    for (int i = 0; index->exclusive && i <= index->symmetric; i++) {
        uint32_t old = stoa_first_end(world, index, i ? target : source, STOA_TO_TARGETS);
        if (old) destroy_pair(world, index, old / 2);
    }
    stoa_pair_link(world, index, slot, stoa_slot_of(source), stoa_slot_of(target));
}

// All that can be refused comes first, so an exclusive source never loses its target without getting the new one.
static stoa_entity place_pair(stoa_world *world, stoa_pair_index *index, stoa_table *table, stoa_entity source,
                              stoa_entity target, const stoa_value *values) {
    if (!stoa_pair_reserve(world, index, stoa_slot_of(source), stoa_slot_of(target))) return 0;
    stoa_entity maker = stoa_set_maker(world, 0), pair = stoa_place_row(world, table, values);
    world->maker = maker;
    if (!pair) return 0;
    uint32_t slot = stoa_slot_of(pair);
    *(stoa_entity *)stoa_pair_cell(world, slot, STOA_SOURCE_COLUMN) = source;
    *(stoa_entity *)stoa_pair_cell(world, slot, STOA_TARGET_COLUMN) = target;
    *(double *)stoa_pair_cell(world, slot, STOA_ORDER_COLUMN) = ++index->count->made;
    stoa_pair_take_place(world, index, slot, source, target);
    return pair;
}

stoa_entity stoa_add_pair(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target,
                          const stoa_value *values) {
    stoa_pair_index *index = stoa_may(world, STOA_MAY_RESHAPE, "relate") ? index_of(world, relation) : NULL;
    if (!index || !may_relate(world, index, source, target)) return 0;
    stoa_archetype *archetype = stoa_archetype_of(world, index->relation);
    if (!archetype || (values && !stoa_values_check(world, archetype, values, 1))) return 0;
    uint32_t node = stoa_pair_node_of(world, index, source, target);
    if (node) {
        stoa_entity pair = stoa_entity_in(world, index->nodes.items[node].pair);
        for (; values && values->column; values++) {
            if (!stoa_set_cell(world, pair, values->column, stoa_value_data(world, values, 0))) return 0;
        }
        return pair;
    }
    stoa_table *table = stoa_table_find_or_add(world, archetype, stoa_scene_in(world, stoa_slot_of(source)), 0);
    // Inside another mount, even a pair with no hooks stays open to it.
    bool mounts = archetype->mounts || world->mount_depth;
    if (!table || (mounts && (!stoa_reserve(world, world->mounting, 1) || !stoa_mount_begin(world)))) return 0;
    stoa_entity pair = place_pair(world, index, table, source, target, values);
    if (pair && mounts) stoa_mount_entity(world, pair);
    if (mounts) stoa_mount_end(world);
    return pair;
}

void stoa_remove_pair(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target) {
    stoa_pair_index *index = stoa_may(world, STOA_MAY_RESHAPE, "unrelate") ? index_of(world, relation) : NULL;
    uint32_t node = index ? stoa_pair_node_of(world, index, source, target) : 0;
    if (node) destroy_pair(world, index, node);
}

void stoa_remove_targets(stoa_world *world, stoa_entity source, const stoa_component_record *relation) {
    for (uint32_t end; (end = stoa_first_end(world, relation->pairs, source, STOA_TO_TARGETS));) {
        destroy_pair(world, relation->pairs, end / 2);
    }
}

bool stoa_has_target(const stoa_world *world, stoa_entity source, const stoa_component_record *relation,
                     stoa_entity target) {
    return target ? stoa_pair_node_of(world, relation->pairs, source, target)
                  : stoa_first_end(world, relation->pairs, source, STOA_TO_TARGETS);
}

stoa_entity stoa_find_pair(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target) {
    const stoa_pair_index *index = index_of(world, relation);
    uint32_t node = index ? stoa_pair_node_of(world, index, source, target) : 0;
    return node ? stoa_entity_in(world, index->nodes.items[node].pair) : 0;
}

stoa_pair_cursor stoa_pairs_begin(stoa_world *world, stoa_entity entity, const stoa_component *relation,
                                  stoa_direction direction) {
    const stoa_pair_index *index = index_of(world, relation);
    uint32_t first = index ? stoa_first_end(world, index, entity, direction != STOA_TO_TARGETS) : 0;
    double last = first ? index->count->made : 0;
    return (stoa_pair_cursor){.index_ = index, .stamp_ = world->stamp, .last_order_ = last, .next_ = first};
}

stoa_entity stoa_pairs_next(const stoa_world *world, stoa_pair_cursor *cursor) {
    if (!cursor) return 0;
    const stoa_pair_index *index = cursor->index_;
    for (uint32_t end = cursor->stamp_ == world->stamp ? cursor->next_ : 0; end; end = cursor->next_) {
        const stoa_pair_node *node = &index->nodes.items[end / 2];
        cursor->next_ = node->ends[end % 2].next;
        if (!node->pair) continue;
        if (index->count->made != cursor->last_order_ && stoa_order_of_pair(world, node->pair) > cursor->last_order_)
            break;
        cursor->pair = stoa_entity_in(world, node->pair);
        return stoa_entity_in(world, node->ends[!(end % 2)].slot);
    }
    return cursor->pair = 0;
}

stoa_entity stoa_first_related(stoa_world *world, stoa_entity entity, const stoa_component *relation,
                               stoa_direction direction) {
    stoa_pair_cursor cursor = stoa_pairs_begin(world, entity, relation, direction);
    return stoa_pairs_next(world, &cursor);
}
