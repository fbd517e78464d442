// What the solver's C++ files share. Only they know Box2D. They translate, and decide nothing.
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

struct stoa_solver final : b2ContactListener, b2ContactFilter, b2DestructionListener {
    stoa_space *space;
    b2World world{b2Vec2(0, 0)};
    b2Body *ground;

    explicit stoa_solver(stoa_space *owner) : space(owner) {
        b2BodyDef def;
        ground = world.CreateBody(&def);
        world.SetContactListener(this);
        world.SetContactFilter(this);
        world.SetDestructionListener(this);
        // Forces arrive as impulses.
        world.SetAutoClearForces(false);
    }
    void BeginContact(b2Contact *contact) override {
        stoa_contact_began(space, collider_of(contact->GetFixtureA()), collider_of(contact->GetFixtureB()),
                           out(contact));
    }
    void EndContact(b2Contact *contact) override {
        stoa_contact_ended(space, collider_of(contact->GetFixtureA()), collider_of(contact->GetFixtureB()),
                           out(contact));
    }
    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override {
        return b2ContactFilter::ShouldCollide(a, b) && stoa_space_admits(space, (uint32_t)world.GetContactCount() + 1);
    }
    void SayGoodbye(b2Joint *joint) override {
        stoa_joint_lost(space, owner_of<stoa_joint>(joint));
    }
    void SayGoodbye(b2Fixture *) override {
    }
};
