// Filling in a snapshot: the directory of the world's pages, and the copies of what is not in pages.
#include "snapshot.h"

enum {
    PADDING = 8 ///< the most that carve() adds to a part
};

// Replaces a published page with a copy of `size` bytes, or with nothing.
static bool republish(stoa_world *world, void **published, const void *live, size_t size) {
    void *page = live ? stoa_entity_page_take(world, size) : NULL;
    if (live && !page) return false;
    if (live) memcpy(page, live, size);
    stoa_page_retire(world, *published);
    *published = page;
    return true;
}

static bool republish_block(stoa_world *world, uint32_t index) {
    stoa_block *block = &world->blocks.items[index];
    if (block->locations_changed) {
        const uint32_t *locations = world->locations + (size_t)index * STOA_BLOCK_ENTITIES;
        // One look settles it for most blocks. Slot 0 is never used.
        uint32_t occupied = locations[1];
        if (!occupied) {
            for (uint32_t i = 0; i < STOA_BLOCK_ENTITIES; i++) occupied |= locations[i];
        }
        const void *live = occupied ? locations : NULL;
        if (!republish(world, &block->published_locations, live, STOA_BLOCK_ENTITIES * sizeof *locations)) return false;
    }
    const void *nodes = block->nodes ? block->nodes->views : NULL;
    if (block->nodes_changed && !republish(world, &block->published_nodes, nodes, sizeof block->nodes->views))
        return false;
    block->locations_changed = block->nodes_changed = false;
    block->uncopied = true;
    return true;
}

// Hands out the parts of a directory that was sized for them.
static void *carve(stoa_byte_vector *directory, size_t size) {
    void *part = directory->items + directory->count;
    directory->count += (uint32_t)((size + 7) & ~(size_t)7);
    return part;
}

static bool is_published(const stoa_resource *resource) {
    return !resource->kind || resource->kind->form != STOA_FORM_SCRATCH;
}

static size_t storage_size(const stoa_world *world) {
    size_t size = (size_t)3 * PADDING + world->archetypes.count * (sizeof(void *) + sizeof(uint32_t)) +
                  world->chunks.count * sizeof(stoa_chunk_view);
    for (uint32_t i = 1; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        if (chunk) size += chunk->archetype->column_count * sizeof(void *) + PADDING;
    }
    return size;
}

static size_t size_after_storage(const stoa_world *world, uint32_t blocks, uint32_t *states) {
    size_t size = (size_t)5 * PADDING + 2 * (size_t)blocks * sizeof(void *) +
                  world->loads.count * sizeof(stoa_scene_view) + world->schedule.count * sizeof(stoa_system_view);
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->resources[role].count; i++) {
            const stoa_resource *resource = world->resources[role].items[i];
            if (!is_published(resource)) continue;
            size += sizeof(stoa_state_view) + (resource->kind ? resource->kind->size + PADDING : 0) +
                    (resource->options_kind ? resource->options_kind->size + PADDING : 0);
            ++*states;
        }
    }
    return size;
}

STOA_INLINE void list_columns(const stoa_stored_chunk *chunk, const void **pages) {
    STOA_SHORT_LOOP
    for (uint32_t column_index = 1, count = chunk->column_count; column_index < count; column_index++) {
        pages[column_index] = chunk->columns[column_index].settled;
    }
}

// For a snapshot that still lists the right chunks and rows from its last use.
static void update_storage(const stoa_world *world, const stoa_snapshot *snapshot) {
    const stoa_chunk_view *views = snapshot->chunks;
    stoa_stored_chunk *const *chunks = world->chunks.items;
    uint64_t listed = snapshot->sequence;
    for (uint32_t i = 1, count = world->chunks.count; i < count; i++) {
        if (chunks[i] && chunks[i]->committed > listed) list_columns(chunks[i], (const void **)views[i].pages);
    }
}

static void list_storage(const stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    const void **archetypes = carve(directory, world->archetypes.count * sizeof(void *));
    STOA_SHORT_LOOP
    for (uint32_t i = 0; i < world->archetypes.count; i++) archetypes[i] = &world->archetypes.items[i]->view;
    snapshot->pages_copied = carve(directory, world->archetypes.count * sizeof(uint32_t));
    snapshot->archetypes = archetypes;
    snapshot->archetype_count = world->archetypes.count;

    stoa_chunk_view *views = carve(directory, world->chunks.count * sizeof *views);
    for (uint32_t i = 0; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        if (!chunk) {
            views[i] = (stoa_chunk_view){0};
            continue;
        }
        const void **pages = carve(directory, chunk->archetype->column_count * sizeof(void *));
        pages[0] = chunk->columns[0].settled;
        list_columns(chunk, pages);
        const stoa_table *table = chunk->table;
        views[i] = (stoa_chunk_view){chunk->count, chunk->capacity, chunk->archetype->index,
                                     table->scene, table->depth,    pages};
    }
    snapshot->chunks = views;
    snapshot->chunk_count = world->chunks.count;
}

