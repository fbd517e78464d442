// Declaring and running systems. A job is a system in one scene, and the schedule is every job in order.
#include "schedule.h"

static bool selects(const stoa_query *query) {
    return query->of || query->all || query->none || query->any || query->roots || query->children || query->where ||
           query->target || query->changes || (query->terms && query->terms->column);
}

static void observe_entity(stoa_world *world, stoa_entity entity, bool spawned) {
    if (stoa_flags(world, entity) & STOA_PAIR) return;
    stoa_scene_id scene = stoa_scene_in(world, stoa_slot_of(entity));
    stoa_tell_systems(world, spawned ? STOA_ON_SPAWN : STOA_ON_DESTROY, scene, entity);
}

stoa_system_record *stoa_declare_system(stoa_world *world, const stoa_system *system) {
    stoa_system_record *record = stoa_lookup(world, STOA_SORT_SYSTEM, system);
    if (record) return record;
    const char *name = system->name ? system->name : "A system";
    if (!stoa_declare_bundle(world, system->declares)) return NULL;
    if (!stoa_declare_above(world, STOA_SORT_SYSTEM, system, false)) return NULL;
    stoa_query desc = system->query;
    desc.parallel |= system->parallel;
    if (!desc.user) desc.user = system->user;
    stoa_query_record *query = selects(&desc) ? stoa_query_compile(world, &desc, name) : NULL;
    if (!query && selects(&desc)) return NULL;
    if (!query && desc.parallel) {
        stoa_bad_declaration(world, name, "is .parallel, but selects no entities");
        return NULL;
    }
    if (query) query->state_kind = system->state;
    if (system->phases > (STOA_FIXED | STOA_LATE | STOA_PRESENTATION) ||
        (query && query->writes && system->phases & STOA_PRESENTATION)) {
        stoa_bad_declaration(world, name, "has unknown .phases, or writes a column in presentation");
        return NULL;
    }
    if (desc.changes && *desc.changes && !(*desc.changes)->code_->declare(world, query, system)) return NULL;
    if (!stoa_prepare_state(world, name, system->state)) return NULL;
    record = stoa_record_new(world, STOA_SORT_SYSTEM, system, system->name, sizeof *record, 0);
    if (!record) return NULL;
    record->query = query;
    record->phases = !system->run ? 0 : system->phases ? system->phases : STOA_FIXED;
    record->rank = record->is.index;
    record->enabled = !system->disabled;
    stoa_register(world, &record->is);
    if (system->state) stoa_assign_state(world, &record->is, system->state);
    if (system->on_spawn || system->on_destroy) world->observe = observe_entity;
    stoa_forget_spawns(world);
    return record;
}

stoa_job *stoa_job_of(const stoa_load *load, const stoa_system_record *system) {
    for (uint32_t i = 0; i < load->jobs.count; i++) {
        if (load->jobs.items[i]->system == system) return load->jobs.items[i];
    }
    return NULL;
}

bool stoa_job_add(stoa_world *world, stoa_load *load, stoa_system_record *system) {
    if (stoa_job_of(load, system)) return true;
    const stoa_kind *kind = ((const stoa_system *)system->is.desc)->state;
    stoa_resource *state = kind ? stoa_state_new(world, load, kind, NULL) : NULL;
    stoa_job *job = (state || !kind) && stoa_reserve(world, load->jobs, 1) ? stoa_page_take(world, sizeof *job) : NULL;
    if (!job) return false;
    if (state && system->phases == STOA_PRESENTATION) state->hashed = false;
    *job = (stoa_job){.system = system, .load = load, .state = state};
    load->jobs.items[load->jobs.count++] = job;
    world->schedule_changed = true;
    return true;
}

bool stoa_jobs_mount(stoa_world *world, stoa_load *load, bool mount) {
    bool any = false;
    stoa_context outer = stoa_set_context(world, load->id, NULL, NULL);
    for (uint32_t i = 0; i < load->jobs.count && (!mount || !load->unloaded); i++) {
        stoa_job *job = load->jobs.items[mount ? i : load->jobs.count - 1 - i];
        const stoa_system *system = job->system->is.desc;
        stoa_world_hook *hook = mount ? system->on_mount : system->on_unmount;
        if (job->mounted == mount) continue;
        job->mounted = mount;
        any = true;
        const char *activity = stoa_set_activity(world, system->name);
        stoa_entity maker = stoa_set_maker(world, mount ? STOA_MADE_BY_SYSTEM : 0);
        stoa_call_hook(world, hook, system->user);
        world->maker = maker;
        stoa_set_activity(world, activity);
    }
    world->context = outer;
    return any;
}

void stoa_schedule_settle(stoa_world *world) {
    world->schedule.count = 0;
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const stoa_load *load = world->loads.items[i];
        if (!stoa_reserve(world, world->schedule, load->jobs.count)) return;
        for (uint32_t j = 0; j < load->jobs.count; j++) {
            stoa_job **jobs = world->schedule.items, *job = load->jobs.items[j];
            uint32_t at = world->schedule.count++;
            for (; at && jobs[at - 1]->system->rank > job->system->rank; at--) jobs[at] = jobs[at - 1];
            jobs[at] = job;
            if (job->state) job->state->presented = job->system->phases == STOA_PRESENTATION;
        }
    }
    world->schedule_changed = false;
}

