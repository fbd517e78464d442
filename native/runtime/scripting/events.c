// Delivering events. Listeners stay in their descriptors' lists, so dispatch has nothing to allocate.
#include "runtime/runtime.h"

typedef struct delivery {
    stoa_world *world;
    const stoa_event *event;
    const void *payload;
    stoa_audience audience;
    bool stopped;
} delivery;

// A bundle that was refused halfway may have listeners that lack their parts.
static bool is_for(const stoa_listener *listener, const stoa_event *event) {
    if (!listener->hear || !listener->event || !event) return false;
    return listener->event == event ||
           (listener->event->name && event->name && strcmp(listener->event->name, event->name) == 0);
}

static void deliver(delivery *to, const stoa_listener *const *listeners, stoa_context context, stoa_entity self,
                    const stoa_actor *actor) {
    STOA_FOR_LIST(listener, listeners) {
        if (to->stopped || !is_for(*listener, to->event)) continue;
        stoa_heard heard = {.target = to->audience.entity, .self = self, .actor = actor};
        stoa_context outer = stoa_set_context(to->world, context.scene, context.component, (*listener)->user);
        (*listener)->hear(to->world, &heard, to->payload);
        to->world->context = outer;
        to->stopped = heard.stop;
    }
}

static void deliver_to_actor(delivery *to, const stoa_resource *actor) {
    if (actor->ended) return;
    const stoa_behaviour *behaviour = stoa_desc_at(to->world, BEHAVIOUR, actor->view.index);
    deliver(to, behaviour->listeners, (stoa_context){.scene = actor->view.scene}, actor->view.entity,
            stoa_actor_of(actor));
}

// The prefab hears first, then the components.
static void deliver_to_components(delivery *to, stoa_entity entity) {
    stoa_world *world = to->world;
    const stoa_archetype *archetype = stoa_shape_of(world, stoa_slot_of(entity));
    if (!archetype->listens) return;
    stoa_scene_id scene = stoa_scene_in(world, stoa_slot_of(entity));
    const stoa_component *prefab = archetype->prefab;
    if (prefab) deliver(to, prefab->listeners, (stoa_context){scene, prefab, NULL}, entity, NULL);
    for (uint32_t i = 0; i < archetype->component_count; i++) {
        const stoa_component_record *component = stoa_record_at(world, COMPONENT, archetype->components[i]);
        if (!component->shape->listeners || component->shape == prefab ||
            !stoa_has_component(world, entity, component->is.desc))
            continue;
        deliver(to, component->shape->listeners, (stoa_context){scene, component->is.desc, NULL}, entity, NULL);
    }
}

static void deliver_to_load(delivery *to, const stoa_load *load, stoa_scene_id scene) {
    stoa_context context = {.scene = scene};
    if (load->scene && !load->waiting)
        deliver(to, ((const stoa_scene *)load->scene->desc)->listeners, context, 0, NULL);
    for (uint32_t i = 0; i < load->jobs.count; i++) {
        const stoa_job *job = load->jobs.items[i];
        const stoa_system *system = job->system->is.desc;
        if (!system->listeners || !job->system->enabled || !job->mounted) continue;
        const char *activity = stoa_set_activity(to->world, system->name);
        deliver(to, system->listeners, context, 0, NULL);
        stoa_set_activity(to->world, activity);
    }
    for (uint32_t i = 0; !load->scene && i < stoa_record_count(to->world, BUNDLE); i++) {
        const stoa_bundle *bundle = stoa_desc_at(to->world, BUNDLE, i);
        if (bundle->listeners) deliver(to, bundle->listeners, context, 0, NULL);
    }
}

