// From JS values to a message's payload, for every form in stoa/kinds.h. A value that does not fit is refused.
import { STOA_MAX_STRING_BYTES } from '../constants';
import { checkEntity, checkFlag, checkKeys } from '../checks';
import { badArgument, classOf, coded, unknownName } from '../errors';
import { decode, sourceOf, type Source } from './decode';
import type { Field, Kind } from './schema';

const MAX_COLOR = 0xffffffff;

let encoder: TextEncoder | undefined;

export function writeUnsigned(data: DataView, address: number, size: number, value: number | bigint): void {
  if (size === 8) data.setBigUint64(address, BigInt(value), true);
  else if (size === 4) data.setUint32(address, Number(value), true);
  else if (size === 2) data.setUint16(address, Number(value), true);
  else data.setUint8(address, Number(value));
}

function integerRange(kind: Kind): readonly [number | bigint, number | bigint] {
  if (kind.range) return kind.range;
  const bits = kind.bits || kind.size * 8;
  if (bits === 64) return kind.form === 'int' ? [-(2n ** 63n), 2n ** 63n - 1n] : [0n, 2n ** 64n - 1n];
  return kind.form === 'int' ? [-(2 ** (bits - 1)), 2 ** (bits - 1) - 1] : [0, 2 ** bits - 1];
}

function toInteger(kind: Kind, value: unknown, path: string): number | bigint {
  const [low, high] = integerRange(kind);
  const wide = kind.size === 8;
  const exact = Number.isSafeInteger(value) || (wide && typeof value === 'bigint');
  const integer = value as number | bigint;
  if (exact && integer >= low && integer <= high) return integer;
  throw badArgument(
    path,
    `${wide ? 'a bigint or a safe' : 'an'} integer from ${String(low)} to ${String(high)}`,
    value,
  );
}

function toFloat(kind: Kind, value: unknown, path: string): number {
  const round = kind.size === 4 ? Math.fround : Number;
  const rounded = typeof value === 'number' ? round(value) : NaN;
  const [low, high] = kind.range ?? [-Infinity, Infinity];
  if (Number.isFinite(rounded) && rounded >= round(low) && rounded <= round(high)) return rounded;
  const wanted = kind.range ? `a number from ${String(low)} to ${String(high)}` : `a finite ${kind.name} number`;
  throw badArgument(path, wanted, value);
}

function toIndex(kind: Kind, value: unknown, path: string): number {
  if (typeof value !== 'string') throw badArgument(path, `the name of a ${kind.name}`, value);
  const index = kind.names.indexOf(value);
  if (index < 0) throw unknownName(`For ${path}, ${kind.name} has nothing`, value, kind.names);
  return index;
}

function toUtf8(value: unknown, path: string): Uint8Array {
  // C would cut the text at a zero, and UTF-8 has no way to spell half a surrogate pair.
  if (typeof value !== 'string' || value.includes('\0') || /\p{Surrogate}/u.test(value)) {
    throw badArgument(path, 'a well-formed string with no zero character', value);
  }
  const text = value.length > STOA_MAX_STRING_BYTES ? null : (encoder ??= new TextEncoder()).encode(`${value}\0`);
  if (text && text.length - 1 <= STOA_MAX_STRING_BYTES) return text;
  throw coded('LIMIT', `${path} is longer than ${String(STOA_MAX_STRING_BYTES)} bytes of UTF-8`);
}

class Payload {
  readonly #heap: Source;
  readonly #value: Source;
  /** Strings and bytes, which follow the value. */
  readonly #tail: Uint8Array[] = [];
  #size: number;
  /** A declared default may be infinite, though a caller's number may not. */
  #anyFloat: boolean;

  constructor(size: number, heap: Source, anyFloat: boolean) {
    this.#anyFloat = anyFloat;
    this.#heap = heap;
    this.#value = sourceOf(new Uint8Array(size));
    this.#size = size;
  }

