// The physics module's side of 2d/colliders.h.
#include "../2d/colliders.h"
#include "../2d/numbers.h"
#include "layer.h"

static void visit_colliders(stoa_world *world, stoa_collider_visitor *visitor);

static void push_body(stoa_world *world, stoa_entity body, stoa_vec2 way, float speed) {
    float x = stoa_pending(world, body, RigidBody.velocity_x), y = stoa_pending(world, body, RigidBody.velocity_y);
    float lacking = speed - (x * way.x + y * way.y);
    if (!(lacking > 0)) return;
    stoa_set(world, body, RigidBody.velocity_x, x + way.x * lacking);
    stoa_set(world, body, RigidBody.velocity_y, y + way.y * lacking);
}

static void add_tile_chain(stoa_world *world, stoa_entity parent, const stoa_tile_chain *chain, stoa_entity *former,
                           uint32_t former_count);

static stoa_collider_calls collider_calls = {visit_colliders, push_body, add_tile_chain};

STOA_PREFAB(TileOutline, .has = STOA_LIST(Collider), .values = STOA_VALUES((Collider.shape, ColliderShape_chain)),
            .internal = true, .user = &collider_calls);

// Whether a side of the chain covers some of the way between two points, in that direction.
static bool runs_along(const stoa_tile_chain *chain, stoa_vec2 from, stoa_vec2 to) {
    const stoa_vec2 way = {to.x - from.x, to.y - from.y};
    const float length = stoa_sqrt(way.x * way.x + way.y * way.y), slack = STOA_TOUCHING * length;
    for (uint32_t i = 0; i + !chain->loop < chain->count; i++) {
        float along[2], aside = 0;
        for (uint32_t end = 0; end < 2; end++) {
            const stoa_vec2 point = chain->points[(i + end) % chain->count];
            along[end] = (point.x - from.x) * way.x + (point.y - from.y) * way.y;
            aside = stoa_max(aside, stoa_abs((point.x - from.x) * way.y - (point.y - from.y) * way.x));
        }
        if (aside <= slack && stoa_min(along[1], length * length) - stoa_max(along[0], 0) > slack) return true;
    }
    return false;
}

static bool shares_a_side(stoa_world *world, stoa_entity outline, const stoa_tile_chain *chain) {
    if (!stoa_has(world, outline, TileOutline) || stoa_pending(world, outline, Collider.layers) != chain->layers)
        return false;
    const char *at = stoa_pending(world, outline, Collider.points);
    stoa_vec2 first = {0}, last = {0}, next;
    for (uint32_t i = 0;
         (at = stoa_parse_number(stoa_skip_gaps(at), &next.x)) && (at = stoa_parse_number(stoa_skip_gaps(at), &next.y));
         i++) {
        if (!i) first = next;
        if (i && runs_along(chain, last, next)) return true;
        last = next;
    }
    return stoa_pending(world, outline, Collider.loop) && runs_along(chain, last, first);
}

static void add_tile_chain(stoa_world *world, stoa_entity parent, const stoa_tile_chain *chain, stoa_entity *former,
                           uint32_t former_count) {
    const char *points = stoa_points(world, chain->points, chain->count);
    for (uint32_t i = 0; i < former_count; i++) {
        if (!shares_a_side(world, former[i], chain)) continue;
        stoa_set(world, former[i], Collider.points, points);
        stoa_set(world, former[i], Collider.loop, chain->loop);
        former[i] = 0;
        return;
    }
    stoa_spawn(world, TileOutline, .parent = parent,
               .values = STOA_VALUES((Collider.points, points), (Collider.loop, chain->loop),
                                     (Collider.layers, chain->layers)));
}

STOA_PASS(stoa_visit_colliders, Collider, .each_instance = true, .none = STOA_LIST(TileOutline)) {
    const stoa_collider_visitor *visitor = it.state;
    const __typeof__(Collider) *own = (const void *)it.instance->fields;
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_entity entity = it.entities[i], body = entity;
#define READ(column) STOA_READ_WITH(visitor->read, world, entity, own->column)
        if (!stoa_alive(world, entity) || !READ(enabled)) continue;
        while (body && !stoa_has(world, body, RigidBody)) body = stoa_parent_of(world, body);
        if (body && !STOA_READ_WITH(visitor->read, world, body, RigidBody.enabled)) continue;
        ColliderShape shape = READ(shape);
        stoa_solid_shape found = {.entity = entity,
                                  .body = body ? body : entity,
                                  .form = shape == ColliderShape_box       ? STOA_SHAPE_OF_BOX
                                          : shape == ColliderShape_polygon ? STOA_SHAPE_OF_POLYGON
                                          : shape != ColliderShape_chain   ? STOA_SHAPE_OF_CAPSULE
                                          : READ(loop)                     ? STOA_SHAPE_OF_LOOP
                                                                           : STOA_SHAPE_OF_LINE,
                                  .size = {READ(width), READ(height)},
                                  .points = READ(points),
                                  .offset = {READ(offset_x), READ(offset_y), READ(rotation), 1, 1},
                                  .layers = READ(layers),
                                  .trigger = READ(trigger),
                                  .pushable = body && STOA_READ_WITH(visitor->read, world, body, RigidBody.type) ==
                                                          BodyType_dynamic};
        if (shape == ColliderShape_circle) found.size.x = found.size.y = 2 * READ(radius);
#undef READ
        visitor->visit(visitor->state, &found);
    }
}

static void visit_colliders(stoa_world *world, stoa_collider_visitor *visitor) {
    stoa_run(world, stoa_visit_colliders, visitor);
}

STOA_BUNDLE(stoa_tile_calls, .prefabs = STOA_LIST(TileOutline), .queries = STOA_LIST(stoa_visit_colliders));
