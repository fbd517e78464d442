// Lights and bloom cost by the pixel, so a device that can't keep up draws fewer of them.
import type { Context } from './types';

const STEPS = [1, 0.7, 0.5];
const SAMPLE_MS = 700;
/** Some displays save power at 30 frames a second. */
const SLOW_FRAME_MS = 40;

export function adaptResolution({ game, signal }: Context): void {
  let step = 0;
  let frames: number[] = [];
  let last = performance.now();
  const onFrame = (now: number) => {
    if (signal.aborted || step === STEPS.length - 1) return;
    requestAnimationFrame(onFrame);
    // Time that the page itself took is not the pixels' fault.
    if (!game.paused && !game.suspended) frames.push(now - last - game.stats.frameMs);
    last = now;
    if (frames.length < 5 || frames.reduce((sum, ms) => sum + ms) < SAMPLE_MS) return;
    const median = frames.sort((a, b) => a - b)[frames.length >> 1] as number;
    if (median > SLOW_FRAME_MS + (game.mode === 'inline' ? game.stats.advanceMs : 0))
      game.setResolution(STEPS[++step] as number);
    frames = [];
  };
  requestAnimationFrame(onFrame);
}
