// The simulation's memory, and room in it for the arguments of calls.
import { readText } from '../../../protocol/memory';
import type { ScriptFacts, ScriptHost } from '../../../protocol/script';
import { STOA_ERROR_OUT_OF_MEMORY, STOA_ERROR_WRONG_PHASE, type Exports } from './abi';
import { badDeclaration, badValue, Misuse } from './errors';

declare const stoaHost: (ScriptHost & ScriptFacts) | undefined;
if (typeof stoaHost === 'undefined') {
  throw new Error("stoa-engine/game is for a game's own code. A page or a test starts the built game instead.");
}

export const host = stoaHost;
export const c = host.exports as Exports;

// Any call to C may replace these two. So a value that comes from one is stored with the functions below.
export let data = new DataView(host.memory.buffer);
export let bytes = new Uint8Array(host.memory.buffer);
host.grew = () => {
  data = new DataView(host.memory.buffer);
  bytes = new Uint8Array(host.memory.buffer);
};

export const getU32 = (address: number) => data.getUint32(address, true);
export const setU32 = (address: number, value: number) => data.setUint32(address, value, true);
export const textAt = (address: number) => readText(bytes, address);

export const SLOTS = 2 ** 32;
/** A handle, which has 53 bits at most. */
export const getU64 = (address: number) => getU32(address + 4) * SLOTS + getU32(address);
export function setU64(address: number, value: number): void {
  setU32(address, value);
  setU32(address + 4, value / SLOTS);
}

/** The world's address. It is zero while the game makes its declarations. */
export let started = 0;
export function begin(world: number): void {
  started = world;
}

/** The world's address, for a call that needs it. */
export function running(): number {
  if (started) return started;
  throw new Misuse(STOA_ERROR_WRONG_PHASE, "There is no world yet while a game's modules load, so do this in onStart");
}

export function checkDeclaring(name: string): void {
  if (started) throw badDeclaration(`${name} is declared while the game runs, and not at the top level of a module`);
}

function zeroed(size: number): number {
  const address = c.calloc(1, size || 1);
  if (!address) throw new Misuse(STOA_ERROR_OUT_OF_MEMORY, "The game's declarations do not fit in memory");
  return address;
}

const STACK_BYTES = 1 << 17;
const stack = zeroed(STACK_BYTES);
/** What was too large for the stack, each with the mark that frees it. */
const spilled: (readonly [mark: number, address: number])[] = [];
/** Give it to release(), to free all that is allocated from now on. */
export let mark = 0;

/** Memory with anything in it. A declaration's lasts for good, and any other until release() or the callback's end. */
export function reserve(size: number): number {
  if (!started) return zeroed(size);
  const rounded = (size + 7) & ~7;
  let address = stack + mark;
  if (mark + rounded > STACK_BYTES) {
    address = c.stoa_allocate(started, size);
    if (!address) throw new Misuse(STOA_ERROR_OUT_OF_MEMORY, "A call's arguments do not fit in memory");
    spilled.push([mark, address]);
    mark += 8;
  } else {
    mark += rounded;
  }
  return address;
}

/** The same, zeroed. */
export function allocate(size: number): number {
  const address = reserve(size);
  // fill() is slow to start, and most are a few words.
  if (size > 128) bytes.fill(0, address, address + size);
  else for (let at = 0; at < size; at += 4) data.setUint32(address + at, 0);
  return address;
}

export function release(to: number): void {
  mark = to;
  for (let last; spilled.length > 0 && (last = spilled[spilled.length - 1]) && last[0] >= to; spilled.pop()) {
    c.stoa_release(started, last[1]);
  }
}

/** Runs a call, and frees what it allocated. */
export function scoped<Result>(call: (world: number) => Result): Result {
  const from = mark;
  const result = call(running());
  release(from);
  return result;
}

const encoder = new TextEncoder();

/** A C string, from allocate(). Undefined gives the null pointer. */
export function text(value: string | undefined, what = 'A name'): number {
  if (value === undefined) return 0;
  if (typeof value !== 'string' || value.includes('\0')) throw badValue(what, 'a string with no zero character', value);
  const encoded = encoder.encode(value);
  const address = allocate(encoded.length + 1);
  bytes.set(encoded, address);
  return address;
}

/** A list of pointers that ends with a null one. */
export function pointers(items: readonly number[] | undefined): number {
  if (!items) return 0;
  const address = allocate(4 * items.length + 4);
  items.forEach((item, index) => setU32(address + 4 * index, item));
  return address;
}

export const texts = (items: readonly string[] | undefined) => pointers(items?.map((item) => text(item)));

/** The addresses of the items of a C list, whose last begins with a null pointer. */
export function itemsAt(address: number, size = 4): number[] {
  const items = [];
  for (let at = address; at && getU32(at); at += size) items.push(at);
  return items;
}
