// The physics module's side of 2d/colliders.h.
#include "../2d/colliders.h"
#include "layer.h"

static void visit_colliders(stoa_world *world, stoa_collider_visitor *visitor);

static void push_body(stoa_world *world, stoa_entity body, stoa_vec2 way, float speed) {
    float x = stoa_pending(world, body, RigidBody.velocity_x), y = stoa_pending(world, body, RigidBody.velocity_y);
    float lacking = speed - (x * way.x + y * way.y);
    if (!(lacking > 0)) return;
    stoa_set(world, body, RigidBody.velocity_x, x + way.x * lacking);
    stoa_set(world, body, RigidBody.velocity_y, y + way.y * lacking);
}

static void add_tile_chain(stoa_world *world, stoa_entity parent, const stoa_vec2 *points, uint32_t count, bool loop,
                           uint16_t layers);

static stoa_collider_calls collider_calls = {visit_colliders, push_body, add_tile_chain};

STOA_PREFAB(TileOutline, .has = STOA_LIST(Collider), .values = STOA_VALUES((Collider.shape, ColliderShape_chain)),
            .internal = true, .user = &collider_calls);

static void add_tile_chain(stoa_world *world, stoa_entity parent, const stoa_vec2 *points, uint32_t count, bool loop,
                           uint16_t layers) {
    stoa_spawn(world, TileOutline, .parent = parent,
               .values = STOA_VALUES((Collider.points, stoa_points(world, points, count)), (Collider.loop, loop),
                                     (Collider.layers, layers)));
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
