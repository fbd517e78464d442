// The views of one entity's components and behaviours.
import { stoa_actor, STOA_ERROR_MISSING_COMPONENT } from './native/abi';
import { Misuse } from './native/errors';
import { allocate, bytes, c, getU32, mark, release, reserve, running } from './native/memory';
import type { BehaviourInfo, ColumnInfo, ComponentInfo } from './values';
import { hasParts, storeInPlace, VIEW, viewOf, viewsOf, type Place } from './views';

export interface Handle {
  readonly slot: number;
  readonly generation: number;
  readonly handle: bigint;
}

const cellOf = ({ slot, generation }: Handle, { address }: ColumnInfo) =>
  c.stoa_script_read(running(), slot, generation, address);

/** Room for a number on its way to a column. */
const numberCell = /* @__PURE__ */ reserve(8);

/** Replaces a column's value, or the part of it at `offset`. */
export function writeCell(entity: Handle, column: ColumnInfo, value: unknown, part = column.codec, offset = 0): void {
  const { size, Rows } = column.codec;
  if (Rows && size <= 8 && part === column.codec) {
    part.write(numberCell, value, column.name);
    c.stoa_script_write(running(), entity.slot, entity.generation, column.address, numberCell);
    return;
  }
  const from = mark;
  const copy = allocate(size);
  if (part !== column.codec) {
    const cell = cellOf(entity, column);
    bytes.copyWithin(copy, cell, cell + size);
  }
  part.write(copy + offset, value, column.name);
  c.stoa_script_write(running(), entity.slot, entity.generation, column.address, copy);
  release(from);
}

/** A column's value or, for a struct or an array, a view of it. */
export function readCell(entity: Handle, column: ColumnInfo): unknown {
  if (!hasParts(column.codec)) return column.codec.read(cellOf(entity, column));
  const place: Place = {
    address: () => cellOf(entity, column),
    store: (offset, part, value) => writeCell(entity, column, value, part, offset),
  };
  return viewOf(column.codec, place, 0, column.name);
}

const componentViews = new Map<ComponentInfo, ReturnType<typeof viewsOf<Handle>>>();

export function componentView(entity: Handle, component: ComponentInfo): object {
  let make = componentViews.get(component);
  if (!make) {
    make = viewsOf<Handle>(
      [...component.columns].map(([name, column]) => [
        name,
        {
          get() {
            return readCell(this[VIEW], column);
          },
          set(value) {
            writeCell(this[VIEW], column, value);
          },
        },
      ]),
    );
    componentViews.set(component, make);
  }
  return make(entity);
}

const NO_FIELDS = Object.freeze({});

/** What a pointer of a behaviour's stoa_actor leads to. A crowd has many, so it is one small object. */
class ActorPlace implements Place {
  readonly store = storeInPlace;
  readonly #attachment: Attachment;
  readonly #pointer: number;

  constructor(attachment: Attachment, member: 'options' | 'state') {
    this.#attachment = attachment;
    this.#pointer = stoa_actor.members[member][0];
  }

  address(): number {
    return getU32(this.#attachment.actor() + this.#pointer);
  }
}

/** The options and state of one behaviour on one entity. */
export class Attachment {
  readonly options: object;
  readonly state: object;
  readonly #entity: Handle;
  readonly #behaviour: BehaviourInfo;
  /** Its stoa_actor, while one of its hooks runs. Otherwise that has to be looked for. */
  #actor = 0;

  constructor(entity: Handle, behaviour: BehaviourInfo) {
    this.#entity = entity;
    this.#behaviour = behaviour;
    const { options, state } = behaviour;
    this.options = options ? viewOf(options, new ActorPlace(this, 'options')) : NO_FIELDS;
    this.state = state ? viewOf(state, new ActorPlace(this, 'state')) : NO_FIELDS;
  }

  actor(): number {
    const actor = this.#actor || c.stoa_behaviour_of(running(), this.#entity.handle, this.#behaviour.address);
    if (!actor) throw new Misuse(STOA_ERROR_MISSING_COMPONENT, `The entity has no behaviour ${this.#behaviour.name}`);
    return actor;
  }

  during<Given>(actor: number, hook: (given: Given) => unknown, given: Given): void {
    const outer = this.#actor;
    this.#actor = actor;
    try {
      hook(given);
    } finally {
      this.#actor = outer;
    }
  }
}
