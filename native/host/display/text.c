// The page draws a label at the size that it has on the screen, in tiles. Only the tiles in view are drawn and kept, so
// a label may be of any size.
#include "text.h"

#include "page.h"
#include "stoa/math.h"
#include "text_page.h"

enum {
    BORDER = 1, // around a tile in the atlas, for filtering
    TILE_WIDTH = 512 - 2 * BORDER,
    TILE_HEIGHT = 256 - 2 * BORDER,
};

static const float SMALLEST_EM = 0.25f, LARGEST_EM = 16384, FARTHEST_PIXEL = 1e9f;

typedef struct pair {
    float x, y;
} pair;

// A label in one frame. Its point (x, y), in pixels of its picture, is at origin + x * right + y * down in the view.
typedef struct setting {
    const stoa_label *label;
    stoa_text_measures measures;
    bool laid_out, camera_moves;
    float em; // in pixels of the picture
    pair origin, right, down;
} setting;

static void lay_out(setting *set) {
    if (set->laid_out) return;
    const stoa_label_style *style = &set->label->style;
    stoa_page_lay_out(set->label->text, set->label->length, style->line_height, style->wrap_width, style->outline,
                      style->font, style->weight, style->align, style->typeface, style->italic);
    set->laid_out = true;
}

static uint64_t mixed(uint64_t key, uint32_t word) {
    key = (key ^ word) * 0x9e3779b97f4a7c15u;
    key ^= key >> 32;
    return key ? key : 1;
}

static void measure(stoa_text_cache *cache, setting *set) {
    uint64_t key = mixed(set->label->key, 0);
    const stoa_text_entry *known = stoa_text_cache_find(cache, key);
    if (known) {
        set->measures = known->measures;
        return;
    }
    lay_out(set);
    stoa_page_measure(&set->measures);
    stoa_text_cache_add(cache, (stoa_text_entry){.key = key, .measures = set->measures});
}

static pair turned(pair point, pair by) {
    return (pair){point.x * by.x - point.y * by.y, point.x * by.y + point.y * by.x};
}

static pair scaled(pair point, float by) {
    return (pair){point.x * by, point.y * by};
}

