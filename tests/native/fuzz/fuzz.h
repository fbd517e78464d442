// What the parts of fuzz_test.c share. Every choice comes from the dice, so a seed repeats a session exactly.
#pragma once

#include "runtime/runtime.h"
#include "support/mail.h"

enum {
    DRAFT_BYTES = 1 << 13
};

/// Bytes that are being put together. What does not fit is left out.
typedef struct draft {
    alignas(16) uint8_t bytes[DRAFT_BYTES];
    uint32_t size;
} draft;

// game.c

extern const stoa_bundle fuzzed_game;

// values.c

void seed_dice(uint64_t seed);
/// A number below `sides`, or zero if there are none.
uint32_t roll(uint32_t sides);
bool one_in(uint32_t times);
#define PICK(items) ((items)[roll(sizeof(items) / sizeof *(items))])
const char *any_text(void);
/// A live entity as a rule, or else null or a stale one.
stoa_entity any_entity(const stoa_world *world);
/// Fills in a value that is likely to be of its kind, and often at its edge.
void any_value(const stoa_world *world, const stoa_kind *kind, void *value);
/// Changes, moves or cuts a few of the bytes, and returns how many are left.
uint32_t damage(uint8_t *bytes, uint32_t size);

// drafts.c

/// These follow the grammar in plans.h.
const stoa_component_record *any_relation(const stoa_world *world);
void draft_plan(const stoa_world *world, draft *out, bool template);
void draft_asset(draft *out);

// messages.c

/// Grows with each record on the ring of commands.
extern uint32_t answers_due;

void send_anything(stoa_world *world);
/// Answers a message of the type `load`.
void answer_asset(stoa_world *world, stoa_message request);
