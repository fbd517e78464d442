// Highlights the values that differ from those of the snapshot before, while the past is shown.
import type { SnapshotReader } from '../../../protocol/inspect-types';
import type { Panel } from '../../ui/context';
import { isSame } from '../../ui/values/equal';

export interface ChangeAttributes {
  readonly 'data-changed'?: '';
  readonly title?: string;
}

/**
 * Attributes for the element that shows `value`. `read` finds the same value in another snapshot, or gives undefined
 * if it was not there.
 */
export function markChange<Value>(
  { past }: Panel,
  value: Value | undefined,
  read: (reader: SnapshotReader) => Value | undefined,
  format: (value: Value) => string = String,
): ChangeAttributes {
  const before = past.value?.before;
  if (!before) return {};
  const was = read(before);
  if (isSame(was, value)) return {};
  const when = `at tick ${before.tick.toLocaleString('en')}`;
  return { 'data-changed': '', title: was === undefined ? `Not there ${when}` : `Was ${format(was)} ${when}` };
}

/** A member of a struct that may itself be missing. */
export function memberOf(struct: unknown, name: string): unknown {
  return (struct as Record<string, unknown> | null | undefined)?.[name];
}
