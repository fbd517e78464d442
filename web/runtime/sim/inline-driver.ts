import type { Boot, Driver, Signal, SignalListener } from './driver';
import { instantiate, toFault, type SimExports } from './instance';

/** Runs the simulation on this thread, between its other tasks. `shouldStop` reads the stoa_host's `stop`. */
export function startInline(boot: Boot, listener: SignalListener, shouldStop: () => boolean): Driver {
  let sim: SimExports | null = null;
  let ended = false;
  let timer: ReturnType<typeof setTimeout> | undefined;
  let rung = false;
  // Signals wait until the wasm has returned, so that no listener runs inside a step.
  const signals: Signal[] = [];
  // Unlike a timer, a message is not delayed. Unlike a microtask, it lets the page draw between commands.
  const doorbell = new MessageChannel();

  const enter = (call: (exports: SimExports) => void) => {
    const entered = sim;
    if (!entered) return;
    try {
      call(entered);
    } catch (thrown) {
      // A trap leaves the stack pointer anywhere, and the page goes on reading the last snapshot.
      entered.stoa_rules_start();
      sim = null;
      signals.push(toFault(thrown));
    }
    for (const signal of signals.splice(0)) if (!ended) listener(signal);
  };

  const poll = () => {
    enter((exports) => {
      clearTimeout(timer);
      if (shouldStop()) {
        sim = null;
        exports.stoa_sim_stop();
        signals.push({ type: 'stopped' });
        return;
      }
      const delay = exports.stoa_sim_poll();
      if (delay >= 0) timer = setTimeout(poll, Math.ceil(delay));
    });
  };

  const ring = () => {
    if (rung || ended) return;
    rung = true;
    doorbell.port2.postMessage(null);
  };
  doorbell.port1.onmessage = () => {
    rung = false;
    poll();
  };

  const instance = instantiate(boot, () => signals.push({ type: 'wake' }));
  instance.then(
    ({ exports, created }) => {
      if (ended) return;
      sim = exports;
      listener(created);
      enter(() => {
        exports.stoa_sim_start();
      });
      ring();
    },
    (thrown: unknown) => {
      if (!ended) listener(toFault(thrown));
    },
  );

  return {
    rules: async () => (await instance).exports,
    rung: ring,
    // A timer can come just after the frame that needed its step.
    beforeFrame: poll,
    terminate() {
      ended = true;
      sim = null;
      clearTimeout(timer);
      doorbell.port1.close();
      return Promise.resolve();
    },
  };
}
