// In each list the sound value comes first, then those that are plainly wrong, and then the doubtful.
#include "hostile.h"

#include <float.h>
#include <math.h>
#include <stdalign.h>

fixture at_hand;
attempt trial;

static uint32_t choose(size_t count, uint32_t wrong) {
    uint32_t position = trial.arguments++;
    if (trial.all) return (trial.choice + position * trial.position) % (uint32_t)(count - 1) + 1;
    if (position != trial.position) return 0;
    trial.choices = (uint32_t)count - 1;
    trial.must_fail = trial.choice < wrong;
    return trial.choice + 1;
}

#define ONE_OF(list, wrong) (list)[choose(sizeof(list) / sizeof(__typeof__(*(list))), wrong)]

float real(uint32_t wrong) {
    static const float list[] = {0.5f, NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e-42f, 0, -1, 3e9f};
    return ONE_OF(list, wrong);
}

stoa_vec2 point(uint32_t wrong) {
    float x = real(wrong);
    return (stoa_vec2){x, real(wrong)};
}

uint32_t whole(void) {
    static const uint32_t list[] = {1, 0, 255, STOA_MAX_ENTITIES - 1000, INT32_MAX, 1u << 31, UINT32_MAX};
    return ONE_OF(list, 0);
}

size_t byte_count(void) {
    static const size_t list[] = {16, SIZE_MAX, SIZE_MAX - 15, SIZE_MAX / 2, INT32_MAX, 0};
    return ONE_OF(list, 4);
}

uint64_t long_whole(void) {
    static const uint64_t list[] = {2, 0, 1ull << 32, UINT64_MAX};
    return ONE_OF(list, 0);
}

const char *text(const char *sound) {
    static char endless[STOA_MAX_STRING_BYTES + 2];
    if (!*endless) memset(endless, 'e', sizeof endless - 1);
    const char *list[] = {sound, NULL, "", "/", "a//b/", "\xff\xc0\"\n", endless};
    return ONE_OF(list, 0);
}

const void *value(void) {
    static alignas(16) uint8_t zeros[sizeof(Terrain)], ones[sizeof zeros];
    memset(ones, 0xff, sizeof ones);
    const void *list[] = {zeros, NULL, ones};
    return ONE_OF(list, 0);
}

void *or_null(const void *sound) {
    return choose(2, 0) ? NULL : (void *)sound;
}

void *room(void) {
    static alignas(16) uint8_t bytes[1 << 18];
    return or_null(bytes);
}

stoa_entity entity(bool strict) {
    const fixture *f = &at_hand;
    const stoa_entity list[] = {f->hero,
                                f->stale,
                                f->hero + (1ull << 32),
                                f->hero | 1ull << 60,
                                1ull << 32,
                                STOA_MAX_ENTITIES,
                                UINT64_MAX,
                                0,
                                f->bare,
                                f->child,
                                f->dying,
                                f->moving};
    return ONE_OF(list, strict ? 6 : 0);
}

stoa_scene_id scene_id(bool strict) {
    const stoa_scene_id list[] = {STOA_WORLD_SCENE, at_hand.old_scene, UINT32_MAX, 0};
    return ONE_OF(list, strict ? 2 : 0);
}

// Every descriptor begins with its name.
static const struct {
    const char *name;
    const void *rest[64];
} blank, stranger = {.name = "Stranger"};

const void *descriptor(bool strict, const void *sound) {
    const void *list[] = {sound, NULL, &blank, &stranger};
    return ONE_OF(list, strict ? 3 : 0);
}

STOA_COMPONENT(Foreign, (f64, number), (bool, flag));
STOA_INSTANCE(Shadow, Sprite);

const stoa_component *component(bool strict, const stoa_component *sound) {
    const void *list[] = {sound, &blank,         STOA_REF(Foreign),       STOA_REF(Shadow),
                          NULL,  STOA_REF(Pawn), STOA_REF(WorldTransform)};
    return ONE_OF(list, strict ? 4 : 0);
}

