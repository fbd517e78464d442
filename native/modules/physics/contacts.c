// Pairs of colliders that touch, and their events. The solver only counts each pair's contacts up and down. Listeners
// hear of it afterwards, so they may do anything, and a pair whose shapes were made anew in one step never parts.
#include "layer.h"

typedef struct pair_side {
    stoa_entity body, entity;
    const stoa_collider *collider; ///< good while the pair has contacts
    const stoa_component *instance;
    uint32_t id;
    uint16_t layers;
} pair_side;

typedef struct stoa_pair {
    struct stoa_pair *next_in_bucket, *next_changed;
    pair_side sides[2];
    stoa_solver_contact *contact; ///< one of its contacts, or null if that has ended
    stoa_vec2 point, normal;      ///< the normal points towards the first side
    float speed;
    uint32_t contacts, index, entered_at;
    bool trigger, entered, queued;
} stoa_pair;

static stoa_pair **bucket_of(const stoa_physics_layer *layer, uint32_t first, uint32_t second) {
    uint32_t hash = (first * 0x9E3779B1u + second) * 0x85EBCA6Bu;
    return &layer->buckets.items[(hash ^ hash >> 15) & (layer->buckets.capacity - 1)];
}

static stoa_pair *find_pair(const stoa_physics_layer *layer, const stoa_collider *a, const stoa_collider *b) {
    bool trigger = a->settings.trigger || b->settings.trigger;
    stoa_pair *pair = layer->pairs.count ? *bucket_of(layer, a->id, b->id) : NULL;
    while (pair && (pair->sides[0].id != a->id || pair->sides[1].id != b->id || pair->trigger != trigger)) {
        pair = pair->next_in_bucket;
    }
    return pair;
}

static void file_pair(stoa_physics_layer *layer, stoa_pair *pair) {
    stoa_pair **bucket = bucket_of(layer, pair->sides[0].id, pair->sides[1].id);
    pair->next_in_bucket = *bucket;
    *bucket = pair;
}

static stoa_pair *add_pair(stoa_physics_layer *layer, const stoa_collider *a, const stoa_collider *b) {
    uint32_t count = layer->pairs.count;
    if (count == layer->buckets.capacity) {
        if (!stoa_make_room(layer, layer->buckets, count + 1)) return NULL;
        for (uint32_t i = 0; i < count; i++) layer->buckets.items[i] = NULL;
        for (uint32_t i = 0; i < count; i++) file_pair(layer, layer->pairs.items[i]);
    }
    if (!stoa_make_room(layer, layer->pairs, count + 1)) return NULL;
    stoa_pair *pair = stoa_take_record(layer, &layer->pair_pool, sizeof *pair);
    if (!pair) return NULL;
    pair->sides[0].id = a->id;
    pair->sides[1].id = b->id;
    pair->trigger = a->settings.trigger || b->settings.trigger;
    pair->index = layer->pairs.count++;
    file_pair(layer, pair);
    return layer->pairs.items[count] = pair;
}

static void free_pair(stoa_physics_layer *layer, stoa_pair *pair) {
    stoa_pair **link = bucket_of(layer, pair->sides[0].id, pair->sides[1].id);
    while (*link != pair) link = &(*link)->next_in_bucket;
    *link = pair->next_in_bucket;
    stoa_pair *last = layer->pairs.items[--layer->pairs.count];
    layer->pairs.items[last->index = pair->index] = last;
    stoa_return_record(&layer->pair_pool, pair);
}

static void queue_pair(stoa_physics_layer *layer, stoa_pair *pair) {
    if (pair->queued) return;
    pair->queued = true;
    pair->next_changed = NULL;
    *(layer->first_changed ? &layer->last_changed->next_changed : &layer->first_changed) = pair;
    layer->last_changed = pair;
}

static void note_touch(const stoa_physics_layer *layer, stoa_pair *pair, stoa_touch touch) {
    pair->point = stoa_in_units(layer, touch.point);
    pair->normal = (stoa_vec2){touch.normal.x, touch.normal.y};
    pair->speed = touch.speed * layer->settings.units_per_metre;
}

static pair_side side_of(const stoa_collider *collider) {
    return (pair_side){collider->body->entity, collider->entity, collider,
                       collider->instance,     collider->id,     collider->settings.layers};
}

void stoa_contact_began(stoa_space *space, stoa_collider *a, stoa_collider *b, stoa_solver_contact *contact,
                        const stoa_touch *met) {
    stoa_physics_layer *layer = space->layer;
    const stoa_collider *first = a->id < b->id ? a : b, *second = a->id < b->id ? b : a;
    stoa_pair *pair = find_pair(layer, first, second);
    bool fresh = !pair;
    if (fresh) pair = add_pair(layer, first, second);
    if (!pair) return;
    pair->contacts++;
    pair->contact = contact;
    pair->sides[0] = side_of(first);
    pair->sides[1] = side_of(second);
    if (!fresh) return;
    stoa_touch touch = met ? *met : stoa_solver_touch(contact, b);
    if (first != b) touch.normal = (stoa_metres){-touch.normal.x, -touch.normal.y};
    note_touch(layer, pair, touch);
    queue_pair(layer, pair);
}

