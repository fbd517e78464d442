// Building snapshots and handing them over.
//
// A page is named by every snapshot from its birth until it is retired, and then waits on the list of the newest
// snapshot that names it. When the reader has given a snapshot back, each page on its list passes to the next older
// snapshot that is still out, if it was born by then, and is otherwise free.
#include "kernel.h"

bool stoa_edition_begin(stoa_world *world) {
    if (!world->next_edition) {
        world->vital = true;
        world->next_edition = stoa_allocate(world, sizeof *world->next_edition);
        world->vital = false;
        if (!world->next_edition) return false;
        memset(world->next_edition, 0, sizeof *world->next_edition);
    }
    world->next_edition->snapshot.buffer_count = 0;
    return true;
}

void *stoa_buffer(stoa_world *world, const char *name, size_t size) {
    if (!stoa_require_serial(world, "size a buffer")) return NULL;
    if (world->phase != STOA_PRESENTATION) {
        stoa_raise(world, STOA_ERROR_WRONG_PHASE, "Buffers are written only in presentation");
        return NULL;
    }
    if (!name) name = "";
    stoa_edition *edition = world->next_edition;
    uint32_t at = 0, count = edition->snapshot.buffer_count;
    while (at < count && strcmp(edition->buffers[at].name, name) != 0) at++;
    if (at == STOA_MAX_BUFFERS || size > INT32_MAX) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A snapshot has at most %d buffers, each under 2 GiB", STOA_MAX_BUFFERS);
        return NULL;
    }
    stoa_buffer_view *buffer = &edition->buffers[at];
    if (size > edition->buffer_capacities[at] || !buffer->data) {
        size_t capacity = size + size / 4;
        void *data = stoa_allocate(world, capacity);
        if (!data) return NULL;
        if (at < count && buffer->data) memcpy(data, buffer->data, buffer->size);
        stoa_release(world, (void *)buffer->data);
        buffer->data = data;
        edition->buffer_capacities[at] = capacity;
    }
    buffer->name = name;
    buffer->size = (uint32_t)size;
    edition->snapshot.buffer_count += at == count;
    return (void *)buffer->data;
}

// Replaces a published page with a copy of `size` bytes, or with nothing.
static bool republish(stoa_world *world, void **published, const void *live, size_t size) {
    void *page = live ? stoa_page_take(world, size) : NULL;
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
        uint32_t vacant = 0;
        while (vacant < STOA_BLOCK_ENTITIES && !locations[vacant]) vacant++;
        const void *live = vacant < STOA_BLOCK_ENTITIES ? locations : NULL;
        if (!republish(world, &block->published_locations, live, STOA_BLOCK_ENTITIES * sizeof *locations)) return false;
    }
    const void *nodes = block->nodes ? block->nodes->views : NULL;
    if (block->nodes_changed && !republish(world, &block->published_nodes, nodes, sizeof block->nodes->views))
        return false;
    block->locations_changed = block->nodes_changed = false;
    return true;
}

// Hands out the parts of a directory that was sized for them.
static void *carve(stoa_byte_vector *directory, size_t size) {
    void *part = directory->items + directory->count;
    directory->count += (uint32_t)((size + 7) & ~(size_t)7);
    return part;
}

static bool is_published(const stoa_datum *datum) {
    return !datum->kind || datum->kind->form != STOA_FORM_SCRATCH;
}

static size_t directory_size(const stoa_world *world, uint32_t blocks, uint32_t *states) {
    enum {
        PARTS = 9,
        PADDING = 8
    };
    size_t size = (size_t)PARTS * PADDING + (world->archetypes.count + 2 * (size_t)blocks) * sizeof(void *) +
                  world->slabs.count * sizeof(stoa_chunk_view) + world->loads.count * sizeof(stoa_scene_view) +
                  world->schedule.count * sizeof(stoa_system_view) + world->archetypes.count * sizeof(uint32_t);
    for (uint32_t i = 1; i < world->slabs.count; i++) {
        const stoa_slab *slab = world->slabs.items[i];
        if (slab) size += slab->archetype->lane_count * sizeof(void *) + PADDING;
    }
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->data[role].count; i++) {
            const stoa_datum *datum = world->data[role].items[i];
            if (!is_published(datum)) continue;
            size += sizeof(stoa_state_view) + (datum->kind ? datum->kind->size + PADDING : 0) +
                    (datum->options_kind ? datum->options_kind->size + PADDING : 0);
            ++*states;
        }
    }
    return size;
}

static void list_storage(const stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    const void **archetypes = carve(directory, world->archetypes.count * sizeof(void *));
    uint32_t *pages_copied = carve(directory, world->archetypes.count * sizeof *pages_copied);
    for (uint32_t i = 0; i < world->archetypes.count; i++) {
        archetypes[i] = &world->archetypes.items[i]->view;
        pages_copied[i] = world->archetypes.items[i]->pages_copied;
    }
    snapshot->pages_copied = pages_copied;
    snapshot->archetypes = archetypes;
    snapshot->archetype_count = world->archetypes.count;

    stoa_chunk_view *chunks = carve(directory, world->slabs.count * sizeof *chunks);
    for (uint32_t i = 0; i < world->slabs.count; i++) {
        const stoa_slab *slab = world->slabs.items[i];
        if (!slab) {
            chunks[i] = (stoa_chunk_view){0};
            continue;
        }
        uint32_t lanes = slab->archetype->lane_count;
        const void **pages = carve(directory, lanes * sizeof(void *));
        for (uint32_t lane = 0; lane < lanes; lane++) pages[lane] = slab->lanes[lane].settled;
        const stoa_table *table = slab->table;
        chunks[i] =
            (stoa_chunk_view){slab->count, slab->capacity, slab->archetype->index, table->scene, table->depth, pages};
    }
    snapshot->chunks = chunks;
    snapshot->chunk_count = world->slabs.count;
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
    snapshot->locations = locations;
    snapshot->nodes = nodes;
    return true;
}

