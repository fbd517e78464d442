// Uses slots and settings from C, and can keep a count where no checkpoint finds it.
#include "stoa/slots.h"
#include "stoa/stoa.h"

STOA_STRUCT(Purse, (u32, coins), (string, motto), (string, last_failure), (bool, cheats), (u32, hidden));
STOA_CHANNEL(purse, Purse);

static uint32_t global;

STOA_TASK(earn) {
    Purse *own = stoa_state(world, Purse);
    own->coins += stoa_random_below(world, 10) + stoa_has_slot(world, "bonus");
    if (own->cheats) own->hidden = ++global;
}

STOA_TASK(show_purse, .phases = STOA_PRESENTATION) {
    stoa_write_channel(world, STOA_REF(purse), stoa_state(world, Purse));
}

STOA_COMMAND(cheat) {
    stoa_state(world, Purse)->cheats = true;
}

STOA_COMMAND(use, (SlotAction, action), (string, name), (string, value, "")) {
    if (args->action == SlotAction_save) stoa_save_slot(world, args->name);
    if (args->action == SlotAction_load) stoa_load_slot(world, args->name);
    if (args->action == SlotAction_delete) stoa_delete_slot(world, args->name);
    if (args->action == SlotAction_set) stoa_set_setting(world, args->name, *args->value ? args->value : NULL);
}

STOA_COMMAND(slotName, (u32, index), .result = STOA_KIND(string), .passive = true) {
    const char *name = stoa_slot_name(world, args->index);
    stoa_reply(world, string, name ? name : "");
}

STOA_COMMAND(setting, (string, name), .result = STOA_KIND(string), .passive = true) {
    stoa_reply(world, string, stoa_setting(world, args->name, "none"));
}

STOA_LISTENER(note_failure, SlotDone) {
    if (*event->code) stoa_state(world, Purse)->last_failure = stoa_intern(world, event->code);
}

static void begin(stoa_world *world) {
    stoa_state(world, Purse)->motto = stoa_setting(world, "motto", "");
}

STOA_GAME(.bundles = STOA_LIST(stoa_slots), .states = STOA_KINDS(Purse), .systems = STOA_LIST(earn, show_purse),
          .commands = STOA_LIST(cheat, use, slotName, setting), .channels = STOA_LIST(purse),
          .listeners = STOA_LIST(note_failure), .on_start = begin);
