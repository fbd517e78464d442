// From a checked plan to entities.
//
// Every node first gets its row and its values, with no game code running. So hooks see references that point forward,
// and a load that does not fit is undone before any hook has run. Each node is then attached and mounted in turn,
// which puts it after the children that its parent's prefab and hooks make. Last, the values are written again.
// Pairs are made before the mounts and after them, in the same way.
#include "plans.h"

typedef struct stoa_build {
    stoa_world *world;
    const stoa_plan *plan;
    const stoa_spawn_desc *desc; ///< what the caller adds to a template's root
    stoa_scene_id scene;
    stoa_load *load; ///< null for a template
    stoa_built *built;
    uint32_t begun;           ///< nodes whose mount has
    stoa_spawn_search spawns; ///< of the last root that the plan made
} stoa_build;

static stoa_plan_reader reader_at(const stoa_build *build, uint32_t at) {
    return (stoa_plan_reader){.world = build->world, .plan = build->plan, .at = at, .built = build->built};
}

static const char *plan_name_at(const stoa_build *build, uint32_t at) {
    return (const char *)build->plan->bytes + at;
}

static stoa_component_record *prefab_of_node(const stoa_world *world, const stoa_plan_node *node) {
    return stoa_has_prefab(node) ? stoa_record_at(world, COMPONENT, node->which) : NULL;
}

static stoa_component_record *next_component(stoa_plan_reader *in) {
    return stoa_record_at(in->world, COMPONENT, stoa_plan_number(in, UINT32_MAX));
}

// Writes a component's columns, or passes over them if the entity lacks it.
static bool write_columns(stoa_plan_reader *in, const stoa_component_record *component, stoa_entity entity) {
    bool present = entity && stoa_has_component(in->world, entity, component->is.desc);
    for (uint32_t left = stoa_plan_count(in); left; left--) {
        const stoa_column_record *column = component->columns[stoa_plan_number(in, UINT32_MAX)];
        alignas(16) uint8_t value[STOA_MAX_CELL_BYTES];
        if (present) memmove(value, stoa_pending_cell(in->world, entity, column->is.desc, value), column->kind->size);
        stoa_plan_value(in, column->kind, present ? value : NULL);
        if (present && !stoa_set_cell(in->world, entity, column->is.desc, value)) return false;
    }
    return true;
}

static bool write_given(stoa_world *world, stoa_entity entity, const stoa_value *values) {
    for (const stoa_value *value = values; value && value->column; value++) {
        if (!stoa_set_cell(world, entity, value->column, stoa_value_data(world, value, 0))) return false;
    }
    return true;
}

static bool write_node(const stoa_build *build, uint32_t index) {
    stoa_entity entity = build->built[index].entity;
    if (!stoa_alive(build->world, entity)) return true;
    stoa_plan_reader in = reader_at(build, build->plan->nodes[index].components);
    for (uint32_t left = stoa_plan_count(&in); left; left--) {
        if (!write_columns(&in, next_component(&in), entity)) return false;
    }
    return index || (write_given(build->world, entity, build->desc->values) &&
                     write_given(build->world, entity, build->desc->arrays));
}

static stoa_archetype *shape_with(stoa_world *world, stoa_archetype *shape, const stoa_component_record *component) {
    if (!shape || !component) return NULL;
    if (stoa_column_in(shape, component->is.desc)) return shape;
    if (!stoa_may_change_shape(world, 0, shape, component->is.desc)) return NULL;
    return stoa_archetype_with(world, shape, component);
}

static stoa_archetype *shape_of_node(const stoa_build *build, uint32_t index) {
    stoa_world *world = build->world;
    const stoa_plan_node *node = &build->plan->nodes[index];
    stoa_archetype *shape = stoa_archetype_of(world, prefab_of_node(world, node));
    stoa_plan_reader in = reader_at(build, node->components);
    for (uint32_t left = stoa_plan_count(&in); left; left--) {
        const stoa_component_record *component = next_component(&in);
        shape = shape_with(world, shape, component);
        write_columns(&in, component, 0);
    }
    if (index) return shape;
    STOA_FOR_LIST(part, build->desc->with) {
        shape = shape_with(world, shape, stoa_require(world, STOA_SORT_COMPONENT, *part, (*part)->name));
    }
    bool fit = shape && stoa_values_check(world, shape, build->desc->values, 1) &&
               stoa_values_check(world, shape, build->desc->arrays, 1);
    return fit ? shape : NULL;
}

