// Which moment to draw. Snapshots arrive unevenly, so the page keeps a smooth clock of its own, counted in ticks, and
// steers it to run just behind the latest arrivals.

/** The lead to keep over the latest recent arrival, in ticks. */
const MARGIN = 0.03;
/** How far it may trail the newest tick before it jumps ahead. */
const MAX_LAG = 2;
/** Arrivals are remembered for between one and two of these. */
const WINDOW_MS = 1000;
/** It steers by running up to this much faster or slower, which is too little to see. */
const MAX_SKEW = 0.02;
const SKEW_PER_TICK = 0.01;

export class Playhead {
  /** The tick whose draw list the frame shows. It is the newest, or the one that the last frame showed. */
  tick = -1;
  /** From 0, the poses of the tick before, to 1. */
  alpha = 1;
  #position = -Infinity;
  #time = 0;
  #windowEnd = 0;
  #leastLag = Infinity;
  #earlierLeastLag = Infinity;

  /** Moves to the frame at `now`. `ticksPerMs` is zero while the game is paused. */
  advance(now: number, newest: number, ticksPerMs: number): void {
    const elapsed = Math.max(0, now - this.#time);
    this.#time = now;
    if (ticksPerMs === 0) {
      this.#position = this.tick = newest;
      this.alpha = 1;
      this.#forget();
      return;
    }

    const spare = Math.min(this.#leastLag, this.#earlierLeastLag) - MARGIN;
    const skew = Number.isFinite(spare) ? Math.min(MAX_SKEW, spare * SKEW_PER_TICK) : 0;
    this.#position = Math.min(newest, this.#position + elapsed * ticksPerMs * (1 + skew));
    if (newest - this.#position > MAX_LAG) {
      this.#position = newest - 1;
      this.#forget();
    }
    this.#remember(now, newest - this.#position);

    // A snapshot that came early waits until the one on screen has been played to its end.
    if (this.#position >= this.tick || newest < this.tick) this.tick = newest;
    this.alpha = Math.max(0, this.#position - this.tick + 1);
  }

  #remember(now: number, lag: number): void {
    if (now >= this.#windowEnd) {
      this.#earlierLeastLag = this.#leastLag;
      this.#leastLag = Infinity;
      this.#windowEnd = now + WINDOW_MS;
    }
    this.#leastLag = Math.min(this.#leastLag, lag);
  }

  #forget(): void {
    this.#leastLag = this.#earlierLeastLag = Infinity;
  }
}
