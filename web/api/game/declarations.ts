// What stands behind the things that a game declares.
import { badDeclaration, badValue } from './native/errors';
import { c, checkDeclaring, pointers, text } from './native/memory';

/** The key under which a declaration keeps what is the engine's business. */
export const INFO = Symbol('Stoa');

export type Sort =
  | 'kind'
  | 'component'
  | 'prefab'
  | 'column'
  | 'state'
  | 'query'
  | 'change'
  | 'pass'
  | 'system'
  | 'command'
  | 'channel'
  | 'event'
  | 'listener'
  | 'behaviour'
  | 'sequence'
  | 'scene'
  | 'asset'
  | 'action'
  | 'timeline'
  | 'bundle';

export interface Info<Of extends Sort = Sort> {
  readonly sort: Of;
  readonly name: string;
  /** Of its descriptor. */
  readonly address: number;
  /** Whether some other declaration lists it. The game lists the rest. */
  listed?: boolean;
}

/** Anything that a game declares. */
export interface Declaration<Of extends Sort = Sort> {
  readonly [INFO]: Info<Of>;
}

/** All that the game has declared, in order. */
export const declared: Info[] = [];

/** Notes a declaration. Its descriptor is written by `describe`, which is given the name's address. */
export function declare<Of extends Sort>(sort: Of, name: string, describe: (name: number) => number): Info<Of> {
  checkDeclaring(`The ${sort} ${name}`);
  if (typeof name !== 'string') throw badValue(`The name of a ${sort}`, 'a string', name);
  if (sort !== 'query' && sort !== 'listener' && declared.some((each) => each.sort === sort && each.name === name)) {
    throw badDeclaration(`There is more than one ${sort} named ${name}`);
  }
  const info = { sort, name, address: describe(text(name)) };
  declared.push(info);
  return info;
}

/** What stands behind a declaration of one of these sorts. */
export function infoOf<Given extends Declaration>(given: Given, ...sorts: Sort[]): Given[typeof INFO] {
  const info = (given as Partial<Given> | null | undefined)?.[INFO];
  if (info && sorts.includes(info.sort)) return info;
  throw badValue('This', `a ${sorts.join(' or a ')}`, info ? `the ${info.sort} ${info.name}` : given);
}

function markListed(info: Info): number {
  info.listed = true;
  return info.address;
}

/** The address of a declaration that another one lists, or zero for none. */
export function claim(given: Declaration | undefined, ...sorts: Sort[]): number {
  return given === undefined ? 0 : markListed(infoOf(given, ...sorts));
}

/** The same, for a list. */
export function claimAll(list: readonly Declaration[] | undefined, ...sorts: Sort[]): number {
  return pointers(list?.map((each) => markListed(infoOf(each, ...sorts))));
}

/** The descriptor that the engine or the game's C has under a name, or zero. `sort` is a stoa_sort. */
export const findInC = (sort: number, name: string) => c.stoa_script_find(sort, text(name));
