// One advance, as a state machine.
//
//     DUE_STEP ──────── the game is running ────────────────────▶ PUBLISH
//        │                                                           ▲
//        │ it is paused, suspended or very slow                      │ nothing waits,
//        ▼                                                           │ or the slice is over
//     IDLE_INPUT ──▶ IDLE_COMMANDS ──▶ MANUAL_STEP ──────────────────┘
//                          ▲                │
//                          └────────────────┘ more commands wait
#include "steps.h"

// Commands wait for the next step, unless steps are further apart than this.
#define LONGEST_WAIT_SECONDS 0.1
#define BACKLOG_RETRY_SECONDS 0.004

typedef enum advance_state {
    DUE_STEP,      ///< repeats for each step that the clock has bought
    IDLE_INPUT,    ///< takes in input, which waits for the next step
    IDLE_COMMANDS, ///< runs the commands that are there, up to one that asks for steps
    MANUAL_STEP,   ///< repeats for each step that was asked for
    PUBLISH,       ///< runs presentation, and hands the snapshot over
} advance_state;

static bool has_commands(const stoa_world *world) {
    // A command needs room for its answer.
    return stoa_ring_used(&world->link.commands) && !world->runtime->backlog.count && !world->runtime->manual_steps &&
           !world->halted;
}

// Runs the commands that are there now, up to one that pauses or resumes. Between steps, the late systems follow each
// one, so that the next sees the same world whether or not it came in the same batch.
static void run_commands(stoa_world *world, bool between_steps) {
    if (!has_commands(world)) return;
    const stoa_ring *ring = &world->link.commands;
    uint32_t first = ring->tail, waiting = stoa_ring_used(ring);
    for (bool paused = world->runtime->paused;
         paused == world->runtime->paused && has_commands(world) && ring->tail - first < waiting;) {
        stoa_run_command(world);
        stoa_beat(world);
        if (!between_steps) continue;
        stoa_lap(world, &world->stats.commands_ms);
        stoa_run_late_outside_step(world);
        if (stoa_slice_is_over(world)) break;
    }
}

// These wait for the assets on their way, so that what they lead to does not depend on the network.
static bool has_manual_steps(const stoa_world *world) {
    return world->runtime->manual_steps && (!stoa_modules_wait(world) || stoa_replaying(world));
}

static bool stands_still(const stoa_world *world) {
    const stoa_runtime *clock = world->runtime;
    return clock->paused || clock->suspended || (clock->catching_up && stoa_modules_wait(world));
}

static bool between_steps(const stoa_world *world) {
    return stands_still(world) || world->runtime->time_scale * world->steps_per_second * LONGEST_WAIT_SECONDS < 1;
}

static void begin_advance(stoa_world *world) {
    stoa_advance_begin(world);
    if (world->newest) stoa_serve_requests(world);
    if (world->runtime->backlog.count || world->runtime->dropped_logs) stoa_outbox_flush(world);
}

static void end_advance(stoa_world *world, double seconds) {
    const stoa_runtime *clock = world->runtime;
    stoa_keyframes_publish(world);
    stoa_advance_end(
        world, seconds,
        &(stoa_pace){clock->paused, clock->manual_steps > 0, clock->time_scale, clock->lag, clock->breakpoint});
}

void stoa_publish_start(stoa_world *world) {
    begin_advance(world);
    stoa_settle(world);
    stoa_run_late(world, 0);
    stoa_journal_check(world);
    stoa_serve_requests(world);
    end_advance(world, 0);
}

static bool may_advance(stoa_world *world) {
    if (world->busy) return stoa_wrong_phase(world, "advance the world");
    stoa_world_start(world);
    return world->started && !world->halted;
}

static uint32_t buy_steps(stoa_world *world, double seconds) {
    if (stands_still(world)) return 0;
    world->runtime->lag += seconds * world->runtime->time_scale;
    // The allowance lets sixty sixtieths of a second buy sixty steps.
    double bought = __builtin_floor(world->runtime->lag * world->steps_per_second + 1e-6);
    world->runtime->lag -= bought / world->steps_per_second;
    double cap =
        world->runtime->max_steps * (world->runtime->time_scale > 1 ? __builtin_ceil(world->runtime->time_scale) : 1);
    if (bought <= cap) return (uint32_t)bought;
    world->stats.dropped_steps = bought - cap < UINT32_MAX ? (uint32_t)(bought - cap) : UINT32_MAX;
    world->stats.total_dropped_steps += world->stats.dropped_steps;
    return (uint32_t)cap;
}

