// One mover's step among the solids.
#pragma once

#include "solids.h"

typedef struct stoa_walker {
    stoa_probe probe;
    stoa_vec2 at; ///< from the probe's origin
    stoa_vec2 velocity;
    bool falls; ///< it has gravity, and so walks on floors
    float step_height, push_speed;
    float steepness; ///< how far the steepest floor rises in a unit
    float flattest;  ///< the least y of a floor's normal

    const stoa_solid *ground; ///< null in the air
    stoa_vec2 normal;
    int8_t wall;
    bool ceiling, crushed;
    const stoa_solid *pushed;
    stoa_vec2 push; ///< its velocity

    uint16_t sensed;
    uint32_t met_count;
    stoa_entity met[2 * STOA_MAX_MOVER_TRIGGERS]; ///< the triggers that it has touched
} stoa_walker;

/// Has the solids that moved carry it or push it, and gets it out of any that it is in.
void stoa_give_way(stoa_walker *walker);

/// Moves it this far, or as near to that as it can slide.
void stoa_walk_by(stoa_walker *walker, stoa_vec2 way);

/// Notes the triggers that it is in now.
void stoa_sense_triggers(stoa_walker *walker);
