#include "shapes.h"

#include "../2d/numbers.h"
#include "../render/ears.h"

enum {
    QUARTER_POINTS = 5 // of each round corner
};

static void add_point(stoa_polygon *polygon, float x, float y) {
    const stoa_vec2 *last = polygon->count ? &polygon->points[polygon->count - 1] : NULL;
    if (!last || last->x != x || last->y != y) polygon->points[polygon->count++] = (stoa_vec2){x, y};
}

static void turn_anticlockwise(stoa_polygon *polygon) {
    if (stoa_winding_of(polygon->points, polygon->count) > 0) return;
    for (stoa_vec2 *low = polygon->points, *high = low + polygon->count - 1; low < high; low++, high--) {
        stoa_vec2 first = *low;
        *low = *high;
        *high = first;
    }
}

static void read_outline(stoa_world *world, const stoa_solid_shape *shape, stoa_polygon *out) {
    for (const char *at = stoa_skip_gaps(shape->points); *at; at = stoa_skip_gaps(at)) {
        float x, y;
        at = stoa_parse_number(at, &x);
        if (at) at = stoa_parse_number(stoa_skip_gaps(at), &y);
        if (at && out->count < STOA_MAX_SOLID_POINTS) {
            add_point(out, x, y);
            continue;
        }
        stoa_raise(world, at ? STOA_ERROR_LIMIT : STOA_ERROR_BAD_ARGUMENT, "The points of %s are %s",
                   stoa_mention_of(world, shape->entity).text,
                   at ? "more than STOA_MAX_SOLID_POINTS" : "not pairs of numbers");
        out->count = 0;
        return;
    }
}

void stoa_trace_shape(stoa_world *world, const stoa_solid_shape *shape, stoa_polygon *out) {
    out->count = 0;
    if (shape->form >= STOA_SHAPE_OF_POLYGON) {
        read_outline(world, shape, out);
    } else if (shape->size.x > 0 && shape->size.y > 0) {
        const bool round = shape->form == STOA_SHAPE_OF_CAPSULE;
        const float radius = round ? stoa_min(shape->size.x, shape->size.y) / 2 : 0;
        for (int corner = 0; corner < 4; corner++) {
            float x = (shape->size.x / 2 - radius) * (corner % 3 ? -1.0f : 1.0f);
            float y = (shape->size.y / 2 - radius) * (corner < 2 ? 1.0f : -1.0f);
            if (!round) add_point(out, x, y);
            for (int i = 0; round && i < QUARTER_POINTS; i++) {
                float angle = ((float)corner + ((float)i + 0.5f) / QUARTER_POINTS) * STOA_PI / 2;
                add_point(out, x + radius * stoa_cos(angle), y + radius * stoa_sin(angle));
            }
        }
    }
    if (out->count < 2 || shape->form == STOA_SHAPE_OF_LINE) return;
    add_point(out, out->points->x, out->points->y);
    if (shape->form == STOA_SHAPE_OF_LOOP) return;
    out->count--;
    turn_anticlockwise(out);
}

void stoa_pose_polygon(stoa_polygon *polygon, stoa_pose pose) {
    float cosine = pose.rotation ? stoa_cos(pose.rotation) : 1, sine = pose.rotation ? stoa_sin(pose.rotation) : 0;
    for (stoa_vec2 *point = polygon->points; point < polygon->points + polygon->count; point++) {
        float x = point->x * pose.scale_x, y = point->y * pose.scale_y;
        *point = (stoa_vec2){pose.x + (x * cosine - y * sine), pose.y + (x * sine + y * cosine)};
    }
    if (pose.scale_x * pose.scale_y < 0) turn_anticlockwise(polygon);
}

uint64_t stoa_stir_layout(uint64_t hash, const stoa_tile_layout *layout) {
    const float numbers[] = {layout->size.x, layout->size.y, layout->across.x, layout->down.x,
                             layout->down.y, layout->side,   layout->columns,  layout->even};
    return stoa_stir_floats(hash, numbers, sizeof numbers / sizeof *numbers);
}

uint64_t stoa_list_tile_shapes(stoa_world *world, stoa_cell_reader *read, stoa_tile_shapes *out) {
    uint64_t all = 0;
    out->count = 0;
    STOA_EACH(world, entity, SolidTiles) {
#define READ(column) STOA_READ_WITH(read, world, entity, SolidTiles.column)
        stoa_tile_shape found = {.shape = {.entity = entity, STOA_OUTLINE_MEMBERS(READ), .layers = READ(layers)},
                                 .parent = stoa_parent_of(world, entity),
                                 .scene = stoa_scene_of(world, entity),
                                 .first = READ(first),
                                 .last = READ(last),
                                 .bounds = STOA_NO_BOUNDS};
#undef READ
        const stoa_solid_shape *shape = &found.shape;
        stoa_polygon polygon;
        polygon.count = 0;
        if (*shape->points) read_outline(world, shape, &polygon);
        for (uint32_t i = 0; i < polygon.count; i++) stoa_widen_bounds(&found.bounds, polygon.points[i], 0);
        if (stoa_reserve(world, *out, 1)) out->items[out->count++] = found;
        const float numbers[] = {found.first,     found.last,      shape->layers,  shape->size.x,  shape->size.y,
                                 shape->offset.x, shape->offset.y, shape->one_way, shape->trigger, (float)shape->form};
        // A sum does not depend on the order of rows.
        all += stoa_stir_floats(stoa_stir(stoa_hash_text(shape->points), found.parent), numbers,
                                sizeof numbers / sizeof *numbers);
    }
    return all;
}

