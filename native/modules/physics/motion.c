// Mass, forces and impulses on the way in, and poses and velocities on the way out.
#include "layer.h"

// Lighter bodies than these would overflow the solver's products of inverse masses.
#define LEAST_MASS 1e-4
#define LEAST_GYRATION 1e-5

void stoa_give_velocity(stoa_physics_layer *layer, stoa_body *body) {
    stoa_solver_set_velocity(body->solid, stoa_in_metres(layer, body->state.velocity_x, body->state.velocity_y),
                             body->settings.fixed_rotation ? 0 : body->state.spin);
}

// In doubles, since Box2D's own sums can leave a small shape far from its body's origin with no inertia.
static void update_mass(stoa_physics_layer *layer, stoa_body *body) {
    stoa_moments sum = {0};
    for (const stoa_collider *at = body->colliders; at; at = at->next_on_body) {
        double density = at->shapes[0] && !at->settings.trigger ? at->settings.density : 0;
        if (density == 0) continue;
        sum.area += density * at->moments.area;
        sum.x += density * at->moments.x;
        sum.y += density * at->moments.y;
        sum.second += density * at->moments.second;
    }
    double mass = 1, x = 0, y = 0, gyration = 0;
    if (sum.area > 0) {
        mass = sum.area < LEAST_MASS ? LEAST_MASS : sum.area;
        x = sum.x / sum.area;
        y = sum.y / sum.area;
        double least = LEAST_GYRATION * (1 + x * x + y * y);
        gyration = sum.second / sum.area - (x * x + y * y);
        if (gyration < least) gyration = least;
    }
    bool turns = gyration > 0 && !body->settings.fixed_rotation;
    body->mass = (float)mass;
    body->inertia = turns ? (float)(mass * gyration) : 0;
    stoa_solver_set_mass(body->solid, body->mass, (stoa_metres){(float)x, (float)y},
                         turns ? (float)(mass * (gyration + x * x + y * y)) : 0);
    if (body->state.awake) stoa_give_velocity(layer, body);
    layer->joints_stale = true;
}

void stoa_update_masses(stoa_physics_layer *layer) {
    for (uint32_t i = 0; i < layer->mass_dirty.count; i++) {
        stoa_body *body = stoa_parts_of(layer, layer->mass_dirty.items[i]).body;
        if (!body || !body->mass_dirty) continue;
        body->mass_dirty = false;
        if (body->solid && body->settings.type == BodyType_dynamic) update_mass(layer, body);
    }
    layer->mass_dirty.count = 0;
}

float stoa_body_mass(stoa_world *world, stoa_entity body) {
    if (!stoa_require_serial(world, "query physics")) return 0;
    const stoa_body *record = stoa_alive(world, body) ? stoa_parts_of(stoa_layer_of(world), body).body : NULL;
    return record ? record->mass : 0;
}

void stoa_add_push(stoa_world *world, const char *what, stoa_push push) {
    if (!stoa_require_serial(world, "push a body")) return;
    stoa_physics_layer *layer = stoa_layer_of(world);
    stoa_subject subject = {layer, STOA_ERROR_BAD_ARGUMENT, push.entity, STOA_REF(RigidBody)};
    float reach = STOA_FARTHEST * layer->settings.units_per_metre;
    if (!stoa_check_range(subject, what, push.linear.x, -1e15f, 1e15f) ||
        !stoa_check_range(subject, what, push.linear.y, -1e15f, 1e15f) ||
        !stoa_check_range(subject, what, push.angular, -1e15f, 1e15f) ||
        !stoa_check_range(subject, "a push's point", push.point.x, -reach, reach) ||
        !stoa_check_range(subject, "a push's point", push.point.y, -reach, reach)) {
        return;
    }
    if (!stoa_may_change(world, "push a body") || !stoa_has(world, push.entity, RigidBody)) {
        // This reports what is wrong with the handle.
        (void)stoa_get(world, push.entity, RigidBody.type);
        return;
    }
    // While the system is switched off, pushes must not pile up.
    if (stoa_tick(world) - layer->pushes_tick > 1) layer->pushes.count = 0;
    if (!layer->pushes.count) layer->pushes_tick = stoa_tick(world);
    (void)stoa_append(layer, layer->pushes, push);
}

void stoa_apply_force(stoa_world *world, stoa_entity body, stoa_vec2 force) {
    stoa_add_push(world, "a force", (stoa_push){.entity = body, .linear = force, .lasts = true});
}

void stoa_apply_force_at(stoa_world *world, stoa_entity body, stoa_vec2 force, stoa_vec2 point) {
    stoa_add_push(world, "a force",
                  (stoa_push){.entity = body, .linear = force, .point = point, .at_point = true, .lasts = true});
}

void stoa_apply_torque(stoa_world *world, stoa_entity body, float torque) {
    stoa_add_push(world, "a torque", (stoa_push){.entity = body, .angular = torque, .lasts = true});
}

void stoa_apply_impulse(stoa_world *world, stoa_entity body, stoa_vec2 impulse) {
    stoa_add_push(world, "an impulse", (stoa_push){.entity = body, .linear = impulse});
}

void stoa_apply_impulse_at(stoa_world *world, stoa_entity body, stoa_vec2 impulse, stoa_vec2 point) {
    stoa_add_push(world, "an impulse",
                  (stoa_push){.entity = body, .linear = impulse, .point = point, .at_point = true});
}

