// Makes the codec of a kind from its descriptor, whichever language wrote that.
import type { Codec, Member, RowsConstructor } from './codec';
import { INFO, type Declaration } from './declarations';
import { Entity, entityOrNull } from './entity';
import {
  stoa_field,
  STOA_FORM_ARRAY,
  STOA_FORM_BOOL,
  STOA_FORM_BYTES,
  STOA_FORM_COLOR,
  STOA_FORM_ENTITY,
  STOA_FORM_ENUM,
  STOA_FORM_FLOAT,
  STOA_FORM_INT,
  STOA_FORM_NULLABLE,
  STOA_FORM_STRING,
  STOA_FORM_STRUCT,
  STOA_FORM_TABLE,
  STOA_FORM_UINT,
  stoa_kind,
} from './native/abi';
import { badDeclaration, badValue, indexOf, unknownName } from './native/errors';
import {
  allocate,
  bytes,
  c,
  data,
  getU32,
  getU64,
  itemsAt,
  setU32,
  setU64,
  started,
  text,
  textAt,
} from './native/memory';
import { readStruct } from './native/structs';

type Access = Pick<Codec, 'read' | 'write'> & Partial<Codec>;
type Kind = stoa_kind & { readonly address: number; readonly title: string };

const rows = (constructor: unknown) => constructor as RowsConstructor;
const namesOf = ({ names }: Kind) => itemsAt(names).map((name) => textAt(getU32(name)));

function float({ size, min, max }: Kind): Access {
  const [low, high] = min < max ? [min, max] : [-Infinity, Infinity];
  const check = (value: unknown, what: string) => {
    if (typeof value === 'number' && value >= low && value <= high) return value;
    throw badValue(what, min < max ? `a number from ${min} to ${max}` : 'a number', value);
  };
  return size === 4
    ? {
        Rows: rows(Float32Array),
        read: (at) => data.getFloat32(at, true),
        write: (at, value, what) => data.setFloat32(at, check(value, what), true),
      }
    : {
        Rows: rows(Float64Array),
        read: (at) => data.getFloat64(at, true),
        write: (at, value, what) => data.setFloat64(at, check(value, what), true),
      };
}

function integer({ form, size, bits, min, max }: Kind): Access {
  const signed = form === STOA_FORM_INT;
  const count = 1n << BigInt(bits || 8 * size);
  const whole = signed ? [-count / 2n, count / 2n - 1n] : [0n, count - 1n];
  const [low = 0, high = 0] = min < max ? [min, max] : size < 8 ? whole.map(Number) : whole;
  const arrays = signed
    ? [Int8Array, Int16Array, Int32Array, BigInt64Array]
    : [Uint8Array, Uint16Array, Uint32Array, BigUint64Array];
  return {
    Rows: rows(arrays[31 - Math.clz32(size)]),
    read(at) {
      if (size === 4) return signed ? data.getInt32(at, true) : getU32(at);
      if (size === 1) return signed ? data.getInt8(at) : data.getUint8(at);
      if (size === 2) return signed ? data.getInt16(at, true) : data.getUint16(at, true);
      return signed ? data.getBigInt64(at, true) : data.getBigUint64(at, true);
    },
    write(at, given, what) {
      const value = given as number;
      if (!((Number.isInteger(value) || (size === 8 && typeof value === 'bigint')) && value >= low && value <= high)) {
        throw badValue(what, `a whole number from ${String(low)} to ${String(high)}`, value);
      }
      if (size === 4) setU32(at, value);
      else if (size === 1) data.setUint8(at, value);
      else if (size === 2) data.setUint16(at, value, true);
      else data.setBigUint64(at, BigInt(value), true);
    },
  };
}

/** A colour as 0xRRGGBBAA. */
export function colorBits(value: unknown, what: string): number {
  if (typeof value === 'number' && value >>> 0 === value) return value;
  if (typeof value !== 'string' || !/^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.test(value)) {
    throw badValue(what, 'a colour such as "#ff8800", or one from rgba()', value);
  }
  const digits = value.length < 6 ? value.replace(/\w/g, '$&$&') : value;
  return parseInt(digits.slice(1).padEnd(8, 'f'), 16);
}

function rowNames({ address }: Kind): string[] {
  const names = [];
  for (let name; (name = textAt(c.stoa_script_row_name(started, address, names.length)));) names.push(name);
  return names;
}

function table(kind: Kind): Access {
  const first = namesOf(kind);
  return {
    Rows: rows(Uint16Array),
    read: (at) => textAt(c.stoa_script_row_name(started, kind.address, data.getUint16(at, true))),
    write(at, value, what) {
      // An asset or a timeline stands for the row of its name.
      const name = (Object(value) as Partial<Declaration>)[INFO]?.name ?? (value as string);
      let row = first.indexOf(name);
      if (row < 0 && !started) throw badDeclaration(`${what} can have that value only once the game runs`);
      if (row < 0) row = c.stoa_table_find(started, kind.address, text(name, what));
      if (row < 0) throw unknownName(`${what} can't be`, name, started ? rowNames(kind) : first);
      data.setUint16(at, row, true);
    },
  };
}

function nullable(element: Codec): Access {
  return {
    alignment: element.alignment,
    shape: `${element.shape}?`,
    // A write to a part of a copy would be lost.
    read: (at) => (data.getUint8(at + element.size) ? frozen(element.read(at)) : null),
    write(at, value, what) {
      if (value === null) bytes.fill(0, at, at + element.size);
      else element.write(at, value, what);
      data.setUint8(at + element.size, Number(value !== null));
    },
  };
}

