// Saves on their way to and from the host. One is too large for the rings, so the page is given its address.
#include "saves.h"

enum {
    PIECE_BYTES = 1 << 15
};

static bool begin_transfer(stoa_world *world, const char *action) {
    if (world->busy || !world->started || world->halted) return stoa_wrong_phase(world, action);
    stoa_edit_open(world);
    return true;
}

stoa_bytes stoa_save_world(stoa_world *world) {
    if (!begin_transfer(world, "save the world")) return (stoa_bytes){0};
    stoa_bytes save = stoa_write_save(world);
    stoa_edit_end(world);
    return save;
}

bool stoa_load_world(stoa_world *world, stoa_bytes save) {
    if (!begin_transfer(world, "load a save")) return false;
    bool loaded = stoa_read_save(world, save);
    stoa_edit_end(world);
    return loaded;
}

stoa_bytes stoa_offer_save(stoa_world *world) {
    stoa_saves *saves = world->runtime->saves;
    if (!stoa_reserve(world, saves->outgoing, 1)) return (stoa_bytes){0};
    stoa_exclude(world, (void *)saves->outgoing.items);
    stoa_bytes save = stoa_write_save(world);
    if (save.data) saves->outgoing.items[saves->outgoing.count++] = (void *)save.data;
    return save;
}

STOA_STRUCT(stoa_memory_span, (u64, address), (u32, size));

STOA_COMMAND(stoaSave, .result = STOA_KIND(stoa_memory_span), .internal = true, .passive = true) {
    world->runtime->call->edit = true;
    stoa_bytes save = stoa_offer_save(world);
    if (save.data) stoa_reply(world, stoa_memory_span, {(uintptr_t)save.data, (uint32_t)save.size});
}

STOA_COMMAND(stoaSaveCopied, (u64, address), .internal = true, .passive = true) {
    stoa_saves *saves = world->runtime->saves;
    for (uint32_t i = 0; i < saves->outgoing.count; i++) {
        if ((uintptr_t)saves->outgoing.items[i] != args->address) continue;
        stoa_release(world, saves->outgoing.items[i]);
        saves->outgoing.items[i] = saves->outgoing.items[--saves->outgoing.count];
    }
}

static void make_room_for_save(stoa_world *world, uint32_t size) {
    stoa_saves *saves = world->runtime->saves;
    world->runtime->call->edit = true;
    stoa_release(world, saves->incoming);
    saves->incoming = size ? stoa_exclude(world, stoa_allocate(world, size)) : NULL;
    saves->incoming_size = saves->incoming ? size : 0;
}

// The page fills this in, and then sends stoaLoad.
STOA_COMMAND(stoaLoadRoom, (u32, size), .result = STOA_KIND(u64), .internal = true, .passive = true) {
    make_room_for_save(world, args->size);
    stoa_reply(world, u64, (uintptr_t)world->runtime->saves->incoming);
}

// A recording has the save as these. The last one loads it.
STOA_COMMAND(stoaLoadPiece, (u32, at), (u32, total), (bytes, piece), .internal = true) {
    stoa_saves *saves = world->runtime->saves;
    if (!args->at) make_room_for_save(world, args->total);
    if (!args->piece.size || args->at > saves->incoming_size || args->piece.size > saves->incoming_size - args->at)
        return;
    memcpy(saves->incoming + args->at, args->piece.data, args->piece.size);
    if (args->at + args->piece.size < saves->incoming_size) return;
    stoa_read_save(world, (stoa_bytes){saves->incoming, saves->incoming_size});
    make_room_for_save(world, 0);
}

static void record_load(stoa_world *world, stoa_bytes save) {
    stoa_message message = {.topic = (uint32_t)stoa_command_topic(world, "stoaLoadPiece")};
    for (uint32_t at = 0, size = (uint32_t)save.size; at < size && world->link.journal.recording; at += PIECE_BYTES) {
        stoaLoadPiece_args args = {at, size, {save.data + at, size - at < PIECE_BYTES ? size - at : PIECE_BYTES}};
        message.size = (uint32_t)stoa_wire_size(STOA_KIND(stoaLoadPiece_args), &args);
        stoa_wire_write(STOA_KIND(stoaLoadPiece_args), &args, world->runtime->inbox);
        stoa_journal_message(world, &message, world->runtime->inbox, false);
    }
}

STOA_COMMAND(stoaLoad, .internal = true, .passive = true) {
    stoa_bytes save = {world->runtime->saves->incoming, world->runtime->saves->incoming_size};
    world->runtime->call->edit = true;
    world->passive = false;
    if (stoa_replaying(world)) {
        stoa_fail_command(world, STOA_ERROR_REPLAYING, "A save can't be loaded while a recording is being replayed");
    } else {
        // First, so that a recording has the save whose loading crashed the game.
        record_load(world, save);
        // What the loaded world then raises is reported as any error of the game's. A refusal would say that it is as
        // it was.
        if (stoa_read_save(world, save)) world->runtime->call->error.code = STOA_OK;
    }
    make_room_for_save(world, 0);
}

STOA_BUNDLE(stoa_save_transfer, .commands = STOA_LIST(stoaSave, stoaSaveCopied, stoaLoadRoom, stoaLoadPiece, stoaLoad));
