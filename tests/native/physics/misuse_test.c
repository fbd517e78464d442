// Box2D's assertions are on here, so a value that should not have reached it ends the test.
#include "yard.h"

#include <stdlib.h>

static void names_each_fault(void) {
    stoa_world *world = open_yard(60);
    const char *const outlines[][2] = {{"0,0 9,0", "has 2 points"},       {"0,0 5,0 9,0", "three points in a line"},
                                       {"0,0 9,0 1,1 0,9", "not convex"}, {"0,0 0,0 9,9", "two points less than"},
                                       {"0,0 9,0 nan,9", "for point 3"},  {"0,0 90,0 45,0.001", "too thin"}};
    stoa_entity crate = SPAWN(Crate, (Collider.shape, ColliderShape_polygon));
    for (size_t i = 0; i < sizeof outlines / sizeof *outlines; i++) {
        stoa_set(world, crate, Collider.points, outlines[i][0]);
        take_steps(world, 1);
        CHECK_ERROR(world, BAD_COLLIDER, outlines[i][1]);
    }
    static stoa_vec2 many[STOA_MAX_CHAIN_POINTS + 1];
    stoa_set(world, crate, Collider.points, stoa_points(world, many, STOA_MAX_POLYGON_POINTS + 1));
    take_steps(world, 1);
    CHECK_ERROR(world, LIMIT, "needs 3 to 8");
    stoa_points(world, many, STOA_MAX_CHAIN_POINTS + 1);
    CHECK_ERROR(world, LIMIT, "2048");
    stoa_set(world, crate, Collider.shape, ColliderShape_box);
    stoa_set(world, crate, Transform.x, NAN);
    take_steps(world, 1);
    CHECK_ERROR(world, BAD_BODY, "for x");
    stoa_set(world, crate, Transform.x, 0);
    SPAWN(Link, (Joint.body, crate), (Joint.other, crate));
    take_steps(world, 1);
    CHECK_ERROR(world, BAD_JOINT, "to itself");
    stoa_spawn(world, Floor);
    take_steps(world, 2);
    CHECK_EQUAL(stoa_count_physics(world).shapes, 2);
    close_edit(world);
}

// Enters less exits, by entity slot.
static int open_touches[1024], enters;

STOA_LISTENER(contact_in, ContactEnter) {
    open_touches[(uint32_t)event->collider]++;
    if (++enters % 29 == 0) stoa_destroy(world, event->other);
}
STOA_LISTENER(contact_on, ContactStay) {
    CHECK(open_touches[(uint32_t)event->collider] > 0 && isfinite(event->x));
}
STOA_LISTENER(contact_out, ContactExit) {
    CHECK(open_touches[(uint32_t)event->collider]-- > 0);
}
STOA_LISTENER(trigger_in, TriggerEnter) {
    open_touches[(uint32_t)event->collider]++;
    if (++enters % 7 == 0 && stoa_alive(world, event->other_collider))
        stoa_remove(world, event->other_collider, Collider);
}
STOA_LISTENER(trigger_out, TriggerExit) {
    CHECK(open_touches[(uint32_t)event->collider]-- > 0);
}

static const stoa_bundle counted = {
    .bundles = STOA_LIST(yard), .listeners = STOA_LIST(contact_in, contact_on, contact_out, trigger_in, trigger_out)};

enum {
    CAST = 24
};

#define PICK(array) (array)[stoa_random_below(world, sizeof(array) / sizeof *(array))]

static float any_number(stoa_world *world) {
    static const float odd[] = {NAN,  INFINITY, 3e38f, 1e20f, 1e10f,  1e6f,   99999,
                                9999, 1e3f,     0.1f,  1e-3f, 1e-20f, 1e-44f, 0};
    float sign = stoa_random_below(world, 4) ? 1 : -1;
    return sign * (stoa_random_below(world, 3) ? (float)stoa_random_below(world, 300) / 10 : PICK(odd));
}

