// Looking at the sky: panning, zooming, following what is picked, the labels and the map.
#include "orrery.h"

static const float NEAREST = 60, FURTHEST = 0.5f; // of the magnification
static const float SKY = 1900;                    // from the centre to the furthest that one can pan

STOA_ACTION(pan, STOA_STEERING);
STOA_ACTION(drag, .pointer = true, .controls = {STOA_POINTER_PRIMARY});
STOA_ACTION(second_finger, .controls = {STOA_FINGER_2});
STOA_ACTION(let_go, .controls = {STOA_KEY_ESCAPE, STOA_PAD_EAST});
STOA_ACTION(turn_wheel, STOA_ZOOMING);
STOA_ACTION(zoom, .down = {STOA_KEY_Q, STOA_PAD_LEFT_TRIGGER}, .up = {STOA_KEY_E, STOA_PAD_RIGHT_TRIGGER});

// The magnification eases towards `wanted`. At 1, both suns' planets about fill any canvas.
STOA_STRUCT(Telescope, (entity, eye), (entity, map), (entity, frame), (f32, magnification, 1), (f32, wanted, 1),
            (bool, pinching));
STOA_CHANNEL(following, string);

// The telescope is outside the scene that it looks at, so it keeps its aim when that is loaded again.
STOA_PREFAB(Lens, .internal = true, .has = STOA_LIST(Camera), .values = STOA_VALUES((Camera.every_scene, true)));
STOA_PREFAB(Frame, .internal = true, .has = STOA_LIST(Sprite),
            .values = STOA_VALUES((Sprite.tint, 0xffb86bff), (Sprite.stroke, 26), (Sprite.z, 9),
                                  (Sprite.layer, LAYER_MAP)));

static void follow(stoa_world *world, stoa_entity body) {
    stoa_set(world, stoa_state(world, Telescope)->eye, Camera.target, body);
    stoa_show(world, following, body && stoa_name_of(world, body) ? stoa_name_of(world, body) : "");
}

STOA_LISTENER(light_up, PointerEnter) {
    stoa_set(world, it->target, Body.hovered, true);
}

STOA_LISTENER(dim, PointerExit) {
    if (stoa_alive(world, it->target)) stoa_set(world, it->target, Body.hovered, false);
}

// A hand is never quite still, so a press must travel a little before it counts as a drag.
static bool has_travelled(stoa_action_state pointer) {
    return stoa_abs(pointer.value.x - pointer.origin.x) + stoa_abs(pointer.value.y - pointer.origin.y) > 0.015f;
}

STOA_LISTENER(visit, PointerRelease) {
    if (has_travelled(stoa_input(world, drag)) || !stoa_alive(world, it->target)) return;
    follow(world, it->target);
    stoa_state(world, Telescope)->wanted =
        stoa_clamp(280 / stoa_get(world, it->target, Sprite.width), FURTHEST, NEAREST);
    it->stop = true;
}

static void move_eye(stoa_world *world, stoa_entity eye, float dx, float dy) {
    float *x = stoa_update(world, eye, Transform.x), *y = stoa_update(world, eye, Transform.y);
    *x = stoa_clamp(*x + dx, -SKY, SKY);
    *y = stoa_clamp(*y + dy, -SKY, SKY);
}

STOA_TASK(steer) {
    Telescope *scope = stoa_state(world, Telescope);
    stoa_view view = stoa_view_of(world, scope->eye), map = stoa_view_of(world, scope->map);
    stoa_action_state keys = stoa_input(world, pan), pointer = stoa_input(world, drag);
    // The first finger of a pinch travels too, until it lifts.
    scope->pinching = stoa_input(world, second_finger).held || (scope->pinching && pointer.held);
    bool dragging = pointer.held && has_travelled(pointer);
    bool on_map = pointer.held && stoa_view_contains(&map, pointer.origin);
    if (keys.held || on_map || (dragging && !scope->pinching) || stoa_input(world, let_go).pressed) follow(world, 0);

    if (on_map) {
        stoa_vec2 goal = stoa_view_to_world(&map, pointer.value);
        move_eye(world, scope->eye, (goal.x - view.centre.x) / 4, (goal.y - view.centre.y) / 4);
    } else if (dragging && !stoa_pending(world, scope->eye, Camera.target)) {
        move_eye(world, scope->eye, -pointer.drag.x * view.size.x, -pointer.drag.y * view.size.y);
    }
    move_eye(world, scope->eye, keys.value.x * view.size.y * it.dt, keys.value.y * view.size.y * it.dt);

    float notches = stoa_input(world, turn_wheel).value.y + 9 * stoa_input(world, zoom).value.y * it.dt;
    scope->wanted = stoa_clamp(scope->wanted * stoa_exp(0.18f * notches), FURTHEST, NEAREST);
    float before = scope->magnification;
    scope->magnification = stoa_lerp(before, scope->wanted, 7 * it.dt);
    if (!keys.held && !stoa_pending(world, scope->eye, Camera.target)) {
        // What is under the pointer stays there.
        float slip = 1 - before / scope->magnification;
        move_eye(world, scope->eye, (pointer.value.x - 0.5f) * view.size.x * slip,
                 (pointer.value.y - 0.5f) * view.size.y * slip);
    }
}

