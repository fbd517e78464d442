// The calls of a script that the public API lacks.
#include "script.h"

#include "host/sim/imports.h"
#include "runtime/runtime.h"

static const stoa_bundle engine = {.bundles = STOA_LIST(stoa_2d),
                                   .kinds = STOA_KINDS(bool, u1, u2, u4, u8, u16, u32, u64, i1, i2, i4, i8, i16, i32,
                                                       i64, f32, f64, entity, color, string, bytes)};

// A world that never starts, and has all that a script may name.
static stoa_world *catalogue;

static stoa_world *open_catalogue(void) {
    stoa_error error;
    if (!catalogue) catalogue = stoa_world_create(&(stoa_world_desc){.game = &stoa_game, .host = &engine}, &error);
    if (!catalogue) stoa_script_fail(error.code, error.message);
    return catalogue;
}

const void *stoa_script_find(stoa_sort sort, const char *name) {
    return stoa_find_declaration(open_catalogue(), sort, name);
}

void stoa_script_include(const stoa_bundle *bundle) {
    if (stoa_declare(open_catalogue(), bundle)) return;
    stoa_error error = stoa_take_error(catalogue);
    stoa_script_fail(error.code, error.message);
}

void stoa_script_finish(void) {
    stoa_world_destroy(catalogue);
    catalogue = NULL;
}

void stoa_script_raise(stoa_world *world, stoa_code code, const char *cause) {
    stoa_raise(world, code, "%s", cause);
}

void stoa_script_log(stoa_world *world, const char *line) {
    stoa_log(world, "%s", line);
}

void stoa_script_refuse(stoa_world *world, const char *why) {
    stoa_refuse(world, "%s", why);
}

void stoa_script_fail(stoa_code code, const char *cause) {
    stoa_host_fail(stoa_code_name(code), cause);
}

const char *stoa_script_row_name(stoa_world *world, const stoa_kind *table, uint32_t row) {
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, table);
    return record && row < record->rows.count ? record->rows.items[row].name : "";
}

static stoa_entity handle_of(uint32_t slot, uint32_t generation) {
    return (stoa_entity)generation << 32 | slot;
}

void stoa_script_spawn(stoa_world *world, const stoa_spawn_desc *desc, stoa_entity *spawned) {
    *spawned = stoa_spawn_entity(world, desc);
}

const void *stoa_script_read(stoa_world *world, uint32_t slot, uint32_t generation, const stoa_field *column) {
    bool held = world->walker && stoa_is_held(world, handle_of(slot, generation), column);
    return (held ? stoa_get_cell : stoa_pending_cell)(world, handle_of(slot, generation), column, NULL);
}

void stoa_script_write(stoa_world *world, uint32_t slot, uint32_t generation, const stoa_field *column,
                       const void *value) {
    stoa_set_cell(world, handle_of(slot, generation), column, value);
}

void stoa_script_destroy(stoa_world *world, uint32_t slot, uint32_t generation) {
    stoa_destroy(world, handle_of(slot, generation));
}
