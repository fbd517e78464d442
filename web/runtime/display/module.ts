import type { Keyboard } from './keyboard';
import type { DisplayOptions } from './types';
import type { Typesetter } from './typesetter';

/** What native/host/display/page.js needs from the page. */
export interface Page {
  readonly keyboard: Keyboard;
  /** Set before the module starts. */
  gl: WebGL2RenderingContext | null;
  /** The simulation's memory, which labels are read from. */
  simulationBytes: Uint8Array | null;
  onFailure(reason: string): void;
  /** For native/host/display/text_page.js. */
  readonly typesetter: Typesetter;
}

/** The exports of native/host/display/display.c and keyboard.c. A C `bool` arrives as 0 or 1. */
export interface DisplayModule {
  readonly HEAPF32: Float32Array;
  _stoa_display_start(): number;
  /** After a lost context. */
  _stoa_display_restore(): void;
  /** As stoa_fit_scale(). */
  _stoa_display_fit(designWidth: number, designHeight: number, width: number, height: number, whole: number): number;
  /** These three are as in native/host/display/text.h. */
  _stoa_display_load_labels(address: number, size: number, count: number): number;
  _stoa_display_place_label(index: number, instance: number, detail: number): void;
  _stoa_display_draw_labels(first: number, count: number, cameraMoves: number): number;
  /** The address of the stoa_lens that labels are drawn through. */
  _stoa_display_lens(): number;
  /** What two frames in a row leave unused may be evicted from the text's atlas. */
  _stoa_display_begin_frame(): void;
  _stoa_display_forget_text(): void;
  _stoa_display_stop(): void;
  _stoa_keyboard_release(): void;
}

/** Makes a new instance of the display module, which does not touch the canvas until started. */
export function loadModule({ files }: DisplayOptions, page: Page): Promise<DisplayModule> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (imports: WebAssembly.Imports, receive: (instance: WebAssembly.Instance) => void) => {
      WebAssembly.instantiate(files.wasm, imports).then(receive).catch(reject);
    };
    (files.factory({ page, instantiateWasm }) as Promise<DisplayModule>).then(resolve, reject);
  });
}
