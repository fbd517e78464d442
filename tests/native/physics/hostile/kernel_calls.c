// Every call of the kernel. tests/web/hostile-calls.test.js fails if one is missing here or in layer_calls.c.
#include "hostile.h"

#include <stdlib.h>

// The compiler would refuse a null format that it could see.
static const char *format(void) {
    return or_null("%s");
}

static stoa_entity step_cursor(stoa_world *world) {
    stoa_cursor cursor = stoa_cursor_begin(world, selection(), scene_id(LAX));
    return stoa_cursor_next(world, or_null(&cursor));
}

static stoa_entity step_pairs(stoa_world *world) {
    stoa_pair_cursor cursor =
        stoa_pairs_begin(world, entity(LAX), component(STRICT, STOA_REF(Likes)), (stoa_direction)whole());
    return stoa_pairs_next(world, or_null(&cursor));
}

static stoa_entity_set entity_set(void) {
    static stoa_entity list[2];
    list[0] = entity(LAX);
    list[1] = at_hand.bare;
    stoa_entity_set sets[] = {stoa_listed(or_null(list), 2), {.selection = selection(), .scene = scene_id(LAX)}};
    return sets[whole() % 2];
}

bool call_entities(stoa_world *world, uint32_t which) {
    CALL(stoa_spawn_entity(world, spawn_desc(STRICT)))
    CALL(stoa_spawn_entities(world, whole(), NULL, &(stoa_spawn_desc){.prefab = component(LAX, STOA_REF(Pawn))}))
    CALL(stoa_spawn_entities(world, 2, room(), spawn_desc(STRICT)))
    CALL(stoa_spawn_from_template(world, text("Crate"), spawn_desc(STRICT)))
    CALL(stoa_destroy(world, entity(LAX)))
    CALL(stoa_alive(world, entity(LAX)))
    CALL(stoa_prefab_of(world, entity(STRICT)))
    CALL(stoa_has_component(world, entity(LAX), component(LAX, STOA_REF(Heat))))
    CALL(stoa_add_component(world, entity(STRICT), component(STRICT, STOA_REF(Heat)), values()))
    CALL(stoa_remove_component(world, entity(STRICT), component(STRICT, STOA_REF(Joint))))
    CALL(stoa_destroy_many(world, whole() ? entity_set() : STOA_ALL(Pawn)))
    CALL(stoa_add_many(world, entity_set(), component(STRICT, STOA_REF(Heat)), values()))
    CALL(stoa_remove_many(world, entity_set(), component(STRICT, STOA_REF(Heat))))
    CALL(stoa_set_many(world, entity_set(), values()))
    CALL(stoa_listed(room(), whole()))
    CALL(stoa_get_cell(world, entity(STRICT), column(STRICT), room()))
    CALL(stoa_pending_cell(world, entity(STRICT), column(STRICT), room()))
    CALL(stoa_try_cell(world, entity(LAX), column(LAX), room()))
    CALL(stoa_get_cell(world, at_hand.hero, column(STRICT), NULL))
    CALL(*(char *)stoa_update_cell(world, entity(STRICT), column(STRICT)) = 0)
    CALL(stoa_set_cell(world, entity(STRICT), column(STRICT), value()))
    CALL(stoa_put_cell(world, entity(STRICT), column(STRICT), value()))
    CALL(stoa_set(world, entity(STRICT), Text.text, text("word")))
    CALL(stoa_instance_column(component(LAX, NULL), column(LAX)))
    CALL(stoa_current_component(world))
    CALL(stoa_attach(world, entity(STRICT), at_hand.bare))
    CALL(stoa_attach(world, at_hand.child, entity(STRICT)))
    CALL(stoa_detach(world, entity(STRICT)))
    CALL(stoa_parent_of(world, entity(STRICT)))
    CALL(stoa_depth_of(world, entity(STRICT)))
    CALL(stoa_first_child(world, entity(STRICT)))
    CALL(stoa_next_sibling(world, entity(STRICT)))
    CALL(stoa_add_pair(world, entity(STRICT), component(STRICT, STOA_REF(Likes)), at_hand.bare, values()))
    CALL(stoa_add_pair(world, at_hand.child, STOA_REF(Likes), entity(STRICT), NULL))
    CALL(stoa_remove_pair(world, entity(LAX), component(STRICT, STOA_REF(Likes)), entity(LAX)))
    CALL(stoa_find_pair(world, entity(LAX), component(STRICT, STOA_REF(Likes)), entity(LAX)))
    CALL(stoa_first_related(world, entity(LAX), component(STRICT, STOA_REF(Likes)), (stoa_direction)whole()))
    CALL(step_pairs(world))
    CALL(stoa_set_name(world, entity(STRICT), text("hero")))
    CALL(strlen(stoa_name_of(world, entity(STRICT))))
    CALL(stoa_find(world, scene_id(LAX), text("hero")))
    CALL(stoa_find_path(world, entity(STRICT), text("hero")))
    CALL(stoa_add_behaviour(world, entity(STRICT), descriptor(STRICT, STOA_REF(Pacing)), value()))
    CALL(stoa_behaviour_of(world, entity(LAX), descriptor(LAX, STOA_REF(Pacing))))
    CALL(stoa_remove_behaviour(world, entity(STRICT), descriptor(LAX, STOA_REF(Pacing))))
    CALL(stoa_walk(world, descriptor(STRICT, &heating), scene_id(LAX), NULL))
    CALL(stoa_count_rows(world, selection(), scene_id(LAX)))
    CALL(stoa_first_entity(world, selection(), scene_id(LAX)))
    CALL(step_cursor(world))
    CALL(stoa_changed_since(chunk(), column(LAX), long_whole()))
    CALL(stoa_stamp(world))
    return false;
}

