#include "stoa/tiles.h"
#include "support/picture.h"

#include <math.h>

STOA_IMAGE(art, "art.png", .width = 64, .height = 64, .columns = 4, .rows = 4);
STOA_TARGET(mirror, 64, 32);
STOA_MATERIAL(Wave, "wave.glsl", (f32, depth, 4), (asset, noise));
STOA_MATERIAL(Plain, "plain.glsl");
STOA_MATERIAL(Wordy, "wordy.glsl", (string, words));
STOA_PREFAB(Thing, .has = STOA_LIST(Transform), .open = true);

static const stoa_bundle game = {.bundles = STOA_LIST(stoa_lights, stoa_particles, stoa_meshes, stoa_tiles),
                                 .assets = STOA_LIST(art, mirror),
                                 .components = STOA_LIST(Wave, Plain),
                                 .prefabs = STOA_LIST(Thing)};

#define THING(...) stoa_spawn(world, Thing, .with = STOA_LIST(__VA_ARGS__))

static void sprites_of_one_material_share_a_batch(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    for (int i = 0; i < 100; i++) stoa_set(world, THING(Sprite, Wave), Wave.depth, (float)i);
    step_and_look(world, &seen);
    CHECK(seen.list->batch_count == 1 && seen.batches->instance_count == 100);
    const char *data = (const char *)seen.list + seen.list->buffers[STOA_BUFFER_DATA].offset;
    CHECK_TEXT(data + (size_t)16 * seen.batches->shader_name, "sprite 1 Wave");
    CHECK(((const float *)data)[4 * (seen.batches->first_parameter + 99) + 1] == 99);
    close_edit(world);
}

static void a_group_changes_only_what_is_below_it(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity outer = THING(Group), between = THING(Transform), inner = THING(Group), stranger = THING(Transform);
    stoa_set(world, outer, Group.tint, 0xffff00ff);
    stoa_set(world, inner, Group.tint, 0x00ffffff);
    stoa_attach(world, between, outer);
    stoa_attach(world, inner, outer);
    stoa_entity far = THING(Transform);
    stoa_attach(world, far, stranger);
    // They are all in one chunk.
    const stoa_entity parents[] = {far, between, inner, far, between};
    const uint32_t tints[] = {0xffffffff, 0xffff00ff, 0x00ff00ff, 0xffffffff, 0xffff00ff};
    for (int i = 0; i < 5; i++) stoa_attach(world, THING(Sprite), parents[i]);
    step_and_look(world, &seen);
    CHECK(seen.count == 5 && seen.list->batch_count == 1 && seen.batches->kind == STOA_BATCH_PLAIN);
    for (int i = 0; i < 5; i++) CHECK_EQUAL(seen.instances[i].tint, tints[i]);

    stoa_add(world, stranger, Group);
    stoa_set(world, stranger, Group.visible, false);
    stoa_remove(world, outer, Group);
    step_and_look(world, &seen);
    CHECK(seen.count == 3 && seen.instances[0].tint == 0xffffffff && seen.instances[1].tint == 0x00ffffff);
    close_edit(world);
}

static void a_bitmap_text_shows_as_soon_as_it_reaches_the_view(void) {
    stoa_world *world = open_edit(&game);
    set_canvas(world, 200, 100);
    picture seen = {0};
    stoa_entity label = THING(BitmapText);
    stoa_set(world, label, BitmapText.font, stoa_asset_id(world, art));
    stoa_set(world, label, BitmapText.pivot_x, 0);
    stoa_set(world, label, Transform.x, -300);
    // The font's frames are 16 wide, and begin with the space.
#define LETTERS_WITH(column, value) (stoa_set(world, label, column, value), step_and_look(world, &seen), seen.count)
    CHECK_EQUAL(LETTERS_WITH(BitmapText.text, "!!"), 0);
    CHECK_EQUAL(LETTERS_WITH(BitmapText.letter_spacing, 284), 1);
    CHECK_EQUAL(LETTERS_WITH(BitmapText.letter_spacing, 0), 0);
    CHECK(LETTERS_WITH(BitmapText.text, "!!!!!!!!!! !!!!!!!!") >= 7);
    CHECK_EQUAL(LETTERS_WITH(BitmapText.wrap_width, 20), 0);
    CHECK_EQUAL(LETTERS_WITH(BitmapText.text, "!!"), 0);
    CHECK_EQUAL(LETTERS_WITH(BitmapText.pivot_x, -9), 2);
    CHECK_EQUAL(LETTERS_WITH(BitmapText.pivot_x, 0), 0);
    CHECK_EQUAL(LETTERS_WITH(Transform.x, 0), 2);
#undef LETTERS_WITH
    close_edit(world);
}

