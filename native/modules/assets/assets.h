// The state of a world's assets.
#pragma once

#include "stoa/internal/modules.h"

STOA_STRUCT(stoa_asset_row, (stoa_asset_type, type), (string, file));

/// A frame that a sheet gave. Its name is only ever compared, so a hash stands for it.
typedef struct stoa_sheet_frame {
    stoa_frame region;
    uint64_t name;
} stoa_sheet_frame;

/// A clip that a sheet gave: a run of its record's `clip_frames`.
typedef struct stoa_clip_record {
    uint64_t name;
    uint32_t first, count, played_once;
} stoa_clip_record;

typedef struct stoa_asset_record {
    const stoa_asset *desc;
    stoa_asset_row row;
    uint16_t id;
    bool of_scene;  ///< some scene lists it
    bool permanent; ///< the game holds it
    uint32_t holders;
    uint32_t ticket; ///< counts the requests to the host, so that the answer to an old one is ignored
    stoa_asset_status status;
    stoa_asset_status answer; ///< the host's, which becomes the status as the next step opens
    uint32_t named_frames;    ///< the length of `.frames`
    stoa_vec2 size;           ///< as measured
    STOA_VECTOR(stoa_sheet_frame) sheet;
    STOA_VECTOR(stoa_clip_record) clips;
    STOA_VECTOR(stoa_clip_frame) clip_frames;
} stoa_asset_record;

/// A scene's own assets and its prefabs', each once.
typedef struct stoa_scene_assets {
    const stoa_scene *scene;
    STOA_VECTOR(stoa_asset_record *) list;
} stoa_scene_assets;

typedef struct stoa_assets {
    STOA_VECTOR(stoa_asset_record *) all;  ///< by id, from 1
    STOA_VECTOR(stoa_scene_assets) scenes; ///< those that have any
    bool changed;                          ///< there may be something to do as the next step opens
    uint32_t revision;
    uint32_t awaited; ///< requests that the host has not answered
} stoa_assets;

// assets.c

void stoa_assets_free(stoa_world *world, void *state);
STOA_SCRATCH(stoa_assets, stoa_assets_free);

static inline stoa_assets *stoa_assets_of(const stoa_world *world) {
    return stoa_module_state(world, STOA_KIND(stoa_assets));
}

static inline bool stoa_has_pixels(stoa_asset_type type) {
    return type <= stoa_asset_type_atlas || type == stoa_asset_type_target;
}

/// The record with this id, or null.
stoa_asset_record *stoa_asset_at(const stoa_world *world, uint32_t id);
/// Null for a scene that has no assets.
stoa_scene_assets *stoa_assets_of_scene(const stoa_world *world, const stoa_scene *scene);
/// Frees an asset's frames and clips.
void stoa_asset_forget_sheet(stoa_world *world, stoa_asset_record *asset);
/// These are the module's `declare`, `describe` and `use_row`.
STOA_COLD bool stoa_assets_declare(stoa_world *world, stoa_sort sort, const void *desc, bool done);
STOA_COLD void stoa_assets_describe(stoa_world *world, stoa_json *json);
STOA_COLD void stoa_assets_use(stoa_world *world, const stoa_scene *scene, const stoa_kind *table, uint32_t id);

// asset_loading.c

STOA_EXTERN_BUNDLE(stoa_asset_commands);
