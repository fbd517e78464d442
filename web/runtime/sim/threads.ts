// A game's threads, in a browser or in Node. Each loads worker.js, and then waits for its one message.
import { messageOf } from '../../protocol/errors';
import type { Boot, HelperBoot, Signal, SignalListener } from './driver';
import { nodeProcess } from './node';

type Fail = (why: string) => void;

interface Thread {
  run(boot: Boot | HelperBoot, hear: SignalListener): void;
  terminate(): unknown;
}

interface Opening {
  readonly thread: Thread | undefined;
  readonly failure: Promise<string>;
}

function openInNode(process: NodeJS.Process, url: URL, fail: Fail): Thread {
  const { Worker } = process.getBuiltinModule('node:worker_threads');
  // The parent's flags, such as --input-type, may not suit a worker.
  const worker = new Worker(url, { execArgv: [] }).on('error', (error) => fail(error.message));
  return {
    run: (boot, hear) => worker.on('message', hear).postMessage(boot),
    terminate: () => worker.terminate(),
  };
}

function openInBrowser(url: URL, fail: Fail): Thread {
  const worker = new Worker(url, { type: 'module' });
  worker.onerror = (event) => {
    event.preventDefault();
    fail(
      event.message ||
        'it is missing, is not sent as text/javascript, or lacks the header Cross-Origin-Embedder-Policy: require-corp',
    );
  };
  return {
    run(boot, hear) {
      worker.onmessage = (event: MessageEvent<Signal>) => hear(event.data);
      worker.postMessage(boot);
    },
    terminate: () => worker.terminate(),
  };
}

/** The first is opened at once, so that it gets ready while the simulation's module downloads. */
export class Threads {
  readonly url: URL;
  readonly #copy: URL | null;
  readonly #opened: Thread[] = [];
  #waiting?: Opening;

  /** `script` is a copy of the file at `url`, if that is on another origin. */
  constructor(url: URL, script: Blob | null) {
    this.url = url;
    this.#copy = script && new URL(URL.createObjectURL(script));
    this.#waiting = this.#open();
  }

  /** Resolves with the cause, if the thread fails. */
  async run(boot: Boot | HelperBoot, hear: SignalListener): Promise<string> {
    const { thread, failure } = this.#waiting ?? this.#open();
    this.#waiting = undefined;
    try {
      thread?.run(boot, hear);
    } catch (thrown) {
      return messageOf(thrown);
    }
    return failure;
  }

  async terminate(): Promise<void> {
    if (this.#copy) URL.revokeObjectURL(this.#copy.href);
    await Promise.all(this.#opened.map((thread) => thread.terminate()));
  }

  #open(): Opening {
    const process = nodeProcess();
    let thread: Thread | undefined;
    const failure = new Promise<string>((fail) => {
      thread = process ? openInNode(process, this.url, fail) : openInBrowser(this.#copy ?? this.url, fail);
      this.#opened.push(thread);
    }).catch(messageOf);
    return { thread, failure };
  }
}
