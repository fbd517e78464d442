// Gathers what is solid. A tile's pieces are made when a box first comes near it.
#include "solids.h"

#include "../render/ears.h"

enum {
    CACHED_TILES = 2048,
    CACHED_CHUNKS = 512,
    MOST_GATHERED_CELLS = 1 << 22,
};

typedef struct stoa_tile_cache {
    uint64_t revision; // of the tiles, for `chunks`
    uint32_t tile_count;
    struct cached_tile {
        uint32_t layer, tile, first_piece, pieces; // a layer counts from 1
    } tiles[CACHED_TILES];
    struct cached_chunk {
        uint32_t layer;
        stoa_cell place;
        stoa_chunk_tiles tiles;
    } chunks[CACHED_CHUNKS];
} stoa_tile_cache;

void stoa_free_solids(stoa_world *world, void *state) {
    const stoa_solids *solids = state;
    void *owned[] = {solids->shapes.items,     solids->all.items,      solids->layers.items, solids->extents.items,
                     solids->pieces.items,     solids->planes.items,   solids->near.items,   solids->cache,
                     solids->tree.boxes.items, solids->tree.keys.items};
    for (size_t i = 0; i < sizeof owned / sizeof *owned; i++) stoa_release(world, owned[i]);
}

// The points go anticlockwise. Two of them are a line, which has a plane on each side.
static void add_piece(stoa_solids *solids, const stoa_solid_shape *shape, const stoa_vec2 *points, uint32_t count) {
    if (!stoa_reserve(solids->world, solids->pieces, 1) || !stoa_reserve(solids->world, solids->planes, count)) return;
    stoa_piece piece = {STOA_NO_BOUNDS, solids->planes.count, shape->layers, 0, shape->one_way, shape->trigger};
    for (uint32_t i = 0; i < count; i++) {
        stoa_vec2 from = points[i], to = points[(i + 1) % count], out = {to.y - from.y, from.x - to.x};
        stoa_widen_bounds(&piece.bounds, from, 0);
        float length = stoa_sqrt(stoa_dot(out, out));
        if (!(stoa_min(stoa_abs(out.x), stoa_abs(out.y)) > 1e-6f * length)) continue;
        out = (stoa_vec2){out.x / length, out.y / length};
        solids->planes.items[piece.first_plane + piece.planes++] = (stoa_plane){out, stoa_dot(out, from)};
    }
    if (!(piece.bounds.right - piece.bounds.left + piece.bounds.top - piece.bounds.bottom < 1e30f)) return;
    solids->planes.count += piece.planes;
    solids->pieces.items[solids->pieces.count++] = piece;
}

static void add_pieces(stoa_solids *solids, const stoa_solid_shape *shape, const stoa_polygon *polygon) {
    const stoa_vec2 *points = polygon->points;
    const uint32_t count = polygon->count;
    if (shape->form >= STOA_SHAPE_OF_LINE || count < 3) {
        for (uint32_t i = 1; i < count; i++) add_piece(solids, shape, points + i - 1, 2);
        return;
    }
    bool convex = count <= STOA_MOST_PLANES;
    for (uint32_t i = 0; convex && i < count; i++)
        convex = stoa_turn_of(points[i], points[(i + 1) % count], points[(i + 2) % count]) >= 0;
    uint16_t corners[STOA_MAX_SOLID_POINTS][3];
    if (convex) {
        add_piece(solids, shape, points, count);
    } else if (stoa_triangulate(points, count, corners)) {
        for (uint32_t i = 0; i < count - 2; i++)
            add_piece(solids, shape, (stoa_vec2[]){points[corners[i][0]], points[corners[i][1]], points[corners[i][2]]},
                      3);
    } else {
        stoa_raise(solids->world, STOA_ERROR_BAD_ARGUMENT, "The outline of %s crosses itself",
                   stoa_mention_of(solids->world, shape->entity).text);
    }
}

