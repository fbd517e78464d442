// Queries select entities by shape. Each is matched once against each archetype, then walked chunk by chunk or entity
// by entity. A walk meets the rows of the last settle, shallower entities first, so spawning and destroying in it is
// safe.
#pragma once

#include "stoa/components.h"

/// How a walk uses a column.
typedef enum stoa_access {
    STOA_TARGET = -1, ///< the settled values of each row's target; rows whose target lacks the column are passed over
    STOA_READ,        ///< the values at the last settle
    STOA_PENDING,     ///< with the writes since then, as of when the chunk is handed over
    STOA_UPDATE,      ///< the pending values, writable in place; not for strings or objects
    STOA_REWRITE,     ///< the same in a copy, beside the pending values as they were; not for bit-packed columns either
    // A rewrite whose page out starts with garbage, for the engine's own loops, which store every row.
    STOA_OVERWRITE_,
} stoa_access;

/// A column that a walk is given. Its component is required, unless the query lists it as optional. While a walk has
/// a column for update or rewrite, any other access to it but a read is an error, except on an entity being mounted.
typedef struct stoa_term {
    const stoa_field *column;
    stoa_access access;
    const stoa_component *component; ///< the column's, to declare it with the query; may be null
} stoa_term;

/// When a system runs. See stoa/systems.h.
typedef enum stoa_phase {
    STOA_NO_PHASE = 0, ///< outside the three
    STOA_FIXED = 1,
    STOA_LATE = 2,
    STOA_PRESENTATION = 4,
} stoa_phase;

/// How rows are cut into chunks.
enum {
    STOA_CHUNK_ROWS = 4096, ///< the most rows in a chunk
    STOA_DEEP = 8,          ///< entities with this many ancestors or more share chunks; the rest go by depth
};

/// A sort of change since a system last ran, for a query's `changes`. A game that names none does not link the code.
typedef struct stoa_change {
    const char *name;
    const struct stoa_change_code *code_;
} stoa_change;

/// The entities that the query selects now, and did not then. At the first run, that is all of them.
extern const stoa_change STOA_DESC_(stoa_added);
/// Those that it selected then too, and that have another value in any of its read terms.
extern const stoa_change STOA_DESC_(stoa_changed);
/// Those that it selected then and does not now, with the values that they had. They may be dead, or stale.
extern const stoa_change STOA_DESC_(stoa_removed);

/// The rows that a body is given: `it` in the macros.
typedef struct stoa_chunk {
    uint32_t count;
    float dt;                       ///< see stoa_dt(); zero for a late system's rows in a paused scene
    const stoa_entity *entities;    ///< including those destroyed since the last settle
    void *const *columns;           ///< an array for each term; null for an optional component that is absent
    void *const *inputs;            ///< for a rewrite term, the values in; `columns` has the page out
    stoa_scene_id scene;            ///< of all these rows
    uint32_t depth;                 ///< how many ancestors each row has, up to STOA_DEEP
    const stoa_component *instance; ///< which one this is, under .each_instance
    stoa_phase phase;               ///< zero outside the three
    void *state;                    ///< a system's state, or what was passed to stoa_walk()
    const void *source;             ///< tells one chunk from another; not to be followed
    double time;                    ///< the clock of `scene`; see stoa_scene_time()
    const stoa_change *change;      ///< under `.changes`, which one these rows had
} stoa_chunk;

/// The body of a system or pass.
typedef void stoa_chunk_body(stoa_world *world, const stoa_chunk *it);

