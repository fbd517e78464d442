// The types of game.inspect. docs/inspect.md is their manual.
import type { Description, StateDescription, SystemDescription } from '../sim/description';
import type { Geometry, Viewpoint } from './geometry/types';
import type { GameTypes, Name, NumberArray, UntypedGame } from './types';

type ColumnPart<Column, Part extends string> = Column extends Record<Part, infer Type> ? Type : never;

export interface Query<Types extends GameTypes = UntypedGame> {
  /** Such as `Orc !Dead Health.hp < 20`. Wherever a query is taken, a filter alone will do. */
  readonly filter?: string;
  /** An entity's number, or a part of its name or of its prefab's, in any case. */
  readonly search?: string;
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
  /** Only this entity's children, in their order. */
  readonly parent?: number;
  /** 'id', 'name', 'prefab', or a column. Null, NaN and missing values come last. */
  readonly sort?: string;
  readonly descending?: boolean;
  /** How many matches to pass over. */
  readonly offset?: number;
  readonly limit?: number;
}

export interface EntitySummary {
  readonly id: number;
  readonly name: string | null;
  readonly prefab: string | null;
  /** The id of a load. */
  readonly scene: number;
  readonly parent: number | null;
  readonly hasChildren: boolean;
}

export interface EntityInfo<Types extends GameTypes = UntypedGame> extends Omit<EntitySummary, 'hasChildren'> {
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
  /** The bytes of each column's pages in this snapshot. */
  readonly columns: { readonly path: string; readonly bytes: number }[];
  /** On write, in the last step and by any commands since. */
  readonly pagesCopied: number;
}

export interface Breakpoint {
  /** Whether a filter is waiting to match. */
  readonly armed: boolean;
  /** The match that paused the game, until the next pauseWhen(). */
  readonly entity: number | null;
  readonly tick: number | null;
}

export interface SpawnOptions<Types extends GameTypes = UntypedGame> {
  /** Without one, the entity is open and has only `components`. */
  readonly prefab?: Name<Types['components']>;
  readonly components?: readonly Name<Types['components']>[];
  readonly name?: string;
  readonly parent?: number | null;
  /** The id of a load. By default the parent's, or else the world's own. */
  readonly scene?: number;
}

/** Reads one snapshot, with no message to the simulation. */
export interface SnapshotReader<Types extends GameTypes = UntypedGame> extends Geometry {
  readonly tick: number;
  /** Grows with every snapshot, also while the tick stands still. */
  readonly sequence: number;
  /** Everything that the game declares. */
  readonly description: Description;
  count(query?: Query<Types> | string): number;
  query(query?: Query<Types> | string): number[];
  /** Null if it is not alive. With `children: false` that list is left empty, which saves a walk over a large family. */
  entity(id: number | null, options?: { readonly children?: boolean }): EntityInfo<Types> | null;
  /** The same without its values or its list of children, which costs far less. */
  summary(id: number | null): EntitySummary | null;
  /** One cell, or undefined if the entity is not alive or lacks the column. */
  value(id: number | null, path: Name<Types['columns']>): unknown;
  /** Whether the entity is among the query's matches, before `offset` and `limit`. */
  matches(id: number | null, query: Query<Types> | string): boolean;
  /** Copies a column, such as 'Transform.x'. */
  column<Path extends Name<Types['columns']>>(
    path: Path,
    query?: Query<Types> | string,
  ): ColumnCopy<ColumnPart<Types['columns'][Path], 'values'>>;
  /** Calls `visit` for each chunk that has all these numeric columns, and copies nothing. */
  forEachChunk<const Paths extends readonly Name<Types['columns']>[]>(
    paths: Paths,
    visit: (
      chunk: ChunkView<{
        [At in keyof Paths]: Extract<ColumnPart<Types['columns'][Paths[At]], 'values'>, NumberArray>;
      }>,
    ) => void,
    query?: Query<Types> | string,
  ): void;
  /** The entities that have this name. */
  named(name: string, query?: Query<Types> | string): number[];
  /** Follows a path of names, such as 'ship/turret', from the roots. */
  find(path: string): number | null;
  /** The path that find() takes. An entity with no name shows in it as # and its number. */
  path(id: number | null): string | null;
  /** In the order of their loading. */
  scenes(): SceneInfo[];
  /** In the order that they run: all, or those whose query takes this entity, leaving aside any `.where`. */
  systems(id?: number): SystemInfo[];
  states(): StateInfo[];
  channel<Key extends Name<Types['channels']>>(name: Key): Types['channels'][Key];
  /** All of them, or one entity's. */
  behaviours(id?: number): BehaviourInfo[];
  /** All of them, or one entity's. */
  coroutines(id?: number): CoroutineInfo[];
  /** All, or those whose components fit a query. */
  archetypes(query?: Query<Types> | string): ArchetypeInfo[];
  breakpoint(): Breakpoint;
  /** A table's rows, by name. */
  table(kind: string): Record<string, unknown>;
  /** The fields of a struct, such as a command's arguments, that may be left out, each with the value it then has. */
  defaults(kind: string): Record<string, unknown>;
  /** What a value of this kind starts as, such as a behaviour's options. */
  initialValue(kind: string): unknown;
  /** The components of a new entity that has these, which may include a prefab, before any hook has run. */
  initialValues(components: readonly Name<Types['components']>[]): Partial<Types['components']>;
  /** A copy of what stoa_buffer() wrote. */
  buffer(name: string): Uint8Array | null;
}

