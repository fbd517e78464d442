// Pausing on the tick at which a filter first matches. The page parses the filter, and sends its tests.
// web/protocol/filter/match.ts gives the same answers from a snapshot.
#include "runtime/runtime.h"

enum {
    MOST_FILTER_TESTS = 16,
    MOST_FILTER_STEPS = 4,
    UNORDERED = 2, ///< beside -1, 0 and 1: one side is null or NaN, and the other is not
};

STOA_ENUM(stoa_comparison, has, lacks, equal, unequal, less, at_most, greater, at_least);
STOA_ARRAY(stoa_filter_steps, u16, MOST_FILTER_STEPS);

STOA_STRUCT(stoa_filter_test, (stoa_comparison, comparison), (bool, alternative), // to the test before it
            (u32, subject),                          // a component for `has` and `lacks`, and otherwise a column
            (u8, depth), (stoa_filter_steps, steps), // the members and elements that lead into the column's value
            (bool, null), (string, text),
            (u64, bits)); // of a 64-bit integer if that is what is compared, and otherwise of a double

STOA_ARRAY(stoa_filter_tests, stoa_filter_test, MOST_FILTER_TESTS);

/// One allocation, with the tests' texts after it.
struct stoa_filter {
    uint32_t count;
    stoa_filter_test tests[MOST_FILTER_TESTS];
};

// Narrows a value to the part that a test names. Null if that part is null, or is not there.
static const uint8_t *filter_part(const stoa_filter_test *test, const stoa_kind **kind, const uint8_t *value) {
    for (uint32_t depth = 0;; depth++) {
        for (; (*kind)->form == STOA_FORM_NULLABLE; *kind = (*kind)->element) {
            if (!value[(*kind)->element->size]) return NULL;
        }
        if (depth == test->depth || depth == MOST_FILTER_STEPS) return value;
        uint32_t step = test->steps[depth];
        if ((*kind)->form == STOA_FORM_ARRAY && step < (*kind)->length) {
            *kind = (*kind)->element;
            value += (size_t)step * (*kind)->size;
            continue;
        }
        const stoa_field *member = (*kind)->fields;
        for (; member && member->name && step; step--) member++;
        if (!member || !member->name) return NULL;
        *kind = member->kind;
        value += member->offset;
    }
}

#define FILTER_ORDER(a, b) ((a) < (b) ? -1 : (a) > (b))

static int filter_order(const stoa_filter_test *test, const stoa_kind *kind, const uint8_t *cell) {
    const uint8_t *value = filter_part(test, &kind, cell);
    if (value && (kind->form >= STOA_FORM_NULLABLE || kind->size > sizeof(uint64_t))) {
        return UNORDERED;
    }
    uint64_t bits = value ? stoa_load_unsigned(value, kind->size) : 0;
    bool null = !value || (!bits && (kind->form == STOA_FORM_ENTITY || kind->form == STOA_FORM_OBJECT));
    if (null || test->null) return null == test->null ? 0 : UNORDERED;
    if (kind->form == STOA_FORM_STRING) return strcmp(*(const char *const *)value, test->text) ? UNORDERED : 0;
    if (kind->size == 8 && kind->form == STOA_FORM_UINT) return FILTER_ORDER(bits, test->bits);
    if (kind->size == 8 && kind->form == STOA_FORM_INT) return FILTER_ORDER((int64_t)bits, (int64_t)test->bits);
    double number = stoa_load_number(kind, value), literal;
    memcpy(&literal, &test->bits, sizeof literal);
    if (__builtin_isnan(number) && __builtin_isnan(literal)) return 0;
    return __builtin_isunordered(number, literal) ? UNORDERED : FILTER_ORDER(number, literal);
}

static bool filter_compares(const stoa_filter_test *test) {
    return test->comparison > stoa_comparison_lacks;
}

