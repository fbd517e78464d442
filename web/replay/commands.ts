// A file names the commands that it uses, so that it outlives a change to any other.
import type { Kind, Schema } from '../facade/codec/schema';
import type { CommandDescription } from '../sim/description';

export interface CommandEntry {
  readonly name: string;
  /** How its arguments lie in a payload. */
  readonly layout: string;
}

/** Kinds' own names, ranges and defaults are left out: the simulation checks each value as it does a live one. */
function layoutOf(kind: Kind): string {
  if (kind.form === 'array') return `${layoutOf(kind.element)}[${String(kind.length)}]`;
  if (kind.form === 'nullable') return `${layoutOf(kind.element)}?`;
  if (kind.form !== 'struct') return `${kind.form}${String(kind.size * 8)}`;
  return `{${kind.fields.map((field) => `${field.name}: ${layoutOf(field.kind)}`).join(', ')}}`;
}

export function entryOf(schema: Schema, { name, args }: CommandDescription): CommandEntry {
  return { name, layout: args === null ? '{}' : layoutOf(schema.kind(args)) };
}
