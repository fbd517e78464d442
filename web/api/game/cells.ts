// The views of one entity's components and behaviours.
import type { Codec } from './codec';
import { stoa_actor, STOA_ERROR_MISSING_COMPONENT } from './native/abi';
import { Misuse } from './native/errors';
import { allocate, bytes, c, mark, release, reserve, running } from './native/memory';
import { readMember } from './native/structs';
import type { BehaviourInfo, ColumnInfo, ComponentInfo } from './values';
import { hasParts, plainPlace, VIEW, viewOf, viewsOf, type Place } from './views';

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

/** The options and state of one behaviour on one entity. */
export class Attachment {
  readonly options: object;
  readonly state: object;
  /** Its stoa_actor, while one of its hooks runs. Otherwise that has to be looked for. */
  #actor = 0;

  constructor(entity: Handle, { name, address, options, state }: BehaviourInfo) {
    const view = (codec: Codec | undefined, member: 'options' | 'state') => {
      const place = plainPlace(() => {
        const actor = this.#actor || c.stoa_behaviour_of(running(), entity.handle, address);
        if (!actor) throw new Misuse(STOA_ERROR_MISSING_COMPONENT, `The entity has no behaviour ${name}`);
        return readMember(stoa_actor, actor, member);
      });
      return codec ? viewOf(codec, place) : Object.freeze({});
    };
    this.options = view(options, 'options');
    this.state = view(state, 'state');
  }

  during(actor: number, hook: () => unknown): void {
    const outer = this.#actor;
    this.#actor = actor;
    try {
      hook();
    } finally {
      this.#actor = outer;
    }
  }
}
