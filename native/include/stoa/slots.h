// Save slots and settings, which outlast the page. They are kept in IndexedDB or, under Node, in a folder, and belong
// to the game's `.id`. A game that uses these calls lists the bundle stoa_slots.
//
// The page does the storing, so a slot's call only asks, as those of saves.h do, and the event SlotDone tells how it
// went. The names of the slots, and the settings, are known from the start. No restore or load changes them.
#pragma once

#include "stoa/world.h"

/// The bundle, for the game's `.bundles`.
STOA_EXTERN_BUNDLE(stoa_slots);

/// The limits of slots and settings, in bytes of UTF-8.
enum {
    STOA_MAX_SLOT_NAME_BYTES = 64, ///< of a slot's name or a setting's
    STOA_MAX_SETTING_BYTES = 4096, ///< of a setting's value
    STOA_MAX_STORED_BYTES = 32768, ///< of all those names and values, with three more for each slot and setting
};

/// What was asked of the storage.
STOA_ENUM(SlotAction, save, load, delete, set);

/// Goes to the game's listeners and to the page when a slot's call has been done, and when any call has failed. `code`
/// and `message` are empty, or else those of the error, which the page's error listeners get too.
STOA_EVENT(SlotDone, (SlotAction, action), (string, name), (string, code), (string, message), .to_page = true);

/// Saves the world to a slot, as it is at the end of this step or command. The slot keeps its old save if that fails.
void stoa_save_slot(stoa_world *world, const char *name);

/// Replaces the world with a slot's save, once the page has read it. The game goes on until then, and if that fails.
void stoa_load_slot(stoa_world *world, const char *name);

/// Deletes a slot, if there is one.
void stoa_delete_slot(stoa_world *world, const char *name);

/// Whether a slot holds a save.
bool stoa_has_slot(stoa_world *world, const char *name);

/// The name of a slot, in the order of their bytes, or null if `index` is past the last. It lasts as stoa_intern()'s
/// do.
const char *stoa_slot_name(stoa_world *world, uint32_t index);

/// A setting, or `fallback` if it has no value. It lasts as stoa_intern()'s results do.
const char *stoa_setting(stoa_world *world, const char *name, const char *fallback);

/// Gives a setting a value or, given null, deletes it. stoa_setting() has the change at once.
void stoa_set_setting(stoa_world *world, const char *name, const char *value);
