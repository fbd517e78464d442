// The system that moves movers: their columns, their pushes and their events.
#include "walking.h"

// What waits until every mover has moved.
typedef struct mover_outcome {
    stoa_entity mover;
    stoa_entity pushed;
    stoa_vec2 push;
    uint32_t met_count;
    stoa_entity met[2 * STOA_MAX_MOVER_TRIGGERS];
    MoverTriggers inside;
} mover_outcome;

typedef struct stoa_moving {
    stoa_solids *solids;
    STOA_VECTOR(mover_outcome) outcomes;
    STOA_VECTOR(uint32_t) by_slot; // an index among the solids
    float dt;
    float slope, flattest, steepness; // of the last mover
} stoa_moving;

static void free_moving(stoa_world *world, void *state) {
    stoa_release(world, ((stoa_moving *)state)->outcomes.items);
    stoa_release(world, ((stoa_moving *)state)->by_slot.items);
}
STOA_SCRATCH(stoa_moving, free_moving);

static bool index_solids(stoa_world *world, stoa_moving *moving) {
    for (uint32_t i = 0; i < moving->solids->all.count; i++) {
        const uint32_t slot = (uint32_t)moving->solids->all.items[i].entity, had = moving->by_slot.count;
        if (slot >= had) {
            if (!stoa_reserve(world, moving->by_slot, slot + 1 - had)) return false;
            memset(moving->by_slot.items + had, 0, (slot + 1 - had) * sizeof(uint32_t));
            moving->by_slot.count = slot + 1;
        }
        moving->by_slot.items[slot] = i;
    }
    return true;
}

// The index is never cleared, so it may be out of date.
static stoa_solid *solid_of(const stoa_moving *moving, stoa_entity entity) {
    uint32_t at = (uint32_t)entity < moving->by_slot.count ? moving->by_slot.items[(uint32_t)entity] : UINT32_MAX;
    stoa_solid *solid = at < moving->solids->all.count ? &moving->solids->all.items[at] : NULL;
    return solid && solid->entity == entity ? solid : NULL;
}

static void note_outcome(stoa_world *world, stoa_moving *moving, stoa_entity mover, stoa_walker *walker) {
    if (!stoa_reserve(world, moving->outcomes, 1)) return;
    mover_outcome *outcome = &moving->outcomes.items[moving->outcomes.count++];
    *outcome =
        (mover_outcome){mover, walker->pushed ? walker->pushed->body : 0, walker->push, .met_count = walker->met_count};
    memcpy(outcome->met, walker->met, walker->met_count * sizeof *walker->met);
    walker->met_count = 0;
    stoa_sense_triggers(walker);
    for (uint32_t i = 0; i < walker->met_count && i < STOA_MAX_MOVER_TRIGGERS; i++) outcome->inside[i] = walker->met[i];
}

static bool is_paused(stoa_world *world, const stoa_chunk *it) {
    return stoa_scene_paused(world, it->scene);
}

