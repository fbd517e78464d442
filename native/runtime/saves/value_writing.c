// Writing the numbers, texts, kinds and values of a save.
#include "format.h"

// Each round is one to one, so a change within any eight bytes is sure to show.
uint64_t stoa_save_checksum(const uint8_t *bytes, size_t size) {
    uint64_t sum = size;
    STOA_SHORT_LOOP
    for (uint64_t word; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        sum = (sum ^ word) * 0x9E3779B97F4A7C15ull;
        sum ^= sum >> 32;
    }
    return stoa_hash_step(sum, stoa_load_unsigned(bytes, (uint32_t)size));
}

STOA_NOINLINE uint8_t *stoa_put_room(stoa_save_writer *writer, size_t size) {
    if (writer->failed) return NULL;
    if (size > STOA_MAX_SAVE_BYTES - writer->out.count) {
        stoa_raise(writer->world, STOA_ERROR_LIMIT, "A save can't have more than %d bytes", STOA_MAX_SAVE_BYTES);
    } else if (stoa_reserve(writer->world, writer->out, size)) {
        writer->out.count += (uint32_t)size;
        return writer->out.items + writer->out.count - size;
    }
    writer->failed = true;
    return NULL;
}

STOA_NOINLINE void stoa_put_number(stoa_save_writer *writer, uint64_t number) {
    for (uint8_t *byte; (byte = stoa_put_room(writer, 1));) {
        *byte = number & 127;
        number >>= 7;
        if (!number) return;
        *byte |= 128;
    }
}

void stoa_put_bytes(stoa_save_writer *writer, const void *bytes, size_t size) {
    uint8_t *room = size ? stoa_put_room(writer, size) : NULL;
    if (room) memcpy(room, bytes, size);
}

void stoa_put_text(stoa_save_writer *writer, const char *text) {
    stoa_put_bytes(writer, text ? text : "", text ? strlen(text) + 1 : 1);
}

void stoa_put_kind(stoa_save_writer *writer, const stoa_kind *kind) {
    const stoa_kind_record *record = stoa_lookup(writer->world, STOA_SORT_KIND, kind);
    // One stands for no kind.
    uint32_t number = record ? writer->kind_numbers[record->is.index] : 1, count = kind ? kind->length : 0;
    stoa_put_number(writer, number);
    if (number || !kind) return;
    stoa_put_text(writer, kind->name);
    stoa_put_number(writer, kind->form);
    stoa_put_number(writer, stoa_is_scalar(kind->form) ? kind->size : 0);
    stoa_put_number(writer, kind->bits);
    if (kind->form == STOA_FORM_TABLE) count = record->rows.count;
    while (kind->form == STOA_FORM_ENUM && kind->names[count]) count++;
    while (kind->fields && kind->fields[count].name) count++;
    stoa_put_number(writer, count);
    if (kind->form == STOA_FORM_ARRAY || kind->form == STOA_FORM_NULLABLE) stoa_put_kind(writer, kind->element);
    for (uint32_t i = 0; kind->form != STOA_FORM_ARRAY && i < count; i++) {
        stoa_put_text(writer, kind->fields                   ? kind->fields[i].name
                              : kind->form == STOA_FORM_ENUM ? kind->names[i]
                                                             : record->rows.items[i].name);
        if (kind->fields) stoa_put_kind(writer, kind->fields[i].kind);
    }
    writer->kind_numbers[record->is.index] = 2 + writer->kind_count++;
}

void stoa_save_bytes(stoa_world *world, const void *bytes, size_t size) {
    stoa_save_writer *writer = world->work_item || !world->runtime->saves ? NULL : world->runtime->saves->writer;
    if (!writer) {
        stoa_wrong_phase(world, "add to a save");
    } else if (bytes || !size) {
        stoa_put_bytes(writer, bytes, size);
    } else {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The bytes to save are null");
        writer->failed = true;
    }
}

STOA_COLD static void put_object(stoa_save_writer *writer, const stoa_kind *kind, const void *object) {
    stoa_world *world = writer->world;
    uint32_t start = writer->out.count, size = 0;
    stoa_put_bytes(writer, &size, sizeof size);
    if (!object || writer->failed) return;
    if (!kind->save || !kind->load) {
        stoa_raise(world, STOA_ERROR_NOT_SAVEABLE, "A %s can't be saved without its .save and .load", kind->name);
        writer->failed = true;
        return;
    }
    stoa_context outer = stoa_set_context(world, world->context.scene, NULL, kind->user);
    kind->save(world, object);
    world->context = outer;
    size = writer->out.count - start - (uint32_t)sizeof size + 1;
    memcpy(writer->out.items + start, &size, sizeof size);
}

void stoa_put_value(stoa_save_writer *writer, const stoa_kind *kind, const void *value) {
    const uint8_t *bytes = value;
    switch (kind->form) {
    case STOA_FORM_STRING:
        stoa_put_text(writer, *(const char *const *)value);
        break;
    case STOA_FORM_OBJECT:
    case STOA_FORM_SCRATCH:
        put_object(writer, kind, kind->form == STOA_FORM_OBJECT ? *(void *const *)value : value);
        break;
    case STOA_FORM_NULLABLE:
        stoa_put_number(writer, bytes[kind->element->size] != 0);
        if (bytes[kind->element->size]) stoa_put_value(writer, kind->element, value);
        break;
    case STOA_FORM_ARRAY:
        for (size_t i = 0; i < kind->length; i++)
            stoa_put_value(writer, kind->element, bytes + i * kind->element->size);
        break;
    case STOA_FORM_STRUCT:
        if (!kind->fields || !kind->fields->name) stoa_put_number(writer, 0);
        for (const stoa_field *field = kind->fields; field && field->name; field++) {
            stoa_put_value(writer, field->kind, bytes + field->offset);
        }
        break;
    default:
        stoa_put_bytes(writer, value, kind->size);
    }
}

void stoa_put_column(stoa_save_writer *writer, const stoa_column_record *column) {
    stoa_put_text(writer, column->component->is.name);
    stoa_put_text(writer, column->is.name);
    stoa_put_kind(writer, column->kind);
}