static stoa_entity parent_of_node(const stoa_build *build, const stoa_plan_node *node) {
    return node->parent ? build->built[node->parent - 1].entity : build->desc->parent;
}

static void measure_node(const stoa_build *build, uint32_t index) {
    const stoa_world *world = build->world;
    const stoa_plan_node *node = &build->plan->nodes[index];
    uint32_t depth = node->parent          ? build->built[node->parent - 1].depth + 1
                     : build->desc->parent ? stoa_slot_depth(world, stoa_slot_of(build->desc->parent)) + 1
                                           : 0;
    build->built[index].depth = depth < STOA_DEEP ? depth : STOA_DEEP;
}

static bool place_node(const stoa_build *build, uint32_t index) {
    stoa_world *world = build->world;
    const stoa_plan_node *node = &build->plan->nodes[index];
    stoa_built *built = &build->built[index];
    stoa_archetype *shape = shape_of_node(build, index);
    stoa_table *table = shape ? stoa_table_find_or_add(world, shape, build->scene, built->depth) : NULL;
    // A template is part of what the hook that spawns it makes. A scene is not.
    stoa_entity maker = stoa_set_maker(world, build->load ? 0 : world->maker);
    built->entity = table ? stoa_place_unmounted(world, table) : 0;
    world->maker = maker;
    if (!built->entity) return false;
    if (built->depth) {
        if (!stoa_node_require(world, stoa_slot_of(built->entity))) return false;
        stoa_extra(world, stoa_slot_of(built->entity))->depth = built->depth;
    }
    const char *name = !index && build->desc->name ? build->desc->name : plan_name_at(build, node->name);
    return !*name || stoa_set_name(world, built->entity, name);
}

// Files list children in order, so going on from the last one found keeps the whole search linear.
static stoa_entity find_existing(const stoa_build *build, const stoa_plan_node *node, stoa_built *parent) {
    stoa_world *world = build->world;
    const char *name = node->origin == STOA_EXISTING_BY_NAME ? plan_name_at(build, node->which) : NULL;
    bool resumes = stoa_alive(world, parent->last_found) && stoa_parent_of(world, parent->last_found) == parent->entity;
    for (int pass = resumes ? 0 : 1; pass < 2; pass++) {
        uint32_t place = pass ? 0 : parent->last_place + 1;
        stoa_entity child =
            pass ? stoa_first_child(world, parent->entity) : stoa_next_sibling(world, parent->last_found);
        for (; child; child = stoa_next_sibling(world, child), place++) {
            if (name ? strcmp(stoa_name_of(world, child), name) != 0 : place != node->which) continue;
            parent->last_place = place;
            return parent->last_found = child;
        }
    }
    const stoa_mention mention = stoa_mention_of(world, parent->entity);
    if (name) {
        stoa_raise(world, STOA_ERROR_UNKNOWN_NAME, "In %.60s, %s has no child named \"%.60s\"", build->plan->name,
                   mention.text, name);
    } else {
        stoa_raise(world, STOA_ERROR_UNKNOWN_NAME, "In %.60s, %s has no child number %u", build->plan->name,
                   mention.text, node->which);
    }
    return 0;
}

static bool adopt(const stoa_build *build, const stoa_plan_node *node, stoa_entity entity) {
    stoa_extra_to_write(build->world, stoa_slot_of(entity))->adopted = true;
    stoa_plan_reader in = reader_at(build, node->components);
    for (uint32_t left = stoa_plan_count(&in); left; left--) {
        const stoa_component_record *component = next_component(&in);
        if (!stoa_add_component(build->world, entity, component->is.desc, NULL)) return false;
        write_columns(&in, component, 0);
    }
    return true;
}

