// Each mote is a streak along its path, and a few wide halos round the attractor tint the dark behind them.
#include "swarm.h"

enum {
    FADE_TICKS = 40
};

STOA_PREFAB(Halo, .has = STOA_LIST(Sprite),
            .values = STOA_VALUES((Sprite.shape, Shape_glow), (Sprite.blend, Blend_add)));

STOA_SYSTEM(shine, Mote, (read, Mote, age), (read, Mote, life), (read, Mote, hue), (read, Drift, x, vx),
            (read, Drift, y, vy), (rewrite, Transform, rotation), (rewrite, Transform, scale_x),
            (rewrite, Transform, scale_y), (rewrite, Sprite, tint), .phases = STOA_LATE,
            .before = STOA_NAMES("stoa_place"), .parallel = true) {
    // The more motes there are, the finer and fainter each is, so that the swarm keeps its brightness.
    const float fineness = stoa_sqrt(stoa_sqrt(10000 / stoa_max((float)stoa_count(world, Mote), 2000)));
    const float size = 0.15f * fineness, brightness = 0.95f * fineness * stoa_sqrt(fineness);
    for (uint32_t i = 0; i < it.count; i++) {
        float speed = stoa_sqrt(vx[i] * vx[i] + vy[i] * vy[i]);
        next_rotation[i] = stoa_atan2(vy[i], vx[i]);
        next_scale_x[i] = size * (1 + speed / 22);
        next_scale_y[i] = size;
    }

    // From gold through rose and violet to cyan.
    for (uint32_t i = 0; i < it.count; i++) {
        float h = hue[i];
        float red = stoa_clamp(1.75f - 0.55f * h, 0.1f, 1);
        float green = stoa_max(stoa_max(0.6f - 0.36f * h, 0.36f * h - 0.75f), 0.19f);
        float blue = stoa_clamp(0.14f + 0.36f * h, 0.14f, 1);
        float fade = stoa_min((float)(int32_t)age[i] + 10, (float)(int32_t)(life[i] - age[i])) / FADE_TICKS;
        next_tint[i] = stoa_rgba(red, green, blue, brightness * stoa_min(fade, 1));
    }
}

STOA_SYSTEM(follow_attractor, Halo, (update, Transform, x), (update, Transform, y)) {
    const Attractor *attractor = stoa_state(world, Attractor);
    for (uint32_t i = 0; i < it.count; i++) {
        x[i] = attractor->x;
        y[i] = attractor->y;
    }
}

static void light_halos(stoa_world *world) {
    const float widths[] = {1900, 700, 200}, heights[] = {1300, 560, 200};
    const uint32_t tints[] = {0x3a24b050, 0xff504848, 0xffe8c0ff};
    stoa_spawn_many(world, 3, NULL, Halo,
                    .arrays = STOA_ARRAYS((Sprite.width, widths), (Sprite.height, heights), (Sprite.tint, tints)));
}

STOA_BUNDLE(light, .prefabs = STOA_LIST(Halo), .systems = STOA_LIST(shine, follow_attractor), .on_start = light_halos);
