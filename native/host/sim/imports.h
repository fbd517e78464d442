// What the simulation asks of the JavaScript around it. web/runtime/sim/instance.ts supplies these.
#pragma once

#define STOA_IMPORT(name) __attribute__((import_module("stoa"), import_name(name)))

/// Milliseconds on a clock that never goes back.
STOA_IMPORT("now") double stoa_host_now(void);

/// Tells the page that there is a snapshot or a message for it. It does not wait.
STOA_IMPORT("wake") void stoa_host_wake(void);

/// Ends the simulation with an error. `code` is a stoa_code's name.
STOA_IMPORT("fail") _Noreturn void stoa_host_fail(const char *code, const char *cause);

/// The memory has grown, so JavaScript's views of it are out of date.
STOA_IMPORT("grew") void stoa_host_grew(void);

/// Makes one of a TypeScript game's callbacks. See host/script/script.h.
STOA_IMPORT("call") double stoa_host_call(unsigned callback, unsigned a, unsigned b);
