// Composes each WorldTransform3D from the Transform3Ds above it, as ../2d/placing.h says.
#include "matrices.h"

#include "../2d/cameras.h"

enum {
    LOCAL_PARTS = 10,
    GATHERED = 256, // few enough rows that their parents' matrices stay in the fastest cache
};

#define OWN(name) STOA_COLUMN(Transform3D.name)
#define PLACED(name) STOA_COLUMN(WorldTransform3D.name)
static const stoa_field *const own_parts[LOCAL_PARTS + 1] = {
    OWN(x), OWN(y), OWN(z), OWN(qx), OWN(qy), OWN(qz), OWN(qw), OWN(scale_x), OWN(scale_y), OWN(scale_z)};
static const stoa_field *const placed_parts[STOA_MATRIX_PARTS + 1] = {PLACED(x),  PLACED(y),  PLACED(z),  PLACED(xx),
                                                                      PLACED(xy), PLACED(xz), PLACED(yx), PLACED(yy),
                                                                      PLACED(yz), PLACED(zx), PLACED(zy), PLACED(zz)};
static const stoa_field *const earlier_parts[STOA_MATRIX_PARTS + 1] = {
    PLACED(previous_x),  PLACED(previous_y),  PLACED(previous_z),  PLACED(previous_xx),
    PLACED(previous_xy), PLACED(previous_xz), PLACED(previous_yx), PLACED(previous_yy),
    PLACED(previous_yz), PLACED(previous_zx), PLACED(previous_zy), PLACED(previous_zz)};

typedef union matrix_members {
    stoa_matrix matrix;
    float of[STOA_MATRIX_PARTS];
} matrix_members;

typedef void *cell_reader(stoa_world *world, stoa_entity entity, const stoa_field *column, void *spare);

static matrix_members read_members(stoa_world *world, stoa_entity entity, const stoa_field *const *parts,
                                   cell_reader *read) {
    matrix_members members = {0};
    for (float *part = members.of; *parts; part++) *part = *(float *)read(world, entity, *parts++, part);
    return members;
}

static stoa_matrix own_matrix(stoa_world *world, stoa_entity entity, cell_reader *read) {
    matrix_members own = read_members(world, entity, own_parts, read);
    const float *p = own.of;
    return stoa_matrix_of((stoa_vec3){p[0], p[1], p[2]}, (stoa_quat){p[3], p[4], p[5], p[6]},
                          (stoa_vec3){p[7], p[8], p[9]});
}

static void place_one(stoa_world *world, stoa_entity entity, stoa_entity above) {
    matrix_members placed = {own_matrix(world, entity, stoa_pending_cell)};
    if (above) {
        placed.matrix =
            stoa_matrix_multiply(read_members(world, above, placed_parts, stoa_pending_cell).matrix, placed.matrix);
    }
    for (int part = 0; part < STOA_MATRIX_PARTS; part++)
        stoa_set_cell(world, entity, placed_parts[part], &placed.of[part]);
}

const stoa_pose_layout stoa_layout_3d = {STOA_REF(Transform3D), own_parts, placed_parts,  earlier_parts,
                                         STOA_MATRIX_PARTS,     3,         PLACED(fresh), place_one};

stoa_matrix_columns stoa_matrices_of(stoa_world *world, const stoa_chunk *it, bool previous) {
    bool moves = previous && it->count && stoa_last_step(world, it->entities[0]) > 0;
    stoa_matrix_columns columns;
    for (int part = 0; part < STOA_MATRIX_PARTS; part++) {
        columns.parts[part] = stoa_peek(it, (moves ? earlier_parts : placed_parts)[part]);
    }
    return columns;
}

stoa_matrix stoa_placed_matrix(stoa_world *world, stoa_entity entity, bool previous) {
    bool moves = previous && stoa_last_step(world, entity) > 0;
    return read_members(world, entity, moves ? earlier_parts : placed_parts, stoa_get_cell).matrix;
}

stoa_matrix stoa_world_matrix(stoa_world *world, stoa_entity entity) {
    // Further up than this, an ancestor's WorldTransform3D stands in for the rest of the chain.
    int links = 32;
    stoa_matrix matrix = own_matrix(world, entity, stoa_get_cell);
    while ((entity = stoa_ancestor_with(world, entity, STOA_REF(Transform3D))) && links--) {
        matrix = stoa_matrix_multiply(own_matrix(world, entity, stoa_get_cell), matrix);
    }
    return entity ? stoa_matrix_multiply(stoa_placed_matrix(world, entity, false), matrix) : matrix;
}

typedef stoa_place_stamps stoa_place_stamps_3d;
STOA_SCRATCH(stoa_place_stamps_3d, NULL);

STOA_PASS(stoa_share_matrices, Transform3D) {
    stoa_share_pose_pages(world, &it);
}

#define TURN_TERMS                                                                                                  \
    (pending, Transform3D, qx), (pending, Transform3D, qy), (pending, Transform3D, qz), (pending, Transform3D, qw), \
        (pending, Transform3D, scale_x), (pending, Transform3D, scale_y), (pending, Transform3D, scale_z),          \
        (overwrite_, WorldTransform3D, xx), (overwrite_, WorldTransform3D, xy), (overwrite_, WorldTransform3D, xz), \
        (overwrite_, WorldTransform3D, yx), (overwrite_, WorldTransform3D, yy), (overwrite_, WorldTransform3D, yz), \
        (overwrite_, WorldTransform3D, zx), (overwrite_, WorldTransform3D, zy), (overwrite_, WorldTransform3D, zz)
