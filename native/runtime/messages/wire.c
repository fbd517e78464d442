// Values as payloads: the C layout, with each pointer replaced by the offset of data that follows.
#include "runtime/runtime.h"

enum {
    LARGEST_PAYLOAD = STOA_RING_BYTES / 2
};

static stoa_bytes referent(const stoa_kind *kind, const void *reference) {
    if (kind->form == STOA_FORM_BYTES) {
        stoa_bytes bytes = *(const stoa_bytes *)reference;
        return bytes.data ? bytes : (stoa_bytes){0};
    }
    const char *text = *(const char *const *)reference ? *(const char *const *)reference : "";
    return (stoa_bytes){(const uint8_t *)text, strlen(text) + 1};
}

static bool measure(void *total, const stoa_kind *kind, void *reference) {
    size_t size = referent(kind, reference).size;
    *(size_t *)total += size < LARGEST_PAYLOAD ? size : LARGEST_PAYLOAD;
    return *(size_t *)total <= LARGEST_PAYLOAD;
}

size_t stoa_wire_size(const stoa_kind *kind, const void *value) {
    size_t size = kind->size;
    stoa_visit_references(kind, (void *)value, measure, &size);
    return size;
}

typedef struct payload {
    uint8_t *bytes;
    size_t size;
    size_t value_size;
} payload;

static bool append(void *context, const stoa_kind *kind, void *reference) {
    payload *out = context;
    stoa_bytes data = referent(kind, reference);
    if (data.size) memcpy(out->bytes + out->size, data.data, data.size);
    if (kind->form == STOA_FORM_BYTES) ((stoa_bytes *)reference)->size = data.size;
    memcpy(reference, &out->size, sizeof out->size);
    out->size += data.size;
    return true;
}

void stoa_wire_write(const stoa_kind *kind, const void *value, uint8_t *out) {
    memmove(out, value, kind->size);
    stoa_visit_references(kind, out, append, &(payload){.bytes = out, .size = kind->size});
}

bool stoa_wire_encode(stoa_world *world, const char *what, const stoa_kind *kind, const void *value,
                      stoa_byte_vector *out) {
    out->count = 0;
    if (!kind) return true;
    if (!stoa_reserve(world, *out, kind->size)) return false;
    stoa_exclude(world, out->items);
    size_t size = stoa_wire_size(kind, value ? value : stoa_fill_default(kind, out->items));
    if (size > LARGEST_PAYLOAD) {
        stoa_raise(world, STOA_ERROR_LIMIT, "%s sends the page more than %d bytes at once", what, LARGEST_PAYLOAD);
        return false;
    }
    if (!stoa_reserve(world, *out, size)) return false;
    stoa_exclude(world, out->items);
    stoa_wire_write(kind, value ? value : out->items, out->items);
    out->count = (uint32_t)size;
    return true;
}

static bool resolve(void *context, const stoa_kind *kind, void *reference) {
    const payload *in = context;
    size_t offset;
    memcpy(&offset, reference, sizeof offset);
    // Zero is what a null nullable holds.
    if (!offset && kind->form == STOA_FORM_STRING) return (*(const char **)reference = "") != NULL;
    if (!offset) return !((stoa_bytes *)reference)->size;
    if (offset < in->value_size || offset > in->size) return false;
    const uint8_t *data = in->bytes + offset;
    memcpy(reference, &data, sizeof data);
    if (kind->form == STOA_FORM_BYTES) return ((stoa_bytes *)reference)->size <= in->size - offset;
    return memchr(data, 0, in->size - offset) != NULL;
}

bool stoa_wire_decode(stoa_world *world, const char *what, const stoa_kind *kind, uint8_t *bytes, size_t size) {
    if (!kind) return true;
    if (size < kind->size || !stoa_visit_references(kind, bytes, resolve, &(payload){bytes, size, kind->size})) {
        stoa_fail_command(world, STOA_ERROR_BAD_MESSAGE, "The value for %s is cut short, or points outside itself",
                          what);
        return false;
    }
    const char *where = NULL, *fault = stoa_value_fault(world, kind, bytes, true, &where);
    if (fault) {
        stoa_code code = fault == stoa_stale_fault ? STOA_ERROR_STALE_ENTITY : STOA_ERROR_BAD_ARGUMENT;
        stoa_fail_command(world, code, "The value for %s%s%s %s", what, where ? "." : "", where ? where : "", fault);
    }
    return !fault;
}
