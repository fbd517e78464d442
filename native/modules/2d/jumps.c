#include "jumps.h"

#include "bundles.h"
#include "dynamic_array.h"
#include "poses.h"
#include "small.h"

enum {
    POSE_MEMBERS = 5
};

typedef struct jump_entry {
    stoa_entity entity;
    uint8_t parts;
    uint8_t age; // how many steps have ended since
    uint8_t depth;
} jump_entry;

typedef union pose_members {
    stoa_pose pose;
    float of[POSE_MEMBERS];
} pose_members;

// Takes the place of some parts of an entity's previous pose.
typedef struct pose_patch {
    stoa_entity entity;
    uintptr_t cell; // the address of its previous x, which tells its chunk and row
    uint32_t parts;
    uint32_t parent; // the patch of its placed ancestor
    pose_members to;
} pose_patch;

typedef struct stoa_jump_log {
    stoa_dynamic_array entries, patches;
    stoa_dynamic_array rows; // a chunk's previous poses, patched
} stoa_jump_log;

static void free_jump_log(stoa_world *world, void *state) {
    stoa_jump_log *log = state;
    stoa_release(world, log->entries.items);
    stoa_release(world, log->patches.items);
    stoa_release(world, log->rows.items);
}
STOA_SCRATCH(stoa_jump_log, free_jump_log);

uint32_t stoa_jump_part(const stoa_field *column) {
    size_t member = ((uintptr_t)column - (uintptr_t)STOA_COLUMN(Transform.x)) / sizeof *column;
    return member < POSE_MEMBERS ? 1u << member : column == STOA_COLUMN(Camera.zoom) ? STOA_JUMP_ZOOM : 0;
}

STOA_SMALL void stoa_note_jump(stoa_world *world, stoa_entity entity, uint32_t parts) {
    stoa_dynamic_array *entries = &stoa_state(world, stoa_jump_log)->entries;
    if (!stoa_dynamic_array_reserve(world, entries, 1, sizeof(jump_entry))) return;
    ((jump_entry *)entries->items)[entries->count++] =
        (jump_entry){entity, (uint8_t)parts, 0, (uint8_t)stoa_depth_of(world, entity)};
}

STOA_SMALL void stoa_age_jumps(stoa_world *world) {
    stoa_dynamic_array *array = &stoa_state(world, stoa_jump_log)->entries;
    jump_entry *entries = array->items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < array->count; i++) {
        if (entries[i].age++ < 2) entries[kept++] = entries[i];
    }
    array->count = kept;
}

STOA_SMALL bool stoa_jumped(stoa_world *world, stoa_entity entity, uint32_t parts, uint32_t steps) {
    const stoa_dynamic_array *array = &stoa_state(world, stoa_jump_log)->entries;
    for (uint32_t i = 0; i < array->count; i++) {
        const jump_entry *entry = (jump_entry *)array->items + i;
        if (entry->entity == entity && entry->parts & parts && entry->age && entry->age <= steps) return true;
    }
    return false;
}

STOA_SMALL static pose_members read_pose(stoa_world *world, stoa_entity entity, const stoa_field *first) {
    pose_members read;
    for (int i = 0; i < POSE_MEMBERS; i++) read.of[i] = *(float *)stoa_get_cell(world, entity, first + i, &read.of[i]);
    return read;
}

static pose_members previous_pose(stoa_world *world, stoa_entity entity) {
    return read_pose(world, entity, STOA_COLUMN(WorldTransform.previous_x));
}

static uintptr_t previous_cell(stoa_world *world, stoa_entity entity) {
    float spare;
    return (uintptr_t)stoa_get_cell(world, entity, STOA_COLUMN(WorldTransform.previous_x), &spare);
}

STOA_SMALL static void copy_parts(pose_members *to, const pose_members *from, uint32_t parts) {
    for (int i = 0; i < POSE_MEMBERS; i++) {
        if (parts >> i & 1) to->of[i] = from->of[i];
    }
}

// Puts the entity where it would have been in `frame`, had its Transform been as it is now.
STOA_SMALL static pose_patch *add_patch(stoa_world *world, stoa_dynamic_array *patches, stoa_entity entity,
                                        stoa_pose frame) {
    if (!stoa_dynamic_array_reserve(world, patches, 1, sizeof(pose_patch))) return NULL;
    pose_patch *patch = (pose_patch *)patches->items + patches->count++;
    stoa_pose local = read_pose(world, entity, STOA_COLUMN(Transform.x)).pose;
    *patch = (pose_patch){entity, previous_cell(world, entity), STOA_JUMP_POSE, 0, {stoa_compose(frame, local)}};
    return patch;
}

