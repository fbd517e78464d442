// Spreading work over threads. Each piece runs on a copy of the world's structure, so whatever a reading call notes
// there is the piece's own, and the calls that would change what the copies share can tell that they must not.
#include "kernel.h"

#include <stdio.h>

enum {
    MOST_LOANS = 16,
    LOAN_BYTES = 4096,
};

typedef struct piece_error {
    stoa_code code;
    char cause[320];
} piece_error;

// A piece that is running.
struct stoa_errand {
    piece_error error; ///< its first
    uint32_t loan_count, lent_bytes;
    struct {
        const stoa_kind *kind;
        const void *state;
        void *copy;
    } loans[MOST_LOANS];
    alignas(16) uint8_t copies[LOAN_BYTES];
};

typedef struct spreading {
    stoa_world world; ///< what each piece starts from
    stoa_spread_body *piece;
    void *state;
    bool locked;     ///< atomic: guards the two below
    uint32_t failed; ///< the lowest index that had an error
    piece_error error;
} spreading;

bool stoa_require_serial(stoa_world *world, const char *action) {
    return STOA_LIKELY(!world->errand) || stoa_wrong_phase(world, action);
}

void stoa_errand_raise(stoa_errand *errand, stoa_code code, const char *format, va_list arguments) {
    if (errand->error.code) return;
    errand->error.code = code;
    (void)vsnprintf(errand->error.cause, sizeof errand->error.cause, format, arguments);
}

void *stoa_errand_lend(stoa_errand *errand, const stoa_kind *kind, void *state) {
    for (uint32_t i = 0; i < errand->loan_count; i++) {
        if (errand->loans[i].state == state) return errand->loans[i].copy;
    }
    bool room = errand->loan_count < MOST_LOANS && kind->size <= LOAN_BYTES - errand->lent_bytes;
    if (!room || kind->size > STOA_MAX_CELL_BYTES) return state;
    uint32_t at = errand->loan_count++;
    errand->loans[at].kind = kind;
    errand->loans[at].state = state;
    errand->loans[at].copy = memcpy(errand->copies + errand->lent_bytes, state, kind->size);
    errand->lent_bytes += (uint32_t)stoa_align(kind->size);
    return errand->loans[at].copy;
}

STOA_COLD static void run_errand(void *job, uint32_t index) {
    spreading *all = job;
    stoa_errand errand;
    errand.error.code = STOA_OK;
    errand.loan_count = errand.lent_bytes = 0;
    stoa_world world = all->world;
    world.errand = &errand;
    all->piece(&world, index, all->state);

    for (uint32_t i = 0; i < errand.loan_count; i++) {
        const stoa_kind *kind = errand.loans[i].kind;
        if (memcmp(errand.loans[i].copy, errand.loans[i].state, kind->size) == 0) continue;
        stoa_raise(&world, STOA_ERROR_IN_PARALLEL, "Can't write the state %s in parallel", kind->name);
    }
    if (!errand.error.code) return;
    while (__atomic_test_and_set(&all->locked, __ATOMIC_ACQUIRE)) continue;
    if (index < all->failed) {
        all->failed = index;
        all->error = errand.error;
    }
    __atomic_clear(&all->locked, __ATOMIC_RELEASE);
}

// Does beforehand what counts, cursors and walks would otherwise do at their first use.
STOA_COLD static bool prepare_queries(stoa_world *world) {
    for (uint32_t i = 0; i < stoa_record_count(world, COMPONENT); i++) {
        world->vital = true;
        bool compiled = stoa_component_query(world, stoa_record_at(world, COMPONENT, i));
        world->vital = false;
        if (!compiled) return false;
    }
    for (uint32_t i = 0; i < world->registry.matchers.count; i++) {
        if (!stoa_query_refresh(world, world->registry.matchers.items[i])) return false;
    }
    return true;
}

// The reader's thread writes to the link, so that is left out.
static void copy_for_pieces(stoa_world *copy, const stoa_world *world) {
    size_t link = offsetof(stoa_world, link), rest = link + sizeof world->link;
    memcpy(copy, world, link);
    memset(&copy->link, 0, sizeof copy->link);
    memcpy((uint8_t *)copy + rest, (const uint8_t *)world + rest, sizeof *world - rest);
    copy->rights = STOA_MAY_READ;
    copy->started = copy->busy = true;
    copy->editing = false;
    copy->call = NULL;
    copy->first_error.code = STOA_OK;
}

STOA_COLD void stoa_spread(stoa_world *world, uint32_t count, stoa_spread_body *piece, void *state) {
    if (!piece) stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "There is no work to spread");
    if (!piece || !count) return;
    if (world->errand) {
        for (uint32_t i = 0; i < count; i++) piece(world, i, state);
        return;
    }
    if (!prepare_queries(world)) return;
    spreading all = {.piece = piece, .state = state, .failed = count};
    copy_for_pieces(&all.world, world);
    if (world->threads.run) {
        world->threads.run(world->threads.user, count, run_errand, &all);
    } else {
        for (uint32_t i = 0; i < count; i++) run_errand(&all, i);
    }
    if (all.error.code) stoa_raise(world, all.error.code, "%s", all.error.cause);
}

STOA_COLD bool stoa_wants_threads(const stoa_world *world) {
    for (uint32_t i = 0; i < stoa_record_count(world, SYSTEM); i++) {
        const stoa_system_record *system = stoa_record_at(world, SYSTEM, i);
        if (system->query && system->query->desc.parallel) return true;
    }
    return false;
}
