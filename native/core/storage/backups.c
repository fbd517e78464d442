// States are handed out as plain pointers, also to code that must not write them: presentation, and parallel bodies.
// So they are backed up first, and what such code has written is undone before the simulation can see it.
#include "storage.h"

static uint64_t *backup_of(const stoa_resource *resource) {
    return (uint64_t *)((uint8_t *)resource->value + stoa_align(resource->kind->size));
}

static void back_up(stoa_resource **backed_up, stoa_resource *resource) {
    if (resource->backed_up || !resource->kind) return;
    memcpy(backup_of(resource), resource->value, stoa_align(resource->kind->size));
    resource->next_backed_up = *backed_up;
    *backed_up = resource;
    __atomic_store_n(&resource->backed_up, true, __ATOMIC_RELEASE);
}

// Unlike memcmp(), this is vectorised, and a state may be a whole map.
static bool was_written(const stoa_resource *resource) {
    const uint64_t *backup = backup_of(resource);
    uint64_t differs = 0;
    for (size_t i = 0, count = stoa_align(resource->kind->size) / sizeof differs; i < count; i++) {
        uint64_t word;
        memcpy(&word, (const uint8_t *)resource->value + i * sizeof word, sizeof word);
        differs |= word ^ backup[i];
    }
    return differs;
}

const stoa_resource *stoa_undo_writes(stoa_resource *backed_up) {
    const stoa_resource *written = NULL;
    for (stoa_resource *resource = backed_up; resource; resource = resource->next_backed_up) {
        if (!was_written(resource)) continue;
        memcpy(resource->value, backup_of(resource), stoa_align(resource->kind->size));
        written = resource;
    }
    return written;
}

void stoa_drop_backups(stoa_resource **backed_up) {
    for (; *backed_up; *backed_up = (*backed_up)->next_backed_up) (*backed_up)->backed_up = false;
}

// A large state is backed up and shared.
STOA_COLD static void *lend_to_item(stoa_work_item *work_item, stoa_resource *resource) {
    for (uint32_t i = 0; i < work_item->loan_count; i++) {
        if (work_item->loans[i].state == resource) return work_item->loans[i].copy;
    }
    uint32_t size = resource->view.role == stoa_role_state ? resource->kind->size : UINT32_MAX;
    if (work_item->loan_count < STOA_MOST_LOANS && size <= STOA_MAX_CELL_BYTES &&
        size <= STOA_LOAN_BYTES - work_item->lent_bytes) {
        uint32_t at = work_item->loan_count++;
        work_item->loans[at].state = resource;
        work_item->loans[at].copy = memcpy(work_item->copies + work_item->lent_bytes, resource->value, size);
        work_item->lent_bytes += (uint32_t)stoa_align(size);
        return work_item->loans[at].copy;
    }
    if (resource->kind && !__atomic_load_n(&resource->backed_up, __ATOMIC_ACQUIRE)) {
        stoa_lock(work_item->shared);
        back_up(&work_item->shared->list, resource);
        stoa_unlock(work_item->shared);
    }
    return resource->value;
}

void *stoa_lend(stoa_world *world, stoa_resource *resource) {
    if (STOA_UNLIKELY(world->work_item)) return lend_to_item(world->work_item, resource);
    if (world->phase == STOA_PRESENTATION && resource->hashed) back_up(&world->backed_up, resource);
    return resource->value;
}
