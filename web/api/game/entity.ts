import { Attachment, componentView, readCell, writeCell } from './cells';
import { INFO, infoOf, type Declaration, type Info } from './declarations';
import { STOA_ERROR_UNKNOWN_NAME } from './native/abi';
import { badValue, Misuse } from './native/errors';
import { c, getU32, mark, release, running, scoped, SLOTS, text, textAt } from './native/memory';
import { attachBehaviours, partInfo, valueList } from './parts';
import { sceneLoadOf, type SceneLoad } from './scene-load';
import type { AnyBehaviour, AnyComponent, Column, Fields, Input, Part, Values } from './values';

/** What an entity has of a behaviour. */
export interface Attached<Options extends Fields, State extends Fields> {
  /** As they were given when it was attached. */
  readonly options: Readonly<Values<Options>>;
  /** Its own to change. */
  readonly state: Values<State>;
}

/**
 * An entity. There is one object for each, so `===` compares them. It holds nothing but the entity's number, so it
 * stays right across a restore or a load.
 */
export class Entity {
  /** The part of its number that a later entity may get. */
  readonly slot: number;
  /** How many entities have had that slot. */
  readonly generation: number;
  #handle: bigint | undefined;
  /** Most have one view or none, and a Map is larger than all the rest of them. */
  #firstShown: Info | undefined;
  #firstView: object | undefined;
  #views: Map<Info, object> | undefined;

  /** @internal */
  constructor(slot: number, generation: number) {
    this.slot = slot;
    this.generation = generation;
  }

  /** Its number, as the page and a system's `entity` column have it. No other entity ever gets it. */
  get id(): number {
    return this.generation * SLOTS + this.slot;
  }

