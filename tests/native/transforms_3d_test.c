#include "stoa/3d.h"
#include "support/editing.h"

#include <math.h>

STOA_PREFAB(Part, .has = STOA_LIST(Transform3D), .open = true);
STOA_PREFAB(Folder, .open = true);

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_3d), .prefabs = STOA_LIST(Part, Folder)};

#define CHECK_VECTOR(actual, ...) check_vector(actual, (stoa_vec3){__VA_ARGS__}, __LINE__)
static void check_vector(stoa_vec3 actual, stoa_vec3 expected, int line) {
    check_near(__FILE__, line, "the gap", stoa_vec3_length(stoa_vec3_sub(actual, expected)), 0, 2e-3);
}

static stoa_vec3 random_vector(stoa_world *world) {
    float x = stoa_random_between(world, -3, 3), y = stoa_random_between(world, -3, 3);
    return (stoa_vec3){x, y, stoa_random_between(world, -3, 3)};
}

// With no matrix: a point is scaled, turned by Rodrigues' formula and moved, by each ancestor in turn.
static stoa_vec3 naive_point(stoa_world *world, stoa_entity entity, stoa_vec3 p) {
    for (; entity; entity = stoa_parent_of(world, entity)) {
        if (!stoa_has(world, entity, Transform3D)) continue;
#define OF(name) stoa_get(world, entity, Transform3D.name)
        p = (stoa_vec3){p.x * OF(scale_x), p.y * OF(scale_y), p.z * OF(scale_z)};
        stoa_vec3 axis = {OF(qx), OF(qy), OF(qz)}, k = stoa_vec3_normalize(axis);
        float angle = 2 * atan2f(stoa_vec3_length(axis), OF(qw));
        stoa_vec3 turned = stoa_vec3_add_scaled(stoa_vec3_scale(p, cosf(angle)), stoa_vec3_cross(k, p), sinf(angle));
        p = stoa_vec3_add(stoa_vec3_add_scaled(turned, k, stoa_vec3_dot(k, p) * (1 - cosf(angle))),
                          (stoa_vec3){OF(x), OF(y), OF(z)});
#undef OF
    }
    return p;
}

