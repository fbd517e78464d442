#include "timelines.h"

#include <float.h>
#include <math.h>

#include "jumps.h"
#include "small.h"
#include "stoa/2d/sprites.h"
#include "stoa/internal/support.h"

#define EACH_TRACK(track, timeline) for (const stoa_track *track = (timeline)->tracks; track && track->column; track++)

typedef struct range {
    double low, high;
} range;

static double within(double x, range allowed) {
    return x > allowed.high ? allowed.high : x > allowed.low ? x : allowed.low;
}

static double nearest_whole(double x) {
    return floor(x + 0.5);
}

static bool is_whole(const stoa_kind *kind) {
    return kind->form == STOA_FORM_INT || kind->form == STOA_FORM_UINT;
}

static bool always_holds(const stoa_kind *kind) {
    return kind->form == STOA_FORM_BOOL || kind->form == STOA_FORM_ENUM || kind->form == STOA_FORM_TABLE;
}

static range range_of(const stoa_kind *kind) {
    if (kind->min < kind->max) return (range){kind->min, kind->max};
    if (kind->form == STOA_FORM_FLOAT) return kind->size == 4 ? (range){-FLT_MAX, FLT_MAX} : (range){-DBL_MAX, DBL_MAX};
    if (kind->form == STOA_FORM_ENUM) {
        int count = 0;
        while (kind->names[count]) count++;
        return (range){0, count - 1};
    }
    // A double holds no more than 53 bits exactly.
    uint32_t bits = kind->bits ? kind->bits : kind->size < 8 ? kind->size * 8 : 53;
    double count = (double)((uint64_t)1 << bits);
    return kind->form == STOA_FORM_INT ? (range){-count / 2, count / 2 - 1} : (range){0, count - 1};
}

static double blend_colours(uint32_t from, uint32_t to, double share) {
    uint32_t colour = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        double a = from >> shift & 0xff, b = to >> shift & 0xff;
        colour |= (uint32_t)within(nearest_whole(a + (b - a) * share), (range){0, 255}) << shift;
    }
    return colour;
}

static double sample_track(const stoa_track *track, double time) {
    uint32_t next = 0;
    while (next < track->key_count && track->keys[next].time <= time + STOA_TIME_SLACK) next++;
    if (next == 0) return track->keys[0].value;
    const stoa_kind *kind = track->column->kind;
    const stoa_keyframe *from = &track->keys[next - 1], *to = from + 1;
    if (next == track->key_count || always_holds(kind)) return from->value;

    double share = stoa_ease(to->easing, (float)((time - from->time) / (to->time - from->time)));
    range allowed = range_of(kind);
    if (kind->form == STOA_FORM_COLOR) {
        return blend_colours((uint32_t)within(from->value, allowed), (uint32_t)within(to->value, allowed), share);
    }
    double value = from->value + (to->value - from->value) * share;
    return within(is_whole(kind) ? nearest_whole(value) : value, allowed);
}

double stoa_time_in_run(stoa_repeat repeat, double duration, double seconds) {
    range run = {0, duration};
    if (repeat == STOA_ONCE || !(duration > 0)) return within(seconds, run);
    double runs = floor((seconds + STOA_TIME_SLACK) / duration);
    double time = within(seconds - runs * duration, run);
    return repeat == STOA_PING_PONG && floor(runs / 2) * 2 != runs ? duration - time : time;
}

STOA_INLINE double sample_clip(const stoa_timeline *timeline, double duration, double seconds) {
    const stoa_clip *clip = &timeline->clip;
    double time = stoa_time_in_run(timeline->repeat, duration, seconds);
    // On the way back a frame is reached at its own time too, so each shows for as long as the others.
    bool back = timeline->repeat == STOA_PING_PONG && duration > 0 &&
                stoa_time_in_run(STOA_LOOP, 2 * duration, seconds) + STOA_TIME_SLACK >= duration;
    double frame = back ? ceil((time - STOA_TIME_SLACK) * clip->fps) : floor((time + STOA_TIME_SLACK) * clip->fps);
    return clip->first + within(frame, (range){0, clip->count - 1.0});
}

