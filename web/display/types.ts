/** Where a snapshot's `draw_list` buffer lies in the simulation's memory. */
export interface DrawListSpan {
  readonly address: number;
  readonly size: number;
}

/** The default export of a built game's `display.js`. */
export type DisplayModuleFactory = (settings: object) => Promise<unknown>;

export interface DisplayOptions {
  readonly canvas: HTMLCanvasElement;
  /** The manifest's `loadDisplay`. */
  readonly loadDisplay: () => Promise<{ default: DisplayModuleFactory }>;
  /** The manifest's `files.displayWasm`. */
  readonly wasmUrl: string | URL;
  /**
   * Puts an input command on the simulation's input ring. It must ignore a name that the game does
   * not declare, and must not drop or reorder the rest: a lost release is a key stuck down.
   */
  readonly send: (name: string, args: Record<string, number | boolean>) => void;
  /** A view of one of the newest snapshot's buffers, or null. It is read at once, and not kept. */
  readonly readBuffer: (name: string) => Uint8Array | null;
}

export interface Display {
  /**
   * Draws one frame. The list is uploaded only if `sequence` differs from the last call's, and is not
   * read after the call returns. `alpha` runs from 0 (the previous tick's poses) to 1 (the current).
   */
  frame(memory: WebAssembly.Memory, drawList: DrawListSpan | null, sequence: number, alpha: number): void;
  /** Replaces the picture with a message. It stays, through resizes, with no more `frame` calls. */
  showError(text: string): void;
  /** Frees the listeners and GL objects. A new display can then start on the same canvas. */
  destroy(): void;
}
