// The public ways to read a snapshot, whether it is the pinned one or a retained one.
import { checkEntity, checkFlag, checkFunction, checkKeys, checkNames, checkText } from '../../protocol/checks';
import { createGeometry } from '../geometry/geometry';
import type { ChunkView, Query, SnapshotReader } from '../../protocol/inspect-types';
import { readArchetypes } from '../../protocol/snapshot/archetypes';
import { copyColumn, viewColumns } from '../../protocol/snapshot/columns';
import { locate, nameOf, pathOf, readCell, readEntity, readSummary } from '../../protocol/snapshot/entities';
import { initialValue, initialValues } from '../../protocol/snapshot/initial';
import { readPairs } from '../../protocol/snapshot/pairs';
import { countMatches, countRows, isMatch, readEntities, select, selectEntities } from '../../protocol/snapshot/select';
import { Selector } from '../../protocol/snapshot/selector';
import type { Snapshot } from '../../protocol/snapshot/snapshot';
import { readSystems } from '../../protocol/snapshot/systems';
import {
  readBehaviours,
  readBreakpoint,
  readCoroutines,
  readDefaults,
  readNamedChannel,
  readScenes,
  readStates,
  readTable,
} from '../../protocol/snapshot/world';

function query(snapshot: Snapshot, selection: Query | string): number[] {
  return selectEntities(new Selector(snapshot, selection));
}

function findPath(snapshot: Snapshot, path: string): number | null {
  let found: number | null = null;
  for (const name of path.split('/')) {
    const candidates: number[] = query(snapshot, found === null ? { roots: true } : { parent: found });
    found = candidates.find((id) => (nameOf(snapshot, id) ?? `#${String(id)}`) === name) ?? null;
    if (found === null) break;
  }
  return found;
}

export function createReader(current: () => Snapshot): SnapshotReader {
  const place = (id: unknown) => locate(current(), checkEntity('id', id));
  const owner = (id: unknown) => (id === undefined ? undefined : checkEntity('id', id));
  // A worker may take the pages back while they are being read.
  const checked = <T>(result: T): T => {
    current().checkEntities();
    return result;
  };

  return {
    ...createGeometry(current),
    get tick() {
      return current().tick;
    },
    get sequence() {
      return current().sequence;
    },
    get description() {
      return current().schema.description;
    },
    count: (selection = {}) => countMatches(new Selector(current(), selection)),
    query: (selection = {}) => checked(query(current(), selection)),
    entity(id, options = {}) {
      checkKeys('options', options, ['children']);
      const { children = true } = options;
      checkFlag('options.children', children);
      const found = place(id);
      return checked(found && readEntity(current(), found, children));
    },
    summary(id) {
      const found = place(id);
      return checked(found && readSummary(current(), found));
    },
    value(id, path) {
      const column = current().schema.column(path);
      const found = place(id);
      return checked(found ? readCell(current(), found, column) : undefined);
    },
    pairs: (id) => checked(readPairs(current(), checkEntity('id', id))),
    matches(id, selection) {
      const selector = new Selector(current(), selection);
      const found = place(id);
      return found !== null && isMatch(selector, found);
    },
    column(path, selection = {}) {
      const snapshot = current();
      const column = snapshot.schema.column(path);
      const runs = select(new Selector(snapshot, selection, [column.component]));
      const entities = readEntities(snapshot, runs, new Float64Array(countRows(runs)));
      return checked({ tick: snapshot.tick, entities, values: copyColumn(snapshot, column, runs) });
    },
    forEachChunk(paths, visit, selection = {}) {
      checkFunction('visit', visit);
      const snapshot = current();
      const columns = checkNames('paths', paths).map((path) => snapshot.schema.column(path));
      const runs = select(
        new Selector(
          snapshot,
          selection,
          columns.map((column) => column.component),
        ),
      );
      viewColumns(snapshot, columns, runs, visit as (chunk: ChunkView) => void);
      snapshot.checkEntities();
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
    systems(id) {
      const found = id === undefined ? undefined : place(id);
      return found === null ? [] : readSystems(current(), found);
    },
    states: () => readStates(current()),
    channel: (name) => readNamedChannel(current(), checkText('name', name)),
    behaviours: (id) => readBehaviours(current(), owner(id)),
    coroutines: (id) => readCoroutines(current(), owner(id)),
    archetypes(selection) {
      const fits = selection === undefined ? null : new Selector(current(), selection).fits;
      return readArchetypes(current()).filter((_, index) => fits?.[index] ?? true);
    },
    breakpoint: () => readBreakpoint(current()),
    table: (kind) => readTable(current(), checkText('kind', kind)),
    defaults: (kind) => readDefaults(current(), checkText('kind', kind)),
    initialValue: (kind) => initialValue(current(), current().schema.kind(checkText('kind', kind))),
    initialValues: (components) => initialValues(current(), checkNames('components', components)),
    buffer(name) {
      const snapshot = current();
      const span = snapshot.buffer(checkText('name', name));
      return span && snapshot.heap.bytes.slice(span.address, span.address + span.size);
    },
  };
}
