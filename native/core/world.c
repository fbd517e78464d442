// A world's beginning and end.
#include "core.h"

#include <stdlib.h>

static void *allocate(void *user, size_t size) {
    (void)user;
    return aligned_alloc(16, size);
}

static void release(void *user, void *memory) {
    (void)user;
    free(memory);
}

static bool reclaim(stoa_world *world, bool any) {
    return stoa_history_yield(world) || (any && stoa_snapshots_yield(world));
}

stoa_world *stoa_core_create(const stoa_world_desc *desc, stoa_error *error) {
    if (!desc->allocator.allocate != !desc->allocator.release) {
        *error = (stoa_error){STOA_ERROR_BAD_ARGUMENT, "An allocator needs both of its functions."};
        return NULL;
    }
    stoa_allocator allocator = desc->allocator.allocate ? desc->allocator : (stoa_allocator){allocate, release, NULL};
    stoa_world *world = allocator.allocate(allocator.user, sizeof *world);
    if (!world) {
        *error = (stoa_error){STOA_ERROR_OUT_OF_MEMORY, "There is no memory for a world."};
        return NULL;
    }
    memset(world, 0, sizeof *world);
    world->allocator = allocator;
    world->reclaim = reclaim;
    world->memory_limit = desc->memory_limit ? desc->memory_limit : SIZE_MAX;
    world->steps_per_second = desc->game && desc->game->steps_per_second ? desc->game->steps_per_second : 60;
    world->dt = stoa_step_seconds(world);
    world->random = desc->seed;
    world->clock = desc->clock;
    world->threads = desc->threads;
    world->sequence = world->stamp = world->tables_version = 1;
    world->context.scene = STOA_WORLD_SCENE;
    if (stoa_slots_reserve(world, 1) && stoa_reserve(world, world->chunks, 1) && stoa_load_new(world, NULL)) {
        world->slot_count = world->chunks.count = 1;
        return world;
    }
    *error = world->first_error;
    stoa_core_free(world);
    return NULL;
}

void stoa_core_start(stoa_world *world) {
    world->started = world->busy = true;
    world->rights = STOA_MAY_RESHAPE;
    stoa_jobs_mount(world, world->loads.items[0], true);
    for (uint32_t i = 0, count = stoa_record_count(world, BUNDLE); i < count; i++) {
        const stoa_bundle *bundle = stoa_desc_at(world, BUNDLE, i);
        stoa_call_hook(world, bundle->on_start, bundle->user);
    }
    stoa_tell_systems(world, STOA_ON_START, STOA_WORLD_SCENE, 0);
}

bool stoa_core_stop(stoa_world *world) {
    if (!world->started || world->halted) return false;
    world->busy = true;
    world->editing = false;
    world->rights = STOA_MAY_RESHAPE;
    stoa_tell_systems(world, STOA_ON_STOP, STOA_WORLD_SCENE, 0);
    for (uint32_t i = stoa_record_count(world, BUNDLE); i-- > 0;) {
        const stoa_bundle *bundle = stoa_desc_at(world, BUNDLE, i);
        stoa_call_hook(world, bundle->on_stop, bundle->user);
    }
    return world->loads.items[0]->leaving = true;
}

void stoa_core_empty(stoa_world *world) {
    if (world->loads.items[0]->leaving) {
        stoa_load_end(world, world->loads.items[0]);
        stoa_settle(world);
    }
    // What follows frees what is left if the world never started, or halted. No game code runs but destructors.
    world->rights = STOA_MAY_READ;
    stoa_chunks_commit(world);
    stoa_release_superseded(world);
    stoa_moves_clear(world);
    for (uint32_t i = 0; i < world->loads.count; i++) world->loads.items[i]->unloaded = true;
    stoa_loads_settle(world);
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->resources[role].count; i++)
            stoa_resource_end(world, world->resources[role].items[i]);
    }
    stoa_resources_settle(world);
}

void stoa_core_free(stoa_world *world) {
    for (uint32_t i = 0; i < world->blocks.count; i++) {
        const stoa_block *block = &world->blocks.items[i];
        stoa_block_copy_drop(world, block->copy);
        stoa_page_retire(world, block->nodes);
        stoa_page_retire(world, block->published_nodes);
        stoa_page_retire(world, block->published_locations);
    }
    stoa_strings_retire(world, true);
    stoa_description_changed(world);
    stoa_snapshots_free(world);
    stoa_archetypes_free(world);
    stoa_registry_free(world);
    void *arrays[] = {world->slots,          world->blocks.items,  world->chunks.items,   world->free_chunks.items,
                      world->moves.items,    world->garbage.items, world->mounting.items, world->loads.items,
                      world->schedule.items, world->texts};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) stoa_release(world, arrays[i]);
    for (int role = 0; role < STOA_ROLES; role++) stoa_release(world, world->resources[role].items);
    stoa_memory_free(world);
    world->allocator.release(world->allocator.user, world);
}