export interface RetainedSnapshot<Types extends GameTypes = UntypedGame> extends SnapshotReader<Types> {
  /** Gives its pages back. A second call does nothing. */
  release(): void;
}

/** The snapshots of recent ticks. The simulation keeps them, and drops the oldest when the game needs the memory. */
export interface SnapshotHistory<Types extends GameTypes = UntypedGame> {
  /** Keeps as many as fit in this many bytes, up to 3,600 ticks back. Zero, as at first, releases them all. */
  keep(bytes: number): Promise<void>;
  /** What keep() asked for, or less if the game's memory is short. */
  readonly budget: number;
  /** What the kept snapshots cost. */
  readonly bytes: number;
  /** Oldest first. Of several steps in one advance, only the last has a snapshot. */
  ticks(): number[];
  /** Null if that tick is not kept. What is retained stays, outside the budget, until it is released. */
  retain(tick: number): RetainedSnapshot<Types> | null;
  /**
   * Pauses, and draws the last kept tick that is not after this one, or else the oldest. Null returns to the present,
   * as does any command or edit that may change the game.
   */
  show(tick: number | null): Promise<void>;
  /** What show() chose, or null in the present. It is released when the 'rewind' event tells of a change. */
  readonly shown: SnapshotReader<Types> | null;
}

/** The first read pins the newest snapshot until the next microtask. Edits go through the commands' queue. */
export interface Inspect<Types extends GameTypes = UntypedGame> extends SnapshotReader<Types> {
  /** Keeps the pinned snapshot, at the cost of its pages, until it is released. */
  retain(): RetainedSnapshot<Types>;
  readonly history: SnapshotHistory<Types>;
  set<Path extends Name<Types['columns']>>(
    id: number,
    path: Path,
    value: ColumnPart<Types['columns'][Path], 'input'>,
  ): Promise<void>;
  /** Runs its mount hooks, and resolves with its number. */
  spawn(options?: SpawnOptions<Types>): Promise<number>;
  /** With its subtree. */
  destroy(id: number): Promise<void>;
  setParent(id: number, parent: number | null): Promise<void>;
  rename(id: number, name: string | null): Promise<void>;
  /** These two are for open prefabs, and entities with no prefab. */
  add(id: number, component: Name<Types['components']>): Promise<void>;
  remove(id: number, component: Name<Types['components']>): Promise<void>;
  /** Pauses the game, once, on the first tick at which some entity matches, which may be this one. Null calls that off. */
  pauseWhen(filter: string | null): Promise<void>;
  /** The state hash, as 16 hexadecimal digits. */
  hash(): Promise<string>;
  enableSystem(name: string, enabled: boolean): Promise<void>;
  /**
   * Draws the first view that is no overlay from elsewhere, unknown to the game. Null gives it back to its camera. With
   * `allScenes` it shows every scene, and not only its camera's.
   */
  look(from: Viewpoint | null, options?: { readonly allScenes?: boolean }): Promise<void>;
  /** Times each system while on. */
  profile(enabled: boolean): Promise<void>;
}
