// Moves what only checkpoints, saves and the page's edits need out of a simulation module, to be fetched when wanted.
//   node split-module.js BINARYEN_ROOT MODULE.wasm
// It writes MODULE.deferred.wasm, and takes the function names out of both. Ninja runs it after the link. The package
// ships this file alone, so it imports only Node's own modules.
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** They are called through pointers, and only after a command of web/runtime/sim/deferred.ts's list. */
const COMMANDS = [
  ...['Checkpoint', 'Restore', 'Release', 'ResumeAt', 'Save', 'Load', 'LoadRoom', 'LoadPiece'],
  ...['Set', 'Spawn', 'Destroy', 'SetParent', 'Rename', 'Add', 'Remove', 'Relate', 'PauseWhen'],
];
const ENTRIES = ['stoa_keep_keyframe', ...COMMANDS.map((name) => `stoa_run_stoa${name}`)];
const FEATURES = ['simd', 'threads', 'bulk-memory', 'nontrapping-float-to-int'].map((name) => `--enable-${name}`);

const [binaryen = '', module = ''] = process.argv.slice(2);
/** @param {string} tool @param {string[]} args */
const run = (tool, args) =>
  execFileSync(join(binaryen, 'bin', tool), [module, ...FEATURES, ...args], { encoding: 'utf8', maxBuffer: Infinity });

const graph = run('wasm-opt', ['--quiet', '--print-call-graph']);
/** @param {RegExp} pattern */
const namesBy = (pattern) => [...graph.matchAll(pattern)].map(([, name = '']) => name);
const calls = [...graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)];

const defined = namesBy(/^ {2}"(.*)" \[style="filled", fillcolor="white"\]/gm);
const reachable = namesBy(/^ {2}"(.*)" \[style="filled(?:, rounded"|", fillcolor="gray")\]/gm);

// Whatever is exported, has its address taken or starts the module stays, with all that it calls. So a game whose own
// code saves has that at hand.
const kept = new Set([...reachable, '__wasm_init_memory'].filter((name) => !ENTRIES.includes(name)));
for (const name of kept) for (const [, caller, callee = ''] of calls) if (caller === name) kept.add(callee);
const deferred = defined.filter((name) => !kept.has(name));

const list = `${module}.deferred.txt`;
writeFileSync(list, deferred.join('\n'));
run('wasm-split', [`--split-funcs=@${list}`, '-o1', module, '-o2', module.replace(/wasm$/, 'deferred.wasm')]);
rmSync(list);
