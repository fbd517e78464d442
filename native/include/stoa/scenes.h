// Scenes: each is declared once, and loaded any number of times, also at once. Each load has its own handle, state,
// systems and storage.
#pragma once

#include "stoa/kinds.h"

/// A scene.
typedef struct stoa_scene {
    const char *name;
    const stoa_component *const *prefabs;  ///< declared with it
    const stoa_asset *const *assets;       ///< held, with those of its prefabs, while it is loaded
    const stoa_system *const *systems;     ///< run for each load, on its entities
    const stoa_kind *state;                ///< one for each load; see stoa_state_in()
    stoa_scene_hook *on_mount;             ///< spawns its first entities
    stoa_scene_hook *on_unmount;           ///< runs while they are still alive
    const stoa_listener *const *listeners; ///< hear the events that reach a load
    void *user;                            ///< see stoa_user()
    const char *map;                       ///< the file that STOA_LEVEL names
    const char *level;                     ///< which level of an LDtk project that is; by default the first
    const stoa_asset *file_;               // the scene file that the build makes of it
} stoa_scene;

/// Declares a scene: `STOA_SCENE(Cave, .prefabs = STOA_LIST(Orc), .on_mount = fill_cave);`
#define STOA_SCENE(...)                                                    \
    STOA_NOTED_("scene", STOA_FIRST_(__VA_ARGS__), __VA_ARGS__);           \
    STOA_SHARED_ const stoa_scene STOA_DESC_(STOA_FIRST_(__VA_ARGS__)) = { \
        .name = STOA_TEXT_(STOA_FIRST_(__VA_ARGS__)), STOA_OPTIONS_(__VA_ARGS__)}

/// Loads and mounts a scene. `state` is the load's first state, or null for the default. Returns zero if it can't.
/// If its assets are not in, the load has only its state for now, and mounts as the first step opens once they are.
stoa_scene_id stoa_load_scene(stoa_world *world, const stoa_scene *scene, const void *state);
/// The same, by name and with the default state: `stoa_load(world, Cave)`.
#define stoa_load(world, scene) stoa_load_scene(world, STOA_REF(scene), NULL)

/// Runs the scene's unmount hook, then destroys its entities and ends its systems and coroutines. The next settle
/// returns its pages. Unloading it again does nothing.
void stoa_unload_scene(stoa_world *world, stoa_scene_id scene);

/// Stops or restarts time for one load, at once. While it is paused, its fixed systems don't run, the game's pass over
/// its entities, and its clock, behaviours, coroutines, timelines and bodies wait. It is still drawn, and handles,
/// passes and events reach it.
void stoa_pause_scene(stoa_world *world, stoa_scene_id scene, bool paused);

/// A load's own clock, for its timers: stoa_time(), less the time that the load has spent paused.
/// A scene file's `time` starts it elsewhere.
double stoa_scene_time(const stoa_world *world, stoa_scene_id scene);

/// The same, for the scene that an entity is in. A stale handle gives stoa_time().
double stoa_clock_of(const stoa_world *world, stoa_entity entity);

/// Whether the scene is loaded and paused.
bool stoa_scene_paused(const stoa_world *world, stoa_scene_id scene);

/// Whether the scene was loaded and has not been unloaded.
bool stoa_scene_loaded(const stoa_world *world, stoa_scene_id scene);

/// Whether the scene is loaded, and no longer waits for its assets.
bool stoa_scene_mounted(const stoa_world *world, stoa_scene_id scene);

/// The scene that was loaded next after `scene`, or zero. Start from STOA_WORLD_SCENE to list them all.
stoa_scene_id stoa_next_scene(const stoa_world *world, stoa_scene_id scene);

/// What a scene was loaded from. Null for STOA_WORLD_SCENE.
const stoa_scene *stoa_scene_declaration(stoa_world *world, stoa_scene_id scene);

/// The scene that an entity is in.
stoa_scene_id stoa_scene_of(stoa_world *world, stoa_entity entity);

/// The scene of whatever the running code is for: a chunk, a hook's or behaviour's entity, a scene's hook or system, or
/// a coroutine's owner. Otherwise, STOA_WORLD_SCENE. Spawns go here by default.
stoa_scene_id stoa_current_scene(const stoa_world *world);
