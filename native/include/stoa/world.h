// The game and its bundles, and the time and memory of the world that runs it.
#pragma once

#include "stoa/coroutines.h"
#include "stoa/errors.h"
#include "stoa/events.h"
#include "stoa/messages.h"
#include "stoa/scenes.h"
#include "stoa/systems.h"

/// A set of declarations. What a listed declaration refers to comes with it, and listing a thing twice is harmless.
struct stoa_bundle {
    const stoa_bundle *const *bundles; ///< declared before the rest
    const stoa_kind *const *kinds;     ///< those that nothing else refers to
    const stoa_kind *const *states;    ///< game-wide; see stoa_state()
    const stoa_asset *const *assets;   ///< held for the whole game
    const stoa_component *const *components;
    const stoa_component *const *prefabs;
    const stoa_query *const *queries; ///< and passes
    const stoa_system *const *systems;
    const stoa_system *const *scene_systems; ///< run only for the loads whose scene files list them
    const stoa_action *const *actions;
    const stoa_command *const *commands;
    const stoa_channel *const *channels;
    const stoa_event *const *events;
    const stoa_listener *const *listeners;
    const stoa_behaviour *const *behaviours;
    const stoa_coroutine *const *coroutines;
    const stoa_scene *const *scenes;
    stoa_world_hook *on_start; ///< when the game starts, before its first scene loads
    stoa_world_hook *on_stop;  ///< when it stops, while all is still alive

    // These are read from the game's own bundle only.
    const stoa_scene *first_scene;
    uint32_t steps_per_second; ///< by default 60
    uint32_t max_steps;        ///< in one advance, by default 5; time beyond them is dropped and counted

    /// Any bundle's, once its lists are declared. It may only add rows to tables, which scene files can then name.
    stoa_world_hook *on_declare;
    void *user; ///< see stoa_user()

    stoa_world_hook *on_restore; ///< after the game has restored a checkpoint; it may do what a command could
    /// After a save has been loaded, with the `.save_version` that it was made with. It may do what a command could.
    void (*on_load)(stoa_world *world, uint32_t version);

    // These too are read from the game's own bundle only.
    const char *id;        ///< tells its saves and slots from those of other games; by default, the game's name
    uint32_t save_version; ///< raise it when `on_load` must mend older saves; a save of a higher one is refused
    const struct stoa_rename *renames; ///< see STOA_RENAMES

    const char *name_;
    const struct stoa_module *module_;
};

/// Declares the game, once in a program: `STOA_GAME(.bundles = STOA_LIST(stoa_2d), .systems = STOA_LIST(fall));`
#define STOA_GAME(...) const stoa_bundle stoa_game = {.name_ = STOA_GAME_NAME_, __VA_ARGS__}
/// What STOA_GAME declared.
extern const stoa_bundle stoa_game;

/// Declares a bundle, which a game adds through `.bundles`.
#define STOA_BUNDLE(bundle, ...) const stoa_bundle STOA_DESC_(bundle) = {__VA_ARGS__}
/// Lets other files name a bundle.
#define STOA_EXTERN_BUNDLE(bundle) extern const stoa_bundle STOA_DESC_(bundle)

/// Adds declarations to a world, but not from inside a system. If one is wrong, those before it stay declared,
/// with their systems switched off.
bool stoa_declare(stoa_world *world, const stoa_bundle *bundle);

/// What a declaration declares.
typedef enum stoa_sort {
    STOA_SORT_KIND,
    STOA_SORT_COMPONENT, ///< or a prefab
    STOA_SORT_COLUMN,
    STOA_SORT_QUERY,
    STOA_SORT_SYSTEM,
    STOA_SORT_COMMAND,
    STOA_SORT_CHANNEL,
    STOA_SORT_EVENT,
    STOA_SORT_BEHAVIOUR,
    STOA_SORT_COROUTINE,
    STOA_SORT_SCENE,
    STOA_SORT_BUNDLE,
    STOA_SORT_ROW, ///< something that stands for a row of a table, as an asset does
    STOA_SORT_COUNT
} stoa_sort;

/// The descriptor that was declared under a name, or null. A column's name is like "Health.hp".
///
/// To refer to a component, event, channel, behaviour, coroutine, scene, asset or action, that descriptor is not
/// needed: any other of the same name will do, also one that has nothing but the name.
const void *stoa_find_declaration(const stoa_world *world, stoa_sort sort, const char *name);

/// In any callback, the `user` of the descriptor that gave it. So one function can serve many declarations.
void *stoa_user(const stoa_world *world);

/// The number of the step that is running or ran last. Commands and coroutines run before it goes up.
uint32_t stoa_tick(const stoa_world *world);

/// The game's simulated seconds: the tick times the length of a step. A scene's timers use stoa_scene_time().
double stoa_time(const stoa_world *world);

/// The length of a step in seconds. In presentation it is the wall-clock delta, and in a late system outside a step, 0.
float stoa_dt(const stoa_world *world);

/// Memory for objects and scratch, aligned to 16 bytes. Failure is a coded error, and gives null.
void *stoa_allocate(stoa_world *world, size_t size);
/// Frees what stoa_allocate() gave. Null is ignored.
void stoa_release(stoa_world *world, void *memory);

// stoa_add_game() defines this.
#ifndef STOA_GAME_NAME_
#define STOA_GAME_NAME_ "game"
#endif
