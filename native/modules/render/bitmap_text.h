#pragma once

#include "figures.h"

/// Paints a BitmapText, as an instance for each letter. It leaves a hash of its layout in `key`, and what that covers
/// in `bounds`. Given those again, it need not lay out a text that is out of view.
void stoa_paint_bitmap_text(stoa_render *render, const stoa_figure *placed, uint64_t *key, stoa_cull_bounds *bounds);
