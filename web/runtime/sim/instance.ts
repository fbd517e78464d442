// Instantiates a simulation module. native/host/sim/sim.h has the exports' contracts, and imports.h the imports'.
import type { Boot, HelperBoot, Signal } from './driver';
import { readText, toPages } from '../../protocol/memory';
import type { Rules } from '../../protocol/rules';
import type { ScriptHost } from '../../protocol/script';

export interface SimExports extends Rules {
  _initialize?: () => void;
  stoa_sim_create(
    game: number,
    seed: bigint,
    paused: number,
    maximumPages: number,
    checkRestore: number,
    journalBytes: number,
    interval: number,
  ): number;
  stoa_sim_describe(): number;
  stoa_sim_wants_threads(): number;
  stoa_sim_start(): void;
  stoa_sim_poll(): number;
  stoa_sim_run(): void;
  stoa_sim_stop(): void;
  stoa_pool_help(helper: number): void;
}

export interface Instance {
  readonly exports: SimExports;
  readonly created: Extract<Signal, { type: 'created' }>;
  readonly script: Partial<ScriptHost>;
}

/** Thrown through the wasm frames by the `fail` import. */
class Fault extends Error {
  override readonly name = 'Fault';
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

/** Gives what stands in for a function of the deferred module. The first call of any links that, which replaces all. */
function placeholders(deferred: Uint8Array, primary: () => WebAssembly.Exports) {
  return (index: string) =>
    (...args: unknown[]): unknown => {
      new WebAssembly.Instance(new WebAssembly.Module(deferred.slice()), { primary: primary() });
      const table = primary().__indirect_function_table as WebAssembly.Table;
      return (table.get(Number(index)) as (...args: unknown[]) => unknown)(...args);
    };
}

function createImports(
  { module, memory }: Boot | HelperBoot,
  wake: () => void,
  script: Partial<ScriptHost>,
  placeholder?: (index: string) => (...args: unknown[]) => unknown,
): WebAssembly.Imports {
  const text = (address: number) => readText(new Uint8Array(memory.buffer), address >>> 0);
  const imports: WebAssembly.Imports = {
    env: { memory },
    stoa: {
      now: () => performance.now(),
      wake,
      grew: () => script.grew?.(),
      call: (callback: number, a: number, b: number) => script.call?.(callback, a >>> 0, b >>> 0),
      fail(code: number, cause: number) {
        throw new Fault(text(code), text(cause));
      },
    },
  };
  // The C library links more system calls than it makes. One that is made would break determinism.
  for (const { module: from, name, kind } of WebAssembly.Module.imports(module)) {
    if (kind !== 'function') continue;
    if (from === 'placeholder' && placeholder) (imports[from] ??= {})[name] = placeholder(name);
    (imports[from] ??= {})[name] ??= () => {
      throw new Fault('TRAP', `The game called ${name}, but a simulation has no files, clock or process`);
    };
  }
  return imports;
}

type Declare = (host: ScriptHost) => void;

async function importScript(url: string): Promise<Declare> {
  try {
    return ((await import(/* @vite-ignore */ /* webpackIgnore: true */ url)) as { default: Declare }).default;
  } catch (thrown) {
    throw new Fault('LOAD_FAILED', `${url} did not load (${(thrown as Error).message})`);
  }
}

/** Instantiates the module and creates its world. */
export async function instantiate(boot: Boot, wake: () => void): Promise<Instance> {
  const placeholder = boot.deferred && placeholders(boot.deferred, (): WebAssembly.Exports => instance.exports);
  const script: Partial<ScriptHost> = {};
  const [instance, declare] = await Promise.all([
    WebAssembly.instantiate(boot.module, createImports(boot, wake, script, placeholder)),
    boot.script === undefined ? undefined : importScript(boot.script),
  ]);
  const exports = instance.exports as unknown as SimExports;
  exports._initialize?.();
  try {
    declare?.(Object.assign(script, { exports, memory: boot.memory }));
  } catch (thrown) {
    script.fail?.(thrown);
    throw thrown;
  }
  const { seed, paused, maximumBytes, checkRestore = 0, journal = [0, 0] } = boot;
  const pages = toPages(maximumBytes);
  const host = exports.stoa_sim_create(script.game ?? 0, seed, Number(paused), pages, checkRestore, ...journal) >>> 0;
  const address = exports.stoa_sim_describe() >>> 0;
  const description = readText(new Uint8Array(boot.memory.buffer), address);
  const wantsThreads = exports.stoa_sim_wants_threads() !== 0;
  return { exports, script, created: { type: 'created', host, description, wantsThreads } };
}

/** Instantiates the module on a memory that another instance has set up. It has yet to get a stack of its own. */
export async function join(boot: Boot | HelperBoot): Promise<SimExports> {
  const imports = createImports(boot, () => undefined, {});
  const { exports } = await WebAssembly.instantiate(boot.module, imports).catch((thrown: unknown) => {
    throw new Fault('LOAD_FAILED', (thrown as Error).message);
  });
  return exports as unknown as SimExports;
}
