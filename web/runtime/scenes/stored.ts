// One value, between a file's spelling and the facade's.
import { coded } from '../../protocol/errors';
import type { Description, KindDescription } from '../../protocol/description';
import { catalogueOf, type Catalogue, type Member, type Members } from './catalogue';
import type { Stored, StoredFields } from './document';
import { Fault, inside, objectAt, textAt, unknown, wrongValue, type Place } from './fault';

export const NON_FINITE = ['Infinity', '-Infinity', 'NaN'];
export const COLOR = /^#([0-9a-fA-F]{2}){3,4}$/;
export const WIDE_INTEGER = /^-?[0-9]{1,20}$/;
const UNSTORED_FORMS = ['object', 'scratch', 'bytes', 'pointer'];

/** Whether a file can hold this kind. A struct is stored without those of its fields that can't be. */
function isStorable(description: Description, kind: string): boolean {
  const { form, element = '' } = catalogueOf(description).kind(kind);
  return form === 'array' || form === 'nullable' ? isStorable(description, element) : !UNSTORED_FORMS.includes(form);
}

/** The columns or fields that a file holds. */
export function storedMembers(description: Description, members: Members): Member[] {
  return [...members.values()].filter(({ kind, derived }) => !derived && isStorable(description, kind));
}

export function integerRange({ form, size, bits = 0, min = 0, max = 0 }: KindDescription): readonly [bigint, bigint] {
  if (min < max) return [BigInt(Math.ceil(min)), BigInt(Math.floor(max))];
  const span = 1n << BigInt(bits || size * 8);
  return form === 'int' ? [-span / 2n, span / 2n - 1n] : [0n, span - 1n];
}

/** The number with the fewest digits that rounds to the same f32. */
export function shortestSingle(value: number): number {
  const single = Math.fround(value);
  if (Number.isInteger(single) && Math.abs(single) <= 2 ** 24) return single;
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(single.toPrecision(digits));
    if (Math.fround(short) === single) return short;
  }
  return single;
}

/** Spells a value that game.inspect gave. `refer` spells an entity; without it, every reference is null. */
export function toStored(
  description: Description,
  kind: string,
  value: unknown,
  refer?: (entity: number) => string | null,
): Stored {
  const catalogue = catalogueOf(description);
  const { form, size, element = '' } = catalogue.kind(kind);
  if (!isStorable(description, kind)) throw coded('BAD_ARGUMENT', `A scene file can't hold a ${kind}`);
  if (value === null) return null;
  switch (form) {
    case 'int':
    case 'uint':
      return Number.isSafeInteger(Number(value)) ? Number(value) : (value as bigint).toString();
    case 'float': {
      const number = size === 4 ? shortestSingle(value as number) : (value as number);
      return Number.isFinite(number) ? number : String(number);
    }
    case 'color':
      return `#${(value as number).toString(16).padStart(8, '0').replace(/ff$/, '')}`;
    case 'entity':
      return refer?.(value as number) ?? null;
    case 'nullable':
      return toStored(description, element, value, refer);
    case 'array':
      return Array.from(value as unknown[], (item) => toStored(description, element, item, refer));
    case 'struct':
      return toStoredFields(description, catalogue.fields(kind), value as Record<string, unknown>, refer);
    default:
      return value as Stored;
  }
}

function toStoredFields(
  description: Description,
  members: Members,
  values: Record<string, unknown>,
  refer?: (entity: number) => string | null,
): StoredFields {
  return Object.fromEntries(
    storedMembers(description, members)
      .filter(({ name }) => Object.hasOwn(values, name))
      .map(({ name, kind }) => [name, toStored(description, kind, values[name], refer)]),
  );
}

/** What reading a value needs to know. */
export interface Reading {
  readonly catalogue: Catalogue;
  /** The assets that the file adds to the game's. Without them, any name passes. */
  readonly assets?: ReadonlySet<string>;
  /** Grows by one for each value that is read. */
  count: number;
  resolve(reference: string | null, place: Place | null): unknown;
}

