// Components, which are named groups of columns, and prefabs, which are the shapes that entities are spawned in.
import { membersAt } from './codecs';
import { claim, claimAll, declare, findInC, INFO, infoOf, type Declaration } from './declarations';
import { fieldList, shareFields } from './fields';
import { Hooks, type EntityHook } from './hooks';
import { stoa_component, stoa_field, STOA_SORT_COMPONENT, stoa_spawn_desc } from './native/abi';
import { badDeclaration, checkOptions } from './native/errors';
import { allocate, getU32, itemsAt, pointers, texts } from './native/memory';
import { newStruct, readMember, readStruct, writeStruct } from './native/structs';
import { attachBehaviours, partInfo, valueList, valuesOf, writeSpawn, type SpawnOptions } from './parts';
import type { AnyComponent, AnyState, ColumnInfo, Component, ComponentInfo, Fields, NoFields, Part } from './values';

/** What a component may have besides its columns. */
export interface ComponentOptions<Of extends Fields = Fields> {
  /** Components that come with it, with or without new defaults: `[Velocity, Sprite({ shape: 'circle' })]`. */
  readonly has?: readonly Part[];
  /** Needed by its entities, besides those that `has` names. */
  readonly assets?: readonly Declaration<'asset'>[];
  /** Columns that the game computes, which scene files don't store. */
  readonly derived?: readonly (keyof Of & string)[];
  /** One value that all of its entities share. */
  readonly state?: AnyState;
  /** Runs when an entity gets it, after the hooks of those that it has. */
  readonly onMount?: EntityHook;
  /** Runs before an entity loses it. */
  readonly onUnmount?: EntityHook;
}

/** What a prefab may have. Its `has` may also list behaviours. */
export interface PrefabOptions<Of extends Fields = Fields> extends ComponentOptions<Of> {
  /** Columns of its own. */
  readonly columns?: Of;
  /** Spawned under each of its entities, each from what `world.spawn()` takes. */
  readonly children?: readonly (readonly (Part | Pick<SpawnOptions, 'name'>)[])[];
  /** Its entities can't gain or lose components. */
  readonly sealed?: boolean;
  /** Only code spawns it, so the editor's palette leaves it out. */
  readonly internal?: boolean;
}

export const COMPONENT_OPTIONS = 'has assets derived state onMount onUnmount';

/** A prefab or a component is listed when another has it, which decides how long its assets are held. */
function claimPart(part: Part): number {
  return claim(part, 'component', 'prefab', 'behaviour');
}

function closureOf(address: number, found = new Set<number>()): Set<number> {
  const { has, instance_of } = readStruct(stoa_component, address);
  found.add(address);
  for (const item of itemsAt(instance_of ? readMember(stoa_component, instance_of, 'has') : has)) {
    closureOf(getU32(item), found);
  }
  return found;
}

/** Makes what a game uses of the descriptor of `declared`. */
export function componentOf<Of extends Fields>(
  declared: Pick<ComponentInfo, 'sort' | 'name' | 'address'>,
): Component<Of> {
  const { fields, instance_of } = readStruct(stoa_component, declared.address);
  const columns = new Map<string, ColumnInfo>();
  const info: ComponentInfo = Object.assign(declared, { columns, brings: closureOf(declared.address) });
  const component = Object.assign((values: object) => ({ values, [INFO]: info }), { [INFO]: info });
  const members = membersAt(info.name, instance_of ? readMember(stoa_component, instance_of, 'fields') : fields);
  members.forEach(({ name, path, codec }, index) => {
    const address = fields + index * stoa_field.size;
    const column: ColumnInfo = { sort: 'column', name: path, address, codec, component: info };
    columns.set(name, column);
    // A function has a `name` and a `length` already.
    Object.defineProperty(component, name, { value: { [INFO]: column }, enumerable: true });
  });
  return component as unknown as Component<Of>;
}

