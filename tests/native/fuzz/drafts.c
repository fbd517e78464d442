// Plans that follow the grammar, and mostly make sense.
#include "fuzz.h"
#include "runtime/scenes/plans.h"

static void put(draft *out, const void *bytes, size_t size) {
    if (size > DRAFT_BYTES - out->size) return;
    memcpy(out->bytes + out->size, bytes, size);
    out->size += (uint32_t)size;
}

static uint32_t put_number(draft *out, uint32_t number) {
    uint32_t left = number;
    for (; left > 127; left >>= 7) put(out, &(uint8_t){(uint8_t)(left | 128)}, 1);
    put(out, &(uint8_t){(uint8_t)left}, 1);
    return number;
}

static void put_text(draft *out, const char *text) {
    put(out, text, put_number(out, (uint32_t)strlen(text)) + 1);
}

static void put_value(const stoa_world *world, draft *out, const stoa_kind *kind, uint32_t nodes) {
    if (kind->form == STOA_FORM_STRUCT) {
        uint32_t fields = 0;
        while (kind->fields[fields].name) fields++;
        for (uint32_t left = put_number(out, roll(3)); left; left--) {
            put_value(world, out, kind->fields[put_number(out, roll(fields))].kind, nodes);
        }
    } else if (kind->form == STOA_FORM_ARRAY || kind->form == STOA_FORM_NULLABLE) {
        uint32_t most = kind->form == STOA_FORM_ARRAY ? kind->length : 1;
        for (uint32_t left = put_number(out, roll(most + 1)); left; left--) put_value(world, out, kind->element, nodes);
    } else if (kind->form == STOA_FORM_ENTITY) {
        put_number(out, roll(nodes + 1));
    } else if (kind->form == STOA_FORM_STRING) {
        put_text(out, any_text());
    } else if (kind->size <= sizeof(uint64_t)) {
        uint64_t plain;
        any_value(world, kind, &plain);
        put(out, &plain, kind->size);
    }
}

static const stoa_component_record *any_component(const stoa_world *world, bool prefab) {
    for (;;) {
        const stoa_component_record *component =
            stoa_record_at(world, COMPONENT, roll(stoa_record_count(world, COMPONENT)));
        if ((component->shape->prefab == prefab && !component->pairs) || one_in(200)) return component;
    }
}

const stoa_component_record *any_relation(const stoa_world *world) {
    return stoa_lookup_name(world, STOA_SORT_COMPONENT, one_in(2) ? "Holds" : "Twins");
}

static void put_columns(const stoa_world *world, draft *out, const stoa_component_record *component, uint32_t nodes) {
    uint32_t count = component->column_count - (component->pairs && !one_in(50) ? 3 : 0);
    for (uint32_t left = put_number(out, roll(count < 3 ? count + 1 : 4)); left; left--) {
        put_value(world, out, component->columns[put_number(out, roll(count))]->kind, nodes);
    }
}

static void put_components(const stoa_world *world, draft *out, const stoa_component_record *prefab, uint32_t nodes) {
    for (uint32_t left = put_number(out, roll(4)); left; left--) {
        bool own = prefab && (!prefab->shape->open || one_in(2)) && !one_in(50);
        const stoa_component_record *component =
            own ? stoa_record_at(world, COMPONENT, prefab->closure[roll(prefab->closure_count)])
                : any_component(world, false);
        put_number(out, component->is.index);
        put_columns(world, out, component, nodes);
    }
}

static void put_systems(const stoa_world *world, draft *out, uint32_t nodes) {
    if (!put_number(out, one_in(3))) return;
    const stoa_record *system = one_in(10) ? stoa_record_at(world, SYSTEM, roll(stoa_record_count(world, SYSTEM)))
                                           : stoa_lookup_name(world, STOA_SORT_SYSTEM, "wind");
    const stoa_kind *state = ((const stoa_system *)system->desc)->state;
    put_number(out, system->index);
    if (put_number(out, state && !one_in(3)) && state) put_value(world, out, state, nodes);
}

static void put_pairs(const stoa_world *world, draft *out, uint32_t nodes) {
    put_number(out, 2);
    for (uint32_t left = put_number(out, roll(4)); left; left--) {
        const stoa_component_record *relation = one_in(50) ? any_component(world, true) : any_relation(world);
        put_number(out, roll(nodes));
        put_number(out, relation->is.index);
        put_number(out, roll(nodes));
        put_columns(world, out, relation, nodes);
    }
}

void draft_plan(const stoa_world *world, draft *out, bool template) {
    uint32_t nodes = template + roll(6), listed = put_number(out, template ? 1 : nodes);
    put_number(out, nodes);
    for (uint32_t i = 0; i < nodes; i++) {
        uint32_t parent = put_number(out, template && i ? 1 + roll(i) : roll(i + 1));
        uint32_t made = (one_in(4) ? STOA_SPAWNED_FROM_NOTHING : STOA_FROM_NOTHING) + !one_in(4);
        uint32_t origin = put_number(out, parent && one_in(5) ? STOA_EXISTING_BY_NAME + roll(2) : made);
        bool has_prefab = stoa_has_prefab(&(stoa_plan_node){.origin = origin});
        const stoa_component_record *prefab = has_prefab ? any_component(world, true) : NULL;
        if (prefab) put_number(out, prefab->is.index);
        if (origin == STOA_EXISTING_BY_NAME) put_text(out, one_in(2) ? "a" : "b");
        if (origin == STOA_EXISTING_BY_PLACE) put_number(out, roll(2));
        put_text(out, any_text());
        put_number(out, i < listed ? i + 1 : 0);
        put_components(world, out, prefab, nodes);
        if (!put_number(out, one_in(4))) continue;
        const stoa_behaviour *behaviour =
            stoa_desc_at(world, BEHAVIOUR, put_number(out, roll(stoa_record_count(world, BEHAVIOUR))));
        if (put_number(out, roll(2))) put_value(world, out, behaviour->options, nodes);
    }
    put_systems(world, out, nodes);
    if (nodes && one_in(3)) put_pairs(world, out, nodes);
}

void draft_asset(draft *out) {
    static const uint32_t numbers[] = {0, 0, 0, 0, 0, 0, 1, 2, 64, UINT32_MAX};
    put_number(out, 1 + roll(2) * roll(4));
    for (int i = 0; i < 6; i++) put_number(out, PICK(numbers));
    put_text(out, any_text());
    for (uint32_t left = put_number(out, roll(3)); left; left--) put_text(out, any_text());
}
