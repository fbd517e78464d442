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

/** Lets one frame run, and resolves with the bytes that it gave to GL. */
async function runFrame() {
  const now = await new Promise(request);
  const callbacks = [...waiting.values()];
  waiting.clear();
  uploaded = 0;
  for (const callback of callbacks) callback(now);
  return uploaded;
}

/** For a peer, which `step()` moves once. `show(steps)` draws one frame after that many, and `run(count)` a frame for each. */
export function stepped(step) {
  const show = async (steps) => {
    while (steps--) await step();
    return runFrame();
  };
  async function run(count) {
    const uploads = [];
    while (count--) uploads.push(await show(1));
    return { uploads };
  }
  return { show, run };
}

/**
 * The same for a game of Stoa's, which runs by itself until `count` frames have shown a new step. That also gives the
 * mean of the worker's milliseconds.
 */
export async function running(name, canvas, args) {
  const { start } = await import('/stoa.js');
  const game = await start(`/games/${name}/game.js`, { canvas, mode: 'worker', paused: true, stallMs: 60_000 });
  if (args) await game.commands.fill(args);
  async function run(count) {
    const [uploads, times] = [[], []];
    await game.resume();
    while (uploads.length < count) {
      const bytes = await runFrame();
      if (!bytes) continue;
      if (uploads.push(bytes) % 4 === 0) times.push(game.stats.advanceMs);
    }
    await game.pause();
    return { uploads, workerMs: times.reduce((sum, ms) => sum + ms, 0) / times.length };
  }
  return { show: stepped(() => game.step()).show, run };
}

/** Puts the page's canvas in its corner. */
export function placeCanvas(width, height) {
  const canvas = document.querySelector('canvas');
  canvas.style.cssText = `position: absolute; left: 0; top: 0; width: ${width}px; height: ${height}px`;
  return canvas;
}