STOA_SMALL static void patch_subtree(stoa_world *world, stoa_dynamic_array *patches, stoa_entity top, uint32_t parts) {
    stoa_entity above = stoa_placed_ancestor(world, top);
    pose_patch *patch = add_patch(world, patches, top, above ? previous_pose(world, above).pose : STOA_IDENTITY);
    if (!patch) return;
    patch->parts = above && parts & STOA_JUMP_PLACE ? parts | STOA_JUMP_PLACE : parts;
    pose_members from = previous_pose(world, top);
    copy_parts(&from, &patch->to, patch->parts);
    from.pose.scale_x = __builtin_copysignf(from.pose.scale_x, stoa_get(world, top, WorldTransform.scale_x));
    from.pose.scale_y = __builtin_copysignf(from.pose.scale_y, stoa_get(world, top, WorldTransform.scale_y));
    patch->to = from;

    for (stoa_entity at = top; (at = stoa_next_below(world, top, at));) {
        if (!stoa_has(world, at, Transform)) continue;
        const pose_patch *all = patches->items;
        uint32_t parent = patches->count - 1;
        for (above = stoa_placed_ancestor(world, at); all[parent].entity != above;) parent = all[parent].parent;
        patch = add_patch(world, patches, at, all[parent].to.pose);
        if (!patch) return;
        patch->parent = parent;
    }
}

STOA_SMALL void stoa_resolve_jumps(stoa_world *world) {
    stoa_jump_log *log = stoa_state(world, stoa_jump_log);
    log->patches.count = 0;
    // A later patch wins, and an ancestor's takes in the jumps below it. A timeline's takes in a turning round too,
    // which is noted after it.
    for (uint32_t depth = STOA_DEEP + 1; depth--;) {
        for (uint32_t i = log->entries.count; i--;) {
            const jump_entry *entry = (jump_entry *)log->entries.items + i;
            if (entry->depth != depth || entry->age != 1 || entry->parts == STOA_JUMP_ZOOM) continue;
            if (stoa_has(world, entry->entity, Transform))
                patch_subtree(world, &log->patches, entry->entity, entry->parts);
        }
    }
}

STOA_SMALL stoa_pose_columns stoa_drawn_from(stoa_world *world, stoa_pose_columns previous, uint32_t count) {
    stoa_jump_log *log = stoa_state(world, stoa_jump_log);
    const float *settled[POSE_MEMBERS] = {previous.x, previous.y, previous.rotation, previous.scale_x,
                                          previous.scale_y};
    float (*rows)[STOA_CHUNK_ROWS] = NULL;
    for (uint32_t i = 0; i < log->patches.count; i++) {
        const pose_patch *patch = (pose_patch *)log->patches.items + i;
        size_t row = (patch->cell - (uintptr_t)previous.x) / sizeof(float);
        if (row >= count) continue;
        if (!rows) {
            if (!stoa_dynamic_array_reserve(world, &log->rows, POSE_MEMBERS, sizeof *rows)) break;
            rows = log->rows.items;
            for (int part = 0; part < POSE_MEMBERS; part++) memcpy(rows[part], settled[part], count * sizeof(float));
        }
        for (int part = 0; part < POSE_MEMBERS; part++) {
            if (patch->parts >> part & 1) rows[part][row] = patch->to.of[part];
        }
    }
    return rows ? (stoa_pose_columns){rows[0], rows[1], rows[2], rows[3], rows[4]} : previous;
}

STOA_SMALL stoa_pose stoa_entity_drawn_from(stoa_world *world, stoa_entity entity) {
    const stoa_dynamic_array *patches = &stoa_state(world, stoa_jump_log)->patches;
    pose_members from = previous_pose(world, entity);
    for (uint32_t i = 0; i < patches->count; i++) {
        const pose_patch *patch = (pose_patch *)patches->items + i;
        if (patch->entity == entity) copy_parts(&from, &patch->to, patch->parts);
    }
    return from.pose;
}

STOA_BUNDLE(stoa_jumps, .states = STOA_KINDS(stoa_jump_log));
