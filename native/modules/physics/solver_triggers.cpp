// Box2D tests a trigger only against where each step begins, so a fast body would jump over it. This follows the path
// between. Box2D has a contact for each pair that may have met there, since a shape's bounds cover its whole step.
#include "solver_box2d.h"

#include <box2d/b2_time_of_impact.h>

static const float NEVER = 2;

void stoa_begin_path(b2Body *body) {
    *stoa_body_waypoint(owner_of<stoa_body>(body)) = {out(body->GetWorldCenter()), body->GetAngle()};
}

static b2Sweep path_of(b2Body *body) {
    b2Sweep path{body->GetLocalCenter(), body->GetWorldCenter(), body->GetWorldCenter(),
                 body->GetAngle(),       body->GetAngle(),       0};
    if (body->GetType() == b2_staticBody) return path;
    const stoa_waypoint *from = stoa_body_waypoint(owner_of<stoa_body>(body));
    path.c0 = in(from->centre);
    path.a0 = from->rotation;
    return path;
}

bool stoa_has_moved(b2Body *body) {
    b2Sweep path = path_of(body);
    return path.c0 != path.c || path.a0 != path.a;
}

// How far along their paths two shapes first meet.
static float time_of_meeting(b2Contact *contact) {
    b2TOIInput input;
    input.proxyA.Set(contact->GetFixtureA()->GetShape(), contact->GetChildIndexA());
    input.proxyB.Set(contact->GetFixtureB()->GetShape(), contact->GetChildIndexB());
    input.sweepA = path_of(contact->GetFixtureA()->GetBody());
    input.sweepB = path_of(contact->GetFixtureB()->GetBody());
    input.tMax = 1;
    b2TOIOutput output;
    b2TimeOfImpact(&output, &input);
    return output.state == b2TOIOutput::e_touching || output.state == b2TOIOutput::e_overlapped ? output.t : NEVER;
}

static bool overlaps_now(b2Contact *contact) {
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    return b2TestOverlap(a->GetShape(), contact->GetChildIndexA(), b->GetShape(), contact->GetChildIndexB(),
                         a->GetBody()->GetTransform(), b->GetBody()->GetTransform());
}

static bool is_unmet_trigger(b2Contact *contact) {
    return is_trigger(contact) && !contact->IsTouching();
}

// Reaches the protected member by which Box2D looks at a contact, and tells its listener.
struct contact_access : b2Contact {
    static void update(b2Contact *contact, b2ContactListener *listener) {
        (contact->*&contact_access::Update)(listener);
    }
};

static void report_meeting(stoa_solver *solver, b2Contact *contact, float time) {
    b2Fixture *a = contact->GetFixtureA(), *b = contact->GetFixtureB();
    b2Transform at_a, at_b;
    path_of(a->GetBody()).GetTransform(&at_a, time);
    path_of(b->GetBody()).GetTransform(&at_b, time);
    stoa_touch met = stoa_touch_at(contact, at_a, at_b);
    stoa_contact_began(solver->space, collider_of(a), collider_of(b), out(contact), &met);
    contact_access::update(contact, nullptr);
    if (!contact->IsTouching()) solver->EndContact(contact);
}

// Each time is kept in its contact's tangent speed, for which a trigger has no use.
void stoa_sweep_triggers(stoa_solver *solver, b2Body *body, bool has_hit) {
    if (!stoa_has_moved(body)) return;
    // One that is only entered can wait for Box2D to find it in the next step.
    bool urgent = has_hit;
    for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
        if (!is_unmet_trigger(edge->contact)) continue;
        float time = time_of_meeting(edge->contact);
        edge->contact->SetTangentSpeed(time);
        urgent = urgent || (time != NEVER && !overlaps_now(edge->contact));
    }
    // In the order of their meeting, since a bullet may end at the first.
    while (urgent) {
        b2Contact *first = nullptr;
        float earliest = NEVER;
        for (b2ContactEdge *edge = body->GetContactList(); edge; edge = edge->next) {
            if (!is_unmet_trigger(edge->contact) || edge->contact->GetTangentSpeed() >= earliest) continue;
            first = edge->contact;
            earliest = first->GetTangentSpeed();
        }
        if (!first) break;
        first->SetTangentSpeed(NEVER);
        report_meeting(solver, first, earliest);
    }
    if (has_hit) stoa_begin_path(body);
}
