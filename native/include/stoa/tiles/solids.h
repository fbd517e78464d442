// What is solid, with no physics: tiles, and shapes of their own. Movers and casts meet these, and Colliders too.
#pragma once

#include "stoa/tiles/layers.h"

/// The limit of shapes. Going past it is the error LIMIT.
enum {
    STOA_MAX_SOLID_POINTS = 256, ///< in one outline
};

/// Gives a shape to the tiles from `first` to `last`, in the layers that a Tileset in its place would serve. A tile may
/// have several. In a game with physics, they also stop bodies.
STOA_COMPONENT(SolidTiles, (u16, first, 1), (u16, last, 0xffff),
               // An outline from the tile's bottom left corner, which may be concave: "0,0 16,0 16,16". It flips with
               // the tile. By default it is the whole cell.
               (string, points),
               // The size of the tile that it is drawn on, if that is not the cell's, and its Tileset's offset.
               (f32, width), (f32, height), (f32, offset_x), (f32, offset_y),
               // These are as a Solid's.
               (bool, line), (bool, one_way), (bool, trigger), (u16, layers, 1));

/// A box around its entity, or an outline, which turns and scales with it. When it moves, it carries the movers that
/// stand on it and pushes those in its way.
STOA_COMPONENT(Solid, (f32, width, 16), (f32, height, 16), (string, points), (f32, offset_x), (f32, offset_y),
               // The points are not closed, and have no inside.
               (bool, line),
               // It stops only what comes down on it from above.
               (bool, one_way),
               // It stops nothing. See Mover.sensed and MoverEnter.
               (bool, trigger),
               // A set of bits, for Mover.mask and for filters.
               (u16, layers, 1),
               // Other movers push it, if it is a Mover itself.
               (bool, pushable), (bool, enabled, true),
               // Where the system "stoa_move" last saw it.
               (f32, last_x), (f32, last_y), (bool, seen), .derived = STOA_NAMES("last_x", "last_y", "seen"),
               .has = STOA_LIST(Transform));

/// Which solids a cast may meet.
typedef struct stoa_solid_filter {
    uint16_t layers;     ///< those in any of these layers; zero for all
    bool triggers;       ///< triggers, in place of those that stop things
    stoa_scene_id scene; ///< those in this scene; zero for all
    stoa_entity except;  ///< not this one
    stoa_entity only;    ///< unless it is zero, only this tile layer or Solid
} stoa_solid_filter;

/// What a cast met.
typedef struct stoa_solid_hit {
    stoa_entity entity; ///< a tile layer, a Solid or a Collider; zero if it met nothing
    stoa_vec2 centre;   ///< where the box stopped
    stoa_vec2 normal;   ///< zero if it began inside
    float fraction;     ///< of the way from start to end
} stoa_solid_hit;

/// Moves an upright box of this size between two centres, and gives the first solid in its way. With no size it is a
/// ray, so it tests a line of sight, and with no way to go it tests for an overlap. It sees the tiles as they are, and
/// all else as it was at the last settle, but for the dead.
stoa_solid_hit stoa_cast_box(stoa_world *world, stoa_vec2 from, stoa_vec2 to, stoa_vec2 size, stoa_solid_filter filter);
