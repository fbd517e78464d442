// What stoa_describe() returns. Indices are positions in these lists, and addresses are in the simulation's memory.

/** The sort of value that a kind is. */
export type KindForm =
  | 'bool'
  | 'int'
  | 'uint'
  | 'float'
  | 'entity'
  | 'color'
  | 'string'
  | 'enum'
  | 'table'
  | 'object'
  | 'nullable'
  | 'array'
  | 'struct'
  | 'scratch'
  | 'bytes'
  | 'pointer';

/** One field of a struct. */
export interface FieldDescription {
  /** As it was declared. */
  readonly name: string;
  /** A key of `kinds`. */
  readonly kind: string;
  /** @internal */
  readonly offset: number;
  /** The address of the field's own default. @internal */
  readonly initial?: number;
}

/** A type of value. */
export interface KindDescription {
  /** What sort it is, which says which of the others it has. */
  readonly form: KindForm;
  /** The bytes of one value. */
  readonly size: number;
  /** The width of a value in a bit-packed column. */
  readonly bits?: number;
  /** The least value of a range. */
  readonly min?: number;
  /** The greatest value of a range. */
  readonly max?: number;
  /** The address of the default; for an array, of one element's. @internal */
  readonly initial?: number;
  /** The kind that a nullable, an array or a table holds. */
  readonly element?: string;
  /** Of an array. */
  readonly length?: number;
  /** Of a struct. */
  readonly fields?: readonly FieldDescription[];
  /** Of an enum's values, or a table's rows. */
  readonly names?: readonly string[];
  /** The address of each row of a table. @internal */
  readonly rows?: readonly number[];
}

/** A component or a prefab. */
export interface ComponentDescription {
  /** As it was declared. */
  readonly name: string;
  /** Whether it is a prefab. */
  readonly prefab: boolean;
  /** Whether a prefab's entities can gain and lose components. */
  readonly open: boolean;
  /** Whether it is a relation, which is the prefab of its pairs. */
  readonly relation?: boolean;
  /** A relation in which a source has one target at most. */
  readonly exclusive?: boolean;
  /** A relation in which each end is the source and the target of the other. */
  readonly symmetric?: boolean;
  /** A prefab that the editor's palette leaves out. */
  readonly internal?: boolean;
  /** The component that it is a second copy of, if any. */
  readonly instanceOf: number | null;
  /** The components that come with it. */
  readonly has: readonly number[];
  /** Its own columns. */
  readonly columns: readonly number[];
  /** Whether it has a mount hook. */
  readonly mounts?: boolean;
  /** Whether it declares children, or behaviours, which may make some. */
  readonly children?: boolean;
  /** The defaults that it gives to columns, each at an address. @internal */
  readonly values?: readonly { readonly column: number; readonly initial: number }[];
}

/** One column of a component. */
export interface ColumnDescription {
  /** Without its component's. */
  readonly name: string;
  /** The component that has it. */
  readonly component: number;
  /** A key of `kinds`. */
  readonly kind: string;
  /** @internal */
  readonly initial?: number;
  /** The game computes it, so scene files don't store it. */
  readonly derived?: boolean;
  /** It is a pair's `source`, `target` or `order`, which can't be written. */
  readonly fixed?: boolean;
}

/** A system, as it was declared. */
export interface SystemDescription {
  /** What enableSystem() knows it by. */
  readonly name: string;
  /** A mask of stoa_phase. */
  readonly phases: number;
  /** It runs for the whole game, so no scene file can list it. */
  readonly global?: boolean;
  /** Whether it has that hook. */
  readonly onSpawn?: boolean;
  /** Its chunks are spread over threads. */
  readonly parallel?: boolean;
  /** The relation whose pairs it walks. Any other relation in its query stands for the entities that have a target. */
  readonly pairs?: number;
  /** It asks for the rows that were added since it last ran, and takes only the changes that it asks for. */
  readonly added?: boolean;
  /** It asks for those that were changed. */
  readonly changed?: boolean;
  /** It asks for those that were removed. */
  readonly removed?: boolean;
  /** The entities that it walks, or null for a task. */
  readonly query: {
    readonly all: readonly number[];
    readonly none: readonly number[];
    /** Components whose terms don't narrow the match. */
    readonly optional: readonly number[];
    readonly any: readonly (readonly number[])[];
    readonly eachInstance: number | null;
    readonly roots: boolean;
    readonly children: boolean;
    readonly where: boolean;
  } | null;
  /** The columns that it uses, and how. */
  readonly terms: readonly {
    readonly column: number;
    readonly access: 'read' | 'pending' | 'update' | 'rewrite' | 'target';
  }[];
}

