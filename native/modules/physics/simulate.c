// One step of physics, and the bundle.
#include "layer.h"

// After a settle, walks meet whatever was mounted before it.
static void forget_settled(stoa_physics_layer *layer) {
    if (layer->due_stamp != stoa_stamp(layer->world)) layer->due.count = 0;
    layer->due_stamp = stoa_stamp(layer->world);
}

void stoa_physics_mount_(stoa_world *world, stoa_entity entity) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    forget_settled(layer);
    (void)stoa_append(layer, layer->due, (stoa_due){entity, stoa_current_component(world)});
}

void stoa_sync_due(stoa_physics_layer *layer, const stoa_component *component,
                   void (*sync)(stoa_physics_layer *layer, stoa_entity entity, const stoa_component *instance)) {
    for (uint32_t i = 0; i < layer->due.count; i++) {
        stoa_due due = layer->due.items[i];
        if (due.instance == component || due.instance->instance_of == component) sync(layer, due.entity, due.instance);
    }
}

static bool check_settings(stoa_physics_layer *layer, const Physics *wanted) {
    float numbers[] = {wanted->gravity_x, wanted->gravity_y, wanted->units_per_metre, wanted->velocity_iterations,
                       wanted->position_iterations};
    uint64_t values = stoa_hash_bits(numbers, sizeof numbers);
    stoa_subject subject = {.layer = layer,
                            .code = values == layer->settings_fault ? STOA_OK : STOA_ERROR_BAD_ARGUMENT};
    float most = 1e4f * wanted->units_per_metre;
    bool sound = stoa_check_range(subject, "units_per_metre", wanted->units_per_metre, 1e-3f, 1e4f) &&
                 stoa_check_range(subject, "gravity_x", wanted->gravity_x, -most, most) &&
                 stoa_check_range(subject, "gravity_y", wanted->gravity_y, -most, most) &&
                 stoa_check_range(subject, "velocity_iterations", wanted->velocity_iterations, 1, 100) &&
                 stoa_check_range(subject, "position_iterations", wanted->position_iterations, 1, 100);
    layer->settings_fault = sound ? 0 : values;
    return sound;
}

static void take_settings(stoa_physics_layer *layer) {
    const Physics wanted = *stoa_state(layer->world, Physics), old = layer->settings;
    if (!check_settings(layer, &wanted)) return;
    layer->settings = wanted;
    if (wanted.units_per_metre != old.units_per_metre) {
        for (uint32_t slot = 0; slot < layer->parts.capacity; slot++) {
            stoa_body *body = layer->parts.items[slot].body;
            if (!body) continue;
            stoa_remove_from_solver(layer, body);
            body->retry = true;
        }
        layer->stamp = 0;
    } else if (wanted.gravity_x == old.gravity_x && wanted.gravity_y == old.gravity_y) {
        return;
    }
    for (stoa_space *space = layer->spaces; space; space = space->next) {
        stoa_solver_set_gravity(space->solver, stoa_in_metres(layer, wanted.gravity_x, wanted.gravity_y));
        space->restless = true;
    }
}

void stoa_sync_layer(stoa_physics_layer *layer) {
    take_settings(layer);
    forget_settled(layer);
    stoa_sync_bodies(layer);
    stoa_sync_colliders(layer);
    stoa_update_masses(layer);
    stoa_sync_joints(layer);
}

STOA_TASK(stoa_simulate, .declares = STOA_DECLARES(.bundles = STOA_LIST(stoa_bodies, stoa_colliders, stoa_joints))) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    stoa_free_unloaded_spaces(layer);
    stoa_sync_layer(layer);
    layer->due.count = 0;
    layer->stamp = stoa_stamp(world);
    stoa_apply_pushes(layer, it.dt);

    for (stoa_space *space = layer->spaces; space; space = space->next) {
        if (!space->restless || stoa_scene_paused(world, space->scene) || !stoa_space_may_step(space)) continue;
        stoa_solver_step(space->solver, it.dt, layer->settings.velocity_iterations,
                         layer->settings.position_iterations);
        space->stepped = true;
        space->restless = false;
        stoa_solver_report_motion(space->solver);
    }
    stoa_write_nested(layer);
    stoa_send_changes(layer);
    stoa_send_stays(layer);
}

// Behaviours unmount before components do, so the components' own hooks would send their exits too late.
static void part_from_destroyed(stoa_world *world, stoa_entity entity) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    stoa_body *body = stoa_parts_of(layer, entity).body;
    if (body) stoa_remove_from_solver(layer, body);
    for (stoa_collider *collider; (collider = stoa_parts_of(layer, entity).colliders);) {
        stoa_free_collider(layer, collider);
    }
    stoa_send_changes(layer);
}

STOA_OBSERVER(stoa_partings, .on_destroy = part_from_destroyed);

STOA_EXTERN_BUNDLE(stoa_tile_calls);

STOA_BUNDLE(stoa_physics, .bundles = STOA_LIST(stoa_2d, stoa_tile_calls), .on_load = stoa_rebuild_layer,
            .states = STOA_KINDS(Physics, stoa_physics_state), .systems = STOA_LIST(stoa_simulate, stoa_partings),
            .events = STOA_LIST(ContactEnter, ContactStay, ContactExit, TriggerEnter, TriggerStay, TriggerExit));