static stoa_pose pose_read_with(stoa_cell_reader *read, stoa_world *world, stoa_entity entity) {
    stoa_pose pose = {.scale_x = 1, .scale_y = 1};
    for (bool first = true; entity; entity = stoa_parent_of(world, entity)) {
        if (!stoa_has(world, entity, Transform)) continue;
#define READ(column) STOA_READ_WITH(read, world, entity, Transform.column)
        stoa_pose own = {READ(x), READ(y), READ(rotation), READ(scale_x), READ(scale_y)};
#undef READ
        pose = first ? own : stoa_compose(own, pose);
        first = false;
    }
    return pose;
}

typedef struct gathering {
    stoa_solids *solids;
    stoa_cell_reader *read;
    bool moving;
} gathering;

// How far it has come since "stoa_move" last ran. A teleport is no motion.
static stoa_vec2 motion_of(stoa_world *world, stoa_entity entity, bool is_solid, stoa_vec2 now) {
    stoa_vec2 last = {stoa_get(world, entity, WorldTransform.x), stoa_get(world, entity, WorldTransform.y)};
    bool fresh = stoa_pending(world, entity, WorldTransform.fresh);
    if (is_solid) {
        last = (stoa_vec2){stoa_get(world, entity, Solid.last_x), stoa_get(world, entity, Solid.last_y)};
        bool seen = stoa_get(world, entity, Solid.seen);
        fresh |= !seen;
        if (!seen) stoa_set(world, entity, Solid.seen, true);
        if (now.x != last.x) stoa_set(world, entity, Solid.last_x, now.x);
        if (now.y != last.y) stoa_set(world, entity, Solid.last_y, now.y);
    }
    return fresh ? (stoa_vec2){0} : stoa_limit_way(stoa_along(now, last, -1));
}

static void add_solid(const gathering *from, const stoa_solid_shape *shape, bool is_solid) {
    stoa_solids *solids = from->solids;
    stoa_world *world = solids->world;
    if (!stoa_reserve(world, solids->all, 1) || !stoa_reserve(world, solids->extents, 1)) return;
    stoa_pose pose = pose_read_with(from->read, world, shape->entity);
    if (!(stoa_abs(pose.x) + stoa_abs(pose.y) < 1e30f)) return;
    stoa_solid solid = {.entity = shape->entity,
                        .body = shape->body,
                        .scene = stoa_scene_of(world, shape->entity),
                        .pushable = shape->pushable,
                        .place = {pose.x, pose.y},
                        .first_piece = solids->pieces.count};
    if (from->moving) solid.motion = motion_of(world, shape->entity, is_solid, solid.place);
    solid.pushes = !shape->pushable && (solid.motion.x || solid.motion.y);
    stoa_polygon polygon;
    stoa_trace_shape(world, shape, &polygon);
    pose.x = pose.y = 0;
    stoa_pose_polygon(&polygon, shape->offset);
    stoa_pose_polygon(&polygon, pose);
    add_pieces(solids, shape, &polygon);
    solid.pieces = solids->pieces.count - solid.first_piece;

    // One that is a mover itself goes on from here.
    float reach = 0;
    if (from->moving && stoa_has(world, shape->entity, Mover)) {
#define SPEED(column) stoa_abs(stoa_pending(world, shape->entity, Mover.column))
        float dt = stoa_dt(world), speed = SPEED(velocity_x) + SPEED(velocity_y) + SPEED(pushed_x) + SPEED(pushed_y);
        reach = stoa_min(STOA_MAX_MOVE, (speed + SPEED(gravity) * dt) * dt + SPEED(step_height));
#undef SPEED
    }
    stoa_cull_bounds extent = STOA_NO_BOUNDS;
    for (uint32_t i = 0; i < polygon.count; i++) {
        stoa_vec2 point = stoa_along(solid.place, polygon.points[i], 1);
        stoa_widen_bounds(&extent, point, reach);
        if (solid.motion.x || solid.motion.y) stoa_widen_bounds(&extent, stoa_along(point, solid.motion, -1), reach);
    }
    if (!solid.pieces) return;
    solids->any_pushes |= solid.pushes && !shape->trigger;
    solids->any_trigger |= shape->trigger;
    solids->all.items[solids->all.count++] = solid;
    solids->extents.items[solids->extents.count++] = extent;
}

