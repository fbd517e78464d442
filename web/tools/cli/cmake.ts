import { existsSync } from 'node:fs';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { BuildTools } from '../toolchain/build-tools.js';
import { ToolError } from '../toolchain/failure.js';
import { withLock } from '../toolchain/lock.js';
import type { Machine } from '../toolchain/machine.js';
import { ProgramError, run, withProgress } from '../toolchain/run.js';
import type { WasmTools } from '../toolchain/wasm.js';
import { diagnostics } from './diagnostics';
import { moduleSettings } from './optional-modules';

/** A CMake project, and the folder and settings that it is built with. */
export interface BuildTree {
  machine: Machine;
  tools: BuildTools;
  source: string;
  folder: string;
  settings: Record<string, string>;
  /** Lists the folders of C that may use physics. It is asked at each build, as an edit may add the include. */
  sourceFolders?: () => string[];
}

export type WasmTree = BuildTree & { tools: WasmTools };

/** The settings that make a tree build for the web. */
export function emscriptenSettings({ emscripten }: WasmTools): Record<string, string> {
  return { CMAKE_TOOLCHAIN_FILE: join(emscripten, 'cmake/Modules/Platform/Emscripten.cmake') };
}

async function configure({ machine, tools, source, folder, settings, sourceFolders }: BuildTree): Promise<void> {
  const modules = await moduleSettings(machine, sourceFolders?.() ?? []);
  const definitions = Object.entries({ ...settings, ...modules, CMAKE_MAKE_PROGRAM: tools.ninja });
  const args = ['-S', source, '-B', folder, '-G', 'Ninja', ...definitions.map(([key, value]) => `-D${key}=${value}`)];
  const stamp = join(folder, 'configured-with.json');
  const wanted = JSON.stringify([tools.cmake, ...args]);
  if (existsSync(stamp) && (await readFile(stamp, 'utf8')) === wanted) {
    // Ninja checks the globs only for targets that it already knows, so a new game or test would be missed.
    await run(machine, tools.ninja, ['-C', folder, 'build.ninja']);
    return;
  }
  // CMake cannot change a tree's compiler or source folder, but it can start afresh.
  for (const stale of [stamp, join(folder, 'CMakeCache.txt')]) await rm(stale, { force: true });
  await run(machine, tools.cmake, args);
  await writeFile(stamp, wanted);
}

/** Builds the targets, or only configures if there are none. Rejects with BUILD_FAILED and the compiler's words. */
export async function buildTargets(tree: BuildTree, targets: string[]): Promise<void> {
  const { machine, tools, folder } = tree;
  try {
    await withLock(machine, folder, async () => {
      await configure(tree);
      if (targets.length === 0) return;
      const names = targets.map((target) => target.replace(/^game_/, ''));
      const title = `Compiling ${names.length > 4 ? `${String(names.length)} targets` : names.join(', ')}`;
      const output = await withProgress(machine, title, () => run(machine, tools.ninja, ['-C', folder, ...targets]));
      if (output.includes('warning:')) machine.report(diagnostics(output));
    });
  } catch (thrown) {
    if (!(thrown instanceof ProgramError)) throw thrown;
    throw new ToolError('BUILD_FAILED', `The build failed.\n${diagnostics(thrown.output) || thrown.message}`);
  }
}
