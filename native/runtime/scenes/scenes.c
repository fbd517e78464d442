// Loading and unloading scenes.
#include "runtime/runtime.h"

enum {
    MOST_SCENES = 4096
};

char *stoa_keep_text(stoa_world *world, const void *text, size_t length) {
    char *kept = stoa_keep(world, length + 1);
    return kept && length ? memcpy(kept, text, length) : kept;
}

stoa_scene_record *stoa_declare_bare_scene(stoa_world *world, const char *name) {
    if (stoa_record_count(world, SCENE) >= MOST_SCENES) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A game can't have scenes of more than %d names", MOST_SCENES);
        return NULL;
    }
    stoa_scene *scene = stoa_keep(world, sizeof *scene);
    if (scene) scene->name = stoa_keep_text(world, name, strlen(name));
    stoa_scene_record *record =
        scene && scene->name ? stoa_record_new(world, STOA_SORT_SCENE, scene, "stoa_unnamed", sizeof *record, 0) : NULL;
    if (!record) return NULL;
    record->is.name = scene->name;
    stoa_register(world, &record->is);
    return record;
}

static const stoa_scene *scene_of_load(const stoa_load *load) {
    return load->scene->desc;
}

static void run_scene_hook(stoa_world *world, stoa_scene_hook *hook, const stoa_load *load) {
    stoa_context outer = stoa_set_context(world, load->id, NULL, scene_of_load(load)->user);
    if (hook) hook(world, load->id);
    world->context = outer;
}

static bool is_ready(const stoa_world *world, const stoa_load *load) {
    STOA_FOR_MODULES(world, scene_ready) {
        if (!module->scene_ready(world, scene_of_load(load))) return false;
    }
    return true;
}

static void end_load(stoa_world *world, stoa_load *load) {
    if (!load->unloaded) stoa_modules_hold(world, scene_of_load(load), false);
    stoa_load_end(world, load);
}

void stoa_load_announce(stoa_world *world, const stoa_load *load) {
    if (!load->leaving) run_scene_hook(world, scene_of_load(load)->on_mount, load);
    stoa_new_rows_show(world, load->id);
    if (!load->leaving) stoa_tell_systems(world, STOA_ON_LOAD, load->id, 0);
}

static bool mount_load(stoa_world *world, stoa_load *load) {
    const stoa_scene *scene = load->scene->desc;
    STOA_FOR_LIST(system, scene->systems) {
        if (!stoa_job_add(world, load, stoa_lookup(world, STOA_SORT_SYSTEM, *system))) return false;
    }
    load->waiting = false;
    if (((const stoa_scene_record *)load->scene)->plan && !world->runtime->state.files->mount(world, load))
        return false;
    stoa_new_rows_show(world, load->id);
    stoa_jobs_mount(world, load, true);
    if (world->runtime->state.note_spawns) return world->runtime->state.note_spawns(world, load);
    stoa_load_announce(world, load);
    return true;
}

bool stoa_load_mount(stoa_world *world, stoa_load *load) {
    stoa_saved_visits *saved = stoa_new_rows_begin(world);
    bool whole = saved && mount_load(world, load);
    if (saved) stoa_new_rows_end(world, load->id, saved);
    if (!whole) end_load(world, load);
    return whole;
}

stoa_scene_id stoa_load_scene(stoa_world *world, const stoa_scene *scene, const void *state) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "load a scene") || world->loads.items[0]->leaving) return 0;
    const stoa_scene_record *record = stoa_require(world, STOA_SORT_SCENE, scene, scene ? scene->name : NULL);
    if (!record || !stoa_enter(world)) return 0;
    scene = record->is.desc;
    stoa_load *load = stoa_load_new(world, &record->is);
    if (load) {
        load->waiting = true;
        stoa_modules_hold(world, scene, true);
    }
    bool whole = load && (!scene->state || stoa_state_new(world, load, scene->state, state));
    if (load && !whole) end_load(world, load);
    whole = whole && (!is_ready(world, load) || stoa_load_mount(world, load));
    stoa_leave(world);
    return whole ? load->id : 0;
}

void stoa_preload_scene(stoa_world *world, const stoa_scene *scene, bool hold) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "preload a scene")) return;
    stoa_scene_record *record = stoa_require(world, STOA_SORT_SCENE, scene, scene ? scene->name : NULL);
    if (!record || record->preloaded == hold) return;
    record->preloaded = hold;
    stoa_modules_hold(world, record->is.desc, hold);
}

void stoa_loads_mount_waiting(stoa_world *world) {
    for (uint32_t i = 1; i < world->loads.count; i++) {
        stoa_load *load = world->loads.items[i];
        if (load->waiting && !load->leaving && is_ready(world, load)) stoa_load_mount(world, load);
    }
}

void stoa_unload_scene(stoa_world *world, stoa_scene_id scene) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "unload a scene")) return;
    if (scene == STOA_WORLD_SCENE) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The world's own scene can't be unloaded");
        return;
    }
    stoa_load *load = stoa_load_of(world, scene);
    if (!load || load->leaving || !stoa_enter(world)) return;
    load->leaving = true;
    if (!load->waiting) {
        stoa_tell_systems(world, STOA_ON_UNLOAD, scene, 0);
        run_scene_hook(world, scene_of_load(load)->on_unmount, load);
    }
    end_load(world, load);
    stoa_leave(world);
}

const stoa_scene *stoa_scene_declaration(stoa_world *world, stoa_scene_id scene) {
    const stoa_load *load = stoa_load_of(world, scene);
    if (!load) stoa_stale_scene(world, scene);
    return load && load->scene ? load->scene->desc : NULL;
}
