import { fork } from 'node:child_process';
import { FEWEST_STEPS, figuresOf } from './figures.js';

const FULL = { sampleMs: 20, warmRounds: 10, rounds: 61, singlesMs: 3000 };
const QUICK = { sampleMs: 5, warmRounds: 10, rounds: 21, singlesMs: 700 };
const MOST_SINGLES = 2000;
/** A hundred slower steps would take too long. */
const SLOWEST_SINGLE_MS = 40;
const WARM_STEPS = 3;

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
  return { name, child, ask, batch: 1, warm: 0, times: [], singles: [] };
}

/** Starts the contenders in this order, has them take turns, checks them, and gives each one's samples. */
async function sit(names, { file, name: caseName, sampleMs, warmRounds, rounds, singlesMs }) {
  const contenders = [];
  async function sample(contender) {
    const ms = await contender.ask({ warm: contender.warm, run: contender.batch });
    contender.warm = ms / contender.batch > SLOWEST_SINGLE_MS ? 0 : WARM_STEPS;
    return ms;
  }
  try {
    for (const name of names) {
      contenders.push(launch(file, caseName, name));
      await contenders.at(-1).ask();
    }
    for (let round = 0; round < warmRounds; round++) {
      for (const contender of contenders) {
        while ((await sample(contender)) < sampleMs) contender.batch *= 2;
      }
    }
    for (let round = 0; round < rounds; round++) {
      for (const contender of contenders) {
        const ms = (await sample(contender)) / contender.batch;
        contender.times.push(ms);
        // Single steps take turns too, so that they meet the load that the samples do.
        if (contender.times[0] > SLOWEST_SINGLE_MS) continue;
        const singles = Math.min(Math.max(singlesMs / ms, FEWEST_STEPS), MOST_SINGLES);
        contender.singles.push(...(await contender.ask({ warm: 1, singles: Math.ceil(singles / rounds) })));
      }
    }
    for (const { ask } of contenders) await ask({ check: true });
  } finally {
    for (const { child } of contenders) if (child.connected) child.disconnect();
  }
  return contenders;
}

/**
 * Gives each contender's figures for one run of its work. A contender is a function that sets up and
 * returns `{ run(count), check(totalCount) }`, any of which may be async. Each has a process of its own, so that none
 * meets another's type feedback or garbage. They take turns, so that a change in the machine's load meets them all.
 *
 * Work that is bound by memory can differ by a tenth between two processes of one program. So the samples may be shared
 * among several `sittings`, each with new processes, of which a different one starts first.
 */
export async function measure(setUps, { file, name, quick, sittings = 1 }) {
  const { rounds, ...method } = quick ? QUICK : FULL;
  const names = Object.keys(setUps);
  const all = [];
  for (let sitting = 0; sitting < sittings; sitting++) {
    const order = names.map((_, i) => names[(i + sitting) % names.length]);
    all.push(...(await sit(order, { file, name, ...method, rounds: Math.ceil(rounds / sittings) })));
  }
  const gather = (contender, list) => all.filter((each) => each.name === contender).flatMap((each) => each[list]);
  return Object.fromEntries(names.map((each) => [each, figuresOf(gather(each, 'times'), gather(each, 'singles'))]));
}
