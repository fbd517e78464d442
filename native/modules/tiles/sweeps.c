// Sweeps a box against the pieces near it.
#include "solids.h"

// A long way is swept in stretches, so that each gathers few tiles.
static const float LONGEST_STRETCH = 96;

// How far a box's centre is in front of each plane of a piece.
typedef struct clearance {
    uint32_t count;
    stoa_plane planes[4 + STOA_MOST_PLANES];
} clearance;

static inline void measure(const stoa_probe *probe, const stoa_obstacle *near, stoa_vec2 at, clearance *out) {
    const stoa_cull_bounds bounds = near->piece.bounds;
    const stoa_vec2 half = probe->half;
    out->count = 4 + near->piece.planes;
    out->planes[0] = (stoa_plane){{0, 1}, at.y - half.y - bounds.top};
    out->planes[1] = (stoa_plane){{-1, 0}, bounds.left - at.x - half.x};
    out->planes[2] = (stoa_plane){{1, 0}, at.x - half.x - bounds.right};
    out->planes[3] = (stoa_plane){{0, -1}, bounds.bottom - at.y - half.y};
    for (uint32_t i = 4; i < out->count; i++) {
        const stoa_plane plane = probe->solids->planes.items[near->piece.first_plane + i - 4];
        float reach = stoa_abs(plane.normal.x) * half.x + stoa_abs(plane.normal.y) * half.y;
        out->planes[i] = (stoa_plane){plane.normal,
                                      stoa_dot(plane.normal, stoa_along(at, near->place, -1)) - plane.distance - reach};
    }
}

// The centres between two points.
static inline stoa_cull_bounds span_of(stoa_vec2 from, stoa_vec2 way) {
    return (stoa_cull_bounds){.left = from.x + stoa_min(way.x, 0),
                              .bottom = from.y + stoa_min(way.y, 0),
                              .right = from.x + stoa_max(way.x, 0),
                              .top = from.y + stoa_max(way.y, 0)};
}

// Returns all that the box may come within `margin` of there.
static inline stoa_cull_bounds cover(stoa_probe *probe, stoa_cull_bounds span, float margin) {
    const stoa_cull_bounds has = probe->covered;
    if (span.left < has.left || span.right > has.right || span.bottom < has.bottom || span.top > has.top)
        stoa_gather_obstacles(probe, span);
    const float x = probe->half.x + margin, y = probe->half.y + margin;
    return (stoa_cull_bounds){
        .left = span.left - x, .bottom = span.bottom - y, .right = span.right + x, .top = span.top + y};
}

#define EACH_NEAR(near, probe)                                                                               \
    for (const stoa_obstacle *near = (probe)->solids->near.items, *end = near + (probe)->solids->near.count; \
         near < end; near++)

static inline bool stops(const stoa_probe *probe, const stoa_obstacle *near) {
    return !near->piece.trigger && !(near->piece.one_way && probe->drop) && near->solid + 1 != probe->passed;
}

// Where the box comes within `skin` of a piece. A way that ends with half of that to spare does not count, which
// leaves room for rounding. Returns false if there is no such place. With a zero normal, it began inside.
static bool enters(const clearance *gaps, stoa_vec2 way, float skin, stoa_sweep_hit *hit) {
    float enter = -1e30f, leave = 1;
    hit->normal = (stoa_vec2){0};
    for (const stoa_plane *plane = gaps->planes; plane < gaps->planes + gaps->count; plane++) {
        const float closing = -stoa_dot(plane->normal, way), last = plane->distance - closing;
        if (plane->distance <= 0) {
            if (last > 0) leave = stoa_min(leave, plane->distance / closing);
        } else if (last > skin / 2 || closing <= 0) {
            return false;
        } else if ((plane->distance - skin) / closing > enter) {
            enter = (plane->distance - skin) / closing;
            hit->normal = plane->normal;
        }
    }
    hit->fraction = stoa_max(enter, 0);
    return enter <= leave;
}

// Whether only a corner is met, as at the seam between two tiles of a wall.
static bool grazes(const clearance *gaps, stoa_vec2 way, float fraction) {
    uint32_t outside = 0;
    for (const stoa_plane *plane = gaps->planes; plane < gaps->planes + gaps->count; plane++)
        outside += plane->distance + stoa_dot(plane->normal, way) * fraction > 0;
    return outside > 1;
}