static stoa_audience audience(void) {
    stoa_audience to = {.entity = entity(LAX)};
    to.scene = scene_id(LAX);
    to.component = component(LAX, NULL);
    return to;
}

static stoa_coroutine_call *waiter(void) {
    static stoa_coroutine_call forged;
    forged = (stoa_coroutine_call){.id = long_whole(), .owner = entity(LAX)};
    return or_null(at_hand.coroutine && trial.position % 2 ? at_hand.coroutine : &forged);
}

static const stoa_bundle *bad_bundle(void) {
    static const void *const nothing[64];
    static const void *const list[] = {nothing, NULL};
    static const stoa_bundle bundles[] = {
        {.kinds = (const void *)list},      {.states = (const void *)list},     {.assets = (const void *)list},
        {.components = (const void *)list}, {.systems = (const void *)list},    {.actions = (const void *)list},
        {.commands = (const void *)list},   {.channels = (const void *)list},   {.events = (const void *)list},
        {.listeners = (const void *)list},  {.behaviours = (const void *)list}, {.coroutines = (const void *)list},
        {.scenes = (const void *)list}};
    static uint32_t next;
    whole();
    return or_null(&bundles[next++ % (sizeof bundles / sizeof *bundles)]);
}

bool call_game(stoa_world *world, uint32_t which) {
    CALL(stoa_asset_id_of(world, descriptor(STRICT, STOA_REF(sheet))))
    CALL(stoa_asset_declaration(world, whole()))
    CALL(stoa_asset_status_of(world, whole()))
    CALL(stoa_asset_size(world, whole()))
    CALL(stoa_asset_frame_count(world, whole()))
    CALL(stoa_asset_frame(world, whole(), whole()))
    CALL(stoa_asset_clip(world, whole(), text("walk")))
    CALL(stoa_asset_find_frame(world, whole(), text("key")))
    CALL(stoa_preload_scene(world, descriptor(STRICT, STOA_REF(Cave)), whole()))
    CALL(stoa_scene_progress(world, descriptor(STRICT, STOA_REF(Cave))))
    CALL(stoa_start_coroutine(world, entity(STRICT), descriptor(STRICT, &idling), value()))
    CALL(stoa_coroutine_running(world, long_whole()))
    CALL(stoa_wait_seconds(world, waiter(), real(ANY)))
    CALL(stoa_wait_for(world, waiter(), descriptor(LAX, NULL), value()))
    CALL(stoa_stop_coroutine(world, long_whole()))
    CALL(strlen(stoa_code_name((stoa_code)whole())))
    CALL(stoa_take_error(world))
    CALL(stoa_raise(world, (stoa_code)(whole() + 1), format(), text("cause") ? "cause" : ""))
    CALL(stoa_log(world, format(), "line"))
    CALL(stoa_refuse(world, format(), "no"))
    CALL(stoa_reply_with(world, kind(STRICT, STOA_KIND(Mood)), value()))
    CALL(stoa_write_channel(world, descriptor(STRICT, STOA_REF(temper)), value()))
    CALL(stoa_dispatch(world, descriptor(STRICT, STOA_REF(Hit)), value(), audience()))
    CALL(stoa_read_action(world, descriptor(STRICT, STOA_REF(jump))))
    CALL(stoa_canvas_size(world))
    CALL(stoa_fill_default(kind(LAX, STOA_KIND(Stats)), room()))
    CALL(strlen(stoa_intern(world, text("word"))))
    CALL(CHECK(stoa_table_row(world, kind(STRICT, STOA_KIND(Weapon)), whole())))
    CALL(stoa_table_add(world, kind(STRICT, STOA_KIND(Weapon)), text("axe"), value()))
    CALL(stoa_table_find(world, kind(STRICT, STOA_KIND(Weapon)), text("axe")))
    CALL(stoa_random_bits(world))
    CALL(stoa_random_below(world, whole()))
    CALL(stoa_random(world))
    CALL(stoa_random_between(world, real(ANY), real(ANY)))
    CALL(CHECK(stoa_state_in(world, kind(STRICT, STOA_KIND(Score)), scene_id(STRICT))))
    CALL(stoa_find_scene(world, text("Cave")))
    CALL(stoa_find_declaration(world, (stoa_sort)whole(), text("Cave")))
    CALL(stoa_find_declaration(world, STOA_SORT_COLUMN, text("Cave")) == stoa_user(world))
    CALL(stoa_load_scene(world, descriptor(STRICT, STOA_REF(Cave)), value()))
    CALL(stoa_pause_scene(world, scene_id(STRICT), true))
    CALL(stoa_unload_scene(world, scene_id(LAX)))
    CALL(stoa_scene_paused(world, scene_id(LAX)))
    CALL(stoa_scene_time(world, scene_id(LAX)))
    CALL(stoa_clock_of(world, entity(LAX)))
    CALL(stoa_scene_loaded(world, scene_id(LAX)))
    CALL(stoa_scene_mounted(world, scene_id(LAX)))
    CALL(stoa_next_scene(world, scene_id(LAX)))
    CALL(stoa_scene_declaration(world, scene_id(STRICT)))
    CALL(stoa_scene_of(world, entity(STRICT)))
    CALL(stoa_current_scene(world))
    CALL(stoa_enable_system(world, text("behaviours"), true))
    CALL(stoa_reset_changes(world, text("behaviours")))
    CALL(stoa_set_profiling(world, whole()))
    CALL(stoa_buffer(world, text("bytes"), byte_count()))
    CALL(stoa_tick(world) + stoa_time(world) + stoa_dt(world))
    CALL(stoa_release(world, stoa_allocate(world, byte_count())))
    CALL(stoa_declare(world, bad_bundle()))
    return false;
}

