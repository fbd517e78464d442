// Loads: the shares into which scenes divide the entities and states.
#include "storage.h"

stoa_load *stoa_load_of(const stoa_world *world, stoa_scene_id scene) {
    for (uint32_t low = 0, high = world->loads.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        stoa_load *load = world->loads.items[middle];
        if (load->id == scene) return load;
        if (load->id < scene) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

bool stoa_stale_scene(stoa_world *world, stoa_scene_id scene) {
    stoa_raise(world, STOA_ERROR_STALE_SCENE, "Scene %u is not loaded", scene);
    return false;
}

stoa_load *stoa_load_new(stoa_world *world, const stoa_record *scene) {
    stoa_load *load = stoa_reserve(world, world->loads, 1) ? stoa_page_take(world, sizeof *load) : NULL;
    if (!load) return NULL;
    *load = (stoa_load){.id = ++world->last_scene, .scene = scene};
    return world->loads.items[world->loads.count++] = load;
}

void stoa_load_end(stoa_world *world, stoa_load *load) {
    load->leaving = load->unloaded = world->loads_ended = true;
    stoa_forget_spawns(world);
    // Roots go first and take their subtrees, so that parents are unmounted before their children.
    for (uint32_t i = 0; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        for (uint32_t row = 0; chunk && chunk->table->scene == load->id && row < chunk->used; row++) {
            stoa_entity entity = stoa_chunk_entities(chunk)[row];
            if (!stoa_slot_depth(world, stoa_slot_of(entity))) stoa_destroy(world, entity);
        }
    }
}

void stoa_loads_settle(stoa_world *world) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->loads.count; i++) {
        stoa_load *load = world->loads.items[i];
        if (!load->unloaded) {
            world->loads.items[kept++] = load;
            continue;
        }
        stoa_tables_free(world, load->id);
        for (stoa_resource *state = load->states; state; state = state->next) stoa_resource_end(world, state);
        for (uint32_t j = 0; j < load->jobs.count; j++) stoa_page_free(world, load->jobs.items[j]);
        stoa_release(world, load->jobs.items);
        stoa_release(world, load->listed);
        stoa_release(world, load->spawned);
        stoa_page_free(world, load);
    }
    world->loads.count = kept;
    world->loads_ended = false;
    world->schedule_changed = true;
}

void stoa_pause_scene(stoa_world *world, stoa_scene_id scene, bool paused) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "pause a scene")) return;
    if (scene == STOA_WORLD_SCENE) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The world's own scene can't be paused");
    } else if (stoa_scene_loaded(world, scene)) {
        stoa_load_of(world, scene)->paused = paused;
    } else {
        stoa_stale_scene(world, scene);
    }
}

bool stoa_scene_paused(const stoa_world *world, stoa_scene_id scene) {
    const stoa_load *load = stoa_load_of(world, scene);
    return load && load->paused && !load->unloaded;
}

double stoa_scene_time(const stoa_world *world, stoa_scene_id scene) {
    const stoa_load *load = stoa_load_of(world, scene);
    return (double)(world->tick - (load ? load->paused_steps : 0)) / world->steps_per_second;
}

double stoa_clock_of(const stoa_world *world, stoa_entity entity) {
    return stoa_scene_time(world, stoa_flags(world, entity) ? stoa_scene_in(world, stoa_slot_of(entity)) : 0);
}

bool stoa_scene_loaded(const stoa_world *world, stoa_scene_id scene) {
    const stoa_load *load = stoa_load_of(world, scene);
    return load && !load->unloaded;
}

bool stoa_scene_mounted(const stoa_world *world, stoa_scene_id scene) {
    return stoa_scene_loaded(world, scene) && !stoa_load_of(world, scene)->waiting;
}

stoa_scene_id stoa_next_scene(const stoa_world *world, stoa_scene_id scene) {
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const stoa_load *load = world->loads.items[i];
        if (load->id > scene && !load->unloaded) return load->id;
    }
    return 0;
}

stoa_scene_id stoa_scene_of(stoa_world *world, stoa_entity entity) {
    if (stoa_flags(world, entity)) return stoa_scene_in(world, stoa_slot_of(entity));
    return stoa_stale(world, entity, "get the scene of");
}

stoa_scene_id stoa_current_scene(const stoa_world *world) {
    return world->context.scene;
}
