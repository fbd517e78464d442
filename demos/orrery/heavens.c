// What is in the sky, and how it moves.
#include "orrery.h"

typedef struct chart_entry {
    const char *name, *circles;
    float orbit, seconds, size;
    uint16_t surface;
    uint32_t tint;
} chart_entry;

static const chart_entry CHART[] = {
    {"Aurel", "Centre", 560, 600, 150, FIRE, 0xffa845ff},   {"Cinder", "Aurel", 170, 16, 22, ROCK, 0xe08a62ff},
    {"Verdance", "Aurel", 320, 41, 48, OCEANS, 0xffffffff}, {"Pearl", "Verdance", 58, 9, 13, ROCK, 0xe6e2dcff},
    {"Seed", "Pearl", 14, 3.5f, 3.4f, ICE, 0xcfe6ffff},     {"Tawny", "Aurel", 640, 110, 88, BANDS, 0xffc58fff},
    {"Flint", "Tawny", 122, 12, 12, ROCK, 0xb9aea6ff},      {"Rime", "Tawny", 164, 21, 20, ICE, 0xc6f0ffff},
    {"Sleet", "Rime", 24, 6, 6, ROCK, 0xaebfd6ff},          {"Speck", "Sleet", 6.5f, 2.6f, 1.6f, ROCK, 0xffd0b0ff},
    {"Lazuli", "Centre", -940, 600, 104, FIRE, 0x4f8fffff}, {"Opal", "Lazuli", 140, 14, 28, ICE, 0xf6c9ffff},
    {"Thalassa", "Lazuli", 300, 47, 68, BANDS, 0x6fd3e8ff}, {"Foam", "Thalassa", 96, 11, 15, ICE, 0xffffffff},
    {"Brine", "Foam", 17, 4, 4, ROCK, 0x9fe0c8ff},          {"Dusk", "Lazuli", 480, 96, 34, ROCK, 0xc490e8ff},
    {"Ember", "Dusk", 40, 7, 9, ROCK, 0xff9d7aff},
};

STOA_PREFAB(Pivot, (f32, spin), .has = STOA_LIST(Transform));
STOA_PREFAB(Grain, .has = STOA_LIST(Sprite),
            .values = STOA_VALUES((Sprite.shape, Shape_circle), (Sprite.layer, LAYER_CLOSE)));
STOA_PREFAB(Night, (entity, sun), .has = STOA_LIST(Sprite),
            .values = STOA_VALUES(STOA_USE(Sprite.texture, worlds), (Sprite.frame, NIGHT), (Sprite.z, 3),
                                  (Sprite.layer, LAYER_CLOSE)));

STOA_SYSTEM(revolve, Orbit, (read, Orbit, radius), (read, Orbit, seconds), (rewrite, Orbit, phase),
            (rewrite, Transform, x), (rewrite, Transform, y)) {
    for (uint32_t i = 0; i < it.count; i++) {
        float turns = phase[i] + it.dt / seconds[i];
        next_phase[i] = turns - stoa_floor(turns);
        next_x[i] = radius[i] * stoa_cos(turns * STOA_TAU);
        next_y[i] = radius[i] * stoa_sin(turns * STOA_TAU);
    }
}

STOA_SYSTEM(spin_rings, Pivot, (read, Pivot, spin), (rewrite, Transform, rotation)) {
    for (uint32_t i = 0; i < it.count; i++) next_rotation[i] = stoa_wrap_angle(rotation[i] + spin[i] * it.dt);
}

STOA_SYSTEM(face_the_sun, Night, (read, Night, sun)) {
    for (uint32_t i = 0; i < it.count; i++) {
        if (stoa_alive(world, sun[i])) stoa_look_at(world, it.entities[i], stoa_world_position(world, sun[i]));
    }
}

