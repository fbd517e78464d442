// Fuzzes all that the kernel decodes: the rings' records, plans, and a journal's acts. docs/fuzzing.md is the manual.
//
//   fuzz_test [FIRST_SEED SECONDS]
#include "fuzz.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum {
    SHORT_RUN_SESSIONS = 4,
    ROUNDS = 80,
    DAMAGED_REPLAYS = 1,
    JOURNAL_BYTES = 1 << 20,
    HANG_SECONDS = 60,
};

static char how_to_repeat[96];
static size_t blocks_held;
static uint64_t replies, failures;

static void *allocate(void *user STOA_UNUSED_, size_t size) {
    blocks_held++;
    return malloc(size);
}

static void release(void *user STOA_UNUSED_, void *memory) {
    blocks_held--;
    free(memory);
}

// It ends the slices of a long run of steps, and at the same step every time.
static double clock_ms;
static double read_clock(void) {
    return clock_ms++;
}

static stoa_world *world_with(stoa_journal journal) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &fuzzed_game,
                                                             .loads_assets = true,
                                                             .memory_limit = 64 << 20,
                                                             .allocator = {allocate, release},
                                                             .clock = read_clock},
                                          NULL);
    CHECK(world);
    world->link.journal = journal;
    return world;
}

static void check_world(stoa_world *world) {
    stoa_error error = stoa_take_error(world);
    if (stoa_halted(world)) check_failed(__FILE__, __LINE__, error.message);
    const char *fault = stoa_audit(world);
    if (fault) check_failed(__FILE__, __LINE__, fault);
}

static void end_world(stoa_world *world) {
    stoa_world_destroy(world);
    CHECK_EQUAL(blocks_held, 0);
}

static void read_all_mail(stoa_world *world) {
    for (mail next; read_mail(world, &next);) {
        stoa_message_type type = next.head.type;
        if (type == stoa_message_type_load && !stoa_replaying(world)) answer_asset(world, next.head);
        if (type == stoa_message_type_failure || type == stoa_message_type_error) {
            const stoa_report *report = next.payload;
            CHECK(*mail_text(next, report->code) && *mail_text(next, report->text));
        }
        replies += type == stoa_message_type_reply;
        failures += type == stoa_message_type_failure;
        if (type == stoa_message_type_reply || type == stoa_message_type_failure) CHECK(answers_due--);
    }
}

// Every command gets one answer, however wrong it is.
static stoa_journal play_live(void *acts) {
    stoa_world *world =
        world_with((stoa_journal){.bytes = acts, .capacity = JOURNAL_BYTES, .recording = true, .interval = 1});
    const stoa_snapshot *held = NULL;
    for (uint32_t round = 0, waited = 0; round < ROUNDS || answers_due; round += !answers_due) {
        for (uint32_t left = answers_due ? 0 : 1 + roll(4); left; left--) send_anything(world);
        stoa_advance(world, 1.0 / 60);
        if (world->runtime->manual_steps) world->runtime->manual_steps = 1;
        held = stoa_snapshot_take(&world->link, held);
        read_all_mail(world);
        waited = answers_due ? waited + 1 : 0;
        CHECK(waited < 100);
        check_world(world);
        if (!answers_due && one_in(4)) world->runtime->paused = false;
    }
    stoa_journal_hash(world);
    stoa_journal journal = world->link.journal;
    journal.last_tick = world->tick;
    end_world(world);
    return journal;
}

// Returns whether it diverged. The copy is of the exact size, so that a read past the end is caught.
static bool replay(stoa_journal recorded, bool damaged) {
    uint8_t *acts = memcpy(malloc(recorded.length), recorded.bytes, recorded.length);
    uint32_t length = recorded.length;
    for (uint32_t left = damaged ? 1 + roll(12) : 0; left; left--) {
        // Acts that are moved or cut short end the replay, so most damage stays in place.
        uint32_t at = roll(length), span = length - at < 8 ? length - at : 8;
        damage(acts + at, span);
    }
    if (damaged && one_in(4)) length = 1 + roll(length);
    uint8_t *exact = realloc(acts, length);
    CHECK(exact);
    acts = exact;
    stoa_world *world =
        world_with((stoa_journal){.bytes = acts, .length = length, .replaying = true, .last_tick = recorded.last_tick});
    const stoa_journal *journal = &world->link.journal;
    for (uint32_t turns = 0; journal->played < length; turns++) {
        CHECK(turns < length);
        stoa_step(world);
        read_all_mail(world);
        check_world(world);
    }
    bool diverged = journal->diverged;
    end_world(world);
    free(acts);
    return diverged;
}

static void run_session(uint64_t seed) {
    static uint8_t acts[JOURNAL_BYTES];
    snprintf(how_to_repeat, sizeof how_to_repeat, "To repeat: npm run fuzz -- --seconds 0 --seed %" PRIu64 "\n", seed);
    alarm(HANG_SECONDS);
    seed_dice(seed);
    stoa_journal journal = play_live(acts);
    CHECK(!replay(journal, false));
    for (int i = 0; i < DAMAGED_REPLAYS; i++) replay(journal, true);
}

static void on_failure(int signal_number STOA_UNUSED_) {
    _exit(write(STDERR_FILENO, how_to_repeat, strlen(how_to_repeat)) < 0 ? 2 : 1);
}

// The sanitizers call these, and so their reports end in on_failure() too.
const char *__asan_default_options(void);
const char *__asan_default_options(void) {
    return "abort_on_error=1";
}

const char *__ubsan_default_options(void);
const char *__ubsan_default_options(void) {
    return "abort_on_error=1:print_stacktrace=1";
}

int main(int count, char **words) {
    signal(SIGABRT, on_failure);
    signal(SIGALRM, on_failure);
    bool timed = count == 3;
    uint64_t first = timed ? strtoull(words[1], NULL, 10) : 1, seed = first;
    time_t end = timed ? time(NULL) + strtol(words[2], NULL, 10) : 0;
    do {
        run_session(seed++);
    } while (timed ? time(NULL) < end : seed - first < SHORT_RUN_SESSIONS);
    printf("kernel: %" PRIu64 " sessions, with %" PRIu64 " commands done and %" PRIu64 " refused\n", seed - first,
           replies, failures);
    // Otherwise the messages have stopped reaching the code behind the checks, or the checks themselves.
    CHECK(timed || (replies > failures && failures > replies / 10));
    return 0;
}
