// Asking Box2D what touches what.
#include "solver_box2d.h"

#include <box2d/b2_distance.h>

stoa_solver_contact *stoa_solver_find_contact(stoa_solver_body *body, const stoa_collider *a, const stoa_collider *b) {
    for (b2ContactEdge *edge = in(body)->GetContactList(); edge; edge = edge->next) {
        b2Contact *contact = edge->contact;
        const stoa_collider *first = collider_of(contact->GetFixtureA()), *second = collider_of(contact->GetFixtureB());
        if (contact->IsTouching() && ((first == a && second == b) || (first == b && second == a))) return out(contact);
    }
    return nullptr;
}

void stoa_solver_cast(stoa_solver *solver, stoa_metres from, stoa_metres to, stoa_ray_visitor *visit, void *state) {
    struct Ray final : b2RayCastCallback {
        stoa_ray_visitor *visit = nullptr;
        void *state = nullptr;
        float ReportFixture(b2Fixture *fixture, const b2Vec2 &point, const b2Vec2 &normal, float fraction) override {
            return visit(state, collider_of(fixture), out(point), out(normal), fraction);
        }
    } ray;
    ray.visit = visit;
    ray.state = state;
    solver->world.RayCast(&ray, in(from), in(to));
}

void stoa_solver_overlap(stoa_solver *solver, stoa_metres low, stoa_metres high, float radius,
                         stoa_overlap_visitor *visit, void *state) {
    const b2Vec2 corners[] = {in(low), {high.x, low.y}, in(high), {low.x, high.y}}, margin(radius, radius);
    b2DistanceInput input;
    input.proxyA.Set(corners, in(low) == in(high) ? 1 : 4, radius);
    input.transformA.SetIdentity();
    input.useRadii = true;
    each_near(&solver->world, b2AABB{in(low)-margin, in(high) + margin}, [&](const b2FixtureProxy &near) {
        input.proxyB.Set(near.fixture->GetShape(), near.childIndex);
        input.transformB = near.fixture->GetBody()->GetTransform();
        b2SimplexCache cache{};
        b2DistanceOutput output;
        b2Distance(&output, &cache, &input);
        if (output.distance < 10 * b2_epsilon) visit(state, collider_of(near.fixture));
    });
}

stoa_solver_counts stoa_solver_count(stoa_solver *solver) {
    stoa_solver_counts counts{(uint32_t)solver->world.GetBodyCount() - 1, 0, 0,
                              (uint32_t)solver->world.GetJointCount()};
    for (b2Body *body = solver->world.GetBodyList(); body; body = body->GetNext()) {
        counts.awake += body->IsAwake();
        for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) counts.shapes++;
    }
    return counts;
}
