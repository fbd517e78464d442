import { SILENCE, SILENCE_MS } from '../facade/patience';
import type { Boot, Driver, Signal, SignalListener } from './driver';
import { nodeProcess } from './node';

type Terminate = () => unknown;

function startInNode(
  process: NodeJS.Process,
  url: URL,
  boot: Boot,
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

function startInBrowser(url: URL, boot: Boot, hear: SignalListener, fail: (why: string) => void): Terminate {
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

/** Runs the simulation on a thread of its own. `script` is a copy of the file at `url`, if that is on another origin. */
export function startWorker(url: URL, script: Blob | null, boot: Boot, listener: SignalListener): Driver {
  let ended = false;
  const hear: SignalListener = (signal) => {
    clearTimeout(silence);
    if (!ended) listener(signal);
  };
  const fail = (why: string) => {
    hear({ type: 'fault', code: 'LOAD_FAILED', cause: `The worker ${url.href} did not start (${why})` });
  };
  const silence = setTimeout(fail, SILENCE_MS, `it sent nothing for ${SILENCE}`);
  const process = nodeProcess();
  const copy = script && new URL(URL.createObjectURL(script));
  let terminate: Terminate | undefined;
  try {
    terminate = process ? startInNode(process, url, boot, hear, fail) : startInBrowser(copy ?? url, boot, hear, fail);
  } catch (thrown) {
    queueMicrotask(() => {
      fail((thrown as Error).message);
    });
  }

  return {
    // The worker waits on the doorbell itself, and keeps its own time.
    rung: () => undefined,
    beforeFrame: () => undefined,
    async terminate() {
      ended = true;
      clearTimeout(silence);
      if (copy) URL.revokeObjectURL(copy.href);
      await terminate?.();
    },
  };
}
