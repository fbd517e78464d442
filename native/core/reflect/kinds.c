// The built-in kinds, the checks on declared ones, and tables.
#include "reflect.h"

#define BUILT_IN(kind, kind_form, kind_bits) \
    const stoa_kind stoa_kind_##kind = {     \
        .name = #kind, .form = STOA_FORM_##kind_form, .size = sizeof(stoa_cell_##kind), .bits = (kind_bits)}

const stoa_kind STOA_JOIN_(stoa_kind_, bool) = {.name = "bool", .form = STOA_FORM_BOOL, .size = 1, .bits = 1 };
BUILT_IN(u1, UINT, 1);
BUILT_IN(u2, UINT, 2);
BUILT_IN(u4, UINT, 4);
BUILT_IN(i1, INT, 1);
BUILT_IN(i2, INT, 2);
BUILT_IN(i4, INT, 4);
BUILT_IN(u8, UINT, 0);
BUILT_IN(u16, UINT, 0);
BUILT_IN(u32, UINT, 0);
BUILT_IN(u64, UINT, 0);
BUILT_IN(i8, INT, 0);
BUILT_IN(i16, INT, 0);
BUILT_IN(i32, INT, 0);
BUILT_IN(i64, INT, 0);
BUILT_IN(f32, FLOAT, 0);
BUILT_IN(f64, FLOAT, 0);
BUILT_IN(entity, ENTITY, 0);
BUILT_IN(color, COLOR, 0);
BUILT_IN(string, STRING, 0);
BUILT_IN(bytes, BYTES, 0);
BUILT_IN(pointer, POINTER, 0);

static uint32_t count_names(const stoa_kind *kind) {
    uint32_t count = 0;
    STOA_FOR_LIST(name, kind->names) count++;
    return count;
}

static bool size_fits(const stoa_kind *kind) {
    uint32_t size = kind->size;
    switch (kind->form) {
    case STOA_FORM_BOOL:
        return size == 1;
    case STOA_FORM_INT:
    case STOA_FORM_UINT:
        return size == 1 || size == 2 || size == 4 || size == 8;
    case STOA_FORM_FLOAT:
        return size == 4 || size == 8;
    case STOA_FORM_ENTITY:
        return size == 8;
    case STOA_FORM_COLOR:
        return size == 4;
    case STOA_FORM_STRING:
    case STOA_FORM_OBJECT:
    case STOA_FORM_POINTER:
        return size == sizeof(void *);
    case STOA_FORM_BYTES:
        return size == sizeof(stoa_bytes);
    case STOA_FORM_ENUM:
        return size == 1 && count_names(kind) - 1 < 1u << (kind->bits ? kind->bits : 8);
    case STOA_FORM_TABLE:
        return size == 2 && kind->element && kind->rows && count_names(kind) > 0;
    case STOA_FORM_NULLABLE:
        return kind->element && size > kind->element->size;
    case STOA_FORM_ARRAY:
        return kind->element && size > 0 && size == (uint64_t)kind->element->size * kind->length;
    case STOA_FORM_STRUCT:
    case STOA_FORM_SCRATCH:
        return size > 0 && size <= INT32_MAX / 2;
    }
    return false;
}

static bool bits_fit(const stoa_kind *kind) {
    bool whole = kind->form <= STOA_FORM_UINT || kind->form == STOA_FORM_ENUM;
    return !kind->bits || (whole && kind->size == 1 && (kind->bits == 1 || kind->bits == 2 || kind->bits == 4));
}

static bool declare_kind_part(stoa_world *world, const stoa_kind *whole, const stoa_kind *part, uint32_t *forms) {
    const stoa_kind_record *record = stoa_declare_kind(world, part);
    if (!record) return false;
    if (record->forms & (STOA_FORM_BIT(OBJECT) | STOA_FORM_BIT(SCRATCH))) {
        return stoa_bad_declaration(world, whole->name, "holds an object or a scratch, which can't be part of a kind");
    }
    *forms |= record->forms;
    return true;
}

