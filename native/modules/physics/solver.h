// Box2D, as C sees it. Everything here is in metres, and has been checked: the solver trusts its caller.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct stoa_solver stoa_solver;
typedef struct stoa_solver_body stoa_solver_body;
typedef struct stoa_solver_shape stoa_solver_shape;
typedef struct stoa_solver_joint stoa_solver_joint;
typedef struct stoa_solver_contact stoa_solver_contact;

// The layer's records, which the solver only hands back.
struct stoa_space;
struct stoa_body;
struct stoa_collider;
struct stoa_joint;

typedef struct stoa_metres {
    float x, y;
} stoa_metres;

/// The layer gives the solver its memory, so that checkpoints have it.
void *stoa_solver_allocate(size_t size);
void stoa_solver_free(void *memory);

/// Null if there is no memory.
stoa_solver *stoa_solver_create(struct stoa_space *space);
void stoa_solver_destroy(stoa_solver *solver);
/// Wakes every body.
void stoa_solver_set_gravity(stoa_solver *solver, stoa_metres gravity);
void stoa_solver_step(stoa_solver *solver, float dt, int velocity_iterations, int position_iterations);

// Bodies

typedef struct stoa_motion {
    stoa_metres position, velocity;
    float rotation, spin;
    bool awake;
} stoa_motion;

/// Where a body's centre of mass is, and its rotation.
typedef struct stoa_waypoint {
    stoa_metres centre;
    float rotation;
} stoa_waypoint;

typedef struct stoa_body_tuning {
    float damping, spin_damping, gravity_scale;
    bool bullet, can_sleep;
} stoa_body_tuning;

stoa_solver_body *stoa_solver_add_body(stoa_solver *solver, struct stoa_body *owner, bool moves, bool dynamic,
                                       const stoa_motion *motion);
/// Its shapes and joints go with it.
void stoa_solver_remove_body(stoa_solver_body *body);
void stoa_solver_tune_body(stoa_solver_body *body, const stoa_body_tuning *tuning);
void stoa_solver_place(stoa_solver_body *body, stoa_metres position, float rotation);
void stoa_solver_set_velocity(stoa_solver_body *body, stoa_metres velocity, float spin);
void stoa_solver_set_awake(stoa_solver_body *body, bool awake);
/// Wakes the body and those near it, as contacts among sleeping and static bodies are never looked at.
void stoa_solver_wake_around(stoa_solver_body *body);
/// `inertia` is about the body's origin.
void stoa_solver_set_mass(stoa_solver_body *body, float mass, stoa_metres centre, float inertia);
/// `point` may be null. The velocity and the spin are then kept within `fastest`.
void stoa_solver_apply_impulse(stoa_solver_body *body, stoa_metres impulse, const stoa_metres *point,
                               float spin_impulse, float fastest);
/// Calls stoa_body_moved() for each body that is not static. It may remove that body.
void stoa_solver_report_motion(stoa_solver *solver);

// Shapes

/// A circle has one point, a polygon is convex and anticlockwise, and a chain is solid from its right.
typedef struct stoa_outline {
    const stoa_metres *points;
    uint32_t count;
    float radius;
    stoa_metres centre;
    bool chain, loop;
} stoa_outline;

typedef struct stoa_surface {
    float friction, bounce;
    uint16_t layers, mask;
    bool trigger;
} stoa_surface;

/// A shape adds no mass.
stoa_solver_shape *stoa_solver_add_shape(stoa_solver_body *body, struct stoa_collider *owner,
                                         const stoa_outline *outline, const stoa_surface *surface);
void stoa_solver_remove_shape(stoa_solver_shape *shape);

// Joints

/// What a joint is made with. Both of these structs are compared as bytes, and have no padding.
typedef struct stoa_joint_frame {
    stoa_solver_body *body, *other; ///< `other` is null for the world
    stoa_metres anchor, other_anchor, axis;
    float angle;
    uint16_t type, collide;
} stoa_joint_frame;

/// What can change in a joint that has been made.
typedef struct stoa_joint_tuning {
    float length, lower, upper, speed, max_force, max_torque, stiffness, damping, target_angle;
    stoa_metres target;
    uint16_t limit, motor;
} stoa_joint_tuning;

/// In JointType's order.
enum {
    STOA_SOLVER_HINGE,
    STOA_SOLVER_DISTANCE,
    STOA_SOLVER_SLIDER,
    STOA_SOLVER_WELD,
    STOA_SOLVER_WHEEL,
    STOA_SOLVER_MOTOR,
    STOA_SOLVER_MOUSE
};

stoa_solver_joint *stoa_solver_add_joint(stoa_solver *solver, struct stoa_joint *owner, const stoa_joint_frame *frame);
void stoa_solver_tune_joint(stoa_solver_joint *joint, const stoa_joint_tuning *tuning);
void stoa_solver_remove_joint(stoa_solver_joint *joint);

// Contacts and queries

typedef struct stoa_touch {
    stoa_metres point, normal; ///< the normal points towards the collider that was asked about
    float speed;
} stoa_touch;

stoa_touch stoa_solver_touch(stoa_solver_contact *contact, const struct stoa_collider *collider);
/// A contact of the body in which the two colliders touch, or null.
stoa_solver_contact *stoa_solver_find_contact(stoa_solver_body *body, const struct stoa_collider *a,
                                              const struct stoa_collider *b);

/// Told of each crossing. Returns the fraction of the ray that is still of interest, or -1 for no change.
typedef float stoa_ray_visitor(void *state, struct stoa_collider *collider, stoa_metres point, stoa_metres normal,
                               float fraction);
void stoa_solver_cast(stoa_solver *solver, stoa_metres from, stoa_metres to, stoa_ray_visitor *visit, void *state);

typedef void stoa_overlap_visitor(void *state, struct stoa_collider *collider);
/// Visits the shapes that touch a box whose edges are pushed out by `radius`. The box may be a point.
void stoa_solver_overlap(stoa_solver *solver, stoa_metres low, stoa_metres high, float radius,
                         stoa_overlap_visitor *visit, void *state);

typedef struct stoa_solver_counts {
    uint32_t bodies, awake, shapes, joints;
} stoa_solver_counts;
stoa_solver_counts stoa_solver_count(stoa_solver *solver);

// What the solver calls. Only the first may call it back with a change.

void stoa_body_moved(struct stoa_body *body, const stoa_motion *motion);
/// Room for the solver to note where a body has come from.
stoa_waypoint *stoa_body_waypoint(struct stoa_body *body);
/// Whether there is memory for this many contacts.
bool stoa_space_admits(struct stoa_space *space, uint32_t contacts);
/// Whether a collider's space has memory to list this many pairs of shapes whose bounds overlap.
bool stoa_may_list_candidates(const struct stoa_collider *collider, uint32_t count);
/// `met` is where, with its normal towards `b`, if that is not where the bodies are now.
void stoa_contact_began(struct stoa_space *space, struct stoa_collider *a, struct stoa_collider *b,
                        stoa_solver_contact *contact, const stoa_touch *met);
void stoa_contact_ended(struct stoa_space *space, struct stoa_collider *a, struct stoa_collider *b,
                        const stoa_solver_contact *contact);
/// The joint went with one of its bodies.
void stoa_joint_lost(struct stoa_space *space, struct stoa_joint *joint);

#ifdef __cplusplus
}
#endif