static void picking_follows_groups(void) {
    stoa_world *world = open_edit(&game);
    set_canvas(world, 400, 400);
    stoa_entity eye = THING(Camera), group = THING(Group), sprite = THING(Sprite);
    stoa_attach(world, sprite, group);
    stoa_set(world, eye, Transform.x, 100);
    stoa_set(world, group, Group.parallax_x, 0.25f);
    stoa_set(world, group, Group.z, 3);
    take_steps(world, 1);
    stoa_view view = stoa_view_of(world, eye);
    stoa_draw_order raised, flat;
    CHECK(!stoa_sprite_covers(world, &view, sprite, STOA_REF(Sprite), (stoa_vec2){0}, NULL));
    CHECK(stoa_sprite_covers(world, &view, sprite, STOA_REF(Sprite), (stoa_vec2){75, 0}, &raised));
    CHECK(stoa_sprite_covers(world, &view, THING(Sprite), STOA_REF(Sprite), (stoa_vec2){0}, &flat) &&
          flat.z < raised.z);
    stoa_set(world, group, Group.visible, false);
    settle(world);
    CHECK(!stoa_sprite_covers(world, &view, sprite, STOA_REF(Sprite), (stoa_vec2){75, 0}, NULL));
    close_edit(world);
}

static void mistakes_are_named(void) {
    const stoa_bundle unlit = {
        .bundles = STOA_LIST(stoa_2d), .components = STOA_LIST(Light, Wordy), .prefabs = STOA_LIST(Thing)};
    stoa_world *world = stoa_world_create(&(stoa_world_desc){.game = &unlit}, NULL);
    stoa_step(world);
    CHECK_ERROR(world, BAD_DECLARATION, "Wordy.words is a string");
    stoa_edit_begin(world);
    THING(Light);
    CHECK_ERROR(world, UNDECLARED, "Light does nothing, since the game's .bundles lack stoa_lights");
    close_edit(world);

    world = open_edit(&game);
    stoa_entity crowded = THING(Sprite, Wave, Plain, Fill, Flash, Outline);
    take_steps(world, 1);
    CHECK_ERROR(world, LIMIT, "more than 4 materials");
    stoa_destroy(world, crowded);
    stoa_set(world, THING(Camera), Camera.texture, stoa_asset_id(world, art));
    take_steps(world, 1);
    CHECK_ERROR(world, BAD_ARGUMENT, "is no STOA_TARGET");
    close_edit(world);
}

static void set_anything(stoa_world *world, stoa_entity entity, const stoa_field *column, stoa_entity other) {
    static const float numbers[] = {0, 1, -1, 0.5f, 30, 1e-30f, 1e30f, -1e38f, INFINITY, NAN};
    static const char *const texts[] = {"",   "0,0 9,0 9,9", "0,0 0,0 0,0", "1e30,0 0,-1e30 5,5 0 1 2 0 1 2",
                                        "1,", "é\n a",       "1,0 2,5"};
    const stoa_kind *kind = column->kind;
    uint64_t bits = stoa_random_bits(world) >> stoa_random_below(world, 32);
    const void *value = &bits;
    if (kind->form == STOA_FORM_FLOAT && kind->size == 4) {
        // As a system may, which no range check sees.
        *(float *)stoa_update_cell(world, entity, column) = numbers[stoa_random_below(world, 10)];
        return;
    }
    if (kind->size > sizeof bits) return;
    if (kind->form == STOA_FORM_STRING) value = &texts[stoa_random_below(world, 7)];
    if (kind->form == STOA_FORM_ENTITY) value = &other;
    if (kind->form == STOA_FORM_TABLE || kind->bits) bits %= 3;
    stoa_set_cell(world, entity, column, value);
}

