#include "yard.h"

static void falls_freely(void) {
    stoa_world *world = open_yard(60);
    stoa_entity crate = SPAWN(Crate, (RigidBody.velocity_x, 30));
    stoa_entity light = SPAWN(Crate, (Transform.x, -50), (RigidBody.gravity_scale, 0.5f));
    stoa_entity lift =
        SPAWN(Crate, (Transform.x, -99), (RigidBody.type, BodyType_kinematic), (RigidBody.velocity_y, 6));
    take_steps(world, 60);
    // After n steps the speed is n, and the drop is (1 + 2 + ... + n) / 60.
    CHECK_NEAR(stoa_get(world, crate, RigidBody.velocity_y), -60, 1e-3);
    CHECK_AT(crate, 30, -30.5, 1e-3);
    CHECK_AT(light, -50, -15.25, 1e-3);
    CHECK_AT(lift, -99, 6, 1e-3);
    close_edit(world);
}

static void bounces(void) {
    stoa_world *world = open_yard(0);
    stoa_spawn(world, Floor);
    stoa_entity ball = SPAWN(Crate, (Transform.y, 20), (RigidBody.velocity_y, -100), (Collider.bounce, 0.5f),
                             (Collider.shape, ColliderShape_circle));
    take_steps(world, 20);
    CHECK_NEAR(stoa_get(world, ball, RigidBody.velocity_y), 50, 1e-3);
    close_edit(world);
}

static void weighs_each_shape(void) {
    stoa_world *world = open_yard(0);
    stoa_entity box = SPAWN(Crate, (Transform.scale_x, -2), (Collider.density, 3));
    stoa_entity disc = SPAWN(Crate, (Transform.x, 100), (Transform.scale_y, 2), (Collider.shape, ColliderShape_circle));
    stoa_entity pill = SPAWN(Crate, (Transform.x, 200), (Collider.height, 30), (Collider.shape, ColliderShape_capsule));
    const char *points = stoa_points(world, (stoa_vec2[]){{0, 0}, {0, 30}, {20.5f, 0}}, 3);
    stoa_entity wedge =
        SPAWN(Crate, (Transform.x, 300), (Collider.shape, ColliderShape_polygon), (Collider.points, points));
    stoa_entity pair = SPAWN(Crate, (Transform.x, 400));
    stoa_add_component(world, pair, STOA_REF(SecondCollider),
                       STOA_VALUES((SecondCollider.width, 10), (SecondCollider.height, 20)));
    stoa_entity child = stoa_spawn(world, Piece, .parent = pair, .values = STOA_VALUES((Transform.x, 30)));
    take_steps(world, 1);
    CHECK_NEAR(stoa_body_mass(world, box), 6, 1e-4);
    CHECK_NEAR(stoa_body_mass(world, disc), STOA_PI, 1e-4);
    CHECK_NEAR(stoa_body_mass(world, pill), 2 + STOA_PI / 4, 1e-4);
    CHECK_NEAR(stoa_body_mass(world, wedge), 3.075, 1e-4);
    CHECK_NEAR(stoa_body_mass(world, pair), 4, 1e-4);
    stoa_set(world, pair, Transform.scale_y, 2);
    take_steps(world, 1);
    CHECK_NEAR(stoa_body_mass(world, pair), 8, 1e-4);
    stoa_detach(world, child);
    stoa_remove(world, pair, SecondCollider);
    take_steps(world, 1);
    CHECK_NEAR(stoa_body_mass(world, pair), 2, 1e-4);
    CHECK_EQUAL(stoa_count_physics(world).bodies, 6);
    close_edit(world);
}

