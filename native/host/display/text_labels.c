// The renderer's own copy of a snapshot's labels.
#include <stdlib.h>

#include "page.h"
#include "text.h"
#include "text_page.h"

// Gives `*memory` room for `size` bytes, without keeping what it held.
static bool reserve(void **memory, uint32_t *capacity, uint64_t size) {
    if (size <= *capacity) return true;
    free(*memory);
    size += size / 2;
    *memory = size <= INT32_MAX ? malloc((size_t)size) : NULL;
    *capacity = *memory ? (uint32_t)size : 0;
    return *memory;
}

// A game can write the label list itself, so nothing in it is trusted.
static const stoa_label *label_at(const unsigned char *labels, uint32_t size, uint32_t offset) {
    if (offset % 8 || (uint64_t)offset + sizeof(stoa_label) > size) return NULL;
    const stoa_label *label = (const void *)(labels + offset);
    return label->length <= size - offset - sizeof *label ? label : NULL;
}

static bool camera_moves(const stoa_draw_view *views, uint32_t view_count, uint32_t batch) {
    for (const stoa_draw_view *view = views; view < views + view_count; view++) {
        if (batch - view->first_batch >= view->batch_count) continue;
        stoa_draw_camera from = view->previous_camera, to = view->camera;
        return from.x != to.x || from.y != to.y || from.rotation != to.rotation || from.zoom != to.zoom;
    }
    return false;
}

bool stoa_text_load(stoa_text_renderer *text, const stoa_draw_list *list, const stoa_draw_view *views,
                    stoa_draw_batch *batches, uint32_t address) {
    uint64_t count = 0;
    for (uint32_t i = 0; i < list->batch_count; i++) {
        if (batches[i].kind == STOA_BATCH_TEXT) count += batches[i].instance_count;
    }
    if (!count) return true;
    uint32_t span[2];
    stoa_page_find_labels(STOA_LABEL_LIST_NAME, span);
    if (!reserve(&text->placed, &text->placed_capacity, count * sizeof(struct stoa_placed_label)) ||
        !reserve(&text->labels, &text->label_capacity, span[1])) {
        return false;
    }
    stoa_page_copy(text->labels, span[0], span[1]);

    struct stoa_placed_label *placed = text->placed;
    uint32_t next = 0;
    for (stoa_draw_batch *batch = batches; batch < batches + list->batch_count; batch++) {
        if (batch->kind != STOA_BATCH_TEXT) continue;
        uint32_t instances = address + list->instance_offset + batch->first_instance * sizeof(stoa_draw_instance);
        uint32_t details = address + list->detail_offset + batch->first_detail * sizeof(stoa_draw_detail);
        bool moves = camera_moves(views, list->view_count, (uint32_t)(batch - batches));
        batch->first_instance = next;
        for (uint32_t i = 0; i < batch->instance_count; i++, next++) {
            uint32_t offset;
            stoa_page_copy(&offset, details + i * sizeof(stoa_draw_detail), sizeof offset);
            stoa_page_copy(&placed[next].instance, instances + i * sizeof(stoa_draw_instance), sizeof placed->instance);
            placed[next].label = label_at(text->labels, span[1], offset);
            placed[next].camera_moves = moves;
        }
    }
    return true;
}

void stoa_text_stop(stoa_text_renderer *text) {
    stoa_text_atlas_stop(&text->atlas);
    free(text->placed);
    free(text->labels);
    text->placed = text->labels = NULL;
    text->placed_capacity = text->label_capacity = 0;
}
