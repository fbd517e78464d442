// The hawk, and the camera that follows it. Left alone, it circles the flock and now and then goes through.
#include "flock.h"

static const float TURN_RATE = 1.15f, VALLEY_RADIUS = 380, HIGHEST_FLIGHT = 260, PATIENCE = 4;
static const float CIRCLING_RADIUS = 225, ROUND_SECONDS = 45;

STOA_ACTION(steering, STOA_STEERING, .on_screen = "Steer");
STOA_ACTION(lead, .pointer = true, .controls = {STOA_POINTER_PRIMARY});
STOA_ACTION(chase, .controls = {STOA_KEY_SPACE, STOA_PAD_SOUTH}, .on_screen = "Chase");

STOA_PREFAB(Eye, (f32, yaw, STOA_PI), .has = STOA_LIST(Camera3D),
            .values = STOA_VALUES((Camera3D.near, 0.5f), (Camera3D.far, 5000), (Camera3D.fov, 0.95f)));

// The stick that would bring it round to a point.
static stoa_vec2 stick_towards(stoa_vec3 goal, stoa_vec3 at, float yaw) {
    stoa_vec3 way = stoa_vec3_normalize(stoa_vec3_sub(goal, at));
    return (stoa_vec2){stoa_clamp(-1.5f * stoa_wrap_angle(stoa_atan2(way.x, way.z) - yaw), -1, 1),
                       stoa_clamp(2 * way.y, -1, 1)};
}

static stoa_vec3 way_to_flock(stoa_world *world, stoa_vec3 at) {
    const Middle *middle = stoa_state(world, Middle);
    return stoa_vec3_sub((stoa_vec3){middle->x, middle->y, middle->z}, at);
}

static stoa_vec2 own_wish(stoa_world *world, stoa_vec3 at, float yaw, float idle) {
    stoa_vec3 way = way_to_flock(world, at), goal = stoa_vec3_add(at, way);
    float rounds = (float)stoa_time(world) / ROUND_SECONDS, distance = stoa_max(stoa_vec3_length(way), 1);
    if (rounds - stoa_floor(rounds) < 0.72f) {
        stoa_vec3 aside = stoa_vec3_scale(stoa_vec3_cross(way, STOA_UP), 60 / distance);
        goal = stoa_vec3_add_scaled(stoa_vec3_add(at, aside), way, 1 - CIRCLING_RADIUS / distance);
        goal.y = 68;
    }
    stoa_vec2 wish = stick_towards(goal, at, yaw);
    float eagerness = 0.6f * stoa_min(idle - PATIENCE, 1);
    return (stoa_vec2){wish.x * eagerness, wish.y * eagerness};
}

STOA_ROW_SYSTEM(hunt, Hawk, (update, Hawk, yaw), (update, Hawk, pitch), (update, Hawk, bank), (update, Hawk, speed),
                (update, Hawk, idle)) {
    stoa_vec3 at = stoa_position_3d(world, entity);
    stoa_action_state keys = stoa_input(world, steering), pointer = stoa_input(world, lead);
    bool chasing = stoa_input(world, chase).held;
    stoa_vec2 stick = keys.value;
    if (pointer.held)
        stick =
            (stoa_vec2){stoa_clamp(3 * pointer.value.x - 1.5f, -1, 1), stoa_clamp(3 * pointer.value.y - 1.5f, -1, 1)};
    row->idle = keys.held || pointer.held || chasing ? 0 : row->idle + it.dt;
    if (row->idle > PATIENCE) stick = own_wish(world, at, row->yaw, row->idle);
    if (at.x * at.x + at.z * at.z > VALLEY_RADIUS * VALLEY_RADIUS)
        stick.x = stick_towards((stoa_vec3){0}, at, row->yaw).x;
    stick.y = stoa_clamp(stick.y, stoa_min((LOWEST_FLIGHT - at.y) / 16, 1), stoa_max((HIGHEST_FLIGHT - at.y) / 16, -1));

    row->bank = stoa_lerp(row->bank, stick.x, 3.5f * it.dt);
    row->pitch = stoa_lerp(row->pitch, 0.7f * stick.y, 2.5f * it.dt);
    row->yaw = stoa_wrap_angle(row->yaw - TURN_RATE * row->bank * it.dt);
    row->speed = stoa_lerp(row->speed, (chasing ? 42 : 20) - 14 * row->pitch, 1.2f * it.dt);
    stoa_quat turn = stoa_quat_euler(row->yaw, -row->pitch, 0.9f * row->bank);
    stoa_set_rotation_3d(world, entity, turn);
    stoa_set_position_3d(world, entity,
                         stoa_vec3_add_scaled(at, stoa_quat_rotate(turn, (stoa_vec3){0, 0, 1}), row->speed * it.dt));
    stoa_set(world, entity, ModelAnimator.clip,
             chasing || row->pitch > 0.2f ? "flap"
             : row->pitch < -0.35f        ? "stoop"
                                          : "glide");
}

STOA_SYSTEM(follow, Eye, .phases = STOA_LATE, .before = STOA_NAMES("stoa_place_3d")) {
    stoa_entity eye = it.entities[0], hunter = stoa_first(world, Hawk);
    if (!hunter) return;
    stoa_vec3 at = stoa_position_3d(world, hunter);
    stoa_vec3 way = way_to_flock(world, at);
    // It trails in a turn, and so sees the hawk from the side. While nobody steers, it keeps the flock in view.
    bool watching = stoa_get(world, hunter, Hawk.idle) > PATIENCE && stoa_vec3_length(way) > 50;
    float goal = watching ? stoa_atan2(way.x, way.z) : stoa_get(world, hunter, Hawk.yaw),
          yaw = stoa_get(world, eye, Eye.yaw);
    yaw += stoa_wrap_angle(goal - yaw) * (watching ? 1.2f : 3.5f) * it.dt;
    stoa_set(world, eye, Eye.yaw, yaw);
    stoa_quat heading = stoa_quat_euler(yaw, -0.6f * stoa_get(world, hunter, Hawk.pitch), 0);
    float behind = 4.5f + 0.13f * stoa_get(world, hunter, Hawk.speed);
    stoa_set_position_3d(world, eye, stoa_vec3_add(at, stoa_quat_rotate(heading, (stoa_vec3){0, 2.1f, -behind})));
    stoa_look_at_3d(world, eye, stoa_vec3_add(at, stoa_quat_rotate(heading, (stoa_vec3){0, 1.9f, 30})));
}

static void release_hawk(stoa_world *world) {
    stoa_spawn(world, Hawk, .name = "hawk",
               .values = STOA_VALUES((Transform3D.y, 62), (Transform3D.z, 240), (Hawk.yaw, STOA_PI)));
    stoa_spawn(world, Eye, .name = "eye");
}

STOA_BUNDLE(hunting, .states = STOA_KINDS(Middle), .prefabs = STOA_LIST(Hawk, Eye), .systems = STOA_LIST(hunt, follow),
            .actions = STOA_LIST(steering, lead, chase), .on_start = release_hawk);
