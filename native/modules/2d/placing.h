// What keeps world transforms up to date, whatever their dimensions. A walk meets shallower chunks first, so one pass
// places all but the deepest entities, which share chunks with their parents. The previous pose is a column of the same
// row, so it follows the entity wherever its row moves, and a new entity starts with none.
#pragma once

#include "stoa/layers.h"

enum {
    STOA_MOST_POSE_PARTS = 12
};

/// A sort of transform. Each list of columns ends with a null.
typedef struct stoa_pose_layout {
    const stoa_component *component;
    const stoa_field *const *local, *const *current, *const *previous;
    uint32_t parts;          ///< in `current`, and in `previous`
    uint32_t shared;         ///< how many of the first ones a root's world pose takes as they are
    const stoa_field *fresh; ///< `edited` is the column after it
    /// Writes the world pose of one entity, from its own pending transform and the world pose of `above`, if any.
    void (*place)(stoa_world *world, stoa_entity entity, stoa_entity above);
} stoa_pose_layout;

/// The state of the system that places them, and of each of its passes.
typedef struct stoa_place_stamps {
    const stoa_pose_layout *layout;
    uint64_t last;      ///< stoa_stamp() in the last run
    bool shallow, deep; ///< this run has found that such entities may have moved
    bool children;      ///< and that some with a parent have
} stoa_place_stamps;

/// Whether any of these columns of a chunk has changed since `stamp`.
bool stoa_pose_changed(const stoa_chunk *it, const stoa_field *const *parts, uint64_t stamp);

/// The nearest ancestor that has a component, or zero.
stoa_entity stoa_ancestor_with(stoa_world *world, stoa_entity entity, const stoa_component *component);

/// The entity after `at` in a walk of `root`'s subtree, parents first, or zero.
stoa_entity stoa_next_below(stoa_world *world, stoa_entity root, stoa_entity at);

/// Has an entity and its subtree drawn where they next are, with no frames between.
void stoa_forget_previous(stoa_world *world, const stoa_pose_layout *layout, stoa_entity entity);

// The bodies and `skip`s of the passes, in the order of running.

/// Copies nothing: a previous pose takes over the pages of the current one, and a root's shares those of its transform.
stoa_chunk_body stoa_share_pose_pages;
/// For the pass that composes the children's poses.
bool stoa_children_at_rest(stoa_world *world, const stoa_chunk *it);
/// It is needed only if `deep` is set.
stoa_chunk_body stoa_place_deep_rows;
/// Mends the previous poses of the rows for which that is not the current one of a step ago. Its terms are the current
/// pose as pending, and then the previous pose and the two flags for update.
stoa_chunk_body stoa_mend_previous_rows;
bool stoa_previous_is_right(stoa_world *world, const stoa_chunk *it);
