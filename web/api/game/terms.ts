// Terms: the columns that a system is given, and what it may do with each.
import { infoOf } from './declarations';
import { STOA_PENDING, STOA_READ, STOA_TARGET, STOA_UPDATE } from './native/abi';
import type { Column, ColumnInfo } from './values';

/** A column that a system is given, as an array of the type `Rows`. */
export interface Term<Rows = unknown> {
  /** @internal */
  readonly column: ColumnInfo;
  /** @internal */
  readonly access: number;
  /** @internal */
  readonly optional?: boolean;
  /** Absent at run time. It carries the type. */
  readonly rows?: [Rows];
}

type Mutator = 'copyWithin' | 'fill' | 'reverse' | 'set' | 'sort' | 'subarray' | 'buffer';

/** An array that can't be written. */
export type ReadonlyRows<Rows> = Rows extends readonly (infer Item)[]
  ? readonly Readonly<Item>[]
  : Readonly<Omit<Rows, Mutator>>;

/** The values at the last settle, which are the same whatever order the systems run in. */
export function read<Rows>(column: Column<unknown, Rows>): Term<ReadonlyRows<Rows>> {
  return { column: infoOf(column, 'column'), access: STOA_READ };
}

/** The values with the writes of the systems before this one. */
export function pending<Rows>(column: Column<unknown, Rows>): Term<ReadonlyRows<Rows>> {
  return { column: infoOf(column, 'column'), access: STOA_PENDING };
}

/** The pending values, to change. Not for strings. */
export function update<Rows extends ArrayBufferView | unknown[]>(column: Column<unknown, Rows>): Term<Rows> {
  return { column: infoOf(column, 'column'), access: STOA_UPDATE };
}

/** The settled values of each row's target, by the first relation that the query names. */
export function target<Rows>(column: Column<unknown, Rows>): Term<ReadonlyRows<Rows>> {
  return { column: infoOf(column, 'column'), access: STOA_TARGET };
}

/** A term that does not narrow the selection. Its array is null where the entities lack its component. */
export function optional<Rows>(term: Term<Rows>): Term<Rows | null> {
  return { ...term, optional: true };
}
