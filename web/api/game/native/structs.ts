// C structs as objects, for the calls that are not made for each entity in each step.
import { badValue } from './errors';
import type { Layout, Scalar } from './layout';
import { allocate, data, getU32, getU64, setU32, setU64 } from './memory';

type Members = Readonly<Record<string, readonly [number, Scalar | Layout]>>;
type Given<Struct> = {
  readonly [Key in keyof Struct]?: Struct[Key] extends number | boolean | readonly number[]
    ? Struct[Key]
    : Partial<Struct[Key]>;
};

function store(type: Scalar | Layout, address: number, value: unknown, key: string): void {
  if (typeof type === 'object') {
    writeStruct(type, address, value as object);
  } else if (Array.isArray(value)) {
    value.forEach((item, index) => store(type, address + 4 * index, item, key));
  } else if (type === 'bool') {
    data.setUint8(address, Number(Boolean(value)));
  } else if (typeof value !== 'number' || Number.isNaN(value)) {
    throw badValue(key, 'a number', value);
  } else if (type === 'f32') data.setFloat32(address, value, true);
  else if (type === 'f64') data.setFloat64(address, value, true);
  else if (type === 'u8') data.setUint8(address, value);
  else if (type === 'u16') data.setUint16(address, value, true);
  else (type === 'u32' ? setU32 : setU64)(address, value);
}

function load(type: Scalar | Layout, address: number): unknown {
  if (typeof type === 'object') return readStruct(type, address);
  if (type === 'bool') return data.getUint8(address) !== 0;
  if (type === 'f32') return data.getFloat32(address, true);
  if (type === 'f64') return data.getFloat64(address, true);
  if (type === 'u8') return data.getUint8(address);
  if (type === 'u16') return data.getUint16(address, true);
  return (type === 'u32' ? getU32 : getU64)(address);
}

/** Writes the members that are given. */
export function writeStruct<Struct>(layout: Layout<Struct>, address: number, values: Given<Struct>): number {
  const members = layout.members as Members;
  for (const key in members) {
    const [offset, type] = members[key] as Members[string];
    const value = (values as Record<string, unknown>)[key];
    if (value !== undefined) store(type, address + offset, value, key);
  }
  return address;
}

/** A struct from allocate(), with zero for what is not given. */
export function newStruct<Struct>(layout: Layout<Struct>, values: Given<Struct> = {}): number {
  return writeStruct(layout, allocate(layout.size), values);
}

/** An array of them that ends with a zeroed one. */
export function newStructs<Struct>(layout: Layout<Struct>, items: readonly Given<Struct>[]): number {
  const address = allocate(layout.size * (items.length + 1));
  items.forEach((item, index) => writeStruct(layout, address + index * layout.size, item));
  return address;
}

export function readStruct<Struct>(layout: Layout<Struct>, address: number): Struct {
  const [members, values] = [layout.members as Members, {} as Record<string, unknown>];
  for (const key in members) {
    const [offset, type] = members[key] as Members[string];
    values[key] = load(type, address + offset);
  }
  return values as Struct;
}

export function readMember<Struct, Key extends keyof Struct>(layout: Layout<Struct>, address: number, key: Key) {
  const [offset, type] = layout.members[key];
  return load(type, address + offset) as Struct[Key];
}

/** The struct that a call returns, through the address that it is given. */
export function returned<Struct>(layout: Layout<Struct>, call: (result: number) => void): Struct {
  const result = allocate(layout.size);
  call(result);
  return readStruct(layout, result);
}

/** All that a search finds. It writes up to `capacity` items at `address`, and returns how many there are. */
export function searched<Item>(
  size: number,
  read: (address: number) => Item,
  search: (address: number, capacity: number) => number,
): Item[] {
  let [capacity, count, address] = [0, 32, 0];
  while (count > capacity) {
    capacity = count;
    address = allocate(size * capacity);
    count = search(address, capacity);
  }
  const items = [];
  for (let index = 0; index < count; index++) items.push(read(address + index * size));
  return items;
}
