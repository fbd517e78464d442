// How cameras move. Nothing here may depend on the canvas, as it is all in the state hash.
#include "cameras.h"

#include "bundles.h"
#include "jumps.h"
#include "poses.h"
#include "small.h"

STOA_SMALL stoa_vec2 stoa_design_size(stoa_world *world, stoa_entity camera) {
    if (camera) {
        stoa_vec2 own = {stoa_get(world, camera, Camera.design_width), stoa_get(world, camera, Camera.design_height)};
        if (own.x > 0 && own.y > 0) return own;
    }
    const Stage *stage = stoa_state(world, Stage);
    bool set = stage->design_width > 0 && stage->design_height > 0;
    return set ? (stoa_vec2){stage->design_width, stage->design_height} : (stoa_vec2){0};
}

STOA_SMALL stoa_vec2 stoa_upright_radius(stoa_vec2 size, float rotation) {
    float cosine = stoa_abs(stoa_cos(rotation)), sine = stoa_abs(stoa_sin(rotation));
    return (stoa_vec2){(size.x * cosine + size.y * sine) / 2, (size.x * sine + size.y * cosine) / 2};
}

static float keep_between(float centre, float radius, float low, float length) {
    return 2 * radius < length ? stoa_clamp(centre, low + radius, low + length - radius) : low + length / 2;
}

STOA_SMALL stoa_vec2 stoa_keep_within(Area bounds, stoa_vec2 centre, stoa_vec2 size, float rotation) {
    if (!(bounds.width > 0 && bounds.height > 0)) return centre;
    stoa_vec2 radius = stoa_upright_radius(size, rotation);
    return (stoa_vec2){keep_between(centre.x, radius.x, bounds.left, bounds.width),
                       keep_between(centre.y, radius.y, bounds.bottom, bounds.height)};
}

double stoa_last_step(stoa_world *world, stoa_entity entity) {
    bool paused = entity && stoa_scene_paused(world, stoa_scene_of(world, entity));
    return paused || !stoa_tick(world) ? 0 : stoa_time(world) / stoa_tick(world);
}

static float share_left(double start, float seconds, double time) {
    return time >= start && time - start < seconds ? 1 - (float)(time - start) / seconds : 0;
}

// Sines of unrelated rates wander like noise, and need no generator.
STOA_SMALL stoa_vec2 stoa_shake_at(stoa_world *world, stoa_entity camera, double time) {
    double start = stoa_get(world, camera, Camera.shake_start);
    float left = share_left(start, stoa_get(world, camera, Camera.shake_seconds), time);
    if (left == 0) return (stoa_vec2){0};
    float half = left * stoa_get(world, camera, Camera.shake_strength) / 2, age = (float)(time - start);
    return (stoa_vec2){half * (stoa_sin(68 * age) + stoa_sin(115 * age + 1)),
                       half * (stoa_sin(82 * age + 2) + stoa_sin(131 * age + 4))};
}

void stoa_shake(stoa_world *world, stoa_entity camera, float strength, float seconds) {
    if (!(strength >= 0 && strength < 1e30f && seconds >= 0)) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A shake needs a finite strength, and seconds, of zero or more");
        return;
    }
    double now = stoa_clock_of(world, camera);
    float left = share_left(stoa_pending(world, camera, Camera.shake_start),
                            stoa_pending(world, camera, Camera.shake_seconds), now);
    if (strength < left * stoa_pending(world, camera, Camera.shake_strength)) return;
    stoa_set(world, camera, Camera.shake_strength, strength);
    stoa_set(world, camera, Camera.shake_seconds, seconds);
    stoa_set(world, camera, Camera.shake_start, now);
}

static float beyond(float gap, float slack) {
    return gap - stoa_clamp(gap, -stoa_max(slack, 0), stoa_max(slack, 0));
}

// Following reads settled values, so it meets a timeline's jump a step late.
static bool has_jumped(stoa_world *world, stoa_entity target) {
    bool jumped = stoa_get(world, target, WorldTransform.fresh);
    for (; target && !jumped; target = stoa_parent_of(world, target)) {
        jumped = stoa_jumped(world, target, STOA_JUMP_PLACE, 1);
    }
    return jumped;
}

