// The distribution of a column. The work comes in generators that yield after each slice, so that it can span frames.
import type { Query, SnapshotReader } from '../../../protocol/inspect-types';
import { isNumeric } from '../../ui/values/kinds';
import { columnKind, heldKind, namesOf } from './series';

export const MAX_BINS = 32;
export const SLICE_ROWS = 16384;

type Slice = ArrayLike<unknown>;

export interface Bin {
  /** Both ends are in a bin of integers. Of floats, `to` is in the next one, unless this is the last. */
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

export interface Spread {
  readonly rows: number;
  readonly nulls: number;
  readonly nans: number;
  readonly infinities: number;
  /** These cover the finite values. With none, there are no bins. */
  readonly bins: readonly Bin[];
  readonly min: number;
  readonly mean: number;
  readonly max: number;
}

export interface Tally {
  readonly rows: number;
  readonly nulls: number;
  readonly counts: ReadonlyMap<string, number>;
}

/** The width of a bin, and how many there are. Dividing first keeps the span of the largest floats finite. */
function divide(min: number, max: number, integers: boolean): [width: number, count: number] {
  if (integers) {
    const width = Math.ceil((max - min + 1) / MAX_BINS);
    return [width, Math.min(Math.floor((max - min) / width) + 1, MAX_BINS)];
  }
  const width = max / MAX_BINS - min / MAX_BINS;
  return width / 2 > 0 ? [width, MAX_BINS] : [1, 1];
}

export function* spreadOf(slices: Iterable<Slice>, integers: boolean): Generator<void, Spread> {
  const found = { rows: 0, nulls: 0, nans: 0, infinities: 0, min: Infinity, max: -Infinity };
  const kept: Float64Array[] = [];
  const keepFinite = (slice: Slice) => {
    const finite = new Float64Array(slice.length);
    let count = 0;
    for (let row = 0; row < finite.length; row++) {
      const cell = slice[row];
      const value = Number(cell);
      if (cell === null) found.nulls++;
      else if (Number.isNaN(value)) found.nans++;
      else if (!Number.isFinite(value)) found.infinities++;
      else {
        finite[count++] = value;
        if (value < found.min) found.min = value;
        if (value > found.max) found.max = value;
      }
    }
    found.rows += slice.length;
    kept.push(finite.subarray(0, count));
  };
  for (const slice of slices) {
    keepFinite(slice);
    yield;
  }

  const { min, max } = found;
  const total = found.rows - found.nulls - found.nans - found.infinities;
  if (total === 0) return { ...found, bins: [], mean: NaN };
  const [width, length] = divide(min, max, integers);
  const counts = new Uint32Array(length);
  const count = (values: Float64Array) => {
    let share = 0;
    for (const value of values) {
      const bin = Math.min(Math.floor((value / 2 - min / 2) / (width / 2)), length - 1);
      counts[bin] = (counts[bin] ?? 0) + 1;
      share += value / total;
    }
    return share;
  };
  let mean = 0;
  for (const values of kept) {
    mean += count(values);
    yield;
  }
  const edge = (index: number) => 2 * (min / 2 + index * (width / 2));
  const bins = Array.from(counts, (rows, index) => ({
    from: edge(index),
    to: index === length - 1 ? max : edge(index + 1) - Number(integers),
    count: rows,
  }));
  return { ...found, bins, mean };
}

export function* tallyOf(slices: Iterable<Slice>, names: readonly string[]): Generator<void, Tally> {
  const counts = new Map(names.map((name) => [name, 0]));
  let rows = 0;
  let nulls = 0;
  for (const slice of slices) {
    for (const cell of Array.from(slice) as (string | number | boolean | null)[]) {
      // A copy of a bool column holds 0 and 1, and one of a nullable bool holds false and true.
      const name = typeof cell === 'string' ? cell : (names[Number(cell)] ?? String(cell));
      if (cell === null) nulls++;
      else counts.set(name, (counts.get(name) ?? 0) + 1);
    }
    rows += slice.length;
    yield;
  }
  return { rows, nulls, counts };
}

/** Each slice comes from the snapshot of its own frame. To retain one would take memory that the game may need. */
function* slicesOf(reader: () => SnapshotReader, path: string, query: Query): Generator<Slice> {
  const unsorted = { ...query };
  delete unsorted.sort;
  delete unsorted.descending;
  for (let offset = 0; ; offset += SLICE_ROWS) {
    const { values } = reader().column(path, { ...unsorted, offset, limit: SLICE_ROWS });
    yield values;
    if (values.length < SLICE_ROWS) return;
  }
}

/** Throws if the column has neither numbers nor names. */
export function* scan(reader: () => SnapshotReader, path: string, query: Query): Generator<void, Spread | Tally> {
  const { description } = reader();
  const kind = heldKind(description, columnKind(description, path));
  const names = kind && namesOf(kind);
  const slices = slicesOf(reader, path, query);
  if (names) return yield* tallyOf(slices, names);
  if (kind && isNumeric(kind)) return yield* spreadOf(slices, kind.form !== 'float');
  throw new Error(`${path} is not a column of numbers, flags or names, so it has no histogram.`);
}
