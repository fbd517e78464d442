// The calls from the kernel to the game. native/host/script/script.h has the other side.
import { STOA_CALL_ANNOTATE, STOA_CALL_COUNT, STOA_CALLBACK_SLOTS, STOA_SIGNATURE_COUNT } from './abi';
import { badDeclaration, badValue } from './errors';
import { c, getU32, host, mark, release } from './memory';
import { annotate, fail, isFault, report } from './reports';

export type Callback = (a: number, b: number) => unknown;

/** By their numbers. The first are those of stoa_script_call. */
export const callbacks: Callback[] = [];
callbacks[STOA_CALL_ANNOTATE] = annotate;
let unused = STOA_CALL_COUNT;
let depth = 0;

/** The stack may have run out in the middle of the kernel. */
const isOverflow = (thrown: unknown) => thrown instanceof Error && /call stack|too much recursion/.test(thrown.message);

host.fail = fail;
host.call = (index, a, b) => {
  const from = mark;
  let result: unknown;
  depth++;
  try {
    result = (callbacks[index] as Callback)(a, b);
  } catch (thrown) {
    if (!isFault(thrown) && !isOverflow(thrown)) report(thrown);
    else if (depth > 1) throw thrown;
    else fail(thrown);
  } finally {
    depth--;
  }
  release(from);
  return typeof result === 'number' ? result : 0;
};

/** Refuses what would return before it had done its work. */
export function checkBody(owner: string, body: unknown): void {
  if (typeof body !== 'function') throw badValue(`The body or hook of ${owner}`, 'a function', body);
  if (/Async|Generator/.test(Object.prototype.toString.call(body))) {
    throw badDeclaration(`${owner} has an async function or a generator, which no save can hold, so use sequence()`);
  }
}

/** The callbacks of one descriptor. */
export class Callbacks {
  /** For the descriptor's member of this name. */
  readonly user = unused;
  readonly #owner: string;

  constructor(owner: string) {
    this.#owner = owner;
    unused += STOA_SIGNATURE_COUNT * STOA_CALLBACK_SLOTS;
  }

  /** A function pointer that leads to `call`, which is given the game's `body`. With no body, it is null. */
  add<Body>(signature: number, body: Body | undefined, call: (body: Body, a: number, b: number) => unknown): number {
    if (body === undefined) return 0;
    checkBody(this.#owner, body);
    let at = signature * STOA_CALLBACK_SLOTS;
    while (callbacks[this.user + at]) at++;
    callbacks[this.user + at] = (a, b) => call(body, a, b);
    return getU32(c.stoa_script_callbacks.value + 4 * at);
  }
}
