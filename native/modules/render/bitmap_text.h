#pragma once

#include "figures.h"

/// Paints a BitmapText, as an instance for each letter.
void stoa_paint_bitmap_text(stoa_render *render, const stoa_figure *placed);
