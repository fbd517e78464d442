// The machinery under the STOA_ macros. Nothing here is for games: a name that ends in an underscore is private.
#pragma once

// Weak definitions let a header declare a thing that has one address in the whole program.
#define STOA_SHARED_ __attribute__((weak))
// Leaves a note of a declaration in the object file, for web/tools/cli/check-declarations.js. Nothing refers to
// it, so the linker drops it. `symbol` is what the declaration defines, and the rest is all that it says.
#ifdef __EMSCRIPTEN__
#define STOA_NOTE_(sort, symbol, size, ...) STOA_NOTE_NOW_(sort, symbol, size, __VA_ARGS__)
#define STOA_NOTE_NOW_(sort, symbol, size, ...) \
    __extension__ STOA_SHARED_ const struct {   \
        unsigned bytes;                         \
        char text[];                            \
    } symbol##_note_ = {size,                   \
                        {"stoa note\1" sort "\1" #symbol "\1" __FILE__ ":" STOA_TEXT_(__LINE__) "\1" #__VA_ARGS__}}
#else
#define STOA_NOTE_(...) struct stoa_world
#endif
#define STOA_NOTED_(sort, name, ...) STOA_NOTE_(sort, STOA_DESC_(name), 0, __VA_ARGS__)
#define STOA_UNUSED_ __attribute__((unused))
#define STOA_PRINTF_(text, first) __attribute__((format(printf, text, first)))

#define STOA_JOIN_(a, b) STOA_JOIN_NOW_(a, b)
#define STOA_JOIN_NOW_(a, b) a##b
#define STOA_TEXT_(a) STOA_TEXT_NOW_(a)
#define STOA_TEXT_NOW_(a) #a
#define STOA_OPEN_(...) __VA_ARGS__
// Expands the arguments first, so that the macro can paste them.
#define STOA_CALL_(macro, ...) macro(__VA_ARGS__)
#define STOA_DESC_(name) STOA_JOIN_(stoa_declared_, name)

// C17 wants an argument for every `...`, so these add an empty one. STOA_REST_ leaves a trailing comma.
#define STOA_FIRST_(...) STOA_FIRST_NOW_(__VA_ARGS__, )
#define STOA_FIRST_NOW_(first, ...) first
#define STOA_REST_(...) STOA_REST_NOW_(__VA_ARGS__, )
#define STOA_REST_NOW_(first, ...) __VA_ARGS__
#define STOA_SECOND_(...) STOA_SECOND_NOW_(__VA_ARGS__, , )
#define STOA_SECOND_NOW_(first, second, ...) second

// 1 if the argument is in parentheses, else 0.
#define STOA_IS_GROUP_(x) STOA_SECOND_(STOA_GROUP_PROBE_ x, 0)
#define STOA_GROUP_PROBE_(...) ~, 1

// A declaration's arguments are its name, then groups such as (f32, x) and options such as .open = true, mixed.
// STOA_GROUPS_ expands to macro(name, members...) for each group; STOA_OPTIONS_ to the name's options, with commas.
#define STOA_GROUPS_(macro, ...) STOA_MAP_(STOA_GROUP_, (macro, STOA_FIRST_(__VA_ARGS__)), __VA_ARGS__)
#define STOA_GROUP_(context, x) STOA_JOIN_(STOA_GROUP_IF_, STOA_IS_GROUP_(x))(context, x)
#define STOA_GROUP_IF_0(context, x)
#define STOA_GROUP_IF_1(context, x) STOA_GROUP_CALL_(STOA_OPEN_ context, STOA_OPEN_ x)
#define STOA_GROUP_CALL_(...) STOA_GROUP_CALL_NOW_(__VA_ARGS__)
#define STOA_GROUP_CALL_NOW_(macro, ...) macro(__VA_ARGS__)
#define STOA_OPTIONS_(...) STOA_OPTIONS_NOW_(__VA_ARGS__, ())
#define STOA_OPTIONS_NOW_(name, ...) STOA_MAP_(STOA_OPTION_, ~, __VA_ARGS__)
#define STOA_OPTION_(unused, x) STOA_JOIN_(STOA_OPTION_IF_, STOA_IS_GROUP_(x))(x)
#define STOA_OPTION_IF_0(x) x,
#define STOA_OPTION_IF_1(x)

// Expands to macro(context, x) for each argument x. A count above eight is rounded up, and taken eight at a time.
#define STOA_MAP_(macro, context, ...)                                                                                \
    STOA_JOIN_(STOA_MAP_, STOA_PICK_(__VA_ARGS__, 56, 56, 56, 56, 48, 48, 48, 48, 48, 48, 48, 48, 40, 40, 40, 40, 40, \
                                     40, 40, 40, 32, 32, 32, 32, 32, 32, 32, 32, 24, 24, 24, 24, 24, 24, 24, 24, 16,  \
                                     16, 16, 16, 16, 16, 16, 16, 8, 7, 6, 5, 4, 3, 2, 1, 0))(macro, context,          \
                                                                                             __VA_ARGS__)
#define STOA_COUNT_(...)                                                                                             \
    STOA_PICK_(__VA_ARGS__, 52, 51, 50, 49, 48, 47, 46, 45, 44, 43, 42, 41, 40, 39, 38, 37, 36, 35, 34, 33, 32, 31,  \
               30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, \
               3, 2, 1, 0)
// TWO_, or MORE_ when there are further arguments.
#define STOA_TWO_OR_MORE_(...)                                                                                         \
    STOA_PICK_(__VA_ARGS__, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, \
               MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_,       \
               MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_,       \
               MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, MORE_, TWO_, TWO_, ~)
#define STOA_PICK_(a1, a2, a3, a4, a5, a6, a7, a8, a9, a10, a11, a12, a13, a14, a15, a16, a17, a18, a19, a20, a21,     \
                   a22, a23, a24, a25, a26, a27, a28, a29, a30, a31, a32, a33, a34, a35, a36, a37, a38, a39, a40, a41, \
                   a42, a43, a44, a45, a46, a47, a48, a49, a50, a51, a52, picked, ...)                                 \
    picked