function array(item: Codec, length: number): Access {
  return {
    item,
    alignment: item.alignment,
    shape: `${item.shape}[${length}]`,
    read: (at) => Array.from({ length }, (_, index) => item.read(at + index * item.size)),
    write(at, value, what) {
      const items = value as ArrayLike<unknown> | null | undefined;
      if (items?.length !== length) throw badValue(what, `an array of ${length}`, value);
      for (let index = 0; index < length; index++) item.write(at + index * item.size, items[index], what);
    },
  };
}

function struct({ address, title, fields }: Kind): Access {
  const members = membersAt(title, fields);
  const byName = new Map(members.map((member) => [member.name, member]));
  return {
    members,
    alignment: Math.max(1, ...members.map(({ codec }) => codec.alignment)),
    shape: shapeOf(members),
    read(at) {
      const values: Record<string, unknown> = {};
      for (const { name, codec, offset } of members) values[name] = codec.read(at + offset);
      return values;
    },
    write(at, value, what) {
      if (typeof value !== 'object' || value === null) throw badValue(what, 'an object', value);
      c.stoa_fill_default(address, at);
      for (const key in value) {
        const [member, given] = [byName.get(key), (value as Record<string, unknown>)[key]];
        if (!member) throw unknownName(`${title} has no member`, key, byName.keys());
        if (given !== undefined) member.codec.write(at + member.offset, given, member.path);
      }
    },
  };
}

function accessOf(kind: Kind): Access {
  switch (kind.form) {
    case STOA_FORM_FLOAT:
      return float(kind);
    case STOA_FORM_INT:
    case STOA_FORM_UINT:
      return integer(kind);
    case STOA_FORM_BOOL:
      return {
        Rows: rows(Uint8Array),
        read: (at) => data.getUint8(at) !== 0,
        write(at, value, what) {
          if (typeof value !== 'boolean') throw badValue(what, 'true or false', value);
          data.setUint8(at, Number(value));
        },
      };
    case STOA_FORM_COLOR:
      return { Rows: rows(Uint32Array), read: getU32, write: (at, value, what) => setU32(at, colorBits(value, what)) };
    case STOA_FORM_ENTITY:
      return {
        Rows: rows(Float64Array),
        read: (at) => entityOrNull(getU64(at)),
        write(at, value, what) {
          if (value !== null && !(value instanceof Entity)) throw badValue(what, 'an entity or null', value);
          setU64(at, value?.id ?? 0);
        },
      };
    case STOA_FORM_STRING:
      return {
        read: (at) => textAt(getU32(at)),
        write(at, value, what) {
          const copy = text((value ?? null) as string, what);
          setU32(at, started ? c.stoa_intern(started, copy) : copy);
        },
      };
    case STOA_FORM_BYTES:
      return {
        alignment: 4,
        read: (at) => bytes.slice(getU32(at), getU32(at) + getU32(at + 4)),
        write(at, value, what) {
          if (!(value instanceof Uint8Array)) throw badValue(what, 'a Uint8Array', value);
          const copy = allocate(value.length);
          bytes.set(value, copy);
          setU32(at, copy);
          setU32(at + 4, value.length);
        },
      };
    case STOA_FORM_ENUM: {
      const names = namesOf(kind);
      return {
        Rows: rows(Uint8Array),
        shape: names.join('|'),
        read: (at) => names[data.getUint8(at)],
        write: (at, value, what) => data.setUint8(at, indexOf(what, names, value)),
      };
    }
    case STOA_FORM_TABLE:
      return table(kind);
    case STOA_FORM_NULLABLE:
      return nullable(codecAt(kind.element));
    case STOA_FORM_ARRAY:
      return array(codecAt(kind.element), kind.length);
    case STOA_FORM_STRUCT:
      return struct(kind);
    default:
      throw badDeclaration(`Only C can use a ${kind.title}`);
  }
}

/** Freezes a value that was read, and all that is in it. */
export function frozen<Value>(value: Value): Value {
  const isPlain = Array.isArray(value) || (value as object | null | undefined)?.constructor === Object;
  if (isPlain) Object.values(Object.freeze(value) as object).forEach(frozen);
  return value;
}

export const shapeOf = (members: readonly Pick<Member, 'name' | 'codec'>[]) =>
  `{ ${members.map(({ name, codec }) => `${name}: ${codec.shape}`).join(', ')} }`;

/** The members of a struct or the columns of a component, from a list of stoa_field. */
export function membersAt(owner: string, fields: number): Member[] {
  return itemsAt(fields, stoa_field.size).map((address) => {
    const field = readStruct(stoa_field, address);
    const name = textAt(field.name);
    return { name, path: `${owner}.${name}`, address, offset: field.offset, codec: codecAt(field.kind) };
  });
}

const codecs = new Map<number, Codec>();

export function codecAt(address: number): Codec {
  let codec = codecs.get(address);
  if (codec) return codec;
  const kind = readStruct(stoa_kind, address);
  const { size, bits } = kind;
  const name = textAt(kind.name);
  const access = accessOf({ ...kind, address, title: name });
  const { members, item, Rows, alignment = size, shape = name, read, write } = access;
  codec = { address, name, size, alignment, packed: bits > 0, shape, members, item, Rows, read, write };
  codecs.set(address, codec);
  return codec;
}
