// The threads that help with parallel work. Each helper is another instance of this module, on the same memory.
#pragma once

#include "stoa/host.h"

enum {
    STOA_MAX_THREADS = 8 ///< the simulation's own, and its helpers
};

/// The `run` of a stoa_threads. The caller takes items too, and waits only for those that a helper has begun, so it
/// needs no helper to be there, or awake. The inline build has none.
void stoa_pool_run(void *user, uint32_t count, stoa_work *work, void *job);

/// Takes items until the pool is closed. `helper` is from 1 to 7, and differs for each. It is the only call that a
/// helper's instance gets, and only the worker's build has it.
void stoa_pool_help(uint32_t helper);

/// Moves this instance's stack to end at `top`. The caller must keep nothing on the stack that it had.
__attribute__((always_inline)) static inline void stoa_move_stack(uintptr_t top) {
    __asm__ volatile(".globaltype __stack_pointer, i32\n"
                     "local.get %0\n"
                     "global.set __stack_pointer" ::"r"(top)
                     : "memory");
}

/// Lets the helpers return.
void stoa_pool_close(void);

/// Ends the simulation with IN_PARALLEL during stoa_pool_run(). The C library has no locks, and no way to refuse.
void stoa_pool_forbid(const char *cause);
