// The public types of a built game, and of what it declares and reports.

/** Any typed array of numbers. */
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

/** An action's lists of controls: those that press it, and those that steer it each way. */
export type BindingList = 'controls' | 'left' | 'right' | 'down' | 'up';

/** What a game declares, as its game.d.ts states it. */
export interface GameTypes {
  /** Each command's function. */
  commands: object;
  /** Each channel's value. */
  channels: object;
  /** The payload of each event that reaches the page. */
  events: object;
  /** The values of each component and prefab. */
  components: object;
  /** By path, what may be written to each column, and the array that it is copied to. */
  columns: object;
  /** The lists of each action that can be bound. */
  actions: object;
}

/** The types of a game that has no game.d.ts, such as one that is started from a URL. */
export interface UntypedGame {
  /** Any name, with any arguments. */
  commands: Record<string, (args?: object) => Promise<unknown>>;
  /** Any name, with any value. */
  channels: Record<string, unknown>;
  /** Any name, with any payload. */
  events: Record<string, unknown>;
  /** Any name, with any values. */
  components: Record<string, Record<string, unknown>>;
  /** Any path, with any values. */
  columns: Record<string, { input: unknown; values: NumberArray | unknown[] }>;
  /** Any name, with every list. */
  actions: Record<string, BindingList>;
}

/** The default export of a built game's game.js. Whatever else it holds is the engine's own. */
export interface GameModule<Types extends GameTypes = UntypedGame> {
  /** The name of its folder of sources. */
  readonly name: string;
  /** The version of its layout. start() refuses one that is not the facade's. */
  readonly format: number;
  /** In a 3D game, fetches three.js. To share the page's copy: `{ ...game, loadThree: () => import('three') }`. */
  readonly loadThree?: () => Promise<object>;
  /** Absent at run time. It carries the types to start(). */
  readonly types?: Types;
}

/** A game.js: its default export, the whole module, or its URL. In Node, a path will do. */
export type GameSource<Types extends GameTypes = GameTypes> =
  GameModule<Types> | { readonly default: GameModule<Types> } | URL | string;

/** The last advance, and the last frame. */
export interface Stats {
  /** The whole time of the advance. */
  readonly advanceMs: number;
  /** Its time in commands. */
  readonly commandsMs: number;
  /** Its time in the fixed phase. */
  readonly fixedMs: number;
  /** Its time in the late phase. */
  readonly lateMs: number;
  /** Its time in the presentation phase. */
  readonly presentationMs: number;
  /** Its time to publish the snapshot. */
  readonly publishMs: number;
  /** The steps that it ran. */
  readonly steps: number;
  /** The steps that it had no time for. */
  readonly droppedSteps: number;
  /** The same, since the start. */
  readonly totalDroppedSteps: number;
  /** The pages that it copied on write. */
  readonly pagesCopied: number;
  /** The pages in use. */
  readonly pages: number;
  /** The bytes of those pages. */
  readonly pageBytes: number;
  /** All the memory that the world holds. */
  readonly memoryBytes: number;
  /** The page's CPU time to draw the last frame. */
  readonly frameMs: number;
  /** The WebGL draw calls that made the picture on the canvas. */
  readonly drawCalls: number;
}

/** The keys that are strings. */
export type Name<Of> = keyof Of & string;
