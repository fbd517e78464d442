import type { Description } from '../../protocol/description';
import type { link, Program, SOURCES } from './program';
import type { CanvasSize } from './size';
import type { Image, Textures } from './textures';

/** Where a snapshot's `draw_list` buffer lies in the simulation's memory. */
export interface DrawListSpan {
  readonly address: number;
  readonly size: number;
}

/** The default export of a built game's `display.js`. */
export type DisplayModuleFactory = (settings: object) => Promise<unknown>;

/** A built game's `display.js` and `display.wasm`. */
export interface DisplayFiles {
  readonly factory: DisplayModuleFactory;
  readonly wasm: WebAssembly.Module;
  /** The default export of its `render.js`, if it has one. */
  readonly extend?: (host: RenderHost) => RenderExtension;
  /** The exports of its `3d.js`, if it has one. */
  readonly space?: unknown;
}

/** What is drawn under the draw list, in the same context, which it leaves in its default state. */
export interface Backdrop {
  /** Whether it wants a `load`, though the snapshot is the same. */
  readonly isOutdated: boolean;
  /** Whether it wants every frame. */
  readonly isRestless: boolean;
  load(): void;
  /** Returns the draw calls. */
  draw(size: CanvasSize, alpha: number): number;
  /** After a lost context. */
  restore(): void;
  destroy(): void;
}

/** The pass that is being drawn. */
export interface Pass {
  /** These read a member of its stoa_draw_pass. */
  readonly word: (member: number) => number;
  readonly float: (member: number) => number;
  /** The shaders' `stoa_view`. */
  readonly view: Float32Array;
  /** Its rectangle, in device pixels, of which there are `ratio` to a CSS pixel. */
  left: number;
  bottom: number;
  width: number;
  height: number;
  ratio: number;
}

/** What the display lends to web/runtime/render. */
export interface RenderHost extends Pick<DisplayOptions, 'description' | 'shaderFailed'> {
  readonly gl: WebGL2RenderingContext;
  readonly textures: Textures;
  readonly sources: typeof SOURCES;
  readonly link: typeof link;
  /** The texts of the game's shaders, by asset. One that did not load is null. */
  readonly shaders: ReadonlyMap<number, string | null>;
}

/** Targets and further shaders, which only the games that use them download. It lasts as long as its context. */
export interface RenderExtension {
  /** A batch has this shader, whose name is at `address`. */
  prepare(shader: number, memory: Uint8Array, address: number): void;
  /** `fit` is the device pixels to a world unit at zoom 1. */
  beginPass(pass: Pass, fit: number): void;
  /** Undefined stands for the kind's own. It may change the blend function. */
  programFor(shader: number, kind: number, blend: number, oneTexture: boolean): Program | undefined;
  endPass(pass: Pass): void;
  endFrame(): void;
  /** Frees its GL objects, which it makes again as it needs them. */
  reset(): void;
}

/** Where the canvas's input goes, and what says how much of it to take from the page. */
export interface InputPort {
  /** The display sets this, to be told when a wait for a control begins. */
  onAwait: (() => void) | null;
  awaitsControl(): boolean;
  wants(control: number): boolean;
  wantsPads(): boolean;
  wantsTouch(): boolean;
  /** A stoa_control's value, from 0 to 1, or the notches that it turned. `pad` counts from 1, and is 0 for none. */
  control(control: number, value: number, pad: number): void;
  /** The place of the pointer (0) or a finger, in fractions of the canvas from its bottom left corner. */
  point(x: number, y: number, finger: number): void;
}

export interface DisplayOptions {
  readonly canvas: HTMLCanvasElement;
  readonly input: InputPort;
  /** Where another buffer of the snapshot being drawn lies, or null. */
  readonly findBuffer: (name: string) => DrawListSpan | null;
  readonly description: () => Description;
  readonly shaderFailed: (cause: string) => void;
  readonly files: DisplayFiles;
  readonly openBackdrop: (gl: WebGL2RenderingContext) => Backdrop | undefined;
  /** Abandons the start, leaving the canvas to whoever comes next. */
  readonly signal: AbortSignal;
  /**
   * Puts an input command on the simulation's input ring. It must ignore a name that the game does
   * not declare, and must not drop or reorder the rest: a lost release is a key stuck down.
   */
  readonly send: (name: string, args: Record<string, number | boolean>) => void;
}

export interface Display {
  /** How many the picture on the canvas took. */
  readonly drawCalls: number;
  /**
   * Draws one frame. The list is uploaded only if `sequence` differs from the last call's, and is not
   * read after the call returns. `alpha` runs from 0 (the previous tick's poses) to 1 (the current).
   */
  frame(memory: WebAssembly.Memory, drawList: DrawListSpan | null, sequence: number, alpha: number): void;
  /**
   * Gives an asset its texture, the placeholder, or none. A bitmap must have premultiplied alpha, and stay open until it
   * is replaced. Returns false, and shows the placeholder, if it is larger than the GPU allows.
   */
  setTexture(asset: number, image: Image | null): boolean;
  /** Draws this share of the canvas's pixels along each side. */
  setResolution(share: number): void;
  setShader(asset: number, text: string | null): void;
  /** Draws a font asset's text in a loaded family of `document.fonts`, or with null, in its typeface again. */
  setFont(asset: number, family: string | null): void;
  /** Replaces the picture with a message. It stays, through resizes, with no more `frame` calls. */
  showError(text: string): void;
  /** Frees the listeners at once, and then the GL objects. A new display need not wait for that. */
  destroy(): Promise<void>;
}
