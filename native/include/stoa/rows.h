// Systems and passes that are written for one row. The engine supplies the loop, which loads each row, runs the body
// and stores the row into a fresh page. So no page is copied first, and a row that the body leaves alone keeps its
// values.
#pragma once

#include "stoa/systems.h"

/// Declares a system whose body runs for each entity of a component or prefab. Terms and stoa_system's options follow.
///
///     STOA_ROW_SYSTEM(fall, Orc, (update, Transform, y), (read, Velocity, y, vy)) {
///         row->y += row->vy * it.dt;
///     }
///
/// The body has `world`, `it` (a stoa_chunk), `entity`, and `row`, with a member for each term that is named after its
/// column or its fourth word. A term is read, pending, update or target, and a bit-packed one is a plain value like any
/// other. `return` goes on to the next row. The query can't have `where`, or a term on an `optional` component.
#define STOA_ROW_SYSTEM(system, ...)                                                            \
    STOA_ROW_BODY_AHEAD_(system, __VA_ARGS__);                                                  \
    STOA_SYSTEM_(system, .query.of = STOA_REF(STOA_FIRST_(__VA_ARGS__)), .query.by_row_ = true, \
                 .query.terms = STOA_ROW_TERMS_(__VA_ARGS__), STOA_OPTIONS_(__VA_ARGS__));      \
    STOA_ROW_BODY_(system)

/// Declares a pass in the same way, with stoa_query's options: `STOA_ROW_PASS(heal, Orc, (update, Health, hp)) { ... }`
#define STOA_ROW_PASS(pass, ...)                                                          \
    STOA_ROW_BODY_AHEAD_(pass, __VA_ARGS__);                                              \
    static const stoa_query STOA_DESC_(pass) = {.name = #pass,                            \
                                                .of = STOA_REF(STOA_FIRST_(__VA_ARGS__)), \
                                                .by_row_ = true,                          \
                                                .terms = STOA_ROW_TERMS_(__VA_ARGS__),    \
                                                .run = stoa_run_##pass,                   \
                                                STOA_OPTIONS_(__VA_ARGS__)};              \
    STOA_ROW_BODY_(pass)

// Both of these fold to one load or store. `width` is STOA_WIDTH_'s.
__attribute__((always_inline)) static inline void stoa_load_row_(void *value, size_t size, const void *page,
                                                                 uint32_t row, uint32_t width) {
    if (width) {
        *(int8_t *)value = (int8_t)stoa_bits_read(page, row, width & 7, (width & 8) != 0);
    } else {
        __builtin_memcpy(value, (const char *)page + row * size, size);
    }
}
__attribute__((always_inline)) static inline void stoa_store_row_(const void *value, size_t size, void *page,
                                                                  uint32_t row, uint32_t width) {
    if (width) {
        stoa_bits_write(page, row, width & 7, *(const uint8_t *)value);
    } else {
        __builtin_memcpy((char *)page + row * size, value, size);
    }
}

#define STOA_ROW_BODY_(name)                                                                       \
    static void stoa_body_##name(stoa_world *world STOA_UNUSED_, const stoa_chunk it STOA_UNUSED_, \
                                 stoa_entity entity STOA_UNUSED_, stoa_row_for_##name *row STOA_UNUSED_)

// The loop takes its pages as parameters, because compilers honour restrict only there.
#define STOA_ROW_BODY_AHEAD_(name, ...)                                                          \
    typedef struct {                                                                             \
        char stoa_first;                                                                         \
        STOA_GROUPS_(STOA_ROW_MEMBER_, __VA_ARGS__)                                              \
    } stoa_row_for_##name;                                                                       \
    __attribute__((always_inline)) inline STOA_ROW_BODY_(name);                                  \
    __attribute__((always_inline)) static inline void stoa_loop_##name(                          \
        stoa_world *world, const stoa_chunk it STOA_GROUPS_(STOA_ROW_PARAMETER_, __VA_ARGS__)) { \
        for (uint32_t stoa_at = 0; stoa_at < it.count; stoa_at++) {                              \
            stoa_row_for_##name stoa_values = {0};                                               \
            STOA_GROUPS_(STOA_ROW_LOAD_, __VA_ARGS__)                                            \
            stoa_body_##name(world, it, it.entities[stoa_at], &stoa_values);                     \
            STOA_GROUPS_(STOA_ROW_STORE_, __VA_ARGS__)                                           \
        }                                                                                        \
    }                                                                                            \
    static void stoa_run_##name(stoa_world *world, const stoa_chunk *it) {                       \
        enum {                                                                                   \
            STOA_GROUPS_(STOA_TERM_INDEX_, __VA_ARGS__) stoa_term_count                          \
        };                                                                                       \
        stoa_loop_##name(world, *it STOA_GROUPS_(STOA_ROW_ARGUMENT_, __VA_ARGS__));              \
    }                                                                                            \
    STOA_ROW_BODY_(name)

