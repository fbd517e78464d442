import { STOA_MAX_THREADS } from '../../protocol/constants';
import { coded } from '../../protocol/errors';
import { SILENCE, SILENCE_MS } from '../timeout';
import type { Boot, Driver, HelperBoot, Signal, SignalListener } from './driver';
import { join } from './instance';
import { nodeProcess } from './node';

type Terminate = () => unknown;

/** One for each core, but where there are more than two, one is left to the page. */
function defaultThreads(): number {
  const cores = nodeProcess()?.getBuiltinModule('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
  return Math.min(cores > 2 ? cores - 1 : cores, STOA_MAX_THREADS);
}

function startInNode(
  process: NodeJS.Process,
  url: URL,
  boot: Boot | HelperBoot,
  hear: SignalListener,
  fail: (why: string) => void,
): Terminate {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // The parent's flags, such as --input-type, may not suit a worker.
  const worker = new Worker(url, { execArgv: [] });
  worker.on('message', hear);
  worker.on('error', (error) => {
    fail(error.message);
  });
  worker.postMessage(boot);
  return () => worker.terminate();
}

function startInBrowser(
  url: URL,
  boot: Boot | HelperBoot,
  hear: SignalListener,
  fail: (why: string) => void,
): Terminate {
  const worker = new Worker(url, { type: 'module' });
  worker.onmessage = (event: MessageEvent<Signal>) => {
    hear(event.data);
  };
  worker.onerror = (event) => {
    event.preventDefault();
    fail(
      event.message ||
        'it is missing, is not sent as text/javascript, or lacks the header Cross-Origin-Embedder-Policy: require-corp',
    );
  };
  worker.postMessage(boot);
  return () => {
    worker.terminate();
  };
}

/**
 * Runs the simulation on a thread of its own, and its parallel systems on `threads` in all. `script` is a copy of the
 * file at `url`, if that is on another origin.
 */
export function startWorker(
  url: URL,
  script: Blob | null,
  boot: Boot,
  threads: number | undefined,
  listener: SignalListener,
): Driver {
  let ended = false;
  const process = nodeProcess();
  const copy = script && new URL(URL.createObjectURL(script));
  const terminates: Terminate[] = [];
  const startThread = (message: Boot | HelperBoot, hear: SignalListener, fail: (why: string) => void) => {
    try {
      terminates.push(
        process ? startInNode(process, url, message, hear, fail) : startInBrowser(copy ?? url, message, hear, fail),
      );
    } catch (thrown) {
      queueMicrotask(() => {
        fail((thrown as Error).message);
      });
    }
  };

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
  const startHelpers = (count: number) => {
    const { module, memory } = boot;
    for (let helper = 1; helper <= count; helper++) startThread({ module, memory, helper }, hearHelper, doWithout);
  };

  const hear: SignalListener = (signal) => {
    clearTimeout(silence);
    if (ended) return;
    if (signal.type === 'created' && signal.wantsThreads) startHelpers((threads ?? defaultThreads()) - 1);
    listener(signal);
  };
  const fail = (why: string) => {
    hear({ type: 'fault', code: 'LOAD_FAILED', cause: `The worker ${url.href} did not start (${why})` });
  };
  const silence = setTimeout(fail, SILENCE_MS, `it sent nothing for ${SILENCE}`);
  startThread(boot, hear, fail);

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
      if (copy) URL.revokeObjectURL(copy.href);
      await Promise.all(terminates.map((terminate) => terminate()));
    },
  };
}
