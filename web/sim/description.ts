// What stoa_describe() returns. Indices are positions in these lists, and addresses are in the simulation's memory.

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

export interface FieldDescription {
  readonly name: string;
  readonly kind: string;
  readonly offset: number;
  /** The address of the field's own default. */
  readonly initial?: number;
}

export interface KindDescription {
  readonly form: KindForm;
  readonly size: number;
  /** The width of a value in a bit-packed column. */
  readonly bits?: number;
  readonly min?: number;
  readonly max?: number;
  /** The address of the default; for an array, of one element's. */
  readonly initial?: number;
  readonly element?: string;
  readonly length?: number;
  readonly fields?: readonly FieldDescription[];
  /** Of an enum's values, or a table's rows. */
  readonly names?: readonly string[];
  /** The address of each row of a table. */
  readonly rows?: readonly number[];
}

export interface ComponentDescription {
  readonly name: string;
  readonly prefab: boolean;
  readonly open: boolean;
  /** A prefab that the editor's palette leaves out. */
  readonly internal?: boolean;
  readonly instanceOf: number | null;
  readonly has: readonly number[];
  readonly columns: readonly number[];
  /** Whether it has a mount hook, and whether it declares children or behaviours, which may make some. */
  readonly mounts?: boolean;
  readonly children?: boolean;
  /** The defaults that it gives to columns, each at an address. */
  readonly values?: readonly { readonly column: number; readonly initial: number }[];
}

export interface ColumnDescription {
  readonly name: string;
  readonly component: number;
  readonly kind: string;
  readonly initial?: number;
  /** The game computes it, so scene files don't store it. */
  readonly derived?: boolean;
}

export interface SystemDescription {
  readonly name: string;
  /** A mask of stoa_phase. */
  readonly phases: number;
  /** It runs for the whole game, so no scene file can list it. */
  readonly global?: boolean;
  /** Whether it has that hook. */
  readonly onSpawn?: boolean;
  /** Its chunks are spread over threads. */
  readonly parallel?: boolean;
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
  readonly terms: readonly { readonly column: number; readonly access: 'read' | 'pending' | 'update' | 'rewrite' }[];
}

export interface CommandDescription {
  readonly name: string;
  readonly args: string | null;
  readonly result: string | null;
  readonly input: boolean;
  readonly internal: boolean;
}

export interface StateDescription {
  readonly kind: string;
  readonly owner: 'game' | 'component' | 'system' | 'scene';
  readonly ownerName: string | null;
}

/** The lists hold its default bindings, as numbers from stoa/controls.h. */
export interface ActionDescription extends Readonly<
  Record<'controls' | 'left' | 'right' | 'down' | 'up', readonly number[]>
> {
  readonly name: string;
  readonly pointer: boolean;
  readonly fixed: boolean;
  /** The one gamepad that it hears, or 0 for all. */
  readonly pad: number;
  readonly deadZone: number;
  readonly onScreen: string | null;
}

export interface AssetDescription {
  readonly name: string;
  readonly type: 'image' | 'atlas' | 'font' | 'sound' | 'scene';
  readonly file: string;
  /** These six are as declared, or zero. */
  readonly width: number;
  readonly height: number;
  readonly columns: number;
  readonly rows: number;
  readonly margin: number;
  readonly spacing: number;
  readonly frames: readonly string[];
}

/** Everything that a game declares. While it runs, these lists only grow. */
export interface Description {
  readonly stepsPerSecond: number;
  readonly kinds: Readonly<Record<string, KindDescription>>;
  readonly components: readonly ComponentDescription[];
  readonly columns: readonly ColumnDescription[];
  readonly systems: readonly SystemDescription[];
  readonly actions: readonly ActionDescription[];
  readonly commands: readonly CommandDescription[];
  readonly channels: readonly { readonly name: string; readonly kind: string }[];
  readonly events: readonly { readonly name: string; readonly payload: string | null; readonly toPage: boolean }[];
  readonly states: readonly StateDescription[];
  readonly behaviours: readonly {
    readonly name: string;
    readonly options: string | null;
    readonly state: string | null;
  }[];
  readonly coroutines: readonly { readonly name: string; readonly fields: string | null }[];
  /** An asset's id is its index plus one. */
  readonly assets: readonly AssetDescription[];
  readonly scenes: readonly { readonly name: string }[];
}