/** A command, as it was declared. */
export interface CommandDescription {
  /** Its key in `game.commands`. */
  readonly name: string;
  /** The kind of its arguments, if it has any. */
  readonly args: string | null;
  /** The kind of its result, if it has one. */
  readonly result: string | null;
  /** Whether it is input, which gets no answer. */
  readonly input: boolean;
  /** Whether it is the engine's own, and so not in `game.commands`. */
  readonly internal: boolean;
  /** Whether it leaves the world as it is. */
  readonly passive: boolean;
}

/** A state, as it was declared. */
export interface StateDescription {
  /** A key of `kinds`, which is also its name. */
  readonly kind: string;
  /** The sort of thing that it lives as long as. */
  readonly owner: 'game' | 'component' | 'system' | 'scene';
  /** Null for the game. */
  readonly ownerName: string | null;
}

/** The lists hold its default bindings, as numbers from stoa/controls.h. */
export interface ActionDescription extends Readonly<
  Record<'controls' | 'left' | 'right' | 'down' | 'up', readonly number[]>
> {
  /** As it was declared. */
  readonly name: string;
  /** Whether it has a place on the canvas. */
  readonly pointer: boolean;
  /** Whether it can't be rebound. */
  readonly fixed: boolean;
  /** The one gamepad that it hears, or 0 for all. */
  readonly pad: number;
  /** The part of a stick's travel that counts as rest. */
  readonly deadZone: number;
  /** The label of its on-screen control, if it has one. */
  readonly onScreen: string | null;
}

/** An asset, as it was declared. A number that was left out is zero. */
export interface AssetDescription {
  /** What code and scene files know it by. */
  readonly name: string;
  /** How its file is read. */
  readonly type: 'image' | 'atlas' | 'font' | 'sound' | 'scene' | 'shader' | 'target' | 'model';
  /** Its path under assets/. */
  readonly file: string;
  /** An image's width in pixels, if logic needs it. */
  readonly width: number;
  /** An image's height in pixels, if logic needs it. */
  readonly height: number;
  /** The frames across a grid. */
  readonly columns: number;
  /** The frames down a grid. */
  readonly rows: number;
  /** The pixels around a grid. */
  readonly margin: number;
  /** The pixels between its frames. */
  readonly spacing: number;
  /** The frames of an atlas that are used, or names for a grid's first frames. */
  readonly frames: readonly string[];
}

/** Everything that a game declares. Its lists only grow, and a number that refers to an item is its index. */
export interface Description {
  /** What tells its saves and slots from those of other games. */
  readonly id: string;
  /** The rate of the fixed step. */
  readonly stepsPerSecond: number;
  /** The types of values, by name. */
  readonly kinds: Readonly<Record<string, KindDescription>>;
  /** With the prefabs. */
  readonly components: readonly ComponentDescription[];
  /** Of all components. */
  readonly columns: readonly ColumnDescription[];
  /** With the tasks. */
  readonly systems: readonly SystemDescription[];
  /** The input actions. */
  readonly actions: readonly ActionDescription[];
  /** With the engine's own. */
  readonly commands: readonly CommandDescription[];
  /** Each with the kind of its value. */
  readonly channels: readonly { readonly name: string; readonly kind: string }[];
  /** Each with the kind of its payload. */
  readonly events: readonly { readonly name: string; readonly payload: string | null; readonly toPage: boolean }[];
  /** Of every owner. */
  readonly states: readonly StateDescription[];
  /** Each with the kinds of its options and state. */
  readonly behaviours: readonly {
    readonly name: string;
    readonly options: string | null;
    readonly state: string | null;
  }[];
  /** Each with the kind of its fields. */
  readonly coroutines: readonly { readonly name: string; readonly fields: string | null }[];
  /** An asset's id is its index plus one. */
  readonly assets: readonly AssetDescription[];
  /** With those that scene files add. */
  readonly scenes: readonly { readonly name: string; readonly map?: string; readonly level?: string | null }[];
}
