// The types that follow from a declaration's fields.
import type { Codec } from './codec';
import type { Declaration, Info, INFO } from './declarations';

/** A kind, or a kind with a default. `Value` is what one holds, and `Rows` the array that a system gets. */
export interface Field<Value = unknown, Rows = unknown> {
  readonly [INFO]: Info<'kind'> & { readonly codec: Codec; readonly initial?: unknown; readonly types?: [Value, Rows] };
}

/** The columns of a component, or the members of a struct, by name. */
export type Fields = Readonly<Record<string, Field>>;

/** The fields of a tag. A type with any member would refuse the fields whose kinds are still being inferred. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export type NoFields = {};

/** What one of a field's values is. */
export type ValueOf<Of> = Of extends Field<infer Value> ? Value : never;

/** An object with a value for each field. */
export type Values<Of extends Fields> = { -readonly [Name in keyof Of]: ValueOf<Of[Name]> };

/** A value as it may be given, where a struct may leave out the members that are to have their defaults. */
export type Input<Value> = Value extends { readonly [INFO]: unknown } | string | number | Uint8Array
  ? Value
  : Value extends readonly (infer Item)[]
    ? readonly Input<Item>[]
    : Value extends { readonly slot: number; readonly generation: number }
      ? Value
      : { readonly [Name in keyof Value]?: Input<Value[Name]> };

/** An object with values for any of the fields. */
export type Inputs<Of extends Fields> = { readonly [Name in keyof Of]?: Input<ValueOf<Of[Name]>> } & ([
  keyof Of,
] extends [never]
  ? Readonly<Record<string, never>>
  : unknown);

export interface ColumnInfo extends Info<'column'> {
  readonly codec: Codec;
  readonly component: ComponentInfo;
}

export interface ComponentInfo extends Info<'component' | 'prefab'> {
  readonly columns: ReadonlyMap<string, ColumnInfo>;
  /** The addresses of itself and of all the components that come with it. */
  readonly brings: ReadonlySet<number>;
}

/** One column of a component, such as `Transform.x`. */
export interface Column<Value = unknown, Rows = unknown> {
  readonly [INFO]: ColumnInfo & { readonly types?: [Value, Rows] };
}

/** A component, a prefab or a behaviour, with values: what `Transform({ x: 4 })` gives. */
export interface Part {
  readonly [INFO]: ComponentInfo | BehaviourInfo;
  /** By their columns' names. */
  readonly values?: object;
}

/** Any component or prefab. */
export interface AnyComponent<Of extends Fields = Fields> {
  readonly [INFO]: ComponentInfo & { readonly types?: Of };
}

/** A component or a prefab. Its properties are its columns, and calling it gives it values. */
export type Component<Of extends Fields = Fields> = AnyComponent<Of> &
  ((values: Inputs<Of>) => Part) & {
    readonly [Name in keyof Of]: Of[Name] extends Field<infer Value, infer Rows> ? Column<Value, Rows> : never;
  };

export interface BehaviourInfo extends Info<'behaviour'> {
  readonly options: Codec | undefined;
  readonly state: Codec | undefined;
}

/** Any behaviour. */
export interface AnyBehaviour<Options extends Fields = Fields, State extends Fields = Fields> {
  readonly [INFO]: BehaviourInfo & { readonly types?: [Options, State] };
}

/** A behaviour. Calling it gives it options. */
export type Behaviour<Options extends Fields = Fields, State extends Fields = Fields> = AnyBehaviour<Options, State> &
  ((options: Inputs<Options>) => Part);

export interface StateInfo extends Info<'state'> {
  readonly codec: Codec;
}

/** Values that belong to no entity. Its properties read and write the world. */
export type State<Of extends Fields = Fields> = Values<Of> & { readonly [INFO]: StateInfo };

/** Any state. */
export interface AnyState {
  readonly [INFO]: StateInfo;
}

/** The entities of a component, a prefab or a query. */
export type Selection = AnyComponent | Declaration<'query'>;

/** A place, a direction or a size. */
export interface Point {
  /** To the right. */
  readonly x: number;
  /** Upwards. */
  readonly y: number;
}
