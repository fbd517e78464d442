// The game `tally` as a later release might build it: every list of declarations, columns, fields and arguments has
// something new in front, so no number in a recording of `tally` means what it did.
#include "stoa/stoa.h"

STOA_COMPONENT(Weight, (f32, grams, 2));
STOA_PREFAB(Clasp, .has = STOA_LIST(Weight));
STOA_ACTION(pull, .controls = {STOA_KEY_ENTER});
STOA_STRUCT(Thread, (f32, length, 30), (string, colour, "red"));
STOA_BEHAVIOUR(Sliding, .options = STOA_KIND(Thread));
STOA_IMAGE(velvet, "tiles.png");
STOA_SCENE(Casket, .assets = STOA_LIST(velvet));
STOA_STRUCT(Fraying, (u32, strands, 12));

STOA_TASK(fray, .state = STOA_KIND(Fraying), .disabled = true) {
    ((Fraying *)it.state)->strands--;
}

STOA_COMMAND(cut) {
    stoa_state(world, Thread)->length = 0;
}

STOA_BUNDLE(additions, .states = STOA_KINDS(Thread), .prefabs = STOA_LIST(Clasp), .behaviours = STOA_LIST(Sliding),
            .systems = STOA_LIST(fray), .scenes = STOA_LIST(Casket), .actions = STOA_LIST(pull),
            .commands = STOA_LIST(cut));

#define LATER(...) __VA_ARGS__
#include "../tally/game.c" // NOLINT(bugprone-suspicious-include)
