// The only file that knows Box2D. It translates, and decides nothing.
#include "solver.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <new>
#include <stdlib.h>

// These replace Box2D's b2_settings.cpp, whose logging would bring in stdio's files.
void *b2Alloc_Default(int32 size) {
    void *memory = malloc((size_t)size);
    // The layer sets memory aside before Box2D asks. Box2D would write through a null pointer.
    if (!memory) __builtin_trap();
    return memory;
}
void b2Free_Default(void *mem) {
    free(mem);
}
void b2Log_Default(const char *, va_list) {
}
void b2OpenDump(const char *) {
}
void b2Dump(const char *, ...) {
}
void b2CloseDump() {
}

// Vtables name these two, and nothing calls them. With them, no C++ library is linked.
__attribute__((weak)) void operator delete(void *) noexcept {
    __builtin_trap();
}
extern "C" __attribute__((weak)) void __cxa_pure_virtual() { // NOLINT(bugprone-reserved-identifier)
    __builtin_trap();
}

namespace {

b2Vec2 in(stoa_metres v) {
    return {v.x, v.y};
}
stoa_metres out(b2Vec2 v) {
    return {v.x, v.y};
}
b2Body *in(stoa_solver_body *body) {
    return reinterpret_cast<b2Body *>(body);
}
stoa_solver_contact *out(b2Contact *contact) {
    return reinterpret_cast<stoa_solver_contact *>(contact);
}
template <typename Owner, typename Object> Owner *owner_of(Object *object) {
    return reinterpret_cast<Owner *>(object->GetUserData().pointer); // NOLINT(performance-no-int-to-ptr)
}
stoa_collider *collider_of(b2Fixture *fixture) {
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

template <typename Def> b2Joint *make_joint(b2World &world, Def def, const b2JointDef &common) {
    def.userData = common.userData;
    def.bodyA = common.bodyA;
    def.bodyB = common.bodyB;
    def.collideConnected = common.collideConnected;
    return world.CreateJoint(&def);
}

template <typename Def> Def anchored(const stoa_joint_frame *frame) {
    Def def;
    def.localAnchorA = in(frame->other_anchor);
    def.localAnchorB = in(frame->anchor);
    return def;
}

template <typename Def> Def angled(const stoa_joint_frame *frame) {
    Def def = anchored<Def>(frame);
    def.referenceAngle = frame->angle;
    return def;
}

template <typename Def> Def along(Def def, const stoa_joint_frame *frame) {
    def.localAxisA = in(frame->axis);
    return def;
}

template <typename Joint> Joint *driven(b2Joint *base, const stoa_joint_tuning *tuning) {
    auto *joint = static_cast<Joint *>(base);
    joint->EnableLimit(tuning->limit);
    joint->SetLimits(tuning->lower, tuning->upper);
    joint->EnableMotor(tuning->motor);
    joint->SetMotorSpeed(tuning->speed);
    return joint;
}

template <typename Joint> Joint *sprung(b2Joint *base, const stoa_joint_tuning *tuning) {
    auto *joint = static_cast<Joint *>(base);
    joint->SetStiffness(tuning->stiffness);
    joint->SetDamping(tuning->damping);
    return joint;
}

} // namespace

// physics.cmake has Box2D ask this before its list of candidate pairs grows, which it does with the square of the
// shapes in one spot.
bool stoa_may_grow_pairs(void *proxy, int32 capacity) {
    return stoa_may_list_candidates(collider_of(static_cast<b2FixtureProxy *>(proxy)->fixture), (uint32_t)capacity);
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

stoa_solver *stoa_solver_create(stoa_space *space) {
    void *memory = malloc(sizeof(stoa_solver));
    return memory ? new (memory) stoa_solver(space) : nullptr;
}

void stoa_solver_destroy(stoa_solver *solver) {
    solver->~stoa_solver();
    free(solver);
}

void stoa_solver_set_gravity(stoa_solver *solver, stoa_metres gravity) {
    solver->world.SetGravity(in(gravity));
    for (b2Body *body = solver->world.GetBodyList(); body; body = body->GetNext()) body->SetAwake(true);
}

void stoa_solver_step(stoa_solver *solver, float dt, int velocity_iterations, int position_iterations) {
    solver->world.Step(dt, velocity_iterations, position_iterations);
}

stoa_solver_body *stoa_solver_add_body(stoa_solver *solver, stoa_body *owner, bool moves, bool dynamic,
                                       const stoa_motion *motion) {
    b2BodyDef def;
    def.type = dynamic ? b2_dynamicBody : moves ? b2_kinematicBody : b2_staticBody;
    def.position = in(motion->position);
    def.angle = motion->rotation;
    def.awake = motion->awake;
    def.userData.pointer = reinterpret_cast<uintptr_t>(owner);
    return reinterpret_cast<stoa_solver_body *>(solver->world.CreateBody(&def));
}

void stoa_solver_remove_body(stoa_solver_body *body) {
    in(body)->GetWorld()->DestroyBody(in(body));
}

void stoa_solver_tune_body(stoa_solver_body *body, const stoa_body_tuning *tuning) {
    in(body)->SetLinearDamping(tuning->damping);
    in(body)->SetAngularDamping(tuning->spin_damping);
    in(body)->SetGravityScale(tuning->gravity_scale);
    in(body)->SetBullet(tuning->bullet);
    in(body)->SetSleepingAllowed(tuning->can_sleep);
}

void stoa_solver_place(stoa_solver_body *body, stoa_metres position, float rotation) {
    in(body)->SetTransform(in(position), rotation);
}

void stoa_solver_set_velocity(stoa_solver_body *body, stoa_metres velocity, float spin) {
    in(body)->SetLinearVelocity(in(velocity));
    in(body)->SetAngularVelocity(spin);
}

void stoa_solver_set_awake(stoa_solver_body *body, bool awake) {
    in(body)->SetAwake(awake);
}

void stoa_solver_stir(stoa_solver_body *body) {
    b2Body *own = in(body);
    own->SetAwake(true);
    if (own->GetType() != b2_staticBody) return;
    for (b2ContactEdge *edge = own->GetContactList(); edge; edge = edge->next) edge->other->SetAwake(true);
    for (b2Fixture *fixture = own->GetFixtureList(); fixture; fixture = fixture->GetNext()) {
        for (int32 child = 0; child < fixture->GetShape()->GetChildCount(); child++) {
            each_near(own->GetWorld(), fixture->GetAABB(child),
                      [](const b2FixtureProxy &near) { near.fixture->GetBody()->SetAwake(true); });
        }
    }
    for (b2JointEdge *edge = own->GetJointList(); edge; edge = edge->next) edge->other->SetAwake(true);
}

void stoa_solver_set_mass(stoa_solver_body *body, float mass, stoa_metres centre, float inertia) {
    b2MassData data{mass, in(centre), inertia};
    in(body)->SetMassData(&data);
}

void stoa_solver_strike(stoa_solver_body *body, stoa_metres impulse, const stoa_metres *point, float spin_impulse,
                        float fastest) {
    b2Body *own = in(body);
    own->ApplyLinearImpulse(in(impulse), point ? in(*point) : own->GetWorldCenter(), true);
    own->ApplyAngularImpulse(spin_impulse, true);
    b2Vec2 velocity = own->GetLinearVelocity();
    float larger = b2Max(b2Abs(velocity.x), b2Abs(velocity.y));
    if (larger > fastest) own->SetLinearVelocity((fastest / larger) * velocity);
    own->SetAngularVelocity(b2Clamp(own->GetAngularVelocity(), -fastest, fastest));
}

void stoa_solver_report_motion(stoa_solver *solver) {
    for (b2Body *body = solver->world.GetBodyList(), *next; body; body = next) {
        next = body->GetNext();
        if (body->GetType() == b2_staticBody) continue;
        stoa_motion motion{out(body->GetPosition()), out(body->GetLinearVelocity()), body->GetAngle(),
                           body->GetAngularVelocity(), body->IsAwake()};
        stoa_body_moved(owner_of<stoa_body>(body), &motion);
    }
}

stoa_solver_shape *stoa_solver_add_shape(stoa_solver_body *body, stoa_collider *owner, const stoa_outline *outline,
                                         const stoa_surface *surface) {
    const auto *points = reinterpret_cast<const b2Vec2 *>(outline->points);
    auto count = (int32)outline->count;
    b2CircleShape circle;
    b2PolygonShape polygon;
    b2ChainShape chain;
    b2FixtureDef def;
    if (outline->chain) {
        if (outline->loop) {
            chain.CreateLoop(points, count);
        } else {
            chain.CreateChain(points, count, 2 * points[0] - points[1], 2 * points[count - 1] - points[count - 2]);
        }
        def.shape = &chain;
    } else if (count == 1) {
        circle.m_p = points[0];
        circle.m_radius = outline->radius;
        def.shape = &circle;
    } else {
        // Not by Set(), whose hull and centroid lose too much to rounding far from the origin.
        polygon.m_count = count;
        polygon.m_centroid = in(outline->centre);
        for (int32 i = 0; i < count; i++) {
            polygon.m_vertices[i] = points[i];
            polygon.m_normals[i] = b2Cross(points[(i + 1) % count] - points[i], 1);
            polygon.m_normals[i].Normalize();
        }
        def.shape = &polygon;
    }
    def.friction = surface->friction;
    def.restitution = surface->bounce;
    def.isSensor = surface->trigger;
    def.filter.categoryBits = surface->layers;
    def.filter.maskBits = surface->mask;
    def.userData.pointer = reinterpret_cast<uintptr_t>(owner);
    return reinterpret_cast<stoa_solver_shape *>(in(body)->CreateFixture(&def));
}

void stoa_solver_remove_shape(stoa_solver_shape *shape) {
    auto *fixture = reinterpret_cast<b2Fixture *>(shape);
    fixture->GetBody()->DestroyFixture(fixture);
}

stoa_solver_joint *stoa_solver_add_joint(stoa_solver *solver, stoa_joint *owner, const stoa_joint_frame *frame) {
    b2World &world = solver->world;
    b2JointDef common;
    common.bodyA = frame->other ? in(frame->other) : solver->ground;
    common.bodyB = in(frame->body);
    common.collideConnected = frame->collide;
    common.userData.pointer = reinterpret_cast<uintptr_t>(owner);
    b2MouseJointDef mouse;
    mouse.target = common.bodyB->GetWorldPoint(in(frame->anchor));
    b2Joint *joint;
    switch (frame->type) {
    case STOA_SOLVER_HINGE:
        joint = make_joint(world, angled<b2RevoluteJointDef>(frame), common);
        break;
    case STOA_SOLVER_DISTANCE:
        joint = make_joint(world, anchored<b2DistanceJointDef>(frame), common);
        break;
    case STOA_SOLVER_SLIDER:
        joint = make_joint(world, along(angled<b2PrismaticJointDef>(frame), frame), common);
        break;
    case STOA_SOLVER_WELD:
        joint = make_joint(world, angled<b2WeldJointDef>(frame), common);
        break;
    case STOA_SOLVER_WHEEL:
        joint = make_joint(world, along(anchored<b2WheelJointDef>(frame), frame), common);
        break;
    case STOA_SOLVER_MOTOR:
        joint = make_joint(world, b2MotorJointDef(), common);
        break;
    default:
        joint = make_joint(world, mouse, common);
    }
    return reinterpret_cast<stoa_solver_joint *>(joint);
}

void stoa_solver_tune_joint(stoa_solver_joint *joint, const stoa_joint_tuning *tuning) {
    auto *own = reinterpret_cast<b2Joint *>(joint);
    own->GetBodyA()->SetAwake(true);
    own->GetBodyB()->SetAwake(true);
    switch (own->GetType()) {
    case e_revoluteJoint:
        driven<b2RevoluteJoint>(own, tuning)->SetMaxMotorTorque(tuning->max_torque);
        break;
    case e_prismaticJoint:
        driven<b2PrismaticJoint>(own, tuning)->SetMaxMotorForce(tuning->max_force);
        break;
    case e_wheelJoint:
        driven<b2WheelJoint>(sprung<b2WheelJoint>(own, tuning), tuning)->SetMaxMotorTorque(tuning->max_torque);
        break;
    case e_weldJoint:
        sprung<b2WeldJoint>(own, tuning);
        break;
    case e_distanceJoint: {
        auto *distance = sprung<b2DistanceJoint>(own, tuning);
        distance->SetLength(tuning->length);
        // Each bound is clamped to the other, so the upper one is first moved out of the way.
        distance->SetMaxLength(b2_maxFloat);
        distance->SetMinLength(tuning->lower);
        distance->SetMaxLength(tuning->upper);
        break;
    }
    case e_motorJoint: {
        auto *motor = static_cast<b2MotorJoint *>(own);
        motor->SetLinearOffset(in(tuning->target));
        motor->SetAngularOffset(tuning->target_angle);
        motor->SetMaxForce(tuning->max_force);
        motor->SetMaxTorque(tuning->max_torque);
        break;
    }
    default:
        auto *mouse = sprung<b2MouseJoint>(own, tuning);
        mouse->SetTarget(in(tuning->target));
        mouse->SetMaxForce(tuning->max_force);
    }
}

void stoa_solver_remove_joint(stoa_solver_joint *joint) {
    auto *own = reinterpret_cast<b2Joint *>(joint);
    b2Body *body = own->GetBodyB();
    body->GetWorld()->DestroyJoint(own);
    // Otherwise two bodies that the joint kept from colliding would meet only after moving.
    for (b2Fixture *fixture = body->GetFixtureList(); fixture; fixture = fixture->GetNext()) fixture->Refilter();
}

stoa_touch stoa_solver_touch(stoa_solver_contact *contact, const stoa_collider *collider) {
    auto *own = reinterpret_cast<b2Contact *>(contact);
    b2Fixture *a = own->GetFixtureA(), *b = own->GetFixtureB();
    const b2Transform &at_a = a->GetBody()->GetTransform(), &at_b = b->GetBody()->GetTransform();
    b2Manifold manifold = *own->GetManifold();
    // Box2D keeps no manifold for a trigger.
    if (!manifold.pointCount) own->Evaluate(&manifold, at_a, at_b);
    b2WorldManifold found;
    b2Vec2 point;
    if (manifold.pointCount) {
        found.Initialize(&manifold, at_a, a->GetShape()->m_radius, at_b, b->GetShape()->m_radius);
        point = 0.5f * (found.points[0] + found.points[manifold.pointCount - 1]);
    } else {
        point = b->GetAABB(own->GetChildIndexB()).GetCenter();
        found.normal = point - a->GetAABB(own->GetChildIndexA()).GetCenter();
        found.normal.Normalize();
    }
    b2Vec2 closing =
        a->GetBody()->GetLinearVelocityFromWorldPoint(point) - b->GetBody()->GetLinearVelocityFromWorldPoint(point);
    return {out(point), out(collider_of(b) == collider ? found.normal : -found.normal), b2Dot(closing, found.normal)};
}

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
