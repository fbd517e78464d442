// Reading columns into structs, checking them, and composing the pending Transforms.
#include "layer.h"

#include <stdarg.h>
#include <stdio.h>

const stoa_member stoa_pose_members[] = {
    STOA_MEMBER(stoa_pose, Transform, x, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    STOA_MEMBER(stoa_pose, Transform, y, STOA_WITHIN(STOA_FARTHEST), .lengths = 1),
    STOA_MEMBER(stoa_pose, Transform, rotation, STOA_WITHIN(STOA_MOST_TURN)),
    STOA_MEMBER(stoa_pose, Transform, scale_x, STOA_WITHIN(1e6f)),
    STOA_MEMBER(stoa_pose, Transform, scale_y, STOA_WITHIN(1e6f)),
    {0},
};

void stoa_read_members(stoa_world *world, stoa_entity entity, const stoa_component *instance,
                       const stoa_member *members, void *values) {
    for (const stoa_member *member = members; member->column; member++) {
        void *value = (uint8_t *)values + member->offset;
        const stoa_field *column = instance ? stoa_instance_column(instance, member->column) : member->column;
        const void *cell = stoa_pending_cell(world, entity, column, value);
        if (member->column->kind->size == sizeof(float)) {
            memmove(value, cell, sizeof(float));
        } else {
            memmove(value, cell, member->column->kind->size);
        }
    }
}

bool stoa_members_changed(const stoa_chunk *it, const stoa_member *members, uint64_t stamp) {
    for (const stoa_member *member = members; member->column; member++) {
        if (stoa_changed_since(it, member->column, stamp)) return true;
    }
    return false;
}

bool stoa_fault(stoa_subject subject, const char *format, ...) {
    stoa_world *world = subject.layer->world;
    if (!subject.code) return false;
    char cause[200];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (subject.component) {
        stoa_raise(world, subject.code, "The %s of %s %s", subject.component->name,
                   stoa_mention_of(world, subject.entity).text, cause);
    } else {
        stoa_raise(world, subject.code, "Physics %s", cause);
    }
    return false;
}

bool stoa_check_range(stoa_subject subject, const char *what, float value, float low, float high) {
    return (value >= low && value <= high) ||
           stoa_fault(subject, "has %g for %s, which must be from %g to %g", value, what, low, high);
}

bool stoa_check_members(stoa_subject subject, const stoa_member *members, const void *values) {
    for (const stoa_member *member = members; member->column; member++) {
        const stoa_kind *kind = member->column->kind;
        const uint8_t *cell = (const uint8_t *)values + member->offset;
        if (kind->form == STOA_FORM_ENUM) {
            // A walk can write bits that name no value.
            uint32_t last = 0;
            while (kind->names[last + 1]) last++;
            if (!stoa_check_range(subject, member->column->name, *cell, 0, (float)last)) return false;
        } else if (kind->form == STOA_FORM_FLOAT) {
            float value, unit = 1;
            memcpy(&value, cell, sizeof value);
            for (uint32_t i = 0; i < member->lengths; i++) unit *= subject.layer->settings.units_per_metre;
            if (!stoa_check_range(subject, member->column->name, value, member->low * unit, member->high * unit)) {
                return false;
            }
        }
    }
    return true;
}

uint64_t stoa_hash_bits(const void *bytes, size_t size) {
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < size; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3u;
    return hash ? hash : 1;
}

stoa_pose stoa_local_pose(stoa_world *world, stoa_entity entity) {
    stoa_pose pose;
    stoa_read_members(world, entity, NULL, stoa_pose_members, &pose);
    return pose;
}

stoa_mount stoa_mount_of(stoa_physics_layer *layer, stoa_entity entity, bool on_body) {
    // Further up than this, the steps are folded from below, which differs only under uneven scales.
    enum {
        CHAIN = 32
    };
    stoa_world *world = layer->world;
    stoa_pose chain[CHAIN];
    uint32_t length = 0;
    stoa_mount mount;
    memset(&mount, 0, sizeof mount);
    mount.pose = STOA_NO_POSE;
    for (; entity; entity = stoa_parent_of(world, entity)) {
        const stoa_body *body = stoa_parts_of(layer, entity).body;
        if (on_body && stoa_has(world, entity, RigidBody)) {
            mount.body = entity;
            if (body) mount.pose = (stoa_pose){.scale_x = body->pose.scale_x, .scale_y = body->pose.scale_y};
            break;
        }
        // A moving body's own record is right before and after a step, whichever Transform is written first.
        if (!on_body && body && body->solid && body->settings.type != BodyType_static) {
            mount.pose = body->pose;
            break;
        }
        if (!stoa_has(world, entity, Transform)) continue;
        stoa_pose local = stoa_local_pose(world, entity);
        if (length == CHAIN) local = stoa_compose(local, chain[--length]);
        chain[length++] = local;
    }
    while (length) mount.pose = stoa_compose(mount.pose, chain[--length]);
    return mount;
}
