// Spawning: a plan finds the table, and then each entity takes a slot and a row.
#include "storage.h"

// Where a spawn's entities go.
typedef struct spawn_plan {
    stoa_table *table;
    const char *name; ///< interned
    bool mounts;
} spawn_plan;

static stoa_archetype *plan_shape(stoa_world *world, const stoa_spawn_desc *desc) {
    stoa_component_record *prefab = NULL;
    if (desc->prefab) {
        prefab = stoa_require(world, STOA_SORT_COMPONENT, desc->prefab, desc->prefab->name);
        if (!prefab) return NULL;
        if (!prefab->shape->prefab || prefab->pairs) {
            stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't spawn %s, which is a %s and no prefab", prefab->is.name,
                       prefab->pairs ? "relation" : "component");
            return NULL;
        }
    }
    stoa_archetype *archetype = stoa_archetype_of(world, prefab);
    STOA_FOR_LIST(part, desc->with) {
        if (!archetype) return NULL;
        const stoa_component_record *record = stoa_require(world, STOA_SORT_COMPONENT, *part, (*part)->name);
        if (record && stoa_column_in(archetype, record->is.desc)) continue;
        if (!record || !stoa_may_change_shape(world, 0, archetype, record->is.desc)) return NULL;
        archetype = stoa_archetype_with(world, archetype, record);
    }
    return archetype;
}

static stoa_scene_id plan_scene(stoa_world *world, const stoa_spawn_desc *desc) {
    if (desc->parent) {
        if (!stoa_alive(world, desc->parent)) return stoa_stale(world, desc->parent, "spawn under");
        if (stoa_flags(world, desc->parent) & STOA_PAIR) return stoa_refuse_pair(world, desc->parent);
        stoa_scene_id scene = stoa_scene_in(world, stoa_slot_of(desc->parent));
        if (!desc->scene || desc->scene == scene) return scene;
        stoa_raise(world, STOA_ERROR_SCENE_MISMATCH, "Can't spawn in scene %u under %s, which is in scene %u",
                   desc->scene, stoa_mention_of(world, desc->parent).text, scene);
        return 0;
    }
    stoa_scene_id scene = desc->scene ? desc->scene : world->context.scene;
    if (STOA_LIKELY(!world->loads_ended && scene == world->context.scene) || stoa_scene_loaded(world, scene))
        return scene;
    // An unmount hook can't tell a death from the end of its scene, so what it spawns then is dropped quietly.
    return desc->scene ? stoa_stale_scene(world, scene) : 0;
}

static bool plan_spawn(stoa_world *world, const stoa_spawn_desc *desc, uint32_t count, spawn_plan *plan) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "spawn")) return false;
    if (!desc) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A spawn needs a descriptor");
        return false;
    }
    stoa_scene_id scene = plan_scene(world, desc);
    stoa_archetype *archetype = scene ? plan_shape(world, desc) : NULL;
    if (!archetype) return false;
    if (desc->values && !stoa_values_check(world, archetype, desc->values, count)) return false;
    if (desc->arrays && !stoa_values_check(world, archetype, desc->arrays, count)) return false;
    if (desc->name && *desc->name) {
        plan->name = stoa_name_prepare(world, desc->name);
        if (!plan->name) return false;
    }
    uint32_t depth = desc->parent ? stoa_slot_depth(world, stoa_slot_of(desc->parent)) + 1 : 0;
    plan->table = stoa_table_find_or_add(world, archetype, scene, depth < STOA_DEEP ? depth : STOA_DEEP);
    plan->mounts = archetype->mounts || world->observe;
    return plan->table;
}

static bool write_values(stoa_world *world, stoa_stored_chunk *chunk, const stoa_value *values, uint32_t nth) {
    for (const stoa_value *value = values; value->column; value++) {
        uint32_t column_index = stoa_column_in(chunk->archetype, value->column);
        const stoa_column_layout *layout = &chunk->archetype->columns[column_index];
        const uint8_t *given = stoa_value_data(world, value, nth);
        alignas(16) uint8_t spare[STOA_MAX_CELL_BYTES];
        const void *data = stoa_value_prepare(world, layout->column, given, spare);
        if (!data) return false;
        stoa_column_store(layout, chunk->columns[column_index].settled, chunk->used, data);
    }
    return true;
}

