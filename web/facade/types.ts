// The facade's public types. docs/facade.md is their manual.
import type { Description, StateDescription, SystemDescription } from '../sim/description';
import type { MemoryLimits } from '../sim/memory';
import type { StoaError } from './errors';
import type { BindingList, Input } from './input/types';
import type { PanelControls } from './panel-types';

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
  readonly name: string;
  readonly memory: MemoryLimits;
  readonly files: Readonly<Record<'worker' | 'simWorker' | 'simInline' | 'displayWasm', URL | string>>;
  /** The files of its assets/ folder, by path, with their sizes in bytes. */
  readonly assets?: Readonly<Record<string, { readonly url: URL | string; readonly size: number }>>;
  readonly loadDisplay: () => Promise<{ default: (settings: object) => Promise<unknown> }>;
  /** Absent at run time. It carries the types to start(). */
  readonly types?: Types;
}

/** A game.js: its default export, the whole module, or its URL. In Node, a path will do. */
export type GameSource<Types extends GameTypes = GameTypes> =
  GameModule<Types> | { readonly default: GameModule<Types> } | URL | string;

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
  /** Lets the backtick key open and close the inspector panel. */
  readonly inspectorKey?: boolean;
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

export interface FacadeEvents {
  error: StoaError;
  stall: StoaError;
  log: LogLine;
  /** Whether the inspector panel is now open. */
  inspector: boolean;
}

type Name<Of> = keyof Of & string;
type ColumnPart<Column, Part extends string> = Column extends Record<Part, infer Type> ? Type : never;

export interface Query<Types extends GameTypes = UntypedGame> {
  readonly all?: readonly Name<Types['components']>[];
  readonly none?: readonly Name<Types['components']>[];
  /** At least one of these. Given several groups, at least one of each. */
  readonly any?: readonly Name<Types['components']>[] | readonly (readonly Name<Types['components']>[])[];
  /** The id of one load, or a name for all of a scene's loads. */
  readonly scene?: number | string;
  /** Only entities with no parent. */
  readonly roots?: boolean;
  /** Only entities with one. */
  readonly children?: boolean;
  /** How many matches to pass over. */
  readonly offset?: number;
  readonly limit?: number;
}

export interface EntityInfo<Types extends GameTypes = UntypedGame> {
  readonly id: number;
  readonly name: string | null;
  readonly prefab: string | null;
  /** The id of a load. */
  readonly scene: number;
  readonly parent: number | null;
  readonly children: number[];
  /** The prefab is among them. */
  readonly components: Partial<Types['components']>;
}

export interface ColumnCopy<Values = NumberArray | unknown[]> {
  readonly tick: number;
  readonly entities: Float64Array;
  readonly values: Values;
}

/** Rows in place in a snapshot. Don't write to them, or keep them after the callback. */
export interface ChunkView<Columns = NumberArray[]> {
  readonly count: number;
  readonly scene: number;
  readonly columns: Columns;
  entity(row: number): number | null;
}

export interface SceneInfo {
  readonly id: number;
  /** Null for the world's own scene. */
  readonly name: string | null;
}

export type Phase = 'fixed' | 'late' | 'presentation';

export interface SystemInfo {
  readonly name: string;
  readonly scene: number;
  readonly phases: Phase[];
  readonly terms: { readonly column: string; readonly access: SystemDescription['terms'][number]['access'] }[];
  readonly enabled: boolean;
  /** In the last advance. */
  readonly rows: number;
  /** In the last advance, while profiling. */
  readonly ms: number;
}

export interface StateInfo extends StateDescription {
  readonly scene: number;
  readonly value: unknown;
}

export interface BehaviourInfo {
  readonly name: string;
  readonly entity: number;
  readonly options: unknown;
  readonly state: unknown;
}

export interface CoroutineInfo {
  readonly name: string;
  /** Null if a scene owns it. */
  readonly entity: number | null;
  readonly scene: number;
  readonly fields: unknown;
}

export interface ArchetypeInfo {
  readonly prefab: string | null;
  readonly components: string[];
  readonly rows: number;
  readonly chunks: number;
  /** The rows that its chunks have room for. */
  readonly capacity: number;
}

