// The settle: first every hook, then the values, then the rows.
#include "schedule.h"

static void unmount_departed(stoa_world *world) {
    // Hooks may destroy more entities and unload more scenes.
    for (bool more = true; more;) {
        stoa_unmount_dying(world);
        more = false;
        for (uint32_t i = world->loads.count; world->loads_ended && !more && i-- > 0;) {
            if (world->loads.items[i]->unloaded) more = stoa_jobs_mount(world, world->loads.items[i], false);
        }
    }
    if (world->hooks.prune) world->hooks.prune(world);
}

void stoa_release_superseded(stoa_world *world) {
    for (stoa_page *page = world->superseded; page; page = world->superseded) {
        world->superseded = page->next;
        stoa_page_free(world, page + 1);
    }
    for (stoa_page *page = world->replaced; page; page = world->replaced) {
        world->replaced = page->next;
        page->shares = 0;
        stoa_page_retire(world, page + 1);
    }
    for (uint32_t i = 0; i < world->garbage.count; i++) {
        stoa_destroy_object(world, world->garbage.items[i].kind, &world->garbage.items[i].object);
    }
    world->garbage.count = 0;
}

void stoa_settle(stoa_world *world) {
    if (world->halted) return;
    if (world->dying_count || world->loads_ended) unmount_departed(world);
    if (world->halted) return;

    stoa_rights rights = world->rights;
    world->rights = STOA_MAY_READ;
    world->cannot_fail = true;
    if (world->written) stoa_chunks_commit(world);
    if (world->superseded || world->replaced || world->garbage.count) stoa_release_superseded(world);
    if (world->moves.count) stoa_moves_settle(world);
    if (world->dying_count && !world->halted) stoa_dying_settle(world);
    if (world->touched || world->loads_ended) world->outdated = world->sequence - 1;
    world->arrangement += world->touched != NULL;
    if (world->touched) stoa_tables_settle(world);
    if (world->loads_ended && !world->halted) stoa_loads_settle(world);
    if (world->roles_with_ended || world->roles_with_strings) stoa_resources_settle(world);
    if (world->schedule_changed) stoa_schedule_settle(world);
    world->cannot_fail = false;
    world->rights = rights;

    world->tables_version += world->tables_changed;
    world->tables_changed = false;
    world->recent_get_count = 0;
    world->stamp++;
}

uint64_t stoa_stamp(const stoa_world *world) {
    return world->stamp;
}