static void run_job(stoa_world *world, stoa_job *job) {
    const stoa_system *system = job->system->is.desc;
    stoa_scene_id scene = job->load->id;
    void *state = job->state ? job->state->value : NULL;
    stoa_set_activity(world, system->name);
    if (job->system->query) {
        job->rows =
            stoa_walk_chunks(world, job->system->query, system->run, scene == STOA_WORLD_SCENE ? 0 : scene, state);
        return;
    }
    stoa_context outer = stoa_set_context(world, scene, NULL, system->user);
    stoa_chunk it = {.phase = world->phase, .state = state};
    stoa_enter_scene(world, &it, scene, true);
    system->run(world, &it);
    world->context = outer;
}

// Every state is backed up, since a game may have kept a pointer to one.
static void present(stoa_world *world, stoa_job *job) {
    const stoa_resource_vector *states = &world->resources[stoa_role_state];
    for (uint32_t i = 0; i < states->count; i++) stoa_lend(world, states->items[i]);
    run_job(world, job);
    const stoa_resource *written = stoa_undo_writes(world->backed_up);
    if (written)
        stoa_raise(world, STOA_ERROR_WRONG_PHASE, "Can't write the state %s in presentation", written->kind->name);
}

void stoa_run_phase(stoa_world *world, stoa_phase phase) {
    world->phase = phase;
    world->rights = phase == STOA_FIXED ? STOA_MAY_RESHAPE : phase == STOA_LATE ? STOA_MAY_WRITE : STOA_MAY_READ;
    for (uint32_t i = 0; i < world->schedule.count && !world->halted; i++) {
        stoa_job *job = world->schedule.items[i];
        if (!(job->system->phases & phase) || !job->system->enabled || job->load->unloaded) continue;
        if (phase == STOA_FIXED && job->load->paused) continue;
        bool timed = world->profiling && world->clock;
        double began = timed ? world->clock() : 0;
        if (phase == STOA_PRESENTATION) {
            present(world, job);
        } else {
            run_job(world, job);
        }
        if (timed) job->ms += world->clock() - began;
    }
    if (world->backed_up) stoa_drop_backups(&world->backed_up);
    stoa_set_activity(world, NULL);
    world->phase = STOA_NO_PHASE;
    world->rights = STOA_MAY_RESHAPE;
}

static void tell(stoa_world *world, const stoa_system *system, stoa_system_hook which, stoa_scene_id scene,
                 stoa_entity entity) {
    stoa_world_hook *of_game = which == STOA_ON_START  ? system->on_start
                               : which == STOA_ON_STOP ? system->on_stop
                                                       : NULL;
    stoa_entity_hook *of_entity = which == STOA_ON_SPAWN     ? system->on_spawn
                                  : which == STOA_ON_DESTROY ? system->on_destroy
                                                             : NULL;
    stoa_scene_hook *of_scene = which == STOA_ON_LOAD     ? system->on_scene_load
                                : which == STOA_ON_UNLOAD ? system->on_scene_unload
                                                          : NULL;
    if (!of_game && !of_entity && !of_scene) return;
    const char *activity = stoa_set_activity(world, system->name);
    world->context.user = system->user;
    if (of_game) of_game(world);
    if (of_entity) of_entity(world, entity);
    if (of_scene) of_scene(world, scene);
    stoa_set_activity(world, activity);
}

void stoa_tell_systems(stoa_world *world, stoa_system_hook which, stoa_scene_id scene, stoa_entity entity) {
    stoa_context outer = stoa_set_context(world, scene, NULL, NULL);
    const stoa_load *loads[] = {scene == STOA_WORLD_SCENE ? NULL : stoa_load_of(world, scene), world->loads.items[0]};
    for (int i = 0; i < 2; i++) {
        for (uint32_t j = 0; loads[i] && j < loads[i]->jobs.count; j++) {
            const stoa_job *job = loads[i]->jobs.items[j];
            if (job->system->enabled && job->mounted) tell(world, job->system->is.desc, which, scene, entity);
        }
    }
    world->context = outer;
}

bool stoa_enable_system(stoa_world *world, const char *name, bool enabled) {
    if (!stoa_may(world, STOA_MAY_WRITE, "switch a system")) return false;
    stoa_system_record *system = stoa_lookup_name(world, STOA_SORT_SYSTEM, name);
    if (system) {
        system->enabled = enabled;
    } else {
        stoa_raise(world, STOA_ERROR_UNKNOWN_NAME, "There is no system named %.80s", name ? name : "");
    }
    return system;
}

void stoa_set_profiling(stoa_world *world, bool enabled) {
    if (stoa_require_serial(world, "switch profiling")) world->profiling = enabled;
}
