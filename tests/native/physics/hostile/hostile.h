// A game with one of everything, and the arguments that are fed to its calls.
#pragma once

#include "stoa/3d.h"
#include "stoa/physics.h"
#include "stoa/slots.h"
#include "stoa/tiles.h"
#include "support/check.h"

STOA_IMAGE(sheet, "sheet.png", .width = UINT32_MAX, .height = 8, .columns = 4, .margin = 100000);
STOA_SOUND(thud, "thud.wav");
STOA_CLIP(flicker, 0, 4, 60, STOA_PING_PONG);
STOA_ENUM(Mood, calm, cross, glum);
STOA_STRUCT(Stats, (Mood, mood), (f32, power));
STOA_TABLE(Weapon, Stats, (sword, .power = 3));
STOA_STRUCT(Score, (Mood, mood));
STOA_ARRAY(Heights, f32, 400);
STOA_STRUCT(Terrain, (Mood, mood), (Heights, heights));
STOA_COMPONENT(Heat, (f32, level), (f32, echo), (Mood, mood));
STOA_PREFAB(Pawn, .open = true, .has = STOA_LIST(Transform));
STOA_PREFAB(Hero, .open = true,
            .has = STOA_LIST(Heat, Sprite, Text, Camera, Animator, Spatial, Pickable, RigidBody, Collider, TileLayer,
                             SolidTiles, Solid, Mover, ModelLod, ModelAnimator, Light3D, Environment3D, OrbitControls,
                             FlyControls, Sound3D),
            .values = STOA_VALUES((Text.text, "Hero"), (Camera.active, false), (Camera3D.active, false),
                                  (Light3D.shadows, true), (Collider.points, "0,0 30,0 0,30")));
STOA_RELATION(Likes, (f32, amount), .symmetric = true);
STOA_EVENT(Hit, (Mood, mood));
STOA_CHANNEL(temper, Mood);
STOA_BEHAVIOUR(Pacing, .options = STOA_KIND(Stats));
STOA_SCENE(Cave, .state = STOA_KIND(Terrain));
STOA_ACTION(jump, .controls = {STOA_KEY_SPACE});
extern const stoa_coroutine idling;
extern const stoa_query heating;

/// What the running code has to hand.
typedef struct fixture {
    stoa_entity hero, child, bare, stale, dying, moving;
    stoa_scene_id old_scene;
    const stoa_chunk *chunk;        ///< in a system
    stoa_coroutine_call *coroutine; ///< in a coroutine
    bool may_close;                 ///< stoa_world_destroy() would not be refused
} fixture;
extern fixture at_hand;

/// One argument of a call is hostile and the rest are sound, or else all are hostile.
typedef struct attempt {
    uint32_t position, choice;
    bool all;
    uint32_t arguments, choices; ///< that the call has, and that the one at `position` has
    bool must_fail;
    const char *text;
} attempt;
extern attempt trial;

// Each of these gives an argument. If it is STRICT, a value that is plainly wrong must be answered with an error.
enum {
    LAX,
    STRICT
};

/// For numbers, how many of NaN, infinity and minus infinity are wrong.
enum {
    ANY,
    NOT_NAN,
    FINITE = 3
};

float real(uint32_t wrong);
stoa_vec2 point(uint32_t wrong);
stoa_vec3 vector(void);
stoa_quat rotation(void);
stoa_matrix matrix(void);
uint32_t whole(void);
size_t byte_count(void);
uint64_t long_whole(void);
const char *text(const char *sound);
/// Bytes for a value that has no string.
const void *value(void);
/// Room for results, or null.
void *room(void);
stoa_entity entity(bool strict);
stoa_scene_id scene_id(bool strict);
const stoa_component *component(bool strict, const stoa_component *sound);
const stoa_field *column(bool strict);
const stoa_field *const *columns(void);
const stoa_value *values(void);
const stoa_spawn_desc *spawn_desc(bool strict);
const stoa_kind *kind(bool strict, const stoa_kind *sound);
const stoa_timeline *timeline(bool strict);
const stoa_view *view(void);
const stoa_chunk *chunk(void);
stoa_selection selection(void);
/// A descriptor of any sort: null, one that is all zeros, or one that has only a name.
const void *descriptor(bool strict, const void *sound);
/// The pointer, or null.
void *or_null(const void *sound);

/// Each makes its call number `which`, or returns false if it has none.
typedef bool call_list(stoa_world *world, uint32_t which);
call_list call_entities, call_game, call_layers, call_maths, call_2d, call_physics, call_tiles, call_space,
    call_vectors, call_host;

#define CALL(...)                  \
    if (!which--) {                \
        trial.text = #__VA_ARGS__; \
        (void)(__VA_ARGS__);       \
        return true;               \
    }

void any_value_may_be_in_any_column(void);
