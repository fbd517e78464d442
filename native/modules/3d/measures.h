// What the host has said of each model's file.
#pragma once

#include "stoa/3d/models.h"
#include "stoa/internal/modules.h"

typedef struct stoa_model_clip {
    char *name;
    float seconds;
} stoa_model_clip;

typedef struct stoa_model_measures {
    stoa_bounds rest;
    stoa_bounds reach; ///< around all that its clips do
    bool known;
    bool blends; ///< some part of it is see-through
    STOA_VECTOR(stoa_model_clip) clips;
} stoa_model_measures;

/// A model's measures. A shape, which is asset zero, and the placeholder have those of a box of 1.
const stoa_model_measures *stoa_measures_of(stoa_world *world, uint32_t asset);

STOA_EXTERN_BUNDLE(stoa_model_measuring);