static bool is_blocked(const stoa_probe *probe, const stoa_obstacle *near, const clearance *gaps, stoa_vec2 way,
                       stoa_sweep_hit *hit) {
    if (!enters(gaps, way, probe->skin, hit) || (!hit->normal.x && !hit->normal.y)) return false;
    hit->solid = &probe->solids->all.items[near->solid];
    return !near->piece.one_way || hit->normal.y > 0.1f;
}

static stoa_sweep_hit sweep_stretch(stoa_probe *probe, stoa_vec2 from, stoa_vec2 way) {
    const stoa_cull_bounds swept = cover(probe, span_of(from, way), probe->skin / 2);
    stoa_sweep_hit first = {.fraction = 2}, face = first, hit;
    EACH_NEAR(near, probe) {
        if (!stoa_bounds_meet(near->piece.bounds, swept) || !stops(probe, near)) continue;
        clearance gaps;
        measure(probe, near, from, &gaps);
        if (!is_blocked(probe, near, &gaps, way, &hit)) continue;
        if (hit.fraction < first.fraction) first = hit;
        if (hit.fraction < face.fraction && !grazes(&gaps, way, hit.fraction)) face = hit;
    }
    if (!first.solid) return (stoa_sweep_hit){.fraction = 1};
    // A face that is met at about the same moment as a corner is the surface that the corner lies in.
    if (!face.solid || (face.fraction - first.fraction) * -stoa_dot(face.normal, way) > probe->skin) return first;
    face.fraction = first.fraction;
    return face;
}

static inline float stretches_in(stoa_vec2 way) {
    return stoa_floor(stoa_max(stoa_abs(way.x), stoa_abs(way.y)) / LONGEST_STRETCH) + 1;
}

stoa_sweep_hit stoa_sweep(stoa_probe *probe, stoa_vec2 from, stoa_vec2 way) {
    const float count = stretches_in(way);
    if (count == 1) return sweep_stretch(probe, from, way);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        stoa_sweep_hit hit =
            sweep_stretch(probe, stoa_along(from, way, (float)i / count), stoa_along((stoa_vec2){0}, way, 1 / count));
        hit.fraction = ((float)i + hit.fraction) / count;
        if (hit.solid) return hit;
    }
    return (stoa_sweep_hit){.fraction = 1};
}

stoa_sweep_hit stoa_sweep_pushers(stoa_probe *probe, stoa_vec2 at) {
    cover(probe, span_of(at, (stoa_vec2){0}), 0);
    stoa_sweep_hit first = {.fraction = 2}, hit;
    EACH_NEAR(near, probe) {
        const stoa_solid *solid = &probe->solids->all.items[near->solid];
        if (!solid->pushes || !stops(probe, near)) continue;
        clearance gaps;
        measure(probe, near, stoa_along(at, solid->motion, 1), &gaps);
        stoa_vec2 way = {-solid->motion.x, -solid->motion.y};
        if (is_blocked(probe, near, &gaps, way, &hit) && hit.fraction < first.fraction) first = hit;
    }
    return first;
}

stoa_vec2 stoa_way_out(stoa_probe *probe, stoa_vec2 at, const stoa_solid **solid) {
    const float tolerated = 0.75f * probe->skin;
    const stoa_cull_bounds box = cover(probe, span_of(at, (stoa_vec2){0}), tolerated);
    stoa_plane deepest = {.distance = tolerated};
    EACH_NEAR(near, probe) {
        if (!stoa_bounds_meet(near->piece.bounds, box) || !stops(probe, near) || near->piece.one_way) continue;
        clearance gaps;
        measure(probe, near, at, &gaps);
        stoa_plane nearest = *gaps.planes;
        for (uint32_t i = 1; i < gaps.count; i++) {
            if (gaps.planes[i].distance > nearest.distance) nearest = gaps.planes[i];
        }
        if (nearest.distance >= deepest.distance) continue;
        deepest = nearest;
        *solid = &probe->solids->all.items[near->solid];
    }
    return stoa_along((stoa_vec2){0}, deepest.normal, probe->skin - deepest.distance);
}

