import { stoa_vec2 } from './abi';
import { badValue } from './errors';
import { scoped } from './memory';
import { newStruct, returned } from './structs';

/** A stoa_vec2, from allocate(). */
export function point(given: stoa_vec2): number {
  const { x, y } = Object(given) as Partial<stoa_vec2>;
  if (x === undefined || y === undefined) throw badValue('A point', 'an object with an x and a y', given);
  return newStruct(stoa_vec2, { x, y });
}

/** The stoa_vec2 that a call returns. */
export function pointFrom(call: (result: number, world: number) => void): stoa_vec2 {
  return scoped((world) => returned(stoa_vec2, (result) => call(result, world)));
}
