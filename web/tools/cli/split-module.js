// Moves what only checkpoints, saves and the page's edits need out of a simulation module, to be fetched when wanted.
//   node split-module.js BINARYEN_ROOT MODULE.wasm [SCRIPT]
// It writes MODULE.deferred.wasm, and takes the function names out of both. With SCRIPT it also writes MODULE.calls.json,
// for web/tools/script/prune.ts. Ninja runs it after the link. The package ships this file alone, so it imports only
// Node's own modules.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** They are called through pointers, and only after a command of web/runtime/sim/deferred.ts's list. */
const COMMANDS = [
  ...['Checkpoint', 'Restore', 'Release', 'ResumeAt', 'Save', 'Load', 'LoadRoom', 'LoadPiece'],
  ...['Set', 'Spawn', 'Destroy', 'SetParent', 'Rename', 'Add', 'Remove', 'Relate', 'PauseWhen'],
];
const ENTRIES = ['stoa_keep_keyframe', 'stoa_hash_for_journal', ...COMMANDS.map((name) => `stoa_run_stoa${name}`)];
const FEATURES = ['simd', 'threads', 'bulk-memory', 'nontrapping-float-to-int'].map((name) => `--enable-${name}`);

const [binaryen = '', module = '', forScript] = process.argv.slice(2);
/** @param {string} tool @param {string[]} args */
const run = (tool, args) =>
  execFileSync(join(binaryen, 'bin', tool), [module, ...FEATURES, ...args], { encoding: 'utf8', maxBuffer: Infinity });

function readGraph() {
  const graph = run('wasm-opt', ['--quiet', '--print-call-graph']);
  /** @param {string} style */
  const having = (style) =>
    [...graph.matchAll(new RegExp(`^ {2}"(.*)" \\[style="${style}"\\]`, 'gm'))].map(([, name = '']) => name);
  return {
    calls: [...graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)].map(([, caller = '', callee = '']) => ({ caller, callee })),
    defined: having('filled", fillcolor="white'),
    imported: having('filled", fillcolor="turquoise'),
    exported: having('filled", fillcolor="gray'),
    indirect: having('filled, rounded'),
  };
}

const { calls, defined, exported, indirect } = readGraph();
// Whatever is exported, has its address taken or starts the module stays, with all that it calls. So a game whose own
// code saves has that at hand.
const kept = new Set([...exported, ...indirect, '__wasm_init_memory'].filter((name) => !ENTRIES.includes(name)));
for (const name of kept) for (const { caller, callee } of calls) if (caller === name) kept.add(callee);
const deferred = defined.filter((name) => !kept.has(name));

const secondary = module.replace(/wasm$/, 'deferred.wasm');
const list = `${module}.deferred.txt`;
writeFileSync(list, deferred.join('\n'));
run('wasm-split', [`--split-funcs=@${list}`, '-o1', module, '-o2', secondary]);
rmSync(list);

if (forScript) {
  const graph = readGraph();
  /** @param {string} name */
  const indexOf = (name) => graph.defined.indexOf(name);
  const numbered = {
    shared: WebAssembly.Module.imports(new WebAssembly.Module(readFileSync(secondary))).map(({ name }) => name),
    imported: graph.imported.length,
    indirect: graph.indirect.map(indexOf),
    calls: graph.calls.map(({ caller, callee }) => [indexOf(caller), indexOf(callee)]),
  };
  writeFileSync(module.replace(/wasm$/, 'calls.json'), JSON.stringify(numbered));
}