static void list_schedule(const stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    stoa_scene_view *scenes = carve(directory, world->loads.count * sizeof *scenes);
    for (uint32_t i = 0; i < world->loads.count; i++) {
        const stoa_load *load = world->loads.items[i];
        scenes[i] = (stoa_scene_view){load->id, load->scene ? (int32_t)load->scene->index : -1};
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

static void list_data(const stoa_world *world, stoa_snapshot *snapshot, stoa_byte_vector *directory) {
    stoa_state_view *view = carve(directory, snapshot->state_count * sizeof *view);
    snapshot->states = view;
    for (int role = 0; role < STOA_ROLES; role++) {
        for (uint32_t i = 0; i < world->data[role].count; i++) {
            const stoa_datum *datum = world->data[role].items[i];
            if (!is_published(datum)) continue;
            *view = datum->view;
            view->value = copy_value(directory, datum->kind, datum->value);
            view->options = copy_value(directory, datum->options_kind, datum->options);
            view++;
        }
    }
}

static bool fill_edition(stoa_world *world, stoa_edition *edition) {
    // Presentation may have put new text in its state.
    if (world->data_with_strings) stoa_data_settle(world);
    stoa_strings_sweep(world);
    stoa_snapshot *snapshot = &edition->snapshot;
    stoa_byte_vector *directory = &edition->directory;
    snapshot->block_count = (world->slot_count + STOA_BLOCK_ENTITIES - 1) / STOA_BLOCK_ENTITIES;
    snapshot->state_count = directory->count = 0;
    snapshot->description = stoa_describe(world);
    size_t size = directory_size(world, snapshot->block_count, &snapshot->state_count);
    if (world->halted || !stoa_reserve(world, *directory, size) || !list_blocks(world, snapshot, directory))
        return false;
    list_storage(world, snapshot, directory);
    list_schedule(world, snapshot, directory);
    list_data(world, snapshot, directory);

    snapshot->sequence = world->sequence;
    snapshot->tick = world->tick;
    snapshot->paused = world->paused;
    snapshot->profiling = world->profiling;
    snapshot->breakpoint = world->breakpoint;
    snapshot->step_seconds = 1.0 / world->steps_per_second;
    snapshot->time_scale = world->time_scale;
    snapshot->lag_seconds = world->lag > 0 ? world->lag : 0;
    snapshot->description_version = world->description_version;
    snapshot->entity_count = world->entity_count;
    snapshot->buffers = edition->buffers;
    return true;
}

bool stoa_edition_fill(stoa_world *world) {
    world->vital = true;
    bool filled = fill_edition(world, world->next_edition);
    world->vital = false;
    return filled;
}

static void free_edition(stoa_world *world, stoa_edition *edition) {
    for (int i = 0; i < STOA_MAX_BUFFERS; i++) stoa_release(world, (void *)edition->buffers[i].data);
    stoa_release(world, edition->directory.items);
    stoa_release(world, edition);
}

static void recycle(stoa_world *world, stoa_edition *edition, bool reuse) {
    stoa_edition *older = edition->older;
    for (stoa_page *page = edition->retired; page; page = edition->retired) {
        edition->retired = page->next;
        if (older && older->snapshot.sequence >= page->birth) {
            page->next = older->retired;
            older->retired = page;
            older->retired_bytes += sizeof *page + page->pool->bytes;
        } else {
            stoa_page_free(world, page + 1);
        }
    }
    edition->returned = false;
    edition->retired_bytes = 0;
    if (world->next_edition || !reuse) {
        free_edition(world, edition);
    } else {
        world->next_edition = edition;
    }
}

// The reader marks a snapshot as sought until it has retained it, so the two are read in that order.
static bool is_wanted(const stoa_world *world, const stoa_edition *edition) {
    return !edition->returned || edition->kept || __atomic_load_n(&world->link.sought, __ATOMIC_SEQ_CST) == edition ||
           __atomic_load_n(&edition->snapshot.retained, __ATOMIC_ACQUIRE);
}

void stoa_editions_collect(stoa_world *world, bool reuse) {
    for (stoa_edition **link = &world->newest; *link;) {
        stoa_edition *old = *link;
        if (is_wanted(world, old)) {
            link = &old->older;
        } else {
            *link = old->older;
            recycle(world, old, reuse);
        }
    }
}

void stoa_edition_publish(stoa_world *world) {
    stoa_edition *edition = world->next_edition;
    world->stats.pages = world->page_count;
    world->stats.page_bytes = (double)world->page_bytes;
    world->stats.memory_bytes = (double)world->memory_bytes;
    edition->snapshot.stats = world->stats;
    edition->older = world->newest;
    world->newest = edition;
    world->next_edition = NULL;
    world->sequence++;
    if (world->history.moments) stoa_history_add(world, edition);

    // What comes back is a snapshot that the reader gave up, or the last one if the reader never took it.
    const char *back = __atomic_exchange_n(&world->link.middle, (const char *)edition + 1, __ATOMIC_ACQ_REL);
    if (back) ((stoa_edition *)(back - ((uintptr_t)back & 1)))->returned = true;
    stoa_editions_collect(world, true);
}

void stoa_editions_free(stoa_world *world) {
    for (stoa_edition *edition = world->newest; edition; edition = world->newest) {
        world->newest = edition->older;
        recycle(world, edition, false);
    }
    if (world->next_edition) free_edition(world, world->next_edition);
}

stoa_link *stoa_world_link(stoa_world *world) {
    return &world->link;
}
