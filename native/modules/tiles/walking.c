#include "walking.h"

enum {
    MOST_SLIDES = 6,
    MOST_PUSHES = 4,
    SEARCH_RINGS = 64, // each an eighth of the box further out
};

static void note_trigger(void *state, const stoa_obstacle *trigger, stoa_sweep_hit hit) {
    stoa_walker *walker = state;
    walker->sensed |= trigger->piece.layers & walker->probe.senses;
    if (hit.solid->is_layer || walker->met_count == sizeof walker->met / sizeof *walker->met) return;
    for (uint32_t i = 0; i < walker->met_count; i++) {
        if (walker->met[i] == hit.solid->entity) return;
    }
    walker->met[walker->met_count++] = hit.solid->entity;
}

void stoa_sense_triggers(stoa_walker *walker) {
    stoa_sweep_triggers(&walker->probe, walker->at, (stoa_vec2){0}, note_trigger, walker);
}

static void advance(stoa_walker *walker, stoa_vec2 way, float share) {
    way = stoa_along((stoa_vec2){0}, way, share);
    if (walker->probe.solids->any_trigger) stoa_sweep_triggers(&walker->probe, walker->at, way, note_trigger, walker);
    walker->at = stoa_along(walker->at, way, 1);
}

// Takes out the part that goes into a surface.
static stoa_vec2 clipped(stoa_vec2 way, stoa_vec2 normal) {
    return stoa_along(way, normal, -stoa_min(stoa_dot(way, normal), 0));
}

static bool is_floor(const stoa_walker *walker, stoa_vec2 normal) {
    return normal.y >= walker->flattest;
}

static void land(stoa_walker *walker, stoa_sweep_hit hit) {
    walker->ground = hit.solid;
    walker->normal = hit.normal;
    if (walker->falls) walker->velocity.y = 0;
}

// What is under a point, within `reach`. Between two steep sides it stands too.
static stoa_sweep_hit ground_under(stoa_walker *walker, stoa_vec2 at, float reach) {
    stoa_sweep_hit hit = stoa_sweep(&walker->probe, at, (stoa_vec2){0, -reach});
    if (!hit.solid || is_floor(walker, hit.normal)) return hit;
    const stoa_vec2 downhill = {hit.normal.x < 0 ? -hit.normal.y : hit.normal.y, -stoa_abs(hit.normal.x)};
    stoa_sweep_hit other = stoa_sweep(&walker->probe, (stoa_vec2){at.x, at.y - reach * hit.fraction},
                                      stoa_along((stoa_vec2){0}, downhill, 4 * walker->probe.skin));
    return (stoa_sweep_hit){hit.fraction, is_floor(walker, other.normal) ? other.normal : (stoa_vec2){0, 1},
                            other.solid};
}

// Goes over a ledge, if there is room and a floor on it. Returns how far along x that took it.
static float step_up(stoa_walker *walker, float onward) {
    if (!(walker->step_height > 0)) return 0;
    // It must come far enough to stand there.
    const float least = 3 * walker->probe.skin;
    const stoa_vec2 forward = {onward < 0 ? -least : least, 0};
    const float rise =
        walker->step_height * stoa_sweep(&walker->probe, walker->at, (stoa_vec2){0, walker->step_height}).fraction;
    const stoa_vec2 above = {walker->at.x, walker->at.y + rise};
    if (stoa_sweep(&walker->probe, above, forward).solid) return 0;
    stoa_sweep_hit ledge = stoa_sweep(&walker->probe, stoa_along(above, forward, 1), (stoa_vec2){0, -rise - least});
    if (!ledge.solid || !is_floor(walker, ledge.normal)) return 0;
    advance(walker, (stoa_vec2){forward.x, rise - (rise + least) * ledge.fraction}, 1);
    land(walker, ledge);
    return least;
}

// The way along a floor, to the right if `length` is positive.
static stoa_vec2 along_floor(stoa_vec2 normal, float length) {
    return (stoa_vec2){normal.y * length, -normal.x * length};
}

static float signed_length(stoa_vec2 way, float less) {
    float length = stoa_max(stoa_sqrt(stoa_dot(way, way)) - less, 0);
    return way.x < 0 ? -length : length;
}

// Returns the speed into the surface that it keeps, for that it pushes it along.
static float note_contact(stoa_walker *walker, stoa_sweep_hit hit, stoa_vec2 normal) {
    if (is_floor(walker, hit.normal)) {
        land(walker, hit);
    } else if (-hit.normal.y >= walker->flattest) {
        walker->ceiling = true;
    } else {
        walker->wall = hit.normal.x < 0 ? 1 : -1;
    }
    float speed = stoa_min(walker->push_speed, -stoa_dot(walker->velocity, normal));
    if (!hit.solid->pushable || !(speed > 0) || (walker->falls && normal.y)) return 0;
    walker->pushed = hit.solid;
    walker->push = stoa_along((stoa_vec2){0}, normal, -speed);
    return speed;
}

