// Writing a save: all of the world but its entities.
#include "format.h"

STOA_COLD static void put_typed(stoa_save_writer *writer, const stoa_kind *kind, const void *value) {
    stoa_put_kind(writer, kind);
    if (kind) stoa_put_value(writer, kind, value);
}

STOA_COLD static void put_late_rows(stoa_save_writer *writer) {
    for (uint32_t i = 0; i < stoa_record_count(writer->world, KIND); i++) {
        const stoa_kind_record *table = stoa_record_at(writer->world, KIND, i);
        for (uint32_t row = table->rows.count - table->late_rows; row < table->rows.count; row++) {
            stoa_put_text(writer, table->is.name);
            stoa_put_text(writer, table->rows.items[row].name);
            put_typed(writer, ((const stoa_kind *)table->is.desc)->element, table->rows.items[row].row);
        }
    }
    stoa_put_text(writer, NULL);
}

STOA_COLD static void put_switches(stoa_save_writer *writer) {
    for (uint32_t i = 0; i < stoa_record_count(writer->world, SYSTEM); i++) {
        const stoa_system_record *system = stoa_record_at(writer->world, SYSTEM, i);
        if (system->enabled != ((const stoa_system *)system->is.desc)->disabled) continue;
        stoa_put_text(writer, system->is.name);
        stoa_put_number(writer, system->enabled);
    }
    stoa_put_text(writer, NULL);
    for (uint32_t i = 0; i < stoa_record_count(writer->world, SCENE); i++) {
        const stoa_scene_record *scene = stoa_record_at(writer->world, SCENE, i);
        if (scene->preloaded) stoa_put_text(writer, scene->is.name);
    }
    stoa_put_text(writer, NULL);
}

STOA_COLD static void put_handles(stoa_save_writer *writer, const stoa_entity *handles, uint32_t count) {
    stoa_put_number(writer, count);
    stoa_put_bytes(writer, handles, count * sizeof *handles);
}

STOA_COLD static void put_load(stoa_save_writer *writer, const stoa_load *load) {
    const stoa_scene *scene = load->scene ? load->scene->desc : NULL;
    if (scene) {
        stoa_put_number(writer, load->id);
        stoa_put_text(writer, scene->name);
        stoa_put_number(writer, load->paused + 2u * load->waiting);
        stoa_put_number(writer, load->paused_steps);
        put_handles(writer, load->listed, load->listed_count);
        put_handles(writer, load->spawned, load->spawned_count);
    }
    for (uint32_t i = 0; i < load->jobs.count; i++) {
        const stoa_record *system = &load->jobs.items[i]->system->is;
        bool from_file = scene;
        STOA_FOR_LIST(listed, scene ? scene->systems : NULL) from_file &= *listed != system->desc;
        stoa_put_text(writer, system->name);
        stoa_put_number(writer, from_file);
    }
    stoa_put_text(writer, NULL);
}

STOA_COLD static void put_resource(stoa_save_writer *writer, const stoa_resource *resource) {
    const stoa_state_view *view = &resource->view;
    bool state = view->role == stoa_role_state;
    if (state && resource->kind->form == STOA_FORM_SCRATCH && !resource->kind->save) return;
    stoa_put_text(writer, state ? resource->kind->name
                                : writer->world->registry.all[stoa_sort_of_role(view->role)].items[view->index]->name);
    stoa_put_number(writer, view->scene);
    stoa_put_number(writer, stoa_slot_of(view->entity));
    if (view->role == stoa_role_coroutine) {
        const stoa_routine *routine = (const stoa_routine *)resource;
        uint64_t numbers[] = {routine->frame.id, routine->outer, routine->wake, routine->frame.resume_at,
                              routine->frame.waits_};
        for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) stoa_put_number(writer, numbers[i]);
    }
    put_typed(writer, resource->kind, resource->value);
    put_typed(writer, resource->options_kind, resource->options);
}

STOA_COLD static void put_world(stoa_save_writer *writer) {
    const stoa_world *world = writer->world;
    stoa_put_room(writer, sizeof(stoa_save_header));
    stoa_put_text(writer, stoa_game_id(world));
    uint64_t numbers[] = {
        world->runtime->game->save_version,  world->tick, world->random, world->last_scene, world->made_count,
        world->runtime->state.last_coroutine};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) stoa_put_number(writer, numbers[i]);
    put_late_rows(writer);
    put_switches(writer);
    for (uint32_t i = 0; i < world->loads.count; i++) put_load(writer, world->loads.items[i]);
    stoa_put_number(writer, 0);
    stoa_put_entities(writer);
    for (int role = 0; role < STOA_ROLES; role++) {
        const stoa_resource_vector *list = &world->resources[role];
        for (uint32_t i = 0; i < list->count; i++) put_resource(writer, list->items[i]);
        stoa_put_text(writer, NULL);
    }
    stoa_put_baselines(writer);
}

stoa_bytes stoa_write_save(stoa_world *world) {
    // A guess that spares most saves any growing.
    size_t size = 16384 + world->slot_count + world->node_count * 8;
    for (uint32_t i = 1; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        if (chunk) size += (size_t)chunk->used * (chunk->archetype->row_bytes - sizeof(uint32_t));
    }
    size_t numbers_size = stoa_record_count(world, KIND) * sizeof(uint32_t);
    stoa_save_writer writer = {.world = world, .kind_numbers = stoa_allocate(world, numbers_size)};
    writer.out.items = writer.kind_numbers ? stoa_allocate(world, size) : NULL;
    writer.out.capacity = (uint32_t)size;
    writer.failed = !writer.out.items;
    if (!writer.failed) {
        memset(writer.kind_numbers, 0, numbers_size);
        stoa_rights rights = world->rights;
        world->rights = STOA_MAY_READ;
        world->runtime->saves->writer = &writer;
        put_world(&writer);
        world->runtime->saves->writer = NULL;
        world->rights = rights;
    }
    stoa_release(world, writer.kind_numbers);
    if (writer.failed) {
        stoa_release(world, writer.out.items);
        return (stoa_bytes){0};
    }
    stoa_save_header header = {{0},
                               STOA_SAVE_FORMAT,
                               writer.out.count,
                               stoa_save_checksum(writer.out.items + sizeof header, writer.out.count - sizeof header)};
    memcpy(header.magic, STOA_SAVE_MAGIC, sizeof header.magic);
    memcpy(writer.out.items, &header, sizeof header);
    return (stoa_bytes){stoa_exclude(world, writer.out.items), header.size};
}
