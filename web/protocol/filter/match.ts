// Applying a filter to a snapshot. Components are the same for a whole archetype, and the simulation's code tests rows.
import { encode } from '../codec/encode';
import { entityIn } from '../snapshot/entities';
import { sourcesOf } from '../snapshot/pairs';
import type { Archetype, Snapshot } from '../snapshot/snapshot';
import { breakpointArgs } from './breakpoint';
import type { Filter, Test } from './parse';

export type RowTest = (row: number) => boolean;

/** Makes a test that is good for `count` rows of a chunk, from `first`. */
export type RowMatcher = (chunk: number, first: number, count: number) => RowTest;

function mayPass({ components }: Archetype, test: Test): boolean {
  return test.target !== undefined || components.includes(test.component) !== (test.comparison === 'lacks');
}

/** Whether the archetype's components let any of its entities match. */
export function mayMatch(filter: Filter, archetype: Archetype): boolean {
  return filter.every((clause) => clause.some((test) => mayPass(archetype, test)));
}

/** Null if the filter compares no value and names no relation, so that mayMatch() says all. */
export function rowMatcher(snapshot: Snapshot, filter: Filter): RowMatcher | null {
  const tests = filter.flat();
  if (!tests.some((test) => test.operand ?? test.target !== undefined)) return null;
  const { schema, heap } = snapshot;
  const { rules } = snapshot.link;
  const payload = encode(schema.kind(schema.command('stoaPauseWhen').args ?? ''), breakpointArgs(filter), '', heap);
  const relations = tests.flatMap(({ component, target }, bit) =>
    target === undefined ? [] : { component, target, bit },
  );
  return (chunk, first, count) => {
    const page = snapshot.entityPage(chunk);
    const related = new Uint16Array(heap.bytes.buffer, rules.stoa_rules_related(), first + count).fill(0, first);
    for (const { component, target, bit } of relations) {
      const sources = sourcesOf(snapshot, component, target);
      for (let row = first; row < first + count; row++) {
        if (sources.has(entityIn(snapshot, page, row))) related[row] = (related[row] ?? 0) | (1 << bit);
      }
    }
    heap.bytes.set(payload, rules.stoa_rules_filter());
    try {
      const address = rules.stoa_rules_match(snapshot.address, chunk, first, count);
      const matches = heap.bytes.slice(address, address + count);
      return (row) => matches[row - first] === 1;
    } finally {
      // A worker may have taken the pages back meanwhile, and then a string's pointer can trap.
      snapshot.checkEntities();
    }
  };
}
