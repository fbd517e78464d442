// From a query to the rows that it matches.
import type { RowTest } from '../filter/match';
import { childrenOf, entityIn, locate, parentOf, type Place, type Run } from './entities';
import type { Selector } from './selector';
import type { Snapshot } from './snapshot';
import { sortRows } from './sort';

function runOf({ chunk, row }: Place): Run {
  return { chunk, first: row, count: 1 };
}

/** At least the first `wanted` matches, in storage order. */
function storedRuns(selector: Selector, wanted: number): Run[] {
  const { snapshot } = selector;
  const runs: Run[] = [];
  let found = 0;
  for (const chunk of snapshot.items('chunk')) {
    const test = found < wanted && selector.test(chunk);
    const rows = test ? snapshot.layouts.chunk.count(chunk) : 0;
    for (let row = 0; row < rows; row++) {
      const first = row;
      if (typeof test === 'boolean') row = rows;
      else while (row < rows && test(row)) row++;
      if (row > first) runs.push({ chunk, first, count: row - first });
      found += row - first;
    }
  }
  return runs;
}

function childRuns(selector: Selector, parent: number, wanted: number): Run[] {
  const { snapshot } = selector;
  const tests = new Map<number, boolean | RowTest>();
  const runs: Run[] = [];
  for (const child of locate(snapshot, parent) ? childrenOf(snapshot, parent) : []) {
    if (runs.length >= wanted) break;
    const test = tests.get(child.chunk) ?? selector.test(child.chunk);
    tests.set(child.chunk, test);
    if (typeof test === 'boolean' ? test : test(child.row)) runs.push(runOf(child));
  }
  return runs;
}

function matchingRuns(selector: Selector, wanted = Infinity): Run[] {
  return selector.parent === null ? storedRuns(selector, wanted) : childRuns(selector, selector.parent, wanted);
}

function slice(runs: readonly Run[], { offset, limit }: Selector): Run[] {
  const sliced: Run[] = [];
  for (const { chunk, first, count: rows } of runs) {
    const skipped = Math.min(offset, rows);
    const count = Math.min(rows - skipped, limit);
    offset -= skipped;
    limit -= count;
    if (count > 0) sliced.push({ chunk, first: first + skipped, count });
  }
  return sliced;
}

function unsortedRuns(selector: Selector): Run[] {
  return slice(matchingRuns(selector, selector.offset + selector.limit), selector);
}

/** The matching entities, in the query's order. */
export function selectEntities(selector: Selector): number[] {
  const { snapshot, sort, offset, limit } = selector;
  const runs = sort === null ? unsortedRuns(selector) : matchingRuns(selector);
  const ids = readEntities(snapshot, runs, new Array<number>(countRows(runs)));
  if (sort === null) return ids;
  const order = sortRows(snapshot, runs, ids, sort, selector.descending).subarray(offset, offset + limit);
  const sorted = new Array<number>(order.length);
  for (let at = 0; at < order.length; at++) sorted[at] = ids[order[at] ?? 0] ?? 0;
  return sorted;
}

/** The matching rows, in the query's order. */
export function select(selector: Selector): Run[] {
  if (selector.sort === null) return unsortedRuns(selector);
  return selectEntities(selector).flatMap((id) => {
    const place = locate(selector.snapshot, id);
    return place ? [runOf(place)] : [];
  });
}

export function countMatches(selector: Selector): number {
  return countRows(unsortedRuns(selector));
}

export function isMatch(selector: Selector, { id, chunk, row }: Place): boolean {
  if (selector.parent !== null && parentOf(selector.snapshot, id) !== selector.parent) return false;
  const test = selector.test(chunk, row, 1);
  return typeof test === 'boolean' ? test : test(row);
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
