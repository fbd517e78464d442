// A game's worker.js, for browsers and for Node. It gets one message, and then stays in the loop in sim.c or pool.c.
import type { Boot, HelperBoot, Signal } from './driver';
import { instantiate, join, toFault } from './instance';
import { nodeProcess } from './node';

interface Port {
  postMessage(signal: Signal): void;
  addEventListener(type: 'message', listener: (event: { data: Boot | HelperBoot }) => void): void;
}

const port = (nodeProcess()?.getBuiltinModule('node:worker_threads').parentPort ?? globalThis) as unknown as Port;

// V8 keeps ten frames by default, which the engine's own may fill.
Error.stackTraceLimit = 32;

async function run(boot: Boot): Promise<void> {
  const { exports, created } = await instantiate(boot, () => {
    port.postMessage({ type: 'wake' });
  });
  port.postMessage(created);
  exports.stoa_sim_start();
  exports.stoa_sim_run();
  exports.stoa_sim_stop();
  port.postMessage({ type: 'stopped' });
}

async function help(boot: HelperBoot): Promise<void> {
  (await join(boot)).stoa_pool_help(boot.helper);
}

port.addEventListener('message', ({ data }) => {
  ('helper' in data ? help(data) : run(data)).catch((thrown: unknown) => {
    port.postMessage(toFault(thrown));
  });
});
