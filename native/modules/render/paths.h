#pragma once

#include "stoa/render/particles.h"

/// A path's length, which a game or a file may have set to anything.
static inline uint32_t stoa_path_length(uint8_t length) {
    return length < STOA_PATH_POINTS ? length : STOA_PATH_POINTS;
}

STOA_EXTERN_BUNDLE(stoa_paths);
