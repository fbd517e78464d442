// The facade's public types. docs/facade.md is their manual.
import type { Recording, RecordOptions, Replay, ReplaySource } from '../replay/types';
import type { StoaError } from './errors';
import type { BindingList, Input } from './input/types';
import type { Inspect } from './inspect-types';
import type { PanelControls } from './panel-types';
import type { Scenes } from './scene-types';

export type NumberArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array
  | Float32Array
  | Float64Array;

/** What a game declares, as its game.d.ts states it. */
export interface GameTypes {
  commands: object;
  channels: object;
  events: object;
  components: object;
  columns: object;
  actions: object;
}

/** The types of a game that has no game.d.ts, such as one that is started from a URL. */
export interface UntypedGame {
  commands: Record<string, (args?: object) => Promise<unknown>>;
  channels: Record<string, unknown>;
  events: Record<string, unknown>;
  components: Record<string, Record<string, unknown>>;
  columns: Record<string, { input: unknown; values: NumberArray | unknown[] }>;
  actions: Record<string, BindingList>;
}

/** The default export of a built game's game.js. */
export interface GameModule<Types extends GameTypes = UntypedGame> {
  /** The name of its folder of sources. */
  readonly name: string;
  /** The version of its layout. start() refuses one that is newer than the facade. */
  readonly format: number;
  /** Absent at run time. It carries the types to start(). */
  readonly types?: Types;
}

/** A game.js: its default export, the whole module, or its URL. In Node, a path will do. */
export type GameSource<Types extends GameTypes = GameTypes> =
  GameModule<Types> | { readonly default: GameModule<Types> } | URL | string;

export interface OverlayContext<Types extends GameTypes = UntypedGame> {
  readonly game: Game<Types>;
  /** Empty, and kept over the canvas. It is a size container, and starts with `pointer-events: none`. */
  readonly root: ShadowRoot;
  readonly canvas: HTMLCanvasElement;
  /** Aborts as the game is destroyed, when `root` leaves the page. */
  readonly signal: AbortSignal;
}

/** The default export of a game's overlay/index.ts. It is called once, before start() resolves. */
export type Overlay<Types extends GameTypes = UntypedGame> = (context: OverlayContext<Types>) => void;

export type Mode = 'worker' | 'inline';

export type SoundGroup = 'effects' | 'music' | 'speech' | 'ambience' | 'master';

/** The player's volumes, from 0 to 1. Each multiplies the one that the game sets for the group. */
export interface Sound {
  getVolume(group: SoundGroup): number;
  setVolume(group: SoundGroup, volume: number): void;
}

/** Bytes of the simulation's wasm and of the assets asked for so far. `total` is null until it is known. */
export interface Progress {
  readonly loaded: number;
  readonly total: number | null;
}

export interface StartOptions {
  /** Without one, the game runs headless. */
  readonly canvas?: HTMLCanvasElement;
  /** By default, a worker wherever one can run. */
  readonly mode?: Mode;
  /** By default 0. */
  readonly seed?: number | bigint;
  /** Stays at tick 0 until it is stepped or resumed. */
  readonly paused?: boolean;
  /** Suspends the game while its tab is hidden or its canvas is out of view. By default true. */
  readonly pauseWhenHidden?: boolean;
  /** Cancels the start. It has no effect on a game that has started. */
  readonly signal?: AbortSignal;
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
}

/** The last advance, and the last frame. */
export interface Stats {
  readonly advanceMs: number;
  readonly commandsMs: number;
  readonly fixedMs: number;
  readonly lateMs: number;
  readonly presentationMs: number;
  readonly publishMs: number;
  readonly steps: number;
  readonly droppedSteps: number;
  readonly totalDroppedSteps: number;
  readonly pagesCopied: number;
  readonly pages: number;
  readonly pageBytes: number;
  readonly memoryBytes: number;
  /** The page's CPU time to draw the last frame. */
  readonly frameMs: number;
  /** The WebGL draw calls that made the picture on the canvas. */
  readonly drawCalls: number;
}

/** A Svelte store. For React: `useSyncExternalStore(channel.subscribe, channel.get)`. */
export interface Channel<Value> {
  /** A struct or array is frozen, and stays the same object until something in it changes. */
  readonly value: Value;
  readonly get: () => Value;
  /** Calls the listener now, and whenever the value has changed. Returns a function that stops that. */
  readonly subscribe: (listener: (value: Value) => void) => () => void;
}

export interface LogLine {
  readonly text: string;
  readonly system: string | null;
  readonly tick: number;
}

export interface BuiltInEvents {
  error: StoaError;
  stall: StoaError;
  log: LogLine;
  /** Whether the inspector panel is now open. */
  inspector: boolean;
  /** The earlier tick that is now shown, or null for the present. */
  rewind: number | null;
  /** The replay's new state. */
  replay: Replay['state'];
}

export type Name<Of> = keyof Of & string;

export interface Game<Types extends GameTypes = UntypedGame> {
  readonly name: string;
  readonly mode: Mode;
  /** Of the snapshot being read, as are the next three. */
  readonly tick: number;
  readonly paused: boolean;
  readonly timeScale: number;
  readonly stats: Stats;
  /** Whether time stands still because the game is out of sight. It is independent of `paused`. */
  readonly suspended: boolean;
  /** Each resolves with its result, once its effect is readable. */
  readonly commands: Readonly<Types['commands']>;
  readonly channels: { readonly [Key in keyof Types['channels']]: Channel<Types['channels'][Key]> };
  readonly inspect: Inspect<Types> & PanelControls;
  readonly input: Input<Types['actions']>;
  /** Null unless the game was started with `record`. */
  readonly recording: Recording | null;
  /** Null unless the game was started with `replay`. */
  readonly replay: Replay | null;
  /** Returns a function that stops listening. */
  on<Event extends keyof BuiltInEvents>(event: Event, listener: (value: BuiltInEvents[Event]) => void): () => void;
  on<Event extends Name<Types['events']>>(event: Event, listener: (value: Types['events'][Event]) => void): () => void;
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Pauses, and runs this many steps; by default one. */
  step(count?: number): Promise<void>;
  readonly sound: Sound;
  readonly scenes: Scenes;
  /** Simulated seconds in a real one, from 0 to 16. */
  setTimeScale(scale: number): Promise<void>;
  /** Runs the stop hooks, unless the game has crashed or stalled, and frees everything. */
  destroy(): Promise<void>;
}
