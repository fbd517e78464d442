// Parents, children and names. Links show to handles at once, and to walks after the next settle. They make no
// archetypes, and entities that have none pay nothing.
#pragma once

#include "stoa/queries.h"

/// Makes `child` the last child of `parent`, which must be alive, in the same scene, and not in the child's subtree.
/// If it is that parent's child already, it keeps its place.
bool stoa_attach(stoa_world *world, stoa_entity child, stoa_entity parent);

/// Makes an entity a root.
bool stoa_detach(stoa_world *world, stoa_entity child);

/// The entity's parent, or zero.
stoa_entity stoa_parent_of(stoa_world *world, stoa_entity entity);

/// How many ancestors the entity has, up to STOA_DEEP.
uint32_t stoa_depth_of(stoa_world *world, stoa_entity entity);

/// The first child, or zero. A live entity's dead children are passed over; a dead one's subtree is seen whole.
stoa_entity stoa_first_child(stoa_world *world, stoa_entity entity);

/// The parent's next child after this one, or zero.
stoa_entity stoa_next_sibling(stoa_world *world, stoa_entity entity);

/// Loops over an entity's children, in order. The body may destroy, detach or move the one that it is given.
#define STOA_EACH_CHILD(world, child, parent)                                     \
    for (stoa_entity child = stoa_first_child(world, parent), stoa_after_##child; \
         child && (stoa_after_##child = stoa_next_sibling(world, child), true); child = stoa_after_##child)

/// Names an entity, or unnames it given null or "". Names need not be unique, and can't contain "/".
bool stoa_set_name(stoa_world *world, stoa_entity entity, const char *name);

/// The entity's name, or "".
const char *stoa_name_of(stoa_world *world, stoa_entity entity);

/// The live entity that has had this name for longest, in one scene or, given zero, in any. Zero if there is none.
stoa_entity stoa_find(stoa_world *world, stoa_scene_id scene, const char *name);

/// Follows a path of names, such as "ship/turret/barrel", down from `from`, or from the roots if that is zero.
/// Each name picks the first live child that has it. Zero if there is none.
stoa_entity stoa_find_path(stoa_world *world, stoa_entity from, const char *path);
