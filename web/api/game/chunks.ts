// What a system's body is given. Its arrays are copies, which go back when it returns. So one that is kept reaches no
// page, and none is lost when the memory grows.
import { classOf } from '../../protocol/errors';
import type { Codec } from './codec';
import { INFO, type Declaration } from './declarations';
import { entityAt, type Entity } from './entity';
import type { Hooks } from './hooks';
import {
  STOA_CHUNK_ROWS,
  stoa_chunk,
  STOA_ERROR_LIMIT,
  STOA_OVERWRITE_,
  type stoa_query,
  stoa_script_term,
  STOA_TAKES_ONE,
  stoa_term,
  STOA_UPDATE,
} from './native/abi';
import { badDeclaration, badValue, Misuse } from './native/errors';
import { allocate, c, data, getU32, pointers } from './native/memory';
import { newStructs } from './native/structs';
import { sceneLoadOf, type SceneLoad } from './scene-load';
import type { Term } from './terms';
import { world, type World } from './world';

/** What a system's body gets besides its arrays. */
export interface ChunkBasics {
  /** The length of each array. */
  readonly count: number;
  /** The length of the step, in seconds. */
  readonly dt: number;
  /** The clock of `scene`. */
  readonly time: number;
  /** The load that all these rows are in. */
  readonly scene: SceneLoad;
  /** In a system that takes `changes`, the one that these rows had. */
  readonly change: Declaration<'change'> | undefined;
  /** The entity of a row. It may have been destroyed since the last settle. */
  readonly entity: (row: number) => Entity;
  /** The running game. */
  readonly world: World;
}

/** A system's terms, by the names that its body knows their arrays by. */
export type Terms = Readonly<Record<string, Term>> & { readonly [Name in keyof ChunkBasics]?: never };

/** Up to 4,096 entities of one shape, with an array for each term. It is good until the body returns. */
export type Chunk<Of extends Terms> = ChunkBasics & {
  readonly [Name in keyof Of]: Of[Name] extends Term<infer Rows> ? Rows : never;
};

/** An array for some number of rows, and what brings it and the kernel's copy together, if they are two. */
interface Rows {
  readonly array: unknown;
  readonly load?: () => void;
  readonly store?: () => void;
}

/** A chunk for some number of rows, with what is to be done before the body and after. */
interface Frame {
  readonly chunk: Record<string, unknown> & { count: number; dt: number; time: number; scene: SceneLoad };
  readonly before: ((it: number) => void)[];
  readonly after: (() => void)[];
}

/** The frames that a system keeps. It is prime, since many counts are multiples of a power of two. */
const FRAMES = 61;
const AT = stoa_chunk.members;

function rowsMaker(codec: Codec, address: number, what: string): (count: number) => Rows {
  const { Rows, size } = codec;
  if (!Rows) {
    return (count) => {
      const array = new Array<unknown>(count).fill(null);
      return {
        array,
        load: () => array.forEach((_, row) => (array[row] = codec.read(address + row * size))),
        store: () => array.forEach((value, row) => codec.write(address + row * size, value, what)),
      };
    };
  }
  // The views of a shared memory outlive its growth. Those of any other are emptied.
  if (classOf(data.buffer) === 'SharedArrayBuffer')
    return (count) => ({ array: new Rows(data.buffer, address, count) });
  const own = new ArrayBuffer(size * STOA_CHUNK_ROWS);
  return (count) => {
    const array = new Rows(own, 0, count);
    let view = new Rows(data.buffer, address, count);
    const current = () => (view.length === count ? view : (view = new Rows(data.buffer, address, count)));
    return { array, load: () => array.set(current()), store: () => current().set(array) };
  };
}

/** The members of a stoa_query that run `body` on each chunk. With `inParts`, it may be given less than a whole one. */
export function walking(
  name: string,
  terms: Terms,
  body: (chunk: never) => unknown,
  hooks: Hooks,
  inParts: boolean,
  changes?: readonly Declaration<'change'>[],
) {
  let [entities, count] = [0, 0];
  const entity = (row: number) => {
    if (row >>> 0 === row && row < count) return entityAt(entities + 8 * row);
    throw badValue('A row', count ? `from 0 to ${count - 1}` : "asked for in its system's body", row);
  };
  const basics = {
    count,
    dt: NaN,
    time: NaN,
    scene: undefined as unknown as SceneLoad,
    change: undefined,
    entity,
    world,
  };
  const list = Object.entries(terms as Record<string, Term | undefined>).map(([key, term]) => {
    if (!term?.column) throw badValue(`The term ${key} of ${name}`, 'such as read(Transform.x)', term);
    if (key in basics) throw badDeclaration(`${name} has a term named ${key}, which a chunk has already`);
    const { column, optional } = term;
    // Every row is copied back, so the kernel need not fill the new page first.
    const access = term.access === STOA_UPDATE && !column.codec.packed && !inParts ? STOA_OVERWRITE_ : term.access;
    const rows = allocate(column.codec.size * STOA_CHUNK_ROWS);
    return { key, column, optional, access, rows, make: rowsMaker(column.codec, rows, column.name) };
  });
  const plan = newStructs(
    stoa_script_term,
    list.map(({ rows, column, access }) => ({ rows, kind: column.codec.address, access })),
  );

  function newFrame(): Frame {
    const frame: Frame = { chunk: { ...basics, count }, before: [], after: [] };
    const changeAt = (it: number) => changes?.find((each) => each[INFO].address === getU32(it + AT.change[0]));
    if (changes) frame.before.push((it) => (frame.chunk.change = changeAt(it)));
    list.forEach(({ key, optional, access, make }, index) => {
      const { array, load, store } = make(count);
      const { chunk, before, after } = frame;
      chunk[key] = array;
      if (optional) before.push((it) => (chunk[key] = getU32(getU32(it + AT.columns[0]) + 4 * index) ? array : null));
      if (load) before.push(() => chunk[key] && load());
      if (store && access >= STOA_UPDATE) after.push(() => chunk[key] && store());
    });
    return frame;
  }

  const frames = new Array<Frame | undefined>(FRAMES).fill(undefined);
  function run(_: unknown, it: number): void {
    if (count) throw new Misuse(STOA_ERROR_LIMIT, `The pass ${name} can't run inside itself`);
    c.stoa_script_gather(plan, it);
    count = getU32(it + AT.count[0]);
    entities = getU32(it + AT.entities[0]);
    try {
      let frame = frames[count % FRAMES];
      if (frame?.chunk.count !== count) frames[count % FRAMES] = frame = newFrame();
      const { chunk, before, after } = frame;
      const scene = getU32(it + AT.scene[0]);
      chunk.dt = data.getFloat32(it + AT.dt[0], true);
      chunk.time = data.getFloat64(it + AT.time[0], true);
      if ((chunk.scene as SceneLoad | undefined)?.id !== scene) chunk.scene = sceneLoadOf(scene);
      if (before.length > 0) for (const step of before) step(it);
      try {
        body(chunk as never);
      } finally {
        if (after.length > 0) for (const step of after) step();
      }
    } finally {
      count = 0;
      c.stoa_script_scatter(plan, it);
    }
  }

  return {
    run: hooks.add(STOA_TAKES_ONE, body, run),
    optional: pointers(list.filter((term) => term.optional).map(({ column }) => column.component.address)),
    terms: newStructs(
      stoa_term,
      list.map(({ column, access }) => ({ column: column.address, access, component: column.component.address })),
    ),
  } satisfies Partial<stoa_query>;
}