static stoa_entity find_spawned(stoa_build *build, const stoa_plan_node *node, stoa_entity parent) {
    const stoa_component_record *prefab = prefab_of_node(build->world, node);
    return stoa_find_spawned(build->world, &build->spawns, build->scene, prefab ? prefab->is.desc : NULL, parent,
                             plan_name_at(build, node->name));
}

// It may have moved since its hook spawned it.
static bool move_spawned(stoa_world *world, stoa_entity entity, stoa_entity parent) {
    if (stoa_parent_of(world, entity) == parent) return true;
    if (!(parent ? stoa_attach(world, entity, parent) : stoa_detach(world, entity))) return false;
    stoa_node(world, stoa_slot_of(entity))->made = false;
    return true;
}

// Writes the options of the node's behaviours, or of just `only`. With `attach`, adds those that it lacks.
static bool write_behaviours(const stoa_build *build, uint32_t index, const stoa_resource *only, bool attach) {
    stoa_world *world = build->world;
    stoa_entity entity = build->built[index].entity;
    stoa_plan_reader in = reader_at(build, build->plan->nodes[index].behaviours);
    for (uint32_t left = stoa_plan_count(&in); left && stoa_alive(world, entity); left--) {
        const stoa_behaviour *behaviour = stoa_desc_at(world, BEHAVIOUR, stoa_plan_number(&in, UINT32_MAX));
        const stoa_actor *actor = stoa_behaviour_of(world, entity, behaviour);
        if (!actor && attach && !stoa_add_behaviour(world, entity, behaviour, NULL)) return false;
        bool wanted = actor && (!only || actor == stoa_actor_of(only));
        if (!stoa_plan_options(&in, behaviour->options, wanted ? (void *)actor->options : NULL)) return false;
    }
    return true;
}

// Whether the prefab, a hook or the plan attaches a behaviour, its mount hook sees the plan's options.
void stoa_plan_adjust_options(stoa_world *world, stoa_resource *actor) {
    const stoa_build *build = ((stoa_library *)world->runtime->state.files)->build;
    if (!build || !build->begun || build->built[build->begun - 1].entity != actor->view.entity) return;
    write_behaviours(build, build->begun - 1, actor, false);
}

static bool mount_node(stoa_build *build, uint32_t index) {
    stoa_world *world = build->world;
    const stoa_plan_node *node = &build->plan->nodes[index];
    stoa_entity parent = parent_of_node(build, node), *entity = &build->built[index].entity;
    // A hook may have destroyed the parent.
    bool orphan = (node->parent || parent) && !stoa_alive(world, parent);
    bool spawned = node->origin >= STOA_SPAWNED_FROM_NOTHING;
    if (spawned && !orphan) *entity = find_spawned(build, node, parent);
    if (stoa_is_existing(node) || (spawned && (orphan || *entity))) {
        build->begun++;
        if (orphan) return true;
        if (!spawned && node->parent) *entity = find_existing(build, node, &build->built[node->parent - 1]);
        if (!*entity || !move_spawned(world, *entity, parent) || !adopt(build, node, *entity)) return false;
    } else {
        if (spawned && !(place_node(build, index) && write_node(build, index))) return false;
        if (!spawned && !node->parent) build->spawns = (stoa_spawn_search){.first = world->mounting.count};
        if (!stoa_reserve(world, world->mounting, 1)) return false;
        if (orphan) stoa_destroy(world, *entity);
        if (parent && stoa_alive(world, *entity)) {
            if (!stoa_attach(world, *entity, parent)) return false;
            // The plan's own nodes are made only as part of a template that a mounting entity spawns under itself.
            stoa_node(world, stoa_slot_of(*entity))->made = stoa_flags(world, build->desc->parent) & STOA_MOUNTING;
        }
        build->begun++;
        stoa_mount_entity(world, *entity);
    }
    return write_node(build, index) && write_behaviours(build, index, NULL, true);
}

