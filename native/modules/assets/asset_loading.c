// Asking the host for assets, and hearing that they are in.
//
// The answers are input commands, and take effect only as a step opens. So a run follows from the ticks at which they
// came, and not from when any file did.
#include "assets.h"

static void request_asset(stoa_world *world, stoa_asset_record *asset) {
    if (asset->status != STOA_ASSET_ABSENT) return;
    bool asked = stoa_post_load(world, true, asset->id, ++asset->ticket);
    asset->status = STOA_ASSET_LOADING;
    asset->answer = asked ? STOA_ASSET_LOADING : STOA_ASSET_READY;
    stoa_assets_of(world)->awaited += asked;
    stoa_assets_of(world)->changed = true;
    // Without this, a native build would pass off a game with no level as the real one.
    if (!asked && asset->row.type == stoa_asset_type_scene) {
        stoa_raise(world, STOA_ERROR_UNSUPPORTED, "Only a page or Node can read the scene file %s", asset->row.file);
    }
}

static void release_asset(stoa_world *world, stoa_asset_record *asset) {
    stoa_assets_of(world)->awaited -= asset->answer == STOA_ASSET_LOADING;
    asset->status = asset->answer = STOA_ASSET_ABSENT;
    asset->size = (stoa_vec2){0, 0};
    stoa_assets_of(world)->revision++;
    stoa_asset_forget_sheet(world, asset);
    stoa_post_load(world, false, asset->id, asset->ticket);
}

static stoa_asset_record *awaited_asset(const stoa_world *world, uint16_t id, uint32_t ticket) {
    stoa_asset_record *asset = stoa_asset_at(world, id);
    return asset && asset->ticket == ticket && asset->answer == STOA_ASSET_LOADING ? asset : NULL;
}

// One with `played_once` above zero starts a clip.
static void add_clip_frame(stoa_world *world, stoa_asset_record *asset, const char *name, uint32_t played_once,
                           stoa_clip_frame frame) {
    if (!(played_once || asset->clips.count) || asset->clip_frames.count >= STOA_MAX_CLIP_FRAMES) return;
    if (!stoa_reserve(world, asset->clips, 1) || !stoa_reserve(world, asset->clip_frames, 1)) return;
    uint32_t at = asset->clip_frames.count++;
    if (played_once) {
        asset->clips.items[asset->clips.count++] = (stoa_clip_record){stoa_hash_text(name), at, 0, played_once};
    } else {
        frame.end += asset->clip_frames.items[at - 1].end;
    }
    asset->clips.items[asset->clips.count - 1].count++;
    asset->clip_frames.items[at] = frame;
}

// A sheet's frames come one by one, since the input ring is small. One with `milliseconds` is a frame of a clip, which
// `shows` one of the others. That has no command of its own, as a recording's late commands are known by their order.
STOA_COMMAND(stoaAssetFrame, (u16, asset), (u32, ticket), (string, name), (f32, x, 0), (f32, y, 0), (f32, width, 0),
             (f32, height, 0), (f32, left, 0), (f32, top, 0), (f32, full_width, 0), (f32, full_height, 0),
             (f32, pivot_x, 0.5f), (f32, pivot_y, 0.5f), (bool, rotated, false), (u32, played_once, 0), (u16, shows, 0),
             (u16, milliseconds, 0), .input = true, .internal = true) {
    stoa_asset_record *asset = awaited_asset(world, args->asset, args->ticket);
    if (asset && args->milliseconds) {
        add_clip_frame(world, asset, args->name, args->played_once, (stoa_clip_frame){args->shows, args->milliseconds});
        return;
    }
    if (!asset || asset->sheet.count >= STOA_MAX_FRAMES || !stoa_reserve(world, asset->sheet, 1)) return;
    asset->sheet.items[asset->sheet.count++] =
        (stoa_sheet_frame){{args->x, args->y, args->width, args->height, args->left, args->top, args->full_width,
                            args->full_height, args->pivot_x, args->pivot_y, args->rotated},
                           stoa_hash_text(args->name)};
}

STOA_COMMAND(stoaAssetIn, (u16, asset), (u32, ticket), (bool, failed, false), (u32, width, 0), (u32, height, 0),
             .input = true, .internal = true) {
    stoa_asset_record *asset = awaited_asset(world, args->asset, args->ticket);
    if (!asset) return;
    asset->answer = args->failed ? STOA_ASSET_FAILED : STOA_ASSET_READY;
    asset->size = (stoa_vec2){(float)args->width, (float)args->height};
    stoa_assets_of(world)->awaited--;
    stoa_assets_of(world)->revision++;
    stoa_assets_of(world)->changed = true;
}

STOA_BUNDLE(stoa_asset_commands, .commands = STOA_LIST(stoaAssetFrame, stoaAssetIn));

