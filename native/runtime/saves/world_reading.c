// Loading a save: all of the world but its entities. A checkpoint is taken first, to go back to if the save is refused.
#include "format.h"

STOA_COLD static bool take_header(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    size_t size = (size_t)(reader->end - reader->at);
    stoa_save_header header = {0};
    memcpy(&header, reader->at, size < sizeof header ? size : sizeof header);
    const char *fault = !size                                                        ? "is empty"
                        : memcmp(&header, STOA_SAVE_MAGIC, size < 8 ? size : 8) != 0 ? "does not begin as a save does"
                        : size < sizeof header || size < header.size                 ? "is cut short"
                                                                                     : NULL;
    if (size >= sizeof header && !memcmp(&header, STOA_SAVE_MAGIC, 8) && header.format > STOA_SAVE_FORMAT) {
        stoa_raise(world, STOA_ERROR_SAVE_TOO_NEW, "The save has format %u, and this engine reads up to %d",
                   header.format, STOA_SAVE_FORMAT);
        return false;
    }
    if (!fault && (!header.format || size != header.size ||
                   header.checksum != stoa_save_checksum(reader->at + sizeof header, size - sizeof header))) {
        fault = "is corrupt: its checksum or size is wrong";
    }
    if (fault) {
        stoa_raise(world, STOA_ERROR_BAD_SAVE, "The save %s", fault);
        return false;
    }
    reader->at += sizeof header;
    const char *id = stoa_take_text(reader);
    reader->version = stoa_take_number(reader, UINT32_MAX);
    if (reader->failed) return false;
    if (strcmp(id, stoa_game_id(world)) != 0) {
        stoa_raise(world, STOA_ERROR_WRONG_GAME, "The save is of the game \"%.80s\", and this is \"%s\"", id,
                   stoa_game_id(world));
    } else if (reader->version > world->runtime->game->save_version) {
        stoa_raise(world, STOA_ERROR_SAVE_TOO_NEW, "The save has version %u, and this game's .save_version is %u",
                   reader->version, world->runtime->game->save_version);
    } else {
        return true;
    }
    return false;
}

// Letting go of an asset takes effect as the next step opens, so it is as easily undone as the rest.
STOA_COLD static void hold_scenes(stoa_world *world, bool hold) {
    for (uint32_t i = 1; i < world->loads.count; i++)
        stoa_modules_hold(world, world->loads.items[i]->scene->desc, hold);
    for (uint32_t i = 0; i < stoa_record_count(world, SCENE); i++) {
        stoa_scene_record *scene = stoa_record_at(world, SCENE, i);
        if (scene->preloaded) stoa_modules_hold(world, scene->is.desc, hold);
        scene->preloaded &= hold;
    }
}

// Leaves the game's own states and its channels, at their defaults. A scratch that is in no save stays as it is.
STOA_COLD static void empty_world(stoa_world *world) {
    hold_scenes(world, false);
    stoa_drop_entities(world);
    for (uint32_t i = 1; i < world->loads.count; i++) world->loads.items[i]->unloaded = true;
    stoa_loads_settle(world);
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->resources[role].count; i++) {
            stoa_resource *resource = world->resources[role].items[i];
            if (role == stoa_role_behaviour || role == stoa_role_coroutine || resource->ended) {
                stoa_resource_end(world, resource);
            } else if (resource->kind->form != STOA_FORM_SCRATCH || resource->kind->load) {
                stoa_value_destroy(world, resource->kind, resource->value);
                stoa_fill_default(resource->kind, resource->value);
            }
        }
    }
    stoa_resources_settle(world);
}

STOA_COLD static void take_typed(stoa_save_reader *reader, const stoa_kind *kind, void *value) {
    stoa_take_value(reader, stoa_take_kind(reader), kind, value);
}

