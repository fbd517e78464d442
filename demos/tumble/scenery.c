// The land, and the sky behind it.
#include "props.h"

enum {
    SEGMENTS_PER_WAVE = 20,
    MOST_WAVES = 12
};
static const float DEPTH = 2400; // of the land, which is more than any view shows
static const uint32_t EARTH = 0x131633ff;

static void add_line(stoa_world *world, stoa_entity parent, stoa_vec2 from, stoa_vec2 to, float thickness,
                     uint32_t tint) {
    stoa_entity line =
        stoa_spawn(world, Trim, .parent = parent, .values = STOA_VALUES((Sprite.tint, tint), (Sprite.z, -4)));
    stoa_set_line(world, line, from, to, thickness);
}

// Sprites are rectangles, so the earth under a slope is an upright one and a tilted one.
static void add_stretch(stoa_world *world, stoa_entity ground, stoa_vec2 from, stoa_vec2 to) {
    float run = to.x - from.x, rise = to.y - from.y;
    stoa_spawn(world, Trim, .parent = ground,
               .values = STOA_VALUES(AT(from.x - 1, stoa_min(from.y, to.y)), SIZE(run + 2, DEPTH), (Sprite.pivot_x, 0),
                                     (Sprite.pivot_y, 1), (Sprite.tint, EARTH), (Sprite.z, -5)));
    if (rise != 0) {
        stoa_spawn(world, Trim, .parent = ground,
                   .values =
                       STOA_VALUES(AT(from.x, from.y), (Transform.rotation, stoa_atan2(rise, run)),
                                   SIZE(stoa_sqrt(run * run + rise * rise) + 1, stoa_abs(rise) + 4),
                                   (Sprite.pivot_x, 0), (Sprite.pivot_y, 1), (Sprite.tint, EARTH), (Sprite.z, -5)));
    }
    const struct {
        float depth, thickness;
        uint32_t tint;
    } strata[] = {{1.5f, 3, CYAN}, {12, 2, 0x2b5384ff}, {28, 2, 0x1f2f5cff}, {110, 2, 0x191e44ff}};
    for (size_t i = 0; i < sizeof strata / sizeof *strata; i++) {
        add_line(world, ground, (stoa_vec2){from.x, from.y - strata[i].depth},
                 (stoa_vec2){to.x, to.y - strata[i].depth}, strata[i].thickness, strata[i].tint);
    }
}

void build_ground(stoa_world *world, stoa_entity ground) {
    float width = stoa_get(world, ground, Ground.width), swell = stoa_get(world, ground, Ground.swell);
    uint32_t waves = (uint32_t)stoa_min(stoa_get(world, ground, Ground.waves), MOST_WAVES);
    uint32_t segments = waves ? waves * SEGMENTS_PER_WAVE : 1;

    // Up the west cliff, along the top, and down the east one.
    stoa_vec2 outline[MOST_WAVES * SEGMENTS_PER_WAVE + 3] = {{0, -DEPTH}};
    for (uint32_t i = 0; i <= segments; i++) {
        float along = (float)i / (float)segments;
        outline[i + 1] = (stoa_vec2){width * along, swell * (1 - stoa_cos(STOA_TAU * (float)waves * along)) / 2};
        if (i > 0) add_stretch(world, ground, outline[i], outline[i + 1]);
    }
    outline[segments + 2] = (stoa_vec2){width, -DEPTH};
    stoa_set(world, ground, Collider.points, stoa_points(world, outline, segments + 3));
}

/// Moves with the camera by this share of its travel, and so seems far away.
STOA_PREFAB(Distance, (f32, share), .internal = true, .has = STOA_LIST(Transform));

STOA_SYSTEM(recede, Distance, (read, Distance, share), (update, Transform, x), (update, Transform, y),
            .phases = STOA_LATE, .before = STOA_NAMES("stoa_place")) {
    stoa_entity eye = stoa_first(world, Eye);
    for (uint32_t i = 0; eye && i < it.count; i++) {
        x[i] = share[i] * stoa_get(world, eye, Transform.x);
        y[i] = share[i] * (stoa_get(world, eye, Transform.y) - 240);
    }
}

// Each peak is the corner of a tilted square.
static void add_range(stoa_world *world, stoa_entity sky, float share, float height, uint32_t tint) {
    stoa_entity range =
        stoa_spawn(world, Distance, .parent = sky, .name = "Range", .values = STOA_VALUES((Distance.share, share)));
    stoa_spawn(world, Trim, .parent = range,
               .values = STOA_VALUES(AT(1500, height - 400), SIZE(8600, DEPTH), (Sprite.pivot_y, 1),
                                     (Sprite.tint, tint), (Sprite.z, -10 - share)));
    for (int i = -6; i < 14; i++) {
        float x = 430 * ((float)i + stoa_random_between(world, -0.3f, 0.3f));
        float y = height * stoa_random_between(world, 0.55f, 1);
        stoa_spawn(world, Trim, .parent = range,
                   .values =
                       STOA_VALUES(AT(x, y), SIZE(640, 640), (Sprite.pivot_x, 1), (Sprite.pivot_y, 1),
                                   (Transform.rotation, STOA_PI / 4), (Sprite.tint, tint), (Sprite.z, -10 - share)));
    }
}

void build_sky(stoa_world *world, stoa_entity sky) {
    stoa_entity stars =
        stoa_spawn(world, Distance, .parent = sky, .name = "Stars", .values = STOA_VALUES((Distance.share, 0.92f)));
    stoa_spawn(world, Trim, .parent = stars,
               .values = STOA_VALUES(AT(200, 60), SIZE(4200, 1700), (Sprite.shape, Shape_glow),
                                     (Sprite.tint, 0x4a3c9c80), (Sprite.z, -13)));
    for (int i = 0; i < 260; i++) {
        float x = stoa_random_between(world, -1700, 2100), y = stoa_random_between(world, 150, 1700);
        float size = stoa_random_between(world, 1.5f, 3.4f);
        stoa_spawn(world, Trim, .parent = stars,
                   .values = STOA_VALUES(AT(x, y), ROUND(size), (Sprite.tint, FADED(0xcfd6ffffu, 45 * size)),
                                         (Sprite.z, -12)));
    }
    add_range(world, sky, 0.75f, 330, 0x14153aff);
    add_range(world, sky, 0.55f, 190, 0x0c0d26ff);
}

STOA_BUNDLE(scenery, .prefabs = STOA_LIST(Ground, Sky, Distance, Sign, Slab), .systems = STOA_LIST(recede));