STOA_ROW_PASS(stoa_move_each, Mover, (update, Transform, x), (update, Transform, y), (pending, Mover, width),
              (pending, Mover, height), (pending, Mover, offset_x), (pending, Mover, offset_y),
              (update, Mover, velocity_x), (update, Mover, velocity_y), (pending, Mover, gravity),
              (pending, Mover, max_fall_speed), (pending, Mover, max_slope), (pending, Mover, step_height),
              (pending, Mover, push_speed), (pending, Mover, mask), (pending, Mover, senses), (pending, Mover, drop),
              (update, Mover, grounded), (update, Mover, wall), (update, Mover, ceiling), (update, Mover, ground),
              (update, Mover, normal_x), (update, Mover, normal_y), (update, Mover, crushed), (update, Mover, sensed),
              (update, Mover, pushed_x), (update, Mover, pushed_y), (pending, WorldTransform, fresh),
              .skip = is_paused) {
    stoa_moving *moving = it.state;
    stoa_entity parent = it.depth ? stoa_parent_of(world, entity) : 0;
    while (parent && !stoa_has(world, parent, Transform)) parent = stoa_parent_of(world, parent);
    const stoa_vec2 start =
        parent ? stoa_to_world(world, parent, (stoa_vec2){row->x, row->y}) : (stoa_vec2){row->x, row->y};
    const float dt = moving->dt;
    if (!(stoa_abs(start.x + row->offset_x) + stoa_abs(start.y + row->offset_y) < 1e30f)) return;
    if (row->max_slope != moving->slope || !moving->flattest) {
        const float slope = stoa_clamp(moving->slope = row->max_slope, 0, 1.5f);
        moving->flattest = stoa_cos(slope) - 1e-4f;
        moving->steepness = stoa_sin(slope) / moving->flattest;
    }

    stoa_walker walker;
    memset(&walker, 0, offsetof(stoa_walker, met));
    const stoa_vec2 size = {stoa_clamp(row->width, 1e-3f, 4096), stoa_clamp(row->height, 1e-3f, 4096)};
    walker.probe = stoa_probe_of(moving->solids, (stoa_vec2){start.x + row->offset_x, start.y + row->offset_y}, size);
    walker.probe.mask = row->mask;
    walker.probe.senses = row->senses;
    walker.probe.drop = row->drop;
    walker.probe.scene = it.scene;
    walker.probe.except = entity;
    walker.falls = row->gravity > 0;
    walker.flattest = moving->flattest;
    walker.steepness = moving->steepness;
    walker.step_height = stoa_clamp(row->step_height, 0, 4096);
    walker.push_speed = row->push_speed;
    walker.ground = row->grounded && !row->fresh ? solid_of(moving, row->ground) : NULL;
    walker.normal = (stoa_vec2){row->normal_x, row->normal_y};
    walker.velocity = (stoa_vec2){row->velocity_x, row->velocity_y - row->gravity * dt};
    if (row->gravity) walker.velocity.y = stoa_max(walker.velocity.y, -row->max_fall_speed);
    const stoa_vec2 way =
        stoa_limit_way((stoa_vec2){(walker.velocity.x + row->pushed_x) * dt, (walker.velocity.y + row->pushed_y) * dt});

    // Most steps need no more than these.
    const float spare = 4 * walker.probe.skin;
    const float up_and_down = walker.ground ? stoa_abs(way.x) * walker.steepness + walker.step_height + spare : spare;
    if (stoa_abs(way.x) + stoa_abs(way.y) < size.x + size.y) {
        stoa_gather_obstacles(&walker.probe, (stoa_cull_bounds){.left = stoa_min(way.x, 0) - spare,
                                                                .bottom = stoa_min(way.y, 0) - up_and_down,
                                                                .right = stoa_max(way.x, 0) + spare,
                                                                .top = stoa_max(way.y, 0) + spare});
    }
    stoa_give_way(&walker);
    stoa_walk_by(&walker, way);
    if (walker.probe.any_trigger) stoa_sense_triggers(&walker);
    if (walker.met_count || walker.pushed || row->sensed) note_outcome(world, moving, entity, &walker);

    // Those that move later meet it where it is now.
    stoa_solid *own = solid_of(moving, entity);
    if (own) own->place = stoa_along(own->place, walker.at, 1);
    stoa_vec2 end = stoa_along(start, walker.at, 1);
    if (parent) end = walker.at.x || walker.at.y ? stoa_to_local(world, parent, end) : (stoa_vec2){row->x, row->y};
    row->x = end.x;
    row->y = end.y;
    row->velocity_x = walker.velocity.x;
    row->velocity_y = walker.velocity.y;
    row->grounded = walker.ground;
    row->ground = walker.ground ? walker.ground->entity : 0;
    row->normal_x = walker.ground ? walker.normal.x : 0;
    row->normal_y = walker.ground ? walker.normal.y : 0;
    row->wall = walker.wall;
    row->ceiling = walker.ceiling;
    row->crushed = walker.crushed;
    row->sensed = walker.sensed;
    row->pushed_x = row->pushed_y = 0;
}

static bool is_among(const stoa_entity *list, uint32_t count, stoa_entity entity) {
    while (count && list[count - 1] != entity) count--;
    return count;
}

static bool is_mover(stoa_world *world, stoa_entity entity) {
    return stoa_alive(world, entity) && stoa_has(world, entity, Mover);
}

static void read_triggers(stoa_world *world, stoa_entity mover, MoverTriggers list) {
    memcpy(list, stoa_pending_cell(world, mover, STOA_COLUMN(Mover.triggers), list), sizeof(MoverTriggers));
}

