// The things that assets/playground.scene.json places. A Figure takes its size and colour from its Sprite. An assembly,
// such as a bridge, builds its parts as its children, from its own columns.
#pragma once

#include "tumble.h"

// scenery.c
stoa_entity_hook build_ground, build_sky;

/// Land that runs `width` to the right of its place, over `waves` hills of `swell`, or hollows if that is negative.
STOA_PREFAB(Ground, (f32, width, 600), (u8, waves), (f32, swell), .has = STOA_LIST(Collider),
            .values = STOA_VALUES((Collider.shape, ColliderShape_chain), (Collider.friction, 0.8f)),
            .on_mount = build_ground);
STOA_PREFAB(Sky, .has = STOA_LIST(Transform), .on_mount = build_sky);
STOA_PREFAB(Sign, .has = STOA_LIST(Text),
            .values = STOA_VALUES((Text.size, 19), (Text.tint, 0x8f98d8ff), (Text.weight, 500), (Text.z, -1)));
/// Stands still, or is a part of the body that it is under.
STOA_PREFAB(Slab, .has = STOA_LIST(Figure),
            .values = STOA_VALUES(SIZE(200, 14), (Sprite.shape, Shape_line), (Sprite.tint, SLATE), (Figure.glow, 0),
                                  (Figure.timbre, Timbre_silent), (Collider.friction, 0.8f)));

// toys.c
stoa_entity_hook build_ragdoll, build_wall, build_marbles;

/// The ragdoll or car that a body is a part of, or else the body.
stoa_entity whole_of(stoa_world *world, stoa_entity body);

STOA_PREFAB(Crate, .has = STOA_LIST(Figure, Loose),
            .values = STOA_VALUES(SIZE(40, 40), (Sprite.tint, VIOLET), (Figure.marked, true), (Collider.density, 0.35f),
                                  (Collider.friction, 0.4f)));
STOA_PREFAB(Domino, .has = STOA_LIST(Figure, Loose),
            .values = STOA_VALUES(SIZE(11, 66), (Sprite.tint, CYAN), (Collider.density, 2), (Collider.friction, 0.2f)));
STOA_PREFAB(Ball, .has = STOA_LIST(Figure, Loose),
            .values = STOA_VALUES(ROUND(36), (Sprite.tint, ROSE), (Figure.marked, true), (Figure.glow, 0.3f),
                                  (Figure.timbre, Timbre_rubber), (Collider.density, 0.4f), (Collider.bounce, 0.68f),
                                  (RigidBody.spin_damping, 0.6f)));
STOA_PREFAB(Marble, .has = STOA_LIST(Figure, Loose),
            .values = STOA_VALUES(ROUND(22), (Sprite.tint, MINT), (Figure.glow, 0.25f), (Figure.timbre, Timbre_silent),
                                  (Collider.friction, 0.1f), (Collider.bounce, 0.3f), (RigidBody.spin_damping, 0.6f)));
/// Light bricks in two colours. Its place is on the ground, under the middle of its first column.
STOA_PREFAB(Wall, (u8, columns, 3), (u8, rows, 9), .has = STOA_LIST(Transform), .on_mount = build_wall);
/// A block of marbles that sets off to the right at `speed`. Its place is its bottom left marble's.
STOA_PREFAB(Marbles, (u8, columns, 9), (u8, rows, 4), (f32, speed), .has = STOA_LIST(Transform),
            .on_mount = build_marbles);
/// Its place is between its feet.
STOA_PREFAB(Ragdoll, (color, tint, CREAM), .has = STOA_LIST(Transform), .on_mount = build_ragdoll);

// car.c
stoa_entity_hook build_car;

/// Its place is on the ground beneath it. `torque` is each wheel's.
STOA_PREFAB(Car, (f32, top_speed, 760), (f32, torque, 160000), (f32, hop_speed, 430), .has = STOA_LIST(Transform),
            .on_mount = build_car);

// machines.c
stoa_entity_hook build_bridge, build_wrecking_ball, build_paddle_wheel, anchor_floater;

/// Hinged planks that run `span` to the right of its place.
STOA_PREFAB(Bridge, (f32, span, 560), (u8, planks, 14), (f32, sag, 30), .has = STOA_LIST(Transform),
            .on_mount = build_bridge);
/// Its place is where it hangs from.
STOA_PREFAB(WreckingBall, (f32, rope, 400), (f32, diameter, 84), .has = STOA_LIST(Sprite, RigidBody),
            .values = STOA_VALUES(ROUND(14), (Sprite.tint, CYAN), (RigidBody.type, BodyType_static)),
            .on_mount = build_wrecking_ball);
STOA_PREFAB(SeeSaw, .has = STOA_LIST(Figure, RigidBody, Joint),
            .values = STOA_VALUES(SIZE(260, 12), (Sprite.tint, MINT), (Collider.density, 1.2f),
                                  (Collider.friction, 0.9f), (RigidBody.spin_damping, 0.3f)));
