// The tools that only the tests need.
import { createHash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { cached } from './cache.js';
import { condaPrefix } from './conda.js';
import { ToolError } from './failure.js';
import { findProgram, isProgram } from './machine.js';
import { CCACHE, CLANG_LIBRARY, CLANG_TOOLS, CONDA_COMPILER } from './pins.js';
import { firstRoute } from './routes.js';
import { run, versionOf, withProgress } from './run.js';

/** @typedef {import('./machine.js').Machine} Machine */

/**
 * Many compilers are installed without the sanitizers' libraries, which only a link reveals.
 * @param {Machine} machine
 * @param {string | undefined} compiler
 */
async function withSanitizers(machine, compiler) {
  if (!compiler) return undefined;
  const key = createHash('sha256').update(realpathSync(compiler)).digest('hex').slice(0, 12);
  await cached(machine, `built/${key}-sanitizers-c++`, async (cwd) => {
    await mkdir(cwd, { recursive: true });
    await writeFile(join(cwd, 'probe.c'), '#include <stdlib.h>\nint main(void) { return EXIT_SUCCESS; }\n');
    for (const sanitizers of ['address,undefined', 'thread']) {
      await run(machine, compiler, ['-std=c17', `-fsanitize=${sanitizers}`, 'probe.c', '-o', 'probe'], { cwd });
    }
    // Box2D is C++, which gcc compiles only if g++ is installed too.
    await run(machine, compiler, ['-x', 'c++', '-include', 'new', '-fsyntax-only', 'probe.c'], { cwd });
  });
  return compiler;
}

/**
 * Resolves with the path of a C compiler for this machine that has ASan, UBSan and TSan.
 * @param {Machine} machine
 * @returns {Promise<string>}
 */
export function provideCompiler(machine) {
  const names = [machine.env.CC ?? '', 'cc', 'gcc', 'clang'].filter(Boolean);
  return firstRoute(
    machine,
    {
      tool: 'A C compiler with sanitizers',
      cure: 'Install gcc or clang, with its C++ compiler (on macOS, `xcode-select --install`), or set CC.',
    },
    {
      'cc-path': () => withSanitizers(machine, findProgram(machine, ...names)),
      'cc-conda': async () => {
        if (!machine.platform.startsWith('linux')) return undefined;
        return withSanitizers(machine, join(await condaPrefix(machine, 'gcc-gxx-14', CONDA_COMPILER), 'bin', 'gcc'));
      },
    },
  );
}

/**
 * Resolves with the path of ccache, and has Emscripten compile through it in every program that this machine starts.
 * @param {Machine} machine
 * @param {string} root
 */
export async function provideCcache(machine, root) {
  const prefix = await firstRoute(
    machine,
    { tool: `ccache ${CCACHE}`, cure: 'It comes from conda-forge, which must be reachable.' },
    { 'ccache-conda': () => condaPrefix(machine, `ccache-${CCACHE}`, [`ccache=${CCACHE}`]) },
  );
  const ccache = join(prefix, 'bin', 'ccache');
  // Paths under these count as relative, so checkouts share objects with the copies that the tests and npm make.
  const copies = [root, realpathSync(tmpdir()), machine.env.npm_config_cache];
  Object.assign(machine.env, {
    EM_COMPILER_WRAPPER: ccache,
    CCACHE_DIR: join(machine.cache, 'objects'),
    CCACHE_MAXSIZE: '500M',
    CCACHE_BASEDIR: copies.filter(Boolean).join(delimiter),
    CCACHE_NOHASHDIR: '1',
  });
  return ccache;
}

/**
 * Each release formats and warns a little differently, so the system's copies are never used.
 * @param {Machine} machine
 * @returns {Promise<{ clangFormat: string, clangTidy: string }>}
 */
export function provideLinters(machine) {
  return firstRoute(
    machine,
    {
      tool: `clang-format and clang-tidy ${CLANG_TOOLS}`,
      cure: 'They come from conda-forge, which must be reachable.',
    },
    {
      'linters-conda': async () => {
        const packages = [`clang-tools=${CLANG_TOOLS}`, CLANG_LIBRARY];
        const bin = join(await condaPrefix(machine, `clang-tools-${CLANG_TOOLS}`, packages), 'bin');
        return { clangFormat: join(bin, 'clang-format'), clangTidy: join(bin, 'clang-tidy') };
      },
    },
  );
}

/** It has no windows or tabs to set up, so a page costs it less. */
const SHELL = 'chromium-headless-shell';
/** The tests draw faster with these. */
const MESA = ['libegl1', 'libegl-mesa0', 'libgl1-mesa-dri'];
const CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/**
 * @param {Machine} machine
 * @param {string[]} names
 */
async function installedBrowser(machine, ...names) {
  for (const name of names) {
    const browser = name.startsWith('/') ? name : findProgram(machine, name);
    // Ubuntu's chromium-browser is a stub that only asks for a snap.
    if (browser && /Chrom(e|ium) \d/.test(await versionOf(machine, browser))) return browser;
  }
  return undefined;
}

/**
 * Only as root, as in a container: set-up never asks for a password.
 * @param {Machine} machine
 */
async function browserFromApt(machine) {
  const apt = findProgram(machine, 'apt-get');
  if (!apt || process.getuid?.() !== 0) return undefined;
  const options = { env: { DEBIAN_FRONTEND: 'noninteractive' } };
  await withProgress(machine, 'Installing Chromium with apt-get', async () => {
    // An unrelated source may be out of reach. The install says whether that matters.
    await run(machine, apt, ['update'], options).catch(() => '');
    await run(machine, apt, ['install', '--yes', '--no-install-recommends', SHELL, ...MESA], options);
  });
  return installedBrowser(machine, SHELL);
}

/**
 * Resolves with the path of Chromium or Chrome.
 * @param {Machine} machine
 * @returns {Promise<string>}
 */
export async function provideBrowser(machine) {
  const chosen = machine.env.STOA_BROWSER;
  if (chosen && isProgram(chosen)) return chosen;
  if (chosen)
    throw new ToolError('TOOL_MISSING', `STOA_BROWSER is ${chosen}, which is no program. Correct or unset it.`);
  return firstRoute(
    machine,
    {
      tool: 'Chromium',
      cure: 'Install it (on Debian, `sudo apt-get install chromium-headless-shell`), or set STOA_BROWSER to its path.',
    },
    {
      'browser-path': () =>
        installedBrowser(
          machine,
          SHELL,
          'chromium',
          'chromium-browser',
          'google-chrome',
          'google-chrome-stable',
          CHROME,
        ),
      'browser-apt': () => browserFromApt(machine),
    },
  );
}
