// A world as bytes: loading them in the same build, and refusing those that are wrong.
#include "runtime/saves/format.h"
#include "support/busy_game.h"

#include <stdlib.h>

// A copy that outlives its world.
static stoa_bytes save_after(int steps, uint64_t *hash, uint64_t *future) {
    stoa_world *world = open_world(STOA_REF(busy_game));
    run_for(world, steps);
    stoa_bytes save = stoa_save_world(world);
    CHECK(save.data);
    uint8_t *copy = memcpy(malloc(save.size), save.data, save.size);
    stoa_release(world, (void *)save.data);
    if (hash) *hash = stoa_hash(world);
    if (future) *future = run_for(world, 70);
    close_world(world);
    return (stoa_bytes){copy, save.size};
}

static void reseal(stoa_bytes save) {
    stoa_save_header *header = (stoa_save_header *)save.data;
    header->size = (uint32_t)save.size;
    header->checksum = stoa_save_checksum(save.data + sizeof *header, save.size - sizeof *header);
}

static void a_loaded_world_has_the_same_future_whatever_it_replaced(void) {
    uint64_t hash, future;
    stoa_bytes save = save_after(90, &hash, &future);
    stoa_world *world = open_world(STOA_REF(busy_game));
    const stoa_snapshot *held = NULL;
    // A native game knows a timeline once it has named it.
    run_for(world, 20);
    for (int round = 0; round < 3; round++) {
        newest(world, &held);
        CHECK(stoa_load_world(world, save));
        CHECK_SOUND(world);
        CHECK_EQUAL(stoa_tick(world), 90);
        CHECK(stoa_hash(world) == hash);
        CHECK(run_for(world, 70) == future);
    }
    close_world(world);
    free((void *)save.data);
}

static void a_table_of_many_chunks_keeps_its_rows(void) {
    stoa_world *world = open_edit(STOA_REF(busy_game)), *other = open_world(STOA_REF(busy_game));
    stoa_spawn_entities(world, 9000, NULL, &(stoa_spawn_desc){.prefab = STOA_REF(Ant)});
    stoa_edit_end(world);
    stoa_step(world);
    stoa_bytes save = stoa_save_world(world);
    CHECK(stoa_load_world(other, save));
    stoa_release(world, (void *)save.data);
    CHECK(run_for(world, 2) == run_for(other, 2));
    close_world(world);
    close_world(other);
}

// The table that they leave has only the small chunks of its tail.
static void chunks_that_moved_whole_are_saved_and_restored(void) {
    enum {
        MOVERS = 2 * STOA_CHUNK_ROWS
    };
    static stoa_entity movers[MOVERS];
    const stoa_bundle game = {.components = STOA_LIST(Temper, Wet)};
    const stoa_spawn_desc desc = {.with = STOA_LIST(Temper)};
    stoa_world *world = open_edit(&game), *other = open_world(&game);
    stoa_spawn_entities(world, MOVERS, movers, &desc);
    for (int i = 0; i < 3; i++) stoa_spawn_entities(world, 400, NULL, &desc);
    stoa_edit_end(world);
    stoa_take_checkpoint(world, 0);
    uint64_t before = stoa_hash(world);
    stoa_edit_begin(world);
    stoa_add_many(world, stoa_listed(movers, MOVERS), STOA_REF(Wet), NULL);
    settle(world);
    stoa_set_many(world, STOA_ALL(Wet), STOA_VALUES((Temper.heat, 2)));
    stoa_edit_end(world);
    stoa_bytes save = stoa_save_world(world);
    CHECK(stoa_load_world(other, save) && stoa_hash(other) == stoa_hash(world));
    stoa_release(world, (void *)save.data);
    stoa_restore_checkpoint(world, 0);
    CHECK(stoa_hash(world) == before);
    close_world(world);
    close_world(other);
}

static void a_checkpoint_outlasts_a_load(void) {
    stoa_bytes save = save_after(60, NULL, NULL);
    stoa_world *world = open_world(STOA_REF(busy_game));
    run_for(world, 30);
    stoa_take_checkpoint(world, 0);
    uint64_t future = run_for(world, 30);
    CHECK(stoa_load_world(world, save));
    run_for(world, 5);
    stoa_restore_checkpoint(world, 0);
    CHECK(run_for(world, 30) == future);
    close_world(world);
    free((void *)save.data);
}

static void loading_again_and_again_takes_no_more_memory(void) {
    stoa_bytes save = save_after(60, NULL, NULL);
    stoa_world *world = open_world(STOA_REF(busy_game));
    size_t bytes = 0;
    for (int round = 0; round < 30; round++) {
        CHECK(stoa_load_world(world, save));
        run_for(world, 4);
        if (round == 9) bytes = world->memory_bytes;
    }
    CHECK(world->memory_bytes <= bytes);
    close_world(world);
    free((void *)save.data);
}