#define PLACED(world, entity, prefix)                                      \
    ((stoa_matrix){{PART(prefix##x), PART(prefix##y), PART(prefix##z)},    \
                   {PART(prefix##xx), PART(prefix##xy), PART(prefix##xz)}, \
                   {PART(prefix##yx), PART(prefix##yy), PART(prefix##yz)}, \
                   {PART(prefix##zx), PART(prefix##zy), PART(prefix##zz)}})
#define PART(name) stoa_get(world, entity, WorldTransform3D.name)

static stoa_vec3 placed_point(stoa_world *world, stoa_entity entity, stoa_vec3 point, bool previous) {
    stoa_matrix now = PLACED(world, entity, ), before = PLACED(world, entity, previous_);
    return stoa_matrix_point(previous ? before : now, point);
}

static void shuffle(stoa_world *world, stoa_entity entity, uint32_t what) {
    stoa_add(world, entity, Transform3D);
    stoa_vec3 axis = random_vector(world);
    if (what != 0) stoa_set_position_3d(world, entity, random_vector(world));
    if (what != 1) stoa_set_rotation_3d(world, entity, (stoa_quat){axis.x, axis.y, axis.z, stoa_random(world)});
    if (what > 1) stoa_set(world, entity, Transform3D.scale_x, stoa_random_below(world, 3) ? 1.2f : -0.8f);
    if (what > 1) stoa_set(world, entity, Transform3D.scale_z, stoa_random_between(world, 0.7f, 1.2f));
}

static void world_matrices_follow_any_changes_to_a_deep_forest(void) {
    enum {
        COUNT = 300
    };
    const stoa_vec3 probe = {0.3f, -0.7f, 0.5f};
    stoa_world *world = open_edit(&game);
    stoa_entity all[COUNT];
    stoa_vec3 before[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        stoa_entity parent = i % 25 ? all[i - 1 - stoa_random_below(world, i % 25 > 1 ? 2 : 1)] : 0;
        all[i] = i % 7 == 3 ? stoa_spawn(world, Folder, .parent = parent) : stoa_spawn(world, Part, .parent = parent);
        if (i % 7 != 3) shuffle(world, all[i], 2);
    }
    CHECK_EQUAL(stoa_depth_of(world, all[24]), STOA_DEEP);
    for (int round = 0; round < 40; round++) {
        uint32_t at = stoa_random_below(world, COUNT);
        bool had = stoa_has(world, all[at], Transform3D);
        if (round % 5 == 4 && at) stoa_attach(world, all[at], all[stoa_random_below(world, at)]);
        if (round % 5 < 3) shuffle(world, all[at], (uint32_t)round % 5);
        take_steps(world, 1);
        for (uint32_t i = 0; i < COUNT; i++) {
            if (!stoa_has(world, all[i], Transform3D)) continue;
            stoa_vec3 expected = naive_point(world, all[i], probe);
            check_vector(placed_point(world, all[i], probe, false), expected, __LINE__);
            check_vector(stoa_matrix_point(stoa_world_matrix(world, all[i]), probe), expected, __LINE__);
            check_vector(placed_point(world, all[i], probe, true), round && (had || i != at) ? before[i] : expected,
                         __LINE__);
            before[i] = expected;
        }
    }
    close_edit(world);
}

static void rotations_do_what_their_names_say(void) {
    const stoa_vec3 ahead = {0, 0, 1};
    CHECK_VECTOR(stoa_quat_rotate(stoa_quat_axis_angle((stoa_vec3){0, 5, 0}, STOA_PI / 2), ahead), 1, 0, 0);
    CHECK_VECTOR(stoa_quat_rotate(stoa_quat_euler(STOA_PI / 2, STOA_PI / 6, 1), ahead), 0.866f, -0.5f, 0);
    CHECK_VECTOR(stoa_quat_rotate(stoa_quat_slerp(stoa_quat_euler(3, 0, 0), stoa_quat_euler(-3, 0, 0), 0.5f), ahead), 0,
                 0, -1);
    CHECK_VECTOR(stoa_quat_rotate(stoa_quat_slerp(stoa_quat_euler(0, 0, 0), stoa_quat_euler(2, 0, 0), 0.25f), ahead),
                 sinf(0.5f), 0, cosf(0.5f));
    CHECK_VECTOR(stoa_quat_rotate(stoa_quat_look(STOA_UP, STOA_UP), ahead), 0, 1, 0);
    CHECK_VECTOR(stoa_quat_rotate(stoa_quat_look((stoa_vec3){0}, STOA_UP), ahead), 0, 0, 1);
    stoa_world *world = open_edit(&game);
    for (int i = 0; i < 500; i++) {
        stoa_vec3 forward = stoa_vec3_normalize(random_vector(world)), up = random_vector(world);
        stoa_quat turn = stoa_quat_look(forward, up);
        check_vector(stoa_quat_rotate(turn, ahead), forward, __LINE__);
        check_vector(stoa_quat_rotate(turn, (stoa_vec3){1, 0, 0}), stoa_vec3_normalize(stoa_vec3_cross(up, forward)),
                     __LINE__);
        stoa_matrix matrix = stoa_matrix_of(up, turn, (stoa_vec3){-2, 0.5f, 3});
        check_vector(stoa_matrix_point(stoa_matrix_inverse(matrix), stoa_matrix_point(matrix, forward)), forward,
                     __LINE__);
    }
    close_edit(world);
}

static void looking_and_teleporting_work_under_a_stretched_mirror(void) {
    stoa_world *world = open_edit(&game);
    stoa_entity frame = stoa_spawn(
        world, Part, .values = STOA_VALUES((Transform3D.x, 4), (Transform3D.qy, 0.4f), (Transform3D.scale_x, -3)));
    stoa_entity model = stoa_spawn(world, Part, .parent = frame),
                camera = stoa_spawn(world, Part, .parent = frame, .with = STOA_LIST(Camera3D));
    take_steps(world, 2);
    for (int i = 0; i < 2; i++) {
        stoa_teleport_3d(world, i ? camera : model, (stoa_vec3){1, 2, 3});
        stoa_look_at_3d(world, i ? camera : model, (stoa_vec3){4, 2, 7});
    }
    take_steps(world, 1);
    CHECK_VECTOR(placed_point(world, model, (stoa_vec3){0}, true), 1, 2, 3);
    CHECK_VECTOR(stoa_vec3_normalize(stoa_world_matrix(world, model).z), 0.6f, 0, 0.8f);
    CHECK_VECTOR(stoa_vec3_normalize(stoa_world_matrix(world, camera).z), -0.6f, 0, -0.8f);
    close_edit(world);
}

RUN_TESTS(world_matrices_follow_any_changes_to_a_deep_forest, rotations_do_what_their_names_say,
          looking_and_teleporting_work_under_a_stretched_mirror);
