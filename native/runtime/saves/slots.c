// Slots and settings. web/runtime/saves/ stores them, and this keeps a list of what is stored.
#include "stoa/slots.h"

#include "saves.h"

enum {
    SLOT_ENTRY = 1,
    SETTING_ENTRY,
};

// An entry is its type, its name and its value, in the order of the first two. A zero ends the list.
typedef struct stoa_stored {
    char entries[STOA_MAX_STORED_BYTES + 1];
    bool asked, awaited;
} stoa_stored;
STOA_SCRATCH(stoa_stored, NULL);

// For a save, `address` and `size` say where it is.
STOA_EVENT(stoaStore, (SlotAction, action), (string, name), (string, value), (bool, present), (u64, address),
           (u32, size));

static stoa_stored *stored_of(stoa_world *world) {
    return stoa_state(world, stoa_stored);
}

static char *entry_value(char *entry) {
    return entry + strlen(entry) + 1;
}

static char *entry_after(char *entry) {
    return entry_value(entry_value(entry));
}

// The entry of this name, or the one that it would come before.
STOA_COLD static char *seek_entry(stoa_world *world, char type, const char *name, bool *found) {
    char *entry = stored_of(world)->entries;
    while (*entry && (*entry < type || (*entry == type && strcmp(entry + 1, name) < 0))) entry = entry_after(entry);
    *found = *entry == type && strcmp(entry + 1, name) == 0;
    return entry;
}

STOA_COLD static bool write_entry(stoa_world *world, char type, const char *name, const char *value) {
    bool found;
    char *entry = seek_entry(world, type, name, &found), *rest = found ? entry_after(entry) : entry, *end = rest;
    while (*end) end = entry_after(end);
    size_t size = value ? strlen(name) + strlen(value) + 3 : 0;
    if ((size_t)(entry - stored_of(world)->entries) + size + (size_t)(end - rest) > STOA_MAX_STORED_BYTES) {
        stoa_raise(world, STOA_ERROR_LIMIT, "The slots' names and the settings would have more than %d bytes",
                   STOA_MAX_STORED_BYTES);
        return false;
    }
    memmove(entry + size, rest, (size_t)(end - rest) + 1);
    if (!value) return true;
    *entry = type;
    memcpy(entry + 1, name, strlen(name) + 1);
    memcpy(entry_value(entry), value, strlen(value) + 1);
    return true;
}

// With no name, it says that all have been listed.
STOA_COMMAND(stoaStored, (string, name), (string, value), (bool, setting), (bool, present), .input = true,
             .internal = true) {
    if (*args->name) {
        write_entry(world, args->setting ? SETTING_ENTRY : SLOT_ENTRY, args->name, args->present ? args->value : NULL);
    } else {
        stored_of(world)->awaited = false;
    }
}

STOA_COMMAND(stoaStoreDone, (SlotAction, action), (string, name), (string, code), (string, message), .internal = true) {
    stoa_emit(world, SlotDone, .action = args->action, .name = args->name, .code = args->code,
              .message = args->message);
}

// The page knows this as the load of asset zero.
static void ask_for_list(stoa_world *world) {
    stoa_stored *stored = stoa_module_state(world, STOA_KIND(stoa_stored));
    if (!stored->asked) stored->awaited = stoa_post_load(world, true, 0, 0);
    stored->asked = true;
}

static bool awaits_list(const stoa_world *world) {
    return ((const stoa_stored *)stoa_module_state(world, STOA_KIND(stoa_stored)))->awaited;
}

static void note_stored(stoa_world *world, void *memo) {
    *(stoa_stored *)memo = *stored_of(world);
}

STOA_COLD static void feed_entry(stoa_world *world, char *entry, bool present) {
    stoaStored_args args = {entry + 1, entry_value(entry), *entry == SETTING_ENTRY, present};
    stoa_feed_input(world, STOA_REF(stoaStored), &args);
}

// What is stored has not gone back. A recording has no trace of the page's restores, so it is given the list as input.
STOA_COLD static void keep_stored(stoa_world *world, const void *memo, bool by_game) {
    stoa_stored *stored = stored_of(world);
    if (by_game || !memcmp(stored, memo, sizeof *stored)) {
        *stored = *(const stoa_stored *)memo;
        return;
    }
    while (*stored->entries) feed_entry(world, stored->entries, false);
    for (char *entry = (char *)((const stoa_stored *)memo)->entries; *entry; entry = entry_after(entry))
        feed_entry(world, entry, true);
}