function readInteger(kind: KindDescription, value: unknown, place: Place | null): number | bigint {
  const [low, high] = integerRange(kind);
  const wide = kind.size === 8;
  if (Number.isSafeInteger(value) || (wide && typeof value === 'string' && WIDE_INTEGER.test(value))) {
    const integer = BigInt(value as number | string);
    if (integer >= low && integer <= high) return wide ? integer : Number(integer);
  }
  const range = `an integer from ${String(low)} to ${String(high)}`;
  throw wrongValue(place, wide ? `${range}, in quotes if it is beyond 2^53` : range, value);
}

function readFloat({ size, min = 0, max = 0 }: KindDescription, value: unknown, place: Place | null): number {
  const round = size === 4 ? Math.fround : Number;
  const number = typeof value === 'number' ? round(value) : NaN;
  if (min < max) {
    if (number >= round(min) && number <= round(max)) return number;
    throw wrongValue(place, `a number from ${String(min)} to ${String(max)}`, value);
  }
  if (Number.isFinite(number)) return number;
  if (typeof value === 'string' && NON_FINITE.includes(value)) return Number(value);
  throw wrongValue(place, `a number that fits an f${String(size * 8)}, or "Infinity", "-Infinity" or "NaN"`, value);
}

function readName({ catalogue, assets }: Reading, kind: string, value: unknown, place: Place | null): string {
  if (typeof value !== 'string') throw wrongValue(place, `the name of a value of ${kind}`, value);
  const { names = [] } = catalogue.kind(kind);
  if (kind !== 'asset') {
    if (names.includes(value)) return value;
    throw unknown(place, `${kind} has no value`, value, names);
  }
  if (!assets || assets.has(value)) return value;
  throw unknown(place, 'neither the game nor the file has an asset', value, assets);
}

export function readValue(reading: Reading, name: string, value: unknown, place: Place | null): unknown {
  const kind = reading.catalogue.kind(name);
  const { form, element = '', length = 0 } = kind;
  reading.count++;
  switch (form) {
    case 'bool':
      if (typeof value === 'boolean') return value;
      throw wrongValue(place, 'true or false', value);
    case 'int':
    case 'uint':
      return readInteger(kind, value, place);
    case 'float':
      return readFloat(kind, value, place);
    case 'color':
      if (typeof value === 'string' && COLOR.test(value)) return parseInt(value.slice(1).padEnd(8, 'f'), 16);
      throw wrongValue(place, 'a colour, as "#rrggbb" or "#rrggbbaa"', value);
    case 'entity':
      if (value === null) return reading.resolve(null, place);
      // A path's names may go to the simulation, to be looked for among the children that the game makes.
      if (typeof value === 'string' && value) return reading.resolve(textAt(place, value), place);
      throw wrongValue(place, 'a reference: "#id", a path of names, or null', value);
    case 'string':
      return textAt(place, value);
    case 'enum':
    case 'table':
      return readName(reading, name, value, place);
    case 'nullable':
      return value === null ? null : readValue(reading, element, value, place);
    case 'array':
      if (!Array.isArray(value) || value.length !== length) {
        throw wrongValue(place, `an array of ${String(length)}`, value);
      }
      return Array.from(value, (item, index) => readValue(reading, element, item, inside(place, index)));
    case 'struct':
      return Object.fromEntries(
        readFields(reading, `${name} has no field`, reading.catalogue.fields(name), value, place),
      );
    default:
      throw new Fault(place, `it is a ${name}, which only the simulation can write`);
  }
}

/** `missing` is a phrase such as "Health has no column". */
export function readFields(
  reading: Reading,
  missing: string,
  members: Members,
  values: unknown,
  place: Place | null,
): [string, unknown][] {
  reading.count++;
  return Object.entries(objectAt(place, values)).map(([name, value]) => {
    const [member, here] = [members.get(name), inside(place, name)];
    if (!member) {
      const known = storedMembers(reading.catalogue.description, members).map((each) => each.name);
      throw unknown(here, missing, name, known);
    }
    if (member.derived) throw new Fault(here, 'the game derives this column, so a file does not store it');
    return [name, readValue(reading, member.kind, value, here)];
  });
}