static void add_collider(void *state, const stoa_solid_shape *shape) {
    add_solid(state, shape, false);
}

static void add_solid_layer(const gathering *from, stoa_entity entity) {
    stoa_solids *solids = from->solids;
    stoa_world *world = solids->world;
    stoa_solid_layer layer = {.solid = solids->all.count, .layout = stoa_tile_layout_of(world, entity)};
    layer.overhang = stoa_overhang_in(world, &solids->shapes, entity, &layer.layout);
    if (!(layer.overhang >= 0) || !stoa_reserve(world, solids->all, 1) || !stoa_reserve(world, solids->layers, 1))
        return;
    const stoa_pose pose = pose_read_with(from->read, world, entity);
    layer.pose = (stoa_pose){0, 0, pose.rotation, pose.scale_x, pose.scale_y};
    float cosine = pose.rotation ? stoa_cos(pose.rotation) : 1, sine = pose.rotation ? stoa_sin(pose.rotation) : 0;
    layer.across = (stoa_vec2){cosine * pose.scale_x, sine * pose.scale_x};
    layer.up = (stoa_vec2){-sine * pose.scale_y, cosine * pose.scale_y};
    const stoa_vec2 zero = {0}, a = layer.layout.across, d = layer.layout.down;
    const stoa_vec2 column = stoa_along(stoa_along(zero, layer.across, a.x), layer.up, -a.y);
    const stoa_vec2 row = stoa_along(stoa_along(zero, layer.across, d.x), layer.up, -d.y);
    const double area = (double)column.x * row.y - (double)column.y * row.x;
    const double inverse[2][2] = {{row.y / area, -row.x / area}, {-column.y / area, column.x / area}};
    for (int i = 0; i < 2; i++) {
        memcpy(layer.to_cells[i],
               (double[]){inverse[i][0], inverse[i][1], -inverse[i][0] * pose.x - inverse[i][1] * pose.y},
               sizeof layer.to_cells[i]);
        if (!__builtin_isfinite(layer.to_cells[i][2])) return;
    }
    solids->all.items[solids->all.count++] = (stoa_solid){.entity = entity,
                                                          .body = entity,
                                                          .scene = stoa_scene_of(world, entity),
                                                          .is_layer = true,
                                                          .place = {pose.x, pose.y}};
    solids->layers.items[solids->layers.count++] = layer;
}

stoa_solids *stoa_open_solids(stoa_world *world, bool moving) {
    stoa_solids *solids = stoa_tiles_state(world, STOA_KIND(stoa_solids), "cast");
    if (!solids) return NULL;
    if (!moving && solids->stamp == stoa_stamp(world) + 1) {
        if (solids->cache->revision != stoa_tiles_revision(world))
            memset(solids->cache->chunks, 0, sizeof solids->cache->chunks);
        solids->cache->revision = stoa_tiles_revision(world);
        return solids;
    }
    if (!solids->cache) solids->cache = stoa_allocate(world, sizeof *solids->cache);
    if (!solids->cache) return NULL;
    memset(solids->cache, 0, sizeof *solids->cache);
    solids->cache->revision = stoa_tiles_revision(world);
    solids->world = world;
    solids->stamp = moving ? 0 : stoa_stamp(world) + 1;
    solids->all.count = solids->layers.count = solids->extents.count = solids->pieces.count = solids->planes.count = 0;
    solids->any_pushes = solids->any_trigger = false;
    gathering from = {solids, moving ? stoa_pending_cell : stoa_get_cell, moving};
    stoa_list_tile_shapes(world, from.read, &solids->shapes);
    for (uint32_t i = 0; i < solids->shapes.count; i++) solids->any_trigger |= solids->shapes.items[i].shape.trigger;
    STOA_EACH(world, entity, TileLayer) add_solid_layer(&from, entity);
    STOA_EACH(world, entity, Solid) {
#define READ(column) STOA_READ_WITH(from.read, world, entity, Solid.column)
        stoa_solid_shape shape = {.entity = entity,
                                  .body = entity,
                                  STOA_OUTLINE_MEMBERS(READ),
                                  .layers = READ(enabled) ? READ(layers) : 0,
                                  .pushable = READ(pushable) && stoa_has(world, entity, Mover)};
#undef READ
        add_solid(&from, &shape, true);
    }
    const stoa_collider_calls *colliders = stoa_colliders_of(world);
    if (colliders) colliders->each(world, &(stoa_collider_visitor){from.read, add_collider, &from});
    stoa_build_tree(world, &solids->tree, solids->extents.items, solids->extents.count);
    return solids;
}

