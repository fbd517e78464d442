// What the files of the physics layer share. Each body, collider and joint has a record that holds its columns as they
// were last seen, and its objects in the solver. A step compares the columns with the records, where stamps say that
// they may differ.
#pragma once

#include "solver.h"
#include "stoa/internal/modules.h"
#include "stoa/physics.h"

// The ranges that keep the solver's sums finite, in metres and seconds.
#define STOA_FARTHEST 1e5f
#define STOA_LONGEST 1e4f
#define STOA_SHORTEST 0.01f
#define STOA_FASTEST 1e4f
#define STOA_MOST_TURN 1e7f

#define STOA_NO_POSE ((stoa_pose){.scale_x = 1, .scale_y = 1})

/// The most that Box2D takes for one of each, with its share of the tree's growth and of a step's scratch.
typedef enum stoa_load_sort {
    STOA_LOAD_BODY,
    STOA_LOAD_SHAPE,
    STOA_LOAD_JOINT,
    STOA_LOAD_CONTACT,
    STOA_LOAD_CANDIDATE,
    STOA_LOAD_SORTS
} stoa_load_sort;

/// The solver of one loaded scene.
typedef struct stoa_space {
    struct stoa_space *next;
    struct stoa_physics_layer *layer;
    stoa_solver *solver;
    stoa_scene_id scene;
    uint32_t body_count; ///< of records
    uint32_t used[STOA_LOAD_SORTS], allowed[STOA_LOAD_SORTS];
    bool restless; ///< something is awake, or has changed
    bool stepped;
} stoa_space;

typedef struct stoa_body_state {
    float velocity_x, velocity_y, spin;
    bool awake;
} stoa_body_state;

typedef struct stoa_body_settings {
    float damping, spin_damping, gravity_scale;
    BodyType type;
    bool bullet, fixed_rotation, can_sleep, enabled;
} stoa_body_settings;

typedef struct stoa_body {
    stoa_entity entity;
    stoa_space *space;
    stoa_solver_body *solid; ///< null while it is disabled or at fault
    struct stoa_collider *colliders;
    stoa_pose local, frame, pose; ///< its Transform, what that is relative to, and the two composed
    stoa_waypoint waypoint;
    stoa_body_state state;
    stoa_body_settings settings;
    float mass, inertia; ///< the inertia is about the centre of mass
    uint64_t found_by;   ///< the last overlap query to find it
    bool implied;        ///< by a collider, with no RigidBody
    bool nested;         ///< it has a parent
    bool seen;           ///< it has been in the solver
    bool disturbed;      ///< a write or a push has reached it in this step
    bool mass_dirty, unwritten, retry;
} stoa_body;

typedef struct stoa_collider_settings {
    const char *points; ///< null in a record, which has `points_hash`
    uint64_t points_hash;
    float width, height, radius, offset_x, offset_y, rotation, density, friction, bounce;
    uint16_t layers, mask;
    ColliderShape shape;
    bool loop, trigger, enabled;
} stoa_collider_settings;

/// A body's entity or zero, and a pose in that body's turned but unscaled space, or else in the world.
typedef struct stoa_mount {
    stoa_entity body;
    stoa_pose pose;
} stoa_mount;

/// An area, and its first and second moments about the body's origin.
typedef struct stoa_moments {
    double area, x, y, second;
} stoa_moments;

typedef struct stoa_collider {
    struct stoa_collider *next, *next_on_body, **link_on_body;
    stoa_entity entity;
    const stoa_component *instance;
    stoa_body *body;
    stoa_solver_shape *shapes[3];
    uint32_t id, load;
    stoa_collider_settings settings;
    stoa_mount above; ///< of its parent
    stoa_pose pose;   ///< on its body
    stoa_moments moments;
    bool stale;
} stoa_collider;

typedef struct stoa_joint {
    struct stoa_joint *next;
    const stoa_component *instance;
    stoa_space *space;
    stoa_solver_joint *solid;
    stoa_joint_frame frame;
    stoa_joint_tuning tuning;
    uint64_t fault; ///< a hash of the values that were last reported as wrong
} stoa_joint;

/// The records of one entity.
typedef struct stoa_parts {
    stoa_body *body;
    stoa_collider *colliders;
    stoa_joint *joints;
} stoa_parts;

typedef struct stoa_due {
    stoa_entity entity;
    const stoa_component *instance;
} stoa_due;

typedef struct stoa_push {
    stoa_entity entity;
    stoa_vec2 linear, point;
    float angular;
    bool at_point, lasts;
} stoa_push;

