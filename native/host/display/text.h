// Draws the text batches of a draw list.
#pragma once

#include "lens.h"
#include "stoa/protocol/draw_list.h"
#include "stoa/protocol/label_list.h"
#include "text_atlas.h"

struct stoa_placed_label {
    stoa_draw_instance instance;
    const stoa_label *label; // null if the label list lacks it
    bool camera_moves;
};

/// The labels of the loaded list, and their atlas. Starts as zero.
typedef struct stoa_text_renderer {
    stoa_text_atlas atlas;
    void *placed;                             ///< Each label with its instance.
    void *labels;                             ///< A copy of the label list.
    uint32_t placed_capacity, label_capacity; ///< In bytes.
} stoa_text_renderer;

/// Copies the labels of the checked list at `address`, and points its text batches at the copies. Returns false if
/// there is no memory for them.
bool stoa_text_load(stoa_text_renderer *text, const stoa_draw_list *list, const stoa_draw_view *views,
                    stoa_draw_batch *batches, uint32_t address);

/// Marks the start of a picture. What two in a row leave unused may be evicted.
void stoa_text_begin_frame(stoa_text_renderer *text);

/// Draws one of those batches.
void stoa_text_draw(stoa_text_renderer *text, const stoa_draw_batch *batch, const stoa_lens *lens);

/// Frees everything.
void stoa_text_stop(stoa_text_renderer *text);