/// A selection of entities, and the columns that a walk over them is given.
///
/// A relation as `of` selects its pairs. Under `all` or `none` it selects the entities that have a target, or have
/// none, when the walk reaches them. The first that the query names is the one that `target` and target terms follow;
/// for such terms it must be `of`, or exclusive. A query with a relation passes over the dead, and can't be `parallel`.
typedef struct stoa_query {
    const char *name;
    const stoa_component *of;                ///< required, as if it were in `all`
    const stoa_component *const *all;        ///< every one of these
    const stoa_component *const *none;       ///< none of these
    const stoa_component *const *const *any; ///< at least one of each group
    const stoa_component *const *optional;   ///< terms on these don't narrow the match
    /// `of` also matches its instances. A chunk is then visited once for each, with that instance's columns.
    bool each_instance;
    bool roots;    ///< only entities with no parent
    bool children; ///< only entities with one
    /// Spreads the chunks of each depth over threads. The body may write the columns that it is given, and read the
    /// world. Whatever else would change the world is the error IN_PARALLEL, with or without threads, so the result is
    /// the same on any number of them. Its `world` is good only until it returns. Not with `each_instance` or `where`.
    bool parallel;
    /// Only entities for which this holds when the walk reaches them. A body is given each run of such rows, so the
    /// query can't have rewrite or bit-packed terms. It should only read.
    bool (*where)(stoa_world *world, stoa_entity entity);
    /// Lets a walk pass over a chunk before any of its pages is copied. `it` has no columns yet.
    bool (*skip)(stoa_world *world, const stoa_chunk *it);
    const stoa_term *terms;
    stoa_chunk_body *run; ///< what stoa_walk() calls
    void *user;           ///< see stoa_user(); in a system's query, the system's by default
    /// Narrows the first relation to the pairs that have this target. It is asked again and again, and should only
    /// read.
    stoa_entity (*target)(stoa_world *world);
    /// A system takes only the rows that had these changes: `STOA_LIST(stoa_added, stoa_changed)`. Changes show after
    /// the settle, and wait for as long as the system does not run. Not with `parallel`, `each_instance` or `skip`.
    const stoa_change *const *changes;
    bool by_row_;
    bool postpones_; // no memory is kept for its writes, and with none to spare it passes over what `skip` would not
} stoa_query;