// The first free slot, which stays free, or zero if there is no room for one.
static uint32_t vacant_slot(stoa_world *world) {
    if (!world->free_slot && stoa_slots_reserve(world, 1)) {
        world->free_slot = world->slot_count++;
        world->unpublished_bytes += sizeof *world->locations;
    }
    return world->free_slot;
}

// Gives the first free slot the table's first primed row. The reads come first, since each would wait for the
// addresses of the writes before it.
STOA_INLINE stoa_entity occupy(stoa_world *world, stoa_table *table) {
    stoa_stored_chunk *chunk = table->open;
    stoa_entity *entities = stoa_chunk_entities(chunk);
    world->entity_count++;
    uint32_t slot = world->free_slot, *location = &world->locations[slot];
    stoa_slot *record = &world->slots[slot];
    stoa_block *block = &world->blocks.items[slot / STOA_BLOCK_ENTITIES];
    uint32_t row = chunk->used, index = chunk->index;
    stoa_entity entity = (stoa_entity)record->generation << 32 | slot;
    world->free_slot = record->state >> STOA_FLAG_BITS;
    table->used++;
    chunk->used = row + 1;
    record->state = STOA_EXISTS;
    block->locations_changed = true;
    *location = index << STOA_ROW_BITS | row;
    return entities[row] = entity;
}

static stoa_entity place(stoa_world *world, const stoa_spawn_desc *desc, const spawn_plan *plan, uint32_t nth) {
    stoa_table *table = plan->table;
    uint32_t slot = vacant_slot(world), parent = stoa_slot_of(desc->parent);
    if (!slot || (table->used >= table->primed && !stoa_table_prime(world, table))) return 0;
    stoa_stored_chunk *chunk = table->open;
    bool has_node = parent || plan->name || world->maker;
    if ((desc->values && !write_values(world, chunk, desc->values, nth)) ||
        (desc->arrays && !write_values(world, chunk, desc->arrays, nth)) ||
        (parent && !stoa_node_require(world, parent)) || (has_node && !stoa_node_require(world, slot))) {
        // The row may have lost its defaults.
        table->primed = 0;
        return 0;
    }
    if (chunk->written) stoa_row_sync(chunk, chunk->used);
    stoa_entity entity = occupy(world, table);
    if (has_node) world->slots[slot].state |= STOA_HAS_NODE;
    if (parent) {
        stoa_node_link(world, slot, parent);
        stoa_extra(world, slot)->depth = table->depth;
    }
    if (plan->name) stoa_name_assign(world, slot, plan->name);
    if (world->maker) {
        stoa_node_view *node = stoa_node_to_write(world, slot);
        node->serial = ++world->made_count;
        node->maker = world->maker == STOA_MADE_BY_SYSTEM ? 0 : world->maker;
    }
    return entity;
}

stoa_scene_id stoa_spawn_scene(stoa_world *world, const stoa_spawn_desc *desc) {
    return plan_scene(world, desc);
}

// Whether a slot and a row of defaults are ready for occupy().
STOA_INLINE bool has_primed_row(const stoa_world *world, const stoa_table *table) {
    return !world->maker && world->free_slot && table->used < table->primed;
}

stoa_entity stoa_place_row(stoa_world *world, stoa_table *table, const stoa_value *values) {
    if (!values && has_primed_row(world, table) && !table->open->written) return occupy(world, table);
    return place(world, &(stoa_spawn_desc){.values = values}, &(spawn_plan){.table = table}, 0);
}

stoa_entity stoa_place_unmounted(stoa_world *world, stoa_table *table) {
    stoa_entity entity = stoa_place_row(world, table, NULL);
    if (entity) world->slots[stoa_slot_of(entity)].state |= STOA_MOUNTING;
    return entity;
}

static stoa_entity spawn(stoa_world *world, const stoa_spawn_desc *desc, const spawn_plan *plan, uint32_t nth) {
    // Inside another mount, even an entity with no hooks stays open to it.
    if (!plan->mounts && !world->mount_depth) return place(world, desc, plan, nth);
    if (!stoa_reserve(world, world->mounting, 1) || !stoa_mount_begin(world)) return 0;
    stoa_entity entity = place(world, desc, plan, nth);
    if (entity) stoa_mount_entity(world, entity);
    stoa_mount_end(world);
    return entity;
}

