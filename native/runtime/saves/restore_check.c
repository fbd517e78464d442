// Finding state that checkpoints miss, such as a C global: the last steps are run again, and must give the same world.
#include "saves.h"

// A hash for each state, and then for each column. Null if there is no memory.
static uint64_t *hash_parts(stoa_world *world, uint32_t states, uint32_t columns) {
    size_t size = ((size_t)states + columns) * sizeof(uint64_t);
    uint64_t *sums = stoa_exclude(world, stoa_try_allocate(world, size));
    if (!sums) return NULL;
    memset(sums, 0, size);
    for (uint32_t i = 0; i < world->resources[stoa_role_state].count; i++) {
        const stoa_resource *state = world->resources[stoa_role_state].items[i];
        if (!state->hashed || state->view.index >= states) continue;
        sums[state->view.index] += stoa_hash_value(world, state->view.scene, state->kind, state->value, NULL);
    }
    for (uint32_t i = 1; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        for (uint32_t j = 1; chunk && j < chunk->column_count; j++) {
            const stoa_column_layout *layout = &chunk->archetype->columns[j];
            const stoa_column_record *column = layout->column;
            for (uint32_t row = 0; row < chunk->count && column->is.index < columns; row++) {
                uint64_t spare = 0;
                const uint8_t *value = stoa_column_load(layout, chunk->columns[j].settled, row, &spare);
                sums[states + column->is.index] +=
                    stoa_hash_value(world, stoa_chunk_entities(chunk)[row], column->kind, value, column->initial);
            }
        }
    }
    return sums;
}

// The world is that of the second run, and becomes that of the first.
static void report_difference(stoa_world *world, const stoa_restore_point *first_run, uint32_t since) {
    uint32_t states = world->registry.states.count, columns = stoa_record_count(world, COLUMN);
    uint32_t entities = world->entity_count, at = 0;
    uint64_t random = world->random, *second = hash_parts(world, states, columns);
    stoa_point_restore(world, first_run);
    uint64_t *first = hash_parts(world, states, columns);
    while (first && second && at < states + columns && first[at] == second[at]) at++;
    const char *owner = "", *name = random != world->random ? "The generator" : "A behaviour, coroutine, scene or link";
    if (entities != world->entity_count) {
        name = "The count of entities";
    } else if (first && second && at < states && at < world->registry.states.count) {
        owner = "The state ";
        name = world->registry.states.items[at]->is.name;
    } else if (first && second && at - states < columns && at - states < stoa_record_count(world, COLUMN)) {
        const stoa_column_record *column = stoa_record_at(world, COLUMN, at - states);
        owner = column->component->is.name;
        name = column->is.name;
    }
    stoa_raise(world, STOA_ERROR_DIVERGED, "%s%s%s differs at tick %u, when the steps since tick %u are run again",
               owner, *owner && at >= states ? "." : "", name, world->tick, since);
    stoa_release(world, first);
    stoa_release(world, second);
}

void stoa_check_restore(stoa_world *world, const stoa_restore_point *oldest, const stoa_restore_point *newest) {
    stoa_saves *saves = world->runtime->saves;
    uint64_t hash = stoa_hash(world);
    bool recording = world->link.journal.recording;
    saves->using_keyframes = true;
    if (stoa_point_restore(world, oldest)) {
        world->link.journal.recording = false;
        stoa_keyframe_rerun(world, oldest, newest->logged);
        world->link.journal.recording = recording;
        // A world that stopped between two ticks is no game to go on with.
        world->cannot_fail = true;
        if (!world->halted && stoa_hash(world) == hash) {
            stoa_point_restore(world, newest);
        } else if (!world->halted) {
            report_difference(world, newest, oldest->tick);
            saves->check_restore = 0;
        }
        world->cannot_fail = false;
    }
    saves->using_keyframes = false;
}