  /** @internal */
  get handle(): bigint {
    return (this.#handle ??= BigInt(this.id));
  }

  /** Whether it has not been destroyed. */
  get alive(): boolean {
    return c.stoa_alive(running(), this.handle) !== 0;
  }

  /** Its name, or "". Names need not be unique, and can't contain "/". */
  get name(): string {
    return textAt(c.stoa_name_of(running(), this.handle));
  }

  set name(name: string) {
    scoped((world) => c.stoa_set_name(world, this.handle, text(name)));
  }

  /** Setting it makes this the parent's last child, or with null, a root. */
  get parent(): Entity | null {
    return entityOrNull(c.stoa_parent_of(running(), this.handle));
  }

  set parent(parent: Entity | null) {
    if (parent === null) c.stoa_detach(running(), this.handle);
    else c.stoa_attach(running(), this.handle, handleOf(parent));
  }

  /** Its live children, in order. Each read makes a new array, so read it once before a loop. */
  get children(): readonly Entity[] {
    const children = [];
    let child = c.stoa_first_child(running(), this.handle);
    for (; child; child = c.stoa_next_sibling(running(), child)) children.push(entityWithId(Number(child)));
    return children;
  }

  /** The load of a scene that it is in. */
  get scene(): SceneLoad {
    return sceneLoadOf(c.stoa_scene_of(running(), this.handle));
  }

  /** Follows a path of names down from here, such as "turret/barrel". */
  find(path: string): Entity | null {
    return entityOrNull(scoped((world) => c.stoa_find_path(world, this.handle, text(path))));
  }

  /** Whether it has a component or a behaviour, or is of a prefab. */
  has(what: AnyComponent | AnyBehaviour): boolean {
    const { sort, address } = infoOf(what, 'component', 'prefab', 'behaviour');
    return (sort === 'behaviour' ? c.stoa_behaviour_of : c.stoa_has_component)(running(), this.handle, address) !== 0;
  }

  /**
   * A component's columns as properties to read and write: `orc.get(Health).hp -= 5`. Reads see the writes before
   * them, except that in the running system's own entities, a column that it updates has its value from before the step.
   */
  get<Of extends Fields>(component: AnyComponent<Of>): Values<Of>;
  /** The value of one column. */
  get<Value>(column: Column<Value>): Value;
  /** A behaviour's options and state. */
  get<Options extends Fields, State extends Fields>(behaviour: AnyBehaviour<Options, State>): Attached<Options, State>;
  get(what: AnyComponent | Column | AnyBehaviour): unknown {
    const wanted = (what as Partial<Declaration> | undefined)?.[INFO] as Info;
    const known = wanted === this.#firstShown ? this.#firstView : this.#views?.get(wanted);
    if (known) return known;
    const info = infoOf(what, 'component', 'prefab', 'column', 'behaviour');
    if (info.sort === 'column') return readCell(this, info);
    const view = info.sort === 'behaviour' ? new Attachment(this, info) : componentView(this, info);
    if (this.#firstView) (this.#views ??= new Map()).set(info, view);
    else [this.#firstShown, this.#firstView] = [info, view];
    return view;
  }

  /** As get(), but null if the entity lacks the component, or no longer exists. */
  tryGet<Of extends Fields>(component: AnyComponent<Of>): Values<Of> | null {
    return this.has(component) ? this.get(component) : null;
  }

  /** Writes one column. */
  set<Value>(column: Column<Value>, value: Input<NoInfer<Value>>): this {
    writeCell(this, infoOf(column, 'column'), value);
    return this;
  }

  /** Gives it components and behaviours. Of a component that it has already, only the values are written. */
  add(...parts: Part[]): this {
    const from = mark;
    for (const part of parts) {
      const info = partInfo(part);
      if (!info) throw badValue('A part', 'a component or a behaviour', part);
      if (info.sort === 'behaviour') attachBehaviours(this.handle, [part]);
      else c.stoa_add_component(running(), this.handle, info.address, valueList([part]));
    }
    release(from);
    return this;
  }

  /** Takes a component or a behaviour from it, if it is there. */
  remove(what: AnyComponent | AnyBehaviour): this {
    const { sort, address } = infoOf(what, 'component', 'prefab', 'behaviour');
    (sort === 'behaviour' ? c.stoa_remove_behaviour : c.stoa_remove_component)(running(), this.handle, address);
    return this;
  }

  /** Destroys it and its subtree. It is dead at once, but its columns can be read until the next settle. */
  destroy(): void {
    c.stoa_script_destroy(running(), this.slot, this.generation);
  }

  /** JSON has its number. */
  toJSON(): number {
    return this.id;
  }
}

// A property of the game's own would be in no save. This is reached only for a name that an entity lacks, and so costs
// nothing, where preventExtensions() would double the cost of a spawn.
function refuseProperty(_: object, name: string | symbol): never {
  throw new Misuse(STOA_ERROR_UNKNOWN_NAME, `An entity has no property ${String(name)}, so keep that in a component`);
}
Object.setPrototypeOf(Entity.prototype, new Proxy({}, { set: refuseProperty }));

/** By slot. */
const entities: (Entity | undefined)[] = [];

export function entityOf(slot: number, generation: number): Entity {
  const known = entities[slot];
  if (known?.generation === generation) return known;
  const entity = new Entity(slot, generation);
  // A stale handle must not take the place of a live one.
  if (!known || generation > known.generation || !known.alive) entities[slot] = entity;
  return entity;
}

export const entityWithId = (id: number) => entityOf(id % SLOTS, Math.floor(id / SLOTS));
export const entityOrNull = (id: number | bigint) => (id ? entityWithId(Number(id)) : null);
export const entityAt = (address: number) => entityOf(getU32(address), getU32(address + 4));

export function handleOf(entity: Entity): bigint {
  if (entity instanceof Entity) return entity.handle;
  throw badValue('This', 'an entity', entity);
}

export function attachmentOf(entity: Entity, behaviour: AnyBehaviour): Attachment {
  const attached = entity.get(behaviour);
  if (attached instanceof Attachment) return attached;
  throw badValue('This', 'a behaviour', behaviour);
}
