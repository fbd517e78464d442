// The engine's rules, as the page calls them to read a snapshot: what a filter matches, and where a sprite is drawn.
// They touch no world, so the page's own instance of this module can run them while the worker steps.
// web/protocol/rules.ts has their contracts.
#include "modules/2d/draw_items.h"
#include "modules/2d/sprite_geometry.h"
#include "pool.h"
#include "runtime/debug/filter.h"

#include <emscripten/emscripten.h>

// Only the page's thread uses this.
static struct {
    _Alignas(16) uint8_t stack[2048];
    uint8_t filter[STOA_MAX_FILTER_BYTES];
    stoa_related_tests related[STOA_CHUNK_ROWS];
    bool matches[STOA_CHUNK_ROWS];
    stoa_sprite_box box;
    stoa_draw_order order;
} page;

EMSCRIPTEN_KEEPALIVE void stoa_rules_start(void) {
    stoa_move_stack((uintptr_t)(page.stack + sizeof page.stack));
}

EMSCRIPTEN_KEEPALIVE void *stoa_rules_filter(void) {
    return page.filter;
}

EMSCRIPTEN_KEEPALIVE void *stoa_rules_related(void) {
    return page.related;
}

EMSCRIPTEN_KEEPALIVE const bool *stoa_rules_match(const stoa_snapshot *snapshot, const stoa_chunk_view *chunk,
                                                  uint32_t first, uint32_t count) {
    stoa_filter_rows(page.filter, snapshot, chunk, page.related, first, count, page.matches);
    return page.matches;
}

EMSCRIPTEN_KEEPALIVE const stoa_sprite_box *stoa_rules_box(float width, float height, float pivot_x, float pivot_y,
                                                           bool textured, const PixelRect *source, const Borders *slice,
                                                           float full_width, float full_height, float frame_pivot_x,
                                                           float frame_pivot_y) {
    stoa_frame frame = {
        .full_width = full_width, .full_height = full_height, .pivot_x = frame_pivot_x, .pivot_y = frame_pivot_y};
    stoa_frame region = stoa_region_of(textured ? *source : (PixelRect){0}, frame);
    page.box = stoa_box_of(width, height, (stoa_vec2){pivot_x, pivot_y}, &region, textured && stoa_is_sliced(*slice));
    return &page.box;
}

EMSCRIPTEN_KEEPALIVE bool stoa_rules_inside(Shape shape, float x, float y, float across, float up) {
    return stoa_is_inside(shape, x, y, (stoa_vec2){across, up});
}

EMSCRIPTEN_KEEPALIVE const stoa_draw_order *stoa_rules_order(float z, float y, stoa_rank rank, uint32_t depth,
                                                             uint32_t slot) {
    page.order = stoa_order_of(z, y, rank, depth, slot);
    return &page.order;
}
