// Picking: what a ray meets.
#pragma once

#include "stoa/3d/cameras.h"
#include "stoa/3d/models.h"

/// Which models a ray may meet. Zeros rule nothing out.
typedef struct stoa_model_filter {
    float max_distance;
    const stoa_component *with; ///< only the entities of this component or prefab
    stoa_scene_id scene;
    stoa_entity except;
} stoa_model_filter;

/// Where a ray met a model.
typedef struct stoa_model_hit {
    stoa_entity entity; ///< zero if it met none
    float distance;
    stoa_vec3 point, normal;
} stoa_model_hit;

/// The first visible Model that a ray enters, as the last step placed it. A shape is met exactly, and a glTF asset at
/// its bounds. `filter` may be null.
stoa_model_hit stoa_pick_model(stoa_world *world, stoa_ray ray, const stoa_model_filter *filter);
