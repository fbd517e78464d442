// Lines, polygons, meshes and tiling sprites. The triangles of each entity's text are kept until that changes.
#include "../2d/numbers.h"
#include "../2d/stir.h"
#include "bitmap_text.h"
#include "triangles.h"

typedef enum mesh_sort {
    POLYLINE,
    POLYGON,
    MESH,
    BITMAP_TEXT, // has only bounds
    MESH_SORTS,
} mesh_sort;

enum {
    CACHED_MESHES = 8191, // entities that share a place only cost time
    SWEPT_MESHES = 32,    // in each pass
};

typedef struct cached_mesh {
    uint64_t key;
    stoa_cull_bounds bounds;
    stoa_dynamic_array vertices;
    bool met; // since it was last swept
} cached_mesh;

typedef struct stoa_mesh_cache {
    cached_mesh meshes[CACHED_MESHES];
    stoa_dynamic_array numbers, points;
    uint32_t swept;
} stoa_mesh_cache;

static void free_mesh_cache(stoa_world *world, void *state) {
    const stoa_mesh_cache *cache = state;
    for (int i = 0; i < CACHED_MESHES; i++) stoa_release(world, cache->meshes[i].vertices.items);
    stoa_release(world, cache->numbers.items);
    stoa_release(world, cache->points.items);
}
STOA_SCRATCH(stoa_mesh_cache, free_mesh_cache, .transient_ = true);

// Frees the triangles of entities that have gone.
static void sweep_meshes(stoa_world *world, stoa_mesh_cache *cache) {
    for (int i = 0; i < SWEPT_MESHES; i++) {
        cached_mesh *mesh = &cache->meshes[cache->swept++ % CACHED_MESHES];
        if (!mesh->met) {
            stoa_release(world, mesh->vertices.items);
            *mesh = (cached_mesh){0};
        }
        mesh->met = false;
    }
}

static cached_mesh *meet_mesh(stoa_mesh_cache *cache, stoa_entity entity, mesh_sort sort) {
    cached_mesh *mesh = &cache->meshes[((uint32_t)entity * MESH_SORTS + sort) % CACHED_MESHES];
    mesh->met = true;
    return mesh;
}

// One entity's triangles, while they are made.
typedef struct mesh_maker {
    stoa_painter *painter;
    stoa_mesh_cache *cache;
    stoa_entity entity;
    stoa_dynamic_array *out;
} mesh_maker;

static bool refuse_mesh(const mesh_maker *maker, stoa_code code, const char *column, const char *why) {
    stoa_world *world = maker->painter->world;
    stoa_raise(world, code, "The %s of %s %s", column, stoa_mention_of(world, maker->entity).text, why);
    maker->out->count = 0;
    return false;
}

// Adds a text's numbers to the cache's. They come in groups of `each`.
static bool read_numbers(const mesh_maker *maker, const char *column, const char *text, uint32_t each,
                         const char *why) {
    stoa_dynamic_array *numbers = &maker->cache->numbers;
    uint32_t before = numbers->count;
    for (text = stoa_skip_gaps(text); *text; text = stoa_skip_gaps(text)) {
        if (!stoa_painter_make_room(maker->painter, numbers, 1, sizeof(float))) return false;
        text = stoa_parse_number(text, (float *)numbers->items + numbers->count++);
        if (!text) return refuse_mesh(maker, STOA_ERROR_BAD_ARGUMENT, column, why);
    }
    return (numbers->count - before) % each == 0 || refuse_mesh(maker, STOA_ERROR_BAD_ARGUMENT, column, why);
}

// Reads points, less those that repeat the one before.
static uint32_t read_points(const mesh_maker *maker, const char *column, const char *text, float width, bool closed) {
    stoa_mesh_cache *cache = maker->cache;
    if (!read_numbers(maker, column, text, 2, "are not pairs of numbers") ||
        !stoa_painter_make_room(maker->painter, &cache->points, cache->numbers.count / 2, sizeof(stoa_line_point))) {
        return 0;
    }
    stoa_line_point *points = cache->points.items;
    uint32_t count = 0;
    for (uint32_t i = 0; i < cache->numbers.count / 2; i++) {
        stoa_vec2 at = ((const stoa_vec2 *)cache->numbers.items)[i];
        if (count && at.x == points[count - 1].at.x && at.y == points[count - 1].at.y) continue;
        points[count++] = (stoa_line_point){at, width, 0xffffffff, 0};
    }
    return count -
           (closed && count > 1 && points->at.x == points[count - 1].at.x && points->at.y == points[count - 1].at.y);
}

