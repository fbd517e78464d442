// Keeps the solver's bodies in line with RigidBody and Transform.
#include "layer.h"

static const stoa_member state_members[] = {
    STOA_MEMBER(stoa_body_state, RigidBody, velocity_x, STOA_WITHIN(STOA_FASTEST), .lengths = 1),
    STOA_MEMBER(stoa_body_state, RigidBody, velocity_y, STOA_WITHIN(STOA_FASTEST), .lengths = 1),
    STOA_MEMBER(stoa_body_state, RigidBody, spin, STOA_WITHIN(STOA_FASTEST)),
    STOA_MEMBER(stoa_body_state, RigidBody, awake, ),
    {0},
};

static const stoa_member body_members[] = {
    STOA_MEMBER(stoa_body_settings, RigidBody, type, ),
    STOA_MEMBER(stoa_body_settings, RigidBody, damping, .high = 1e6f),
    STOA_MEMBER(stoa_body_settings, RigidBody, spin_damping, .high = 1e6f),
    STOA_MEMBER(stoa_body_settings, RigidBody, gravity_scale, STOA_WITHIN(1e3f)),
    STOA_MEMBER(stoa_body_settings, RigidBody, bullet, ),
    STOA_MEMBER(stoa_body_settings, RigidBody, fixed_rotation, ),
    STOA_MEMBER(stoa_body_settings, RigidBody, can_sleep, ),
    STOA_MEMBER(stoa_body_settings, RigidBody, enabled, ),
    {0},
};

void stoa_mark_mass_dirty(stoa_physics_layer *layer, stoa_body *body) {
    if (!body->mass_dirty) body->mass_dirty = stoa_append(layer, layer->mass_dirty, body->entity);
}

void stoa_remove_from_solver(stoa_physics_layer *layer, stoa_body *body) {
    if (!body->solid) return;
    stoa_solver_remove_body(body->solid);
    body->solid = NULL;
    body->mass = body->inertia = 0;
    body->space->used[STOA_LOAD_BODY]--;
    body->space->restless = layer->joints_stale = true;
    for (stoa_collider *at = body->colliders; at; at = at->next_on_body) stoa_forget_shapes(at);
}

void stoa_free_body(stoa_physics_layer *layer, stoa_body *body) {
    stoa_remove_from_solver(layer, body);
    for (stoa_collider *at = body->colliders; at; at = at->next_on_body) at->body = NULL;
    body->space->body_count--;
    layer->parts.items[(uint32_t)body->entity].body = NULL;
    stoa_return_record(&layer->body_pool, body);
}

static stoa_body *add_body_record(stoa_physics_layer *layer, stoa_entity entity) {
    stoa_space *space = stoa_space_for(layer, stoa_scene_of(layer->world, entity));
    stoa_parts *parts = space ? stoa_own_parts(layer, entity) : NULL;
    stoa_body *body = parts ? stoa_take_record(layer, &layer->body_pool, sizeof *body) : NULL;
    if (!body) return NULL;
    body->entity = entity;
    body->space = space;
    body->retry = true;
    space->body_count++;
    return parts->body = body;
}

static void reshape_colliders(stoa_physics_layer *layer, const stoa_body *body) {
    layer->joints_stale = true;
    for (stoa_collider *at = body->colliders; at; at = at->next_on_body) {
        at->stale = true;
        layer->colliders_stale |= !stoa_append(layer, layer->due, (stoa_due){at->entity, at->instance});
    }
}

static bool make_solid(stoa_physics_layer *layer, stoa_body *body) {
    body->retry = !stoa_space_take(body->space, STOA_LOAD_BODY, 1);
    if (body->retry) return false;
    stoa_motion motion = {.position = stoa_in_metres(layer, body->pose.x, body->pose.y),
                          .rotation = body->pose.rotation,
                          .awake = body->state.awake};
    body->solid = stoa_solver_add_body(body->space->solver, body, body->settings.type != BodyType_static,
                                       body->settings.type == BodyType_dynamic, &motion);
    return true;
}