static stoa_recent_spawn *recent_spawn(stoa_world *world, const stoa_component *prefab) {
    // Descriptors lie close together, so the address needs no mixing.
    return &world->recent_spawns[(uintptr_t)prefab / 16 % STOA_RECENT_SPAWNS];
}

void stoa_forget_spawns(stoa_world *world) {
    memset(world->recent_spawns, 0, sizeof world->recent_spawns);
}

// Whether a spawn of `prefab` would be planned just as a recent one was.
STOA_INLINE bool repeats(const stoa_world *world, const stoa_recent_spawn *recent, const stoa_component *prefab) {
    return recent->prefab == prefab && recent->table->scene == world->context.scene &&
           world->rights >= STOA_MAY_RESHAPE;
}

stoa_entity stoa_spawn_entity(stoa_world *world, const stoa_spawn_desc *desc) {
    bool plain = desc && desc->prefab && !desc->with && !desc->arrays && !desc->name && !desc->scene && !desc->parent;
    stoa_recent_spawn *recent = plain ? recent_spawn(world, desc->prefab) : NULL;
    spawn_plan plan = {0};
    if (plain && repeats(world, recent, desc->prefab)) {
        plan.table = recent->table;
        if (!stoa_values_check(world, plan.table->archetype, desc->values, 1)) return 0;
    } else {
        if (!plan_spawn(world, desc, 1, &plan)) return 0;
        // A descriptor that only refers to the prefab may not last.
        bool lasts = plain && plan.table->archetype->prefab == desc->prefab;
        if (lasts && !plan.mounts && !world->loads_ended) *recent = (stoa_recent_spawn){desc->prefab, plan.table};
    }
    return spawn(world, desc, &plan, 0);
}

STOA_NOINLINE static stoa_entity spawn_described(stoa_world *world, const stoa_component *prefab,
                                                 const stoa_value *values) {
    return stoa_spawn_entity(world, &(stoa_spawn_desc){.prefab = prefab, .values = values});
}

stoa_entity stoa_spawn_prefab_(stoa_world *world, const stoa_component *prefab, const stoa_value *values) {
    const stoa_recent_spawn *recent = recent_spawn(world, prefab);
    stoa_table *table = recent->table;
    bool ready = repeats(world, recent, prefab) && !world->mount_depth && has_primed_row(world, table);
    if (STOA_UNLIKELY(!ready)) return spawn_described(world, prefab, values);
    stoa_stored_chunk *chunk = table->open;
    const stoa_archetype *archetype = chunk->archetype;
    uint32_t row = chunk->used;
    for (const stoa_value *value = values; value && value->column; value++) {
        const stoa_column_key *key = stoa_key_in(archetype, value->column);
        if (STOA_UNLIKELY(!stoa_is_plain_value(key, value))) {
            stoa_entity entity = spawn_described(world, prefab, values);
            // The row may have lost its defaults.
            if (!entity) table->primed = 0;
            return entity;
        }
        stoa_copy(chunk->columns[key->column_index].settled + (size_t)row * key->size, value->data, key->size);
    }
    if (chunk->written) stoa_row_sync(chunk, row);
    return occupy(world, table);
}

// Gives slots to at most `count` of a chunk's free rows, in the order that single spawns would. Returns how many.
static uint32_t occupy_rows(stoa_world *world, stoa_stored_chunk *chunk, uint32_t count) {
    stoa_entity *entities = stoa_chunk_entities(chunk) + chunk->used;
    stoa_slot *records = world->slots;
    stoa_block *blocks = world->blocks.items;
    uint32_t *locations = world->locations, location = chunk->index << STOA_ROW_BITS | chunk->used;
    uint32_t free_slot = world->free_slot, fresh = world->slot_count, taken = 0;
    for (uint32_t end = world->slot_capacity; taken < count && (free_slot || fresh < end); taken++) {
        uint32_t slot = free_slot ? free_slot : fresh++;
        stoa_slot record = records[slot];
        free_slot = record.state >> STOA_FLAG_BITS;
        records[slot].state = STOA_EXISTS;
        locations[slot] = location + taken;
        blocks[slot / STOA_BLOCK_ENTITIES].locations_changed = true;
        entities[taken] = (stoa_entity)record.generation << 32 | slot;
    }
    world->unpublished_bytes += (fresh - world->slot_count) * sizeof *locations;
    world->free_slot = free_slot;
    world->slot_count = fresh;
    world->entity_count += taken;
    return taken;
}

