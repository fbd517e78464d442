// The renderer's own copy of a snapshot's labels.
#include <stdlib.h>

#include "page.h"
#include "text.h"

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

bool stoa_text_load(stoa_text_renderer *text, uint32_t address, uint32_t size, uint32_t count) {
    if (!reserve(&text->placed, &text->placed_capacity, (uint64_t)count * sizeof(struct stoa_placed_label)) ||
        !reserve(&text->labels, &text->label_capacity, size)) {
        return false;
    }
    stoa_page_copy(text->labels, address, text->label_bytes = size);
    return true;
}

void stoa_text_place(stoa_text_renderer *text, uint32_t index, uint32_t instance, uint32_t detail) {
    struct stoa_placed_label *placed = (struct stoa_placed_label *)text->placed + index;
    uint32_t offset;
    stoa_page_copy(&offset, detail, sizeof offset);
    stoa_page_copy(&placed->instance, instance, sizeof placed->instance);
    placed->label = label_at(text->labels, text->label_bytes, offset);
}

void stoa_text_stop(stoa_text_renderer *text) {
    stoa_text_atlas_stop(&text->atlas);
    free(text->placed);
    free(text->labels);
    text->placed = text->labels = NULL;
    text->placed_capacity = text->label_capacity = 0;
}
