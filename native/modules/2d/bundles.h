// The parts of the stoa_2d bundle.
#pragma once

#include "stoa/2d.h"

STOA_EXTERN_BUNDLE(stoa_transforms);
STOA_EXTERN_BUNDLE(stoa_jumps);
STOA_EXTERN_BUNDLE(stoa_grid);
STOA_EXTERN_BUNDLE(stoa_cameras);
STOA_EXTERN_BUNDLE(stoa_sprites);
STOA_EXTERN_BUNDLE(stoa_drawing);
STOA_EXTERN_BUNDLE(stoa_animation);
STOA_EXTERN_BUNDLE(stoa_labels);