static bool declare_parts(stoa_world *world, const stoa_kind *kind, uint32_t *forms) {
    if (kind->form == STOA_FORM_TABLE) return stoa_declare_value(world, kind->name, kind->element, 0);
    if (kind->element && !declare_kind_part(world, kind, kind->element, forms)) return false;
    for (const stoa_field *field = kind->fields; field && field->name; field++) {
        if (!declare_kind_part(world, kind, field->kind, forms)) return false;
        if (!stoa_valid_name(field->name) || (uint64_t)field->offset + field->kind->size > kind->size) {
            return stoa_bad_declaration(world, kind->name, "has a field that is badly named or lies outside it");
        }
    }
    return true;
}

stoa_kind_record *stoa_declare_kind(stoa_world *world, const stoa_kind *kind) {
    stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    if (record) return record;
    if (!kind) {
        stoa_bad_declaration(world, "A field", "has no kind");
        return NULL;
    }
    if (!bits_fit(kind) || !size_fits(kind)) {
        stoa_bad_declaration(world, kind->name, "has a size, bits or parts that don't fit its form");
        return NULL;
    }
    if (!stoa_declaration_enter(world, kind->name)) return NULL;
    uint32_t forms = 1u << kind->form;
    bool whole = declare_parts(world, kind, &forms);
    world->registry.depth--;
    record = whole ? stoa_record_new(world, STOA_SORT_KIND, kind, kind->name, sizeof *record, 0) : NULL;
    if (!record) return NULL;
    record->forms = forms;
    if (kind->form == STOA_FORM_TABLE) {
        if (!stoa_reserve(world, record->rows, count_names(kind))) return NULL;
        STOA_FOR_LIST(name, kind->names) {
            const uint8_t *row = (const uint8_t *)kind->rows + (size_t)record->rows.count * kind->element->size;
            record->rows.items[record->rows.count++] = (stoa_table_entry){*name, row};
        }
    }
    stoa_register(world, &record->is);
    return record;
}

bool stoa_declare_value(stoa_world *world, const char *owner, const stoa_kind *kind, uint32_t extra_forms) {
    if (!kind) return true;
    const stoa_kind_record *record = stoa_declare_kind(world, kind);
    if (!record) return false;
    uint32_t special = STOA_FORM_BIT(OBJECT) | STOA_FORM_BIT(SCRATCH) | STOA_FORM_BIT(BYTES) | STOA_FORM_BIT(POINTER);
    if (!(record->forms & special & ~extra_forms)) return true;
    stoa_raise(world, STOA_ERROR_BAD_DECLARATION,
               "%s can't hold a %s: objects are for columns, scratch for state, and bytes for messages",
               owner ? owner : "A declaration", kind->name);
    return false;
}

static stoa_kind_record *table_of(stoa_world *world, const stoa_kind *table) {
    stoa_kind_record *record = stoa_require(world, STOA_SORT_KIND, table, table ? table->name : NULL);
    if (!record || record->rows.count) return record;
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%s is not a table", record->is.name);
    return NULL;
}

const void *stoa_table_row(stoa_world *world, const stoa_kind *table, uint32_t index) {
    const stoa_kind_record *record = table_of(world, table);
    if (record && index < record->rows.count) return record->rows.items[index].row;
    if (record) stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The table %s has no row %u", record->is.name, index);
    return table && table->rows ? table->rows : stoa_stand_in(world, 0);
}

int32_t stoa_table_find(stoa_world *world, const stoa_kind *table, const char *name) {
    const stoa_kind_record *record = table_of(world, table);
    for (uint32_t i = 0; record && name && i < record->rows.count; i++) {
        if (strcmp(record->rows.items[i].name, name) == 0) return (int32_t)i;
    }
    return -1;
}

// Rows outlive every snapshot, so their text must too.
static bool keep_text(void *world, const stoa_kind *kind, void *reference) {
    (void)kind;
    const char **text = reference;
    size_t size = *text ? strlen(*text) + 1 : 1;
    char *copy = stoa_keep(world, size);
    if (copy && *text) memcpy(copy, *text, size);
    *text = copy;
    return copy;
}