void stoa_apply_spin_impulse(stoa_world *world, stoa_entity body, float impulse) {
    stoa_add_push(world, "an impulse", (stoa_push){.entity = body, .angular = impulse});
}

void stoa_apply_pushes(stoa_physics_layer *layer, float dt) {
    float unit = layer->settings.units_per_metre;
    if (stoa_tick(layer->world) - layer->pushes_tick > 1) layer->pushes.count = 0;
    for (uint32_t i = 0; i < layer->pushes.count; i++) {
        const stoa_push *push = &layer->pushes.items[i];
        stoa_body *body = stoa_parts_of(layer, push->entity).body;
        if (!body || body->entity != push->entity || !body->solid) continue;
        // A force acts for one step, and none passes in a paused scene.
        if (push->lasts && stoa_scene_paused(layer->world, body->space->scene)) continue;
        float time = push->lasts ? dt : 1;
        stoa_metres point = stoa_in_metres(layer, push->point.x, push->point.y);
        stoa_solver_apply_impulse(body->solid, stoa_in_metres(layer, push->linear.x * time, push->linear.y * time),
                                  push->at_point ? &point : NULL, push->angular * time / (unit * unit), STOA_FASTEST);
        body->disturbed = body->space->restless = true;
    }
    layer->pushes.count = 0;
}

// A value that has not changed is not written, so that its page is not copied.
static void write_float(stoa_world *world, stoa_entity entity, const stoa_field *column, float *seen, float value) {
    if (*seen != value) *(float *)stoa_update_cell(world, entity, column) = *seen = value;
}

static void write_place(stoa_world *world, stoa_body *body, float x, float y, float rotation) {
    write_float(world, body->entity, STOA_COLUMN(Transform.x), &body->local.x, x);
    write_float(world, body->entity, STOA_COLUMN(Transform.y), &body->local.y, y);
    write_float(world, body->entity, STOA_COLUMN(Transform.rotation), &body->local.rotation, rotation);
}

stoa_waypoint *stoa_body_waypoint(stoa_body *body) {
    return &body->waypoint;
}

static bool in_bounds(const stoa_motion *motion) {
    return stoa_abs(motion->position.x) <= STOA_FARTHEST && stoa_abs(motion->position.y) <= STOA_FARTHEST &&
           stoa_abs(motion->rotation) <= STOA_MOST_TURN && stoa_abs(motion->velocity.x) <= STOA_FASTEST &&
           stoa_abs(motion->velocity.y) <= STOA_FASTEST && stoa_abs(motion->spin) <= STOA_FASTEST;
}

void stoa_body_moved(stoa_body *body, const stoa_motion *motion) {
    stoa_physics_layer *layer = body->space->layer;
    stoa_world *world = layer->world;
    if (body->nested) (void)stoa_append(layer, layer->nested, body->entity);
    if (!motion->awake && !body->state.awake && !body->disturbed) return;
    body->disturbed = false;
    body->space->restless |= motion->awake;
    if (!in_bounds(motion)) {
        stoa_fault((stoa_subject){layer, STOA_ERROR_BAD_BODY, body->entity, STOA_REF(RigidBody)},
                   "has gone too far or too fast to be simulated");
        stoa_remove_from_solver(layer, body);
        return;
    }
    stoa_vec2 position = stoa_in_units(layer, motion->position), velocity = stoa_in_units(layer, motion->velocity);
    body->pose.x = position.x;
    body->pose.y = position.y;
    body->pose.rotation = motion->rotation;
    if (body->nested) {
        body->unwritten = true;
    } else {
        write_place(world, body, position.x, position.y, motion->rotation);
    }
    stoa_body_state *state = &body->state;
    write_float(world, body->entity, STOA_COLUMN(RigidBody.velocity_x), &state->velocity_x, velocity.x);
    write_float(world, body->entity, STOA_COLUMN(RigidBody.velocity_y), &state->velocity_y, velocity.y);
    write_float(world, body->entity, STOA_COLUMN(RigidBody.spin), &state->spin, motion->spin);
    if (state->awake != motion->awake) stoa_set(world, body->entity, RigidBody.awake, state->awake = motion->awake);
}

// A child's Transform is relative to its parent, so it changes when either has moved.
void stoa_write_nested(stoa_physics_layer *layer) {
    stoa_entity last_parent = 0;
    stoa_pose frame = STOA_NO_POSE;
    for (uint32_t i = 0; i < layer->nested.count; i++) {
        stoa_body *body = layer->parts.items[(uint32_t)layer->nested.items[i]].body;
        stoa_entity parent = stoa_parent_of(layer->world, body->entity);
        if (parent != last_parent) frame = stoa_mount_of(layer, last_parent = parent, false).pose;
        if (!body->unwritten && stoa_same_bits(&frame, &body->frame, sizeof frame)) continue;
        body->unwritten = false;
        body->frame = frame;
        float cosine = stoa_cos(frame.rotation), sine = stoa_sin(frame.rotation);
        float x = body->pose.x - frame.x, y = body->pose.y - frame.y, turn = body->pose.rotation - frame.rotation;
        write_place(layer->world, body, frame.scale_x != 0 ? (x * cosine + y * sine) / frame.scale_x : 0,
                    frame.scale_y != 0 ? (y * cosine - x * sine) / frame.scale_y : 0,
                    frame.scale_x * frame.scale_y < 0 ? -turn : turn);
    }
    layer->nested.count = 0;
}