static void idle(stoa_world *world STOA_UNUSED_, uint32_t index STOA_UNUSED_, void *state STOA_UNUSED_) {
}

static void gather(stoa_world *world) {
    static double first[STOA_CHUNK_ROWS], second[STOA_CHUNK_ROWS];
    stoa_gather_inherited(world, chunk(), whole() - 1, whole(), columns(), or_null((void *[]){first, second}));
}

static void gather_ancestors(stoa_world *world) {
    static stoa_entity ancestors[STOA_CHUNK_ROWS];
    stoa_gather_ancestors(world, chunk(), component(STRICT, STOA_REF(Heat)), or_null(ancestors));
}

bool call_layers(stoa_world *world, uint32_t which) {
    CALL(stoa_may_change(world, text("act")))
    CALL(stoa_require_serial(world, text("act")))
    CALL(stoa_has_state(world, kind(LAX, STOA_KIND(Score))))
    CALL(stoa_mention_of(world, entity(LAX)))
    CALL(stoa_charge(world, byte_count()))
    CALL(stoa_refund(world, byte_count()))
    CALL(stoa_peek(chunk(), column(LAX)))
    CALL(stoa_share_column(world, chunk(), column(STRICT), column(STRICT), (stoa_access)whole()))
    CALL(gather(world))
    CALL(gather_ancestors(world))
    CALL(stoa_inherited_changed_since(world, chunk(), columns(), long_whole()))
    CALL(stoa_listeners_of(world, descriptor(LAX, STOA_REF(Hit))))
    CALL(stoa_entity_hears(world, entity(LAX), descriptor(LAX, STOA_REF(Hit))))
    CALL(stoa_post_event(world, descriptor(STRICT, STOA_REF(Hit)), value()))
    CALL(stoa_last_buffer(world, text("bytes"), room()))
    CALL(stoa_spread(world, whole(), NULL, NULL))
    CALL(stoa_spread(world, whole() % 3, idle, room()))
    return false;
}