static void slide(stoa_walker *walker, stoa_vec2 way) {
    stoa_vec2 last_normal = {0};
    for (int i = 0; i < MOST_SLIDES && (way.x || way.y); i++) {
        const stoa_sweep_hit hit = stoa_sweep(&walker->probe, walker->at, way);
        advance(walker, way, hit.fraction);
        if (!hit.solid) return;
        way = stoa_along((stoa_vec2){0}, way, 1 - hit.fraction);
        const bool walking = walker->falls && walker->ground;
        if (walker->falls && is_floor(walker, hit.normal)) {
            // A jump along a slope keeps its speed, and a fall gives none along it.
            if (walker->velocity.y <= 0) land(walker, hit);
            way = !walker->ground ? clipped(way, hit.normal)
                                  : along_floor(hit.normal, walking ? signed_length(way, 0) : way.x);
            continue;
        }
        const float stepped = walking ? step_up(walker, way.x) : 0;
        if (stepped) {
            way = along_floor(walker->normal, signed_length(way, stepped));
            continue;
        }
        // To what walks, or would be lifted by it, a steep side is upright.
        const bool upright = walker->falls && hit.normal.x * way.x < 0 &&
                             (walking || (hit.normal.y > 0 && clipped(way, hit.normal).y > stoa_max(way.y, 0)));
        const stoa_vec2 normal = upright ? (stoa_vec2){hit.normal.x < 0 ? -1 : 1, 0} : hit.normal;
        const float kept = note_contact(walker, hit, normal);
        walker->velocity = stoa_along(clipped(walker->velocity, normal), normal, -kept);
        if (walking) return;
        const bool sinking = way.y < 0;
        way = clipped(way, normal);
        if (upright) continue;
        if (stoa_dot(way, last_normal) < -1e-4f * stoa_sqrt(stoa_dot(way, way))) {
            // It is in a corner.
            if (stoa_dot(walker->velocity, last_normal) < 0) walker->velocity = (stoa_vec2){0};
            if (walker->falls && sinking) land(walker, (stoa_sweep_hit){0, {0, 1}, hit.solid});
            return;
        }
        last_normal = normal;
    }
}

void stoa_walk_by(stoa_walker *walker, stoa_vec2 way) {
    if (!walker->falls || walker->velocity.y > 0) walker->ground = NULL;
    if (!walker->ground) {
        slide(walker, way);
        if (!walker->falls || !walker->ground) return;
    } else {
        slide(walker, along_floor(walker->normal, way.x));
    }
    // It keeps to the ground, over a crest and down a step.
    const float reach = stoa_abs(way.x) * walker->steepness + walker->step_height + 2 * walker->probe.skin;
    stoa_sweep_hit hit = ground_under(walker, walker->at, stoa_min(reach, STOA_MAX_MOVE));
    walker->ground = NULL;
    if (!hit.solid) return;
    advance(walker, (stoa_vec2){0, -stoa_min(reach, STOA_MAX_MOVE)}, hit.fraction);
    land(walker, hit);
}

// Slides with a solid that moves it, and keeps its own velocity.
static void shift(stoa_walker *walker, const stoa_solid *by, stoa_vec2 way) {
    walker->probe.passed = (uint32_t)(by - walker->probe.solids->all.items) + 1;
    for (int i = 0; i < 2; i++) {
        stoa_sweep_hit hit = stoa_sweep(&walker->probe, walker->at, way);
        advance(walker, way, hit.fraction);
        if (!hit.solid) break;
        way = clipped(stoa_along((stoa_vec2){0}, way, 1 - hit.fraction), hit.normal);
    }
    walker->probe.passed = 0;
}

// Some of its skin may be taken, as in a wedge.
static bool has_room(stoa_walker *walker, stoa_vec2 at) {
    const stoa_solid *solid = NULL;
    const stoa_vec2 out = stoa_way_out(&walker->probe, at, &solid);
    return stoa_sqrt(stoa_dot(out, out)) < 0.9f * walker->probe.skin;
}

static void find_room(stoa_walker *walker) {
    static const stoa_vec2 ways[] = {{0, 1}, {-1, 0}, {1, 0}, {0, -1}, {-1, 1}, {1, 1}, {-1, -1}, {1, -1}};
    const float stride = stoa_max(walker->probe.half.x, walker->probe.half.y) / 4;
    walker->crushed = true;
    for (int ring = 1; ring <= SEARCH_RINGS; ring++) {
        for (const stoa_vec2 *way = ways; way < ways + sizeof ways / sizeof *ways; way++) {
            const stoa_vec2 at = stoa_along(walker->at, *way, (float)ring * stride);
            if (!has_room(walker, at)) continue;
            const stoa_vec2 back = stoa_along((stoa_vec2){0}, *way, -stride);
            walker->at = stoa_along(at, back, stoa_sweep(&walker->probe, at, back).fraction);
            return;
        }
    }
}

void stoa_give_way(stoa_walker *walker) {
    const stoa_solid *ground = walker->ground;
    if (ground && walker->falls && (ground->motion.x || ground->motion.y)) shift(walker, ground, ground->motion);
    for (int i = 0; i < MOST_PUSHES && walker->probe.solids->any_pushes; i++) {
        const stoa_sweep_hit hit = stoa_sweep_pushers(&walker->probe, walker->at);
        if (!hit.solid) break;
        const float depth = stoa_dot(hit.solid->motion, hit.normal) * (1 - hit.fraction);
        shift(walker, hit.solid, stoa_along((stoa_vec2){0}, hit.normal, depth));
    }
    stoa_vec2 at = walker->at;
    for (int i = 0; i < MOST_PUSHES; i++) {
        const stoa_solid *solid = NULL;
        at = stoa_along(at, stoa_way_out(&walker->probe, at, &solid), 1);
        if (solid) continue;
        walker->at = at;
        return;
    }
    if (has_room(walker, walker->at)) return;
    if (has_room(walker, at)) {
        walker->at = at;
    } else {
        find_room(walker);
    }
}
