// A game's beginning and end.
#include "runtime.h"

enum {
    MOST_STEPS_PER_SECOND = 1000
};

static bool open_ring(stoa_world *world, stoa_ring *ring, uint32_t capacity) {
    *ring = (stoa_ring){.capacity = capacity, .bytes = stoa_exclude(world, stoa_keep(world, capacity))};
    return ring->bytes;
}

// Behaviours and coroutines run in the order in which they began, so that order counts.
static uint64_t hash_scripts(const stoa_world *world, uint64_t hash) {
    for (int role = stoa_role_behaviour; role <= stoa_role_coroutine; role++) {
        stoa_sort sort = stoa_sort_of_role((stoa_role)role);
        for (uint32_t i = 0; i < world->resources[role].count; i++) {
            const stoa_resource *script = world->resources[role].items[i];
            if (!script->hashed || script->ended) continue;
            hash = stoa_hash_step(hash, stoa_hash_text(world->registry.all[sort].items[script->view.index]->name));
            hash = stoa_hash_step(stoa_hash_step(hash, script->view.scene), script->view.entity);
            hash = stoa_hash_step(hash, stoa_hash_value(world, 1, script->kind, script->value, NULL));
            hash = stoa_hash_step(hash, stoa_hash_value(world, 2, script->options_kind, script->options, NULL));
            if (role != stoa_role_coroutine) continue;
            // Not `resume_at`, which an edit of its body may change.
            const stoa_routine *routine = (const stoa_routine *)script;
            hash = stoa_hash_step(hash, routine->nested ? 0 : routine->wake);
        }
    }
    return hash;
}

static bool furnish_world(stoa_world *world, const stoa_world_desc *desc, const stoa_bundle *built_in) {
    static const stoa_bundle no_game;
    stoa_runtime *runtime = world->runtime = stoa_exclude(world, stoa_keep(world, sizeof *runtime));
    if (!runtime) return false;
    runtime->game = desc->game ? desc->game : &no_game;
    runtime->max_steps = runtime->game->max_steps ? runtime->game->max_steps : 5;
    runtime->time_scale = 1;
    runtime->source = &world->link.journal;
    runtime->paused = desc->paused;
    runtime->host_loads = desc->loads_assets;
    if (world->steps_per_second > MOST_STEPS_PER_SECOND || runtime->max_steps > MOST_STEPS_PER_SECOND) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A game can't take more than %d steps a second, or at once",
                   MOST_STEPS_PER_SECOND);
        return false;
    }
    runtime->inbox = stoa_exclude(world, stoa_keep(world, STOA_RING_BYTES));
    if (!runtime->inbox || !stoa_saves_open(world, desc->check_restore) ||
        !open_ring(world, &world->link.commands, STOA_RING_BYTES) ||
        !open_ring(world, &world->link.input, STOA_INPUT_RING_BYTES) ||
        !open_ring(world, &world->link.outbox, STOA_RING_BYTES)) {
        return false;
    }
    world->hooks = (stoa_hooks){.raise = stoa_report_error,
                                .declare = stoa_runtime_declare,
                                .declared = stoa_modules_request,
                                .describe = stoa_runtime_describe,
                                .hash = hash_scripts,
                                .mount = stoa_actors_mount,
                                .unmount = stoa_actors_unmount,
                                .shed = stoa_keyframes_shed,
                                .prune = stoa_coroutines_prune};
    // The host's come last, so that the game's indices are the same under every host.
    return stoa_declare_bundle(world, STOA_REF(stoa_controls)) && stoa_declare_bundle(world, built_in) &&
           stoa_declare_bundle(world, desc->game) && stoa_declare(world, desc->host);
}

stoa_world *stoa_runtime_create(const stoa_world_desc *desc, const stoa_bundle *built_in, stoa_error *error) {
    stoa_world *world = stoa_core_create(desc, error);
    if (!world) return NULL;
    bool furnished = furnish_world(world, desc, built_in);
    *error = world->first_error;
    if (furnished) return world;
    stoa_world_destroy(world);
    return NULL;
}

void stoa_world_start(stoa_world *world) {
    if (world->started || world->busy || !stoa_journal_ready_to_start(world)) return;
    const stoa_runtime *runtime = world->runtime;
    STOA_FOR_MODULES(world, on_start) module->on_start(world);
    stoa_core_start(world);
    if (runtime->game->first_scene) stoa_load_scene(world, runtime->game->first_scene, NULL);
    if (runtime->state.files) runtime->state.files->start(world);
    stoa_publish_start(world);
}

STOA_COLD void stoa_world_destroy(stoa_world *world) {
    if (!world) return;
    if (world->busy && (!world->editing || world->nesting)) {
        stoa_wrong_phase(world, "destroy the world");
        return;
    }
    if (world->runtime) stoa_saves_close(world);
    if (stoa_core_stop(world)) {
        for (uint32_t i = world->loads.count; --i;) stoa_unload_scene(world, world->loads.items[i]->id);
    }
    stoa_core_empty(world);
    const stoa_runtime *runtime = world->runtime;
    if (runtime) {
        stoa_breakpoint_clear(world);
        if (runtime->state.files) runtime->state.files->free(world);
        void *arrays[] = {runtime->state.modules.items, runtime->reply.items, runtime->encoded.items,
                          runtime->backlog.items};
        for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) stoa_release(world, arrays[i]);
    }
    stoa_core_free(world);
}
