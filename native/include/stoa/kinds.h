// Kinds: run-time descriptions of values. Columns, state, command arguments, channels and events are all made of them.
//
// Built in: bool, u1, u2, u4, u8, u16, u32, u64, i1, i2, i4, i8, i16, i32, i64, f32, f64, entity, color, string.
// In a column, bool, the 1, 2 and 4-bit integers and small enums are bit-packed. Anywhere else they take a byte.
// The kind `bytes` is for messages only, and `pointer` for the structures that hosts read.
// A field is written (kind, name) or (kind, name, default).
#pragma once

#include "stoa/base.h"

/// How a kind's bytes are to be understood.
typedef enum stoa_form {
    STOA_FORM_BOOL = 1,
    STOA_FORM_INT,
    STOA_FORM_UINT,
    STOA_FORM_FLOAT,
    STOA_FORM_ENTITY,
    STOA_FORM_COLOR,    ///< uint32_t, as 0xRRGGBBAA
    STOA_FORM_STRING,   ///< const char *, in UTF-8; see stoa_intern()
    STOA_FORM_ENUM,     ///< uint8_t, an index into `names`
    STOA_FORM_TABLE,    ///< uint16_t, an index into a table of `element` rows
    STOA_FORM_OBJECT,   ///< a pointer that its column owns
    STOA_FORM_NULLABLE, ///< struct { element value; bool present; }
    STOA_FORM_ARRAY,    ///< element[length]
    STOA_FORM_STRUCT,   ///< `fields`, each at its offset
    STOA_FORM_SCRATCH,  ///< `size` bytes of state that are neither hashed nor published
    STOA_FORM_BYTES,    ///< stoa_bytes, in messages only
    STOA_FORM_POINTER,  ///< an address, in the structures that hosts read
} stoa_form;

/// A run of bytes. In a message, it lasts as long as the handler runs.
typedef struct stoa_bytes {
    const uint8_t *data;
    size_t size;
} stoa_bytes;

/// A column of a component, or a member of a struct. A column is known by the address of its field.
struct stoa_field {
    const char *name;
    const stoa_kind *kind;
    const void *initial; ///< the default value; null takes the kind's
    uint32_t offset;     ///< in a struct
};

/// A kind. Each has a name of its own in the game.
struct stoa_kind {
    const char *name;
    stoa_form form;
    uint32_t size;            ///< of the C type
    uint32_t bits;            ///< 1, 2 or 4 if columns are bit-packed
    const void *initial;      ///< the default value (for an array, of one element); null is zero, empty or null
    double min, max;          ///< the allowed range of a number, if min < max
    const stoa_kind *element; ///< of a nullable, array or table
    uint32_t length;          ///< of an array
    const stoa_field *fields; ///< of a struct
    const char *const *names; ///< of an enum's values, or a table's first rows
    const void *rows;         ///< a table's first rows
    /// Releases an object, or what a scratch holds. It may call stoa_release(), and nothing else of the world's.
    void (*destroy)(stoa_world *world, void *object);
    void *user;  ///< see stoa_user()
    bool sealed; ///< a table whose rows come from declarations, and not from stoa_table_add()
    /// Gives stoa_save_bytes() what a save is to keep of an object or a scratch. It may only read.
    void (*save)(stoa_world *world, const void *object);
    /// Makes an object of those bytes, or fills in the zeroed `scratch` and returns that. Null refuses the save. The
    /// bytes are not aligned. It may call stoa_allocate(), and nothing else of the world's.
    void *(*load)(stoa_world *world, stoa_bytes bytes, void *scratch);
    bool transient_; // a scratch of the whole game that checkpoints leave alone
};

/// The descriptor of a kind: `.state = STOA_KIND(Score)`.
#define STOA_KIND(kind) (&STOA_JOIN_(stoa_kind_, kind))
/// A list of kinds: `.states = STOA_KINDS(Score, Wave)`.
#define STOA_KINDS(...) ((const stoa_kind *const[]){STOA_MAP_(STOA_KINDS_ITEM_, ~, __VA_ARGS__) NULL})
/// The C type of a kind.
#define STOA_TYPE(kind) STOA_JOIN_(stoa_cell_, kind)

/// Declares a C struct and its kind: `STOA_STRUCT(Score, (i32, points), (i32, lives, 3));`
#define STOA_STRUCT(...)                                               \
    STOA_STRUCT_(STOA_FIRST_(__VA_ARGS__), STOA_SHARED_, __VA_ARGS__); \
    STOA_NOTE_KIND_(STOA_FIRST_(__VA_ARGS__), __VA_ARGS__)