static bool filter_holds(const stoa_filter_test *test, const stoa_stored_chunk *chunk, uint32_t column_index,
                         uint32_t row) {
    if (!filter_compares(test)) return (column_index != 0) == (test->comparison == stoa_comparison_has);
    if (!column_index) return false;
    const stoa_column_layout *layout = &chunk->archetype->columns[column_index];
    uint64_t spare = 0;
    int order = filter_order(test, layout->column->kind,
                             stoa_column_load(layout, chunk->columns[column_index].settled, row, &spare));
    switch (test->comparison) {
    case stoa_comparison_equal:
        return order == 0;
    case stoa_comparison_unequal:
        return order != 0;
    case stoa_comparison_less:
        return order == -1;
    case stoa_comparison_at_most:
        return order <= 0;
    case stoa_comparison_greater:
        return order == 1;
    default:
        return order == 0 || order == 1;
    }
}

static stoa_entity filter_first_match(const stoa_world *world, const stoa_filter *filter,
                                      const stoa_stored_chunk *chunk) {
    uint32_t indices[MOST_FILTER_TESTS];
    for (uint32_t i = 0; i < filter->count; i++) {
        const stoa_filter_test *test = &filter->tests[i];
        indices[i] =
            stoa_column_in(chunk->archetype, filter_compares(test) ? stoa_desc_at(world, COLUMN, test->subject)
                                                                   : stoa_desc_at(world, COMPONENT, test->subject));
    }
    for (uint32_t row = 0; row < chunk->count; row++) {
        bool holds = true, read_row = false;
        for (uint32_t i = 0; i < filter->count && (holds || filter->tests[i].alternative); i++) {
            const stoa_filter_test *test = &filter->tests[i];
            if (holds && test->alternative) continue;
            if (!test->alternative) read_row = false;
            read_row |= filter_compares(test) && indices[i];
            holds = filter_holds(test, chunk, indices[i], row);
        }
        if (holds) return stoa_chunk_entities(chunk)[row];
        // What failed does not depend on the row, so it fails for them all.
        if (!read_row) break;
    }
    return 0;
}

void stoa_breakpoint_clear(stoa_world *world) {
    stoa_release(world, world->runtime->filter);
    world->runtime->filter = NULL;
    world->runtime->breakpoint = (stoa_breakpoint_view){0};
}

void stoa_breakpoint_check(stoa_world *world) {
    for (uint32_t i = 1; world->runtime->filter && i < world->chunks.count; i++) {
        const stoa_stored_chunk *chunk = world->chunks.items[i];
        stoa_entity match = chunk ? filter_first_match(world, world->runtime->filter, chunk) : 0;
        if (!match) continue;
        stoa_breakpoint_clear(world);
        world->runtime->breakpoint = (stoa_breakpoint_view){.entity = match, .tick = world->tick};
        world->runtime->paused = true;
        // The step that is ending becomes the last of those that were asked for.
        if (world->runtime->manual_steps) world->runtime->manual_steps = 1;
    }
}

STOA_COMMAND(stoaPauseWhen, (u32, count), (stoa_filter_tests, tests), .internal = true, .passive = true) {
    size_t size = sizeof(stoa_filter);
    for (uint32_t i = 0; i < args->count; i++) {
        const stoa_filter_test *test = i < MOST_FILTER_TESTS ? &args->tests[i] : NULL;
        if (!test || test->subject >= (filter_compares(test) ? stoa_record_count(world, COLUMN)
                                                             : stoa_record_count(world, COMPONENT))) {
            stoa_fail_command(world, STOA_ERROR_BAD_MESSAGE, "Test %u of the filter names nothing", i);
            return;
        }
        size += strlen(test->text) + 1;
    }
    stoa_filter *filter = args->count ? stoa_allocate(world, size) : NULL;
    if (args->count && !filter) return;
    stoa_breakpoint_clear(world);
    if (!filter) return;

    filter->count = args->count;
    char *texts = (char *)(filter + 1);
    for (uint32_t i = 0; i < filter->count; i++) {
        filter->tests[i] = args->tests[i];
        size_t length = strlen(filter->tests[i].text) + 1;
        filter->tests[i].text = memcpy(texts, filter->tests[i].text, length);
        texts += length;
    }
    world->runtime->filter = filter;
    world->runtime->breakpoint.armed = true;
    stoa_breakpoint_check(world);
}

STOA_BUNDLE(stoa_breakpoints, .commands = STOA_LIST(stoaPauseWhen));
