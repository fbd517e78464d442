// Composes each WorldTransform from the Transforms above it. A walk meets shallower chunks first, so one pass does it
// for all but the deepest entities, which share chunks with their parents. The previous pose is a column of the same
// row, so it follows the entity wherever its row moves, and a new entity starts with none.
//
// Much of this copies nothing: a root's world pose shares the pages of its Transform, and a previous pose takes over
// those of the current one.
#include "bundles.h"
#include "jumps.h"
#include "poses.h"
#include "small.h"
#include "stoa/layers.h"

enum {
    PARTS = 5,
    BATCH = 512, // few enough rows that their parents' poses stay in the fastest cache
};

static const stoa_field *const local_parts[PARTS + 1] = {
    STOA_COLUMN(Transform.x), STOA_COLUMN(Transform.y), STOA_COLUMN(Transform.rotation), STOA_COLUMN(Transform.scale_x),
    STOA_COLUMN(Transform.scale_y)};
static const stoa_field *const current_parts[PARTS + 1] = {
    STOA_COLUMN(WorldTransform.x), STOA_COLUMN(WorldTransform.y), STOA_COLUMN(WorldTransform.rotation),
    STOA_COLUMN(WorldTransform.scale_x), STOA_COLUMN(WorldTransform.scale_y)};
static const stoa_field *const previous_parts[PARTS + 1] = {
    STOA_COLUMN(WorldTransform.previous_x), STOA_COLUMN(WorldTransform.previous_y),
    STOA_COLUMN(WorldTransform.previous_rotation), STOA_COLUMN(WorldTransform.previous_scale_x),
    STOA_COLUMN(WorldTransform.previous_scale_y)};

typedef struct stoa_place_stamps {
    uint64_t last;      ///< stoa_stamp() in the last run
    bool shallow, deep; ///< this run has found that such entities may have moved
    bool children;      ///< and that some with a parent have
} stoa_place_stamps;
STOA_SCRATCH(stoa_place_stamps, NULL);

STOA_SMALL static bool pose_changed(const stoa_chunk *it, const stoa_field *const *parts, uint64_t stamp) {
    while (*parts && !stoa_changed_since(it, *parts, stamp)) parts++;
    return *parts;
}

STOA_PASS(stoa_share_poses, Transform) {
    stoa_place_stamps *stamps = it.state;
    for (int part = 0; part < PARTS; part++) {
        if (it.dt > 0) stoa_share_column(world, &it, previous_parts[part], current_parts[part], STOA_READ);
        if (!it.depth) stoa_share_column(world, &it, current_parts[part], local_parts[part], STOA_PENDING);
    }
    if (!it.depth && !stamps->shallow) stamps->shallow = pose_changed(&it, local_parts, stamps->last);
}

STOA_SMALL static bool at_rest(stoa_world *world, const stoa_chunk *it) {
    stoa_place_stamps *stamps = it->state;
    bool moved = pose_changed(it, local_parts, stamps->last);
    if (it->depth == STOA_DEEP) {
        // These are each other's ancestors, so placing them would look like a reason to place them again.
        stamps->deep |= moved || stamps->shallow || stoa_inherited_changed_since(world, it, local_parts, stamps->last);
        return true;
    }
    moved = moved || stoa_inherited_changed_since(world, it, current_parts, stamps->last);
    stamps->shallow |= moved;
    return !moved;
}

STOA_PASS(stoa_place_children, Transform, (pending, Transform, x, local_x), (pending, Transform, y, local_y),
          (pending, Transform, rotation, local_rotation), (pending, Transform, scale_x, local_scale_x),
          (pending, Transform, scale_y, local_scale_y), (overwrite_, WorldTransform, x),
          (overwrite_, WorldTransform, y), (overwrite_, WorldTransform, rotation),
          (overwrite_, WorldTransform, scale_x), (overwrite_, WorldTransform, scale_y), .children = true,
          .skip = at_rest) {
    float above[PARTS][BATCH];
    ((stoa_place_stamps *)it.state)->children = true;
    for (size_t first = 0; first < it.count; first += BATCH) {
        size_t count = it.count - first < BATCH ? it.count - first : BATCH;
        stoa_gather_inherited(world, &it, (uint32_t)first, (uint32_t)count, current_parts,
                              (void *[]){above[0], above[1], above[2], above[3], above[4]});
        for (size_t i = 0, row = first; i < count; i++, row++) {
            stoa_pose pose = stoa_compose(
                (stoa_pose){above[0][i], above[1][i], above[2][i], above[3][i], above[4][i]},
                (stoa_pose){local_x[row], local_y[row], local_rotation[row], local_scale_x[row], local_scale_y[row]});
            next_x[row] = pose.x;
            next_y[row] = pose.y;
            next_rotation[row] = pose.rotation;
            next_scale_x[row] = pose.scale_x;
            next_scale_y[row] = pose.scale_y;
        }
    }
}

STOA_SMALL static void place_entity(stoa_world *world, stoa_entity entity) {
    stoa_entity above = stoa_placed_ancestor(world, entity);
    stoa_pose pose = stoa_compose(above ? STOA_POSE_OF(stoa_pending, world, above, WorldTransform) : STOA_IDENTITY,
                                  STOA_POSE_OF(stoa_pending, world, entity, Transform));
    const float parts[PARTS] = {pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y};
    for (int part = 0; part < PARTS; part++)
        *(float *)stoa_update_cell(world, entity, current_parts[part]) = parts[part];
}

