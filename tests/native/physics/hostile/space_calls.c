// Every call of the 3D layer.
#include "hostile.h"

stoa_vec3 vector(void) {
    const stoa_vec2 flat = point(ANY);
    return (stoa_vec3){flat.x, flat.y, 1};
}

stoa_quat rotation(void) {
    const stoa_vec2 flat = point(ANY);
    return (stoa_quat){flat.x, 0, 0, flat.y};
}

stoa_matrix matrix(void) {
    const stoa_vec3 axis = vector();
    return (stoa_matrix){axis, axis, STOA_UP, {0, 0, 1}};
}

bool call_space(stoa_world *world, uint32_t which) {
    const stoa_model_filter filter = {.max_distance = 5, .with = STOA_REF(Heat)};
    CALL(stoa_position_3d(world, entity(STRICT)))
    CALL(stoa_rotation_3d(world, entity(STRICT)))
    CALL(stoa_set_position_3d(world, entity(STRICT), vector()))
    CALL(stoa_set_rotation_3d(world, entity(STRICT), rotation()))
    CALL(stoa_world_matrix(world, entity(STRICT)))
    CALL(stoa_look_at_3d(world, entity(STRICT), vector()))
    CALL(stoa_teleport_3d(world, entity(STRICT), vector()))
    CALL(stoa_ray_at(world, point(ANY)))
    CALL(stoa_project(world, entity(LAX), vector()))
    CALL(stoa_model_bounds(world, whole()))
    CALL(stoa_model_clip_name(world, whole(), whole()))
    CALL(stoa_model_clip_seconds(world, whole(), text("walk")))
    CALL(stoa_pick_model(world, (stoa_ray){vector(), vector()}, or_null(&filter)))
    CALL(stoa_pointer_locked(world) + stoa_pointer_motion(world).x)
    CALL(stoa_play_sound_at(world, whole(), vector(), real(ANY), or_null(&(stoa_voice_desc){.volume = 1})))
    return false;
}

bool call_vectors(stoa_world *world STOA_UNUSED_, uint32_t which) {
    CALL(stoa_vec3_add(vector(), stoa_vec3_sub(vector(), stoa_vec3_scale(vector(), real(ANY)))))
    CALL(stoa_vec3_add_scaled(vector(), stoa_vec3_cross(vector(), vector()), stoa_vec3_dot(vector(), vector())))
    CALL(stoa_vec3_lerp(vector(), stoa_vec3_normalize(vector()), stoa_vec3_length(vector())))
    CALL(stoa_quat_multiply(stoa_quat_normalize(rotation()), stoa_quat_axis_angle(vector(), real(ANY))))
    CALL(stoa_quat_slerp(stoa_quat_euler(real(ANY), real(ANY), real(ANY)), stoa_quat_inverse(rotation()), real(ANY)))
    CALL(stoa_quat_rotate(stoa_quat_look(vector(), vector()), vector()))
    CALL(stoa_matrix_point(stoa_matrix_of(vector(), rotation(), vector()), stoa_matrix_direction(matrix(), vector())))
    CALL(stoa_matrix_determinant(stoa_matrix_multiply(matrix(), stoa_matrix_inverse(matrix()))))
    return false;
}
