// Jumps: changes from one step to the next that are drawn with no frames between. They alter only what is drawn, and
// never WorldTransform, which is in the state hash.
#pragma once

#include "instances.h"
#include "stoa/2d/transforms.h"

/// What can jump. The first five are the members of a pose, in order.
enum {
    STOA_JUMP_X = 1,
    STOA_JUMP_Y = 2,
    STOA_JUMP_ROTATION = 4,
    STOA_JUMP_SCALE_X = 8,
    STOA_JUMP_SCALE_Y = 16,
    STOA_JUMP_ZOOM = 32,
    STOA_JUMP_PLACE = STOA_JUMP_X | STOA_JUMP_Y,
    STOA_JUMP_POSE = 31,
};

/// The part that a column holds, or zero if it is not interpolated.
uint32_t stoa_jump_part(const stoa_field *column);

/// Notes that these parts of an entity jump in the step under way or, between steps, in the next. Its subtree jumps
/// with it. With no parts, it has only turned round: a scale has changed sign.
void stoa_note_jump(stoa_world *world, stoa_entity entity, uint32_t parts);

/// Ends a step's notes.
void stoa_age_jumps(stoa_world *world);

/// Whether any of these parts of the entity jumped in the last step that has ended, or with `steps` 2, in the last two.
bool stoa_jumped(stoa_world *world, stoa_entity entity, uint32_t parts, uint32_t steps);

/// Works out the previous poses that the two calls below give. Call it once in each presentation.
void stoa_resolve_jumps(stoa_world *world);

/// The previous poses to draw a chunk's rows from, given its settled ones. They are good until the next call.
stoa_pose_columns stoa_drawn_from(stoa_world *world, stoa_pose_columns previous, uint32_t count);

/// The same, for one entity.
stoa_pose stoa_entity_drawn_from(stoa_world *world, stoa_entity entity);