/// Declares an enum, stored in the fewest bits that fit: `STOA_ENUM(Mood, idle, chase);` gives Mood_idle and so on.
#define STOA_ENUM(type, ...)                                                                       \
    enum {                                                                                         \
        STOA_MAP_(STOA_ENUM_VALUE_, type, __VA_ARGS__)                                             \
    };                                                                                             \
    typedef uint8_t type, stoa_cell_##type;                                                        \
    typedef STOA_ENUM_ROWS_(STOA_ENUM_BITS_(STOA_COUNT_(__VA_ARGS__))) stoa_rows_##type;           \
    STOA_DEFINE_KIND_(type, STOA_FORM_ENUM, .bits = STOA_ENUM_BITS_(STOA_COUNT_(__VA_ARGS__)) % 8, \
                      .names = (const char *const[]){STOA_MAP_(STOA_ENUM_NAME_, ~, __VA_ARGS__) NULL})

/// Declares a number that stoa_set() and the page must keep in a range: `STOA_RANGE(Percent, u8, 0, 100);`
/// Its default is `low`.
#define STOA_RANGE(type, number, low, high)              \
    typedef STOA_TYPE(number) type;                      \
    STOA_PLAIN_TYPES_(type, type);                       \
    STOA_DEFINE_KIND_(type,                              \
                      (type)0.5 > 0    ? STOA_FORM_FLOAT \
                      : (type) - 1 > 0 ? STOA_FORM_UINT  \
                                       : STOA_FORM_INT,  \
                      .min = (low), .max = (high), .initial = &(const type){low})

/// Declares a value that may be null, as a struct of `value` and `present`: `STOA_NULLABLE(Limit, f32);`
/// It is null unless it is given a default, such as `(Limit, speed, STOA_SOME(2))`.
#define STOA_NULLABLE(type, of)    \
    typedef struct type {          \
        STOA_TYPE(of) value;       \
        bool present;              \
    } type;                        \
    STOA_PLAIN_TYPES_(type, type); \
    STOA_DEFINE_KIND_(type, STOA_FORM_NULLABLE, .element = STOA_KIND(of))
/// A nullable that has a value, for defaults and stoa_set().
#define STOA_SOME(...) {__VA_ARGS__, true}
/// A nullable that has none.
#define STOA_NONE {.present = false}

/// Declares an inline array: `STOA_ARRAY(Path, f32, 4);`. A field may give each element a default:
/// `(Path, stops, {1, 2, 3, 4})`.
#define STOA_ARRAY(type, of, count) STOA_ARRAY_(type, of, count, NULL)
/// Declares an inline array whose elements share one default: `STOA_ARRAY_OF(Weights, f32, 4, 1.0f);`
#define STOA_ARRAY_OF(type, of, count, ...) STOA_ARRAY_(type, of, count, STOA_CONSTANT_(STOA_TYPE(of), __VA_ARGS__))

/// Declares an index into a table of named rows, which the page can resolve too:
/// `STOA_TABLE(Weapon, WeaponStats, (sword, .damage = 3), (bow, .damage = 1));` gives Weapon_sword and so on.
#define STOA_TABLE(type, of, ...)                                                                             \
    enum {                                                                                                    \
        STOA_GROUPS_(STOA_TABLE_VALUE_, type, __VA_ARGS__)                                                    \
    };                                                                                                        \
    typedef uint16_t type;                                                                                    \
    typedef STOA_TYPE(of) stoa_row_##type;                                                                    \
    STOA_PLAIN_TYPES_(type, type);                                                                            \
    STOA_DEFINE_KIND_(type, STOA_FORM_TABLE, .element = STOA_KIND(of),                                        \
                      .names = (const char *const[]){STOA_GROUPS_(STOA_TABLE_NAME_, type, __VA_ARGS__) NULL}, \
                      .rows = (const STOA_TYPE(of)[]){STOA_GROUPS_(STOA_TABLE_ROW_, type, __VA_ARGS__)})

/// Declares a column kind that owns a `pointee *`: `STOA_OBJECT(Route, struct route, free_route);`
/// The destructor runs at the settle after the value is replaced, its component removed or its entity destroyed.
/// So an object can't pass from one cell to another. Only the simulation can follow the pointer.
/// It gets its memory from stoa_allocate(), which checkpoints copy. For saves, `.save` and `.load` follow the
/// destructor.
#define STOA_OBJECT(type, pointee, ...) \
    typedef pointee *type;              \
    STOA_PLAIN_TYPES_(type, type);      \
    STOA_DEFINE_KIND_(type, STOA_FORM_OBJECT, .destroy = __VA_ARGS__)

/// Lets an existing C type be state that starts zeroed and is neither hashed nor published, so presentation may
/// write it: `STOA_SCRATCH(Sorter, free_sorter);`. The destructor may be NULL.
/// A save has it only if `.save` and `.load` follow that.
#define STOA_SCRATCH(type, ...)    \
    STOA_PLAIN_TYPES_(type, type); \
    STOA_DEFINE_KIND_(type, STOA_FORM_SCRATCH, .destroy = __VA_ARGS__)

