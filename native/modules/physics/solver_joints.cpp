// Box2D's joints.
#include "solver_box2d.h"

namespace {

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
