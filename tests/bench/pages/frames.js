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

/** Lets `count` frames run, each after `stepsEach` calls of `step()`, and resolves with the bytes that each gave to GL. */
export async function runFrames(count, step, stepsEach) {
  const uploads = [];
  while (count--) {
    for (let i = 0; i < stepsEach; i++) await step();
    const now = await new Promise(request);
    const callbacks = [...waiting.values()];
    waiting.clear();
    uploaded = 0;
    for (const callback of callbacks) callback(now);
    uploads.push(uploaded);
  }
  return uploads;
}
