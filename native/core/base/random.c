// SplitMix64: a counter, scrambled. Its whole state is one number, and any seed is as good as another.
#include "errors.h"

uint32_t stoa_random_bits(stoa_world *world) {
    if (!stoa_may(world, STOA_MAY_WRITE, "draw a random number")) return 0;
    uint64_t z = world->random += 0x9E3779B97F4A7C15ull;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9ull;
    z = (z ^ z >> 27) * 0x94D049BB133111EBull;
    return (uint32_t)((z ^ z >> 31) >> 32);
}

uint32_t stoa_random_below(stoa_world *world, uint32_t bound) {
    return (uint32_t)((uint64_t)stoa_random_bits(world) * bound >> 32);
}

float stoa_random(stoa_world *world) {
    return (float)(stoa_random_bits(world) >> 8) * 0x1p-24f;
}

float stoa_random_between(stoa_world *world, float low, float high) {
    return stoa_lerp(low, high, stoa_random(world));
}