static void make_polygon(const mesh_maker *maker, const char *text) {
    uint32_t count = read_points(maker, "Polygon.points", text, 0, true);
    if (count > STOA_MAX_OUTLINE_POINTS) {
        refuse_mesh(maker, STOA_ERROR_LIMIT, "Polygon.points", "are more than STOA_MAX_OUTLINE_POINTS");
    } else if (!stoa_add_polygon(maker->painter, maker->out, maker->cache->points.items, count)) {
        refuse_mesh(maker, STOA_ERROR_BAD_ARGUMENT, "Polygon.points", "make an outline that crosses itself");
    }
}

static void make_mesh(const mesh_maker *maker, const char *vertex_text, const char *index_text) {
    const stoa_dynamic_array *numbers = &maker->cache->numbers;
    if (!read_numbers(maker, "Mesh.vertices", vertex_text, *index_text ? 4 : 12,
                      *index_text ? "are not four numbers each" : "are not twelve numbers for each triangle")) {
        return;
    }
    uint32_t vertices = numbers->count / 4;
    if (!read_numbers(maker, "Mesh.triangles", index_text, 3, "are not three numbers each")) return;
    const float *all = numbers->items;
    stoa_vertex corners[3];
    for (uint32_t i = 0; i < (*index_text ? numbers->count - 4 * vertices : vertices); i++) {
        float index = *index_text ? all[4 * vertices + i] : (float)i;
        if (!(index >= 0 && index < (float)vertices && index == stoa_floor(index))) {
            refuse_mesh(maker, STOA_ERROR_BAD_ARGUMENT, "Mesh.triangles", "name a vertex that it lacks");
            return;
        }
        const float *of = all + 4 * (size_t)index;
        corners[i % 3] = (stoa_vertex){of[0], of[1], of[2], of[3], .tint = 0xffffffff};
        if (i % 3 == 2) stoa_add_triangle(maker->painter, maker->out, corners[0], corners[1], corners[2]);
    }
}

static void paint_mesh(stoa_render *render, stoa_mesh_cache *cache, const stoa_figure *figure, mesh_sort sort,
                       const char *text, stoa_surface surface) {
    stoa_world *world = render->world;
    stoa_entity entity = figure->entity;
    const char *indices = sort == MESH ? stoa_get(world, entity, Mesh.triangles) : "";
    stoa_texel line = {{0}};
    if (sort == POLYLINE) {
        float width = stoa_max(0, stoa_get(world, entity, Polyline.width));
        float scale = stoa_max(stoa_abs(figure->current.scale_x), stoa_abs(figure->current.scale_y));
        line = (stoa_texel){{width, stoa_max(width, 1 / (render->pixels_per_unit * scale))}};
        line.word[2] = stoa_get(world, entity, Polyline.closed);
    }
    const uint64_t key =
        stoa_stir_floats(stoa_stir(stoa_hash_text(text), stoa_hash_text(indices) + sort), line.number, 3);

    cached_mesh *mesh = meet_mesh(cache, entity, sort);
    if (mesh->key != key) {
        const mesh_maker maker = {render->painter, cache, entity, &mesh->vertices};
        cache->numbers.count = mesh->vertices.count = 0;
        if (sort == POLYGON) make_polygon(&maker, text);
        if (sort == MESH) make_mesh(&maker, text, indices);
        if (sort == POLYLINE) {
            uint32_t count = read_points(&maker, "Polyline.points", text, line.number[0], line.word[2]);
            stoa_add_line(render->painter, &mesh->vertices, cache->points.items, count, line.word[2], line.number[1]);
        }
        mesh->key = render->painter->failed ? 0 : key;
        mesh->bounds = STOA_NO_BOUNDS;
        for (uint32_t i = 0; i < mesh->vertices.count; i++) {
            const stoa_vertex *vertex = (stoa_vertex *)mesh->vertices.items + i;
            stoa_widen_bounds(&mesh->bounds, (stoa_vec2){vertex->x, vertex->y}, 0);
        }
    }
    if (!stoa_bounds_meet(mesh->bounds, stoa_bounds_in_figure(render, figure))) return;
    stoa_paint_triangles(render, figure, mesh->vertices.items, mesh->vertices.count, surface);
}

