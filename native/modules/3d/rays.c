// Meets a ray with each model in the model's own space. All the shapes are convex, so a ray is in one for one span.
#include "measures.h"
#include "space.h"

typedef struct ray_span {
    float enter, leave;
    stoa_vec3 normal; // where it enters
} ray_span;

static const ray_span WHOLE_RAY = {-1e30f, 1e30f, {0, 0, 0}}, NO_SPAN = {1e30f, -1e30f, {0, 0, 0}};

static ray_span overlap(ray_span a, ray_span b) {
    ray_span later = a.enter >= b.enter ? a : b;
    later.leave = stoa_min(a.leave, b.leave);
    return later.enter <= later.leave ? later : NO_SPAN;
}

static ray_span slab_span(stoa_ray ray, stoa_vec3 axis, stoa_bounds box) {
    float from = stoa_vec3_dot(ray.origin, axis), rate = stoa_vec3_dot(ray.direction, axis);
    float low = stoa_vec3_dot(box.min, axis), high = stoa_vec3_dot(box.max, axis);
    if (rate == 0) return from >= low && from <= high ? WHOLE_RAY : NO_SPAN;
    float a = (low - from) / rate, b = (high - from) / rate;
    return (ray_span){stoa_min(a, b), stoa_max(a, b), stoa_vec3_scale(axis, -rate)};
}

static ray_span box_span(stoa_ray ray, stoa_bounds box) {
    return overlap(overlap(slab_span(ray, (stoa_vec3){1, 0, 0}, box), slab_span(ray, STOA_UP, box)),
                   slab_span(ray, (stoa_vec3){0, 0, 1}, box));
}

// Where x² + z² + bend (y - middle)² is at most `square`, within the span that is given. Of a double cone, that must
// have only one half.
static ray_span round_span(stoa_ray ray, ray_span within, float bend, float middle, float square) {
    if (within.enter > within.leave) return NO_SPAN;
    // From near the shape, little is lost to rounding.
    stoa_vec3 o = stoa_vec3_add_scaled(ray.origin, ray.direction, within.enter), d = ray.direction;
    o.y -= middle;
    float a = d.x * d.x + d.z * d.z + bend * d.y * d.y, b = o.x * d.x + o.z * d.z + bend * o.y * d.y;
    float c = o.x * o.x + o.z * o.z + bend * o.y * o.y - square;
    if (c <= 0) return within;
    float discriminant = b * b - a * c, divisor = stoa_sqrt(discriminant) - b;
    if (!(divisor > 0)) return NO_SPAN;
    stoa_vec3 point = stoa_vec3_add_scaled(o, d, c / divisor);
    return overlap(within, (ray_span){within.enter + c / divisor, 1e30f, {point.x, bend * point.y, point.z}});
}

static ray_span earlier(ray_span a, ray_span b) {
    return a.enter <= b.enter ? a : b;
}

// Only where it enters is exact.
static ray_span shape_span(stoa_ray ray, Shape3D shape, stoa_bounds box) {
    if (shape == Shape3D_plane) box.min.y = box.max.y = 0;
    ray_span span = box_span(ray, box);
    if (shape == Shape3D_sphere) return round_span(ray, span, 1, 0, 0.25f);
    if (shape == Shape3D_cylinder) return round_span(ray, span, 0, 0, 0.25f);
    if (shape == Shape3D_cone) return round_span(ray, span, -0.25f, 0.5f, 0);
    if (shape != Shape3D_capsule) return span;
    ray_span waist = overlap(span, slab_span(ray, STOA_UP, (stoa_bounds){.min.y = -0.25f, .max.y = 0.25f}));
    return earlier(round_span(ray, waist, 0, 0, 0.0625f),
                   earlier(round_span(ray, span, 1, 0.25f, 0.0625f), round_span(ray, span, 1, -0.25f, 0.0625f)));
}

typedef struct model_search {
    stoa_ray ray;
    stoa_model_filter filter;
    stoa_model_hit hit;
} model_search;

STOA_PASS(stoa_meet_models, Model, (read, Model, asset), (read, Model, shape), (read, Model, visible)) {
    model_search *search = it.state;
    const stoa_ray ray = search->ray;
    if (!it.count || (search->filter.with && !stoa_has_component(world, it.entities[0], search->filter.with))) return;
    const stoa_matrix_columns matrices = stoa_matrices_of(world, &it, false);
    stoa_bounds box = stoa_model_bounds(world, 0);
    uint16_t measured = 0;
    STOA_EACH_FLAG(row, visible, it.count) {
        if (asset[row] != measured) box = stoa_model_bounds(world, measured = asset[row]);
        stoa_matrix inverse = stoa_matrix_inverse(stoa_matrix_at(matrices, row));
        stoa_ray own = {stoa_matrix_point(inverse, ray.origin), stoa_matrix_direction(inverse, ray.direction)};
        ray_span span = shape_span(own, measured ? Shape3D_box : (Shape3D)stoa_bits_get(shape, row), box);
        stoa_entity entity = it.entities[row];
        if (!(span.enter >= 0 && span.enter < search->hit.distance)) continue;
        if (entity == search->filter.except || !stoa_alive(world, entity)) continue;
        stoa_vec3 normal = {stoa_vec3_dot(inverse.x, span.normal), stoa_vec3_dot(inverse.y, span.normal),
                            stoa_vec3_dot(inverse.z, span.normal)};
        search->hit = (stoa_model_hit){entity, span.enter, stoa_vec3_add_scaled(ray.origin, ray.direction, span.enter),
                                       stoa_vec3_normalize(normal)};
    }
}

stoa_model_hit stoa_pick_model(stoa_world *world, stoa_ray ray, const stoa_model_filter *filter) {
    model_search search = {
        {ray.origin, stoa_vec3_normalize(ray.direction)}, filter ? *filter : (stoa_model_filter){0}, {0}};
    search.hit.distance = search.filter.max_distance > 0 ? stoa_min(search.filter.max_distance, 1e29f) : 1e29f;
    stoa_walk(world, STOA_REF(stoa_meet_models), search.filter.scene, &search);
    return search.hit.entity ? search.hit : (stoa_model_hit){0};
}

STOA_BUNDLE(stoa_model_picking, .queries = STOA_LIST(stoa_meet_models));
