// Keeps the solver's shapes in line with Collider, and each on the right body. Any change makes its shapes anew.
#include "layer.h"

static const stoa_member collider_members[] = {
    STOA_MEMBER(stoa_collider_settings, Collider, shape, ),
    STOA_MEMBER(stoa_collider_settings, Collider, width, .high = 1e30f),
    STOA_MEMBER(stoa_collider_settings, Collider, height, .high = 1e30f),
    STOA_MEMBER(stoa_collider_settings, Collider, radius, .high = 1e30f),
    STOA_MEMBER(stoa_collider_settings, Collider, points, ),
    STOA_MEMBER(stoa_collider_settings, Collider, loop, ),
    STOA_MEMBER(stoa_collider_settings, Collider, offset_x, STOA_WITHIN(STOA_LONGEST), .lengths = 1),
    STOA_MEMBER(stoa_collider_settings, Collider, offset_y, STOA_WITHIN(STOA_LONGEST), .lengths = 1),
    STOA_MEMBER(stoa_collider_settings, Collider, rotation, STOA_WITHIN(1e4f)),
    STOA_MEMBER(stoa_collider_settings, Collider, density, .high = 1e5f),
    STOA_MEMBER(stoa_collider_settings, Collider, friction, .high = 1e3f),
    STOA_MEMBER(stoa_collider_settings, Collider, bounce, .high = 10),
    STOA_MEMBER(stoa_collider_settings, Collider, trigger, ),
    STOA_MEMBER(stoa_collider_settings, Collider, layers, ),
    STOA_MEMBER(stoa_collider_settings, Collider, mask, ),
    STOA_MEMBER(stoa_collider_settings, Collider, enabled, ),
    {0},
};

static stoa_collider *find_collider(const stoa_physics_layer *layer, stoa_entity entity,
                                    const stoa_component *instance) {
    stoa_collider *collider = stoa_parts_of(layer, entity).colliders;
    while (collider && collider->instance != instance) collider = collider->next;
    return collider;
}

void stoa_forget_shapes(stoa_collider *collider) {
    collider->body->space->used[STOA_LOAD_SHAPE] -= collider->load;
    collider->load = 0;
    memset(collider->shapes, 0, sizeof collider->shapes);
}

static void remove_shapes(stoa_physics_layer *layer, stoa_collider *collider) {
    if (!collider->shapes[0]) return;
    for (int i = 0; i < 3 && collider->shapes[i]; i++) stoa_solver_remove_shape(collider->shapes[i]);
    stoa_forget_shapes(collider);
    stoa_mark_mass_dirty(layer, collider->body);
    stoa_solver_set_awake(collider->body->solid, true);
    collider->body->space->restless = true;
}

static void leave_body(stoa_physics_layer *layer, stoa_collider *collider) {
    stoa_body *body = collider->body;
    if (!body) return;
    remove_shapes(layer, collider);
    *collider->link_on_body = collider->next_on_body;
    if (collider->next_on_body) collider->next_on_body->link_on_body = collider->link_on_body;
    collider->body = NULL;
    if (body->implied && !body->colliders) stoa_free_body(layer, body);
}

static void join_body(stoa_collider *collider, stoa_body *body) {
    collider->body = body;
    collider->link_on_body = &body->colliders;
    collider->next_on_body = body->colliders;
    if (body->colliders) body->colliders->link_on_body = &collider->next_on_body;
    body->colliders = collider;
}

void stoa_free_collider(stoa_physics_layer *layer, stoa_collider *collider) {
    leave_body(layer, collider);
    stoa_collider **link = &layer->parts.items[(uint32_t)collider->entity].colliders;
    while (*link != collider) link = &(*link)->next;
    *link = collider->next;
    stoa_return_record(&layer->collider_pool, collider);
}

static stoa_collider *add_collider_record(stoa_physics_layer *layer, stoa_entity entity,
                                          const stoa_component *instance) {
    stoa_parts *parts = stoa_own_parts(layer, entity);
    stoa_collider *collider = parts ? stoa_take_record(layer, &layer->collider_pool, sizeof *collider) : NULL;
    if (!collider) return NULL;
    collider->next = parts->colliders;
    collider->entity = entity;
    collider->instance = instance;
    return parts->colliders = collider;
}

