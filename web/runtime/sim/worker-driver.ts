import { STOA_MAX_THREADS } from '../../protocol/constants';
import { coded } from '../../protocol/errors';
import { SILENCE, SILENCE_MS } from '../timeout';
import type { Boot, Driver, SignalListener } from './driver';
import { join } from './instance';
import { nodeProcess } from './node';
import type { Threads } from './threads';

/** One for each core, but where there are more than two, one is left to the page. */
function defaultThreads(): number {
  const cores = nodeProcess()?.getBuiltinModule('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
  return Math.min(cores > 2 ? cores - 1 : cores, STOA_MAX_THREADS);
}

/** Runs the simulation on a thread of its own, and its parallel systems on `count` in all. */
export function startWorker(threads: Threads, boot: Boot, count: number | undefined, listener: SignalListener): Driver {
  let ended = false;

  // Nothing waits for a helper. Each joins in when it is ready, and the game does without one that never is.
  let warned = false;
  const doWithout = (why: string) => {
    if (!ended && !warned) console.warn(`Stoa has fewer threads for parallel systems: one did not start (${why}).`);
    warned = true;
  };
  const hearHelper: SignalListener = (signal) => {
    if (signal.type === 'fault' && signal.code === 'LOAD_FAILED') doWithout(signal.cause);
    else hear(signal);
  };
  const startHelpers = (helpers: number) => {
    const { module, memory } = boot;
    for (let helper = 1; helper <= helpers; helper++)
      void threads.run({ module, memory, helper }, hearHelper).then(doWithout);
  };

  const hear: SignalListener = (signal) => {
    clearTimeout(silence);
    if (ended) return;
    if (signal.type === 'created' && signal.wantsThreads) startHelpers((count ?? defaultThreads()) - 1);
    listener(signal);
  };
  const fail = (why: string) => {
    hear({ type: 'fault', code: 'LOAD_FAILED', cause: `The worker ${threads.url.href} did not start (${why})` });
  };
  const silence = setTimeout(fail, SILENCE_MS, `it sent nothing for ${SILENCE}`);
  void threads.run(boot, hear).then(fail);

  return {
    async rules() {
      const rules = await join(boot).catch((cause: unknown) => {
        throw coded('LOAD_FAILED', "The page could not instantiate the game's wasm", { cause });
      });
      rules.stoa_rules_start();
      return rules;
    },
    // The worker waits on the doorbell itself, and keeps its own time.
    rung: () => undefined,
    beforeFrame: () => undefined,
    async terminate() {
      ended = true;
      clearTimeout(silence);
      await threads.terminate();
    },
  };
}
