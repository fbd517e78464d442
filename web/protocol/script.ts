/** What a TypeScript game's script.js is called with. The script fills in the rest, before it returns. */
export interface ScriptHost {
  readonly exports: object;
  readonly memory: WebAssembly.Memory;
  /** The imports of these names; see native/host/sim/imports.h. */
  call?: (callback: number, a: number, b: number) => number;
  grew?: () => void;
  /** Ends the simulation with what the script threw as it made its declarations. */
  fail?: (thrown: unknown) => void;
  /** The address of its bundle. */
  game?: number;
  /** The most memory that it may use, in bytes. */
  maximumBytes?: number;
}

/** What the bundler adds to the host. */
export interface ScriptFacts {
  /** The `id` of a game that gives none. */
  readonly name: string;
  readonly url: string;
  /** Where the game's own code came from: [line and column in the script, index of the file or -1, line there]. */
  readonly lines: readonly (readonly [number, number, number, number])[];
  readonly files: readonly string[];
}
