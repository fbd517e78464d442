// What the authoring API throws.
import { show } from '../../../protocol/errors';
import { STOA_ERROR_BAD_ARGUMENT, STOA_ERROR_BAD_DECLARATION, STOA_ERROR_UNKNOWN_NAME } from './abi';

/** It reaches the page under its code. Any other exception does as SCRIPT_ERROR. */
export class Misuse extends Error {
  readonly code: number;

  constructor(code: number, cause: string) {
    super(cause);
    this.code = code;
  }
}

export function badValue(what: string, wanted: string, value: unknown): Misuse {
  return new Misuse(STOA_ERROR_BAD_ARGUMENT, `${what} must be ${wanted}, not ${show(value)}`);
}

export function badDeclaration(cause: string): Misuse {
  return new Misuse(STOA_ERROR_BAD_DECLARATION, cause);
}

/** `missing` is a phrase such as "Transform has no column". */
export function unknownName(missing: string, name: unknown, known: Iterable<string>): Misuse {
  return new Misuse(STOA_ERROR_UNKNOWN_NAME, `${missing} ${show(name)} (there are ${[...known].join(', ') || 'none'})`);
}

const optionNames = new Map<string, string[]>();

/** Refuses a misspelt option. */
export function checkOptions(owner: string, options: object, known: string): void {
  let names = optionNames.get(known);
  if (!names) optionNames.set(known, (names = known.split(' ')));
  for (const key in options) if (!names.includes(key)) throw unknownName(`${owner} has no option`, key, names);
}

/** The place of a name in a list. */
export function indexOf(what: string, names: readonly string[], name: unknown): number {
  const index = names.indexOf(name as string);
  if (index < 0) throw unknownName(`${what} can't be`, name, names);
  return index;
}
