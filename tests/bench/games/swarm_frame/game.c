// The swarm demo itself, on a canvas of 1280 by 720, with a reader that notes the phases of each step.
// NOLINTBEGIN(bugprone-suspicious-include)
#include "../../../../demos/swarm/game.c"
#include "../../../../demos/swarm/life.c"
#include "../../../../demos/swarm/light.c"
#include "../../../../demos/swarm/wind.c"
// NOLINTEND(bugprone-suspicious-include)

#include "../driver.h"

#include "stoa/protocol/draw_list.h"

__attribute__((import_module("stoa"), import_name("now"))) double host_now(void);

void EXPORT(stoa_open)(void) {
    bench_world = stoa_world_create(
        &(stoa_world_desc){.game = &stoa_game, .clock = host_now, .threads.run = stoa_pool_run}, NULL);
    set_canvas(1280, 720);
}

// The command setPopulation stops at 500,000.
void EXPORT(stoa_aim_for)(uint32_t motes) {
    stoa_edit_begin(bench_world);
    stoa_state(bench_world, Census)->target = motes;
    stoa_edit_end(bench_world);
}

double EXPORT(stoa_phase_ms)(uint32_t phase) {
    const stoa_stats *of = &held->stats;
    return (const double[]){of->commands_ms + of->fixed_ms, of->late_ms, of->presentation_ms, of->publish_ms}[phase];
}

uint32_t EXPORT(stoa_motes)(void) {
    return stoa_count(bench_world, Mote);
}

static const stoa_draw_list *draw_list(void) {
    return buffer_named(STOA_DRAW_LIST_NAME);
}

uint32_t EXPORT(stoa_drawn)(void) {
    return draw_list()->buffers[STOA_BUFFER_INSTANCES].count;
}

// A digest of every instance.
uint32_t EXPORT(stoa_picture)(void) {
    const stoa_draw_list *list = draw_list();
    const uint8_t *bytes = (const uint8_t *)list + list->buffers[STOA_BUFFER_INSTANCES].offset;
    uint32_t digest = 0;
    for (size_t i = 0; i < list->buffers[STOA_BUFFER_INSTANCES].count * sizeof(stoa_draw_instance); i++)
        digest = (digest ^ bytes[i]) * 16777619;
    return digest;
}
