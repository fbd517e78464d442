// Reading and checking plans. The check and the build read with the same functions, so they can't disagree.
#include "plans.h"

// The one fault that has been reported already.
static const char no_memory[] = "does not fit in memory";

static uint32_t plan_fault(stoa_plan_reader *in, const char *fault) {
    if (!in->fault) in->fault = fault;
    return 0;
}

static const uint8_t *plan_take(stoa_plan_reader *in, uint32_t size) {
    if (size > in->plan->size - in->at) plan_fault(in, "is cut short");
    if (in->fault) return NULL;
    in->at += size;
    return in->plan->bytes + in->at - size;
}

uint32_t stoa_plan_number(stoa_plan_reader *in, uint64_t limit) {
    uint64_t number = 0;
    for (uint32_t shift = 0; shift < 32; shift += 7) {
        const uint8_t *byte = plan_take(in, 1);
        if (!byte) break;
        number |= (uint64_t)(*byte & 127) << shift;
        if (*byte < 128 && number < limit) return (uint32_t)number;
        if (*byte < 128) break;
    }
    return plan_fault(in, "has an index or a count that is out of range");
}

// Each item takes a byte or more.
uint32_t stoa_plan_count(stoa_plan_reader *in) {
    return stoa_plan_number(in, in->plan->size - in->at);
}

const char *stoa_plan_text(stoa_plan_reader *in) {
    uint32_t length = stoa_plan_number(in, STOA_MAX_STRING_BYTES + 1);
    const uint8_t *text = plan_take(in, length + 1);
    if (text && memchr(text, 0, length + 1) != text + length) plan_fault(in, "has a string that is badly ended");
    return in->fault ? "" : (const char *)text;
}

// What a plan uses is held for the whole game, unless its scene holds it.
static bool claim_assets_of(const stoa_plan_reader *in, const stoa_component *component) {
    const stoa_scene *scene = in->scene ? in->scene->is.desc : NULL;
    STOA_FOR_LIST(prefab, scene ? scene->prefabs : NULL) {
        if (*prefab == component) return true;
    }
    stoa_bundle listing = {.prefabs = (const stoa_component *const[]){component, NULL}};
    return stoa_runtime_declare(in->world, STOA_SORT_BUNDLE, &listing, true);
}

static void read_plain(stoa_plan_reader *in, const stoa_kind *kind, void *value) {
    const uint8_t *bytes = plan_take(in, kind->size);
    if (bytes && value) memcpy(value, bytes, kind->size);
    if (!bytes || in->built) return;
    alignas(8) uint8_t aligned[8];
    memcpy(aligned, bytes, kind->size);
    const char *where = NULL;
    if (stoa_value_fault(in->world, kind, aligned, false, &where)) {
        plan_fault(in, "has a value that is not of its kind");
    } else if (kind->form == STOA_FORM_TABLE) {
        const stoa_scene *scene = in->scene ? in->scene->is.desc : NULL;
        uint32_t row = (uint32_t)stoa_load_unsigned(aligned, kind->size);
        STOA_FOR_MODULES(in->world, use_row) module->use_row(in->world, scene, kind, row);
    }
}

static void read_struct(stoa_plan_reader *in, const stoa_kind *kind, uint8_t *value) {
    uint32_t fields = 0;
    while (kind->fields && kind->fields[fields].name) fields++;
    for (uint32_t left = stoa_plan_count(in); left; left--) {
        uint32_t nth = stoa_plan_number(in, fields);
        if (in->fault || nth >= fields) return;
        stoa_plan_value(in, kind->fields[nth].kind, value ? value + kind->fields[nth].offset : NULL);
    }
}

static void read_nullable(stoa_plan_reader *in, const stoa_kind *element, uint8_t *value) {
    bool present = stoa_plan_number(in, 2);
    if (value && present && !value[element->size]) stoa_fill_default(element, value);
    if (value) value[element->size] = present;
    if (present) stoa_plan_value(in, element, value);
}

