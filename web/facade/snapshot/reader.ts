// The public ways to read a snapshot, whether it is the pinned one or a retained one.
import { checkEntity } from '../codec/encode';
import { badArgument, checkFunction } from '../errors';
import type { ChunkView, Query, SnapshotReader } from '../types';
import { copyColumn, viewColumns } from './columns';
import { childrenOf, locate, nameOf, pathOf, readEntity } from './entities';
import { countRows, readEntities, select } from './select';
import type { Snapshot } from './snapshot';
import {
  readArchetypes,
  readBehaviours,
  readCoroutines,
  readDefaults,
  readScenes,
  readStates,
  readSystems,
  readTable,
} from './world';

function query(snapshot: Snapshot, selection: Query): number[] {
  return readEntities<number[]>(snapshot, select(snapshot, selection), []);
}

function checkText(what: string, value: unknown): string {
  if (typeof value !== 'string') throw badArgument(what, 'a string', value);
  return value;
}

function findPath(snapshot: Snapshot, path: string): number | null {
  let found: number | null = null;
  for (const name of path.split('/')) {
    const candidates: number[] = found === null ? query(snapshot, { roots: true }) : childrenOf(snapshot, found);
    found = candidates.find((id) => (nameOf(snapshot, id) ?? `#${String(id)}`) === name) ?? null;
    if (found === null) break;
  }
  return found;
}

export function createReader(current: () => Snapshot): SnapshotReader {
  const place = (id: unknown) => locate(current(), checkEntity(id, 'id'));
  const owner = (id: unknown) => (id === undefined ? undefined : checkEntity(id, 'id'));

  return {
    get tick() {
      return current().tick;
    },
    get sequence() {
      return current().sequence;
    },
    get description() {
      return current().schema.description;
    },
    count: (selection = {}) => countRows(select(current(), selection)),
    query: (selection = {}) => query(current(), selection),
    entity(id) {
      const found = place(id);
      return found && readEntity(current(), found);
    },
    column(path, selection = {}) {
      const snapshot = current();
      const column = snapshot.schema.column(path);
      const runs = select(snapshot, selection, [column.component]);
      const entities = readEntities(snapshot, runs, new Float64Array(countRows(runs)));
      return { tick: snapshot.tick, entities, values: copyColumn(snapshot, column, runs) };
    },
    view(paths, visit, selection = {}) {
      const given: unknown = paths;
      if (!Array.isArray(given)) throw badArgument('columns', 'an array of column names', paths);
      checkFunction('visit', visit);
      const snapshot = current();
      const columns = paths.map((path) => snapshot.schema.column(path));
      const runs = select(
        snapshot,
        selection,
        columns.map((column) => column.component),
      );
      viewColumns(snapshot, columns, runs, visit as (chunk: ChunkView) => void);
    },
    named(name, selection = {}) {
      checkText('name', name);
      const snapshot = current();
      return query(snapshot, selection).filter((id) => nameOf(snapshot, id) === name);
    },
    find: (path) => findPath(current(), checkText('path', path)),
    path(id) {
      const found = place(id);
      return found && pathOf(current(), found.id);
    },
    scenes: () => readScenes(current()),
    systems: () => readSystems(current()),
    states: () => readStates(current()),
    behaviours: (id) => readBehaviours(current(), owner(id)),
    coroutines: (id) => readCoroutines(current(), owner(id)),
    archetypes: () => readArchetypes(current()),
    table: (name) => readTable(current(), name),
    defaults: (name) => readDefaults(current(), name),
    buffer(name) {
      const snapshot = current();
      const span = snapshot.buffer(checkText('name', name));
      return span && snapshot.heap.bytes.slice(span.address, span.address + span.size);
    },
  };
}
