#include "stoa/2d/picking.h"

#include "cameras.h"
#include "stoa/layers.h"

STOA_ACTION(stoa_touch, .pointer = true, .controls = {STOA_POINTER_PRIMARY}, .fixed = true);
STOA_ACTION(stoa_hover, .controls = {STOA_POINTER_OVER}, .fixed = true);

typedef struct hit_list {
    uint32_t count;
    stoa_pick_hit items[STOA_MAX_PICKS];
} hit_list;

// Scratch, as the pointer is input: it reaches the state hash only through what listeners make of it.
typedef struct stoa_picked {
    hit_list entered, pressed;
    bool down;
} stoa_picked;

// Each press and enter still gets its release or exit after a load.
static void save_picked(stoa_world *world, const void *picked) {
    stoa_save_bytes(world, picked, sizeof(stoa_picked));
}

static void *load_picked(stoa_world *world, stoa_bytes bytes, void *scratch) {
    (void)world;
    stoa_picked *picked = scratch;
    if (bytes.size != sizeof *picked) return NULL;
    memcpy(picked, bytes.data, bytes.size);
    picked->down = bytes.data[offsetof(stoa_picked, down)];
    return picked->entered.count <= STOA_MAX_PICKS && picked->pressed.count <= STOA_MAX_PICKS ? picked : NULL;
}

STOA_SCRATCH(stoa_picked, NULL, .save = save_picked, .load = load_picked);

static int index_in(const hit_list *list, stoa_entity entity) {
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->items[i].entity == entity) return (int)i;
    }
    return -1;
}

static stoa_pick_hit take_from(hit_list *list, uint32_t index) {
    stoa_pick_hit hit = list->items[index];
    memmove(&list->items[index], &list->items[index + 1], (--list->count - index) * sizeof hit);
    return hit;
}

static bool is_hit(stoa_world *world, const stoa_view *view, stoa_entity entity, stoa_vec2 point,
                   stoa_draw_order *order) {
    if (!stoa_get(world, entity, Pickable.enabled)) return false;
    if (stoa_sprite_covers(world, view, entity, STOA_REF(Sprite), point, order)) return true;
    float margin = stoa_get(world, entity, Pickable.margin);
    if (!(margin > 0)) return false;
    stoa_vec2 place = {stoa_get(world, entity, WorldTransform.x), stoa_get(world, entity, WorldTransform.y)};
    float x = point.x - place.x, y = point.y - place.y;
    if (!(x * x + y * y <= margin * margin)) return false;
    // Asking at the entity's own place tells whether the view shows its sprite, and how high.
    *order = (stoa_draw_order){0};
    return !stoa_has(world, entity, Sprite) || stoa_sprite_covers(world, view, entity, STOA_REF(Sprite), place, order);
}

// Adds a view's hits below those of the views above it.
static void pick_in_view(stoa_world *world, const stoa_view *view, stoa_vec2 point, hit_list *hits) {
    stoa_draw_order orders[STOA_MAX_PICKS];
    const uint32_t first = hits->count;
    STOA_EACH_SHOWN_SCENE(world, scene, view) STOA_EACH_IN(world, entity, Pickable, scene) {
        stoa_draw_order order;
        if (!is_hit(world, view, entity, point, &order) || index_in(hits, entity) >= 0) continue;
        uint32_t at = hits->count;
        for (; at > first && stoa_drawn_before(orders[at - 1], order); at--) {
            if (at == STOA_MAX_PICKS) continue;
            hits->items[at] = hits->items[at - 1];
            orders[at] = orders[at - 1];
        }
        if (at == STOA_MAX_PICKS) continue;
        hits->items[at] = (stoa_pick_hit){entity, view->camera, point};
        orders[at] = order;
        hits->count += hits->count < STOA_MAX_PICKS;
    }
}

static hit_list hits_at(stoa_world *world, stoa_vec2 point) {
    hit_list hits = {0};
    stoa_view views[STOA_MAX_VIEWS];
    for (uint32_t i = stoa_views(world, views); i-- > 0;) {
        if (!stoa_view_contains(&views[i], point)) continue;
        pick_in_view(world, &views[i], stoa_view_to_world(&views[i], point), &hits);
        if (!views[i].overlay) break;
    }
    return hits;
}

uint32_t stoa_pick_all(stoa_world *world, stoa_vec2 point, stoa_pick_hit hits[STOA_MAX_PICKS]) {
    hit_list found = hits_at(world, point);
    if (hits) memcpy(hits, found.items, found.count * sizeof *hits);
    return found.count;
}

stoa_pick_hit stoa_pick_at(stoa_world *world, stoa_vec2 point) {
    return hits_at(world, point).items[0];
}

