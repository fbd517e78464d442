// The passes that show cameras' views.
#pragma once

#include "painter.h"

/// A view as a pass to the canvas, with no batches yet.
stoa_draw_pass stoa_pass_of(stoa_world *world, const stoa_view *view);

/// Readies the painter for what a view shows through this pass, and paints its sprites and text.
void stoa_paint_view(stoa_painter *painter, const stoa_view *view, const stoa_draw_pass *pass);
