// What the solver's C++ files share. Only they know Box2D.
#pragma once

#include "solver.h"

#include <box2d/box2d.h>

inline b2Vec2 in(stoa_metres v) {
    return {v.x, v.y};
}
inline stoa_metres out(b2Vec2 v) {
    return {v.x, v.y};
}
inline b2Body *in(stoa_solver_body *body) {
    return reinterpret_cast<b2Body *>(body);
}
inline stoa_solver_contact *out(b2Contact *contact) {
    return reinterpret_cast<stoa_solver_contact *>(contact);
}
template <typename Owner, typename Object> Owner *owner_of(Object *object) {
    return reinterpret_cast<Owner *>(object->GetUserData().pointer); // NOLINT(performance-no-int-to-ptr)
}
inline stoa_collider *collider_of(b2Fixture *fixture) {
    return owner_of<stoa_collider>(fixture);
}

// Visits each child shape whose fattened bounds touch a box.
template <typename Visit> void each_near(const b2World *world, const b2AABB &box, Visit visit) {
    struct Query {
        const b2BroadPhase &phase;
        Visit &visit;
        bool QueryCallback(int32 id) {
            visit(*static_cast<b2FixtureProxy *>(phase.GetUserData(id)));
            return true;
        }
    } query{world->GetContactManager().m_broadPhase, visit};
    query.phase.Query(&query, box);
}

inline bool is_trigger(b2Contact *contact) {
    return contact->GetFixtureA()->IsSensor() || contact->GetFixtureB()->IsSensor();
}

// solver_contacts.cpp

/// Where two shapes meet when their bodies are at these places. The normal points towards the second.
stoa_touch stoa_touch_at(b2Contact *contact, const b2Transform &at_a, const b2Transform &at_b);

// solver_triggers.cpp

/// Notes where a body's path begins.
void stoa_begin_path(b2Body *body);
bool stoa_has_moved(b2Body *body);
/// Reports the triggers that a body has passed through since then. If it `has_hit` something solid, which a listener
/// may take for its end, so are those that it has only entered.
void stoa_sweep_triggers(stoa_solver *solver, b2Body *body, bool has_hit);

struct stoa_solver final : b2ContactListener, b2ContactFilter, b2DestructionListener {
    stoa_space *space;
    b2World world{b2Vec2(0, 0)};
    b2Body *ground;
    float dt = 0;
    bool has_triggers = false, has_bounce = false; ///< or once had; only then are paths followed
    bool mid_step = false;

    explicit stoa_solver(stoa_space *owner) : space(owner) {
        b2BodyDef def;
        ground = world.CreateBody(&def);
        world.SetContactListener(this);
        world.SetContactFilter(this);
        world.SetDestructionListener(this);
        // Forces arrive as impulses.
        world.SetAutoClearForces(false);
    }
    void BeginContact(b2Contact *contact) override;
    void PreSolve(b2Contact *contact, const b2Manifold *) override;
    void EndContact(b2Contact *contact) override {
        stoa_contact_ended(space, collider_of(contact->GetFixtureA()), collider_of(contact->GetFixtureB()),
                           out(contact));
    }
    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override {
        bool matters = a->IsSensor() || b->IsSensor() || a->GetBody()->GetType() == b2_dynamicBody ||
                       b->GetBody()->GetType() == b2_dynamicBody;
        return matters && b2ContactFilter::ShouldCollide(a, b) &&
               stoa_space_admits(space, (uint32_t)world.GetContactCount() + 1);
    }
    void SayGoodbye(b2Joint *joint) override {
        stoa_joint_lost(space, owner_of<stoa_joint>(joint));
    }
    void SayGoodbye(b2Fixture *) override {
    }
};
