// The graph of archetypes. Each is made on demand, and lasts until a save is loaded.
#include "storage.h"

static void add_key(stoa_archetype *archetype, stoa_column_key entry) {
    uint32_t at = stoa_hash_address(entry.key);
    while (archetype->keys[at & archetype->key_mask].key) at++;
    archetype->keys[at & archetype->key_mask] = entry;
}

static void add_component(stoa_archetype *archetype, const stoa_component_record *component, uint32_t *column_indices,
                          uint8_t *initial) {
    const stoa_component *shape = component->shape;
    add_key(archetype, (stoa_column_key){component->is.desc, 1, 0, NULL});
    if (shape->prefab) {
        archetype->prefab = shape;
        archetype->view.prefab = (int32_t)component->is.index;
    }
    archetype->mounts |= shape->on_mount || shape->children || shape->behaviours;
    archetype->unmounts |= shape->on_unmount != NULL;
    archetype->listens |= shape->listeners != NULL;
    for (uint32_t i = 0; i < component->column_count; i++) {
        stoa_column_record *column = component->columns[i];
        memcpy(initial + column->offset, column->initial, column->kind->size);
        column_indices[archetype->column_count - 1] = column->is.index;
        bool plain = !column->checked && !column->strings && !column->object;
        add_key(archetype, (stoa_column_key){column->is.desc, archetype->column_count,
                                             column->kind->bits ? 0 : column->kind->size, plain ? column->base : NULL});
        archetype->columns[archetype->column_count++] =
            (stoa_column_layout){column, initial + column->offset, column->kind->size, column->kind->bits, {0}};
        archetype->objects |= column->object;
    }
}

static bool apply_overrides(stoa_world *world, stoa_archetype *archetype, const stoa_component *shape) {
    for (const stoa_value *value = shape->values; value && value->column; value++) {
        // An open prefab may have lost the component.
        const stoa_column_layout *layout = &archetype->columns[stoa_column_in(archetype, value->column)];
        if (!layout->column) continue;
        memcpy(layout->initial, stoa_value_data(world, value, 0), layout->size);
        if (!stoa_intern_value(world, layout->column->kind, layout->initial)) return false;
    }
    return true;
}

static stoa_archetype *build(stoa_world *world, const uint32_t *components, uint32_t count) {
    uint32_t layout_count = 1, keys = 4;
    size_t value_bytes = 0;
    for (uint32_t i = 0; i < count; i++) {
        const stoa_component_record *component = stoa_record_at(world, COMPONENT, components[i]);
        layout_count += component->column_count;
        value_bytes += component->bytes;
    }
    while (keys < (layout_count + count) * 3) keys *= 2;

    size_t size = stoa_align(sizeof(stoa_archetype) + keys * sizeof(stoa_column_key) +
                             layout_count * sizeof(stoa_column_layout) + (count + layout_count) * sizeof(uint32_t));
    stoa_archetype *archetype = stoa_keep(world, size + value_bytes);
    if (!archetype) return NULL;
    uint8_t *initial = (uint8_t *)archetype + size;
    archetype->keys = (stoa_column_key *)(archetype + 1);
    archetype->key_mask = keys - 1;
    archetype->columns = (stoa_column_layout *)(archetype->keys + keys);
    archetype->columns[archetype->column_count++].size = sizeof(stoa_entity);
    uint32_t *indices = (uint32_t *)(archetype->columns + layout_count);
    archetype->components = indices;
    archetype->component_count = count;
    archetype->view = (stoa_archetype_view){-1, count, indices, layout_count - 1, indices + count};

    for (uint32_t i = 0; i < count; i++) {
        const stoa_component_record *component = stoa_record_at(world, COMPONENT, components[i]);
        indices[i] = components[i];
        add_component(archetype, component, indices + count, initial);
        initial += component->bytes;
        if (!component->shape->prefab && !apply_overrides(world, archetype, component->shape)) return NULL;
    }
    for (uint32_t i = 0; i < archetype->column_count; i++) archetype->row_bytes += archetype->columns[i].size;
    archetype->open = !archetype->prefab || archetype->prefab->open;
    return !archetype->prefab || apply_overrides(world, archetype, archetype->prefab) ? archetype : NULL;
}

// The prefab is one of the components, so the sorted set is the whole key.
stoa_archetype *stoa_archetype_find_or_add(stoa_world *world, const uint32_t *components, uint32_t count) {
    uint32_t hash = count;
    for (uint32_t i = 0; i < count; i++) hash = (hash ^ components[i]) * 0x01000193u;
    stoa_archetype **bucket = &world->archetype_buckets[(hash ^ hash >> 16) % STOA_ARCHETYPE_BUCKETS];
    for (stoa_archetype *known = *bucket; known; known = known->next_in_bucket) {
        if (known->hash == hash && known->component_count == count &&
            (!count || memcmp(known->components, components, count * sizeof *components) == 0)) {
            return known;
        }
    }
    bool room = stoa_reserve(world, world->archetypes, 1) && stoa_reserve(world, world->pages_copied, 1);
    stoa_archetype *archetype = room ? build(world, components, count) : NULL;
    if (!archetype || !stoa_queries_match(world, archetype)) return NULL;
    world->unmounts |= archetype->unmounts;
    archetype->hash = hash;
    archetype->index = world->archetypes.count;
    archetype->next_in_bucket = *bucket;
    world->pages_copied.count++;
    world->outdated = world->sequence - 1;
    *bucket = world->archetypes.items[world->archetypes.count++] = archetype;
    return archetype;
}