/** One of the engine's own. Naming the bundle that it is `from` keeps that in the game. */
export function engineComponent<Of extends Fields>(name: string, from?: Declaration<'bundle'>): Component<Of> {
  claim(from, 'bundle');
  return componentOf({ sort: 'component', name, address: findInC(STOA_SORT_COMPONENT, name) });
}

function childList(owner: string, children: NonNullable<PrefabOptions['children']>): number {
  const list = allocate((children.length + 1) * stoa_spawn_desc.size);
  children.forEach((parts, index) => {
    if (writeSpawn(list + index * stoa_spawn_desc.size, parts)) {
      throw badDeclaration(`A child of ${owner} is given a behaviour, which belongs in the child's own prefab`);
    }
    for (const part of parts) if (partInfo(part)) claimPart(part as Part);
  });
  return list;
}

/** `more` has the members of the descriptor that only some have. */
export function declareComponent<Of extends Fields>(
  name: string,
  columns: Fields,
  options: PrefabOptions<Of>,
  more: Partial<stoa_component>,
): Component<Of> {
  const { has = [], children, onMount } = options;
  const info = declare(more.prefab ? 'prefab' : 'component', name, (title) => {
    const hooks = new Hooks(name);
    const behaviours = has.filter((part) => partInfo(part)?.sort === 'behaviour');
    // The kernel attaches those that have their default options.
    const [plain, given] = [behaviours.filter((part) => !valuesOf(part)), behaviours.filter(valuesOf)];
    const mount: EntityHook = (world, entity) => {
      attachBehaviours(entity.handle, given);
      onMount?.(world, entity);
    };
    const theirs = findInC(STOA_SORT_COMPONENT, name);
    const { list } = fieldList(name, columns);
    const ours = {
      name: title,
      fields: theirs ? shareFields(name, list, readMember(stoa_component, theirs, 'fields')) : list,
      has: has.length && pointers(has.filter((part) => !behaviours.includes(part)).map(claimPart)),
      values: valueList(has),
      assets: claimAll(options.assets, 'asset'),
      derived: texts(options.derived),
      state: claim(options.state, 'state'),
      on_mount: hooks.entity(given.length > 0 ? mount : onMount),
      on_unmount: hooks.entity(options.onUnmount),
      children: children ? childList(name, children) : 0,
      behaviours: plain.length && pointers(plain.map(claimPart)),
      user: hooks.user,
    };
    // What only C's declaration gives still holds.
    const own = Object.fromEntries(Object.entries(ours).filter(([, value]) => value));
    return writeStruct(stoa_component, theirs || allocate(stoa_component.size), { ...own, ...more });
  });
  return componentOf(info);
}

/** Declares a component: `component('Health', { hp: i32(100), burning: bool })`. With no columns it is a tag. */
export function component<Of extends Fields = NoFields>(
  name: string,
  columns?: Of,
  options: ComponentOptions<NoInfer<Of>> = {},
): Component<Of> {
  checkOptions(name, options, COMPONENT_OPTIONS);
  return declareComponent(name, columns ?? {}, options, {});
}

/** Declares a prefab: `prefab('Orc', { has: [Sprite({ texture: orc }), Health] })`. It can be queried as a component is. */
export function prefab<Of extends Fields = NoFields>(name: string, options: PrefabOptions<Of> = {}): Component<Of> {
  checkOptions(name, options, `${COMPONENT_OPTIONS} columns children sealed internal`);
  const { columns = {}, sealed, internal } = options;
  return declareComponent(name, columns, options, { prefab: true, open: !sealed, internal });
}

/** Declares a second copy of a component, so that an entity can have both: `instance('Shadow', Sprite)`. */
export function instance<Of extends Fields>(name: string, of: AnyComponent<Of>): Component<Of> {
  const { address, columns } = infoOf(of, 'component');
  return componentOf(
    declare('component', name, (title) => {
      const fields = allocate((columns.size + 1) * stoa_field.size);
      return (
        findInC(STOA_SORT_COMPONENT, name) || newStruct(stoa_component, { name: title, fields, instance_of: address })
      );
    }),
  );
}
