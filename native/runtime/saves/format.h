// The format of a save, and its writer and reader. docs/saves.md has the rules that games rely on.
//
// After the header, a number is an unsigned LEB128, a text ends with a zero byte, and a list is its count and then its
// items, unless it is said to end with an empty text or a zero. In order:
//
//   the game's id, its save version, the tick, the generator, and the counts of loads, made entities and coroutines
//   rows that were added to tables while the game ran; systems that were switched; scenes that are preloaded
//   loads, each with its systems
//   slots; archetypes, each with its columns and its tables; nodes, parents first; names
//   channels, behaviours, coroutines and states
//   up to the end, the baseline of each system that has one: its watched columns, and its rows
//
// Whatever was declared is known by its name. A kind is zero and its definition where it is first used, and after that
// its number. A value has the bytes that it has in memory, except that a string is a text, a nullable is a byte and
// then any value, a struct has no padding, and an object or a scratch is its size plus one as four bytes, and then what
// its `.save` gave. Every value takes at least a byte, so the work of reading is bounded by the size.
#pragma once

#include "saves.h"

enum {
    STOA_SAVE_FORMAT = 1,
};

typedef struct stoa_save_header {
    char magic[8];
    uint32_t format, size;
    uint64_t checksum; ///< of what follows
} stoa_save_header;

#define STOA_SAVE_MAGIC "STOASAVE"

/// How an archetype comes by a component.
enum {
    STOA_SAVED_OWN,
    STOA_SAVED_BROUGHT,
    STOA_SAVED_REMOVED,  ///< its prefab has it, and it does not
    STOA_SAVED_RELATION, ///< its entities are the pairs
};

uint64_t stoa_save_checksum(const uint8_t *bytes, size_t size);

/// Whether a value is saved as the bytes that it has in memory.
static inline bool stoa_is_scalar(stoa_form form) {
    return form <= STOA_FORM_TABLE && form != STOA_FORM_STRING;
}

// value_writing.c. After a failure, which has been raised, these do nothing.

typedef struct stoa_save_writer {
    stoa_world *world;
    stoa_byte_vector out;
    bool failed;
    uint32_t kind_count;
    uint32_t *kind_numbers; ///< by index, or zero
} stoa_save_writer;

/// Room for the next bytes, or null.
uint8_t *stoa_put_room(stoa_save_writer *writer, size_t size);
void stoa_put_number(stoa_save_writer *writer, uint64_t number);
STOA_COLD void stoa_put_bytes(stoa_save_writer *writer, const void *bytes, size_t size);
STOA_COLD void stoa_put_text(stoa_save_writer *writer, const char *text);
STOA_COLD void stoa_put_kind(stoa_save_writer *writer, const stoa_kind *kind);
STOA_COLD void stoa_put_value(stoa_save_writer *writer, const stoa_kind *kind, const void *value);

/// Its component's name, its own, and its kind.
STOA_COLD void stoa_put_column(stoa_save_writer *writer, const stoa_column_record *column);

// value_reading.c. After a failure, which has been raised, these give zeros and empty texts.

typedef struct stoa_saved_kind stoa_saved_kind;

/// A struct's member, an enum's value or a table's row.
typedef struct stoa_saved_member {
    const char *name;
    stoa_saved_kind *kind;
    int32_t index; ///< of its counterpart in `bound`, or -1
} stoa_saved_member;

struct stoa_saved_kind {
    stoa_kind is;           ///< its name, form, size and bits
    const stoa_kind *bound; ///< the kind that it was last read as
    stoa_saved_kind *element;
    uint32_t height, count; ///< of its members or elements
    stoa_saved_member members[];
};

typedef struct stoa_save_reader {
    stoa_world *world;
    const uint8_t *at, *end;
    bool failed;
    uint32_t version;
    bool lost_relation;         ///< the rows that are being read are pairs of one that this build lacks
    const char *owner, *member; ///< what is being read, for errors
    STOA_VECTOR(stoa_saved_kind *) kinds;
    void *temporaries; ///< each begins with the address of the next
    char name[256];
} stoa_save_reader;

STOA_COLD void stoa_stop_reading(stoa_save_reader *reader, bool malformed);
/// Stops the reading after an error that has been raised, unless `sound`. Returns whether it goes on.
static inline bool stoa_reading_if(stoa_save_reader *reader, bool sound) {
    if (!sound) stoa_stop_reading(reader, false);
    return sound && !reader->failed;
}
/// The same, but raises BAD_SAVE.
static inline bool stoa_expect(stoa_save_reader *reader, bool sound) {
    if (!sound) stoa_stop_reading(reader, true);
    return sound && !reader->failed;
}
/// Zeroed memory that lasts as long as the reading, or null.
STOA_COLD void *stoa_temporary(stoa_save_reader *reader, size_t size);
/// The next bytes, or null.
const uint8_t *stoa_take_bytes(stoa_save_reader *reader, size_t size);
uint64_t stoa_take_wide(stoa_save_reader *reader);
uint32_t stoa_take_number(stoa_save_reader *reader, uint32_t most);
/// A count of things that take at least a byte each.
STOA_COLD uint32_t stoa_take_count(stoa_save_reader *reader);
STOA_COLD const char *stoa_take_text(stoa_save_reader *reader);
/// What the game's renames make of a name or, unless `member` is null, of "owner.member". It lasts until the next call.
STOA_COLD const char *stoa_renamed(stoa_save_reader *reader, const char *owner, const char *member);
/// The record that goes by a saved name now, or null.
STOA_COLD void *stoa_saved_record(stoa_save_reader *reader, stoa_sort sort, const char *name);
/// Null for none.
STOA_COLD stoa_saved_kind *stoa_take_kind(stoa_save_reader *reader);
/// Sets the reader's `owner` and `member`, and gives the descriptor of the column that goes by them now, or null. An
/// empty owner ends a list of columns, and has nothing after it.
STOA_COLD const void *stoa_take_column(stoa_save_reader *reader, stoa_saved_kind **kind);
/// Reads over a value of the kind `to`, which keeps what the save lacks. Given a null kind, it passes over the bytes.
/// Its strings are left pointing into the save.
STOA_COLD void stoa_take_value(stoa_save_reader *reader, stoa_saved_kind *saved, const stoa_kind *to, void *value);

// saved_baselines.c

STOA_COLD void stoa_put_baselines(stoa_save_writer *writer);
STOA_COLD void stoa_take_baselines(stoa_save_reader *reader);

// entity_writing.c and entity_reading.c

STOA_COLD void stoa_put_entities(stoa_save_writer *writer);
/// Empties the world of entities and archetypes. No hook runs.
STOA_COLD void stoa_drop_entities(stoa_world *world);
STOA_COLD void stoa_take_entities(stoa_save_reader *reader);
/// The slot of an entity that exists, or zero.
uint32_t stoa_take_slot(stoa_save_reader *reader);