static const struct cached_tile *pieces_of_tile(stoa_solids *solids, const stoa_solid_layer *layer, uint32_t tile) {
    stoa_tile_cache *cache = solids->cache;
    struct cached_tile *entry;
    for (uint32_t hash = (tile + layer->solid * 0x3779u) * 0x9E3779B1u >> 16;; hash++) {
        entry = &cache->tiles[hash % CACHED_TILES];
        if (entry->tile == tile && entry->layer == layer->solid + 1) return entry;
        if (!entry->layer) break;
    }
    if (++cache->tile_count > CACHED_TILES / 4 * 3) {
        memset(cache->tiles, 0, sizeof cache->tiles);
        cache->tile_count = 1;
    }
    *entry = (struct cached_tile){layer->solid + 1, tile, solids->pieces.count, 0};
    for (const stoa_tile_shape *shape = solids->shapes.items; shape < solids->shapes.items + solids->shapes.count;
         shape++) {
        if (!stoa_shapes_tile(solids->world, shape, solids->all.items[layer->solid].entity, tile)) continue;
        stoa_polygon polygon;
        stoa_trace_tile(solids->world, shape, &layer->layout, tile, &polygon);
        stoa_pose_polygon(&polygon, layer->pose);
        add_pieces(solids, &shape->shape, &polygon);
    }
    entry->pieces = solids->pieces.count - entry->first_piece;
    return entry;
}

static const stoa_chunk_tiles *cached_chunk_at(stoa_solids *solids, const stoa_solid_layer *layer, stoa_cell place) {
    uint32_t hash = (uint32_t)place.column + (uint32_t)place.row * 23 + layer->solid * 197;
    struct cached_chunk *entry = &solids->cache->chunks[hash % CACHED_CHUNKS];
    if (entry->layer != layer->solid + 1 || entry->place.column != place.column || entry->place.row != place.row) {
        *entry = (struct cached_chunk){
            layer->solid + 1, place, stoa_tiles_of_chunk(solids->world, solids->all.items[layer->solid].entity, place)};
    }
    return &entry->tiles;
}

static inline void add_obstacles(stoa_probe *probe, uint32_t solid, uint32_t first, uint32_t count, stoa_vec2 place) {
    stoa_solids *solids = probe->solids;
    if (!stoa_reserve(solids->world, solids->near, count)) return;
    for (const stoa_piece *piece = solids->pieces.items + first; count--; piece++) {
        if (!(piece->layers & (piece->trigger ? probe->senses : probe->mask))) continue;
        probe->any_trigger |= piece->trigger;
        stoa_obstacle *near = &solids->near.items[solids->near.count++];
        *near = (stoa_obstacle){*piece, place, solid};
        near->piece.bounds = (stoa_cull_bounds){.left = piece->bounds.left + place.x,
                                                .bottom = piece->bounds.bottom + place.y,
                                                .right = piece->bounds.right + place.x,
                                                .top = piece->bounds.top + place.y};
    }
}

static inline bool is_met(const stoa_probe *probe, const stoa_solid *solid) {
    return (!probe->scene || solid->scene == probe->scene) && solid->entity != probe->except &&
           solid->body != probe->except && (!probe->only || solid->entity == probe->only) &&
           stoa_is_alive_(probe->solids->world, solid->entity);
}