/// Records of one size. They never move, and freed ones are used again.
typedef struct stoa_record_pool {
    void *free, *blocks;
} stoa_record_pool;

typedef struct stoa_physics_layer {
    stoa_world *world;
    Physics settings; ///< the last that were valid
    uint64_t settings_fault;
    uint64_t stamp;     ///< of the last step, or zero to look at everything
    uint64_t due_stamp; ///< when `due` was filled
    uint64_t queries;
    stoa_space *spaces;
    STOA_VECTOR(stoa_parts) parts; ///< by entity slot
    STOA_VECTOR(stoa_due) due;     ///< what walks would not meet, or not see a change in
    STOA_VECTOR(stoa_entity) mass_dirty, nested;
    STOA_VECTOR(stoa_push) pushes;
    STOA_VECTOR(stoa_metres) points;
    STOA_VECTOR(struct stoa_pair *) pairs, buckets;
    struct stoa_pair *first_changed, *last_changed;
    stoa_record_pool body_pool, collider_pool, joint_pool, pair_pool;
    uint32_t collider_ids, touching;
    uint32_t pushes_tick; ///< when the first of `pushes` was made
    bool joints_stale, colliders_stale;
    stoa_bytes loaded; ///< what a save had of the layer, until that is rebuilt
    bool rebuilding;   ///< after a load, which must leave the columns as they were saved

} stoa_physics_layer;

// records.c

extern const stoa_kind stoa_kind_stoa_physics_state;
stoa_physics_layer *stoa_layer_of(stoa_world *world);

/// Makes a STOA_VECTOR list hold `wanted` items. New room is zeroed.
#define stoa_make_room(layer, list, wanted) \
    ((wanted) <= (list).capacity ||         \
     stoa_grow_list(layer, &(list).items, &(list).capacity, wanted, sizeof(__typeof__(*(list).items))))
/// Adds an item, if there is memory for it.
#define stoa_append(layer, list, ...)                                                              \
    (stoa_make_room(layer, list, (list).count + 1) &&                                              \
     stoa_put_last((list).items, &(list).count, (const __typeof__ (*(list).items)[]){__VA_ARGS__}, \
                   sizeof *(list).items))
static inline bool stoa_put_last(void *items, uint32_t *count, const void *item, size_t size) {
    memcpy((uint8_t *)items + (*count)++ * size, item, size);
    return true;
}
bool stoa_grow_list(stoa_physics_layer *layer, void *items, uint32_t *capacity, uint32_t wanted, size_t size);
/// A zeroed record, or null.
void *stoa_take_record(stoa_physics_layer *layer, stoa_record_pool *pool, size_t size);
void stoa_return_record(stoa_record_pool *pool, void *record);
/// Room for an entity's records, which lasts until the next call. Null if there is no memory.
stoa_parts *stoa_own_parts(stoa_physics_layer *layer, stoa_entity entity);
stoa_space *stoa_space_for(stoa_physics_layer *layer, stoa_scene_id scene);
void stoa_free_unloaded_spaces(stoa_physics_layer *layer);
/// Counts more of something against the memory limit, or fails with OUT_OF_MEMORY.
bool stoa_space_take(stoa_space *space, stoa_load_sort sort, uint32_t count);
/// Whether there is memory for a step's scratch. If not, it raises OUT_OF_MEMORY.
bool stoa_space_may_step(const stoa_space *space);

static inline stoa_parts stoa_parts_of(const stoa_physics_layer *layer, stoa_entity entity) {
    return (uint32_t)entity < layer->parts.capacity ? layer->parts.items[(uint32_t)entity] : (stoa_parts){0};
}

static inline stoa_metres stoa_in_metres(const stoa_physics_layer *layer, float x, float y) {
    return (stoa_metres){x / layer->settings.units_per_metre, y / layer->settings.units_per_metre};
}

static inline stoa_vec2 stoa_in_units(const stoa_physics_layer *layer, stoa_metres v) {
    return (stoa_vec2){v.x * layer->settings.units_per_metre, v.y * layer->settings.units_per_metre};
}

// columns.c

/// A column, and where its value goes in a struct. A float's range is in metres to the power of `lengths`.
typedef struct stoa_member {
    const stoa_field *column;
    uint32_t offset, lengths;
    float low, high;
} stoa_member;
#define STOA_MEMBER(type, component, name, ...) \
    {.column = STOA_COLUMN(component.name), .offset = offsetof(type, name), __VA_ARGS__}
#define STOA_WITHIN(reach) .low = -(reach), .high = (reach)

