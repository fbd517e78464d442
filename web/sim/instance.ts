// Instantiates a simulation module. native/host/sim/sim.h has the exports' contracts, and imports.h the imports'.
import type { Boot, Signal } from './driver';
import { readText, toPages } from './memory';

export interface SimExports {
  _initialize?: () => void;
  stoa_sim_create(seed: bigint, paused: number, maximumPages: number, journalBytes: number, interval: number): number;
  stoa_sim_describe(): number;
  stoa_sim_start(): void;
  stoa_sim_poll(): number;
  stoa_sim_run(): void;
  stoa_sim_stop(): void;
}

export interface Instance {
  readonly exports: SimExports;
  readonly created: Extract<Signal, { type: 'created' }>;
}

/** Thrown through the wasm frames by the `fail` import. */
class Fault extends Error {
  readonly code: string;

  constructor(code: string, cause: string) {
    super(cause);
    this.code = code;
  }
}

/** Turns whatever a call into the simulation threw into a signal. */
export function toFault(thrown: unknown): Signal {
  const { message, stack, name } = thrown as Error;
  if (thrown instanceof Fault) return { type: 'fault', code: thrown.code, cause: message, stack };
  if (name === 'LinkError') return { type: 'fault', code: 'LOAD_FAILED', cause: `The wasm did not link (${message})` };
  return { type: 'fault', code: 'TRAP', cause: `The game crashed (${message})`, stack };
}

function createImports({ module, memory }: Boot, wake: () => void): WebAssembly.Imports {
  const text = (address: number) => readText(new Uint8Array(memory.buffer), address >>> 0);
  const imports: WebAssembly.Imports = {
    env: { memory },
    stoa: {
      now: () => performance.now(),
      wake,
      fail(code: number, cause: number) {
        throw new Fault(text(code), text(cause));
      },
    },
  };
  // The C library links more system calls than it makes. One that is made would break determinism.
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    if (kind !== 'function') continue;
    (imports[from] ??= {})[name] ??= () => {
      throw new Fault('TRAP', `The game called ${name}, but a simulation has no files, clock or process`);
    };
  }
  return imports;
}

/** Instantiates the module and creates its world. */
export async function instantiate(boot: Boot, wake: () => void): Promise<Instance> {
  const instance = await WebAssembly.instantiate(boot.module, createImports(boot, wake));
  const exports = instance.exports as unknown as SimExports;
  exports._initialize?.();
  const { seed, paused, maximumBytes, journal = [0, 0] } = boot;
  const host = exports.stoa_sim_create(seed, Number(paused), toPages(maximumBytes), ...journal) >>> 0;
  const address = exports.stoa_sim_describe() >>> 0;
  const description = readText(new Uint8Array(boot.memory.buffer), address);
  return { exports, created: { type: 'created', host, description } };
}