static void request_permanent(stoa_world *world) {
    const stoa_assets *assets = stoa_assets_of(world);
    for (uint32_t i = 0; i < assets->all.count; i++) {
        stoa_asset_record *asset = assets->all.items[i];
        asset->permanent |= !asset->of_scene;
        if (asset->permanent) request_asset(world, asset);
    }
}

static bool awaits_answers(const stoa_world *world) {
    return stoa_assets_of(world)->awaited;
}

static void hold_scene(stoa_world *world, const stoa_scene *scene, bool hold) {
    const stoa_scene_assets *own = stoa_assets_of_scene(world, scene);
    for (uint32_t i = 0; own && i < own->list.count; i++) {
        stoa_asset_record *asset = own->list.items[i];
        asset->holders = hold ? asset->holders + 1 : asset->holders - 1;
        if (hold) request_asset(world, asset);
        stoa_assets_of(world)->changed = true;
    }
}

static float share_in(const stoa_world *world, const stoa_scene *scene) {
    const stoa_scene_assets *own = stoa_assets_of_scene(world, scene);
    uint32_t count = 0;
    for (uint32_t i = 0; own && i < own->list.count; i++) count += own->list.items[i]->status >= STOA_ASSET_READY;
    return own ? (float)count / (float)own->list.count : 1;
}

static bool all_in(const stoa_world *world, const stoa_scene *scene) {
    return share_in(world, scene) == 1;
}

static void take_answers(stoa_world *world) {
    const stoa_assets *assets = stoa_assets_of(world);
    for (uint32_t i = 0; i < assets->all.count; i++) assets->all.items[i]->status = assets->all.items[i]->answer;
}

// Letting go only here keeps what one scene hands on to the next within a step.
static bool update_assets(stoa_world *world) {
    stoa_assets *assets = stoa_assets_of(world);
    if (!assets->changed) return false;
    assets->changed = false;
    take_answers(world);
    for (uint32_t i = 0; i < assets->all.count; i++) {
        stoa_asset_record *asset = assets->all.items[i];
        if (asset->status && !asset->holders && !asset->permanent) release_asset(world, asset);
    }
    return true;
}

// The assets that the host has been asked for.
typedef struct asked_assets {
    uint32_t count;
    uint8_t bits[(STOA_MAX_TABLE_ROWS + 8) / 8];
} asked_assets;

static void note_asked(stoa_world *world, void *memo) {
    asked_assets *asked = memo;
    *asked = (asked_assets){.count = stoa_assets_of(world)->all.count};
    for (uint32_t id = 1; id <= asked->count; id++) {
        if (stoa_asset_at(world, id)->status) asked->bits[id / 8] |= 1 << id % 8;
    }
}

// The world knows of an asset what it knew then, so the answer to one that it had is ignored.
STOA_COLD static void ask_again(stoa_world *world, const void *memo, bool by_game STOA_UNUSED_) {
    const asked_assets *asked = memo;
    for (uint32_t id = 1; id <= asked->count || stoa_asset_at(world, id); id++) {
        const stoa_asset_record *asset = stoa_asset_at(world, id);
        bool had = asked->bits[id / 8] >> id % 8 & 1, wanted = asset && asset->status;
        bool unanswered = wanted && asset->answer == STOA_ASSET_LOADING;
        if (had && (!wanted || unanswered)) stoa_post_load(world, false, id, 0);
        if (wanted && (!had || unanswered)) stoa_post_load(world, true, id, asset->ticket);
    }
}

static const stoa_module assets_module = {.before_restore = note_asked,
                                          .after_restore = ask_again,
                                          .memo_size = sizeof(asked_assets),
                                          .declare = stoa_assets_declare,
                                          .describe = stoa_assets_describe,
                                          .request = request_permanent,
                                          .waits = awaits_answers,
                                          .hold_scene = hold_scene,
                                          .scene_ready = all_in,
                                          .use_row = stoa_assets_use,
                                          .on_start = take_answers,
                                          .on_open = update_assets};

STOA_BUNDLE(stoa_assets, .module_ = &assets_module, .states = STOA_KINDS(stoa_assets));

stoa_asset_status stoa_asset_status_of(const stoa_world *world, uint32_t id) {
    const stoa_asset_record *asset = stoa_asset_at(world, id);
    return asset ? asset->status : STOA_ASSET_ABSENT;
}

float stoa_scene_progress(stoa_world *world, const stoa_scene *scene) {
    const stoa_scene *declared = stoa_find_declaration(world, STOA_SORT_SCENE, scene ? scene->name : NULL);
    if (!declared) stoa_undeclared(world, "scene", scene ? scene->name : NULL);
    return declared ? share_in(world, declared) : 0;
}