static bool is_shallow(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    return it->depth < STOA_DEEP;
}

STOA_PASS(stoa_place_deep, Transform, .skip = is_shallow) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_entity top = it.entities[i], above = stoa_placed_ancestor(world, top);
        if (above && stoa_depth_of(world, above) == STOA_DEEP) continue;
        for (stoa_entity at = top; at; at = stoa_next_below(world, top, at)) {
            if (stoa_has(world, at, Transform)) place_entity(world, at);
        }
    }
}

// A late system may just have set one, which is not among the settled values.
STOA_SMALL static bool may_be_flagged(stoa_world *world, const stoa_chunk *it, const stoa_field *flag) {
    return stoa_changed_since(it, flag, stoa_stamp(world)) ||
           stoa_next_flag(stoa_peek(it, flag), 0, it->count) < it->count;
}

STOA_SMALL static bool has_no_exception(stoa_world *world, const stoa_chunk *it) {
    if (may_be_flagged(world, it, STOA_COLUMN(WorldTransform.fresh))) return false;
    if (it->dt > 0) return !may_be_flagged(world, it, STOA_COLUMN(WorldTransform.edited));
    return !pose_changed(it, current_parts, stoa_stamp(world));
}

STOA_SMALL static void copy_pose(float *const *to, const float *const *from, uint32_t row) {
    for (int part = 0; part < PARTS; part++) to[part][row] = from[part][row];
}

STOA_SMALL static bool same_pose(const float *const *a, const float *const *b, uint32_t row) {
    bool same = true;
    for (int part = 0; part < PARTS; part++) same = same && a[part][row] == b[part][row];
    return same;
}

// Mends the previous poses of the rows for which that is not the current one of a step ago.
STOA_PASS(stoa_mend_previous, Transform, (pending, WorldTransform, x), (pending, WorldTransform, y),
          (pending, WorldTransform, rotation), (pending, WorldTransform, scale_x), (pending, WorldTransform, scale_y),
          (update, WorldTransform, previous_x), (update, WorldTransform, previous_y),
          (update, WorldTransform, previous_rotation), (update, WorldTransform, previous_scale_x),
          (update, WorldTransform, previous_scale_y), (update, WorldTransform, fresh), (update, WorldTransform, edited),
          .skip = has_no_exception, .postpones_ = true) {
    const float *current[PARTS] = {x, y, rotation, scale_x, scale_y}, *settled[PARTS];
    float *previous[PARTS] = {previous_x, previous_y, previous_rotation, previous_scale_x, previous_scale_y};
    for (int part = 0; part < PARTS; part++) {
        settled[part] = stoa_peek(&it, (it.dt > 0 ? previous_parts : current_parts)[part]);
    }
    if (it.dt > 0) {
        STOA_EACH_FLAG(row, edited, it.count) {
            copy_pose(previous, settled, row);
            stoa_bits_set(edited, row, false);
        }
    } else {
        // How often this runs between two steps depends on timing, so the next step must come out as if it never had.
        for (uint32_t row = 0; row < it.count; row++) {
            if (stoa_bits_get(fresh, row) || stoa_bits_get(edited, row) || same_pose(current, settled, row)) continue;
            copy_pose(previous, settled, row);
            stoa_bits_set(edited, row, true);
        }
    }
    STOA_EACH_FLAG(row, fresh, it.count) {
        copy_pose(previous, current, row);
        if (it.dt > 0) stoa_bits_set(fresh, row, false);
    }
}

STOA_SMALL static bool keeps_its_scale(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    return !pose_changed(it, local_parts + 3, ((stoa_place_stamps *)it->state)->last);
}

// Drawing takes no scale through zero. That leaves the children of what turns round, which jump to its other side.
STOA_PASS(stoa_note_turns, Transform, (pending, WorldTransform, scale_x), (pending, WorldTransform, scale_y),
          (pending, WorldTransform, previous_scale_x), (pending, WorldTransform, previous_scale_y),
          .skip = keeps_its_scale) {
    for (uint32_t i = 0; i < it.count; i++) {
        bool turned = scale_x[i] * previous_scale_x[i] < 0 || scale_y[i] * previous_scale_y[i] < 0;
        if (turned && stoa_first_child(world, it.entities[i])) stoa_note_jump(world, it.entities[i], 0);
    }
}

STOA_TASK(stoa_place, .phases = STOA_LATE, .state = STOA_KIND(stoa_place_stamps)) {
    stoa_place_stamps *stamps = it.state;
    stoa_run(world, stoa_share_poses, stamps);
    stoa_run(world, stoa_place_children, stamps);
    if (stamps->deep) stoa_run(world, stoa_place_deep, NULL);
    stoa_run(world, stoa_mend_previous, NULL);
    if (it.dt > 0 && (stamps->children || stamps->deep)) stoa_run(world, stoa_note_turns, stamps);
    if (it.dt > 0) stoa_age_jumps(world);
    *stamps = (stoa_place_stamps){.last = stoa_stamp(world)};
}

STOA_BUNDLE(stoa_transforms, .components = STOA_LIST(Transform),
            .queries = STOA_LIST(stoa_share_poses, stoa_place_children, stoa_place_deep, stoa_mend_previous,
                                 stoa_note_turns),
            .systems = STOA_LIST(stoa_place));
