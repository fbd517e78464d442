// Dragging and throwing. A mouse joint pulls the body, which keeps its speed when it is let go.
#include "tumble.h"

enum {
    MOST_NEAR = 16
};
static const float REACH = 32; // at zoom 1, so that a finger can take a domino

/// The dynamic body under a point, or else one of the nearest within reach.
static stoa_entity body_near(stoa_world *world, stoa_vec2 point, float reach) {
    for (int ring = 0; ring <= 3; ring++) {
        stoa_entity found[MOST_NEAR];
        float radius = 0.5f + reach * (float)ring / 3;
        uint32_t count = stoa_overlap_circle(world, point, radius, (stoa_physics_filter){0}, found, MOST_NEAR);
        for (uint32_t i = 0; i < count && i < MOST_NEAR; i++) {
            if (stoa_body_mass(world, found[i]) > 0) return found[i];
        }
    }
    return 0;
}

static stoa_entity take_hold(stoa_world *world, stoa_entity body, stoa_vec2 point) {
    // A hold from beside the body moves onto it.
    stoa_vec2 anchor = stoa_to_local(world, body, point);
    if (stoa_has(world, body, Collider)) {
        float across = stoa_get(world, body, Collider.width) / 2, up = stoa_get(world, body, Collider.height) / 2;
        anchor = (stoa_vec2){stoa_clamp(anchor.x, -across, across), stoa_clamp(anchor.y, -up, up)};
    }
    play_at(world, STOA_REF(pop), point, 0.6f, 1.3f);
    // Enough to fling it, with whatever it is joined to, but not to tear a machine apart.
    float strength = 12000 * stoa_body_mass(world, body) + 25000;
    return stoa_spawn(world, Hand, .name = "Hand", .scene = stoa_scene_of(world, body),
                      .values = STOA_VALUES((Joint.body, body), (Joint.anchor_x, anchor.x), (Joint.anchor_y, anchor.y),
                                            (Joint.max_force, strength)));
}

static void light(stoa_world *world, stoa_entity body, float brightness) {
    if (!stoa_has(world, body, Figure)) return;
    stoa_set(world, body, Figure.flash, stoa_max(brightness, stoa_pending(world, body, Figure.flash)));
}

STOA_TASK(handle, .before = STOA_NAMES("stoa_simulate")) {
    stoa_action_state pointer = stoa_input(world, grab);
    stoa_entity hand = stoa_first(world, Hand), camera = stoa_first(world, Camera);
    if (!camera) return;
    float reach = REACH / stoa_get(world, camera, Camera.zoom);
    stoa_vec2 point = stoa_canvas_to_world(world, pointer.value);

    if (pointer.pressed || !pointer.held) {
        stoa_destroy(world, hand);
        hand = 0;
    }
    if (pointer.pressed) {
        stoa_vec2 origin = stoa_canvas_to_world(world, pointer.origin);
        stoa_entity body = body_near(world, origin, reach);
        if (body) hand = take_hold(world, body, origin);
    }
    if (!hand) {
        if (pointer.moved && !pointer.held) light(world, body_near(world, point, reach), 0.45f);
        return;
    }
    stoa_entity body = stoa_get(world, hand, Joint.body);
    stoa_set(world, hand, Joint.target_x, point.x);
    stoa_set(world, hand, Joint.target_y, point.y);
    *stoa_update(world, body, RigidBody.spin) *= 0.93f;
    light(world, body, 0.55f);
}

STOA_TASK(draw_tether, .phases = STOA_LATE, .before = STOA_NAMES("stoa_place")) {
    STOA_EACH(world, hand, Hand) {
        stoa_entity body = stoa_get(world, hand, Joint.body);
        if (!stoa_alive(world, body)) continue;
        stoa_vec2 anchor = {stoa_get(world, hand, Joint.anchor_x), stoa_get(world, hand, Joint.anchor_y)};
        stoa_vec2 target = {stoa_get(world, hand, Joint.target_x), stoa_get(world, hand, Joint.target_y)};
        stoa_set_line(world, hand, stoa_to_world(world, body, anchor), target, 3);
    }
}

STOA_BUNDLE(handling, .prefabs = STOA_LIST(Hand), .actions = STOA_LIST(grab),
            .systems = STOA_LIST(handle, draw_tether));
