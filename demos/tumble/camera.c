// Looking at the playground: following the car, dragging the view, and zooming.
#include "props.h"

static const float NEAREST = 2.5f, FURTHEST = 0.5f; // of the magnification
static const float EDGE = 0.08f;                    // of the view, in which a held thing scrolls it

STOA_ACTION(zoom, STOA_ZOOMING);
STOA_ACTION(zoom_steadily, .down = {STOA_KEY_MINUS, STOA_PAD_LEFT_SHOULDER},
            .up = {STOA_KEY_EQUALS, STOA_PAD_RIGHT_SHOULDER});

static void set_zoom(stoa_world *world, stoa_entity eye, float dt) {
    float notches = stoa_input(world, zoom).value.y + 8 * stoa_input(world, zoom_steadily).value.y * dt;
    float *wanted = stoa_update(world, eye, Eye.wanted), *magnification = stoa_update(world, eye, Camera.zoom);
    *wanted = stoa_clamp(*wanted * stoa_exp(0.16f * notches), FURTHEST, NEAREST);
    *magnification = stoa_lerp(*magnification, *wanted, 9 * dt);
}

static float past_edge(float along) {
    return stoa_clamp((along - stoa_clamp(along, EDGE, 1 - EDGE)) / EDGE, -1, 1);
}

STOA_TASK(look, .after = STOA_NAMES("handle", "stoa_simulate")) {
    stoa_entity eye = stoa_first(world, Eye), chassis = stoa_find_path(world, stoa_first(world, Car), "Chassis");
    if (!eye) return;
    set_zoom(world, eye, it.dt);
    stoa_vec2 size = stoa_view_of(world, eye).size;
    stoa_action_state pointer = stoa_input(world, grab);
    bool holding = stoa_first(world, Hand) != 0;
    bool following = stoa_get(world, eye, Eye.following) || stoa_input(world, drive).held;
    if (pointer.held && (holding || pointer.drag.x != 0 || pointer.drag.y != 0)) following = false;
    stoa_set(world, eye, Eye.following, following);

    float *x = stoa_update(world, eye, Transform.x), *y = stoa_update(world, eye, Transform.y);
    float *vx = stoa_update(world, eye, Eye.glide_x), *vy = stoa_update(world, eye, Eye.glide_y);
    if (following && chassis) {
        // It looks ahead of the car, and keeps the road low, but above the controls of a phone.
        float *lead = stoa_update(world, eye, Eye.lead);
        float ahead = 0.55f * stoa_get(world, chassis, RigidBody.velocity_x);
        *lead = stoa_lerp(*lead, stoa_clamp(ahead, -0.22f * size.x - 150, 0.22f * size.x + 150), 2.5f * it.dt);
        stoa_vec2 car = stoa_world_position(world, chassis);
        *vx = 5 * (car.x + 60 + *lead - *x);
        float height = stoa_canvas_size(world).y;
        bool on_phone = size.y > size.x || (height > 0 && height < 480);
        *vy = 3 * (car.y + (on_phone ? 0.06f : 0.26f) * size.y - *y);
    } else if (holding) {
        *vx = 700 * past_edge(pointer.value.x);
        *vy = 400 * past_edge(pointer.value.y);
    } else {
        if (pointer.held) {
            *x -= pointer.drag.x * size.x;
            *y -= pointer.drag.y * size.y;
        }
        // The drag's recent speed carries on after it.
        float grip = pointer.held ? 0.3f : 0.07f;
        *vx = stoa_lerp(*vx, pointer.held ? -pointer.drag.x * size.x / it.dt : 0, grip);
        *vy = stoa_lerp(*vy, pointer.held ? -pointer.drag.y * size.y / it.dt : 0, grip);
    }
    float glide = pointer.held && !holding && !following ? 0 : it.dt;
    Area range = stoa_get(world, eye, Eye.range);
    *x = stoa_clamp(*x + *vx * glide, range.left, range.left + range.width);
    *y = stoa_clamp(*y + *vy * glide, range.bottom, range.bottom + range.height);
}

STOA_BUNDLE(looking, .prefabs = STOA_LIST(Eye), .actions = STOA_LIST(zoom, zoom_steadily), .systems = STOA_LIST(look));