// The last value that a list has for a column, or else `found`.
static const stoa_value *value_for(const stoa_value *values, const stoa_column_record *column,
                                   const stoa_value *found) {
    for (; values && values->column; values++) {
        if (values->column == column->is.desc) found = values;
    }
    return found;
}

// Fills a column of the `count` rows after the used ones, which are for the spawn's entities from the `nth` on.
static void fill_spawned(const stoa_world *world, stoa_stored_chunk *chunk, uint32_t index, uint32_t count,
                         const stoa_spawn_desc *desc, uint32_t nth) {
    stoa_column_layout layout = chunk->archetype->columns[index];
    const stoa_value *value = value_for(desc->arrays, layout.column, value_for(desc->values, layout.column, NULL));
    uint8_t *page = chunk->columns[index].settled;
    size_t stride = value && !stoa_names_row_(value) ? value->stride : 0;
    if (value) layout.initial = (uint8_t *)stoa_value_data(world, value, nth);
    if (!stride) {
        stoa_column_reset(&layout, page, chunk->used, count);
    } else if (stride == layout.size && !layout.bits) {
        memcpy(page + chunk->used * stride, layout.initial, count * stride);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            stoa_column_store(&layout, page, chunk->used + i, layout.initial + i * stride);
        }
    }
}

// Whether a spawn's entities need nothing but a slot and the bytes of their values.
static bool needs_only_rows(const stoa_world *world, const stoa_spawn_desc *desc, const spawn_plan *plan) {
    const stoa_archetype *archetype = plan->table->archetype;
    for (uint32_t i = 1; i < archetype->column_count; i++) {
        const stoa_column_record *column = archetype->columns[i].column;
        if (column->strings && value_for(desc->arrays, column, value_for(desc->values, column, NULL))) return false;
    }
    return !plan->mounts && !world->mount_depth && !world->maker && !desc->parent && !plan->name;
}

// Spawns a chunk and a column at a time, into a table that has room. Returns how many it spawned.
static uint32_t spawn_rows(stoa_world *world, stoa_table *table, const stoa_spawn_desc *desc, uint32_t count,
                           stoa_entity *out) {
    uint32_t spawned = 0;
    table->primed = 0;
    while (spawned < count && (world->free_slot || stoa_slots_reserve(world, 1))) {
        stoa_stored_chunk *chunk = stoa_table_open(world, table, false);
        if (!chunk) break;
        uint32_t room = chunk->capacity - chunk->used;
        uint32_t rows = occupy_rows(world, chunk, count - spawned < room ? count - spawned : room);
        for (uint32_t i = 1; i < chunk->column_count; i++) fill_spawned(world, chunk, i, rows, desc, spawned);
        for (uint32_t i = 0; chunk->written && i < rows; i++) stoa_row_sync(chunk, chunk->used + i);
        if (out) memcpy(out + spawned, stoa_chunk_entities(chunk) + chunk->used, rows * sizeof *out);
        chunk->used += rows;
        table->used += rows;
        spawned += rows;
    }
    return spawned;
}

uint32_t stoa_spawn_entities(stoa_world *world, uint32_t count, stoa_entity *out, const stoa_spawn_desc *desc) {
    if (count > STOA_MAX_ENTITIES - world->entity_count) {
        stoa_raise(world, STOA_ERROR_LIMIT, "Spawning %u would make more than %d entities", count, STOA_MAX_ENTITIES);
        return 0;
    }
    spawn_plan plan = {0};
    uint32_t spawned = 0, vacant = world->slot_count - 1 - world->entity_count;
    bool room = plan_spawn(world, desc, count, &plan) && stoa_table_reserve(world, plan.table, count) &&
                stoa_slots_reserve(world, count > vacant ? count - vacant : 0);
    bool by_rows = room && needs_only_rows(world, desc, &plan);
    if (by_rows) spawned = spawn_rows(world, plan.table, desc, count, out);
    for (; room && !by_rows && spawned < count; spawned++) {
        // A hook may have moved or destroyed the parent, or unloaded the scene.
        if (plan.mounts && (desc->parent || world->loads_ended) && !plan_spawn(world, desc, 1, &plan)) break;
        stoa_entity entity = spawn(world, desc, &plan, spawned);
        if (!entity) break;
        if (out) out[spawned] = entity;
    }
    for (uint32_t i = spawned; out && i < count; i++) out[i] = 0;
    return spawned;
}