/** Reads one snapshot, with no message to the simulation. */
export interface SnapshotReader<Types extends GameTypes = UntypedGame> {
  readonly tick: number;
  /** Grows with every snapshot, also while the tick stands still. */
  readonly sequence: number;
  /** Everything that the game declares. */
  readonly description: Description;
  count(query?: Query<Types>): number;
  query(query?: Query<Types>): number[];
  /** Null if it is not alive. */
  entity(id: number | null): EntityInfo<Types> | null;
  /** Copies a column, such as 'Transform.x'. */
  column<Path extends Name<Types['columns']>>(
    path: Path,
    query?: Query<Types>,
  ): ColumnCopy<ColumnPart<Types['columns'][Path], 'values'>>;
  /** Calls `visit` for each chunk that has all these numeric columns, and copies nothing. */
  view<const Paths extends readonly Name<Types['columns']>[]>(
    paths: Paths,
    visit: (
      chunk: ChunkView<{
        [At in keyof Paths]: Extract<ColumnPart<Types['columns'][Paths[At]], 'values'>, NumberArray>;
      }>,
    ) => void,
    query?: Query<Types>,
  ): void;
  /** The entities that have this name. */
  named(name: string, query?: Query<Types>): number[];
  /** Follows a path of names, such as 'ship/turret', from the roots. */
  find(path: string): number | null;
  /** The path that find() takes. An entity with no name shows in it as # and its number. */
  path(id: number | null): string | null;
  /** In the order of their loading. */
  scenes(): SceneInfo[];
  /** In the order that they run. */
  systems(): SystemInfo[];
  states(): StateInfo[];
  /** All of them, or one entity's. */
  behaviours(id?: number): BehaviourInfo[];
  /** All of them, or one entity's. */
  coroutines(id?: number): CoroutineInfo[];
  archetypes(): ArchetypeInfo[];
  /** A table's rows, by name. */
  table(kind: string): Record<string, unknown>;
  /** The fields of a struct, such as a command's arguments, that may be left out, each with the value it then has. */
  defaults(kind: string): Record<string, unknown>;
  /** A copy of what stoa_buffer() wrote. */
  buffer(name: string): Uint8Array | null;
}

export interface RetainedSnapshot<Types extends GameTypes = UntypedGame> extends SnapshotReader<Types> {
  /** Gives its pages back. A second call does nothing. */
  release(): void;
}

/** The first read pins the newest snapshot until the next microtask. Edits go through the commands' queue. */
export interface Inspect<Types extends GameTypes = UntypedGame> extends SnapshotReader<Types> {
  /** Keeps the pinned snapshot, at the cost of its pages, until it is released. */
  retain(): RetainedSnapshot<Types>;
  set<Path extends Name<Types['columns']>>(
    id: number,
    path: Path,
    value: ColumnPart<Types['columns'][Path], 'input'>,
  ): Promise<void>;
  /** The state hash, as 16 hexadecimal digits. */
  hash(): Promise<string>;
  enableSystem(name: string, enabled: boolean): Promise<void>;
  /** Times each system while on. */
  profile(enabled: boolean): Promise<void>;
}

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
  /** Sends a command by name. That may be input, such as 'stoaControl', which resolves as soon as it is queued. */
  send(name: string, args?: object): Promise<unknown>;
  /** Returns a function that stops listening. */
  on<Event extends keyof FacadeEvents>(event: Event, listener: (value: FacadeEvents[Event]) => void): () => void;
  on<Event extends Name<Types['events']>>(event: Event, listener: (value: Types['events'][Event]) => void): () => void;
  pause(): Promise<void>;
  resume(): Promise<void>;
  /** Pauses, and runs this many steps; by default one. */
  step(count?: number): Promise<void>;
  readonly sound: Sound;
  /** Simulated seconds in a real one, from 0 to 16. */
  setTimeScale(scale: number): Promise<void>;
  /** Runs the stop hooks, unless the game has crashed or stalled, and frees everything. */
  destroy(): Promise<void>;
}
