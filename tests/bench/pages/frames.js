// Holds back the page's animation frames, so that a sample has an exact number of them. Import it before any engine.
const request = window.requestAnimationFrame.bind(window);
const waiting = new Map();
let lastId = 0;

window.requestAnimationFrame = (callback) => {
  waiting.set(++lastId, callback);
  return lastId;
};
window.cancelAnimationFrame = (id) => waiting.delete(id);

let uploaded = 0;
const { prototype } = WebGL2RenderingContext;
const { bufferSubData } = prototype;
prototype.bufferSubData = function (target, offset, source, start = 0, length = source.length - start) {
  uploaded += length * source.BYTES_PER_ELEMENT;
  bufferSubData.call(this, target, offset, source, start, length);
};

/** The gallery serves these pages too, from a folder of its own. */
export const served = (path) => new URL(path, document.baseURI).href;

/** Lets one frame run, after `before`. Resolves with the bytes that it gave to GL, and the time that both took. */
async function runFrame(before) {
  const now = await new Promise(request);
  const began = performance.now();
  before?.();
  const callbacks = [...waiting.values()];
  waiting.clear();
  uploaded = 0;
  for (const callback of callbacks) callback(now);
  return { bytes: uploaded, scriptMs: performance.now() - began, workerMs: 0 };
}

/** For a peer, which `step(drawn)` moves once. `show(steps)` draws one frame after that many, and `run(count)` a frame for each. */
export function stepped(step) {
  const show = (steps) =>
    runFrame(() => {
      while (steps--) step(steps === 0);
    });
  async function run(count) {
    const frames = [];
    while (count--) frames.push(await show(1));
    return frames;
  }
  return { show, run };
}

/** The same for a game of Stoa's, which runs by itself until `count` frames have shown a new step. */
export async function running(name, canvas, args) {
  const { start } = await import(served('stoa.js'));
  const game = await start(served(`games/${name}/game.js`), {
    canvas,
    paused: true,
    pauseWhenHidden: false,
    stallMs: 60_000,
  });
  if (args) await game.commands.fill(args);
  async function show(steps) {
    while (steps--) await game.step();
    return runFrame();
  }
  async function run(count) {
    const frames = [];
    await game.resume();
    while (frames.length < count) {
      const frame = await runFrame();
      if (frame.bytes) frames.push({ ...frame, workerMs: game.mode === 'worker' ? game.stats.advanceMs : 0 });
    }
    await game.pause();
    return frames;
  }
  return { show, run };
}

/** Puts the page's canvas in its corner. */
export function placeCanvas(width, height) {
  const canvas = document.querySelector('canvas');
  canvas.style.cssText = `position: absolute; left: 0; top: 0; width: ${width}px; height: ${height}px`;
  return canvas;
}
