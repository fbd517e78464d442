// The formatters, linters and type checker, over the whole repository or a few of its files.
import { readdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { extname, join, relative } from 'node:path';
import { provideBox2d, provideSdl2 } from '../toolchain/debian.js';
import { messageOf, ToolError } from '../toolchain/failure.js';
import type { Machine } from '../toolchain/machine.js';
import { run } from '../toolchain/run.js';
import { provideLinters } from '../toolchain/test-tools.js';
import type { WasmTree } from './cmake';
import { filesUnder, replaceFile } from './files';
import { buildFolder, root } from './layout.js';
import { onChanged, unlessUnchanged } from './stamps';

/**
 * The checkers and Jest make much short-lived garbage, and run little of their code for long enough to repay optimising it.
 * They keep every core busy, so the collector's helper threads would only contend.
 */
export const NODE_FLAGS = [
  '--max-semi-space-size=64',
  '--single-threaded-gc',
  '--no-turbo-inlining',
  '--wasm-tiering-budget=30000000',
];

/** Runs a program from node_modules. */
function runPackage(machine: Machine, name: string, args: string[]): Promise<string> {
  return run(machine, process.execPath, [...NODE_FLAGS, join(root, 'node_modules/.bin', name), ...args], { cwd: root });
}

/** Runs ESLint, which skips each file that passed with the same content and settings. */
export function eslint(machine: Machine, paths: string[]): Promise<string> {
  const cache = ['--cache', '--cache-strategy=content', `--cache-location=${join(buildFolder, 'lint/eslint.json')}`];
  return runPackage(machine, 'eslint', ['--max-warnings=0', ...cache, ...paths]);
}

/** Type-checks the sources. */
export function checkTypes(machine: Machine): Promise<void> {
  const args = ['--incremental', '--tsBuildInfoFile', join(buildFolder, 'lint/tsc.json')];
  const inputs = ['web', 'demos/gallery', 'tsconfig.json'];
  return unlessUnchanged('types', { inputs }, () => runPackage(machine, 'tsc', args));
}

const NOT_SOURCES = ['.git', 'build', 'dist', 'node_modules', relative(root, buildFolder)];

async function allFiles(): Promise<string[]> {
  const entries = (await readdir(root, { withFileTypes: true })).filter(({ name }) => !NOT_SOURCES.includes(name));
  const found = entries.map(async (entry) =>
    entry.isFile() ? [entry.name] : (await filesUnder(join(root, entry.name))).map((path) => join(entry.name, path)),
  );
  return (await Promise.all(found)).flat();
}

/** Checks or fixes the layout of the given files, or of all. */
export async function format(machine: Machine, mode: 'check' | 'write', files: string[]): Promise<void> {
  const { clangFormat } = await provideLinters(machine);
  const clangArgs = mode === 'write' ? ['-i'] : ['--dry-run', '--Werror', '--ferror-limit=1'];
  const prettierArgs = [`--${mode}`, '--ignore-unknown'];
  const work = (paths: string[]) => {
    const cFiles = paths.filter((path) => /\.(c|h|cpp)$/.test(path));
    return allOf([
      async () => cFiles.length > 0 && run(machine, clangFormat, [...clangArgs, ...cFiles], { cwd: root }),
      async () => paths.length > 0 && runPackage(machine, 'prettier', [...prettierArgs, ...paths]),
    ]);
  };
  const settings = ['.clang-format', '.gitignore', '.prettierignore', clangFormat];
  await (files.length > 0 ? work(files) : onChanged('format', { files: await allFiles(), settings }, work));
}

/** Runs jobs on every core, and rejects with all their failures once the last has ended. */
export async function allOf(jobs: (() => Promise<unknown>)[]): Promise<void> {
  const failures: string[] = [];
  const waiting = jobs.values();
  const work = async () => {
    for (const job of waiting) await job().catch((thrown: unknown) => failures.push(messageOf(thrown)));
  };
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  if (failures.length > 0) throw new ToolError('CHECK_FAILED', failures.join('\n'));
}

/** Runs clang-tidy on the given C sources, or on all. Each is parsed once, as the worker build sees it. */
export async function tidy(tree: WasmTree, files: string[]): Promise<void> {
  const { machine } = tree;
  const { clangTidy } = await provideLinters(machine);
  const sysroot = join(await emscriptenSetting(tree, 'CACHE'), 'sysroot');
  const systemFolders = [join(sysroot, 'include/compat'), join(await provideSdl2(machine), 'include')];
  const flags = [
    ...['--target=wasm32-unknown-emscripten', `--sysroot=${sysroot}`, '-msimd128', '-matomics'],
    ...['-DSTOA_WORKER=1', '-Inative/include', '-Inative', '-Itests/native'],
    // The analyser gives up on a function after this many states. Its default would take most of the tests' time.
    ...['-Xclang', '-analyzer-config', '-Xclang', 'max-nodes=30000'],
    `-resource-dir=${await clangResources(tree)}`,
    ...systemFolders.flatMap((path) => ['-isystem', path]),
  ];
  const sources = (files.length > 0 ? files : await allFiles()).filter((path) => /\.(c|cpp)$/.test(path));
  const box2d = sources.some((path) => path.endsWith('.cpp')) ? await provideBox2d(machine) : '';
  // The C++ library's headers must come before the C ones that they wrap.
  const cpp = ['-std=c++11', '-isystem', join(sysroot, 'include/c++/v1'), '-isystem', join(box2d, 'include')];
  const commands = [
    ['c', '-std=c17'],
    ['cpp', ...cpp],
  ].map(
    ([rule = '', ...own]) => `rule ${rule}
  command = ${quoted([clangTidy])} --quiet $in -- ${quoted([...own, ...flags])} -Wp,-MD,$out.d && touch $out
  description = $in
  depfile = $out.d
  deps = gcc`,
  );
  // Ninja runs it again only on a file whose sources or flags have changed since it passed.
  const stamps = relative(root, join(buildFolder, 'lint'));
  const edges = sources.map((path) => `build $builddir/${path}: ${extname(path).slice(1)} ${path} | .clang-tidy`);
  const plan = join(stamps, 'tidy.ninja');
  await replaceFile(join(root, plan), [`builddir = ${stamps}`, ...commands, ...edges, ''].join('\n'));
  const args = ['-f', plan, '-k0', `-j${String(availableParallelism())}`];
  await run(machine, tree.tools.ninja, args, { cwd: root }).catch((thrown: unknown) => {
    throw new ToolError('CHECK_FAILED', messageOf(thrown).replace(/^(\[\d+\/\d+\] |FAILED: |').*\n/gm, ''));
  });
}

/** Words for the shell, in a Ninja file. */
function quoted(words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", `'\\''`).split('$').join('$$')}'`).join(' ');
}

/** The folder of the compiler's own headers, such as stdatomic.h, which clang-tidy's package leaves out. */
async function clangResources(tree: WasmTree): Promise<string> {
  const clang = join(await emscriptenSetting(tree, 'LLVM_ROOT'), 'clang');
  return (await run(tree.machine, clang, ['-print-resource-dir'])).trim();
}

async function emscriptenSetting({ machine, tools }: WasmTree, name: string): Promise<string> {
  return (await run(machine, join(tools.emscripten, 'em-config'), [name])).trim();
}
