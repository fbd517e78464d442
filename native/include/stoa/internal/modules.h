// For a module that has declarations of its own, or takes part in each step, as input and assets do.
#pragma once

#include "stoa/internal/support.h"
#include "stoa/layers.h"

/// The description, while it is being written. Commas are put in as needed.
typedef struct stoa_json stoa_json;

/// What a bundle's `.module_` is told. Any of these may be null. A module keeps its state in its bundle's `.states`.
typedef struct stoa_module {
    /// Runs before a bundle's, component's or scene's parts are declared, and with `done` after. It declares the parts
    /// that are the module's. False, after stoa_raise(), refuses the declaration.
    bool (*declare)(stoa_world *world, stoa_sort sort, const void *desc, bool done);
    /// Adds members to the description.
    void (*describe)(stoa_world *world, stoa_json *json);

    /// Asks the host for what the declarations so far need. It runs before the start, and after later declarations.
    stoa_world_hook *request;
    /// Whether the host has yet to answer. The start waits for that, and so do the steps that the page asks for.
    bool (*waits)(const stoa_world *world);
    /// A scene is being loaded or preloaded, or with `hold` false, no longer.
    void (*hold_scene)(stoa_world *world, const stoa_scene *scene, bool hold);
    /// Whether a scene that is held can mount.
    bool (*scene_ready)(const stoa_world *world, const stoa_scene *scene);
    /// A scene file names a row of a table. `scene` is null for a template, or for a scene that only the file has.
    void (*use_row)(stoa_world *world, const stoa_scene *scene, const stoa_kind *table, uint32_t row);

    /// Before any of the game's code runs.
    stoa_world_hook *on_start;
    /// As a step opens: after the host's input, and before the commands. True if a scene may have become ready.
    bool (*on_open)(stoa_world *world);
    /// After the step's commands, and before its coroutines.
    stoa_world_hook *on_step;

    /// A checkpoint takes a module's state back, but not the host's devices, files or speakers. So these two run round
    /// a restore. The first notes how things stand in `memo`, and the second brings the two sides together again.
    void (*before_restore)(stoa_world *world, void *memo);
    void (*after_restore)(stoa_world *world, const void *memo, bool by_game);
    size_t memo_size;
} stoa_module;

/// A state of the whole game, or null if it is not declared. Unlike stoa_state(), this does not guard it from writes.
void *stoa_module_state(const stoa_world *world, const stoa_kind *kind);

/// As stoa_may_change(), for what only a fixed system, a command, a coroutine or a hook may do.
bool stoa_may_reshape(stoa_world *world, const char *action);

/// The phase of the running system, or zero.
stoa_phase stoa_current_phase(const stoa_world *world);

/// From `on_step`, runs a task that errors will call `name`, with `user` as its stoa_user(), and then settles.
void stoa_run_task(stoa_world *world, const char *name, stoa_world_hook *task, void *user);

/// From `declare`, declares a bundle or an event that the module's declaration needs.
bool stoa_declare_part(stoa_world *world, stoa_sort sort, const void *desc);

/// From `declare`, declares a descriptor that stands for a new row of a sealed table, as an asset does. Its first
/// member is its name. The world keeps both pointers. Returns the row's index, or zero.
uint16_t stoa_declare_row(stoa_world *world, const stoa_kind *table, const void *desc, const void *row);
/// The index of the row that a descriptor stands for, or zero.
uint16_t stoa_declared_row(const stoa_world *world, const void *desc);

/// Raises UNDECLARED, and names the list that lacks it. `sort` is a word such as "action".
void stoa_undeclared(stoa_world *world, const char *sort, const char *name);

/// Leaves an allocation out of checkpoints, and returns it. Only a transient state may point to it. Null is ignored.
void *stoa_exclude(stoa_world *world, void *memory);
/// Memory for a library that can't be refused, which stoa_charge() has paid for. Checkpoints copy it like any other.
void *stoa_allocate_prepaid(stoa_world *world, size_t size);

/// From `after_restore`, runs one of the module's input commands as if the host had sent it.
void stoa_feed_input(stoa_world *world, const stoa_command *command, const void *args);

/// Asks the host to load or to unload what has this id. False if it is a host that loads nothing.
bool stoa_post_load(stoa_world *world, bool load, uint32_t id, uint32_t ticket);

/// Opens an object or an array, given "{" or "[". In each of these calls, `key` is null inside an array.
void stoa_json_open(stoa_json *json, const char *key, const char *bracket);
/// Closes one, given "}" or "]".
void stoa_json_close(stoa_json *json, const char *bracket);
/// Writes a string, or null.
void stoa_json_string(stoa_json *json, const char *key, const char *text);
/// Writes a number.
void stoa_json_number(stoa_json *json, const char *key, double number);
/// Writes true or false.
void stoa_json_bool(stoa_json *json, const char *key, bool value);
