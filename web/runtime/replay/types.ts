// The public types of recording and replay. docs/replay.md is their manual.
import type { ByteSource } from '../types';

/** How to record a run. */
export interface RecordOptions {
  /** The ticks from one checked hash to the next. By default 60. */
  readonly checkEvery?: number;
}

/** A recording's bytes, or their URL. In Node, a path will do. */
export type ReplaySource = ByteSource;

/** The run so far, as its inputs. */
export interface Recording {
  /** The bytes recorded so far, before compression. */
  readonly bytes: number;
  /** The bytes at which it stops. */
  readonly limit: number;
  /** The tick at which it reached its limit, or null while it goes on. */
  readonly stoppedAt: number | null;
  /** The run from its start until now, as a file. It also works once the game has crashed or stalled. */
  save(): Promise<Uint8Array<ArrayBuffer>>;
}

/** A recording that is being played. */
export interface Replay {
  /** At its end the game is paused. It is live once it has been resumed or stepped from there. */
  readonly state: 'playing' | 'ended' | 'live';
  /** The recording's last tick. `game.tick` is the progress towards it. */
  readonly lastTick: number;
  /** The first checked tick whose hash differed, or null. */
  readonly divergedAt: number | null;
  /** Resolves at the end. It rejects with DIVERGED as soon as a check fails, or with whatever ends the game first. */
  readonly finished: Promise<void>;
}
