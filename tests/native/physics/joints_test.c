#include "yard.h"

#define JOIN(kind, ...) SPAWN(Link, (Joint.type, JointType_##kind), __VA_ARGS__)

static void hinge_turns_to_its_limit(void) {
    stoa_world *world = open_yard(60);
    // The joint is older than its body.
    stoa_entity hinge = JOIN(hinge, (Joint.anchor_x, -20), (Joint.motor, true), (Joint.motor_speed, 0.5f));
    stoa_entity arm = SPAWN(Crate, (Transform.x, 120));
    stoa_set(world, hinge, Joint.body, arm);
    take_steps(world, 60);
    CHECK_NEAR(stoa_get(world, hinge, Joint.other_anchor_x), 100, 1e-3);
    stoa_set(world, hinge, Joint.motor, false);
    stoa_set(world, hinge, Joint.limit, true);
    stoa_set(world, hinge, Joint.lower, -0.5f);
    stoa_set(world, hinge, Joint.upper, 2);
    CHECK_AT(arm, 100 + 20 * cos(0.5), 20 * sin(0.5), 0.3);
    take_steps(world, 180);
    CHECK_NEAR(stoa_get(world, arm, Transform.rotation), -0.5, 0.04);
    close_edit(world);
}

static void rod_spring_and_rope(void) {
    stoa_world *world = open_yard(60);
    stoa_entity bob = SPAWN(Crate, (Transform.y, -30), (RigidBody.can_sleep, false));
    stoa_entity joint = JOIN(distance, (Joint.body, bob));
    take_steps(world, 30);
    CHECK_AT(bob, 0, -30, 0.06);
    // It stretches by g / omega^2.
    stoa_set(world, joint, Joint.frequency, 1);
    take_steps(world, 240);
    CHECK_AT(bob, 0, -30 - 60 / (STOA_TAU * STOA_TAU), 0.01);
    stoa_set(world, joint, Joint.frequency, 0);
    stoa_set(world, joint, Joint.limit, true);
    stoa_set(world, joint, Joint.upper, 50);
    take_steps(world, 120);
    CHECK_AT(bob, 0, -50, 0.06);
    close_edit(world);
}

static void slider_follows_its_axis(void) {
    stoa_world *world = open_yard(60);
    stoa_entity car = stoa_spawn(world, Crate);
    JOIN(slider, (Joint.body, car), (Joint.axis_x, 3), (Joint.axis_y, 4), (Joint.motor, true), (Joint.motor_speed, 10),
         (Joint.limit, true), (Joint.upper, 20));
    take_steps(world, 60);
    CHECK_AT(car, 6, 8, 0.01);
    take_steps(world, 120);
    CHECK_AT(car, 12, 16, 0.06);
    close_edit(world);
}

static void weld_shares_momentum(void) {
    stoa_world *world = open_yard(0);
    stoa_entity a = SPAWN(Crate, (RigidBody.velocity_x, 40));
    stoa_entity b = SPAWN(Crate, (Transform.x, 20), (Transform.rotation, 1), (Collider.density, 3));
    stoa_add_component(world, b, STOA_REF(SecondJoint),
                       STOA_VALUES((SecondJoint.type, JointType_weld), (SecondJoint.other, a)));
    take_steps(world, 60);
    CHECK_AT(a, 10, 0, 0.01);
    CHECK_AT(b, 30, 0, 0.01);
    CHECK_NEAR(stoa_get(world, b, Transform.rotation), 1, 1e-3);
    stoa_destroy(world, a);
    take_steps(world, 1);
    CHECK(!stoa_get(world, b, SecondJoint.enabled));
    CHECK_EQUAL(stoa_count_physics(world).joints, 0);
    close_edit(world);
}

static void wheel_sags_and_spins(void) {
    stoa_world *world = open_yard(60);
    stoa_entity wheel = SPAWN(Crate, (Collider.shape, ColliderShape_circle));
    JOIN(wheel, (Joint.body, wheel), (Joint.frequency, 2), (Joint.motor, true), (Joint.motor_speed, -3));
    take_steps(world, 180);
    CHECK_AT(wheel, 0, -60 / (4 * STOA_TAU * STOA_TAU), 0.01);
    CHECK_NEAR(stoa_get(world, wheel, RigidBody.spin), -3, 1e-3);
    close_edit(world);
}

static void motor_and_mouse_reach_their_targets(void) {
    stoa_world *world = open_yard(0);
    stoa_entity driven = stoa_spawn(world, Crate), dragged = SPAWN(Crate, (Transform.y, 100));
    JOIN(motor, (Joint.body, driven), (Joint.target_x, 30), (Joint.target_y, -10), (Joint.angle, 1));
    stoa_entity mouse = JOIN(mouse, (Joint.body, dragged), (Joint.target_y, 100));
    take_steps(world, 90);
    CHECK_AT(driven, 30, -10, 0.01);
    CHECK_NEAR(stoa_get(world, driven, Transform.rotation), 1, 1e-3);
    CHECK_EQUAL(stoa_count_physics(world).awake, 0);
    stoa_set(world, mouse, Joint.target_x, 25);
    take_steps(world, 90);
    CHECK_AT(dragged, 25, 100, 0.01);
    stoa_destroy(world, dragged);
    take_steps(world, 1);
    CHECK(!stoa_alive(world, mouse));
    close_edit(world);
}

STOA_TASK(hang_a_crate, .before = STOA_NAMES("stoa_simulate")) {
    if (stoa_tick(world) != 1) return;
    stoa_entity crate = stoa_spawn(world, Crate, .name = "hung");
    JOIN(slider, (Joint.body, crate), (Joint.axis_x, 1), (Joint.axis_y, 0));
    stoa_apply_impulse(world, crate, (stoa_vec2){60, 60});
}

static const stoa_bundle hanging = {.bundles = STOA_LIST(yard), .systems = STOA_LIST(hang_a_crate)};

static void holds_in_the_step_that_spawned_it(void) {
    stoa_world *world = open_yard_of(&hanging, 60);
    take_steps(world, 1);
    CHECK_AT(stoa_find(world, 0, "hung"), 1, 0, 1e-4);
    close_edit(world);
}

RUN_TESTS(hinge_turns_to_its_limit, rod_spring_and_rope, slider_follows_its_axis, weld_shares_momentum,
          wheel_sags_and_spins, motor_and_mouse_reach_their_targets, holds_in_the_step_that_spawned_it);
