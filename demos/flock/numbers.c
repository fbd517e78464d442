// How many birds there are. The page raises and lowers that to suit the device.
#include "flock.h"

enum {
    BROOD = 500, // the most that come or go in a step
};

STOA_RANGE(BirdCount, u32, 0, 200000);
STOA_STRUCT(Wanted, (u32, birds, 50000));
STOA_CHANNEL(birds, u32);

STOA_COMMAND(setBirds, (BirdCount, count)) {
    stoa_state(world, Wanted)->birds = args->count;
}

static bool hatch(stoa_world *world, stoa_vec3 at, stoa_vec3 velocity) {
    return stoa_spawn(world, Bird,
                      .values = STOA_VALUES((Transform3D.x, at.x), (Transform3D.y, at.y), (Transform3D.z, at.z),
                                            (Bird.vx, velocity.x), (Bird.vy, velocity.y), (Bird.vz, velocity.z),
                                            (Bird.beat, STOA_TAU * stoa_random(world))));
}

static stoa_vec3 random_in_ball(stoa_world *world) {
    for (;;) {
        float x = stoa_random_between(world, -1, 1), y = stoa_random_between(world, -1, 1);
        stoa_vec3 point = {x, y, stoa_random_between(world, -1, 1)};
        if (stoa_vec3_dot(point, point) <= 1) return point;
    }
}

// They begin as a ribbon that twists as it curves, and swells and thins.
static void hatch_flock(stoa_world *world) {
    for (uint32_t i = 0; i < stoa_state(world, Wanted)->birds; i++) {
        float along = stoa_random_between(world, -1, 1), turn = 2.1f * along, twist = 3.4f * along + 0.6f;
        float girth = stoa_sqrt(1 - along * along) * (1 + 0.45f * stoa_sin(7 * along));
        stoa_vec3 spine = {150 * stoa_sin(turn), 105 + 34 * stoa_sin(4 * along), 70 * stoa_cos(turn) - 40};
        stoa_vec3 off = random_in_ball(world);
        off = stoa_quat_rotate(stoa_quat_euler(turn, twist, 0),
                               (stoa_vec3){16 * off.x, 44 * girth * off.y, 15 * girth * off.z});
        hatch(world, stoa_vec3_add(spine, off), (stoa_vec3){14 * stoa_cos(turn), 0, -14 * stoa_sin(turn)});
    }
}

// A newcomer joins beside a bird that is there, and flies as it does.
static void add_or_remove(stoa_world *world, uint32_t count, uint32_t wanted) {
    uint32_t gap = count > wanted ? count - wanted : wanted - count, left = gap < BROOD ? gap : BROOD;
    // A device that is too slow needs its relief soon.
    if (count > wanted && gap / 4 > left) left = gap / 4;
    if (count == 0) hatch(world, (stoa_vec3){0, 100, 0}, (stoa_vec3){14, 0, 0});
    STOA_EACH(world, bird, Bird) {
        if (stoa_random_below(world, count--) >= left) continue;
        left--;
        stoa_vec3 velocity = {stoa_get(world, bird, Bird.vx), stoa_get(world, bird, Bird.vy),
                              stoa_get(world, bird, Bird.vz)};
        if (wanted < stoa_count(world, Bird)) {
            stoa_destroy(world, bird);
        } else if (!hatch(world, stoa_vec3_add_scaled(stoa_position_3d(world, bird), random_in_ball(world), 3),
                          velocity)) {
            stoa_state(world, Wanted)->birds = stoa_count(world, Bird); // memory is full
            return;
        }
    }
}

STOA_TASK(keep_count) {
    uint32_t count = stoa_count(world, Bird), wanted = stoa_state(world, Wanted)->birds;
    if (count != wanted) add_or_remove(world, count, wanted);
}

STOA_TASK(show_birds, .phases = STOA_PRESENTATION) {
    stoa_show(world, birds, stoa_count(world, Bird));
}

STOA_BUNDLE(numbers, .states = STOA_KINDS(Wanted), .prefabs = STOA_LIST(Bird),
            .systems = STOA_LIST(keep_count, show_birds), .commands = STOA_LIST(setBirds), .channels = STOA_LIST(birds),
            .on_start = hatch_flock);