static void write_anything(stoa_world *world, stoa_entity entity, const stoa_entity *cast) {
    static const stoa_component *const components[] = {STOA_REF(Transform), STOA_REF(RigidBody),
                                                       STOA_REF(Collider),  STOA_REF(SecondCollider),
                                                       STOA_REF(Joint),     STOA_REF(Joint)};
    static const char *const texts[] = {
        "",        "0,0 20,0 0,20", "-30,0 0,-5 30,0",    "0,0 9,9 0,9 9,0", "0,0 1e5,0 0,1",
        "1e99,0 ", "0,0 9,0 0,0",   "-9,-9 9,-9 9,9 -9,9"};
    const stoa_component *component = PICK(components);
    const stoa_field *names = component->instance_of ? component->instance_of->fields : component->fields;
    uint32_t count = 0;
    while (names[count].name) count++;
    uint32_t index = stoa_random_below(world, count);
    const stoa_kind *kind = names[index].kind;
    union {
        float number;
        stoa_entity entity;
        const char *text;
        uint16_t bits;
        uint8_t small;
    } value;
    if (kind->form == STOA_FORM_FLOAT)
        value.number = any_number(world);
    else if (kind->form == STOA_FORM_ENTITY)
        value.entity = cast[stoa_random_below(world, CAST)];
    else if (kind->form == STOA_FORM_STRING)
        value.text = PICK(texts);
    else if (kind->form == STOA_FORM_UINT)
        value.bits = (uint16_t)stoa_random_below(world, 4);
    else
        value.small = (uint8_t)stoa_random_below(world, kind->form == STOA_FORM_BOOL ? 2 : 8);
    stoa_put_cell(world, entity, &component->fields[index], &value);
}

static void meddle(stoa_world *world, stoa_entity *cast) {
    stoa_entity *one = &cast[stoa_random_below(world, CAST)], another = cast[stoa_random_below(world, CAST)];
    stoa_vec2 vector = {any_number(world), 0}, point = {0, any_number(world)};
    uint32_t deed = stoa_random_below(world, 40);
    if (!stoa_alive(world, *one)) {
        *one = SPAWN(Crate, (Transform.x, (float)deed * 2), (Transform.y, 8), (Collider.points, "0,0 20,0 0,20"),
                     (Collider.shape, (ColliderShape)(deed % 5)), (Collider.width, (float)deed + 1));
        if (deed % 2)
            stoa_add_component(world, *one, STOA_REF(Joint),
                               STOA_VALUES((Joint.type, (JointType)(deed % 7)), (Joint.other, another)));
    } else if (deed == 0)
        stoa_destroy(world, *one);
    else if (deed == 1)
        stoa_attach(world, *one, another);
    else if (deed == 2)
        stoa_detach(world, *one);
    else if (deed == 3)
        stoa_remove(world, *one, RigidBody);
    else if (deed == 4)
        stoa_apply_impulse_at(world, *one, vector, point);
    else if (deed == 5)
        stoa_cast_ray(world, vector, point, (stoa_physics_filter){0});
    else if (deed == 6)
        stoa_overlap_circle(world, vector, point.y, (stoa_physics_filter){0}, NULL, 0);
    else
        write_anything(world, *one, cast);
}

static void survives_anything(uint64_t seed) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &counted, .seed = seed}, NULL);
    stoa_edit_begin(world);
    stoa_entity cast[CAST] = {stoa_spawn(world, Floor)};
    for (int step = 0; step < 300; step++) {
        for (int i = 0; i < 6; i++) meddle(world, cast);
        if (step % 50 == 0) stoa_state(world, Physics)->units_per_metre = step % 100 ? any_number(world) : 10;
        if (step % 70 == 69) stoa_state(world, Physics)->gravity_y = any_number(world);
        take_steps(world, 1);
    }
    for (int i = 0; i < CAST; i++) stoa_destroy(world, cast[i]);
    settle(world);
    stoa_physics_counts left = stoa_count_physics(world);
    CHECK_EQUAL(left.bodies + left.shapes + left.joints + left.touching, 0);
    for (size_t i = 0; i < sizeof open_touches / sizeof *open_touches; i++) CHECK_EQUAL(open_touches[i], 0);
    CHECK(stoa_take_error(world).code);
    close_edit(world);
}

// STOA_SEEDS asks for a longer run.
static void survives_random_writes(void) {
    const char *asked = getenv("STOA_SEEDS");
    for (uint64_t seed = asked ? strtoull(asked, NULL, 10) : 20; seed > 0; seed--) survives_anything(seed);
    CHECK(enters > 1000);
}

static void keeps_within_the_memory_limit(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = STOA_REF(yard), .memory_limit = 6 << 20}, NULL);
    stoa_edit_begin(world);
    // In one place, they would make 20,000 contacts.
    stoa_entity crates[200];
    CHECK_EQUAL(stoa_spawn_many(world, 200, crates, Crate), 200);
    take_steps(world, 2);
    CHECK_ERROR(world, OUT_OF_MEMORY, "no memory");
    CHECK(!stoa_halted(world));
    for (int i = 1; i < 200; i++) stoa_destroy(world, crates[i]);
    take_steps(world, 1);
    CHECK_EQUAL(stoa_count_physics(world).bodies, 1);
    close_edit(world);
}

RUN_TESTS(names_each_fault, keeps_within_the_memory_limit, survives_random_writes);