// A listener may have destroyed the camera since the hit was found.
#define SEND(world, hit, ...)                                                           \
    stoa_send(world, (hit).entity, __VA_ARGS__, .x = (hit).point.x, .y = (hit).point.y, \
              .camera = stoa_alive(world, (hit).camera) ? (hit).camera : 0)

static bool is_pickable(stoa_world *world, stoa_entity entity) {
    return stoa_alive(world, entity) && stoa_has(world, entity, Pickable);
}

// The hit, with the pointer's place now as its own camera sees it.
static stoa_pick_hit moved_to(stoa_world *world, stoa_pick_hit hit, stoa_vec2 point) {
    bool has_camera = stoa_alive(world, hit.camera) && stoa_has(world, hit.camera, Camera);
    stoa_view view = has_camera ? stoa_view_of(world, hit.camera) : stoa_view_at(world, point);
    return (stoa_pick_hit){hit.entity, view.camera, stoa_view_to_world(&view, point)};
}

// Exits all that are not among `kept`. A listener may change the list, so each search starts afresh.
static void exit_others(stoa_world *world, stoa_picked *picked, const hit_list *kept, stoa_vec2 point) {
    for (uint32_t i = 0; i < picked->entered.count;) {
        if (index_in(kept, picked->entered.items[i++].entity) >= 0) continue;
        stoa_pick_hit hit = moved_to(world, take_from(&picked->entered, i - 1), point);
        SEND(world, hit, PointerExit);
        i = 0;
    }
}

static void hover(stoa_world *world, stoa_picked *picked, hit_list hits, stoa_vec2 point) {
    exit_others(world, picked, &hits, point);
    for (uint32_t i = 0; i < hits.count; i++) {
        stoa_pick_hit hit = hits.items[i];
        if (!is_pickable(world, hit.entity)) continue;
        int known = index_in(&picked->entered, hit.entity);
        picked->entered.items[known >= 0 ? (uint32_t)known : picked->entered.count++] = hit;
        if (known < 0) SEND(world, hit, PointerEnter);
        bool passed_on = !is_pickable(world, hit.entity) || SEND(world, hit, PointerHover);
        if (!passed_on) hits.count = i + 1;
    }
    exit_others(world, picked, &hits, point);
}

static void press(stoa_world *world, stoa_picked *picked, stoa_vec2 point) {
    hit_list hits = hits_at(world, point);
    for (uint32_t i = 0; i < hits.count; i++) {
        if (!is_pickable(world, hits.items[i].entity)) continue;
        picked->pressed.items[picked->pressed.count++] = hits.items[i];
        bool passed_on = SEND(world, hits.items[i], PointerPress);
        if (!passed_on) return;
    }
}

static void release(stoa_world *world, stoa_picked *picked, const hit_list *under, stoa_vec2 point) {
    while (picked->pressed.count > 0) {
        stoa_pick_hit hit = moved_to(world, take_from(&picked->pressed, 0), point);
        if (!is_pickable(world, hit.entity)) continue;
        bool passed_on = SEND(world, hit, PointerRelease, .inside = index_in(under, hit.entity) >= 0);
        if (!passed_on) picked->pressed.count = 0;
    }
}

STOA_TASK(stoa_pick) {
    stoa_picked *picked = stoa_state(world, stoa_picked);
    stoa_action_state pointer = stoa_input(world, stoa_touch);
    hit_list under = stoa_input(world, stoa_hover).held ? hits_at(world, pointer.value) : (hit_list){0};
    hover(world, picked, under, pointer.value);
    while (pointer.presses + pointer.releases > 0) {
        // The first test makes up for edges that went by while this system was switched off.
        if (pointer.presses == 0 || (picked->down && pointer.releases > 0)) {
            pointer.releases--;
            picked->down = false;
            release(world, picked, &under, pointer.value);
        } else {
            pointer.presses--;
            picked->down = true;
            picked->pressed.count = 0;
            press(world, picked, pointer.origin);
        }
    }
}

void stoa_pickable_unmount_(stoa_world *world, stoa_entity entity) {
    if (!stoa_require_serial(world, "forget what is picked")) return;
    stoa_picked *picked = stoa_state(world, stoa_picked);
    int index = index_in(&picked->entered, entity);
    if (index < 0) return;
    stoa_pick_hit hit = take_from(&picked->entered, (uint32_t)index);
    SEND(world, hit, PointerExit);
}

STOA_BUNDLE(stoa_picking, .states = STOA_KINDS(stoa_picked), .components = STOA_LIST(Pickable),
            .systems = STOA_LIST(stoa_pick), .actions = STOA_LIST(stoa_touch, stoa_hover),
            .events = STOA_LIST(PointerEnter, PointerHover, PointerExit, PointerPress, PointerRelease));
