// Reading the numbers, texts, kinds and values of a save, and fitting them to the kinds of this build.
#include "format.h"

#include <stdio.h>

enum {
    TALLEST_KIND = STOA_MAX_NESTING + 1,
    LINK_BYTES = 16,
};

void stoa_stop_reading(stoa_save_reader *reader, bool malformed) {
    if (malformed && !reader->failed) {
        stoa_raise(reader->world, STOA_ERROR_BAD_SAVE, "The save is malformed, %zu bytes from its end",
                   (size_t)(reader->end - reader->at));
    }
    reader->failed = true;
    reader->at = reader->end;
}

STOA_COLD static void refuse_value(stoa_save_reader *reader, const stoa_saved_kind *saved, const stoa_kind *to) {
    if (reader->failed) return;
    stoa_raise(reader->world, STOA_ERROR_SAVE_MISMATCH, "The saved %.40s in %.60s%s%.60s does not fit the kind %s",
               saved->is.name, reader->owner, reader->member ? "." : "", reader->member ? reader->member : "",
               to->name);
    stoa_reading_if(reader, false);
}

void *stoa_temporary(stoa_save_reader *reader, size_t size) {
    void **memory =
        reader->failed ? NULL : stoa_exclude(reader->world, stoa_allocate(reader->world, LINK_BYTES + size));
    stoa_reading_if(reader, memory);
    if (!memory) return NULL;
    *memory = reader->temporaries;
    reader->temporaries = (void *)memory;
    return memset((uint8_t *)memory + LINK_BYTES, 0, size);
}

STOA_NOINLINE const uint8_t *stoa_take_bytes(stoa_save_reader *reader, size_t size) {
    if (!stoa_expect(reader, size <= (size_t)(reader->end - reader->at))) return NULL;
    reader->at += size;
    return reader->at - size;
}

STOA_NOINLINE uint64_t stoa_take_wide(stoa_save_reader *reader) {
    uint64_t number = 0;
    STOA_SHORT_LOOP
    for (int shift = 0; shift < 64 && reader->at != reader->end; shift += 7) {
        number |= (uint64_t)(*reader->at & 127) << shift;
        if (*reader->at++ < 128) return number;
    }
    return stoa_expect(reader, false);
}

STOA_NOINLINE uint32_t stoa_take_number(stoa_save_reader *reader, uint32_t most) {
    uint64_t number = stoa_take_wide(reader);
    return number <= most ? (uint32_t)number : stoa_expect(reader, false);
}

uint32_t stoa_take_count(stoa_save_reader *reader) {
    return stoa_take_number(reader, (uint32_t)(reader->end - reader->at));
}

const char *stoa_take_text(stoa_save_reader *reader) {
    const uint8_t *end = memchr(reader->at, 0, (size_t)(reader->end - reader->at));
    return stoa_expect(reader, end) ? (const char *)stoa_take_bytes(reader, (size_t)(end - reader->at) + 1) : "";
}

const char *stoa_renamed(stoa_save_reader *reader, const char *owner, const char *member) {
    char *name = reader->name, rest[sizeof reader->name];
    (void)snprintf(name, sizeof rest, member ? "%s.%s" : "%s", owner, member);
    for (const struct stoa_rename *rename = reader->world->runtime->game->renames; rename && rename->from; rename++) {
        size_t length = strlen(rename->from);
        if ((rename->before && reader->version >= rename->before) || strncmp(name, rename->from, length) != 0) continue;
        if (!rename->to || (name[length] && name[length] != '.')) continue;
        memcpy(rest, name, sizeof rest);
        (void)snprintf(name, sizeof rest, "%s%s", rename->to, rest + length);
    }
    return name;
}

void *stoa_saved_record(stoa_save_reader *reader, stoa_sort sort, const char *name) {
    return stoa_lookup_name(reader->world, sort,
                            reader->world->runtime->game->renames ? stoa_renamed(reader, name, NULL) : name);
}

STOA_COLD static stoa_saved_kind *take_kind_within(stoa_save_reader *reader, uint32_t height);

STOA_COLD static stoa_saved_kind *take_kind_part(stoa_save_reader *reader, stoa_saved_kind *whole, uint32_t height) {
    stoa_saved_kind *part = take_kind_within(reader, height - 1);
    if (!stoa_expect(reader, part && part->height < height)) return NULL;
    if (whole->height <= part->height) whole->height = part->height + 1;
    return part;
}