int32_t stoa_table_add(stoa_world *world, const stoa_kind *table, const char *name, const void *row) {
    stoa_kind_record *record = table_of(world, table);
    if (!record || !stoa_may(world, STOA_MAY_WRITE, "add to a table")) return -1;
    table = record->is.desc;
    if (table->sealed) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "Each %s is added with stoa_declare(), and not as a row",
                   table->name);
        return -1;
    }
    if (!name || !*name || !row) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "A row of %s needs a name and a value", table->name);
        return -1;
    }
    if (stoa_table_find(world, table, name) >= 0) {
        stoa_raise(world, STOA_ERROR_DUPLICATE_NAME, "The table %s has a row named %s already", table->name, name);
        return -1;
    }
    if (record->rows.count >= STOA_MAX_TABLE_ROWS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "The table %s has %d rows", table->name, STOA_MAX_TABLE_ROWS);
        return -1;
    }
    void *copy =
        stoa_value_check(world, table->name, table->element, row) ? stoa_keep(world, table->element->size) : NULL;
    if (!copy) return -1;
    memcpy(copy, row, table->element->size);
    if (!keep_text(world, NULL, &name) || !stoa_visit_references(table->element, copy, keep_text, world) ||
        !stoa_reserve(world, record->rows, 1)) {
        return -1;
    }
    record->rows.items[record->rows.count++] = (stoa_table_entry){name, copy};
    record->late_rows = world->newest && !world->registry.in_hook ? record->late_rows + 1 : 0;
    stoa_description_changed(world);
    return (int32_t)record->rows.count - 1;
}

static bool release_text(void *world, const stoa_kind *kind STOA_UNUSED_, void *reference) {
    stoa_release(world, *(void **)reference);
    return true;
}

void stoa_tables_drop_late_rows(stoa_world *world) {
    for (uint32_t i = 0; i < stoa_record_count(world, KIND); i++) {
        for (stoa_kind_record *table = stoa_record_at(world, KIND, i); table->late_rows; table->late_rows--) {
            stoa_table_entry entry = table->rows.items[--table->rows.count];
            stoa_visit_references(((const stoa_kind *)table->is.desc)->element, (void *)entry.row, release_text, world);
            stoa_release(world, (void *)entry.row);
            stoa_release(world, (void *)entry.name);
            stoa_description_changed(world);
        }
    }
}

uint16_t stoa_declare_row(stoa_world *world, const stoa_kind *table, const void *desc, const void *row) {
    if (!stoa_require_serial(world, "declare anything")) return 0;
    stoa_kind_record *rows = stoa_declare_kind(world, table);
    if (!rows) return 0;
    if (!table->sealed || !rows->rows.count || !desc || !row) {
        return stoa_bad_declaration(world, table->name, "is not a sealed table, or was given no row");
    }
    if (rows->rows.count >= STOA_MAX_TABLE_ROWS) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A game can't have more than %d %ss", STOA_MAX_TABLE_ROWS - 1, table->name);
        return 0;
    }
    const char *name = *(const char *const *)desc;
    bool room = stoa_name_is_free(world, STOA_SORT_ROW, table->name, name) && stoa_reserve(world, rows->rows, 1);
    stoa_row_record *record = room ? stoa_record_new(world, STOA_SORT_ROW, desc, name, sizeof *record, 0) : NULL;
    if (!record) return 0;
    record->table = table;
    record->row = (uint16_t)rows->rows.count;
    rows->rows.items[rows->rows.count++] = (stoa_table_entry){name, row};
    stoa_register(world, &record->is);
    return record->row;
}

uint16_t stoa_declared_row(const stoa_world *world, const void *desc) {
    const stoa_row_record *record = stoa_lookup(world, STOA_SORT_ROW, desc);
    return record ? record->row : 0;
}

bool stoa_row_value_check(stoa_world *world, const stoa_column_record *column, const stoa_value *value) {
    const stoa_row_record *record = stoa_lookup(world, STOA_SORT_ROW, value->data);
    if (record && record->table == column->kind) return true;
    if (!record && column->kind->sealed) {
        stoa_undeclared(world, column->kind->name, *(const char *const *)value->data);
    } else {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "STOA_USE needs a column of the kind %s, and %s.%s is a %s",
                   record ? record->table->name : "that it names", column->component->is.name, column->is.name,
                   column->kind->name);
    }
    return false;
}
