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
  readonly [name: string]: Stored;
}

export type ByName<Item> = Readonly<Record<string, Item>>;

/** One entity. */
export interface SceneNode {
  /** Among `children` only: gives values to a child that is already made, by its name or by its place among those. */
  readonly existing?: string | number;
  readonly name?: string;
  /** What "#id" refers to. It is unique in its scene or template. */
  readonly id?: string;
  /** At most one of `existing`, `prefab` and `template`. With none, the entity is open and has only `components`. */
  readonly prefab?: string;
  readonly template?: string;
  readonly components?: ByName<StoredFields>;
  readonly behaviours?: ByName<StoredFields>;
  readonly children?: readonly SceneNode[];
}

/** A node to make others from. It may itself be made from another. */
export type SceneTemplate = Omit<SceneNode, 'existing'>;

export interface Scene {
  /** By name, each with the first values of its state. */
  readonly systems?: ByName<StoredFields>;
  readonly entities?: readonly SceneNode[];
}

/** As stoa_asset, in stoa/assets.h. */
export interface SceneAsset {
  readonly type: 'image' | 'atlas' | 'font' | 'sound';
  /** Its path under assets/, with forward slashes. */
  readonly file: string;
  readonly width?: number;
  readonly height?: number;
  readonly columns?: number;
  readonly rows?: number;
  readonly margin?: number;
  readonly spacing?: number;
  readonly frames?: readonly string[];
}

export interface SceneFile {
  readonly $schema?: string;
  readonly version: 1;
  readonly assets?: ByName<SceneAsset>;
  readonly templates?: ByName<SceneTemplate>;
  readonly scenes?: ByName<Scene>;
  /** The scene to load when none is named. By default the first. */
  readonly firstScene?: string;
}

/** A file's bytes, its text, or what JSON.parse() would give. */
export type SceneSource = Uint8Array | ArrayBuffer | string | SceneFile;
