// From a query to the rows that it matches.
import type { Schema } from '../codec/schema';
import { badArgument, checkKeys, unknownName } from '../errors';
import type { Query } from '../types';
import { entityIn } from './entities';
import type { Snapshot } from './snapshot';
import { readScenes } from './world';

const QUERY_FIELDS = ['all', 'none', 'any', 'scene', 'roots', 'children', 'offset', 'limit'];

/** Consecutive rows of one chunk. */
export interface Run {
  readonly chunk: number;
  readonly first: number;
  readonly count: number;
}

function components(schema: Schema, names: unknown, what: string): number[] {
  if (!Array.isArray(names)) throw badArgument(what, 'an array of component names', names);
  return names.map((name) => schema.component(name as string));
}

function anyGroups(schema: Schema, any: unknown): number[][] {
  if (!Array.isArray(any)) throw badArgument('query.any', 'an array of component names, or of such arrays', any);
  if (any.length === 0) return [];
  const groups: unknown[] = Array.isArray(any[0]) ? any : [any];
  return groups.map((group) => components(schema, group, 'A group of query.any'));
}

function sceneIds(snapshot: Snapshot, scene: unknown): number[] {
  if (Number.isSafeInteger(scene)) return [scene as number];
  if (typeof scene !== 'string') throw badArgument('query.scene', "a scene's name, or the id of one load", scene);
  const declared = snapshot.schema.description.scenes.map(({ name }) => name);
  if (!declared.includes(scene)) throw unknownName('The game has no scene', scene, declared);
  return readScenes(snapshot)
    .filter(({ name }) => name === scene)
    .map(({ id }) => id);
}

function checkCount(what: string, value: number): number {
  if (value === Infinity || (Number.isInteger(value) && value >= 0)) return value;
  throw badArgument(what, 'a whole number, zero or more', value);
}

function checkFlag(what: string, value: unknown): boolean {
  if (typeof value !== 'boolean') throw badArgument(what, 'true or false', value);
  return value;
}

/** The rows that match, in storage order. They also have each of the `required` components. */
export function select(snapshot: Snapshot, query: Query, required: readonly number[] = []): Run[] {
  checkKeys('query', query, QUERY_FIELDS);
  const { schema, layouts } = snapshot;
  const all = [...required, ...components(schema, query.all ?? [], 'query.all')];
  const none = components(schema, query.none ?? [], 'query.none');
  const any = anyGroups(schema, query.any ?? []);
  const scenes = query.scene === undefined ? null : sceneIds(snapshot, query.scene);
  const roots = checkFlag('query.roots', query.roots ?? false);
  const children = checkFlag('query.children', query.children ?? false);
  let skip = checkCount('query.offset', query.offset ?? 0);
  let left = checkCount('query.limit', query.limit ?? Infinity);

  const matches = snapshot.archetypes.map((archetype) => {
    const has = (component: number) => archetype.components.includes(component);
    return all.every(has) && !none.some(has) && any.every((group) => group.some(has));
  });
  const runs: Run[] = [];
  for (const chunk of snapshot.items('chunk')) {
    const rows = layouts.chunk.count(chunk);
    if (rows === 0 || !matches[layouts.chunk.archetype(chunk)]) continue;
    if (layouts.chunk.depth(chunk) === 0 ? children : roots) continue;
    if (scenes && !scenes.includes(layouts.chunk.scene(chunk))) continue;
    const first = Math.min(skip, rows);
    const count = Math.min(rows - first, left);
    skip -= first;
    left -= count;
    if (count > 0) runs.push({ chunk, first, count });
  }
  return runs;
}

export function countRows(runs: readonly Run[]): number {
  return runs.reduce((sum, run) => sum + run.count, 0);
}

/** Fills `out` with the entities of the runs. */
export function readEntities<Out extends number[] | Float64Array>(
  snapshot: Snapshot,
  runs: readonly Run[],
  out: Out,
): Out {
  let end = 0;
  for (const { chunk, first, count } of runs) {
    const page = snapshot.entityPage(chunk);
    for (let row = first; row < first + count; row++) out[end++] = entityIn(snapshot, page, row);
  }
  return out;
}
