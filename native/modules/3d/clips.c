// Moves ModelAnimators on. They only count time: the page poses the models.
#include "space.h"

#include "../2d/cameras.h"
#include "measures.h"

#include <stdio.h>

STOA_COLD static void report_missing(stoa_world *world, stoa_entity entity, uint16_t asset, const char *clip) {
    char names[200] = "";
    const char *name;
    size_t used = 0;
    for (uint32_t i = 0; used < sizeof names && (name = stoa_model_clip_name(world, asset, i)); i++) {
        used += (size_t)snprintf(names + used, sizeof names - used, "%s\"%s\"", i ? ", " : "", name);
    }
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%s can't play \"%s\": the clips of %s are %s",
               stoa_mention_of(world, entity).text, clip, stoa_asset_declaration(world, asset)->name,
               *names ? names : "none");
}

// Strings can't be held for update, and a change of clip is rare.
STOA_PASS(stoa_change_clips, ModelAnimator, (pending, ModelAnimator, clip), (read, ModelAnimator, playing),
          (read, ModelAnimator, started), (read, Model, asset)) {
    for (uint32_t i = 0; i < it.count; i++) {
        bool fresh = !stoa_bits_get(started, i);
        if (clip[i] == playing[i] && !fresh) continue;
        stoa_entity entity = it.entities[i];
        if (*clip[i] && stoa_measures_of(world, asset[i])->known &&
            stoa_model_clip_seconds(world, asset[i], clip[i]) < 0) {
            report_missing(world, entity, asset[i], clip[i]);
        }
        stoa_set(world, entity, ModelAnimator.playing, clip[i]);
        stoa_set(world, entity, ModelAnimator.started, true);
        if (fresh) continue;
        // A fade that has hardly begun keeps the clip that shows most.
        float weight = stoa_get(world, entity, ModelAnimator.weight);
        double time = stoa_get(world, entity, ModelAnimator.time),
               given = stoa_pending(world, entity, ModelAnimator.time);
        bool goes_back = weight < 1 && clip[i] == stoa_get(world, entity, ModelAnimator.fading);
        if (given == time) {
            stoa_set(world, entity, ModelAnimator.time,
                     goes_back ? stoa_get(world, entity, ModelAnimator.fading_time) : 0);
        }
        if (weight >= 0.5f || goes_back) {
            stoa_set(world, entity, ModelAnimator.fading, playing[i]);
            stoa_set(world, entity, ModelAnimator.fading_time, time);
            stoa_set(world, entity, ModelAnimator.fading_loop, stoa_get(world, entity, ModelAnimator.looping));
        }
        stoa_set(world, entity, ModelAnimator.weight, goes_back ? 1 - weight : 0);
        stoa_set(world, entity, ModelAnimator.finished, false);
    }
}

STOA_ROW_PASS(stoa_run_clips, ModelAnimator, (pending, ModelAnimator, speed), (pending, ModelAnimator, fade),
              (pending, ModelAnimator, loop), (update, ModelAnimator, looping), (update, ModelAnimator, time),
              (update, ModelAnimator, fading_time), (update, ModelAnimator, weight)) {
    row->looping = row->loop;
    row->time += row->speed * it.dt;
    if (row->weight < 1) row->fading_time += row->speed * it.dt;
    row->weight = row->fade > 0 ? stoa_min(row->weight + it.dt / row->fade, 1) : 1;
}

STOA_TASK(stoa_animate_3d, .phases = STOA_LATE, .after = STOA_NAMES("stoa_animate")) {
    stoa_run(world, stoa_change_clips, NULL);
    stoa_run(world, stoa_run_clips, NULL);
}

// Listeners may change structure, which they could not do in the late phase.
STOA_SYSTEM(stoa_finish_clips, ModelAnimator, (read, ModelAnimator, clip), (read, ModelAnimator, playing),
            (read, ModelAnimator, loop), (read, ModelAnimator, speed), (read, ModelAnimator, time),
            (read, ModelAnimator, finished), (read, Model, asset)) {
    for (uint32_t i = 0; i < it.count; i++) {
        bool plays_once = !stoa_bits_get(loop, i) && *clip[i] && clip[i] == playing[i];
        float seconds = plays_once ? stoa_model_clip_seconds(world, asset[i], clip[i]) : -1;
        bool ended = seconds >= 0 && (speed[i] < 0 ? time[i] <= 0 : time[i] >= seconds);
        stoa_entity entity = it.entities[i];
        if (!ended && !stoa_bits_get(finished, i)) continue;
        if (!stoa_alive(world, entity) || !stoa_has(world, entity, ModelAnimator)) continue;
        // It waits at its end, so that it can be played back from there.
        if (ended && stoa_pending(world, entity, ModelAnimator.time) == time[i])
            stoa_set(world, entity, ModelAnimator.time, speed[i] < 0 ? 0 : seconds);
        if (ended == stoa_bits_get(finished, i)) continue;
        stoa_set(world, entity, ModelAnimator.finished, ended);
        if (ended) stoa_send(world, entity, ModelClipFinished, .clip = clip[i]);
    }
}

stoa_model_pose stoa_pose_of_model(stoa_world *world, stoa_entity entity) {
#define OF(name) stoa_get(world, entity, ModelAnimator.name)
    float step = (float)stoa_last_step(world, entity), weight = OF(weight);
    stoa_model_pose pose = {{OF(playing), OF(looping), OF(time)}, {"", false, 0}, weight, step * OF(speed), 0};
    if (weight < 1) {
        pose.fading = (stoa_clip_moment){OF(fading), OF(fading_loop), OF(fading_time)};
        pose.faded = stoa_min(step / OF(fade), weight);
    }
    if (OF(finished)) pose.elapsed = 0;
    return pose;
#undef OF
}

STOA_BUNDLE(stoa_model_clips, .components = STOA_LIST(ModelAnimator), .events = STOA_LIST(ModelClipFinished),
            .queries = STOA_LIST(stoa_change_clips, stoa_run_clips),
            .systems = STOA_LIST(stoa_finish_clips, stoa_animate_3d));
