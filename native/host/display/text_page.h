// What the text renderer asks of the page. text_page.js implements it.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "text_cache.h"

/// Lays a text out, for the two calls below. The arguments are those of a stoa_label_style.
void stoa_page_lay_out(const char *text, uint32_t length, float line_height, float wrap_width, float outline, int font,
                       int weight, int align, int typeface, int italic);

/// Measures the text that was laid out last.
void stoa_page_measure(stoa_text_measures *measures);

/// Draws that text at `em` pixels to an em, and copies a rectangle of it to (x, y) of the bound texture. The letters
/// are white and their outline black. A text with pictures takes twice the height: below, its letters are black.
void stoa_page_rasterise(float em, int left, int top, int width, int height, int x, int y);
