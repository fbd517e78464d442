// Objects whose properties read and write the world. They hold no address, so one may be kept for any time.
import type { Codec, Member } from './codec';
import { badValue } from './native/errors';
import { allocate, bytes, mark, release } from './native/memory';

/** Where a value is. */
export interface Place {
  address: () => number;
  /** Replaces the part of it that is at `offset`. */
  store: (offset: number, codec: Codec, value: unknown, what: string) => void;
}

/** The key under which a view knows what it shows. */
export const VIEW = Symbol('View');

interface Accessors<Subject> {
  get(this: { [VIEW]: Subject }): unknown;
  set(this: { [VIEW]: Subject }, value: unknown): void;
}

/**
 * Makes the views of one type. The accessors are a view's own, so that it can be spread and logged, and are the same
 * functions in each, so that all have one hidden class.
 */
export function viewsOf<Subject>(properties: (readonly [string, Accessors<Subject>])[]) {
  const descriptors = properties.map(([name, pair]) => [name, { ...pair, enumerable: true }] as const);
  return (subject: Subject, more?: PropertyDescriptorMap): object => {
    const view = Object.defineProperty({}, VIEW, { value: subject });
    // Several times as fast as defineProperties(), both to make and to use.
    for (const [name, descriptor] of descriptors) Object.defineProperty(view, name, descriptor);
    return Object.preventExtensions(more ? Object.defineProperties(view, more) : view);
  };
}

/** The store() of a value that may be written where it is. */
export function storeInPlace(this: Place, offset: number, codec: Codec, value: unknown, what: string): void {
  if (codec.Rows && codec.size <= 8) {
    codec.write(this.address() + offset, value, what);
    return;
  }
  // Through a copy, since the value may be a view of this very place, or may be refused half way.
  const from = mark;
  const copy = allocate(codec.size);
  codec.write(copy, value, what);
  const to = this.address() + offset;
  bytes.copyWithin(to, copy, copy + codec.size);
  release(from);
}

export const plainPlace = (address: () => number): Place => ({ address, store: storeInPlace });

export const hasParts = (codec: Codec) => codec.members !== undefined || codec.item !== undefined;

interface StructPlace {
  readonly place: Place;
  readonly offset: number;
  parts: unknown[] | undefined;
}

const structViews = new Map<Codec, ReturnType<typeof viewsOf<StructPlace>>>();

function memberAccessors({ offset, codec, path }: Member, index: number): Accessors<StructPlace> {
  return {
    get() {
      const at = this[VIEW];
      if (hasParts(codec)) return ((at.parts ??= [])[index] ??= viewOf(codec, at.place, at.offset + offset, path));
      return codec.read(at.place.address() + at.offset + offset);
    },
    set(value) {
      this[VIEW].place.store(this[VIEW].offset + offset, codec, value, path);
    },
  };
}

function arrayView({ size }: Codec, item: Codec, place: Place, offset: number, what: string): unknown[] {
  const length = size / item.size;
  const parts = new Array<unknown>(length).fill(undefined);
  const indexOf = (key: string | symbol) => (typeof key === 'string' && key !== '' ? Number(key) : NaN);
  const isInside = (index: number) => Number.isInteger(index) && index >= 0 && index < length;
  return new Proxy(parts, {
    get(_, key) {
      const index = indexOf(key);
      if (!isInside(index)) return key === VIEW || (Reflect.get(parts, key) as unknown);
      const at = offset + index * item.size;
      return hasParts(item) ? (parts[index] ??= viewOf(item, place, at, what)) : item.read(place.address() + at);
    },
    set(_, key, value) {
      const index = indexOf(key);
      if (!isInside(index)) throw badValue(`An index of ${what}`, `from 0 to ${length - 1}`, key);
      place.store(offset + index * item.size, item, value, what);
      return true;
    },
    deleteProperty: () => false,
  });
}

/** A view of a struct or an array. */
export function viewOf(codec: Codec, place: Place, offset = 0, what = codec.name, more?: PropertyDescriptorMap) {
  if (codec.item) return arrayView(codec, codec.item, place, offset, what);
  let make = structViews.get(codec);
  if (!make) {
    make = viewsOf((codec.members ?? []).map((member, index) => [member.name, memberAccessors(member, index)]));
    structViews.set(codec, make);
  }
  return make({ place, offset, parts: undefined }, more);
}