STOA_COLD static void take_late_rows(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    stoa_tables_drop_late_rows(world);
    while (*(reader->owner = stoa_take_text(reader))) {
        const stoa_record *record = stoa_saved_record(reader, STOA_SORT_KIND, reader->owner);
        const stoa_kind *table = record ? record->desc : NULL;
        const char *name = stoa_take_text(reader);
        bool wanted = table && table->form == STOA_FORM_TABLE && !table->sealed && stoa_expect(reader, *name) &&
                      stoa_table_find(world, table, name) < 0;
        void *row = wanted ? stoa_fill_default(table->element, stoa_temporary(reader, table->element->size)) : NULL;
        take_typed(reader, row ? table->element : NULL, row);
        world->rights = STOA_MAY_WRITE;
        if (row && !reader->failed) stoa_reading_if(reader, stoa_table_add(world, table, name, row) >= 0);
        world->rights = STOA_MAY_READ;
    }
}

STOA_COLD static void take_switches(stoa_save_reader *reader) {
    for (uint32_t i = 0; i < stoa_record_count(reader->world, SYSTEM); i++) {
        stoa_system_record *system = stoa_record_at(reader->world, SYSTEM, i);
        system->enabled = !system->unordered && !((const stoa_system *)system->is.desc)->disabled;
    }
    for (const char *name; *(name = stoa_take_text(reader));) {
        stoa_system_record *system = stoa_saved_record(reader, STOA_SORT_SYSTEM, name);
        bool enabled = stoa_take_number(reader, 1);
        if (system) system->enabled = enabled;
    }
    for (const char *name; *(name = stoa_take_text(reader));) {
        stoa_scene_record *scene = stoa_saved_record(reader, STOA_SORT_SCENE, name);
        if (scene) scene->preloaded = true;
    }
}

// One that the save lacks is left to be mounted.
STOA_COLD static void take_jobs(stoa_save_reader *reader, stoa_load *load) {
    for (uint32_t i = 0; i < load->jobs.count; i++) load->jobs.items[i]->mounted = false;
    for (const char *name; *(name = stoa_take_text(reader));) {
        stoa_system_record *system = stoa_saved_record(reader, STOA_SORT_SYSTEM, name);
        bool from_file = stoa_take_number(reader, load->scene && !load->waiting);
        if (system && from_file && !stoa_job_of(reader->world->loads.items[0], system)) {
            stoa_reading_if(reader, stoa_job_add(reader->world, load, system));
        }
        stoa_job *job = stoa_job_of(load, system);
        if (job) job->mounted = true;
    }
}

STOA_COLD static stoa_entity *take_handle_list(stoa_save_reader *reader, uint32_t *count) {
    *count = stoa_take_count(reader);
    const uint8_t *bytes = stoa_take_bytes(reader, *count * sizeof(stoa_entity));
    stoa_entity *handles = bytes && *count ? stoa_allocate(reader->world, *count * sizeof *handles) : NULL;
    if (handles) return memcpy(handles, bytes, *count * sizeof *handles);
    stoa_reading_if(reader, !*count);
    return NULL;
}

// A scene that this build lacks, or that came from a file, keeps its entities under its old name.
STOA_COLD static void take_load(stoa_save_reader *reader, stoa_scene_id id) {
    stoa_world *world = reader->world;
    const char *name = stoa_take_text(reader);
    if (!stoa_expect(reader, id > world->last_scene && *name)) return;
    const stoa_scene_record *record = stoa_saved_record(reader, STOA_SORT_SCENE, name);
    if (!record) record = stoa_lookup_name(world, STOA_SORT_SCENE, name);
    if (!record) record = stoa_declare_bare_scene(world, name);
    world->last_scene = id - 1;
    stoa_load *load = record ? stoa_load_new(world, &record->is) : NULL;
    if (!stoa_reading_if(reader, load)) return;
    const stoa_scene *scene = record->is.desc;
    uint32_t flags = stoa_take_number(reader, 3);
    load->paused = flags & 1;
    load->waiting = flags & 2;
    load->paused_steps = stoa_take_number(reader, world->tick);
    load->listed = take_handle_list(reader, &load->listed_count);
    load->spawned = take_handle_list(reader, &load->spawned_count);
    stoa_expect(reader, !load->waiting || !(load->listed || load->spawned));
    if (scene->state) stoa_reading_if(reader, stoa_state_new(world, load, scene->state, NULL));
    STOA_FOR_LIST(system, load->waiting ? NULL : scene->systems) {
        stoa_reading_if(reader, stoa_job_add(world, load, stoa_lookup(world, STOA_SORT_SYSTEM, *system)));
    }
    take_jobs(reader, load);
}