static void takes_pushes(void) {
    stoa_world *world = open_yard(0);
    stoa_entity a = SPAWN(Crate, (Collider.density, 2)), b = SPAWN(Crate, (Transform.y, 100));
    stoa_apply_impulse(world, a, (stoa_vec2){20, 0});
    stoa_apply_force(world, a, (stoa_vec2){0, 120});
    // The inertia of a square is m w^2 / 6.
    stoa_apply_impulse_at(world, b, (stoa_vec2){0, 5}, (stoa_vec2){5, 100});
    stoa_apply_torque(world, a, 2000);
    take_steps(world, 3);
    CHECK_NEAR(stoa_get(world, a, RigidBody.velocity_x), 10, 1e-4);
    CHECK_NEAR(stoa_get(world, a, RigidBody.velocity_y), 1, 1e-4);
    CHECK_NEAR(stoa_get(world, a, RigidBody.spin), 1, 1e-4);
    CHECK_NEAR(stoa_get(world, b, RigidBody.spin), 1.5, 1e-4);
    stoa_apply_spin_impulse(world, a, -100.0f / 3);
    stoa_apply_force_at(world, b, (stoa_vec2){0, 300}, (stoa_vec2){5, 100});
    take_steps(world, 2);
    CHECK_NEAR(stoa_get(world, a, RigidBody.spin), 0, 1e-4);
    CHECK_NEAR(stoa_get(world, b, RigidBody.spin), 3, 1e-4);
    stoa_apply_impulse(world, a, (stoa_vec2){NAN, 0});
    CHECK_ERROR(world, BAD_ARGUMENT, "an impulse");
    stoa_apply_torque(world, stoa_spawn(world, Floor), 1);
    CHECK_ERROR(world, MISSING_COMPONENT, "RigidBody");
    stoa_edit_end(world);
    stoa_apply_torque(world, a, 1);
    CHECK_ERROR(world, WRONG_PHASE, "push a body");
    close_world(world);
}

static void sleeps_and_obeys_writes(void) {
    stoa_world *world = open_yard(60);
    stoa_entity floor = stoa_spawn(world, Floor), crate = SPAWN(Crate, (Transform.y, 6));
    stoa_entity dozing = SPAWN(Crate, (Transform.y, 500), (RigidBody.awake, false));
    take_steps(world, 90);
    CHECK(!stoa_get(world, crate, RigidBody.awake));
    CHECK_AT(crate, 0, 5 + SKIN, 0.06);
    CHECK_AT(dozing, 0, 500, 1e-3);
    const float *page = stoa_get_cell(world, crate, STOA_COLUMN(Transform.y), NULL);
    take_steps(world, 1);
    CHECK(page == stoa_get_cell(world, crate, STOA_COLUMN(Transform.y), NULL));

    stoa_set(world, floor, Transform.y, -15);
    take_steps(world, 120);
    CHECK_AT(crate, 0, -5 + SKIN, 0.06);
    stoa_teleport(world, crate, (stoa_vec2){70, 100});
    take_steps(world, 1);
    CHECK_AT(crate, 70, 100 - 1 / 60.0, 1e-3);
    stoa_set(world, crate, RigidBody.enabled, false);
    take_steps(world, 5);
    CHECK_AT(crate, 70, 100 - 1 / 60.0, 1e-3);
    stoa_set(world, crate, RigidBody.enabled, true);
    stoa_state(world, Physics)->units_per_metre = 20;
    take_steps(world, 1);
    CHECK_AT(crate, 70, 100 - 3 / 60.0, 1e-3);
    CHECK_NEAR(stoa_body_mass(world, crate), 0.25, 1e-5);
    stoa_set(world, crate, RigidBody.type, BodyType_static);
    take_steps(world, 5);
    CHECK_AT(crate, 70, 100 - 3 / 60.0, 1e-3);
    close_edit(world);
}

static void bullets_do_not_tunnel(void) {
    for (int bullet = 0; bullet < 2; bullet++) {
        stoa_world *world = open_yard(0);
        stoa_entity plate = SPAWN(Crate, (Transform.x, 50), (Collider.width, 1));
        SPAWN(Crate, (Collider.width, 1), (Collider.height, 1), (RigidBody.velocity_x, 1140),
              (RigidBody.bullet, bullet));
        take_steps(world, 6);
        CHECK_EQUAL(stoa_get(world, plate, RigidBody.velocity_x) > 0, bullet);
        close_edit(world);
    }
}

