// Components, which are named groups of columns, and prefabs, which are the shapes that entities are spawned in.
#pragma once

#include "stoa/kinds.h"

/// A value for a column. With a stride, stoa_spawn_entities() takes entity i's value from `data + i * stride`.
typedef struct stoa_value {
    const stoa_field *column;
    const void *data;
    size_t stride;
} stoa_value;

/// The stride that says that `data` is a stoa_asset, whose id is the value; see STOA_USE.
#define STOA_BY_ASSET 0xFFFFFFFFu

/// A component or a prefab. A prefab is a component that only its own entities have: it can be queried, can have
/// columns of its own, and never shares storage with another prefab.
struct stoa_component {
    const char *name;
    const stoa_field *fields;         ///< the columns; a component with none is a tag
    const stoa_component *const *has; ///< components that come with this one, and those that they bring
    const stoa_value *values;         ///< new defaults for the columns of those
    const stoa_asset *const *assets;  ///< needed by its entities, besides those that STOA_USE names
    /// Columns that the game computes, which scene files don't store: STOA_NAMES("speed"), or STOA_ALL_COLUMNS.
    const char *const *derived;
    /// Runs when an entity gets this component, after the hooks of those that it has. What it writes to the new
    /// entity or component counts as settled.
    stoa_entity_hook *on_mount;
    /// Runs before an entity loses this component, which is still whole.
    stoa_entity_hook *on_unmount;
    const stoa_listener *const *listeners; ///< hear events for each entity that has this component
    const stoa_kind *state;                ///< one value that all of its entities share; see stoa_state()
    /// Makes this another instance of a component, with the same columns, hooks and listeners under a new name.
    /// `fields` is then as many blank fields, which lend their addresses to this instance's columns.
    const stoa_component *instance_of;

    bool prefab;
    bool open;                               ///< a prefab's entities may gain and lose components
    bool internal;                           ///< a prefab that only code spawns, which the editor's palette leaves out
    const stoa_spawn_desc *children;         ///< spawned under each of a prefab's entities, before its hooks run
    const stoa_behaviour *const *behaviours; ///< attached to each of a prefab's entities, with default options
    void *user;                              ///< see stoa_user()

    const struct stoa_relation_code *relation; ///< `&stoa_relations` makes a prefab a relation; see STOA_RELATION
    bool exclusive;       ///< a relation's source has one target at most, and a new one takes the old one's place
    bool symmetric;       ///< each end of a relation's pair is the source and the target of the other
    bool destroy_sources; ///< destroying a relation's target destroys its sources, and not only their pairs
};

/// Declares a component from fields and stoa_component's options. `Health.hp` then names a column.
/// `STOA_COMPONENT(Health, (i32, hp, 100), (bool, burning), .on_unmount = drop_loot);`
#define STOA_COMPONENT(...) STOA_COMPONENT_(STOA_FIRST_(__VA_ARGS__), false, __VA_ARGS__)

/// Declares a prefab in the same way:
/// `STOA_PREFAB(Orc, (u8, rank), .has = STOA_LIST(Health), .values = STOA_VALUES((Health.hp, 50)));`
#define STOA_PREFAB(...) STOA_COMPONENT_(STOA_FIRST_(__VA_ARGS__), true, __VA_ARGS__)