static void bubble(delivery *to) {
    stoa_world *world = to->world;
    uint32_t slot = stoa_slot_of(to->audience.entity);
    stoa_scene_id scene = stoa_scene_in(world, slot);
    // The count bounds a climb that listeners keep lengthening.
    for (uint32_t left = world->entity_count; slot && left && !to->stopped; left--) {
        const stoa_resource *actor = stoa_has_node(world, slot) ? stoa_extra(world, slot)->resources : NULL;
        for (; actor; actor = actor->next) deliver_to_actor(to, actor);
        deliver_to_components(to, stoa_entity_in(world, slot));
        slot = stoa_has_node(world, slot) ? stoa_node(world, slot)->parent : 0;
    }
    if (scene != STOA_WORLD_SCENE) deliver_to_load(to, stoa_load_of(world, scene), scene);
    deliver_to_load(to, world->loads.items[0], scene);
}

static bool in_audience(const delivery *to, stoa_entity entity) {
    return stoa_alive(to->world, entity) &&
           (!to->audience.scene || stoa_scene_in(to->world, stoa_slot_of(entity)) == to->audience.scene) &&
           (!to->audience.component || stoa_has_component(to->world, entity, to->audience.component));
}

static bool lists_event(const stoa_listener *const *listeners, const stoa_event *event) {
    STOA_FOR_LIST(listener, listeners) {
        if (is_for(*listener, event)) return true;
    }
    return false;
}

static bool listens(const delivery *to, const stoa_archetype *archetype) {
    for (uint32_t i = 0; archetype->listens && i < archetype->component_count; i++) {
        const stoa_component_record *component = stoa_record_at(to->world, COMPONENT, archetype->components[i]);
        if (lists_event(component->shape->listeners, to->event)) return true;
    }
    return false;
}

// Each count is taken before its loop, so listeners that spawn listeners can't keep an event going.
static void deliver_to_table(delivery *to, const stoa_table *table) {
    for (uint32_t i = 0, left = table->used; left && !to->stopped; i++) {
        const stoa_stored_chunk *chunk = table->chunks.items[i];
        for (uint32_t row = 0; left && row < chunk->capacity; row++, left--) {
            stoa_entity entity = stoa_chunk_entities(chunk)[row];
            if (in_audience(to, entity)) deliver_to_components(to, entity);
        }
    }
}

static void deliver_to_actors(delivery *to) {
    const stoa_world *world = to->world;
    // A bit for each behaviour that listens, which those of 64 apart share.
    uint64_t listening = 0;
    for (uint32_t i = 0; i < stoa_record_count(world, BEHAVIOUR); i++) {
        const stoa_behaviour *behaviour = stoa_desc_at(world, BEHAVIOUR, i);
        if (lists_event(behaviour->listeners, to->event)) listening |= 1ull << i % 64;
    }
    const stoa_resource_vector *actors = &world->resources[stoa_role_behaviour];
    for (uint32_t i = 0, count = listening ? actors->count : 0; i < count; i++) {
        const stoa_resource *actor = actors->items[i];
        if (listening >> actor->view.index % 64 & 1 && in_audience(to, actor->view.entity)) deliver_to_actor(to, actor);
    }
}

static void deliver_to_entities(delivery *to) {
    stoa_world *world = to->world;
    uint32_t moves = world->moves.count;
    deliver_to_actors(to);
    bool any = false;
    for (uint32_t i = 0, count = world->archetypes.count; i < count; i++) {
        const stoa_archetype *archetype = world->archetypes.items[i];
        if (!listens(to, archetype)) continue;
        any = true;
        for (uint32_t j = 0, tables = archetype->tables.count; j < tables; j++)
            deliver_to_table(to, archetype->tables.items[j]);
    }
    // Those whose only listener was added since the last settle.
    for (uint32_t i = 0; any && i < moves; i++) {
        uint32_t slot = world->moves.items[i].slot;
        stoa_entity entity = stoa_entity_in(world, slot);
        if (in_audience(to, entity) && !listens(to, stoa_chunk_of(world, slot)->archetype))
            deliver_to_components(to, entity);
    }
}

static void broadcast(delivery *to) {
    stoa_world *world = to->world;
    deliver_to_entities(to);
    for (uint32_t i = 1, count = world->loads.count; !to->audience.component && i <= count; i++) {
        const stoa_load *load = world->loads.items[i % count];
        if (!load->unloaded && (!to->audience.scene || to->audience.scene == load->id))
            deliver_to_load(to, load, load->id);
    }
}

