// The journal: what a run did that its seed does not decide. steps.c and commands.c note each act, and replay.c plays
// them back.
#include "runtime/runtime.h"

enum {
    CHECK_ACT_BYTES = 1 + sizeof(uint64_t)
};

/// What follows the act of a message, before its payload.
typedef struct journal_head {
    uint32_t topic, size;
} journal_head;

static STOA_COLD void journal_tell(stoa_world *world, stoa_journal_event event) {
    stoa_post(world, (stoa_message){.type = stoa_message_type_journal, .topic = event, .serial = world->tick}, NULL);
}

// Recording

static STOA_COLD void journal_append(stoa_world *world, stoa_act act, const void *head, const void *payload,
                                     uint32_t size) {
    stoa_journal *journal = &world->link.journal;
    uint8_t *end = (uint8_t *)journal->bytes + journal->length;
    uint32_t head_size = head ? sizeof(uint64_t) : 0;
    *end = (uint8_t)act;
    if (head) memcpy(end + 1, head, head_size);
    if (size) memcpy(end + 1 + head_size, payload, size);
    __atomic_store_n(&journal->length, journal->length + 1 + head_size + size, __ATOMIC_RELEASE);
    if (act == STOA_ACT_CHECK) __atomic_store_n(&journal->checked, journal->length, __ATOMIC_RELEASE);
}

static uint64_t stoa_hash_for_journal(stoa_world *world) {
    return stoa_hash(world);
}

// A direct call would keep hashing in the module that every page downloads. See web/tools/cli/split-module.js.
static uint64_t (*const volatile hash_world)(stoa_world *world) = stoa_hash_for_journal;

// Room for one last check is always kept, so that a full journal ends as a saved one does.
static void journal_write(stoa_world *world, stoa_act act, const void *head, const void *payload, uint32_t size) {
    stoa_journal *journal = &world->link.journal;
    if (act != STOA_ACT_CHECK) stoa_keyframes_note(world, act, head, payload, size);
    if (!journal->recording) return;
    if ((uint64_t)journal->length + size + CHECK_ACT_BYTES + CHECK_ACT_BYTES <= journal->capacity) {
        journal_append(world, act, head, payload, size);
        return;
    }
    uint64_t hash = hash_world(world);
    journal_append(world, STOA_ACT_CHECK, &hash, NULL, 0);
    journal->recording = false;
    journal_tell(world, stoa_journal_event_full);
}

void stoa_journal_note(stoa_world *world, stoa_act act) {
    journal_write(world, act, NULL, NULL, 0);
}

void stoa_journal_message(stoa_world *world, const stoa_message *message, const void *payload, bool input) {
    journal_write(world, input ? STOA_ACT_INPUT : STOA_ACT_COMMAND, &(journal_head){message->topic, message->size},
                  payload, message->size);
}

STOA_COLD uint64_t stoa_journal_hash(stoa_world *world) {
    uint64_t hash = hash_world(world);
    journal_write(world, STOA_ACT_CHECK, &hash, NULL, 0);
    return hash;
}

// Playing

static STOA_COLD uint32_t journal_left(const stoa_world *world) {
    return __atomic_load_n(&world->runtime->source->length, __ATOMIC_ACQUIRE) - world->runtime->source->played;
}

// What is cut short is passed over, which ends the journal.
static STOA_COLD bool journal_read(stoa_world *world, void *out, uint32_t size) {
    stoa_journal *journal = world->runtime->source;
    uint32_t left = journal_left(world);
    bool whole = size <= left && size <= STOA_RING_BYTES;
    if (whole) memcpy(out, (const uint8_t *)journal->bytes + journal->played, size);
    journal->played += whole ? size : left;
    return whole;
}

STOA_COLD bool stoa_journal_take(stoa_world *world, stoa_act act) {
    stoa_journal *journal = world->runtime->source;
    bool next = journal_left(world) && ((const uint8_t *)journal->bytes)[journal->played] == act;
    journal->played += next;
    return next;
}

STOA_COLD bool stoa_journal_take_message(stoa_world *world, stoa_message *message, bool input) {
    journal_head head;
    if (!stoa_journal_take(world, input ? STOA_ACT_INPUT : STOA_ACT_COMMAND) ||
        !journal_read(world, &head, sizeof head)) {
        return false;
    }
    *message = (stoa_message){.size = head.size, .type = stoa_message_type_command, .topic = head.topic};
    return journal_read(world, world->runtime->inbox, head.size);
}

static STOA_COLD void journal_pause(stoa_world *world, stoa_journal_event event) {
    world->runtime->paused = true;
    // The step that is being played becomes the last of those that were asked for.
    if (world->runtime->manual_steps) world->runtime->manual_steps = 1;
    journal_tell(world, event);
}

STOA_COLD bool stoa_journal_take_check(stoa_world *world) {
    uint64_t recorded;
    if (!stoa_journal_take(world, STOA_ACT_CHECK) || !journal_read(world, &recorded, sizeof recorded)) return false;
    stoa_journal *journal = world->runtime->source;
    if (!journal->diverged && recorded != hash_world(world)) {
        journal->diverged = true;
        journal_pause(world, stoa_journal_event_diverged);
    }
    return true;
}

STOA_COLD void stoa_journal_end(stoa_world *world) {
    world->runtime->source->played += journal_left(world);
    journal_pause(world, stoa_journal_event_ended);
}

// Both

void stoa_journal_check(stoa_world *world) {
    const stoa_journal *journal = &world->link.journal;
    if (stoa_replaying(world) && !stoa_rerunning(world)) {
        stoa_journal_take_check(world);
    } else if (journal->recording && world->tick % journal->interval == 0) {
        stoa_journal_hash(world);
    }
}

STOA_COLD bool stoa_journal_ready_to_start(stoa_world *world) {
    bool replaying = stoa_replaying(world);
    if (replaying && !journal_left(world)) return false;
    do {
        if (stoa_modules_ready_to_start(world)) return true;
        stoa_journal_note(world, STOA_ACT_WAIT);
    } while (replaying && stoa_journal_take(world, STOA_ACT_WAIT));
    if (replaying) stoa_journal_end(world);
    return false;
}
