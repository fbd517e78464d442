// Getting back to any recent tick. A few checkpoints are kept as keyframes, with a log of the acts since the oldest,
// and the steps from a keyframe on are run again. They serve the history and the check of restores, and give way
// whenever the game needs their memory.
#include "saves.h"

enum {
    TICKS_APART = 30,
    HISTORY_KEYFRAMES = 8,
    HEAD_BYTES = 8,
};

static uint32_t log_end(const stoa_saves *saves) {
    return saves->log_start + saves->log.length;
}

STOA_COLD static void drop_keyframe(stoa_world *world, uint32_t index) {
    stoa_saves *saves = world->runtime->saves;
    world->keyframe_bytes -= saves->keyframes[index]->bytes;
    stoa_point_release(world, saves->keyframes[index]);
    memmove(saves->keyframes + index, saves->keyframes + index + 1, (--saves->keyframe_count - index) * sizeof(void *));
    uint32_t unwanted = (saves->keyframe_count ? saves->keyframes[0]->logged : log_end(saves)) - saves->log_start;
    if (!unwanted) return;
    saves->log_start += unwanted;
    saves->log.length -= unwanted;
    memmove((void *)saves->log.bytes, (const uint8_t *)saves->log.bytes + unwanted, saves->log.length);
}

bool stoa_keyframes_shed(stoa_world *world) {
    stoa_saves *saves = world->runtime->saves;
    if (!saves || !saves->keyframe_count || saves->using_keyframes || world->work_item) return false;
    while (saves->keyframe_count) drop_keyframe(world, saves->keyframe_count - 1);
    stoa_release(world, (void *)saves->log.bytes);
    saves->log = (stoa_journal){0};
    return true;
}

STOA_COLD static void append_act(stoa_world *world, stoa_act act, const void *head, const void *payload,
                                 uint32_t size) {
    stoa_saves *saves = world->runtime->saves;
    stoa_journal *log = &saves->log;
    uint32_t head_size = head ? HEAD_BYTES : 0, length = log->length + 1 + head_size + size;
    if (length > log->capacity) {
        uint8_t *bytes = stoa_exclude(world, stoa_try_allocate(world, (size_t)length * 2));
        // The keyframes may have given way to it.
        if (!bytes || !saves->keyframe_count) {
            stoa_release(world, bytes);
            stoa_keyframes_shed(world);
            return;
        }
        if (log->length) memcpy(bytes, log->bytes, log->length);
        stoa_release(world, (void *)log->bytes);
        log->bytes = bytes;
        log->capacity = length * 2;
    }
    uint8_t *end = (uint8_t *)log->bytes + log->length;
    *end = (uint8_t)act;
    if (head) memcpy(end + 1, head, head_size);
    if (size) memcpy(end + 1 + head_size, payload, size);
    log->length = length;
}

void stoa_keyframes_note(stoa_world *world, stoa_act act, const void *head, const void *payload, uint32_t size) {
    const stoa_saves *saves = world->runtime->saves;
    if (STOA_UNLIKELY(saves && saves->keyframe_count) && !stoa_rerunning(world))
        append_act(world, act, head, payload, size);
}

// The history needs one at or before its first tick. Of the rest, the one whose neighbours are closest goes.
static uint32_t least_needed(const stoa_world *world, stoa_restore_point *const *keyframes, uint32_t count) {
    if (keyframes[1]->tick < world->history.first_tick) return 0;
    uint32_t least = 1;
    for (uint32_t i = 2; i + 1 < count; i++) {
        uint32_t gap = keyframes[i + 1]->tick - keyframes[i - 1]->tick;
        if (gap < keyframes[least + 1]->tick - keyframes[least - 1]->tick) least = i;
    }
    return least;
}

STOA_COLD static stoa_restore_point *add_keyframe(stoa_world *world) {
    stoa_saves *saves = world->runtime->saves;
    size_t before = world->memory_bytes;
    // The check is asked for, so it says when it has no memory.
    stoa_restore_point *point = stoa_point_take(world, saves->check_restore ? STOA_TO_HOLD : STOA_IF_SPARE, false);
    if (!point) {
        saves->check_restore = 0;
        return NULL;
    }
    point->logged = log_end(saves);
    if (!saves->check_restore && world->memory_bytes > before) point->bytes = world->memory_bytes - before;
    world->keyframe_bytes += point->bytes;
    while (saves->keyframe_count > (saves->check_restore ? saves->check_restore : HISTORY_KEYFRAMES)) {
        drop_keyframe(world, saves->check_restore ? 0 : least_needed(world, saves->keyframes, saves->keyframe_count));
    }
    saves->keyframes[saves->keyframe_count++] = point;
    // Most of the history's budget is for its ticks.
    while (saves->keyframe_count > 2 && world->keyframe_bytes > world->history_wanted / 4)
        drop_keyframe(world, least_needed(world, saves->keyframes, saves->keyframe_count));
    return point;
}