double stoa_timeline_duration(const stoa_timeline *timeline) {
    if (!timeline) return 0;
    if (timeline->duration > 0) return timeline->duration;
    const stoa_clip *clip = &timeline->clip;
    double frames = clip->count - (timeline->repeat == STOA_PING_PONG ? 1.0 : 0.0);
    double duration = clip->column && !timeline->atlas && clip->fps > 0 ? frames / clip->fps : 0;
    EACH_TRACK(track, timeline) {
        double last = track->keys && track->key_count ? track->keys[track->key_count - 1].time : 0;
        if (last > duration) duration = last;
    }
    return duration;
}

double stoa_sample_column(const stoa_timeline *timeline, const stoa_field *column, double seconds) {
    if (!timeline) return NAN;
    double duration = stoa_timeline_duration(timeline);
    if (column && column == timeline->clip.column && !timeline->atlas) return sample_clip(timeline, duration, seconds);
    EACH_TRACK(track, timeline) {
        if (track->column == column && track->keys && track->key_count && column->kind) {
            return sample_track(track, stoa_time_in_run(timeline->repeat, duration, seconds));
        }
    }
    return NAN;
}

static bool write_number(stoa_world *world, stoa_entity entity, const stoa_timeline *timeline, const stoa_field *column,
                         double value) {
    // The targets are all little-endian, so a narrower whole number is the start of a wide one.
    union {
        float f32;
        double f64;
        int64_t whole;
    } cell;
    if (column->kind->form != STOA_FORM_FLOAT) {
        cell.whole = (int64_t)value;
    } else if (column->kind->size == sizeof(float)) {
        cell.f32 = (float)value;
    } else {
        cell.f64 = value;
    }
    return stoa_set_cell(world, entity, timeline->instance ? stoa_instance_column(timeline->instance, column) : column,
                         &cell);
}

bool stoa_sample_atlas(stoa_world *world, const stoa_timeline *timeline, double seconds, double *duration,
                       int32_t *frame) {
    *frame = -1;
    return !timeline->atlas || timeline->sample_atlas(world, timeline, seconds, duration, frame);
}

bool stoa_apply_timeline(stoa_world *world, stoa_entity entity, const stoa_timeline *timeline, double *duration,
                         double seconds, const uint16_t *shown) {
    int32_t frame;
    if (!stoa_sample_atlas(world, timeline, seconds, duration, &frame)) return false;
    double time = timeline->tracks ? stoa_time_in_run(timeline->repeat, *duration, seconds) : 0;
    EACH_TRACK(track, timeline) {
        if (!write_number(world, entity, timeline, track->column, sample_track(track, time))) return false;
    }
    const stoa_field *column = timeline->clip.column;
    if (timeline->atlas ? frame < 0 : !column) return true;
    double number = timeline->atlas ? frame : sample_clip(timeline, *duration, seconds);
    // Most steps leave a clip on its frame.
    if (shown && *shown == number && column == STOA_COLUMN(Sprite.frame) && !timeline->instance) return true;
    return write_number(world, entity, timeline, column, number);
}

uint32_t stoa_timeline_parts(const stoa_timeline *timeline) {
    uint32_t parts = 0;
    EACH_TRACK(track, timeline) parts |= stoa_jump_part(track->column);
    return parts;
}

// Whether playing from one time to another passes a moment that comes again after each `period`, or with zero, never.
static bool crosses(double moment, double period, double from, double to) {
    if (!(period > 0)) return (from >= moment) != (to >= moment);
    return floor((from - moment) / period) != floor((to - moment) / period);
}

STOA_SMALL static bool track_jumps(const stoa_track *track, stoa_repeat repeat, double duration, double from,
                                   double to) {
    double period = repeat == STOA_ONCE ? 0 : repeat == STOA_LOOP ? duration : 2 * duration;
    // In a loop, the first key comes at once after the last.
    for (uint32_t i = repeat != STOA_LOOP; i < track->key_count; i++) {
        const stoa_keyframe *key = &track->keys[i], *before = i ? key - 1 : key + track->key_count - 1;
        if (i && key->easing != STOA_EASE_HOLD && key->time != before->time) continue;
        float gap = (float)(key->value - before->value);
        // A whole turn may be written as 6.28.
        if (track->column == STOA_COLUMN(Transform.rotation) ? stoa_abs(stoa_wrap_angle(gap)) < 0.01f : gap == 0)
            continue;
        double moment = (i ? key->time : 0) - STOA_TIME_SLACK;
        if (crosses(moment, period, from, to) || (repeat == STOA_PING_PONG && crosses(-moment, period, from, to)))
            return true;
    }
    return false;
}

