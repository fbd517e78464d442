// The types of game.inspect. docs/inspect.md is their manual.
import type { Description, StateDescription, SystemDescription } from './description';
import type { Geometry, Viewpoint, Viewpoint3D } from './geometry-types';
import type { GameTypes, Name, NumberArray, UntypedGame } from './game-types';

/** One of the two types of a column. */
type ColumnPart<Column, Part extends string> = Column extends Record<Part, infer Type> ? Type : never;

/**
 * Selects entities, which must satisfy every field that is given. A relation stands for the entities that have a target.
 * Its pairs are passed over, unless a column of theirs is compared or read.
 */
export interface Query<Types extends GameTypes = UntypedGame> {
  /** Such as `Orc !Dead Health.hp < 20`. Wherever a query is taken, a filter alone will do. */
  readonly filter?: string;
  /** An entity's number, or a part of its name or of its prefab's, in any case. */
  readonly search?: string;
  /** Only entities with all of these components or prefabs. */
  readonly all?: readonly Name<Types['components']>[];
  /** Only entities with none of these. */
  readonly none?: readonly Name<Types['components']>[];
  /** At least one of these. Given several groups, at least one of each. */
  readonly any?: readonly Name<Types['components']>[] | readonly (readonly Name<Types['components']>[])[];
  /** The id of one load, or a name for all of a scene's loads. */
  readonly scene?: number | string;
  /** Only entities with no parent. */
  readonly roots?: boolean;
  /** Only entities with a parent. */
  readonly children?: boolean;
  /** Only this entity's children, in their order. */
  readonly parent?: number;
  /** 'id', 'name', 'prefab', or a column. Null, NaN and missing values come last. */
  readonly sort?: string;
  /** Reverses `sort`. */
  readonly descending?: boolean;
  /** How many matches to pass over. */
  readonly offset?: number;
  /** The most matches to give. */
  readonly limit?: number;
}

/** An entity, without its values. */
export interface EntitySummary {
  /** Its number. */
  readonly id: number;
  /** Null if it has none. */
  readonly name: string | null;
  /** Null if it has none. */
  readonly prefab: string | null;
  /** The id of a load. */
  readonly scene: number;
  /** Null for a root. */
  readonly parent: number | null;
  /** Whether any entity has it as its parent. */
  readonly hasChildren: boolean;
}

/** An entity, with its values. */
export interface EntityInfo<Types extends GameTypes = UntypedGame> extends Omit<EntitySummary, 'hasChildren'> {
  /** In their order. */
  readonly children: number[];
  /** The prefab is among them. */
  readonly components: Partial<Types['components']>;
}

/** One link of a relation. */
export interface PairInfo {
  /** The pair's own number. It is an entity, which has the relation's columns. */
  readonly id: number;
  /** As it was declared. */
  readonly relation: string;
  /** The entity that it leads from. In a symmetric relation, that is the one that was named first. */
  readonly source: number;
  /** The entity that it leads to. */
  readonly target: number;
}

/** One column of all the matches of a query. */
export interface ColumnCopy<Values = NumberArray | unknown[]> {
  /** Of the snapshot that it was copied from. */
  readonly tick: number;
  /** The entity of each row. */
  readonly entities: Float64Array;
  /** The value of each row. Numbers, booleans and entities come in a typed array. */
  readonly values: Values;
}

/** Rows in place in a snapshot. Don't write to them, or keep them after the callback. */
export interface ChunkView<Columns = NumberArray[]> {
  /** How many rows there are. */
  readonly count: number;
  /** The id of their load. */
  readonly scene: number;
  /** An array for each path that was asked for. */
  readonly columns: Columns;
  /** The entity of a row, from 0 to `count - 1`. */
  entity(row: number): number;
}

/** One load of a scene. */
export interface SceneInfo {
  /** The id of the load. */
  readonly id: number;
  /** Null for the world's own scene. */
  readonly name: string | null;
  /** Whether stoa_pause_scene() has stopped it. */
  readonly paused: boolean;
  /** Its own clock, in seconds: the game's time, less what this load has spent paused. */
  readonly time: number;
}

