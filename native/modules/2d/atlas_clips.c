// Clips whose frames and times come from an atlas's sheet. Only a game that declares one links this.
#include <math.h>

#include "timelines.h"

// The milliseconds that a clip's first `count` frames take. It goes round as often as that needs.
static double clip_span(stoa_sheet_clip clip, double fps, uint32_t count) {
    if (fps > 0) return count * 1000.0 / fps;
    uint32_t rounds = count / clip.count, rest = count % clip.count;
    return (double)rounds * clip.frames[clip.count - 1].end + (rest ? clip.frames[rest - 1].end : 0);
}

static uint32_t clip_index(stoa_sheet_clip clip, double fps, double milliseconds) {
    double round = clip_span(clip, fps, clip.count);
    milliseconds -= floor(milliseconds / round) * round;
    uint32_t index = 0;
    while (index + 1 < clip.count && clip_span(clip, fps, index + 1) <= milliseconds) index++;
    return index;
}

bool stoa_sample_atlas_clip_(stoa_world *world, const stoa_timeline *timeline, double seconds, double *duration,
                             int32_t *frame) {
    uint16_t atlas = stoa_asset_id_of(world, timeline->atlas);
    if (!atlas) return false;
    if (stoa_asset_status_of(world, atlas) < STOA_ASSET_READY) {
        stoa_raise(world, STOA_ERROR_UNDECLARED, "Can't play %s, since no mounted scene lists its atlas %s",
                   timeline->name, timeline->atlas->name);
        return false;
    }
    stoa_sheet_clip clip = stoa_asset_clip(world, atlas, timeline->tag);
    if (!clip.count) {
        // A file that failed has been reported, and a native build reads none. Such a clip takes no time.
        if (stoa_asset_status_of(world, atlas) == STOA_ASSET_FAILED || !(stoa_asset_size(world, atlas).x > 0))
            return true;
        stoa_raise(world, STOA_ERROR_UNKNOWN_NAME,
                   "Can't play %s, since %s has no tag or animation \"%s\" whose frames are all in the atlas",
                   timeline->name, timeline->atlas->file, timeline->tag);
        return false;
    }
    uint32_t count = timeline->repeat == STOA_ONCE ? clip.played_once : clip.count;
    double span = clip_span(clip, timeline->clip.fps, count);
    if (!(timeline->duration > 0) && span / 1000 > *duration) *duration = span / 1000;
    double time = (stoa_time_in_run(timeline->repeat, *duration, seconds) + STOA_TIME_SLACK) * 1000;
    *frame = clip.frames[time < span ? clip_index(clip, timeline->clip.fps, time) : (count - 1) % clip.count].frame;
    return true;
}
