// The Math that a TypeScript game gets, against this engine's own.
import { expect, test } from '@jest/globals';
import { importSource } from './support/source.js';

const exact = await importSource('api/game/guards/math.ts');
const EDGES = [0, -0, 1, -1, 0.5, 2, -3, 1e-310, 1e-20, 700, -745, 1e300, Infinity, -Infinity, NaN];
const SPREAD = Array.from({ length: 400 }, (_, i) => (i % 2 ? -1 : 1) * 1.0713 ** (i - 230));

/** The error, as a share of the result. It is infinite where one of the two is a special value and the other not. */
function errorOf(name, args) {
  const [ours, theirs] = [exact[name](...args), Math[name](...args)];
  return Object.is(ours, theirs) ? 0 : Math.abs(ours - theirs) / Math.max(Math.abs(theirs), 1e-300) || Infinity;
}

test('it replaces each function whose result JavaScript does not fix', () => {
  const fixed = 'abs ceil clz32 f16round floor fround imul max min random round sign sqrt sumPrecise trunc'.split(' ');
  const functions = Object.getOwnPropertyNames(Math).filter((name) => typeof Math[name] === 'function');
  expect(Object.keys(exact).sort()).toEqual(functions.filter((name) => !fixed.includes(name)).sort());
});

test.each(Object.keys(exact))('%s is good to 14 digits, or a power to 12', (name) => {
  const numbers = [...EDGES, ...SPREAD].filter((x) => !/^(sin|cos|tan)$/.test(name) || x !== 1e300);
  const seconds = [...EDGES, ...SPREAD.filter((_, i) => i % 37 === 0)];
  const cases = Math[name].length === 2 ? numbers.flatMap((x) => seconds.map((y) => [x, y])) : numbers.map((x) => [x]);
  const wrong = cases.filter((args) => errorOf(name, args) > (name === 'pow' ? 1e-12 : 1e-14));
  expect(wrong.slice(0, 5)).toEqual([]);
});

test('what should be whole is whole', () => {
  const { cbrt, cos, hypot, log10, log2, pow, sin } = exact;
  const results = [cbrt(27), cos(0), hypot(3, 4), log10(1000), log2(1024), pow(2, 40), pow(9, 0.5), sin(Math.PI / 2)];
  expect(results).toEqual([3, 1, 5, 3, 10, 2 ** 40, 3, 1]);
});