/// Declares a query: `STOA_QUERY(Targets, .all = STOA_LIST(Health), .none = STOA_LIST(Hidden));`
#define STOA_QUERY(query, ...)                \
    STOA_NOTED_("query", query, __VA_ARGS__); \
    STOA_SHARED_ const stoa_query STOA_DESC_(query) = {.name = #query, __VA_ARGS__}

/// The groups of `.any`: `STOA_ANY(STOA_LIST(Orc, Troll), STOA_LIST(Burning, Frozen))`.
#define STOA_ANY(...) ((const stoa_component *const *const[]){__VA_ARGS__, NULL})

/// Declares a pass: a query with a body, which runs when stoa_run() is called. It is written like STOA_SYSTEM, with
/// stoa_query's options: `STOA_PASS(total, Health, (read, Health, hp), .roots = true) { ... }`
#define STOA_PASS(pass, ...)                                                              \
    STOA_BODY_AHEAD_(pass, __VA_ARGS__);                                                  \
    static const stoa_query STOA_DESC_(pass) = {.name = #pass,                            \
                                                .of = STOA_REF(STOA_FIRST_(__VA_ARGS__)), \
                                                .terms = STOA_TERMS_(__VA_ARGS__),        \
                                                .run = stoa_run_##pass,                   \
                                                STOA_OPTIONS_(__VA_ARGS__)};              \
    STOA_BODY_(pass, __VA_ARGS__)

/// Comes before a loop over a chunk's rows, to do four vectors in each turn. The compiler warns if it cannot.
#if defined(__clang__) && defined(__wasm_simd128__)
#define STOA_UNROLLED _Pragma("clang loop interleave_count(4)")
#else
#define STOA_UNROLLED
#endif

/// Calls the query's body for each chunk, in one scene or, given zero, in all. The body gets `state` as `it.state`.
void stoa_walk(stoa_world *world, const stoa_query *query, stoa_scene_id scene, void *state);
/// The same, by name and in all scenes: `stoa_run(world, total, &sum)`.
#define stoa_run(world, pass, state) stoa_walk(world, STOA_REF(pass), 0, state)

/// The entities of a query, or else those of a component or prefab. Set one of the two.
typedef struct stoa_selection {
    const stoa_query *query;
    const stoa_component *component;
} stoa_selection;

/// The selection of a declared query, component or prefab: `STOA_SELECT(Orc)`.
#define STOA_SELECT(name) \
    _Generic(STOA_DESC_(name), stoa_query: stoa_select_query_, stoa_component: stoa_select_component_)(STOA_REF(name))

static inline stoa_selection stoa_select_query_(const stoa_query *query) {
    return (stoa_selection){.query = query};
}
static inline stoa_selection stoa_select_component_(const stoa_component *component) {
    return (stoa_selection){.component = component};
}

/// How many rows a walk would meet, in one scene or, given zero, in all.
uint32_t stoa_count_rows(stoa_world *world, stoa_selection selection, stoa_scene_id scene);
/// The same, from a query, component or prefab, in all scenes: `stoa_count(world, Orc)`.
#define stoa_count(world, selection) stoa_count_in(world, selection, 0)
/// The same, in one scene.
#define stoa_count_in(world, selection, scene) stoa_count_rows(world, STOA_SELECT(selection), scene)

/// A place in an entity-by-entity walk. It holds nothing, so a loop may be left at any point. It ends at a settle.
typedef struct stoa_cursor {
    const void *query_;
    uint64_t stamp_;
    stoa_scene_id scene_;
    uint32_t match_, chunk_, row_;
} stoa_cursor;

/// Starts an entity-by-entity walk, in one scene or, given zero, in all.
stoa_cursor stoa_cursor_begin(stoa_world *world, stoa_selection selection, stoa_scene_id scene);
/// The next entity that is alive, or zero.
stoa_entity stoa_cursor_next(stoa_world *world, stoa_cursor *cursor);

/// Loops over the live entities of a query, component or prefab: `STOA_EACH(world, orc, Orc) { ... }`
#define STOA_EACH(world, entity, selection) STOA_EACH_IN(world, entity, selection, 0)
/// The same, in one scene.
#define STOA_EACH_IN(world, entity, selection, scene)                                            \
    for (stoa_cursor stoa_at_##entity = stoa_cursor_begin(world, STOA_SELECT(selection), scene); \
         stoa_at_##entity.query_; stoa_at_##entity.query_ = NULL)                                \
        for (stoa_entity entity; (entity = stoa_cursor_next(world, &stoa_at_##entity));)

/// The first live entity, in one scene or, given zero, in any. Zero if there is none.
stoa_entity stoa_first_entity(stoa_world *world, stoa_selection selection, stoa_scene_id scene);
/// The same, from a query, component or prefab, in any scene: `stoa_first(world, Hero)`.
#define stoa_first(world, selection) stoa_first_in(world, selection, 0)
/// The same, in one scene.
#define stoa_first_in(world, selection, scene) stoa_first_entity(world, STOA_SELECT(selection), scene)

/// A number that grows at every settle, for stoa_changed_since().
uint64_t stoa_stamp(const stoa_world *world);
/// Whether the chunk's rows changed, or this column of it was taken for writing, when stoa_stamp() was `stamp` or more.
bool stoa_changed_since(const stoa_chunk *it, const stoa_field *column, uint64_t stamp);

/// Row `row` of a bit-packed column in a walk.
#define stoa_bits_get(words, row) \
    stoa_bits_read(&(words)->word, row, STOA_WIDTH_(words) & 7, (STOA_WIDTH_(words) & 8) != 0)
/// Writes row `row` of a bit-packed column that the walk has for update. Bits that don't fit are dropped.
#define stoa_bits_set(words, row, value) stoa_bits_write(&(words)->word, row, STOA_WIDTH_(words) & 7, value)

/// The plain form of stoa_bits_get().
static inline int32_t stoa_bits_read(const uint64_t *words, uint32_t row, uint32_t bits, bool is_signed) {
    int32_t value = (int32_t)(words[row * bits / 64] >> (row * bits % 64) & ((1u << bits) - 1));
    return is_signed && value >> (bits - 1) ? value - (1 << bits) : value;
}

/// The plain form of stoa_bits_set().
static inline void stoa_bits_write(uint64_t *words, uint32_t row, uint32_t bits, int32_t value) {
    uint64_t mask = (uint64_t)((1u << bits) - 1) << (row * bits % 64);
    words[row * bits / 64] = (words[row * bits / 64] & ~mask) | ((uint64_t)value << (row * bits % 64) & mask);
}

/// The first row from `row` on whose flag is set, or `count`. It skips 64 clear flags at a time.
static inline uint32_t stoa_next_flag(const stoa_words_u1 *flags, uint32_t row, uint32_t count) {
    for (; row < count; row = (row | 63) + 1) {
        uint64_t word = flags[row / 64].word >> row % 64;
        if (word) {
            row += (uint32_t)__builtin_ctzll(word);
            break;
        }
    }
    return row < count ? row : count;
}

/// Loops over the rows whose flag is set: `STOA_EACH_FLAG(i, burning, it.count) hp[i] -= 1;`
#define STOA_EACH_FLAG(row, flags, count) \
    for (uint32_t row = 0; (row = stoa_next_flag(flags, row, count)) < (count); row++)

// The width of a packed column, plus 8 if it is signed.
#define STOA_WIDTH_(words) STOA_WIDTH_OR_(words, stoa_chunk : 0u)
#define STOA_WIDTH_OR_(words, otherwise) \
    _Generic(*(words),                   \
        stoa_words_u1: 1u,               \
        stoa_words_u2: 2u,               \
        stoa_words_u4: 4u,               \
        stoa_words_i1: 9u,               \
        stoa_words_i2: 10u,              \
        stoa_words_i4: 12u,              \
        otherwise)

// A body takes its columns as parameters, because compilers honour restrict only there. stoa_run_NAME unpacks them.
#define STOA_BODY_(name, ...)                                    \
    static void stoa_body_##name(stoa_world *world STOA_UNUSED_, \
                                 const stoa_chunk it STOA_UNUSED_ STOA_GROUPS_(STOA_PARAMETER_, __VA_ARGS__))
#define STOA_BODY_AHEAD_(name, ...)                                             \
    __attribute__((always_inline)) inline STOA_BODY_(name, __VA_ARGS__);        \
    static void stoa_run_##name(stoa_world *world, const stoa_chunk *it) {      \
        enum {                                                                  \
            STOA_GROUPS_(STOA_TERM_INDEX_, __VA_ARGS__) stoa_term_count         \
        };                                                                      \
        stoa_body_##name(world, *it STOA_GROUPS_(STOA_ARGUMENT_, __VA_ARGS__)); \
    }                                                                           \
    static void stoa_run_##name(stoa_world *world, const stoa_chunk *it)

// A term is (access, Component, column), or (access, Component, column, name).
#define STOA_TERMS_(...) ((const stoa_term[]){STOA_GROUPS_(STOA_TERM_, __VA_ARGS__){0}})
#define STOA_TERM_(unused, access, type, ...) \
    {STOA_COLUMN(type.STOA_FIRST_(__VA_ARGS__)), (stoa_access)STOA_ACCESS_##access##_, STOA_REF(type)},
enum {
    STOA_ACCESS_target_ = STOA_TARGET,
    STOA_ACCESS_read_ = STOA_READ,
    STOA_ACCESS_pending_ = STOA_PENDING,
    STOA_ACCESS_update_ = STOA_UPDATE,
    STOA_ACCESS_rewrite_ = STOA_REWRITE,
    STOA_ACCESS_overwrite__ = STOA_OVERWRITE_,
};
#define STOA_TERM_NAME_(...) STOA_SECOND_(__VA_ARGS__, __VA_ARGS__)
#define STOA_TERM_AT_(...) STOA_JOIN_(stoa_term_at_, STOA_TERM_NAME_(__VA_ARGS__))
#define STOA_TERM_INDEX_(unused, access, type, ...) STOA_TERM_AT_(__VA_ARGS__),

// Each of these picks what suits its access, of three texts in parentheses.
#define STOA_AS_read_(read, update, rewrite) STOA_OPEN_ read
#define STOA_AS_target_ STOA_AS_read_
#define STOA_AS_pending_ STOA_AS_read_
#define STOA_AS_update_(read, update, rewrite) STOA_OPEN_ update
#define STOA_AS_rewrite_(read, update, rewrite) STOA_OPEN_ rewrite
#define STOA_AS_overwrite__ STOA_AS_rewrite_

#define STOA_PARAMETER_(unused, access, type, ...)                                           \
    STOA_PARAMETER_NOW_(STOA_AS_##access##_, __typeof__(type.STOA_FIRST_(__VA_ARGS__).rows), \
                        STOA_TERM_NAME_(__VA_ARGS__))
#define STOA_PARAMETER_NOW_(as, rows, name)                                         \
    , as((const __typeof__(*(rows)0) *name STOA_UNUSED_), (rows name STOA_UNUSED_), \
         (const __typeof__(*(rows)0) *name STOA_UNUSED_, rows STOA_JOIN_(next_, name)))
#define STOA_ARGUMENT_(unused, access, type, ...) \
    , STOA_AS_##access##_((), (), (it->inputs[STOA_TERM_AT_(__VA_ARGS__)], )) it->columns[STOA_TERM_AT_(__VA_ARGS__)]
