// Draws the text batches of a draw list.
#pragma once

#include "lens.h"
#include "stoa/protocol/draw_list.h"
#include "stoa/protocol/label_list.h"
#include "text_atlas.h"

struct stoa_placed_label {
    stoa_draw_instance instance;
    const stoa_label *label; // null if the label list lacks it
};

/// The labels of the loaded list, and their atlas. Starts as zero.
typedef struct stoa_text_renderer {
    stoa_text_atlas atlas;
    stoa_lens lens;
    uint32_t label_bytes;
    void *placed;                             ///< Each label with its instance.
    void *labels;                             ///< A copy of the label list.
    uint32_t placed_capacity, label_capacity; ///< In bytes.
} stoa_text_renderer;

/// Copies the label list at `address`, and makes room to place `count` labels. Returns false if there is no memory.
bool stoa_text_load(stoa_text_renderer *text, uint32_t address, uint32_t size, uint32_t count);

/// Places one of those, from the addresses of its instance and its detail.
void stoa_text_place(stoa_text_renderer *text, uint32_t index, uint32_t instance, uint32_t detail);

/// Draws a run of the placed labels through the lens, with the program that is in use. Returns the draw calls.
uint32_t stoa_text_draw(stoa_text_renderer *text, uint32_t first, uint32_t count, bool camera_moves);

/// Frees everything.
void stoa_text_stop(stoa_text_renderer *text);
