// Ray casts, overlap queries and counts.
#include "layer.h"

typedef struct search {
    stoa_physics_layer *layer;
    stoa_physics_filter filter;
    stoa_ray_hit hit;
    stoa_entity *bodies;
    uint32_t count, capacity;
} search;

static bool is_sought(const search *seek, const stoa_collider *collider) {
    stoa_physics_filter filter = seek->filter;
    return (!filter.layers || (filter.layers & collider->settings.layers)) &&
           (filter.triggers || !collider->settings.trigger) && collider->entity != filter.except &&
           collider->body->entity != filter.except && stoa_alive(seek->layer->world, collider->entity);
}

static bool check_point(const search *seek, const char *call, stoa_vec2 point) {
    float reach = STOA_FARTHEST * seek->layer->settings.units_per_metre;
    if (stoa_abs(point.x) <= reach && stoa_abs(point.y) <= reach) return true;
    stoa_raise(seek->layer->world, STOA_ERROR_BAD_ARGUMENT, "%s was given (%g, %g), which is not within %g of zero",
               call, point.x, point.y, reach);
    return false;
}

static float note_crossing(void *state, stoa_collider *collider, stoa_metres point, stoa_metres normal,
                           float fraction) {
    search *seek = state;
    if (!is_sought(seek, collider) || (seek->hit.body && fraction >= seek->hit.fraction)) return -1;
    seek->hit = (stoa_ray_hit){
        collider->body->entity, collider->entity, stoa_in_units(seek->layer, point), {normal.x, normal.y}, fraction};
    return fraction;
}

stoa_ray_hit stoa_cast_ray(stoa_world *world, stoa_vec2 from, stoa_vec2 to, stoa_physics_filter filter) {
    if (!stoa_require_serial(world, "query physics")) return (stoa_ray_hit){0};
    search seek = {.layer = stoa_layer_of(world), .filter = filter};
    if (!check_point(&seek, "A ray", from) || !check_point(&seek, "A ray", to)) return seek.hit;
    stoa_metres start = stoa_in_metres(seek.layer, from.x, from.y), end = stoa_in_metres(seek.layer, to.x, to.y);
    if (stoa_abs(end.x - start.x) + stoa_abs(end.y - start.y) < 1e-6f) return seek.hit;
    for (const stoa_space *space = seek.layer->spaces; space; space = space->next) {
        if (!filter.scene || filter.scene == space->scene)
            stoa_solver_cast(space->solver, start, end, note_crossing, &seek);
    }
    return seek.hit;
}

static void note_overlap(void *state, stoa_collider *collider) {
    search *seek = state;
    if (collider->body->found_by == seek->layer->queries || !is_sought(seek, collider)) return;
    collider->body->found_by = seek->layer->queries;
    if (seek->count < seek->capacity) seek->bodies[seek->count] = collider->body->entity;
    seek->count++;
}

static uint32_t overlap(stoa_world *world, stoa_vec2 low, stoa_vec2 high, float radius, stoa_physics_filter filter,
                        stoa_entity *bodies, uint32_t capacity) {
    if (!stoa_require_serial(world, "query physics")) return 0;
    stoa_physics_layer *layer = stoa_layer_of(world);
    search seek = {.layer = layer, .filter = filter, .bodies = bodies, .capacity = bodies ? capacity : 0};
    float unit = layer->settings.units_per_metre;
    if (!check_point(&seek, "An overlap query", low) || !check_point(&seek, "An overlap query", high) ||
        !stoa_check_range((stoa_subject){.layer = layer, .code = STOA_ERROR_BAD_ARGUMENT}, "an overlap query's radius",
                          radius, 0, STOA_FARTHEST * unit)) {
        return 0;
    }
    layer->queries++;
    for (const stoa_space *space = layer->spaces; space; space = space->next) {
        if (filter.scene && filter.scene != space->scene) continue;
        stoa_solver_overlap(space->solver, stoa_in_metres(layer, stoa_min(low.x, high.x), stoa_min(low.y, high.y)),
                            stoa_in_metres(layer, stoa_max(low.x, high.x), stoa_max(low.y, high.y)), radius / unit,
                            note_overlap, &seek);
    }
    return seek.count;
}

uint32_t stoa_overlap_circle(stoa_world *world, stoa_vec2 centre, float radius, stoa_physics_filter filter,
                             stoa_entity *bodies, uint32_t capacity) {
    return overlap(world, centre, centre, radius, filter, bodies, capacity);
}

uint32_t stoa_overlap_box(stoa_world *world, stoa_vec2 low, stoa_vec2 high, stoa_physics_filter filter,
                          stoa_entity *bodies, uint32_t capacity) {
    return overlap(world, low, high, 0, filter, bodies, capacity);
}

uint32_t stoa_overlap_point(stoa_world *world, stoa_vec2 point, stoa_physics_filter filter, stoa_entity *bodies,
                            uint32_t capacity) {
    return overlap(world, point, point, 0, filter, bodies, capacity);
}

stoa_physics_counts stoa_count_physics(stoa_world *world) {
    if (!stoa_require_serial(world, "query physics")) return (stoa_physics_counts){0};
    const stoa_physics_layer *layer = stoa_layer_of(world);
    stoa_physics_counts counts = {.touching = layer->touching};
    for (const stoa_space *space = layer->spaces; space; space = space->next) {
        stoa_solver_counts held = stoa_solver_count(space->solver);
        counts.bodies += held.bodies;
        counts.awake += held.awake;
        counts.shapes += held.shapes;
        counts.joints += held.joints;
    }
    return counts;
}
