// The draw list of a world's newest snapshot, and a canvas to cull it with.
#pragma once

#include "stoa/2d.h"
#include "stoa/protocol/draw_list.h"
#include "support/editing.h"

/// Starts as zero.
typedef struct picture {
    const stoa_snapshot *snapshot;
    const stoa_draw_list *list;
    const stoa_draw_pass *passes;
    const stoa_draw_batch *batches;
    const stoa_draw_detail *details;
    const stoa_draw_instance *instances;
    uint32_t count;
} picture;

/// Takes the newest snapshot, and finds the tables of its draw list.
static inline void look(stoa_world *world, picture *seen) {
    const stoa_buffer_view *buffer = newest(world, &seen->snapshot)->buffers;
    const stoa_buffer_view *end = buffer + seen->snapshot->buffer_count;
    while (buffer < end && strcmp(buffer->name, STOA_DRAW_LIST_NAME) != 0) buffer++;
    CHECK(buffer < end);
    const stoa_draw_list *list = seen->list = buffer->data;
    const char *bytes = buffer->data;
    const stoa_draw_buffer *last = &list->buffers[STOA_BUFFER_DATA];
    CHECK_EQUAL(buffer->size, last->segment_offset + last->segment_count * sizeof(stoa_draw_segment));
    seen->passes = (const void *)(bytes + list->pass_offset);
    seen->batches = (const void *)(bytes + list->batch_offset);
    seen->details = (const void *)(bytes + list->buffers[STOA_BUFFER_DETAILS].offset);
    seen->instances = (const void *)(bytes + list->buffers[STOA_BUFFER_INSTANCES].offset);
    seen->count = list->buffers[STOA_BUFFER_INSTANCES].count;
}

/// Inside an edit: takes a step, and looks.
static inline void step_and_look(stoa_world *world, picture *seen) {
    take_steps(world, 1);
    look(world, seen);
}

/// Reports a canvas of this size, as the page does.
static inline void set_canvas(stoa_world *world, float width, float height) {
    stoa_message message = {.size = sizeof(float[3]),
                            .type = stoa_message_type_command,
                            .topic = (uint32_t)stoa_command_topic(world, "stoaViewSize")};
    CHECK(stoa_ring_write(&stoa_world_link(world)->input, &message, (float[]){width, height, 1}));
}
