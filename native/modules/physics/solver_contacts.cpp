// Where two shapes touch, and what Box2D would get wrong about it: seams, and slow bounces.
#include "solver_box2d.h"

// The cosine above which two normals count as one.
static const float PARALLEL = 0.99f;

static b2PolygonShape *polygon_of(b2Fixture *fixture) {
    return fixture->GetType() == b2Shape::e_polygon ? static_cast<b2PolygonShape *>(fixture->GetShape()) : nullptr;
}

// How far a polygon goes in a direction, without its skin.
static float reach(b2Fixture *fixture, b2Vec2 direction, b2Vec2 origin) {
    const b2PolygonShape *polygon = polygon_of(fixture);
    float most = -b2_maxFloat;
    for (int32 i = 0; i < polygon->m_count; i++) {
        most = b2Max(most, b2Dot(fixture->GetBody()->GetWorldPoint(polygon->m_vertices[i]) - origin, direction));
    }
    return most;
}

static bool only_corners_meet(b2Contact *contact, const b2WorldManifold &found) {
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    b2Vec2 along = b2Cross(found.normal, 1);
    for (int side = 0; side < 2 && polygon_of(a) && polygon_of(b); side++, along = -along) {
        if (reach(a, along, found.points[0]) + reach(b, -along, found.points[0]) < b2_linearSlop) return true;
    }
    return false;
}

// Whether a contact's body lies on something else that faces this way. A corner that stands alone is no seam.
static bool rests_on_another(b2Contact *contact, b2Body *body, b2Vec2 up) {
    for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
        b2Contact *other = edge->contact;
        if (other == contact || is_trigger(other)) continue;
        b2Body *a = other->GetFixtureA()->GetBody(), *b = other->GetFixtureB()->GetBody();
        // Its own manifold may be a step old.
        b2Manifold manifold;
        other->Evaluate(&manifold, a->GetTransform(), b->GetTransform());
        if (!manifold.pointCount) continue;
        b2WorldManifold found;
        found.Initialize(&manifold, a->GetTransform(), 0, b->GetTransform(), 0);
        if (b2Dot(found.normal, b == body ? up : -up) > PARALLEL && !only_corners_meet(other, found)) return true;
    }
    return false;
}

// A polygon that slides along a floor of boxes runs into the next, though only their skins are level with each other.
// `push` is the contact's normal, towards the slider.
static bool skims(b2Contact *contact, b2Fixture *slider, b2Fixture *tile, b2Vec2 push, b2Vec2 *up) {
    const b2PolygonShape *polygon = polygon_of(tile);
    for (int32 i = 0; slider->GetBody()->GetType() == b2_dynamicBody && i < polygon->m_count; i++) {
        *up = tile->GetBody()->GetWorldVector(polygon->m_normals[i]);
        float alike = b2Dot(*up, push);
        if (alike < -0.5f || alike > PARALLEL) continue;
        b2Vec2 on_top = tile->GetBody()->GetWorldPoint(polygon->m_vertices[i]);
        if (reach(slider, -*up, on_top) < b2_linearSlop && rests_on_another(contact, slider->GetBody(), *up))
            return true;
    }
    return false;
}

static bool only_skins_meet(b2Contact *contact, b2Vec2 *normal) {
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    b2WorldManifold found;
    contact->GetWorldManifold(&found);
    if (skims(contact, b, a, found.normal, normal)) return true;
    if (!skims(contact, a, b, -found.normal, normal)) return false;
    *normal = -*normal;
    return true;
}

// Whether a circle, which Box2D puts second, touches the side of a shape and not its corner.
static bool is_on_face(b2Contact *contact, const b2Manifold &manifold) {
    if (!manifold.pointCount || manifold.type != b2Manifold::e_faceA) return false;
    const b2PolygonShape *polygon = polygon_of(contact->GetFixtureA());
    for (int32 i = 0; polygon && i < polygon->m_count; i++) {
        if (polygon->m_normals[i] == manifold.localNormal) return true;
    }
    return !polygon;
}

// A ball sinks a little into a floor, and so meets the corner of the next box, though none of that is above the floor.
static bool corner_is_under_floor(b2Contact *contact, b2Vec2 *normal) {
    if (is_on_face(contact, *contact->GetManifold())) return false;
    b2Fixture *ball = contact->GetFixtureB();
    for (b2ContactEdge *edge = ball->GetBody()->GetContactList(); edge; edge = edge->next) {
        b2Contact *other = edge->contact;
        if (other == contact || other->GetFixtureB() != ball || is_trigger(other)) continue;
        // Its own manifold may be a step old.
        b2Manifold floor;
        other->Evaluate(&floor, edge->other->GetTransform(), ball->GetBody()->GetTransform());
        if (!is_on_face(other, floor)) continue;
        b2Vec2 up = edge->other->GetWorldVector(floor.localNormal);
        if (reach(contact->GetFixtureA(), up, edge->other->GetWorldPoint(floor.localPoint)) >= b2_linearSlop) continue;
        *normal = up;
        return true;
    }
    return false;
}

