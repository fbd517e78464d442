// The engine's maths against the C library's, and its random numbers.
#include "stoa/math.h"
#include "support/editing.h"

#include <math.h>

static void sine_and_cosine_are_within_a_millionth(void) {
    for (int i = -500000; i <= 500000; i++) {
        float angle = (float)i * (i % 2 ? 0.02f : 1.3e-5f);
        CHECK_NEAR(stoa_sin(angle), sin((double)angle), 1e-6);
        CHECK_NEAR(stoa_cos(angle), cos((double)angle), 1e-6);
    }
    CHECK(stoa_sin(0) == 0 && stoa_cos(0) == 1);
}

static void atan2_is_within_a_millionth_at_any_scale(void) {
    const float scales[] = {1e-30f, 0.37f, 1e30f};
    for (int i = 0; i < 3; i++) {
        for (int row = -200; row <= 200; row++) {
            for (int column = -200; column <= 200; column++) {
                float y = (float)row * scales[i], x = (float)column * scales[i];
                CHECK_NEAR(stoa_atan2(y, x), atan2((double)y, (double)x), 1e-6);
            }
        }
    }
}

static void exp_is_within_a_millionth_of_the_result(void) {
    for (int i = -87000; i <= 88000; i++) {
        float x = (float)i / 1000;
        CHECK_NEAR(stoa_exp(x) / exp((double)x), 1, 1e-6);
    }
    CHECK(stoa_exp(0) == 1 && stoa_exp(1000) == stoa_exp(88) && stoa_exp(-1000) == stoa_exp(-87));
}

static void the_small_helpers_are_exact(void) {
    CHECK(stoa_clamp(5, 0, 1) == 1 && stoa_clamp(-5, 0, 1) == 0 && stoa_lerp(2, 6, 0.25f) == 3);
    CHECK(stoa_floor(-0.5f) == -1 && stoa_round(2.5f) == 2 && stoa_round(3.5f) == 4);
    CHECK(stoa_abs(-2) == 2 && stoa_sqrt(9) == 3);
    CHECK_NEAR(stoa_wrap_angle(4), 4 - STOA_TAU, 1e-6);
}

static void the_generator_is_splitmix64_from_the_seed(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.seed = 0}, NULL), *other = open_edit(NULL);
    stoa_edit_begin(world);
    CHECK_EQUAL(stoa_random_bits(world), 0xE220A839);
    CHECK(stoa_random_bits(other) != 0xE220A839);
    CHECK_EQUAL(stoa_random_bits(world), 0x6E789E6A);
    close_edit(world);
    close_edit(other);
}

static void random_numbers_fill_their_ranges_evenly(void) {
    stoa_world *world = open_edit(NULL);
    int faces[6] = {0};
    double sum = 0;
    for (int i = 0; i < 60000; i++) {
        faces[stoa_random_below(world, 6)]++;
        float unit = stoa_random(world), between = stoa_random_between(world, -3, 5);
        CHECK(unit >= 0 && unit < 1 && between >= -3 && between <= 5);
        sum += between;
    }
    for (int i = 0; i < 6; i++) CHECK_NEAR(faces[i], 10000, 400);
    CHECK_NEAR(sum / 60000, 1, 0.05);
    CHECK_EQUAL(stoa_random_below(world, 0), 0);
    close_edit(world);
}

RUN_TESTS(sine_and_cosine_are_within_a_millionth, atan2_is_within_a_millionth_at_any_scale,
          exp_is_within_a_millionth_of_the_result, the_small_helpers_are_exact,
          the_generator_is_splitmix64_from_the_seed, random_numbers_fill_their_ranges_evenly);
