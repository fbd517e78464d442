// Change queries. A watcher keeps a mirror from nothing but what it is told, which must then be what its query selects.
#include "model.h"

#include <stdio.h>

typedef struct watcher {
    selection chosen;
    char check_name[16];
    uint32_t count;
    struct reflection {
        stoa_entity handle;
        int64_t values[MOST_TERMS];
    } mirror[MOST_SLOTS];
} watcher;

static watcher watchers[WATCHERS];

static void take_changes(stoa_world *world, const stoa_chunk *it) {
    watcher *self = stoa_user(world);
    bool added = it->change == STOA_REF(stoa_added), removed = it->change == STOA_REF(stoa_removed);
    for (uint32_t row = 0; row < it->count; row++) {
        struct reflection *seen = &self->mirror[(uint32_t)it->entities[row]];
        CHECK_EQUAL(seen->handle, added ? 0 : it->entities[row]);
        bool differs = false;
        for (uint32_t term = 0; term < self->chosen.term_count; term++) {
            int64_t value = read_row(self->chosen.columns[term], it->columns[term], row);
            differs |= value != seen->values[term];
            seen->values[term] = value;
        }
        CHECK(added || differs != removed);
        seen->handle = removed ? 0 : it->entities[row];
        self->count += added - removed;
    }
}

static void check_mirror(stoa_world *world, const stoa_chunk *it STOA_UNUSED_) {
    const watcher *self = stoa_user(world);
    uint32_t count = 0;
    for (uint32_t i = 0; i < model.count; i++) {
        const thing *each = nth_thing(i);
        if (!matches(&self->chosen, each)) continue;
        const struct reflection *seen = &self->mirror[(uint32_t)each->handle];
        CHECK_EQUAL(seen->handle, each->handle);
        for (uint32_t term = 0; term < self->chosen.term_count; term++) {
            CHECK_EQUAL(seen->values[term], each->row[self->chosen.columns[term]].settled);
        }
        count++;
    }
    CHECK_EQUAL(self->count, count);
}

void make_watcher(uint32_t index, stoa_phase phase, stoa_system made[2]) {
    static const stoa_change *const changes[] = {STOA_REF(stoa_added), STOA_REF(stoa_changed), STOA_REF(stoa_removed),
                                                 NULL};
    watcher *self = memset(&watchers[index], 0, sizeof *self);
    make_selection(&self->chosen, "watch", index, true);
    self->chosen.query.changes = changes;
    (void)snprintf(self->check_name, sizeof self->check_name, "check%u", index);
    made[0] = (stoa_system){self->chosen.name, phase, self->chosen.query, take_changes, .user = self};
    made[1] = (stoa_system){self->check_name, phase, .run = check_mirror, .user = self};
}
