// What the rest of the kernel calls of input actions.
#pragma once

#include "json.h"
#include "stoa/world.h"

/// The commands and state that input needs. Every world declares it.
STOA_EXTERN_BUNDLE(stoa_input);

/// Declares an action that a bundle lists, perhaps not for the first time. Raises an error and returns false if it
/// can't.
STOA_COLD bool stoa_input_declare(stoa_world *world, const stoa_action *action);

/// Turns what the input commands noted into this step's actions. Runs once a step, before the commands.
void stoa_input_resolve(stoa_world *world);

/// Sends the events of this step's presses and releases. Runs once a step, after the commands.
void stoa_input_announce(stoa_world *world);

/// Adds the actions, with their default bindings, to the description.
STOA_COLD void stoa_input_describe(stoa_json *json);
