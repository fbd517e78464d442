// What a world knows of its declarations. Each has a record, found by its name or by its descriptor's address.
#pragma once

#include "core/base/errors.h"
#include "core/base/pages.h"

/// How every record begins.
typedef struct stoa_record {
    const void *desc;
    const char *name;
    stoa_sort sort;
    uint32_t index; ///< among its sort, in the order of declaration
} stoa_record;

/// A declaration that stands for a row of a table.
typedef struct stoa_row_record {
    stoa_record is;
    const stoa_kind *table;
    uint16_t row;
} stoa_row_record;

/// An interned string.
typedef struct stoa_text {
    struct stoa_text *next;
    uint32_t hash, length;
    uint32_t first_named, last_named; ///< the slots of the entities that have it as their name
    bool marked;
    char bytes[];
} stoa_text;

typedef struct stoa_table_entry {
    const char *name;
    const void *row;
} stoa_table_entry;

typedef struct stoa_kind_record {
    stoa_record is;
    uint32_t forms;                     ///< a bit for each stoa_form that its values hold, at any depth
    STOA_VECTOR(stoa_table_entry) rows; ///< of a table
    uint32_t late_rows; ///< how many of the last were added while the game ran, and so are part of its state
    const stoa_record *state_owner; ///< if it is the kind of a state
    uint32_t state_index;
    stoa_resource *world_state;
} stoa_kind_record;

#define STOA_FORM_BIT(form) (1u << STOA_FORM_##form)

typedef struct stoa_column_record {
    stoa_record is;
    const stoa_field *field; ///< its description; for an instance, not the same as `is.desc`
    const stoa_kind *kind;
    stoa_component_record *component;
    struct stoa_column_record *base; ///< the column that this is an instance of, or itself
    uint8_t *initial;
    uint64_t key;    ///< its name in the state hash, or zero until that is first taken
    uint32_t offset; ///< among its component's values, while those wait for a row
    bool checked;    ///< not every bit pattern is a value
    bool strings;    ///< holds some
    bool object;     ///< is one
    bool fixed;      ///< only the engine writes it, as it makes a pair
    bool borrows;    ///< stoa_share_column() has given it another's page
    /// The query whose walk has it as a restrict array. It is kept on the base.
    const struct stoa_query_record *holder;
} stoa_column_record;

struct stoa_component_record {
    stoa_record is;
    const stoa_component *shape; ///< its descriptor, or that of the component that it is an instance of
    stoa_column_record **columns;
    uint32_t column_count;
    uint32_t bytes; ///< of one value of each column
    /// The indices of all that it brings, and its own. They ascend, so each follows what it depends on.
    uint32_t *closure;
    uint32_t closure_count;
    stoa_archetype *archetype;       ///< a prefab's, once one has been spawned
    struct stoa_query_record *query; ///< of its entities, once that has been asked for
    struct stoa_pair_index *pairs;   ///< a relation's
};

static inline uint32_t stoa_hash_address(const void *address) {
    return (uint32_t)(uintptr_t)address * 0x9E3779B1u >> 12;
}

// registry.c

/// The record of a descriptor, or of the declaration that it refers to by name, or null.
void *stoa_lookup(const stoa_world *world, stoa_sort sort, const void *desc);
/// The same, but raises UNDECLARED for a stranger.
void *stoa_require(stoa_world *world, stoa_sort sort, const void *desc, const char *name);
/// The declared descriptor that this one refers to, or else this one.
const void *stoa_resolve(const stoa_world *world, stoa_sort sort, const void *desc);
/// For a list that declares: raises DUPLICATE_NAME if another descriptor has this one's name.
STOA_COLD bool stoa_name_is_own(stoa_world *world, stoa_sort sort, const void *desc);
/// Raises an error unless a name is an identifier that no declaration of the sort has. Errors call that sort `noun`.
STOA_COLD bool stoa_name_is_free(stoa_world *world, stoa_sort sort, const char *noun, const char *name);
/// Lets what is built on the core declare the parts of a descriptor that are its own.
static inline bool stoa_declare_above(stoa_world *world, stoa_sort sort, const void *desc, bool done) {
    return !world->hooks.declare || world->hooks.declare(world, sort, desc, done);
}
/// Has the description written again when it is next wanted.
void stoa_description_changed(stoa_world *world);
void *stoa_lookup_name(const stoa_world *world, stoa_sort sort, const char *name);
/// Makes a record of `size` bytes, and room to register it and `columns` columns. Checks its name.
STOA_COLD void *stoa_record_new(stoa_world *world, stoa_sort sort, const void *desc, const char *name, size_t size,
                                uint32_t columns);
