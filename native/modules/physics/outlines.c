// A collider's geometry: from its columns to checked outlines in its body's space, in metres, with their moments.
#include "layer.h"

// A little under the limit, for rounding.
#define SHORT_EDGE (0.9 * STOA_SHORTEST)

typedef struct tracing {
    stoa_subject subject;
    stoa_collider *collider;
    stoa_outline *outlines;
    stoa_pose pose;
    uint32_t count;
} tracing;

// A point of the shape, already scaled.
static stoa_metres on_body(const tracing *trace, float x, float y) {
    float cosine = stoa_cos(trace->pose.rotation), sine = stoa_sin(trace->pose.rotation);
    return stoa_in_metres(trace->subject.layer, trace->pose.x + (x * cosine - y * sine),
                          trace->pose.y + (x * sine + y * cosine));
}

static bool check_size(const tracing *trace, const char *what, float size) {
    float unit = trace->subject.layer->settings.units_per_metre;
    return stoa_check_range(trace->subject, what, size, STOA_SHORTEST * unit, STOA_LONGEST * unit);
}

static bool check_reach(const tracing *trace, const stoa_metres *points, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        if (stoa_abs(points[i].x) <= STOA_LONGEST && stoa_abs(points[i].y) <= STOA_LONGEST) continue;
        return stoa_fault(trace->subject, "reaches more than %g from its body",
                          STOA_LONGEST * trace->subject.layer->settings.units_per_metre);
    }
    return true;
}

static bool check_edges(const tracing *trace, const stoa_metres *points, uint32_t count, bool closed) {
    for (uint32_t i = 0; i + !closed < count; i++) {
        double x = points[(i + 1) % count].x - points[i].x, y = points[(i + 1) % count].y - points[i].y;
        if (x * x + y * y >= SHORT_EDGE * SHORT_EDGE) continue;
        return stoa_fault(trace->subject, "has two points less than %g apart",
                          STOA_SHORTEST * trace->subject.layer->settings.units_per_metre);
    }
    return true;
}

static void reverse_points(stoa_metres *points, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        stoa_metres first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
}

