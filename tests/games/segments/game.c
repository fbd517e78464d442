// Writes its own draw list, for the tests of what the page uploads. Each digit of `runs` is a run of instances that
// make the outline of a square, 20 units to the right for each unit of the digit. All but the nines are segments.
#include "stoa/protocol/draw_list.h"
#include "stoa/stoa.h"

enum {
    RUN = 10,
    MOST_RUNS = 10,
    UNSTAMPED = 9,
};

STOA_STRUCT(Layout, (u32, runs), (bool, overlapping));

STOA_COMMAND(lay, (u32, runs), (bool, overlapping, false)) {
    *stoa_state(world, Layout) = (Layout){args->runs, args->overlapping};
}

typedef struct picture {
    stoa_draw_list header;
    stoa_draw_pass pass;
    stoa_draw_batch batch;
    stoa_draw_detail details[MOST_RUNS * RUN];
    stoa_draw_segment detail_segment, segments[MOST_RUNS];
    stoa_draw_instance instances[MOST_RUNS * RUN];
} picture;

STOA_TASK(paint, .phases = STOA_PRESENTATION) {
    const Layout *layout = stoa_state(world, Layout);
    picture *list = stoa_buffer(world, STOA_DRAW_LIST_NAME, sizeof *list);
    *list = (picture){.pass = {.width = 1, .height = 1, .camera.zoom = 1, .previous_camera.zoom = 1, .batch_count = 1},
                      .detail_segment.count = MOST_RUNS * RUN};
    for (int i = 0; i < MOST_RUNS * RUN; i++) list->details[i].stroke = 4;
    uint32_t count = 0, segment_count = 0;
    for (uint32_t rest = layout->runs; rest; rest /= 10) {
        uint32_t digit = rest % 10;
        if (digit != UNSTAMPED)
            list->segments[segment_count++] = (stoa_draw_segment){layout->overlapping ? 0 : count, RUN, digit};
        for (int i = 0; i < RUN; i++) {
            list->instances[count++] =
                (stoa_draw_instance){.x = (float)digit * 20, .width = 16, .height = 16, .tint = 0xffffffff};
        }
    }
    list->batch = (stoa_draw_batch){.kind = STOA_BATCH_DETAILED, .instance_count = count};
    list->header = (stoa_draw_list){
        .pass_offset = offsetof(picture, pass),
        .pass_count = 1,
        .batch_offset = offsetof(picture, batch),
        .batch_count = 1,
        .buffers = {
            {offsetof(picture, instances), count, sizeof *list->instances, offsetof(picture, segments), segment_count},
            {offsetof(picture, details), MOST_RUNS * RUN, sizeof *list->details, offsetof(picture, detail_segment), 1},
        }};
}

STOA_GAME(.states = STOA_KINDS(Layout), .systems = STOA_LIST(paint), .commands = STOA_LIST(lay));
