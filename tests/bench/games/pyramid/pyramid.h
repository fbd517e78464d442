// A pyramid of 1,000 boxes of a metre, which may not sleep. Its base has 45, and it stops short of its tip.
#pragma once

#include "../export.h"

enum {
    BOXES = 1000,
    BASE = 45,
    GROUND_WIDTH = 200, // in metres; it is a metre thick, and its top is at zero
};

typedef struct place {
    float x, y;
} place;

/// Where a box's centre starts, in metres.
static inline place place_of(int box) {
    int row = 0;
    for (; box >= BASE - row; row++) box -= BASE - row;
    return (place){(float)box + ((float)(row + 1 - BASE) / 2), (float)row + 0.5f};
}
