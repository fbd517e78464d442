// What 3D cameras list, what rays meet, and how a player moves a camera.
#include "stoa/3d.h"
#include "stoa/protocol/draw_list_3d.h"
#include "support/mail.h"
#include "support/picture.h"

STOA_MODEL(oak, "oak.glb");
STOA_MODEL(bush, "bush.glb");
STOA_PREFAB(Thing, .has = STOA_LIST(Model), .open = true, .assets = STOA_LIST(oak, bush));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera3D), .open = true);
STOA_PREFAB(Lamp, .has = STOA_LIST(Light3D));

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_orbit_controls, stoa_fly_controls),
                                 .prefabs = STOA_LIST(Thing, Eye, Lamp)};

#define AT(x_, y_, z_) (Transform3D.x, x_), (Transform3D.y, y_), (Transform3D.z, z_)

typedef struct listing {
    const stoa_snapshot *snapshot;
    const stoa_draw_list_3d *list;
    const stoa_instance_3d *instances;
    const stoa_view_3d *view;
    stoa_light_3d lights[STOA_MAX_LIGHTS_3D];
    stoa_batch_3d batches[16];
} listing;

// Of a game with one view.
static void step_and_list(stoa_world *world, listing *seen) {
    take_steps(world, 1);
    const stoa_buffer_view *buffer = newest(world, &seen->snapshot)->buffers;
    while (strcmp(buffer->name, STOA_DRAW_LIST_3D_NAME) != 0) buffer++;
    seen->list = buffer->data;
    seen->instances = (const stoa_instance_3d *)buffer->data + 1;
    seen->view = (const void *)(seen->instances + seen->list->instance_count);
    size_t light_bytes = seen->view->light_count * sizeof *seen->lights;
    CHECK(seen->list->view_count == 1 && seen->view->batch_count <= 16);
    memcpy(seen->lights, seen->view + 1, light_bytes);
    memcpy(seen->batches, (const char *)(seen->view + 1) + light_bytes,
           seen->view->batch_count * sizeof *seen->batches);
}

static void all_that_is_in_view_is_listed_and_little_else(void) {
    for (Projection projection = 0; projection < 2; projection++) {
        stoa_world *world = open_edit(&game);
        listing seen = {0};
        set_canvas(world, 400, 200);
        stoa_entity eye = stoa_spawn(
            world, Eye, .values = STOA_VALUES(AT(3, 4, 5), (Camera3D.far, 40), (Camera3D.projection, projection)));
        stoa_look_at_3d(world, eye, (stoa_vec3){-10, 0, -20});
        for (uint32_t i = 0; i < 5000; i++) {
            stoa_entity thing = stoa_spawn(
                world, Thing, .values = STOA_VALUES((Model.tint, i << 8 | 255), (Transform3D.scale_x, i % 2 ? -2 : 2)));
            float x = stoa_random_between(world, -40, 40), y = stoa_random_between(world, -40, 40);
            stoa_set_position_3d(world, thing, (stoa_vec3){x, y, stoa_random_between(world, -40, 40)});
        }
        step_and_list(world, &seen);
        bool listed[5000] = {0};
        for (uint32_t i = 0; i < seen.list->instance_count; i++) listed[seen.instances[i].tint >> 8] = true;
        uint32_t in_view = 0;
        STOA_EACH(world, thing, Thing) {
            bool shows = false;
            for (int corner = 0; corner < 8; corner++) {
                stoa_vec3 own = {corner & 1 ? 0.5f : -0.5f, corner & 2 ? 0.5f : -0.5f, corner & 4 ? 0.5f : -0.5f};
                stoa_vec3 at = stoa_project(world, 0, stoa_matrix_point(stoa_world_matrix(world, thing), own));
                shows |= at.x > 0 && at.x < 1 && at.y > 0 && at.y < 1 && at.z > 0 && at.z < 40;
            }
            CHECK(!shows || listed[stoa_get(world, thing, Model.tint) >> 8]);
            in_view += shows;
        }
        CHECK(in_view > 30);
        CHECK_NEAR(seen.list->instance_count, in_view, in_view);
        CHECK(seen.view->batch_count == 2 && seen.batches[0].mirrored != seen.batches[1].mirrored);
        close_edit(world);
    }
}

static void a_caster_out_of_view_is_listed_only_for_its_shadow(void) {
    stoa_world *world = open_edit(&game);
    listing seen = {0};
    stoa_spawn(world, Eye);
    stoa_look_at_3d(world, stoa_spawn(world, Lamp, .values = STOA_VALUES((Light3D.shadows, true))),
                    (stoa_vec3){0, -1, 0});
    stoa_spawn(world, Thing, .values = STOA_VALUES(AT(0, 0, -10)));
    stoa_entity cloud = stoa_spawn(world, Thing, .values = STOA_VALUES(AT(0, 900, -10)));
    stoa_spawn(world, Thing, .values = STOA_VALUES(AT(0, -900, -10)));
    stoa_spawn(world, Thing, .values = STOA_VALUES(AT(900, 900, -10)));
    step_and_list(world, &seen);
    CHECK(seen.view->batch_count == 1 && seen.batches[0].seen == 1 && seen.batches[0].count == 2);
    CHECK(seen.instances[1].origin[1] == 900 && seen.lights[0].reach > 900);
    stoa_set(world, cloud, Model.cast_shadow, false);
    step_and_list(world, &seen);
    CHECK_EQUAL(seen.list->instance_count, 1);
    close_edit(world);
}