bool stoa_shapes_tile(stoa_world *world, const stoa_tile_shape *shape, stoa_entity layer, uint32_t tile) {
    uint32_t number = tile & STOA_TILE_NUMBER;
    return number && number >= shape->first && number <= shape->last &&
           stoa_serves_layer(world, shape->scene, shape->parent, layer);
}

static stoa_vec2 tile_size(const stoa_tile_shape *shape, const stoa_tile_layout *layout) {
    return (stoa_vec2){shape->shape.size.x > 0 ? shape->shape.size.x : layout->size.x,
                       shape->shape.size.y > 0 ? shape->shape.size.y : layout->size.y};
}

static float overhang_of(const stoa_tile_shape *shape, const stoa_tile_layout *layout) {
    if (shape->shape.form == STOA_SHAPE_OF_BOX) return 0;
    const stoa_vec2 size = tile_size(shape, layout);
    const stoa_cull_bounds own = shape->bounds;
    const float cell = stoa_min(layout->size.x, layout->size.y);
    float beyond = stoa_max(stoa_max(-own.left, -own.bottom), stoa_max(own.right - size.x, own.top - size.y));
    float moved = stoa_max(stoa_abs(shape->shape.offset.x), stoa_abs(shape->shape.offset.y));
    return (stoa_max(beyond, 0) + moved + stoa_max(0, stoa_max(size.x, size.y) - cell)) / cell;
}

float stoa_overhang_in(stoa_world *world, const stoa_tile_shapes *shapes, stoa_entity layer,
                       const stoa_tile_layout *layout) {
    float most = -1;
    for (uint32_t i = 0; i < shapes->count; i++) {
        const stoa_tile_shape *shape = &shapes->items[i];
        if (stoa_serves_layer(world, shape->scene, shape->parent, layer))
            most = stoa_max(most, overhang_of(shape, layout));
    }
    // The box around a cell that is no rectangle reaches into its neighbours.
    return layout->side < 1 || layout->stagger.x + layout->stagger.y > 0 ? 2 * most + 1 : most;
}

static void trace_cell(const stoa_tile_layout *layout, stoa_polygon *out) {
    // The rows of a hexagon or a diamond come to a point at the top, and its columns at the side.
    const float low = (1 - layout->side) / 2;
    const stoa_vec2 corners[] = {{0, low}, {0.5f, 0}, {1, low}, {1, 1 - low}, {0.5f, 1}, {0, 1 - low}};
    out->count = 0;
    for (int i = 0; i < 6; i++) {
        stoa_vec2 at = layout->columns ? (stoa_vec2){corners[i].y, corners[i].x} : corners[i];
        if (low > 0 || i % 3 != 1) add_point(out, at.x * layout->size.x, at.y * layout->size.y);
    }
    if (low == 0.5f) out->count--;
    turn_anticlockwise(out);
}

void stoa_trace_tile(stoa_world *world, const stoa_tile_shape *shape, const stoa_tile_layout *layout, uint32_t tile,
                     stoa_polygon *out) {
    if (shape->shape.form == STOA_SHAPE_OF_BOX) {
        trace_cell(layout, out);
        return;
    }
    stoa_trace_shape(world, &shape->shape, out);
    const stoa_vec2 size = tile_size(shape, layout);
    const bool hexagons = layout->side > 0 && layout->stagger.x + layout->stagger.y > 0;
    const bool swapped = tile & STOA_TILE_FLIP_DIAGONAL && !hexagons;
    const stoa_vec2 full = swapped ? (stoa_vec2){size.y, size.x} : size;
    for (stoa_vec2 *point = out->points; point < out->points + out->count; point++) {
        if (swapped) *point = (stoa_vec2){size.y - point->y, size.x - point->x};
        if (tile & STOA_TILE_FLIP_X) point->x = full.x - point->x;
        if (tile & STOA_TILE_FLIP_Y) point->y = full.y - point->y;
    }
    int sixths = hexagons ? !!(tile & STOA_TILE_FLIP_DIAGONAL) + 2 * !!(tile & STOA_TILE_TURN_120) : 0;
    if (sixths) {
        stoa_pose_polygon(out, (stoa_pose){-full.x / 2, -full.y / 2, 0, 1, 1});
        stoa_pose_polygon(out, (stoa_pose){full.x / 2, full.y / 2, (float)-sixths * STOA_TAU / 6, 1, 1});
    }
    stoa_pose_polygon(out, shape->shape.offset);
    if (shape->shape.form == STOA_SHAPE_OF_POLYGON) turn_anticlockwise(out);
}
