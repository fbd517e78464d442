// What the page knows of whatever runs the simulation: a worker, or its own timers.
import type { Rules } from '../../protocol/rules';

export interface Boot {
  readonly module: WebAssembly.Module;
  readonly memory: WebAssembly.Memory;
  readonly maximumBytes: number;
  readonly seed: bigint;
  readonly paused: boolean;
  readonly checkRestore?: number;
  /** Where the page puts the deferred module. See deferred.ts. */
  readonly deferred?: Uint8Array;
  /** The URL of a TypeScript game's script.js. */
  readonly script?: string;
  /** For a run that is recorded or replayed: stoa_sim_create()'s last two arguments. */
  readonly journal?: readonly [bytes: number, interval: number];
}

/** What a helper thread is sent in place of a Boot. native/host/sim/pool.h says what it does. */
export interface HelperBoot extends Pick<Boot, 'module' | 'memory'> {
  readonly helper: number;
}

export type Signal =
  /** The world exists, and none of the game's code has run. `host` is the address of a stoa_host. */
  | { readonly type: 'created'; readonly host: number; readonly description: string; readonly wantsThreads: boolean }
  /** There is a message, or a snapshot that no frame will find. No other comes until the page clears `wake_pending`. */
  | { readonly type: 'wake' }
  /** The simulation has ended, and may not be entered again. `code` is from errors.def. */
  | {
      readonly type: 'fault';
      readonly code: string;
      readonly cause: string;
      readonly stack?: string;
      readonly trace?: string;
    }
  /** The stop hooks have run. */
  | { readonly type: 'stopped' };

export type SignalListener = (signal: Signal) => void;

export interface Driver {
  /** What this thread may call of the module, even after a fault. Ask once the world has been created. */
  rules(): Promise<Rules>;
  /** The page has rung the doorbell. */
  rung(): void;
  /** A frame is about to be drawn. */
  beforeFrame(): void;
  /** Frees the thread or the timers, without entering the simulation. No signal follows. */
  terminate(): Promise<void>;
}
