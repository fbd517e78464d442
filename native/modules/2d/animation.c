// Animators, and the two systems that drive them.
#include <math.h>
#include <string.h>

#include "bundles.h"
#include "dynamic_array.h"
#include "jumps.h"
#include "stoa/2d/sprites.h"
#include "stoa/layers.h"
#include "timelines.h"

typedef struct known_timeline {
    const stoa_timeline *desc; // null for a row that plays nothing
    double duration;
} known_timeline;

// The descriptors behind the Timeline table. They are pointers, so they stay out of the hash.
typedef struct stoa_timeline_registry {
    stoa_dynamic_array rows; // of known_timeline
    uint32_t last;
    bool started;
} stoa_timeline_registry;

static void free_registry(stoa_world *world, void *registry) {
    stoa_release(world, ((stoa_timeline_registry *)registry)->rows.items);
}
STOA_SCRATCH(stoa_timeline_registry, free_registry);

static known_timeline *known_at(const stoa_timeline_registry *registry, uint32_t index) {
    return (known_timeline *)registry->rows.items + index;
}

static bool extend_registry(stoa_world *world, stoa_timeline_registry *registry, uint32_t index) {
    for (stoa_dynamic_array *rows = &registry->rows; rows->count <= index; rows->count++) {
        if (!stoa_dynamic_array_reserve(world, rows, 1, sizeof(known_timeline))) return false;
        *known_at(registry, rows->count) = (known_timeline){0};
    }
    return true;
}

static bool register_timeline(stoa_world *world, stoa_timeline_registry *registry, uint32_t index,
                              known_timeline known) {
    if (!extend_registry(world, registry, index)) return false;
    if (registry->last < index) registry->last = index;
    *known_at(registry, index) = known;
    return true;
}

Timeline stoa_timeline_id_of(stoa_world *world, const stoa_timeline *timeline) {
    if (!timeline || !timeline->name) {
        stoa_raise(world, STOA_ERROR_BAD_DECLARATION, "A timeline is null, or has no name");
        return Timeline_none;
    }
    stoa_timeline_registry *registry = stoa_state(world, stoa_timeline_registry);
    for (uint32_t i = 0; i < registry->rows.count; i++) {
        if (known_at(registry, i)->desc == timeline) return (Timeline)i;
    }
    if (!stoa_check_timeline(world, timeline)) return Timeline_none;
    TimelineRow row = {stoa_timeline_duration(timeline)};
    if (!stoa_has_state(world, STOA_KIND(stoa_timeline_registry))) return Timeline_none;
    // Room comes first, since a row that was added can't be taken back.
    if (!stoa_may_change(world, "add to a table") || !extend_registry(world, registry, registry->last + 1))
        return Timeline_none;
    // A save may have brought the row, which then waits for its descriptor.
    int32_t index = stoa_table_find(world, STOA_KIND(Timeline), timeline->name);
    bool waits = index > 0 && ((uint32_t)index >= registry->rows.count || !known_at(registry, (uint32_t)index)->desc);
    if (!waits) index = stoa_table_add(world, STOA_KIND(Timeline), timeline->name, &row);
    bool known =
        index > 0 && register_timeline(world, registry, (uint32_t)index, (known_timeline){timeline, row.duration});
    return known ? (Timeline)index : Timeline_none;
}

static void add_listed_timelines(stoa_world *world STOA_UNUSED_) {
#ifdef __wasm__
    // NOLINTBEGIN(bugprone-reserved-identifier): the linker's names
    extern const stoa_timeline *const __start_stoa_timelines[] STOA_SHARED_;
    extern const stoa_timeline *const __stop_stoa_timelines[] STOA_SHARED_;
    // NOLINTEND(bugprone-reserved-identifier)
    for (const stoa_timeline *const *each = __start_stoa_timelines; each != __stop_stoa_timelines; each++) {
        stoa_timeline_id_of(world, *each);
    }
#endif
}

// A load replaces the rows that were added while the game ran, so each descriptor goes to the row of its name.
static void find_timelines_again(stoa_world *world, uint32_t version STOA_UNUSED_) {
    stoa_timeline_registry *registry = stoa_state(world, stoa_timeline_registry);
    stoa_dynamic_array old = registry->rows;
    registry->rows = (stoa_dynamic_array){0};
    registry->last = 0;
    for (const known_timeline *known = old.items; old.count--; known++) {
        int32_t index = known->desc ? stoa_table_find(world, STOA_KIND(Timeline), known->desc->name) : 0;
        if (index > 0) register_timeline(world, registry, (uint32_t)index, *known);
    }
    stoa_release(world, old.items);
}

// A column of Animator, or of the instance `animator` if that is not null.
#define COLUMN(animator, name) \
    ((animator) ? stoa_instance_column(animator, STOA_COLUMN(Animator.name)) : STOA_COLUMN(Animator.name))
#define PENDING(world, entity, animator, name)                                                    \
    (*(const STOA_CELL_(Animator.name) *)stoa_pending_cell(world, entity, COLUMN(animator, name), \
                                                           STOA_TEMPORARY_(STOA_CELL_(Animator.name))))

static bool check_animator(stoa_world *world, const stoa_component *animator, double speed, double skip) {
    if (animator && animator != STOA_REF(Animator) && animator->instance_of != STOA_REF(Animator)) {
        stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "%s is not an instance of Animator", animator->name);
        return false;
    }
    if (isfinite(speed) && isfinite(skip)) return true;
    stoa_raise(world, STOA_ERROR_BAD_ARGUMENT, "An animation's speed and skip must be finite");
    return false;
}

