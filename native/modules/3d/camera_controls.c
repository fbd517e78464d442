// OrbitControls and FlyControls.
#include "space.h"

// Radians in a second, at a stick's full travel.
static const float STICK_TURN = 2.5f;

STOA_ACTION(camera_drag, .pointer = true, .controls = {STOA_POINTER_PRIMARY}, .fixed = true);
STOA_ACTION(camera_second_finger, .controls = {STOA_FINGER_2}, .fixed = true);
STOA_ACTION(camera_turn, .left = {STOA_RIGHT_STICK_LEFT}, .right = {STOA_RIGHT_STICK_RIGHT},
            .down = {STOA_RIGHT_STICK_DOWN}, .up = {STOA_RIGHT_STICK_UP});
STOA_ACTION(camera_pan, .pointer = true, .controls = {STOA_POINTER_SECONDARY}, .fixed = true);
STOA_ACTION(camera_zoom, STOA_ZOOMING);
STOA_ACTION(camera_move, STOA_STEERING, .on_screen = "Fly");
STOA_ACTION(camera_rise, .down = {STOA_KEY_Q, STOA_PAD_LEFT_SHOULDER}, .up = {STOA_KEY_E, STOA_PAD_RIGHT_SHOULDER});

static stoa_vec2 in_pixels(stoa_world *world, stoa_vec2 fractions) {
    stoa_vec2 canvas = stoa_canvas_size(world);
    return (stoa_vec2){fractions.x * canvas.x, fractions.y * canvas.y};
}

// How far the player turns the view in this step, to the right and up. A pinch is no drag.
static stoa_vec2 turn_wanted(stoa_world *world, float per_pixel, float dt) {
    stoa_vec2 drag = in_pixels(world, stoa_input(world, camera_drag).drag),
              stick = stoa_input(world, camera_turn).value;
    if (stoa_input(world, camera_second_finger).held) drag = (stoa_vec2){0, 0};
    if (stoa_pointer_locked(world)) drag = stoa_pointer_motion(world);
    return (stoa_vec2){drag.x * per_pixel + stick.x * STICK_TURN * dt, drag.y * per_pixel + stick.y * STICK_TURN * dt};
}

#define OF(name) stoa_pending(world, entity, OrbitControls.name)

static void steer_orbit(stoa_world *world, stoa_entity entity, float dt) {
    float height = stoa_max(stoa_canvas_size(world).y, 1),
          zoom = stoa_exp(-0.15f * stoa_input(world, camera_zoom).value.y);
    stoa_vec2 turn = turn_wanted(world, STOA_PI / height, dt),
              pan = in_pixels(world, stoa_input(world, camera_pan).drag);
    float distance = stoa_clamp(OF(distance) * zoom, OF(min_distance), OF(max_distance));
    if (zoom != 1) {
        if (stoa_pending(world, entity, Camera3D.projection) == Projection_orthographic)
            *stoa_update(world, entity, Camera3D.height) *= distance / stoa_max(OF(distance), 1e-6f);
        stoa_set(world, entity, OrbitControls.distance, distance);
    }
    if (turn.x != 0 || turn.y != 0) {
        stoa_set(world, entity, OrbitControls.yaw, stoa_wrap_angle(OF(yaw) - turn.x));
        stoa_set(world, entity, OrbitControls.pitch, stoa_clamp(OF(pitch) - turn.y, OF(min_pitch), OF(max_pitch)));
    }
    if (pan.x == 0 && pan.y == 0) return;
    stoa_view_3d view = stoa_view_3d_of(world, entity);
    float per_pixel = -2 * stoa_half_view(world, &view).y * (view.orthographic ? 1 : distance) / height;
    stoa_vec3 shift = stoa_quat_rotate(stoa_turn_of(view.pose), (stoa_vec3){pan.x * per_pixel, pan.y * per_pixel, 0});
    *stoa_update(world, entity, OrbitControls.x) += shift.x;
    *stoa_update(world, entity, OrbitControls.y) += shift.y;
    *stoa_update(world, entity, OrbitControls.z) += shift.z;
}

STOA_SYSTEM(stoa_orbit, OrbitControls, .phases = STOA_LATE, .before = STOA_NAMES("stoa_place_3d")) {
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_entity entity = it.entities[i], target = OF(target);
        if (it.dt > 0 && OF(enabled)) steer_orbit(world, entity, it.dt);
        stoa_vec3 centre = {OF(x), OF(y), OF(z)};
        if (stoa_has(world, target, Transform3D))
            centre = stoa_vec3_add(centre, stoa_world_matrix(world, target).origin);
        stoa_quat turn = stoa_quat_euler(OF(yaw), -OF(pitch), 0);
        stoa_set_position_3d(world, entity,
                             stoa_vec3_add(centre, stoa_quat_rotate(turn, (stoa_vec3){0, 0, OF(distance)})));
        stoa_set_rotation_3d(world, entity, turn);
    }
}
#undef OF

STOA_BUNDLE(stoa_orbit_controls, .bundles = STOA_LIST(stoa_3d), .systems = STOA_LIST(stoa_orbit),
            .actions = STOA_LIST(camera_drag, camera_second_finger, camera_turn, camera_pan, camera_zoom));

STOA_SYSTEM(stoa_fly, FlyControls, (read, FlyControls, speed), (read, FlyControls, sensitivity),
            (read, FlyControls, enabled)) {
    stoa_vec2 move = stoa_input(world, camera_move).value;
    STOA_EACH_FLAG(i, enabled, it.count) {
        stoa_entity entity = it.entities[i];
        if (!stoa_alive(world, entity)) continue;
        stoa_quat rotation = stoa_quat_normalize(stoa_rotation_3d(world, entity));
        stoa_vec2 turn = turn_wanted(world, sensitivity[i], it.dt);
        if (turn.x != 0 || turn.y != 0) {
            stoa_vec3 back = stoa_quat_rotate(rotation, (stoa_vec3){0, 0, 1});
            stoa_vec3 right = stoa_quat_rotate(rotation, (stoa_vec3){1, 0, 0});
            float pitch = stoa_atan2(-back.y, stoa_sqrt(back.x * back.x + back.z * back.z)) + turn.y;
            rotation = stoa_quat_euler(stoa_atan2(-right.z, right.x) - turn.x, stoa_clamp(pitch, -1.55f, 1.55f), 0);
            stoa_set_rotation_3d(world, entity, rotation);
        }
        stoa_vec3 way = stoa_quat_rotate(rotation, (stoa_vec3){move.x, 0, -move.y});
        way.y += stoa_input(world, camera_rise).value.y;
        stoa_set_position_3d(world, entity,
                             stoa_vec3_add_scaled(stoa_position_3d(world, entity), way, speed[i] * it.dt));
    }
}

STOA_BUNDLE(stoa_fly_controls, .bundles = STOA_LIST(stoa_3d), .systems = STOA_LIST(stoa_fly),
            .actions = STOA_LIST(camera_drag, camera_second_finger, camera_turn, camera_move, camera_rise));
