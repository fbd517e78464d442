import { placeCanvas, served, stepped } from './frames.js';

/** Starts a game of Phaser's with no input or sound, and resolves once its scene has loaded what `preload` asks for. */
export async function startPhaser(width, height, preload, options) {
  const Phaser = await import(served('peers/phaser.js'));
  let scene;
  new Phaser.Game({
    type: Phaser.WEBGL,
    canvas: placeCanvas(width, height),
    width,
    height,
    banner: false,
    audio: { noAudio: true },
    input: { keyboard: false, mouse: false, touch: false },
    scene: {
      preload() {
        preload(this.load);
      },
      create() {
        scene = this;
      },
    },
    ...options,
  });
  // It loads in its frames.
  while (!scene) await stepped().show(0);
  return { Phaser, scene };
}
