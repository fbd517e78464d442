// What a game's code has in place of the globals that differ between runs, browsers and modes.
import { INFO, type Declaration } from '../declarations';
import { Entity } from '../entity';
import { STOA_ERROR_NONDETERMINISTIC } from '../native/abi';
import { Misuse } from '../native/errors';
import { c, scoped, started, text } from '../native/memory';
import { world } from '../world';
import * as exact from './math';
import { watch } from './watch';

function refused(name: string, cure: string) {
  // A function that can also be called with `new`.
  return function (): never {
    throw new Misuse(STOA_ERROR_NONDETERMINISTIC, `A game can't use ${name}, so ${cure}`);
  };
}

const CLOCK = 'use world.time or world.tick';
const TIMER = 'use a sequence() or world.every()';

function random(): number {
  return started ? world.random() : refused('Math.random() while its modules load', 'do this in onStart')();
}

function shown(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  if (value instanceof Entity) return `entity ${value.id}`;
  const plain = (_: string, part: unknown) => {
    if (part instanceof Map || part instanceof Set || ArrayBuffer.isView(part)) return [...(part as Iterable<unknown>)];
    return typeof part === 'bigint' ? String(part) : part;
  };
  try {
    return JSON.stringify(value, plain);
  } catch {
    return (value as Partial<Declaration>)[INFO]?.name ?? '[an object that holds itself]';
  }
}

/** Sends a line to the page's console, with the tick and the system. */
export function log(...values: unknown[]): void {
  if (started) scoped((at) => c.stoa_script_log(at, text(values.map(shown).join(' ').replaceAll('\0', ''))));
  else console.log(...values);
}

const own = Object.getOwnPropertyNames(Math).map((key): [string, unknown] => [key, Reflect.get(Math, key)]);

/** What the code that web/tools/script/guard.ts inserts refers to. */
export const stoaGuards = {
  // The copy has fast properties, so V8 inlines its functions as it does Math's own.
  Math: Object.freeze({ ...Object.fromEntries(own), ...exact, random }),
  Date: new Proxy(Date, {
    apply: refused('Date()', CLOCK),
    construct: (target, args) => (args.length > 0 ? new target(...(args as [0])) : refused('new Date()', CLOCK)()),
    get: (target, key) => (key === 'now' ? refused('Date.now()', CLOCK) : (Reflect.get(target, key) as unknown)),
  }),
  console: { ...console, log, info: log, debug: log, warn: log, error: log },
  performance: { now: refused('performance.now()', CLOCK) },
  crypto: {
    getRandomValues: refused('crypto', 'use Math.random()'),
    randomUUID: refused('crypto', "use an entity's id"),
  },
  fetch: refused('fetch()', 'fetch on the page, and send a command'),
  setTimeout: refused('setTimeout()', TIMER),
  setInterval: refused('setInterval()', TIMER),
  requestAnimationFrame: refused('requestAnimationFrame()', 'use a task()'),
  queueMicrotask: refused('queueMicrotask()', TIMER),
  power: (x: number | bigint, y: number | bigint) =>
    typeof x === 'bigint' ? x ** (y as bigint) : exact.pow(x, y as number),
  /** Only while the game's modules load. */
  watch: watch as typeof watch | undefined,
};