  finish(): Uint8Array {
    if (this.#tail.length === 0) return this.#value.bytes;
    const whole = new Uint8Array(this.#size);
    let end = 0;
    for (const part of [this.#value.bytes, ...this.#tail]) {
      whole.set(part, end);
      end += part.length;
    }
    return whole;
  }

  write(kind: Kind, address: number, value: unknown, path: string): void {
    const { data } = this.#value;
    const { size, element } = kind;
    switch (kind.form) {
      case 'float': {
        const number = this.#anyFloat && typeof value === 'number' ? value : toFloat(kind, value, path);
        if (size === 8) data.setFloat64(address, number, true);
        else data.setFloat32(address, number, true);
        return;
      }
      case 'nullable':
        if (value === null) return;
        this.write(element, address, value, path);
        data.setUint8(address + element.size, 1);
        return;
      case 'array':
        this.#writeArray(kind, address, value, path);
        return;
      case 'struct':
        checkKeys(
          path,
          value,
          kind.fields.map((field) => field.name),
        );
        for (const field of kind.fields) this.#writeField(field, address, value as Record<string, unknown>, path);
        return;
      case 'bytes':
        if (classOf(value) !== 'Uint8Array') throw badArgument(path, 'a Uint8Array', value);
        writeUnsigned(data, address, element.size, this.#append(value as Uint8Array));
        writeUnsigned(data, address + element.size, element.size, (value as Uint8Array).length);
        return;
      default:
        writeUnsigned(data, address, size, this.#toBits(kind, value, path));
    }
  }

  #toBits(kind: Kind, value: unknown, path: string): number | bigint {
    switch (kind.form) {
      case 'bool':
        return Number(checkFlag(path, value));
      case 'int':
      case 'uint':
        return toInteger(kind, value, path);
      case 'color':
        if (Number.isInteger(value) && (value as number) >= 0 && (value as number) <= MAX_COLOR) return value as number;
        throw badArgument(path, 'a colour, as the number 0xRRGGBBAA', value);
      case 'entity':
        return checkEntity(path, value);
      case 'enum':
      case 'table':
        return toIndex(kind, value, path);
      case 'string':
        return this.#append(toUtf8(value, path));
      default:
        throw coded('BAD_ARGUMENT', `${path} is a ${kind.name}, which only the simulation can write`);
    }
  }

  #writeArray({ element, length }: Kind, address: number, value: unknown, path: string): void {
    const items = value as ArrayLike<unknown>;
    if (!(Array.isArray(value) || ArrayBuffer.isView(value)) || items.length !== length) {
      throw badArgument(path, `an array of ${String(length)}`, value);
    }
    for (let index = 0; index < length; index++) {
      this.write(element, address + index * element.size, items[index], `${path}[${String(index)}]`);
    }
  }

  #writeField(field: Field, struct: number, values: Record<string, unknown>, structPath: string): void {
    const { name, kind, offset, initial } = field;
    const path = structPath ? `${structPath}.${name}` : name;
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (value !== undefined) {
      this.write(kind, struct + offset, value, path);
    } else if (initial) {
      const before = this.#anyFloat;
      this.#anyFloat = true;
      this.write(kind, struct + offset, decode(kind, this.#heap, initial), path);
      this.#anyFloat = before;
    } else if (kind.form !== 'nullable') {
      throw coded('BAD_ARGUMENT', `${path} is missing, and has no default`);
    }
  }

  #append(part: Uint8Array): number {
    this.#tail.push(part);
    this.#size += part.length;
    return this.#size - part.length;
  }
}

/** A payload that holds `value`. `path` names it in errors, and `heap` has the defaults of fields that it leaves out. */
export function encode(kind: Kind, value: unknown, path: string, heap: Source, anyFloat = false): Uint8Array {
  const payload = new Payload(kind.size, heap, anyFloat);
  payload.write(kind, 0, value, path);
  return payload.finish();
}
