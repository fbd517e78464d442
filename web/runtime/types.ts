// The public types that the runtime's parts share with the facade.

/** Where the simulation runs: in a worker, or on the page's thread. */
export type Mode = 'worker' | 'inline';

/** Each sound is in one of the first four, and all pass through 'master'. */
export type SoundGroup = 'effects' | 'music' | 'speech' | 'ambience' | 'master';

/** The player's volumes, from 0 to 1. Each multiplies the one that the game sets for the group. */
export interface Sound {
  /** It is 1 until it is set. */
  getVolume(group: SoundGroup): number;
  /** It lasts until the game is destroyed. */
  setVolume(group: SoundGroup, volume: number): void;
}

/** How far a start's downloads are: the simulation's wasm, and the assets asked for so far. */
export interface Progress {
  /** The bytes that have arrived. */
  readonly loaded: number;
  /** The bytes of all, or null until that is known. */
  readonly total: number | null;
}

/** A line that the game has logged. */
export interface LogLine {
  /** What it wrote. */
  readonly text: string;
  /** The system, command or coroutine that was running, if any. */
  readonly system: string | null;
  /** When it wrote it. */
  readonly tick: number;
}

/** A file's bytes, or its URL. Under Node, a path will do. */
export type ByteSource = Uint8Array | ArrayBuffer | Blob | URL | string;
