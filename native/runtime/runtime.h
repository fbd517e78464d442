// The runtime makes a game of the core: it has the clock, the messages, scenes, scripts and the journal.
#pragma once

#include "core/core.h"

enum {
    STOA_RECENT_ERRORS = 16,
    STOA_RING_BYTES = 1 << 18,
    STOA_INPUT_RING_BYTES = 1 << 14,
};

typedef struct stoa_scene_record {
    stoa_record is;
    struct stoa_plan *plan; ///< what a scene file gives it, or null
    bool preloaded;
} stoa_scene_record;

/// The sort of declaration that names a resource. A state goes by its kind.
static inline stoa_sort stoa_sort_of_role(stoa_role role) {
    return role == stoa_role_state       ? STOA_SORT_KIND
           : role == stoa_role_channel   ? STOA_SORT_CHANNEL
           : role == stoa_role_behaviour ? STOA_SORT_BEHAVIOUR
                                         : STOA_SORT_COROUTINE;
}

/// A behaviour on an entity.
typedef struct stoa_actor_resource {
    stoa_resource is;
    stoa_actor actor;
} stoa_actor_resource;

static inline const stoa_actor *stoa_actor_of(const stoa_resource *resource) {
    return &((const stoa_actor_resource *)resource)->actor;
}

/// A running coroutine.
typedef struct stoa_routine {
    stoa_resource is;
    stoa_coroutine_call frame;
    stoa_coroutine_id outer, nested;
    uint64_t wake; ///< the step that it resumes in
    bool waiting, running;
} stoa_routine;

/// How the runtime reaches the code for scene files, which only the games that use them link.
typedef struct stoa_file_hooks {
    bool (*mount)(stoa_world *world, stoa_load *load);
    void (*adjust_options)(stoa_world *world, stoa_resource *actor);
    stoa_world_hook *start, *free;
} stoa_file_hooks;

typedef struct stoa_filter stoa_filter;

/// The command that is running.
typedef struct stoa_call {
    const stoa_command *command;
    stoa_message message;
    bool replied, deferred;
    bool raised; ///< its error came from stoa_raise(), which has seen to its report
    bool edit;   ///< its errors are the page's own, and are not reported, unless they come from the game's hooks
    stoa_error error;
} stoa_call;

/// The part of the runtime that checkpoints take back.
typedef struct stoa_runtime_state {
    STOA_VECTOR(const stoa_module *) modules;
    stoa_file_hooks *files; ///< null until a scene file comes
    /// Announces a load in a game that links scene files, and else is null.
    bool (*note_spawns)(stoa_world *world, stoa_load *load);
    stoa_coroutine_id last_coroutine;
    bool opened; ///< the modules have taken the input of the next step
} stoa_runtime_state;

typedef struct stoa_runtime {
    stoa_runtime_state state;
    const stoa_bundle *game;
    bool host_loads;       ///< it answers `load` messages
    bool opening;          ///< in the part of a step before the tick goes up
    bool stepping_modules; ///< in a module's `on_step`, and in no task of it
    stoa_journal *source;  ///< where acts are played from: the link's journal, unless the world is running steps again
    struct stoa_saves *saves;
    bool catching_up; ///< a save was loaded, and time stands still until the host has loaded what that needs

    // The clock.
    uint32_t max_steps;
    double lag, time_scale;
    bool paused, suspended;
    uint32_t manual_steps, manual_serial;
    stoa_filter *filter; ///< that pauses the world when it matches, or null
    stoa_breakpoint_view breakpoint;

    // Messages.
    stoa_call *call;
    uint8_t *inbox;
    stoa_byte_vector reply, encoded, backlog;
    uint32_t dropped_logs;
    struct {
        stoa_code code;
        const char *activity;
        uint32_t tick;
    } recent_errors[STOA_RECENT_ERRORS];
    uint32_t recent_error_count;
} stoa_runtime;

/// Loops over the modules that have a hook.
#define STOA_FOR_MODULES(world, hook)                                                                              \
    for (uint32_t module_at = 0; module_at < (world)->runtime->state.modules.count; module_at++)                   \
        for (const stoa_module *module = (world)->runtime->state.modules.items[module_at]; module && module->hook; \
             module = NULL)

// world.c

/// As stoa_world_create(). `built_in` is declared before the game.
STOA_COLD stoa_world *stoa_runtime_create(const stoa_world_desc *desc, const stoa_bundle *built_in, stoa_error *error);

// declarations.c

/// The `declare` and `describe` of stoa_hooks.
STOA_COLD bool stoa_runtime_declare(stoa_world *world, stoa_sort sort, const void *desc, bool done);
STOA_COLD void stoa_runtime_describe(stoa_json *json);

/// What tells the game's saves from those of others.
const char *stoa_game_id(const stoa_world *world);

// modules.c

void stoa_modules_request(stoa_world *world);
bool stoa_modules_wait(const stoa_world *world);
void stoa_modules_hold(stoa_world *world, const stoa_scene *scene, bool hold);
/// Asks for what the start needs, and returns whether it is in.
STOA_COLD bool stoa_modules_ready_to_start(stoa_world *world);

// advance.c

/// Settles, runs the late systems outside a step, and publishes.
void stoa_publish_start(stoa_world *world);

// messages/commands.c

/// The command that is running, which a parallel body knows nothing of.
static inline stoa_call *stoa_running_call(const stoa_world *world) {
    return world->work_item ? NULL : world->runtime->call;
}
/// Runs the replay's next act, if it is a message of this sort.
bool stoa_replay_message(stoa_world *world, bool input);
void stoa_run_input(stoa_world *world);
/// Runs the next command and settles. Returns it, or null if the message was not one.
const stoa_command *stoa_run_command(stoa_world *world);

