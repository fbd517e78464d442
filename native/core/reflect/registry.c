// The records of declarations.
#include "reflect.h"

static const char *const sort_names[STOA_SORT_COUNT] = {
    "kind",  "component", "column",    "query", "system", "command", "channel",
    "event", "behaviour", "coroutine", "scene", "bundle", "row",
};

void stoa_undeclared(stoa_world *world, const char *sort, const char *name) {
    stoa_raise(world, STOA_ERROR_UNDECLARED, "The %s %s is not among the game's .%ss", sort,
               name ? name : "that was given", *sort == 'q' ? "querie" : sort);
}

// Nothing is looked up by the name of a bundle or a query, so two files may each have a pass of one name.
static bool is_named(stoa_sort sort) {
    return sort != STOA_SORT_BUNDLE && sort != STOA_SORT_QUERY && sort != STOA_SORT_COLUMN;
}

void *stoa_lookup_name(const stoa_world *world, stoa_sort sort, const char *name) {
    const stoa_registry *registry = &world->registry;
    if (!registry->index || !name) return NULL;
    for (uint32_t at = (uint32_t)stoa_hash_text(name);; at++) {
        stoa_record *record = registry->index[at & registry->mask];
        if (!record || (record->sort == sort && strcmp(record->name, name) == 0)) return record;
    }
}

// A descriptor refers to the declaration of its name, unless it gives its callers another layout or another body.
STOA_COLD static void *lookup_reference(const stoa_world *world, stoa_sort sort, const void *desc) {
    if (!desc || !is_named(sort)) return NULL;
    stoa_record *record = stoa_lookup_name(world, sort, *(const char *const *)desc);
    if (!record) return NULL;
#define AGREES(type, member) \
    (!((const type *)desc)->member || ((const type *)desc)->member == ((const type *)record->desc)->member)
    bool agrees = sort == STOA_SORT_COMPONENT   ? AGREES(stoa_component, fields)
                  : sort == STOA_SORT_EVENT     ? AGREES(stoa_event, payload)
                  : sort == STOA_SORT_CHANNEL   ? AGREES(stoa_channel, kind)
                  : sort == STOA_SORT_BEHAVIOUR ? AGREES(stoa_behaviour, options)
                  : sort == STOA_SORT_COROUTINE ? AGREES(stoa_coroutine, run)
                  : sort == STOA_SORT_SCENE     ? AGREES(stoa_scene, state)
                                                : sort == STOA_SORT_ROW;
#undef AGREES
    return agrees ? record : NULL;
}

void *stoa_lookup(const stoa_world *world, stoa_sort sort, const void *desc) {
    const stoa_registry *registry = &world->registry;
    if (!registry->index) return NULL;
    for (uint32_t at = stoa_hash_address(desc);; at++) {
        stoa_record *record = registry->index[at & registry->mask];
        if (STOA_UNLIKELY(!record)) return lookup_reference(world, sort, desc);
        if (record->desc == desc && record->sort == sort) return record;
    }
}

const void *stoa_resolve(const stoa_world *world, stoa_sort sort, const void *desc) {
    const stoa_record *record = stoa_lookup(world, sort, desc);
    return record ? record->desc : desc;
}

STOA_COLD const void *stoa_find_declaration(const stoa_world *world, stoa_sort sort, const char *name) {
    if (!name || (uint32_t)sort >= STOA_SORT_COUNT) return NULL;
    const stoa_record_vector *records = &world->registry.all[sort];
    for (uint32_t i = 0; !is_named(sort) && i < records->count; i++) {
        const stoa_record *record = records->items[i];
        const char *owner = sort == STOA_SORT_COLUMN ? ((const stoa_column_record *)record)->component->is.name : "";
        size_t length = strlen(owner);
        if (length && (strncmp(name, owner, length) != 0 || name[length] != '.')) continue;
        if (strcmp(length ? name + length + 1 : name, record->name) == 0) return record->desc;
    }
    const stoa_record *record = is_named(sort) ? stoa_lookup_name(world, sort, name) : NULL;
    return record ? record->desc : NULL;
}

void *stoa_user(const stoa_world *world) {
    return world->context.user;
}

void *stoa_require(stoa_world *world, stoa_sort sort, const void *desc, const char *name) {
    void *record = stoa_lookup(world, sort, desc);
    if (STOA_LIKELY(record)) return record;
    if (sort == STOA_SORT_COLUMN) {
        stoa_raise(world, STOA_ERROR_UNDECLARED, "The component of the column %s is not among the game's .components",
                   name ? name : "that was given");
    } else {
        bool prefab = sort == STOA_SORT_COMPONENT && desc && ((const stoa_component *)desc)->prefab;
        stoa_undeclared(world, prefab ? "prefab" : sort_names[sort], name);
    }
    return NULL;
}

