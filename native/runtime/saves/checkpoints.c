// The checkpoints that the game and the page hold, each under keys of its own, and the game's requests.
#include "saves.h"

static stoa_keyed_point *find_point(const stoa_point_vector *points, uint32_t key) {
    for (uint32_t i = 0; i < points->count; i++) {
        if (points->items[i].key == key) return &points->items[i];
    }
    return NULL;
}

static stoa_point_vector *points_of(const stoa_world *world, bool by_game) {
    return by_game ? &world->runtime->saves->game_points : &world->runtime->saves->page_points;
}

STOA_COLD static void release_point(stoa_world *world, uint32_t key, bool by_game) {
    stoa_point_vector *points = points_of(world, by_game);
    stoa_keyed_point *held = find_point(points, key);
    if (!held) return;
    stoa_point_release(world, held->point);
    *held = points->items[--points->count];
}

STOA_COLD static void take_point(stoa_world *world, uint32_t key, bool by_game) {
    stoa_point_vector *points = points_of(world, by_game);
    if (points->count >= STOA_MAX_CHECKPOINTS && !find_point(points, key)) {
        stoa_raise(world, STOA_ERROR_LIMIT, "%d checkpoints are held already", STOA_MAX_CHECKPOINTS);
        return;
    }
    if (!stoa_reserve(world, *points, 1)) return;
    stoa_exclude(world, points->items);
    stoa_restore_point *point = stoa_point_take(world, STOA_TO_HOLD, by_game);
    if (!point) return;
    release_point(world, key, by_game);
    points->items[points->count++] = (stoa_keyed_point){key, point};
}

void stoa_forget_past(stoa_world *world) {
    stoa_history_cut(world, 0);
    stoa_keyframes_shed(world);
}

STOA_COLD static bool restore_point(stoa_world *world, uint32_t key, bool by_game) {
    const stoa_keyed_point *held = find_point(points_of(world, by_game), key);
    if (!held) stoa_raise(world, STOA_ERROR_NO_CHECKPOINT, "There is no checkpoint %u", key);
    bool restored = held && stoa_point_return(world, held->point, NULL);
    if (restored) stoa_forget_past(world);
    return restored;
}

// The game's

static void serve_take(stoa_world *world, const stoa_request *request) {
    take_point(world, request->argument, true);
}

static void serve_release(stoa_world *world, const stoa_request *request) {
    release_point(world, request->argument, true);
}

STOA_COLD static void serve_restore(stoa_world *world, const stoa_request *request) {
    if (!restore_point(world, request->argument, true)) return;
    for (uint32_t i = 0; i < stoa_record_count(world, BUNDLE); i++) {
        const stoa_bundle *bundle = stoa_desc_at(world, BUNDLE, i);
        stoa_call_hook(world, bundle->on_restore, bundle->user);
    }
    stoa_settle(world);
}

void stoa_serve_requests(stoa_world *world) {
    stoa_saves *saves = world->runtime->saves;
    if (STOA_LIKELY(!saves || !saves->request_count) || saves->serving) return;
    saves->serving = true;
    // Hooks may add to them, up to the limit.
    for (uint32_t i = 0; i < saves->request_count && !world->halted; i++) {
        saves->requests[i].serve(world, &saves->requests[i]);
    }
    saves->request_count = 0;
    saves->serving = false;
}

void stoa_make_request(stoa_world *world, const char *action, stoa_request request) {
    stoa_saves *saves = world->runtime->saves;
    // The game is stopping.
    if (!saves) return;
    bool outside = !world->busy && world->started && !world->halted;
    if (outside) stoa_edit_open(world);
    if (stoa_may(world, STOA_MAY_RESHAPE, action)) {
        if (saves->request_count < STOA_MAX_REQUESTS) {
            saves->requests[saves->request_count++] = request;
        } else {
            stoa_raise(world, STOA_ERROR_LIMIT, "Can't %s after %d such calls in one step", action, STOA_MAX_REQUESTS);
        }
    }
    if (!outside) return;
    stoa_serve_requests(world);
    stoa_edit_end(world);
}

void stoa_take_checkpoint(stoa_world *world, uint32_t key) {
    stoa_make_request(world, "take a checkpoint", (stoa_request){serve_take, key, NULL});
}

void stoa_restore_checkpoint(stoa_world *world, uint32_t key) {
    stoa_make_request(world, "restore a checkpoint", (stoa_request){serve_restore, key, NULL});
}

void stoa_release_checkpoint(stoa_world *world, uint32_t key) {
    stoa_make_request(world, "release a checkpoint", (stoa_request){serve_release, key, NULL});
}

// The page's. They are passive, since a recording has only what led to the present.

STOA_COMMAND(stoaCheckpoint, (u32, key), .result = STOA_KIND(u32), .internal = true, .passive = true) {
    world->runtime->call->edit = true;
    take_point(world, args->key, false);
    stoa_reply(world, u32, world->tick);
}

STOA_COMMAND(stoaRestore, (u32, key), .internal = true, .passive = true) {
    world->runtime->call->edit = true;
    restore_point(world, args->key, false);
}

STOA_COMMAND(stoaRelease, (u32, key), .internal = true, .passive = true) {
    release_point(world, args->key, false);
}

STOA_COMMAND(stoaResumeAt, (u32, tick), .internal = true, .passive = true) {
    world->runtime->call->edit = true;
    stoa_keyframes_resume(world, args->tick);
}

STOA_BUNDLE(stoa_saving, .bundles = STOA_LIST(stoa_save_transfer),
            .commands = STOA_LIST(stoaCheckpoint, stoaRestore, stoaRelease, stoaResumeAt));

bool stoa_saves_open(stoa_world *world, uint32_t check_restore) {
    if (check_restore >= STOA_MOST_KEYFRAMES) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A check of restores can't go back more than %d ticks",
                   STOA_MOST_KEYFRAMES - 1);
        return false;
    }
    stoa_saves *saves = world->runtime->saves = stoa_exclude(world, stoa_keep(world, sizeof *saves));
    if (saves) saves->check_restore = check_restore;
    return saves;
}

void stoa_saves_close(stoa_world *world) {
    stoa_saves *saves = world->runtime->saves;
    if (!saves) return;
    stoa_keyframes_shed(world);
    stoa_points_clear(world, &saves->game_points);
    stoa_points_clear(world, &saves->page_points);
    while (saves->outgoing.count) stoa_release(world, saves->outgoing.items[--saves->outgoing.count]);
    void *arrays[] = {saves->game_points.items, saves->page_points.items, saves->outgoing.items, saves->incoming,
                      saves->published};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) stoa_release(world, arrays[i]);
    world->runtime->saves = NULL;
}
