// Behaviours on entities. Each is a resource, in the world's list for stepping and in its entity's for finding.
#include "runtime/runtime.h"

static const stoa_behaviour *behaviour_of(const stoa_world *world, const stoa_resource *actor) {
    return stoa_desc_at(world, BEHAVIOUR, actor->view.index);
}

static void run_hook(stoa_world *world, const stoa_resource *actor, stoa_actor_hook *hook) {
    if (!hook) return;
    stoa_context outer = stoa_set_context(world, actor->view.scene, NULL, behaviour_of(world, actor)->user);
    const char *activity = stoa_set_activity(world, behaviour_of(world, actor)->name);
    hook(world, stoa_actor_of(actor));
    stoa_set_activity(world, activity);
    world->context = outer;
}

// The link to an entity's behaviour, or to the end of its list. The entity has a node.
static stoa_resource **link_to(const stoa_world *world, uint32_t slot, const stoa_behaviour *behaviour) {
    behaviour = stoa_resolve(world, STOA_SORT_BEHAVIOUR, behaviour);
    stoa_resource **link = &stoa_extra(world, slot)->resources;
    while (*link && behaviour_of(world, *link) != behaviour) link = &(*link)->next;
    return link;
}

const stoa_actor *stoa_behaviour_of(stoa_world *world, stoa_entity entity, const stoa_behaviour *behaviour) {
    if (!(stoa_flags(world, entity) & STOA_HAS_NODE)) return NULL;
    stoa_resource *actor = *link_to(world, stoa_slot_of(entity), behaviour);
    if (actor) stoa_lend(world, actor);
    return actor ? stoa_actor_of(actor) : NULL;
}

static bool may_change(stoa_world *world, stoa_entity entity) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "add or remove a behaviour")) return false;
    return stoa_flags(world, entity) ? stoa_alive(world, entity)
                                     : stoa_stale(world, entity, "change the behaviours of");
}

stoa_resource *stoa_actor_new(stoa_world *world, stoa_entity entity, const stoa_record *behaviour,
                              const void *options) {
    const stoa_behaviour *desc = behaviour->desc;
    uint32_t slot = stoa_slot_of(entity);
    stoa_state_view view = {
        .role = stoa_role_behaviour, .index = behaviour->index, .scene = stoa_scene_in(world, slot), .entity = entity};
    stoa_resource *actor =
        stoa_resource_new(world, sizeof(stoa_actor_resource), view, desc->state, NULL, desc->options, options);
    if (!actor) return NULL;
    ((stoa_actor_resource *)actor)->actor = (stoa_actor){entity, actor->options, actor->value};
    stoa_extra_to_write(world, slot);
    return *link_to(world, slot, desc) = actor;
}

const stoa_actor *stoa_add_behaviour(stoa_world *world, stoa_entity entity, const stoa_behaviour *behaviour,
                                     const void *options) {
    if (!may_change(world, entity)) return NULL;
    const stoa_record *record = stoa_require(world, STOA_SORT_BEHAVIOUR, behaviour, behaviour ? behaviour->name : NULL);
    uint32_t slot = stoa_slot_of(entity);
    if (!record || !stoa_node_require(world, slot)) return NULL;
    behaviour = record->desc;
    if (*link_to(world, slot, behaviour)) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't add %s to %s, which has it already", record->name,
                   stoa_mention_of(world, entity).text);
        return NULL;
    }
    if (!stoa_enter(world)) return NULL;
    stoa_resource *actor = stoa_actor_new(world, entity, record, options);
    if (actor) {
        if (world->runtime->state.files) world->runtime->state.files->adjust_options(world, actor);
        stoa_entity maker = stoa_set_maker(world, entity);
        run_hook(world, actor, behaviour->on_mount);
        world->maker = maker;
    }
    stoa_leave(world);
    return actor ? stoa_actor_of(actor) : NULL;
}

// It keeps its `next`, so that an event that is passing through it can go on.
static void unmount(stoa_world *world, stoa_resource **link) {
    stoa_resource *actor = *link;
    if (!actor) return;
    stoa_extra_to_write(world, stoa_slot_of(actor->view.entity));
    *link = actor->next;
    stoa_resource_end(world, actor);
    run_hook(world, actor, behaviour_of(world, actor)->on_unmount);
}

void stoa_remove_behaviour(stoa_world *world, stoa_entity entity, const stoa_behaviour *behaviour) {
    if (!may_change(world, entity) || !stoa_has_node(world, stoa_slot_of(entity)) || !stoa_enter(world)) return;
    unmount(world, link_to(world, stoa_slot_of(entity), behaviour));
    stoa_leave(world);
}

void stoa_actors_mount(stoa_world *world, stoa_entity entity, const stoa_component *prefab) {
    STOA_FOR_LIST(behaviour, prefab->behaviours) {
        // A hook may have attached it with options of its own.
        if (!stoa_behaviour_of(world, entity, *behaviour)) stoa_add_behaviour(world, entity, *behaviour, NULL);
    }
}

void stoa_actors_unmount(stoa_world *world, uint32_t slot) {
    while (stoa_extra(world, slot)->resources) unmount(world, &stoa_extra(world, slot)->resources);
}

static void step_actors(stoa_world *world, const stoa_chunk *it) {
    (void)it;
    const stoa_resource_vector *actors = &world->resources[stoa_role_behaviour];
    for (uint32_t i = 0, count = actors->count; i < count; i++) {
        const stoa_resource *actor = actors->items[i];
        if (actor->ended || !stoa_alive(world, actor->view.entity)) continue;
        if (stoa_scene_paused(world, actor->view.scene)) continue;
        run_hook(world, actor, behaviour_of(world, actor)->on_step);
    }
}

const stoa_system stoa_behaviours_system = {.name = "behaviours", .run = step_actors};
