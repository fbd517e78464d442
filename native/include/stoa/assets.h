// Assets: the images, atlases, fonts and sounds in a game's assets/ folder. The page loads them, and the simulation
// knows each by a small number.
//
// An asset that only scenes list, themselves or through their prefabs, is held while one of them is loaded. Any other
// is held for the whole game. None of a game's code runs until its own assets and its first scene's are in.
//
// What a file says of itself (an image's size, a sheet's frames and clips) comes from the page as input, and is not
// hashed. A native build has no page, so logic that depends on either should declare them too, as `.width` or
// `.frames`.
#pragma once

#include "stoa/components.h"
#include "stoa/input.h"
#include "stoa/scenes.h"

/// What a file holds.
STOA_ENUM(stoa_asset_type, none, image, atlas, font, sound, scene, shader, target, model);

/// An asset. List it under `.assets` in a bundle, scene or prefab, or name it with STOA_USE in a prefab.
struct stoa_asset {
    const char *name;
    stoa_asset_type type;
    const char *file;       ///< its path under assets/, with forward slashes
    uint32_t width, height; ///< an image's size in pixels, if logic needs it; by default the file's
    uint32_t columns, rows; ///< cut an image into a grid of frames, numbered along its rows from the top left
    uint32_t margin;        ///< pixels around the grid
    uint32_t spacing;       ///< pixels between its frames
    /// The frames of an atlas that the game uses, in the order that numbers them; by default all, in the sheet's order.
    /// For a grid, names for its first frames.
    const char *const *frames;
    const stoa_bundle *declares; ///< what its type needs, so that only the games that use it link that
};

/// Declares an image, from its file and stoa_asset's options: `STOA_IMAGE(hero, "hero.png", .columns = 4);`
#define STOA_IMAGE(asset, ...) STOA_ASSET_(asset, image, __VA_ARGS__)
/// Declares a JSON sheet, as TexturePacker and Aseprite write, with the image that it names:
/// `STOA_ATLAS(props, "props.json", .frames = STOA_NAMES("key", "door"));`
#define STOA_ATLAS(asset, ...) STOA_ASSET_(asset, atlas, __VA_ARGS__)
/// Declares a font: `STOA_FONT(title, "title.woff2");`
#define STOA_FONT(asset, ...) STOA_ASSET_(asset, font, __VA_ARGS__)
/// Declares a sound: `STOA_SOUND(jump, "jump.mp3");`
#define STOA_SOUND(asset, ...) STOA_ASSET_(asset, sound, __VA_ARGS__)

/// The kind `asset`, as in `(asset, texture)`: a table whose index is an asset's id. Zero is none.
STOA_BUILT_IN_(asset, uint16_t);

/// Gives a column of the kind `asset` its value, inside STOA_VALUES. In a prefab it also lists the asset.
/// `.values = STOA_VALUES(STOA_USE(Sprite.texture, hero), (Sprite.z, 2))`
#define STOA_USE(column, asset) {STOA_COLUMN(column), &STOA_DESC_(asset), STOA_BY_ASSET}

/// An asset's id, which is the same in every run. One that is not declared is an error, and gives zero.
uint16_t stoa_asset_id_of(stoa_world *world, const stoa_asset *asset);
/// The same, by name: `stoa_asset_id(world, hero)`.
#define stoa_asset_id(world, asset) stoa_asset_id_of(world, STOA_REF(asset))

/// The declaration that has this id, or null.
const stoa_asset *stoa_asset_declaration(const stoa_world *world, uint32_t id);

/// How far an asset has come. It changes only as a step opens, or when something begins to hold it.
typedef enum stoa_asset_status {
    STOA_ASSET_ABSENT, ///< nothing holds it
    STOA_ASSET_LOADING,
    STOA_ASSET_READY,
    STOA_ASSET_FAILED, ///< counts as in; the page has reported why
} stoa_asset_status;

/// An asset's status. Logic that reads it depends on the network's timing.
stoa_asset_status stoa_asset_status_of(const stoa_world *world, uint32_t id);

/// A number that changes whenever the size or the frames of any asset do, for a cache of what follows from them.
uint32_t stoa_assets_revision(const stoa_world *world);

/// A frame of an image, in pixels from the top left.
typedef struct stoa_frame {
    float x, y, width, height;
    /// A packer may trim a frame's clear border. This is where the rectangle lay in the frame, and the frame's size.
    float left, top, full_width, full_height;
    float pivot_x, pivot_y; ///< in fractions of that size, from its bottom left; 0.5 unless a sheet gives one
    bool rotated; ///< it lies a quarter turn clockwise in the image, where it is `height` wide and `width` high
} stoa_frame;

/// The size in pixels of an image, or of an atlas's image. Zero until it is known. If the file failed, it is that of
/// the placeholder: STOA_PLACEHOLDER_PIXELS for each frame of the grid.
stoa_vec2 stoa_asset_size(const stoa_world *world, uint32_t id);
/// The side of each frame of the image that stands in for a file that failed.
enum {
    STOA_PLACEHOLDER_PIXELS = 64
};

/// The frames in all the clips of one sheet, so that their milliseconds fit in 32 bits.
enum {
    STOA_MAX_CLIP_FRAMES = 65536
};

/// The number of frames: one for a plain image, and zero for what is no image.
uint32_t stoa_asset_frame_count(const stoa_world *world, uint32_t id);

/// A frame of a grid or an atlas; frame 0 of a plain image is all of it. An index past the last wraps around. All zero
/// until the image's size is known.
stoa_frame stoa_asset_frame(const stoa_world *world, uint32_t id, uint32_t index);

/// The index of the frame with this name, or -1.
int32_t stoa_asset_find_frame(const stoa_world *world, uint32_t id, const char *name);

/// A frame of a sheet's clip.
typedef struct stoa_clip_frame {
    uint16_t frame;
    uint32_t end; ///< in milliseconds from the start of the clip
} stoa_clip_frame;

/// An Aseprite tag or a TexturePacker animation. See STOA_ATLAS_CLIP, which plays one.
typedef struct stoa_sheet_clip {
    const stoa_clip_frame *frames; ///< one round, in the order of showing; good until the next step opens
    uint32_t count;
    uint32_t played_once; ///< how many frames it shows if it does not loop, going round as often as that takes
} stoa_sheet_clip;

/// An atlas's clip of this name, or all zero. In a sheet whose frames have durations, "" names all of them.
stoa_sheet_clip stoa_asset_clip(const stoa_world *world, uint32_t id, const char *name);

/// Holds a scene's assets without loading it, so that it can mount at once later, or with `hold` false lets them go.
void stoa_preload_scene(stoa_world *world, const stoa_scene *scene, bool hold);
/// The same, by name: `stoa_preload(world, Cave)`.
#define stoa_preload(world, scene) stoa_preload_scene(world, STOA_REF(scene), true)

/// The share of a scene's assets that are in, from 0 to 1. Logic that reads it depends on the network's timing.
float stoa_scene_progress(stoa_world *world, const stoa_scene *scene);

#define STOA_ASSET_(asset, of, ...)                     \
    STOA_NOTED_("asset", asset, of, __VA_ARGS__);       \
    STOA_SHARED_ const stoa_asset STOA_DESC_(asset) = { \
        .name = #asset, .type = stoa_asset_type_##of, .file = __VA_ARGS__}