void stoa_sweep_triggers(stoa_probe *probe, stoa_vec2 from, stoa_vec2 way,
                         void (*visit)(void *state, const stoa_obstacle *trigger, stoa_sweep_hit hit), void *state) {
    const float count = stretches_in(way);
    const stoa_vec2 stretch = stoa_along((stoa_vec2){0}, way, 1 / count);
    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        const stoa_vec2 start = stoa_along(from, way, (float)i / count);
        const stoa_cull_bounds swept = cover(probe, span_of(start, stretch), 0);
        if (!probe->any_trigger) continue;
        EACH_NEAR(near, probe) {
            if (!near->piece.trigger || !stoa_bounds_meet(near->piece.bounds, swept)) continue;
            clearance gaps;
            stoa_sweep_hit hit = {.solid = &probe->solids->all.items[near->solid]};
            measure(probe, near, start, &gaps);
            if (!enters(&gaps, stretch, 0, &hit)) continue;
            hit.fraction = ((float)i + hit.fraction) / count;
            visit(state, near, hit);
        }
    }
}

stoa_vec2 stoa_limit_way(stoa_vec2 way) {
    const float longest = stoa_max(stoa_abs(way.x), stoa_abs(way.y));
    if (!__builtin_isfinite(way.x) || !__builtin_isfinite(way.y)) return (stoa_vec2){0};
    return longest <= STOA_MAX_MOVE ? way : stoa_along((stoa_vec2){0}, way, STOA_MAX_MOVE / longest);
}

stoa_probe stoa_probe_of(stoa_solids *solids, stoa_vec2 origin, stoa_vec2 size) {
    // It is wider than the rounding of a place that is this far out.
    const float rounding = (stoa_abs(origin.x) + stoa_abs(origin.y)) * 0x1p-21f, least = stoa_min(size.x, size.y);
    const float skin = least > 0 ? stoa_min(stoa_max(least / 256, rounding), least / 4) : stoa_max(rounding, 0x1p-10f);
    return (stoa_probe){.solids = solids,
                        .origin = origin,
                        .half = {stoa_max(size.x / 2 - skin, 0), stoa_max(size.y / 2 - skin, 0)},
                        .skin = skin,
                        .covered = STOA_NO_BOUNDS};
}

static void keep_first(void *state, const stoa_obstacle *trigger STOA_UNUSED_, stoa_sweep_hit hit) {
    stoa_sweep_hit *first = state;
    if (!first->solid || hit.fraction < first->fraction) *first = hit;
}

stoa_solid_hit stoa_cast_box(stoa_world *world, stoa_vec2 from, stoa_vec2 to, stoa_vec2 size,
                             stoa_solid_filter filter) {
    stoa_solids *solids = stoa_open_solids(world, false);
    const bool sound =
        __builtin_isfinite(from.x + from.y + to.x + to.y + size.x + size.y) && size.x >= 0 && size.y >= 0;
    if (!sound)
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A cast needs finite points, and a size that is not negative");
    if (!solids || !sound) return (stoa_solid_hit){.centre = to, .fraction = 1};
    stoa_probe probe = stoa_probe_of(solids, from, size);
    *(filter.triggers ? &probe.senses : &probe.mask) = filter.layers ? filter.layers : 0xffff;
    probe.scene = filter.scene;
    probe.except = filter.except;
    probe.only = filter.only;
    const stoa_vec2 zero = {0}, way = stoa_limit_way(stoa_along(to, from, -1));
    stoa_sweep_hit hit = {.fraction = 1};
    if (filter.triggers) {
        stoa_sweep_triggers(&probe, zero, way, keep_first, &hit);
    } else {
        // It may touch what it begins on.
        stoa_vec2 out = stoa_way_out(&probe, zero, &hit.solid);
        hit = stoa_dot(out, out) > probe.skin * probe.skin ? (stoa_sweep_hit){.solid = hit.solid}
                                                           : stoa_sweep(&probe, out, way);
    }
    return (stoa_solid_hit){hit.solid ? hit.solid->entity : 0, stoa_along(from, way, hit.fraction), hit.normal,
                            hit.fraction};
}
