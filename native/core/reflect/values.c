// What can be done to any value, given its kind.
#include "reflect.h"

void stoa_field_default(const stoa_field *field, void *value) {
    if (field->initial) {
        memcpy(value, field->initial, field->kind->size);
    } else {
        stoa_fill_default(field->kind, value);
    }
}

void *stoa_fill_default(const stoa_kind *kind, void *value) {
    if (!kind || !value) return value;
    uint8_t *bytes = memset(value, 0, kind->size);
    if (kind->form == STOA_FORM_ARRAY) {
        stoa_field element = {.kind = kind->element, .initial = kind->initial};
        for (size_t i = 0; i < kind->length; i++) stoa_field_default(&element, bytes + i * kind->element->size);
    } else if (kind->initial) {
        memcpy(value, kind->initial, kind->size);
    } else if (kind->form == STOA_FORM_STRING) {
        *(const char **)value = "";
    }
    for (const stoa_field *field = kind->fields; !kind->initial && field && field->name; field++) {
        stoa_field_default(field, bytes + field->offset);
    }
    return value;
}

uint64_t stoa_load_unsigned(const void *value, uint32_t size) {
    // Every platform that Stoa builds for is little-endian.
    uint64_t number = 0;
    memcpy(&number, value, size);
    return number;
}

double stoa_load_number(const stoa_kind *kind, const void *value) {
    if (kind->form == STOA_FORM_FLOAT) return kind->size == 4 ? *(const float *)value : *(const double *)value;
    uint64_t number = stoa_load_unsigned(value, kind->size);
    uint64_t sign = kind->form == STOA_FORM_INT ? 1ull << (kind->size * 8 - 1) : 0;
    return number & sign ? -(double)((~number & (sign - 1)) + 1) : (double)number;
}

static const char *number_fault(const stoa_kind *kind, const void *value, bool strict) {
    double number = stoa_load_number(kind, value);
    if (strict && !__builtin_isfinite(number)) return "is not a finite number";
    // A float's bounds were rounded as its values are.
    bool narrow = kind->form == STOA_FORM_FLOAT && kind->size == 4;
    double min = narrow ? (float)kind->min : kind->min, max = narrow ? (float)kind->max : kind->max;
    if (min < max && !(number >= min && number <= max)) return "is out of range";
    double span = 1 << kind->bits, least = kind->form == STOA_FORM_INT ? -span / 2 : 0;
    if (kind->bits && (number < least || number >= least + span)) return "does not fit its bits";
    return NULL;
}

static const char *enum_fault(const stoa_kind *kind, uint8_t value) {
    for (uint32_t i = 0; i <= value; i++) {
        if (!kind->names[i]) return "is not one of its enum's values";
    }
    return NULL;
}

const char stoa_stale_fault[] = "is an entity that is not alive";

static const char *entity_fault(const stoa_world *world, stoa_entity entity) {
    if (entity >> 53) return "is not an entity";
    return entity && !stoa_is_alive_(world, entity) ? stoa_stale_fault : NULL;
}

const char *stoa_value_fault(const stoa_world *world, const stoa_kind *kind, const void *value, bool strict,
                             const char **where) {
    const uint8_t *bytes = value;
    const char *fault = NULL;
    switch (kind->form) {
    case STOA_FORM_BOOL:
        return *bytes > 1 ? "is neither true nor false" : NULL;
    case STOA_FORM_INT:
    case STOA_FORM_UINT:
    case STOA_FORM_FLOAT:
        return number_fault(kind, value, strict);
    case STOA_FORM_ENTITY:
        return strict ? entity_fault(world, *(const stoa_entity *)value) : NULL;
    case STOA_FORM_ENUM:
        return enum_fault(kind, *bytes);
    case STOA_FORM_TABLE: {
        const stoa_kind_record *table = stoa_lookup(world, STOA_SORT_KIND, kind);
        return *(const uint16_t *)value >= table->rows.count ? "is not a row of its table" : NULL;
    }
    case STOA_FORM_NULLABLE:
        if (bytes[kind->element->size] > 1) return "is neither null nor present";
        return bytes[kind->element->size] ? stoa_value_fault(world, kind->element, value, strict, where) : NULL;
    case STOA_FORM_ARRAY:
        for (size_t i = 0; !fault && i < kind->length; i++) {
            fault = stoa_value_fault(world, kind->element, bytes + i * kind->element->size, strict, where);
        }
        return fault;
    case STOA_FORM_STRUCT:
        for (const stoa_field *field = kind->fields; !fault && field && field->name; field++) {
            // The page fills in the fields that were left out, and a default may be infinite.
            bool is_default =
                strict && field->initial && !memcmp(bytes + field->offset, field->initial, field->kind->size);
            fault = stoa_value_fault(world, field->kind, bytes + field->offset, strict && !is_default, where);
            if (fault && !*where) *where = field->name;
        }
        return fault;
    default:
        return NULL;
    }
}

bool stoa_value_check(stoa_world *world, const char *what, const stoa_kind *kind, const void *value) {
    const char *where = NULL;
    const char *fault = stoa_value_fault(world, kind, value, false, &where);
    if (fault) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The value for %s%s%s %s", what, where ? "." : "",
                   where ? where : "", fault);
    }
    return !fault;
}

bool stoa_visit_references(const stoa_kind *kind, void *value, stoa_reference_visitor *visit, void *context) {
    uint8_t *bytes = value;
    bool going = true;
    switch (kind->form) {
    case STOA_FORM_STRING:
    case STOA_FORM_BYTES:
        return visit(context, kind, value);
    // Even a null one, because game code can mark it present without assigning it.
    case STOA_FORM_NULLABLE:
        return stoa_visit_references(kind->element, value, visit, context);
    case STOA_FORM_ARRAY:
        for (size_t i = 0; going && kind->element->form >= STOA_FORM_STRING && i < kind->length; i++) {
            going = stoa_visit_references(kind->element, bytes + i * kind->element->size, visit, context);
        }
        return going;
    case STOA_FORM_STRUCT:
        for (const stoa_field *field = kind->fields; going && field && field->name; field++) {
            going = stoa_visit_references(field->kind, bytes + field->offset, visit, context);
        }
        return going;
    default:
        return true;
    }
}

void stoa_value_destroy(stoa_world *world, const stoa_kind *kind, void *value) {
    if (!value || !kind->destroy) return;
    stoa_context outer = stoa_set_context(world, world->context.scene, NULL, kind->user);
    kind->destroy(world, value);
    world->context = outer;
}
