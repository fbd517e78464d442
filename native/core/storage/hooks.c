// Mounting and unmounting entities.
#include "storage.h"

bool stoa_mount_begin(stoa_world *world) {
    if (!stoa_enter(world)) return false;
    world->mount_depth++;
    return true;
}

void stoa_mount_end(stoa_world *world) {
    stoa_leave(world);
    if (--world->mount_depth) return;
    for (uint32_t i = 0; i < world->mounting.count; i++) {
        stoa_staged *staged = world->mounting.items[i].staged;
        uint32_t slot = world->mounting.items[i].slot;
        if (staged) {
            stoa_copy(staged->values + staged->component->bytes, staged->values, staged->component->bytes);
            staged->mounting = false;
        } else {
            stoa_stored_chunk *chunk = stoa_chunk_of(world, slot);
            if (chunk->written) stoa_row_sync(chunk, stoa_row_of(world, slot));
            world->slots[slot].state &= ~(uint32_t)STOA_MOUNTING;
        }
    }
    world->mounting.count = 0;
}

void stoa_run_component_hook(stoa_world *world, stoa_entity entity, const stoa_component_record *component,
                             bool mount) {
    stoa_entity_hook *hook = mount ? component->shape->on_mount : component->shape->on_unmount;
    // An earlier hook may have removed it.
    if (!hook || !stoa_has_component(world, entity, component->is.desc)) return;
    stoa_scene_id scene = stoa_scene_in(world, stoa_slot_of(entity));
    stoa_context outer = stoa_set_context(world, scene, component->is.desc, component->shape->user);
    stoa_entity maker = stoa_set_maker(world, mount ? entity : 0);
    hook(world, entity);
    world->maker = maker;
    world->context = outer;
}

void stoa_arrival_run(stoa_world *world, stoa_arrival *arrival, uint32_t last) {
    while (arrival->next < arrival->count && arrival->components[arrival->next] <= last) {
        const stoa_component_record *part = stoa_record_at(world, COMPONENT, arrival->components[arrival->next]);
        arrival->next++;
        if (part->shape->prefab || (arrival->before && stoa_column_in(arrival->before, part->is.desc))) continue;
        stoa_run_component_hook(world, arrival->entity, part, true);
    }
}

static void run_prefab_hook(stoa_world *world, stoa_entity entity, const stoa_archetype *archetype, bool mount) {
    if (!archetype->prefab) return;
    stoa_run_component_hook(world, entity, stoa_record_at(world, COMPONENT, archetype->view.prefab), mount);
}

// Components mount after those that they depend on, and the prefab last. Unmounting is the reverse.
static void run_unmount_hooks(stoa_world *world, stoa_entity entity, const stoa_archetype *archetype) {
    run_prefab_hook(world, entity, archetype, false);
    for (uint32_t i = archetype->component_count; i-- > 0;) {
        const stoa_component_record *part = stoa_record_at(world, COMPONENT, archetype->components[i]);
        if (!part->shape->prefab) stoa_run_component_hook(world, entity, part, false);
    }
}

void stoa_mount_entity(stoa_world *world, stoa_entity entity) {
    uint32_t slot = stoa_slot_of(entity);
    const stoa_table *table = stoa_chunk_of(world, slot)->table;
    const stoa_component *prefab = table->archetype->prefab;
    world->slots[slot].state |= STOA_MOUNTING;
    world->mounting.items[world->mounting.count++] = (stoa_mounting){.slot = slot};
    stoa_arrival arrival = {.entity = entity,
                            .components = table->archetype->components,
                            .count = table->archetype->mounts ? table->archetype->component_count : 0,
                            .outer = world->arrivals};
    world->arrivals = &arrival;
    stoa_entity maker = stoa_set_maker(world, entity);

    for (const stoa_spawn_desc *child = prefab ? prefab->children : NULL;
         child && (child->prefab || child->with) && stoa_alive(world, entity); child++) {
        stoa_spawn_desc desc = *child;
        desc.parent = entity;
        stoa_spawn_entity(world, &desc);
    }
    stoa_arrival_run(world, &arrival, UINT32_MAX);
    world->arrivals = arrival.outer;
    run_prefab_hook(world, entity, table->archetype, true);
    if (prefab && world->hooks.mount) world->hooks.mount(world, entity, prefab);
    if (world->observe) world->observe(world, entity, true);
    world->maker = maker;
}

STOA_NOINLINE static void unmount_entity(stoa_world *world, uint32_t slot) {
    stoa_entity entity = stoa_entity_in(world, slot);
    if (world->observe) world->observe(world, entity, false);
    if (stoa_has_node(world, slot) && stoa_extra(world, slot)->resources) world->hooks.unmount(world, slot);
    const stoa_archetype *archetype = stoa_shape_of(world, slot);
    if (archetype->unmounts) run_unmount_hooks(world, entity, archetype);
}

// The first of the dying, from `at` on, that may have a hook to run, or else their count.
static uint32_t skip_hookless(const stoa_world *world, uint32_t at) {
    if (world->observe) return at;
    if (!world->unmounts && !world->resources[stoa_role_behaviour].count) return world->dying_count;
    for (; at < world->dying_count; at++) {
        uint32_t slot = world->dying[at];
        if (world->slots[slot].state & (STOA_HAS_NODE | STOA_MOVING)) break;
        if (stoa_chunk_of(world, slot)->archetype->unmounts) break;
    }
    return at;
}

void stoa_unmount_dying(stoa_world *world) {
    while ((world->unmounted_count = skip_hookless(world, world->unmounted_count)) < world->dying_count) {
        unmount_entity(world, world->dying[world->unmounted_count++]);
    }
}
