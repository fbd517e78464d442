// Checks start()'s options. The element has the same ones checked before it gives up a running game.
import {
  checkChoice,
  checkFlag,
  checkFunction,
  checkInteger,
  checkKeys,
  checkNumber,
  checkSignal,
  checkText,
} from '../../protocol/checks';
import { badArgument, classOf, coded } from '../../protocol/errors';
import { STOA_MAX_CHECK_RESTORE, STOA_MAX_THREADS } from '../../protocol/constants';
import { checkSource } from '../../runtime/saves/transfer';
import type { StartOptions } from './types';

export const MODES = ['worker', 'inline'] as const;

export function checkSeed(what: string, value: unknown): void {
  const isInteger = typeof value === 'bigint' || Number.isSafeInteger(value);
  if (isInteger && (value as number) >= 0 && (value as number) < 2 ** 64) return;
  throw badArgument(what, 'a bigint or a safe integer from 0 to 2^64 - 1', value);
}

const CHECKS: Record<keyof StartOptions, (what: string, value: unknown) => unknown> = {
  canvas(what, value) {
    if (classOf(value) !== 'HTMLCanvasElement') throw badArgument(what, 'a <canvas>', value);
  },
  mode: (what, value) => checkChoice(what, value, MODES),
  seed: checkSeed,
  paused: checkFlag,
  pauseWhenHidden: checkFlag,
  signal: checkSignal,
  onProgress: checkFunction,
  stallMs: (what, value) => checkNumber(what, value, 1, 2 ** 31),
  threads: (what, value) => checkInteger(what, value, 1, STOA_MAX_THREADS),
  inspectorKey: checkFlag,
  overlay: checkFlag,
  record(what, value) {
    if (typeof value === 'boolean') return;
    if (classOf(value) !== 'Object') throw badArgument(what, 'true, false or { checkEvery }', value);
    checkKeys(what, value, ['checkEvery']);
    const { checkEvery } = value as { checkEvery?: unknown };
    if (checkEvery !== undefined) checkInteger(`${what}.checkEvery`, checkEvery, 1, 2 ** 32 - 1);
  },
  replay: (what, value) => {
    checkSource(what, value, 'recording');
  },
  load: checkSource,
  checkRestore: (what, value) => checkInteger(what, value, 0, STOA_MAX_CHECK_RESTORE),
  storage: checkText,
};

export function checkOptions(options: StartOptions): void {
  checkKeys('options', options, Object.keys(CHECKS));
  for (const [name, check] of Object.entries(CHECKS)) {
    const value = options[name as keyof StartOptions];
    if (value !== undefined) check(`options.${name}`, value);
  }
  if (options.replay !== undefined && (options.record || options.load !== undefined)) {
    throw coded(
      'BAD_ARGUMENT',
      `A game can't both ${options.record ? 'be recorded' : 'load a save'} and replay a recording`,
    );
  }
}