/// Its hinge's motor turns it.
STOA_PREFAB(PaddleWheel, (u8, paddles, 5), (f32, reach, 120), .has = STOA_LIST(Figure, RigidBody, Joint),
            .values = STOA_VALUES(ROUND(44), (Sprite.tint, CYAN), (Sprite.z, 1), (Figure.marked, true),
                                  (Collider.density, 8), (Joint.motor, true), (Joint.motor_speed, 2.2f),
                                  (Joint.max_torque, 3e6f)),
            .on_mount = build_paddle_wheel);
/// A springy board, welded to the world at its Joint's anchor.
STOA_PREFAB(Springboard, .has = STOA_LIST(Figure, RigidBody, Joint),
            .values = STOA_VALUES(SIZE(220, 12), (Sprite.tint, MINT), (Collider.density, 4), (Collider.friction, 0.9f),
                                  (Joint.type, JointType_weld), (Joint.anchor_x, -110), (Joint.frequency, 7),
                                  (Joint.damping_ratio, 0.08f)));
/// Hovers, gives way, and finds its place again.
STOA_PREFAB(Floater, .has = STOA_LIST(Figure, RigidBody, Joint),
            .values = STOA_VALUES(SIZE(150, 18), (Sprite.shape, Shape_line), (Sprite.tint, MINT), (Collider.density, 3),
                                  (RigidBody.damping, 3), (RigidBody.spin_damping, 3), (Joint.type, JointType_motor),
                                  (Joint.max_force, 9000), (Joint.max_torque, 3e5f)),
            .on_mount = anchor_floater);

/// Goes `travel` out and back in each `period`, with a rest at both ends. `gone` is how far out it should be.
STOA_COMPONENT(Shuttle, (f32, travel, 300), (f32, period, 10), (f32, clock), (f32, gone));
/// Is driven upwards by its slider's motor, so it stalls under too much.
STOA_PREFAB(Lift, .has = STOA_LIST(Figure, RigidBody, Joint, Shuttle),
            .values = STOA_VALUES(SIZE(230, 20), (Sprite.tint, CYAN), (Collider.density, 10), (Collider.friction, 1),
                                  (Collider.mask, 0xffff ^ RUBBLE), (Joint.type, JointType_slider), (Joint.motor, true),
                                  (Joint.max_force, 2e5f)));
/// Is kinematic, so nothing stops it on its way to the right and back.
STOA_PREFAB(Ferry, .has = STOA_LIST(Figure, RigidBody, Shuttle),
            .values = STOA_VALUES(SIZE(170, 16), (Sprite.shape, Shape_line), (Sprite.tint, CYAN),
                                  (Collider.friction, 1), (RigidBody.type, BodyType_kinematic)));

// zones.c
stoa_entity_hook build_goal;

/// A Figure that things pass through.
STOA_COMPONENT(Zone, .has = STOA_LIST(Figure),
               .values = STOA_VALUES((Collider.trigger, true), (Sprite.stroke, 1.5f), (Sprite.z, -2)));
/// Blows upwards, hardest at its foot. `push` is the force on each unit of a thing's width, so light things fly.
STOA_PREFAB(Updraught, (f32, push, 13), .has = STOA_LIST(Zone),
            .values = STOA_VALUES(SIZE(130, 520), (Sprite.tint, FADED(MINT, 44)), (Figure.glow, 0.14f)));
/// Speeds up what crosses it, along its own x axis.
STOA_PREFAB(Booster, (f32, speed, 1050), .has = STOA_LIST(Zone, Text),
            .values = STOA_VALUES(SIZE(190, 96), (Sprite.tint, FADED(ROSE, 70)), (Text.text, "> > >"), (Text.size, 44),
                                  (Text.weight, 700), (Text.tint, FADED(ROSE, 190)), (Text.z, -1)));
/// A hoop that counts what falls through it.
STOA_PREFAB(Goal, (u32, count), .has = STOA_LIST(Zone, Text),
            .values = STOA_VALUES(SIZE(104, 56), (Sprite.tint, FADED(AMBER, 90)), (Figure.glow, 0.25f),
                                  (Text.text, "0"), (Text.size, 34), (Text.weight, 700), (Text.tint, AMBER),
                                  (Text.z, -1)),
            .on_mount = build_goal);

// camera.c
/// Follows the car until the player takes hold of something or drags the view, and again when they drive.
STOA_PREFAB(Eye, (bool, following, true), (f32, wanted, 1), (f32, lead), (f32, glide_x), (f32, glide_y),
            (Area, range, {-1000, -200, 2000, 1200}), .has = STOA_LIST(Camera),
            .values = STOA_VALUES((Camera.background, 0x090a1aff)));