/// Declares a named instance of a component, so that an entity can have several: `STOA_INSTANCE(Shadow, Sprite);`
#define STOA_INSTANCE(instance, component)                                         \
    STOA_SHARED_ const stoa_columns_##component instance = {.stoa_fields = {{0}}}; \
    STOA_NOTED_("instance", instance, component);                                  \
    STOA_SHARED_ const stoa_component STOA_DESC_(instance) = {                     \
        .name = #instance, .fields = instance.stoa_fields, .instance_of = STOA_REF(component)}

/// For `.derived`, when that is every column.
#define STOA_ALL_COLUMNS ((const char *const[]){NULL})

/// The field of a declared column, for the plain API: `STOA_COLUMN(Health.hp)`.
#define STOA_COLUMN(column) (&(column).field)

/// A list of values: `STOA_VALUES((Transform.x, 4), (Health.hp, 50))`.
#define STOA_VALUES(...) \
    ((const stoa_value[]){STOA_GROUPS_(STOA_VALUE_, ~, __VA_ARGS__) STOA_OPTIONS_(~, __VA_ARGS__){0}})

/// A list of arrays that hold a value for each entity, for stoa_spawn_many() and the like:
/// `STOA_ARRAYS((Transform.x, xs))`.
#define STOA_ARRAYS(...) ((const stoa_value[]){STOA_GROUPS_(STOA_ARRAY_VALUE_, ~, __VA_ARGS__){0}})

/// A prefab's children, each a prefab and stoa_spawn_desc's options: `STOA_CHILDREN((Turret, .name = "gun"))`.
#define STOA_CHILDREN(...) ((const stoa_spawn_desc[]){STOA_GROUPS_(STOA_CHILD_, ~, __VA_ARGS__){0}})

/// The column of `instance` that matches a column of the component that it is an instance of. Any other column is
/// returned as it is.
const stoa_field *stoa_instance_column(const stoa_component *instance, const stoa_field *column);

/// In a component's hook or listener, the component or instance that it runs for. Elsewhere, null.
const stoa_component *stoa_current_component(const stoa_world *world);

static inline bool stoa_names_row_(const stoa_value *value) {
    return value->stride == STOA_BY_ASSET;
}

#define STOA_CELL_(column) __typeof__(*(column).cell)
#define STOA_VALUE_(unused, column, ...) {STOA_COLUMN(column), STOA_CONSTANT_(STOA_CELL_(column), __VA_ARGS__), 0},
#define STOA_ARRAY_VALUE_(unused, column, array) \
    {STOA_COLUMN(column), 1 ? (array) : (column).cell, sizeof *(column).cell},
#define STOA_CHILD_(unused, ...) {STOA_SPAWN_DESC_(__VA_ARGS__)},
#define STOA_SPAWN_DESC_(...) .prefab = STOA_REF(STOA_FIRST_(__VA_ARGS__)), STOA_REST_(__VA_ARGS__)

// Each column is its field, overlaid with pointers that are never read: they only carry its C types.
#define STOA_COMPONENT_(type, is_prefab, ...)                                              \
    typedef union {                                                                        \
        struct {                                                                           \
            STOA_GROUPS_(STOA_COLUMN_MEMBER_, __VA_ARGS__) stoa_field stoa_end;            \
        };                                                                                 \
        stoa_field stoa_fields[sizeof((char[]){STOA_GROUPS_(STOA_ZERO_, __VA_ARGS__) 0})]; \
    } STOA_JOIN_(stoa_columns_, type);                                                     \
    STOA_SHARED_ const STOA_JOIN_(stoa_columns_, type)                                     \
        type = {.stoa_fields = {STOA_GROUPS_(STOA_COLUMN_FIELD_, __VA_ARGS__){0}}};        \
    STOA_NOTED_("component", type, is_prefab, __VA_ARGS__);                                \
    STOA_SHARED_ const stoa_component STOA_DESC_(type) = {                                 \
        .name = STOA_TEXT_(type), .fields = type.stoa_fields, .prefab = is_prefab, STOA_OPTIONS_(__VA_ARGS__)}
#define STOA_COLUMN_MEMBER_(type, of, ...) \
    union {                                \
        stoa_field field;                  \
        STOA_TYPE(of) * cell;              \
        STOA_JOIN_(stoa_rows_, of) rows;   \
    } STOA_FIRST_(__VA_ARGS__);
#define STOA_COLUMN_FIELD_(type, ...) {STOA_FIELD_(__VA_ARGS__)},
#define STOA_ZERO_(...) 0,
