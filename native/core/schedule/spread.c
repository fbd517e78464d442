// Spreading work over threads. Each item runs on a copy of the world's structure, so whatever a reading call notes
// there is the item's own, and the calls that would change what the copies share can tell that they must not.
#include "schedule.h"

typedef struct spreading {
    stoa_world world; ///< what each item starts from
    stoa_spread_body *body;
    void *state;
    uint32_t first;
    stoa_shared_backups backups; ///< its lock guards the rest too
    uint32_t failed;             ///< the lowest index that had an error
    stoa_error error;            ///< with only the cause as its message
} spreading;

static void raise_written(stoa_world *world, const stoa_resource *resource) {
    stoa_raise(world, STOA_ERROR_IN_PARALLEL, "Can't write the state %s in parallel", resource->kind->name);
}

STOA_COLD static void run_work_item(void *job, uint32_t index) {
    spreading *all = job;
    stoa_work_item work_item;
    stoa_error error;
    error.code = STOA_OK;
    work_item.shared = &all->backups;
    work_item.loan_count = work_item.lent_bytes = 0;
    stoa_world world = all->world;
    world.work_item = &work_item;
    world.deferred = &error;
    all->body(&world, all->first + index, all->state);

    for (uint32_t i = 0; i < work_item.loan_count; i++) {
        const stoa_resource *state = work_item.loans[i].state;
        if (memcmp(work_item.loans[i].copy, state->value, state->kind->size) != 0) raise_written(&world, state);
    }
    if (!error.code) return;
    stoa_lock(&all->backups);
    if (index < all->failed) {
        all->failed = index;
        all->error = error;
    }
    stoa_unlock(&all->backups);
}

// Does beforehand what counts, cursors and walks would otherwise do at their first use.
STOA_COLD static bool prepare_queries(stoa_world *world) {
    for (uint32_t i = 0; i < stoa_record_count(world, COMPONENT); i++) {
        world->cannot_fail = true;
        bool compiled = stoa_component_query(world, stoa_record_at(world, COMPONENT, i));
        world->cannot_fail = false;
        if (!compiled) return false;
    }
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) {
        if (!stoa_query_refresh(world, world->registry.matchers.items[i])) return false;
    }
    return true;
}

// The reader's thread writes to the link, so that is left out.
static void copy_for_items(stoa_world *copy, const stoa_world *world) {
    size_t link = offsetof(stoa_world, link), rest = link + sizeof world->link;
    memcpy(copy, world, link);
    memset(&copy->link, 0, sizeof copy->link);
    memcpy((uint8_t *)copy + rest, (const uint8_t *)world + rest, sizeof *world - rest);
    copy->rights = STOA_MAY_READ;
    copy->started = copy->busy = true;
    copy->editing = false;
    copy->passive = false;
    copy->first_error.code = STOA_OK;
}

bool stoa_spread_range(stoa_world *world, uint32_t first, uint32_t count, stoa_spread_body *body, void *state) {
    if (!count || !prepare_queries(world)) return true;
    spreading all = {.body = body, .state = state, .first = first, .failed = count};
    copy_for_items(&all.world, world);
    if (world->threads.run) {
        world->threads.run(world->threads.user, count, run_work_item, &all);
    } else {
        for (uint32_t i = 0; i < count; i++) run_work_item(&all, i);
    }
    const stoa_resource *written = stoa_undo_writes(all.backups.list);
    stoa_drop_backups(&all.backups.list);
    if (!written) written = stoa_undo_writes(world->backed_up);
    if (written) raise_written(world, written);
    if (!written && all.error.code) stoa_raise(world, all.error.code, "%s", all.error.message);
    return !written;
}

STOA_COLD void stoa_spread(stoa_world *world, uint32_t count, stoa_spread_body *body, void *state) {
    if (!body) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "There is no work to spread");
    } else if (world->work_item) {
        for (uint32_t i = 0; i < count; i++) body(world, i, state);
    } else {
        stoa_spread_range(world, 0, count, body, state);
    }
}

STOA_COLD bool stoa_wants_threads(const stoa_world *world) {
    for (uint32_t i = 0; i < stoa_record_count(world, SYSTEM); i++) {
        const stoa_system_record *system = stoa_record_at(world, SYSTEM, i);
        if (system->query && system->query->desc.parallel) return true;
    }
    return false;
}
