// What is wrong with a file, and where.
import { STOA_MAX_STRING_BYTES } from '../../protocol/constants';
import { classOf, show } from '../../protocol/errors';

/** The way from the top of a file to one value. Each step points at the one before, so that taking one costs nothing. */
export interface Place {
  readonly within: Place | null;
  readonly key: string | number;
}

export const inside = (within: Place | null, key: string | number): Place => ({ within, key });

export function stepsOf(place: Place | null): (string | number)[] {
  const steps = [];
  for (let step = place; step; step = step.within) steps.push(step.key);
  return steps.reverse();
}

const STEPS_SHOWN = 16;

/** Such as `scenes.Yard.entities[2].prefab`. */
export function pathOf(place: Place | null): string {
  const steps = stepsOf(place).map((key) => {
    if (typeof key === 'number') return `[${String(key)}]`;
    return /^[\p{L}_$][\p{L}\p{M}\p{N}_$]{0,39}$/u.test(key) ? `.${key}` : `[${show(key)}]`;
  });
  if (steps.length > STEPS_SHOWN) steps.splice(STEPS_SHOWN / 2, steps.length - STEPS_SHOWN, '…');
  return steps.join('').replace(/^\./, '');
}

/** Thrown by the checks. readSceneFile() gives it its line and column. */
export class Fault extends Error {
  /** A value's place, or an offset in the text. */
  readonly at: Place | number | null;
  readonly code: 'BAD_SCENE_FILE' | 'LIMIT';

  constructor(at: Place | number | null, cause: string, code: Fault['code'] = 'BAD_SCENE_FILE') {
    super(cause);
    this.at = at;
    this.code = code;
  }
}

export function wrongValue(place: Place | null, wanted: string, value: unknown): Fault {
  return new Fault(place, `it must be ${wanted}, not ${show(value)}`);
}

const LETTERS_COMPARED = 48;
const NAMES_LISTED = 8;
/** More are listed when none is near, since the name is then a guess and no typing slip. */
const NAMES_LISTED_FOR_A_GUESS = 24;

/** Edits between two names, case aside. Swapping two neighbours is one. */
function distance(a: string, b: string): number {
  let [older, old] = [[] as number[], Array.from({ length: b.length + 1 }, (_, at) => at)];
  for (let i = 0; i < a.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < b.length; j++) {
      const swapped = a[i] === b[j - 1] && a[i - 1] === b[j] ? older[j - 1] : undefined;
      const changed = (old[j] ?? 0) - Number(a[i] === b[j]);
      row.push(1 + Math.min(changed, old[j + 1] ?? 0, row[j] ?? 0, swapped ?? Infinity));
    }
    [older, old] = [old, row];
  }
  return old[b.length] ?? 0;
}

/** `missing` is a phrase such as "the game has no prefab". */
export function unknown(place: Place | null, missing: string, name: string, known: Iterable<string>): Fault {
  const fold = (text: string) => text.slice(0, LETTERS_COMPARED).normalize().toLowerCase();
  const [names, wanted] = [[...known], fold(name)];
  let [nearest, least] = ['', Infinity];
  for (const each of names) {
    const folded = fold(each);
    const edits = Math.abs(folded.length - wanted.length) < least ? distance(wanted, folded) : least;
    if (edits < least) [nearest, least] = [each, edits];
  }
  const most = least > wanted.length / 2 ? NAMES_LISTED_FOR_A_GUESS : NAMES_LISTED;
  const all = names.length > 1 && names.length <= most ? `, of ${names.map(show).join(', ')}` : '';
  const alike = nearest.normalize() === name.normalize() ? ', whose accents are other code points: copy it' : '';
  const hint = names.length > 0 ? `the nearest is ${show(nearest)}${alike || all}` : 'there are none';
  return new Fault(place, `${missing} ${show(name)} (${hint})`);
}

export function objectAt(place: Place | null, value: unknown): Record<string, unknown> {
  if (classOf(value) !== 'Object') throw wrongValue(place, 'an object', value);
  return value as Record<string, unknown>;
}

/** An object with no keys but these. `what` is a phrase such as "an entity". */
export function shapeAt(place: Place | null, value: unknown, what: string, keys: readonly string[]) {
  const object = objectAt(place, value);
  for (const key of Object.keys(object)) {
    if (!keys.includes(key)) throw unknown(inside(place, key), `${what} has no key`, key, keys);
  }
  return object;
}

export function listAt(place: Place, value: unknown): readonly unknown[] {
  if (!Array.isArray(value)) throw wrongValue(place, 'an array', value);
  return value;
}

export function textAt(place: Place | null, value: unknown): string {
  if (typeof value !== 'string') throw wrongValue(place, 'a string', value);
  const long = value.length > STOA_MAX_STRING_BYTES;
  if (
    long ||
    (value.length * 3 > STOA_MAX_STRING_BYTES && new TextEncoder().encode(value).length > STOA_MAX_STRING_BYTES)
  ) {
    throw new Fault(place, `it is longer than ${String(STOA_MAX_STRING_BYTES)} bytes of UTF-8`, 'LIMIT');
  }
  // C would cut the text at a zero, and UTF-8 has no way to spell half a surrogate pair.
  if (value.includes('\0') || /\p{Surrogate}/u.test(value)) {
    throw wrongValue(place, 'a well-formed string with no zero character', value);
  }
  return value;
}

export function nameAt(place: Place, value: unknown): string {
  if (value === '') throw new Fault(place, 'a name must not be empty');
  return textAt(place, value);
}
