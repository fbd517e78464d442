// The script of a run. The player owns its coroutines, so they end when the player does.
#include "arena.h"

enum {
    WAVE_SECONDS = 24,
    POURS_A_SECOND = 4,
    MOST_ENEMIES = 4000,
};

// Each second, `drifters` of those arrive, and `extras` of the wave's own breed.
static const struct Wave {
    const char *name;
    float drifters;
    float extras;
    uint32_t ring, pack; // drifters that close in from all sides, and darters that come from one
    Breed breed;
    bool boss;
} WAVES[] = {
    {"First light", 5, 0.3f, .breed = Breed_darter, .ring = 28, .pack = 6},
    {"Chargers", 9, 0.35f, .breed = Breed_charger, .ring = 60, .pack = 16},
    {"Spitters", 14, 0.4f, .breed = Breed_spitter, .ring = 110},
    {"Splitters", 21, 0.8f, .breed = Breed_splitter, .pack = 30},
    {"The Warden", 20, 1, .breed = Breed_darter, .boss = true},
    {"Heavyweights", 40, 0.5f, .breed = Breed_brute, .ring = 160},
    {"Stampede", 56, 0.7f, .breed = Breed_charger, .pack = 90},
    {"Crossfire", 76, 0.7f, .breed = Breed_spitter, .ring = 260},
    {"Mitosis", 100, 3, .breed = Breed_splitter, .ring = 300},
    {"The Tyrant", 110, 0.4f, .breed = Breed_brute, .boss = true},
    {"The flood", 150, 8, .breed = Breed_darter, .ring = 420},
    {"Siege", 170, 1.5f, .breed = Breed_brute, .ring = 420},
    {"No quarter", 190, 1.4f, .breed = Breed_charger, .pack = 200},
    {"Nightfall", 220, 1.2f, .breed = Breed_spitter, .ring = 420},
    {"The Eclipse", 220, 5, .breed = Breed_splitter, .boss = true},
};

// The last five repeat.
static const struct Wave *wave_numbered(uint32_t number) {
    const uint32_t count = sizeof WAVES / sizeof *WAVES;
    uint32_t index = number - 1;
    while (index >= count) index -= 5;
    return &WAVES[index];
}

static float any_angle(stoa_world *world) {
    return stoa_random(world) * STOA_TAU;
}

static stoa_vec2 out_of_sight(stoa_world *world, float angle) {
    return plus(player_place(world), polar(angle, stoa_state(world, Run)->horizon + 60 * stoa_random(world)));
}

// Spreads enemies evenly over an arc. A fraction of one is the chance of one more.
static void summon(stoa_world *world, Breed breed, float count, float arc) {
    if (stoa_count(world, Enemy) >= MOST_ENEMIES) return;
    uint32_t whole = (uint32_t)(count + stoa_random(world));
    float from = any_angle(world);
    for (uint32_t i = 0; i < whole; i++) {
        float along = ((float)i + stoa_random(world)) / (float)whole;
        spawn_enemy(world, breed, out_of_sight(world, from + arc * along));
    }
}

STOA_COROUTINE(pour, (u32, number), (u32, poured)) {
    const struct Wave *wave = wave_numbered(my->number);
    STOA_BEGIN;
    for (; my->poured < WAVE_SECONDS / 2 * POURS_A_SECOND; my->poured++) {
        summon(world, Breed_drifter, wave->drifters / POURS_A_SECOND, STOA_TAU);
        summon(world, wave->breed, wave->extras / POURS_A_SECOND, STOA_TAU);
        // Now and then, one of a breed that an earlier wave brought in.
        const struct Wave *earlier = wave_numbered(1 + stoa_random_below(world, my->number));
        summon(world, earlier->breed, 0.5f * earlier->extras / POURS_A_SECOND, STOA_TAU);
        STOA_WAIT_SECONDS(1.0 / POURS_A_SECOND);
    }
    STOA_END;
}

STOA_COROUTINE(direct, (u32, bosses)) {
    Run *run = stoa_state(world, Run);
    STOA_BEGIN;
    for (;;) {
        const struct Wave *wave = wave_numbered(++run->wave);
        stoa_emit(world, WaveBegan, .wave = run->wave, .name = wave->name, .boss = wave->boss);
        if (wave->boss) spawn_boss(world, ++my->bosses, out_of_sight(world, any_angle(world)));
        summon(world, Breed_drifter, (float)wave->ring, STOA_TAU);
        STOA_AWAIT(pour, .number = run->wave);
        summon(world, Breed_darter, (float)wave_numbered(run->wave)->pack, 0.5f);
        STOA_AWAIT(pour, .number = run->wave);
    }
    STOA_END;
}

STOA_COROUTINE(exhibit) {
    STOA_BEGIN;
    for (;;) {
        if (stoa_count(world, Enemy) < 260) {
            summon(world, Breed_drifter, 70, STOA_TAU);
            summon(world, Breed_darter, 8, 0.4f);
            summon(world, Breed_splitter, 2, STOA_TAU);
        }
        STOA_WAIT_SECONDS(1);
    }
    STOA_END;
}

void start_waves(stoa_world *world) {
    const Run *run = stoa_state(world, Run);
    if (!run->exhibition) {
        stoa_start(world, run->player, direct);
        return;
    }
    // The title opens on a fight that is under way.
    for (int i = 0; i < 200; i++) {
        spawn_enemy(world, i % 12 ? Breed_drifter : Breed_splitter, polar(2.4f * (float)i, 240 + 3 * (float)i));
    }
    stoa_start(world, run->player, exhibit);
}

// Running away is no escape: whoever is left far behind comes in again from the front.
STOA_SYSTEM(head_off, Enemy, (read, Transform, x), (read, Transform, y)) {
    const stoa_vec2 centre = player_place(world);
    const float too_far = stoa_state(world, Run)->horizon + 150;
    for (uint32_t i = 0; i < it.count; i++) {
        stoa_vec2 at = {x[i], y[i]};
        if (distance(at, centre) > too_far)
            stoa_teleport(world, it.entities[i], out_of_sight(world, bearing(at, centre)));
    }
}

STOA_BUNDLE(waves, .systems = STOA_LIST(head_off), .coroutines = STOA_LIST(pour, direct, exhibit),
            .events = STOA_LIST(WaveBegan));