// Twice the signed area of a triangle.
static double turn_of(stoa_metres a, stoa_metres b, stoa_metres c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

// `gyration` is the second moment about the area's own centre, over the area.
static void add_area(stoa_moments *sum, double area, double x, double y, double gyration) {
    sum->area += area;
    sum->x += area * x;
    sum->y += area * y;
    sum->second += area * (gyration + x * x + y * y);
}

static bool add_polygon(tracing *trace, stoa_metres *points, uint32_t count) {
    if (!check_reach(trace, points, count) || !check_edges(trace, points, count, true)) return false;
    if (turn_of(points[0], points[1], points[2]) < 0) reverse_points(points, count);
    for (uint32_t i = 0; i < count; i++) {
        stoa_metres a = points[i], b = points[(i + 1) % count];
        double deepest = 0, x = b.x - a.x, y = b.y - a.y;
        for (uint32_t j = 2; j < count; j++) {
            double turn = turn_of(a, b, points[(i + j) % count]);
            if (turn <= 0) return stoa_fault(trace->subject, "is not convex, or has three points in a line");
            if (turn > deepest) deepest = turn;
        }
        if (deepest * deepest < (x * x + y * y) * SHORT_EDGE * SHORT_EDGE / 4) {
            return stoa_fault(trace->subject, "is too thin");
        }
    }
    stoa_moments *sum = &trace->collider->moments;
    for (uint32_t i = 2; i < count; i++) {
        const stoa_metres corners[] = {points[0], points[i - 1], points[i]};
        double x = 0, y = 0, sides = 0;
        for (int k = 0; k < 3; k++) {
            double dx = corners[k].x - corners[(k + 1) % 3].x, dy = corners[k].y - corners[(k + 1) % 3].y;
            x += corners[k].x / 3.0;
            y += corners[k].y / 3.0;
            sides += dx * dx + dy * dy;
        }
        add_area(sum, turn_of(corners[0], corners[1], corners[2]) / 2, x, y, sides / 36);
    }
    trace->outlines[trace->count++] = (stoa_outline){
        .points = points, .count = count, .centre = {(float)(sum->x / sum->area), (float)(sum->y / sum->area)}};
    return true;
}

static bool add_box(tracing *trace, stoa_metres *points, float width, float height) {
    for (int i = 0; i < 4; i++) {
        points[i] = on_body(trace, i == 1 || i == 2 ? width / 2 : -width / 2, i >= 2 ? height / 2 : -height / 2);
    }
    return add_polygon(trace, points, 4);
}

// `share` of its area counts, as a capsule's ends are half inside its box.
static bool add_circle(tracing *trace, stoa_metres *centre, stoa_vec2 at, float radius, double share) {
    *centre = on_body(trace, at.x, at.y);
    if (!check_reach(trace, centre, 1)) return false;
    radius /= trace->subject.layer->settings.units_per_metre;
    double square = (double)radius * radius;
    add_area(&trace->collider->moments, share * STOA_PI * square, centre->x, centre->y, square / 2);
    trace->outlines[trace->count++] = (stoa_outline){.points = centre, .count = 1, .radius = radius};
    return true;
}

static bool add_capsule(tracing *trace, stoa_metres *points, float width, float height) {
    float radius = stoa_min(width, height) / 2, straight = stoa_abs(width - height);
    if (straight < 2 * STOA_SHORTEST * trace->subject.layer->settings.units_per_metre) {
        return add_circle(trace, points, (stoa_vec2){0, 0}, radius, 1);
    }
    stoa_vec2 end = width > height ? (stoa_vec2){straight / 2, 0} : (stoa_vec2){0, straight / 2};
    // A half disc's centre of mass lies beyond the end of the box.
    double metres = trace->subject.layer->settings.units_per_metre, r = radius / metres;
    bool sound = add_box(trace, points, width > height ? straight : width, width > height ? height : straight) &&
                 add_circle(trace, points + 4, end, radius, 0.5) &&
                 add_circle(trace, points + 5, (stoa_vec2){-end.x, -end.y}, radius, 0.5);
    trace->collider->moments.second += 4.0 / 3 * r * r * r * straight / metres;
    return sound;
}

static bool add_points(tracing *trace, const char *text) {
    stoa_physics_layer *layer = trace->subject.layer;
    const stoa_collider_settings *settings = &trace->collider->settings;
    if (!stoa_parse_points(trace->subject, text)) return false;
    stoa_metres *points = layer->points.items;
    uint32_t count = layer->points.count;
    bool chain = settings->shape == ColliderShape_chain;
    uint32_t least = chain && !settings->loop ? 2 : 3, most = chain ? STOA_MAX_CHAIN_POINTS : STOA_MAX_POLYGON_POINTS;
    if (count < least || count > most) {
        stoa_subject subject = trace->subject;
        if (count > most) subject.code = STOA_ERROR_LIMIT;
        return stoa_fault(subject, "has %u points, and needs %u to %u", count, least, most);
    }
    for (uint32_t i = 0; i < count; i++) {
        points[i] = on_body(trace, points[i].x * trace->pose.scale_x, points[i].y * trace->pose.scale_y);
    }
    if (!chain) return add_polygon(trace, points, count);
    if (!check_reach(trace, points, count) || !check_edges(trace, points, count, settings->loop)) return false;
    // The solver's chains are solid from the right, and a mirror has swapped the sides already.
    if (trace->pose.scale_x * trace->pose.scale_y > 0) reverse_points(points, count);
    trace->outlines[trace->count++] =
        (stoa_outline){.points = points, .count = count, .chain = true, .loop = settings->loop};
    return true;
}

static bool trace_shape(tracing *trace, const char *text) {
    const stoa_collider_settings *settings = &trace->collider->settings;
    stoa_physics_layer *layer = trace->subject.layer;
    float scale_x = stoa_abs(trace->pose.scale_x), scale_y = stoa_abs(trace->pose.scale_y);
    if (settings->shape >= ColliderShape_polygon) return add_points(trace, text);
    if (!stoa_make_room(layer, layer->points, 6)) return false;
    if (settings->shape == ColliderShape_circle) {
        float radius = settings->radius * stoa_max(scale_x, scale_y);
        return check_size(trace, "its scaled radius", radius) &&
               add_circle(trace, layer->points.items, (stoa_vec2){0, 0}, radius, 1);
    }
    float width = settings->width * scale_x, height = settings->height * scale_y;
    return check_size(trace, "its scaled width", width) && check_size(trace, "its scaled height", height) &&
           (settings->shape == ColliderShape_box ? add_box : add_capsule)(trace, layer->points.items, width, height);
}

uint32_t stoa_trace_collider(stoa_subject subject, stoa_collider *collider, const char *points,
                             stoa_outline *outlines) {
    const stoa_collider_settings *settings = &collider->settings;
    stoa_pose offset = {settings->offset_x, settings->offset_y, settings->rotation, 1, 1};
    tracing trace = {subject, collider, outlines, stoa_compose(collider->pose, offset), 0};
    collider->moments = (stoa_moments){0};
    return trace_shape(&trace, points) ? trace.count : 0;
}
