// The description: every declaration as JSON, from which the page learns all names, types and offsets.
#include "snapshot.h"

void stoa_describe_kind(stoa_json *json, const char *key, const stoa_kind *kind) {
    stoa_json_string(json, key, kind ? kind->name : NULL);
}

static void put_address(stoa_json *json, const char *key, const void *address) {
    if (address) stoa_json_number(json, key, (double)(uintptr_t)address);
}

STOA_COLD static void put_index(stoa_json *json, const char *key, stoa_sort sort, const void *desc) {
    const stoa_record *record = stoa_lookup(json->world, sort, desc);
    if (record) {
        stoa_json_number(json, key, record->index);
    } else {
        stoa_json_string(json, key, NULL);
    }
}

STOA_COLD static void put_components(stoa_json *json, const char *key, const stoa_component *first,
                                     const stoa_component *const *rest) {
    stoa_json_open(json, key, "[");
    if (first) put_index(json, NULL, STOA_SORT_COMPONENT, first);
    STOA_FOR_LIST(item, rest) put_index(json, NULL, STOA_SORT_COMPONENT, *item);
    stoa_json_close(json, "]");
}

static void put_fields(stoa_json *json, const stoa_field *fields) {
    stoa_json_open(json, "fields", "[");
    for (const stoa_field *field = fields; field && field->name; field++) {
        stoa_json_open(json, NULL, "{");
        stoa_json_string(json, "name", field->name);
        stoa_describe_kind(json, "kind", field->kind);
        stoa_json_number(json, "offset", field->offset);
        put_address(json, "initial", field->initial);
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

static void define_kind(stoa_json *json, const stoa_kind_record *record) {
    static const char *const forms[] = {NULL,    "bool",   "int",     "uint",  "float",  "entity",
                                        "color", "string", "enum",    "table", "object", "nullable",
                                        "array", "struct", "scratch", "bytes", "pointer"};
    const stoa_kind *kind = record->is.desc;
    stoa_json_open(json, kind->name, "{");
    stoa_json_string(json, "form", forms[kind->form]);
    stoa_json_number(json, "size", kind->size);
    put_address(json, "initial", kind->initial);
    if (kind->bits) stoa_json_number(json, "bits", kind->bits);
    if (kind->element) stoa_describe_kind(json, "element", kind->element);
    if (kind->length) stoa_json_number(json, "length", kind->length);
    if (kind->form == STOA_FORM_STRUCT) put_fields(json, kind->fields);
    if (kind->min < kind->max) {
        stoa_json_number(json, "min", kind->min);
        stoa_json_number(json, "max", kind->max);
    }
    if (kind->names) {
        stoa_json_open(json, "names", "[");
        STOA_FOR_LIST(name, kind->names) {
            if (!record->rows.count) stoa_json_string(json, NULL, *name);
        }
        for (uint32_t i = 0; i < record->rows.count; i++) stoa_json_string(json, NULL, record->rows.items[i].name);
        stoa_json_close(json, "]");
    }
    if (record->rows.count) {
        stoa_json_open(json, "rows", "[");
        for (uint32_t i = 0; i < record->rows.count; i++) put_address(json, NULL, record->rows.items[i].row);
        stoa_json_close(json, "]");
    }
    stoa_json_close(json, "}");
}

STOA_COLD static void describe_component(stoa_json *json, const stoa_record *record) {
    const stoa_component_record *component = (const stoa_component_record *)record;
    stoa_json_bool(json, "prefab", component->shape->prefab);
    stoa_json_bool(json, "open", component->shape->open);
    put_index(json, "instanceOf", STOA_SORT_COMPONENT, ((const stoa_component *)record->desc)->instance_of);
    put_components(json, "has", NULL, component->shape->has);
    stoa_json_open(json, "columns", "[");
    for (uint32_t i = 0; i < component->column_count; i++)
        stoa_json_number(json, NULL, component->columns[i]->is.index);
    stoa_json_close(json, "]");
    if (component->pairs) stoa_json_bool(json, "relation", true);
    if (component->shape->exclusive) stoa_json_bool(json, "exclusive", true);
    if (component->shape->symmetric) stoa_json_bool(json, "symmetric", true);
    if (component->shape->internal) stoa_json_bool(json, "internal", true);
    if (component->shape->on_mount) stoa_json_bool(json, "mounts", true);
    if (component->shape->children || component->shape->behaviours) stoa_json_bool(json, "children", true);
    if (!component->shape->values) return;
    stoa_json_open(json, "values", "[");
    for (const stoa_value *value = component->shape->values; value->column; value++) {
        stoa_json_open(json, NULL, "{");
        put_index(json, "column", STOA_SORT_COLUMN, value->column);
        put_address(json, "initial", stoa_value_data(json->world, value, 0));
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

STOA_COLD static void describe_column(stoa_json *json, const stoa_record *record) {
    const stoa_column_record *column = (const stoa_column_record *)record;
    stoa_json_number(json, "component", column->component->is.index);
    stoa_describe_kind(json, "kind", column->kind);
    put_address(json, "initial", column->field->initial);
    const char *const *names = column->component->shape->derived;
    bool derived = names && !*names;
    STOA_FOR_LIST(name, names) derived |= strcmp(*name, record->name) == 0;
    if (derived) stoa_json_bool(json, "derived", true);
    if (column->fixed) stoa_json_bool(json, "fixed", true);
}

STOA_COLD static void describe_query(stoa_json *json, const stoa_query *query) {
    stoa_json_open(json, "query", "{");
    put_components(json, "all", query->each_instance ? NULL : query->of, query->all);
    put_components(json, "none", NULL, query->none);
    put_components(json, "optional", NULL, query->optional);
    stoa_json_open(json, "any", "[");
    STOA_FOR_LIST(group, query->any) put_components(json, NULL, NULL, *group);
    stoa_json_close(json, "]");
    put_index(json, "eachInstance", STOA_SORT_COMPONENT, query->each_instance ? query->of : NULL);
    stoa_json_bool(json, "roots", query->roots);
    stoa_json_bool(json, "children", query->children);
    stoa_json_bool(json, "where", query->where || query->target);
    stoa_json_close(json, "}");
    if (query->of && query->of->relation) put_index(json, "pairs", STOA_SORT_COMPONENT, query->of);
    STOA_FOR_LIST(change, query->changes) stoa_json_bool(json, (*change)->name, true);
}

STOA_COLD static void describe_system(stoa_json *json, const stoa_record *record) {
    static const char *const accesses[] = {"target", "read", "pending", "update", "rewrite", "update"};
    const stoa_system_record *system = (const stoa_system_record *)record;
    const stoa_query_record *query = system->query;
    stoa_json_number(json, "phases", system->phases);
    if (stoa_job_of(json->world->loads.items[0], system)) stoa_json_bool(json, "global", true);
    if (((const stoa_system *)record->desc)->on_spawn) stoa_json_bool(json, "onSpawn", true);
    if (query && query->desc.parallel) stoa_json_bool(json, "parallel", true);
    if (query) {
        describe_query(json, &query->desc);
    } else {
        stoa_json_string(json, "query", NULL);
    }
    stoa_json_open(json, "terms", "[");
    for (uint32_t i = 0; query && i < query->term_count; i++) {
        stoa_json_open(json, NULL, "{");
        stoa_json_number(json, "column", query->columns[i]->is.index);
        stoa_json_string(json, "access", accesses[query->desc.terms[i].access - STOA_TARGET]);
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

void stoa_describe_all(stoa_json *json, const char *key, stoa_sort sort, stoa_describer *describe) {
    const stoa_record_vector *records = &json->world->registry.all[sort];
    stoa_json_open(json, key, "[");
    for (uint32_t i = 0; i < records->count; i++) {
        stoa_json_open(json, NULL, "{");
        stoa_json_string(json, "name", records->items[i]->name);
        describe(json, records->items[i]);
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

STOA_COLD static void describe_states(stoa_json *json) {
    static const char *const owners[STOA_SORT_COUNT] = {[STOA_SORT_BUNDLE] = "game",
                                                        [STOA_SORT_COMPONENT] = "component",
                                                        [STOA_SORT_SYSTEM] = "system",
                                                        [STOA_SORT_SCENE] = "scene"};
    stoa_json_open(json, "states", "[");
    for (uint32_t i = 0; i < json->world->registry.states.count; i++) {
        const stoa_kind_record *state = json->world->registry.states.items[i];
        const stoa_record *owner = state->state_owner;
        stoa_json_open(json, NULL, "{");
        stoa_json_string(json, "kind", state->is.name);
        stoa_json_string(json, "owner", owners[owner->sort]);
        stoa_json_string(json, "ownerName", owner->sort == STOA_SORT_BUNDLE ? NULL : owner->name);
        stoa_json_close(json, "}");
    }
    stoa_json_close(json, "]");
}

STOA_COLD const char *stoa_describe(stoa_world *world) {
    if (!stoa_require_serial(world, "describe the game")) return NULL;
    if (world->description) return world->description;
    stoa_json json = {.world = world};
    stoa_json_open(&json, NULL, "{");
    stoa_json_number(&json, "stepsPerSecond", world->steps_per_second);
    stoa_json_open(&json, "kinds", "{");
    for (uint32_t i = 0; i < stoa_record_count(world, KIND); i++) define_kind(&json, stoa_record_at(world, KIND, i));
    stoa_json_close(&json, "}");
    stoa_describe_all(&json, "components", STOA_SORT_COMPONENT, describe_component);
    stoa_describe_all(&json, "columns", STOA_SORT_COLUMN, describe_column);
    stoa_describe_all(&json, "systems", STOA_SORT_SYSTEM, describe_system);
    describe_states(&json);
    if (world->hooks.describe) world->hooks.describe(&json);
    stoa_json_close(&json, "}");

    world->description = json.failed ? NULL : stoa_page_take_rounded(world, json.text.count + 1);
    if (world->description) memcpy(world->description, json.text.items, json.text.count + 1);
    world->description_version++;
    stoa_release(world, json.text.items);
    return world->description;
}
