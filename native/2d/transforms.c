// Composes each WorldTransform from the Transforms above it. A walk meets shallower chunks first, so one pass does it
// for all but the deepest entities, which share chunks with their parents. The previous pose is a column of the same
// row, so it follows the entity wherever its row moves, and a new entity starts with none.
#include "bundles.h"
#include "poses.h"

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

typedef struct stoa_place_stamps {
    uint64_t last, before_last; ///< stoa_stamp() in the last two steps
    bool shallow, deep;         ///< this run has found that such entities may have moved
} stoa_place_stamps;
STOA_SCRATCH(stoa_place_stamps, NULL);

// A chunk that has not moved for two steps has its current and previous poses right already.
static bool at_rest(stoa_world *world, const stoa_chunk *it) {
    stoa_place_stamps *stamps = it->state;
    bool moved = false;
    for (int part = 0; part < PARTS; part++) {
        moved = moved || stoa_changed_since(it, terms[LOCAL + part].column, stamps->before_last);
    }
    if (it->depth == STOA_DEEP) {
        // These are each other's ancestors, so placing them would look like a reason to place them again.
        stamps->deep |= moved || stamps->shallow ||
                        stoa_inherited_changed_since(world, it, STOA_COLUMN(Transform.x), stamps->before_last);
        return true;
    }
    if (!moved && it->depth) {
        moved = stoa_inherited_changed_since(world, it, STOA_COLUMN(WorldTransform.x), stamps->before_last);
    }
    stamps->shallow |= moved;
    return !moved;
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

static void remember_after_step(const stoa_chunk *it) {
    stoa_words_u1 *fresh = it->columns[FRESH], *edited = it->columns[EDITED];
    copy_pose(it->columns + PREVIOUS, it->inputs + CURRENT, 0, it->count);
    STOA_EACH_FLAG(row, edited, it->count) {
        copy_pose(it->columns + PREVIOUS, it->inputs + PREVIOUS, row, 1);
        stoa_bits_set(edited, row, false);
    }
    STOA_EACH_FLAG(row, fresh, it->count) {
        copy_pose(it->columns + PREVIOUS, it->columns + CURRENT, row, 1);
        stoa_bits_set(fresh, row, false);
    }
}

// How often this runs between two steps depends on timing, so the next step must come out as if it never had.
static void remember_while_paused(const stoa_chunk *it) {
    stoa_words_u1 *fresh = it->columns[FRESH], *edited = it->columns[EDITED];
    copy_pose(it->columns + PREVIOUS, it->inputs + PREVIOUS, 0, it->count);
    for (uint32_t row = 0; row < it->count; row++) {
        if (stoa_bits_get(fresh, row)) {
            copy_pose(it->columns + PREVIOUS, it->columns + CURRENT, row, 1);
        } else if (!stoa_bits_get(edited, row) && !same_pose(it->columns + CURRENT, it->inputs + CURRENT, row)) {
            copy_pose(it->columns + PREVIOUS, it->inputs + CURRENT, row, 1);
            stoa_bits_set(edited, row, true);
        }
    }
}

// Writes the previous poses, once the current ones are out.
static void remember(const stoa_chunk *it) {
    (it->dt > 0 ? remember_after_step : remember_while_paused)(it);
}

// Few enough rows that their parents' poses stay in the fastest cache.
enum {
    BATCH = 256
};

typedef float pose_batch[PARTS][BATCH];

// It works in place, on arrays of a fixed length, so that the compiler makes SIMD of it with no checks for overlap.
static void compose_batch(pose_batch *restrict parents, pose_batch *restrict locals, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        stoa_pose parent = {(*parents)[0][i], (*parents)[1][i], (*parents)[2][i], (*parents)[3][i], (*parents)[4][i]};
        stoa_pose local = {(*locals)[0][i], (*locals)[1][i], (*locals)[2][i], (*locals)[3][i], (*locals)[4][i]};
        stoa_pose pose = stoa_compose(parent, local);
        (*locals)[0][i] = pose.x;
        (*locals)[1][i] = pose.y;
        (*locals)[2][i] = pose.rotation;
        (*locals)[3][i] = pose.scale_x;
        (*locals)[4][i] = pose.scale_y;
    }
}