/** The part of an advance in which a system runs. */
export type Phase = 'fixed' | 'late' | 'presentation';

/** A system that is in the schedule. */
export interface SystemInfo {
  /** As it was declared. */
  readonly name: string;
  /** The id of the load that it runs for. */
  readonly scene: number;
  /** When it runs. */
  readonly phases: Phase[];
  /** The columns that it uses, and how. */
  readonly terms: { readonly column: string; readonly access: SystemDescription['terms'][number]['access'] }[];
  /** False while it is switched off. */
  readonly enabled: boolean;
  /** In the last advance. */
  readonly rows: number;
  /** In the last advance, while profiling. */
  readonly ms: number;
}

/** A state, with its value. */
export interface StateInfo extends StateDescription {
  /** The id of the load that it belongs to. */
  readonly scene: number;
  /** In this snapshot. */
  readonly value: unknown;
}

/** One behaviour on one entity. */
export interface BehaviourInfo {
  /** As it was declared. */
  readonly name: string;
  /** The entity that has it. */
  readonly entity: number;
  /** What it was added with, or null if it takes none. */
  readonly options: unknown;
  /** Null if it has none. */
  readonly state: unknown;
}

/** A coroutine that is running. */
export interface CoroutineInfo {
  /** As it was declared. */
  readonly name: string;
  /** Null if a scene owns it. */
  readonly entity: number | null;
  /** The id of the load that it belongs to. */
  readonly scene: number;
  /** Null if it has none. */
  readonly fields: unknown;
}

/** The storage of the entities that have one prefab and one set of components. */
export interface ArchetypeInfo {
  /** Null if they have none. */
  readonly prefab: string | null;
  /** What each of them has. */
  readonly components: string[];
  /** How many of them there are. */
  readonly rows: number;
  /** How many chunks hold them. */
  readonly chunks: number;
  /** The rows that its chunks have room for. */
  readonly capacity: number;
  /** The bytes of each column's pages in this snapshot. A shared page counts once, for the first column that has it. */
  readonly columns: { readonly path: string; readonly bytes: number }[];
  /** On write, in the last step and by any commands since. */
  readonly pagesCopied: number;
}

/** The state of `pauseWhen()`. */
export interface Breakpoint {
  /** Whether a filter is waiting to match. */
  readonly armed: boolean;
  /** The match that paused the game, until the next pauseWhen(). */
  readonly entity: number | null;
  /** The tick of that match. */
  readonly tick: number | null;
}

/** What `inspect.spawn()` makes. */
export interface SpawnOptions<Types extends GameTypes = UntypedGame> {
  /** Without one, the entity is open and has only `components`. */
  readonly prefab?: Name<Types['components']>;
  /** What it has beside its prefab's. */
  readonly components?: readonly Name<Types['components']>[];
  /** By default it has none. */
  readonly name?: string;
  /** By default it is a root. */
  readonly parent?: number | null;
  /** The id of a load. By default the parent's, or else the world's own. */
  readonly scene?: number;
}

