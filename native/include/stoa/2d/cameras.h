// What the canvas shows.
#pragma once

#include "stoa/2d/transforms.h"

/// Game-wide state that frames the picture: `stoa_state(world, Stage)->background = 0x102030ff`. The design size is a
/// rectangle of the world that is shown whole, and as large as fits, on any canvas. While it is zero, a world unit is a
/// CSS pixel.
STOA_STRUCT(Stage, (f32, design_width), (f32, design_height), (color, background, 0x000000ff));

/// The world point that is drawn at a pointer action's value. With no canvas, the design size stands in for it.
stoa_vec2 stoa_canvas_to_world(stoa_world *world, stoa_vec2 point);
