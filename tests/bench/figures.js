/** A percentile of fewer steps than this would be only their slowest. */
export const FEWEST_STEPS = 100;

const percentile = (times, share) => times.toSorted((a, b) => a - b)[Math.floor(times.length * share)];

/** A contender's figures, in milliseconds: the median of its samples, and the 99th percentile of its single steps. */
export const figuresOf = (samples, steps = samples) => ({
  median: percentile(samples, 0.5),
  p99: steps.length < FEWEST_STEPS ? undefined : percentile(steps, 0.99),
});