static bool body_is_sound(stoa_physics_layer *layer, const stoa_body *body) {
    stoa_subject subject = {layer, STOA_ERROR_BAD_BODY, body->entity, STOA_REF(RigidBody)};
    stoa_subject place = {layer, STOA_ERROR_BAD_BODY, body->entity, STOA_REF(WorldTransform)};
    if (!body->nested) place.component = STOA_REF(Transform);
    return stoa_check_members(place, stoa_pose_members, &body->pose) &&
           stoa_check_members(subject, state_members, &body->state) &&
           stoa_check_members(subject, body_members, &body->settings);
}

// Tells the solver how the body differs from what it `was`.
static void revise_body(stoa_physics_layer *layer, stoa_body *body, const stoa_body *was) {
    const stoa_body_settings *settings = &body->settings;
    bool sound = settings->enabled && body_is_sound(layer, body);
    body->retry = false;
    if (!sound || settings->type != was->settings.type) stoa_remove_from_solver(layer, body);
    bool made = !body->solid;
    if (!sound || (made && !make_solid(layer, body))) return;

    bool moved =
        body->pose.x != was->pose.x || body->pose.y != was->pose.y || body->pose.rotation != was->pose.rotation;
    if (moved && !made) {
        stoa_solver_place(body->solid, stoa_in_metres(layer, body->pose.x, body->pose.y), body->pose.rotation);
    }
    if (made || body->pose.scale_x != was->pose.scale_x || body->pose.scale_y != was->pose.scale_y) {
        reshape_colliders(layer, body);
    }
    if (made || settings->fixed_rotation != was->settings.fixed_rotation) stoa_mark_mass_dirty(layer, body);
    stoa_solver_tune_body(body->solid,
                          &(stoa_body_tuning){settings->damping, settings->spin_damping, settings->gravity_scale,
                                              settings->bullet, settings->can_sleep});
    stoa_give_velocity(layer, body);
    // A body may be spawned asleep, or put to sleep. Any other change wakes it.
    if (was->seen && (body->state.awake || !was->state.awake)) {
        stoa_solver_wake_around(body->solid);
    } else if (!body->state.awake) {
        stoa_solver_set_awake(body->solid, false);
    }
    body->seen = body->disturbed = body->space->restless = true;
}

stoa_body *stoa_sync_body(stoa_physics_layer *layer, stoa_entity entity) {
    stoa_world *world = layer->world;
    stoa_body *body = stoa_parts_of(layer, entity).body;
    if (!body) body = add_body_record(layer, entity);
    if (!body) return NULL;
    const stoa_body was = *body;
    stoa_entity parent = stoa_parent_of(world, entity);
    body->implied = !stoa_has(world, entity, RigidBody);
    body->nested = parent != 0;
    body->local = stoa_local_pose(world, entity);
    body->frame = stoa_mount_of(layer, parent, false).pose;
    if (body->implied) {
        body->settings = (stoa_body_settings){.type = BodyType_static, .can_sleep = true, .enabled = true};
    } else {
        stoa_read_members(world, entity, NULL, state_members, &body->state);
        stoa_read_members(world, entity, NULL, body_members, &body->settings);
    }
    bool placed = !stoa_same_bits(&body->local, &was.local, sizeof was.local) ||
                  !stoa_same_bits(&body->frame, &was.frame, sizeof was.frame);
    if (placed) body->pose = parent ? stoa_compose(body->frame, body->local) : body->local;
    if (placed || body->retry || !stoa_same_bits(&body->state, &was.state, sizeof was.state) ||
        !stoa_same_bits(&body->settings, &was.settings, sizeof was.settings)) {
        revise_body(layer, body, &was);
    }
    return body;
}