STOA_COLD static void stoa_keep_keyframe(stoa_world *world) {
    const stoa_saves *saves = world->runtime->saves;
    const stoa_restore_point *present = add_keyframe(world);
    if (present && saves->check_restore && saves->keyframe_count > 1)
        stoa_check_restore(world, saves->keyframes[0], present);
}

// A direct call would keep all of that in the module that every page downloads. See web/tools/cli/split-module.js.
static stoa_world_hook *const volatile keep_keyframe = stoa_keep_keyframe;

void stoa_keyframes_step(stoa_world *world) {
    const stoa_saves *saves = world->runtime->saves;
    if (STOA_LIKELY(!saves->check_restore && !world->history_wanted) || stoa_rerunning(world) || world->halted) return;
    if (saves->check_restore || world->tick % TICKS_APART == 0) keep_keyframe(world);
}

void stoa_keyframes_publish(stoa_world *world) {
    stoa_saves *saves = world->runtime->saves;
    if (STOA_LIKELY(!saves->check_restore && !world->history_wanted)) {
        if (saves->keyframe_count) stoa_keyframes_shed(world);
        return;
    }
    if (world->halted) return;
    // Without one, the history's first ticks could not be resumed.
    if (!saves->keyframe_count && (saves->check_restore || !world->history.count)) keep_keyframe(world);
    if (!saves->published) {
        saves->published = stoa_exclude(world, stoa_try_allocate(world, STOA_HISTORY_TICKS * sizeof *saves->published));
    }
    if (saves->published) saves->published[world->tick % STOA_HISTORY_TICKS] = log_end(saves);
}

void stoa_keyframe_rerun(stoa_world *world, const stoa_restore_point *keyframe, uint32_t until) {
    stoa_runtime *runtime = world->runtime;
    stoa_journal log = runtime->saves->log;
    log.replaying = true;
    log.played = keyframe->logged - runtime->saves->log_start;
    log.length = until - runtime->saves->log_start;

    stoa_call *call = runtime->call;
    bool opening = runtime->opening;
    stoa_stats stats = world->stats;
    runtime->call = NULL;
    runtime->source = &log;
    world->passive = false;
    const char *activity = stoa_set_activity(world, NULL);
    while (!world->halted && stoa_replay_act(world)) stoa_beat(world);
    stoa_set_activity(world, activity);
    runtime->source = &world->link.journal;
    runtime->call = call;
    runtime->opening = opening;
    world->stats = stats;
}

void stoa_keyframes_resume(stoa_world *world, uint32_t tick) {
    stoa_saves *saves = world->runtime->saves;
    void *const *moments = (void *const *)world->history.moments;
    const stoa_snapshot *kept = moments && saves->published ? moments[tick % STOA_HISTORY_TICKS] : NULL;
    uint32_t until = kept ? saves->published[tick % STOA_HISTORY_TICKS] : 0, count = saves->keyframe_count;
    while (count && (saves->keyframes[count - 1]->tick > tick || saves->keyframes[count - 1]->logged > until)) count--;
    if (!kept || kept->tick != tick || !count) {
        stoa_raise(world, STOA_ERROR_NO_HISTORY,
                   "Tick %u is not kept, or there was no memory for a checkpoint before it", tick);
        return;
    }
    saves->using_keyframes = true;
    bool replaying = world->link.journal.replaying;
    world->link.journal.replaying = false;
    // The log must end where the world will, before the modules add to it.
    uint32_t length = saves->log.length;
    saves->log.length = until - saves->log_start;
    bool resumed = stoa_point_return(world, saves->keyframes[count - 1], &until);
    saves->using_keyframes = false;
    if (!resumed) {
        saves->log.length = length;
        world->link.journal.replaying = replaying;
        return;
    }
    while (saves->keyframe_count > count) drop_keyframe(world, count);
    stoa_history_cut(world, tick);
}