// Along one axis, the ends of what is seen of a tiling sprite, and how many frames along each lies.
typedef struct tiled_axis {
    float ends[2], frames[2];
} tiled_axis;

static tiled_axis tile_axis(float low, float high, float side, bool repeats, float frame, float scroll) {
    if (side > 0) low = stoa_max(low, -side / 2), high = stoa_min(high, side / 2);
    if (!repeats) low = stoa_max(low, scroll - frame / 2), high = stoa_min(high, scroll + frame / 2);
    // Small numbers keep their precision on the GPU.
    double first = ((double)low - scroll) / frame + 0.5;
    first -= __builtin_floor(first + 1e-6);
    return (tiled_axis){{low, high}, {(float)first, (float)(first + ((double)high - low) / frame)}};
}

static void paint_tiling(stoa_render *render, const stoa_figure *figure, stoa_surface surface) {
    stoa_world *world = render->world;
    stoa_entity of = figure->entity;
    stoa_frame frame = stoa_asset_frame(world, surface.texture, surface.frame);
    if (!(frame.full_width > 0 && frame.full_height > 0)) return;
    stoa_cull_bounds seen = stoa_bounds_in_figure(render, figure);
    // v goes down.
    tiled_axis x = tile_axis(stoa_floor(seen.left), stoa_floor(seen.right + 1), stoa_get(world, of, TilingSprite.width),
                             stoa_get(world, of, TilingSprite.repeat_x), frame.full_width,
                             stoa_get(world, of, TilingSprite.scroll_x));
    tiled_axis y = tile_axis(stoa_floor(-seen.top), stoa_floor(1 - seen.bottom),
                             stoa_get(world, of, TilingSprite.height), stoa_get(world, of, TilingSprite.repeat_y),
                             frame.full_height, -stoa_get(world, of, TilingSprite.scroll_y));
    if (!(x.ends[0] < x.ends[1] && y.ends[0] < y.ends[1])) return;
    stoa_vertex corners[6];
    for (int i = 0; i < 6; i++) {
        int right = 0x32 >> i & 1, down = 0x2c >> i & 1;
        corners[i] = (stoa_vertex){x.ends[right], -y.ends[down], x.frames[right], y.frames[down], .tint = 0xffffffff};
    }
    stoa_paint_triangles(render, figure, corners, 6, surface);
}

#define SURFACE_OF(component, in_pixels)                                                                    \
    (stoa_surface) {                                                                                        \
        stoa_get(world, figure.entity, component.texture), stoa_get(world, figure.entity, component.frame), \
            stoa_get(world, figure.entity, component.filter), in_pixels                                     \
    }

static void paint_meshes(stoa_render *render) {
    stoa_world *world = render->world;
    stoa_mesh_cache *cache = stoa_state(world, stoa_mesh_cache);
    sweep_meshes(world, cache);
    STOA_EACH_FIGURE(render, figure, TilingSprite) paint_tiling(render, &figure, SURFACE_OF(TilingSprite, false));
    STOA_EACH_FIGURE(render, figure, Mesh) {
        paint_mesh(render, cache, &figure, MESH, stoa_get(world, figure.entity, Mesh.vertices),
                   SURFACE_OF(Mesh, false));
    }
    STOA_EACH_FIGURE(render, figure, Polygon) {
        paint_mesh(render, cache, &figure, POLYGON, stoa_get(world, figure.entity, Polygon.points),
                   SURFACE_OF(Polygon, true));
    }
    STOA_EACH_FIGURE(render, figure, Polyline) {
        paint_mesh(render, cache, &figure, POLYLINE, stoa_get(world, figure.entity, Polyline.points),
                   (stoa_surface){0});
    }
    STOA_EACH_FIGURE(render, figure, BitmapText) {
        cached_mesh *known = meet_mesh(cache, figure.entity, BITMAP_TEXT);
        stoa_paint_bitmap_text(render, &figure, &known->key, &known->bounds);
    }
}

static void add_meshes_feature(stoa_world *world) {
    static const stoa_render_feature feature = {"stoa_meshes", paint_meshes, NULL};
    stoa_add_render_feature(world, &feature);
}

STOA_BUNDLE(stoa_meshes, .bundles = STOA_LIST(stoa_effects), .states = STOA_KINDS(stoa_mesh_cache),
            .components = STOA_LIST(Polyline, Polygon, Mesh, TilingSprite, BitmapText),
            .on_declare = add_meshes_feature);
