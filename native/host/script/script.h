// What a TypeScript game stands on. web/api/game writes the descriptors that the C macros would, and calls the public
// API. This adds the way back, from a descriptor's function pointers to JavaScript, and what JavaScript can't call.
#pragma once

#include "stoa/2d.h"

/// The C types of callbacks, as wasm tells them apart. A pointer is a number to it.
typedef enum stoa_script_signature {
    STOA_TAKES_WORLD,  ///< stoa_world_hook
    STOA_TAKES_ONE,    ///< and a number, as stoa_scene_hook and stoa_chunk_body do
    STOA_TAKES_TWO,    ///< and two, as a listener does
    STOA_TAKES_ENTITY, ///< stoa_entity_hook
    STOA_TESTS_ENTITY, ///< a query's `where`
    STOA_GIVES_ENTITY, ///< a query's `target`
    STOA_SIGNATURE_COUNT
} stoa_script_signature;

enum {
    STOA_CALLBACK_SLOTS = 4, ///< the callbacks of one signature that one descriptor can have
};

/// The script's callbacks are numbered, and these come first.
typedef enum stoa_script_call {
    STOA_CALL_DECLARE,  ///< is given the world, once its declarations are in
    STOA_CALL_ANNOTATE, ///< is given an error's code and its cause, which it may lengthen, and returns a cure or null
    STOA_CALL_WATCH,    ///< looks for state outside the world, and returns the steps until it is to look again
    STOA_CALL_OVERLAP,  ///< is given two stoa_grid_hit
    STOA_CALL_COUNT
} stoa_script_call;

/// The function at `i`, which is `signature * STOA_CALLBACK_SLOTS + slot`, makes the call numbered stoa_user() + i.
extern void (*const stoa_script_callbacks[STOA_SIGNATURE_COUNT][STOA_CALLBACK_SLOTS])(void);

/// For a timeline's `sample_atlas`.
extern void (*const stoa_script_sample_atlas)(void);

/// The last of a script's bundles.
STOA_EXTERN_BUNDLE(stoa_script);

/// The descriptor of something that the engine or the game's C declares, or null. Only before stoa_sim_create().
const void *stoa_script_find(stoa_sort sort, const char *name);
/// Lets it find what one of the engine's bundles has, other than stoa_2d.
void stoa_script_include(const stoa_bundle *bundle);
/// Frees what stoa_script_find() needed.
void stoa_script_finish(void);

/// As stoa_raise() and stoa_log(), with text that is no format.
void stoa_script_raise(stoa_world *world, stoa_code code, const char *cause);
void stoa_script_log(stoa_world *world, const char *line);
void stoa_script_refuse(stoa_world *world, const char *why);
/// Ends the simulation with an error.
void stoa_script_fail(stoa_code code, const char *cause);

/// The name of a table's row, or "".
const char *stoa_script_row_name(stoa_world *world, const stoa_kind *table, uint32_t row);

// These pass an entity as two numbers, since a BigInt would be garbage.

/// As stoa_spawn_entity().
void stoa_script_spawn(stoa_world *world, const stoa_spawn_desc *desc, stoa_entity *spawned);
/// A column's pending value or, while a walk holds the column, its settled one. It lasts until the next call.
const void *stoa_script_read(stoa_world *world, uint32_t slot, uint32_t generation, const stoa_field *column);
/// As stoa_set_cell().
void stoa_script_write(stoa_world *world, uint32_t slot, uint32_t generation, const stoa_field *column,
                       const void *value);
/// As stoa_destroy().
void stoa_script_destroy(stoa_world *world, uint32_t slot, uint32_t generation);

/// A script never sees a page, which may be published or reused while it still has an array. It works on copies.
typedef struct stoa_script_term {
    void *rows; ///< room for a chunk, with a byte for each bit-packed value and a double for each entity
    const stoa_kind *kind;
    stoa_access access;
} stoa_script_term;

/// Copies a chunk's columns to the terms' rows. `terms` ends with a zeroed one.
void stoa_script_gather(const stoa_script_term *terms, const stoa_chunk *it);
/// Copies back those that are written.
void stoa_script_scatter(const stoa_script_term *terms, const stoa_chunk *it);

/// As stoa_grid_pairs(), with STOA_CALL_OVERLAP for its `visit`.
void stoa_script_pairs(stoa_world *world, stoa_grid_filter first, stoa_grid_filter second);
