// Misbehaves on request: it crashes, hangs, floods the log and uses up its memory.
#include "stoa/stoa.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

STOA_ENUM(Fault, none, trap, assertion, abort, overflow, clock, hang, misuse);
STOA_STRUCT(Plan, (Fault, fault), (u32, at_tick), (bool, busy), (u32, tally));
STOA_ARRAY(Load, u8, 128);
STOA_PREFAB(Grain, (u32, born), (u32, age), (Load, load));
STOA_CHANNEL(tally, u32);

enum {
    GRAINS_A_STEP = 1000,
    MOST_GRAINS = 120000,
    LINES_A_STEP = 20
};

static uint32_t recurse(const volatile uint32_t *above) { // NOLINT(misc-no-recursion)
    volatile uint32_t frame[1024] = {*above + 1};
    return frame[0] ? recurse(frame) + frame[1] : 0;
}

STOA_TASK(saboteur) {
    volatile Plan *plan = stoa_state(world, Plan);
    if (stoa_tick(world) != plan->at_tick) return;
    if (plan->fault == Fault_trap) __builtin_trap();
    if (plan->fault == Fault_abort) abort();
    if (plan->fault == Fault_overflow) plan->tally = recurse(&plan->tally);
    if (plan->fault == Fault_clock) plan->tally = (uint32_t)time(NULL);
    if (plan->fault == Fault_misuse) plan->tally = stoa_get(world, 12345, Grain.age);
    assert(plan->fault != Fault_assertion);
    if (plan->fault == Fault_hang) stoa_log(world, "about to hang");
    while (plan->fault == Fault_hang) continue;
}

STOA_ROW_SYSTEM(grow_older, Grain, (update, Grain, age)) {
    row->age += 1;
}

// Each load starts a byte further on, so that no two chunks can share theirs. No more grains than this fit in memory.
static uint8_t ramp[1 << 20];

static uint32_t add_grains(stoa_world *world, uint32_t count) {
    const stoa_value loads[] = {{STOA_COLUMN(Grain.load), ramp, 1}, {0}};
    return stoa_spawn_many(world, count, NULL, Grain, .values = STOA_VALUES((Grain.born, stoa_tick(world))),
                           .arrays = loads);
}

STOA_TASK(bustle) {
    if (!stoa_state(world, Plan)->busy) return;
    if (stoa_count(world, Grain) < MOST_GRAINS) add_grains(world, GRAINS_A_STEP);
    for (int line = 0; line < LINES_A_STEP; line++) printf("line %d\n", line);
}

STOA_COMMAND(schedule, (Fault, fault), (u32, tick)) {
    stoa_state(world, Plan)->fault = args->fault;
    stoa_state(world, Plan)->at_tick = args->tick;
}

STOA_COMMAND(setBusy, (bool, busy)) {
    stoa_state(world, Plan)->busy = args->busy;
}

STOA_COMMAND(addGrains, (u32, count), .result = STOA_KIND(u32)) {
    stoa_reply(world, u32, add_grains(world, args->count));
}

// Replies with how many came before it. The padding is there to fill the rings.
STOA_COMMAND(count, (string, padding, ""), .result = STOA_KIND(u32)) {
    Plan *plan = stoa_state(world, Plan);
    stoa_reply(world, u32, plan->tally++);
    stoa_show(world, tally, plan->tally);
}

STOA_COMMAND(print, (string, text)) {
    puts(args->text);
}

STOA_COMMAND(crash) {
    __builtin_trap();
}

// Takes all the memory behind the world's back.
STOA_COMMAND(hoard) {
    static void *volatile hoard;
    for (size_t size = 1 << 20; size >= sizeof(void *); size /= 2) {
        for (void **block; (block = malloc(size)); hoard = (void *)block) *block = hoard;
    }
}

static void start(stoa_world *world) {
    for (size_t i = 0; i < sizeof ramp; i++) ramp[i] = i % 251;
    add_grains(world, 100);
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "This game starts with a complaint");
}

STOA_GAME(.states = STOA_KINDS(Plan), .prefabs = STOA_LIST(Grain), .systems = STOA_LIST(saboteur, grow_older, bustle),
          .commands = STOA_LIST(schedule, setBusy, addGrains, count, print, crash, hoard), .channels = STOA_LIST(tally),
          .on_start = start);