static double seconds_to_wait(const stoa_world *world) {
    if (world->halted) return -1;
    if (has_manual_steps(world) || (between_steps(world) && has_commands(world))) return 0;
    // The assets that a step waits for may have been answered while a replay left the input ring alone.
    if (world->runtime->manual_steps && stoa_ring_used(&world->link.input)) return 0;
    bool still = stands_still(world) || world->runtime->time_scale == 0;
    double wait = still ? -1 : (1.0 / world->steps_per_second - world->runtime->lag) / world->runtime->time_scale;
    bool retry = world->runtime->backlog.count && (still || wait > BACKLOG_RETRY_SECONDS);
    return retry ? BACKLOG_RETRY_SECONDS : wait;
}

static advance_state run_due_step(stoa_world *world, uint32_t *due) {
    if (*due && !stands_still(world) && !world->halted) {
        --*due;
        stoa_step_open(world);
        run_commands(world, false);
        if (!stands_still(world)) stoa_step_finish(world);
        return DUE_STEP;
    }
    world->runtime->opening = false;
    // A command has paused the game in a step that was open.
    if (world->runtime->paused && world->runtime->state.opened) stoa_run_late_outside_step(world);
    return between_steps(world) ? IDLE_INPUT : PUBLISH;
}

static advance_state run_idle_input(stoa_world *world) {
    stoa_run_input(world);
    world->runtime->catching_up &= stoa_modules_wait(world);
    if (!has_commands(world) && !world->runtime->manual_steps) stoa_run_late_outside_step(world);
    return IDLE_COMMANDS;
}

static advance_state run_idle_commands(stoa_world *world) {
    world->runtime->opening = true;
    run_commands(world, true);
    world->runtime->opening = false;
    return MANUAL_STEP;
}

static advance_state run_manual_step(stoa_world *world) {
    if (stoa_slice_is_over(world)) return PUBLISH;
    if (!has_manual_steps(world) || world->halted) {
        return world->clock && between_steps(world) && has_commands(world) ? IDLE_COMMANDS : PUBLISH;
    }
    stoa_step_open(world);
    if (stoa_step_finish(world) && !--world->runtime->manual_steps) {
        uint32_t topic = (uint32_t)stoa_command_topic(world, "stoaStep");
        stoa_post(
            world,
            (stoa_message){.type = stoa_message_type_reply, .topic = topic, .serial = world->runtime->manual_serial},
            NULL);
    }
    return MANUAL_STEP;
}

double stoa_advance(stoa_world *world, double seconds) {
    if (!may_advance(world)) return -1;
    if (!(seconds >= 0 && seconds < 1e9)) seconds = 0;
    begin_advance(world);
    stoa_beat(world);
    uint32_t due = buy_steps(world, seconds);
    for (advance_state state = DUE_STEP;;) {
        switch (state) {
        case DUE_STEP:
            state = run_due_step(world, &due);
            break;
        case IDLE_INPUT:
            state = run_idle_input(world);
            break;
        case IDLE_COMMANDS:
            state = run_idle_commands(world);
            break;
        case MANUAL_STEP:
            state = run_manual_step(world);
            break;
        case PUBLISH:
            end_advance(world, seconds);
            return seconds_to_wait(world);
        }
    }
}

void stoa_suspend(stoa_world *world, bool suspended) {
    if (stoa_require_serial(world, "suspend the world")) world->runtime->suspended = suspended;
}

void stoa_step(stoa_world *world) {
    if (!may_advance(world)) return;
    begin_advance(world);
    stoa_step_open(world);
    run_commands(world, false);
    stoa_step_finish(world);
    end_advance(world, stoa_step_seconds(world));
}

void stoa_edit_begin(stoa_world *world) {
    if (!may_advance(world)) return;
    // An edit is no act, so the steps around it can't be run again.
    stoa_keyframes_shed(world);
    stoa_edit_open(world);
}