static float from_top_half(uint16_t half) {
    uint32_t bits = (uint32_t)half << 16;
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static float size_at(float size, int8_t growth, float back) {
    float s = (float)growth / 127;
    return size * (1 + s * stoa_abs(s) * back);
}

// Text that falls between pixels is drawn larger than it shows, which keeps it sharp, and at one of a few sizes, which
// lets it grow and shrink without being drawn again in each frame.
static float oversampled(float em) {
    float wanted = em < 96 ? em * 1.4f : em, size = SMALLEST_EM;
    while (size < wanted && size < LARGEST_EM) size *= 2;
    return size * 0.70710678f >= wanted ? size * 0.70710678f : size;
}

// Returns false if the label is too small to see.
static bool pose(stoa_text_cache *cache, setting *set, const struct stoa_placed_label *placed, const stoa_lens *lens) {
    const stoa_draw_instance *instance = &placed->instance;
    const stoa_label *label = set->label;
    float back = 1 - lens->alpha;
    pair view = {lens->world_to_pixels[0], lens->world_to_pixels[1]};
    float zoom = stoa_sqrt(view.x * view.x + view.y * view.y);
    pair scale = {size_at(instance->width, instance->back_width, back),
                  size_at(instance->height, instance->back_height, back)};
    float larger = stoa_max(stoa_abs(scale.x), stoa_abs(scale.y)) * label->size * zoom;
    float smaller = stoa_min(stoa_abs(scale.x), stoa_abs(scale.y)) * label->size * zoom;
    if (!(smaller >= SMALLEST_EM && larger < FARTHEST_PIXEL)) return false;
    measure(cache, set);

    int16_t turn = (int16_t)(instance->previous_rotation - instance->rotation);
    float angle = ((float)instance->rotation + (float)turn * back) * (STOA_TAU / 65536);
    pair heading = turned((pair){stoa_cos(angle), stoa_sin(angle)}, view);
    pair motion = {from_top_half(instance->back_x), from_top_half(instance->back_y)};
    pair at = turned(
        (pair){instance->x - lens->camera[0] + motion.x * back, instance->y - lens->camera[1] + motion.y * back}, view);
    pair corner =
        turned((pair){(label->offset_x - label->pivot_x * set->measures.width * label->size) * scale.x,
                      (label->offset_y + (1 - label->pivot_y) * set->measures.height * label->size) * scale.y},
               heading);
    set->origin = (pair){at.x + corner.x, at.y + corner.y};

    bool still = !set->camera_moves && motion.x == 0 && motion.y == 0 && !turn && !instance->back_width &&
                 !instance->back_height;
    bool upright = heading.x > 0 && stoa_abs(heading.y) < zoom * 1e-4f && scale.x > 0 && scale.x == scale.y;
    if (still && upright && larger <= LARGEST_EM) {
        // Each pixel of the picture lands on one of the screen. The view's centre is between two if its size is odd.
        pair half = {1 / lens->pixels_to_clip[0], 1 / lens->pixels_to_clip[1]};
        set->em = larger;
        set->origin = (pair){stoa_round(set->origin.x + half.x) - half.x, stoa_round(set->origin.y + half.y) - half.y};
        set->right = (pair){1, 0};
        set->down = (pair){0, -1};
    } else {
        // The limit keeps a label that is squashed flat from needing a screenful of tiles for each row of pixels.
        set->em = oversampled(stoa_min(larger, smaller * 4));
        set->right = scaled(heading, scale.x * label->size / set->em);
        set->down = scaled((pair){heading.y, -heading.x}, scale.y * label->size / set->em);
    }
    return true;
}

// The pixels of a picture from `first` up to `end`, along one of its axes.
typedef struct stretch {
    int first, end;
} stretch;

static int whole_pixel(float x) {
    return (int)stoa_floor(x > -FARTHEST_PIXEL ? stoa_min(x, FARTHEST_PIXEL) : -FARTHEST_PIXEL);
}

// The margin is for antialiasing, and for the browser's hinting.
static stretch inked(float low, float high, float em) {
    return (stretch){whole_pixel(low * em) - 1, whole_pixel(high * em) + 2};
}

// What the view shows of the ink, from the start of a tile on. `axis` is `right` or `down`.
static stretch in_view(stretch ink, int tile, pair axis, pair origin, const stoa_lens *lens) {
    pair inverse = scaled(axis, 1 / (axis.x * axis.x + axis.y * axis.y));
    float centre = -(origin.x * inverse.x + origin.y * inverse.y);
    float radius = stoa_abs(inverse.x) / lens->pixels_to_clip[0] + stoa_abs(inverse.y) / lens->pixels_to_clip[1];
    int first = whole_pixel(centre - radius), end = whole_pixel(centre + radius) + 1;
    if (first >= ink.end) return (stretch){0};
    return (stretch){first > ink.first ? first - (first - ink.first) % tile : ink.first, end < ink.end ? end : ink.end};
}

static stoa_atlas_spot find_tile(stoa_text_atlas *atlas, setting *set, int left, int top, int width, int height) {
    uint32_t em_bits;
    memcpy(&em_bits, &set->em, sizeof em_bits);
    uint64_t key = mixed(mixed(mixed(set->label->key, em_bits), (uint32_t)left), (uint32_t)top);
    const stoa_text_entry *known = stoa_text_cache_find(&atlas->cache, key);
    if (known) return known->spot;

    width += 2 * BORDER;
    height += 2 * BORDER;
    stoa_atlas_spot spot = {.width = (uint16_t)width,
                            .height = (uint16_t)(set->measures.pictures > 0 ? 2 * height : height)};
    stoa_text_atlas_place(atlas, &spot);
    // With no memory to note the spot, the next tile may be put over this one. So what waits is drawn first.
    if (!stoa_text_cache_add(&atlas->cache, (stoa_text_entry){.key = key, .spot = spot})) stoa_text_atlas_flush(atlas);
    lay_out(set);
    stoa_page_rasterise(set->em, left - BORDER, top - BORDER, width, height, spot.x, spot.y);
    return spot;
}

static void draw_label(stoa_text_atlas *atlas, const struct stoa_placed_label *placed, const stoa_lens *lens,
                       bool camera_moves) {
    setting set = {.label = placed->label, .camera_moves = camera_moves};
    if (!set.label || !pose(&atlas->cache, &set, placed, lens)) return;
    stretch ink_x = inked(set.measures.left, set.measures.right, set.em);
    stretch ink_y = inked(set.measures.top, set.measures.bottom, set.em);
    stretch across = in_view(ink_x, TILE_WIDTH, set.right, set.origin, lens);
    stretch down = in_view(ink_y, TILE_HEIGHT, set.down, set.origin, lens);
    const float *clip = lens->pixels_to_clip;

    for (int top = down.first; top < down.end; top += TILE_HEIGHT) {
        int bottom = top + TILE_HEIGHT < ink_y.end ? top + TILE_HEIGHT : ink_y.end;
        for (int left = across.first; left < across.end; left += TILE_WIDTH) {
            int right = left + TILE_WIDTH < ink_x.end ? left + TILE_WIDTH : ink_x.end;
            stoa_atlas_spot spot = find_tile(atlas, &set, left, top, right - left, bottom - top);
            stoa_text_quad quad = {
                .right = {set.right.x * clip[0], set.right.y * clip[1]},
                .down = {set.down.x * clip[0], set.down.y * clip[1]},
                .origin = {set.origin.x * clip[0], set.origin.y * clip[1]},
                .texel = {(float)(spot.x + BORDER), (float)(spot.y + BORDER)},
                .tile = {(float)left, (float)top, (float)right, (float)bottom},
                .tint = placed->instance.tint,
                .outline_tint = set.label->style.outline > 0 ? set.label->outline_tint : 0,
                .pictures = set.measures.pictures > 0 ? spot.height / 2 : 0,
                .covers = (placed->instance.look >> STOA_LOOK_BLEND_SHIFT & 1) == STOA_BLEND_NORMAL,
            };
            stoa_text_atlas_queue(atlas, &quad);
        }
    }
}

uint32_t stoa_text_draw(stoa_text_renderer *text, uint32_t first, uint32_t count, bool camera_moves) {
    text->atlas.draw_calls = 0;
    stoa_text_atlas_bind(&text->atlas);
    const struct stoa_placed_label *placed = text->placed;
    for (uint32_t i = first; i < first + count; i++) draw_label(&text->atlas, &placed[i], &text->lens, camera_moves);
    stoa_text_atlas_flush(&text->atlas);
    glBindVertexArray(0);
    return text->atlas.draw_calls;
}
