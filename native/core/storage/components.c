// Declaring components and prefabs.
#include "storage.h"

static bool declare_part(stoa_world *world, const stoa_component *whole, const stoa_component *part) {
    part = stoa_resolve(world, STOA_SORT_COMPONENT, part);
    if (part->prefab)
        return stoa_bad_declaration(world, whole->name, "lists a prefab or a relation where components belong");
    return stoa_declare_component(world, part);
}

// Declaring these first gives each a lower index than whatever depends on it.
static bool declare_dependencies(stoa_world *world, const stoa_component *component) {
    const stoa_component *base = component->instance_of;
    if (base) {
        if (stoa_resolve(world, STOA_SORT_COMPONENT, base) != base) {
            return stoa_bad_declaration(world, component->name, "needs the declared descriptor for its .instance_of");
        }
        if (base->instance_of) return stoa_bad_declaration(world, component->name, "is an instance of an instance");
        return declare_part(world, component, base);
    }
    if (!component->prefab && (component->open || component->children || component->behaviours)) {
        return stoa_bad_declaration(world, component->name, "has .open, .children or .behaviours, but is no prefab");
    }
    if (!component->relation && (component->exclusive || component->symmetric || component->destroy_sources)) {
        return stoa_bad_declaration(world, component->name, "has a relation's options, but is none");
    }
    STOA_FOR_LIST(part, component->has) {
        if (!declare_part(world, component, *part)) return false;
    }
    if (!stoa_declare_above(world, STOA_SORT_COMPONENT, component, false)) return false;
    for (const stoa_spawn_desc *child = component->children; child && (child->prefab || child->with); child++) {
        if (child->prefab && !stoa_declare_component(world, child->prefab)) return false;
        STOA_FOR_LIST(part, child->with) {
            if (!declare_part(world, component, *part)) return false;
        }
    }
    for (const stoa_field *field = component->fields; field && field->name; field++) {
        if (!field->kind) return stoa_bad_declaration(world, component->name, "has a column with no kind");
        if (!stoa_declare_value(world, component->name, field->kind, STOA_FORM_BIT(OBJECT))) return false;
    }
    return stoa_declare_above(world, STOA_SORT_COMPONENT, component, true) &&
           stoa_prepare_state(world, component->name, component->state);
}

static bool any_part_brings(const stoa_world *world, const stoa_component *shape, uint32_t index) {
    STOA_FOR_LIST(part, shape->has) {
        const stoa_component_record *record = stoa_lookup(world, STOA_SORT_COMPONENT, *part);
        for (uint32_t i = 0; i < record->closure_count; i++) {
            if (record->closure[i] == index) return true;
        }
    }
    return false;
}

static bool gather_closure(stoa_world *world, stoa_component_record *record) {
    uint32_t count = 1;
    for (uint32_t i = 0; i < record->is.index; i++) count += any_part_brings(world, record->shape, i);
    record->closure = stoa_keep(world, count * sizeof(uint32_t));
    if (!record->closure) return false;
    for (uint32_t i = 0; i <= record->is.index; i++) {
        if (i == record->is.index || any_part_brings(world, record->shape, i)) {
            record->closure[record->closure_count++] = i;
        }
    }
    return true;
}

static bool check_field(stoa_world *world, const stoa_component_record *component, uint32_t index) {
    const stoa_field *fields = component->shape->fields, *field = &fields[index];
    const char *name = component->is.name;
    if (!stoa_valid_name(field->name)) return stoa_bad_declaration(world, name, "has a badly named column");
    if (field->kind->size > STOA_MAX_CELL_BYTES) {
        stoa_raise(world, STOA_ERROR_LIMIT, "%s.%s is larger than %d bytes", name, field->name, STOA_MAX_CELL_BYTES);
        return false;
    }
    for (uint32_t i = 0; i < index; i++) {
        if (strcmp(fields[i].name, field->name) != 0) continue;
        stoa_raise(world, STOA_ERROR_DUPLICATE_NAME, "%s has more than one column named %s", name, field->name);
        return false;
    }
    if (field->kind->form == STOA_FORM_OBJECT && (field->initial || field->kind->initial)) {
        return stoa_bad_declaration(world, name, "gives an object a default, which its entities would all own");
    }
    return true;
}

// Whether some pattern of bits is no value of a kind.
static bool needs_checks(const stoa_kind *kind) {
    if (kind->form == STOA_FORM_ARRAY) return needs_checks(kind->element);
    if (kind->form != STOA_FORM_STRUCT) return kind->bits || kind->min < kind->max || kind->form >= STOA_FORM_ENUM;
    const stoa_field *field = kind->fields;
    while (field && field->name && !needs_checks(field->kind)) field++;
    return field && field->name;
}