static void a_wrong_save_is_refused_and_the_world_is_untouched(void) {
    stoa_bytes save = save_after(50, NULL, NULL);
    uint8_t *bytes = (uint8_t *)save.data;
    stoa_world *world = open_world(STOA_REF(busy_game)), *twin = open_world(STOA_REF(busy_game));
    CHECK(run_for(world, 30) == run_for(twin, 30));
#define CHECK_NO_LOAD(code, mention, ...) \
    (CHECK(!stoa_load_world(world, (stoa_bytes){__VA_ARGS__})), CHECK_ERROR(world, code, mention))
    CHECK_NO_LOAD(BAD_SAVE, "empty", NULL, 0);
    CHECK_NO_LOAD(BAD_SAVE, "does not begin", (const uint8_t *)"{\"level\": 3}", 12);
    CHECK_NO_LOAD(BAD_SAVE, "cut short", bytes, 5);
    CHECK_NO_LOAD(BAD_SAVE, "cut short", bytes, save.size - 1);
    bytes[save.size / 2] ^= 4;
    CHECK_NO_LOAD(BAD_SAVE, "checksum", bytes, save.size);
    bytes[save.size / 2] ^= 4;
    ((stoa_save_header *)bytes)->format++;
    CHECK_NO_LOAD(SAVE_TOO_NEW, "format 2", bytes, save.size);
    ((stoa_save_header *)bytes)->format--;
    bytes[sizeof(stoa_save_header)] = 'B';
    reseal(save);
    CHECK_NO_LOAD(WRONG_GAME, "\"Busy\", and this is \"busy\"", bytes, save.size);
    bytes[sizeof(stoa_save_header)] = 'b';
    bytes[sizeof(stoa_save_header) + sizeof "busy"] = 3;
    reseal(save);
    CHECK_NO_LOAD(SAVE_TOO_NEW, "version 3", bytes, save.size);
    bytes[sizeof(stoa_save_header) + sizeof "busy"] = 0;
    reseal((stoa_bytes){bytes, save.size - 1});
    CHECK_NO_LOAD(BAD_SAVE, "malformed", bytes, save.size - 1);
    CHECK(run_for(world, 40) == run_for(twin, 40));
    close_world(world);
    close_world(twin);
    free(bytes);
}

static void a_save_that_does_not_fit_the_cap_is_refused(void) {
    stoa_world *large = open_edit(STOA_REF(busy_game)), *twin = open_world(STOA_REF(busy_game));
    stoa_spawn_entities(large, 30000, NULL, &(stoa_spawn_desc){.prefab = STOA_REF(Ant)});
    stoa_edit_end(large);
    stoa_bytes save = stoa_save_world(large);
    stoa_world *world =
        stoa_world_create(&(stoa_world_desc){.game = STOA_REF(busy_game), .seed = 1, .memory_limit = 5 << 20}, NULL);
    CHECK(run_for(world, 30) == run_for(twin, 30));
    CHECK_NO_LOAD(OUT_OF_MEMORY, "", save.data, save.size);
    CHECK(run_for(world, 30) == run_for(twin, 30));
    stoa_release(large, (void *)save.data);
    close_world(large);
    close_world(world);
    close_world(twin);
}

STOA_OBJECT(Secret, int, free_trail);
STOA_PREFAB(Vault, (Secret, secret));

static void an_object_with_no_save_function_is_never_lost_quietly(void) {
    const stoa_bundle game = {.prefabs = STOA_LIST(Vault)};
    stoa_world *world = open_edit(&game);
    stoa_set(world, stoa_spawn(world, Vault), Vault.secret, stoa_allocate(world, sizeof(int)));
    stoa_edit_end(world);
    CHECK(!stoa_save_world(world).data);
    CHECK_ERROR(world, NOT_SAVEABLE, "Secret");
    close_world(world);
}

// The checksum is mended, so each change reaches the reader. STOA_FUZZ_ROUNDS makes it a long run.
static void a_changed_save_is_refused_whole_or_gives_a_sound_world(void) {
    stoa_bytes save = save_after(14, NULL, NULL);
    uint8_t *bytes = malloc(save.size);
    stoa_world *world = open_world(STOA_REF(busy_game));
    const char *asked = getenv("STOA_FUZZ_ROUNDS");
    uint32_t dice = 1, loads = 0, rounds = asked ? (uint32_t)strtoul(asked, NULL, 10) : 1500;
    for (uint32_t round = 0; round < rounds; round++) {
        memcpy(bytes, save.data, save.size);
        size_t size = save.size;
        for (uint32_t changes = 1 + round % 3; changes; changes--) {
            dice = dice * 1664525 + 1013904223;
            size_t at = sizeof(stoa_save_header) + (dice >> 8) % (size - sizeof(stoa_save_header));
            dice = dice * 1664525 + 1013904223;
            const uint8_t choices[] = {0, 1, 255, bytes[at] + 1, bytes[at] - 1, (uint8_t)(dice >> 16), bytes[at] ^ 128};
            if (dice >> 29 < sizeof choices) {
                bytes[at] = choices[dice >> 29];
            } else {
                memmove(bytes + at, bytes + at + 1, --size - at);
            }
        }
        reseal((stoa_bytes){bytes, size});
        uint64_t before = stoa_hash(world);
        if (stoa_load_world(world, (stoa_bytes){bytes, size})) {
            loads++;
            CHECK(!stoa_audit(world));
            stoa_step(world);
            (void)stoa_take_error(world);
        } else {
            CHECK(stoa_take_error(world).code && stoa_hash(world) == before);
        }
        CHECK_SOUND(world);
    }
    CHECK(loads > rounds / 10 && loads < rounds * 9 / 10);
    close_world(world);
    free(bytes);
    free((void *)save.data);
}

RUN_TESTS(a_loaded_world_has_the_same_future_whatever_it_replaced, a_table_of_many_chunks_keeps_its_rows,
          chunks_that_moved_whole_are_saved_and_restored, a_checkpoint_outlasts_a_load,
          loading_again_and_again_takes_no_more_memory, a_wrong_save_is_refused_and_the_world_is_untouched,
          a_save_that_does_not_fit_the_cap_is_refused, an_object_with_no_save_function_is_never_lost_quietly,
          a_changed_save_is_refused_whole_or_gives_a_sound_world);
