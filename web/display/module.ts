import type { DisplayOptions } from './types';

/** What native/host/display/page.js needs from the page. */
export interface Page {
  /** What SDL listens to in place of the window and the document. */
  readonly sdlTarget: EventTarget;
  /** The simulation's memory, which draw lists are read from. */
  simulationBytes: Uint8Array | null;
  onControl(control: number, value: number): void;
  onPointer(x: number, y: number): void;
  onFailure(reason: string): void;
}

/** The exports of native/host/display/display.c. A C `bool` arrives as 0 or 1. */
export interface DisplayModule {
  _stoa_display_start(): number;
  _stoa_display_restore(): number;
  _stoa_display_resize(width: number, height: number, pixelRatio: number): void;
  _stoa_display_load(address: number, size: number): number;
  _stoa_display_draw(alpha: number): void;
  _stoa_display_stop(): void;
}

/** Makes a new instance of the display module, which does not touch the canvas until started. */
export async function loadModule(options: DisplayOptions, page: Page): Promise<DisplayModule> {
  const { default: instantiate } = await options.loadDisplay();
  const locateFile = () => String(options.wasmUrl);
  return (await instantiate({ canvas: options.canvas, page, locateFile })) as DisplayModule;
}
