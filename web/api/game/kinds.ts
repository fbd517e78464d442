// Kinds: the types of columns, state, arguments, channels and events.
import { codecAt, frozen } from './codecs';
import { findInC, INFO, infoOf, type Declaration } from './declarations';
import type { Entity } from './entity';
import { alignUp, declareKind, declareStruct, encoded } from './fields';
import {
  STOA_FORM_ARRAY,
  STOA_FORM_ENUM,
  STOA_FORM_NULLABLE,
  STOA_FORM_STRING,
  STOA_FORM_TABLE,
  stoa_kind,
  STOA_SORT_KIND,
} from './native/abi';
import { badValue } from './native/errors';
import { allocate, pointers, text, texts } from './native/memory';
import { readMember } from './native/structs';
import type { Field, Fields, Input, Inputs, Values } from './values';

/** A type of value. Calling it gives a field a default: `{ lives: i32(3) }`. */
export interface Kind<Value = unknown, Rows = Value[]> extends Field<Value, Rows> {
  /** A field of this kind, with a default. */
  (initial: Input<Value>): Field<Value, Rows>;
}

declare const COLOR: unique symbol;
/** `'#f80'`, `'#ff8800'` or `'#ff880080'`, or what rgba() gives. Reading one gives the number 0xRRGGBBAA. */
export type Color = `#${string}` | (number & { readonly [COLOR]: true });

/** A kind whose values are names. A system's array has their `codes`. */
export type Enumeration<Name extends string> = Kind<Name, Uint8Array> & {
  readonly codes: Readonly<Record<Name, number>>;
};

/** A kind whose values are objects. */
export type Struct<Of extends Fields> = Kind<Values<Of>>;

/** A kind whose values are the names of its `rows`. A system's array has their `codes`. */
export type Table<Name extends string, Of extends Fields> = Kind<Name, Uint16Array> & {
  readonly codes: Readonly<Record<Name, number>>;
  readonly rows: Readonly<Record<Name, Readonly<Values<Of>>>>;
};

type KindInfo = Field[typeof INFO];

function kindOf<Value, Rows>(info: KindInfo): Kind<Value, Rows> {
  const withDefault = (initial: unknown) => ({ [INFO]: { ...info, initial } });
  return Object.assign(withDefault, { [INFO]: info }) as Kind<Value, Rows>;
}

function builtIn<Value, Rows = Value[]>(name: string): Kind<Value, Rows> {
  const address = findInC(STOA_SORT_KIND, name);
  return kindOf({ sort: 'kind', name, address, codec: codecAt(address) });
}

/** True or false, in one bit. A system's array has 0 or 1. */
export const bool = /* @__PURE__ */ builtIn<boolean, Uint8Array>('bool');
/** 0 or 1. */
export const u1 = /* @__PURE__ */ builtIn<number, Uint8Array>('u1');
/** From 0 to 3. */
export const u2 = /* @__PURE__ */ builtIn<number, Uint8Array>('u2');
/** From 0 to 15. */
export const u4 = /* @__PURE__ */ builtIn<number, Uint8Array>('u4');
/** From 0 to 255. */
export const u8 = /* @__PURE__ */ builtIn<number, Uint8Array>('u8');
/** From 0 to 65,535. */
export const u16 = /* @__PURE__ */ builtIn<number, Uint16Array>('u16');
/** From 0 to 4,294,967,295. */
export const u32 = /* @__PURE__ */ builtIn<number, Uint32Array>('u32');
/** An unsigned bigint of 64 bits. */
export const u64 = /* @__PURE__ */ builtIn<bigint, BigUint64Array>('u64');
/** -1 or 0. */
export const i1 = /* @__PURE__ */ builtIn<number, Int8Array>('i1');
/** From -2 to 1. */
export const i2 = /* @__PURE__ */ builtIn<number, Int8Array>('i2');
/** From -8 to 7. */
export const i4 = /* @__PURE__ */ builtIn<number, Int8Array>('i4');
/** From -128 to 127. */
export const i8 = /* @__PURE__ */ builtIn<number, Int8Array>('i8');
/** From -32,768 to 32,767. */
export const i16 = /* @__PURE__ */ builtIn<number, Int16Array>('i16');
/** A whole number of 32 bits, with a sign. */
export const i32 = /* @__PURE__ */ builtIn<number, Int32Array>('i32');
/** A bigint of 64 bits, with a sign. */
export const i64 = /* @__PURE__ */ builtIn<bigint, BigInt64Array>('i64');
/** A number with seven digits of precision. */
export const f32 = /* @__PURE__ */ builtIn<number, Float32Array>('f32');
/** Any number. */
export const f64 = /* @__PURE__ */ builtIn<number, Float64Array>('f64');
/** An entity, or null. A system's array has its `id`, or 0. */
export const entity = /* @__PURE__ */ builtIn<Entity | null, Float64Array>('entity');
/** A colour. A system's array has 0xRRGGBBAA. */
export const color = /* @__PURE__ */ builtIn<Color, Uint32Array>('color');
/** Text. A system can read it, but only an entity object writes it. */
export const string = /* @__PURE__ */ builtIn<string, readonly string[]>('string');
/** Bytes, for commands and events only. */
export const bytes = /* @__PURE__ */ builtIn<Uint8Array, never>('bytes');
/** An asset or its name, or 'none'. Reading one gives the name. */
export const asset = /* @__PURE__ */ builtIn<Declaration<'asset'> | string, Uint16Array>('asset');