void stoa_plan_value(stoa_plan_reader *in, const stoa_kind *kind, void *value) {
    switch (kind->form) {
    case STOA_FORM_STRUCT:
        read_struct(in, kind, value);
        break;
    case STOA_FORM_ARRAY:
        for (size_t i = 0, count = stoa_plan_number(in, kind->length + 1ull); i < count && !in->fault; i++) {
            stoa_plan_value(in, kind->element, value ? (uint8_t *)value + i * kind->element->size : NULL);
        }
        break;
    case STOA_FORM_NULLABLE:
        read_nullable(in, kind->element, value);
        break;
    case STOA_FORM_ENTITY: {
        uint32_t node = stoa_plan_number(in, in->plan->node_count + 1ull);
        if (value) *(stoa_entity *)value = node ? in->built[node - 1].entity : 0;
        break;
    }
    case STOA_FORM_STRING: {
        const char *text = stoa_plan_text(in);
        if (value) *(const char **)value = text;
        break;
    }
    case STOA_FORM_BOOL:
    case STOA_FORM_INT:
    case STOA_FORM_UINT:
    case STOA_FORM_FLOAT:
    case STOA_FORM_COLOR:
    case STOA_FORM_ENUM:
    case STOA_FORM_TABLE:
        read_plain(in, kind, value);
        break;
    default:
        plan_fault(in, "has a value of a kind that can't be stored");
    }
}

bool stoa_plan_options(stoa_plan_reader *in, const stoa_kind *kind, void *value) {
    if (!stoa_plan_number(in, kind ? 2 : 1) || !kind) return true;
    stoa_plan_value(in, kind, value);
    return !value || stoa_intern_value(in->world, kind, value);
}

static const void *read_record(stoa_plan_reader *in, stoa_sort sort) {
    const stoa_record_vector *records = &in->world->registry.all[sort];
    uint32_t index = stoa_plan_number(in, records->count);
    return in->fault ? NULL : records->items[index];
}

static uint32_t check_name(stoa_plan_reader *in) {
    const char *name = stoa_plan_text(in);
    if (strchr(name, '/')) plan_fault(in, "has a name with a slash");
    return in->fault ? 0 : (uint32_t)((const uint8_t *)name - in->plan->bytes);
}

static bool prefab_brings(const stoa_component_record *prefab, const stoa_component_record *component) {
    for (uint32_t i = 0; prefab && i < prefab->closure_count; i++) {
        if (prefab->closure[i] == component->is.index) return true;
    }
    return false;
}

static void check_columns(stoa_plan_reader *in, const stoa_component_record *component) {
    for (uint32_t left = stoa_plan_number(in, component->column_count + 1); left; left--) {
        uint32_t nth = stoa_plan_number(in, component->column_count);
        if (in->fault) return;
        if (component->columns[nth]->fixed) plan_fault(in, "writes an end of a pair");
        stoa_plan_value(in, component->columns[nth]->kind, NULL);
    }
}

static void check_components(stoa_plan_reader *in, const stoa_component_record *prefab, bool existing) {
    for (uint32_t left = stoa_plan_count(in); left; left--) {
        const stoa_component_record *component = read_record(in, STOA_SORT_COMPONENT);
        if (!component) return;
        if (!existing && !prefab_brings(prefab, component)) {
            if (component->shape->prefab) plan_fault(in, "lists a prefab among the components of another");
            if (prefab && !prefab->shape->open) plan_fault(in, "adds a component to a sealed prefab");
            if (!claim_assets_of(in, component->is.desc)) plan_fault(in, no_memory);
        }
        check_columns(in, component);
    }
}

