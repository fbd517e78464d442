// Notes what a scene's mount hook spawns. An export leaves that out, since the hook spawns it again on loading.
#include "plans.h"

// Spawns add rows at the ends of chunks, and no row moves before the next settle. `before` has `known` row counts.
static uint32_t rows_since(const stoa_world *world, stoa_scene_id scene, const uint32_t *before, uint32_t known,
                           stoa_entity *found) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->slabs.count; i++) {
        const stoa_slab *slab = world->slabs.items[i];
        if (!slab || slab->table->scene != scene) continue;
        for (uint32_t row = i < known ? before[i] : 0; row < slab->used; row++, count++) {
            if (found) found[count] = stoa_slab_entities(slab)[row];
        }
    }
    return count;
}

bool stoa_note_scene_spawns(stoa_world *world, stoa_load *load) {
    uint32_t known = world->slabs.count, *before = stoa_allocate(world, (known + 1) * sizeof *before);
    if (!before) return false;
    for (uint32_t i = 0; i < known; i++) before[i] = world->slabs.items[i] ? world->slabs.items[i]->used : 0;
    stoa_load_run_hook(world, ((const stoa_scene *)load->scene->desc)->on_mount, load->id);
    uint32_t count = rows_since(world, load->id, before, known, NULL);
    load->spawned = count ? stoa_allocate(world, count * sizeof *load->spawned) : NULL;
    if (load->spawned) load->spawned_count = rows_since(world, load->id, before, known, load->spawned);
    stoa_release(world, before);
    return load->spawned_count == count;
}
