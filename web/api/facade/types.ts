// The facade's public types. docs/facade.md is their manual.
import type { Recording, RecordOptions, Replay, ReplaySource } from '../../runtime/replay/types';
import type { Three } from '../../runtime/3d/types';
import type { StoaError } from '../../protocol/errors';
import type { Input } from '../../runtime/input/types';
import type { GameTypes, Name, Stats, UntypedGame } from '../../protocol/game-types';
import type { Checkpoint, Settings, Slots } from '../../runtime/saves/types';
import type { ByteSource, LogLine, Mode, Progress, Sound } from '../../runtime/types';
import type { Inspect } from '../../protocol/inspect-types';
import type { PanelControls } from './panel-types';
import type { Scenes } from '../../runtime/scenes/types';

/** What an overlay is given. */
export interface OverlayContext<Types extends GameTypes = UntypedGame> {
  /** The game, which has started. */
  readonly game: Game<Types>;
  /** Empty, and kept over the canvas. It is a size container, and starts with `pointer-events: none`. */
  readonly root: ShadowRoot;
  /** The canvas that `root` covers. */
  readonly canvas: HTMLCanvasElement;
  /** Aborts as the game is destroyed, when `root` leaves the page. */
  readonly signal: AbortSignal;
}

/** The default export of a game's overlay/index.ts. It is called once, before start() resolves. */
export type Overlay<Types extends GameTypes = UntypedGame> = (context: OverlayContext<Types>) => void;

/** How to start a game. An unknown option is an error. */
export interface StartOptions {
  /** Without one, the game runs headless. */
  readonly canvas?: HTMLCanvasElement;
  /** By default, a worker wherever one can run. */
  readonly mode?: Mode;
  /** Of the random generator, below 2^64. By default 0. */
  readonly seed?: number | bigint;
  /** Stays at tick 0 until it is stepped or resumed. */
  readonly paused?: boolean;
  /** Suspends the game while its tab is hidden or its canvas is out of view. By default true. */
  readonly pauseWhenHidden?: boolean;
  /** Cancels the start. It has no effect on a game that has started. */
  readonly signal?: AbortSignal;
  /** Called as bytes arrive. */
  readonly onProgress?: (progress: Progress) => void;
  /** How long one step or command may take in a worker before 'stall' is raised. By default 2000. */
  readonly stallMs?: number;
  /** The threads that share a parallel system, with the simulation's own: 1 to 8. By default it follows the cores. */
  readonly threads?: number;
  /** Lets the backtick key open and close the inspector panel. */
  readonly inspectorKey?: boolean;
  /** Shows the game's own HTML over the canvas, if it has any. By default true. */
  readonly overlay?: boolean;
  /** Records the run, for `game.recording.save()`. */
  readonly record?: boolean | RecordOptions;
  /** Plays a recording, with its seed in place of `seed`. */
  readonly replay?: ReplaySource;
  /** Starts from a save. With `record`, the recording has the save in it. */
  readonly load?: ByteSource;
  /** At each tick, goes back up to this many, at most 64, and runs them again. It raises DIVERGED if anything differs. */
  readonly checkRestore?: number;
  /** Under Node, the folder for slots and settings. By default `.stoa-storage`, in the working directory. */
  readonly storage?: string;
}

/** A Svelte store. For React: `useSyncExternalStore(channel.subscribe, channel.get)`. */
export interface Channel<Value> {
  /** A struct or array is frozen, and stays the same object until something in it changes. */
  readonly value: Value;
  /** Gives `value`, and works unbound. */
  readonly get: () => Value;
  /** Calls the listener now, and whenever the value has changed. Returns a function that stops that. */
  readonly subscribe: (listener: (value: Value) => void) => () => void;
}

/** What `game.on()` can hear of any game, beside the game's own events. */
export interface BuiltInEvents {
  /** Something failed. It is also written to the console. */
  error: StoaError;
  /** The worker is stuck. It may yet recover. */
  stall: StoaError;
  /** The game logged a line. It is also written to the console. */
  log: LogLine;
  /** Whether the inspector panel is now open. */
  inspector: boolean;
  /** The earlier tick that is now shown, or null for the present. */
  rewind: number | null;
  /** The replay's new state. */
  replay: Replay['state'];
}

/** A game that has started. */
export interface Game<Types extends GameTypes = UntypedGame> {
  /** As its module has it. */
  readonly name: string;
  /** Where its simulation runs. */
  readonly mode: Mode;
  /** The newest, also while an earlier one is shown. */
  readonly tick: number;
  /** In the snapshot being read. */
  readonly paused: boolean;
  /** In the snapshot being read. */
  readonly timeScale: number;
  /** Of the advance that published the snapshot being read. */
  readonly stats: Stats;
  /** Draws fewer pixels, for a slow device: this share of the screen's along each side, from 0.25 to 1. */
  setResolution(share: number): void;
  /** What draws a 3D game. Null in any other, and with no canvas. */
  readonly three: Three | null;
  /** Whether time stands still because the game is out of sight. It is independent of `paused`. */
  readonly suspended: boolean;
  /** Each resolves with its result, once its effect is readable. */
  readonly commands: Readonly<Types['commands']>;
  /** The values that the game shows to the page. */
  readonly channels: { readonly [Key in keyof Types['channels']]: Channel<Types['channels'][Key]> };
  /** Reads and edits entities, and opens the inspector panel. */
  readonly inspect: Inspect<Types> & PanelControls;
  /** Rebinds actions, and gives input by script. */
  readonly input: Input<Types['actions']>;
  /** Null unless the game was started with `record`. */
  readonly recording: Recording | null;
  /** Null unless the game was started with `replay`. */
  readonly replay: Replay | null;
  /** Listens to a built-in event, or one of the game's own. Returns a function that stops listening. */
  on<Event extends keyof BuiltInEvents>(event: Event, listener: (value: BuiltInEvents[Event]) => void): () => void;
  on<Event extends Name<Types['events']>>(event: Event, listener: (value: Types['events'][Event]) => void): () => void;
  /** Stops time. Commands and edits still work. */
  pause(): Promise<void>;
  /** Lets time run. */
  resume(): Promise<void>;
  /**
   * Pauses, and runs this many steps; by default one. Later commands wait for it, but destroy() does not. It then rejects
   * with the first error since the last step() that no listener heard.
   */
  step(count?: number): Promise<void>;
  /** Takes an exact copy of the world, which counts against the game's memory until it is released. */
  checkpoint(): Promise<Checkpoint>;
  /** Puts the world back as it was at a checkpoint, which stays held. */
  restore(checkpoint: Checkpoint): Promise<void>;
  /** The world as bytes, which this build and later ones can load. */
  save(): Promise<Uint8Array>;
  /** Replaces the world with a save's. If it rejects, the world is as it was. */
  load(source: ByteSource): Promise<void>;
  /** Saves that are kept under names. */
  readonly slots: Slots;
  /** Short texts that are kept under names. */
  readonly settings: Settings;
  /** The player's volumes. */
  readonly sound: Sound;
  /** Loads, unloads and exports scene files. */
  readonly scenes: Scenes;
  /** Simulated seconds in a real one, from 0 to 16. */
  setTimeScale(scale: number): Promise<void>;
  /** Runs the stop hooks, unless the game has crashed or stalled, and frees everything. */
  destroy(): Promise<void>;
}
