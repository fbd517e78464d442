// Tile layers: grids with no edges, in which each cell has a tile's number.
//
// Columns go to the right of the layer's entity, and rows go down from it. Either may be negative.
#pragma once

#include "stoa/render.h"

/// Tile layers, what is solid, and paths.
STOA_EXTERN_BUNDLE(stoa_tiles);

/// A tile is a number, which is zero for none, and these flags. They mean what they do in Tiled.
enum {
    STOA_TILE_NUMBER = 0xffff,         ///< the bits of the number
    STOA_TILE_FLIP_X = 1 << 16,        ///< mirrors it from left to right
    STOA_TILE_FLIP_Y = 1 << 17,        ///< mirrors it from top to bottom
    STOA_TILE_FLIP_DIAGONAL = 1 << 18, ///< swaps its axes before those; on a hexagonal layer, turns it by 60 degrees
    STOA_TILE_TURN_120 = 1 << 19,      ///< on a hexagonal layer, turns it by 120 degrees
};

/// The limits of layers. Going past one is the error LIMIT.
enum {
    STOA_MAX_CELL = 1 << 20,         ///< every column and row is nearer to zero than this
    STOA_MAX_FILLED_CELLS = 1 << 26, ///< in one call
    STOA_TILE_CHUNK = 16,            ///< the cells along a side of a TileChunk
};

/// How cells lie: in squares; in diamonds along two slanting axes; in diamonds, or in hexagons, whose every other row
/// is moved by half a cell.
STOA_ENUM(Orientation, orthogonal, isometric, staggered, hexagonal);

/// Which way each row of an orthogonal layer is drawn, and then which way the rows follow each other.
STOA_ENUM(RenderOrder, right_down, right_up, left_down, left_up);

/// A rectangle of cells, from its top left one.
STOA_STRUCT(CellArea, (i32, column), (i32, row), (u32, columns), (u32, rows));

/// A grid of tiles. Each is drawn at a pixel to a unit, from its cell's bottom left corner.
STOA_COMPONENT(TileLayer,
               // Tile n is its frame n - 1, unless a Tileset has that number.
               (asset, texture),
               // Of a cell.
               (f32, tile_width, 16), (f32, tile_height, 16), (Orientation, orientation),
               // The length of a hexagon's two sides that lie along the staggered axis.
               (f32, hex_side),
               // Columns are staggered and not rows; the even ones are moved and not the odd.
               (bool, stagger_columns), (bool, stagger_even), (RenderOrder, render_order),
               // Paths stay in it. While it is empty, they stay within a cell of the tiles and of their own ends.
               (CellArea, area),
               // These are as a sprite's.
               (Filter, filter, Filter_crisp), (color, tint, 0xffffffff), (Blend, blend), (f32, z),
               (bool, visible, true), (u4, layer), .has = STOA_LIST(Transform), STOA_NEEDS_(stoa_tiles));

/// The size at which a tile is drawn: its own, its cell's, or the largest that fits there in its own proportions.
STOA_ENUM(TileFit, none, stretch, contain);

/// Gives the numbers from `first` on to the frames of a texture. It serves each layer at or below its entity's parent,
/// or with no parent, each in its scene.
STOA_COMPONENT(Tileset, (asset, texture), (u16, first, 1),
               // The frames to use. A count of zero is all from `frame` on.
               (u16, frame), (u16, count),
               // Moves their pictures.
               (f32, offset_x), (f32, offset_y), (TileFit, fit));

/// Shows other tiles in turn wherever a layer has `tile`. `frames` has a number and its milliseconds for each:
/// "5,100 6,100 7,250". It serves the layers that a Tileset in its place would.
STOA_COMPONENT(TileAnimation, (u16, tile), (string, frames));

// Tells the layer of a new chunk.
void stoa_mount_tile_chunk_(stoa_world *world, stoa_entity chunk);

/// A square of a layer's cells, as a child of that layer. The functions below make these, and keep them.
STOA_PREFAB(TileChunk,
            // Its first cell's, divided by STOA_TILE_CHUNK.
            (i32, column), (i32, row),
            // Row by row, in base 64, with from one to four digits for each cell.
            (string, tiles),
            // With physics, its children are the chains around its solid tiles. These say what they were made from.
            (u64, surroundings_hash), (u64, outline_hash), .internal = true, .on_mount = stoa_mount_tile_chunk_);

/// A place in a layer.
typedef struct stoa_cell {
    int32_t column, row;
} stoa_cell;

/// The tile in a cell, with the writes before this call. Where nothing was put it is zero.
uint32_t stoa_tile(stoa_world *world, stoa_entity layer, int32_t column, int32_t row);

/// Puts a tile in a cell. It is allowed wherever a spawn is.
bool stoa_set_tile(stoa_world *world, stoa_entity layer, int32_t column, int32_t row, uint32_t tile);

/// Puts one tile in a rectangle of cells, whose top left is given.
bool stoa_fill_tiles(stoa_world *world, stoa_entity layer, stoa_cell corner, uint32_t columns, uint32_t rows,
                     uint32_t tile);

/// Puts an array of tiles there, row by row. If one is no tile, none is put.
bool stoa_set_tiles(stoa_world *world, stoa_entity layer, stoa_cell corner, uint32_t columns, uint32_t rows,
                    const uint32_t *tiles);

/// The cell that has a point of the world.
stoa_cell stoa_cell_at(stoa_world *world, stoa_entity layer, stoa_vec2 point);

/// Where the middle of a cell is in the world.
stoa_vec2 stoa_cell_centre(stoa_world *world, stoa_entity layer, stoa_cell cell);
