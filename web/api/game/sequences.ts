// Sequences: scripts that wait. Each is a coroutine of the kernel's, so checkpoints and saves hold its place. A
// generator's place is in the JavaScript engine, where nothing can copy it.
import type { Codec } from './codec';
import { declare, INFO, infoOf, type Info } from './declarations';
import { entityOrNull, handleOf, type Entity } from './entity';
import { encoded, structOrNone } from './fields';
import { u32 } from './kinds';
import {
  stoa_coroutine,
  stoa_coroutine_call,
  STOA_ERROR_LIMIT,
  STOA_ERROR_WRONG_PHASE,
  STOA_TAKES_TWO,
} from './native/abi';
import { Callbacks, checkBody } from './native/callbacks';
import { badValue, Misuse } from './native/errors';
import { c, running, scoped } from './native/memory';
import { isFault } from './native/reports';
import { newStruct, readStruct, writeStruct } from './native/structs';
import type { Fields, Inputs, Values } from './values';
import { plainPlace, viewOf } from './views';
import { world, type World } from './world';

/** What a sequence's functions are given. */
export interface SequenceCall<Of extends Fields> {
  /** Its fields, which last across its waits. */
  readonly my: Values<Of>;
  /** The entity that it ends with, or null if that is a scene. */
  readonly owner: Entity | null;
  /** The running game. */
  readonly world: World;
}

/** A value, or a function that works it out when the sequence gets there. */
export type Late<Of extends Fields, Value> = Value | ((call: SequenceCall<Of>) => Value);

/** The steps of a sequence. Each call adds one at the end. */
export interface Steps<Of extends Fields> {
  /** Runs a function. */
  do(body: (call: SequenceCall<Of>) => unknown): this;
  /** Waits for simulated seconds, rounded up to whole steps. With none, it waits one step. */
  wait(seconds?: Late<Of, number>): this;
  /** Tests a condition now and at each step, until it holds. */
  until(condition: (call: SequenceCall<Of>) => boolean): this;
  /** Runs steps so many times, which may be Infinity. */
  repeat(times: Late<Of, number>, steps: (steps: this) => unknown): this;
  /** Runs steps for as long as a condition holds before them. */
  while(condition: (call: SequenceCall<Of>) => boolean, steps: (steps: this) => unknown): this;
  /** Runs steps if a condition holds, or else the others. */
  if(
    condition: (call: SequenceCall<Of>) => boolean,
    steps: (steps: this) => unknown,
    otherwise?: (steps: this) => unknown,
  ): this;
  /** Starts another sequence with the same owner, and waits for its end. */
  run<Its extends Fields>(sequence: Sequence<Its>, fields?: Late<Of, Inputs<Its>>): this;
}

/** A sequence. A run of it is known by a number, which fits an `f64` column or state. */
export interface Sequence<Of extends Fields = Fields> {
  readonly [INFO]: Info<'sequence'> & { readonly codec: Codec | undefined };
  /** Runs it up to its first wait. It ends with `owner`, or with the current scene. Returns the run, or 0. */
  start(owner?: Entity | null, fields?: Inputs<Of>): number;
  /** Stops a run, and those nested in it. */
  stop(run: number): void;
  /** Whether a run has neither finished nor been stopped. */
  isRunning(run: number): boolean;
}

type Call = SequenceCall<Fields>;
/** Returns where to go on if that is not the next, or WAITS. `it` is a stoa_coroutine_call. */
type Instruction = (call: Call, it: number) => number | undefined;

const WAITS = -1;
/** Instructions in one step, past which a loop is taken to have no end. */
const LONGEST_RUN = 1e6;

const now = <Value>(late: Late<Fields, Value>, call: Call) =>
  typeof late === 'function' ? (late as (call: Call) => Value)(call) : late;

function fieldsFor({ [INFO]: { name, codec } }: Sequence, fields: object = {}): number {
  return codec ? encoded(codec, fields, `The fields of ${name}`) : 0;
}

class Program implements Steps<Fields> {
  readonly instructions: Instruction[] = [];
  /** Where the sequence goes on after each of its waits. The kernel numbers those from 1. */
  readonly resumes = [0];
  /** The fields that count the rounds of each repeat(). */
  readonly counters: Record<string, typeof u32> = {};
  readonly #name: string;

  constructor(name: string) {
    this.#name = name;
  }

