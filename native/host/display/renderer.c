#include "renderer.h"

#include <stdlib.h>
#include <string.h>

#include "page.h"
#include "stoa/math.h"

bool stoa_renderer_start(stoa_renderer *renderer) {
    stoa_stream_start(&renderer->instances, sizeof(stoa_draw_instance), STOA_INSTANCE_UNIT);
    stoa_stream_start(&renderer->details, sizeof(stoa_draw_detail), STOA_DETAIL_UNIT);
    renderer->list = (stoa_draw_list){0};
    stoa_text_atlas_forget(&renderer->text.atlas);
    return stoa_sprite_program_start(&renderer->plain, false) && stoa_sprite_program_start(&renderer->detailed, true);
}

void stoa_renderer_stop(stoa_renderer *renderer) {
    stoa_stream_stop(&renderer->instances);
    stoa_stream_stop(&renderer->details);
    stoa_sprite_program_stop(&renderer->plain);
    stoa_sprite_program_stop(&renderer->detailed);
    stoa_text_stop(&renderer->text);
    free(renderer->views);
    free(renderer->batches);
    memset(renderer, 0, sizeof *renderer);
}

static bool fits(uint32_t first, uint32_t count, size_t each, uint32_t limit) {
    return first + ((uint64_t)count * each) <= limit;
}

static void *copy_table(void *old, uint32_t address, uint32_t count, uint32_t each) {
    free(old);
    void *table = calloc(count + 1, each);
    if (table) {
        stoa_page_copy(table, address, count * each);
    }
    return table;
}

// A game can write this buffer itself, so nothing in it is trusted.
static bool copy_tables(stoa_renderer *renderer, const stoa_draw_list *list, uint32_t address, uint32_t size) {
    if (!fits(list->instance_offset, list->instance_count, sizeof(stoa_draw_instance), size) ||
        !fits(list->detail_offset, list->detail_count, sizeof(stoa_draw_detail), size) ||
        !fits(list->instance_segment_offset, list->instance_segment_count, sizeof(stoa_draw_segment), size) ||
        !fits(list->detail_segment_offset, list->detail_segment_count, sizeof(stoa_draw_segment), size) ||
        !fits(list->view_offset, list->view_count, sizeof(stoa_draw_view), size) ||
        !fits(list->batch_offset, list->batch_count, sizeof(stoa_draw_batch), size)) {
        return false;
    }
    renderer->views =
        copy_table(renderer->views, address + list->view_offset, list->view_count, sizeof(stoa_draw_view));
    renderer->batches =
        copy_table(renderer->batches, address + list->batch_offset, list->batch_count, sizeof(stoa_draw_batch));

    bool sound = renderer->views && renderer->batches;
    for (uint32_t i = 0; sound && i < list->view_count; i++) {
        sound = fits(renderer->views[i].first_batch, renderer->views[i].batch_count, 1, list->batch_count);
    }
    for (uint32_t i = 0; sound && i < list->batch_count; i++) {
        const stoa_draw_batch *batch = &renderer->batches[i];
        sound = batch->kind <= STOA_BATCH_TEXT &&
                fits(batch->first_instance, batch->instance_count, 1, list->instance_count) &&
                (batch->kind == STOA_BATCH_PLAIN ||
                 fits(batch->first_detail, batch->instance_count, 1, list->detail_count));
    }
    return sound;
}

bool stoa_renderer_load(stoa_renderer *renderer, uint32_t address, uint32_t size) {
    renderer->list = (stoa_draw_list){0};
    stoa_draw_list list;
    if (size < sizeof list) {
        return size == 0;
    }
    stoa_page_copy(&list, address, sizeof list);
    if (!copy_tables(renderer, &list, address, size) ||
        !stoa_text_load(&renderer->text, &list, renderer->views, renderer->batches, address) ||
        !stoa_stream_load(&renderer->instances, address + list.instance_offset, list.instance_count,
                          address + list.instance_segment_offset, list.instance_segment_count) ||
        !stoa_stream_load(&renderer->details, address + list.detail_offset, list.detail_count,
                          address + list.detail_segment_offset, list.detail_segment_count)) {
        return false;
    }
    renderer->list = list;
    return true;
}

static void clear(uint32_t colour) {
    glClearColor((float)(colour >> 24U) / 255, (float)((colour >> 16U) & 0xFFU) / 255,
                 (float)((colour >> 8U) & 0xFFU) / 255, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

static stoa_lens lens_of(const stoa_draw_view *view, stoa_surface area, float alpha) {
    const stoa_draw_camera *from = &view->previous_camera;
    const stoa_draw_camera *to = &view->camera;
    float width = (float)area.width;
    float height = (float)area.height;
    float scale =
        stoa_lerp(from->zoom, to->zoom, alpha) * area.pixel_ratio *
        stoa_fit_scale(view->design_width, view->design_height, width / area.pixel_ratio, height / area.pixel_ratio);
    float angle = from->rotation + stoa_wrap_angle(to->rotation - from->rotation) * alpha;
    return (stoa_lens){
        .alpha = alpha,
        .camera = {stoa_lerp(from->x, to->x, alpha), stoa_lerp(from->y, to->y, alpha)},
        .world_to_pixels = {stoa_cos(angle) * scale, -stoa_sin(angle) * scale},
        .pixels_to_clip = {2 / width, 2 / height},
    };
}

static void draw_batch(stoa_renderer *renderer, const stoa_draw_batch *batch, const stoa_lens *lens) {
    switch (batch->kind) {
    case STOA_BATCH_TEXT:
        stoa_text_draw(&renderer->text, batch, lens);
        break;
    default:
        stoa_sprite_program_draw(batch->kind == STOA_BATCH_PLAIN ? &renderer->plain : &renderer->detailed, batch, lens);
        renderer->sprite_calls++;
    }
}

static int pixel_at(float fraction, int extent) {
    return (int)stoa_round(fraction * (float)extent);
}

static void draw_view(stoa_renderer *renderer, const stoa_draw_view *view, stoa_surface surface, float alpha) {
    int left = pixel_at(view->left, surface.width);
    int bottom = pixel_at(view->bottom, surface.height);
    stoa_surface area = {
        .width = pixel_at(view->left + view->width, surface.width) - left,
        .height = pixel_at(view->bottom + view->height, surface.height) - bottom,
        .pixel_ratio = surface.pixel_ratio,
    };
    if (area.width <= 0 || area.height <= 0) {
        return;
    }
    glViewport(left, bottom, area.width, area.height);
    glScissor(left, bottom, area.width, area.height);
    if (view->background & 0xFFU) {
        clear(view->background);
    }
    stoa_lens lens = lens_of(view, area, alpha);
    for (uint32_t i = 0; i < view->batch_count; i++) {
        draw_batch(renderer, &renderer->batches[view->first_batch + i], &lens);
    }
}

uint32_t stoa_renderer_draw(stoa_renderer *renderer, stoa_surface surface, float alpha) {
    renderer->sprite_calls = 0;
    stoa_text_begin_frame(&renderer->text);
    clear(renderer->list.background);
    stoa_stream_bind(&renderer->instances);
    stoa_stream_bind(&renderer->details);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_SCISSOR_TEST);
    for (uint32_t i = 0; i < renderer->list.view_count; i++) {
        draw_view(renderer, &renderer->views[i], surface, alpha);
    }
    glDisable(GL_SCISSOR_TEST);
    return renderer->sprite_calls + renderer->text.atlas.draw_calls;
}