// messages/wire.c

size_t stoa_wire_size(const stoa_kind *kind, const void *value);
/// `out` has stoa_wire_size() bytes.
void stoa_wire_write(const stoa_kind *kind, const void *value, uint8_t *out);
/// Replaces a vector's contents with an encoded value, or the kind's default given null.
bool stoa_wire_encode(stoa_world *world, const char *what, const stoa_kind *kind, const void *value,
                      stoa_byte_vector *out);
/// Turns a payload into a value in place, and checks it. Fails the running command if it is wrong.
bool stoa_wire_decode(stoa_world *world, const char *what, const stoa_kind *kind, uint8_t *payload, size_t size);

// messages/ring.c

uint32_t stoa_ring_used(const stoa_ring *ring);

// messages/outbox.c

/// Sends a message, or keeps it until there is room. If an answer can't be kept, the world halts.
void stoa_post(stoa_world *world, stoa_message message, const void *payload);
STOA_COLD void stoa_post_report(stoa_world *world, stoa_message message, stoa_code code, const char *text);
void stoa_outbox_flush(stoa_world *world);

// messages/reports.c

/// The `raise` of stoa_hooks.
STOA_COLD void stoa_report_error(stoa_world *world, stoa_code code, const char *format, va_list arguments);
/// Fails the running command, without telling the page's error listeners.
STOA_COLD void stoa_fail_command(stoa_world *world, stoa_code code, const char *format, ...) STOA_PRINTF_(3, 4);

// messages/controls.c

STOA_EXTERN_BUNDLE(stoa_controls);

// scenes/scenes.c

/// Gives a waiting load its systems and entities. If that fails, it ends the load.
bool stoa_load_mount(stoa_world *world, stoa_load *load);
/// Runs the scene's mount hook, and tells the systems of the load.
void stoa_load_announce(stoa_world *world, const stoa_load *load);
/// Declares a scene that has only a name, which need not be an identifier.
STOA_COLD stoa_scene_record *stoa_declare_bare_scene(stoa_world *world, const char *name);
/// A copy of a text that lasts as long as the world, or null.
STOA_COLD char *stoa_keep_text(stoa_world *world, const void *text, size_t length);
/// Mounts the loads that every module is now ready for.
void stoa_loads_mount_waiting(stoa_world *world);

// scripting/behaviours.c

extern const stoa_system stoa_behaviours_system;
/// Gives a behaviour to an entity that has a node and lacks it. No hook runs.
stoa_resource *stoa_actor_new(stoa_world *world, stoa_entity entity, const stoa_record *behaviour, const void *options);
/// The `mount` and `unmount` of stoa_hooks.
void stoa_actors_mount(stoa_world *world, stoa_entity entity, const stoa_component *prefab);
void stoa_actors_unmount(stoa_world *world, uint32_t slot);

// scripting/coroutines.c

/// Null unless it is running.
stoa_routine *stoa_find_routine(const stoa_world *world, stoa_coroutine_id id);
void stoa_coroutines_resume(stoa_world *world);
/// Ends those whose owners have gone.
void stoa_coroutines_prune(stoa_world *world);

// saves/checkpoints.c

STOA_EXTERN_BUNDLE(stoa_saving);
STOA_COLD bool stoa_saves_open(stoa_world *world, uint32_t check_restore);
STOA_COLD void stoa_saves_close(stoa_world *world);
/// Does what the game has asked for. The world must be settled, with no game code running.
void stoa_serve_requests(stoa_world *world);

// saves/keyframes.c

/// Notes an act, so that the steps since a keyframe can be run again.
void stoa_keyframes_note(stoa_world *world, stoa_act act, const void *head, const void *payload, uint32_t size);
/// At the end of a step: keeps a keyframe if one is due, and makes the check of stoa_world_desc.check_restore.
void stoa_keyframes_step(stoa_world *world);
/// Notes that the history will have the world as it stands.
void stoa_keyframes_publish(stoa_world *world);
/// The `shed` of stoa_hooks.
STOA_COLD bool stoa_keyframes_shed(stoa_world *world);

// journal/journal.c

/// While steps are run again, the page is told nothing.
static inline bool stoa_rerunning(const stoa_world *world) {
    return STOA_UNLIKELY(world->runtime->source != &world->link.journal);
}
static inline bool stoa_replaying(const stoa_world *world) {
    return STOA_UNLIKELY(world->runtime->source->replaying);
}
/// These three record, if the world is being recorded.
void stoa_journal_note(stoa_world *world, stoa_act act);
void stoa_journal_message(stoa_world *world, const stoa_message *message, const void *payload, bool input);
uint64_t stoa_journal_hash(stoa_world *world);
/// These three take the replay's next act, if it is of their sort.
bool stoa_journal_take(stoa_world *world, stoa_act act);
bool stoa_journal_take_message(stoa_world *world, stoa_message *message, bool input);
bool stoa_journal_take_check(stoa_world *world);
/// Passes over what is left of the replay, and pauses.
void stoa_journal_end(stoa_world *world);
/// Records or compares the hash, if the tick that has just been reached is a checked one.
void stoa_journal_check(stoa_world *world);
/// As stoa_modules_ready_to_start(), with the answers recorded or replayed.
bool stoa_journal_ready_to_start(stoa_world *world);

// debug/edits.c

STOA_EXTERN_BUNDLE(stoa_edits);

// debug/breakpoint.c

STOA_EXTERN_BUNDLE(stoa_breakpoints);
/// Pauses the world if its filter matches. The world must be settled.
void stoa_breakpoint_check(stoa_world *world);
STOA_COLD void stoa_breakpoint_clear(stoa_world *world);
