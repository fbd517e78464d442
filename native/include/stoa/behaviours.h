// Behaviours: logic attached to one entity, for the few that are special. For crowds, write a system.
//
// Their step hooks run in the order of attachment, in the fixed system named "behaviours", which comes before the
// game's own unless one of them asks to run before it.
#pragma once

#include "stoa/events.h"

/// One behaviour on one entity.
struct stoa_actor {
    stoa_entity entity;
    const void *options;
    void *state;
};

/// Game code that is told about a behaviour.
typedef void stoa_actor_hook(stoa_world *world, const stoa_actor *it);

/// A behaviour.
struct stoa_behaviour {
    const char *name;
    const stoa_kind *options; ///< a struct that is given when it is attached
    const stoa_kind *state;   ///< a struct that starts with its defaults
    stoa_actor_hook *on_mount, *on_step, *on_unmount;
    const stoa_listener *const *listeners;
    void *user; ///< see stoa_user()
};

/// Declares a behaviour: `STOA_BEHAVIOUR(Patrol, .options = STOA_KIND(Route), .on_step = patrol);`
#define STOA_BEHAVIOUR(behaviour, ...)                \
    STOA_NOTED_("behaviour", behaviour, __VA_ARGS__); \
    STOA_SHARED_ const stoa_behaviour STOA_DESC_(behaviour) = {.name = #behaviour, __VA_ARGS__}

/// Attaches a behaviour that the entity does not have yet, and mounts it. `options` is copied; null gives the defaults.
/// It first steps the next time that "behaviours" begins. Returns null if it can't.
const stoa_actor *stoa_add_behaviour(stoa_world *world, stoa_entity entity, const stoa_behaviour *behaviour,
                                     const void *options);

/// Unmounts a behaviour and takes it off the entity, if it is there.
void stoa_remove_behaviour(stoa_world *world, stoa_entity entity, const stoa_behaviour *behaviour);

/// An entity's behaviour, or null. The pointer lasts until the settle after its removal.
const stoa_actor *stoa_behaviour_of(stoa_world *world, stoa_entity entity, const stoa_behaviour *behaviour);
