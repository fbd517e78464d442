// Ends code that does not return. The game runs on the frame's thread, which may also be the editor's.
const LIMIT_MS = 2000;
/** For this long before the limit, it notes which lines run. */
const NOTING_MS = 200;
const TICKS_PER_CHECK = 64;

/** Of the loops that still turn, the outermost turns least. With none, it is a function that calls itself. */
function culprit(hits: Map<number, number>): number {
  const [[site] = [0]] = [...hits].sort(([a, few], [b, many]) => Math.sign(b) - Math.sign(a) || few - many);
  return Math.abs(site);
}

/**
 * Gives the function that compiled code calls with the line of each loop that turns, and with minus that of each function
 * that is entered. Once it has called `onHang`, it always throws, so no `catch` can go on.
 */
export function loopGuard(onHang: (line: number) => void): (site: number) => void {
  let [countdown, hung] = [0, false];
  let task: { readonly since: number; readonly hits: Map<number, number> } | undefined;

  function check(site: number): void {
    if (!task) {
      task = { since: performance.now(), hits: new Map() };
      // It runs as soon as the code has returned.
      queueMicrotask(() => (task = undefined));
    }
    const left = task.since + LIMIT_MS - performance.now();
    if (left > NOTING_MS && !hung) {
      countdown = TICKS_PER_CHECK;
      return;
    }
    task.hits.set(site, (task.hits.get(site) ?? 0) + 1);
    if (left > 0 && !hung) return;
    if (!hung) onHang(culprit(task.hits));
    hung = true;
    throw new Error('The playground has stopped the game, as its code did not return');
  }
  return (site) => {
    if (--countdown < 0) check(site);
  };
}
