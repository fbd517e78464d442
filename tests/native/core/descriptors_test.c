// The plain API: a game that is declared at run time, with no macros.
#include "support/editing.h"

static void fall(stoa_world *world, const stoa_chunk *it) {
    (void)world;
    const float *y = it->inputs[0], *speed = it->columns[1];
    float *next_y = it->columns[0];
    for (uint32_t i = 0; i < it->count; i++) next_y[i] = y[i] + speed[i];
    *(uint32_t *)it->state += it->count;
}

static void a_game_can_be_declared_on_the_stack(void) {
    const float one = 1, three = 3;
    stoa_field fields[] = {
        {.name = "y", .kind = &stoa_kind_f32}, {.name = "speed", .kind = &stoa_kind_f32, .initial = &one}, {0}};
    stoa_component body = {.name = "Body", .fields = fields};
    stoa_component stone = {.name = "Stone",
                            .prefab = true,
                            .has = (const stoa_component *[]){&body, NULL},
                            .values = (stoa_value[]){{.column = &fields[1], .data = &three}, {0}}};
    stoa_kind fallen = {.name = "Fallen", .form = STOA_FORM_UINT, .size = 4};
    stoa_term terms[] = {{&fields[0], STOA_REWRITE, NULL}, {&fields[1], STOA_READ, NULL}, {0}};
    stoa_system system = {.name = "fall", .query.terms = terms, .run = fall, .state = &fallen};
    stoa_bundle game = {.prefabs = (const stoa_component *[]){&stone, NULL},
                        .systems = (const stoa_system *[]){&system, NULL}};

    stoa_world *world = open_edit(&game);
    stoa_entity entity = stoa_spawn_entity(world, &(stoa_spawn_desc){.prefab = &stone});
    CHECK(stoa_set_cell(world, entity, &fields[0], &one));
    take_steps(world, 2);
    float spare;
    CHECK_EQUAL(*(float *)stoa_get_cell(world, entity, &fields[0], &spare), 7);
    CHECK_EQUAL(*(uint32_t *)stoa_state_in(world, &fallen, 0), 2);
    CHECK(strstr(stoa_describe(world), "\"Stone\""));
    close_edit(world);
}

static void an_empty_descriptor_makes_a_world(void) {
    stoa_world *world = stoa_world_create(&(stoa_world_desc){0}, NULL);
    stoa_step(world);
    CHECK_EQUAL(stoa_tick(world), 1);
    close_world(world);
}

static stoa_error refusal_of(const stoa_component *component) {
    return refusal(&(stoa_bundle){.components = (const stoa_component *[]){component, NULL}});
}

static void check_column_refused(stoa_field field, stoa_code code, const char *mention) {
    stoa_field fields[] = {{.name = "first", .kind = &stoa_kind_u8}, field, {0}};
    check_error(__FILE__, __LINE__, refusal_of(&(stoa_component){.name = "Part", .fields = fields}), code, mention);
}

static void wrong_columns_are_refused(void) {
    stoa_kind odd = {.name = "Odd", .form = STOA_FORM_INT, .size = 3};
    stoa_kind huge = {.name = "Huge", .form = STOA_FORM_ARRAY, .size = 1025, .element = &stoa_kind_u8, .length = 1025};
    check_column_refused((stoa_field){.name = "x"}, STOA_ERROR_BAD_DECLARATION, "Part has a column with no kind");
    check_column_refused((stoa_field){.name = "x", .kind = &odd}, STOA_ERROR_BAD_DECLARATION, "Odd");
    check_column_refused((stoa_field){.name = "x y", .kind = &stoa_kind_u8}, STOA_ERROR_BAD_DECLARATION, "Part");
    check_column_refused((stoa_field){.name = "x", .kind = &stoa_kind_bytes}, STOA_ERROR_BAD_DECLARATION, "bytes");
    check_column_refused((stoa_field){.name = "x", .kind = &huge}, STOA_ERROR_LIMIT, "Part.x");
    check_column_refused((stoa_field){.name = "first", .kind = &stoa_kind_u8}, STOA_ERROR_DUPLICATE_NAME, "first");
    stoa_component misspelt = {
        .name = "Part", .fields = (stoa_field[]){{"x", &stoa_kind_u8, NULL, 0}, {0}}, .derived = STOA_NAMES("x", "y")};
    check_error(__FILE__, __LINE__, refusal_of(&misspelt), STOA_ERROR_BAD_DECLARATION, "Part has a .derived");
}

static void a_component_cannot_contain_itself(void) {
    stoa_component loop = {.name = "Loop"};
    loop.has = (const stoa_component *[]){&loop, NULL};
    check_error(__FILE__, __LINE__, refusal_of(&loop), STOA_ERROR_BAD_DECLARATION, "Loop contains itself");
}

RUN_TESTS(a_game_can_be_declared_on_the_stack, an_empty_descriptor_makes_a_world, wrong_columns_are_refused,
          a_component_cannot_contain_itself);
