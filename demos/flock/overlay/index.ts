// Finds how many birds and pixels this device can keep up with, and shows the count.
import type { Overlay } from 'stoa-engine';
import type { Types } from 'stoa:game';

const BIRDS = { fewest: 4000, usual: 50_000, most: 150_000, step: 1000 };
const SAMPLE = { ms: 1200, frames: 3 };
/** Some displays save power at 30 frames a second. */
const FRAME_MS = { smooth: 19, slow: 36 };
const STEP_MS = { easy: 7, hard: 14 };
const RESOLUTIONS = [1, 0.75, 0.5];

const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

const adapt: Overlay<Types> = ({ game, root, signal }) => {
  const tally = root.appendChild(document.createElement('div'));
  tally.style.cssText =
    'margin: 14px 18px; color: #fffd; font: 600 14px system-ui, sans-serif; text-shadow: 0 1px 4px #0006';
  game.channels.birds.subscribe((count) => (tally.textContent = `${count.toLocaleString('en')} starlings`));

  let [frames, steps] = [[] as number[], [] as number[]];
  let [last, asked, ceiling, resolution] = [performance.now(), BIRDS.usual, BIRDS.most, 0];

  function judge(frameMs: number, stepMs: number): void {
    const excess = Math.max(frameMs / FRAME_MS.slow, stepMs / STEP_MS.hard);
    const finest = RESOLUTIONS[resolution + 1];
    // Pixels go before birds, down to one for each of the page's, and after them once there are none to spare.
    if (frameMs > FRAME_MS.slow && finest && (finest * devicePixelRatio >= 1 || asked === BIRDS.fewest)) {
      game.setResolution(RESOLUTIONS[++resolution] ?? 1);
      return;
    }
    const hasRoom = frameMs < FRAME_MS.smooth && stepMs < STEP_MS.easy;
    // Above the usual count, a frame rate that is only fair is too high a price.
    const factor =
      excess > 1
        ? Math.max(0.25, 0.9 / excess)
        : hasRoom
          ? 1.2
          : asked > BIRDS.usual && frameMs > FRAME_MS.smooth
            ? 0.85
            : 1;
    const count = Math.max(BIRDS.fewest, Math.min(ceiling, Math.round((asked * factor) / BIRDS.step) * BIRDS.step));
    if (factor < 1) ceiling = Math.max(count, asked - BIRDS.step * Math.ceil(asked / BIRDS.step / 8));
    // It is refused while the panel shows the past.
    if (count !== asked)
      game.commands.setBirds({ count }).then(
        () => (asked = count),
        () => undefined,
      );
  }

  const onFrame = (now: number) => {
    if (signal.aborted) return;
    requestAnimationFrame(onFrame);
    const { advanceMs, steps: stepCount } = game.stats;
    // A count that someone else has set is left alone.
    if (!game.paused && !game.suspended && !game.replay && game.channels.birds.value === asked) {
      frames.push(now - last);
      steps.push(advanceMs / Math.max(stepCount, 1));
    }
    last = now;
    if (frames.length < SAMPLE.frames || frames.reduce((sum, ms) => sum + ms) < SAMPLE.ms) return;
    judge(median(frames), median(steps));
    [frames, steps] = [[], []];
  };
  requestAnimationFrame(onFrame);
};

export default adapt;
