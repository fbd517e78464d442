// A filter as the arguments of stoaPauseWhen.
import { STOA_MAX_FILTER_STEPS, STOA_MAX_FILTER_TESTS } from '../constants';
import type { Scalar } from './operand';
import type { Filter, Test } from './parse';

function bitsOf(value: Scalar): bigint {
  if (typeof value === 'bigint') return BigInt.asUintN(64, value);
  return typeof value === 'number' ? (new BigUint64Array(Float64Array.of(value).buffer)[0] ?? 0n) : 0n;
}

function encodeTest(test: Test, position: number): object {
  const steps = test.operand?.steps ?? [];
  const value = test.operand ? test.value : null;
  return {
    comparison: test.comparison,
    alternative: position > 0,
    subject: test.operand?.column.index ?? test.component,
    depth: steps.length,
    steps: Array.from({ length: STOA_MAX_FILTER_STEPS }, (_, index) => steps[index] ?? 0),
    related: test.target !== undefined,
    null: value === null,
    text: typeof value === 'string' ? value : '',
    bits: bitsOf(test.target ? BigInt(test.target) : value),
  };
}

export function breakpointArgs(filter: Filter): object {
  const tests = filter.flatMap((clause) => clause.map(encodeTest));
  const unused = encodeTest({ comparison: 'has', component: 0 }, 0);
  return {
    count: tests.length,
    tests: Array.from({ length: STOA_MAX_FILTER_TESTS }, (_, index) => tests[index] ?? unused),
  };
}
