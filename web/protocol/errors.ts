import table from '../../native/include/stoa/errors.def?raw';

interface ErrorDetails {
  readonly system?: string | null;
  readonly tick?: number | null;
  readonly fatal?: boolean;
  readonly cause?: unknown;
  /** The lines of a C stack, which end the message. */
  readonly trace?: string | undefined;
}

function cureFor(code: string): string {
  return new RegExp(`^STOA_ERROR\\(${code},\\s*"(.*)"\\)`, 'm').exec(table)?.[1] ?? '';
}

/** Every failure. Its message names the cause and the cure. */
export class StoaError extends Error {
  /** Tells it from other errors where `instanceof` can't. */
  override readonly name = 'StoaError';
  /** One of the codes in docs/errors.md, such as 'STALE_ENTITY'. */
  readonly code: string;
  /** The system, command or coroutine that was running, if any. */
  readonly system: string | null;
  /** When it happened, if it happened in the simulation. */
  readonly tick: number | null;
  /** Whether the game has ended because of it. */
  readonly fatal: boolean;

  /** @internal */
  constructor(code: string, message: string, details: ErrorDetails = {}) {
    super(
      details.trace ? `${message}\n${details.trace}` : message,
      details.cause === undefined ? undefined : { cause: details.cause },
    );
    this.code = code;
    this.system = details.system ?? null;
    this.tick = details.tick ?? null;
    this.fatal = details.fatal ?? false;
  }
}

/** An error whose message is `cause`, a sentence with no full stop, and then the code's cure. */
export function coded(code: string, cause: string, details?: ErrorDetails): StoaError {
  return new StoaError(code, `${cause}. ${cureFor(code)}`.trimEnd(), details);
}

/** Such as 'Object' or 'Uint8Array'. Unlike `instanceof`, it also knows a value from another frame. */
export function classOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

/** A short rendering of any value that a caller passed, for messages. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'bigint') return `${String(value)}n`;
  if (typeof value === 'function') return 'a function';
  if (Array.isArray(value)) return `an array of ${String(value.length)}`;
  if (typeof value !== 'object' || value === null) return String(value);
  return classOf(value) === 'Object' ? 'an object' : `an instance of ${classOf(value)}`;
}

export function destroyed(): StoaError {
  return coded('DESTROYED', 'The game was destroyed');
}

export function badArgument(what: string, wanted: string, value: unknown): StoaError {
  return coded('BAD_ARGUMENT', `${what} must be ${wanted}, not ${show(value)}`);
}

const NAMES_SHOWN = 12;

/** How alike two names are, from 0 to 1: the share of their pairs of letters that both have. */
function likeness(a: string, b: string): number {
  const pairs = (name: string) =>
    Array.from({ length: name.length + 1 }, (_, at) => ` ${name} `.slice(at, at + 2).toLowerCase());
  const [ours, theirs] = [pairs(a), new Set(pairs(b))];
  return (2 * ours.filter((pair) => theirs.has(pair)).length) / (a.length + b.length + 2);
}

/** `missing` is a phrase such as "The game has no component". Of many names, the likeliest are shown. */
export function unknownName(missing: string, name: string, known: Iterable<string>): StoaError {
  const names = [...known];
  if (names.length > NAMES_SHOWN) {
    const scores = new Map(names.map((each) => [each, likeness(name.slice(0, 64), each)]));
    names.sort((a, b) => (scores.get(b) ?? 0) - (scores.get(a) ?? 0));
  }
  const list = names.slice(0, NAMES_SHOWN).join(', ') + (names.length > NAMES_SHOWN ? ', …' : '');
  return coded('UNKNOWN_NAME', `${missing} named ${show(name)} (there ${list ? `are ${list}` : 'are none'})`);
}

export function messageOf(thrown: unknown): string {
  return (thrown as Partial<Error> | null)?.message ?? String(thrown);
}
