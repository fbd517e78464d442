// The game of tests/web/fixtures/tally-v1.replay. A change to what it does to its world makes that recording diverge.
#include "stoa/stoa.h"

STOA_ACTION(push, .controls = {STOA_KEY_SPACE});
STOA_PREFAB(Bead, (u32, place), (u32, speed, 1));
STOA_STRUCT(Tally, (u32, held), (u32, late_runs), (u32, letters));
STOA_CHANNEL(tally, Tally);

STOA_SYSTEM(slide, Bead, (read, Bead, speed), (rewrite, Bead, place)) {
    for (uint32_t i = 0; i < it.count; i++) next_place[i] = place[i] + speed[i];
}

STOA_TASK(thread_beads) {
    stoa_state(world, Tally)->held += stoa_input(world, push).held;
    if (!stoa_input(world, push).presses) return;
    stoa_spawn(world, Bead, .values = STOA_VALUES((Bead.speed, stoa_random_below(world, 100))));
}

// This makes the hash depend on every run of the late systems, in a step or not.
STOA_TASK(count_late_runs, .phases = STOA_LATE) {
    stoa_state(world, Tally)->late_runs++;
    stoa_write_channel(world, STOA_REF(tally), stoa_state(world, Tally));
}

STOA_COMMAND(write, (string, text)) {
    for (const char *letter = args->text; *letter; letter++) stoa_state(world, Tally)->letters += (uint8_t)*letter;
}

STOA_COMMAND(peek, .result = STOA_KIND(u32), .passive = true) {
    stoa_reply(world, u32, stoa_state(world, Tally)->letters);
}

STOA_GAME(.states = STOA_KINDS(Tally), .prefabs = STOA_LIST(Bead),
          .systems = STOA_LIST(slide, thread_beads, count_late_runs), .actions = STOA_LIST(push),
          .commands = STOA_LIST(write, peek), .channels = STOA_LIST(tally));
