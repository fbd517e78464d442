// Every call of the renderer and of tile layers.
#include "hostile.h"

static stoa_cell cell(void) {
    const uint32_t number = whole();
    return (stoa_cell){(int32_t)number, (int32_t)(0 - number)};
}

bool call_tiles(stoa_world *world, uint32_t which) {
    static const uint32_t tiles[16] = {1, 2, UINT32_MAX};
    CALL(stoa_assets_revision(world) + stoa_pixel_ratio(world))
    CALL(stoa_interned_length(stoa_intern(world, text("word"))))
    CALL(stoa_change_scene_from(world, scene_id(LAX), descriptor(LAX, STOA_REF(Cave))))
    CALL(stoa_tile(world, entity(STRICT), (int32_t)whole(), (int32_t)whole()))
    CALL(stoa_set_tile(world, entity(STRICT), (int32_t)whole(), (int32_t)whole(), whole()))
    CALL(stoa_fill_tiles(world, entity(STRICT), cell(), whole() | 0x10000000, 2, whole()))
    CALL(stoa_set_tiles(world, entity(STRICT), cell(), whole() % 5, whole() % 5, or_null(tiles)))
    CALL(stoa_cell_at(world, entity(STRICT), point(ANY)))
    CALL(stoa_cell_centre(world, entity(STRICT), cell()))
    CALL(stoa_tile_properties(world, entity(STRICT), whole()))
    const stoa_solid_filter any = {.scene = at_hand.old_scene * (trial.choice % 2)};
    const stoa_path_options options = {.diagonal = trial.choice % 2, .smooth = true};
    CALL(stoa_cast_box(world, point(FINITE), point(FINITE), point(FINITE), any))
    CALL(stoa_tile_path(world, entity(STRICT), cell(), cell(), options, room(), whole() % 64))
    CALL(stoa_follow_flow(world, entity(STRICT), point(ANY), options, 1, &(float){real(ANY)}, room(), room(), room()))
    return false;
}
