/** Counting checks, and not time, keeps a blocked page or a sleeping laptop from looking like a stall. */
const CHECKS = 4;

/**
 * Calls `onStall` when the heartbeat has stood still for `ms`, and not again until it has moved. A null heartbeat
 * means that the simulation is resting. Returns a function that stops watching.
 */
export function watchForStalls(heartbeat: () => number | null, ms: number, onStall: () => void): () => void {
  let last: number | null = null;
  let unchanged = 0;
  const timer = setInterval(() => {
    const beat = heartbeat();
    unchanged = beat !== null && beat === last ? unchanged + 1 : 0;
    last = beat;
    if (unchanged === CHECKS) onStall();
  }, ms / CHECKS);
  return () => {
    clearInterval(timer);
  };
}