bool stoa_animate_entity(stoa_world *world, stoa_entity entity, const stoa_animate_desc *desc) {
    static const stoa_animate_desc nothing;
    if (!desc) desc = &nothing;
    if (!check_animator(world, desc->animator, desc->speed, desc->skip)) return false;
    const stoa_component *animator = desc->animator ? desc->animator : STOA_REF(Animator);
    Timeline timeline = stoa_timeline_id_of(world, desc->timeline);
    if (!timeline) return false;
    if (desc->keep && stoa_has_component(world, entity, animator) &&
        PENDING(world, entity, animator, timeline) == timeline) {
        return true;
    }
    float speed = desc->speed != 0 ? desc->speed : 1;
    double start = stoa_clock_of(world, entity);
    double duration = stoa_timeline_duration(desc->timeline);
    if (!stoa_sample_atlas(world, desc->timeline, 0, &duration, &(int32_t){0})) return false;
    double from = speed > 0 ? desc->skip : duration - desc->skip;
    const bool no = false;
    const stoa_value values[] = {
        {COLUMN(animator, timeline), &timeline, 0},
        {COLUMN(animator, start), &start, 0},
        {COLUMN(animator, from), &from, 0},
        {COLUMN(animator, speed), &speed, 0},
        {COLUMN(animator, finished), &no, 0},
        {COLUMN(animator, unannounced), &no, 0},
        {0},
    };
    if (!stoa_add_component(world, entity, animator, values)) return false;
    uint32_t parts = stoa_timeline_parts(desc->timeline);
    if (parts) stoa_note_jump(world, entity, parts);
    return true;
}

void stoa_set_animation_speed(stoa_world *world, stoa_entity entity, const stoa_component *animator, float speed) {
    if (!check_animator(world, animator, speed, 0)) return;
    double now = stoa_clock_of(world, entity);
    double from = PENDING(world, entity, animator, from) +
                  (now - PENDING(world, entity, animator, start)) * PENDING(world, entity, animator, speed);
    stoa_set_cell(world, entity, COLUMN(animator, from), &from);
    stoa_set_cell(world, entity, COLUMN(animator, start), &now);
    stoa_set_cell(world, entity, COLUMN(animator, speed), &speed);
}

STOA_PASS(stoa_apply_animators, Animator, (read, Animator, timeline), (read, Animator, start), (read, Animator, from),
          (read, Animator, speed), (read, Animator, finished), .each_instance = true) {
    const stoa_timeline_registry *registry = it.state;
    const stoa_field *frame = STOA_COLUMN(Sprite.frame);
    const uint16_t *shown = stoa_changed_since(&it, frame, stoa_stamp(world)) ? NULL : stoa_peek(&it, frame);
    for (uint32_t i = 0; i < it.count; i++) {
        if (timeline[i] >= registry->rows.count || stoa_bits_get(finished, i)) continue;
        known_timeline known = *known_at(registry, timeline[i]);
        if (!known.desc) continue;
        double seconds = from[i] + (it.time - start[i]) * speed[i];
        if (!stoa_apply_timeline(world, it.entities[i], known.desc, &known.duration, seconds,
                                 shown ? shown + i : NULL)) {
            // The kernel has said why. Once is enough.
            stoa_set_cell(world, it.entities[i], COLUMN(it.instance, timeline), &(Timeline){Timeline_none});
            continue;
        }
        uint32_t jumps = stoa_timeline_jumps(known.desc, known.duration, seconds - it.dt * speed[i], seconds);
        if (jumps) stoa_note_jump(world, it.entities[i], jumps);
        if (known.desc->repeat == STOA_ONCE && speed[i] != 0 &&
            (speed[i] > 0 ? known.duration - seconds : seconds) <= STOA_TIME_SLACK) {
            stoa_set_cell(world, it.entities[i], COLUMN(it.instance, finished), &(bool){true});
            stoa_set_cell(world, it.entities[i], COLUMN(it.instance, unannounced), &(bool){true});
        }
    }
}

// It is late, so that what a step spawns is drawn as its timeline starts. It rests while paused: the simulation reads
// these columns, and how often late systems run then depends on timing.
STOA_TASK(stoa_animate, .phases = STOA_LATE, .before = STOA_NAMES("stoa_place"),
          .state = STOA_KIND(stoa_timeline_registry)) {
    stoa_timeline_registry *registry = it.state;
    if (registry->rows.count && (it.dt > 0 || !registry->started)) stoa_run(world, stoa_apply_animators, registry);
    registry->started = true;
}

// Listeners may change structure, which they could not do in the late phase.
STOA_SYSTEM(stoa_announce_timelines, Animator, (read, Animator, timeline), (read, Animator, unannounced),
            .query.each_instance = true) {
    STOA_EACH_FLAG(i, unannounced, it.count) {
        stoa_entity entity = it.entities[i];
        if (!stoa_alive(world, entity) || !stoa_has_component(world, entity, it.instance)) continue;
        stoa_set_cell(world, entity, COLUMN(it.instance, unannounced), &(bool){false});
        stoa_send(world, entity, TimelineFinished, .timeline = timeline[i]);
    }
}

STOA_BUNDLE(stoa_animation, .components = STOA_LIST(Animator), .queries = STOA_LIST(stoa_apply_animators),
            .systems = STOA_LIST(stoa_animate, stoa_announce_timelines), .events = STOA_LIST(TimelineFinished),
            .on_declare = add_listed_timelines, .on_load = find_timelines_again);
