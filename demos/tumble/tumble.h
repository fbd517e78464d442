// What tumble's files share. The things that a level is made of are in props.h.
#pragma once

#include "stoa/physics.h"

#define NIGHT 0x0a0c34ffu
#define SLATE 0x5a64a8ffu
#define CYAN 0x5ad1ffffu
#define AMBER 0xffb454ffu
#define CREAM 0xfff1d6ffu
#define VIOLET 0x9d7bffffu
#define ROSE 0xff5c8affu
#define MINT 0x6fe3b0ffu

/// A colour with another opacity, from 0 to 255.
#define FADED(colour, opacity) (((colour) & 0xffffff00u) | (uint32_t)(opacity))

/// The collision layer of bricks. The wheels and the lift pass through them, since they would jam both.
#define RUBBLE 2

// Shorthands for STOA_VALUES.
#define AT(across, up) (Transform.x, across), (Transform.y, up)
#define SIZE(across, up) (Sprite.width, across), (Sprite.height, up)
#define ROUND(diameter) (Sprite.shape, Shape_circle), SIZE(diameter, diameter)

/// What a thing sounds like. When two meet, the later in this list is heard.
STOA_ENUM(Timbre, silent, soft, wood, rubber, metal);

STOA_INSTANCE(Fill, Sprite);
STOA_INSTANCE(Halo, Sprite);
STOA_INSTANCE(Mark, Sprite);

stoa_entity_hook dress;
STOA_EXTERN_BUNDLE(figures);

/// A luminous solid. Its Sprite is its rim, whose shape, size and tint its collider and its other sprites follow.
/// `flash` lights it up and dies away, and a `marked` one has a detail that shows it turning.
STOA_COMPONENT(Figure, (Timbre, timbre, Timbre_wood), (f32, glow, 0.16f), (bool, marked), (f32, flash),
               .has = STOA_LIST(Sprite, Fill, Halo, Mark, Collider),
               .values = STOA_VALUES((Sprite.stroke, 2), (Halo.shape, Shape_glow), (Halo.blend, Blend_add)),
               .on_mount = dress);

stoa_entity_hook remember_home;

/// A body that can fall off the world. It then comes back with the rest of its assembly, unless it was `dropped` in.
STOA_COMPONENT(Loose, (bool, dropped), (f32, home_x), (f32, home_y), (f32, home_rotation), (u32, born),
               .has = STOA_LIST(RigidBody), .derived = STOA_NAMES("home_x", "home_y", "home_rotation", "born"),
               .on_mount = remember_home);

/// A sprite that touches nothing.
STOA_PREFAB(Trim, .has = STOA_LIST(Sprite));

/// Streaks that fly out from a point, at up to `speed`.
void throw_sparks(stoa_world *world, stoa_vec2 at, uint32_t count, float speed, uint32_t tint);

/// Plays a sound that comes from a point: to one side, and fainter, as that is further from the middle of the view.
void play_at(stoa_world *world, const stoa_asset *sound, stoa_vec2 at, float volume, float pitch);

STOA_SOUND(pop, "pop.wav");

STOA_ACTION(drive, .left = {STOA_KEY_LEFT, STOA_KEY_A, STOA_PAD_LEFT, STOA_LEFT_STICK_LEFT, STOA_PAD_LEFT_TRIGGER},
            .right = {STOA_KEY_RIGHT, STOA_KEY_D, STOA_PAD_RIGHT, STOA_LEFT_STICK_RIGHT, STOA_PAD_RIGHT_TRIGGER},
            .on_screen = "Drive");
STOA_ACTION(grab, .pointer = true, .controls = {STOA_POINTER_PRIMARY});

/// Holds a body for as long as the pointer is down. There is one at most.
STOA_PREFAB(Hand, .internal = true, .has = STOA_LIST(Joint, Sprite),
            .values = STOA_VALUES((Joint.type, JointType_mouse), (Joint.frequency, 6), (Joint.damping_ratio, 0.8f),
                                  (Sprite.tint, FADED(CREAM, 200)), (Sprite.z, 8), SIZE(0, 0)));

STOA_EXTERN_BUNDLE(impacts);
STOA_EXTERN_BUNDLE(scenery);
STOA_EXTERN_BUNDLE(toys);
STOA_EXTERN_BUNDLE(machines);
STOA_EXTERN_BUNDLE(zones);
STOA_EXTERN_BUNDLE(driving);
STOA_EXTERN_BUNDLE(handling);
STOA_EXTERN_BUNDLE(looking);
