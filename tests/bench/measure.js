const SAMPLE_MS = 20;
const WARM_ROUNDS = 10;
const ROUNDS = 61;

function sample(contender) {
  const began = performance.now();
  contender.run(contender.batch);
  const ms = performance.now() - began;
  contender.runs += contender.batch;
  return ms;
}

/**
 * Gives each contender's median milliseconds for one run of its work. A contender is a function that sets up and
 * returns `{ run(count), check(totalCount) }`. They take turns, so that a change in the machine's load meets them all.
 */
export async function measure(setUps) {
  const contenders = [];
  for (const [name, setUp] of Object.entries(setUps)) {
    contenders.push({ name, ...(await setUp()), batch: 1, runs: 0, times: [] });
  }
  for (let round = 0; round < WARM_ROUNDS; round++) {
    for (const contender of contenders) {
      while (sample(contender) < SAMPLE_MS) contender.batch *= 2;
    }
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const contender of contenders) contender.times.push(sample(contender) / contender.batch);
  }
  for (const contender of contenders) contender.check(contender.runs);
  return Object.fromEntries(contenders.map(({ name, times }) => [name, times.sort((a, b) => a - b)[ROUNDS >> 1]]));
}