static void gather_tiles(stoa_probe *probe, const stoa_solid_layer *layer, stoa_vec2 centre, stoa_vec2 reach) {
    stoa_solids *solids = probe->solids;
    int32_t ends[2][2];
    for (int axis = 0; axis < 2; axis++) {
        const double *to = layer->to_cells[axis];
        double middle =
            to[0] * ((double)probe->origin.x + centre.x) + to[1] * ((double)probe->origin.y + centre.y) + to[2];
        double side = __builtin_fabs(to[0]) * reach.x + __builtin_fabs(to[1]) * reach.y + layer->overhang;
        if (!(__builtin_fabs(middle) + side < 1e9)) return;
        ends[axis][0] = (int32_t)__builtin_floor(middle - side);
        ends[axis][1] = (int32_t)__builtin_floor(middle + side);
    }
    const stoa_solid *solid = &solids->all.items[layer->solid];
    if ((int64_t)(ends[0][1] - ends[0][0] + 1) * (ends[1][1] - ends[1][0] + 1) > MOST_GATHERED_CELLS) {
        stoa_raise(solids->world, STOA_ERROR_LIMIT, "A mover or a cast covers more than %d cells of %s",
                   MOST_GATHERED_CELLS, stoa_mention_of(solids->world, solid->entity).text);
        return;
    }
    const double x = (double)solid->place.x - probe->origin.x, y = (double)solid->place.y - probe->origin.y;
    for (int32_t row = ends[1][0]; row <= ends[1][1]; row++) {
        const stoa_chunk_tiles *chunk = NULL;
        for (int32_t column = ends[0][0]; column <= ends[0][1]; column++) {
            if (!chunk || column % STOA_TILE_CHUNK == 0)
                chunk = cached_chunk_at(solids, layer, (stoa_cell){stoa_chunk_along(column), stoa_chunk_along(row)});
            uint32_t tile = stoa_tile_in(chunk, stoa_index_in_chunk(column, row));
            const struct cached_tile *own = tile ? pieces_of_tile(solids, layer, tile) : NULL;
            if (!own || !own->pieces) continue;
            stoa_vec2 corner = stoa_cell_corner(&layer->layout, (stoa_cell){column, row});
            stoa_vec2 place = {(float)(x + (double)corner.x * layer->across.x + (double)corner.y * layer->up.x),
                               (float)(y + (double)corner.x * layer->across.y + (double)corner.y * layer->up.y)};
            add_obstacles(probe, layer->solid, own->first_piece, own->pieces, place);
        }
    }
}

static void gather_solid(void *state, uint32_t extent) {
    stoa_probe *probe = state;
    const uint32_t index = probe->solids->layers.count + extent;
    const stoa_solid *solid = &probe->solids->all.items[index];
    if (is_met(probe, solid))
        add_obstacles(probe, index, solid->first_piece, solid->pieces, stoa_along(solid->place, probe->origin, -1));
}

void stoa_gather_obstacles(stoa_probe *probe, stoa_cull_bounds region) {
    stoa_solids *solids = probe->solids;
    probe->covered = region;
    probe->any_trigger = false;
    solids->near.count = 0;
    const stoa_vec2 centre = {(region.left + region.right) / 2, (region.bottom + region.top) / 2};
    const stoa_vec2 reach = {region.right - centre.x + probe->half.x + 2 * probe->skin,
                             region.top - centre.y + probe->half.y + 2 * probe->skin};
    for (const stoa_solid_layer *layer = solids->layers.items; layer < solids->layers.items + solids->layers.count;
         layer++) {
        if (is_met(probe, &solids->all.items[layer->solid])) gather_tiles(probe, layer, centre, reach);
    }

    const stoa_vec2 middle = stoa_along(probe->origin, centre, 1);
    const stoa_cull_bounds bounds = {.left = middle.x - reach.x,
                                     .bottom = middle.y - reach.y,
                                     .right = middle.x + reach.x,
                                     .top = middle.y + reach.y};
    stoa_search_tree(&solids->tree, bounds, gather_solid, probe);
}