static void check_node(stoa_plan_reader *in, stoa_plan_node *node, uint32_t index) {
    *node = (stoa_plan_node){.parent = stoa_plan_number(in, index + 1ull)};
    node->origin = stoa_plan_number(in, STOA_SPAWNED_FROM_PREFAB + 1);
    if (stoa_is_existing(node) && !node->parent) plan_fault(in, "looks for a child with no parent");
    const stoa_component_record *prefab = stoa_has_prefab(node) ? read_record(in, STOA_SORT_COMPONENT) : NULL;
    if (prefab) {
        node->which = prefab->is.index;
        if (!prefab->shape->prefab || prefab->pairs) plan_fault(in, "spawns a component that is no prefab");
        if (!claim_assets_of(in, prefab->is.desc)) plan_fault(in, no_memory);
    }
    if (node->origin == STOA_EXISTING_BY_NAME) node->which = check_name(in);
    if (node->origin == STOA_EXISTING_BY_PLACE) node->which = stoa_plan_number(in, STOA_MAX_ENTITIES);
    node->name = check_name(in);
    node->listed = stoa_plan_number(in, in->plan->listed_count + 1ull);
    node->components = in->at;
    check_components(in, prefab, stoa_is_existing(node));
    node->behaviours = in->at;
    for (uint32_t left = stoa_plan_count(in); left && !in->fault; left--) {
        const stoa_record *behaviour = read_record(in, STOA_SORT_BEHAVIOUR);
        if (behaviour) stoa_plan_options(in, ((const stoa_behaviour *)behaviour->desc)->options, NULL);
    }
}

static void check_systems(stoa_plan_reader *in) {
    for (uint32_t left = stoa_plan_count(in); left; left--) {
        const stoa_system_record *system = read_record(in, STOA_SORT_SYSTEM);
        if (!system) return;
        if (stoa_job_of(in->world->loads.items[0], system)) plan_fault(in, "lists a system of the whole game");
        stoa_plan_options(in, ((const stoa_system *)system->is.desc)->state, NULL);
    }
}

static void check_pairs(stoa_plan_reader *in) {
    for (uint32_t left = stoa_plan_count(in); left; left--) {
        stoa_plan_number(in, in->plan->node_count);
        const stoa_component_record *relation = read_record(in, STOA_SORT_COMPONENT);
        if (!relation) return;
        if (!relation->pairs) plan_fault(in, "relates entities by what is no relation");
        if (!claim_assets_of(in, relation->is.desc)) plan_fault(in, no_memory);
        stoa_plan_number(in, in->plan->node_count);
        check_columns(in, relation);
    }
}

stoa_plan *stoa_plan_new(stoa_world *world, const char *name, stoa_bytes bytes, const stoa_scene_record *scene) {
    enum {
        FEWEST_NODE_BYTES = 7
    };
    stoa_plan head = {.bytes = bytes.data, .size = (uint32_t)bytes.size};
    stoa_plan_reader in = {.world = world, .plan = &head, .scene = scene};
    head.listed_count = stoa_plan_count(&in);
    head.node_count = stoa_plan_number(&in, head.size / FEWEST_NODE_BYTES + 1);
    if (head.listed_count > head.node_count) plan_fault(&in, "lists more nodes than it has");

    uint64_t index_size = sizeof head + (uint64_t)head.node_count * sizeof(stoa_plan_node);
    uint64_t size = index_size + head.size + strlen(name) + 1;
    stoa_plan *plan = stoa_allocate(world, size < INT32_MAX ? (size_t)size : SIZE_MAX);
    if (!plan) return NULL;
    *plan = head;
    uint8_t *copy = (uint8_t *)plan + index_size;
    plan->bytes = head.size ? memcpy(copy, bytes.data, head.size) : copy;
    plan->name = memcpy(copy + head.size, name, strlen(name) + 1);
    in.plan = plan;

    for (uint32_t i = 0; i < plan->node_count && !in.fault; i++) check_node(&in, &plan->nodes[i], i);
    plan->systems = in.at;
    check_systems(&in);
    if (in.at < plan->size && plan->bytes[in.at] == 1) {
        plan->sets_clock = stoa_plan_number(&in, 2);
        plan->clock = stoa_plan_number(&in, 1u << 31);
    }
    if (in.at < plan->size && plan->bytes[in.at] == 2) {
        plan->pairs = ++in.at;
        check_pairs(&in);
    }
    if (in.at != plan->size) plan_fault(&in, "goes on past its end");
    if (!in.fault) return plan;
    if (in.fault != no_memory) stoa_raise(world, STOA_ERROR_BAD_MESSAGE, "The plan of %.80s %s", name, in.fault);
    stoa_release(world, plan);
    return NULL;
}