uint32_t stoa_timeline_jumps(const stoa_timeline *timeline, double duration, double from, double to) {
    uint32_t parts = 0;
    EACH_TRACK(track, timeline) {
        uint32_t part = stoa_jump_part(track->column);
        if (part && track_jumps(track, timeline->repeat, duration, from, to)) parts |= part;
    }
    return parts;
}

static bool can_hold(const stoa_kind *kind, double value) {
    return within(value, range_of(kind)) == value && (kind->form == STOA_FORM_FLOAT || floor(value) == value);
}

static const char *track_fault(const stoa_timeline *timeline, const stoa_track *track) {
    const stoa_kind *kind = track->column->kind;
    if (!is_whole(kind) && !always_holds(kind) && kind->form != STOA_FORM_FLOAT && kind->form != STOA_FORM_COLOR) {
        return "is not a number, colour, bool, enum or table";
    }
    if (!track->keys || !track->key_count) return "has no keys";
    if (track->column == timeline->clip.column) return "is driven twice";
    for (const stoa_track *other = timeline->tracks; other < track; other++) {
        if (other->column == track->column) return "is driven twice";
    }
    range times = {0, timeline->duration > 0 ? timeline->duration : DBL_MAX};
    for (const stoa_keyframe *key = track->keys; key < track->keys + track->key_count; key++) {
        if (within(key->time, times) != key->time) return "has a key out of order, or outside the duration";
        if (!can_hold(kind, key->value)) return "can't hold the value of one of its keys";
        if ((unsigned)key->easing >= STOA_EASING_COUNT) return "has a key whose easing is not a stoa_easing";
        times.low = key->time;
    }
    return NULL;
}

static const char *clip_fault(const stoa_timeline *timeline) {
    const stoa_clip *clip = &timeline->clip;
    const stoa_kind *kind = clip->column->kind;
    if (timeline->atlas && !(clip->fps >= 0 && clip->fps <= DBL_MAX)) return "has a negative or endless fps";
    if (timeline->atlas)
        return is_whole(kind) && can_hold(kind, STOA_MAX_FRAMES) ? NULL : "can't hold an atlas's frames";
    if (!clip->count || !(clip->fps > 0 && clip->fps <= DBL_MAX)) return "needs a count and an fps above zero";
    bool fits = is_whole(kind) && can_hold(kind, clip->first) && can_hold(kind, clip->first + (clip->count - 1.0));
    return fits ? NULL : "can't hold the numbers of the clip's frames";
}

static const char *timeline_fault(const stoa_timeline *timeline) {
    bool typed = !timeline->clip.column || timeline->clip.column->kind;
    EACH_TRACK(track, timeline) typed = typed && track->column->kind;
    if (!typed) return "names an instance's column, where it needs the component's column and .instance";
    if (!timeline->clip.column && !(timeline->tracks && timeline->tracks->column)) return "has no track and no clip";
    if ((unsigned)timeline->repeat > STOA_PING_PONG) return "has a .repeat that is not a stoa_repeat";
    if (timeline->atlas && (timeline->atlas->type != stoa_asset_type_atlas || !timeline->tag ||
                            !timeline->sample_atlas || !timeline->clip.column)) {
        return "needs a STOA_ATLAS and the name of a tag, as STOA_ATLAS_CLIP takes them";
    }
    if (timeline->atlas && timeline->repeat == STOA_PING_PONG)
        return "takes its direction from its tag, so it can't be STOA_PING_PONG";
    if (!(timeline->duration >= 0 && timeline->duration <= DBL_MAX)) return "has a negative or endless duration";
    return NULL;
}

static bool check_column(stoa_world *world, const stoa_timeline *timeline, const stoa_field *column,
                         const char *fault) {
    if (fault) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "In the timeline %s, the column %s %s", timeline->name,
                   column->name, fault);
    }
    return !fault;
}

STOA_SMALL bool stoa_check_timeline(stoa_world *world, const stoa_timeline *timeline) {
    const char *fault = timeline_fault(timeline);
    if (fault) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "The timeline %s %s", timeline->name, fault);
        return false;
    }
    EACH_TRACK(track, timeline) {
        if (!check_column(world, timeline, track->column, track_fault(timeline, track))) return false;
    }
    const stoa_clip *clip = &timeline->clip;
    return !clip->column || check_column(world, timeline, clip->column, clip_fault(timeline));
}
