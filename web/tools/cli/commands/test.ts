import { existsSync, readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { messageOf, ToolError } from '../../toolchain/failure.js';
import type { Machine } from '../../toolchain/machine.js';
import { run, withProgress } from '../../toolchain/run.js';
import { provideBrowser, provideCcache } from '../../toolchain/test-tools.js';
import { checkTypes, eslint, format, NODE_FLAGS, tidy } from '../checks';
import { buildTargets, type BuildTree } from '../cmake';
import { checkImports } from '../imports';
import { demos, root, testGames } from '../layout.js';
import { buildLibrary, buildLibraryTypes } from '../library';
import { buildTools } from '../package';
import { addPlayground } from '../playground';
import { buildEngines, buildRepositoryGames, nativeTree, wasmTree } from '../repository';
import { addBenchmark, buildSite } from '../site';

const USUAL_STAGES = ['imports', 'format', 'types', 'eslint', 'tidy', 'native', 'web', 'browser'] as const;
const STAGES = [...USUAL_STAGES, 'release'] as const;
const JEST_STAGES = ['web', 'browser', 'release'] as const;
type Stage = (typeof STAGES)[number];

interface Selection {
  stages: Set<Stage>;
  /** The files that the stages are narrowed to. Empty for all. */
  files: string[];
  jestArgs: string[];
}

function stageOf(file: string): Stage {
  if (file.endsWith('_test.c')) return 'native';
  if (file.endsWith('.test.js')) return STAGES.find((stage) => file.startsWith(`tests/${stage}/`)) ?? 'web';
  throw new ToolError('BAD_ARGUMENT', `${file} is no test. To lint it, name a stage too: npm test -- lint ${file}`);
}

function select(args: string[]): Selection {
  const firstFlag = args.findIndex((arg) => arg.startsWith('-'));
  const stages = new Set<Stage>();
  const files: string[] = [];
  for (const word of firstFlag < 0 ? args : args.slice(0, firstFlag)) {
    const named = word === 'lint' ? STAGES.slice(0, 5) : STAGES.filter((stage) => stage === word);
    named.forEach((stage) => stages.add(stage));
    if (named.length > 0) continue;
    if (!existsSync(resolve(root, word))) {
      throw new ToolError('BAD_ARGUMENT', `${word} is neither a file nor a stage (lint, ${STAGES.join(', ')}).`);
    }
    files.push(relative(root, resolve(root, word)));
  }
  return {
    stages: stages.size > 0 ? stages : new Set(files.length > 0 ? files.map(stageOf) : USUAL_STAGES),
    files,
    jestArgs: firstFlag < 0 ? [] : args.slice(firstFlag),
  };
}

const nativeNames = (files: string[]) =>
  files.filter((file) => file.endsWith('_test.c')).map((file) => basename(file, '.c'));

async function buildNatively(machine: Machine, names: string[]): Promise<BuildTree> {
  const tree = await nativeTree(machine);
  await buildTargets(tree, names.length > 0 ? names : ['all']);
  return tree;
}

function runCtest(machine: Machine, { tools, folder }: BuildTree, names: string[]): Promise<string> {
  const args = ['--output-on-failure', '--no-tests=error', '--parallel', String(availableParallelism())];
  const only = names.length > 0 ? ['--tests-regex', `^(${names.join('|')})$`] : [];
  const options = { cwd: folder, inherit: !machine.background };
  return run(machine, join(dirname(tools.cmake), 'ctest'), [...args, ...only], options);
}

/** Builds what the Jest files need. A chosen few get only the games, runners and site that their text names. */
async function buildForJest(machine: Machine, files: string[], release: boolean): Promise<void> {
  const text = files.map((file) => readFileSync(join(root, file), 'utf8')).join('\n');
  const needs = (name: string) => files.length === 0 || new RegExp(`\\b${name}\\b`).test(text);
  const site = needs('site');
  // The playground's page offers the whole package for download.
  const playground = files.length === 0 || text.includes('?playground');
  const pack = playground || needs('pack');
  const scripted = /scripts\.js|easel\.js/.test(text);
  const games = [
    ...demos().filter((name) => site || needs(name) || (name === 'hello' && scripted)),
    ...testGames().filter(needs),
  ];
  const runners = ['run_swarm', 'run_media'].filter(needs);

  const tree = await wasmTree(machine);
  await provideCcache(machine, root);
  machine.env.STOA_EMCC = join(tree.tools.emscripten, 'emcc');
  // Ninja keeps every core busy, and wasm-opt's own threads would only contend.
  machine.env.BINARYEN_CORES = '1';
  await Promise.all([buildRepositoryGames(tree, games), buildLibrary().then(buildLibraryTypes)]);
  if (pack) await buildTools();
  if (pack || scripted) await buildEngines(tree);
  if (runners.length > 0) await buildTargets(await nativeTree(machine), runners);
  if (site) await buildSite();
  if (site && release) await addBenchmark(tree);
  if (playground) await addPlayground(machine);
  else if (text.includes("'playground'")) await buildRepositoryGames(tree, ['playground']);
}

async function runJest(machine: Machine, { stages, jestArgs }: Selection, tests: string[]): Promise<void> {
  const projects = JEST_STAGES.filter((project) => stages.has(project));
  if (stages.has('browser') || stages.has('release')) machine.env.STOA_BROWSER = await provideBrowser(machine);
  const node = [...NODE_FLAGS, '--experimental-vm-modules', '--disable-warning=ExperimentalWarning'];
  const jest = [join(root, 'node_modules/jest/bin/jest.js'), '--config=tests/jest.config.js', ...tests];
  const args = [...node, ...jest, '--selectProjects', ...projects, ...jestArgs];
  await run(machine, process.execPath, args, { cwd: root, inherit: true });
}

/** `npm test [-- STAGE… FILE… JEST_FLAG…]` runs every stage even after one fails, and ends with a summary. */
export default async function test(machine: Machine, args: string[]): Promise<void> {
  const selection = select(args);
  const { stages, files } = selection;
  const summary: string[] = [];
  const failed: string[] = [];

  async function stage(name: Stage | 'jest', work: () => Promise<unknown>): Promise<void> {
    if (name !== 'jest' && !stages.has(name)) return;
    const started = Date.now();
    await work().catch((thrown: unknown) => {
      failed.push(name);
      machine.report(`${name}: ${messageOf(thrown)}`);
    });
    const seconds = ((Date.now() - started) / 1000).toFixed(1);
    summary.push(`  ${name.padEnd(8)}${failed.includes(name) ? 'FAILED' : 'passed'}${seconds.padStart(8)} s`);
  }
  const scripts =
    files.length > 0
      ? files.filter((file) => /\.[jt]sx?$/.test(file) || statSync(join(root, file)).isDirectory())
      : ['.'];
  const tests = files.filter((file) => file.endsWith('.test.js'));
  const built = JEST_STAGES.some((name) => stages.has(name))
    ? buildForJest(machine, tests, stages.has('release'))
    : undefined;
  const names = nativeNames(files);
  const compiled = stages.has('native') ? buildNatively(machine, names) : undefined;
  // The native tests and most linters take whatever time Jest leaves, and keep quiet under its output.
  const background = { ...machine, background: true };
  const lint = (name: Stage, work: () => Promise<unknown>) =>
    stage(name, () => (built ? work() : withProgress(machine, `Checking: ${name}`, work)));
  const idle = Promise.allSettled([built, compiled]);
  await Promise.all([
    compiled && stage('native', async () => runCtest(built ? background : machine, await compiled, names)),
    built && stage('jest', () => idle.then(() => built).then(() => runJest(machine, selection, tests))),
    // It is long and has one thread, so in the background it would finish last, and alone.
    lint('eslint', async () => scripts.length > 0 && eslint(machine, scripts)),
    lint('imports', () => checkImports(root)),
    lint('format', () => format(background, 'check', files)),
    lint('types', () => checkTypes(background)),
    // It needs the same build tree.
    idle.then(() => lint('tidy', async () => tidy({ ...(await wasmTree(machine)), machine: background }, files))),
  ]);

  machine.report(`Summary\n${summary.join('\n')}`);
  if (failed.length > 0) throw new ToolError('CHECK_FAILED', `Failed: ${failed.join(', ')}.`);
}
