#include "batching.h"

#include "measures.h"

#include <stdlib.h>

// The rows that have one key. Those that blend are drawn from back to front, and so may be cut into many batches.
typedef struct model_group {
    uint64_t key;
    stoa_batch_3d batch;
    uint32_t next[2]; // the places of its next row in view, and of its next out of view
} model_group;

typedef struct blended_row {
    float distance;
    uint32_t row, group;
} blended_row;

// A key has the asset or the texture in its lowest 16 bits, then these, and in its upper half a number for the pose.
enum {
    KEY_SHAPE = 16,
    KEY_COARSENESS = 20,
    KEY_IS_ASSET = 1 << 22,
    KEY_MIRRORED = 1 << 23,
    KEY_TINT_BLENDS = 1 << 24,
    KEY_CASTS = 1 << 25,
    KEY_RECEIVES = 1 << 26,
    RECENT_POSES = 16,
};

static bool make_room(stoa_batcher *batcher, stoa_dynamic_array *array, size_t more, size_t each) {
    const void *old = array->items;
    batcher->failed = batcher->failed || !stoa_dynamic_array_reserve(batcher->world, array, more, each);
    if (array->items != old) stoa_exclude(batcher->world, array->items);
    return !batcher->failed;
}

// The cell of the table that has a key's group plus one, or else zero.
static uint32_t *cell_of(const stoa_batcher *batcher, uint64_t key) {
    const model_group *groups = batcher->groups.items;
    uint32_t *cells = batcher->table.items, mask = batcher->table.count - 1;
    uint32_t at = (uint32_t)(key * 0x9E3779B97F4A7C15ull >> 40) & mask;
    while (cells[at] && groups[cells[at] - 1].key != key) at = (at + 1) & mask;
    return cells + at;
}

STOA_COLD static uint32_t add_group(stoa_batcher *batcher, uint64_t key, const stoa_model_pose *pose) {
    stoa_dynamic_array *groups = &batcher->groups, *table = &batcher->table;
    if (!make_room(batcher, groups, 1, sizeof(model_group))) return 0;
    if (groups->count * 2 >= table->count) {
        uint32_t cells = table->count ? table->count * 2 : 64;
        if (!make_room(batcher, table, cells - table->count, sizeof(uint32_t))) return 0;
        memset(table->items, 0, (table->count = cells) * sizeof(uint32_t));
        for (uint32_t i = 0; i < groups->count; i++) *cell_of(batcher, ((model_group *)groups->items)[i].key) = i + 1;
    }
    ((model_group *)groups->items)[groups->count] =
        (model_group){key,
                      {.asset = key & KEY_IS_ASSET ? (uint16_t)key : 0,
                       .texture = key & KEY_IS_ASSET ? 0 : (uint16_t)key,
                       .shape = key >> KEY_SHAPE & 15,
                       .coarseness = key >> KEY_COARSENESS & 3,
                       .mirrored = key & KEY_MIRRORED,
                       .tint_blends = key & KEY_TINT_BLENDS,
                       .cast_shadow = key & KEY_CASTS,
                       .receive_shadow = key & KEY_RECEIVES,
                       .posed = pose,
                       .pose = pose ? *pose : (stoa_model_pose){.playing.clip = "", .fading.clip = ""}},
                      {0}};
    return *cell_of(batcher, key) = ++groups->count;
}

static bool same_moment(stoa_clip_moment a, stoa_clip_moment b) {
    return a.clip == b.clip && a.loop == b.loop && a.time == b.time;
}

// The poses that a chunk's last rows had, so that a crowd which moves in a few phases takes a few batches.
typedef struct recent_poses {
    stoa_model_pose poses[RECENT_POSES];
    uint32_t numbers[RECENT_POSES], count;
} recent_poses;

static uint32_t recall_pose(recent_poses *recent, stoa_model_pose pose, uint32_t new_number) {
    for (uint32_t i = 0; i < recent->count && i < RECENT_POSES; i++) {
        const stoa_model_pose *old = &recent->poses[i];
        if (same_moment(old->playing, pose.playing) && same_moment(old->fading, pose.fading) &&
            old->weight == pose.weight && old->elapsed == pose.elapsed && old->faded == pose.faded)
            return i;
    }
    uint32_t at = recent->count++ % RECENT_POSES;
    recent->poses[at] = pose;
    recent->numbers[at] = new_number;
    return at;
}

#define PEEK(column) ((const __typeof__(*(column).rows) *)stoa_peek(it, STOA_COLUMN(column)))

// Writes the asset that each row shows at its distance, and takes the use from those that are too far.
static const uint16_t *choose_details(const stoa_chunk *it, stoa_culled *culled, uint16_t *chosen) {
    const uint16_t *asset = PEEK(Model.asset), *medium = PEEK(ModelLod.medium), *low = PEEK(ModelLod.low);
    if (!medium) return asset;
    const float *from_medium = PEEK(ModelLod.medium_distance), *from_low = PEEK(ModelLod.low_distance);
    const float *until = PEEK(ModelLod.max_distance);
    for (uint32_t row = 0; row < it->count; row++) {
        float distance = culled->distance[row];
        chosen[row] = low[row] && distance >= from_low[row]         ? low[row]
                      : medium[row] && distance >= from_medium[row] ? medium[row]
                                                                    : asset[row];
        if (until[row] > 0 && distance > until[row]) culled->use[row] = 0;
    }
    return chosen;
}

