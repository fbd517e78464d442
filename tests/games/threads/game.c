// A parallel system, and ways to see which threads run it and to make it fail.
#include "stoa/stoa.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    CELLS = 8 * STOA_CHUNK_ROWS,
    BLOCK_BYTES = 1024,
};

STOA_COMPONENT(Cell, (u32, value), (u32, turns), (entity, neighbour));
STOA_PREFAB(Tile, .has = STOA_LIST(Cell));
STOA_ENUM(Deed, none, trap, assertion, recursion, depth, spawn, allocate, print);

// Each of the first `meeting` chunks waits for the others, which takes that many threads. Then the deed is done: with a
// meeting, by one helper.
STOA_STRUCT(Plan, (u32, meeting), (Deed, deed));

static uint32_t arrived, helpers_arrived;
static uintptr_t own_stack; // where the simulation's thread was, before the parallel system
static void *volatile kept;

STOA_COMMAND(plan, (u32, meeting), (Deed, deed)) {
    *stoa_state(world, Plan) = (Plan){args->meeting, args->deed};
}

static void add_tiles(stoa_world *world, uint32_t count) {
    stoa_entity last = 0;
    while (count--) {
        last = stoa_spawn(world, Tile,
                          .values = STOA_VALUES((Cell.value, stoa_random_bits(world)), (Cell.neighbour, last)));
    }
}

STOA_COMMAND(addTiles, (u32, count)) {
    add_tiles(world, args->count);
}

STOA_TASK(prepare) {
    arrived = helpers_arrived = 0;
    own_stack = (uintptr_t)__builtin_frame_address(0);
}

static uint32_t descend(uint32_t blocks) { // NOLINT(misc-no-recursion)
    volatile uint8_t block[BLOCK_BYTES];
    for (int i = 0; i < BLOCK_BYTES; i++) block[i] = 1;
    return (blocks ? descend(blocks - 1) : 0) + block[0];
}

static void commit(stoa_world *world, Deed deed) {
    if (deed == Deed_trap) __builtin_trap();
    assert(deed != Deed_assertion);
    if (deed == Deed_recursion) descend(UINT32_MAX);
    if (deed == Deed_spawn) stoa_spawn(world, Tile);
    if (deed == Deed_allocate) kept = malloc(8);
    if (deed == Deed_print) puts("Hello");
}

STOA_SYSTEM(mix, Cell, (rewrite, Cell, value), (update, Cell, turns), (read, Cell, neighbour), .parallel = true) {
    const Plan *wanted = stoa_state(world, Plan);
    __atomic_add_fetch(&arrived, 1, __ATOMIC_SEQ_CST);
    while (__atomic_load_n(&arrived, __ATOMIC_SEQ_CST) < wanted->meeting) continue;
    bool on_helper = own_stack - (uintptr_t)__builtin_frame_address(0) > 100 * BLOCK_BYTES;
    if (on_helper ? !__atomic_fetch_add(&helpers_arrived, 1, __ATOMIC_SEQ_CST) : !wanted->meeting) {
        commit(world, wanted->deed);
    }
    descend(wanted->deed == Deed_depth ? 300 : 90);
    for (uint32_t i = 0; i < it.count; i++) {
        next_value[i] = value[i] * 31 + ++turns[i] + (neighbour[i] ? stoa_get(world, neighbour[i], Cell.value) : 0);
    }
}

static void begin(stoa_world *world) {
    add_tiles(world, CELLS);
}

STOA_GAME(.states = STOA_KINDS(Plan), .prefabs = STOA_LIST(Tile), .systems = STOA_LIST(prepare, mix),
          .commands = STOA_LIST(plan, addTiles), .on_start = begin);
