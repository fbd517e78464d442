#include "stoa/2d.h"
#include "support/mail.h"

// Each event adds its letter and the card's, as in "+a" for an enter.
typedef struct Diary {
    char text[128];
    stoa_vec2 point;
} Diary;
STOA_SCRATCH(Diary, NULL);

STOA_COMPONENT(Face, (u8, letter), (bool, solid));

static void note(stoa_world *world, stoa_heard *it, char mark, float x, float y) {
    Diary *diary = stoa_state(world, Diary);
    size_t length = strlen(diary->text);
    memcpy(diary->text + length, (char[]){mark, (char)stoa_get(world, it->self, Face.letter), 0}, 3);
    diary->point = (stoa_vec2){x, y};
    it->stop = stoa_get(world, it->self, Face.solid);
}

STOA_LISTENER(on_enter, PointerEnter) {
    note(world, it, '+', event->x, event->y);
}
STOA_LISTENER(on_hover, PointerHover) {
    note(world, it, '~', event->x, event->y);
}
STOA_LISTENER(on_exit_card, PointerExit) {
    note(world, it, '-', event->x, event->y);
}
STOA_LISTENER(on_press, PointerPress) {
    note(world, it, 'v', event->x, event->y);
}
STOA_LISTENER(on_release, PointerRelease) {
    note(world, it, event->inside ? '^' : '/', event->x, event->y);
}

STOA_PREFAB(Card, .has = STOA_LIST(Sprite, Pickable, Face),
            .listeners = STOA_LIST(on_enter, on_hover, on_exit_card, on_press, on_release));
STOA_PREFAB(Eye, .has = STOA_LIST(Camera));

static const stoa_bundle game = {
    .bundles = STOA_LIST(stoa_2d, stoa_picking), .states = STOA_KINDS(Diary), .prefabs = STOA_LIST(Card, Eye)};

static void point_at(stoa_world *world, float x, float y) {
    send_input(world, "stoaPointer", &(stoa_vec2){x, y}, sizeof(stoa_vec2));
    set_control(world, STOA_POINTER_OVER, 1);
}

static const char *step(stoa_world *world) {
    stoa_state(world, Diary)->text[0] = 0;
    stoa_step(world);
    return stoa_state(world, Diary)->text;
}

// Cards a, b and c, from the top down, all at the origin of a canvas of 200 by 200.
static stoa_world *deal(stoa_entity cards[3]) {
    stoa_world *world = open_world(&game);
    send_input(world, "stoaViewSize", (float[]){200, 200, 1}, sizeof(float[3]));
    stoa_edit_begin(world);
    for (int i = 1; i <= 3; i++) {
        cards[i % 3] = stoa_spawn(
            world, Card, .values = STOA_VALUES((Face.letter, (uint8_t)('a' + i % 3)), (Sprite.z, (float)-(i % 3))));
    }
    stoa_edit_end(world);
    CHECK_TEXT(step(world), "");
    return world;
}

static void events_go_down_from_the_top_until_stopped(void) {
    stoa_entity cards[3];
    stoa_world *world = deal(cards);
    point_at(world, 0.5f, 0.5f);
    CHECK_TEXT(step(world), "+a~a+b~b+c~c");
    stoa_edit_begin(world);
    stoa_set(world, cards[1], Face.solid, true);
    stoa_edit_end(world);
    set_control(world, STOA_POINTER_PRIMARY, 1);
    set_control(world, STOA_POINTER_PRIMARY, 0);
    CHECK_TEXT(step(world), "~a~b-cvavb^a^b");
    set_control(world, STOA_POINTER_OVER, 0);
    CHECK_TEXT(step(world), "-a-b");
    close_world(world);
}

static void a_release_follows_its_press_off_the_entity(void) {
    stoa_entity cards[3];
    stoa_world *world = deal(cards);
    point_at(world, 0.5f, 0.5f);
    set_control(world, STOA_POINTER_PRIMARY, 1);
    point_at(world, 0.75f, 0.5f);
    CHECK_TEXT(step(world), "vavbvc");
    set_control(world, STOA_POINTER_PRIMARY, 0);
    CHECK_TEXT(step(world), "/a/b/c");
    CHECK_NEAR(stoa_state(world, Diary)->point.x, 50, 1e-3);
    close_world(world);
}

static void one_that_is_destroyed_hidden_or_disabled_exits_once(void) {
    stoa_entity cards[3];
    stoa_world *world = deal(cards);
    point_at(world, 0.5f, 0.5f);
    step(world);
    stoa_edit_begin(world);
    stoa_destroy(world, cards[0]);
    stoa_set(world, cards[1], Sprite.visible, false);
    stoa_set(world, cards[2], Pickable.enabled, false);
    stoa_edit_end(world);
    CHECK_TEXT(stoa_state(world, Diary)->text, "+a~a+b~b+c~c-a");
    CHECK_TEXT(step(world), "-b-c");
    CHECK_TEXT(step(world), "");
    close_world(world);
}

static void each_view_picks_through_its_own_camera(void) {
    stoa_entity cards[3];
    stoa_world *world = deal(cards);
    stoa_edit_begin(world);
    stoa_set(world, cards[2], Transform.x, 1000);
    stoa_set(world, cards[2], Pickable.margin, 30);
    stoa_spawn(world, Eye);
    stoa_entity inset = stoa_spawn(
        world, Eye,
        .values = STOA_VALUES((Transform.x, 1000), (Camera.order, 1), (Camera.viewport, {0.5f, 0, 0.5f, 1})));
    stoa_edit_end(world);
    step(world);
    stoa_pick_hit hits[STOA_MAX_PICKS];
    CHECK_EQUAL(stoa_pick_all(world, (stoa_vec2){0.48f, 0.5f}, hits), 2);
    CHECK(hits[0].entity == cards[0] && hits[1].entity == cards[1]);
    stoa_pick_hit hit = stoa_pick_at(world, (stoa_vec2){0.875f, 0.5f});
    CHECK(hit.entity == cards[2] && hit.camera == inset);
    CHECK_NEAR(hit.point.x, 1025, 1e-2);
    CHECK_EQUAL(stoa_pick_at(world, (stoa_vec2){0.52f, 0.5f}).entity, 0);

    stoa_edit_begin(world);
    stoa_set(world, inset, Camera.overlay, true);
    stoa_edit_end(world);
    CHECK(stoa_pick_at(world, (stoa_vec2){0.52f, 0.5f}).entity == cards[0]);
    close_world(world);
}

static void a_deep_pile_gives_its_top(void) {
    stoa_entity cards[3];
    stoa_world *world = deal(cards);
    stoa_edit_begin(world);
    for (int i = 0; i < 41; i++) stoa_spawn(world, Card, .values = STOA_VALUES((Sprite.z, (float)(i * 7 % 41))));
    stoa_edit_end(world);
    step(world);
    stoa_pick_hit hits[STOA_MAX_PICKS];
    CHECK_EQUAL(stoa_pick_all(world, (stoa_vec2){0.5f, 0.5f}, hits), STOA_MAX_PICKS);
    for (int i = 0; i < STOA_MAX_PICKS; i++) CHECK_NEAR(stoa_get(world, hits[i].entity, Sprite.z), 40 - i, 0);
    close_world(world);
}

RUN_TESTS(events_go_down_from_the_top_until_stopped, a_release_follows_its_press_off_the_entity,
          one_that_is_destroyed_hidden_or_disabled_exits_once, each_view_picks_through_its_own_camera,
          a_deep_pile_gives_its_top);
