import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { findCached } from './cache.js';
import { condaPrefix, findConda } from './conda.js';
import { findProgram, isAtLeast, isProgram } from './machine.js';
import { BINARYEN, EMSCRIPTEN } from './pins.js';
import { firstRoute } from './routes.js';
import { run, versionOf, withProgress } from './run.js';

/** @typedef {import('./machine.js').Machine} Machine */

const PREFIX = `emscripten-${EMSCRIPTEN}`;

/** @param {string} root */
function versionIn(root) {
  const file = join(root, 'emscripten-version.txt');
  return existsSync(file) ? readFileSync(file, 'utf8').replaceAll('"', '').trim() : '';
}

/** @param {Machine} machine */
async function fromPath(machine) {
  const emcc = findProgram(machine, 'emcc');
  if (!emcc) return undefined;
  // Package managers put a wrapper script on the PATH, which only em-config sees through.
  /** @param {string} key */
  const setting = async (key) =>
    (await run(machine, join(dirname(emcc), 'em-config'), [key])).trim().split('\n').at(-1);
  const beside = dirname(realpathSync(emcc));
  const root = versionIn(beside) ? beside : ((await setting('EMSCRIPTEN_ROOT')) ?? '');
  if (!isAtLeast(versionIn(root), EMSCRIPTEN)) throw new Error(`${emcc} is ${versionIn(root)}, which is too old.`);
  const optimiser = join((await setting('BINARYEN_ROOT')) ?? '', 'bin', 'wasm-opt');
  if (!isAtLeast(await versionOf(machine, optimiser), BINARYEN)) {
    throw new Error(`${emcc} uses ${optimiser}, which is older than Binaryen ${BINARYEN} and cannot link at -O3.`);
  }
  return root;
}

/** @param {Machine} machine */
async function fromConda(machine) {
  const prefix = await condaPrefix(machine, PREFIX, [`emscripten=${EMSCRIPTEN}`]);
  // That package is tied to a Binaryen too old to link at -O3, so a newer one gets a prefix of its own.
  machine.env.EM_BINARYEN_ROOT = await condaPrefix(machine, `binaryen-${BINARYEN}`, [`binaryen=${BINARYEN}`]);
  // The prefix's bin/ stays off the PATH, where its node, ld and clang would hide the user's.
  machine.env.EMSDK_PYTHON = join(prefix, 'bin', 'python3');
  return join(prefix, 'lib', PREFIX);
}

/** @param {Machine} machine */
async function fromEmsdk(machine) {
  const named = machine.env.EMSDK && join(machine.env.EMSDK, 'emsdk');
  const emsdk = named && isProgram(named) ? named : findProgram(machine, 'emsdk');
  if (!emsdk) return undefined;
  const sdk = dirname(realpathSync(emsdk));
  const root = join(sdk, 'upstream', 'emscripten');
  if (!isAtLeast(versionIn(root), EMSCRIPTEN) || !existsSync(join(sdk, '.emscripten'))) {
    await withProgress(machine, `Installing Emscripten ${EMSCRIPTEN} with ${emsdk}`, async () => {
      await run(machine, emsdk, ['install', EMSCRIPTEN]);
      await run(machine, emsdk, ['activate', EMSCRIPTEN]);
    });
  }
  machine.env.EM_CONFIG = join(sdk, '.emscripten');
  return root;
}

/**
 * Finds or installs Emscripten, and resolves with the folder that holds emcc.
 * @param {Machine} machine
 * @returns {Promise<string>}
 */
export function provideEmscripten(machine) {
  const hasConda = Boolean(findConda(machine) ?? findCached(machine, PREFIX));
  return firstRoute(
    machine,
    {
      tool: `Emscripten ${EMSCRIPTEN} or later`,
      cure: 'Put emcc, micromamba or emsdk on the PATH (https://emscripten.org/docs/getting_started/downloads.html).',
    },
    {
      'emcc-path': () => fromPath(machine),
      'emcc-conda': () => (hasConda ? fromConda(machine) : undefined),
      'emcc-emsdk': () => fromEmsdk(machine),
      'emcc-micromamba': () => (hasConda ? undefined : fromConda(machine)),
    },
  );
}
