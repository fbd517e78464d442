// Calling the modules, and what they call in return.
#include "runtime.h"

void stoa_modules_request(stoa_world *world) {
    STOA_FOR_MODULES(world, request) module->request(world);
}

bool stoa_modules_wait(const stoa_world *world) {
    STOA_FOR_MODULES(world, waits) {
        if (module->waits(world)) return true;
    }
    return false;
}

void stoa_modules_hold(stoa_world *world, const stoa_scene *scene, bool hold) {
    STOA_FOR_MODULES(world, hold_scene) module->hold_scene(world, scene, hold);
}

bool stoa_modules_ready_to_start(stoa_world *world) {
    stoa_modules_request(world);
    const stoa_scene *first = stoa_resolve(world, STOA_SORT_SCENE, world->runtime->game->first_scene);
    // This leaves what it needs asked for.
    for (int hold = 1; first && hold >= 0; hold--) stoa_modules_hold(world, first, hold);
    world->busy = true;
    stoa_outbox_flush(world);
    if (stoa_modules_wait(world)) stoa_run_input(world);
    world->busy = false;
    return !stoa_modules_wait(world);
}

void stoa_run_task(stoa_world *world, const char *name, stoa_world_hook *task, void *user) {
    if (!world->runtime->stepping_modules || world->work_item) {
        stoa_wrong_phase(world, "run a module's task");
        return;
    }
    world->runtime->stepping_modules = false;
    const char *activity = stoa_set_activity(world, name);
    stoa_call_hook(world, task, user);
    stoa_settle(world);
    stoa_set_activity(world, activity);
    world->runtime->stepping_modules = true;
}

bool stoa_post_load(stoa_world *world, bool load, uint32_t id, uint32_t ticket) {
    if (!world->runtime->host_loads || !stoa_require_serial(world, "ask the host for a file")) return false;
    stoa_message_type type = load ? stoa_message_type_load : stoa_message_type_unload;
    stoa_post(world, (stoa_message){.type = type, .topic = id, .serial = ticket}, NULL);
    return true;
}

void stoa_feed_input(stoa_world *world, const stoa_command *command, const void *args) {
    stoa_message message = {.size = (uint32_t)stoa_wire_size(command->args, args),
                            .topic = (uint32_t)stoa_command_topic(world, command->name)};
    stoa_wire_write(command->args, args, world->runtime->inbox);
    stoa_journal_message(world, &message, world->runtime->inbox, true);
    command->run(world, args);
}
