// Running the commands that come in on the rings.
#include "runtime/runtime.h"

static void run(stoa_world *world, stoa_call *call, bool input, bool live) {
    const stoa_message *message = &call->message;
    bool known = message->type == stoa_message_type_command && message->topic < stoa_record_count(world, COMMAND);
    const stoa_command *command = known ? stoa_desc_at(world, COMMAND, message->topic) : NULL;
    world->runtime->call = call;
    if (command && command->input == input && stoa_replaying(world) && command->passive != live) {
        stoa_fail_command(world, STOA_ERROR_REPLAYING, "%s was refused, because a recording is being replayed",
                          command->internal ? "That change" : command->name);
    } else if (command && command->input == input) {
        if (!command->passive) stoa_journal_message(world, message, world->runtime->inbox, input);
        call->command = command;
        stoa_set_activity(world, command->name);
        if (stoa_wire_decode(world, command->name, command->args, world->runtime->inbox, message->size)) {
            stoa_context outer = stoa_set_context(world, world->context.scene, NULL, command->user);
            world->passive = command->passive;
            command->run(world, world->runtime->inbox);
            world->passive = false;
            world->context = outer;
        }
    } else {
        stoa_fail_command(world, STOA_ERROR_BAD_MESSAGE, "Message %u names no command of its ring", message->serial);
    }
    // Unmount hooks run here, so their errors are the command's too.
    call->edit = false;
    stoa_settle(world);
    stoa_serve_requests(world);
    if (!input && !call->error.code && !call->replied && command) stoa_reply_with(world, command->result, NULL);
    world->runtime->call = NULL;
}

STOA_COLD bool stoa_replay_message(stoa_world *world, bool input) {
    stoa_call call = {0};
    if (world->halted || !stoa_journal_take_message(world, &call.message, input)) return false;
    world->runtime->opening = !input;
    run(world, &call, input, false);
    world->runtime->opening = false;
    stoa_set_activity(world, NULL);
    return true;
}

void stoa_run_input(stoa_world *world) {
    if (stoa_replaying(world)) {
        // Once it has started, the world takes these one by one among the other acts.
        while (!world->started && stoa_replay_message(world, true)) continue;
        return;
    }
    stoa_ring *ring = &world->link.input;
    // Only what is there now, so that a busy sender can't hold up the step.
    for (int64_t left = stoa_ring_used(ring); left > 0 && !world->halted;) {
        stoa_call call = {0};
        stoa_ring_read(ring, &call.message, world->runtime->inbox);
        left -= (int64_t)sizeof call.message + call.message.size;
        run(world, &call, true, true);
        if (call.error.code && !call.raised) {
            stoa_post_report(world, (stoa_message){.type = stoa_message_type_error}, call.error.code,
                             call.error.message);
        }
        stoa_set_activity(world, NULL);
    }
}

const stoa_command *stoa_run_command(stoa_world *world) {
    stoa_call call = {0};
    if (!stoa_ring_read(&world->link.commands, &call.message, world->runtime->inbox)) return NULL;
    run(world, &call, false, true);
    stoa_message answer = {.type = stoa_message_type_reply, .topic = call.message.topic, .serial = call.message.serial};
    if (call.error.code) {
        answer.type = stoa_message_type_failure;
        stoa_post_report(world, answer, call.error.code, call.error.message);
    } else if (!call.deferred) {
        answer.size = world->runtime->reply.count;
        stoa_post(world, answer, world->runtime->reply.items);
    }
    stoa_set_activity(world, NULL);
    return call.command;
}

void stoa_reply_with(stoa_world *world, const stoa_kind *kind, const void *value) {
    stoa_call *call = stoa_running_call(world);
    if (!call) {
        stoa_wrong_phase(world, "reply to a command");
    } else if (kind != call->command->result) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The reply is a %s, but the command's .result is %s",
                   kind ? kind->name : "nothing", call->command->result ? call->command->result->name : "not set");
    } else if (!kind || !value || stoa_value_check(world, call->command->name, kind, value)) {
        call->replied = stoa_wire_encode(world, call->command->name, kind, value, &world->runtime->reply);
    }
}

int32_t stoa_command_topic(const stoa_world *world, const char *name) {
    const stoa_record *record = stoa_lookup_name(world, STOA_SORT_COMMAND, name);
    return record ? (int32_t)record->index : -1;
}
