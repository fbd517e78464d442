// Pausing on the tick at which a filter first matches. The page parses the filter, and sends its tests.
#include "filter.h"
#include "runtime/runtime.h"

enum {
    UNORDERED = 2, ///< beside -1, 0 and 1: one side is null or NaN, and the other is not
};

STOA_ENUM(stoa_comparison, has, lacks, equal, unequal, less, at_most, greater, at_least);
STOA_ARRAY(stoa_filter_steps, u16, STOA_MAX_FILTER_STEPS);

STOA_STRUCT(stoa_filter_test, (stoa_comparison, comparison), (bool, alternative), // to the test before it
            (u32, subject),                          // a component for `has` and `lacks`, and otherwise a column
            (u8, depth), (stoa_filter_steps, steps), // the members and elements that lead into the column's value
            (bool, related), // the subject is a relation, and `bits` is a target or zero for any
            (bool, null), (string, text),
            (u64, bits)); // of a 64-bit integer if that is what is compared, and otherwise of a double

STOA_ARRAY(stoa_filter_tests, stoa_filter_test, STOA_MAX_FILTER_TESTS);

/// The arguments of stoaPauseWhen. The tests' texts come after it.
struct stoa_filter {
    uint32_t count;
    stoa_filter_test tests[STOA_MAX_FILTER_TESTS];
};
_Static_assert(sizeof(stoa_filter) + STOA_MAX_FILTER_TESTS + 3 * STOA_MAX_FILTER_LENGTH <= STOA_MAX_FILTER_BYTES,
               "the longest filter fits");
_Static_assert(STOA_MAX_FILTER_TESTS <= 8 * sizeof(stoa_related_tests), "each test has a bit");

// What a test looks at in one chunk.
typedef struct filter_subject {
    bool present;
    uint32_t column; // its place among the chunk's pages, or zero for a component
    uint8_t *page;
} filter_subject;

