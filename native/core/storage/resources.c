// Values outside any column, and their first use: states.
#include "storage.h"

static bool holds_strings(const stoa_world *world, const stoa_kind *kind) {
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    return record && record->forms & STOA_FORM_BIT(STRING);
}

static void *fill(const stoa_kind *kind, void *to, const void *from) {
    if (!kind) return NULL;
    return from ? memcpy(to, from, kind->size) : stoa_fill_default(kind, to);
}

bool stoa_resource_intern(stoa_world *world, const stoa_resource *resource) {
    bool whole = !resource->kind || stoa_intern_value(world, resource->kind, resource->value);
    return (!resource->options_kind || stoa_intern_value(world, resource->options_kind, resource->options)) && whole;
}

void *stoa_resource_new(stoa_world *world, size_t size, stoa_state_view view, const stoa_kind *kind, const void *value,
                        const stoa_kind *options_kind, const void *options) {
    if (kind && value && !stoa_value_check(world, kind->name, kind, value)) return NULL;
    if (options_kind && options && !stoa_value_check(world, options_kind->name, options_kind, options)) return NULL;
    size_t copies = view.role == stoa_role_state || view.role == stoa_role_behaviour ? 2 : 1; // with its backup
    size_t value_at = stoa_align(size);
    size_t options_at = value_at + copies * stoa_align(kind ? kind->size : 0);
    stoa_resource_vector *list = &world->resources[view.role];
    stoa_resource *resource = stoa_reserve(world, *list, 1)
                                  ? stoa_page_take(world, options_at + (options_kind ? options_kind->size : 0))
                                  : NULL;
    if (!resource) return NULL;

    memset(resource, 0, options_at);
    resource->view = view;
    resource->kind = kind;
    resource->options_kind = options_kind;
    resource->value = fill(kind, (uint8_t *)resource + value_at, value);
    resource->options = fill(options_kind, (uint8_t *)resource + options_at, options);
    resource->hashed = view.role != stoa_role_channel && !(kind && kind->form == STOA_FORM_SCRATCH);
    resource->strings = holds_strings(world, kind) || holds_strings(world, options_kind);
    if (resource->strings && !stoa_resource_intern(world, resource)) {
        stoa_page_free(world, resource);
        return NULL;
    }
    world->roles_with_strings |= (uint32_t)resource->strings << view.role;
    return list->items[list->count++] = resource;
}

void stoa_resource_end(stoa_world *world, stoa_resource *resource) {
    resource->ended = true;
    world->roles_with_ended |= 1u << resource->view.role;
}

void stoa_resources_settle(stoa_world *world) {
    for (int role = 0; role < STOA_ROLES; role++) {
        const uint32_t bit = 1u << role;
        if (!((world->roles_with_ended | world->roles_with_strings) & bit)) continue;
        world->roles_with_strings &= ~bit;
        stoa_resource_vector *list = &world->resources[role];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < list->count; i++) {
            stoa_resource *resource = list->items[i];
            if (!resource->ended) {
                if (resource->strings) {
                    stoa_resource_intern(world, resource);
                    world->roles_with_strings |= bit;
                }
                list->items[kept++] = resource;
                continue;
            }
            if (resource->kind) stoa_value_destroy(world, resource->kind, resource->value);
            stoa_page_free(world, resource);
        }
        list->count = kept;
    }
    world->roles_with_ended = 0;
}

bool stoa_prepare_state(stoa_world *world, const char *owner, const stoa_kind *kind) {
    if (!kind) return true;
    if (!stoa_declare_value(world, owner, kind, STOA_FORM_BIT(SCRATCH))) return false;
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    if (!record->state_owner) return stoa_reserve(world, world->registry.states, 1);
    stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "%s can't have the state %s, which belongs to %s",
               owner ? owner : "A declaration", kind->name, record->state_owner->name);
    return false;
}

void stoa_assign_state(stoa_world *world, const stoa_record *owner, const stoa_kind *kind) {
    stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    record->state_owner = owner;
    record->state_index = world->registry.states.count;
    world->registry.states.items[world->registry.states.count++] = record;
    stoa_description_changed(world);
}

stoa_resource *stoa_state_new(stoa_world *world, stoa_load *load, const stoa_kind *kind, const void *value) {
    stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    stoa_state_view view = {.role = stoa_role_state, .index = record->state_index, .scene = load->id};
    stoa_resource *state = stoa_resource_new(world, sizeof *state, view, kind, value, NULL, NULL);
    if (!state) return NULL;
    state->next = load->states;
    load->states = state;
    if (load->id == STOA_WORLD_SCENE) record->world_state = state;
    return state;
}

static stoa_resource *state_of(const stoa_load *load, const stoa_kind *kind) {
    stoa_resource *state = load ? load->states : NULL;
    while (state && state->kind != kind) state = state->next;
    return state;
}

static stoa_resource *find_state(stoa_world *world, const stoa_kind_record *record, stoa_scene_id scene) {
    const stoa_kind *kind = record->is.desc;
    const stoa_load *load = stoa_load_of(world, scene ? scene : world->context.scene);
    if (scene && !load) {
        stoa_stale_scene(world, scene);
        return NULL;
    }
    stoa_resource *state = state_of(load, kind);
    if (state || record->world_state) return state ? state : record->world_state;

    uint32_t holders = 0;
    for (uint32_t i = 0; !scene && i < world->loads.count; i++) {
        stoa_resource *other = world->loads.items[i]->unloaded ? NULL : state_of(world->loads.items[i], kind);
        holders += other != NULL;
        if (other) state = other;
    }
    if (holders == 1) return state;
    if (holders) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%u scenes have the state %s, so one of them must be named", holders,
                   kind->name);
    } else {
        stoa_raise(world, STOA_ERROR_STALE_SCENE, "The scene that has the state %s is not %s", kind->name,
                   scene ? "the one given" : "loaded");
    }
    return NULL;
}

// What presentation has left in its state depends on the frame rate. The system's own hooks and listeners may write
// it, and passive code changes nothing.
static bool may_reach(stoa_world *world, const stoa_kind_record *record) {
    if (world->phase == STOA_PRESENTATION || !world->busy || world->editing || world->passive ||
        world->link.activity == record->state_owner->name) {
        return true;
    }
    stoa_raise(world, STOA_ERROR_PRESENTATION_STATE, "The state %s belongs to the presentation system %s",
               record->is.name, record->state_owner->name);
    return false;
}

bool stoa_has_state(const stoa_world *world, const stoa_kind *kind) {
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    return record && record->state_owner;
}

void *stoa_state_in(stoa_world *world, const stoa_kind *kind, stoa_scene_id scene) {
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    bool is_state = record && record->state_owner;
    if (!is_state) {
        stoa_undeclared(world, "state", kind ? kind->name : NULL);
    }
    stoa_resource *state = is_state ? find_state(world, record, scene) : NULL;
    if (state && (!state->presented || may_reach(world, record))) return stoa_lend(world, state);
    void *stand_in = stoa_stand_in(world, kind ? kind->size : 0);
    // The items of a parallel job share a large one.
    return world->work_item && stand_in != world->stand_in ? stand_in : stoa_fill_default(kind, stand_in);
}

void *stoa_module_state(const stoa_world *world, const stoa_kind *kind) {
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    return record && record->world_state ? record->world_state->value : NULL;
}