static stoa_saved_kind *take_kind_within(stoa_save_reader *reader, uint32_t height) {
    uint32_t number = stoa_take_number(reader, reader->kinds.count + 1);
    if (number || !stoa_expect(reader, height)) return number > 1 ? reader->kinds.items[number - 2] : NULL;
    const char *title = stoa_take_text(reader);
    uint32_t form = stoa_take_number(reader, STOA_FORM_SCRATCH);
    if (!stoa_expect(reader, form)) return NULL;
    stoa_kind is = {.name = title, .form = form};
    is.size = stoa_take_number(reader, 8);
    is.bits = stoa_take_number(reader, 4);
    bool holds = is.form == STOA_FORM_ARRAY || is.form == STOA_FORM_NULLABLE;
    uint32_t count = holds ? stoa_take_number(reader, UINT32_MAX) : stoa_take_number(reader, STOA_MAX_TABLE_ROWS + 1);
    bool sized = is.size >= (is.form == STOA_FORM_FLOAT ? 4 : 1) && !(is.size & (is.size - 1));
    stoa_expect(reader, is.form && (sized || !stoa_is_scalar(is.form)) && (count || is.form != STOA_FORM_ARRAY) &&
                            (holds || count <= (size_t)(reader->end - reader->at)));
    stoa_saved_kind *kind = stoa_temporary(reader, sizeof *kind + (holds ? 0 : count) * sizeof *kind->members);
    if (!kind) return NULL;
    kind->is = is;
    kind->count = count;
    if (holds) kind->element = take_kind_part(reader, kind, height);
    for (uint32_t i = 0; !holds && i < count; i++) {
        kind->members[i].name = stoa_take_text(reader);
        if (is.form == STOA_FORM_STRUCT) kind->members[i].kind = take_kind_part(reader, kind, height);
    }
    if (!stoa_reading_if(reader, !reader->failed && stoa_reserve(reader->world, reader->kinds, 1))) return NULL;
    stoa_exclude(reader->world, (void *)reader->kinds.items);
    return reader->kinds.items[reader->kinds.count++] = kind;
}

stoa_saved_kind *stoa_take_kind(stoa_save_reader *reader) {
    return take_kind_within(reader, TALLEST_KIND);
}

const void *stoa_take_column(stoa_save_reader *reader, stoa_saved_kind **kind) {
    *kind = NULL;
    reader->owner = stoa_take_text(reader);
    if (!*reader->owner) return NULL;
    reader->member = stoa_take_text(reader);
    *kind = stoa_take_kind(reader);
    stoa_expect(reader, *kind);
    return stoa_find_declaration(reader->world, STOA_SORT_COLUMN, stoa_renamed(reader, reader->owner, reader->member));
}

STOA_COLD static int32_t index_of_member(stoa_world *world, const stoa_kind *kind, const char *name) {
    if (kind->form == STOA_FORM_TABLE) return stoa_table_find(world, kind, name);
    for (int32_t i = 0; kind->names || kind->fields; i++) {
        const char *own = kind->fields ? kind->fields[i].name : kind->names[i];
        if (!own || strcmp(own, name) == 0) return own ? i : -1;
    }
    return -1;
}

STOA_COLD static void bind_members(stoa_save_reader *reader, stoa_saved_kind *saved, const stoa_kind *to) {
    if (saved->bound == to) return;
    saved->bound = to;
    for (stoa_saved_member *member = saved->members; member < saved->members + saved->count; member++) {
        const char *dot = strchr(stoa_renamed(reader, saved->is.name, member->name), '.');
        // A row's name may be too long for any rename.
        bool whole = dot && strlen(reader->name) + 1 < sizeof reader->name;
        member->index = index_of_member(reader->world, to, whole ? dot + 1 : member->name);
    }
}

static bool is_number(stoa_form form) {
    return form <= STOA_FORM_COLOR && form != STOA_FORM_ENTITY;
}

STOA_COLD static bool store_number(double number, const stoa_kind *to, void *value) {
    if (to->form == STOA_FORM_FLOAT && to->size == sizeof(double)) {
        *(double *)value = number;
    } else if (to->form == STOA_FORM_FLOAT) {
        *(float *)value = (float)number;
    } else {
        uint32_t bits = to->bits ? to->bits : to->size < 8 ? to->size * 8 : 53;
        double span = (double)(1ull << bits), least = to->form == STOA_FORM_INT ? -span / 2 : 0;
        if (!(number >= least && number < least + span) || number != __builtin_floor(number)) return false;
        memcpy(value, &(int64_t){(int64_t)number}, to->size);
    }
    return true;
}

