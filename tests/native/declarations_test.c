// Declarations as data: known by their names, and with a user pointer for every callback.
#include "support/editing.h"
#include "support/mail.h"
#include "support/trace.h"

#define NAMED(type, text) (&(type){.name = (char[]){text}})
#define ONLY(type, item) ((const type *[]){item, NULL})

static void note(stoa_world *world) {
    trace("%s", (const char *)stoa_user(world));
}
static void note_entity(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    note(world);
}
static void note_scene(stoa_world *world, stoa_scene_id scene STOA_UNUSED_) {
    note(world);
}
static void note_chunk(stoa_world *world, const stoa_chunk *it STOA_UNUSED_) {
    note(world);
}
static bool note_where(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    note(world);
    return true;
}
static void note_event(stoa_world *world, stoa_heard *it STOA_UNUSED_, const void *payload STOA_UNUSED_) {
    note(world);
}
static void note_actor(stoa_world *world, const stoa_actor *it STOA_UNUSED_) {
    note(world);
}
static void note_coroutine(stoa_world *world, stoa_coroutine_call *it STOA_UNUSED_, void *my STOA_UNUSED_) {
    note(world);
}
static void note_object(stoa_world *world, void *object STOA_UNUSED_) {
    note(world);
}

STOA_EVENT(Ping, (i32, strength));
STOA_CHANNEL(level, u8);
STOA_COMPONENT(Health, (i32, hp, 5));
STOA_COMPONENT(Burning);
STOA_PREFAB(Orc, .open = true, .has = STOA_LIST(Health), .on_mount = note_entity, .user = "prefab");
STOA_BEHAVIOUR(Patrol, .on_mount = note_actor, .user = "behaviour");
STOA_SCENE(Cave, .on_mount = note_scene, .user = "scene");
STOA_ACTION(jump, .controls = {STOA_KEY_SPACE});
STOA_IMAGE(hero, "hero.png");
static const stoa_coroutine script = {.name = "script", .run = note_coroutine, .user = "coroutine"};

// Each callback that it sets off has a pointer of its own, and its own comes back after them.
STOA_COMMAND(run_all, .user = "command") {
    stoa_entity orc = stoa_spawn_entity(world, &(stoa_spawn_desc){.prefab = NAMED(stoa_component, "Orc")});
    stoa_add_behaviour(world, orc, NAMED(stoa_behaviour, "Patrol"), NULL);
    stoa_start_coroutine(world, orc, NAMED(stoa_coroutine, "script"), NULL);
    stoa_load_scene(world, NAMED(stoa_scene, "Cave"), NULL);
    stoa_dispatch(world, NAMED(stoa_event, "Ping"), NULL, (stoa_audience){0});
    note(world);
}

static const stoa_bundle game = {.prefabs = STOA_LIST(Orc),
                                 .components = STOA_LIST(Burning),
                                 .assets = STOA_LIST(hero),
                                 .actions = STOA_LIST(jump),
                                 .commands = STOA_LIST(run_all),
                                 .channels = STOA_LIST(level),
                                 .events = STOA_LIST(Ping),
                                 .behaviours = STOA_LIST(Patrol),
                                 .coroutines = (const stoa_coroutine *const[]){&script, NULL},
                                 .scenes = STOA_LIST(Cave),
                                 .on_start = note,
                                 .user = "game"};

static void every_callback_has_its_descriptors_user_pointer(void) {
    stoa_kind scratch = {.name = "Notes", .form = STOA_FORM_SCRATCH, .size = 1, .destroy = note_object, .user = "kind"};
    stoa_system first = {.name = "first", .query.of = NAMED(stoa_component, "Health"), .run = note_chunk, .user = "1"};
    stoa_system second = {.name = "second", .run = note_chunk, .on_spawn = note_entity, .state = &scratch, .user = "2"};
    stoa_query picky = {
        .all = ONLY(stoa_component, NAMED(stoa_component, "Orc")), .where = note_where, .user = "where"};
    stoa_listener listener = {.event = NAMED(stoa_event, "Ping"), .hear = note_event, .user = "listener"};
    stoa_bundle later = {.systems = (const stoa_system *[]){&first, &second, NULL},
                         .queries = ONLY(stoa_query, &picky),
                         .listeners = ONLY(stoa_listener, &listener)};
    stoa_world *world = open_world(&game);
    CHECK(stoa_declare(world, &later));
    SEND_BARE(world, "run_all");
    stoa_step(world);
    CHECK_EQUAL(stoa_count_rows(world, (stoa_selection){.query = &picky}, 0), 1);
    CHECK(!stoa_user(world));
    close_world(world);
    CHECK_TRACE("game prefab 2 behaviour coroutine scene listener command 1 2 where kind");
}

static void a_name_alone_refers_to_its_declaration(void) {
    stoa_world *world = open_edit(&game);
    stoa_component reused = {.name = "Orc"};
    stoa_entity orc = stoa_spawn_entity(world, &(stoa_spawn_desc){.prefab = &reused});
    CHECK(stoa_prefab_of(world, orc) == STOA_REF(Orc));
    for (int turn = 0; turn < 2; turn++) {
        reused.name = "Burning";
        CHECK(!stoa_has_component(world, orc, &reused));
        CHECK(stoa_add_component(world, orc, &reused, NULL));
        CHECK(stoa_has(world, orc, Burning) && stoa_has_component(world, orc, &reused));
        settle(world);
        stoa_remove_component(world, orc, &reused);
        CHECK(!stoa_has(world, orc, Burning));
        settle(world);
    }
    stoa_write_channel(world, NAMED(stoa_channel, "level"), &(uint8_t){3});
    stoa_read_action(world, NAMED(stoa_action, "jump"));
    CHECK_EQUAL(stoa_asset_id_of(world, NAMED(stoa_asset, "hero")), 1);
    CHECK_SOUND(world);

    CHECK(stoa_find_declaration(world, STOA_SORT_COLUMN, "Health.hp") == STOA_COLUMN(Health.hp));
    CHECK(stoa_find_declaration(world, STOA_SORT_KIND, "i32") == STOA_KIND(i32));
    CHECK(!stoa_find_declaration(world, STOA_SORT_COLUMN, "Health") &&
          !stoa_find_declaration(world, STOA_SORT_EVENT, "Orc"));
    close_edit(world);
}

static void another_layout_under_a_name_is_refused(void) {
    stoa_world *world = open_edit(&game);
    CHECK(!stoa_dispatch(world, &(stoa_event){.name = "Ping", .payload = STOA_KIND(u8)}, NULL, (stoa_audience){0}));
    CHECK_ERROR(world, UNDECLARED, "Ping");
    stoa_bundle twice = {.components = ONLY(stoa_component, NAMED(stoa_component, "Health"))};
    CHECK(!stoa_declare(world, &twice));
    CHECK_ERROR(world, DUPLICATE_NAME, "component named Health");
    close_edit(world);
}

RUN_TESTS(every_callback_has_its_descriptors_user_pointer, a_name_alone_refers_to_its_declaration,
          another_layout_under_a_name_is_refused);
