// Handles, limits and the conventions that every other header follows.
//
// Everything is declared with a descriptor struct in which zero means default. A list in a descriptor ends with a
// null pointer or a zeroed entry, and a null list is empty. The world keeps the descriptors that are declared, so they
// must outlive it. The STOA_ macros write such descriptors as constant data. A declaration is known by its name: see
// stoa_find_declaration(). A descriptor that has callbacks has a `user` pointer for them: see stoa_user().
//
// Components, prefabs, assets, kinds, channels, events, scenes and behaviours may be declared in a header: a name means
// one thing in the whole game, and two different declarations of it fail the build. Declarations that have a body are
// private to their file; share them through a bundle.
#pragma once

#include "stoa/internal/preprocessor.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// A simulation. Worlds share nothing, and each belongs to one thread at a time.
typedef struct stoa_world stoa_world;

/// An entity: a slot index in the low 32 bits, and the slot's generation in the next 21. Zero is null. The handle
/// of a destroyed entity never names another.
typedef uint64_t stoa_entity;

/// One load of a scene. Zero is null, and handles are never reused.
typedef uint32_t stoa_scene_id;

/// The scene that is always loaded. It holds the entities that belong to no other.
#define STOA_WORLD_SCENE ((stoa_scene_id)1)

typedef struct stoa_action stoa_action;
typedef struct stoa_asset stoa_asset;
typedef struct stoa_behaviour stoa_behaviour;
typedef struct stoa_bundle stoa_bundle;
typedef struct stoa_component stoa_component;
typedef struct stoa_field stoa_field;
typedef struct stoa_kind stoa_kind;
typedef struct stoa_listener stoa_listener;
typedef struct stoa_spawn_desc stoa_spawn_desc;
typedef struct stoa_system stoa_system;

/// Game code that is told about an entity.
typedef void stoa_entity_hook(stoa_world *world, stoa_entity entity);
/// Game code that is told about a loaded scene.
typedef void stoa_scene_hook(stoa_world *world, stoa_scene_id scene);
/// Game code that is told about the world.
typedef void stoa_world_hook(stoa_world *world);

/// Going past any of these is the error STOA_ERROR_LIMIT.
enum {
    STOA_MAX_ENTITIES = (1 << 24) - 1, ///< entities alive at once
    STOA_MAX_CELL_BYTES = 1024,        ///< one value of a column
    STOA_MAX_TERMS = 48,               ///< columns in one query
    STOA_MAX_NESTING = 64,             ///< hooks, listeners, passes and coroutines inside each other
    STOA_MAX_STRING_BYTES = 65535,     ///< one string, in UTF-8
    STOA_MAX_TABLE_ROWS = 65535,       ///< rows in one STOA_TABLE
    STOA_MAX_FRAMES = 16384,           ///< frames in one grid or atlas
    STOA_MAX_BUFFERS = 8,              ///< buffers in one snapshot
};

/// The descriptor that a STOA_ macro declared under `name`.
#define STOA_REF(name) (&STOA_DESC_(name))

/// A list of up to 48 declarations of one sort: `.has = STOA_LIST(Transform, Sprite)`.
#define STOA_LIST(...) \
    ((__typeof__(STOA_DESC_(STOA_FIRST_(__VA_ARGS__))) *const[]){STOA_MAP_(STOA_LIST_ITEM_, ~, __VA_ARGS__) NULL})
#define STOA_LIST_ITEM_(unused, name) STOA_REF(name),

/// A system, listener or command that the game can't reach through any list fails the build. This says that it is
/// meant, of one of them or of a whole bundle: `STOA_UNLISTED(draw_hitboxes);`
#define STOA_UNLISTED(name) __attribute__((used)) static const void *const stoa_unlisted_##name = STOA_REF(name)

/// A list of strings: `.after = STOA_NAMES("steer", "fall")`.
#define STOA_NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

/// Lets a system, query, listener, command or coroutine be named above its declaration:
/// `STOA_AHEAD(stoa_listener, take_hit);`
#define STOA_AHEAD(type, name) static const type STOA_DESC_(name)
