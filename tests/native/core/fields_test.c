// Every kind of column: its defaults, its storage and its checks.
#include "support/editing.h"
#include "support/trace.h"

STOA_COMPONENT(Numbers, (u8, a, 255), (u16, b, 65535), (u32, c, UINT32_MAX), (u64, d, UINT64_MAX), (i8, e, -128),
               (i16, f, -32768), (i32, g, INT32_MIN), (i64, h, INT64_MIN), (f32, i, 0.5f), (f64, j, 1e300),
               (color, tint, 0x11223344), (entity, link), (i32, plain));
STOA_ENUM(Side, left, right);
STOA_ENUM(Mood, idle, chase, flee);
STOA_ENUM(Day, mon, tue, wed, thu, fri);
STOA_ENUM(Letter, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q);
STOA_COMPONENT(Bits, (bool, flag), (bool, on, true), (u1, one), (u2, two), (u4, four, 9), (i1, minus, -1), (i2, small),
               (i4, nibble, -8), (Mood, mood, Mood_flee));
STOA_RANGE(Percent, u8, 10, 100);
STOA_NULLABLE(Limit, f32);
STOA_ARRAY(Path, f32, 3);
STOA_ARRAY_OF(Weights, i32, 3, 7);
STOA_ARRAY(Limits, Limit, 2);
STOA_STRUCT(Stats, (i32, damage, 2), (string, verb));
STOA_TABLE(Weapon, Stats, (sword, .damage = 3, .verb = "cut"), (bow, .damage = 1, .verb = "shoot"));
STOA_COMPONENT(Gear, (Percent, charge), (Limit, cap), (Limit, speed, STOA_SOME(2)), (Path, zeros),
               (Path, stops, {1, 2, 3}), (Weights, weights), (Limits, limits, {STOA_NONE, STOA_SOME(5)}),
               (Stats, stats), (Weapon, weapon, Weapon_bow));
STOA_COMPONENT(Marked);
STOA_PREFAB(Thing, .has = STOA_LIST(Numbers, Bits, Gear, Marked));

static void mount_look(stoa_world *world, stoa_entity entity) {
    (void)entity;
    trace("%s", stoa_current_component(world)->name);
}
STOA_COMPONENT(Look, (i32, size, 1), .on_mount = mount_look);
STOA_INSTANCE(Shadow, Look);
STOA_INSTANCE(Halo, Look);
STOA_PREFAB(Angel, .has = STOA_LIST(Look, Shadow, Halo), .values = STOA_VALUES((Shadow.size, 2), (Halo.size, 3)));

STOA_PASS(grow_looks, Look, (update, Look, size), .each_instance = true) {
    trace("%s=%d", it.instance->name, size[0]);
    size[0] *= 10;
}

STOA_PASS(list_flags, Bits, (read, Bits, flag)) {
    STOA_EACH_FLAG(row, flag, it.count) trace("%u", row);
}

STOA_PASS(negate_nibbles, Bits, (update, Bits, nibble), (read, Bits, mood)) {
    for (uint32_t i = 0; i < it.count; i++) {
        CHECK_EQUAL(stoa_bits_get(mood, i), Mood_flee);
        stoa_bits_set(nibble, i, -1 - stoa_bits_get(nibble, i));
    }
}

STOA_GAME(.prefabs = STOA_LIST(Thing, Angel), .queries = STOA_LIST(grow_looks, list_flags, negate_nibbles));

static void numbers_start_with_their_defaults(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity thing = stoa_spawn(world, Thing);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.a), 255);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.b), 65535);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.c), UINT32_MAX);
    CHECK(stoa_get(world, thing, Numbers.d) == UINT64_MAX);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.e), -128);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.f), -32768);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.g), INT32_MIN);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.h), INT64_MIN);
    CHECK(stoa_get(world, thing, Numbers.i) == 0.5f);
    CHECK(stoa_get(world, thing, Numbers.j) == 1e300);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.tint), 0x11223344);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.link), 0);
    CHECK_EQUAL(stoa_get(world, thing, Numbers.plain), 0);
    CHECK(stoa_has(world, thing, Marked));
    close_edit(world);
}

static void packed_values_leave_their_neighbours_alone(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity things[200];
    stoa_spawn_many(world, 200, things, Thing);
    for (int i = 0; i < 200; i++) {
        stoa_set(world, things[i], Bits.flag, i % 3 == 0);
        stoa_set(world, things[i], Bits.one, i % 2);
        stoa_set(world, things[i], Bits.two, i % 4);
        stoa_set(world, things[i], Bits.small, i % 4 - 2);
        stoa_set(world, things[i], Bits.nibble, i % 16 - 8);
    }
    for (int i = 0; i < 200; i += 7) stoa_destroy(world, things[i]);
    settle(world);
    for (int i = 0; i < 200; i++) {
        if (i % 7 == 0) continue;
        CHECK_EQUAL(stoa_get(world, things[i], Bits.flag), i % 3 == 0);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.one), i % 2);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.two), i % 4);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.small), i % 4 - 2);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.nibble), i % 16 - 8);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.on), true);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.four), 9);
        CHECK_EQUAL(stoa_get(world, things[i], Bits.minus), -1);
    }
    close_edit(world);
}