// One whose outer coroutine is gone goes on alone, and one whose nested coroutine is gone resumes in the next step.
STOA_COLD static stoa_resource *take_coroutine(stoa_save_reader *reader, stoa_state_view view,
                                               const stoa_record *record) {
    stoa_world *world = reader->world;
    const stoa_resource_vector *list = &world->resources[stoa_role_coroutine];
    stoa_coroutine_id id = stoa_take_wide(reader), outer_id = stoa_take_wide(reader);
    uint64_t wake = stoa_take_wide(reader);
    stoa_coroutine_call frame = {id, view.entity, stoa_take_number(reader, UINT32_MAX), 0};
    frame.waits_ = stoa_take_number(reader, UINT32_MAX);
    stoa_coroutine_id previous = list->count ? ((const stoa_routine *)list->items[list->count - 1])->frame.id : 0;
    if (!stoa_expect(reader, id > previous && id <= world->runtime->state.last_coroutine) || !record) return NULL;
    stoa_routine *outer = stoa_find_routine(world, outer_id);
    stoa_routine *routine = stoa_resource_new(world, sizeof *routine, view,
                                              ((const stoa_coroutine *)record->desc)->fields, NULL, NULL, NULL);
    if (!stoa_reading_if(reader, routine)) return NULL;
    routine->frame = frame;
    routine->wake = wake;
    routine->waiting = true;
    if (outer && stoa_expect(reader, !outer->nested)) {
        outer->nested = id;
        routine->outer = outer_id;
    }
    return &routine->is;
}

// Null for one that this build lacks.
STOA_COLD static stoa_resource *take_resource(stoa_save_reader *reader, stoa_role role) {
    stoa_world *world = reader->world;
    const stoa_record *record = stoa_saved_record(reader, stoa_sort_of_role(role), reader->owner);
    const stoa_load *load = stoa_load_of(world, stoa_take_number(reader, UINT32_MAX));
    uint32_t slot = stoa_take_slot(reader);
    if (!stoa_expect(reader, load && (slot ? stoa_scene_in(world, slot) == load->id : role != stoa_role_behaviour)))
        return NULL;
    stoa_state_view view = {
        .role = role, .index = record ? record->index : 0, .scene = load->id, .entity = stoa_entity_in(world, slot)};
    if (role == stoa_role_coroutine) return take_coroutine(reader, view, record);
    if (!record) return NULL;
    if (role == stoa_role_channel) return world->resources[role].items[record->index];
    if (role == stoa_role_behaviour) {
        if (!stoa_expect(reader, stoa_has_node(world, slot) && !stoa_behaviour_of(world, view.entity, record->desc)))
            return NULL;
        stoa_resource *actor = stoa_actor_new(world, view.entity, record, NULL);
        stoa_reading_if(reader, actor);
        return actor;
    }
    stoa_resource *state = load->states;
    while (state && state->kind != record->desc) state = state->next;
    if (!state || state->kind->form != STOA_FORM_SCRATCH) return state;
    if (!state->kind->load) return NULL;
    // A save might list it twice.
    stoa_value_destroy(world, state->kind, state->value);
    stoa_fill_default(state->kind, state->value);
    return state;
}