static void create_world(void) {
    const stoa_bundle game = {.steps_per_second = whole(), .max_steps = whole()};
    stoa_world_desc desc = {.game = &game, .seed = long_whole(), .memory_limit = whole() - 1};
    if (!or_null("")) desc.allocator.allocate = (void *(*)(void *, size_t))(void (*)(void))abort;
    stoa_error error = {0}, *wanted = or_null(&error);
    stoa_world *world = stoa_world_create(or_null(&desc), wanted);
    CHECK(!wanted || !world == (error.code != STOA_OK));
    if (world) stoa_advance(world, 9e8);
    stoa_world_destroy(world);
}

static void read_link(stoa_world *world) {
    stoa_link *link = stoa_world_link(world);
    const char *middle = link->middle;
    const stoa_snapshot *newest = middle ? (const void *)(middle - (uintptr_t)middle % 2) : NULL;
    uint32_t index = (uint32_t)stoa_column_index(world, column(LAX));
    stoa_snapshot_read(or_null(newest), entity(LAX), index, kind(LAX, STOA_KIND(f32)), room());
    CHECK(!stoa_snapshot_retain_kept(link, or_null(newest), whole()));
    stoa_snapshot_retain(NULL);
    stoa_snapshot_release(or_null(newest));
    CHECK(!newest || !newest->retained);
}

bool call_host(stoa_world *world, uint32_t which) {
    CALL(stoa_take_checkpoint(world, whole() % 2))
    CALL(stoa_restore_checkpoint(world, whole()))
    CALL(stoa_release_checkpoint(world, whole()))
    CALL(stoa_save_bytes(world, value(), byte_count()))
    CALL(stoa_release(world, (void *)stoa_save_world(world).data))
    CALL(stoa_load_world(world, (stoa_bytes){value(), whole() % 32}))
    CALL(stoa_save_slot(world, text("one")))
    CALL(stoa_load_slot(world, text("one")))
    CALL(stoa_delete_slot(world, text("one")))
    CALL(stoa_has_slot(world, text("one")))
    CALL(stoa_slot_name(world, whole()))
    CALL(stoa_setting(world, text("best"), text("0")))
    CALL(stoa_set_setting(world, text("best"), text("9")))
    CALL(at_hand.may_close ? create_world() : stoa_world_destroy(world))
    CALL(stoa_world_start(world))
    CALL(stoa_wants_threads(world))
    CALL(stoa_advance(world, real(ANY)))
    CALL(stoa_suspend(world, false))
    CALL(stoa_step(world))
    CALL(stoa_edit_begin(world), stoa_edit_end(world))
    CALL(stoa_halted(world))
    CALL(stoa_hash(world))
    CALL(CHECK(!stoa_audit(world)))
    CALL(stoa_describe(world))
    CALL(stoa_command_topic(world, text("stoaPause")))
    CALL(read_link(world))
    return false;
}
