import { STOA_WORLD_SCENE } from '../../protocol/constants';
import { infoOf, type Declaration } from './declarations';
import { entityAt, entityOrNull, entityWithId, type Entity } from './entity';
import { stoa_cursor, stoa_selection, stoa_spawn_desc, stoa_value } from './native/abi';
import { badValue } from './native/errors';
import { allocate, bytes, c, getU64, mark, release, running, scoped, setU32, text } from './native/memory';
import { newStruct, writeStruct } from './native/structs';
import { attachBehaviours, writeSpawn, type SpawnOptions } from './parts';
import { sceneLoadOf, type SceneLoad } from './scene-load';
import type { Column, Part, Selection } from './values';

/** A column, with a value for each of the entities that are spawned: `[Transform.x, xs]`. */
export type ColumnValues = readonly [Column, ArrayLike<unknown>];

export function selectionOf(selection: Selection): number {
  const { sort, address } = infoOf(selection, 'component', 'prefab', 'query');
  return newStruct(stoa_selection, sort === 'query' ? { query: address } : { component: address });
}

/** A list of stoa_value, each with a stride. */
export function arrayList(arrays: readonly ColumnValues[], count: number): number {
  const list = allocate((arrays.length + 1) * stoa_value.size);
  arrays.forEach(([column, values], index) => {
    const { address, codec, name } = infoOf(column, 'column');
    if (values.length !== count) throw badValue(`The values of ${name}`, `an array of ${count}`, values);
    const cells = allocate(codec.size * count);
    if (codec.name === 'f32' && values instanceof Float32Array && !values.includes(NaN)) {
      bytes.set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), cells);
    } else {
      for (let row = 0; row < count; row++) codec.write(cells + row * codec.size, values[row], name);
    }
    writeStruct(stoa_value, list + index * stoa_value.size, { column: address, data: cells, stride: codec.size });
  });
  return list;
}

/** The running game. Its calls are for systems, commands, hooks and the like, and not for the top level of a module. */
export class World {
  /** The number of the step that is running or ran last. */
  get tick(): number {
    return c.stoa_tick(running()) >>> 0;
  }

  /** The game's simulated seconds. */
  get time(): number {
    return c.stoa_time(running());
  }

  /** The length of a step in seconds. In presentation it is the time since the last frame. */
  get dt(): number {
    return c.stoa_dt(running());
  }

  /** Whether this is one of the steps that come once in so many seconds: `if (world.every(0.5)) fire()`. */
  every(seconds: number): boolean {
    if (!(seconds > 0)) throw badValue('A period', 'above zero', seconds);
    return this.tick % Math.max(1, Math.round(seconds / this.dt)) === 0;
  }

  /**
   * Spawns an entity from a prefab, components, behaviours and options, in that order, of which any may be left out:
   * `world.spawn(Orc, Transform({ x: 4 }), Patrol, { name: 'Grom' })`. If that fails, the result is a dead entity.
   */
  spawn(...parts: (Part | SpawnOptions)[]): Entity {
    const world = running();
    const from = mark;
    const out = allocate(8 + stoa_spawn_desc.size);
    const behaviours = writeSpawn(out + 8, parts);
    c.stoa_script_spawn(world, out + 8, out);
    const entity = entityAt(out);
    if (behaviours && entity.alive) attachBehaviours(entity.handle, parts);
    release(from);
    return entity;
  }

  /** Spawns all of `count` entities or none, and returns their ids: `world.spawnMany(n, Orc, [Transform.x, xs])`. */
  spawnMany(count: number, ...given: (Part | SpawnOptions | ColumnValues)[]): Float64Array {
    if (count >>> 0 !== count || count >= 2 ** 24) throw badValue('A count', 'a whole number below 16,777,216', count);
    return scoped((world) => {
      const parts = given.filter((part) => !Array.isArray(part)) as Part[];
      const [desc, out] = [allocate(stoa_spawn_desc.size), allocate(8 * count)];
      const behaviours = writeSpawn(desc, parts);
      setU32(desc + stoa_spawn_desc.members.arrays[0], arrayList(given.filter(Array.isArray) as never, count));
      const ids = new Float64Array(c.stoa_spawn_entities(world, count, out, desc));
      for (let row = 0; row < ids.length; row++) ids[row] = getU64(out + 8 * row);
      if (behaviours) for (const id of ids) scoped(() => attachBehaviours(BigInt(id), parts));
      return ids;
    });
  }

