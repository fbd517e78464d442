// Typed events. Listeners run before the call that sent the event returns, and dispatch allocates nothing.
#pragma once

#include "stoa/kinds.h"

typedef struct stoa_actor stoa_actor;

/// An event.
typedef struct stoa_event {
    const char *name;
    const stoa_kind *payload; ///< a struct, or null
    bool to_page;             ///< also arrives at game.on(name), unless it was stopped
} stoa_event;

/// Where an event is being heard.
typedef struct stoa_heard {
    stoa_entity target;      ///< what stoa_send() was given, or zero
    stoa_entity self;        ///< the entity whose component, prefab or behaviour is listening, or zero
    const stoa_actor *actor; ///< the behaviour that is listening, or null
    bool stop;               ///< set this, and no further listener hears the event
} stoa_heard;

/// A listener, for the `.listeners` of a bundle, system, scene, prefab, component or behaviour.
struct stoa_listener {
    const stoa_event *event;
    void (*hear)(stoa_world *world, stoa_heard *it, const void *payload);
    void *user; ///< see stoa_user()
};

/// Who is to hear an event. With nothing set, it is the whole game: every live entity's behaviours and components,
/// then every scene and its systems, then the world's systems and bundles.
typedef struct stoa_audience {
    /// This entity, then each of its ancestors, then its scene and the world. Nobody, if the handle is stale.
    stoa_entity entity;
    stoa_scene_id scene;             ///< only this scene, its entities and its systems
    const stoa_component *component; ///< only the entities of this component or prefab
} stoa_audience;

/// Declares an event and its payload's struct: `STOA_EVENT(Hit, (i32, amount), .to_page = true);`
#define STOA_EVENT(...)                                                    \
    STOA_STRUCT(__VA_ARGS__);                                              \
    STOA_NOTED_("event", STOA_FIRST_(__VA_ARGS__), __VA_ARGS__);           \
    STOA_SHARED_ const stoa_event STOA_DESC_(STOA_FIRST_(__VA_ARGS__)) = { \
        .name = STOA_TEXT_(STOA_FIRST_(__VA_ARGS__)),                      \
        .payload = STOA_KIND(STOA_FIRST_(__VA_ARGS__)),                    \
        STOA_OPTIONS_(__VA_ARGS__)}

/// Declares a listener. The body has `world`, `it` (a stoa_heard *) and `event`: `STOA_LISTENER(flinch, Hit) { ... }`
#define STOA_LISTENER(listener, type)                                                                         \
    static void stoa_body_##listener(stoa_world *world, stoa_heard *it, const type *event);                   \
    static void stoa_run_##listener(stoa_world *world, stoa_heard *it, const void *event) {                   \
        stoa_body_##listener(world, it, event);                                                               \
    }                                                                                                         \
    STOA_NOTED_("listener", listener, ~);                                                                     \
    static const stoa_listener STOA_DESC_(listener) = {.event = STOA_REF(type), .hear = stoa_run_##listener}; \
    static void stoa_body_##listener(stoa_world *world STOA_UNUSED_, stoa_heard *it STOA_UNUSED_,             \
                                     const type *event STOA_UNUSED_)

/// Delivers an event. A null payload is the default one. Returns false if a listener stopped it, or it failed.
bool stoa_dispatch(stoa_world *world, const stoa_event *event, const void *payload, stoa_audience audience);

/// To the whole game: `stoa_emit(world, WaveCleared, .wave = 3)`. Members that are left out have their defaults.
/// The rest are assigned in order, so a struct is given as a variable or in parentheses: `.at = ((Point){1, 2})`.
#define stoa_emit(world, ...) STOA_DISPATCH_(world, (stoa_audience){0}, __VA_ARGS__)
/// To one scene: `stoa_emit_in(world, level, Alarm)`.
#define stoa_emit_in(world, in, ...) STOA_DISPATCH_(world, (stoa_audience){.scene = stoa_named_scene_(in)}, __VA_ARGS__)
/// To the entities of one prefab or component: `stoa_emit_to(world, Orc, Retreat)`.
#define stoa_emit_to(world, to, ...) STOA_DISPATCH_(world, (stoa_audience){.component = STOA_REF(to)}, __VA_ARGS__)
/// To one entity, and on through its ancestors and its scene to the world: `stoa_send(world, orc, Hit, .amount = 5)`.
#define stoa_send(world, to, ...) STOA_DISPATCH_(world, (stoa_audience){.entity = stoa_named_entity_(to)}, __VA_ARGS__)

// A null handle must reach nobody, rather than leave the audience unset.
static inline stoa_entity stoa_named_entity_(stoa_entity entity) {
    return entity ? entity : UINT64_MAX;
}
static inline stoa_scene_id stoa_named_scene_(stoa_scene_id scene) {
    return scene ? scene : UINT32_MAX;
}
#define STOA_DISPATCH_(world, audience, ...)                                                                       \
    stoa_dispatch(world, STOA_REF(STOA_FIRST_(__VA_ARGS__)), STOA_PAYLOAD_(STOA_FIRST_(__VA_ARGS__), __VA_ARGS__), \
                  audience)
