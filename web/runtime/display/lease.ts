// Borrows a page's canvas and gives it back as it was. Leases are counted, because a display that
// is abandoned while it starts can overlap the next one on the same canvas, and the warm-up overlaps the display.
import { Programs } from './program';

interface CanvasState {
  readonly programs: Programs;
  count: number;
  undo: (() => void) | null;
  /** Set while the context is given up: brings it back. */
  revive: (() => Promise<void>) | null;
  ready: Promise<void>;
}

export interface Lease {
  readonly gl: WebGL2RenderingContext;
  readonly programs: Programs;
  /** Whether no other lease was out when it began. */
  readonly isFirst: boolean;
  /** `cleanUp` runs once the GPU has caught up, and before the next lease begins. */
  release(cleanUp?: () => void): Promise<void>;
}

const CONTEXT_ATTRIBUTES: WebGLContextAttributes = { alpha: false, antialias: false, depth: false };

const GPU_POLL_MS = 4;
const LONGEST_GPU_WAIT_MS = 2000;

const states = new WeakMap<HTMLCanvasElement, CanvasState>();

function nextEvent(canvas: HTMLCanvasElement, type: string): Promise<void> {
  return new Promise((resolve) => {
    const listener = (event: Event) => {
      // A context can be restored only if its loss was cancelled, and only after that event ends.
      event.preventDefault();
      setTimeout(resolve);
    };
    canvas.addEventListener(type, listener, { once: true });
  });
}

/** Resizing a canvas or giving up its context blocks the page until the GPU has drawn every frame that is queued. */
async function gpuCaughtUp(gl: WebGL2RenderingContext): Promise<void> {
  const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
  if (!fence) return;
  gl.flush();
  const deadline = performance.now() + LONGEST_GPU_WAIT_MS;
  while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED && performance.now() < deadline) {
    await new Promise((resolve) => setTimeout(resolve, GPU_POLL_MS));
  }
  gl.deleteSync(fence);
}

/** Frees the context now: browsers allow only a few, and evict the oldest, used or not. */
function giveUpContext(canvas: HTMLCanvasElement, gl: WebGL2RenderingContext): CanvasState['revive'] {
  const extension = gl.getExtension('WEBGL_lose_context');
  if (!extension) return null;
  const lost = nextEvent(canvas, 'webglcontextlost');
  extension.loseContext();
  return async () => {
    await lost;
    const restored = nextEvent(canvas, 'webglcontextrestored');
    extension.restoreContext();
    await restored;
  };
}

/** Makes the canvas focusable, stops its pixel buffer from driving its layout, and asks for a lost context back. */
function prepare(canvas: HTMLCanvasElement, programs: Programs): () => void {
  const { width, height, style } = canvas;
  const oldAttributes = ['width', 'height', 'tabindex'].map((name) => [name, canvas.getAttribute(name)] as const);
  const oldStyles = new Map<string, string>();
  const set = (name: string, value: string) => {
    oldStyles.set(name, style.getPropertyValue(name));
    style.setProperty(name, value);
  };

  const contentWidth = () => parseFloat(getComputedStyle(canvas).width);
  const shown = contentWidth() > 0;
  if (!/^\d/.test(getComputedStyle(canvas).aspectRatio)) set('aspect-ratio', `${String(width)} / ${String(height)}`);
  set('contain', 'size');
  set('contain-intrinsic-size', `${String(width)}px ${String(height)}px`);
  // Safari 16 lacks that property, so there a canvas that CSS does not size has now collapsed.
  if (shown && contentWidth() === 0) set('width', `${String(width)}px`);
  if (!canvas.hasAttribute('tabindex')) canvas.tabIndex = 0;
  const onLost = (event: Event) => {
    event.preventDefault();
    programs.forget();
  };
  canvas.addEventListener('webglcontextlost', onLost);

  return () => {
    canvas.removeEventListener('webglcontextlost', onLost);
    for (const [name, value] of oldStyles) style.setProperty(name, value);
    // Emscripten adds this, and only blanks it.
    Reflect.deleteProperty(canvas, 'GLctxObject');
    if (canvas.getAttribute('style') === '') canvas.removeAttribute('style');
    for (const [name, value] of oldAttributes) {
      if (value === null) canvas.removeAttribute(name);
      else canvas.setAttribute(name, value);
    }
  };
}

/** Resolves with null if the canvas cannot have a WebGL2 context. */
export async function leaseCanvas(canvas: HTMLCanvasElement): Promise<Lease | null> {
  const gl = canvas.getContext('webgl2', CONTEXT_ATTRIBUTES);
  if (!gl) return null;

  const state = states.get(canvas) ?? {
    programs: new Programs(gl),
    count: 0,
    undo: null,
    revive: null,
    ready: Promise.resolve(),
  };
  states.set(canvas, state);
  const { programs } = state;
  const isFirst = state.count++ === 0;
  if (isFirst) {
    state.undo = prepare(canvas, programs);
    if (state.revive) state.ready = state.revive();
  }
  await state.ready;
  if (!isFirst && gl.isContextLost()) await nextEvent(canvas, 'webglcontextrestored');

  return {
    gl,
    programs,
    isFirst,
    async release(cleanUp) {
      if (!cleanUp && state.count > 1) {
        state.count--;
        return;
      }
      const released = gpuCaughtUp(gl).then(() => {
        cleanUp?.();
        if (--state.count > 0) return;
        state.undo?.();
        programs.forget();
        state.revive = giveUpContext(canvas, gl);
      });
      state.ready = Promise.allSettled([state.ready, released]).then(() => undefined);
      await released;
    },
  };
}
