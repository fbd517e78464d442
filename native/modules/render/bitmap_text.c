#include "bitmap_text.h"

#include "../2d/stir.h"

typedef struct typeface {
    stoa_world *world;
    uint16_t asset;
    uint32_t frames;
    const char *characters;
    bool bmfont;
    float letter_spacing, wrap_width;
} typeface;

// Columns hold good UTF-8.
static uint32_t next_character(const char **text) {
    uint32_t code = (uint8_t)*(*text)++;
    if (code >= 0xc0) code &= code >= 0xf0 ? 7 : code >= 0xe0 ? 15 : 31;
    while (((uint8_t)**text & 0xc0) == 0x80) code = code << 6 | ((uint8_t)*(*text)++ & 63);
    return code;
}

// web/tools/importers/bmfont.ts sorts the frames by their pivots, which are a character and, for kerning, the next one.
static stoa_frame bmfont_frame(const typeface *font, uint32_t first, uint32_t second) {
    for (uint32_t low = 0, high = font->frames; low < high;) {
        stoa_frame frame = stoa_asset_frame(font->world, font->asset, (low + high) / 2);
        float past = frame.pivot_x != (float)first ? frame.pivot_x - (float)first : 1 - frame.pivot_y - (float)second;
        if (past == 0) return frame;
        *(past > 0 ? &high : &low) = (low + high) / 2 + !(past > 0);
    }
    return (stoa_frame){0};
}

static stoa_frame glyph_of(const typeface *font, uint32_t code) {
    if (font->bmfont) return bmfont_frame(font, code, 0);
    uint32_t index = *font->characters ? UINT32_MAX : code - ' ', at = 0;
    for (const char *listed = font->characters; *listed && index == UINT32_MAX; at++) {
        if (next_character(&listed) == code) index = at;
    }
    if (index < font->frames) return stoa_asset_frame(font->world, font->asset, index);
    return (stoa_frame){.full_width = code == ' ' ? stoa_asset_frame(font->world, font->asset, 0).full_width : 0};
}

// Takes the next character. Returns its frame, and moves the pen to the one after it.
static stoa_frame set_glyph(const typeface *font, const char **text, float *pen) {
    uint32_t code = next_character(text);
    stoa_frame glyph = glyph_of(font, code);
    const char *rest = *text;
    if (glyph.full_width > 0) *pen += glyph.full_width + font->letter_spacing;
    if (font->bmfont && *rest) *pen += bmfont_frame(font, code, next_character(&rest)).left;
    return glyph;
}

typedef struct text_line {
    const char *end, *next; // null after the last
    float width;
} text_line;

static text_line line_from(const typeface *font, const char *text) {
    text_line fitting = {0};
    for (float pen = 0;; set_glyph(font, &text, &pen)) {
        if (*text && *text != '\n' && *text != ' ') continue;
        text_line line = {text, *text ? text + 1 : NULL, pen > 0 ? pen - font->letter_spacing : 0};
        if (fitting.end && font->wrap_width > 0 && line.width > font->wrap_width) return fitting;
        if (*text != ' ') return line;
        fitting = line;
    }
}

// `corner` is the top left of the glyph's full frame.
static void paint_glyph(stoa_render *render, const stoa_figure *figure, stoa_single *single, stoa_frame glyph,
                        stoa_vec2 corner, stoa_cull_bounds *bounds) {
    if (!(glyph.width > 0 && glyph.height > 0)) return;
    stoa_vec2 size = {glyph.rotated ? glyph.height : glyph.width, glyph.rotated ? glyph.width : glyph.height};
    stoa_pose own = {corner.x + glyph.left + glyph.width / 2, corner.y - glyph.top - glyph.height / 2,
                     glyph.rotated ? STOA_PI / 2 : 0, size.x, size.y};
    stoa_widen_bounds(bounds, (stoa_vec2){own.x, own.y}, stoa_max(size.x, size.y));
    single->current = stoa_compose(figure->current, own);
    single->previous = stoa_compose(figure->previous, own);
    single->detail = (stoa_draw_detail){
        .image = {
            .x = (uint16_t)glyph.x, .y = (uint16_t)glyph.y, .width = (uint16_t)size.x, .height = (uint16_t)size.y}};
    if (!stoa_paint_single(render->painter, single) || !figure->materials) return;
    stoa_give_style(render, stoa_last_state(render->painter), figure->entity,
                    (stoa_style){.shader = "sprite", .materials = figure->materials}, true);
}

