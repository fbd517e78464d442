// What the simulation shares with the page: snapshots, and the rings that carry messages.
//
// The world's thread writes, and one other thread reads, and neither ever waits. Every structure here is reflected in
// the description, so a reader in another language needs no offsets of its own.
#pragma once

#include "stoa/host.h"

enum {
    STOA_BLOCK_ENTITIES = 1024, ///< entities in a block of stoa_snapshot's `locations` or `nodes`
    STOA_ROW_BITS = 12,         ///< a location is a chunk's index, shifted left by this, plus a row
    STOA_HISTORY_TICKS = 3600,  ///< how far back a history can reach
    STOA_SNAPSHOT_NEW = 1,      ///< added to stoa_link's `middle` until the reader takes it
};

/// An archetype. Components and columns are given by their index in the description.
STOA_STRUCT(stoa_archetype_view, (i32, prefab),            // or -1
            (u32, component_count), (pointer, components), // u32s, ascending; the prefab is among them
            (u32, column_count), (pointer, columns));      // u32s

/// A chunk. `pages` holds a pointer to its entities, then one for each column of its archetype. An unused chunk has a
/// count of zero.
STOA_STRUCT(stoa_chunk_view, (u32, count), (u32, capacity), (u32, archetype), (u32, scene), (u32, depth),
            (pointer, pages));

/// An entity's place in the hierarchy, as slot indices with zero for none, and its name, or null. It is `made` if it
/// came to its parent while that was mounting, as the children of prefabs and hooks do.
/// In a game with scene files, what a mount hook spawns has a `serial`, which counts
/// from one, and the `maker` that was mounting, or null for a system.
STOA_STRUCT(stoa_node_view, (u32, parent), (u32, first_child), (u32, last_child), (u32, previous), (u32, next),
            (bool, made), (string, name), (u32, serial), (entity, maker));

/// A loaded scene. `scene` is its index in the description, or -1 for the world's own. `time` is its clock.
STOA_STRUCT(stoa_scene_view, (u32, id), (i32, scene), (bool, paused), (f64, time));

/// A system, for one load if a scene lists it. `ms` and `rows` are of the last advance; `ms` only while profiling.
STOA_STRUCT(stoa_system_view, (u32, system), (u32, scene), (bool, enabled), (u32, rows), (f64, ms));

/// Which list of the description a stoa_state_view's `index` is into.
STOA_ENUM(stoa_role, channel, state, behaviour, coroutine);

/// A value outside any column. `options` is a behaviour's; `entity` owns a behaviour or a coroutine.
STOA_STRUCT(stoa_state_view, (stoa_role, role), (u32, index), (u32, scene), (entity, entity), (pointer, value),
            (pointer, options));

/// What stoa_buffer() wrote.
STOA_STRUCT(stoa_buffer_view, (string, name), (pointer, data), (u32, size));

/// The last advance. Each phase's time includes its settle.
STOA_STRUCT(stoa_stats, (f64, advance_ms), (f64, commands_ms), (f64, fixed_ms), (f64, late_ms), (f64, presentation_ms),
            (f64, publish_ms), (u32, steps), (u32, dropped_steps), (u32, total_dropped_steps),
            (u32, pages_copied),             // taken to write to in place of another
            (u32, pages), (f64, page_bytes), // in use, by the world or by snapshots
            (f64, memory_bytes));            // all that the world holds

/// Whether a filter is waiting to pause the world, or else the entity and the tick at which one did.
STOA_STRUCT(stoa_breakpoint_view, (bool, armed), (entity, entity), (u32, tick));

/// The recent snapshots that the world keeps, once stoaKeepHistory has given it a budget. `moments` holds
/// STOA_HISTORY_TICKS atomic pointers, of which number `tick % STOA_HISTORY_TICKS` is that tick's snapshot, or null.
/// The world may drop one at any time, so reach them with stoa_snapshot_retain_kept().
STOA_STRUCT(stoa_history_view, (pointer, moments), (u32, length), (u32, first_tick), (u32, count),
            (f64, bytes),   // of their directories, their buffers, and the pages that the world has since replaced
            (f64, budget)); // what was asked for, or less if memory is short

/// One tick of the world. Nothing that it names changes while the reader has it, with one exception: a world that has
/// no other memory sets `emptied`, and then takes back the pages of its chunks, locations and nodes.
///
/// To find an entity, take its slot's entry in `locations`. It is in the snapshot if that entry's block exists, its
/// chunk and row are in range, and the chunk's entity in that row is the same number.
STOA_STRUCT(stoa_snapshot, (u64, sequence), (u32, tick), (bool, paused), (bool, profiling),
            (u32, retained), // atomic; see stoa_snapshot_retain()
            (u32, emptied),  // atomic
            (f64, step_seconds), (f64, time_scale),
            (f64, lag_seconds), // simulated time that was bought but not yet stepped
            (string, description), (u32, description_version), (u32, entity_count), (u32, archetype_count),
            (pointer, archetypes),                    // pointers to stoa_archetype_view
            (pointer, pages_copied),                  // a u32 for each archetype: since the last step began
            (u32, chunk_count), (pointer, chunks),    // stoa_chunk_view
            (u32, block_count), (pointer, locations), // pointers to blocks of u32, or null
            (pointer, nodes),                         // pointers to blocks of stoa_node_view, or null
            (u32, scene_count), (pointer, scenes),    // stoa_scene_view, in the order of loading
            (u32, system_count), (pointer, systems),  // stoa_system_view, in the order of running
            (u32, state_count), (pointer, states),    // stoa_state_view; channels come first, in order
            (u32, buffer_count), (pointer, buffers),  // stoa_buffer_view
            (stoa_stats, stats), (stoa_breakpoint_view, breakpoint), (stoa_history_view, history));