static void enums_take_the_narrowest_width(void) {
    CHECK_EQUAL(STOA_KIND(Side)->bits, 1);
    CHECK_EQUAL(STOA_KIND(Mood)->bits, 2);
    CHECK_EQUAL(STOA_KIND(Day)->bits, 4);
    CHECK_EQUAL(STOA_KIND(Letter)->bits, 0);
    CHECK_EQUAL(STOA_KIND(Letter)->size, 1);
    CHECK_TEXT(STOA_KIND(Mood)->names[Mood_chase], "chase");
}

static void walks_read_and_write_packed_words(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity things[40];
    stoa_spawn_many(world, 40, things, Thing);
    for (int i = 0; i < 40; i++) stoa_set(world, things[i], Bits.nibble, i % 16 - 8);
    settle(world);
    stoa_run(world, negate_nibbles, NULL);
    for (int i = 0; i < 40; i++) CHECK_EQUAL(stoa_pending(world, things[i], Bits.nibble), 7 - i % 16);
    close_edit(world);
}

static void a_flag_walk_meets_only_set_rows_that_exist(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity things[300];
    stoa_spawn_many(world, 300, things, Thing);
    const int flagged[] = {0, 63, 64, 257, 299};
    for (int i = 0; i < 5; i++) stoa_set(world, things[flagged[i]], Bits.flag, true);
    settle(world);
    stoa_run(world, list_flags, NULL);
    CHECK_TRACE("0 63 64 257 299");
    stoa_destroy(world, things[299]);
    settle(world);
    stoa_run(world, list_flags, NULL);
    CHECK_TRACE("0 63 64 257");
    close_edit(world);
}

static void values_that_do_not_fit_change_nothing(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity thing = stoa_spawn(world, Thing);
    CHECK(!stoa_set(world, thing, Bits.four, 16));
    CHECK_ERROR(world, BAD_ARGUMENT, "Bits.four");
    CHECK(!stoa_set(world, thing, Bits.nibble, 8));
    CHECK_ERROR(world, BAD_ARGUMENT, "Bits.nibble");
    CHECK(!stoa_set(world, thing, Bits.mood, 3));
    CHECK_ERROR(world, BAD_ARGUMENT, "Bits.mood");
    CHECK(!stoa_set(world, thing, Gear.charge, 101));
    CHECK_ERROR(world, BAD_ARGUMENT, "Gear.charge");
    CHECK(!stoa_set(world, thing, Gear.weapon, 2));
    CHECK_ERROR(world, BAD_ARGUMENT, "Gear.weapon");
    CHECK(!stoa_spawn(world, Thing, .values = STOA_VALUES((Gear.charge, 9))));
    CHECK_ERROR(world, BAD_ARGUMENT, "Gear.charge");
    CHECK_EQUAL(stoa_pending(world, thing, Bits.four), 9);
    CHECK_EQUAL(stoa_pending(world, thing, Gear.charge), 10);
    CHECK(stoa_set(world, thing, Gear.charge, 100));
    close_edit(world);
}

static void null_reads_back_as_null_and_not_as_the_default(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity thing = stoa_spawn(world, Thing);
    CHECK(!stoa_get(world, thing, Gear.cap).present);
    CHECK(stoa_get(world, thing, Gear.speed).present && stoa_get(world, thing, Gear.speed).value == 2);
    stoa_set(world, thing, Gear.speed, STOA_NONE);
    stoa_set(world, thing, Gear.cap, STOA_SOME(0));
    settle(world);
    CHECK(!stoa_get(world, thing, Gear.speed).present);
    CHECK(stoa_get(world, thing, Gear.cap).present);
    close_edit(world);
}

static void arrays_have_one_default_or_one_for_each_element(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity thing = stoa_spawn(world, Thing);
    for (int i = 0; i < 3; i++) {
        CHECK_EQUAL(stoa_get(world, thing, Gear.zeros)[i], 0);
        CHECK_EQUAL(stoa_get(world, thing, Gear.stops)[i], i + 1);
        CHECK_EQUAL(stoa_get(world, thing, Gear.weights)[i], 7);
    }
    CHECK(!stoa_get(world, thing, Gear.limits)[0].present);
    CHECK_EQUAL(stoa_get(world, thing, Gear.limits)[1].value, 5);
    (*stoa_update(world, thing, Gear.stops))[1] = 20;
    stoa_set(world, thing, Gear.weights, {4, 5, 6});
    settle(world);
    CHECK_EQUAL(stoa_get(world, thing, Gear.stops)[1], 20);
    CHECK_EQUAL(stoa_get(world, thing, Gear.stops)[2], 3);
    CHECK_EQUAL(stoa_get(world, thing, Gear.weights)[2], 6);
    close_edit(world);
}

