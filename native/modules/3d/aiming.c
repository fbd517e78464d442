// The helpers that move and turn one entity.
#include "matrices.h"

stoa_vec3 stoa_position_3d(stoa_world *world, stoa_entity entity) {
    return (stoa_vec3){stoa_pending(world, entity, Transform3D.x), stoa_pending(world, entity, Transform3D.y),
                       stoa_pending(world, entity, Transform3D.z)};
}

void stoa_set_position_3d(stoa_world *world, stoa_entity entity, stoa_vec3 position) {
    if (!stoa_set(world, entity, Transform3D.x, position.x)) return;
    stoa_set(world, entity, Transform3D.y, position.y);
    stoa_set(world, entity, Transform3D.z, position.z);
}

stoa_quat stoa_rotation_3d(stoa_world *world, stoa_entity entity) {
    return (stoa_quat){stoa_pending(world, entity, Transform3D.qx), stoa_pending(world, entity, Transform3D.qy),
                       stoa_pending(world, entity, Transform3D.qz), stoa_pending(world, entity, Transform3D.qw)};
}

void stoa_set_rotation_3d(stoa_world *world, stoa_entity entity, stoa_quat rotation) {
    if (!stoa_set(world, entity, Transform3D.qx, rotation.x)) return;
    stoa_set(world, entity, Transform3D.qy, rotation.y);
    stoa_set(world, entity, Transform3D.qz, rotation.z);
    stoa_set(world, entity, Transform3D.qw, rotation.w);
}

// From the world to the space that an entity's Transform3D is in.
static stoa_matrix into_parent(stoa_world *world, stoa_entity entity) {
    stoa_entity above = stoa_ancestor_with(world, entity, STOA_REF(Transform3D));
    if (!above) return (stoa_matrix){.x.x = 1, .y.y = 1, .z.z = 1};
    return stoa_matrix_inverse(stoa_world_matrix(world, above));
}

void stoa_look_at_3d(stoa_world *world, stoa_entity entity, stoa_vec3 point) {
    stoa_matrix inverse = into_parent(world, entity);
    stoa_vec3 ahead = stoa_vec3_sub(stoa_matrix_point(inverse, point), stoa_position_3d(world, entity));
    if (!(stoa_vec3_dot(ahead, ahead) > 0)) return;
    bool backwards = stoa_has(world, entity, Camera3D) || stoa_has(world, entity, Light3D);
    if (backwards != (stoa_pending(world, entity, Transform3D.scale_z) < 0)) ahead = stoa_vec3_scale(ahead, -1);
    stoa_set_rotation_3d(world, entity, stoa_quat_look(ahead, inverse.y));
}

void stoa_teleport_3d(stoa_world *world, stoa_entity entity, stoa_vec3 point) {
    stoa_set_position_3d(world, entity, stoa_matrix_point(into_parent(world, entity), point));
    stoa_forget_previous(world, &stoa_layout_3d, entity);
}