/// A queue of bytes with one writer and one reader. `head` and `tail` are atomic counts of the bytes written and read,
/// which wrap at 2^32, and byte n lies at `bytes[n % capacity]`. A record is a stoa_message and then its payload,
/// with no padding, and may wrap around the end.
STOA_STRUCT(stoa_ring, (u32, head), (u32, tail), (u32, capacity), (pointer, bytes));

/// What a message is. A reply or a failure answers the command with the same serial. `load` and `unload` have no
/// payload: their topic is an asset's id, and their serial the ticket that stoaAssetIn must repeat. Nor has `journal`:
/// its topic is a stoa_journal_event, and its serial the tick.
STOA_ENUM(stoa_message_type, command, reply, failure, error, log, event, load, unload, journal);

/// The head of a record. The payload is one value in its C layout, in which a string or bytes has, in place of its
/// pointer, an offset from the payload's start to data that follows the value. Strings end with a zero byte.
STOA_STRUCT(stoa_message, (u32, size),               // of the payload
            (stoa_message_type, type), (u32, topic), // the index of the command or event in the description
            (u32, serial),                           // the sender's, which the answer repeats
            (u64, sequence));                        // going out: the first snapshot that shows its effects

/// The payload of a failure, error or log. `code` is a stoa_code's name, or "" in a log. A fatal error has halted the
/// world, which will publish and answer no more.
STOA_STRUCT(stoa_report, (string, code), (string, text), (string, system), (u32, tick), (bool, fatal));

/// An entry of a journal: one byte, and then what is said here, with no padding. Recordings store these numbers.
typedef enum stoa_act {
    STOA_ACT_INPUT,        ///< then a u32 topic, a u32 size, and the payload
    STOA_ACT_COMMAND,      ///< the same
    STOA_ACT_CHECK,        ///< then the state hash, a u64
    STOA_ACT_WAIT,         ///< the world could not start yet
    STOA_ACT_OPEN,         ///< a step opened
    STOA_ACT_STEP,         ///< and ran
    STOA_ACT_LATE,         ///< the late systems ran outside a step
    STOA_ACT_COMMAND_LATE, ///< the same, as the end of a command
} stoa_act;

/// A recording that is being made or played. The host fills it in before the world starts, and owns `bytes`.
///
/// To record, set `recording`, a `capacity` of at least 9 and an `interval` of at least 1. Each act is written before
/// it is done, so a crash is in the journal too. To replay, set `replaying`; the world waits to start until `length`
/// is set. It then reads no input, and refuses all but passive commands, until the command stoaGoLive.
STOA_STRUCT(stoa_journal, (pointer, bytes), (u32, capacity), (bool, recording), (bool, replaying), (bool, diverged),
            (u32, interval),   // recording: the ticks between checks
            (u32, length),     // atomic: of the acts
            (u32, checked),    // atomic, recording: the length after the last check
            (u32, played),     // replaying: the length of the acts so far
            (u32, steps),      // replaying: how many of those were steps
            (u32, last_tick)); // replaying: the count of all its steps

/// Recording has stopped for lack of room; or a replay has paused, at its first failed check or at its end.
STOA_ENUM(stoa_journal_event, full, diverged, ended);

/// All that the two threads share, apart from the snapshots.
STOA_STRUCT(stoa_link, (pointer, middle), // atomic: a snapshot's address, perhaps plus STOA_SNAPSHOT_NEW, or null
            (pointer, sought),            // atomic: a kept snapshot that the reader is about to retain, or null
            (stoa_ring, commands), (stoa_ring, input), (stoa_ring, outbox), (stoa_journal, journal),
            (u32, heartbeat),    // atomic: grows with each step, command and advance
            (u32, tick),         // atomic: of the running step
            (string, activity)); // atomic: the name of the running system, command or coroutine, or null

/// The world's link, which stays where it is.
stoa_link *stoa_world_link(stoa_world *world);

/// The game's declarations as JSON; docs/architecture.md has its shape. It lasts until the next declaration or publish.
/// Null if there is no memory for it.
const char *stoa_describe(stoa_world *world);

/// The index of a command in the description, or -1.
int32_t stoa_command_topic(const stoa_world *world, const char *name);

/// The reader's swap. `held` is what the last call returned, or null at first. If `middle` is marked as new, this
/// exchanges it for `held`, which may not be used again, and returns it. Otherwise it returns `held`.
const stoa_snapshot *stoa_snapshot_take(stoa_link *link, const stoa_snapshot *held);

/// Keeps the held snapshot, and its pages, beyond the next swap, by adding one to `retained`.
void stoa_snapshot_retain(const stoa_snapshot *snapshot);
/// Retains and returns the snapshot of a tick in the held snapshot's history, or returns null if it is not kept.
const stoa_snapshot *stoa_snapshot_retain_kept(stoa_link *link, const stoa_snapshot *held, uint32_t tick);
/// Undoes one stoa_snapshot_retain(). The world frees the snapshot at a later publish.
void stoa_snapshot_release(const stoa_snapshot *snapshot);

/// Copies an entity's value out of a snapshot; `column` is an index in the description. False if it has none,
/// or `kind` is not the column's.
bool stoa_snapshot_read(const stoa_snapshot *snapshot, stoa_entity entity, uint32_t column, const stoa_kind *kind,
                        void *value);

/// A column's index in the description, or -1.
int32_t stoa_column_index(const stoa_world *world, const stoa_field *column);

/// Appends a record, or returns false if there is no room for it now.
bool stoa_ring_write(stoa_ring *ring, const stoa_message *message, const void *payload);

/// Takes the next record, or returns false if there is none. `payload` must have room for the ring's capacity.
bool stoa_ring_read(stoa_ring *ring, stoa_message *message, void *payload);
