// Coroutines. Each is a resource, and the world's list of them is in the order of their ids.
#include "runtime/runtime.h"

static bool has_owner(const stoa_world *world, const stoa_routine *routine) {
    return routine->frame.owner ? stoa_alive(world, routine->frame.owner)
                                : stoa_scene_loaded(world, routine->is.view.scene);
}

stoa_routine *stoa_find_routine(const stoa_world *world, stoa_coroutine_id id) {
    const stoa_resource_vector *list = &world->resources[stoa_role_coroutine];
    // The newest is asked for most often, by its own first wait.
    for (uint32_t low = 0, high = id ? list->count : 0, middle = high - 1; low < high; middle = (low + high) / 2) {
        stoa_routine *routine = (stoa_routine *)list->items[middle];
        if (routine->frame.id == id) return routine->is.ended || !has_owner(world, routine) ? NULL : routine;
        if (routine->frame.id < id) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return NULL;
}

// The step that the running code belongs to. Commands and coroutines belong to the one that is about to be counted.
static uint64_t current_step(const stoa_world *world) {
    return (uint64_t)world->tick + world->runtime->opening;
}

// Ends a coroutine and those nested in it. Returns the one that was waiting for it.
static stoa_routine *end(stoa_world *world, stoa_routine *routine) {
    stoa_routine *outer = stoa_find_routine(world, routine->outer);
    for (; routine; routine = stoa_find_routine(world, routine->nested)) stoa_resource_end(world, &routine->is);
    if (!outer) return NULL;
    outer->nested = 0;
    outer->wake = current_step(world) + 1;
    return outer;
}

static void resume(stoa_world *world, stoa_routine *routine) {
    // One that is running further up learns of its nested one's end when stoa_wait_for() returns.
    while (routine && !routine->running) {
        const stoa_coroutine *coroutine = stoa_desc_at(world, COROUTINE, routine->is.view.index);
        stoa_context outer = stoa_set_context(world, routine->is.view.scene, NULL, coroutine->user);
        const char *activity = stoa_set_activity(world, coroutine->name);
        routine->waiting = false;
        routine->running = true;
        coroutine->run(world, &routine->frame, routine->is.value);
        routine->running = false;
        stoa_set_activity(world, activity);
        world->context = outer;
        routine = routine->is.ended || routine->waiting ? NULL : end(world, routine);
    }
}

static stoa_coroutine_id start(stoa_world *world, stoa_entity owner, const stoa_coroutine *coroutine,
                               const void *fields, stoa_routine *outer) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "start a coroutine")) return 0;
    const stoa_record *record = stoa_require(world, STOA_SORT_COROUTINE, coroutine, coroutine ? coroutine->name : NULL);
    if (!record) return 0;
    if (owner && !stoa_flags(world, owner)) return stoa_stale(world, owner, "start a coroutine for");
    stoa_scene_id scene = owner ? stoa_scene_in(world, stoa_slot_of(owner)) : world->context.scene;
    if (!(owner ? stoa_alive(world, owner) : stoa_scene_loaded(world, scene)) || !stoa_enter(world)) return 0;

    stoa_state_view view = {.role = stoa_role_coroutine, .index = record->index, .scene = scene, .entity = owner};
    stoa_routine *routine = stoa_resource_new(world, sizeof *routine, view,
                                              ((const stoa_coroutine *)record->desc)->fields, fields, NULL, NULL);
    if (routine) {
        routine->frame = (stoa_coroutine_call){.id = ++world->runtime->state.last_coroutine, .owner = owner};
        routine->outer = outer ? outer->frame.id : 0;
        if (outer) outer->nested = routine->frame.id;
        resume(world, routine);
    }
    stoa_leave(world);
    return routine ? routine->frame.id : 0;
}

stoa_coroutine_id stoa_start_coroutine(stoa_world *world, stoa_entity owner, const stoa_coroutine *coroutine,
                                       const void *fields) {
    return start(world, owner, coroutine, fields, NULL);
}

void stoa_stop_coroutine(stoa_world *world, stoa_coroutine_id coroutine) {
    stoa_routine *routine =
        stoa_may(world, STOA_MAY_WRITE, "stop a coroutine") ? stoa_find_routine(world, coroutine) : NULL;
    if (routine) end(world, routine);
}

bool stoa_coroutine_running(const stoa_world *world, stoa_coroutine_id coroutine) {
    return stoa_find_routine(world, coroutine);
}

// Null if the coroutine has been stopped, or is not the caller.
static stoa_routine *find_waiter(stoa_world *world, const stoa_coroutine_call *it) {
    if (!stoa_may(world, STOA_MAY_WRITE, "wait")) return NULL;
    stoa_routine *routine = it ? stoa_find_routine(world, it->id) : NULL;
    if (it && (!routine || routine->running)) return routine;
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Only a coroutine's own body can wait");
    return NULL;
}

bool stoa_wait_seconds(stoa_world *world, stoa_coroutine_call *it, double seconds) {
    stoa_routine *routine = find_waiter(world, it);
    if (!routine) return true;
    if (__builtin_isnan(seconds)) stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Can't wait for NaN seconds");
    // The allowance keeps a time that was rounded to a float, such as 0.1f, from costing a further step.
    double steps = __builtin_ceil(seconds * world->steps_per_second * (1 - 1e-7));
    routine->wake = current_step(world) + (steps > 0x1p52 ? 1ull << 52 : steps > 1 ? (uint64_t)steps : 1);
    return routine->waiting = true;
}

bool stoa_wait_for(stoa_world *world, stoa_coroutine_call *it, const stoa_coroutine *nested, const void *fields) {
    stoa_routine *routine = find_waiter(world, it);
    if (routine) start(world, it->owner, nested, fields, routine);
    if (!routine || !stoa_find_routine(world, it->id)) return true;
    return routine->waiting = routine->nested != 0;
}

void stoa_coroutines_resume(stoa_world *world) {
    const stoa_resource_vector *list = &world->resources[stoa_role_coroutine];
    for (uint32_t i = 0, count = list->count; i < count; i++) {
        stoa_routine *routine = (stoa_routine *)list->items[i];
        if (stoa_scene_paused(world, routine->is.view.scene)) {
            routine->wake++;
            continue;
        }
        bool due = !routine->is.ended && !routine->nested && routine->wake <= current_step(world);
        if (due && has_owner(world, routine)) resume(world, routine);
    }
}

void stoa_coroutines_prune(stoa_world *world) {
    const stoa_resource_vector *list = &world->resources[stoa_role_coroutine];
    for (uint32_t i = 0; i < list->count; i++) {
        if (!has_owner(world, (stoa_routine *)list->items[i])) stoa_resource_end(world, list->items[i]);
    }
}
