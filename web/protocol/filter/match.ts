// Applying a filter to a snapshot. native/runtime/debug/breakpoint.c gives the same answers in the simulation.
import type { Archetype, Snapshot } from '../snapshot/snapshot';
import { operandReader, type Scalar } from './operand';
import type { Comparison, Filter, Test } from './parse';

export type RowTest = (row: number) => boolean;

function comparer(comparison: Comparison, literal: Scalar): (value: Scalar) => boolean {
  const bound = literal as number;
  const equal = Number.isNaN(literal) ? Number.isNaN : (value: Scalar) => value === literal;
  switch (comparison) {
    case 'equal':
      return equal;
    case 'unequal':
      return (value) => !equal(value);
    case 'less':
      return (value) => value !== null && (value as number) < bound;
    case 'at_most':
      return (value) => value !== null && (value as number) <= bound;
    case 'greater':
      return (value) => value !== null && (value as number) > bound;
    case 'at_least':
      return (value) => value !== null && (value as number) >= bound;
  }
}

function mayPass({ components }: Archetype, test: Test): boolean {
  return components.includes(test.component) !== (test.comparison === 'lacks');
}

/** Whether the archetype's components let any of its entities match. */
export function mayMatch(filter: Filter, archetype: Archetype): boolean {
  return filter.every((clause) => clause.some((test) => mayPass(archetype, test)));
}

/** What is left to check of each row, in a chunk whose archetype may match. */
export function rowTests(snapshot: Snapshot, filter: Filter, chunk: number): RowTest[] {
  const archetype = snapshot.archetypeOf(chunk);
  return filter.flatMap((clause) => {
    const tests: RowTest[] = [];
    for (const test of clause.filter((each) => mayPass(archetype, each))) {
      if (!test.operand) return [];
      const page = snapshot.columnPage(chunk, test.operand.column.index);
      const read = operandReader(test.operand, snapshot.heap);
      const holds = comparer(test.comparison, test.value);
      tests.push((row) => holds(read(page, row)));
    }
    return [tests.reduce((before, next) => (row) => before(row) || next(row))];
  });
}
