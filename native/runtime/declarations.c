// Declaring and describing what the core does not know of: commands, channels, events, scripts and scenes.
#include "runtime.h"

static bool declare_struct(stoa_world *world, const char *owner, const stoa_kind *kind, uint32_t extra_forms) {
    if (kind && kind->form != STOA_FORM_STRUCT)
        return stoa_bad_declaration(world, owner, "needs a struct for its kind");
    return stoa_declare_value(world, owner, kind, extra_forms);
}

static bool declare_event(stoa_world *world, const stoa_event *event) {
    static const char *const taken[] = {"error", "stall", "log", NULL};
    for (const char *const *name = taken; event->to_page && event->name && *name; name++) {
        if (strcmp(*name, event->name) == 0)
            return stoa_bad_declaration(world, *name, "is one of the page's own events");
    }
    return declare_struct(world, event->name, event->payload, STOA_FORM_BIT(BYTES)) &&
           stoa_declare_plain(world, STOA_SORT_EVENT, event, event->name);
}

static bool declare_listeners(stoa_world *world, const stoa_listener *const *listeners) {
    STOA_FOR_LIST(listener, listeners) {
        if (!(*listener)->event || !(*listener)->hear) {
            return stoa_bad_declaration(world, "A listener", "lacks its event or its function");
        }
        if (!declare_event(world, (*listener)->event)) return false;
    }
    return true;
}

static bool declare_command(stoa_world *world, const stoa_command *command) {
    if (!command->run) return stoa_bad_declaration(world, command->name, "has no .run");
    return declare_struct(world, command->name, command->args, STOA_FORM_BIT(BYTES)) &&
           stoa_declare_value(world, command->name, command->result, STOA_FORM_BIT(BYTES)) &&
           stoa_declare_plain(world, STOA_SORT_COMMAND, command, command->name);
}

static bool declare_channel(stoa_world *world, const stoa_channel *channel) {
    if (stoa_lookup(world, STOA_SORT_CHANNEL, channel)) return true;
    if (!channel->kind) return stoa_bad_declaration(world, channel->name, "has no kind");
    if (!stoa_declare_value(world, channel->name, channel->kind, 0)) return false;
    stoa_record *record = stoa_record_new(world, STOA_SORT_CHANNEL, channel, channel->name, sizeof *record, 0);
    if (!record) return false;
    stoa_state_view view = {.role = stoa_role_channel, .index = record->index, .scene = STOA_WORLD_SCENE};
    if (!stoa_resource_new(world, sizeof(stoa_resource), view, channel->kind, NULL, NULL, NULL)) return false;
    stoa_register(world, record);
    return true;
}

static bool declare_behaviour(stoa_world *world, const stoa_behaviour *behaviour) {
    bool ready = declare_struct(world, behaviour->name, behaviour->options, 0) &&
                 declare_struct(world, behaviour->name, behaviour->state, 0) &&
                 declare_listeners(world, behaviour->listeners);
    return ready && stoa_declare_plain(world, STOA_SORT_BEHAVIOUR, behaviour, behaviour->name);
}

static bool declare_coroutine(stoa_world *world, const stoa_coroutine *coroutine) {
    if (stoa_lookup(world, STOA_SORT_COROUTINE, coroutine)) return true;
    if (!coroutine->run) return stoa_bad_declaration(world, coroutine->name, "has no .run");
    return declare_struct(world, coroutine->name, coroutine->fields, 0) &&
           stoa_declare_plain(world, STOA_SORT_COROUTINE, coroutine, coroutine->name);
}

static bool tell_modules(stoa_world *world, stoa_sort sort, const void *desc, bool done) {
    STOA_FOR_MODULES(world, declare) {
        if (!module->declare(world, sort, desc, done)) return false;
    }
    return true;
}

static bool declare_scene(stoa_world *world, const stoa_scene *scene) {
    if (stoa_lookup(world, STOA_SORT_SCENE, scene)) return true;
    if (!tell_modules(world, STOA_SORT_SCENE, scene, false)) return false;
    STOA_FOR_LIST(prefab, scene->prefabs) {
        if (!stoa_declare_component(world, *prefab)) return false;
    }
    STOA_DECLARE_ALL(SYSTEM, stoa_declare_scene_system, scene->systems)
    if (!declare_listeners(world, scene->listeners) || !stoa_prepare_state(world, scene->name, scene->state))
        return false;
    stoa_scene_record *record = stoa_record_new(world, STOA_SORT_SCENE, scene, scene->name, sizeof *record, 0);
    if (!record || (scene->state && !stoa_stand_in_reserve(world, scene->state->size))) return false;
    if (!tell_modules(world, STOA_SORT_SCENE, scene, true)) return false;
    stoa_register(world, &record->is);
    if (scene->state) stoa_assign_state(world, &record->is, scene->state);
    return true;
}