/// Writes a kind's default to `value`, and returns `value`.
void *stoa_fill_default(const stoa_kind *kind, void *value);
/// A struct with its declared defaults, where a compound literal would have zeros.
#define stoa_default(kind) (*(STOA_TYPE(kind) *)stoa_fill_default(STOA_KIND(kind), STOA_TEMPORARY_(STOA_TYPE(kind))))

/// The world's one copy of a text, so that equal strings are equal pointers. It lasts until the end of the advance,
/// and after that for as long as a column or state holds it. Columns intern what they are given. State may be
/// assigned any text that lasts until the next settle, which interns it. Returns "" on failure.
const char *stoa_intern(stoa_world *world, const char *text);

/// Row `index` of a table, which stays where it is. A bad index is an error, and gives the first row.
const void *stoa_table_row(stoa_world *world, const stoa_kind *table, uint32_t index);
/// The same, typed: `stoa_row(world, Weapon, weapon)->damage`.
#define stoa_row(world, table, index) ((const stoa_row_##table *)stoa_table_row(world, STOA_KIND(table), index))
/// Appends a copy of `row` to a table. Returns its index, or -1.
int32_t stoa_table_add(stoa_world *world, const stoa_kind *table, const char *name, const void *row);
/// The index of a table's row, or -1.
int32_t stoa_table_find(stoa_world *world, const stoa_kind *table, const char *name);

/// Walks see a bit-packed column as words, with row 0 in the lowest bits; see stoa_bits_get(). This is a word of bool,
/// u1 or an enum of up to two values.
typedef struct stoa_words_u1 {
    uint64_t word;
} stoa_words_u1;
/// A word of u2, or of an enum of up to four values.
typedef struct stoa_words_u2 {
    uint64_t word;
} stoa_words_u2;
/// A word of u4, or of an enum of up to sixteen values.
typedef struct stoa_words_u4 {
    uint64_t word;
} stoa_words_u4;
/// A word of i1.
typedef struct stoa_words_i1 {
    uint64_t word;
} stoa_words_i1;
/// A word of i2.
typedef struct stoa_words_i2 {
    uint64_t word;
} stoa_words_i2;
/// A word of i4.
typedef struct stoa_words_i4 {
    uint64_t word;
} stoa_words_i4;

// A kind K is three names: stoa_kind_K, the C type stoa_cell_K, and stoa_rows_K, which a writing walk is given.
#define STOA_PLAIN_TYPES_(kind, type) typedef type STOA_TYPE(kind), *restrict STOA_JOIN_(stoa_rows_, kind)
#define STOA_BUILT_IN_(kind, type) \
    STOA_PLAIN_TYPES_(kind, type); \
    extern const stoa_kind STOA_JOIN_(stoa_kind_, kind)
// Not restrict: a spawn during the walk may write to the last word.
#define STOA_BUILT_IN_PACKED_(kind, type, words) \
    typedef type STOA_TYPE(kind);                \
    typedef words *STOA_JOIN_(stoa_rows_, kind); \
    extern const stoa_kind STOA_JOIN_(stoa_kind_, kind)

typedef const char *stoa_string_;
typedef const void *stoa_pointer_;
STOA_BUILT_IN_PACKED_(bool, bool, stoa_words_u1);
STOA_BUILT_IN_PACKED_(u1, uint8_t, stoa_words_u1);
STOA_BUILT_IN_PACKED_(u2, uint8_t, stoa_words_u2);
STOA_BUILT_IN_PACKED_(u4, uint8_t, stoa_words_u4);
STOA_BUILT_IN_PACKED_(i1, int8_t, stoa_words_i1);
STOA_BUILT_IN_PACKED_(i2, int8_t, stoa_words_i2);
STOA_BUILT_IN_PACKED_(i4, int8_t, stoa_words_i4);
STOA_BUILT_IN_(u8, uint8_t);
STOA_BUILT_IN_(u16, uint16_t);
STOA_BUILT_IN_(u32, uint32_t);
STOA_BUILT_IN_(u64, uint64_t);
STOA_BUILT_IN_(i8, int8_t);
STOA_BUILT_IN_(i16, int16_t);
STOA_BUILT_IN_(i32, int32_t);
STOA_BUILT_IN_(i64, int64_t);
STOA_BUILT_IN_(f32, float);
STOA_BUILT_IN_(f64, double);
STOA_BUILT_IN_(entity, stoa_entity);
STOA_BUILT_IN_(color, uint32_t);
STOA_BUILT_IN_(string, stoa_string_);
STOA_BUILT_IN_(bytes, stoa_bytes);
STOA_BUILT_IN_(pointer, stoa_pointer_);