#define STOA_MAP_1(m, c, x) m(c, x)
#define STOA_MAP_2(m, c, x, ...) m(c, x) STOA_MAP_1(m, c, __VA_ARGS__)
#define STOA_MAP_3(m, c, x, ...) m(c, x) STOA_MAP_2(m, c, __VA_ARGS__)
#define STOA_MAP_4(m, c, x, ...) m(c, x) STOA_MAP_3(m, c, __VA_ARGS__)
#define STOA_MAP_5(m, c, x, ...) m(c, x) STOA_MAP_4(m, c, __VA_ARGS__)
#define STOA_MAP_6(m, c, x, ...) m(c, x) STOA_MAP_5(m, c, __VA_ARGS__)
#define STOA_MAP_7(m, c, x, ...) m(c, x) STOA_MAP_6(m, c, __VA_ARGS__)
#define STOA_MAP_8(m, c, x, ...) m(c, x) STOA_MAP_7(m, c, __VA_ARGS__)
#define STOA_MAP_16(m, c, x1, x2, x3, x4, x5, x6, x7, x8, ...) \
    STOA_MAP_8(m, c, x1, x2, x3, x4, x5, x6, x7, x8) STOA_JOIN_(STOA_MAP_, STOA_COUNT_(__VA_ARGS__))(m, c, __VA_ARGS__)
#define STOA_MAP_24(m, c, x1, x2, x3, x4, x5, x6, x7, x8, ...) \
    STOA_MAP_8(m, c, x1, x2, x3, x4, x5, x6, x7, x8) STOA_MAP_16(m, c, __VA_ARGS__)
#define STOA_MAP_32(m, c, x1, x2, x3, x4, x5, x6, x7, x8, ...) \
    STOA_MAP_8(m, c, x1, x2, x3, x4, x5, x6, x7, x8) STOA_MAP_24(m, c, __VA_ARGS__)
#define STOA_MAP_40(m, c, x1, x2, x3, x4, x5, x6, x7, x8, ...) \
    STOA_MAP_8(m, c, x1, x2, x3, x4, x5, x6, x7, x8) STOA_MAP_32(m, c, __VA_ARGS__)
#define STOA_MAP_48(m, c, x1, x2, x3, x4, x5, x6, x7, x8, ...) \
    STOA_MAP_8(m, c, x1, x2, x3, x4, x5, x6, x7, x8) STOA_MAP_40(m, c, __VA_ARGS__)
#define STOA_MAP_56(m, c, x1, x2, x3, x4, x5, x6, x7, x8, ...) \
    STOA_MAP_8(m, c, x1, x2, x3, x4, x5, x6, x7, x8) STOA_MAP_48(m, c, __VA_ARGS__)
