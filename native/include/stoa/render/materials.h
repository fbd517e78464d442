// A material is a component whose columns are the parameters of a shader. It changes how its entity's sprites, text,
// tiles, particles and meshes are drawn. On a camera it is an effect, which changes the whole picture.
#pragma once

#include "stoa/render/groups.h"

/// The limits of materials. Going past one is the error LIMIT.
enum {
    STOA_MAX_MATERIALS = 64,        ///< in a game, with the engine's own
    STOA_MAX_LAYERED_MATERIALS = 4, ///< on one thing, with those of its groups
    STOA_MAX_MATERIAL_TEXTURES = 4, ///< images and stencils that those name
    STOA_MAX_STENCILS = 16,         ///< in use in one view
};

/// Declares a material, from a GLSL file in assets/, and then fields and options as for STOA_COMPONENT. Its columns,
/// and the members of its `.state`, may be numbers of up to 32 bits, bools, enums, colours, assets and entities.
/// `STOA_MATERIAL(Ripple, "ripple.glsl", (f32, depth, 4));`
#define STOA_MATERIAL(material, ...) \
    STOA_COMPONENT(material, STOA_REST_(__VA_ARGS__).assets = STOA_SHADER_(#material, STOA_FIRST_(__VA_ARGS__)))
#define STOA_SHADER_(material, path)                                                                                 \
    ((const stoa_asset *const[]){                                                                                    \
        &(const stoa_asset){                                                                                         \
            .name = (material), .type = stoa_asset_type_shader, .file = (path), .declares = STOA_REF(stoa_effects)}, \
        NULL})

/// Swaps colours. Each one in the top row of the image `colors`, of up to 256, becomes that of another row.
STOA_COMPONENT(Palette, (asset, colors), (u16, row, 1), STOA_NEEDS_(stoa_effects));

/// Paints it over in one colour, and keeps its shape.
STOA_COMPONENT(Fill, (f32, amount, 1), (color, tint, 0xffffffff), STOA_NEEDS_(stoa_effects));

/// A Fill that fades. Set `amount` to 1, and the system "stoa_fade_flashes" takes it to zero in `seconds`.
STOA_COMPONENT(Flash, (f32, amount), (color, tint, 0xffffffff), (f32, seconds, 0.15f), STOA_NEEDS_(stoa_effects));

/// A line around the opaque parts of a sprite, `width` world units wide.
STOA_COMPONENT(Outline, (f32, width, 1), (color, tint, 0xffffffff), STOA_NEEDS_(stoa_effects));

/// Eats it away as `progress` goes from 0 to 1, in patches about `grain` world units wide, with an edge of this tint.
STOA_COMPONENT(Dissolve, (f32, progress), (f32, grain, 8), (f32, edge, 0.08f), (color, tint, 0xffa030ff),
               STOA_NEEDS_(stoa_effects));

/// Shows it only where an entity that has a Stencil is, or with `invert` only where that is not.
STOA_COMPONENT(Mask, (entity, stencil), (bool, invert), STOA_NEEDS_(stoa_effects));

/// Tells lights which way each pixel of an image faces. `texture` is laid out as that image is, with green for up.
STOA_COMPONENT(NormalMap, (asset, texture), STOA_NEEDS_(stoa_effects));
