// Scene files: scenes and templates as JSON, which the page reads and the simulation instantiates.
//
// A file's scene gives its entities and systems to the STOA_SCENE of the same name, if there is one. They are mounted
// before that scene's own `on_mount`. Any other name becomes a new scene.
#pragma once

#include "stoa/assets.h"
#include "stoa/entities.h"
#include "stoa/world.h"

/// Lets the page load scene files. A game that lists a STOA_SCENE_FILE has it already.
STOA_EXTERN_BUNDLE(stoa_scene_files);

/// Declares a file to list under the game's `.assets`: `STOA_SCENE_FILE(level, "level.scene.json");`
/// It is in before the game starts, and its `firstScene`, if it names one, loads after the game's `.first_scene`.
#define STOA_SCENE_FILE(asset, path) STOA_ASSET_(asset, scene, path, .declares = STOA_REF(stoa_scene_files))

/// The scene of this name, from C or from a file, for stoa_load_scene(). An unknown name is an error, and gives null.
const stoa_scene *stoa_find_scene(stoa_world *world, const char *name);

/// Spawns a template of a shipped file, with its children, and returns its root: all of it, or nothing and zero.
/// `desc` may be null, and has no `.prefab`. Its name and values win over the template's.
stoa_entity stoa_spawn_from_template(stoa_world *world, const char *name, const stoa_spawn_desc *desc);
/// The same, from options: `stoa_spawn_template(world, "Crate", .values = STOA_VALUES((Transform.x, 3)))`.
#define stoa_spawn_template(world, ...)                       \
    stoa_spawn_from_template(world, STOA_FIRST_(__VA_ARGS__), \
                             &(stoa_spawn_desc){.prefab = NULL, STOA_REST_(__VA_ARGS__)})
