// Errors on their way to the page: they get the game's file and line, and a cure in TypeScript's words.
import {
  STOA_CAUSE_BYTES,
  STOA_ERROR_BAD_DECLARATION,
  STOA_ERROR_COLUMN_HELD,
  STOA_ERROR_MISSING_COMPONENT,
  STOA_ERROR_OUT_OF_MEMORY,
  STOA_ERROR_SCRIPT_ERROR,
  STOA_ERROR_SEALED_PREFAB,
  STOA_ERROR_SYSTEM_CYCLE,
  STOA_ERROR_TRAP,
  STOA_ERROR_UNDECLARED,
} from './abi';
import { Misuse } from './errors';
import { bytes, c, host, started, text, textAt } from './memory';

const CURES = new Map(
  (
    [
      [STOA_ERROR_OUT_OF_MEMORY, 'Use fewer entities, or raise memoryMiB in game().'],
      [STOA_ERROR_UNDECLARED, 'List the bundle that has it, such as layer2d, in the `uses` of game().'],
      [STOA_ERROR_MISSING_COMPONENT, 'Check with entity.has() first, or use entity.tryGet().'],
      [STOA_ERROR_SEALED_PREFAB, 'Declare the prefab without `sealed` to add and remove components.'],
      [STOA_ERROR_COLUMN_HELD, "Write it through the system's array, or in another system."],
      [STOA_ERROR_SYSTEM_CYCLE, 'Remove one of the `before` or `after` constraints.'],
    ] as const
  ).map(([code, cure]) => [code as number, text(cure)]),
);

/** ", at game/game.ts:12" for the innermost frame that is the game's own, or "". */
function placeOf(thrown: unknown): string {
  const frames = String((thrown as Partial<Error> | null)?.stack).split('\n');
  for (const frame of frames.filter((each) => each.includes(host.url.replace('file://', '')))) {
    const [line = 0, column = 0] = /(\d+):(\d+)\)?$/.exec(frame)?.slice(1).map(Number) ?? [];
    const [, , file = -1, at] = host.lines.findLast(([l, from]) => l < line || (l === line && from <= column)) ?? [];
    if (file >= 0) return `, at ${String(host.files[file])}:${String(at)}`;
  }
  return '';
}

/** Where the game's code is now. V8 keeps ten frames by default, and the engine's own may be more. */
function here(): string {
  const limit = Error.stackTraceLimit;
  Error.stackTraceLimit = 64;
  const error = new Error();
  Error.stackTraceLimit = limit;
  return placeOf(error);
}

let reporting: { thrown: unknown } | undefined;

/** For STOA_CALL_ANNOTATE. A long cause is cut short, and never the place. */
export function annotate(code: number, cause: number): number {
  const encoder = new TextEncoder();
  const place = encoder.encode(`${reporting ? placeOf(reporting.thrown) : here()}\0`).slice(-STOA_CAUSE_BYTES / 2);
  const { written } = encoder.encodeInto(textAt(cause), new Uint8Array(STOA_CAUSE_BYTES - place.length));
  bytes.set(place, cause + written);
  return CURES.get(code) ?? 0;
}

function causeOf(thrown: unknown): string {
  const cause = thrown instanceof Misuse ? thrown.message : String(thrown);
  return cause.slice(0, STOA_CAUSE_BYTES).replace(/\.$|\0/g, '');
}

/** Reports what a callback threw, and the game goes on. */
export function report(thrown: unknown): void {
  reporting = { thrown };
  c.stoa_script_raise(started, thrown instanceof Misuse ? thrown.code : STOA_ERROR_SCRIPT_ERROR, text(causeOf(thrown)));
  reporting = undefined;
}

/** It has come through the kernel's own frames, which it left half done. */
export function isFault(thrown: unknown): boolean {
  const name = (thrown as Partial<Error> | null)?.name;
  return name === 'RuntimeError' || name === 'Fault';
}

/** Ends the simulation. */
export function fail(thrown: unknown): void {
  if (isFault(thrown)) throw thrown;
  const isDeclaring = !started || thrown instanceof Misuse;
  c.stoa_script_fail(
    isDeclaring ? STOA_ERROR_BAD_DECLARATION : STOA_ERROR_TRAP,
    text(causeOf(thrown) + placeOf(thrown)),
  );
}