// An array of one takes a scalar, a struct value or a braced list alike.
#define STOA_CONSTANT_(type, ...) ((const type[1]){__VA_ARGS__})
#define STOA_TEMPORARY_(type) (&(struct { type value; }){0})
#define STOA_KINDS_ITEM_(unused, kind) STOA_KIND(kind),
#define STOA_NOTE_KIND_(type, ...) STOA_NOTE_("kind", STOA_JOIN_(stoa_kind_, type), sizeof(type), __VA_ARGS__)
#define STOA_DEFINE_KIND_(type, ...)    \
    STOA_NOTE_KIND_(type, __VA_ARGS__); \
    STOA_SHARED_ const stoa_kind stoa_kind_##type = {.name = #type, .size = sizeof(type), .form = __VA_ARGS__}

#define STOA_ARRAY_(type, of, count, value) \
    typedef STOA_TYPE(of) type[count];      \
    STOA_PLAIN_TYPES_(type, type);          \
    STOA_DEFINE_KIND_(type, STOA_FORM_ARRAY, .element = STOA_KIND(of), .length = (count), .initial = (value))

#define STOA_ENUM_VALUE_(type, name) type##_##name,
#define STOA_ENUM_NAME_(unused, name) #name,
#define STOA_ENUM_BITS_(count) ((count) <= 2 ? 1 : (count) <= 4 ? 2 : (count) <= 16 ? 4 : 8)
#define STOA_ENUM_ROWS_(bits)                       \
    __typeof__(_Generic((char (*)[bits])0,          \
                   char (*)[1]: (stoa_words_u1 *)0, \
                   char (*)[2]: (stoa_words_u2 *)0, \
                   char (*)[4]: (stoa_words_u4 *)0, \
                   default: (uint8_t *)0))

#define STOA_TABLE_VALUE_(type, name, ...) type##_##name,
#define STOA_TABLE_NAME_(type, name, ...) #name,
#define STOA_TABLE_ROW_(type, name, ...) {__VA_ARGS__},

// The name, kind and default of the field (kind, name) or (kind, name, default).
#define STOA_FIELD_(...) STOA_JOIN_(STOA_FIELD_, STOA_TWO_OR_MORE_(__VA_ARGS__))(__VA_ARGS__)
#define STOA_FIELD_TWO_(of, member) .name = #member, .kind = STOA_KIND(of)
#define STOA_FIELD_MORE_(of, member, ...) \
    STOA_FIELD_TWO_(of, member), .initial = STOA_CONSTANT_(STOA_TYPE(of), __VA_ARGS__)

#define STOA_STRUCT_(type, linkage, ...)                                                                    \
    typedef struct type {                                                                                   \
        STOA_GROUPS_(STOA_MEMBER_, __VA_ARGS__)                                                             \
        STOA_SECOND_(STOA_GROUPS_(STOA_HAS_MEMBER_, __VA_ARGS__) ~, char stoa_empty;)                       \
    } type;                                                                                                 \
    STOA_PLAIN_TYPES_(type, type);                                                                          \
    linkage const stoa_kind STOA_JOIN_(stoa_kind_, type) = {                                                \
        .name = STOA_TEXT_(type),                                                                           \
        .form = STOA_FORM_STRUCT,                                                                           \
        .size = sizeof(type),                                                                               \
        .fields = (const stoa_field[]){STOA_GROUPS_(STOA_MEMBER_FIELD_, type, STOA_REST_(__VA_ARGS__)){0}}, \
    }
#define STOA_MEMBER_(type, of, ...) STOA_TYPE(of) STOA_FIRST_(__VA_ARGS__);
#define STOA_HAS_MEMBER_(...) ~, ,
#define STOA_MEMBER_FIELD_(type, ...) {STOA_FIELD_(__VA_ARGS__), .offset = offsetof(type, STOA_SECOND_(__VA_ARGS__))},

// A struct with its defaults and then the `.member = value` arguments after the first, or null if there are none.
// They are assigned, because an initialiser would zero the members that it leaves out.
#define STOA_PAYLOAD_(type, ...) STOA_JOIN_(STOA_PAYLOAD_, STOA_TWO_OR_MORE_(~, __VA_ARGS__))(type, __VA_ARGS__)
#define STOA_PAYLOAD_TWO_(type, first) NULL
#define STOA_PAYLOAD_MORE_(type, first, ...)                                            \
    STOA_CONSTANT_(type, __extension__({                                                \
                       type stoa_payload;                                               \
                       stoa_fill_default(STOA_KIND(type), &stoa_payload);               \
                       STOA_MAP_(STOA_ASSIGN_, stoa_payload, __VA_ARGS__) stoa_payload; \
                   }))
#define STOA_ASSIGN_(to, assignment) to assignment;