static stoa_column_record *make_column(stoa_world *world, stoa_component_record *component, uint32_t index) {
    const stoa_component *desc = component->is.desc;
    const stoa_field *field = &component->shape->fields[index];
    if (!desc->fields || stoa_lookup(world, STOA_SORT_COLUMN, &desc->fields[index])) {
        stoa_bad_declaration(world, desc->name, "needs an array of fields of its own");
        return NULL;
    }
    if (!check_field(world, component, index)) return NULL;

    const stoa_kind *kind = field->kind;
    stoa_column_record *column = stoa_keep(world, stoa_align(sizeof *column) + kind->size);
    if (!column) return NULL;
    const stoa_kind_record *kind_record = stoa_lookup(world, STOA_SORT_KIND, kind);
    *column = (stoa_column_record){
        .is = {&desc->fields[index], field->name, STOA_SORT_COLUMN, 0},
        .field = field,
        .kind = kind,
        .component = component,
        .base = desc->instance_of ? stoa_lookup(world, STOA_SORT_COLUMN, field) : column,
        .initial = (uint8_t *)column + stoa_align(sizeof *column),
        .offset = component->bytes,
        .checked = needs_checks(kind),
        .strings = kind_record->forms & STOA_FORM_BIT(STRING),
        .object = kind->form == STOA_FORM_OBJECT,
    };
    component->bytes += (kind->size + 7) & ~7u;
    stoa_field_default(field, column->initial);
    bool valid = stoa_value_check(world, field->name, kind, column->initial);
    return valid && stoa_intern_value(world, kind, column->initial) ? column : NULL;
}

static bool check_overrides(stoa_world *world, const stoa_component *shape) {
    for (const stoa_value *value = shape->values; value && value->column; value++) {
        const stoa_column_record *column = stoa_lookup(world, STOA_SORT_COLUMN, value->column);
        if (!column || !any_part_brings(world, shape, column->component->is.index)) {
            return stoa_bad_declaration(world, shape->name, "has a value for a component that is not in its .has");
        }
        if (!value->data || column->object) {
            return stoa_bad_declaration(world, shape->name, "has a value that is missing, or is for an object");
        }
        if (stoa_names_row_(value) && !stoa_row_value_check(world, column, value)) return false;
        if (!stoa_value_check(world, column->is.name, column->kind, stoa_value_data(world, value, 0))) return false;
    }
    return true;
}

static bool check_derived(stoa_world *world, const stoa_component *shape) {
    STOA_FOR_LIST(name, shape->derived) {
        const stoa_field *field = shape->fields;
        while (field && field->name && strcmp(field->name, *name) != 0) field++;
        if (!field || !field->name) return stoa_bad_declaration(world, shape->name, "has a .derived that is no column");
    }
    return true;
}

static stoa_component_record *make_component(stoa_world *world, const stoa_component *component) {
    const stoa_component *shape = component->instance_of ? component->instance_of : component;
    uint32_t count = 0;
    while (shape->fields && shape->fields[count].name) count++;

    stoa_component_record *record =
        stoa_record_new(world, STOA_SORT_COMPONENT, component, component->name, sizeof *record, count);
    if (!record) return NULL;
    record->shape = shape;
    record->column_count = count;
    record->columns = stoa_keep(world, count * sizeof(stoa_column_record *));
    if (!record->columns || !gather_closure(world, record) || !check_overrides(world, shape)) return NULL;
    if (!check_derived(world, shape)) return NULL;
    for (uint32_t i = 0; i < count; i++) {
        record->columns[i] = make_column(world, record, i);
        if (!record->columns[i]) return NULL;
    }
    return record;
}

stoa_component_record *stoa_declare_component(stoa_world *world, const stoa_component *component) {
    stoa_component_record *record = stoa_lookup(world, STOA_SORT_COMPONENT, component);
    if (record || !stoa_declaration_enter(world, component->name)) return record;
    bool ready = declare_dependencies(world, component);
    world->registry.depth--;
    record = ready ? make_component(world, component) : NULL;
    if (!record || (component->relation && !component->relation->declare(world, record))) return NULL;

    stoa_register(world, &record->is);
    for (uint32_t i = 0; i < record->column_count; i++) stoa_register(world, &record->columns[i]->is);
    if (!component->state || component->instance_of) return record;
    stoa_assign_state(world, &record->is, component->state);
    return stoa_state_new(world, world->loads.items[0], component->state, NULL) ? record : NULL;
}

const stoa_field *stoa_instance_column(const stoa_component *instance, const stoa_field *column) {
    const stoa_field *fields = instance && instance->instance_of ? instance->instance_of->fields : NULL;
    for (uint32_t i = 0; fields && fields[i].name; i++) {
        if (&fields[i] == column) return &instance->fields[i];
    }
    return column;
}

const stoa_component *stoa_current_component(const stoa_world *world) {
    return world->context.component;
}

int32_t stoa_column_index(const stoa_world *world, const stoa_field *column) {
    const stoa_record *record = stoa_lookup(world, STOA_SORT_COLUMN, column);
    return record ? (int32_t)record->index : -1;
}
