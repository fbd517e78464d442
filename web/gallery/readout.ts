import type { Game } from '../facade/index';
import { byId } from './dom';

const REFRESH_MS = 500;

function showMean(id: string, totalMs: number, count: number): void {
  if (count === 0) return;
  const mean = totalMs / count;
  byId(id).textContent = `${mean.toFixed(mean < 10 ? 2 : 1)} ms`;
}

/** Shows the game's mode, and its step and frame times as means over half a second. */
export function startReadout(game: Game): void {
  byId('mode').textContent = game.mode;
  let [since, frames, steps, stepMs] = [performance.now(), 0, 0, 0];

  const sample = (now: number) => {
    requestAnimationFrame(sample);
    frames++;
    const { stats } = game;
    if (stats.steps > 0) {
      steps += stats.steps;
      stepMs += stats.advanceMs;
    }
    if (now - since < REFRESH_MS) return;
    showMean('step-time', stepMs, steps);
    showMean('frame-time', now - since, frames);
    [since, frames, steps, stepMs] = [now, 0, 0, 0];
  };
  requestAnimationFrame(sample);
}
