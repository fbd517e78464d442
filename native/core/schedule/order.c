// The order of the systems. They keep the order of their declaration, and where a constraint forbids that, it is the
// system that declared the constraint that moves: just ahead of its `.before`, or just behind its `.after`.
#include "schedule.h"

#include <stdio.h>

enum {
    PULLED = 1,
    AWAITED = 2
}; // how one system comes to precede another
enum {
    UNSEEN,
    OPEN,
    CLOSED,
    PLACED
};

typedef struct ordering {
    stoa_world *world;
    uint32_t count, placed;
    uint8_t *edges; ///< edges[later * count + earlier]
    uint8_t *marks;
} ordering;

static stoa_system_record *system_at(const ordering *order, uint32_t index) {
    return stoa_record_at(order->world, SYSTEM, index);
}

static bool add_edges(const ordering *order, const stoa_record *system, const char *const *names, bool before) {
    STOA_FOR_LIST(name, names) {
        const bool optional = **name == '?';
        const stoa_record *other = stoa_lookup_name(order->world, STOA_SORT_SYSTEM, *name + optional);
        if (!other && optional) continue;
        if (!other) {
            stoa_raise(order->world, STOA_ERROR_UNKNOWN_NAME, "%s is to run %s %s, but there is no such system",
                       system->name, before ? "before" : "after", *name);
            return false;
        }
        size_t later = before ? other->index : system->index, earlier = before ? system->index : other->index;
        order->edges[later * order->count + earlier] |= before ? PULLED : AWAITED;
    }
    return true;
}

typedef struct trail {
    uint32_t system;
    const struct trail *later;
} trail;

static void raise_cycle(const ordering *order, const trail *at) {
    char names[320];
    size_t length = 0;
    for (const trail *step = at; step && length < sizeof names; step = step->later) {
        length += (size_t)snprintf(names + length, sizeof names - length, "%s%s", step == at ? "" : " before ",
                                   system_at(order, step->system)->is.name);
        if (step != at && step->system == at->system) break;
    }
    stoa_raise(order->world, STOA_ERROR_SYSTEM_CYCLE, "The systems can't be ordered: %s", names);
}

static bool acyclic(const ordering *order, const trail *at) {
    if (order->marks[at->system] == OPEN) raise_cycle(order, at);
    if (order->marks[at->system] != UNSEEN) return order->marks[at->system] == CLOSED;
    order->marks[at->system] = OPEN;
    for (uint32_t i = 0; i < order->count; i++) {
        if (order->edges[at->system * order->count + i] && !acyclic(order, &(trail){i, at})) return false;
    }
    order->marks[at->system] = CLOSED;
    return true;
}

static bool ready(const ordering *order, uint32_t system) {
    for (uint32_t i = 0; i < order->count; i++) {
        uint8_t edge = order->marks[i] == PLACED ? 0 : order->edges[system * order->count + i];
        if (edge == AWAITED || (edge && !ready(order, i))) return false;
    }
    return true;
}

static void place_system(ordering *order, uint32_t system) {
    for (uint32_t i = 0; i < order->count; i++) {
        if (order->edges[system * order->count + i] && order->marks[i] != PLACED) place_system(order, i);
    }
    order->marks[system] = PLACED;
    system_at(order, system)->rank = order->placed++;
}

bool stoa_order_systems(stoa_world *world) {
    size_t count = stoa_record_count(world, SYSTEM), size = (count + 1) * count;
    uint8_t *memory = stoa_allocate(world, size);
    if (!memory) return false;
    ordering order = {world, (uint32_t)count, 0, memset(memory, 0, size), memory + count * count};

    bool sound = true;
    for (uint32_t i = 0; sound && i < count; i++) {
        const stoa_record *record = &system_at(&order, i)->is;
        const stoa_system *system = record->desc;
        if (system_at(&order, i)->unordered) continue;
        sound = add_edges(&order, record, system->before, true) && add_edges(&order, record, system->after, false);
    }
    for (uint32_t i = 0; sound && i < count; i++) sound = acyclic(&order, &(trail){i, NULL});
    while (sound && order.placed < count) {
        uint32_t next = 0;
        while (order.marks[next] == PLACED || !ready(&order, next)) next++;
        place_system(&order, next);
    }
    stoa_release(world, memory);
    world->schedule_changed = true;
    return sound;
}
