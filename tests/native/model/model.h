// A small game, and a naive model of what its world should hold: one record an entity, with every value a number.
#pragma once

#include "support/check.h"

stoa_entity_hook on_mount, on_unmount, on_pair_mount, on_pair_unmount;
stoa_scene_hook on_load, on_unload;
void release_token(stoa_world *world, void *token);

STOA_OBJECT(Token, bool, release_token);
STOA_COMPONENT(Body, (u32, x, 7), (u16, y));
STOA_COMPONENT(Flags, (bool, on), (i2, lean, -1), (u4, level, 3));
STOA_COMPONENT(Label, (string, text));
STOA_COMPONENT(Owner, (Token, token), .on_mount = on_mount, .on_unmount = on_unmount);
STOA_COMPONENT(Spirit, (i64, big), .has = STOA_LIST(Body), .on_mount = on_mount, .on_unmount = on_unmount);
STOA_COMPONENT(Tag);
STOA_PREFAB(Rock, .has = STOA_LIST(Body, Flags, Label));
STOA_PREFAB(Crate, .has = STOA_LIST(Flags, Label, Owner, Spirit));
STOA_PREFAB(Golem, .open = true, .has = STOA_LIST(Body, Flags), .values = STOA_VALUES((Body.x, 9)));
STOA_RELATION(Likes, (u32, amount, 1));
STOA_RELATION(Targets, .exclusive = true);
STOA_RELATION(Allied, .symmetric = true);
STOA_RELATION(Married, .symmetric = true, .exclusive = true);
STOA_RELATION(Haunts, .destroy_sources = true, .on_mount = on_pair_mount, .on_unmount = on_pair_unmount);
STOA_SCENE(Cave, .on_mount = on_load, .on_unmount = on_unload);

enum {
    X,
    Y,
    ON,
    LEAN,
    LEVEL,
    TEXT,
    TOKEN,
    BIG,
    COLUMNS
};
enum {
    BODY,
    FLAGS,
    LABEL,
    OWNER,
    SPIRIT,
    TAG,
    PARTS
};
enum {
    NO_PREFAB,
    ROCK,
    CRATE,
    GOLEM,
    PREFABS
};
enum {
    LIKES,
    TARGETS,
    ALLIED,
    MARRIED,
    HAUNTS,
    RELATIONS
};
enum {
    MOST_SLOTS = 1 << 15,
    MOST_PAIRS = 128,
    WATCHERS = 2,
    MOST_SCENES = 4,
    STALE_HANDLES = 16,
    QUERIES = 16,
    SYSTEMS = 3,
    MOST_TERMS = 3
};

/// A set of components.
#define BIT(part) (1u << (part))
#define HOOKED (BIT(OWNER) | BIT(SPIRIT))

extern const stoa_field *const columns[COLUMNS];
extern const uint32_t part_of[COLUMNS];
extern const stoa_component *const parts[PARTS + 1];
extern const stoa_component *const prefabs[PREFABS];
extern const uint32_t prefab_shapes[PREFABS];
extern const stoa_component *const relations[RELATIONS + 1];

typedef struct cell {
    int64_t settled, pending;
} cell;

/// An entity.
typedef struct thing {
    stoa_entity handle; ///< zero in an unused slot
    stoa_scene_id scene;
    uint32_t prefab;
    uint32_t parent; ///< a slot
    uint32_t order;  ///< among its siblings
    bool destroyed;  ///< itself, rather than through an ancestor or its scene
    bool walked;     ///< it was there at the last settle
    uint32_t walked_shape, walked_depth;
    uint32_t shape;
    uint32_t added;           ///< since the last settle, so that handles see `fresh` while walks still see `row`
    uint32_t mounted;         ///< components whose mount hook has run, and whose unmount hook has not
    uint32_t removing;        ///< components whose removal is under way
    uint32_t mount_of[PARTS]; ///< the outermost mount in which each component came
    cell row[COLUMNS], fresh[COLUMNS];
} thing;

typedef struct pair {
    stoa_entity handle, source, target;
    uint32_t relation;
    uint32_t amount; ///< pending
    bool alive, mounted;
} pair;

/// A random query, with what the model needs to predict it.
typedef struct selection {
    stoa_query query;
    stoa_term terms[MOST_TERMS + 1];
    const stoa_component *all[2], *none[3], *optional[2];
    char name[16];
    uint32_t term_count, columns[MOST_TERMS];
    uint32_t required, excluded; ///< components
    uint32_t holds, takes;       ///< columns that it writes, and those that it does more than read
    uint32_t relation;           ///< that it names, or RELATIONS
    bool unrelated;              ///< it names that under `none`
} selection;

