// The playground, from west to east. The road is at y = 0.
#include "props.h"

#define PLACE(prefab, called, ...) stoa_spawn(world, prefab, .name = called, .values = STOA_VALUES(__VA_ARGS__))

static void ball_pit(stoa_world *world) {
    PLACE(Slab, "West wall", AT(-1807, 110), SIZE(240, 14), (Transform.rotation, STOA_PI / 2));
    PLACE(Springboard, "Springboard", AT(-1688, 226));
    PLACE(Ground, "Pit", AT(-1820, 0), (Ground.width, 720), (Ground.waves, 1), (Ground.swell, -130));
    PLACE(PaddleWheel, "Paddle wheel", AT(-1460, 22));
    const uint32_t tints[] = {MINT, CYAN, VIOLET};
    for (int row = 0; row < 4; row++) {
        for (int i = 0; i < 9; i++) {
            PLACE(Marble, "Marble", AT(-1320 + 24 * i, 30 + 24 * row), (Sprite.tint, tints[(row + i) % 3]),
                  (RigidBody.velocity_x, -160));
        }
    }
}

static void wrecking_yard(stoa_world *world) {
    for (int storey = 0; storey < 4; storey++) {
        float base = 80.0f * (float)storey;
        PLACE(Crate, "Pillar", AT(-690, base + 33), SIZE(16, 66), (Sprite.tint, ROSE));
        PLACE(Crate, "Pillar", AT(-620, base + 33), SIZE(16, 66), (Sprite.tint, ROSE));
        PLACE(Crate, "Lintel", AT(-655, base + 73), SIZE(104, 14));
    }
    PLACE(Crate, "Crown", AT(-655, 338), SIZE(36, 36), (Sprite.tint, AMBER));
    PLACE(WreckingBall, "Wrecking ball", AT(-500, 560), (WreckingBall.rope, 400));
    PLACE(Trim, "Trestle", AT(-310, 0), SIZE(46, 46), (Transform.rotation, STOA_PI / 4), (Sprite.tint, 0x2c3260ff),
          (Sprite.z, -6));
    PLACE(SeeSaw, "See-saw", AT(-310, 38), (Transform.rotation, 0.245f));
    PLACE(Crate, "Payload", AT(-412, 36), SIZE(32, 32), (Transform.rotation, 0.245f), (Sprite.tint, AMBER));
    PLACE(Sign, "Sign", AT(-540, -62), (Text.text, "Pull the ball back, and let go"));
}

static void square(stoa_world *world) {
    PLACE(Ground, "Square", AT(-1100, 0), (Ground.width, 1900));
    PLACE(Car, "Car", AT(-60, 0));
    PLACE(Ragdoll, "Ragdoll", AT(130, 0));
    for (int row = 0; row < 5; row++) {
        for (int i = 0; i < 5 - row; i++) PLACE(Crate, "Crate", AT(250 + 21 * row + 42 * i, 20.5f + 40.7f * row));
    }
    PLACE(Sign, "Sign", AT(0, -62), (Text.text, "Drag and throw anything"));

    PLACE(Slab, "Shelf", AT(10, 380), SIZE(640, 14));
    for (int i = 0; i < 13; i++) PLACE(Domino, "Domino", AT(-270 + 44 * i, 420.5f));
    PLACE(Ball, "Shelf ball", AT(300, 405.5f), (Sprite.tint, AMBER));
    PLACE(Goal, "Goal", AT(400, 300));

    PLACE(Updraught, "Updraught", AT(620, 260));
    for (int i = 0; i < 3; i++) PLACE(Ball, "Ball", AT(600 + 20 * i, 60 + 150 * i), ROUND(30 + 5 * i));
    PLACE(Sign, "Sign", AT(560, -62), (Text.text, "Drive on for the bridge"));
}

static void gorge(stoa_world *world) {
    PLACE(Bridge, "Bridge", AT(800, -6));
    PLACE(Ferry, "Ferry", AT(880, 300), (Shuttle.travel, 400), (Shuttle.period, 12));
    PLACE(Crate, "Cargo", AT(850, 329), (Sprite.tint, MINT));
    PLACE(Crate, "Cargo", AT(900, 329), (Sprite.tint, MINT));
    PLACE(Ground, "Hills", AT(1360, 0), (Ground.width, 1500), (Ground.waves, 3), (Ground.swell, 62));
    PLACE(Floater, "Floater", AT(1860, 330));
    PLACE(Ball, "Big ball", AT(1860, 372), ROUND(64));
    PLACE(Floater, "Floater", AT(2360, 380));
    PLACE(Ragdoll, "Lookout", AT(2360, 390), (Ragdoll.tint, MINT));
}

static void stunt_run(stoa_world *world) {
    PLACE(Ground, "Runway", AT(2860, 0), (Ground.width, 1900));
    PLACE(Booster, "Booster", AT(3020, 48));
    PLACE(Slab, "Ramp", AT(3290, 43), SIZE(260, 14), (Transform.rotation, 0.4f), (Sprite.tint, ROSE));
    PLACE(Slab, "Ramp back", AT(3523, 43), SIZE(260, 14), (Transform.rotation, -0.4f));
    for (int row = 0; row < 9; row++) {
        for (int i = 0; i < 3; i++) {
            PLACE(Crate, "Brick", AT(4000 + 52 * i, 16.5f + 32.7f * row), SIZE(50, 32),
                  (Sprite.tint, (row + i) % 2 ? VIOLET : CYAN), (Collider.density, 0.2f));
        }
    }
    PLACE(Sign, "Sign", AT(4600, -62), (Text.text, "Wait for the lift"));
    PLACE(Lift, "Lift", AT(4880, -10), (Shuttle.travel, 320));
    PLACE(Ground, "Summit", AT(5000, 305), (Ground.width, 520));
    PLACE(Ball, "Summit ball", AT(5300, 338), ROUND(64), (Sprite.tint, AMBER));
    PLACE(Goal, "Far goal", AT(6050, 0), SIZE(560, 90));
}

void lay_out_playground(stoa_world *world, stoa_scene_id scene) {
    (void)scene;
    PLACE(Eye, "Eye", AT(0, 240), (Eye.range, {-1500, -200, 7500, 1300}));
    PLACE(Sky, "Sky", AT(0, 0));
    ball_pit(world);
    wrecking_yard(world);
    square(world);
    gorge(world);
    stunt_run(world);
}
