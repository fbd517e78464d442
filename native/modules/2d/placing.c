#include "placing.h"

#include "small.h"

STOA_SMALL bool stoa_pose_changed(const stoa_chunk *it, const stoa_field *const *parts, uint64_t stamp) {
    while (*parts && !stoa_changed_since(it, *parts, stamp)) parts++;
    return *parts;
}

stoa_entity stoa_ancestor_with(stoa_world *world, stoa_entity entity, const stoa_component *component) {
    do entity = stoa_parent_of(world, entity);
    while (entity && !stoa_has_component(world, entity, component));
    return entity;
}

stoa_entity stoa_next_below(stoa_world *world, stoa_entity root, stoa_entity at) {
    stoa_entity next = stoa_first_child(world, at);
    for (; !next && at != root; at = stoa_parent_of(world, at)) next = stoa_next_sibling(world, at);
    return next;
}

void stoa_forget_previous(stoa_world *world, const stoa_pose_layout *layout, stoa_entity entity) {
    if (!stoa_has_component(world, entity, layout->component)) return;
    for (stoa_entity at = entity; at; at = stoa_next_below(world, entity, at)) {
        if (stoa_has_component(world, at, layout->component)) stoa_set_cell(world, at, layout->fresh, &(bool){true});
    }
}

STOA_SMALL void stoa_share_pose_pages(stoa_world *world, const stoa_chunk *it) {
    stoa_place_stamps *stamps = it->state;
    const stoa_pose_layout *layout = stamps->layout;
    for (uint32_t part = 0; part < layout->parts; part++) {
        const stoa_field *current = layout->current[part];
        if (it->dt > 0) stoa_share_column(world, it, layout->previous[part], current, STOA_READ);
        if (!it->depth && part < layout->shared)
            stoa_share_column(world, it, current, layout->local[part], STOA_PENDING);
    }
    if (!it->depth && !stamps->shallow) stamps->shallow = stoa_pose_changed(it, layout->local, stamps->last);
}

STOA_SMALL bool stoa_children_at_rest(stoa_world *world, const stoa_chunk *it) {
    stoa_place_stamps *stamps = it->state;
    const stoa_pose_layout *layout = stamps->layout;
    bool moved = stoa_pose_changed(it, layout->local, stamps->last);
    if (it->depth == STOA_DEEP) {
        // These are each other's ancestors, so placing them would look like a reason to place them again.
        stamps->deep |=
            moved || stamps->shallow || stoa_inherited_changed_since(world, it, layout->local, stamps->last);
        return true;
    }
    moved = moved || stoa_inherited_changed_since(world, it, layout->current, stamps->last);
    stamps->shallow |= moved;
    stamps->children |= moved;
    return !moved;
}

STOA_SMALL void stoa_place_deep_rows(stoa_world *world, const stoa_chunk *it) {
    const stoa_pose_layout *layout = ((stoa_place_stamps *)it->state)->layout;
    for (uint32_t i = 0; it->depth == STOA_DEEP && i < it->count; i++) {
        stoa_entity top = it->entities[i], above = stoa_ancestor_with(world, top, layout->component);
        if (above && stoa_depth_of(world, above) == STOA_DEEP) continue;
        for (stoa_entity at = top; at; at = stoa_next_below(world, top, at)) {
            if (stoa_has_component(world, at, layout->component))
                layout->place(world, at, stoa_ancestor_with(world, at, layout->component));
        }
    }
}

// A late system may just have set one, which is not among the settled values.
STOA_SMALL static bool may_be_flagged(stoa_world *world, const stoa_chunk *it, const stoa_field *flag) {
    return stoa_changed_since(it, flag, stoa_stamp(world)) ||
           stoa_next_flag(stoa_peek(it, flag), 0, it->count) < it->count;
}

STOA_SMALL bool stoa_previous_is_right(stoa_world *world, const stoa_chunk *it) {
    const stoa_pose_layout *layout = ((stoa_place_stamps *)it->state)->layout;
    if (may_be_flagged(world, it, layout->fresh)) return false;
    if (it->dt > 0) return !may_be_flagged(world, it, layout->fresh + 1);
    return !stoa_pose_changed(it, layout->current, stoa_stamp(world));
}

STOA_SMALL static void copy_pose(void *const *to, const void *const *from, uint32_t parts, uint32_t row) {
    for (uint32_t part = 0; part < parts; part++) ((float *)to[part])[row] = ((const float *)from[part])[row];
}

STOA_SMALL static bool same_pose(const void *const *a, const void *const *b, uint32_t parts, uint32_t row) {
    while (parts && ((const float *)a[parts - 1])[row] == ((const float *)b[parts - 1])[row]) parts--;
    return !parts;
}

STOA_SMALL void stoa_mend_previous_rows(stoa_world *world STOA_UNUSED_, const stoa_chunk *it) {
    const stoa_pose_layout *layout = ((stoa_place_stamps *)it->state)->layout;
    const uint32_t parts = layout->parts;
    const void *const *current = (const void *const *)it->columns, *settled[STOA_MOST_POSE_PARTS];
    void *const *previous = it->columns + parts;
    stoa_words_u1 *fresh = previous[parts], *edited = previous[parts + 1];
    for (uint32_t part = 0; part < parts; part++) {
        settled[part] = stoa_peek(it, (it->dt > 0 ? layout->previous : layout->current)[part]);
    }
    if (it->dt > 0) {
        STOA_EACH_FLAG(row, edited, it->count) {
            copy_pose(previous, settled, parts, row);
            stoa_bits_set(edited, row, false);
        }
    } else {
        // How often this runs between two steps depends on timing, so the next step must come out as if it never had.
        for (uint32_t row = 0; row < it->count; row++) {
            if (stoa_bits_get(fresh, row) || stoa_bits_get(edited, row)) continue;
            if (same_pose(current, settled, parts, row)) continue;
            copy_pose(previous, settled, parts, row);
            stoa_bits_set(edited, row, true);
        }
    }
    STOA_EACH_FLAG(row, fresh, it->count) {
        copy_pose(previous, current, parts, row);
        if (it->dt > 0) stoa_bits_set(fresh, row, false);
    }
}