const stoa_field *column(bool strict) {
    static const void *const list[] = {STOA_COLUMN(Heat.echo),
                                       NULL,
                                       &blank,
                                       STOA_COLUMN(Foreign.flag),
                                       STOA_COLUMN(Shadow.z),
                                       STOA_COLUMN(Heat.mood),
                                       STOA_COLUMN(Heat.level),
                                       STOA_COLUMN(Camera.zoom),
                                       STOA_COLUMN(Joint.body),
                                       STOA_COLUMN(Sprite.texture)};
    return ONE_OF(list, strict ? 4 : 0);
}

const stoa_field *const *columns(void) {
    static const stoa_field *list[3];
    list[0] = column(LAX);
    list[1] = column(LAX);
    return or_null(list);
}

const stoa_value *values(void) {
    static stoa_value list[3];
    list[0].column = column(LAX);
    list[0].data = value();
    list[1] = (stoa_value){STOA_COLUMN(Sprite.texture), descriptor(LAX, STOA_REF(sheet)), STOA_BY_ASSET};
    return or_null(list);
}

const stoa_spawn_desc *spawn_desc(bool strict) {
    static stoa_spawn_desc desc;
    static const stoa_component *with[4] = {STOA_REF(Heat), STOA_REF(Sprite)};
    with[2] = component(LAX, NULL);
    desc = (stoa_spawn_desc){.with = with, .values = values()};
    desc.prefab = component(LAX, STOA_REF(Pawn));
    desc.parent = entity(strict);
    desc.scene = scene_id(strict);
    desc.name = text(NULL);
    return or_null(&desc);
}

STOA_STRUCT(Alien, (string, word));

const stoa_kind *kind(bool strict, const stoa_kind *sound) {
    const void *list[] = {sound, NULL, &blank, STOA_KIND(Alien), STOA_KIND(f64), STOA_KIND(Terrain), STOA_KIND(asset)};
    return ONE_OF(list, strict ? 4 : 0);
}

STOA_TIMELINE(unreal, .tracks = STOA_TRACKS(STOA_TRACK(Heat.echo, (NAN, NAN), (INFINITY, 1, 999))));
STOA_TIMELINE(unfit, .tracks = STOA_TRACKS(STOA_TRACK(Sprite.tint, (0, -1), (1, 1e99)),
                                           STOA_TRACK(Text.text, (0, 1), (1, 2))));
STOA_CLIP(endless, UINT32_MAX, UINT32_MAX, NAN, 7);
STOA_CLIP(glacial, 0, 2, 1e-320, STOA_LOOP);
STOA_TIMELINE(vast, .repeat = STOA_LOOP,
              .tracks = STOA_TRACKS(STOA_TRACK(Foreign.number, (0, -DBL_MAX), (1e-300, DBL_MAX))));

const stoa_timeline *timeline(bool strict) {
    static const void *const list[] = {
        STOA_REF(flicker), NULL,          &blank, &stranger, STOA_REF(unreal), STOA_REF(unfit), STOA_REF(endless),
        STOA_REF(glacial), STOA_REF(vast)};
    return ONE_OF(list, strict ? 6 : 0);
}

const stoa_view *view(void) {
    static stoa_view made;
    float number = real(ANY);
    made = (stoa_view){.layers = 1, .viewport = {0, 0, number, number}, .rotation = number, .size = {number, number}};
    made.scene = scene_id(LAX);
    return or_null(&made);
}

const stoa_chunk *chunk(void) {
    static const stoa_chunk empty;
    const stoa_chunk *list[] = {at_hand.chunk ? at_hand.chunk : &empty, NULL, &empty};
    return ONE_OF(list, 0);
}

stoa_selection selection(void) {
    static const stoa_selection list[] = {{&heating, NULL},
                                          {NULL, NULL},
                                          {(const void *)&stranger, NULL},
                                          {NULL, STOA_REF(Foreign)},
                                          {&heating, STOA_REF(Pawn)}};
    return ONE_OF(list, 3);
}