static void send_to_page(stoa_world *world, const stoa_record *record, const void *payload) {
    const stoa_event *event = record->desc;
    if (!stoa_wire_encode(world, event->name, event->payload, payload, &world->runtime->encoded)) return;
    stoa_message message = {
        .size = world->runtime->encoded.count, .type = stoa_message_type_event, .topic = record->index};
    stoa_post(world, message, world->runtime->encoded.items);
}

bool stoa_dispatch(stoa_world *world, const stoa_event *event, const void *payload, stoa_audience audience) {
    if (!stoa_may(world, STOA_MAY_WRITE, "send an event")) return false;
    const stoa_record *record = stoa_require(world, STOA_SORT_EVENT, event, event ? event->name : NULL);
    if (!record || (audience.entity && !stoa_flags(world, audience.entity))) return false;
    if (audience.scene && !stoa_scene_loaded(world, audience.scene)) return false;
    const stoa_kind *kind = ((const stoa_event *)record->desc)->payload;
    if (kind && payload && !stoa_value_check(world, record->name, kind, payload)) return false;
    // A default payload that is too large for the stack takes a pooled page.
    alignas(16) uint8_t room[256];
    void *initial = !kind || payload ? NULL : kind->size <= sizeof room ? room : stoa_page_take(world, kind->size);
    if (initial) payload = stoa_fill_default(kind, initial);

    delivery to = {world, record->desc, payload, audience, .stopped = (kind && !payload) || !stoa_enter(world)};
    if (!to.stopped) {
        (audience.entity ? bubble : broadcast)(&to);
        stoa_leave(world);
    }
    if (!to.stopped && to.event->to_page) send_to_page(world, record, payload);
    if (initial && initial != room) stoa_page_free(world, initial);
    return !to.stopped;
}

bool stoa_post_event(stoa_world *world, const stoa_event *event, const void *payload) {
    if (!stoa_may(world, STOA_MAY_RESHAPE, "give the page an order")) return false;
    const stoa_record *record = stoa_require(world, STOA_SORT_EVENT, event, event ? event->name : NULL);
    if (!record) return false;
    event = record->desc;
    if (event->payload && payload && !stoa_value_check(world, event->name, event->payload, payload)) return false;
    if (!stoa_wire_encode(world, event->name, event->payload, payload, &world->runtime->encoded)) return false;
    stoa_message message = {
        .size = world->runtime->encoded.count, .type = stoa_message_type_event, .topic = record->index};
    stoa_post(world, message, world->runtime->encoded.items);
    return true;
}

stoa_listeners stoa_listeners_of(const stoa_world *world, const stoa_event *event) {
    stoa_listeners listeners = {0};
#define ASK(who, sort, type)                                                                          \
    for (uint32_t i = 0; i < stoa_record_count(world, sort); i++) {                                   \
        listeners.who |= lists_event(((const type *)stoa_desc_at(world, sort, i))->listeners, event); \
    }
    ASK(entities, COMPONENT, stoa_component)
    ASK(entities, BEHAVIOUR, stoa_behaviour)
    ASK(others, SCENE, stoa_scene)
    ASK(others, SYSTEM, stoa_system)
    ASK(others, BUNDLE, stoa_bundle)
#undef ASK
    return listeners;
}

bool stoa_entity_hears(stoa_world *world, stoa_entity entity, const stoa_event *event) {
    const delivery to = {.world = world, .event = event};
    for (uint32_t slot = stoa_flags(world, entity) ? stoa_slot_of(entity) : 0; slot;) {
        if (listens(&to, stoa_shape_of(world, slot))) return true;
        if (!stoa_has_node(world, slot)) break;
        for (const stoa_resource *actor = stoa_extra(world, slot)->resources; actor; actor = actor->next) {
            const stoa_behaviour *behaviour = stoa_desc_at(world, BEHAVIOUR, actor->view.index);
            if (lists_event(behaviour->listeners, event)) return true;
        }
        slot = stoa_node(world, slot)->parent;
    }
    return false;
}
