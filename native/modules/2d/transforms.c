// Composes each WorldTransform from the Transforms above it, as placing.h says.
#include "bundles.h"
#include "jumps.h"
#include "poses.h"
#include "small.h"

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

STOA_SMALL static void place_entity(stoa_world *world, stoa_entity entity, stoa_entity above) {
    stoa_pose pose = stoa_compose(above ? STOA_POSE_OF(stoa_pending, world, above, WorldTransform) : STOA_IDENTITY,
                                  STOA_POSE_OF(stoa_pending, world, entity, Transform));
    const float parts[PARTS] = {pose.x, pose.y, pose.rotation, pose.scale_x, pose.scale_y};
    for (int part = 0; part < PARTS; part++)
        *(float *)stoa_update_cell(world, entity, current_parts[part]) = parts[part];
}

const stoa_pose_layout stoa_layout_2d = {
    STOA_REF(Transform), local_parts, current_parts, previous_parts, PARTS, PARTS, STOA_COLUMN(WorldTransform.fresh),
    place_entity};

STOA_SCRATCH(stoa_place_stamps, NULL);

STOA_PASS(stoa_share_poses, Transform) {
    stoa_share_pose_pages(world, &it);
}

STOA_PASS(stoa_place_children, Transform, (pending, Transform, x, local_x), (pending, Transform, y, local_y),
          (pending, Transform, rotation, local_rotation), (pending, Transform, scale_x, local_scale_x),
          (pending, Transform, scale_y, local_scale_y), (overwrite_, WorldTransform, x),
          (overwrite_, WorldTransform, y), (overwrite_, WorldTransform, rotation),
          (overwrite_, WorldTransform, scale_x), (overwrite_, WorldTransform, scale_y), .children = true,
          .skip = stoa_children_at_rest) {
    float above[PARTS][BATCH];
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

STOA_PASS(stoa_place_deep, Transform) {
    stoa_place_deep_rows(world, &it);
}

STOA_PASS(stoa_mend_previous, Transform, (pending, WorldTransform, x), (pending, WorldTransform, y),
          (pending, WorldTransform, rotation), (pending, WorldTransform, scale_x), (pending, WorldTransform, scale_y),
          (update, WorldTransform, previous_x), (update, WorldTransform, previous_y),
          (update, WorldTransform, previous_rotation), (update, WorldTransform, previous_scale_x),
          (update, WorldTransform, previous_scale_y), (update, WorldTransform, fresh), (update, WorldTransform, edited),
          .skip = stoa_previous_is_right, .postpones_ = true) {
    stoa_mend_previous_rows(world, &it);
}

STOA_SMALL static bool keeps_its_scale(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    return !stoa_pose_changed(it, local_parts + 3, ((stoa_place_stamps *)it->state)->last);
}

// Drawing takes no scale through zero. That leaves the children of what turns round, which jump to its other side.
STOA_PASS(stoa_note_turns, Transform, (pending, WorldTransform, scale_x), (pending, WorldTransform, scale_y),
          (pending, WorldTransform, previous_scale_x), (pending, WorldTransform, previous_scale_y),
          .skip = keeps_its_scale) {
    uint32_t any = 0;
    for (uint32_t i = 0; i < it.count; i++)
        any |= (scale_x[i] * previous_scale_x[i] < 0) | (scale_y[i] * previous_scale_y[i] < 0);
    for (uint32_t i = 0; any && i < it.count; i++) {
        bool turned = scale_x[i] * previous_scale_x[i] < 0 || scale_y[i] * previous_scale_y[i] < 0;
        if (turned && stoa_first_child(world, it.entities[i])) stoa_note_jump(world, it.entities[i], 0);
    }
}

STOA_TASK(stoa_place, .phases = STOA_LATE, .state = STOA_KIND(stoa_place_stamps)) {
    stoa_place_stamps *stamps = it.state;
    stamps->layout = &stoa_layout_2d;
    stoa_run(world, stoa_share_poses, stamps);
    stoa_run(world, stoa_place_children, stamps);
    if (stamps->deep) stoa_run(world, stoa_place_deep, stamps);
    stoa_run(world, stoa_mend_previous, stamps);
    if (it.dt > 0 && (stamps->children || stamps->deep)) stoa_run(world, stoa_note_turns, stamps);
    if (it.dt > 0) stoa_age_jumps(world);
    *stamps = (stoa_place_stamps){.last = stoa_stamp(world)};
}

STOA_BUNDLE(stoa_transforms, .components = STOA_LIST(Transform),
            .queries = STOA_LIST(stoa_share_poses, stoa_place_children, stoa_place_deep, stoa_mend_previous,
                                 stoa_note_turns),
            .systems = STOA_LIST(stoa_place));
