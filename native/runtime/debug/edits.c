// The commands through which the page changes entities. An edit that misses is the page's mistake and not the game's,
// so it only rejects: see stoa_call.edit.
#include "runtime/runtime.h"

enum {
    MOST_SPAWNED_COMPONENTS = 48
};

static const stoa_component *component_numbered(stoa_world *world, uint32_t index) {
    if (index < stoa_record_count(world, COMPONENT)) return stoa_desc_at(world, COMPONENT, index);
    stoa_fail_command(world, STOA_ERROR_BAD_MESSAGE, "There is no component %u", index);
    return NULL;
}

// Decoding has refused a dead entity, but lets a null one pass.
static bool begin_edit(stoa_world *world, stoa_entity entity) {
    world->runtime->call->edit = true;
    return entity || stoa_stale(world, entity, "edit");
}

STOA_COMMAND(stoaSet, (entity, entity), (u32, column), (bytes, value), .internal = true) {
    if (!begin_edit(world, args->entity)) return;
    const stoa_column_record *column =
        args->column < stoa_record_count(world, COLUMN) ? stoa_record_at(world, COLUMN, args->column) : NULL;
    if (!column || column->object) {
        stoa_fail_command(world, STOA_ERROR_BAD_ARGUMENT, "Column %u is unknown, or holds objects", args->column);
        return;
    }
    stoa_entity entity = args->entity;
    if (!stoa_has_component(world, entity, column->component->is.desc)) {
        stoa_fail_command(world, STOA_ERROR_MISSING_COMPONENT, "Can't set %s.%s of %s, which lacks that component",
                          column->component->is.name, column->is.name, stoa_mention_of(world, entity).text);
        return;
    }
    // The start of the inbox is aligned, and the arguments are not needed again.
    stoa_bytes value = args->value;
    if (value.size) memmove(world->runtime->inbox, value.data, value.size);
    if (!stoa_wire_decode(world, column->is.name, column->kind, world->runtime->inbox, value.size)) return;
    stoa_set_cell(world, entity, column->is.desc, world->runtime->inbox);
}

STOA_ARRAY(stoa_component_indices, u32, MOST_SPAWNED_COMPONENTS);

STOA_COMMAND(stoaSpawn, (i32, prefab), (u32, count), (stoa_component_indices, components), (string, name),
             (entity, parent), (u32, scene), .result = STOA_KIND(entity), .internal = true) {
    world->runtime->call->edit = true;
    const stoa_component *with[MOST_SPAWNED_COMPONENTS + 1] = {0};
    for (uint32_t i = 0; i < args->count && i < MOST_SPAWNED_COMPONENTS; i++) {
        with[i] = component_numbered(world, args->components[i]);
    }
    const stoa_component *prefab = args->prefab < 0 ? NULL : component_numbered(world, (uint32_t)args->prefab);
    if (world->runtime->call->error.code) return;
    stoa_reply(world, entity,
               stoa_spawn_entity(world, &(stoa_spawn_desc){.prefab = prefab,
                                                           .with = with,
                                                           .name = args->name,
                                                           .parent = args->parent,
                                                           .scene = args->scene}));
}

STOA_COMMAND(stoaDestroy, (entity, entity), .internal = true) {
    if (begin_edit(world, args->entity)) stoa_destroy(world, args->entity);
}

STOA_COMMAND(stoaSetParent, (entity, entity), (entity, parent), .internal = true) {
    if (!begin_edit(world, args->entity)) return;
    if (args->parent) {
        stoa_attach(world, args->entity, args->parent);
    } else {
        stoa_detach(world, args->entity);
    }
}

STOA_COMMAND(stoaRename, (entity, entity), (string, name), .internal = true) {
    if (begin_edit(world, args->entity)) stoa_set_name(world, args->entity, args->name);
}

STOA_COMMAND(stoaAdd, (entity, entity), (u32, component), .internal = true) {
    const stoa_component *component = component_numbered(world, args->component);
    if (component && begin_edit(world, args->entity)) stoa_add_component(world, args->entity, component, NULL);
}

STOA_COMMAND(stoaRemove, (entity, entity), (u32, component), .internal = true) {
    const stoa_component *component = component_numbered(world, args->component);
    if (component && begin_edit(world, args->entity)) stoa_remove_component(world, args->entity, component);
}

STOA_COMMAND(stoaRelate, (entity, entity), (u32, component), (entity, target), .result = STOA_KIND(entity),
             .internal = true) {
    const stoa_component *relation = component_numbered(world, args->component);
    if (!relation || !begin_edit(world, args->entity)) return;
    if (relation->relation) {
        stoa_reply(world, entity, relation->relation->add_pair(world, args->entity, relation, args->target, NULL));
    } else {
        stoa_fail_command(world, STOA_ERROR_BAD_ARGUMENT, "%s is no relation", relation->name);
    }
}

STOA_BUNDLE(stoa_edits, .commands = STOA_LIST(stoaSet, stoaSpawn, stoaDestroy, stoaSetParent, stoaRename, stoaAdd,
                                              stoaRemove, stoaRelate));
