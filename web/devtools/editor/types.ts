// The editor's model. The file's document is the truth, and the paused world shows it.
import type { ReadonlySignal } from '@preact/signals';
import type { SceneFile, SceneNode } from '../../runtime/scenes/document';

/** Stands for one node through every edit, undo and reload, for as long as its file is open. */
export type NodeKey = number;

/** A node of the open scene, and where it is. */
export interface Place {
  readonly key: NodeKey;
  readonly node: SceneNode;
  readonly parent: NodeKey | null;
  /** Among its siblings. */
  readonly index: number;
  /** In the whole scene, parents first. */
  readonly order: number;
  readonly depth: number;
}

/** A value as `inspect.set()` takes it, for a column such as 'Transform.x'. */
export interface Change {
  readonly key: NodeKey;
  readonly path: string;
  readonly value: unknown;
}

/** Many changes that undo takes as one. No other edit is taken until it ends. */
export interface Drag {
  /** Shows the values at once. Call it as often as the pointer moves. */
  readonly set: (changes: readonly Change[]) => void;
  readonly commit: () => Promise<void>;
  readonly cancel: () => Promise<void>;
}

export interface Placing {
  /** One of these two, or neither for an entity with only a Transform. */
  readonly prefab?: string;
  readonly template?: string;
  /** In the world. It is ignored for an entity with no Transform. */
  readonly at?: { readonly x: number; readonly y: number; readonly z?: number };
  readonly parent?: NodeKey | null;
}

export interface Source {
  /** In the game's assets/ folder. Null for a file from disk, or a new one. */
  readonly path: string | null;
  /** Such as 'level.scene.json'. */
  readonly name: string;
  /** As last opened or saved. Null for a new file. */
  readonly text: string | null;
}

export interface Opening extends Source {
  readonly file: SceneFile;
  /** By default the one that the game has loaded, or else the file's first. */
  readonly scene?: string;
  /** Unsaved work, which is shown as one edit of `file`. */
  readonly draft?: SceneFile;
}

/**
 * An edit changes `document` at once, and resolves when the world shows it. One that is refused rejects with the reason
 * and is rolled back, so wrap calls in `panel.attempt()`. All are refused while playing.
 */
export interface Editor {
  /** Null while no file is open. It is immutable, and `writeSceneFile()` takes it as it is. */
  readonly document: ReadonlySignal<SceneFile | null>;
  readonly source: ReadonlySignal<Source | null>;
  /** The name of the open scene. */
  readonly scene: ReadonlySignal<string | null>;
  /** The open scene's nodes, in document order. */
  readonly places: ReadonlySignal<ReadonlyMap<NodeKey, Place>>;
  readonly selection: ReadonlySignal<readonly NodeKey[]>;
  readonly playing: ReadonlySignal<boolean>;
  readonly unsaved: ReadonlySignal<boolean>;
  /** What undo() and redo() would do, such as 'Move', or null. */
  readonly undoLabel: ReadonlySignal<string | null>;
  readonly redoLabel: ReadonlySignal<string | null>;
  /** The id of the load that shows the scene. */
  readonly load: ReadonlySignal<number | null>;
  /** Counts the reloads. Each makes every entity anew, so hold keys, not entities. */
  readonly reloads: ReadonlySignal<number>;

  /** Pauses the game, and takes the place of the open file. Undo starts afresh. */
  readonly open: (opening: Opening) => Promise<void>;
  /** Says that this document, which may since have been edited, is stored as `text`. */
  readonly markSaved: (document: SceneFile, text: string, path?: string) => void;
  readonly showScene: (name: string) => Promise<void>;
  /** These two refuse a name that this file or another of the game's has. */
  readonly addScene: (name: string) => Promise<void>;
  readonly renameScene: (name: string) => Promise<void>;
  /** It refuses a file's only scene. */
  readonly deleteScene: () => Promise<void>;
  /** Whether the game loads the open scene as it starts. */
  readonly setFirstScene: (isFirst: boolean) => Promise<void>;
  /** Moves one node's subtree to a new template, and makes the node from that. */
  readonly makeTemplate: (key: NodeKey, name: string) => Promise<void>;
  /** The place in its scene that a node had, parents first, when the file was opened or last saved. */
  readonly originOf: (node: SceneNode) => number | undefined;
  /** Resolves when the world shows every edit so far. */
  readonly settled: () => Promise<void>;

  readonly entityOf: (key: NodeKey) => number | null;
  /** The entity's node, or else its nearest ancestor's. */
  readonly keyOf: (entity: number) => NodeKey | null;
  readonly select: (keys: readonly NodeKey[], how?: 'replace' | 'add' | 'toggle') => void;
  /** These keys without those that are inside another of them, in document order. */
  readonly topmost: (keys: readonly NodeKey[]) => NodeKey[];

  /** Selects the new node. */
  readonly place: (placing: Placing) => Promise<NodeKey>;
  /** Calls in a row with the same `merge`, such as nudges by a key, are one step. */
  readonly set: (changes: readonly Change[], label?: string, merge?: string) => Promise<void>;
  readonly drag: (label: string) => Drag;
  readonly reset: (keys: readonly NodeKey[], path: string) => Promise<void>;
  readonly addComponent: (keys: readonly NodeKey[], component: string) => Promise<void>;
  readonly removeComponent: (keys: readonly NodeKey[], component: string) => Promise<void>;
  readonly rename: (key: NodeKey, name: string | null) => Promise<void>;
  /** Selects the copies. */
  readonly duplicate: (keys: readonly NodeKey[]) => Promise<NodeKey[]>;
  /** Reparents or reorders, and keeps world poses. Without `before`, they go last. */
  readonly move: (keys: readonly NodeKey[], parent: NodeKey | null, before?: NodeKey | null) => Promise<void>;
  readonly delete: (keys: readonly NodeKey[]) => Promise<void>;
  readonly addBehaviour: (keys: readonly NodeKey[], behaviour: string) => Promise<void>;
  readonly removeBehaviour: (keys: readonly NodeKey[], behaviour: string) => Promise<void>;
  /** Takes a value for each key, or none to reset them. */
  readonly setOption: (
    keys: readonly NodeKey[],
    behaviour: string,
    option: string,
    values: readonly unknown[],
  ) => Promise<void>;
  readonly addSystem: (system: string) => Promise<void>;
  readonly removeSystem: (system: string) => Promise<void>;
  /** Undefined resets it. */
  readonly setSystemOption: (system: string, option: string, value: unknown) => Promise<void>;

  readonly undo: () => Promise<void>;
  readonly redo: () => Promise<void>;
  /** Takes time that has passed by other means, such as the Step button, as play. */
  readonly follow: () => void;
  readonly play: () => Promise<void>;
  readonly stop: () => Promise<void>;
}
