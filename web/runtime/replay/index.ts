// The entry of replay.js, which the facade imports for a game that is recorded or replayed.
import type { Manifest } from '../../protocol/manifest';
import { checkSize, MAX_ACT_BYTES, readRecording } from './file';
import type { JournalPlan, Tools } from './host';
import { openPlayer, roomFor } from './player';
import { openRecorder } from './recorder';
import type { RecordOptions, ReplaySource } from './types';

/** Of the StartOptions. */
interface JournalOptions {
  readonly seed?: number | bigint;
  readonly signal?: AbortSignal;
  readonly record?: boolean | RecordOptions;
  readonly replay?: ReplaySource;
}

const DEFAULT_INTERVAL = 60;
/** The most of a game's memory that its recording may take. */
const MEMORY_SHARE = 1 / 8;

async function bytesOf(source: ReplaySource, signal: AbortSignal | undefined, tools: Tools): Promise<Uint8Array> {
  const { coded, readBytes } = tools;
  try {
    return await readBytes(
      source,
      (size) => {
        checkSize(size, coded);
      },
      signal,
    );
  } catch (cause) {
    const { code, message } = cause as Error & { code?: unknown };
    if (code === 'LIMIT') throw cause;
    throw coded('BAD_RECORDING', `The recording ${source as string} did not load (${message})`, { cause });
  }
}

export async function planJournal(game: Manifest, options: JournalOptions, tools: Tools): Promise<JournalPlan> {
  const { record, replay, signal } = options;
  if (replay === undefined) {
    const seed = BigInt(options.seed ?? 0);
    const bytes = Math.min(MAX_ACT_BYTES, game.memory.maximum * MEMORY_SHARE);
    return {
      seed,
      bytes,
      interval: (typeof record === 'object' ? record.checkEvery : undefined) ?? DEFAULT_INTERVAL,
      open: () => openRecorder(game.name, seed, bytes, tools),
    };
  }
  const contents = await readRecording(await bytesOf(replay, signal, tools), game.name, tools.coded);
  const seed = BigInt(contents.header.seed);
  return { seed, bytes: roomFor(contents.acts), interval: 0, open: () => openPlayer(contents, tools) };
}