typedef struct world_model {
    stoa_world *world;
    uint64_t random;
    thing things[MOST_SLOTS]; ///< by slot
    uint32_t slots[MOST_SLOTS], count;
    uint32_t population; ///< the most that spawns aim for
    stoa_entity stale[STALE_HANDLES];
    struct {
        stoa_scene_id id; ///< zero once it is unloaded
        bool leaving;
    } scenes[MOST_SCENES];
    stoa_scene_id last_scene;
    uint32_t last_order;
    uint32_t mount, mount_depth;
    uint32_t held;                ///< columns
    const selection *holders[32]; ///< of those columns
    uint32_t tokens;
    uint32_t fuel, nesting; ///< these limit the operations inside hooks and walks
    bool late;
    pair pairs[MOST_PAIRS]; ///< oldest first, with the dead until the settle
    uint32_t pair_count;
    stoa_entity quarry; ///< what a query's `target` gives
    selection selections[QUERIES + SYSTEMS];
} world_model;

extern world_model model;

/// A value in the form that its column takes.
typedef struct raw {
    union {
        int64_t number;
        const void *pointer;
    };
    char text[16];
} raw;

// model.c

uint32_t below(uint32_t limit);
bool one_in(uint32_t odds);
/// For TOKEN, a new object, which must be handed to the world or to discard().
int64_t random_value(uint32_t column);
void discard(uint32_t column, int64_t value);
void encode(uint32_t column, int64_t value, raw *out);
int64_t decode(uint32_t column, const void *value);
int64_t default_of(uint32_t prefab, uint32_t column);
/// Null for a handle that the model does not know.
thing *thing_of(stoa_entity handle);
thing *nth_thing(uint32_t index);
bool is_loaded(stoa_scene_id scene);
bool is_alive(const thing *it);
bool has_column(const thing *it, uint32_t column);
bool is_mounting(const thing *it, uint32_t column);
/// Whether a walk keeps handles from the pending value.
bool is_held(const thing *it, uint32_t column);
/// The cell that handles see.
cell *cell_of(thing *it, uint32_t column);
void model_write(thing *it, uint32_t column, int64_t value);
void model_settle(void);
/// Takes the world's error, which must be this one, or none given STOA_OK.
#define EXPECT(code) check_error(__FILE__, __LINE__, stoa_take_error(model.world), code, "")

// operations.c

/// A random entity, of which there must be one.
thing *pick(void);
/// Enters the mount in which an entity gains components. The caller leaves it.
void begin_gain(thing *it, uint32_t gained);
/// Spawns entities of one random shape, in one table, unless the parent or scene that it picks is gone.
void spawn_some(uint32_t count);
void operate(void);
/// From inside a hook or a walk.
void maybe_operate(void);

// batches.c

void change_in_batch(void);

// pairs.c

/// The oldest live pair that leads from an entity to this target, or given zero to any. Null if there is none.
pair *pair_from(const thing *source, uint32_t relation, stoa_entity target);
stoa_entity other_end(const pair *link, stoa_entity end);
/// Follows any death to the pairs and the sources that go with it.
void clean_up_pairs(void);
void settle_pairs(void);
void change_pairs(thing *it);
void compare_pairs(const thing *it);

// watchers.c

/// A system that asks for every change to a random selection, and a task to run after it, which checks what it was
/// told.
void make_watcher(uint32_t index, stoa_phase phase, stoa_system made[2]);

// walks.c

/// With `only_reads`, all that it takes can be watched for changes.
void make_selection(selection *made, const char *name, uint32_t index, bool only_reads);
bool has_walked_shape(const selection *chosen, const thing *it);
bool matches(const selection *chosen, const thing *it);
int64_t read_row(uint32_t column, const void *page, uint32_t row);
/// Checks and writes a chunk, with further operations in the middle.
void visit_chunk(const selection *chosen, const stoa_chunk *it);
void random_walk(void);

// compare.c

/// The model as it was when a snapshot was published.
typedef struct memento {
    const stoa_snapshot *snapshot;
    uint32_t tick, count, pair_count, scene_count;
    thing *things;
} memento;

void compare_thing(thing *it);
void compare_world(void);
memento remember(const stoa_snapshot *snapshot);
void compare_snapshot(const memento *kept);
