// What the labels of a draw list say. It travels beside that list, as the buffer named STOA_LABEL_LIST_NAME. The first
// word of a label's detail is the offset of its stoa_label here.
#pragma once

#include <stdint.h>

/// The name of the snapshot buffer. A snapshot that shows no text lacks it.
#define STOA_LABEL_LIST_NAME "labels"

/// All that decides a label's picture, apart from its text and scale. It has no padding.
typedef struct stoa_label_style {
    float line_height, wrap_width, outline; ///< In ems.
    uint16_t font;                          ///< An asset id, or zero.
    uint16_t weight;                        ///< From 1 to 1000.
    uint8_t align, typeface;                ///< A TextAlign and a Typeface.
    uint16_t italic;                        ///< 0 or 1.
} stoa_label_style;

/// One label, at a multiple of 8 bytes.
typedef struct stoa_label {
    uint64_t key; ///< A hash of the style and the text.
    stoa_label_style style;
    float size;               ///< Of an em, before the instance's scale.
    float pivot_x, pivot_y;   ///< In fractions of the lines' box, from its bottom left.
    float offset_x, offset_y; ///< From the instance to the pivot, before its turn and scale.
    uint32_t outline_tint;    ///< 0xRRGGBBAA, not premultiplied.
    uint32_t length;          ///< Of the text, in bytes.
    char text[];              ///< UTF-8, with no terminator.
} stoa_label;