static void distance_picks_the_detail_and_orders_what_blends(void) {
    stoa_world *world = open_edit(&game);
    listing seen = {0};
    stoa_spawn(world, Eye);
    stoa_entity tree = stoa_spawn(
        world, Thing, .with = STOA_LIST(ModelLod),
        .values = STOA_VALUES((ModelLod.max_distance, 200), STOA_USE(Model.asset, oak), STOA_USE(ModelLod.low, bush)));
    const float distances[] = {5, 50, 150, 250};
    for (int i = 0; i < 4; i++) {
        stoa_teleport_3d(world, tree, (stoa_vec3){0, 0, -distances[i]});
        step_and_list(world, &seen);
        CHECK_EQUAL(seen.view->batch_count ? seen.batches[0].asset : 0, i < 2   ? stoa_asset_id(world, oak)
                                                                        : i < 3 ? stoa_asset_id(world, bush)
                                                                                : 0);
    }
    const float depths[] = {7, 3, 9, 5, 8};
    for (int i = 0; i < 5; i++) {
        stoa_spawn(world, Thing,
                   .values = STOA_VALUES(AT(0, 0, -depths[i]), (Model.tint, 0xffffff80),
                                         (Model.shape, i == 3 ? Shape3D_plane : Shape3D_box)));
    }
    step_and_list(world, &seen);
    CHECK(seen.view->batch_count == 3 && seen.batches[0].count == 3 && seen.batches[1].shape == Shape3D_plane);
    for (int i = 1; i < 5; i++) CHECK(seen.instances[i].origin[2] > seen.instances[i - 1].origin[2]);
    close_edit(world);
}

static void the_nearest_lights_are_kept_and_none_gives_a_neutral_one(void) {
    stoa_world *world = open_edit(&game);
    listing seen = {0};
    stoa_spawn(world, Eye);
    step_and_list(world, &seen);
    CHECK(seen.view->light_count == 1 && seen.view->environment.intensity > 0);
    for (int i = 30; i > 0; i--) {
        stoa_spawn(world, Lamp,
                   .values = STOA_VALUES(AT((float)i, 0, 0), (Light3D.type, LightType_point), (Light3D.shadows, true)));
    }
    step_and_list(world, &seen);
    CHECK(seen.view->light_count == STOA_MAX_LIGHTS_3D && seen.view->environment.intensity == 0);
    for (int i = 0; i < STOA_MAX_LIGHTS_3D; i++) {
        CHECK(seen.lights[i].pose.x == (float)i + 1 && !seen.lights[i].shadow_pixels == (i >= STOA_MAX_SHADOWS_3D));
    }
    close_edit(world);
}

static bool is_inside(Shape3D shape, stoa_vec3 p) {
    float round = stoa_sqrt(p.x * p.x + p.z * p.z), high = stoa_abs(p.y);
    if (shape == Shape3D_sphere) return stoa_vec3_length(p) <= 0.5f;
    if (shape == Shape3D_capsule) return stoa_vec3_length((stoa_vec3){round, stoa_max(high - 0.25f, 0), 0}) <= 0.25f;
    if (shape == Shape3D_box) return stoa_max(stoa_max(stoa_abs(p.x), stoa_abs(p.z)), high) <= 0.5f;
    return high <= 0.5f && round <= (shape == Shape3D_cone ? (0.5f - p.y) / 2 : 0.5f);
}

static void a_ray_meets_each_shape_where_a_march_along_it_does(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity thing = stoa_spawn(world, Thing,
                                   .values = STOA_VALUES(AT(1, 2, 3), (Transform3D.qx, 0.3f), (Transform3D.qz, 0.5f),
                                                         (Transform3D.scale_x, -2), (Transform3D.scale_y, 1.5f)));
    for (Shape3D shape = 0; shape < (Shape3D)Shape3D_plane; shape++) {
        stoa_set(world, thing, Model.shape, shape);
        take_steps(world, 1);
        stoa_matrix inverse = stoa_matrix_inverse(stoa_world_matrix(world, thing));
        uint32_t hits = 0, doubts = 0;
        for (int i = 0; i < 200; i++) {
            float yaw = STOA_TAU * stoa_random(world), pitch = STOA_TAU * stoa_random(world),
                  x = stoa_random_between(world, -0.7f, 0.7f);
            stoa_quat turn = stoa_quat_euler(yaw, pitch, 0);
            stoa_vec3 aside = stoa_quat_rotate(turn, (stoa_vec3){x, stoa_random_between(world, -0.7f, 0.7f), -2});
            stoa_ray ray = {stoa_vec3_add((stoa_vec3){1, 2, 3}, aside), stoa_quat_rotate(turn, (stoa_vec3){0, 0, 1})};
            int marched = 0;
            while (marched < 2000 &&
                   !is_inside(shape, stoa_matrix_point(inverse, stoa_vec3_add_scaled(ray.origin, ray.direction,
                                                                                     (float)marched / 500))))
                marched++;
            stoa_model_hit hit = stoa_pick_model(world, ray, NULL);
            // A march can step over a corner.
            doubts += hit.entity && marched == 2000;
            if (marched == 2000) continue;
            hits++;
            CHECK_NEAR(hit.distance, (float)marched / 500, 0.003);
            CHECK(stoa_vec3_dot(hit.normal, ray.direction) < 0);
            CHECK(!is_inside(shape, stoa_matrix_point(inverse, stoa_vec3_add_scaled(hit.point, hit.normal, 0.01f))));
            CHECK(!stoa_pick_model(world, ray, &(stoa_model_filter){.max_distance = hit.distance - 0.01f}).entity);
            CHECK(!stoa_pick_model(world, ray, &(stoa_model_filter){.with = STOA_REF(Eye)}).entity);
        }
        CHECK(hits > 40 && doubts < 3);
    }
    close_edit(world);
}

