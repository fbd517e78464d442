// Renumbers a recorded plan for the build that plays it. native/runtime/scenes/plans.h has the grammar.
import { readUnsigned, sourceOf } from '../../protocol/codec/decode';
import { at, type Kind } from '../../protocol/codec/schema';
import {
  STOA_EXISTING_BY_NAME,
  STOA_EXISTING_BY_PLACE,
  STOA_FROM_PREFAB,
  STOA_SPAWNED_FROM_PREFAB,
} from '../../protocol/constants';
import { PlanWriter } from '../scenes/plan-writer';
import { MismatchError, type Dictionary, type Member } from './dictionary';
import { quote } from './file';

class Renumbering {
  readonly out = new PlanWriter();
  readonly #dictionary: Dictionary;
  readonly #plan: Uint8Array;
  #at = 0;

  constructor(dictionary: Dictionary, plan: Uint8Array) {
    this.#dictionary = dictionary;
    this.#plan = plan;
    this.#copyNumber();
    for (let nodes = this.#copyNumber(); nodes > 0; nodes--) this.#node();
    this.#options('systems');
    // Its clock.
    if (plan[this.#at] === 1) for (let part = 0; part < 2; part++) this.#copyNumber();
    if (plan[this.#at] === 2) this.#pairs();
    if (this.#at < plan.length) throw new RangeError('A plan goes on past its end.');
  }

  #take(size: number): Uint8Array {
    if (size > this.#plan.length - this.#at) throw new RangeError('A plan is cut short.');
    return this.#plan.subarray(this.#at, (this.#at += size));
  }

  #number(): number {
    for (let number = 0, scale = 1; scale < 2 ** 32; scale *= 128) {
      const byte = at(this.#plan, this.#at++);
      number += (byte & 127) * scale;
      if (byte < 128) return number;
    }
    throw new RangeError('A plan has a number that is too long.');
  }

  #copyNumber(): number {
    const number = this.#number();
    this.out.number(number);
    return number;
  }

  #copyText(): void {
    this.out.append(this.#take(this.#copyNumber() + 1));
  }

  #declaration(list: 'components' | 'behaviours' | 'systems') {
    const match = this.#dictionary.match(list, this.#number());
    this.out.number(match.index);
    return match;
  }

  #node(): void {
    const { from, to } = this.#dictionary;
    this.#copyNumber();
    const origin = this.#copyNumber();
    if (origin === STOA_FROM_PREFAB || origin === STOA_SPAWNED_FROM_PREFAB) this.#declaration('components');
    if (origin === STOA_EXISTING_BY_NAME) this.#copyText();
    if (origin === STOA_EXISTING_BY_PLACE) this.#copyNumber();
    this.#copyText();
    this.#copyNumber();
    for (let left = this.#copyNumber(); left > 0; left--) {
      const { name } = this.#declaration('components');
      this.#members(from.columnsOf(name), to.columnsOf(name), name);
    }
    this.#options('behaviours');
  }

  #pairs(): void {
    const { from, to } = this.#dictionary;
    this.#copyNumber();
    for (let left = this.#copyNumber(); left > 0; left--) {
      this.#copyNumber();
      const { name } = this.#declaration('components');
      this.#copyNumber();
      this.#members(from.columnsOf(name), to.columnsOf(name), name);
    }
  }

  #options(list: 'behaviours' | 'systems'): void {
    for (let left = this.#copyNumber(); left > 0; left--) {
      const { name, from, to } = this.#declaration(list);
      if (this.#copyNumber() > 0) this.#members(from?.fields ?? [], to?.fields ?? [], name);
    }
  }

  #members(from: readonly Member[], to: readonly Member[], owner: string): void {
    for (let left = this.#copyNumber(); left > 0; left--) {
      const { name, kind } = at(from, this.#number());
      const place = this.#dictionary.place(to, `${owner} field`, name);
      this.out.number(place);
      this.#value(kind, at(to, place).kind, name);
    }
  }

  #value(from: Kind, to: Kind, name: string): void {
    const { form, size } = from;
    const changed = () =>
      new MismatchError(`has a scene file in which ${quote(name)} is not the ${to.name} that it is now`);
    if (form !== to.form) throw changed();
    if (form === 'struct') {
      this.#members(from.fields, to.fields, to.name);
    } else if (form === 'array' || form === 'nullable') {
      const count = this.#copyNumber();
      if (count > Math.max(to.length, 1)) throw changed();
      for (let index = 0; index < count; index++) this.#value(from.element, to.element, name);
    } else if (form === 'entity') {
      this.#copyNumber();
    } else if (form === 'string') {
      this.#copyText();
    } else if (form === 'enum' || form === 'table') {
      const choice = at(from.names, readUnsigned(sourceOf(this.#take(size)).data, 0, size));
      this.out.integer(to.size, this.#dictionary.place(to.names, to.name, choice));
    } else {
      if (size !== to.size) throw changed();
      this.out.append(this.#take(size));
    }
  }
}

/** Throws a RangeError if the plan is damaged. */
export function translatePlan(dictionary: Dictionary, plan: Uint8Array): Uint8Array {
  return new Renumbering(dictionary, plan).out.bytes;
}
