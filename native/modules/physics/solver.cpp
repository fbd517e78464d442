// Box2D's worlds, bodies and shapes, and what it needs of a C++ library.
#include "solver_box2d.h"

#include <new>

// These replace Box2D's b2_settings.cpp, whose logging would bring in stdio's files.
void *b2Alloc_Default(int32 size) {
    void *memory = stoa_solver_allocate((size_t)size);
    // The layer sets memory aside before Box2D asks. Box2D would write through a null pointer.
    if (!memory) __builtin_trap();
    return memory;
}
void b2Free_Default(void *mem) {
    stoa_solver_free(mem);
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

// physics.cmake has Box2D ask this before its list of candidate pairs grows, which it does with the square of the
// shapes in one spot.
bool stoa_may_grow_pairs(void *proxy, int32 capacity) {
    return stoa_may_list_candidates(collider_of(static_cast<b2FixtureProxy *>(proxy)->fixture), (uint32_t)capacity);
}

stoa_solver *stoa_solver_create(stoa_space *space) {
    void *memory = stoa_solver_allocate(sizeof(stoa_solver));
    return memory ? new (memory) stoa_solver(space) : nullptr;
}

void stoa_solver_destroy(stoa_solver *solver) {
    solver->~stoa_solver();
    stoa_solver_free(solver);
}

void stoa_solver_set_gravity(stoa_solver *solver, stoa_metres gravity) {
    solver->world.SetGravity(in(gravity));
    for (b2Body *body = solver->world.GetBodyList(); body; body = body->GetNext()) body->SetAwake(true);
}

void stoa_solver_step(stoa_solver *solver, float dt, int velocity_iterations, int position_iterations) {
    b2Body *bodies = solver->has_triggers || solver->has_bounce ? solver->world.GetBodyList() : nullptr;
    for (b2Body *body = bodies; body; body = body->GetNext()) {
        if (body->GetType() != b2_staticBody) stoa_begin_path(body);
    }
    solver->dt = dt;
    solver->mid_step = false;
    solver->world.Step(dt, velocity_iterations, position_iterations);
    for (b2Body *body = bodies; body && solver->has_triggers; body = body->GetNext())
        stoa_sweep_triggers(solver, body, false);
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

void stoa_solver_wake_around(stoa_solver_body *body) {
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

void stoa_solver_apply_impulse(stoa_solver_body *body, stoa_metres impulse, const stoa_metres *point,
                               float spin_impulse, float fastest) {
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
    auto *solver = static_cast<stoa_solver *>(in(body)->GetWorld()->GetContactManager().m_contactListener);
    solver->has_triggers |= surface->trigger;
    solver->has_bounce |= surface->bounce > 0;
    def.filter.categoryBits = surface->layers;
    def.filter.maskBits = surface->mask;
    def.userData.pointer = reinterpret_cast<uintptr_t>(owner);
    return reinterpret_cast<stoa_solver_shape *>(in(body)->CreateFixture(&def));
}

void stoa_solver_remove_shape(stoa_solver_shape *shape) {
    auto *fixture = reinterpret_cast<b2Fixture *>(shape);
    fixture->GetBody()->DestroyFixture(fixture);
}
