// Columns that point at something: interned strings, and objects that their entity owns.
#include "core/core.h"
#include "support/editing.h"
#include "support/trace.h"

#include <stdio.h>

static void free_box(stoa_world *world, void *box) {
    trace("freed%d", *(int *)box);
    stoa_release(world, box);
}

static int *new_box(stoa_world *world, int number) {
    int *box = stoa_allocate(world, sizeof *box);
    *box = number;
    return box;
}

STOA_OBJECT(Box, int, free_box);
STOA_COMPONENT(Owner, (Box, box));
STOA_COMPONENT(Label, (string, text, "unnamed"));
STOA_PREFAB(Crate, .has = STOA_LIST(Owner, Label), .open = true);
STOA_STRUCT(Banner, (string, text));
STOA_GAME(.prefabs = STOA_LIST(Crate), .states = STOA_KINDS(Banner));

static stoa_entity spawn_crate(stoa_world *world, int number) {
    return stoa_spawn(world, Crate, .values = STOA_VALUES((Owner.box, new_box(world, number))));
}

static void equal_strings_are_equal_pointers(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity crate = stoa_spawn(world, Crate);
    CHECK(stoa_get(world, crate, Label.text) == stoa_intern(world, "unnamed"));
    char text[] = "gold";
    stoa_set(world, crate, Label.text, text);
    text[0] = 'm';
    CHECK(stoa_pending(world, crate, Label.text) == stoa_intern(world, "gold"));
    stoa_set(world, crate, Label.text, NULL);
    CHECK_TEXT(stoa_pending(world, crate, Label.text), "");
    close_edit(world);
}

static void the_settle_interns_the_strings_of_state(void) {
    stoa_world *world = open_edit(&stoa_game);
    char text[] = "won";
    stoa_state(world, Banner)->text = text;
    settle(world);
    text[0] = 's';
    CHECK(stoa_state(world, Banner)->text == stoa_intern(world, "won"));
    close_edit(world);
}

static void a_string_past_the_limit_is_refused(void) {
    static char text[STOA_MAX_STRING_BYTES + 2];
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity crate = stoa_spawn(world, Crate);
    CHECK(stoa_set(world, crate, Label.text, memset(text, 'a', STOA_MAX_STRING_BYTES)));
    text[STOA_MAX_STRING_BYTES] = 'a';
    CHECK(!stoa_set(world, crate, Label.text, text));
    CHECK_ERROR(world, LIMIT, "65535");
    CHECK_EQUAL(strlen(stoa_pending(world, crate, Label.text)), STOA_MAX_STRING_BYTES);
    close_edit(world);
}

static void strings_are_freed_unless_the_world_or_a_snapshot_holds_them(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity kept = stoa_spawn(world, Crate, .name = "keeper", .values = STOA_VALUES((Label.text, "kept")));
    stoa_entity clock = stoa_spawn(world, Crate, .values = STOA_VALUES((Label.text, "first")));
    stoa_state(world, Banner)->text = "banner";
    take_steps(world, 1);
    const stoa_snapshot *held = NULL;
    newest(world, &held);
    for (int i = 0; i < 10000; i++) {
        char text[32];
        (void)snprintf(text, sizeof text, "second %d", i);
        stoa_set(world, clock, Label.text, text);
        if (i % 100 == 99) take_steps(world, 1);
    }
    CHECK(world->text_count < 1500);
    CHECK(!stoa_text_find(world, "first", 5));
    CHECK_TEXT(stoa_get(world, kept, Label.text), "kept");
    CHECK_TEXT(stoa_name_of(world, kept), "keeper");
    CHECK_TEXT(stoa_state(world, Banner)->text, "banner");
    CHECK_TEXT(stoa_get(world, stoa_spawn(world, Crate), Label.text), "unnamed");
    const char *text = NULL;
    uint32_t column = (uint32_t)stoa_column_index(world, STOA_COLUMN(Label.text));
    CHECK(stoa_snapshot_read(held, clock, column, STOA_KIND(string), (void *)&text));
    CHECK_TEXT(text, "first");
    close_edit(world);
}

static void an_object_is_released_with_its_entity_component_or_world(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity first = spawn_crate(world, 1), second = spawn_crate(world, 2), third = spawn_crate(world, 3);
    stoa_destroy(world, first);
    stoa_remove(world, second, Owner);
    stoa_remove(world, third, Label);
    CHECK_TRACE("");
    settle(world);
    CHECK_TRACE("freed2 freed1");
    CHECK_EQUAL(*stoa_get(world, third, Owner.box), 3);
    close_edit(world);
    CHECK_TRACE("freed3");
}

static void a_replaced_object_lasts_until_the_settle(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity crate = spawn_crate(world, 1);
    stoa_set(world, crate, Owner.box, new_box(world, 2));
    stoa_set(world, crate, Owner.box, new_box(world, 3));
    stoa_set(world, crate, Owner.box, stoa_pending(world, crate, Owner.box));
    CHECK_EQUAL(*stoa_get(world, crate, Owner.box), 1);
    settle(world);
    CHECK_TRACE("freed1 freed2");
    close_edit(world);
    CHECK_TRACE("freed3");
}

static void an_object_that_is_put_back_is_kept(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity crate = spawn_crate(world, 1);
    int *box = stoa_pending(world, crate, Owner.box);
    stoa_set(world, crate, Owner.box, new_box(world, 2));
    stoa_set(world, crate, Owner.box, box);
    settle(world);
    CHECK_TRACE("freed2");
    close_edit(world);
    CHECK_TRACE("freed1");
}

static void an_object_that_never_reached_a_row_is_released(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity bare = stoa_spawn_entity(world, &(stoa_spawn_desc){0});
    stoa_put(world, bare, Owner.box, new_box(world, 1));
    stoa_remove(world, bare, Owner);
    stoa_put(world, bare, Owner.box, new_box(world, 2));
    stoa_destroy(world, bare);
    settle(world);
    CHECK_TRACE("freed2 freed1");
    close_edit(world);
}

static void several_entities_cannot_own_one_object(void) {
    stoa_world *world = open_edit(&stoa_game);
    int box = 0;
    CHECK_EQUAL(stoa_spawn_many(world, 2, NULL, Crate, .values = STOA_VALUES((Owner.box, &box))), 0);
    CHECK_ERROR(world, BAD_ARGUMENT, "Box");
    close_edit(world);
}

RUN_TESTS(equal_strings_are_equal_pointers, the_settle_interns_the_strings_of_state, a_string_past_the_limit_is_refused,
          strings_are_freed_unless_the_world_or_a_snapshot_holds_them,
          an_object_is_released_with_its_entity_component_or_world, a_replaced_object_lasts_until_the_settle,
          an_object_that_is_put_back_is_kept, an_object_that_never_reached_a_row_is_released,
          several_entities_cannot_own_one_object);