/// What an error is about.
typedef struct stoa_subject {
    stoa_physics_layer *layer;
    stoa_code code; ///< STOA_OK to report nothing
    stoa_entity entity;
    const stoa_component *component;
} stoa_subject;

extern const stoa_member stoa_pose_members[];
void stoa_read_members(stoa_world *world, stoa_entity entity, const stoa_component *instance,
                       const stoa_member *members, void *values);
bool stoa_members_changed(const stoa_chunk *it, const stoa_member *members, uint64_t stamp);
/// These report the first fault and return false.
bool stoa_check_members(stoa_subject subject, const stoa_member *members, const void *values);
bool stoa_check_range(stoa_subject subject, const char *what, float value, float low, float high);
bool stoa_fault(stoa_subject subject, const char *format, ...) STOA_PRINTF_(2, 3);
/// Never zero.
uint64_t stoa_hash_bits(const void *bytes, size_t size);
stoa_pose stoa_local_pose(stoa_world *world, stoa_entity entity);
/// The pose of an entity, which may be null or have no Transform: in the world, or `on_body` on the nearest RigidBody.
stoa_mount stoa_mount_of(stoa_physics_layer *layer, stoa_entity entity, bool on_body);

// simulate.c

/// Brings the records and the solver up to date with the columns.
void stoa_sync_layer(stoa_physics_layer *layer);
/// Calls `sync` for each instance of a component that is due: one that a walk would not meet, or not see a change in.
void stoa_sync_due(stoa_physics_layer *layer, const stoa_component *component,
                   void (*sync)(stoa_physics_layer *layer, stoa_entity entity, const stoa_component *instance));

// bodies.c

STOA_EXTERN_BUNDLE(stoa_bodies);
void stoa_sync_bodies(stoa_physics_layer *layer);
/// Brings an entity's body up to date, as a static one if it has no RigidBody. Null if there is no memory.
stoa_body *stoa_sync_body(stoa_physics_layer *layer, stoa_entity entity);
/// Takes a body out of the solver, with its shapes and joints.
void stoa_remove_from_solver(stoa_physics_layer *layer, stoa_body *body);
void stoa_free_body(stoa_physics_layer *layer, stoa_body *body);
void stoa_mark_mass_dirty(stoa_physics_layer *layer, stoa_body *body);

// motion.c

void stoa_give_velocity(stoa_physics_layer *layer, stoa_body *body);
void stoa_update_masses(stoa_physics_layer *layer);
void stoa_add_push(stoa_world *world, const char *what, stoa_push push);
void stoa_apply_pushes(stoa_physics_layer *layer, float dt);
void stoa_write_nested(stoa_physics_layer *layer);

// colliders.c, outlines.c and points.c

STOA_EXTERN_BUNDLE(stoa_colliders);
void stoa_sync_colliders(stoa_physics_layer *layer);
/// Forgets a collider's shapes, which the solver has removed.
void stoa_forget_shapes(stoa_collider *collider);
void stoa_free_collider(stoa_physics_layer *layer, stoa_collider *collider);
/// Fills in a collider's outlines and moments. Returns how many outlines there are, or zero after reporting a fault.
uint32_t stoa_trace_collider(stoa_subject subject, stoa_collider *collider, const char *points, stoa_outline *outlines);
/// Reads text into the layer's points.
bool stoa_parse_points(stoa_subject subject, const char *text);

// joints.c

STOA_EXTERN_BUNDLE(stoa_joints);
void stoa_sync_joints(stoa_physics_layer *layer);

// contacts.c

/// Sends the enters and exits that are waiting.
void stoa_send_changes(stoa_physics_layer *layer);
/// Sends a stay for each pair that has entered, to those who listen.
void stoa_send_stays(stoa_physics_layer *layer);

/// A pair that has entered, as a save has it. A collider is known by its entity and the hash of its component's name.
typedef struct stoa_saved_pair {
    stoa_entity entities[2];
    uint64_t names[2];
} stoa_saved_pair;

STOA_COLD void stoa_save_pairs(const stoa_physics_layer *layer);
/// Adds a pair that has entered already, and will exit unless the solver finds it a contact.
STOA_COLD void stoa_load_pair(stoa_physics_layer *layer, const stoa_saved_pair *saved);

// saving.c

/// The `save` and `load` of the layer's state, and the bundle's `on_load`.
STOA_COLD void stoa_save_layer(stoa_world *world, const void *state);
STOA_COLD void *stoa_load_layer(stoa_world *world, stoa_bytes bytes, void *state);
STOA_COLD void stoa_rebuild_layer(stoa_world *world, uint32_t version);