void stoa_contact_ended(stoa_space *space, stoa_collider *a, stoa_collider *b, const stoa_solver_contact *contact) {
    stoa_pair *pair = a->id < b->id ? find_pair(space->layer, a, b) : find_pair(space->layer, b, a);
    // There may have been no memory to note that it began.
    if (!pair || !pair->contacts) return;
    if (pair->contact == contact) pair->contact = NULL;
    if (--pair->contacts == 0) queue_pair(space->layer, pair);
}

void stoa_save_pairs(const stoa_physics_layer *layer) {
    for (uint32_t i = 0; i < layer->pairs.count; i++) {
        const pair_side *sides = layer->pairs.items[i]->sides;
        stoa_saved_pair saved = {{sides[0].entity, sides[1].entity},
                                 {stoa_hash_text(sides[0].instance->name), stoa_hash_text(sides[1].instance->name)}};
        if (layer->pairs.items[i]->entered) stoa_save_bytes(layer->world, &saved, sizeof saved);
    }
}

void stoa_load_pair(stoa_physics_layer *layer, const stoa_saved_pair *saved) {
    const stoa_collider *found[2];
    for (int side = 0; side < 2; side++) {
        const stoa_collider *each = stoa_parts_of(layer, saved->entities[side]).colliders;
        while (each && stoa_hash_text(each->instance->name) != saved->names[side]) each = each->next;
        if (!each || !each->body || each->entity != saved->entities[side]) return;
        found[side] = each;
    }
    const stoa_collider *first = found[found[0]->id > found[1]->id], *second = found[found[0]->id < found[1]->id];
    stoa_pair *pair = first == second || find_pair(layer, first, second) ? NULL : add_pair(layer, first, second);
    if (!pair) return;
    pair->sides[0] = side_of(first);
    pair->sides[1] = side_of(second);
    pair->entered = true;
    layer->touching++;
    queue_pair(layer, pair);
}

static void tell_side(stoa_world *world, const stoa_event *event, const stoa_pair *pair, int side) {
    const pair_side *own = &pair->sides[side], *other = &pair->sides[!side];
    float sign = side ? -1 : 1;
    // The six events have one layout.
    ContactEnter payload = {.body = own->body,
                            .other = other->body,
                            .collider = own->entity,
                            .other_collider = other->entity,
                            .layers = own->layers,
                            .other_layers = other->layers,
                            .x = pair->point.x,
                            .y = pair->point.y,
                            .normal_x = sign * pair->normal.x,
                            .normal_y = sign * pair->normal.y,
                            .speed = pair->speed};
    stoa_dispatch(world, event, &payload, (stoa_audience){.entity = own->entity});
}

static bool both_alive(const stoa_world *world, const stoa_pair *pair) {
    return stoa_alive(world, pair->sides[0].entity) && stoa_alive(world, pair->sides[1].entity);
}

void stoa_send_changes(stoa_physics_layer *layer) {
    stoa_world *world = layer->world;
    for (stoa_pair *pair; (pair = layer->first_changed);) {
        layer->first_changed = pair->next_changed;
        // Once either side has heard, so does the other, even if the first one's listener has destroyed it.
        if (!pair->entered && both_alive(world, pair)) {
            pair->entered = true;
            pair->entered_at = stoa_tick(world);
            layer->touching++;
            const stoa_event *enter = pair->trigger ? STOA_REF(TriggerEnter) : STOA_REF(ContactEnter);
            for (int side = 0; side < 2; side++) tell_side(world, enter, pair, side);
        }
        pair->queued = false;
        if (pair->contacts) continue;
        layer->touching -= pair->entered;
        const stoa_event *leave = pair->trigger ? STOA_REF(TriggerExit) : STOA_REF(ContactExit);
        for (int side = 0; pair->entered && side < 2; side++) tell_side(world, leave, pair, side);
        free_pair(layer, pair);
    }
}

static void tell_stay(stoa_physics_layer *layer, stoa_pair *pair, const stoa_event *event, stoa_listeners listeners) {
    stoa_world *world = layer->world;
    if (!pair->entered || !pair->contacts || pair->entered_at == stoa_tick(world)) return;
    bool hears[2];
    for (int side = 0; side < 2; side++) {
        hears[side] = listeners.others || stoa_entity_hears(world, pair->sides[side].entity, event);
    }
    if ((!hears[0] && !hears[1]) || !both_alive(world, pair)) return;
    const stoa_collider *a = pair->sides[0].collider, *b = pair->sides[1].collider;
    if (stoa_scene_paused(world, a->body->space->scene)) return;
    // The ground may have thousands of contacts to search.
    const stoa_body *body = a->body->settings.type != BodyType_static ? a->body : b->body;
    if (!pair->contact) pair->contact = stoa_solver_find_contact(body->solid, a, b);
    if (pair->contact) note_touch(layer, pair, stoa_solver_touch(pair->contact, a));
    for (int side = 0; side < 2; side++) {
        if (hears[side]) tell_side(world, event, pair, side);
    }
}

void stoa_send_stays(stoa_physics_layer *layer) {
    for (int trigger = 0; trigger < 2 && layer->touching; trigger++) {
        const stoa_event *event = trigger ? STOA_REF(TriggerStay) : STOA_REF(ContactStay);
        stoa_listeners listeners = stoa_listeners_of(layer->world, event);
        for (uint32_t i = 0; (listeners.entities || listeners.others) && i < layer->pairs.count; i++) {
            if (layer->pairs.items[i]->trigger == trigger) tell_stay(layer, layer->pairs.items[i], event, listeners);
        }
    }
}