STOA_COLD static bool take_scalar(stoa_save_reader *reader, stoa_saved_kind *saved, const stoa_kind *to, void *value) {
    const stoa_kind *from = &saved->is;
    const uint8_t *bytes = stoa_take_bytes(reader, from->size);
    if (!bytes || !to) return true;
    union {
        uint64_t whole;
        double real;
    } bits = {stoa_load_unsigned(bytes, from->size)};
    if (from->form >= STOA_FORM_ENUM) {
        if (to->form != STOA_FORM_ENUM && to->form != STOA_FORM_TABLE) return false;
        bind_members(reader, saved, to);
        if (bits.whole < saved->count && saved->members[bits.whole].index >= 0) {
            memcpy(value, &saved->members[bits.whole].index, to->size);
        }
        return true;
    }
    if (from->form == STOA_FORM_BOOL) bits.whole = bits.whole != 0;
    if (from->form == to->form && from->size == to->size && from->bits == to->bits)
        return memcpy(value, &bits, to->size);
    return is_number(from->form) && is_number(to->form) && store_number(stoa_load_number(from, &bits), to, value);
}

STOA_COLD static bool take_object(stoa_save_reader *reader, const stoa_kind *to, void *value) {
    const uint8_t *head = stoa_take_bytes(reader, sizeof(uint32_t));
    size_t size = head ? (size_t)stoa_load_unsigned(head, sizeof(uint32_t)) : 0;
    const uint8_t *bytes = size ? stoa_take_bytes(reader, size - 1) : NULL;
    if (!bytes || !to) return true;
    if (!to->load) return false;
    stoa_world *world = reader->world;
    stoa_context outer = stoa_set_context(world, world->context.scene, NULL, to->user);
    void *object = to->load(world, (stoa_bytes){bytes, size - 1}, to->form == STOA_FORM_SCRATCH ? value : NULL);
    world->context = outer;
    if (to->form == STOA_FORM_OBJECT) *(void **)value = object;
    return object;
}

STOA_COLD static void take_members(stoa_save_reader *reader, stoa_saved_kind *saved, const stoa_kind *to,
                                   uint8_t *value) {
    if (to) bind_members(reader, saved, to);
    if (!saved->count) stoa_take_bytes(reader, 1);
    for (uint32_t i = 0; i < saved->count; i++) {
        const stoa_field *field = to && saved->members[i].index >= 0 ? &to->fields[saved->members[i].index] : NULL;
        stoa_take_value(reader, saved->members[i].kind, field ? field->kind : NULL,
                        field ? value + field->offset : NULL);
    }
}

void stoa_take_value(stoa_save_reader *reader, stoa_saved_kind *saved, const stoa_kind *to, void *value) {
    if (reader->failed || !saved) return;
    uint8_t *bytes = value, *present = to && to->form == STOA_FORM_NULLABLE ? bytes + to->element->size : NULL;
    stoa_form form = saved->is.form;
    if (form == STOA_FORM_NULLABLE && !stoa_take_number(reader, 1)) {
        if (present) *present = false;
        return;
    }
    if (present && !*present) stoa_fill_default(to->element, value);
    if (present) *present = true;
    if (present || form == STOA_FORM_NULLABLE) {
        stoa_take_value(reader, form == STOA_FORM_NULLABLE ? saved->element : saved, present ? to->element : to, value);
    } else if (stoa_is_scalar(form)) {
        if (!take_scalar(reader, saved, to, value)) refuse_value(reader, saved, to);
    } else if (to && to->form != form) { // NOLINT(bugprone-branch-clone): the last is for the forms of no save
        refuse_value(reader, saved, to);
    } else if (form == STOA_FORM_STRING) {
        const char *text = stoa_take_text(reader);
        if (to) *(const char **)value = text;
    } else if (form == STOA_FORM_STRUCT) {
        take_members(reader, saved, to, bytes);
    } else if (form == STOA_FORM_ARRAY) {
        for (size_t i = 0; i < saved->count && !reader->failed; i++) {
            bool kept = to && i < to->length;
            stoa_take_value(reader, saved->element, kept ? to->element : NULL,
                            kept ? bytes + i * to->element->size : NULL);
        }
    } else if (!take_object(reader, to, value)) {
        refuse_value(reader, saved, to);
    }
}
