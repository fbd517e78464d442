// Interned strings. Each is a page, so one that nothing holds any more can be retired like any other.
#include "reflect.h"

static const char empty[1];

static uint32_t hash_text(const char *text, size_t length) {
    uint32_t hash = 0x811C9DC5u;
    for (size_t i = 0; i < length; i++) hash = (hash ^ (uint8_t)text[i]) * 0x01000193u;
    return hash;
}

stoa_text *stoa_text_find(const stoa_world *world, const char *text, size_t length) {
    if (!world->texts) return NULL;
    uint32_t hash = hash_text(text, length);
    stoa_text *known = world->texts[hash & (world->text_buckets - 1)];
    while (known && (known->hash != hash || known->length != length || memcmp(known->bytes, text, length) != 0)) {
        known = known->next;
    }
    return known;
}

static void insert_text(stoa_world *world, stoa_text *text) {
    stoa_text **bucket = &world->texts[text->hash & (world->text_buckets - 1)];
    text->next = *bucket;
    *bucket = text;
}

static bool grow_buckets(stoa_world *world) {
    stoa_text **old = world->texts;
    uint32_t old_count = world->text_buckets, count = old_count ? old_count * 2 : 256;
    void *fresh = stoa_allocate(world, count * sizeof(stoa_text *));
    if (!fresh) return false;
    world->texts = memset(fresh, 0, count * sizeof(stoa_text *));
    world->text_buckets = count;
    for (uint32_t i = 0; i < old_count; i++) {
        for (stoa_text *text = old[i], *next; text; text = next) {
            next = text->next;
            insert_text(world, text);
        }
    }
    stoa_release(world, old);
    return true;
}

const char *stoa_intern_text(stoa_world *world, const char *text) {
    if (!text || !*text) return empty;
    size_t length = strlen(text);
    if (length > STOA_MAX_STRING_BYTES) {
        stoa_raise(world, STOA_ERROR_LIMIT, "A string of %zu bytes is longer than %d", length, STOA_MAX_STRING_BYTES);
        return NULL;
    }
    stoa_text *known = stoa_text_find(world, text, length);
    if (known) return known->bytes;
    if (world->text_count == world->text_buckets && !grow_buckets(world)) return NULL;

    stoa_text *fresh = stoa_page_take_rounded(world, sizeof *fresh + length + 1);
    if (!fresh) return NULL;
    *fresh = (stoa_text){.hash = hash_text(text, length), .length = (uint32_t)length};
    memcpy(fresh->bytes, text, length + 1);
    insert_text(world, fresh);
    world->text_count++;
    world->text_bytes += stoa_page_of(fresh)->pool->bytes;
    return fresh->bytes;
}

const char *stoa_intern(stoa_world *world, const char *text) {
    const char *interned = stoa_require_serial(world, "intern a string") ? stoa_intern_text(world, text) : NULL;
    return interned ? interned : empty;
}

typedef struct interning {
    stoa_world *world;
    bool whole;
} interning;

static bool intern_reference(void *context, const stoa_kind *kind, void *reference) {
    (void)kind;
    interning *work = context;
    const char *interned = stoa_intern_text(work->world, *(const char **)reference);
    *(const char **)reference = interned ? interned : empty;
    work->whole &= interned != NULL;
    return true;
}

bool stoa_intern_value(stoa_world *world, const stoa_kind *kind, void *value) {
    interning work = {world, true};
    stoa_visit_references(kind, value, intern_reference, &work);
    return work.whole;
}

void stoa_strings_retire(stoa_world *world, bool everything) {
    for (uint32_t i = 0; i < world->text_buckets; i++) {
        for (stoa_text **link = &world->texts[i]; *link;) {
            stoa_text *text = *link;
            if (!everything && (text->marked || text->first_named)) {
                text->marked = false;
                link = &text->next;
                continue;
            }
            *link = text->next;
            world->text_count--;
            world->text_bytes -= stoa_page_of(text)->pool->bytes;
            stoa_page_retire(world, text);
        }
    }
}

uint32_t stoa_interned_length(const char *interned) {
    return interned && *interned ? stoa_text_of(interned)->length : 0;
}
