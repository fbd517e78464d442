// Drawing a whole subtree differently.
#pragma once

#include "stoa/2d.h"

/// Groups, materials, effects, targets and transitions. Each other bundle of stoa/render.h and stoa/tiles.h brings it.
STOA_EXTERN_BUNDLE(stoa_effects);

// The options of a component that would do nothing without its bundle. Mounting it then is the error UNDECLARED.
#define STOA_NEEDS_(bundle) .on_mount = stoa_check_bundle_, .user = #bundle
void stoa_check_bundle_(stoa_world *world, stoa_entity entity);

/// Changes how its entity and all below it are drawn. They also get its entity's materials. Groups inside each other
/// combine.
STOA_COMPONENT(Group, (bool, visible, true),
               // These multiply the tint of each thing, so where two overlap, both show.
               (f32, opacity, 1), (color, tint, 0xffffffff),
               // Is added to each z.
               (f32, z),
               // How fast it passes as the camera moves: 1 like the world, 0.5 as if far away, and 0 not at all.
               (f32, parallax_x, 1), (f32, parallax_y, 1), STOA_NEEDS_(stoa_effects));

/// Its entity and all below it are not seen. They only give their shape to the Masks that name this entity.
STOA_COMPONENT(Stencil, .has = STOA_LIST(Group));
