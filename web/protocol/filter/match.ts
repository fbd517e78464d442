// Applying a filter to a snapshot. Components are the same for a whole archetype, and the simulation's code tests rows.
import { encode } from '../codec/encode';
import type { Archetype, Snapshot } from '../snapshot/snapshot';
import { breakpointArgs } from './breakpoint';
import type { Filter, Test } from './parse';

export type RowTest = (row: number) => boolean;

/** Makes a test that is good for `count` rows of a chunk, from `first`. */
export type RowMatcher = (chunk: number, first: number, count: number) => RowTest;

function mayPass({ components }: Archetype, test: Test): boolean {
  return components.includes(test.component) !== (test.comparison === 'lacks');
}

/** Whether the archetype's components let any of its entities match. */
export function mayMatch(filter: Filter, archetype: Archetype): boolean {
  return filter.every((clause) => clause.some((test) => mayPass(archetype, test)));
}

/** Null if the filter compares no value, so that mayMatch() says all. */
export function rowMatcher(snapshot: Snapshot, filter: Filter): RowMatcher | null {
  if (!filter.flat().some((test) => test.operand)) return null;
  const { schema, heap } = snapshot;
  const { rules } = snapshot.link;
  const payload = encode(schema.kind(schema.command('stoaPauseWhen').args ?? ''), breakpointArgs(filter), '', heap);
  return (chunk, first, count) => {
    snapshot.checkEntities();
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