static void place_children(stoa_world *world, const stoa_chunk *it) {
    pose_batch parents, poses;
    const stoa_field *columns[PARTS + 1] = {0};
    void *gathered[PARTS];
    for (int part = 0; part < PARTS; part++) {
        columns[part] = terms[CURRENT + part].column;
        gathered[part] = parents[part];
    }
    for (uint32_t first = 0; first < it->count; first += BATCH) {
        uint32_t count = it->count - first < BATCH ? it->count - first : BATCH;
        stoa_gather_inherited(world, it, first, count, columns, gathered);
        for (int part = 0; part < PARTS; part++) {
            memcpy(poses[part], (const float *)it->columns[LOCAL + part] + first, count * sizeof(float));
        }
        compose_batch(&parents, &poses, count);
        for (int part = 0; part < PARTS; part++) {
            memcpy((float *)it->columns[CURRENT + part] + first, poses[part], count * sizeof(float));
        }
    }
}

static void place_chunk(stoa_world *world, const stoa_chunk *it) {
    if (it->depth) {
        place_children(world, it);
    } else {
        copy_pose(it->columns + CURRENT, it->columns + LOCAL, 0, it->count);
    }
    remember(it);
}

STOA_QUERY(stoa_moving, .of = STOA_REF(Transform), .terms = terms, .skip = at_rest, .run = place_chunk);

// Places one entity by handle, as a chunk of one row.
static void place_entity(stoa_world *world, stoa_entity entity) {
    stoa_entity above = stoa_placed_ancestor(world, entity);
    stoa_pose pose = stoa_compose(above ? STOA_POSE_OF(stoa_pending, world, above, WorldTransform) : STOA_IDENTITY,
                                  STOA_POSE_OF(stoa_pending, world, entity, Transform));
    const float parts[PARTS] = {pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y};
    stoa_words_u1 fresh = {stoa_pending(world, entity, WorldTransform.fresh)};
    stoa_words_u1 edited = {stoa_pending(world, entity, WorldTransform.edited)};
    float old[FRESH];
    void *columns[] = {[FRESH] = &fresh, [EDITED] = &edited}, *inputs[FRESH] = {0};
    for (int term = CURRENT; term < FRESH; term++) {
        float *cell = columns[term] = stoa_update_cell(world, entity, terms[term].column);
        old[term] = *cell;
        inputs[term] = &old[term];
        if (term < PREVIOUS) *cell = parts[term - CURRENT];
    }
    remember(&(stoa_chunk){.count = 1, .dt = stoa_dt(world), .columns = columns, .inputs = inputs});
    stoa_set(world, entity, WorldTransform.fresh, fresh.word);
    stoa_set(world, entity, WorldTransform.edited, edited.word);
}

static bool is_shallow(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    return it->depth < STOA_DEEP;
}

STOA_PASS(stoa_place_deep, Transform, .skip = is_shallow) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_entity top = it.entities[i], above = stoa_placed_ancestor(world, top);
        if (above && stoa_depth(world, above) == STOA_DEEP) continue;
        for (stoa_entity at = top; at; at = stoa_next_below(world, top, at)) {
            if (stoa_has(world, at, Transform)) place_entity(world, at);
        }
    }
}

STOA_TASK(stoa_place, .phases = STOA_LATE, .state = STOA_KIND(stoa_place_stamps)) {
    stoa_place_stamps *stamps = it.state;
    stamps->shallow = stamps->deep = false;
    stoa_run(world, stoa_moving, stamps);
    if (stamps->deep) stoa_run(world, stoa_place_deep, NULL);
    if (it.dt > 0) *stamps = (stoa_place_stamps){.last = stoa_stamp(world), .before_last = stamps->last};
}

STOA_BUNDLE(stoa_transforms, .components = STOA_LIST(Transform), .queries = STOA_LIST(stoa_moving, stoa_place_deep),
            .systems = STOA_LIST(stoa_place));
