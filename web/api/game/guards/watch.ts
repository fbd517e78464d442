// Finds state that is outside the world, which no checkpoint or save would hold. The bundler has each variable of a
// module or a closure registered here. What they hold when the game starts is noted, and compared now and then.
import { INFO } from '../declarations';
import { Entity } from '../entity';
import { STOA_CALL_WATCH, STOA_ERROR_HIDDEN_STATE } from '../native/abi';
import { callbacks } from '../native/callbacks';
import { c, running, text } from '../native/memory';
import { VIEW } from '../views';
import { World, world } from '../world';

interface Variable {
  readonly name: string;
  readonly place: string;
  readonly read: () => unknown;
}

/** One value or one object's own contents, as they were. */
interface Note {
  readonly variable: Variable;
  readonly path: string;
  /** About how many values it compares. */
  readonly cost: number;
  readonly changed: () => boolean;
}

/** The values that are compared at one time, and the steps until the next. */
const BUDGET = 2048;
const REST = 16;
/** A function that is called for each row of a table need not have its variables registered each time. */
const MOST_AT_ONE_PLACE = 16;

const variables = new Map<string, Variable[]>();
const exempt = new WeakSet();

export function watch(name: string, place: string, read: () => unknown): void {
  const same = variables.get(name + place) ?? [];
  if (same.length < MOST_AT_ONE_PLACE) variables.set(name + place, [...same, { name, place, read }]);
}

/** Lets an object at the top level be changed: a buffer or a cache, whose contents decide nothing in a later call. */
export function scratch<Value extends object>(value: Value): Value {
  exempt.add(value);
  return value;
}

function listNote(list: ArrayLike<unknown>): [values: unknown[], changed: () => boolean] {
  const was = (list as unknown[]).slice();
  return [
    Array.isArray(list) ? was : [],
    () => {
      let same = list.length === was.length;
      for (let index = 0; same && index < was.length; index++) same = Object.is(list[index], was[index]);
      return !same;
    },
  ];
}

function collectionNote(collection: Map<unknown, unknown>): [values: unknown[], changed: () => boolean] {
  const was = [...collection.entries()].flat();
  let [at, same] = [0, true];
  const compare = (value: unknown, key: unknown) => (same &&= Object.is(key, was[at++]) && Object.is(value, was[at++]));
  return [
    was,
    () => {
      at = 0;
      collection.forEach(compare);
      return !same || 2 * collection.size !== was.length;
    },
  ];
}

function keyCount(object: object): number {
  let count = 0;
  for (const key in object) count += Number(typeof key === 'string');
  return count;
}

function objectNote(object: Record<string, unknown>, keys: string[]): [values: unknown[], changed: () => boolean] {
  const [was, count] = [keys.map((key) => object[key]), keyCount(object)];
  const differs = (key: string, index: number) => !Object.is(object[key], was[index]);
  return [was, () => keys.some(differs) || keyCount(object) !== count];
}

function takeNotes(): Note[] {
  const notes: Note[] = [];
  const due = new Map<unknown, { variable: Variable; path: string }>();
  const follow = (value: unknown, variable: Variable, path: string) => {
    if (Object(value) === value && !due.has(value)) due.set(value, { variable, path });
  };
  for (const variable of [...variables.values()].flat()) {
    const was = variable.read();
    notes.push({ variable, path: variable.name, cost: 1, changed: () => !Object.is(variable.read(), was) });
    follow(was, variable, variable.name);
  }
  // The loop also meets what it adds.
  for (const [value, { variable, path }] of due as Map<object, { variable: Variable; path: string }>) {
    if (
      exempt.has(value) ||
      INFO in value ||
      Reflect.get(value, VIEW) ||
      value instanceof Entity ||
      value instanceof World
    )
      continue;
    // Nothing shows how far a generator has come.
    if (/Generator\]|Iterator\]/.test(Object.prototype.toString.call(value))) {
      notes.push({ variable, path: `the generator ${path}`, cost: 1, changed: () => true });
      continue;
    }
    const list = ArrayBuffer.isView(value) && 'length' in value ? value : Array.isArray(value) && value;
    const isCollection = value instanceof Map || value instanceof Set;
    // A getter may read the world.
    const isData = (key: string) => 'value' in (Object.getOwnPropertyDescriptor(value, key) ?? {});
    const keys = list || isCollection ? [] : Object.keys(value).filter(isData);
    const [values, changed] = list
      ? listNote(list as ArrayLike<unknown>)
      : isCollection
        ? collectionNote(value as Map<unknown, unknown>)
        : objectNote(value as Record<string, unknown>, keys);
    notes.push({ variable, path, cost: 1 + (list ? (list.length as number) : values.length), changed });
    values.forEach((each, index) => follow(each, variable, keys[index] ? `${path}.${keys[index]}` : `${path}[…]`));
  }
  return notes;
}

export function startWatching(): void {
  let notes = takeNotes();
  let [next, rest] = [0, 1];
  variables.clear();
  callbacks[STOA_CALL_WATCH] = () => {
    let spent = 0;
    for (let left = notes.length; left > 0 && spent < BUDGET; left--) {
      const { variable, path, cost, changed } = notes[next++ % notes.length] as Note;
      spent += cost;
      if (!changed()) continue;
      notes = notes.filter((note) => note.variable !== variable);
      const cause = `${path}, at ${variable.place}, holds state outside the world, which no checkpoint or save keeps`;
      c.stoa_script_raise(running(), STOA_ERROR_HIDDEN_STATE, text(cause));
      // The page hears of one code only once in a second.
      return Math.ceil(1 / world.dt);
    }
    next %= notes.length || 1;
    rest = Math.min(2 * rest, REST);
    return rest * Math.max(1, (spent - (spent % BUDGET)) / BUDGET) - 1;
  };
}
