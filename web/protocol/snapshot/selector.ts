// A query, checked and made ready to test chunks and rows.
import type { Schema } from '../codec/schema';
import { parseEntity } from '../entity-text';
import { checkFlag, checkInteger, checkKeys, checkNames, checkText } from '../checks';
import { STOA_MAX_FILTER_TESTS } from '../constants';
import { badArgument, coded, unknownName } from '../errors';
import { mayMatch, rowMatcher, type RowMatcher, type RowTest } from '../filter/match';
import { resolveOperand } from '../filter/operand';
import { parseFilter, presence, type Filter, type Test } from '../filter/parse';
import type { Query } from '../inspect-types';
import { entityIn, nameOf } from './entities';
import type { Snapshot } from './snapshot';
import { readScenes } from './world';

const QUERY_FIELDS = 'filter search all none any scene parent roots children sort descending offset limit'.split(' ');

function tests(schema: Schema, comparison: 'has' | 'lacks', names: unknown, what: string): Test[] {
  return checkNames(what, names).map((name) => presence(schema, comparison, name));
}

function anyGroups(schema: Schema, any: unknown): Filter {
  if (!Array.isArray(any)) throw badArgument('query.any', 'an array of component names, or of such arrays', any);
  if (any.length === 0) return [];
  const groups: unknown[] = Array.isArray(any[0]) ? any : [any];
  return Array.from(groups, (group) => tests(schema, 'has', group, 'query.any'));
}

function sceneIds(snapshot: Snapshot, scene: unknown): number[] {
  if (typeof scene === 'number') return [checkInteger('query.scene', scene, 0, 2 ** 32 - 1)];
  if (typeof scene !== 'string') throw badArgument('query.scene', "a scene's name, or the id of one load", scene);
  const declared = snapshot.schema.description.scenes.map(({ name }) => name);
  if (!declared.includes(scene)) throw unknownName('The game has no scene', scene, declared);
  return readScenes(snapshot)
    .filter(({ name }) => name === scene)
    .map(({ id }) => id);
}

/** A read that needs no order would not otherwise notice a misspelt one. */
function checkSort(schema: Schema, sort: string): string {
  if (!['id', 'name', 'prefab'].includes(checkText('query.sort', sort))) resolveOperand(schema, sort);
  return sort;
}

export class Selector {
  readonly snapshot: Snapshot;
  /** For each archetype, whether its components fit. */
  readonly fits: readonly boolean[];
  readonly parent: number | null;
  readonly sort: string | null;
  readonly descending: boolean;
  readonly offset: number;
  readonly limit: number;
  readonly #matchers: RowMatcher[];
  readonly #search: string;
  readonly #scenes: number[] | null;
  readonly #roots: boolean;
  readonly #children: boolean;

  /** The matches also have each of the `required` components. */
  constructor(snapshot: Snapshot, given: Query | string, required: readonly number[] = []) {
    const query = typeof given === 'string' ? { filter: given } : given;
    checkKeys('query', query, QUERY_FIELDS);
    const { all = [], none = [], any = [], filter = '', search = '', roots = false, children = false } = query;
    const { scene, parent, sort, descending = false, offset = 0, limit = Infinity } = query;
    const { schema } = snapshot;
    this.snapshot = snapshot;
    const components: Filter = [
      ...required.map((component) => [{ comparison: 'has', component } as const]),
      ...tests(schema, 'has', all, 'query.all').map((test) => [test]),
      ...tests(schema, 'lacks', none, 'query.none').map((test) => [test]),
      ...anyGroups(schema, any),
    ];
    const parsed = parseFilter(schema, checkText('query.filter', filter));
    const read = [...required, ...parsed.flat().flatMap(({ operand }) => operand?.column.component ?? [])];
    const related = components.filter((clause) => clause.some(({ target }) => target !== undefined));
    if (related.some(({ length }) => length > STOA_MAX_FILTER_TESTS)) {
      throw coded('LIMIT', `A group with a relation in it has at most ${STOA_MAX_FILTER_TESTS} names`);
    }
    this.#matchers = [parsed, ...related.map((clause) => [clause])].flatMap((each) => rowMatcher(snapshot, each) ?? []);
    this.fits = snapshot.archetypes.map((archetype) => {
      const otherPairs = schema.description.components[archetype.prefab]?.relation && !read.includes(archetype.prefab);
      return !otherPairs && mayMatch(components, archetype) && mayMatch(parsed, archetype);
    });
    this.#search = checkText('query.search', search).trim().toLowerCase();
    this.#scenes = scene === undefined ? null : sceneIds(snapshot, scene);
    this.#roots = checkFlag('query.roots', roots);
    this.#children = checkFlag('query.children', children);
    this.parent = parent === undefined ? null : checkInteger('query.parent', parent, 1);
    this.sort = sort === undefined ? null : checkSort(schema, sort);
    this.descending = checkFlag('query.descending', descending);
    this.offset = checkInteger('query.offset', offset, 0);
    this.limit = limit === Infinity ? limit : checkInteger('query.limit', limit, 0);
  }

  /** Whether all of these rows of a chunk match, or none, or else how to tell. It leaves `parent` to the caller. */
  test(chunk: number, first = 0, count = this.snapshot.layouts.chunk.count(chunk)): boolean | RowTest {
    const layout = this.snapshot.layouts.chunk;
    if (count === 0 || !this.fits[layout.archetype(chunk)]) return false;
    if (layout.depth(chunk) === 0 ? this.#children : this.#roots) return false;
    if (this.#scenes && !this.#scenes.includes(layout.scene(chunk))) return false;
    const tests = this.#matchers.map((matcher) => matcher(chunk, first, count)).concat(this.#searchTest(chunk) ?? []);
    return tests.length > 1 ? (row) => tests.every((test) => test(row)) : (tests[0] ?? true);
  }

  #searchTest(chunk: number): RowTest | null {
    const { snapshot } = this;
    const search = this.#search;
    const prefab = snapshot.schema.description.components[snapshot.archetypeOf(chunk).prefab]?.name ?? '';
    if (prefab.toLowerCase().includes(search)) return null;
    const page = snapshot.entityPage(chunk);
    const wanted = parseEntity(search);
    return (row) => {
      const id = entityIn(snapshot, page, row);
      return id === wanted || (nameOf(snapshot, id)?.toLowerCase().includes(search) ?? false);
    };
  }
}