/// Cannot fail, so a record is either whole or absent.
STOA_COLD void stoa_register(stoa_world *world, stoa_record *record);
STOA_COLD bool stoa_valid_name(const char *name);
/// Raises BAD_DECLARATION and returns false.
STOA_COLD bool stoa_bad_declaration(stoa_world *world, const char *name, const char *problem);
/// Guards against a declaration that contains itself. Undo with `registry.depth--`.
bool stoa_declaration_enter(stoa_world *world, const char *name);
STOA_COLD void stoa_registry_free(stoa_world *world);

#define stoa_record_at(world, sort, index) ((void *)(world)->registry.all[STOA_SORT_##sort].items[index])
#define stoa_record_count(world, sort) ((world)->registry.all[STOA_SORT_##sort].count)
/// The descriptor of a record, by index.
#define stoa_desc_at(world, sort, index) ((world)->registry.all[STOA_SORT_##sort].items[index]->desc)

// kinds.c

/// Returns the record, old or new, or raises an error and returns null. So does each other stoa_declare_ of a record.
STOA_COLD stoa_kind_record *stoa_declare_kind(stoa_world *world, const stoa_kind *kind);
/// Declares a kind that may be null, and whose values may hold the given forms besides plain data.
STOA_COLD bool stoa_declare_value(stoa_world *world, const char *owner, const stoa_kind *kind, uint32_t extra_forms);
/// Takes back the rows that were added to tables while the game ran.
STOA_COLD void stoa_tables_drop_late_rows(stoa_world *world);
/// Raises an error unless a value that names a row suits its column.
bool stoa_row_value_check(stoa_world *world, const stoa_column_record *column, const stoa_value *value);

/// Where a value for the `nth` of several entities is. It has been checked.
static inline const void *stoa_value_data(const stoa_world *world, const stoa_value *value, size_t nth) {
    if (STOA_LIKELY(!stoa_names_row_(value))) return (const uint8_t *)value->data + nth * value->stride;
    return &((const stoa_row_record *)stoa_lookup(world, STOA_SORT_ROW, value->data))->row;
}

// values.c

/// The fault of a strict value that names a dead entity.
extern const char stoa_stale_fault[];

/// Why a value is not of its kind, or null. `strict` is for values from outside: numbers are finite, entities alive.
/// `where` is set to the innermost field's name, if there is one.
const char *stoa_value_fault(const stoa_world *world, const stoa_kind *kind, const void *value, bool strict,
                             const char **where);
/// Raises BAD_ARGUMENT unless the value is of its kind.
bool stoa_value_check(stoa_world *world, const char *what, const stoa_kind *kind, const void *value);

/// Called for each string or bytes in a value. Returning false ends the visit.
typedef bool stoa_reference_visitor(void *context, const stoa_kind *kind, void *reference);
bool stoa_visit_references(const stoa_kind *kind, void *value, stoa_reference_visitor *visit, void *context);

void stoa_field_default(const stoa_field *field, void *value);
uint64_t stoa_load_unsigned(const void *value, uint32_t size);
double stoa_load_number(const stoa_kind *kind, const void *value);

/// Runs the destructor of an object or a scratch, if its kind has one.
void stoa_value_destroy(stoa_world *world, const stoa_kind *kind, void *value);

// strings.c

/// Null on failure.
const char *stoa_intern_text(stoa_world *world, const char *text);
/// Null if the text was never interned.
stoa_text *stoa_text_find(const stoa_world *world, const char *text, size_t length);
static inline stoa_text *stoa_text_of(const char *interned) {
    return (stoa_text *)(interned - offsetof(stoa_text, bytes));
}
/// Interns a value's strings in place. Those that can't be become "".
bool stoa_intern_value(stoa_world *world, const stoa_kind *kind, void *value);
/// Retires the strings that are neither marked nor names or, with `everything`, all. It clears the marks.
void stoa_strings_retire(stoa_world *world, bool everything);
