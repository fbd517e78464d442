// Holding the world's handles, and its snapshots, against the model.
#include "model.h"

#include <stdlib.h>

void compare_thing(thing *it) {
    stoa_world *world = model.world;
    CHECK_EQUAL(stoa_alive(world, it->handle), is_alive(it));
    CHECK_EQUAL(stoa_scene_of(world, it->handle), it->scene);
    CHECK_EQUAL(stoa_parent_of(world, it->handle), model.things[it->parent].handle);
    CHECK(stoa_prefab_of(world, it->handle) == prefabs[it->prefab]);
    compare_pairs(it);
    for (uint32_t part = 0; part < PARTS; part++) {
        CHECK_EQUAL(stoa_has_component(world, it->handle, parts[part]), it->shape >> part & 1);
    }
    for (uint32_t column = 0; column < COLUMNS; column++) {
        int64_t spare;
        const void *settled = stoa_try_cell(world, it->handle, columns[column], &spare);
        CHECK_EQUAL(settled != NULL, has_column(it, column));
        if (!settled) continue;
        CHECK_EQUAL(decode(column, settled), cell_of(it, column)->settled);
        if (is_held(it, column)) continue;
        const void *pending = stoa_pending_cell(world, it->handle, columns[column], &spare);
        CHECK_EQUAL(decode(column, pending), cell_of(it, column)->pending);
    }
}

static uint32_t count_children(const thing *parent) {
    uint32_t count = 0, order = 0;
    STOA_EACH_CHILD(model.world, handle, parent->handle) {
        const thing *child = thing_of(handle);
        CHECK(child && &model.things[child->parent] == parent && child->order > order);
        order = child->order;
        count++;
    }
    return count;
}

void compare_world(void) {
    uint32_t children = 0, expected_children = 0;
    for (uint32_t i = 0; i < model.count; i++) {
        thing *it = nth_thing(i);
        compare_thing(it);
        children += count_children(it);
        expected_children += it->parent && (is_alive(it) || !is_alive(&model.things[it->parent]));
    }
    CHECK_EQUAL(children, expected_children);
    for (uint32_t i = 0; i < STALE_HANDLES; i++) {
        CHECK(!stoa_alive(model.world, model.stale[i]) && !stoa_has(model.world, model.stale[i], Body));
    }
    for (stoa_scene_id scene = 1; scene <= model.last_scene; scene++) {
        CHECK_EQUAL(stoa_scene_loaded(model.world, scene), is_loaded(scene));
    }
    CHECK_SOUND(model.world);
}

memento remember(const stoa_snapshot *snapshot) {
    memento kept = {
        snapshot, stoa_tick(model.world), model.count, model.pair_count, 0, calloc(model.count + 1, sizeof(thing))};
    CHECK(kept.things);
    for (uint32_t i = 0; i < model.count; i++) kept.things[i] = *nth_thing(i);
    for (uint32_t i = 0; i < MOST_SCENES; i++) kept.scene_count += model.scenes[i].id != 0;
    return kept;
}

static void compare_place(const stoa_snapshot *snapshot, const thing *it) {
    uint32_t block = (uint32_t)it->handle / STOA_BLOCK_ENTITIES, at = (uint32_t)it->handle % STOA_BLOCK_ENTITIES;
    uint32_t location = ((const uint32_t *const *)snapshot->locations)[block][at];
    const stoa_chunk_view *chunk = (const stoa_chunk_view *)snapshot->chunks + (location >> STOA_ROW_BITS);
    CHECK(chunk->scene == it->scene && chunk->depth == it->walked_depth);
    CHECK_EQUAL(((const stoa_entity *const *)chunk->pages)[0][location % STOA_CHUNK_ROWS], it->handle);
    const stoa_node_view *nodes = ((const stoa_node_view *const *)snapshot->nodes)[block];
    CHECK_EQUAL(nodes ? nodes[at].parent : 0, it->parent);
}

void compare_snapshot(const memento *kept) {
    const stoa_snapshot *snapshot = kept->snapshot;
    if (!snapshot) return;
    CHECK_EQUAL(snapshot->tick, kept->tick);
    CHECK_EQUAL(snapshot->entity_count, kept->count + kept->pair_count);
    CHECK_EQUAL(snapshot->scene_count, kept->scene_count);
    uint32_t rows = 0;
    for (uint32_t i = 0; i < snapshot->chunk_count; i++) rows += ((const stoa_chunk_view *)snapshot->chunks)[i].count;
    CHECK_EQUAL(rows, kept->count + kept->pair_count);
    for (uint32_t i = 0; i < kept->count; i++) compare_place(snapshot, &kept->things[i]);
    for (uint32_t column = 0; column < COLUMNS; column++) {
        uint32_t index = (uint32_t)stoa_column_index(model.world, columns[column]);
        for (uint32_t i = 0; i < kept->count; i++) {
            const thing *it = &kept->things[i];
            int64_t value;
            bool found = stoa_snapshot_read(snapshot, it->handle, index, columns[column]->kind, &value);
            CHECK_EQUAL(found, has_column(it, column));
            if (found) CHECK_EQUAL(decode(column, &value), it->row[column].settled);
        }
    }
}
