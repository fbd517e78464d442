// The journal, natively and under the sanitizers. tests/web/replay.test.js has what a user sees of it.
#include "support/mail.h"

#include <stdlib.h>
#include <string.h>

STOA_PREFAB(Bead, (u32, place));
STOA_STRUCT(Tally, (u32, late_runs));

STOA_TASK(count_late_runs, .phases = STOA_LATE) {
    stoa_state(world, Tally)->late_runs++;
}

STOA_COMMAND(thread, (u32, place)) {
    stoa_spawn(world, Bead, .values = STOA_VALUES((Bead.place, args->place + stoa_random_below(world, 9))));
}

static const stoa_bundle beads = {.states = STOA_KINDS(Tally),
                                  .prefabs = STOA_LIST(Bead),
                                  .systems = STOA_LIST(count_late_runs),
                                  .commands = STOA_LIST(thread)};

enum {
    CAPACITY = 2048,
    STEPS = 20
};

static stoa_world *world_with(stoa_journal journal) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &beads, .seed = 3}, NULL);
    stoa_world_link(world)->journal = journal;
    stoa_world_start(world);
    return world;
}

// The last of its rounds are paused or suspended.
static stoa_journal record_run(void *bytes, uint32_t capacity, uint64_t *hash) {
    stoa_world *world =
        world_with((stoa_journal){.bytes = bytes, .capacity = capacity, .recording = true, .interval = 4});
    for (uint32_t round = 0; stoa_tick(world) < STEPS; round++) {
        set_control(world, STOA_KEY_SPACE, (float)(round % 2));
        SEND(world, "thread", uint32_t, round);
        if (round % 5 == 1) SEND_BARE(world, "stoaPause");
        if (round % 5 == 3) SEND_BARE(world, "stoaResume");
        stoa_suspend(world, round % 7 == 6);
        stoa_advance(world, 1.0 / 60);
    }
    *hash = stoa_hash(world);
    stoa_journal journal = stoa_world_link(world)->journal;
    close_world(world);
    return journal;
}

// From a copy of the exact size, so that a read past the end is caught.
static stoa_journal play(const uint8_t *acts, uint32_t length, uint64_t *hash) {
    void *copy = memcpy(malloc(length), acts, length);
    stoa_world *world =
        world_with((stoa_journal){.bytes = copy, .length = length, .replaying = true, .last_tick = STEPS});
    const stoa_journal *journal = &stoa_world_link(world)->journal;
    for (uint32_t i = 0; i < length && journal->played < length; i++) stoa_step(world);
    CHECK_EQUAL(journal->played, length);
    CHECK(!stoa_audit(world));
    *hash = stoa_hash(world);
    stoa_journal last = *journal;
    stoa_world_destroy(world);
    free(copy);
    return last;
}

static void a_replay_reaches_the_same_hash(void) {
    uint8_t acts[CAPACITY];
    uint64_t recorded, replayed;
    stoa_journal journal = record_run(acts, CAPACITY, &recorded);
    CHECK(journal.recording);
    CHECK(!play(acts, journal.length, &replayed).diverged);
    CHECK(recorded == replayed);
}

static void a_full_journal_ends_with_a_check_that_holds(void) {
    for (uint32_t capacity = 9; capacity < 200; capacity += 3) {
        uint8_t *acts = malloc(capacity);
        uint64_t hash;
        stoa_journal journal = record_run(acts, capacity, &hash);
        CHECK(!journal.recording && journal.checked == journal.length);
        CHECK(!play(acts, journal.length, &hash).diverged);
        free(acts);
    }
}

static void any_journal_is_safe_to_play(void) {
    uint8_t acts[CAPACITY], broken[CAPACITY];
    uint64_t hash;
    uint32_t length = record_run(acts, CAPACITY, &hash).length, random = 1, diverged = 0;
    for (uint32_t round = 0; round < 500; round++) {
        memcpy(broken, acts, length);
        for (uint32_t i = 0; i <= round % 4; i++) {
            random = random * 1664525 + 1013904223;
            // Small numbers are acts, topics and sizes that mean something.
            broken[(random >> 8) % length] = (uint8_t)((random >> 24) % (round % 2 ? 32 : 256));
        }
        diverged += play(broken, round % 3 ? length : 1 + (random >> 4) % length, &hash).diverged;
    }
    CHECK(diverged > 50);
}

RUN_TESTS(a_replay_reaches_the_same_hash, a_full_journal_ends_with_a_check_that_holds, any_journal_is_safe_to_play);
