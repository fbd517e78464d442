import type { Page } from './module';
import type { DisplayOptions } from './types';

/** STOA_POINTER_SECONDARY, in stoa/controls.h. */
const POINTER_SECONDARY = 258;
const MOUSE_BUTTONS = [0, 1, 2];

/**
 * Stands between the canvas and SDL. SDL reads the mouse and touches from the canvas itself. What it
 * would take from the whole page (keys, focus, button releases) it gets as copies of the canvas's
 * events, so it sees nothing that is meant for the page and can cancel nothing.
 */
export class InputRelay implements Pick<Page, 'sdlTarget' | 'onControl' | 'onPointer'> {
  readonly sdlTarget = new EventTarget();
  readonly #options: DisplayOptions;
  /** The key event that SDL is looking at, if it may be cancelled. */
  #cancellable: KeyboardEvent | null = null;

  constructor(options: DisplayOptions) {
    this.#options = options;
  }

  onControl(control: number, value: number): void {
    if (this.#isBound(control)) this.#cancellable?.preventDefault();
    this.#options.send('stoaControl', { control, value });
  }

  onPointer(x: number, y: number): void {
    this.#options.send('stoaPointer', { x, y });
  }

  listen(signal: AbortSignal): void {
    const { canvas } = this.#options;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ) => {
      canvas.addEventListener(type, listener, { signal });
    };

    on('keydown', (event) => {
      // macOS never reports the release of a key that was pressed with Command.
      if (!event.metaKey) this.#relayKey(event);
    });
    on('keyup', (event) => {
      this.#relayKey(event);
    });
    on('pointerdown', (event) => {
      // SDL cancels touches, which would otherwise give the focus.
      canvas.focus({ preventScroll: true });
      // Capture brings the release here, wherever it happens.
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    });
    on('mouseup', (event) => {
      this.#releaseButton(event.button);
    });
    on('contextmenu', (event) => {
      if (this.#isBound(POINTER_SECONDARY)) event.preventDefault();
      else this.#releaseAll();
    });
    on('blur', () => {
      this.#releaseAll();
    });
  }

  #isBound(control: number): boolean {
    return Boolean(this.#options.readBuffer('bound_controls')?.[control]);
  }

  #relayKey(event: KeyboardEvent): void {
    // The browser's shortcuts stay its own, even on a bound key.
    this.#cancellable = event.ctrlKey || event.altKey || event.metaKey ? null : event;
    this.sdlTarget.dispatchEvent(new KeyboardEvent(event.type, event));
    this.#cancellable = null;
  }

  #releaseButton(button: number): void {
    this.sdlTarget.dispatchEvent(new MouseEvent('mouseup', { button }));
  }

  #releaseAll(): void {
    this.sdlTarget.dispatchEvent(new FocusEvent('blur'));
    for (const button of MOUSE_BUTTONS) this.#releaseButton(button);
  }
}
