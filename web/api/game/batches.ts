// Calls that act on many entities at once. Each does what the call for one would, hooks included, stops at the first
// error, and returns how many entities it got through. `world.spawnMany()` is the one that makes them.
import { INFO, infoOf } from './declarations';
import { Entity } from './entity';
import { stoa_entity_set, stoa_selection } from './native/abi';
import { badValue } from './native/errors';
import { allocate, c, scoped, setU64 } from './native/memory';
import { newStruct, readStruct } from './native/structs';
import { valueList } from './parts';
import type { AnyComponent, Part, Selection } from './values';
import { arrayList, selectionOf, type ColumnValues } from './world';

/** The entities of a component, prefab or query, or else a list of entities or of their ids. */
export type Many = Selection | ArrayLike<Entity | number>;

function setOf(many: Many): number {
  if (INFO in many) return newStruct(stoa_entity_set, { selection: readStruct(stoa_selection, selectionOf(many)) });
  const entities = allocate(8 * many.length);
  for (let index = 0; index < many.length; index++) {
    const item = many[index];
    if (!(item instanceof Entity || Number.isSafeInteger(item))) throw badValue('An item', 'an entity or its id', item);
    setU64(entities + 8 * index, item instanceof Entity ? item.id : (item as number));
  }
  return newStruct(stoa_entity_set, { entities, count: many.length });
}

/** Destroys each. */
export function destroyMany(many: Many): number {
  return scoped((world) => c.stoa_destroy_many(world, setOf(many)));
}

/** Gives each a component: `addMany(Orc, Burning({ heat: 2 }))`. */
export function addMany(many: Many, part: Part): number {
  return scoped((world) => c.stoa_add_many(world, setOf(many), infoOf(part, 'component').address, valueList([part])));
}

/** Takes a component from each. */
export function removeMany(many: Many, component: AnyComponent): number {
  return scoped((world) => c.stoa_remove_many(world, setOf(many), infoOf(component, 'component', 'prefab').address));
}

/** Writes the same values to each: `setMany(Orc, Health({ hp: 1 }))`. */
export function setMany(many: Many, ...parts: Part[]): number;
/** Writes values of its own to each of a list: `setMany(ids, [Transform.x, xs])`. */
export function setMany(list: ArrayLike<Entity | number>, ...arrays: ColumnValues[]): number;
export function setMany(many: Many, ...given: (Part | ColumnValues)[]): number {
  return scoped((world) => {
    const isList = Array.isArray(given[0]) && !(INFO in many);
    const values = isList ? arrayList(given as ColumnValues[], many.length) : valueList(given as Part[]);
    return c.stoa_set_many(world, setOf(many), values);
  });
}