static void structs_have_their_members_defaults(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity thing = stoa_spawn(world, Thing);
    CHECK_EQUAL(stoa_get(world, thing, Gear.stats).damage, 2);
    CHECK_TEXT(stoa_get(world, thing, Gear.stats).verb, "");
    CHECK_EQUAL(stoa_default(Stats).damage, 2);
    close_edit(world);
}

static void tables_resolve_and_grow(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity thing = stoa_spawn(world, Thing);
    CHECK_TEXT(stoa_row(world, Weapon, stoa_get(world, thing, Gear.weapon))->verb, "shoot");
    char verb[] = "chop";
    CHECK_EQUAL(stoa_table_add(world, STOA_KIND(Weapon), "axe", &(Stats){9, verb}), 2);
    verb[0] = 's';
    CHECK_TEXT(stoa_row(world, Weapon, 2)->verb, "chop");
    CHECK_EQUAL(stoa_table_find(world, STOA_KIND(Weapon), "axe"), 2);
    CHECK_EQUAL(stoa_table_find(world, STOA_KIND(Weapon), "club"), -1);
    CHECK(stoa_set(world, thing, Gear.weapon, 2));
    CHECK(strstr(stoa_describe(world), "\"axe\""));

    CHECK_EQUAL(stoa_table_add(world, STOA_KIND(Weapon), "bow", &(Stats){0}), -1);
    CHECK_ERROR(world, DUPLICATE_NAME, "bow");
    CHECK_EQUAL(stoa_row(world, Weapon, 3)->damage, 3);
    CHECK_ERROR(world, BAD_ARGUMENT, "Weapon has no row 3");
    close_edit(world);
}

static void instances_have_their_own_columns_and_share_hooks(void) {
    stoa_world *world = open_edit(&stoa_game);
    stoa_entity angel = stoa_spawn(world, Angel);
    CHECK_TRACE("Look Shadow Halo");
    CHECK(!stoa_current_component(world));
    settle(world);
    stoa_run(world, grow_looks, NULL);
    CHECK_TRACE("Look=1 Shadow=2 Halo=3");
    CHECK_EQUAL(stoa_pending(world, angel, Look.size), 10);
    CHECK_EQUAL(stoa_pending(world, angel, Halo.size), 30);
    CHECK(stoa_instance_column(STOA_REF(Halo), STOA_COLUMN(Look.size)) == STOA_COLUMN(Halo.size));
    CHECK(stoa_instance_column(STOA_REF(Halo), STOA_COLUMN(Bits.on)) == STOA_COLUMN(Bits.on));
    close_edit(world);
}

STOA_ARRAY(Charges, Percent, 2);
STOA_STRUCT(Battery, (Path, curve), (Charges, cells));
STOA_PREFAB(Torch, (Battery, battery));

static void a_range_is_checked_however_deep_it_lies(void) {
    stoa_world *world = open_edit(&(stoa_bundle){.prefabs = STOA_LIST(Torch)});
    stoa_entity torch = stoa_spawn(world, Torch);
    CHECK(stoa_set(world, torch, Torch.battery, {.cells = {10, 100}}));
    CHECK(!stoa_set(world, torch, Torch.battery, {.cells = {10, 101}}));
    CHECK_ERROR(world, BAD_ARGUMENT, "is out of range");
    close_edit(world);
}

// Rows are given their defaults in runs that begin and end anywhere, beside rows that have other values.
static void runs_of_new_rows_have_their_defaults(void) {
    stoa_world *world = open_edit(&(stoa_bundle){.prefabs = STOA_LIST(Thing)});
    for (uint32_t count = 1; count < 70; count += 3) {
        stoa_entity things[70], odd = stoa_spawn(world, Thing, .values = STOA_VALUES((Bits.on, false), (Bits.four, 2)));
        stoa_spawn_many(world, count, things, Thing);
        CHECK(!stoa_get(world, odd, Bits.on) && stoa_get(world, odd, Bits.four) == 2);
        for (const stoa_entity *thing = things; thing < things + count; thing++) {
            CHECK(stoa_get(world, *thing, Bits.on) && stoa_get(world, *thing, Bits.four) == 9);
            CHECK(stoa_get(world, *thing, Numbers.b) == 65535 && stoa_get(world, *thing, Gear.stops)[2] == 3);
        }
    }
    close_edit(world);
}

RUN_TESTS(runs_of_new_rows_have_their_defaults, a_range_is_checked_however_deep_it_lies,
          numbers_start_with_their_defaults, packed_values_leave_their_neighbours_alone, enums_take_the_narrowest_width,
          walks_read_and_write_packed_words, a_flag_walk_meets_only_set_rows_that_exist,
          values_that_do_not_fit_change_nothing, null_reads_back_as_null_and_not_as_the_default,
          arrays_have_one_default_or_one_for_each_element, structs_have_their_members_defaults, tables_resolve_and_grow,
          instances_have_their_own_columns_and_share_hooks);