// Narrows a value to the part that a test names. Null if that part is null, or is not there.
static const uint8_t *filter_part(const stoa_filter_test *test, const stoa_kind **kind, const uint8_t *value) {
    for (uint32_t depth = 0;; depth++) {
        for (; (*kind)->form == STOA_FORM_NULLABLE; *kind = (*kind)->element) {
            if (!value[(*kind)->element->size]) return NULL;
        }
        if (depth == test->depth || depth == STOA_MAX_FILTER_STEPS) return value;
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

STOA_COLD static filter_subject filter_subject_in(const stoa_filter_test *test, const stoa_archetype_view *archetype) {
    bool compares = filter_compares(test);
    const uint32_t *indices = compares ? archetype->columns : archetype->components;
    for (uint32_t i = 0; i < (compares ? archetype->column_count : archetype->component_count); i++) {
        if (indices[i] == test->subject) return (filter_subject){.present = true, .column = compares ? i + 1 : 0};
    }
    return (filter_subject){0};
}

static bool filter_holds(const stoa_filter_test *test, const stoa_archetype *archetype, filter_subject subject,
                         uint32_t row, bool related) {
    if (!filter_compares(test))
        return (related || (subject.present && !test->bits)) == (test->comparison == stoa_comparison_has);
    if (!subject.present) return false;
    const stoa_column_layout *layout = &archetype->columns[subject.column];
    uint64_t spare = 0;
    int order = filter_order(test, layout->column->kind, stoa_column_load(layout, subject.page, row, &spare));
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

// The first row from `row` on that matches, or else `end`.
STOA_COLD static uint32_t filter_next_match(const stoa_filter *filter, const stoa_archetype *archetype,
                                            const filter_subject *subjects, const stoa_related_tests *related,
                                            uint32_t row, uint32_t end) {
    for (; row < end; row++) {
        bool holds = true, read_row = false;
        for (uint32_t i = 0; i < filter->count && (holds || filter->tests[i].alternative); i++) {
            const stoa_filter_test *test = &filter->tests[i];
            if (holds && test->alternative) continue;
            if (!test->alternative) read_row = false;
            read_row |= subjects[i].column || test->related;
            holds = filter_holds(test, archetype, subjects[i], row, test->related && related[row] >> i & 1);
        }
        if (holds) return row;
        // What failed does not depend on the row, so it fails for them all.
        if (!read_row) break;
    }
    return end;
}

STOA_COLD static stoa_entity filter_first_match(const stoa_world *world, const stoa_filter *filter,
                                                const stoa_stored_chunk *chunk) {
    filter_subject subjects[STOA_MAX_FILTER_TESTS];
    stoa_related_tests related[STOA_CHUNK_ROWS];
    memset(related, 0, chunk->count * sizeof *related);
    // Pairs are only for a filter that compares a column of theirs.
    bool wanted = !chunk->archetype->prefab || !chunk->archetype->prefab->relation;
    for (uint32_t i = 0; i < filter->count; i++) {
        const stoa_filter_test *test = &filter->tests[i];
        subjects[i] = filter_subject_in(test, &chunk->archetype->view);
        subjects[i].page = chunk->columns[subjects[i].column].settled;
        wanted |= subjects[i].column != 0;
        for (uint32_t row = 0; test->related && row < chunk->count; row++) {
            const stoa_component_record *relation = stoa_record_at(world, COMPONENT, test->subject);
            related[row] |= world->relations->has_target(world, stoa_chunk_entities(chunk)[row], relation, test->bits)
                            << i;
        }
    }
    uint32_t row =
        wanted ? filter_next_match(filter, chunk->archetype, subjects, related, 0, chunk->count) : chunk->count;
    return row < chunk->count ? stoa_chunk_entities(chunk)[row] : 0;
}

STOA_COLD void stoa_filter_rows(void *payload, const stoa_snapshot *snapshot, const stoa_chunk_view *chunk,
                                const stoa_related_tests *related, uint32_t first, uint32_t count, bool *matches) {
    stoa_filter *filter = payload;
    const stoa_archetype_view *view = ((const stoa_archetype_view *const *)snapshot->archetypes)[chunk->archetype];
    // An archetype's columns never change, so this thread may read them.
    const stoa_archetype *archetype = (const void *)((const char *)view - offsetof(stoa_archetype, view));
    filter_subject subjects[STOA_MAX_FILTER_TESTS];
    for (uint32_t i = 0; i < filter->count; i++) {
        filter->tests[i].text = (const char *)payload + (uintptr_t)filter->tests[i].text;
        subjects[i] = filter_subject_in(&filter->tests[i], view);
        subjects[i].page = ((uint8_t *const *)chunk->pages)[subjects[i].column];
    }
    memset(matches, 0, count);
    for (uint32_t row = first, end = first + count;
         (row = filter_next_match(filter, archetype, subjects, related, row, end)) < end; row++) {
        matches[row - first] = true;
    }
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

static bool filter_has_subject(const stoa_world *world, const stoa_filter_test *test) {
    if (filter_compares(test)) return !test->related && test->subject < stoa_record_count(world, COLUMN);
    if (test->subject >= stoa_record_count(world, COMPONENT)) return false;
    const stoa_component_record *component = stoa_record_at(world, COMPONENT, test->subject);
    return !test->related || component->pairs;
}

STOA_COMMAND(stoaPauseWhen, (u32, count), (stoa_filter_tests, tests), .internal = true, .passive = true) {
    size_t size = sizeof(stoa_filter);
    for (uint32_t i = 0; i < args->count; i++) {
        const stoa_filter_test *test = i < STOA_MAX_FILTER_TESTS ? &args->tests[i] : NULL;
        if (!test || !filter_has_subject(world, test)) {
            stoa_fail_command(world, STOA_ERROR_BAD_MESSAGE, "Test %u of the filter names nothing", i);
            return;
        }
        size += strlen(test->text) + 1;
    }
    stoa_filter *filter = args->count ? stoa_exclude(world, stoa_allocate(world, size)) : NULL;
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