static void a_ray_through_a_projected_point_meets_it(void) {
    stoa_world *world = open_edit(&game);
    set_canvas(world, 300, 200);
    stoa_entity floor = stoa_spawn(
        world, Thing,
        .values = STOA_VALUES((Model.shape, Shape3D_plane), (Transform3D.scale_x, 50), (Transform3D.scale_z, 50)));
    stoa_spawn(world, Eye);
    stoa_entity eye = stoa_spawn(world, Eye, .with = STOA_LIST(OrbitControls),
                                 .values = STOA_VALUES((Camera3D.order, 1), (Camera3D.viewport, {0.5f, 0, 0.5f, 1})));
    for (Projection projection = 0; projection < 2; projection++) {
        stoa_set(world, eye, Camera3D.projection, projection);
        take_steps(world, 1);
        stoa_vec3 at = stoa_project(world, eye, (stoa_vec3){1, 0, -2});
        stoa_model_hit hit = stoa_pick_model(world, stoa_ray_at(world, (stoa_vec2){at.x, at.y}), NULL);
        CHECK(at.x > 0.75f && at.y > 0.5f && hit.entity == floor && hit.normal.y == 1);
        CHECK_NEAR(stoa_vec3_length(stoa_vec3_sub(hit.point, (stoa_vec3){1, 0, -2})), 0, 1e-3);
    }
    stoa_set(world, eye, Camera3D.fov, 60);
    take_steps(world, 1);
    CHECK_ERROR(world, BAD_ARGUMENT, "radians");
    close_edit(world);
}

static void drag_by(stoa_world *world, float x, float y) {
    send_input(world, "stoaPointer", (float[]){0.5f, 0.5f}, sizeof(float[2]));
    set_control(world, STOA_POINTER_PRIMARY, 1);
    send_input(world, "stoaPointer", (float[]){0.5f + x, 0.5f + y}, sizeof(float[2]));
    take_steps(world, 1);
    set_control(world, STOA_POINTER_PRIMARY, 0);
    take_steps(world, 1);
}

static void a_drag_orbits_and_the_keys_fly(void) {
    stoa_world *world = open_edit(&game);
    set_canvas(world, 200, 200);
    stoa_entity centre = stoa_spawn(world, Thing, .values = STOA_VALUES(AT(0, 3, 0)));
    stoa_entity eye = stoa_spawn(world, Eye, .with = STOA_LIST(OrbitControls),
                                 .values = STOA_VALUES((OrbitControls.target, centre), (OrbitControls.pitch, 0)));
    drag_by(world, 0.5f, 0);
    CHECK_NEAR(stoa_position_3d(world, eye).x, -10, 1e-3);
    CHECK_NEAR(stoa_project(world, 0, (stoa_vec3){0, 3, 0}).y, 0.5, 1e-4);
    set_control(world, STOA_WHEEL_UP, 2);
    take_steps(world, 1);
    CHECK_NEAR(stoa_position_3d(world, eye).x, -7.408, 1e-2);

    stoa_destroy(world, eye);
    eye = stoa_spawn(world, Eye, .with = STOA_LIST(FlyControls),
                     .values = STOA_VALUES((FlyControls.sensitivity, STOA_PI / 200)));
    drag_by(world, 0.5f, 0);
    set_control(world, STOA_KEY_W, 1);
    take_steps(world, 60);
    CHECK_NEAR(stoa_vec3_length(stoa_vec3_sub(stoa_position_3d(world, eye), (stoa_vec3){10, 0, 0})), 0, 1e-2);
    close_edit(world);
}

RUN_TESTS(all_that_is_in_view_is_listed_and_little_else, a_caster_out_of_view_is_listed_only_for_its_shadow,
          distance_picks_the_detail_and_orders_what_blends, the_nearest_lights_are_kept_and_none_gives_a_neutral_one,
          a_ray_meets_each_shape_where_a_march_along_it_does, a_ray_through_a_projected_point_meets_it,
          a_drag_orbits_and_the_keys_fly);
