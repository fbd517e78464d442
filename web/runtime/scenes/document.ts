// A scene file as plain JSON. docs/scene-files.md is its manual.
//
// Names are users' text, and may be `__proto__` or `constructor`: read these records with Object.hasOwn() or
// Object.entries(), and build them with Object.fromEntries() or a spread, never by assigning to a key.

/**
 * One value as a file spells it. A colour is "#rrggbb[aa]". A 64-bit integer or a non-finite float may be a string. An
 * enum, a table's row or an asset is its name. A reference is "#id", a path of names, or null. A struct may leave out
 * any field.
 */
export type Stored = null | boolean | number | string | readonly Stored[] | StoredFields;

/** A component's columns, a behaviour's options or a system's first state, by name. */
export interface StoredFields {
  /** One that is left out keeps its default. */
  readonly [name: string]: Stored;
}

/** A record whose keys are names. */
export type ByName<Item> = Readonly<Record<string, Item>>;

/** One entity. */
export interface SceneNode {
  /** Among `children` only: gives values to a child that is already made, by its name or by its place among those. */
  readonly existing?: string | number;
  /** The entity's name. */
  readonly name?: string;
  /** What "#id" refers to. It is unique in its scene or template. */
  readonly id?: string;
  /** At most one of `existing`, `prefab` and `template`. With none, the entity is open and has only `components`. */
  readonly prefab?: string;
  /** The template of this file that it is made from. */
  readonly template?: string;
  /** It stands for an entity of its prefab that a mount hook has just spawned, if there is one. */
  readonly spawned?: boolean;
  /** Values for its components. An open entity gains those that it lacks. */
  readonly components?: ByName<StoredFields>;
  /** Its pairs in each relation, oldest first: a `target`, and values for the relation's columns. */
  readonly relations?: ByName<readonly StoredFields[]>;
  /** The behaviours to add, each with its options. */
  readonly behaviours?: ByName<StoredFields>;
  /** In their order. */
  readonly children?: readonly SceneNode[];
}

/** A node to make others from. It may itself be made from another. */
export type SceneTemplate = Omit<SceneNode, 'existing'>;

/** One scene of a file. */
export interface Scene {
  /** The seconds at which its clock starts. By default, the world's time. */
  readonly time?: number;
  /** By name, each with the first values of its state. */
  readonly systems?: ByName<StoredFields>;
  /** Its roots. */
  readonly entities?: readonly SceneNode[];
}

/** An asset that a file declares, as stoa_asset does in C. */
export interface SceneAsset {
  /** How its file is read. */
  readonly type: 'image' | 'atlas' | 'font' | 'sound' | 'model';
  /** Its path under assets/, with forward slashes. */
  readonly file: string;
  /** An image's width in pixels, if logic needs it. */
  readonly width?: number;
  /** An image's height in pixels, if logic needs it. */
  readonly height?: number;
  /** The frames across a grid. */
  readonly columns?: number;
  /** The frames down a grid. */
  readonly rows?: number;
  /** The pixels around a grid. */
  readonly margin?: number;
  /** The pixels between its frames. */
  readonly spacing?: number;
  /** The frames of an atlas that are used, or names for a grid's first frames. */
  readonly frames?: readonly string[];
}

/** A scene file as plain JSON. */
export interface SceneFile {
  /** For editors. The engine ignores it. */
  readonly $schema?: string;
  /** Of this format. */
  readonly version: 1;
  /** What its scenes draw and play. */
  readonly assets?: ByName<SceneAsset>;
  /** The nodes that others can be made from. */
  readonly templates?: ByName<SceneTemplate>;
  /** What can be loaded. */
  readonly scenes?: ByName<Scene>;
  /** The scene to load when none is named. By default the first. */
  readonly firstScene?: string;
}

/** A file's bytes, its text, or what JSON.parse() would give. */
export type SceneSource = Uint8Array | ArrayBuffer | string | SceneFile;