static void add_body(stoa_world *world, const chart_entry *entry) {
    stoa_entity parent = stoa_find(world, 0, entry->circles);
    bool is_sun = entry->surface == FIRE;
    float phase = is_sun ? 0.53f : stoa_random(world);
    uint32_t air = entry->surface == OCEANS ? 0x58a8ff00 : entry->tint & ~0xffu;
    stoa_entity body = stoa_spawn(
        world, Body, .parent = parent, .name = entry->name,
        .values = STOA_VALUES((Orbit.radius, entry->orbit), (Orbit.seconds, entry->seconds), (Orbit.phase, phase),
                              (Transform.x, entry->orbit * stoa_cos(phase * STOA_TAU)),
                              (Transform.y, entry->orbit * stoa_sin(phase * STOA_TAU)), (Sprite.frame, entry->surface),
                              (Sprite.width, entry->size), (Sprite.tint, is_sun ? 0xffffffff : entry->tint),
                              (Aura.width, entry->size * (is_sun ? 7 : 3)), (Aura.z, is_sun ? 4 : 1),
                              (Aura.tint, air | (is_sun ? 0xc0 : 0x90)), (Blip.width, 50 + entry->size),
                              (Blip.tint, air | 0xff), (Blip.visible, entry->size > 21), (Text.text, entry->name)));
    if (is_sun) return;

    float across = 2 * entry->orbit;
    stoa_spawn(world, Track, .parent = parent,
               .values = STOA_VALUES((Sprite.width, across), (Blip.width, across), (Blip.visible, entry->size > 21)));
    stoa_entity sun = parent;
    while (stoa_get(world, sun, Sprite.frame) != FIRE) sun = stoa_parent(world, sun);
    stoa_spawn(world, Night, .parent = body, .values = STOA_VALUES((Night.sun, sun), (Sprite.width, entry->size)));
}

static stoa_entity scatter_grains(stoa_world *world, stoa_entity parent, float inner, float outer, int count,
                                  float size, uint32_t tint) {
    stoa_entity band = stoa_spawn(world, Pivot, .parent = parent);
    for (int i = 0; i < count; i++) {
        float angle = STOA_TAU * stoa_random(world);
        float radius = stoa_sqrt(stoa_random_between(world, inner * inner, outer * outer));
        float width = size * stoa_random_between(world, 0.5f, 1.3f);
        uint32_t opacity = 70 + stoa_random_below(world, 170);
        stoa_spawn(world, Grain, .parent = band,
                   .values =
                       STOA_VALUES((Transform.x, radius * stoa_cos(angle)), (Transform.y, radius * stoa_sin(angle)),
                                   (Sprite.width, width), (Sprite.tint, tint | opacity)));
    }
    return band;
}

// A ring is three bands, of which the inner ones turn faster.
static void add_ring(stoa_world *world, const char *around, const char *name, float inner, float outer, float grain,
                     uint32_t tint) {
    stoa_entity ring = stoa_spawn(world, Pivot, .parent = stoa_find(world, 0, around), .name = name);
    for (int i = 0; i < 3; i++) {
        float from = stoa_lerp(inner, outer, (float)i / 3), to = stoa_lerp(inner, outer, ((float)i + 0.8f) / 3);
        stoa_set(world, scatter_grains(world, ring, from, to, 400, grain, tint), Pivot.spin, 26 / (from + 20));
    }
}

static void create(stoa_world *world) {
    scatter_grains(world, 0, 0, 3600, 1100, 5, 0xc8d4ff00);
    stoa_spawn(world, Pivot, .name = "Centre");
    for (size_t i = 0; i < sizeof CHART / sizeof *CHART; i++) add_body(world, &CHART[i]);
    add_ring(world, "Aurel", "Belt", 410, 470, 3.6f, 0xd9b79a00);
    add_ring(world, "Tawny", "Ring", 58, 100, 1.9f, 0xffe2b800);
    add_ring(world, "Thalassa", "Ring", 46, 70, 1.4f, 0xbdf3ff00);
}

STOA_BUNDLE(heavens, .prefabs = STOA_LIST(Body, Track, Grain), .systems = STOA_LIST(revolve, spin_rings, face_the_sun),
            .on_start = create);