static bool bodies_untouched(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    uint64_t stamp = ((const stoa_physics_layer *)it->state)->stamp;
    return !it->depth && !stoa_members_changed(it, stoa_pose_members, stamp) &&
           !stoa_members_changed(it, state_members, stamp) && !stoa_members_changed(it, body_members, stamp);
}

// A step's own writes stamp the chunk, so rows are compared here, where that is cheap, before any is read by handle.
STOA_PASS(stoa_watch_bodies, RigidBody, (pending, Transform, x), (pending, Transform, y),
          (pending, Transform, rotation), (pending, Transform, scale_x), (pending, Transform, scale_y),
          (pending, RigidBody, velocity_x), (pending, RigidBody, velocity_y), (pending, RigidBody, spin),
          (pending, RigidBody, awake), (pending, RigidBody, type), (pending, RigidBody, damping),
          (pending, RigidBody, spin_damping), (pending, RigidBody, gravity_scale), (pending, RigidBody, bullet),
          (pending, RigidBody, fixed_rotation), (pending, RigidBody, can_sleep), (pending, RigidBody, enabled),
          .skip = bodies_untouched) {
    stoa_physics_layer *layer = it.state;
    bool retuned = stoa_members_changed(&it, body_members, layer->stamp);
    stoa_entity last_parent = 0;
    stoa_pose frame = STOA_NO_POSE;
    for (uint32_t i = 0; i < it.count; i++) {
        const stoa_body *body = stoa_parts_of(layer, it.entities[i]).body;
        stoa_entity parent = it.depth ? stoa_parent_of(world, it.entities[i]) : 0;
        if (parent != last_parent) frame = stoa_mount_of(layer, last_parent = parent, false).pose;
        stoa_pose local = {x[i], y[i], rotation[i], scale_x[i], scale_y[i]};
        float velocity[] = {velocity_x[i], velocity_y[i], spin[i]};
        bool same = body && !body->retry && !body->implied && body->nested == (parent != 0) &&
                    stoa_same_bits(&local, &body->local, sizeof local) &&
                    stoa_same_bits(velocity, &body->state, sizeof velocity) &&
                    (bool)stoa_bits_get(awake, i) == body->state.awake &&
                    (!parent || stoa_same_bits(&frame, &body->frame, sizeof frame));
        if (same && retuned) {
            const stoa_body_settings *had = &body->settings;
            float numbers[] = {damping[i], spin_damping[i], gravity_scale[i]};
            same = stoa_same_bits(numbers, had, sizeof numbers) && stoa_bits_get(type, i) == had->type &&
                   stoa_bits_get(bullet, i) == had->bullet && stoa_bits_get(fixed_rotation, i) == had->fixed_rotation &&
                   stoa_bits_get(can_sleep, i) == had->can_sleep && stoa_bits_get(enabled, i) == had->enabled;
        }
        // A row keeps a removed component until the settle.
        if (!same && stoa_has(world, it.entities[i], RigidBody)) stoa_sync_body(layer, it.entities[i]);
    }
}

void stoa_sync_bodies(stoa_physics_layer *layer) {
    stoa_run(layer->world, stoa_watch_bodies, layer);
    for (uint32_t i = 0; i < layer->due.count; i++) {
        stoa_due due = layer->due.items[i];
        if (due.instance == STOA_REF(RigidBody) && stoa_has(layer->world, due.entity, RigidBody)) {
            stoa_sync_body(layer, due.entity);
        }
    }
}

void stoa_body_unmount_(stoa_world *world, stoa_entity entity) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    stoa_body *body = stoa_parts_of(layer, entity).body;
    layer->joints_stale = true;
    if (!body) return;
    // Its colliders pass to the body above, or become static.
    layer->colliders_stale |= stoa_alive(world, entity);
    stoa_free_body(layer, body);
}

STOA_BUNDLE(stoa_bodies, .components = STOA_LIST(RigidBody), .queries = STOA_LIST(stoa_watch_bodies));
