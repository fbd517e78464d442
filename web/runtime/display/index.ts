import { STOA_LABEL_LIST_NAME } from '../../protocol/constants';
import { messageOf } from '../../protocol/errors';
import { Keyboard } from './keyboard';
import { leaseCanvas } from './lease';
import { drawMessage } from './message';
import { loadModule, type Page } from './module';
import { listenToPads } from './pads';
import { listenToPointer } from './pointer';
import { link, SOURCES } from './program';
import { Renderer } from './renderer';
import { watchSize, type CanvasSize } from './size';
import { Textures } from './textures';
import type { Backdrop, Display, DisplayOptions, DrawListSpan, RenderExtension } from './types';
import { Typesetter } from './typesetter';

export type { Display, DisplayFiles, DisplayModuleFactory, DisplayOptions, DrawListSpan } from './types';

interface ProvokingVertex {
  readonly FIRST_VERTEX_CONVENTION_WEBGL: number;
  provokingVertexWEBGL(mode: number): void;
}

/** A sprite's flat varyings are the same at each vertex. Metal and Direct3D take the first's, and emulate the last's. */
function provokeFromFirstVertex(gl: WebGL2RenderingContext): void {
  const extension = gl.getExtension('WEBGL_provoking_vertex') as ProvokingVertex | null;
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

/** Starts drawing on a canvas, and sending its input to the simulation. */
export async function createDisplay(options: DisplayOptions): Promise<Display> {
  const { canvas, input } = options;
  let failure = '';
  const page: Page = {
    keyboard: new Keyboard(input),
    gl: null,
    simulationBytes: null,
    onFailure: (reason) => (failure = reason),
    typesetter: new Typesetter(),
  };

  const module = await loadModule(options, page);
  options.signal.throwIfAborted();
  const lease = await leaseCanvas(canvas);
  if (!lease) {
    throw new Error(
      'The canvas has no WebGL2 context. Use a canvas that has no other kind of context, in a browser with WebGL2 turned on.',
    );
  }

  if (options.signal.aborted) {
    await lease.release();
    throw options.signal.reason;
  }

  page.gl = lease.gl;
  const { gl } = lease;
  const textures = new Textures(gl);
  const shaders = new Map<number, string | null>();
  let extension: RenderExtension | undefined;
  let renderer: Renderer | undefined;
  let backdrop: Backdrop | undefined;
  const lifetime = new AbortController();
  const { signal } = lifetime;
  let size: CanvasSize = { width: 1, height: 1, cssWidth: 1, cssHeight: 1 };
  let box = size;
  let resolution = 1;
  let contextLost = false;
  let loadedSequence: number | null = null;
  let lastAlpha = 1;
  let drawCalls = 0;
  let texturesChanged = false;
  let message: string | null = null;

  const paint = () => {
    if (contextLost || signal.aborted) return;
    if (canvas.width !== size.width) canvas.width = size.width;
    if (canvas.height !== size.height) canvas.height = size.height;
    if (message === null) drawCalls = renderer?.draw(size, lastAlpha, backdrop) ?? 0;
    else drawMessage(gl, message, size);
  };

  const load = (memory: WebAssembly.Memory, list: DrawListSpan | null) => {
    // Growing a memory replaces its buffer.
    if (page.simulationBytes?.buffer !== memory.buffer) {
      page.simulationBytes = new Uint8Array(memory.buffer);
    }
    backdrop?.load();
    renderer?.load(page.simulationBytes, list, options.findBuffer(STOA_LABEL_LIST_NAME));
  };

  /** Makes the GL objects, at the start and after a lost context. */
  const startRenderer = () => {
    try {
      provokeFromFirstVertex(gl);
      backdrop?.restore();
      backdrop ??= options.openBackdrop(gl);
      extension = options.files.extend?.({ ...options, gl, textures, shaders, sources: SOURCES, link });
      renderer = new Renderer(lease, module, textures, extension);
      return true;
    } catch (thrown) {
      failure = messageOf(thrown);
      return false;
    }
  };

  const destroy = async () => {
    if (signal.aborted) return;
    lifetime.abort();
    page.simulationBytes = null;
    await lease.release(() => {
      backdrop?.destroy();
      extension?.reset();
      renderer?.destroy();
      textures.destroy();
      module._stoa_display_stop();
    });
  };

  if (!module._stoa_display_start() || !startRenderer()) {
    await destroy();
    throw new Error(`WebGL2 did not start (${failure}). Reload the page, or update the browser.`);
  }

  const onContextLost = () => {
    contextLost = true;
  };
  const onContextRestored = () => {
    contextLost = false;
    loadedSequence = null;
    textures.restore();
    module._stoa_display_restore();
    if (!startRenderer() && !gl.isContextLost()) {
      message ??= `WebGL2 did not restart (${failure}). Reload the page.`;
    }
    paint();
  };
  canvas.addEventListener('webglcontextlost', onContextLost, { signal });
  canvas.addEventListener('webglcontextrestored', onContextRestored, { signal });
  const releaseKeys = () => {
    module._stoa_keyboard_release();
  };
  page.keyboard.listen(canvas, releaseKeys, signal);
  listenToPointer(canvas, input, releaseKeys, signal);
  listenToPads(canvas, input, signal);
  const resize = (measured: CanvasSize) => {
    box = measured;
    size = { ...box, width: Math.ceil(box.width * resolution), height: Math.ceil(box.height * resolution) };
    const ratio = size.cssWidth > 0 ? size.width / size.cssWidth : 1;
    options.send('stoaViewSize', { width: size.cssWidth, height: size.cssHeight, ratio });
    // Resizing blanks the canvas after this frame's drawing, so draw it again.
    paint();
  };
  watchSize(canvas, signal, resize);

  return {
    get drawCalls() {
      return drawCalls;
    },
    frame(memory, drawList, sequence, alpha) {
      if (contextLost || message !== null || signal.aborted) return;
      texturesChanged ||= backdrop?.isRestless ?? false;
      if (sequence !== loadedSequence || backdrop?.isOutdated) load(memory, drawList);
      // The canvas already shows this picture.
      else if (alpha === lastAlpha && canvas.width === size.width && !texturesChanged) return;
      texturesChanged = false;
      loadedSequence = sequence;
      lastAlpha = alpha;
      paint();
    },
    setTexture(asset, image) {
      texturesChanged = true;
      return signal.aborted || textures.set(asset, image);
    },
    setResolution(share) {
      resolution = share;
      resize(box);
    },
    setShader(asset, text) {
      texturesChanged = true;
      shaders.set(asset, text);
      extension?.reset();
    },
    setFont(asset, family) {
      if (signal.aborted) return;
      page.typesetter.setFont(asset, family);
      module._stoa_display_forget_text();
      paint();
    },
    showError(text) {
      message = text;
      paint();
    },
    destroy,
  };
}
