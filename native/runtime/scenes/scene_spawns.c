// What hooks spawn, they spawn again when an export is loaded. So an export leaves out what came after the file, from
// the scene's own hook, and a load finds what comes during it.
#include "plans.h"

// Spawns add rows at the ends of chunks, and no row moves before the next settle. `before` has `known` row counts.
static uint32_t rows_since(const stoa_world *world, stoa_scene_id scene, const uint32_t *before, uint32_t known,
                           stoa_entity *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        if (!chunk || chunk->table->scene != scene) continue;
        for (uint32_t row = i < known ? before[i] : 0; row < chunk->used; row++, count++) {
            if (found) found[count] = stoa_chunk_entities(chunk)[row];
        }
    }
    return count;
}

bool stoa_note_scene_spawns(stoa_world *world, stoa_load *load) {
    uint32_t known = world->chunks.count, *before = stoa_allocate(world, (known + 1) * sizeof *before);
    if (!before) return false;
    for (uint32_t i = 0; i < known; i++) before[i] = world->chunks.items[i] ? world->chunks.items[i]->used : 0;
    stoa_load_announce(world, load);
    uint32_t count = rows_since(world, load->id, before, known, NULL);
    load->spawned = count ? stoa_allocate(world, count * sizeof *load->spawned) : NULL;
    if (load->spawned) load->spawned_count = rows_since(world, load->id, before, known, load->spawned);
    stoa_release(world, before);
    return load->spawned_count == count;
}

// Exports list them as they were spawned, so going on from the last one found keeps the whole search linear.
stoa_entity stoa_find_spawned(stoa_world *world, stoa_spawn_search *search, stoa_scene_id scene,
                              const stoa_component *prefab, stoa_entity parent, const char *name) {
    enum {
        SAME_NAME = 1,
        SAME_PARENT = 2
    };
    stoa_entity found = 0;
    uint32_t count = world->mounting.count - search->first, from = search->next;
    for (uint32_t i = 0, best = 0; i < count && best < SAME_NAME + SAME_PARENT; i++) {
        uint32_t at = (from + i) % count;
        const stoa_mounting *item = &world->mounting.items[search->first + at];
        stoa_entity entity = stoa_entity_in(world, item->slot);
        if (item->staged || !stoa_alive(world, entity) || !stoa_has_node(world, item->slot)) continue;
        if (!stoa_node(world, item->slot)->serial || stoa_extra(world, item->slot)->adopted) continue;
        if (stoa_scene_in(world, item->slot) != scene || stoa_shape_of(world, item->slot)->prefab != prefab) continue;
        uint32_t likeness = (strcmp(stoa_name_of(world, entity), name) == 0 ? SAME_NAME : 0) +
                            (stoa_parent_of(world, entity) == parent ? SAME_PARENT : 0);
        if (likeness <= best) continue;
        best = likeness;
        found = entity;
        search->next = at + 1;
    }
    return found;
}
