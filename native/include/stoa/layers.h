// For those who build a layer on the kernel, as stoa_2d and stoa_physics are built. A game needs none of this.
#pragma once

#include "stoa/stoa.h"

/// Whether game code may write now. If not, it reports WRONG_PHASE: "Can't `action` in presentation". Call it before
/// changing state that the kernel does not hold.
bool stoa_may_change(stoa_world *world, const char *action);

/// False in a parallel body, where it also reports IN_PARALLEL: "Can't `action` in parallel". Call it before changing
/// memory of the layer's own, such as a cache.
bool stoa_require_serial(stoa_world *world, const char *action);
/// Whether the game declares a state of this kind. If not, stoa_state() gives scratch, which must not own memory.
bool stoa_has_state(const stoa_world *world, const stoa_kind *kind);

/// The length in bytes of a string that a column holds, with no pass over it.
uint32_t stoa_interned_length(const char *interned);

/// A few words that name an entity.
typedef struct stoa_mention {
    char text[128];
} stoa_mention;

/// An entity as errors name it, such as `entity 5 (Orc "Grom")`, for stoa_raise().
stoa_mention stoa_mention_of(const stoa_world *world, stoa_entity entity);

/// Counts memory that a layer takes for itself against the world's limit. Failure is a coded error, and gives false.
bool stoa_charge(stoa_world *world, size_t size);
/// Undoes stoa_charge().
void stoa_refund(stoa_world *world, size_t size);

/// The settled values of any column of a chunk, from its first row, or null if it has none. It serves a query's `skip`.
const void *stoa_peek(const stoa_chunk *it, const stoa_field *column);

/// In a late system's walk, sets `to` in every row of the chunk to the read or pending value of `from`, and copies
/// nothing: the two share a page until either is written. They are of one kind, with no string or object, and no walk
/// holds them. If they share that page already, `to` does not count as changed.
void stoa_share_column(stoa_world *world, const stoa_chunk *it, const stoa_field *to, const stoa_field *from,
                       stoa_access access);

/// For values that flow down the hierarchy. In a walk, fills `out[k]` with a value of `columns[k]` for each of `count`
/// rows from `first`: the pending one of the row's nearest ancestor that has the columns' component, or else the
/// default. The columns, which end with a null, are of one component and not bit-packed. The walk itself may hold them,
/// and has finished with every ancestor, unless the chunk's depth is STOA_DEEP: that is COLUMN_HELD.
void stoa_gather_inherited(stoa_world *world, const stoa_chunk *it, uint32_t first, uint32_t count,
                           const stoa_field *const *columns, void *const *out);

/// Whether stoa_changed_since() would hold, for any of these columns, in the chunk of any ancestor that
/// stoa_gather_inherited() passes or reads.
bool stoa_inherited_changed_since(stoa_world *world, const stoa_chunk *it, const stoa_field *const *columns,
                                  uint64_t stamp);

/// In a walk, fills `out` with each row's nearest ancestor that had the component at the last settle, or else zero.
/// Returns whether any row has one.
bool stoa_gather_ancestors(stoa_world *world, const stoa_chunk *it, const stoa_component *component, stoa_entity *out);

/// Who has a listener for an event, so that a layer need not work out one that nobody would hear.
typedef struct stoa_listeners {
    bool entities; ///< some component, prefab or behaviour
    bool others;   ///< some scene, system or bundle, which would hear it whichever entity it was sent to
} stoa_listeners;

/// Who, in the whole game, has a listener for the event.
stoa_listeners stoa_listeners_of(const stoa_world *world, const stoa_event *event);

/// Whether the entity or an ancestor has a component, prefab or behaviour that listens for the event.
bool stoa_entity_hears(stoa_world *world, stoa_entity entity, const stoa_event *event);

/// Sends an event to the page alone, for a layer that has a half there. No listener hears it. Returns false if it
/// failed.
bool stoa_post_event(stoa_world *world, const stoa_event *event, const void *payload);

/// In presentation, the buffer of this name in the last snapshot. Null, with a size of zero, if there is none.
const void *stoa_last_buffer(stoa_world *world, const char *name, size_t *size);

/// The body of stoa_spread(), which does one work item.
typedef void stoa_spread_body(stoa_world *world, uint32_t index, void *state);

/// Calls `body` for each index below `count`, in any order and perhaps at once, and returns when all are done. The
/// rules are those of stoa_query's `parallel`, and each may write only memory that no other touches. Of their errors,
/// the first of the lowest index is reported.
void stoa_spread(stoa_world *world, uint32_t count, stoa_spread_body *body, void *state);