static void send_to_trigger(stoa_world *world, const stoa_event *event, stoa_entity mover, stoa_entity trigger) {
    if (!stoa_alive(world, trigger)) return;
    stoa_dispatch(world, event, &(MoverEnter){mover, trigger}, (stoa_audience){.entity = trigger});
}

// The list follows each event, so that a mover that a listener destroys leaves just those that it has entered.
static void tell_trigger(stoa_world *world, stoa_entity mover, stoa_entity trigger, bool entering) {
    if (!trigger || !is_mover(world, mover)) return;
    MoverTriggers list;
    read_triggers(world, mover, list);
    uint32_t at = 0;
    while (at < STOA_MAX_MOVER_TRIGGERS && list[at] != (entering ? 0 : trigger)) at++;
    if (at < STOA_MAX_MOVER_TRIGGERS) list[at] = entering ? trigger : 0;
    stoa_set_cell(world, mover, STOA_COLUMN(Mover.triggers), list);
    send_to_trigger(world, entering ? STOA_REF(MoverEnter) : STOA_REF(MoverExit), mover, trigger);
}

void stoa_mover_unmount_(stoa_world *world, stoa_entity entity) {
    MoverTriggers list;
    read_triggers(world, entity, list);
    for (uint32_t i = 0; i < STOA_MAX_MOVER_TRIGGERS; i++) send_to_trigger(world, STOA_REF(MoverExit), entity, list[i]);
}

static void apply_push(stoa_world *world, stoa_entity pushed, stoa_vec2 push) {
    if (stoa_has(world, pushed, Mover)) {
        stoa_set(world, pushed, Mover.pushed_x, push.x);
        stoa_set(world, pushed, Mover.pushed_y, push.y);
        return;
    }
    const float speed = stoa_sqrt(stoa_dot(push, push));
    stoa_colliders_of(world)->push(world, pushed, stoa_along((stoa_vec2){0}, push, 1 / speed), speed);
}

static void finish(stoa_world *world, const mover_outcome *outcome) {
    const stoa_entity mover = outcome->mover, *inside = outcome->inside;
    if (!is_mover(world, mover)) return;
    if (stoa_alive(world, outcome->pushed)) apply_push(world, outcome->pushed, outcome->push);
    MoverTriggers was;
    read_triggers(world, mover, was);
    for (uint32_t i = 0; i < STOA_MAX_MOVER_TRIGGERS; i++) {
        if (!is_among(inside, STOA_MAX_MOVER_TRIGGERS, was[i])) tell_trigger(world, mover, was[i], false);
    }
    for (const stoa_entity *met = outcome->met; met < outcome->met + outcome->met_count; met++) {
        const bool stays = is_among(inside, STOA_MAX_MOVER_TRIGGERS, *met), full = inside[STOA_MAX_MOVER_TRIGGERS - 1];
        if (is_among(was, STOA_MAX_MOVER_TRIGGERS, *met) || (full && !stays)) continue;
        tell_trigger(world, mover, *met, true);
        if (!stays) tell_trigger(world, mover, *met, false);
    }
    if (memcmp(was, inside, sizeof was) != 0 && is_mover(world, mover))
        stoa_set_cell(world, mover, STOA_COLUMN(Mover.triggers), inside);
}

STOA_TASK(stoa_move, .after = STOA_NAMES("?stoa_simulate"), .state = STOA_KIND(stoa_moving)) {
    stoa_moving *moving = it.state;
    moving->outcomes.count = 0;
    moving->dt = it.dt;
    moving->solids = stoa_open_solids(world, true);
    if (!moving->solids || !index_solids(world, moving)) return;
    stoa_run(world, stoa_move_each, moving);
    for (uint32_t i = 0; i < moving->outcomes.count; i++) finish(world, &moving->outcomes.items[i]);
}

void stoa_check_movers_(stoa_world *world, stoa_entity entity STOA_UNUSED_) {
    if (stoa_find_declaration(world, STOA_SORT_EVENT, "MoverEnter")) return;
    stoa_raise(world, STOA_ERROR_UNDECLARED, "Mover does nothing, since the game's .bundles lack stoa_movers");
}

STOA_BUNDLE(stoa_movers, .bundles = STOA_LIST(stoa_tiles), .components = STOA_LIST(Mover),
            .events = STOA_LIST(MoverEnter, MoverExit), .queries = STOA_LIST(stoa_move_each),
            .systems = STOA_LIST(stoa_move));
