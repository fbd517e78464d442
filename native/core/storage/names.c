// Names. An interned string heads the list of the entities that have it.
#include "storage.h"

const char *stoa_name_prepare(stoa_world *world, const char *name) {
    if (!strchr(name, '/')) return stoa_intern_text(world, name);
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The name \"%.80s\" has a slash, which is for paths", name);
    return NULL;
}

void stoa_name_assign(stoa_world *world, uint32_t slot, const char *name) {
    stoa_node_view *node = stoa_node_to_write(world, slot);
    stoa_node_extra *links = stoa_extra(world, slot);
    if (node->name == name) return;
    if (node->name) {
        stoa_text *old = stoa_text_of(node->name);
        uint32_t previous = links->previous_named, next = links->next_named;
        *(previous ? &stoa_extra_to_write(world, previous)->next_named : &old->first_named) = next;
        *(next ? &stoa_extra_to_write(world, next)->previous_named : &old->last_named) = previous;
    }
    node->name = name;
    links->previous_named = links->next_named = 0;
    if (!name) return;
    stoa_text *text = stoa_text_of(name);
    links->previous_named = text->last_named;
    *(text->last_named ? &stoa_extra_to_write(world, text->last_named)->next_named : &text->first_named) = slot;
    text->last_named = slot;
}

bool stoa_set_name(stoa_world *world, stoa_entity entity, const char *name) {
    if (!stoa_may(world, STOA_MAY_WRITE, "name an entity")) return false;
    if (!stoa_flags(world, entity)) return stoa_stale(world, entity, "name");
    bool named = name && *name;
    const char *interned = named ? stoa_name_prepare(world, name) : NULL;
    if ((named && !interned) || !stoa_node_require(world, stoa_slot_of(entity))) return false;
    stoa_name_assign(world, stoa_slot_of(entity), interned);
    return true;
}

const char *stoa_name_of(stoa_world *world, stoa_entity entity) {
    uint32_t flags = stoa_flags(world, entity);
    if (!flags) stoa_stale(world, entity, "get the name of");
    const char *name = flags & STOA_HAS_NODE ? stoa_node(world, stoa_slot_of(entity))->name : NULL;
    return name ? name : "";
}

static uint32_t find_named(const stoa_world *world, const stoa_text *name, stoa_scene_id scene, bool root) {
    for (uint32_t slot = name ? name->first_named : 0; slot; slot = stoa_extra(world, slot)->next_named) {
        if (world->slots[slot].state & STOA_DYING || (root && stoa_node(world, slot)->parent)) continue;
        if (!scene || stoa_scene_in(world, slot) == scene) return slot;
    }
    return 0;
}

static uint32_t find_child(const stoa_world *world, const stoa_text *name, uint32_t parent) {
    uint32_t slot = name && stoa_has_node(world, parent) ? stoa_node(world, parent)->first_child : 0;
    while (slot && (stoa_node(world, slot)->name != name->bytes || world->slots[slot].state & STOA_DYING)) {
        slot = stoa_node(world, slot)->next;
    }
    return slot;
}

stoa_entity stoa_find(stoa_world *world, stoa_scene_id scene, const char *name) {
    if (!name) return 0;
    return stoa_entity_in(world, find_named(world, stoa_text_find(world, name, strlen(name)), scene, false));
}

stoa_entity stoa_find_path(stoa_world *world, stoa_entity from, const char *path) {
    if (from && !stoa_flags(world, from)) return stoa_stale(world, from, "follow a path from");
    if (!path) return 0;
    for (uint32_t slot = stoa_slot_of(from);; path++) {
        size_t length = strcspn(path, "/");
        const stoa_text *name = stoa_text_find(world, path, length);
        slot = slot ? find_child(world, name, slot) : find_named(world, name, 0, true);
        path += length;
        if (!slot || !*path) return stoa_entity_in(world, slot);
    }
}