// There is no design size, so at zoom 1 a unit is a CSS pixel, and labels can keep their size on a phone.
STOA_TASK(fit_views, .phases = STOA_LATE, .before = STOA_NAMES("stoa_follow")) {
    const Telescope *scope = stoa_state(world, Telescope);
    stoa_vec2 canvas = stoa_canvas_size(world);
    if (canvas.x < 1 || canvas.y < 1) canvas = (stoa_vec2){1200, 700};
    float zoom = scope->magnification * stoa_sqrt(canvas.x * canvas.y) / 2000;
    float side = stoa_min(170, 0.3f * stoa_min(canvas.x, canvas.y));
    stoa_set(world, scope->eye, Camera.zoom, zoom);
    stoa_set(world, scope->map, Camera.zoom, side / 3100);
    stoa_set(world, scope->map, Camera.viewport,
             {1 - (side + 12) / canvas.x, 12 / canvas.y, side / canvas.x, side / canvas.y});
    stoa_set(world, scope->frame, Sprite.width, stoa_max(canvas.x / zoom, 90));
    stoa_set(world, scope->frame, Sprite.height, stoa_max(canvas.y / zoom, 90));
}

static float pixel_size(stoa_world *world) {
    return 1 / stoa_pending(world, stoa_state(world, Telescope)->eye, Camera.zoom);
}

// A label shows once its body is clear of its parent's, and keeps its size on the screen.
STOA_ROW_SYSTEM(label, Body, (read, Body, hovered), (read, Orbit, radius), (read, Sprite, width), (update, Text, size),
                (update, Text, offset_y), (update, Text, tint), (update, Text, visible), (update, Pickable, margin),
                .phases = STOA_LATE, .after = STOA_NAMES("fit_views")) {
    float pixel = pixel_size(world);
    bool chosen = row->hovered || entity == stoa_pending(world, stoa_state(world, Telescope)->eye, Camera.target);
    bool clear = stoa_abs(row->radius) > 60 * pixel;
    row->size = (row->width > 100 ? 16 : 13) * pixel;
    row->offset_y = -row->width / 2 - 4 * pixel;
    row->tint = chosen ? 0xffb86bff : 0xdde2ffe0;
    row->visible = chosen || clear;
    row->margin = clear ? 20 * pixel : 0;
}

STOA_ROW_SYSTEM(thin_tracks, Track, (update, Sprite, stroke), .phases = STOA_LATE, .after = STOA_NAMES("fit_views")) {
    row->stroke = pixel_size(world);
}

static void set_up(stoa_world *world) {
    Telescope *scope = stoa_state(world, Telescope);
    scope->eye = stoa_spawn(world, Lens, .name = "Eye",
                            .values = STOA_VALUES((Camera.layers, 1 << LAYER_BOTH | 1 << LAYER_CLOSE),
                                                  (Camera.lag, 0.08f), (Camera.background, 0x05060fff)));
    scope->map = stoa_spawn(world, Lens, .name = "Map",
                            .values = STOA_VALUES((Camera.layers, 1 << LAYER_BOTH | 1 << LAYER_MAP), (Camera.order, 1),
                                                  (Camera.background, 0x12142aff)));
    scope->frame = stoa_spawn(world, Frame, .parent = scope->eye);
}

STOA_BUNDLE(telescope, .states = STOA_KINDS(Telescope), .prefabs = STOA_LIST(Lens, Frame),
            .actions = STOA_LIST(pan, drag, second_finger, let_go, turn_wheel, zoom), .channels = STOA_LIST(following),
            .listeners = STOA_LIST(light_up, dim, visit), .systems = STOA_LIST(steer, fit_views, label, thin_tracks),
            .on_start = set_up);
