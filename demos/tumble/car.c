// The car: a chassis on two sprung wheels, both driven.
#include "props.h"

static const float WHEEL = 46; // across

STOA_SOUND(motor, "motor.wav");
STOA_ACTION(hop, .controls = {STOA_KEY_SPACE, STOA_KEY_UP, STOA_KEY_W, STOA_PAD_SOUTH}, .on_screen = "Hop");

// What the car runs into flies up and away. Otherwise a heap would gather in front, for the wheels to climb.
STOA_LISTENER(punt, ContactEnter) {
    float speed = stoa_get(world, event->body, RigidBody.velocity_x);
    if (speed < 80 || !stoa_has(world, event->other, Loose)) return;
    stoa_set(world, event->other, RigidBody.velocity_x, 0.8f * speed);
    stoa_set(world, event->other, RigidBody.velocity_y, 420 + 0.5f * speed);
    stoa_set(world, event->other, RigidBody.spin, stoa_random_between(world, 2, 9));
}

STOA_PREFAB(Ram, .internal = true, .has = STOA_LIST(Figure),
            .values = STOA_VALUES(AT(86, -5), SIZE(42, 10), (Transform.rotation, -1.2f), (Sprite.shape, Shape_line),
                                  (Sprite.tint, AMBER), (Sprite.z, 2.5f), (Figure.timbre, Timbre_soft),
                                  (Collider.friction, 0)),
            .listeners = STOA_LIST(punt));

STOA_PREFAB(Chassis, .internal = true, .has = STOA_LIST(Figure, Loose),
            .values = STOA_VALUES(SIZE(168, 26), (Sprite.shape, Shape_line), (Sprite.tint, AMBER), (Sprite.z, 2),
                                  (Figure.glow, 0.3f), (Figure.timbre, Timbre_soft), (Collider.density, 8),
                                  (Collider.friction, 0.05f), (RigidBody.spin_damping, 1.2f)),
            .children = STOA_CHILDREN(
                (Slab, .name = "Cabin",
                 .values = STOA_VALUES(AT(-12, 17), SIZE(80, 40), (Sprite.tint, CYAN), (Sprite.z, 1.5f),
                                       (Figure.timbre, Timbre_soft), (Collider.density, 0.4f))),
                (Ram, .name = "Ram"),
                (Trim, .name = "Lamp",
                 .values = STOA_VALUES(AT(72, 4), ROUND(10), (Sprite.tint, CREAM), (Sprite.z, 3))),
                (Trim, .name = "Beam",
                 .values = STOA_VALUES(AT(140, 2), SIZE(190, 60), (Sprite.shape, Shape_glow), (Sprite.blend, Blend_add),
                                       (Sprite.tint, FADED(CREAM, 70)), (Sprite.z, -3)))));

STOA_PREFAB(Wheel, .internal = true, .has = STOA_LIST(Figure, Loose, Joint),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.tint, CREAM), (Sprite.stroke, 4), (Sprite.z, 4),
                                  (Figure.marked, true), (Figure.glow, 0.08f), (Figure.timbre, Timbre_soft),
                                  (Collider.density, 3), (Collider.friction, 1.5f), (Collider.mask, 0xffff ^ RUBBLE),
                                  (Joint.type, JointType_wheel), (Joint.frequency, 4), (Joint.damping_ratio, 0.8f),
                                  (Joint.limit, true), (Joint.lower, -14), (Joint.upper, 18), (Joint.motor, true)));

STOA_STRUCT(Driving, (u32, voice), (f32, until_hop));

static void start_motor(stoa_world *world, const stoa_actor *it) {
    ((Driving *)it->state)->voice = stoa_play(world, motor, 0, .loop = true);
}

static void stop_motor(stoa_world *world, const stoa_actor *it) {
    stoa_stop_voice(world, ((Driving *)it->state)->voice, 0.1f);
}

// A hop also turns the car towards upright, which gets it off its roof.
static void jump(stoa_world *world, stoa_entity car, stoa_entity chassis) {
    float speed = stoa_get(world, car, Car.hop_speed);
    STOA_EACH_CHILD(world, part, car) {
        stoa_set(world, part, RigidBody.velocity_y, stoa_max(0, stoa_get(world, part, RigidBody.velocity_y)) + speed);
        stoa_set(world, part, Figure.flash, 0.7f);
    }
    stoa_set(world, chassis, RigidBody.spin, -3.4f * stoa_wrap_angle(stoa_world_pose(world, chassis).rotation));
    play_at(world, STOA_REF(pop), stoa_world_position(world, chassis), 1.5f, 0.5f);
}

static void steer(stoa_world *world, const stoa_actor *it) {
    Driving *driving = it->state;
    stoa_entity car = it->entity, chassis = stoa_find_path(world, car, "Chassis");
    if (!chassis) return;
    float throttle = stoa_input(world, drive).value.x, revs = 0;
    float top_spin = stoa_get(world, car, Car.top_speed) / (WHEEL / 2), torque = stoa_get(world, car, Car.torque);
    STOA_EACH_CHILD(world, wheel, car) {
        if (!stoa_has(world, wheel, Wheel)) continue;
        revs += stoa_abs(stoa_get(world, wheel, RigidBody.spin)) / top_spin / 2;
        // With no throttle, the motor is a light brake.
        stoa_set(world, wheel, Joint.motor_speed, -throttle * top_spin);
        stoa_set(world, wheel, Joint.max_torque, throttle != 0 ? torque : 0.3f * torque);
    }
    // A driven car levels itself, so that it does not rear over, and most jumps end on the wheels.
    if (throttle != 0) {
        float tilt = stoa_wrap_angle(stoa_world_pose(world, chassis).rotation);
        stoa_apply_torque(world, chassis, -9e5f * tilt - 1.5e5f * stoa_get(world, chassis, RigidBody.spin));
    }

    driving->until_hop -= stoa_dt(world);
    if (stoa_input(world, hop).pressed && driving->until_hop <= 0) {
        driving->until_hop = 0.85f;
        jump(world, car, chassis);
    }
    if (stoa_tick(world) % 6 == 0) {
        stoa_set_voice_volume(world, driving->voice, stoa_min(1, 0.6f * stoa_abs(throttle) + 0.5f * revs), 0.12f);
        stoa_set_voice_pitch(world, driving->voice, 0.8f + 1.3f * stoa_min(revs, 1.5f), 0.12f);
    }
}

STOA_BEHAVIOUR(Driver, .state = STOA_KIND(Driving), .on_mount = start_motor, .on_step = steer,
               .on_unmount = stop_motor);

void build_car(stoa_world *world, stoa_entity car) {
    stoa_entity chassis =
        stoa_spawn(world, Chassis, .parent = car, .name = "Chassis", .values = STOA_VALUES(AT(0, 52)));
    for (int side = -1; side <= 1; side += 2) {
        stoa_spawn(world, Wheel, .parent = car, .name = side < 0 ? "Rear wheel" : "Front wheel",
                   .values = STOA_VALUES(AT(52 * side, WHEEL / 2), SIZE(WHEEL, WHEEL), (Joint.other, chassis)));
    }
    stoa_add_behaviour(world, car, STOA_REF(Driver), NULL);
}

STOA_BUNDLE(driving, .assets = STOA_LIST(motor), .prefabs = STOA_LIST(Car, Chassis, Ram, Wheel),
            .behaviours = STOA_LIST(Driver), .actions = STOA_LIST(drive, hop));