static bool finish_node(const stoa_build *build, uint32_t index) {
    stoa_entity entity = build->built[index].entity;
    const char *name = plan_name_at(build, build->plan->nodes[index].name);
    if (!index && build->desc->name) name = build->desc->name;
    if (*name && stoa_alive(build->world, entity) && !stoa_set_name(build->world, entity, name)) return false;
    return write_node(build, index) && write_behaviours(build, index, NULL, false);
}

static bool write_systems(const stoa_build *build) {
    if (!build->load) return true;
    stoa_plan_reader in = reader_at(build, build->plan->systems);
    for (uint32_t left = stoa_plan_count(&in); left; left--) {
        stoa_system_record *system = stoa_record_at(build->world, SYSTEM, stoa_plan_number(&in, UINT32_MAX));
        if (!stoa_job_add(build->world, build->load, system)) return false;
        const stoa_kind *kind = ((const stoa_system *)system->is.desc)->state;
        if (!stoa_plan_options(&in, kind, kind ? stoa_state_in(build->world, kind, build->scene) : NULL)) return false;
    }
    return true;
}

// Makes a pair with the plan's values, so that its hook sees them.
static stoa_entity make_pair(stoa_plan_reader in, stoa_entity source, const stoa_component_record *relation,
                             stoa_entity target) {
    size_t count = stoa_plan_count(&in), size = stoa_align(relation->bytes);
    uint8_t *cells = stoa_page_take_rounded(in.world, size + (count + 1) * sizeof(stoa_value));
    if (!cells) return 0;
    stoa_value *values = (stoa_value *)(cells + size);
    for (size_t i = 0; i < count; i++) {
        const stoa_column_record *column = relation->columns[stoa_plan_number(&in, UINT32_MAX)];
        values[i] = (stoa_value){column->is.desc, cells + column->offset, 0};
        stoa_plan_value(&in, column->kind, memcpy(cells + column->offset, column->initial, column->kind->size));
    }
    values[count] = (stoa_value){0};
    stoa_entity pair = in.world->relations->add_pair(in.world, source, relation->is.desc, target, values);
    stoa_page_free(in.world, cells);
    return pair;
}

// It passes over the pairs of an end that is yet to be found, or that a hook has destroyed.
static bool write_pairs(const stoa_build *build) {
    stoa_world *world = build->world;
    stoa_plan_reader in = reader_at(build, build->plan->pairs);
    for (uint32_t left = in.at ? stoa_plan_count(&in) : 0; left; left--) {
        stoa_entity source = build->built[stoa_plan_number(&in, UINT32_MAX)].entity;
        const stoa_component_record *relation = next_component(&in);
        stoa_entity target = build->built[stoa_plan_number(&in, UINT32_MAX)].entity, pair = 0;
        if (stoa_alive(world, source) && stoa_alive(world, target)) {
            pair = world->relations->find_pair(world, source, relation->is.desc, target);
            if (!pair) pair = make_pair(in, source, relation, target);
            if (!pair) return false;
        }
        if (!write_columns(&in, relation, pair)) return false;
    }
    return true;
}

// Those that never mounted go to the part of the dying list whose unmount hooks are done.
static void undo_build(const stoa_build *build) {
    stoa_world *world = build->world;
    uint32_t count = 0;
    for (uint32_t i = build->begun; i < build->plan->node_count; i++)
        count += stoa_alive(world, build->built[i].entity);
    uint32_t *due = world->dying + world->unmounted_count;
    memmove(due + count, due, (world->dying_count - world->unmounted_count) * sizeof *due);
    world->dying_count += count;
    for (uint32_t i = build->begun; i < build->plan->node_count; i++) {
        stoa_entity entity = build->built[i].entity;
        if (!stoa_alive(world, entity)) continue;
        world->dying[world->unmounted_count++] = stoa_slot_of(entity);
        world->slots[stoa_slot_of(entity)].state |= STOA_DYING;
    }
    // A hook may have related them.
    if (world->relations) world->relations->clean_up(world, world->unmounted_count - count);
    for (uint32_t i = 0; i < build->plan->node_count; i++) {
        stoa_entity entity = build->built[i].entity;
        if (i < build->begun) stoa_destroy(world, entity);
        // A hook may have given children to one that never mounted.
        stoa_entity child = entity && i >= build->begun ? stoa_first_child(world, entity) : 0;
        for (; child; child = stoa_next_sibling(world, child)) stoa_destroy(world, child);
    }
}

