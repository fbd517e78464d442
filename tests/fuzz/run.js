// The long run of fuzzers.js: `run.js FIRST_SEED SECONDS`. They run in a thread, so that this one can report a hang.
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { loadLibrary } from '../support/built.js';
import { FUZZERS, runRound } from './fuzzers.js';

const HANG_SECONDS = 120;

async function fuzz({ first, seconds }) {
  // The games report what they refuse.
  console.error = console.warn = () => {};
  const library = await loadLibrary();
  const end = Date.now() + seconds * 1000;
  const totals = {};
  for (let seed = first; seed === first || Date.now() < end; seed++) {
    for (const name of Object.keys(FUZZERS)) {
      parentPort.postMessage({ name, seed });
      const total = (totals[name] ??= {});
      for (const [outcome, count] of Object.entries(await runRound(library, name, seed))) {
        total[outcome] = (total[outcome] ?? 0) + count;
      }
    }
  }
  parentPort.postMessage({ totals });
}

function watch([first, seconds]) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { first, seconds } });
  let round = { name: 'fuzzers', seed: first };
  const fail = (why) => {
    console.error(why);
    console.error(`Failed: ${round.name}. To repeat: npm run fuzz -- --seconds 0 --seed ${round.seed}`);
    process.exit(1);
  };
  const hang = setTimeout(fail, HANG_SECONDS * 1000, `A round took more than ${HANG_SECONDS} seconds.`);
  worker.on('error', fail);
  worker.on('message', ({ totals, ...next }) => {
    round = next;
    hang.refresh();
    if (!totals) return;
    for (const [name, total] of Object.entries(totals)) {
      const counts = Object.entries(total).map(([outcome, count]) => `${count} ${outcome}`);
      console.log(`${name}: ${counts.join(', ')}`);
    }
    clearTimeout(hang);
  });
}

if (isMainThread) watch(process.argv.slice(2).map(Number));
else await fuzz(workerData);