// The sanitizers do most of the checking.
static void any_values_give_a_sound_list(void) {
    const stoa_component *const *parts =
        STOA_LIST(Camera, Sprite, Text, Group, Stencil, Mask, NormalMap, Outline, Wave, Blur, Bloom, Vignette, Lighting,
                  Light, Occluder, Emitter, Trail, Polyline, Polygon, Mesh, TilingSprite, BitmapText, TileLayer,
                  Tileset, TileAnimation, SolidTiles, Transform);
    stoa_world *world = open_edit(&game);
    set_canvas(world, 200, 100);
    picture seen = {0};
    stoa_entity things[8] = {0};
    uint32_t batches = 0;
    for (int round = 0; round < 600; round++) {
        stoa_entity *thing = &things[round % 8], other = things[stoa_random_below(world, 8)];
        stoa_destroy(world, *thing);
        *thing = stoa_spawn(world, Thing, .parent = round % 3 || !stoa_alive(world, other) ? 0 : other);
        for (int i = 0; i < 4; i++) {
            const stoa_component *part = parts[stoa_random_below(world, 27)];
            stoa_add_component(world, *thing, part, NULL);
            for (const stoa_field *column = part->fields; column->name; column++) {
                if (!stoa_random_below(world, 3) || column->kind->form == STOA_FORM_TABLE)
                    set_anything(world, *thing, column, other);
            }
        }
        if (stoa_has(world, *thing, TileLayer)) stoa_fill_tiles(world, *thing, (stoa_cell){-2, -2}, 4, 4, 1);
        step_and_look(world, &seen);
        stoa_take_error(world);
        for (const stoa_draw_pass *pass = seen.passes; pass < seen.passes + seen.list->pass_count; pass++) {
            CHECK(pass->first_batch + pass->batch_count <= seen.list->batch_count);
        }
        for (uint32_t i = 0; i < seen.list->batch_count; i++) CHECK(seen.batches[i].instance_count <= 1 << 20);
        batches += seen.list->batch_count;
    }
    CHECK(batches > 1000);
    close_edit(world);
}

static void the_triangles_of_lines_that_have_gone_are_freed(void) {
    stoa_world *world = open_edit(&game);
    picture seen = {0};
    stoa_entity lines[500];
    for (int i = 0; i < 500; i++) {
        lines[i] = THING(Polyline);
        stoa_set(world, lines[i], Polyline.points, "0,0 9,0 9,9 18,9 18,18");
    }
    step_and_look(world, &seen);
    for (int i = 1; i < 500; i++) stoa_destroy(world, lines[i]);
    for (int i = 0; i < 4; i++) step_and_look(world, &seen);
    const double before = seen.snapshot->stats.memory_bytes;
    for (int i = 0; i < 512; i++) step_and_look(world, &seen);
    // Each had four stretches of 18 vertices, of 32 bytes.
    CHECK(before - seen.snapshot->stats.memory_bytes >= 499 * 4 * 18 * 32);
    CHECK(seen.list->batch_count == 1 && seen.batches->instance_count == 4 * 3);
    close_edit(world);
}

RUN_TESTS(sprites_of_one_material_share_a_batch, the_triangles_of_lines_that_have_gone_are_freed,
          a_group_changes_only_what_is_below_it, a_bitmap_text_shows_as_soon_as_it_reaches_the_view,
          picking_follows_groups, mistakes_are_named, any_values_give_a_sound_list);
