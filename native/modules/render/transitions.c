// Covering the canvas, and changing scenes behind that.
#include "render.h"

void stoa_change_scene_from(stoa_world *world, stoa_scene_id from, const stoa_scene *to) {
    if (!stoa_may_reshape(world, "change scenes")) return;
    if (!to || !stoa_find_declaration(world, STOA_SORT_SCENE, to->name)) {
        stoa_undeclared(world, "scene", to ? to->name : NULL);
        return;
    }
    Transition *change = stoa_state(world, Transition);
    if (change->stage == TransitionStage_covering || change->stage == TransitionStage_loading) return;
    change->stage = TransitionStage_covering;
    change->from = from;
    change->to = stoa_intern(world, to->name);
}

// Afterwards `from` is the new load.
static void swap_scenes(stoa_world *world, Transition *change) {
    for (stoa_scene_id scene = stoa_next_scene(world, STOA_WORLD_SCENE), next; scene; scene = next) {
        next = stoa_next_scene(world, scene);
        if (!change->from || scene == change->from) stoa_unload_scene(world, scene);
    }
    change->stage = TransitionStage_loading;
    change->from = stoa_load_scene(world, &(stoa_scene){.name = change->to}, NULL);
    change->to = "";
}

STOA_TASK(stoa_change_scenes) {
    Transition *change = stoa_state(world, Transition);
    float step = it.dt / stoa_max(1e-6f, change->seconds);
    if (change->stage == TransitionStage_covering) {
        // It waits for a step, so that the old scene is never seen to go.
        if (change->cover >= 1) swap_scenes(world, change);
        change->cover = stoa_min(1, change->cover + step);
    } else if (change->stage == TransitionStage_loading) {
        bool waits = stoa_scene_loaded(world, change->from) && !stoa_scene_mounted(world, change->from);
        if (!waits) change->stage = TransitionStage_uncovering;
    } else if (change->stage == TransitionStage_uncovering) {
        change->cover = stoa_max(0, change->cover - step);
        if (change->cover == 0) change->stage = TransitionStage_idle;
    }
}

void stoa_draw_transition(stoa_render *render) {
    const Transition *change = stoa_state(render->world, Transition);
    stoa_draw_batch batch = {.first_data = render->painter->data.count, .instance_count = 1};
    stoa_texel *data = change->cover > 0 ? stoa_add_texels(render, 1) : NULL;
    if (!data) return;
    // A wipe goes on the way that it came.
    data->number[0] = change->cover;
    data->number[1] = change->angle + (change->stage == TransitionStage_uncovering ? STOA_PI : 0);
    data->word[2] = change->style;
    data->word[3] = change->tint;
    stoa_draw_pass canvas = {.width = 1, .height = 1, .camera.zoom = 1, .previous_camera.zoom = 1};
    stoa_add_single_pass(render, canvas, batch, "transition", 0, 0);
}

STOA_BUNDLE(stoa_transitions, .states = STOA_KINDS(Transition), .systems = STOA_LIST(stoa_change_scenes));