// Names become keys and types in JS and words in filters, so they are kept to identifiers.
bool stoa_valid_name(const char *name) {
    if (!name || !*name || (*name >= '0' && *name <= '9') || strcmp(name, "__proto__") == 0) return false;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        bool letter = (*c | 32) >= 'a' && (*c | 32) <= 'z';
        if (!letter && !(*c >= '0' && *c <= '9') && *c != '_' && *c < 128) return false;
    }
    return true;
}

bool stoa_bad_declaration(stoa_world *world, const char *name, const char *problem) {
    stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "%s %s", name ? name : "A declaration", problem);
    return false;
}

bool stoa_declaration_enter(stoa_world *world, const char *name) {
    if (world->registry.depth >= STOA_MAX_NESTING) return stoa_bad_declaration(world, name, "contains itself");
    world->registry.depth++;
    return true;
}

static void insert_at(stoa_registry *registry, uint32_t at, stoa_record *record) {
    while (registry->index[at & registry->mask]) at++;
    registry->index[at & registry->mask] = record;
}

static void insert(stoa_registry *registry, stoa_record *record) {
    insert_at(registry, stoa_hash_address(record->desc), record);
    if (is_named(record->sort)) insert_at(registry, (uint32_t)stoa_hash_text(record->name), record);
}

static bool reserve_index_for(stoa_world *world, uint32_t more) {
    stoa_registry *registry = &world->registry;
    uint32_t size = registry->index ? registry->mask + 1 : 256;
    while (size < (registry->count + more) * 4) size *= 2;
    if (size == registry->mask + 1) return true;

    void *fresh = stoa_allocate(world, size * sizeof(stoa_record *));
    if (!fresh) return false;
    stoa_release(world, registry->index);
    registry->index = memset(fresh, 0, size * sizeof(stoa_record *));
    registry->mask = size - 1;
    for (int sort = 0; sort < STOA_SORT_COUNT; sort++) {
        for (uint32_t i = 0; i < registry->all[sort].count; i++) insert(registry, registry->all[sort].items[i]);
    }
    return true;
}

bool stoa_name_is_free(stoa_world *world, stoa_sort sort, const char *noun, const char *name) {
    if (!stoa_valid_name(name)) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "The %s name \"%s\" is not an identifier", noun,
                   name ? name : "");
        return false;
    }
    if (!stoa_lookup_name(world, sort, name)) return true;
    stoa_raise(world, STOA_ERROR_DUPLICATE_NAME, "There is more than one %s named %s", noun, name);
    return false;
}

bool stoa_name_is_own(stoa_world *world, stoa_sort sort, const void *desc) {
    const stoa_record *record = stoa_lookup(world, sort, desc);
    return !record || record->desc == desc || stoa_name_is_free(world, sort, sort_names[sort], record->name);
}

void *stoa_record_new(stoa_world *world, stoa_sort sort, const void *desc, const char *name, size_t size,
                      uint32_t columns) {
    if (is_named(sort) && !stoa_name_is_free(world, sort, sort_names[sort], name)) return NULL;
    stoa_registry *registry = &world->registry;
    if (!reserve_index_for(world, 1 + columns) || !stoa_reserve(world, registry->all[sort], 1) ||
        !stoa_reserve(world, registry->all[STOA_SORT_COLUMN], columns)) {
        return NULL;
    }
    stoa_record *record = stoa_keep(world, size);
    if (record) *record = (stoa_record){desc, name, sort, registry->all[sort].count};
    return record;
}

void stoa_register(stoa_world *world, stoa_record *record) {
    stoa_record_vector *records = &world->registry.all[record->sort];
    record->index = records->count;
    records->items[records->count++] = record;
    insert(&world->registry, record);
    world->registry.count++;
    stoa_description_changed(world);
}

void stoa_description_changed(stoa_world *world) {
    stoa_page_retire(world, world->description);
    world->description = NULL;
    world->registry.version = ++world->declarations;
}

void stoa_registry_free(stoa_world *world) {
    stoa_registry *registry = &world->registry;
    for (uint32_t i = 0; i < stoa_record_count(world, KIND); i++) {
        const stoa_kind_record *kind = stoa_record_at(world, KIND, i);
        stoa_release(world, kind->rows.items);
    }
    for (int sort = 0; sort < STOA_SORT_COUNT; sort++) stoa_release(world, registry->all[sort].items);
    stoa_release(world, registry->index);
    stoa_release(world, registry->states.items);
    stoa_release(world, registry->matchers.items);
}