// Along one axis, how far ahead of a target to aim. It eases, so that a turn swings the picture and does not jerk it.
STOA_SMALL static float ahead(stoa_world *world, stoa_entity camera, const stoa_field *column, float moved, float dt) {
    float seconds = stoa_get(world, camera, Camera.look_ahead), *now = stoa_update_cell(world, camera, column);
    float next = stoa_lerp(*now, moved / dt * seconds, 1 - stoa_exp(-dt / seconds));
    return *now = __builtin_isfinite(next) ? next : 0;
}

STOA_SMALL static void follow(stoa_world *world, stoa_entity camera, stoa_entity target, float dt) {
    stoa_pose pose = stoa_world_pose(world, camera);
    stoa_vec2 goal = stoa_world_position(world, target);
    if (stoa_get(world, camera, Camera.look_ahead) > 0) {
        stoa_vec2 from = {stoa_get(world, target, WorldTransform.x), stoa_get(world, target, WorldTransform.y)};
        if (has_jumped(world, target)) from = goal;
        goal.x += ahead(world, camera, STOA_COLUMN(Camera.ahead_x), goal.x - from.x, dt);
        goal.y += ahead(world, camera, STOA_COLUMN(Camera.ahead_y), goal.y - from.y, dt);
    }
    float lag = stoa_get(world, camera, Camera.lag), share = lag > 0 ? 1 - stoa_exp(-dt / lag) : 1;
    // A new camera starts at its target, and so does one that is nowhere.
    if (stoa_get(world, camera, Camera.stepped_zoom) != 0 && __builtin_isfinite(pose.x + pose.y)) {
        goal.x = pose.x + beyond(goal.x - pose.x, stoa_get(world, camera, Camera.slack_x)) * share;
        goal.y = pose.y + beyond(goal.y - pose.y, stoa_get(world, camera, Camera.slack_y)) * share;
    }
    // Every canvas shows at least the design size. The view then keeps what more it shows inside the bounds.
    stoa_vec2 design = stoa_design_size(world, camera);
    float zoom = stoa_safe_zoom(stoa_pending(world, camera, Camera.zoom));
    goal = stoa_keep_within(stoa_get(world, camera, Camera.bounds), goal, (stoa_vec2){design.x / zoom, design.y / zoom},
                            pose.rotation);
    stoa_entity parent = stoa_placed_ancestor(world, camera);
    if (parent) goal = stoa_to_local(world, parent, goal);
    if (!__builtin_isfinite(goal.x + goal.y)) return;
    if (!(lag > 0) && has_jumped(world, target)) stoa_note_jump(world, camera, STOA_JUMP_PLACE);
    if (goal.x != stoa_pending(world, camera, Transform.x)) stoa_set(world, camera, Transform.x, goal.x);
    if (goal.y != stoa_pending(world, camera, Transform.y)) stoa_set(world, camera, Transform.y, goal.y);
}

STOA_TASK(stoa_follow, .phases = STOA_LATE, .before = STOA_NAMES("stoa_place")) {
    if (it.dt == 0) return;
    STOA_EACH(world, camera, Camera) {
        stoa_entity target = stoa_get(world, camera, Camera.target);
        bool paused = stoa_scene_paused(world, stoa_scene_of(world, camera));
        bool placed = stoa_get(world, camera, Camera.stepped_zoom) != 0;
        if (!(paused && placed) && stoa_has(world, target, Transform)) follow(world, camera, target, it.dt);

        float zoom = stoa_safe_zoom(stoa_pending(world, camera, Camera.zoom));
        float stepped = stoa_get(world, camera, Camera.stepped_zoom);
        if (zoom == stepped && zoom == stoa_get(world, camera, Camera.previous_zoom)) continue;
        stoa_set(world, camera, Camera.previous_zoom, stepped != 0 ? stepped : zoom);
        stoa_set(world, camera, Camera.stepped_zoom, zoom);
    }
}

STOA_BUNDLE(stoa_cameras, .states = STOA_KINDS(Stage), .components = STOA_LIST(Camera),
            .systems = STOA_LIST(stoa_follow));
