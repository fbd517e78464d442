// Keeps the solver's joints in line with Joint. Limits, motors, springs and targets change in place, and anything else
// makes the joint anew.
#include "layer.h"

typedef struct joint_columns {
    stoa_entity body, other;
    float anchor_x, anchor_y, other_anchor_x, other_anchor_y, angle, length, axis_x, axis_y, lower, upper, motor_speed;
    float max_force, max_torque, frequency, damping_ratio, target_x, target_y;
    JointType type;
    bool fit, limit, motor, collide, enabled;
} joint_columns;

#define JOINT_MEMBER(...) STOA_MEMBER(joint_columns, Joint, __VA_ARGS__)
static const stoa_member joint_members[] = {
    JOINT_MEMBER(type, ),
    JOINT_MEMBER(body, ),
    JOINT_MEMBER(other, ),
    JOINT_MEMBER(anchor_x, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    JOINT_MEMBER(anchor_y, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    JOINT_MEMBER(other_anchor_x, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    JOINT_MEMBER(other_anchor_y, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    JOINT_MEMBER(angle, STOA_WITHIN(STOA_MOST_TURN)),
    JOINT_MEMBER(length, .high = STOA_LONGEST, .lengths = 1),
    JOINT_MEMBER(fit, ),
    JOINT_MEMBER(axis_x, STOA_WITHIN(1e9f)),
    JOINT_MEMBER(axis_y, STOA_WITHIN(1e9f)),
    JOINT_MEMBER(limit, ),
    JOINT_MEMBER(lower, STOA_WITHIN(STOA_LONGEST), .lengths = 1),
    JOINT_MEMBER(upper, STOA_WITHIN(STOA_LONGEST), .lengths = 1),
    JOINT_MEMBER(motor, ),
    JOINT_MEMBER(motor_speed, STOA_WITHIN(STOA_FASTEST), .lengths = 1),
    JOINT_MEMBER(max_force, .high = 1e9f, .lengths = 1),
    JOINT_MEMBER(max_torque, .high = 1e9f, .lengths = 2),
    JOINT_MEMBER(frequency, .high = 1e3f),
    JOINT_MEMBER(damping_ratio, .high = 100),
    JOINT_MEMBER(target_x, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    JOINT_MEMBER(target_y, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    JOINT_MEMBER(collide, ),
    JOINT_MEMBER(enabled, ),
    {0},
};

_Static_assert((int)JointType_mouse == STOA_SOLVER_MOUSE && (int)JointType_weld == STOA_SOLVER_WELD, "one order");

// The longest lever, in metres, that an anchor may have on a body that turns.
#define LONGEST_ARM 1e3f

typedef struct joining {
    stoa_subject subject;
    joint_columns is;
    const stoa_body *body, *other;
} joining;

static void remove_joint_from_solver(stoa_joint *joint) {
    if (!joint->solid) return;
    stoa_solver_remove_joint(joint->solid);
    stoa_joint_lost(joint->space, joint);
}

void stoa_joint_lost(stoa_space *space, stoa_joint *joint) {
    joint->solid = NULL;
    space->used[STOA_LOAD_JOINT]--;
    space->restless = true;
}

static stoa_joint *joint_record(stoa_physics_layer *layer, stoa_entity entity, const stoa_component *instance) {
    stoa_parts *parts = stoa_own_parts(layer, entity);
    if (!parts) return NULL;
    stoa_joint *joint = parts->joints;
    while (joint && joint->instance != instance) joint = joint->next;
    if (joint) return joint;
    joint = stoa_take_record(layer, &layer->joint_pool, sizeof *joint);
    if (!joint) return NULL;
    joint->instance = instance;
    joint->next = parts->joints;
    return parts->joints = joint;
}

static const stoa_body *body_at_or_above(const stoa_physics_layer *layer, stoa_entity entity) {
    while (entity && !stoa_parts_of(layer, entity).body) entity = stoa_parent_of(layer->world, entity);
    return stoa_parts_of(layer, entity).body;
}

static stoa_pose pose_or_world(const stoa_body *body) {
    return body ? body->pose : STOA_NO_POSE;
}

static void write_joint(const joining *join, const stoa_field *column, float *seen, float value) {
    column = stoa_instance_column(join->subject.component, column);
    *(float *)stoa_update_cell(join->subject.layer->world, join->subject.entity, column) = *seen = value;
}

static void clear_flag(const joining *join, const stoa_field *column) {
    column = stoa_instance_column(join->subject.component, column);
    stoa_set_cell(join->subject.layer->world, join->subject.entity, column, &(bool){false});
}

static void fit_joint(joining *join) {
    joint_columns *is = &join->is;
    stoa_pose other = pose_or_world(join->other);
    stoa_pose at = stoa_compose(join->body->pose, (stoa_pose){.x = is->anchor_x, .y = is->anchor_y});
    if (is->type == JointType_distance) {
        stoa_pose end = stoa_compose(other, (stoa_pose){.x = is->other_anchor_x, .y = is->other_anchor_y});
        float length = stoa_sqrt((at.x - end.x) * (at.x - end.x) + (at.y - end.y) * (at.y - end.y));
        if (is->length == 0) write_joint(join, STOA_COLUMN(Joint.length), &is->length, length);
    } else if (is->type != JointType_motor && is->type != JointType_mouse) {
        float cosine = stoa_cos(other.rotation), sine = stoa_sin(other.rotation);
        float x = at.x - other.x, y = at.y - other.y;
        write_joint(join, STOA_COLUMN(Joint.other_anchor_x), &is->other_anchor_x,
                    other.scale_x != 0 ? (x * cosine + y * sine) / other.scale_x : 0);
        write_joint(join, STOA_COLUMN(Joint.other_anchor_y), &is->other_anchor_y,
                    other.scale_y != 0 ? (y * cosine - x * sine) / other.scale_y : 0);
        write_joint(join, STOA_COLUMN(Joint.angle), &is->angle, join->body->pose.rotation - other.rotation);
    }
    clear_flag(join, STOA_COLUMN(Joint.fit));
}

static bool find_anchor(const joining *join, const stoa_body *body, float x, float y, stoa_metres *anchor) {
    stoa_pose pose = pose_or_world(body);
    *anchor = stoa_in_metres(join->subject.layer, x * pose.scale_x, y * pose.scale_y);
    float reach = body && body->inertia > 0 ? LONGEST_ARM : STOA_FARTHEST;
    return (stoa_abs(anchor->x) <= reach && stoa_abs(anchor->y) <= reach) ||
           stoa_fault(join->subject, "has an anchor more than %g from its body",
                      reach * join->subject.layer->settings.units_per_metre);
}

static bool find_frame(const joining *join, stoa_joint_frame *frame) {
    const joint_columns *is = &join->is;
    stoa_pose other = pose_or_world(join->other);
    *frame = (stoa_joint_frame){.body = join->body->solid,
                                .other = join->other ? join->other->solid : NULL,
                                .angle = is->type == JointType_motor ? 0 : is->angle,
                                .type = is->type,
                                .collide = is->collide};
    if (is->type == JointType_slider || is->type == JointType_wheel) {
        float length = stoa_sqrt(is->axis_x * is->axis_x + is->axis_y * is->axis_y);
        if (length < 1e-9f) return stoa_fault(join->subject, "has an axis of no length");
        frame->axis = (stoa_metres){is->axis_x / (other.scale_x < 0 ? -length : length),
                                    is->axis_y / (other.scale_y < 0 ? -length : length)};
    }
    return find_anchor(join, join->body, is->anchor_x, is->anchor_y, &frame->anchor) &&
           find_anchor(join, join->other, is->other_anchor_x, is->other_anchor_y, &frame->other_anchor);
}

// The one mass that swings on a spring as the two do. Zero stands for a body that does not give.
static float reduced(float a, float b) {
    return a > 0 && b > 0 ? a / (a + b) * b : a + b;
}

static bool find_tuning(const joining *join, stoa_joint_tuning *tuning) {
    const joint_columns *is = &join->is;
    const stoa_physics_layer *layer = join->subject.layer;
    float unit = layer->settings.units_per_metre, travel = is->type == JointType_hinge ? 1 : unit;
    float other_mass = join->other ? join->other->mass : 0, other_inertia = join->other ? join->other->inertia : 0;
    float strength = 1000 * (join->body->mass > 0 ? join->body->mass : other_mass);
    float frequency = is->frequency > 0 ? stoa_max(is->frequency, 1e-3f) : 0;
    if (frequency == 0 && (is->type == JointType_wheel || is->type == JointType_mouse)) frequency = 5;
    float omega = STOA_TAU * frequency, mass = is->type == JointType_weld ? reduced(join->body->inertia, other_inertia)
                                                                          : reduced(join->body->mass, other_mass);
    stoa_pose other = pose_or_world(join->other);
    *tuning = (stoa_joint_tuning){
        .length = is->length / unit,
        .lower = is->limit ? is->lower / travel : 0,
        .upper = is->limit ? is->upper / travel : 0,
        .speed = is->motor_speed / (is->type == JointType_slider ? unit : 1),
        .max_force = is->max_force > 0 ? is->max_force / unit : strength,
        .max_torque = is->max_torque > 0 ? is->max_torque / (unit * unit) : strength,
        .stiffness = mass * omega * omega,
        .damping = 2 * mass * is->damping_ratio * omega,
        .target_angle = is->angle,
        .target = stoa_in_metres(layer, is->target_x * other.scale_x, is->target_y * other.scale_y),
        .limit = is->limit,
        .motor = is->motor,
    };
    if (is->type == JointType_distance && !is->limit) {
        tuning->lower = frequency > 0 ? 0 : tuning->length;
        tuning->upper = frequency > 0 ? 4 * STOA_FARTHEST : tuning->length;
    } else if (is->type == JointType_distance && is->upper == 0) {
        tuning->upper = tuning->length;
    }
    if (stoa_abs(tuning->target.x) > STOA_FARTHEST || stoa_abs(tuning->target.y) > STOA_FARTHEST) {
        return stoa_fault(join->subject, "has a target more than %g away", STOA_FARTHEST * unit);
    }
    return tuning->lower <= tuning->upper || stoa_fault(join->subject, "has its lower limit above its upper one");
}

static bool check_bodies(const joining *join) {
    if (!join->body) return stoa_fault(join->subject, "has a `body` with no RigidBody or Collider");
    if (join->is.other && !join->other)
        return stoa_fault(join->subject, "has an `other` with no RigidBody or Collider");
    if (join->body == join->other) return stoa_fault(join->subject, "joins a body to itself");
    stoa_scene_id scene = stoa_scene_of(join->subject.layer->world, join->subject.entity);
    return (join->body->space->scene == scene && (!join->other || join->other->space->scene == scene)) ||
           stoa_fault(join->subject, "names a body in another scene");
}

// Returns false after reporting a fault.
static bool realise_joint(joining *join, stoa_joint *joint) {
    if (!stoa_check_members(join->subject, joint_members, &join->is) || !check_bodies(join)) return false;
    const stoa_body *body = join->body, *other = join->other;
    bool present = body->solid && (!other || other->solid);
    if (present && join->is.fit) fit_joint(join);
    if (!present || (body->mass == 0 && (!other || other->mass == 0))) {
        remove_joint_from_solver(joint);
        return true;
    }
    stoa_joint_frame frame;
    stoa_joint_tuning tuning;
    if (!find_frame(join, &frame) || !find_tuning(join, &tuning)) return false;
    if (!stoa_same_bits(&frame, &joint->frame, sizeof frame)) remove_joint_from_solver(joint);
    if (!joint->solid) {
        if (!stoa_space_take(body->space, STOA_LOAD_JOINT, 1)) return true;
        joint->space = body->space;
        joint->frame = frame;
        joint->solid = stoa_solver_add_joint(body->space->solver, joint, &frame);
    } else if (stoa_same_bits(&tuning, &joint->tuning, sizeof tuning)) {
        return true;
    }
    joint->tuning = tuning;
    stoa_solver_tune_joint(joint->solid, &tuning);
    return body->space->restless = true;
}

static void sync_joint(stoa_physics_layer *layer, stoa_entity entity, const stoa_component *instance) {
    stoa_world *world = layer->world;
    stoa_joint *joint = stoa_has_component(world, entity, instance) ? joint_record(layer, entity, instance) : NULL;
    if (!joint) return;
    joining join;
    memset(&join, 0, sizeof join);
    join.subject = (stoa_subject){layer, STOA_ERROR_BAD_JOINT, entity, instance};
    joint_columns *is = &join.is;
    stoa_read_members(world, entity, instance, joint_members, is);
    if (is->type == JointType_mouse) is->other = 0;

    bool bereft = (is->body && !stoa_alive(world, is->body)) || (is->other && !stoa_alive(world, is->other));
    if (layer->rebuilding && (bereft || is->fit)) return;
    if (bereft && is->body && !stoa_parts_of(layer, entity).body) {
        stoa_destroy(world, entity);
    } else if (bereft && is->enabled) {
        clear_flag(&join, STOA_COLUMN(Joint.enabled));
    }
    if (bereft || !is->enabled || !stoa_alive(world, entity)) {
        remove_joint_from_solver(joint);
        return;
    }
    join.body = body_at_or_above(layer, is->body ? is->body : entity);
    join.other = body_at_or_above(layer, is->other);
    // Joints are looked at again whenever any body changes, so one that is still wrong in the same way keeps quiet.
    uint64_t values = joint->fault ? stoa_hash_bits(is, sizeof *is) : 0;
    join.subject.code = joint->fault && values == joint->fault ? STOA_OK : STOA_ERROR_BAD_JOINT;
    joint->fault = realise_joint(&join, joint) ? 0 : stoa_hash_bits(is, sizeof *is);
    if (joint->fault) remove_joint_from_solver(joint);
}

STOA_PASS(stoa_watch_joints, Joint, .each_instance = true) {
    stoa_physics_layer *layer = it.state;
    if (!layer->joints_stale && !stoa_members_changed(&it, joint_members, layer->stamp)) return;
    for (uint32_t i = 0; i < it.count; i++) sync_joint(layer, it.entities[i], it.instance);
}

void stoa_sync_joints(stoa_physics_layer *layer) {
    stoa_run(layer->world, stoa_watch_joints, layer);
    layer->joints_stale = false;
    stoa_sync_due(layer, STOA_REF(Joint), sync_joint);
}

void stoa_joint_unmount_(stoa_world *world, stoa_entity entity) {
    stoa_physics_layer *layer = stoa_layer_of(world);
    if (!stoa_parts_of(layer, entity).joints) return;
    stoa_joint **link = &layer->parts.items[(uint32_t)entity].joints;
    while (*link && (*link)->instance != stoa_current_component(world)) link = &(*link)->next;
    stoa_joint *joint = *link;
    if (!joint) return;
    *link = joint->next;
    remove_joint_from_solver(joint);
    stoa_return_record(&layer->joint_pool, joint);
}

STOA_BUNDLE(stoa_joints, .components = STOA_LIST(Joint), .queries = STOA_LIST(stoa_watch_joints));
