// The state hash. Recordings store it, so a later engine must give the same number for the same run.
//
// It is a sum of terms, each made of a value and of the names that lead to it. So the order of declarations, rows and
// fields does not enter it, nor do pointers and padding. A value at its default has no term, so neither does a column,
// field or state that a run leaves alone.
#include "snapshot.h"

uint64_t stoa_hash_step(uint64_t key, uint64_t value) {
    uint64_t hash = key * 0x9E3779B97F4A7C15ull + value + 1;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93ull;
    hash = (hash ^ hash >> 32) * 0xD6E8FEB86659FD93ull;
    return hash ^ hash >> 32;
}

static uint64_t hash_named(uint64_t key, const char *name) {
    return stoa_hash_step(key, stoa_hash_text(name));
}

// Null for an index that game code wrote out of range.
static const char *name_of_choice(const stoa_world *world, const stoa_kind *kind, uint64_t index) {
    if (kind->form == STOA_FORM_TABLE) {
        const stoa_kind_record *table = stoa_lookup(world, STOA_SORT_KIND, kind);
        return index < table->rows.count ? table->rows.items[index].name : NULL;
    }
    const char *const *name = kind->names;
    for (; *name && index; index--) name++;
    return *name;
}

// What stands for a value that has no parts. Null is the value of all zeros.
static uint64_t hash_plain(const stoa_world *world, const stoa_kind *kind, const void *value) {
    if (kind->form == STOA_FORM_STRING) return stoa_hash_text(value ? *(const char *const *)value : NULL);
    uint64_t bits = value ? stoa_load_unsigned(value, kind->size) : 0;
    if (kind->form == STOA_FORM_OBJECT) return bits != 0;
    // Platforms disagree on the bits of a NaN.
    if (kind->form == STOA_FORM_FLOAT)
        return bits && __builtin_isnan(stoa_load_number(kind, value)) ? UINT64_MAX : bits;
    bool choice = kind->form == STOA_FORM_ENUM || kind->form == STOA_FORM_TABLE;
    const char *name = choice ? name_of_choice(world, kind, bits) : NULL;
    return name ? stoa_hash_text(name) : bits;
}

uint64_t stoa_hash_value(const stoa_world *world, uint64_t key, const stoa_kind *kind, const uint8_t *value,
                         const uint8_t *initial) {
    if (!kind || (initial && !memcmp(value, initial, kind->size))) return 0;
    if (!initial && kind->form != STOA_FORM_ARRAY) initial = kind->initial;
    uint64_t sum = 0;
    switch (kind->form) {
    case STOA_FORM_NULLABLE: {
        bool present = value[kind->element->size], was_present = initial && initial[kind->element->size];
        if (present)
            sum = stoa_hash_value(world, stoa_hash_step(key, 2), kind->element, value, was_present ? initial : NULL);
        return present == was_present ? sum : sum + stoa_hash_step(key, present);
    }
    case STOA_FORM_ARRAY:
        for (size_t i = 0, at = 0; i < kind->length; i++, at += kind->element->size) {
            sum += stoa_hash_value(world, stoa_hash_step(key, i), kind->element, value + at,
                                   initial ? initial + at : kind->initial);
        }
        return sum;
    case STOA_FORM_STRUCT:
        for (const stoa_field *field = kind->fields; field && field->name; field++) {
            sum += stoa_hash_value(world, hash_named(key, field->name), field->kind, value + field->offset,
                                   initial ? initial + field->offset : field->initial);
        }
        return sum;
    default: {
        uint64_t plain = hash_plain(world, kind, value);
        return plain == hash_plain(world, kind, initial) ? 0 : stoa_hash_step(key, plain);
    }
    }
}

// A component that another one brings goes without saying, so a `.has` can grow.
static uint64_t hash_shape(const stoa_world *world, stoa_archetype *archetype) {
    if (archetype->key) return archetype->key;
    archetype->key = 1;
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const stoa_record *component = stoa_record_at(world, COMPONENT, archetype->components[i]);
        if (!stoa_is_brought(world, archetype, component->index)) archetype->key += hash_named(0, component->name);
    }
    return archetype->key;
}

static uint64_t hash_entity(const stoa_world *world, uint32_t slot) {
    const stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
    uint64_t sum = stoa_hash_step(hash_shape(world, chunk->archetype), chunk->table->scene);
    for (uint32_t i = 1; i < chunk->archetype->column_count; i++) {
        uint64_t spare = 0;
        const stoa_column_layout *layout = &chunk->archetype->columns[i];
        stoa_column_record *column = layout->column;
        if (!column->key) column->key = hash_named(hash_named(0, column->component->is.name), column->is.name);
        sum += stoa_hash_value(world, column->key, column->kind,
                               stoa_column_load(layout, chunk->columns[i].settled, stoa_row_of(world, slot), &spare),
                               column->initial);
    }
    static const stoa_node_view no_node;
    const stoa_node_view *node = stoa_has_node(world, slot) ? stoa_node(world, slot) : &no_node;
    sum = hash_named(stoa_hash_step(sum, (uint64_t)node->parent << 32 | node->next), node->name);
    return stoa_hash_step(sum, stoa_entity_in(world, slot));
}

typedef struct seen_hash {
    const stoa_world *world;
    uint64_t key, sum;
} seen_hash;

STOA_COLD static void hash_seen(void *context, const stoa_query_record *query, stoa_entity entity, stoa_scene_id scene,
                                void *const *values) {
    seen_hash *hash = context;
    uint64_t sum = hash->key + scene;
    for (uint32_t i = 0; i < query->term_count; i++) {
        const stoa_column_record *column = query->columns[i];
        uint64_t key = hash_named(hash_named(0, column->component->is.name), column->is.name);
        if (values[i]) sum += stoa_hash_value(hash->world, key, column->kind, values[i], column->initial);
    }
    hash->sum += stoa_hash_step(sum, entity);
}

uint64_t stoa_hash(stoa_world *world) {
    if (!stoa_require_serial(world, "hash the world")) return 0;
    uint64_t hash = stoa_hash_step(stoa_hash_step(1, world->tick), world->random);
    for (uint32_t i = 1; i < world->loads.count; i++) {
        const stoa_load *load = world->loads.items[i];
        hash = stoa_hash_step(hash_named(hash, load->scene->name),
                              (uint64_t)load->id * 4 + load->paused * 2u + load->waiting);
    }
    if (world->hooks.hash) hash = world->hooks.hash(world, hash);
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        if (world->slots[slot].state & STOA_EXISTS) hash += hash_entity(world, slot);
    }
    for (uint32_t i = 0; i < stoa_record_count(world, SYSTEM); i++) {
        const stoa_system_record *system = stoa_record_at(world, SYSTEM, i);
        bool switched = system->enabled == ((const stoa_system *)system->is.desc)->disabled;
        if (system->phases == STOA_PRESENTATION) continue;
        seen_hash seen = {world, hash_named(0, system->is.name), 0};
        if (system->query && system->query->baseline) world->changes->each_seen(system->query, hash_seen, &seen);
        hash += seen.sum + (switched ? seen.key : 0);
    }
    for (uint32_t i = 0; i < world->resources[stoa_role_state].count; i++) {
        const stoa_resource *state = world->resources[stoa_role_state].items[i];
        if (!state->hashed || state->ended) continue;
        hash +=
            stoa_hash_value(world, hash_named(state->view.scene, state->kind->name), state->kind, state->value, NULL);
    }
    return hash;
}
