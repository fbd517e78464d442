// Coroutines: scripts that wait. They have no stack, so whatever must survive a wait is a field, reached through `my`.
//
//     STOA_COROUTINE(volley, (u32, shots), (u32, fired)) {
//         STOA_BEGIN;
//         for (; my->fired < my->shots; my->fired++) {
//             fire(world, it->owner);
//             STOA_WAIT_SECONDS(0.2);
//         }
//         STOA_END;
//     }
//
// One runs up to its first wait when it is started. After that, those that are due resume at the start of each step,
// after the commands, in the order of their starting. A switch may hold no wait.
//
// A save knows a wait by its number in the body. If a later build's body has another count of waits, a coroutine that
// is loaded starts again at STOA_BEGIN, with the fields that it had.
#pragma once

#include "stoa/kinds.h"

/// A running coroutine. Zero is null, and handles are never reused.
typedef uint64_t stoa_coroutine_id;

/// What a coroutine's body is told: `it` in the macros.
typedef struct stoa_coroutine_call {
    stoa_coroutine_id id;
    stoa_entity owner;  ///< or zero, if a scene owns it
    uint32_t resume_at; ///< zero at first, then whatever the body left here before it last waited
    uint32_t waits_;
} stoa_coroutine_call;

/// A coroutine. It has finished when `run` returns without having asked to wait.
typedef struct stoa_coroutine {
    const char *name;
    const stoa_kind *fields; ///< a struct of its arguments and variables, or null
    void (*run)(stoa_world *world, stoa_coroutine_call *it, void *fields);
    void *user; ///< see stoa_user()
} stoa_coroutine;

/// Declares a coroutine from fields. The body has `world`, `it` and `my`.
#define STOA_COROUTINE(...) STOA_CALL_(STOA_COROUTINE_, STOA_FIRST_(__VA_ARGS__), __VA_ARGS__)

/// Starts a coroutine that ends with `owner`, or with the current scene if that is zero. `fields` is copied; null gives
/// the defaults. Returns zero if it can't.
stoa_coroutine_id stoa_start_coroutine(stoa_world *world, stoa_entity owner, const stoa_coroutine *coroutine,
                                       const void *fields);
/// The same, typed: `stoa_start(world, orc, volley, .shots = 3)`. Members are given as to stoa_emit().
#define stoa_start(world, owner, ...) stoa_start_coroutine(world, owner, STOA_CALLEE_(__VA_ARGS__))

/// Stops a coroutine and those nested in it. One that it was nested in resumes. Stopping it again does nothing.
void stoa_stop_coroutine(stoa_world *world, stoa_coroutine_id coroutine);

/// Whether a coroutine has neither finished nor been stopped.
bool stoa_coroutine_running(const stoa_world *world, stoa_coroutine_id coroutine);

/// Opens the part of a body that waits. Code above it runs at every resume.
#define STOA_BEGIN                      \
    enum {                              \
        stoa_before_waits = __COUNTER__ \
    };                                  \
    goto stoa_count_waits;              \
    stoa_resume:                        \
    switch (it->resume_at) {            \
    default:                            \
        (void)0
/// Closes the part that STOA_BEGIN opened.
#define STOA_END STOA_END_(__COUNTER__ - stoa_before_waits - 1)

/// Waits for the next step.
#define STOA_WAIT_STEP() STOA_WAIT_(stoa_wait_seconds(world, it, 0), __COUNTER__ - stoa_before_waits)
/// Waits for simulated time, rounded up to whole steps.
#define STOA_WAIT_SECONDS(seconds) STOA_WAIT_(stoa_wait_seconds(world, it, seconds), __COUNTER__ - stoa_before_waits)
/// Tests a condition now and at each step, until it holds.
#define STOA_WAIT_UNTIL(condition) STOA_WAIT_WHILE(!(condition))
/// Tests a condition now and at each step, until it fails.
#define STOA_WAIT_WHILE(condition) \
    while (condition) STOA_WAIT_STEP()
/// Starts a nested coroutine with the same owner, and goes on as soon as it ends: `STOA_AWAIT(volley, .shots = 3);`
#define STOA_AWAIT(...) STOA_WAIT_(stoa_wait_for(world, it, STOA_CALLEE_(__VA_ARGS__)), __COUNTER__ - stoa_before_waits)

/// The plain form of STOA_WAIT_SECONDS. If it returns true, the body must return.
bool stoa_wait_seconds(stoa_world *world, stoa_coroutine_call *it, double seconds);
/// The plain form of STOA_AWAIT. If it returns true, the body must return.
bool stoa_wait_for(stoa_world *world, stoa_coroutine_call *it, const stoa_coroutine *nested, const void *fields);

#define STOA_WAIT_(must_wait, number) \
    do {                              \
        bool stoa_waits = must_wait;  \
        if (!stoa_waits) break;       \
        it->resume_at = (number);     \
        return;                       \
    case (number):;                   \
    } while (0)
#define STOA_END_(waits)                              \
    }                                                 \
    if (0) {                                          \
    stoa_count_waits:                                 \
        if (it->waits_ != (waits)) it->resume_at = 0; \
        it->waits_ = (waits);                         \
        goto stoa_resume;                             \
    }                                                 \
    (void)0
#define STOA_CALLEE_(...) \
    STOA_REF(STOA_FIRST_(__VA_ARGS__)), STOA_PAYLOAD_(STOA_JOIN_(STOA_FIRST_(__VA_ARGS__), _fields), __VA_ARGS__)
#define STOA_COROUTINE_(coroutine, ...)                                                                     \
    STOA_STRUCT_(coroutine##_fields, static, __VA_ARGS__);                                                  \
    static void stoa_body_##coroutine(stoa_world *world, stoa_coroutine_call *it, coroutine##_fields *my);  \
    static void stoa_run_##coroutine(stoa_world *world, stoa_coroutine_call *it, void *my) {                \
        stoa_body_##coroutine(world, it, my);                                                               \
    }                                                                                                       \
    static const stoa_coroutine STOA_DESC_(coroutine) = {                                                   \
        .name = #coroutine, .fields = STOA_KIND(coroutine##_fields), .run = stoa_run_##coroutine};          \
    static void stoa_body_##coroutine(stoa_world *world STOA_UNUSED_, stoa_coroutine_call *it STOA_UNUSED_, \
                                      coroutine##_fields *my STOA_UNUSED_)