stoa_archetype *stoa_archetype_of(stoa_world *world, stoa_component_record *prefab) {
    if (!prefab) return stoa_archetype_find_or_add(world, NULL, 0);
    if (!prefab->archetype)
        prefab->archetype = stoa_archetype_find_or_add(world, prefab->closure, prefab->closure_count);
    return prefab->archetype;
}

static stoa_archetype *cached_edge(const stoa_archetype *from, const stoa_component_record *component) {
    for (uint32_t i = 0; i < from->edges.count; i++) {
        if (from->edges.items[i].component == component) return from->edges.items[i].to;
    }
    return NULL;
}

// Finds the archetype that differs by one component, and links the two both ways.
static stoa_archetype *add_edge(stoa_world *world, stoa_archetype *from, const stoa_component_record *component) {
    uint32_t *components = stoa_allocate(world, (from->component_count + 1) * sizeof *components);
    if (!components) return NULL;
    uint32_t count = 0, at = 0, toggled = component->is.index;
    while (at < from->component_count && from->components[at] < toggled) components[count++] = from->components[at++];
    if (at < from->component_count && from->components[at] == toggled) {
        at++;
    } else {
        components[count++] = toggled;
    }
    while (at < from->component_count) components[count++] = from->components[at++];
    stoa_archetype *to = stoa_archetype_find_or_add(world, components, count);
    stoa_release(world, components);

    if (!to || !stoa_reserve(world, from->edges, 1) || !stoa_reserve(world, to->edges, 1)) return NULL;
    from->edges.items[from->edges.count++] = (stoa_edge){component, to};
    to->edges.items[to->edges.count++] = (stoa_edge){component, from};
    return to;
}

stoa_archetype *stoa_archetype_with(stoa_world *world, stoa_archetype *from, const stoa_component_record *component) {
    for (uint32_t i = 0; from && i < component->closure_count; i++) {
        const stoa_component_record *part = stoa_record_at(world, COMPONENT, component->closure[i]);
        if (stoa_column_in(from, part->is.desc)) continue;
        stoa_archetype *to = cached_edge(from, part);
        from = to ? to : add_edge(world, from, part);
    }
    return from;
}

stoa_archetype *stoa_archetype_without(stoa_world *world, stoa_archetype *from, const stoa_component_record *component,
                                       stoa_entity entity) {
    stoa_archetype *to = cached_edge(from, component);
    if (to) return to;
    for (uint32_t i = 0; i < from->component_count; i++) {
        const stoa_component_record *other = stoa_record_at(world, COMPONENT, from->components[i]);
        for (uint32_t j = 0; !other->shape->prefab && j + 1 < other->closure_count; j++) {
            if (other->closure[j] != component->is.index) continue;
            stoa_raise(world, STOA_ERROR_COMPONENT_REQUIRED, "Can't remove %s from %s, whose %s needs it",
                       component->is.name, stoa_mention_of(world, entity).text, other->is.name);
            return NULL;
        }
    }
    return add_edge(world, from, component);
}

bool stoa_is_brought(const stoa_world *world, const stoa_archetype *archetype, uint32_t component) {
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const stoa_component_record *other = stoa_record_at(world, COMPONENT, archetype->components[i]);
        // The last of a closure is the component itself.
        for (uint32_t j = 0; j + 1 < other->closure_count; j++) {
            if (other->closure[j] == component) return true;
        }
    }
    return false;
}

void stoa_archetypes_drop(stoa_world *world) {
    for (; world->archetypes.count; world->pages_copied.items[--world->pages_copied.count] = 0) {
        stoa_archetype *archetype = world->archetypes.items[--world->archetypes.count];
        stoa_release(world, archetype->edges.items);
        stoa_release(world, archetype->tables.items);
        stoa_release(world, archetype);
    }
    memset((void *)world->archetype_buckets, 0, sizeof world->archetype_buckets);
    for (uint32_t i = 0; i < stoa_record_count(world, COMPONENT); i++) {
        stoa_component_record *component = stoa_record_at(world, COMPONENT, i);
        component->archetype = NULL;
    }
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) {
        stoa_query_record *query = world->registry.matchers.items[i];
        while (query->matches.count) stoa_release(world, query->matches.items[--query->matches.count]);
        query->visits_version = 0;
        if (query->baseline) world->changes->free(world, query);
    }
    if (world->relations) world->relations->free(world);
}

void stoa_archetypes_free(stoa_world *world) {
    stoa_archetypes_drop(world);
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) {
        stoa_release(world, world->registry.matchers.items[i]->matches.items);
        stoa_release(world, world->registry.matchers.items[i]->visits.items);
    }
    stoa_release(world, world->archetypes.items);
    stoa_release(world, world->pages_copied.items);
}
