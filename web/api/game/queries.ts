// Queries select entities by their shape.
import { declare, INFO, infoOf, type Declaration } from './declarations';
import { entityOf, type Entity } from './entity';
import { Hooks } from './hooks';
import { stoa_component, STOA_GIVES_ENTITY, stoa_query, STOA_TESTS_ENTITY } from './native/abi';
import { checkOptions } from './native/errors';
import { pointers } from './native/memory';
import { newStruct, readMember } from './native/structs';
import type { AnyComponent, Selection } from './values';

/** Which entities a query selects. */
export interface QueryOptions {
  /** Those that have every one of these. */
  readonly all?: readonly AnyComponent[];
  /** Those that have none of these. */
  readonly none?: readonly AnyComponent[];
  /** Those that have at least one of each group. */
  readonly any?: readonly (readonly AnyComponent[])[];
  /** Those that have this component or an instance of it. A system meets them once for each. */
  readonly eachInstance?: AnyComponent;
  /** Those with no parent. */
  readonly roots?: boolean;
  /** Those with one. */
  readonly children?: boolean;
  /** Those for which this holds when they are reached. It should only read. */
  readonly where?: (entity: Entity) => boolean;
  /** Narrows the first relation that it names to the pairs that have this target. It is asked again and again. */
  readonly target?: () => Entity | null;
  /** A relation here selects its pairs. In `all` or `none`, it selects the entities that have a target, or have none. */
  readonly of?: AnyComponent;
}

const optionsByQuery = new WeakMap<object, QueryOptions>();

export const componentAddress = (component: AnyComponent) => infoOf(component, 'component', 'prefab').address;
const list = (components: readonly AnyComponent[] | undefined) => pointers(components?.map(componentAddress));

function membersOf(options: QueryOptions, hooks: Hooks): Partial<stoa_query> {
  const { all, none, any, eachInstance, roots, children, where, of = eachInstance } = options;
  return {
    of: of && componentAddress(of),
    each_instance: eachInstance !== undefined,
    all: list(all),
    none: list(none),
    any: pointers(any?.map(list)),
    roots,
    children,
    where: hooks.add(STOA_TESTS_ENTITY, where, (test, slot, generation) => (test(entityOf(slot, generation)) ? 1 : 0)),
    target: hooks.add(STOA_GIVES_ENTITY, options.target, (find) => find()?.id),
    user: hooks.user,
  };
}

/** The members of a stoa_query that make a selection. */
export function selecting(selection: Selection, hooks: Hooks): Partial<stoa_query> {
  const { address } = infoOf(selection, 'component', 'prefab', 'query');
  const options = optionsByQuery.get(selection);
  return options ? membersOf(options, hooks) : { of: address, user: hooks.user };
}

/** Whether it may pick some of a chunk's rows, and not others. */
export function selectsRows(selection: Selection): boolean {
  const {
    of,
    all = [],
    none = [],
    any = [],
    where,
  } = optionsByQuery.get(selection) ?? { of: selection as AnyComponent };
  const isRelation = (each: AnyComponent | undefined) =>
    each && readMember(stoa_component, componentAddress(each), 'relation');
  return where !== undefined || [of, ...all, ...none, ...any.flat()].some(isRelation);
}

/** Declares a query, for a system or for `world.all()`: `query({ all: [Health], none: [Shielded] })`. */
export function query(options: QueryOptions): Declaration<'query'> {
  checkOptions('A query', options, 'all none any eachInstance roots children where target of');
  const info = declare('query', 'A query', (name) =>
    newStruct(stoa_query, { name, ...membersOf(options, new Hooks('a query')) }),
  );
  const declaration = { [INFO]: info };
  optionsByQuery.set(declaration, options);
  return declaration;
}