/** Reads one snapshot, with no message to the simulation. */
export interface SnapshotReader<Types extends GameTypes = UntypedGame> extends Geometry {
  /** The steps that had run when it was published. */
  readonly tick: number;
  /** Grows with every snapshot, also while the tick stands still. */
  readonly sequence: number;
  /** Everything that the game declares. */
  readonly description: Description;
  /** How many entities match. */
  count(query?: Query<Types> | string): number;
  /** The numbers of the entities that match. */
  query(query?: Query<Types> | string): number[];
  /** Null if it is not alive. With `children: false` that list is left empty, which saves a walk over a large family. */
  entity(id: number | null, options?: { readonly children?: boolean }): EntityInfo<Types> | null;
  /** The same without its values or its list of children, which costs far less. */
  summary(id: number | null): EntitySummary | null;
  /** One cell, or undefined if the entity is not alive or lacks the column. */
  value(id: number | null, path: Name<Types['columns']>): unknown;
  /** The pairs that have this entity at either end, oldest first. */
  pairs(id: number | null): PairInfo[];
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
  systems(id?: number | null): SystemInfo[];
  /** Every state, with its owner and its value. */
  states(): StateInfo[];
  /** A channel's value in this snapshot. */
  channel<Key extends Name<Types['channels']>>(name: Key): Types['channels'][Key];
  /** All of them, or one entity's. */
  behaviours(id?: number | null): BehaviourInfo[];
  /** All of them, or one entity's. */
  coroutines(id?: number | null): CoroutineInfo[];
  /** All, or those whose components fit a query. */
  archetypes(query?: Query<Types> | string): ArchetypeInfo[];
  /** Whether pauseWhen() is waiting, or what it found. */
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

/** A snapshot that stays readable while the game goes on. */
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
   * Pauses, and shows the last kept tick that is not after this one, or else the oldest. The canvas, channels and reads
   * follow it, and commands and edits are refused. Null returns to the present, as do resume(), step() and keep().
   */
  show(tick: number | null): Promise<void>;
  /**
   * Makes the tick that is shown the present, and forgets the later ones. The game runs on if it was running when the
   * rewind began, unless `paused` says otherwise.
   */
  resume(options?: { readonly paused?: boolean }): Promise<void>;
  /** What show() chose, or null in the present. It is released when the 'rewind' event tells of a change. */
  readonly shown: SnapshotReader<Types> | null;
}

/** The first read pins the newest snapshot until the next microtask. Edits go through the commands' queue. */
export interface Inspect<Types extends GameTypes = UntypedGame> extends SnapshotReader<Types> {
  /** Keeps the pinned snapshot, at the cost of its pages, until it is released. */
  retain(): RetainedSnapshot<Types>;
  /** The snapshots of recent ticks. */
  readonly history: SnapshotHistory<Types>;
  /** Writes one cell. */
  set<Path extends Name<Types['columns']>>(
    id: number,
    path: Path,
    value: ColumnPart<Types['columns'][Path], 'input'>,
  ): Promise<void>;
  /** Runs its mount hooks, and resolves with its number. */
  spawn(options?: SpawnOptions<Types>): Promise<number>;
  /** Destroys an entity and its subtree. */
  destroy(id: number): Promise<void>;
  /** Null makes it a root. Its local transform stays. */
  setParent(id: number, parent: number | null): Promise<void>;
  /** Null takes its name away. */
  rename(id: number, name: string | null): Promise<void>;
  /** Adds a component to an open prefab's entity, or to one with no prefab. */
  add(id: number, component: Name<Types['components']>): Promise<void>;
  /** Takes a component from such an entity, or all of a relation's targets from any. */
  remove(id: number, component: Name<Types['components']>): Promise<void>;
  /** Resolves with the number of the two entities' pair, which is made unless they have one. destroy() ends it. */
  relate(source: number, relation: Name<Types['components']>, target: number): Promise<number>;
  /** Pauses the game, once, on the first tick at which some entity matches, which may be this one. Null calls that off. */
  pauseWhen(filter: string | null): Promise<void>;
  /** The state hash, as 16 hexadecimal digits. */
  hash(): Promise<string>;
  /** Switches a system on or off. */
  enableSystem(name: string, enabled: boolean): Promise<void>;
  /**
   * Draws the first view that is no overlay from elsewhere, unknown to the game. Null gives it back to its camera. With
   * `allScenes` it shows every scene, and not only its camera's. A viewpoint that has a `z` moves the first 3D view.
   */
  look(from: Viewpoint | Viewpoint3D | null, options?: { readonly allScenes?: boolean }): Promise<void>;
  /** Times each system while on. */
  profile(enabled: boolean): Promise<void>;
}
