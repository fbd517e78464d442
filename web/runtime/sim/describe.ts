import type { Description } from '../../protocol/description';
import { instantiate } from './instance';
import { createMemory, type MemoryLimits } from '../../protocol/memory';

/**
 * What a game declares, from its sim.inline.wasm and the URL of its script.js, if it has one. That may also lower the
 * memory's limit. No system or hook runs. A wrong declaration rejects.
 */
export async function describeGame(inlineWasm: BufferSource, limits: MemoryLimits, script?: string) {
  const module = await WebAssembly.compile(inlineWasm);
  const memory = createMemory(limits, false);
  const boot = { module, memory, script, maximumBytes: limits.maximum, seed: 0n, paused: true };
  const { created, script: host } = await instantiate(boot, () => undefined);
  return {
    description: JSON.parse(created.description) as Description,
    memory: { ...limits, maximum: host.maximumBytes ?? limits.maximum },
  };
}
