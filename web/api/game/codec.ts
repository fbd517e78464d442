export interface Member {
  readonly name: string;
  /** Such as "Score.points". */
  readonly path: string;
  /** Of its stoa_field. */
  readonly address: number;
  readonly offset: number;
  readonly codec: Codec;
}

export type RowsConstructor = new (buffer: ArrayBufferLike, address: number, length: number) => Uint8Array;

/** How the values of a kind are read from memory, and written to it. */
export interface Codec {
  /** Of its stoa_kind. */
  readonly address: number;
  readonly name: string;
  readonly size: number;
  readonly alignment: number;
  /** Whether its columns are bit-packed. */
  readonly packed: boolean;
  /** Equal for two kinds whose values lie alike in memory, and mean the same. */
  readonly shape: string;
  /** Of a struct. */
  readonly members?: readonly Member[];
  /** Of an array. */
  readonly item?: Codec;
  /** The typed array that a system gets, if there is one. */
  readonly Rows?: RowsConstructor;
  read: (address: number) => unknown;
  /** Throws if the value does not fit. `what` names it in the error. */
  write: (address: number, value: unknown, what: string) => void;
}