static void add_shapes(stoa_physics_layer *layer, stoa_collider *collider, const char *points) {
    const stoa_collider_settings *settings = &collider->settings;
    stoa_subject subject = {layer, STOA_ERROR_BAD_COLLIDER, collider->entity, collider->instance};
    stoa_subject place = {layer, STOA_ERROR_BAD_COLLIDER, collider->entity, STOA_REF(Transform)};
    stoa_body *body = collider->body;
    if (!stoa_check_members(subject, collider_members, settings)) return;
    if (!stoa_check_members(place, stoa_pose_members, &collider->pose)) return;
    stoa_outline outlines[3];
    uint32_t count = stoa_trace_collider(subject, collider, points, outlines);
    if (!count) return;
    uint32_t load = outlines[0].chain ? outlines[0].count : count;
    collider->stale = !stoa_space_take(body->space, STOA_LOAD_SHAPE, load);
    if (collider->stale) return;
    collider->load = load;
    stoa_surface surface = {settings->friction, settings->bounce, settings->layers, settings->mask, settings->trigger};
    for (uint32_t i = 0; i < count; i++) {
        collider->shapes[i] = stoa_solver_add_shape(body->solid, collider, &outlines[i], &surface);
    }
    stoa_mark_mass_dirty(layer, body);
    body->space->restless = true;
    // A body that was spawned asleep stays so.
    bool is_static = body->settings.type == BodyType_static;
    if (body->space->stepped && (is_static || !body->disturbed)) stoa_solver_wake_around(body->solid);
}

static void sync_collider(stoa_physics_layer *layer, stoa_entity entity, const stoa_component *instance) {
    stoa_world *world = layer->world;
    if (!stoa_has_component(world, entity, instance)) return;
    stoa_collider *collider = find_collider(layer, entity, instance);
    if (!collider) collider = add_collider_record(layer, entity, instance);
    if (!collider) return;

    stoa_collider_settings settings;
    memset(&settings, 0, sizeof settings);
    stoa_read_members(world, entity, instance, collider_members, &settings);
    // An address would not do: a freed string's may pass to another.
    const char *points = settings.points ? settings.points : "";
    settings.points = NULL;
    settings.points_hash = stoa_hash_bits(points, strlen(points));

    collider->above = stoa_mount_of(layer, stoa_parent_of(world, entity), true);
    stoa_mount mount = stoa_mount_of(layer, entity, true);
    stoa_body *body = mount.body ? stoa_parts_of(layer, mount.body).body : stoa_sync_body(layer, entity);
    if (!mount.body && body) mount.pose = (stoa_pose){.scale_x = body->pose.scale_x, .scale_y = body->pose.scale_y};
    if (body == collider->body && !collider->stale && stoa_same_bits(&mount.pose, &collider->pose, sizeof mount.pose) &&
        stoa_same_bits(&settings, &collider->settings, sizeof settings)) {
        return;
    }
    if (body != collider->body) {
        leave_body(layer, collider);
        // On another body, it is in other pairs.
        collider->id = ++layer->collider_ids;
        if (body) join_body(collider, body);
    }
    remove_shapes(layer, collider);
    memcpy(&collider->settings, &settings, sizeof settings);
    collider->pose = mount.pose;
    collider->stale = false;
    if (body && body->solid && settings.enabled) add_shapes(layer, collider, points);
}

// A child's place also depends on its ancestors, of which its chunk's stamps say nothing.
static void watch_children(stoa_physics_layer *layer, const stoa_chunk *it) {
    stoa_entity last_parent = 0;
    stoa_mount above = {0};
    for (uint32_t i = 0; i < it->count; i++) {
        stoa_entity parent = stoa_parent_of(layer->world, it->entities[i]);
        if (parent != last_parent) above = stoa_mount_of(layer, last_parent = parent, true);
        const stoa_collider *collider = find_collider(layer, it->entities[i], it->instance);
        if (!collider || !collider->body || above.body != collider->above.body ||
            !stoa_same_bits(&above.pose, &collider->above.pose, sizeof above.pose)) {
            sync_collider(layer, it->entities[i], it->instance);
        }
    }
}

STOA_PASS(stoa_watch_colliders, Collider, (pending, RigidBody, damping, own_body), .optional = STOA_LIST(RigidBody),
          .each_instance = true) {
    stoa_physics_layer *layer = it.state;
    // On its own body, a collider moves with it, and the body tells it of a new scale.
    if (layer->colliders_stale || stoa_members_changed(&it, collider_members, layer->stamp) ||
        (!own_body && stoa_members_changed(&it, stoa_pose_members, layer->stamp))) {
        for (uint32_t i = 0; i < it.count; i++) sync_collider(layer, it.entities[i], it.instance);
    } else if (!own_body && it.depth) {
        watch_children(layer, &it);
    }
}

void stoa_sync_colliders(stoa_physics_layer *layer) {
    stoa_run(layer->world, stoa_watch_colliders, layer);
    layer->colliders_stale = false;
    stoa_sync_due(layer, STOA_REF(Collider), sync_collider);
}

void stoa_collider_unmount_(stoa_world *world, stoa_entity entity) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    stoa_collider *collider = find_collider(layer, entity, stoa_current_component(world));
    if (collider) stoa_free_collider(layer, collider);
}

STOA_BUNDLE(stoa_colliders, .components = STOA_LIST(Collider), .queries = STOA_LIST(stoa_watch_colliders));
