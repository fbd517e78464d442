// Declaring bundles.
#include "schedule.h"

stoa_record *stoa_declare_plain(stoa_world *world, stoa_sort sort, const void *desc, const char *name) {
    stoa_record *record = stoa_lookup(world, sort, desc);
    if (record) return record;
    record = stoa_record_new(world, sort, desc, name, sizeof *record, 0);
    if (record) stoa_register(world, record);
    return record;
}

static bool declare_query(stoa_world *world, const stoa_query *query) {
    if (stoa_lookup(world, STOA_SORT_QUERY, query)) return true;
    const char *name = query->name ? query->name : "A query";
    if (query->changes) return stoa_bad_declaration(world, name, "has .changes, which only a system can");
    stoa_query_record *record = stoa_query_compile(world, query, name);
    if (record) stoa_register(world, &record->is);
    return record;
}

static bool declare_world_system(stoa_world *world, const stoa_system *system) {
    stoa_system_record *record = stoa_declare_system(world, system);
    return record && stoa_job_add(world, world->loads.items[0], record);
}

// A scene's state may be asked for while it is not loaded, and that must not need memory.
bool stoa_declare_scene_system(stoa_world *world, const stoa_system *system) {
    return stoa_declare_system(world, system) && (!system->state || stoa_stand_in_reserve(world, system->state->size));
}

static bool declare_game_state(stoa_world *world, const stoa_record *bundle, const stoa_kind *kind) {
    const stoa_kind_record *record = stoa_lookup(world, STOA_SORT_KIND, kind);
    if (record && record->state_owner && record->state_owner->sort == STOA_SORT_BUNDLE) return true;
    if (!stoa_prepare_state(world, "The game", kind)) return false;
    stoa_assign_state(world, bundle, kind);
    return stoa_state_new(world, world->loads.items[0], kind, NULL);
}

bool stoa_declare_bundle(stoa_world *world, const stoa_bundle *bundle) {
    if (!bundle || stoa_lookup(world, STOA_SORT_BUNDLE, bundle)) return true;
    // Those that it includes come first, so that their hooks and listeners do too.
    if (!stoa_declaration_enter(world, "A bundle")) return false;
    bool included = true;
    STOA_FOR_LIST(part, bundle->bundles) included = included && stoa_declare_bundle(world, *part);
    world->registry.depth--;
    const stoa_record *record = included ? stoa_declare_plain(world, STOA_SORT_BUNDLE, bundle, "the game") : NULL;
    if (!record) return false;

    STOA_DECLARE_ALL(KIND, stoa_declare_kind, bundle->kinds)
    STOA_FOR_LIST(kind, bundle->states) {
        if (!declare_game_state(world, record, *kind)) return false;
    }
    if (!stoa_declare_above(world, STOA_SORT_BUNDLE, bundle, false)) return false;
    STOA_DECLARE_ALL(COMPONENT, stoa_declare_component, bundle->components)
    STOA_DECLARE_ALL(COMPONENT, stoa_declare_component, bundle->prefabs)
    STOA_DECLARE_ALL(QUERY, declare_query, bundle->queries)
    STOA_DECLARE_ALL(SYSTEM, declare_world_system, bundle->systems)
    STOA_DECLARE_ALL(SYSTEM, stoa_declare_scene_system, bundle->scene_systems)
    if (!stoa_declare_above(world, STOA_SORT_BUNDLE, bundle, true)) return false;
    stoa_rights rights = world->rights;
    world->rights = STOA_MAY_WRITE;
    world->registry.in_hook = true;
    stoa_call_hook(world, bundle->on_declare, bundle->user);
    world->registry.in_hook = false;
    world->rights = rights;
    return true;
}

STOA_COLD bool stoa_declare(stoa_world *world, const stoa_bundle *bundle) {
    if (world->phase || world->work_item) return stoa_wrong_phase(world, "declare anything");
    uint32_t old_systems = stoa_record_count(world, SYSTEM);
    bool declared = stoa_declare_bundle(world, bundle) && stoa_order_systems(world);
    for (uint32_t i = old_systems; !declared && i < stoa_record_count(world, SYSTEM); i++) {
        stoa_system_record *system = stoa_record_at(world, SYSTEM, i);
        system->enabled = false;
        system->unordered = true;
    }
    if (!world->started) return declared;
    bool outside = !world->busy && !world->halted;
    if (outside) stoa_edit_open(world);
    if (world->hooks.declared) world->hooks.declared(world);
    world->nesting++;
    stoa_jobs_mount(world, world->loads.items[0], true);
    stoa_leave(world);
    if (outside) stoa_edit_end(world);
    return declared;
}
