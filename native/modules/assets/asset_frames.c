// The sizes and frames of images.
#include "assets.h"

static uint32_t at_least_one(uint32_t count) {
    return count ? count : 1;
}

static float placeholder_span(const stoa_asset *desc, uint32_t cells) {
    return (float)cells * (STOA_PLACEHOLDER_PIXELS + (float)desc->spacing) - (float)desc->spacing +
           2 * (float)desc->margin;
}

stoa_vec2 stoa_asset_size(const stoa_world *world, uint32_t id) {
    const stoa_asset_record *asset = stoa_asset_at(world, id);
    if (!asset || !stoa_has_pixels(asset->row.type)) return (stoa_vec2){0, 0};
    const stoa_asset *desc = asset->desc;
    if (desc->width) return (stoa_vec2){(float)desc->width, (float)desc->height};
    if (asset->answer != STOA_ASSET_FAILED) return asset->size;
    return (stoa_vec2){placeholder_span(desc, at_least_one(desc->columns)),
                       placeholder_span(desc, at_least_one(desc->rows))};
}

uint32_t stoa_asset_frame_count(const stoa_world *world, uint32_t id) {
    const stoa_asset_record *asset = stoa_asset_at(world, id);
    if (!asset || !stoa_has_pixels(asset->row.type)) return 0;
    const stoa_asset *desc = asset->desc;
    if (desc->type == stoa_asset_type_image) return at_least_one(desc->columns) * at_least_one(desc->rows);
    return asset->named_frames ? asset->named_frames : at_least_one(asset->sheet.count);
}

stoa_frame stoa_asset_frame(const stoa_world *world, uint32_t id, uint32_t index) {
    stoa_vec2 size = stoa_asset_size(world, id);
    if (!(size.x > 0)) return (stoa_frame){0};
    const stoa_asset_record *asset = stoa_asset_at(world, id);
    if (asset->sheet.count) return asset->sheet.items[index % asset->sheet.count].region;

    const stoa_asset *desc = asset->desc;
    uint32_t columns = at_least_one(desc->columns), rows = at_least_one(desc->rows);
    uint32_t column = index % columns, row = index / columns % rows;
    float margin = (float)desc->margin, spacing = (float)desc->spacing;
    float across = (size.x - 2 * margin + spacing) / (float)columns;
    float down = (size.y - 2 * margin + spacing) / (float)rows;
    float width = across > spacing ? across - spacing : 0, height = down > spacing ? down - spacing : 0;
    return (stoa_frame){margin + (float)column * across,
                        margin + (float)row * down,
                        width,
                        height,
                        0,
                        0,
                        width,
                        height,
                        0.5f,
                        0.5f,
                        false};
}

int32_t stoa_asset_find_frame(const stoa_world *world, uint32_t id, const char *name) {
    const stoa_asset_record *asset = name ? stoa_asset_at(world, id) : NULL;
    if (!asset) return -1;
    for (uint32_t i = 0; i < asset->named_frames; i++) {
        if (strcmp(asset->desc->frames[i], name) == 0) return (int32_t)i;
    }
    uint64_t hash = stoa_hash_text(name);
    for (uint32_t i = 0; !asset->named_frames && i < asset->sheet.count; i++) {
        if (asset->sheet.items[i].name == hash) return (int32_t)i;
    }
    return -1;
}

stoa_sheet_clip stoa_asset_clip(const stoa_world *world, uint32_t id, const char *name) {
    const stoa_asset_record *asset = name ? stoa_asset_at(world, id) : NULL;
    uint64_t hash = stoa_hash_text(name);
    for (uint32_t i = 0; asset && i < asset->clips.count; i++) {
        const stoa_clip_record *clip = &asset->clips.items[i];
        if (clip->name != hash) continue;
        return (stoa_sheet_clip){asset->clip_frames.items + clip->first, clip->count, clip->played_once};
    }
    return (stoa_sheet_clip){0};
}

uint32_t stoa_assets_revision(const stoa_world *world) {
    return stoa_assets_of(world)->revision;
}
