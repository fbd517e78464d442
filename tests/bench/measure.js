import { fork } from 'node:child_process';

const FULL = { sampleMs: 20, warmRounds: 10, rounds: 61 };
const QUICK = { sampleMs: 5, warmRounds: 10, rounds: 21 };

/** Starts a process that serves one contender. `ask` sends it a request, if given one, and waits for its answer. */
function launch(file, caseName, name) {
  const child = fork(new URL('contender.js', import.meta.url), [file, caseName, name]);
  let waiting;
  child.on('message', (answer) => waiting.resolve(answer));
  child.on('error', (error) => waiting.reject(error));
  child.on('exit', (code, signal) => waiting.reject(new Error(`${name} failed in ${caseName} (${signal ?? code})`)));
  const ask = (request) =>
    new Promise((resolve, reject) => {
      waiting = { resolve, reject };
      if (request) child.send(request);
    });
  return { name, child, ask, batch: 1, times: [] };
}

/**
 * Gives each contender's median milliseconds for one run of its work. A contender is a function that sets up and
 * returns `{ run(count), check(totalCount) }`, any of which may be async. Each has a process of its own, so that none
 * meets another's type feedback or garbage. They take turns, so that a change in the machine's load meets them all.
 */
export async function measure(setUps, { file, name: caseName, quick }) {
  const { sampleMs, warmRounds, rounds } = quick ? QUICK : FULL;
  const contenders = [];
  const sample = ({ ask, batch }) => ask({ run: batch });
  try {
    for (const name of Object.keys(setUps)) {
      contenders.push(launch(file, caseName, name));
      await contenders.at(-1).ask();
    }
    for (let round = 0; round < warmRounds; round++) {
      for (const contender of contenders) {
        while ((await sample(contender)) < sampleMs) contender.batch *= 2;
      }
    }
    for (let round = 0; round < rounds; round++) {
      for (const contender of contenders) contender.times.push((await sample(contender)) / contender.batch);
    }
    for (const { ask } of contenders) await ask({ check: true });
  } finally {
    for (const { child } of contenders) if (child.connected) child.disconnect();
  }
  return Object.fromEntries(contenders.map(({ name, times }) => [name, times.sort((a, b) => a - b)[rounds >> 1]]));
}
