// The calls from the kernel to a script.
#include "script.h"

#include "host/sim/imports.h"
#include "runtime/runtime.h"

static double call(const stoa_world *world, stoa_script_signature signature, uint32_t slot, uint32_t a, uint32_t b) {
    return stoa_host_call((uint32_t)(uintptr_t)stoa_user(world) + signature * STOA_CALLBACK_SLOTS + slot, a, b);
}

#define CALLBACKS(slot)                                                                   \
    static void takes_world_##slot(stoa_world *world) {                                   \
        call(world, STOA_TAKES_WORLD, slot, 0, 0);                                        \
    }                                                                                     \
    static void takes_one_##slot(stoa_world *world, uint32_t a) {                         \
        call(world, STOA_TAKES_ONE, slot, a, 0);                                          \
    }                                                                                     \
    static void takes_two_##slot(stoa_world *world, uint32_t a, uint32_t b) {             \
        call(world, STOA_TAKES_TWO, slot, a, b);                                          \
    }                                                                                     \
    static void takes_entity_##slot(stoa_world *world, stoa_entity entity) {              \
        call(world, STOA_TAKES_ENTITY, slot, (uint32_t)entity, (uint32_t)(entity >> 32)); \
    }
CALLBACKS(0)
CALLBACKS(1)
CALLBACKS(2)
CALLBACKS(3)

static bool tests_entity(stoa_world *world, stoa_entity entity) {
    return call(world, STOA_TESTS_ENTITY, 0, (uint32_t)entity, (uint32_t)(entity >> 32)) != 0;
}

static stoa_entity gives_entity(stoa_world *world) {
    return (stoa_entity)call(world, STOA_GIVES_ENTITY, 0, 0, 0);
}

typedef void (*any_function)(void);
#define SLOTS(name) {(any_function)name##_0, (any_function)name##_1, (any_function)name##_2, (any_function)name##_3}

const any_function stoa_script_callbacks[STOA_SIGNATURE_COUNT][STOA_CALLBACK_SLOTS] = {
    [STOA_TAKES_WORLD] = SLOTS(takes_world),
    [STOA_TAKES_ONE] = SLOTS(takes_one),
    [STOA_TAKES_TWO] = SLOTS(takes_two),
    [STOA_TAKES_ENTITY] = SLOTS(takes_entity),
    [STOA_TESTS_ENTITY] = {(any_function)tests_entity},
    [STOA_GIVES_ENTITY] = {(any_function)gives_entity},
};

const any_function stoa_script_sample_atlas = (any_function)stoa_sample_atlas_clip_;

static void overlap(stoa_world *world STOA_UNUSED_, const stoa_grid_hit *a, const stoa_grid_hit *b,
                    void *state STOA_UNUSED_) {
    stoa_host_call(STOA_CALL_OVERLAP, (uintptr_t)a, (uintptr_t)b);
}

void stoa_script_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second) {
    stoa_grid_pairs(world, first, second, overlap, NULL);
}

static const char *annotate(stoa_code code, char *cause) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): JavaScript has only numbers
    return (const char *)(uintptr_t)stoa_host_call(STOA_CALL_ANNOTATE, code, (uintptr_t)cause);
}

static void introduce(stoa_world *world) {
    world->hooks.annotate = annotate;
    stoa_host_call(STOA_CALL_DECLARE, (uintptr_t)world, 0);
}

static void watch(stoa_world *world) {
    static uint32_t rest;
    // An error in a step that is run again would not be reported.
    if (!stoa_rerunning(world) && !rest--) rest = (uint32_t)stoa_host_call(STOA_CALL_WATCH, 0, 0);
}

static const stoa_module script_module = {.on_step = watch};

STOA_BUNDLE(stoa_script, .on_declare = introduce, .module_ = &script_module);