void stoa_paint_bitmap_text(stoa_render *render, const stoa_figure *placed, uint64_t *key, stoa_cull_bounds *bounds) {
    stoa_world *world = render->world;
    stoa_entity of = placed->entity;
    typeface font = {world, stoa_get(world, of, BitmapText.font),
                     .characters = stoa_get(world, of, BitmapText.characters),
                     .letter_spacing = stoa_get(world, of, BitmapText.letter_spacing),
                     .wrap_width = stoa_get(world, of, BitmapText.wrap_width)};
    const char *text = stoa_get(world, of, BitmapText.text);
    const float spacing = stoa_get(world, of, BitmapText.line_spacing);
    const stoa_vec2 pivot = {stoa_get(world, of, BitmapText.pivot_x), stoa_get(world, of, BitmapText.pivot_y)};
    const TextAlign align = stoa_get(world, of, BitmapText.align);
    const float settings[] = {font.asset, font.letter_spacing, font.wrap_width, spacing, pivot.x, pivot.y, align};
    uint64_t layout =
        stoa_stir(stoa_stir(stoa_hash_text(text), stoa_hash_text(font.characters)), stoa_assets_revision(world));
    layout = stoa_stir_floats(layout, settings, sizeof settings / sizeof *settings);
    if (layout == *key && !stoa_bounds_meet(*bounds, stoa_bounds_in_figure(render, placed))) return;

    stoa_figure figure = *placed;
    figure.materials |= stoa_materials_of(render, of);
    font.frames = stoa_asset_frame_count(world, font.asset);
    stoa_frame first = stoa_asset_frame(world, font.asset, 0);
    if (!(first.full_height > 0)) return;
    *key = layout;
    *bounds = STOA_NO_BOUNDS;
    const char *file = stoa_asset_declaration(world, font.asset)->file, *ending = strrchr(file, '.');
    font.bmfont = ending && strcmp(ending, ".fnt") == 0;

    const float step = first.full_height + spacing;
    stoa_vec2 box = {0, -spacing};
    for (text_line line = {.next = text}; line.next; box.y += step) {
        line = line_from(&font, line.next);
        box.x = stoa_max(box.x, line.width);
    }
    // Whole units keep a font's pixels on the world's.
    stoa_vec2 corner = {stoa_floor(-box.x * pivot.x), stoa_floor(box.y * (1 - pivot.y))};
    float y = render->painter->sort_by_y ? figure.current.y : 0;
    stoa_single single = {
        .order = stoa_order_of(figure.z, y, STOA_RANK_ADD, stoa_depth_of(world, of), of),
        .reach = 1,
        .tint = figure.tint,
        .blend = figure.blend,
        .look = (uint16_t)(STOA_SHAPE_IMAGE | stoa_get(world, of, BitmapText.filter) << STOA_LOOK_CRISP_SHIFT),
        .texture = font.asset};
    for (text_line line = {.next = text}; (text = line.next); corner.y -= step) {
        line = line_from(&font, text);
        float pen = stoa_floor((box.x - line.width) * (align == TextAlign_left    ? 0
                                                       : align == TextAlign_right ? 1
                                                                                  : 0.5f));
        while (text < line.end) {
            stoa_vec2 at = {corner.x + pen, corner.y};
            paint_glyph(render, &figure, &single, set_glyph(&font, &text, &pen), at, bounds);
        }
    }
}
