// A game on a canvas: the display, and the frame loop that feeds it snapshots.
import type { Layer3D, OpenLayer } from '../3d/types';
import { createDisplay, type Display, type DisplayFiles } from '../display/index';
import { STOA_DRAW_LIST_NAME } from '../../protocol/constants';
import { coded, messageOf, type StoaError } from '../../protocol/errors';
import { offerOnScreenControls } from '../input/on-screen';
import { Playhead } from './playhead';
import type { Session } from './session';

function displayError(cause: unknown): StoaError {
  return coded('DISPLAY_FAILED', messageOf(cause).replace(/\.$/, ''), { cause, fatal: true });
}

export class Screen {
  /** The page's CPU time in the last frame, leaving out an inline simulation's. */
  frameMs = 0;
  layer: Layer3D | undefined;
  readonly #session: Session;
  readonly display: Display;
  readonly #playhead = new Playhead();
  readonly #lifetime = new AbortController();
  #sequence = 0;
  #request: number;

  static async open(
    session: Session,
    files: DisplayFiles,
    canvas: HTMLCanvasElement,
    signal: AbortSignal,
  ): Promise<Screen> {
    let layer: Layer3D | undefined;
    const display = await createDisplay({
      canvas,
      input: session.input,
      files,
      signal,
      openBackdrop: (gl) => (layer = (files.space as { open: OpenLayer } | undefined)?.open(gl, session)),
      findBuffer: (name) => session.shown.buffer(name),
      description: () => session.snapshot.schema.description,
      shaderFailed: (cause) => session.report(coded('BAD_SHADER', cause)),
      send(name, args) {
        if (!session.failure && session.snapshot.schema.commands.has(name)) void session.send(name, args);
      },
    }).catch((cause: unknown) => {
      throw displayError(cause);
    });
    const screen = new Screen(session, display);
    screen.layer = layer;
    offerOnScreenControls(canvas, session.input, screen.#lifetime.signal);
    return screen;
  }

  private constructor(session: Session, display: Display) {
    this.#session = session;
    this.display = display;
    this.#request = requestAnimationFrame(this.#frame);
    session.media.assets.subscribe((id, { type, value }, present) => {
      if (type === 'font') display.setFont(id, present ? value : null);
      if (type === 'shader' && present) display.setShader(id, value);
      if (type === 'image' && !display.setTexture(id, present ? value : null)) {
        throw new Error('it is larger than the textures of this device');
      }
    });
    session.onFailure = (error) => {
      cancelAnimationFrame(this.#request);
      display.showError(error.message);
    };
    // The game runs while the display loads, and may have crashed by now.
    if (session.failure) session.onFailure(session.failure);
  }

  get drawCalls(): number {
    return this.display.drawCalls;
  }

  close(): Promise<void> {
    this.#lifetime.abort();
    cancelAnimationFrame(this.#request);
    return this.display.destroy();
  }

  readonly #frame = (now: number) => {
    this.#request = requestAnimationFrame(this.#frame);
    this.#session.beforeFrame();
    if (this.#session.failure) return;
    const began = performance.now();
    const { past, shown: snapshot } = this.#session;
    const stepMs = snapshot.layouts.snapshot.step_seconds(snapshot.address) * 1000;
    const still = past !== null || snapshot.paused || this.#session.suspended;
    this.#playhead.advance(now, snapshot.tick, still ? 0 : snapshot.timeScale / stepMs);
    // Given the sequence that it last uploaded, the display draws that list again.
    if (this.#playhead.tick === snapshot.tick) this.#sequence = snapshot.sequence;
    try {
      this.display.frame(
        snapshot.heap.memory,
        snapshot.buffer(STOA_DRAW_LIST_NAME),
        this.#sequence,
        this.#playhead.alpha,
      );
    } catch (cause) {
      this.#session.fail(displayError(cause));
    }
    this.frameMs = performance.now() - began;
  };
}
