#include "pool.h"

#include "imports.h"

#include "stoa/errors.h"

#include <emscripten/emscripten.h>

static struct {
    bool running;
    stoa_work *work;
    void *job;
    uint32_t count, memory_pages;
    int32_t unclaimed;  // atomic: storing it publishes the fields above. Below zero, the pool is closed
    int32_t unfinished; // atomic
} pool;

void stoa_pool_forbid(const char *cause) {
    if (pool.running) stoa_host_fail(stoa_code_name(STOA_ERROR_IN_PARALLEL), cause);
}

#ifdef __wasm_atomics__

// The helpers' stacks are the low end of the simulation's own, which is unused while it waits in stoa_pool_run(). So
// they cost no memory, and a runaway recursion still traps at address zero before it reaches the game's data.
enum {
    STACK_BYTES = 112 << 10,
    FENCE = 0x5f0a57ac,
    SPINS = 20000, // about as long as it takes to wake a thread
};

// The lowest word of the stack that lies above a helper's.
static volatile uint32_t *fence_above(uint32_t helper) {
    return (volatile uint32_t *)(uintptr_t)(helper * STACK_BYTES); // NOLINT(performance-no-int-to-ptr)
}

static int32_t peek(const int32_t *word) {
    return __atomic_load_n(word, __ATOMIC_SEQ_CST);
}

static void await_change(int32_t *word, int32_t value) {
    for (int i = 0; i < SPINS; i++) {
        if (peek(word) != value) return;
    }
    __builtin_wasm_memory_atomic_wait32(word, value, -1);
}

// A job can't end while one of its items is claimed, so its fields are read only after the claim.
static void take_items(void) {
    for (int32_t left; (left = peek(&pool.unclaimed)) > 0;) {
        if (!__atomic_compare_exchange_n(&pool.unclaimed, &left, left - 1, false, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)) {
            continue;
        }
        // An instance may check bounds against the size that it last saw. Growing by nothing makes it catch up.
        if (__builtin_wasm_memory_size(0) < pool.memory_pages) __builtin_wasm_memory_grow(0, 0);
        pool.work(pool.job, pool.count - (uint32_t)left);
        if (!__atomic_sub_fetch(&pool.unfinished, 1, __ATOMIC_SEQ_CST)) {
            __builtin_wasm_memory_atomic_notify(&pool.unfinished, 1);
        }
    }
}

// NOLINTBEGIN(clang-analyzer-core.FixedAddressDereference)
static bool share_out(uint32_t count, stoa_work *work, void *job) {
    bool stacks_free = (uintptr_t)__builtin_frame_address(0) >= (uintptr_t)STOA_MAX_THREADS * STACK_BYTES;
    if (count < 2 || count > INT32_MAX || !stacks_free || peek(&pool.unclaimed) < 0) return false;
    for (uint32_t helper = 1; helper < STOA_MAX_THREADS; helper++) *fence_above(helper) = FENCE;
    pool.work = work;
    pool.job = job;
    pool.count = count;
    pool.memory_pages = __builtin_wasm_memory_size(0);
    __atomic_store_n(&pool.unfinished, (int32_t)count, __ATOMIC_SEQ_CST);
    __atomic_store_n(&pool.unclaimed, (int32_t)count, __ATOMIC_SEQ_CST);
    __builtin_wasm_memory_atomic_notify(&pool.unclaimed, count - 1);
    take_items();
    for (int32_t left; (left = peek(&pool.unfinished));) await_change(&pool.unfinished, left);
    for (uint32_t helper = 1; helper < STOA_MAX_THREADS; helper++) {
        if (*fence_above(helper) == FENCE) continue;
        stoa_host_fail(stoa_code_name(STOA_ERROR_TRAP), "A parallel body overflowed its stack");
    }
    return true;
}
// NOLINTEND(clang-analyzer-core.FixedAddressDereference)

// Between items this keeps nothing on its stack, which the simulation may then be using.
EMSCRIPTEN_KEEPALIVE void stoa_pool_help(uint32_t helper) {
    if (helper < 1 || helper >= STOA_MAX_THREADS) return;
    stoa_move_stack(helper * STACK_BYTES);
    while (peek(&pool.unclaimed) >= 0) {
        take_items();
        await_change(&pool.unclaimed, 0);
    }
}

void stoa_pool_close(void) {
    __atomic_store_n(&pool.unclaimed, -1, __ATOMIC_SEQ_CST);
    __builtin_wasm_memory_atomic_notify(&pool.unclaimed, STOA_MAX_THREADS);
}

#else

static bool share_out(uint32_t count STOA_UNUSED_, stoa_work *work STOA_UNUSED_, void *job STOA_UNUSED_) {
    return false;
}

void stoa_pool_close(void) {
}

#endif

void stoa_pool_run(void *user STOA_UNUSED_, uint32_t count, stoa_work *work, void *job) {
    pool.running = true;
    if (!share_out(count, work, job)) {
        for (uint32_t i = 0; i < count; i++) work(job, i);
    }
    pool.running = false;
}
