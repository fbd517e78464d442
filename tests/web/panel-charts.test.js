import { describe, expect, test } from '@jest/globals';
import { useGames } from './support/games.js';
import { importSource } from './support/source.js';

const { MAX_BINS, SLICE_ROWS, spreadOf, scan } = await importSource('devtools/inspector/charts/bins.ts');
const { boundsOf, HISTORY_TICKS, record, stack, trace } = await importSource('devtools/inspector/charts/history.ts');
const { seriesOf } = await importSource('devtools/inspector/charts/series.ts');
const { Timings } = await importSource('devtools/inspector/systems/timings.ts');
const startGame = useGames();

function finish(work) {
  for (let pauses = 0; ; pauses++) {
    const { done, value } = work.next();
    if (done) return { ...value, pauses };
  }
}

describe('a histogram', () => {
  const countsOf = ({ bins }) => bins.map(({ count }) => count);

  test('gives each of a few integers its own bin, and shares many out evenly', () => {
    expect(
      finish(
        spreadOf(
          [
            [3, 5],
            [5, -1n],
          ],
          true,
        ),
      ),
    ).toMatchObject({ min: -1, mean: 3, max: 5, rows: 4 });
    expect(countsOf(finish(spreadOf([[3, 5, 5, -1]], true)))).toEqual([1, 0, 0, 0, 1, 0, 2]);
    const { bins } = finish(spreadOf([Array.from({ length: 101 }, (_, index) => index)], true));
    expect(bins.slice(-2)).toEqual([
      { from: 96, to: 99, count: 4 },
      { from: 100, to: 100, count: 1 },
    ]);
    expect(bins.slice(0, -1).every(({ count }) => count === 4)).toBe(true);
  });

  test('counts what is not a finite number apart', () => {
    const spread = finish(spreadOf([[null, NaN, 0, Infinity, -Infinity, 0.5, 1, null]], false));
    expect(spread).toMatchObject({ rows: 8, nulls: 2, nans: 1, infinities: 2, min: 0, mean: 0.5, max: 1 });
    expect(spread.bins.flatMap(({ count, from }) => (count ? [from] : []))).toEqual([0, 0.5, 1 - 1 / MAX_BINS]);
    expect(finish(spreadOf([[NaN], []], false))).toMatchObject({ rows: 1, bins: [] });
  });

  test.each([
    [[7.5, 7.5], false],
    [[-Number.MAX_VALUE, Number.MAX_VALUE, Number.MAX_VALUE], false],
    [[0, Number.MIN_VALUE], false],
    [[0, 32 * Number.MIN_VALUE], false],
    [[-(2n ** 63n), 2n ** 64n - 1n], true],
    [[2n ** 64n - 1n], true],
  ])('loses none of %p', (values, integers) => {
    const spread = finish(spreadOf([values], integers));
    expect(countsOf(spread).reduce((sum, count) => sum + count)).toBe(values.length);
    expect([spread.mean, ...spread.bins.flatMap(({ from, to }) => [from, to])].every(Number.isFinite)).toBe(true);
  });

  test("reads a game's columns a slice at a time", async () => {
    const game = await startGame('kinds');
    const count = 3 * SLICE_ROWS;
    await game.commands.addSamples({ count });
    const of = (path, query = {}) => finish(scan(() => game.inspect, path, query));
    const mood = of('Bits.mood');
    expect([...mood.counts]).toEqual([
      ['idle', count / 3],
      ['chase', count / 3 + 1],
      ['flee', count / 3],
    ]);
    expect(mood.pauses).toBe(4);
    expect([...of('Bits.flag').counts]).toEqual([
      ['false', (2 * count) / 3 + 1],
      ['true', count / 3],
    ]);
    expect(of('Bits.nibble')).toMatchObject({ min: -8, max: 7, rows: count + 1 });
    expect(of('Rich.limit')).toMatchObject({ nulls: count + 1, bins: [] });
    expect(of('Numbers.count', { filter: 'Bits.flag' })).toMatchObject({ rows: count / 3, min: 0, max: count - 3 });
    expect(() => of('Rich.label')).toThrow('Rich.label is not a column of numbers');
  });
});

describe('a plot', () => {
  const samples = (...values) => values.map((value, tick) => ({ tick: tick * 15, values: [value] }));

  test('forgets old ticks, and those that an edit or a rewind replaces', () => {
    let history = [];
    for (let tick = 0; tick <= 2000; tick++) history = record(history, { tick, values: [tick] });
    expect([history.length, history[0].tick]).toEqual([HISTORY_TICKS + 1, 2000 - HISTORY_TICKS]);
    history = record(history, { tick: 1990, values: [-1] });
    expect(history.slice(-2).map(({ values }) => values[0])).toEqual([1989, -1]);
  });

  test('spans its finite values, and leaves a gap for the others', () => {
    const history = samples(2, 4, Infinity, NaN, 3);
    const bounds = boundsOf(history, false);
    expect(bounds).toEqual({ first: 0, last: 60, low: 2, high: 4 });
    expect(trace(history, 0, bounds, false).line).toBe('M0 1000h0L250 0M1000 500h0');
    expect(trace(history, 0, bounds, true).line).toBe('M0 1000h0H250V0M1000 500h0');
    expect(boundsOf(samples(NaN), false)).toBeNull();
    expect(boundsOf(stack([{ tick: 0, values: [1, 2, 3] }]), true)).toMatchObject({ low: 0, high: 6 });
  });

  test('finds the numbers in a value of any kind', async () => {
    const { description } = (await startGame('kinds')).inspect;
    const read = (kind, value) => seriesOf(description, kind, 6).map((each) => [each.name, each.read(value)]);
    expect(read('Hud', { cursor: { x: 1, y: 2 }, title: '', mood: 'flee' })).toEqual([
      ['cursor.x', 1],
      ['cursor.y', 2],
      ['mood', 2],
    ]);
    expect(read('Gaps', [null, 4])).toEqual([
      ['[0]', NaN],
      ['[1]', 4],
    ]);
    expect([read('bool', true), read('u64', 5n), read('string', '5')]).toEqual([[['', 1]], [['', 5]], []]);
    expect(seriesOf(description, 'Everything', 6)).toHaveLength(6);
  });
});

test('timings are for each step, pass over a paused advance, and miss no dropped step', () => {
  const timings = new Timings();
  const system = { name: 'move', scene: 1, enabled: true, phases: ['fixed'] };
  const advance = (tick, steps, ms, totalDroppedSteps) => {
    const times = { commandsMs: 0, fixedMs: ms, lateMs: 0, presentationMs: 1, publishMs: 0, frameMs: 0 };
    timings.take(tick, { ...times, steps, droppedSteps: 0, totalDroppedSteps, drawCalls: 1 }, [{ ...system, ms }]);
  };
  advance(2, 2, 8, 50);
  advance(2, 0, 0, 50);
  advance(9, 1, 2, 57);
  expect(timings.msOf(system)).toBe(3);
  expect(timings.plots.dropped.map(({ values }) => values[0])).toEqual([0, 7]);
  timings.interrupt();
  advance(20, 1, 3, 99);
  expect(timings.plots.step.map(({ values }) => values[1])).toEqual([4, 2, NaN, 3]);
  expect(timings.plots.dropped.at(-1).values).toEqual([0]);
});