STOA_COLD static void take_world(stoa_save_reader *reader) {
    stoa_world *world = reader->world;
    empty_world(world);
    world->tick = stoa_take_number(reader, UINT32_MAX);
    world->time = (double)world->tick / world->steps_per_second;
    world->random = stoa_take_wide(reader);
    stoa_scene_id last_scene = stoa_take_number(reader, INT32_MAX);
    world->made_count = stoa_take_number(reader, UINT32_MAX);
    world->runtime->state.last_coroutine = stoa_take_wide(reader);
    stoa_expect(reader, last_scene >= STOA_WORLD_SCENE && !(world->runtime->state.last_coroutine >> 62));
    take_late_rows(reader);
    take_switches(reader);
    take_jobs(reader, world->loads.items[0]);
    world->last_scene = STOA_WORLD_SCENE;
    for (stoa_scene_id id; (id = stoa_take_number(reader, last_scene));) take_load(reader, id);
    world->last_scene = last_scene;
    stoa_take_entities(reader);
    for (int role = 0; role < STOA_ROLES; role++) {
        while (*(reader->owner = stoa_take_text(reader))) {
            static const stoa_resource none;
            const stoa_resource *resource = take_resource(reader, (stoa_role)role);
            if (!resource) resource = &none;
            take_typed(reader, resource->kind, resource->value);
            take_typed(reader, resource->options_kind, resource->options);
            stoa_reading_if(reader, !resource->strings || stoa_resource_intern(world, resource));
        }
    }
    stoa_take_baselines(reader);
    stoa_code code = world->relations && !reader->failed ? world->relations->load(world) : STOA_OK;
    stoa_expect(reader, code != STOA_ERROR_BAD_SAVE);
    stoa_reading_if(reader, !code);
}

STOA_COLD static void announce_load(stoa_world *world, uint32_t version) {
    __atomic_store_n(&world->link.tick, world->tick, __ATOMIC_RELAXED);
    stoa_forget_past(world);
    hold_scenes(world, true);
    world->runtime->catching_up = true;
    // What dies here are pairs that this build can't have, and systems don't hear of pairs.
    void (*observe)(stoa_world *, stoa_entity, bool) = world->observe;
    world->observe = NULL;
    stoa_settle(world);
    world->observe = observe;
    // From here on, errors are the game's own.
    if (world->runtime->call) world->runtime->call->edit = false;
    for (uint32_t i = 0; i < stoa_record_count(world, BUNDLE); i++) {
        const stoa_bundle *bundle = stoa_desc_at(world, BUNDLE, i);
        stoa_context outer = stoa_set_context(world, STOA_WORLD_SCENE, NULL, bundle->user);
        if (bundle->on_load) bundle->on_load(world, version);
        world->context = outer;
    }
    for (uint32_t i = 0; i < world->loads.count; i++) stoa_jobs_mount(world, world->loads.items[i], true);
    stoa_loads_mount_waiting(world);
    stoa_settle(world);
}

bool stoa_read_save(stoa_world *world, stoa_bytes save) {
    const uint8_t *bytes = save.data ? save.data : (const uint8_t *)"";
    stoa_save_reader reader = {.world = world, .at = bytes, .end = bytes + (save.data ? save.size : 0)};
    stoa_restore_point *before = take_header(&reader) ? stoa_point_take(world, STOA_TO_ROLL_BACK, true) : NULL;
    if (!before) return false;
    stoa_rights rights = world->rights;
    world->rights = STOA_MAY_READ;
    take_world(&reader);
    world->rights = rights;
    stoa_release(world, (void *)reader.kinds.items);
    for (void **memory; (memory = (void **)reader.temporaries); stoa_release(world, (void *)memory))
        reader.temporaries = *memory;
    if (reader.failed) {
        world->dying_count = 0;
        world->cannot_fail = true;
        stoa_point_restore(world, before);
        world->cannot_fail = false;
    }
    stoa_point_release(world, before);
    if (!reader.failed) announce_load(world, reader.version);
    return !reader.failed;
}
