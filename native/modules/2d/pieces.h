// Cuts the draw list's tables into pieces, and stamps them so that the page uploads only those that have changed.
//
// A piece keeps its stamp if it has the bytes of its counterpart in the last snapshot. Comparing bytes can miss no
// cause of change, and is quick for what moves, which differs at once.
#pragma once

#include "marks.h"
#include "stoa/protocol/draw_list.h"

/// The pieces of one table. Until they are stamped, each one's stamp is only the key by which its counterpart is found.
typedef struct stoa_pieces {
    uint64_t serial; ///< counts the stamps given out
    uint32_t count;
    stoa_draw_piece items[STOA_DRAW_PIECES];
} stoa_pieces;

/// Adds the instances of a view, whose marks are sorted. Each crowd at one z is cut by itself, so that its pieces
/// outlast a change in the number of things behind it.
void stoa_cut_instances(stoa_pieces *pieces, uint32_t view, const stoa_mark *marks, uint32_t count);

/// Adds the details of all batches.
void stoa_cut_details(stoa_pieces *pieces, const stoa_draw_batch *batches, uint32_t count);

/// Writes the two tables of pieces into a list that is otherwise complete.
void stoa_stamp_pieces(stoa_world *world, unsigned char *list, stoa_pieces *instances, stoa_pieces *details);