static bool run_build(stoa_build *build) {
    uint32_t count = build->plan->node_count;
    bool whole = true;
    build->spawns.first = build->world->mounting.count;
    for (uint32_t i = 0; whole && i < count; i++) {
        measure_node(build, i);
        if (build->plan->nodes[i].origin <= STOA_FROM_PREFAB) whole = place_node(build, i);
    }
    for (uint32_t i = 0; whole && i < count; i++) whole = write_node(build, i);
    if (!whole || !write_systems(build)) return false;
    if (build->load) {
        stoa_new_rows_show(build->world, build->scene);
        stoa_jobs_mount(build->world, build->load, true);
    }
    whole = write_pairs(build);
    for (uint32_t i = 0; whole && i < count; i++) whole = mount_node(build, i);
    for (uint32_t i = 0; whole && i < count; i++) whole = finish_node(build, i);
    return whole && write_pairs(build) && write_systems(build);
}

// Fills in `listed`, which has room for the plan's listed nodes.
static bool build_plan(stoa_build *build, stoa_entity *listed) {
    stoa_world *world = build->world;
    const stoa_plan *plan = build->plan;
    size_t size = plan->node_count * sizeof(stoa_built);
    build->built = stoa_page_take_rounded(world, size);
    if (!build->built) return false;
    memset(build->built, 0, size);
    bool whole = stoa_mount_begin(world);
    if (whole) {
        stoa_library *library = (stoa_library *)world->runtime->state.files;
        stoa_build *outer = library->build;
        library->build = build;
        whole = run_build(build);
        library->build = outer;
        if (!whole) undo_build(build);
        stoa_mount_end(world);
    }
    for (uint32_t i = 0; whole && i < plan->node_count; i++) {
        if (plan->nodes[i].listed) listed[plan->nodes[i].listed - 1] = build->built[i].entity;
    }
    stoa_page_free(world, build->built);
    return whole;
}

bool stoa_plan_mount(stoa_world *world, stoa_load *load) {
    const stoa_plan *plan = ((const stoa_scene_record *)load->scene)->plan;
    load->listed = stoa_allocate(world, plan->listed_count * sizeof *load->listed);
    if (!load->listed) return false;
    memset(load->listed, 0, plan->listed_count * sizeof *load->listed);
    load->listed_count = plan->listed_count;
    // This wraps round for a clock that is ahead of the world's, and the subtraction that reads it wraps back.
    if (plan->sets_clock) load->paused_steps = world->tick - plan->clock;
    stoa_build build = {.world = world, .plan = plan, .desc = &(stoa_spawn_desc){0}, .scene = load->id, .load = load};
    return build_plan(&build, load->listed);
}

stoa_entity stoa_spawn_from_template(stoa_world *world, const char *name, const stoa_spawn_desc *desc) {
    const stoa_spawn_desc nothing = {0};
    if (!desc) desc = &nothing;
    if (!stoa_may(world, STOA_MAY_RESHAPE, "spawn")) return 0;
    const stoa_plan *plan = stoa_template_named(world, name);
    if (!plan) {
        stoa_raise(world, STOA_ERROR_UNKNOWN_NAME, "No scene file has a template named %.80s", name ? name : "");
        return 0;
    }
    if (desc->prefab) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "The template %.80s can't be given a .prefab", name);
        return 0;
    }
    stoa_scene_id scene = stoa_spawn_scene(world, desc);
    stoa_entity root = 0;
    if (scene) build_plan(&(stoa_build){.world = world, .plan = plan, .desc = desc, .scene = scene}, &root);
    return root;
}
