// Relations, which link a source entity to any number of targets, and can be followed both ways.
//
// Each link is a pair. A pair is an entity whose prefab is the relation, so it has a handle, columns and hooks, and
// stoa_destroy() ends it. Its ends keep their tables, and may be of sealed prefabs and in different scenes. When either
// end is destroyed, so is the pair, at once: no call here gives a dead entity, or gives anything for one.
#pragma once

#include "stoa/components.h"

/// What a relation's descriptor has as its `.relation`. A game that names it nowhere does not link the code.
extern const struct stoa_relation_code stoa_relations;

/// Declares a relation from fields and stoa_component's options: `STOA_RELATION(Owes, (i32, coins), .exclusive =
/// true);` List it under `.components`. It ends with three columns that only the engine writes: `source`, `target`, and
/// `order`, which counts the world's pairs as they are made.
#define STOA_RELATION(...)                                                                                         \
    STOA_COMPONENT_(STOA_FIRST_(__VA_ARGS__), true, __VA_ARGS__, (entity, source), (entity, target), (f64, order), \
                    .relation = &stoa_relations)

/// Relates two live entities, and returns their pair, or zero if it can't. `values` may be null. If they have a pair
/// already, only the values are written. A source that was destroyed since the last settle is no error.
stoa_entity stoa_add_pair(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target,
                          const stoa_value *values);
/// The same, by name and with the default values: `stoa_relate(world, missile, Targets, ship)`.
#define stoa_relate(world, source, relation, target) stoa_add_pair(world, source, STOA_REF(relation), target, NULL)

/// Destroys the pair of two entities, if they have one. stoa_remove() destroys all of a source's.
void stoa_remove_pair(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target);
/// The same, by name: `stoa_unrelate(world, missile, Targets, ship)`.
#define stoa_unrelate(world, source, relation, target) stoa_remove_pair(world, source, STOA_REF(relation), target)

/// The pair of two entities, or zero. Any numbers may be passed.
stoa_entity stoa_find_pair(stoa_world *world, stoa_entity source, const stoa_component *relation, stoa_entity target);
/// The same, by name: `stoa_get(world, stoa_pair_of(world, ann, Owes, bob), Owes.coins)`.
#define stoa_pair_of(world, source, relation, target) stoa_find_pair(world, source, STOA_REF(relation), target)

/// Which way to follow a relation. In a symmetric one, both give the same.
typedef enum stoa_direction {
    STOA_TO_TARGETS,
    STOA_TO_SOURCES,
} stoa_direction;

/// A place among an entity's pairs. It holds nothing, so a loop may be left at any point. It ends at a settle.
typedef struct stoa_pair_cursor {
    stoa_entity pair; ///< that led to the entity that stoa_pairs_next() gave last
    const void *index_;
    uint64_t stamp_;
    double last_order_;
    uint32_t next_;
} stoa_pair_cursor;

/// Starts a walk over the pairs that an entity has now, oldest first. Any number may be passed as the entity.
stoa_pair_cursor stoa_pairs_begin(stoa_world *world, stoa_entity entity, const stoa_component *relation,
                                  stoa_direction direction);
/// The entity at the other end of the next pair that is still there, or zero.
stoa_entity stoa_pairs_next(const stoa_world *world, stoa_pair_cursor *cursor);

/// The entity at the other end of the oldest pair, or zero.
stoa_entity stoa_first_related(stoa_world *world, stoa_entity entity, const stoa_component *relation,
                               stoa_direction direction);
/// A source's first target, or zero: `stoa_target_of(world, missile, Targets)`.
#define stoa_target_of(world, source, relation) stoa_first_related(world, source, STOA_REF(relation), STOA_TO_TARGETS)
/// A target's first source, or zero: `stoa_source_of(world, ship, Targets)`.
#define stoa_source_of(world, target, relation) stoa_first_related(world, target, STOA_REF(relation), STOA_TO_SOURCES)

/// Loops over a source's targets: `STOA_EACH_TARGET(world, friend, ann, Likes) { ... }`
/// The body may relate, unrelate and destroy anything.
#define STOA_EACH_TARGET(world, target, source, relation) \
    STOA_EACH_RELATED_(world, target, source, STOA_REF(relation), STOA_TO_TARGETS)
/// Loops over a target's sources in the same way: `STOA_EACH_SOURCE(world, item, chest, StoredIn) { ... }`
#define STOA_EACH_SOURCE(world, source, target, relation) \
    STOA_EACH_RELATED_(world, source, target, STOA_REF(relation), STOA_TO_SOURCES)

#define STOA_EACH_RELATED_(world, other, ...)                                                            \
    for (stoa_pair_cursor stoa_at_##other = stoa_pairs_begin(world, __VA_ARGS__); stoa_at_##other.next_; \
         stoa_at_##other.next_ = 0)                                                                      \
        for (stoa_entity other; (other = stoa_pairs_next(world, &stoa_at_##other));)
