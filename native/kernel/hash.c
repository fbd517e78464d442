// The state hash. It follows values and not bytes, so pointers, padding and the order of rows don't enter it.
#include "kernel.h"

static void mix(uint64_t *hash, uint64_t value) {
    *hash = (*hash ^ value) * 0x9E3779B97F4A7C15ull;
    *hash ^= *hash >> 29;
}

static void mix_text(uint64_t *hash, const char *text) {
    for (; text && *text; text++) mix(hash, (uint8_t)*text);
    mix(hash, 0);
}

static void mix_value(uint64_t *hash, const stoa_kind *kind, const void *value) {
    const uint8_t *bytes = value;
    if (!kind) return;
    switch (kind->form) {
    case STOA_FORM_FLOAT: {
        // Platforms disagree on the bits of a NaN.
        bool nan = __builtin_isnan(kind->size == 4 ? *(const float *)value : *(const double *)value);
        mix(hash, nan ? UINT64_MAX : stoa_load_unsigned(value, kind->size));
        break;
    }
    case STOA_FORM_STRING:
        mix_text(hash, *(const char *const *)value);
        break;
    case STOA_FORM_OBJECT:
        mix(hash, *(void *const *)value != NULL);
        break;
    case STOA_FORM_NULLABLE:
        mix(hash, bytes[kind->element->size]);
        if (bytes[kind->element->size]) mix_value(hash, kind->element, value);
        break;
    case STOA_FORM_ARRAY:
        for (size_t i = 0; i < kind->length; i++) mix_value(hash, kind->element, bytes + i * kind->element->size);
        break;
    case STOA_FORM_STRUCT:
        for (const stoa_field *field = kind->fields; field && field->name; field++) {
            mix_value(hash, field->kind, bytes + field->offset);
        }
        break;
    default:
        mix(hash, stoa_load_unsigned(value, kind->size));
    }
}

static void mix_entity(uint64_t *hash, const stoa_world *world, uint32_t slot) {
    const stoa_slab *slab = stoa_slab_of(world, slot);
    const stoa_archetype *archetype = slab->archetype;
    mix(hash, stoa_entity_in(world, slot));
    mix(hash, slab->table->scene);
    for (uint32_t i = 0; i < archetype->component_count; i++) mix(hash, archetype->components[i]);
    for (uint32_t i = 1; i < archetype->lane_count; i++) {
        uint64_t spare = 0;
        const stoa_lane *lane = &archetype->lanes[i];
        mix_value(hash, lane->column->kind,
                  stoa_lane_load(lane, slab->lanes[i].settled, stoa_row_of(world, slot), &spare));
    }
    static const stoa_node_view no_node;
    const stoa_node_view *node = stoa_has_node(world, slot) ? stoa_node(world, slot) : &no_node;
    mix(hash, (uint64_t)node->parent << 32 | node->next);
    mix_text(hash, node->name);
}

static void mix_datum(uint64_t *hash, const stoa_datum *datum) {
    mix(hash, (uint64_t)datum->view.scene << 32 | datum->view.role);
    mix(hash, datum->view.entity);
    // A state's index counts the host's states too, which differ from one host to another.
    if (datum->view.role != stoa_role_state) mix(hash, datum->view.index);
    mix_value(hash, datum->kind, datum->value);
    mix_value(hash, datum->options_kind, datum->options);
    // Not `resume_at`, which is a line number.
    if (datum->view.role == stoa_role_coroutine) mix(hash, datum->nested ? 0 : datum->wake);
}

uint64_t stoa_hash(stoa_world *world) {
    if (!stoa_require_serial(world, "hash the world")) return 0;
    uint64_t hash = 1;
    mix(&hash, world->tick);
    mix(&hash, world->random);
    for (uint32_t slot = 1; slot < world->slot_count; slot++) {
        if (world->slots[slot].state & STOA_EXISTS) mix_entity(&hash, world, slot);
    }
    for (uint32_t i = 1; i < world->loads.count; i++) {
        mix(&hash, (uint64_t)world->loads.items[i]->id << 32 | world->loads.items[i]->scene->index);
        if (world->loads.items[i]->waiting) mix(&hash, 1);
        if (world->loads.items[i]->paused) mix(&hash, 2);
    }
    for (uint32_t i = 0; i < stoa_record_count(world, SYSTEM); i++) {
        const stoa_system_record *system = stoa_record_at(world, SYSTEM, i);
        if (!system->enabled && system->phases != STOA_PRESENTATION) mix_text(&hash, system->is.name);
    }
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->data[role].count; i++) {
            const stoa_datum *datum = world->data[role].items[i];
            if (datum->hashed && !datum->ended) mix_datum(&hash, datum);
        }
    }
    return hash;
}