static const stoa_module slots_module = {.request = ask_for_list,
                                         .waits = awaits_list,
                                         .before_restore = note_stored,
                                         .after_restore = keep_stored,
                                         .memo_size = sizeof(stoa_stored)};

STOA_BUNDLE(stoa_slots, .module_ = &slots_module, .states = STOA_KINDS(stoa_stored),
            .commands = STOA_LIST(stoaStored, stoaStoreDone), .events = STOA_LIST(stoaStore, SlotDone));

STOA_COLD static bool check_stored_name(stoa_world *world, const char *name) {
    if (!stoa_has_state(world, STOA_KIND(stoa_stored))) {
        stoa_undeclared(world, "bundle", "stoa_slots");
    } else if (!name || !*name || strlen(name) > STOA_MAX_SLOT_NAME_BYTES) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The name of a slot or a setting needs from 1 to %d bytes",
                   STOA_MAX_SLOT_NAME_BYTES);
    } else {
        return true;
    }
    return false;
}

// A replay has the answers already, and must leave the player's storage alone.
STOA_COLD static void serve_storage(stoa_world *world, const stoa_request *request) {
    if (stoa_replaying(world)) return;
    if (!world->runtime->host_loads) {
        stoa_raise(world, STOA_ERROR_UNSUPPORTED, "Only a page or Node has slots");
        return;
    }
    stoa_bytes save = request->argument == SlotAction_save ? stoa_offer_save(world) : (stoa_bytes){0};
    stoaStore order = {.action = (uint8_t)request->argument,
                       .name = request->name,
                       .address = (uintptr_t)save.data,
                       .size = (uint32_t)save.size};
    stoa_post_event(world, STOA_REF(stoaStore), &order);
}

STOA_COLD static void ask_storage(stoa_world *world, SlotAction action, const char *name) {
    if (!check_stored_name(world, name) || !stoa_require_serial(world, "use a slot")) return;
    stoa_make_request(world, "use a slot", (stoa_request){serve_storage, action, stoa_intern(world, name)});
}

void stoa_save_slot(stoa_world *world, const char *name) {
    ask_storage(world, SlotAction_save, name);
}

void stoa_load_slot(stoa_world *world, const char *name) {
    ask_storage(world, SlotAction_load, name);
}

void stoa_delete_slot(stoa_world *world, const char *name) {
    ask_storage(world, SlotAction_delete, name);
}

bool stoa_has_slot(stoa_world *world, const char *name) {
    bool found = false;
    if (check_stored_name(world, name)) seek_entry(world, SLOT_ENTRY, name, &found);
    return found;
}

const char *stoa_slot_name(stoa_world *world, uint32_t index) {
    if (!check_stored_name(world, "any")) return NULL;
    char *entry = stored_of(world)->entries;
    for (; *entry && index; index--) entry = entry_after(entry);
    return *entry == SLOT_ENTRY ? stoa_intern(world, entry + 1) : NULL;
}

const char *stoa_setting(stoa_world *world, const char *name, const char *fallback) {
    bool found = false;
    char *entry = check_stored_name(world, name) ? seek_entry(world, SETTING_ENTRY, name, &found) : NULL;
    return found ? stoa_intern(world, entry_value(entry)) : fallback;
}

void stoa_set_setting(stoa_world *world, const char *name, const char *value) {
    if (!check_stored_name(world, name) || !stoa_may(world, STOA_MAY_RESHAPE, "change a setting")) return;
    if (value && strlen(value) > STOA_MAX_SETTING_BYTES) {
        stoa_raise(world, STOA_ERROR_LIMIT, "The setting %s has more than %d bytes", name, STOA_MAX_SETTING_BYTES);
    } else if (write_entry(world, SETTING_ENTRY, name, value)) {
        stoaStore order = {.action = SlotAction_set, .name = name, .value = value, .present = value};
        if (world->runtime->host_loads && !stoa_replaying(world)) stoa_post_event(world, STOA_REF(stoaStore), &order);
    }
}
