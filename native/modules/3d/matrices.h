// World matrices, as the other files of this layer read them.
#pragma once

#include "../2d/placing.h"
#include "stoa/3d.h"

enum {
    STOA_MATRIX_PARTS = 12
};

/// A chunk's columns of one matrix, in the order of stoa_matrix's members.
typedef struct stoa_matrix_columns {
    const float *parts[STOA_MATRIX_PARTS];
} stoa_matrix_columns;

extern const stoa_pose_layout stoa_layout_3d;

/// The settled world matrices of a chunk or, if `previous`, those that it is drawn from.
stoa_matrix_columns stoa_matrices_of(stoa_world *world, const stoa_chunk *it, bool previous);

static inline stoa_matrix stoa_matrix_at(stoa_matrix_columns columns, size_t row) {
    const float *const *p = columns.parts;
    return (stoa_matrix){{p[0][row], p[1][row], p[2][row]},
                         {p[3][row], p[4][row], p[5][row]},
                         {p[6][row], p[7][row], p[8][row]},
                         {p[9][row], p[10][row], p[11][row]}};
}

/// The same, for one entity.
stoa_matrix stoa_placed_matrix(stoa_world *world, stoa_entity entity, bool previous);

STOA_EXTERN_BUNDLE(stoa_transforms_3d);