#define OWN_MATRIX(row, ...)                                                                  \
    stoa_matrix_of((stoa_vec3){__VA_ARGS__}, (stoa_quat){qx[row], qy[row], qz[row], qw[row]}, \
                   (stoa_vec3){scale_x[row], scale_y[row], scale_z[row]})
#define STORE_AXES(row, m)                                                                           \
    (next_xx[row] = (m).x.x, next_xy[row] = (m).x.y, next_xz[row] = (m).x.z, next_yx[row] = (m).y.x, \
     next_yy[row] = (m).y.y, next_yz[row] = (m).y.z, next_zx[row] = (m).z.x, next_zy[row] = (m).z.y, \
     next_zz[row] = (m).z.z)

static bool keeps_its_axes(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    return !stoa_pose_changed(it, own_parts + stoa_layout_3d.shared, ((stoa_place_stamps *)it->state)->last);
}

STOA_PASS(stoa_turn_roots, Transform3D, TURN_TERMS, .roots = true, .skip = keeps_its_axes) {
    for (size_t row = 0; row < it.count; row++) {
        stoa_matrix matrix = OWN_MATRIX(row, 0, 0, 0);
        STORE_AXES(row, matrix);
    }
}

STOA_PASS(stoa_place_children_3d, Transform3D, TURN_TERMS, (pending, Transform3D, x, own_x),
          (pending, Transform3D, y, own_y), (pending, Transform3D, z, own_z), (overwrite_, WorldTransform3D, x),
          (overwrite_, WorldTransform3D, y), (overwrite_, WorldTransform3D, z), .children = true,
          .skip = stoa_children_at_rest) {
    float p[STOA_MATRIX_PARTS][GATHERED];
    void *const above[] = {p[0], p[1], p[2], p[3], p[4], p[5], p[6], p[7], p[8], p[9], p[10], p[11]};
    for (size_t first = 0; first < it.count; first += GATHERED) {
        size_t count = it.count - first < GATHERED ? it.count - first : GATHERED;
        stoa_gather_inherited(world, &it, (uint32_t)first, (uint32_t)count, placed_parts, above);
        for (size_t i = 0, row = first; i < count; i++, row++) {
            stoa_matrix parent = {{p[0][i], p[1][i], p[2][i]},
                                  {p[3][i], p[4][i], p[5][i]},
                                  {p[6][i], p[7][i], p[8][i]},
                                  {p[9][i], p[10][i], p[11][i]}};
            stoa_matrix matrix = stoa_matrix_multiply(parent, OWN_MATRIX(row, own_x[row], own_y[row], own_z[row]));
            next_x[row] = matrix.origin.x;
            next_y[row] = matrix.origin.y;
            next_z[row] = matrix.origin.z;
            STORE_AXES(row, matrix);
        }
    }
}

STOA_PASS(stoa_place_deep_3d, Transform3D) {
    stoa_place_deep_rows(world, &it);
}

#define MATRIX_TERMS(access, prefix)                                                    \
    (access, WorldTransform3D, prefix##x), (access, WorldTransform3D, prefix##y),       \
        (access, WorldTransform3D, prefix##z), (access, WorldTransform3D, prefix##xx),  \
        (access, WorldTransform3D, prefix##xy), (access, WorldTransform3D, prefix##xz), \
        (access, WorldTransform3D, prefix##yx), (access, WorldTransform3D, prefix##yy), \
        (access, WorldTransform3D, prefix##yz), (access, WorldTransform3D, prefix##zx), \
        (access, WorldTransform3D, prefix##zy), (access, WorldTransform3D, prefix##zz)

STOA_PASS(stoa_mend_previous_3d, Transform3D, MATRIX_TERMS(pending, ), MATRIX_TERMS(update, previous_),
          (update, WorldTransform3D, fresh), (update, WorldTransform3D, edited), .skip = stoa_previous_is_right,
          .postpones_ = true) {
    stoa_mend_previous_rows(world, &it);
}

STOA_TASK(stoa_place_3d, .phases = STOA_LATE, .state = STOA_KIND(stoa_place_stamps_3d),
          .after = STOA_NAMES("stoa_animate")) {
    stoa_place_stamps *stamps = it.state;
    stamps->layout = &stoa_layout_3d;
    stoa_run(world, stoa_share_matrices, stamps);
    stoa_run(world, stoa_turn_roots, stamps);
    stoa_run(world, stoa_place_children_3d, stamps);
    if (stamps->deep) stoa_run(world, stoa_place_deep_3d, stamps);
    stoa_run(world, stoa_mend_previous_3d, stamps);
    *stamps = (stoa_place_stamps){.last = stoa_stamp(world)};
}

STOA_BUNDLE(stoa_transforms_3d, .components = STOA_LIST(Transform3D),
            .queries = STOA_LIST(stoa_share_matrices, stoa_turn_roots, stoa_place_children_3d, stoa_place_deep_3d,
                                 stoa_mend_previous_3d),
            .systems = STOA_LIST(stoa_place_3d));