void stoa_batch_chunk(stoa_batcher *batcher, const stoa_chunk *it) {
    stoa_world *world = batcher->world;
    if (!make_room(batcher, &batcher->places, it->count, sizeof(uint32_t))) return;
    if (!make_room(batcher, &batcher->blended, it->count, sizeof(blended_row))) return;
    stoa_culled culled;
    uint16_t chosen[STOA_CHUNK_ROWS];
    stoa_cull_models(world, &batcher->culler, it, &culled);
    const uint16_t *asset = choose_details(it, &culled, chosen), *texture = PEEK(Model.texture);
    const uint32_t *tint = PEEK(Model.tint), first = batcher->places.count;
    const stoa_words_u4 *shape = PEEK(Model.shape);
    const stoa_words_u1 *visible = PEEK(Model.visible), *casts = PEEK(Model.cast_shadow);
    const stoa_words_u1 *receives = PEEK(Model.receive_shadow);
    const bool animated = PEEK(ModelAnimator.time), flat = batcher->culler.view->orthographic;
    const float half_height = stoa_half_view(world, batcher->culler.view).y;
    uint32_t *places = (uint32_t *)batcher->places.items + first, group = 0;
    batcher->places.count += it->count;
    recent_poses recent = {.count = 0};
    uint64_t last_key = UINT64_MAX;
    bool blends = false;
    for (uint32_t row = 0; row < it->count; row++) {
        const uint32_t use = culled.use[row], alpha = tint[row] & 255;
        const bool seen = use & STOA_SEEN, cast = stoa_bits_get(casts, row);
        places[row] = STOA_NOT_DRAWN;
        if (!(seen || (cast && use & STOA_SHADES)) || !alpha || !stoa_bits_get(visible, row)) continue;
        uint64_t key = (use & STOA_MIRRORED ? KEY_MIRRORED : 0) | (alpha < 255 ? KEY_TINT_BLENDS : 0) |
                       (cast ? KEY_CASTS : 0) | (stoa_bits_get(receives, row) ? KEY_RECEIVES : 0);
        const stoa_model_pose *pose = NULL;
        if (asset[row]) {
            key |= KEY_IS_ASSET | asset[row];
            if (animated) {
                uint32_t at = recall_pose(&recent, stoa_pose_of_model(world, it->entities[row]), first + row + 1);
                pose = &recent.poses[at];
                key |= (uint64_t)recent.numbers[at] << 32;
            }
        } else {
            uint32_t form = (uint32_t)stoa_bits_get(shape, row);
            float full = half_height * (flat ? 1 : culled.distance[row]), radius = culled.radius[row];
            uint32_t coarseness =
                form == Shape3D_box || form == Shape3D_plane ? 0 : (radius < full / 6) + (radius < full / 40);
            key |= texture[row] | form << KEY_SHAPE | coarseness << KEY_COARSENESS;
        }
        if (key != last_key) {
            group = batcher->table.count ? *cell_of(batcher, key) : 0;
            if (!group) group = add_group(batcher, key, pose);
            if (!group) return;
            blends = alpha < 255 || (asset[row] && stoa_measures_of(world, asset[row])->blends);
            last_key = key;
        }
        if (blends && seen) {
            ((blended_row *)batcher->blended.items)[batcher->blended.count++] =
                (blended_row){culled.distance[row], first + row, group - 1};
        } else {
            ((model_group *)batcher->groups.items)[group - 1].next[!seen]++;
            places[row] = (group - 1) * 2 + !seen;
        }
    }
}

static int further_first(const void *a, const void *b) {
    const blended_row *first = a, *second = b;
    if (first->distance != second->distance) return first->distance > second->distance ? -1 : 1;
    return first->row < second->row ? -1 : 1;
}

static stoa_batch_3d *add_batch(stoa_batcher *batcher, const model_group *group, uint32_t first) {
    if (!make_room(batcher, &batcher->batches, 1, sizeof(stoa_batch_3d))) return NULL;
    stoa_batch_3d *batch = (stoa_batch_3d *)batcher->batches.items + batcher->batches.count++;
    *batch = group->batch;
    batch->first = first;
    return batch;
}

uint32_t stoa_close_batches(stoa_batcher *batcher, uint32_t first) {
    model_group *groups = batcher->groups.items;
    uint32_t *places = batcher->places.items;
    for (uint32_t i = 0; i < batcher->groups.count; i++) {
        uint32_t seen = groups[i].next[0], count = seen + groups[i].next[1];
        stoa_batch_3d *batch = count ? add_batch(batcher, &groups[i], first) : NULL;
        if (!batch) continue;
        batch->seen = seen;
        batch->count = count;
        groups[i].next[0] = first;
        groups[i].next[1] = first + seen;
        first += count;
    }
    for (uint32_t row = 0; row < batcher->places.count && !batcher->failed; row++) {
        if (places[row] != STOA_NOT_DRAWN) places[row] = groups[places[row] / 2].next[places[row] % 2]++;
    }
    blended_row *blended = batcher->blended.items;
    if (batcher->blended.count) qsort(blended, batcher->blended.count, sizeof *blended, further_first);
    stoa_batch_3d *run = NULL;
    for (uint32_t i = 0; i < batcher->blended.count; i++) {
        if (!run || blended[i].group != blended[i - 1].group)
            run = add_batch(batcher, &groups[blended[i].group], first);
        if (!run) break;
        run->count = ++run->seen;
        places[blended[i].row] = first++;
    }
    batcher->groups.count = batcher->table.count = batcher->blended.count = 0;
    return first;
}
