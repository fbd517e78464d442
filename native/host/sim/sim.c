#include "sim.h"

#include "imports.h"
#include "pool.h"

#include <emscripten/emscripten.h>
#include <emscripten/heap.h>
#include <stdlib.h>

enum {
    WASM_PAGE_BYTES = 65536,
    ALIGNMENT = 16
};

// Waking a hair early would buy no step, and cost a whole presentation.
static const double LATE_BY_MS = 0.05;
// For a command, before the doorbell brings the advance forward.
static const double LONGEST_WAIT_MS = 100;
// A tiny time scale asks for more than a timer can count.
static const double LONGEST_SLEEP_MS = 60000;
// How long after the page's last frame another is still expected.
static const double LONGEST_FRAME_MS = 50;

static struct {
    stoa_host shared;
    stoa_world *world;
    double advanced_at, due_at;
    bool idle;                         // there is nothing to do until the doorbell rings
    uint32_t heard_doorbell;           // its count when the last advance began
    uint32_t seen_frames, seen_outbox; // the page's frames and the outbox's head, when the last advance ended
    double frames_until;
    bool stopping;
} sim;

static const stoa_bundle host_bundle = {.kinds = STOA_KINDS(stoa_host)};

static uint32_t load(const uint32_t *word) {
    return __atomic_load_n(word, __ATOMIC_SEQ_CST);
}

static uint32_t exchange(uint32_t *word, uint32_t value) { // NOLINT(readability-non-const-parameter)
    return __atomic_exchange_n(word, value, __ATOMIC_SEQ_CST);
}

static void *allocate(void *user STOA_UNUSED_, size_t size) {
    size_t rounded = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    return rounded < size ? NULL : aligned_alloc(ALIGNMENT, rounded);
}

// The whole memory goes with the game, so stopping frees nothing, and the page can still read the last messages.
static void release(void *user STOA_UNUSED_, void *memory) {
    if (!sim.stopping) free(memory);
}

// The stack and static data lie below the break. The reserve is for the game's own malloc, and for fragmentation.
static size_t world_memory_limit(uint32_t maximum_pages) {
    uint64_t maximum = (uint64_t)maximum_pages * WASM_PAGE_BYTES;
    uint64_t taken = *emscripten_get_sbrk_ptr() + maximum / 16 + (2 << 20);
    return maximum > taken ? (size_t)(maximum - taken) : 1;
}

static void begin_work(void) {
    exchange(&sim.shared.busy, 1);
}

// A wake-up costs the page a task, so a snapshot with no message is left for its next frame to find. If that frame
// never comes, a later advance wakes the page, so one must be due soon.
static bool frame_will_do(void) {
    uint32_t frames = load(&sim.shared.frames), outbox = load(&stoa_world_link(sim.world)->outbox.head);
    if (frames != sim.seen_frames) sim.frames_until = sim.advanced_at + LONGEST_FRAME_MS;
    bool silent = outbox == sim.seen_outbox;
    sim.seen_frames = frames;
    sim.seen_outbox = outbox;
    return silent && !sim.idle && sim.due_at < sim.frames_until;
}

// However long the page is blocked, one wake-up waits for it.
static void end_work(void) {
    exchange(&sim.shared.busy, 0);
    if (!frame_will_do() && !exchange(&sim.shared.wake_pending, 1)) stoa_host_wake();
}

// Emscripten's sbrk() calls this.
void emscripten_notify_memory_growth(size_t memory_index STOA_UNUSED_) {
    exchange(&sim.shared.memory_pages, (uint32_t)__builtin_wasm_memory_size(0));
    stoa_host_grew();
}

stoa_world *stoa_sim_world(void) {
    return sim.world;
}

