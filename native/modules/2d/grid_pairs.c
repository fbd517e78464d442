// Pairs are found in three stages, each for many entries at once: their runs, what they touch in those, and the visits.
// One loop for all would be full of branches that the processor can't predict.
#include "grid_index.h"

enum {
    MOST_WAITING = 128
};

typedef struct pairing {
    stoa_world *world;
    stoa_grid_filter first, second;
    stoa_grid_pair_hook *visit;
    void *state;
    bool alike; ///< the filters, so that each pair need only be sought from its first entry
    uint32_t seeker, run_count;
    struct pairing_run {
        uint32_t seeker, at, end;
    } runs[MOST_WAITING];
    struct contact {
        uint32_t seeker, found;
    } contacts[MOST_WAITING + STOA_LANES];
} pairing;

static area area_of(const grid_entry *seeker) {
    stoa_vec2 centre = {seeker->hit.x, seeker->hit.y};
    return (area){centre, centre, seeker->hit.radius};
}

STOA_NOINLINE static void visit_contacts(const stoa_grid_index *grid, const pairing *pairs, uint32_t count) {
    for (const struct contact *each = pairs->contacts, *end = each + count; each != end; each++) {
        const grid_entry *a = &grid->entries[each->seeker], *b = &grid->entries[each->found];
        if (!passes(b, &pairs->second) || a->scene != b->scene) continue;
        // Two that pass both filters are each found from the other.
        if (b <= a && passes(b, &pairs->first) && passes(a, &pairs->second)) continue;
        if (stoa_is_alive_(pairs->world, a->hit.entity) && stoa_is_alive_(pairs->world, b->hit.entity))
            pairs->visit(pairs->world, &a->hit, &b->hit, pairs->state);
    }
}

STOA_NOINLINE static void find_contacts(const stoa_grid_index *grid, pairing *pairs) {
    const grid_entry *entries = grid->entries;
    for (uint32_t index = 0, tested = 0, run_count = pairs->run_count; index < run_count;) {
        uint32_t count = 0;
        while (index < run_count && count < MOST_WAITING) {
            const struct pairing_run run = pairs->runs[index];
            const area around = area_of(&entries[run.seeker]);
            const uint32_t at = run.at + tested, lanes = touching(&around, &entries[at], run.end - at);
            for (uint32_t lane = 0; lane < STOA_LANES; lane++) {
                pairs->contacts[count] = (struct contact){run.seeker, at + lane};
                count += lanes >> lane & 1;
            }
            const uint32_t ended = at + STOA_LANES >= run.end;
            index += ended;
            tested = (tested + STOA_LANES) & (ended - 1);
        }
        visit_contacts(grid, pairs, count);
    }
    pairs->run_count = 0;
}

STOA_INLINE void list_run(const stoa_grid_index *grid, void *context, uint32_t at, uint32_t end) {
    pairing *pairs = context;
    const uint32_t least = pairs->alike ? pairs->seeker + 1 : 0;
    if (at < least) at = least;
    pairs->runs[pairs->run_count] = (struct pairing_run){pairs->seeker, at, end};
    pairs->run_count += at < end;
    if (STOA_UNLIKELY(pairs->run_count == MOST_WAITING)) find_contacts(grid, pairs);
}

void stoa_grid_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second, stoa_grid_pair_hook *visit,
                     void *state) {
    const stoa_grid_index *grid = visit ? stoa_grid_of(world) : NULL;
    if (!grid) return;
    pairing pairs = {.world = world, .first = first, .second = second, .visit = visit, .state = state};
    pairs.alike = first.layers == second.layers && first.scene == second.scene && first.except == second.except;
    for (uint32_t i = 0; i < grid->count; i++) {
        if (!passes(&grid->entries[i], &first)) continue;
        const area around = area_of(&grid->entries[pairs.seeker = i]);
        each_run(grid, &around, second.layers, list_run, &pairs);
    }
    find_contacts(grid, &pairs);
}
