// Checkpoints of a whole game: the core's, with the runtime's state and a place in the recording.
#include "saves.h"

stoa_restore_point *stoa_point_take(stoa_world *world, stoa_checkpoint_use use, bool by_game) {
    const stoa_point_vector *games = &world->runtime->saves->game_points;
    uint32_t count = by_game ? 0 : games->count;
    stoa_checkpoint *checkpoint = stoa_checkpoint_take(world, use);
    size_t size = sizeof(stoa_restore_point) + count * sizeof *games->items;
    stoa_restore_point *point = checkpoint ? stoa_exclude(world, stoa_try_allocate(world, size)) : NULL;
    if (!point) {
        if (checkpoint && use != STOA_IF_SPARE) stoa_out_of_memory(world, size);
        stoa_checkpoint_free(world, checkpoint);
        return NULL;
    }
    const stoa_journal *journal = &world->link.journal;
    *point = (stoa_restore_point){.holders = 1,
                                  .checkpoint = checkpoint,
                                  .state = world->runtime->state,
                                  .played = journal->played,
                                  .steps = journal->steps,
                                  .recorded = journal->recording ? journal->length : 0,
                                  .tick = world->tick,
                                  .by_game = by_game,
                                  .game_point_count = count};
    for (uint32_t i = 0; i < count; i++) (point->game_points[i] = games->items[i]).point->holders++;
    return point;
}

void stoa_point_release(stoa_world *world, stoa_restore_point *point) {
    if (!point || --point->holders) return;
    for (uint32_t i = 0; i < point->game_point_count; i++) stoa_point_release(world, point->game_points[i].point);
    stoa_checkpoint_free(world, point->checkpoint);
    stoa_release(world, point->branch);
    stoa_release(world, point);
}

void stoa_points_clear(stoa_world *world, stoa_point_vector *points) {
    while (points->count) stoa_point_release(world, points->items[--points->count].point);
}

bool stoa_point_restore(stoa_world *world, const stoa_restore_point *point) {
    if (!stoa_checkpoint_restore(world, point->checkpoint)) return false;
    world->runtime->state = point->state;
    if (point->by_game) return true;
    // The list once had room for these, and never shrinks.
    stoa_point_vector *games = &world->runtime->saves->game_points;
    stoa_points_clear(world, games);
    for (; games->count < point->game_point_count; games->count++) {
        (games->items[games->count] = point->game_points[games->count]).point->holders++;
    }
    return true;
}

// A recording stays one line from the start to the present. The page's other checkpoints keep what they will lose of
// it.
static bool keep_branches(stoa_world *world, uint32_t cut) {
    const stoa_point_vector *points = &world->runtime->saves->page_points;
    for (uint32_t i = 0; i < points->count; i++) {
        stoa_restore_point *other = points->items[i].point;
        if (other->recorded <= cut) continue;
        uint32_t lost = other->recorded - cut;
        uint8_t *branch = stoa_exclude(world, stoa_allocate(world, lost + other->branch_size));
        if (!branch) return false;
        memcpy(branch, (const uint8_t *)world->link.journal.bytes + cut, lost);
        if (other->branch) memcpy(branch + lost, other->branch, other->branch_size);
        stoa_release(world, other->branch);
        other->branch = branch;
        other->branch_size += lost;
        other->recorded = cut;
    }
    return true;
}

static void rewind_journal(stoa_journal *journal, const stoa_restore_point *point) {
    if (journal->replaying) {
        journal->played = point->played;
        journal->steps = point->steps;
    } else if (journal->recording) {
        if (point->branch) memcpy((uint8_t *)journal->bytes + point->recorded, point->branch, point->branch_size);
        __atomic_store_n(&journal->checked, point->recorded + point->branch_size, __ATOMIC_RELEASE);
        __atomic_store_n(&journal->length, journal->checked, __ATOMIC_RELEASE);
    }
}

bool stoa_point_return(stoa_world *world, stoa_restore_point *point, const uint32_t *until) {
    stoa_journal *journal = &world->link.journal;
    if (!point->by_game && journal->recording && !keep_branches(world, point->recorded)) return false;
    size_t size = 0;
    STOA_FOR_MODULES(world, before_restore) size += stoa_align(module->memo_size);
    uint8_t *memos = stoa_exclude(world, stoa_allocate(world, size)), *memo = memos;
    if (!memos) return false;
    STOA_FOR_MODULES(world, before_restore) {
        module->before_restore(world, memo);
        memo += stoa_align(module->memo_size);
    }
    bool restored = stoa_point_restore(world, point);
    if (restored) {
        if (!point->by_game) rewind_journal(journal, point);
        if (until) stoa_keyframe_rerun(world, point, *until);
        memo = memos;
        STOA_FOR_MODULES(world, after_restore) {
            module->after_restore(world, memo, point->by_game);
            memo += stoa_align(module->memo_size);
        }
    }
    stoa_release(world, memos);
    return restored;
}