static bool finish_bundle(stoa_world *world, const stoa_bundle *bundle) {
    STOA_DECLARE_ALL(COMMAND, declare_command, bundle->commands)
    STOA_DECLARE_ALL(CHANNEL, declare_channel, bundle->channels)
    STOA_DECLARE_ALL(EVENT, declare_event, bundle->events)
    STOA_DECLARE_ALL(BEHAVIOUR, declare_behaviour, bundle->behaviours)
    STOA_DECLARE_ALL(COROUTINE, declare_coroutine, bundle->coroutines)
    STOA_DECLARE_ALL(SCENE, declare_scene, bundle->scenes)
    if (bundle->first_scene && !declare_scene(world, bundle->first_scene)) return false;
    if (!bundle->module_) return true;
    if (!stoa_reserve(world, world->runtime->state.modules, 1)) return false;
    world->runtime->state.modules.items[world->runtime->state.modules.count++] = bundle->module_;
    return true;
}

bool stoa_runtime_declare(stoa_world *world, stoa_sort sort, const void *desc, bool done) {
    if (sort == STOA_SORT_SYSTEM) return declare_listeners(world, ((const stoa_system *)desc)->listeners);
    if (!tell_modules(world, sort, desc, done)) return false;
    if (sort == STOA_SORT_BUNDLE) {
        return done ? finish_bundle(world, desc) : declare_listeners(world, ((const stoa_bundle *)desc)->listeners);
    }
    const stoa_component *component = desc;
    STOA_FOR_LIST(behaviour, done ? component->behaviours : NULL) {
        if (!declare_behaviour(world, *behaviour)) return false;
    }
    return !done || declare_listeners(world, component->listeners);
}

bool stoa_declare_part(stoa_world *world, stoa_sort sort, const void *desc) {
    if (world->phase || world->work_item) return stoa_wrong_phase(world, "declare anything");
    if (sort == STOA_SORT_BUNDLE) return stoa_declare_bundle(world, desc);
    if (sort == STOA_SORT_EVENT && desc) return declare_event(world, desc);
    return stoa_bad_declaration(world, "A module's part", "is neither a bundle nor an event");
}

static void describe_command(stoa_json *json, const stoa_record *record) {
    const stoa_command *command = record->desc;
    stoa_describe_kind(json, "args", command->args);
    stoa_describe_kind(json, "result", command->result);
    stoa_json_bool(json, "input", command->input);
    stoa_json_bool(json, "internal", command->internal);
    stoa_json_bool(json, "passive", command->passive);
}

static void describe_channel(stoa_json *json, const stoa_record *record) {
    stoa_describe_kind(json, "kind", ((const stoa_channel *)record->desc)->kind);
}

static void describe_event(stoa_json *json, const stoa_record *record) {
    const stoa_event *event = record->desc;
    stoa_describe_kind(json, "payload", event->payload);
    stoa_json_bool(json, "toPage", event->to_page);
}

static void describe_behaviour(stoa_json *json, const stoa_record *record) {
    const stoa_behaviour *behaviour = record->desc;
    stoa_describe_kind(json, "options", behaviour->options);
    stoa_describe_kind(json, "state", behaviour->state);
}

static void describe_coroutine(stoa_json *json, const stoa_record *record) {
    stoa_describe_kind(json, "fields", ((const stoa_coroutine *)record->desc)->fields);
}

static void describe_scene(stoa_json *json, const stoa_record *record) {
    const stoa_scene *scene = record->desc;
    if (!scene->map) return;
    stoa_json_string(json, "map", scene->map);
    stoa_json_string(json, "level", scene->level);
}

const char *stoa_game_id(const stoa_world *world) {
    const stoa_bundle *game = world->runtime->game;
    return game->id ? game->id : game->name_ ? game->name_ : "";
}

void stoa_runtime_describe(stoa_json *json) {
    stoa_json_string(json, "id", stoa_game_id(json->world));
    stoa_describe_all(json, "commands", STOA_SORT_COMMAND, describe_command);
    stoa_describe_all(json, "channels", STOA_SORT_CHANNEL, describe_channel);
    stoa_describe_all(json, "events", STOA_SORT_EVENT, describe_event);
    stoa_describe_all(json, "behaviours", STOA_SORT_BEHAVIOUR, describe_behaviour);
    stoa_describe_all(json, "coroutines", STOA_SORT_COROUTINE, describe_coroutine);
    stoa_describe_all(json, "scenes", STOA_SORT_SCENE, describe_scene);
    STOA_FOR_MODULES(json->world, describe) module->describe(json->world, json);
}