static bool list_blocks(stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    const void **locations = carve(directory, snapshot->block_count * sizeof(void *));
    const void **nodes = carve(directory, snapshot->block_count * sizeof(void *));
    for (uint32_t i = 0; i < snapshot->block_count; i++) {
        const stoa_block *block = &world->blocks.items[i];
        if ((block->locations_changed || block->nodes_changed) && !republish_block(world, i)) return false;
        locations[i] = block->published_locations;
        nodes[i] = block->published_nodes;
    }
    world->unpublished_bytes = 0;
    snapshot->locations = locations;
    snapshot->nodes = nodes;
    return true;
}

static void list_schedule(const stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    stoa_scene_view *scenes = carve(directory, world->loads.count * sizeof *scenes);
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const stoa_load *load = world->loads.items[i];
        scenes[i] = (stoa_scene_view){load->id, load->scene ? (int32_t)load->scene->index : -1, load->paused,
                                      stoa_scene_time(world, load->id)};
    }
    snapshot->scenes = scenes;
    snapshot->scene_count = world->loads.count;

    stoa_system_view *systems = carve(directory, world->schedule.count * sizeof *systems);
    for (uint32_t i = 0; i < world->schedule.count; i++) {
        stoa_job *job = world->schedule.items[i];
        bool enabled = job->system->enabled;
        systems[i] =
            (stoa_system_view){job->system->is.index, job->load->id, enabled, enabled ? job->rows : 0, job->ms};
        job->ms = 0;
    }
    snapshot->systems = systems;
    snapshot->system_count = world->schedule.count;
}

static const void *copy_value(stoa_byte_vector *directory, const stoa_kind *kind, const void *value) {
    return kind ? memcpy(carve(directory, kind->size), value, kind->size) : NULL;
}

static void list_resources(const stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    stoa_state_view *view = carve(directory, snapshot->state_count * sizeof *view);
    snapshot->states = view;
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->resources[role].count; i++) {
            const stoa_resource *resource = world->resources[role].items[i];
            if (!is_published(resource)) continue;
            *view = resource->view;
            view->value = copy_value(directory, resource->kind, resource->value);
            view->options = copy_value(directory, resource->options_kind, resource->options);
            view++;
        }
    }
}

static bool fill_snapshot(stoa_world *world, stoa_snapshot_record *record, const stoa_pace *pace) {
    // Presentation may have put new text in its state.
    if (world->roles_with_strings) stoa_resources_settle(world);
    stoa_strings_sweep(world);
    stoa_snapshot *snapshot = &record->snapshot;
    stoa_byte_vector *directory = &record->directory;
    snapshot->block_count = (world->slot_count + STOA_BLOCK_ENTITIES - 1) / STOA_BLOCK_ENTITIES;
    snapshot->state_count = directory->count = 0;
    snapshot->description = world->description ? world->description : stoa_describe(world);
    bool current = snapshot->sequence > world->outdated;
    size_t size = (current ? record->storage_bytes : storage_size(world)) +
                  size_after_storage(world, snapshot->block_count, &snapshot->state_count);
    // A directory that grows may move, and it points into itself.
    current &= size <= directory->capacity;
    if (world->halted || !stoa_reserve(world, *directory, size)) return false;
    if (!current) stoa_exclude(world, directory->items);
    if (current) {
        update_storage(world, snapshot);
        directory->count = record->storage_bytes;
    } else {
        list_storage(world, snapshot, directory);
        record->storage_bytes = directory->count;
    }
    size_t counts = world->pages_copied.count * sizeof(uint32_t);
    if (counts) memcpy((void *)snapshot->pages_copied, world->pages_copied.items, counts);
    if (!list_blocks(world, snapshot, directory)) return false;
    list_schedule(world, snapshot, directory);
    list_resources(world, snapshot, directory);

    snapshot->sequence = world->sequence;
    snapshot->tick = world->tick;
    snapshot->emptied = 0;
    snapshot->paused = pace->paused;
    snapshot->profiling = world->profiling;
    snapshot->breakpoint = pace->breakpoint;
    snapshot->step_seconds = 1.0 / world->steps_per_second;
    snapshot->time_scale = pace->time_scale;
    snapshot->lag_seconds = pace->lag > 0 ? pace->lag : 0;
    snapshot->description_version = world->description_version;
    snapshot->entity_count = world->entity_count;
    snapshot->buffers = record->buffers;
    return true;
}

bool stoa_snapshot_fill(stoa_world *world, const stoa_pace *pace) {
    world->cannot_fail = true;
    bool filled = fill_snapshot(world, world->next_snapshot, pace);
    world->cannot_fail = false;
    return filled;
}
