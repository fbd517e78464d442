// Keeps each WorldTransform in step with its Transform. The previous pose is a column of the same row, so it follows
// the entity wherever its row moves, and a new entity starts with none.
#include "bundles.h"

// The system's terms: three poses of five parts each, then two flags.
enum {
    PARTS = 5,
    LOCAL = 0,
    CURRENT = PARTS,
    PREVIOUS = 2 * PARTS,
    FRESH = 3 * PARTS,
    EDITED
};

static const stoa_term terms[] = {
    {.column = STOA_COLUMN(Transform.x), .access = STOA_PENDING},
    {.column = STOA_COLUMN(Transform.y), .access = STOA_PENDING},
    {.column = STOA_COLUMN(Transform.rotation), .access = STOA_PENDING},
    {.column = STOA_COLUMN(Transform.scale_x), .access = STOA_PENDING},
    {.column = STOA_COLUMN(Transform.scale_y), .access = STOA_PENDING},
    {.column = STOA_COLUMN(WorldTransform.x), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.y), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.rotation), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.scale_x), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.scale_y), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.previous_x), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.previous_y), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.previous_rotation), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.previous_scale_x), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.previous_scale_y), .access = STOA_REWRITE},
    {.column = STOA_COLUMN(WorldTransform.fresh), .access = STOA_UPDATE},
    {.column = STOA_COLUMN(WorldTransform.edited), .access = STOA_UPDATE},
    {0},
};

// stoa_stamp() in the last two steps.
typedef struct stoa_place_stamps {
    uint64_t last, before_last;
} stoa_place_stamps;
STOA_SCRATCH(stoa_place_stamps, NULL);

// A chunk that has not moved for two steps has all three poses equal already.
static bool at_rest(stoa_world *world, const stoa_chunk *it) {
    uint64_t since = stoa_state(world, stoa_place_stamps)->before_last;
    for (int part = 0; part < PARTS; part++) {
        if (stoa_changed_since(it, terms[LOCAL + part].column, since)) return false;
    }
    return true;
}

static void copy_pose(void *const *to, void *const *from, uint32_t first, uint32_t count) {
    for (int part = 0; part < PARTS; part++) {
        memcpy((float *)to[part] + first, (const float *)from[part] + first, count * sizeof(float));
    }
}

static bool same_pose(void *const *a, void *const *b, uint32_t row) {
    bool same = true;
    for (int part = 0; part < PARTS; part++) {
        same = same && ((const float *)a[part])[row] == ((const float *)b[part])[row];
    }
    return same;
}

static void place_after_step(const stoa_chunk *it) {
    stoa_words_u1 *fresh = it->columns[FRESH], *edited = it->columns[EDITED];
    copy_pose(it->columns + PREVIOUS, it->inputs + CURRENT, 0, it->count);
    STOA_EACH_FLAG(row, edited, it->count) {
        copy_pose(it->columns + PREVIOUS, it->inputs + PREVIOUS, row, 1);
        stoa_bits_set(edited, row, false);
    }
    STOA_EACH_FLAG(row, fresh, it->count) {
        copy_pose(it->columns + PREVIOUS, it->columns + LOCAL, row, 1);
        stoa_bits_set(fresh, row, false);
    }
}

// How often this runs between two steps depends on timing, so the next step must come out as if it never had.
static void place_while_paused(const stoa_chunk *it) {
    stoa_words_u1 *fresh = it->columns[FRESH], *edited = it->columns[EDITED];
    copy_pose(it->columns + PREVIOUS, it->inputs + PREVIOUS, 0, it->count);
    for (uint32_t row = 0; row < it->count; row++) {
        if (stoa_bits_get(fresh, row)) {
            copy_pose(it->columns + PREVIOUS, it->columns + LOCAL, row, 1);
        } else if (!stoa_bits_get(edited, row) && !same_pose(it->columns + LOCAL, it->inputs + CURRENT, row)) {
            copy_pose(it->columns + PREVIOUS, it->inputs + CURRENT, row, 1);
            stoa_bits_set(edited, row, true);
        }
    }
}

static void place_chunk(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    if (it->dt > 0) {
        place_after_step(it);
    } else {
        place_while_paused(it);
    }
    copy_pose(it->columns + CURRENT, it->columns + LOCAL, 0, it->count);
}

STOA_QUERY(stoa_moving, .of = STOA_REF(Transform), .terms = terms, .skip = at_rest, .run = place_chunk);

STOA_TASK(stoa_place, .phases = STOA_LATE, .state = STOA_KIND(stoa_place_stamps)) {
    stoa_run(world, stoa_moving, NULL);
    if (it.dt > 0) {
        stoa_place_stamps *stamps = it.state;
        *stamps = (stoa_place_stamps){.last = stoa_stamp(world), .before_last = stamps->last};
    }
}

STOA_BUNDLE(stoa_transforms, .components = STOA_LIST(Transform), .queries = STOA_LIST(stoa_moving),
            .systems = STOA_LIST(stoa_place));