static void parents_and_scenes(void) {
    stoa_world *world = open_yard(60);
    stoa_entity rig = SPAWN(Crate, (Transform.x, 100), (Transform.rotation, STOA_PI / 2), (RigidBody.velocity_x, 60));
    stoa_entity child = stoa_spawn(world, Crate, .parent = rig, .values = STOA_VALUES((Transform.x, 50)));
    stoa_scene_id scene = stoa_load(world, Elsewhere);
    stoa_entity ghost = stoa_spawn(world, Crate, .scene = scene, .values = STOA_VALUES((Transform.x, 101)));
    take_steps(world, 60);
    CHECK_NEAR(stoa_get(world, child, WorldTransform.x), 100, 1e-2);
    CHECK_NEAR(stoa_get(world, child, WorldTransform.y), 19.5, 1e-2);
    CHECK_AT(ghost, 101, -30.5, 1e-3);
    *stoa_update(world, rig, Transform.x) += 1000;
    stoa_pause_scene(world, scene, true);
    take_steps(world, 1);
    CHECK_NEAR(stoa_get(world, child, WorldTransform.x), 1100, 1e-2);
    CHECK_AT(ghost, 101, -30.5, 1e-3);
    close_edit(world);
}

static void finds_by_ray_and_overlap(void) {
    stoa_world *world = open_yard(60);
    stoa_entity hill = SPAWN(Piece, (Collider.shape, ColliderShape_chain), (Collider.points, "-50,0 0,0 5e1 -0.0"));
    stoa_entity pill = SPAWN(Crate, (Transform.y, 6), (Collider.width, 30), (Collider.shape, ColliderShape_capsule),
                             (Collider.layers, 2));
    stoa_entity zone = SPAWN(Piece, (Transform.y, 40), (Collider.trigger, true)), found[2];
    take_steps(world, 60);
    stoa_vec2 from = {0, 100}, to = {0, -100};
    stoa_ray_hit hit = stoa_cast_ray(world, from, to, (stoa_physics_filter){0});
    CHECK_EQUAL(hit.body, pill);
    CHECK_NEAR(hit.point.y, 10 + SKIN, 0.06);
    CHECK_NEAR(hit.normal.y, 1, 1e-3);
    CHECK_EQUAL(stoa_cast_ray(world, from, to, (stoa_physics_filter){.triggers = true}).body, zone);
    CHECK_EQUAL(stoa_cast_ray(world, from, to, (stoa_physics_filter){.except = pill}).body, hill);
    CHECK_NEAR(stoa_cast_ray(world, from, to, (stoa_physics_filter){.layers = 1}).fraction, 0.5, 1e-5);
    CHECK_EQUAL(stoa_cast_ray(world, from, from, (stoa_physics_filter){0}).body, 0);
    CHECK_EQUAL(stoa_overlap_point(world, (stoa_vec2){14.5f, 9.5f}, (stoa_physics_filter){0}, found, 2), 0);
    CHECK_EQUAL(stoa_overlap_circle(world, (stoa_vec2){0, 15}, 6, (stoa_physics_filter){0}, found, 2), 1);
    CHECK_EQUAL(found[0], pill);
    CHECK_EQUAL(stoa_overlap_box(world, (stoa_vec2){60, 60}, (stoa_vec2){-60, -1},
                                 (stoa_physics_filter){.triggers = true}, found, 2),
                3);
    stoa_destroy(world, pill);
    CHECK_EQUAL(stoa_cast_ray(world, from, to, (stoa_physics_filter){0}).body, hill);
    stoa_cast_ray(world, from, (stoa_vec2){INFINITY, 0}, (stoa_physics_filter){0});
    CHECK_ERROR(world, BAD_ARGUMENT, "A ray");
    close_edit(world);
}

RUN_TESTS(falls_freely, bounces, weighs_each_shape, takes_pushes, sleeps_and_obeys_writes, bullets_do_not_tunnel,
          parents_and_scenes, finds_by_ray_and_overlap);
