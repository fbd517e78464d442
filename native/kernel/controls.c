// The commands that every game has. They share the game's queue, so they keep their order among its own.
#include "kernel.h"

STOA_COMMAND(stoaPause, .internal = true) {
    world->paused = true;
}

STOA_COMMAND(stoaResume, .internal = true) {
    world->paused = false;
}

STOA_COMMAND(stoaStep, (u32, count, 1), .internal = true) {
    world->paused = true;
    world->manual_steps = args->count;
    world->manual_serial = world->call->message.serial;
    world->call->deferred = args->count > 0;
}

STOA_RANGE(stoa_time_scale, f64, 0, 16);

STOA_COMMAND(stoaTimeScale, (stoa_time_scale, scale), .internal = true) {
    world->time_scale = args->scale;
}

STOA_COMMAND(stoaHash, .result = STOA_KIND(u64), .internal = true) {
    stoa_reply(world, u64, stoa_hash(world));
}

STOA_COMMAND(stoaEnableSystem, (string, name), (bool, enabled), .internal = true) {
    stoa_enable_system(world, args->name, args->enabled);
}

STOA_COMMAND(stoaProfile, (bool, enabled), .internal = true) {
    stoa_set_profiling(world, args->enabled);
}

// An edit that misses is the page's mistake and not the game's, so it only rejects.
STOA_COMMAND(stoaSet, (entity, entity), (u32, column), (bytes, value), .internal = true) {
    const stoa_column_record *column =
        args->column < stoa_record_count(world, COLUMN) ? stoa_record_at(world, COLUMN, args->column) : NULL;
    if (!column || column->object) {
        stoa_fail_command(world, STOA_ERROR_BAD_ARGUMENT, "Column %u is unknown, or holds objects", args->column);
        return;
    }
    stoa_entity entity = args->entity;
    if (!stoa_has_component(world, entity, column->component->is.desc)) {
        bool alive = stoa_alive(world, entity);
        stoa_fail_command(world, alive ? STOA_ERROR_MISSING_COMPONENT : STOA_ERROR_STALE_ENTITY,
                          "Can't set %s.%s of %s, which %s", column->component->is.name, column->is.name,
                          stoa_label_of(world, entity).text, alive ? "lacks that component" : "does not exist");
        return;
    }
    // The start of the inbox is aligned, and the arguments are not needed again.
    stoa_bytes value = args->value;
    if (value.size) memmove(world->inbox, value.data, value.size);
    if (!stoa_wire_decode(world, column->is.name, column->kind, world->inbox, value.size)) return;
    stoa_set_cell(world, entity, column->is.desc, world->inbox);
}

STOA_BUNDLE(stoa_controls,
            .kinds = STOA_KINDS(stoa_link, stoa_message, stoa_report, stoa_snapshot, stoa_archetype_view,
                                stoa_chunk_view, stoa_node_view, stoa_scene_view, stoa_system_view, stoa_state_view,
                                stoa_buffer_view),
            .systems = (const stoa_system *const[]){&stoa_behaviours_system, NULL},
            .commands = STOA_LIST(stoaPause, stoaResume, stoaStep, stoaTimeScale, stoaHash, stoaEnableSystem,
                                  stoaProfile, stoaSet));