  do(body: (call: Call) => unknown): this {
    checkBody(this.#name, body);
    this.instructions.push((call) => void body(call));
    return this;
  }

  wait(seconds: Late<Fields, number> = 0): this {
    return this.#wait((call, it) => {
      const time = now(seconds, call);
      if (typeof time !== 'number') throw badValue('A wait', 'a number of seconds', time);
      return c.stoa_wait_seconds(running(), it, time);
    });
  }

  until(condition: (call: Call) => boolean): this {
    return this.while(
      (call) => !condition(call),
      () => this.wait(),
    );
  }

  repeat(times: Late<Fields, number>, steps: (steps: this) => unknown): this {
    if (times === Infinity) return this.while(() => true, steps);
    const counter = `round_${Object.keys(this.counters).length + 1}`;
    this.counters[counter] = u32;
    return this.do(({ my }) => (my[counter] = 0)).while(
      (call) => (call.my[counter] as number) < now(times, call),
      () => {
        steps(this);
        this.do(({ my }) => (my[counter] as number)++);
      },
    );
  }

  while(condition: (call: Call) => boolean, steps: (steps: this) => unknown): this {
    const start = this.instructions.length;
    return this.#unless(condition, () => {
      steps(this);
      this.instructions.push(() => start);
    });
  }

  if(condition: (call: Call) => boolean, steps: (steps: this) => unknown, otherwise?: (steps: this) => unknown): this {
    this.#unless(condition, () => {
      steps(this);
      this.instructions.push(() => end);
    });
    otherwise?.(this);
    const end: number = this.instructions.length;
    return this;
  }

  run<Its extends Fields>(sequence: Sequence<Its>, fields: Late<Fields, Inputs<Its>> = {}): this {
    const { address } = infoOf(sequence, 'sequence');
    return this.#wait((call, it) => c.stoa_wait_for(running(), it, address, fieldsFor(sequence, now(fields, call))));
  }

  /** Passes over the steps unless the condition holds. */
  #unless(condition: (call: Call) => boolean, steps: () => void): this {
    checkBody(this.#name, condition);
    this.instructions.push((call) => (condition(call) ? undefined : end));
    steps();
    const end: number = this.instructions.length;
    return this;
  }

  #wait(mustWait: (call: Call, it: number) => number): this {
    const number = this.resumes.push(this.instructions.length + 1) - 1;
    this.instructions.push((call, it) => {
      if (!mustWait(call, it)) return undefined;
      writeStruct(stoa_coroutine_call, it, { resume_at: number });
      return WAITS;
    });
    return this;
  }

  resume(it: number, codec: Codec | undefined, fields: number): void {
    const { owner, resume_at, waits_ } = readStruct(stoa_coroutine_call, it);
    const waits = this.resumes.length - 1;
    // As in C, one that was saved with another count of waits starts again.
    let at = waits_ === waits ? (this.resumes[resume_at] ?? 0) : 0;
    writeStruct(stoa_coroutine_call, it, { waits_: waits });
    const place = plainPlace(() => {
      if (fields) return fields;
      throw new Misuse(STOA_ERROR_WRONG_PHASE, `The fields of ${this.#name} were kept past its call`);
    });
    const call = { my: (codec ? viewOf(codec, place) : {}) as Call['my'], owner: entityOrNull(owner), world };
    try {
      for (let instruction, done = 0; (instruction = this.instructions[at]); done++) {
        if (done > LONGEST_RUN) throw new Misuse(STOA_ERROR_LIMIT, `${this.#name} has a loop that never waits`);
        at = instruction(call, it) ?? at + 1;
      }
    } catch (thrown) {
      if (thrown instanceof Error && !isFault(thrown))
        Reflect.set(thrown, 'message', `${thrown.message.replace(/\.$/, '')}. That ended the sequence ${this.#name}`);
      throw thrown;
    } finally {
      fields = 0;
    }
  }
}

/**
 * Declares a sequence, from the fields that it remembers and its steps.
 *
 *     const volley = sequence('volley', { shots: u32(3) }, (steps) =>
 *       steps.repeat(({ my }) => my.shots, (steps) => steps.do(({ owner }) => fire(owner)).wait(0.2)),
 *     );
 */
export function sequence<Of extends Fields>(
  name: string,
  fields: Of,
  steps: (steps: Steps<Of>) => unknown,
): Sequence<Of> {
  const program = new Program(name);
  checkBody(name, steps);
  steps(program as unknown as Steps<Of>);
  const codec = structOrNone(`${name}_fields`, { ...fields, ...program.counters });
  const declared = declare('sequence', name, (title) => {
    const callbacks = new Callbacks(name);
    const run = callbacks.add(STOA_TAKES_TWO, steps, (_, it, address) => program.resume(it, codec, address));
    return newStruct(stoa_coroutine, { name: title, fields: codec?.address, run, user: callbacks.user });
  });
  const declaration: Sequence<Of> = {
    [INFO]: Object.assign(declared, { codec }),
    start: (owner, values) =>
      Number(
        scoped((at) =>
          c.stoa_start_coroutine(at, owner ? handleOf(owner) : 0n, declared.address, fieldsFor(declaration, values)),
        ),
      ),
    stop: (run) => c.stoa_stop_coroutine(running(), BigInt(run)),
    isRunning: (run) => c.stoa_coroutine_running(running(), BigInt(run)) !== 0,
  };
  return declaration;
}
