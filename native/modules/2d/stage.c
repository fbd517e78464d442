#include "bundles.h"

STOA_EXTERN_BUNDLE(stoa_sound);

STOA_BUNDLE(stoa_2d, .bundles = STOA_LIST(stoa_transforms, stoa_jumps, stoa_grid, stoa_cameras, stoa_sprites,
                                          stoa_labels, stoa_drawing, stoa_animation, stoa_sound));