// Whether a contact is only with the seam between two shapes that make one surface. `normal` is then that surface's.
static bool is_seam(b2Contact *contact, b2Vec2 *normal) {
    // Most contacts are along a side, which the manifold alone shows.
    const b2Manifold *manifold = contact->GetManifold();
    const float longest = 4 * b2_polygonRadius;
    if (!manifold->pointCount) return false;
    b2Vec2 span = manifold->points[manifold->pointCount - 1].localPoint - manifold->points[0].localPoint;
    if (span.LengthSquared() > longest * longest || !polygon_of(contact->GetFixtureA())) return false;
    return polygon_of(contact->GetFixtureB()) ? only_skins_meet(contact, normal)
                                              : corner_is_under_floor(contact, normal);
}

// Box2D looks at contacts before it moves anything, and again where it has stopped a fast body.
static bool is_mid_step(stoa_solver *solver, b2Contact *contact) {
    return solver->mid_step = solver->mid_step || stoa_has_moved(contact->GetFixtureA()->GetBody()) ||
                              stoa_has_moved(contact->GetFixtureB()->GetBody());
}

void stoa_solver::BeginContact(b2Contact *contact) {
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    // What a body passed on its way to something solid comes first.
    if (has_triggers && !is_trigger(contact) && is_mid_step(this, contact)) {
        stoa_sweep_triggers(this, a->GetBody(), true);
        stoa_sweep_triggers(this, b->GetBody(), true);
    }
    stoa_contact_began(space, collider_of(a), collider_of(b), out(contact), nullptr);
}

static float gravity_scale_of(const b2Body *body) {
    return body->GetType() == b2_dynamicBody ? body->GetGravityScale() : 0;
}

// Box2D lets nothing bounce below a metre a second. That hides a fault: it bounces the step's own gravity too, so a
// ball gains speed at each landing. Without that, all that must not bounce is what gravity gives a resting body.
static void tune_bounce(stoa_solver *solver, b2Contact *contact) {
    b2Body *a = contact->GetFixtureA()->GetBody(), *b = contact->GetFixtureB()->GetBody();
    stoa_touch touch = stoa_touch_at(contact, a->GetTransform(), b->GetTransform());
    float pull = b2Dot(solver->world.GetGravity(), in(touch.normal)) * solver->dt;
    float most = b2Max(b2Abs(gravity_scale_of(a)), b2Abs(gravity_scale_of(b)));
    contact->SetRestitutionThreshold(2 * most * b2Abs(pull) + b2_linearSleepTolerance);
    contact->ResetRestitution();
    float gain = is_mid_step(solver, contact) ? 0 : pull * (gravity_scale_of(a) - gravity_scale_of(b));
    float speed = b2Max(touch.speed, 0.0f);
    if (speed + gain > 0) contact->SetRestitution(contact->GetRestitution() * speed / (speed + gain));
}

void stoa_solver::PreSolve(b2Contact *contact, const b2Manifold *) {
    b2Vec2 normal;
    if (is_seam(contact, &normal)) contact->SetEnabled(false);
    if (has_bounce && contact->GetFixtureA()->GetRestitution() + contact->GetFixtureB()->GetRestitution() > 0) {
        tune_bounce(this, contact);
    }
}

stoa_touch stoa_touch_at(b2Contact *contact, const b2Transform &at_a, const b2Transform &at_b) {
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    b2Manifold manifold = *contact->GetManifold();
    // Box2D keeps no manifold for a trigger.
    if (!manifold.pointCount) contact->Evaluate(&manifold, at_a, at_b);
    b2WorldManifold found;
    b2Vec2 point;
    if (manifold.pointCount) {
        found.Initialize(&manifold, at_a, a->GetShape()->m_radius, at_b, b->GetShape()->m_radius);
        point = 0.5f * (found.points[0] + found.points[manifold.pointCount - 1]);
        b2Vec2 surface;
        if (is_seam(contact, &surface)) found.normal = surface;
    } else {
        point = b->GetAABB(contact->GetChildIndexB()).GetCenter();
        found.normal = point - a->GetAABB(contact->GetChildIndexA()).GetCenter();
        found.normal.Normalize();
    }
    b2Vec2 closing =
        a->GetBody()->GetLinearVelocityFromWorldPoint(point) - b->GetBody()->GetLinearVelocityFromWorldPoint(point);
    return {out(point), out(found.normal), b2Dot(closing, found.normal)};
}

stoa_touch stoa_solver_touch(stoa_solver_contact *contact, const stoa_collider *collider) {
    auto *own = reinterpret_cast<b2Contact *>(contact);
    b2Fixture *a = own->GetFixtureA(), *b = own->GetFixtureB();
    stoa_touch touch = stoa_touch_at(own, a->GetBody()->GetTransform(), b->GetBody()->GetTransform());
    if (collider_of(b) != collider) touch.normal = out(-in(touch.normal));
    return touch;
}