#define STOA_ROW_TERMS_(...) ((const stoa_term[]){STOA_GROUPS_(STOA_ROW_TERM_, __VA_ARGS__){0}})
// A word of bits holds several rows, so those are changed in place.
#define STOA_ROW_TERM_(unused, access, type, ...)                                              \
    {STOA_COLUMN(type.STOA_FIRST_(__VA_ARGS__)),                                               \
     STOA_AS_##access##_(((stoa_access)STOA_ACCESS_##access##_),                               \
                         (STOA_ROW_WIDTH_(type, __VA_ARGS__) ? STOA_UPDATE : STOA_OVERWRITE_), \
                         (stoa_a_row_system_has_no_rewrite)),                                  \
     STOA_REF(type)},
#define STOA_ROW_WIDTH_(type, ...) STOA_WIDTH_OR_(type.STOA_FIRST_(__VA_ARGS__).rows, default : 0u)

#define STOA_ROW_MEMBER_(unused, access, type, ...) \
    STOA_AS_##access##_((const), (), ()) STOA_CELL_(type.STOA_FIRST_(__VA_ARGS__)) STOA_TERM_NAME_(__VA_ARGS__);

#define STOA_ROW_IN_(...) STOA_JOIN_(stoa_in_, STOA_TERM_NAME_(__VA_ARGS__))
#define STOA_ROW_OUT_(...) STOA_JOIN_(stoa_out_, STOA_TERM_NAME_(__VA_ARGS__))
#define STOA_IF_UPDATE_(as, ...) as((), (__VA_ARGS__), ())

#define STOA_ROW_PARAMETER_(unused, access, type, ...)       \
    , const void *STOA_ROW_IN_(__VA_ARGS__) STOA_IF_UPDATE_( \
          STOA_AS_##access##_, , __typeof__(type.STOA_FIRST_(__VA_ARGS__).rows) STOA_ROW_OUT_(__VA_ARGS__))
#define STOA_ROW_ARGUMENT_(unused, access, type, ...)                                                                \
    , STOA_IF_UPDATE_(STOA_AS_##access##_,                                                                           \
                      (STOA_ROW_WIDTH_(type, __VA_ARGS__) ? it->columns : it->inputs)[STOA_TERM_AT_(__VA_ARGS__)], ) \
          it->columns[STOA_TERM_AT_(__VA_ARGS__)]
#define STOA_ROW_CELL_(...) \
    (void *)&stoa_values.STOA_TERM_NAME_(__VA_ARGS__), sizeof stoa_values.STOA_TERM_NAME_(__VA_ARGS__)
#define STOA_ROW_LOAD_(unused, access, type, ...) \
    stoa_load_row_(STOA_ROW_CELL_(__VA_ARGS__), STOA_ROW_IN_(__VA_ARGS__), stoa_at, STOA_ROW_WIDTH_(type, __VA_ARGS__));
#define STOA_ROW_STORE_(unused, access, type, ...)                                                                \
    STOA_IF_UPDATE_(STOA_AS_##access##_, stoa_store_row_(STOA_ROW_CELL_(__VA_ARGS__), STOA_ROW_OUT_(__VA_ARGS__), \
                                                         stoa_at, STOA_ROW_WIDTH_(type, __VA_ARGS__));)