  /** The live entity that has this `id`, or null. */
  entity(id: number): Entity | null {
    if (typeof id !== 'number') throw badValue('An id', 'a number', id);
    return Number.isSafeInteger(id) && c.stoa_alive(running(), BigInt(id)) ? entityWithId(id) : null;
  }

  /** The live entity that has had this name for longest, or else the one at a path such as "ship/turret". */
  find(name: string, scene?: SceneLoad): Entity | null {
    const isPath = name.includes('/');
    return entityOrNull(
      scoped((world) =>
        isPath ? c.stoa_find_path(world, 0n, text(name)) : c.stoa_find(world, scene?.id ?? 0, text(name)),
      ),
    );
  }

  /** The live entities of a component, prefab or query. Those spawned since the last settle are not among them. */
  all(selection: Selection, scene?: SceneLoad): Entity[] {
    return scoped((world) => {
      const [cursor, found] = [allocate(stoa_cursor.size), []] as [number, Entity[]];
      c.stoa_cursor_begin(cursor, world, selectionOf(selection), scene?.id ?? 0);
      for (let next; (next = entityOrNull(c.stoa_cursor_next(world, cursor)));) found.push(next);
      return found;
    });
  }

  /** The first of them, or null. */
  first(selection: Selection, scene?: SceneLoad): Entity | null {
    return entityOrNull(scoped((world) => c.stoa_first_entity(world, selectionOf(selection), scene?.id ?? 0)));
  }

  /** How many rows a system would meet. */
  count(selection: Selection, scene?: SceneLoad): number {
    return scoped((world) => c.stoa_count_rows(world, selectionOf(selection), scene?.id ?? 0));
  }

  /** The load that the running code is for, where spawns go by default. */
  get scene(): SceneLoad {
    return sceneLoadOf(c.stoa_current_scene(running()));
  }

  /** The scenes that are loaded, oldest first. */
  get scenes(): SceneLoad[] {
    const loads = [];
    for (let id = STOA_WORLD_SCENE; (id = c.stoa_next_scene(running(), id));) loads.push(sceneLoadOf(id));
    return loads;
  }

  /** The load that has this `id`. */
  sceneLoad(id: number): SceneLoad {
    return sceneLoadOf(id);
  }

  /**
   * A number from `low` up to but not including `high`. Given one number, it is from 0 up to that. Math.random() is from
   * the same generator.
   */
  random(low?: number, high?: number): number {
    const [from, to] = high === undefined ? [0, low ?? 1] : [low ?? 0, high];
    return from + ((c.stoa_random_bits(running()) >>> 0) / 2 ** 32) * (to - from);
  }

  /** One of a list's items. */
  pick<Item>(items: ArrayLike<Item>): Item {
    if (!(items.length > 0)) throw badValue('A list to pick from', 'an array with an item', items);
    return items[c.stoa_random_below(running(), items.length)] as Item;
  }

  /** A copy of a list, in a random order. */
  shuffle<Item>(items: Iterable<Item>): Item[] {
    const shuffled: Item[] = [];
    for (const item of items) {
      const at = c.stoa_random_below(running(), shuffled.length + 1);
      shuffled.push(shuffled[at] as Item);
      shuffled[at] = item;
    }
    return shuffled;
  }

  /** Switches a system on or off, in every scene that has it. */
  enable(system: Declaration<'system'> | string, enabled = true): void {
    const name = typeof system === 'string' ? system : infoOf(system, 'system').name;
    scoped((world) => c.stoa_enable_system(world, text(name), Number(enabled)));
  }

  /** Rejects the running command with the code REFUSED. What it has done so far stays done. */
  refuse(why: string): void {
    scoped((world) => c.stoa_script_refuse(world, text(why)));
  }
}

/** The running game, which every callback is also given. */
export const world = new World();
