// What is wrong with a level, and where.
import type { z } from 'zod';
import { messageOf } from '../../../protocol/errors';
import { Fault } from '../../../runtime/scenes/fault';
import { parseText, positionOf } from '../../../runtime/scenes/text';

export class LevelFault extends Error {
  /** Outermost first, such as `layer "Things"` and `object 12`. */
  readonly places: string[] = [];
}

/** Does some work, and says where any fault of it lies. */
export function within<Result>(place: string, work: () => Result): Result {
  try {
    return work();
  } catch (thrown) {
    const fault = thrown instanceof LevelFault ? thrown : new LevelFault(messageOf(thrown), { cause: thrown });
    fault.places.unshift(place);
    throw fault;
  }
}

export const named = (what: string, name: string) => `${what} ${JSON.stringify(name)}`;

/** A value as a schema reads it. */
export function parsed<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const { data, error } = schema.safeParse(value);
  const [issue] = error?.issues ?? [];
  if (issue) throw new LevelFault(`${issue.path.join('.') || 'it'} is wrong (${issue.message})`);
  return data as z.output<Schema>;
}

/** As a scene file is read, so a mistake has its line. */
export function parseJson(text: string): unknown {
  try {
    return parseText(text);
  } catch (thrown) {
    if (!(thrown instanceof Fault) || typeof thrown.at !== 'number') throw thrown;
    const { line, column } = positionOf(text, thrown.at);
    const fault = new LevelFault(thrown.message);
    fault.places.push(`line ${line}`, `column ${column}`);
    throw fault;
  }
}