EMSCRIPTEN_KEEPALIVE const stoa_host *stoa_sim_create(const stoa_bundle *game, uint64_t seed, bool paused,
                                                      uint32_t maximum_pages, uint32_t check_restore,
                                                      uint32_t journal_bytes, uint32_t interval) {
    // Before the world's limit is worked out. Its pages cost nothing until they are written.
    void *journal = journal_bytes ? malloc(journal_bytes) : NULL;
    if (journal_bytes && !journal) {
        stoa_host_fail(stoa_code_name(STOA_ERROR_OUT_OF_MEMORY), "The recording does not fit in memory");
    }
    stoa_error error;
    sim.world = stoa_world_create(&(stoa_world_desc){.game = game ? game : &stoa_game,
                                                     .host = &host_bundle,
                                                     .seed = seed,
                                                     .paused = paused,
                                                     .loads_assets = true,
                                                     .memory_limit = world_memory_limit(maximum_pages),
                                                     .allocator = {.allocate = allocate, .release = release},
                                                     .threads.run = stoa_pool_run,
                                                     .clock = stoa_host_now,
                                                     .check_restore = check_restore},
                                  &error);
    if (!sim.world) stoa_host_fail(stoa_code_name(error.code), error.message);
    sim.shared.link = stoa_world_link(sim.world);
    stoa_world_link(sim.world)->journal = (stoa_journal){.bytes = journal,
                                                         .capacity = journal_bytes,
                                                         .recording = journal && interval,
                                                         .replaying = journal && !interval,
                                                         .interval = interval};
    return &sim.shared;
}

EMSCRIPTEN_KEEPALIVE const char *stoa_sim_describe(void) {
    const char *description = stoa_describe(sim.world);
    if (!description)
        stoa_host_fail(stoa_code_name(STOA_ERROR_OUT_OF_MEMORY), "The description does not fit in memory");
    return description;
}

EMSCRIPTEN_KEEPALIVE bool stoa_sim_wants_threads(void) {
    return stoa_wants_threads(sim.world);
}

EMSCRIPTEN_KEEPALIVE void stoa_sim_start(void) {
    begin_work();
    stoa_world_start(sim.world);
    sim.advanced_at = sim.due_at = stoa_host_now();
    end_work();
}

static void advance(double now) {
    // Time spent idle buys no steps, so resuming brings no burst.
    double seconds = sim.idle ? 0 : (now - sim.advanced_at) / 1000;
    sim.heard_doorbell = load(&sim.shared.doorbell);
    sim.advanced_at = now;
    stoa_suspend(sim.world, load(&sim.shared.suspended));
    begin_work();
    double delay = stoa_advance(sim.world, seconds);
    sim.idle = delay < 0;
    sim.due_at = delay > 0 ? now + delay * 1000 + LATE_BY_MS : now;
    end_work();
}

EMSCRIPTEN_KEEPALIVE double stoa_sim_poll(void) {
    if (stoa_halted(sim.world)) return -1;
    double now = stoa_host_now();
    bool rung = load(&sim.shared.doorbell) != sim.heard_doorbell;
    // A running world takes commands at its next step, so the doorbell hurries it only if that is far off.
    if (sim.idle ? rung : now >= sim.due_at || (rung && sim.due_at - now > LONGEST_WAIT_MS)) advance(now);
    if (sim.idle) return -1;
    double left = sim.due_at - stoa_host_now();
    return left < 0 ? 0 : left < LONGEST_SLEEP_MS ? left : LONGEST_SLEEP_MS;
}

#ifdef __wasm_atomics__
EMSCRIPTEN_KEEPALIVE void stoa_sim_run(void) {
    for (;;) {
        // Read first: a ring at any later moment then cuts the sleep short.
        uint32_t doorbell = load(&sim.shared.doorbell);
        if (load(&sim.shared.stop)) return;
        double ms = stoa_sim_poll();
        int64_t nanoseconds = ms < 0 ? -1 : (int64_t)(ms * 1e6);
        if (nanoseconds) __builtin_wasm_memory_atomic_wait32((int *)&sim.shared.doorbell, (int)doorbell, nanoseconds);
    }
}
#endif

EMSCRIPTEN_KEEPALIVE void stoa_sim_stop(void) {
    sim.stopping = true;
    stoa_pool_close();
    stoa_world_destroy(sim.world);
    sim.world = NULL;
}