/** A colour from red, green, blue and opacity, each kept between 0 and 1. */
export function rgba(red: number, green: number, blue: number, opacity = 1): Color & number {
  const byte = (part: number) => (part > 0 ? (part < 1 ? (part * 255 + 0.5) | 0 : 255) : 0);
  return (((byte(red) << 24) | (byte(green) << 16) | (byte(blue) << 8) | byte(opacity)) >>> 0) as Color & number;
}

const codesOf = <Name extends string>(names: readonly Name[]) =>
  Object.freeze(Object.fromEntries(names.map((name, code) => [name, code]))) as Record<Name, number>;

/** Declares a choice among up to 256 names, stored in the fewest bits. The first is the default. */
export function enumeration<const Name extends string>(name: string, names: readonly Name[]): Enumeration<Name> {
  const bits = [1, 2, 4].find((each) => names.length <= 1 << each);
  const info = declareKind(name, { form: STOA_FORM_ENUM, size: 1, bits, names: texts(names) });
  return Object.assign(kindOf<Name, Uint8Array>(info), { codes: codesOf(names) });
}

/** Declares a number that is kept in a range: `range('Percent', u8, 0, 100)`. Its default is `low`. */
export function range<Rows>(name: string, of: Kind<number, Rows>, low: number, high: number): Kind<number, Rows> {
  const { codec } = infoOf(of, 'kind');
  if (!(low < high)) throw badValue(`The end of ${name}`, `above ${low}`, high);
  const form = readMember(stoa_kind, codec.address, 'form');
  return kindOf(declareKind(name, { form, size: codec.size, min: low, max: high, initial: encoded(codec, low, name) }));
}

/** Declares a value that has members: `struct('Stats', { speed: f32, armour: u8 })`. */
export function struct<Of extends Fields>(name: string, fields: Of): Struct<Of> {
  return kindOf(declareStruct(name, fields));
}

/** Arrays and nullables are named after their parts, so asking twice gives one kind. */
const derived = new Map<string, KindInfo>();

function derive(name: string, members: Partial<stoa_kind>): KindInfo {
  const info = derived.get(name) ?? declareKind(name, members);
  derived.set(name, info);
  return info;
}

/** An array of a fixed length: `array(f32, 4)`. */
export function array<Item>(of: Kind<Item, unknown>, length: number): Kind<Item[]> {
  const { name, address, size } = infoOf(of, 'kind').codec;
  if (!Number.isInteger(length) || length < 1) throw badValue("An array's length", 'a whole number above 0', length);
  return kindOf(derive(`${name}x${length}`, { form: STOA_FORM_ARRAY, size: size * length, element: address, length }));
}

/** A value that may be null, as it is by default: `nullable(f32)`. */
export function nullable<Value>(of: Kind<Value, unknown>): Kind<Readonly<Value> | null> {
  const { name, address, size, alignment } = infoOf(of, 'kind').codec;
  return kindOf(
    derive(`${name}OrNull`, { form: STOA_FORM_NULLABLE, size: alignUp(size + 1, alignment), element: address }),
  );
}

/** Declares a choice among named rows: `table('Weapon', { damage: i32 }, { sword: { damage: 3 }, bow: {} })`. */
export function table<Of extends Fields, Name extends string>(
  name: string,
  fields: Of,
  rows: Readonly<Record<Name, Inputs<NoInfer<Of>>>>,
): Table<Name, Of> {
  const { codec } = declareStruct(`${name}Row`, fields);
  const names = Object.keys(rows) as Name[];
  const first = allocate(codec.size * names.length);
  const whole = names.map((row, index) => {
    codec.write(first + index * codec.size, rows[row], `${name}.${row}`);
    return [row, codec.read(first + index * codec.size)];
  });
  const members = { form: STOA_FORM_TABLE, size: 2, element: codec.address, names: texts(names), rows: first };
  return Object.assign(kindOf<Name, Uint16Array>(declareKind(name, members)), {
    codes: codesOf(names),
    rows: frozen(Object.fromEntries(whole) as Table<Name, Of>['rows']),
  });
}

/** What json() gives back: a copy that can't be changed. */
export type Frozen<Value> = { readonly [Key in keyof Value]: Frozen<Value[Key]> };

function plainData(this: Record<string, unknown>, key: string, value: unknown): unknown {
  const given = this[key];
  const isData =
    typeof given === 'object'
      ? given === null || Array.isArray(given) || given.constructor === Object
      : Number.isFinite(given) || typeof given === 'string' || typeof given === 'boolean' || given === undefined;
  if (!isData) throw badValue(`In a json() value, ${key || 'the whole'}`, 'plain data', given);
  return value;
}

/**
 * Declares data of any shape and size up to 64 KiB, such as a list that grows: `json<string[]>('Items', [])`. It is
 * stored as text. Reading gives a frozen copy, so replace it to change it.
 */
export function json<Value>(name: string, initial: Value): Kind<Frozen<Value>, readonly Frozen<Value>[]> {
  const members = { form: STOA_FORM_STRING, size: 4, initial: pointers([text(JSON.stringify(initial, plainData))]) };
  const info = declareKind(name, members);
  const { read, write } = info.codec;
  // A loop by index reads one text again and again.
  let last: { source: unknown; value: unknown } | undefined;
  info.codec.read = (at) => {
    const source = read(at) as string;
    if (last?.source !== source) last = { source, value: frozen(JSON.parse(source) as unknown) };
    return last.value;
  };
  info.codec.write = (at, value, what) => write(at, JSON.stringify(value, plainData), what);
  return kindOf(info);
}
