// Set-up, against stand-in programs and a server on loopback. Nothing here reaches a real registry.
import { execFileSync, spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterEach, beforeEach, describe, expect, test } from '@jest/globals';
import { provideBuildTools } from '../../web/tools/toolchain/build-tools.js';
import { cached } from '../../web/tools/toolchain/cache.js';
import { provideBox2d, provideSdl2 } from '../../web/tools/toolchain/debian.js';
import { download, unpack } from '../../web/tools/toolchain/download.js';
import { provideEmscripten } from '../../web/tools/toolchain/emscripten.js';
import { findProgram, thisMachine } from '../../web/tools/toolchain/machine.js';
import { providePackages } from '../../web/tools/toolchain/packages.js';
import { checkSystem } from '../../web/tools/toolchain/program.js';
import { provideBrowser, provideCompiler } from '../../web/tools/toolchain/test-tools.js';
import { root } from '../support/built.js';
import { useScratch } from '../support/scratch.js';

const scratch = useScratch();
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
let home, machine, server, url, answer, requests, reports;

beforeEach(async () => {
  home = scratch();
  [requests, reports] = [[], []];
  answer = (response) => response.writeHead(404).end();
  server = createServer((request, response) => {
    requests.push(request.url);
    answer(response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}`;
  const env = { PATH: join(home, 'bin'), HOME: home, STOA_CONDA_FORGE_URL: url, STOA_DEBIAN_URL: url };
  machine = { env, cache: join(home, 'cache'), platform: 'linux-x64', report: (line) => reports.push(line) };
});

afterEach(() => {
  server.close();
  server.closeAllConnections();
});

function write(path, text, mode) {
  mkdirSync(dirname(join(home, path)), { recursive: true });
  writeFileSync(join(home, path), text, { mode });
  return join(home, path);
}

/** A stand-in program, whose calls are logged. */
const program = (path, body = '') => write(path, `#!/bin/sh\necho "\${0##*/} $*" >> "$HOME/calls"\n${body}\n`, 0o755);
const calls = (name) =>
  (existsSync(join(home, 'calls')) ? readFileSync(join(home, 'calls'), 'utf8') : '')
    .split('\n')
    .filter((line) => line.startsWith(`${name} `));
const failure = (code, pattern) => ({ code, message: expect.stringMatching(pattern) });

describe('a download', () => {
  const archive = (bytes) => ({ url: `${url}/tool.tar.gz`, sha256: sha256(bytes) });
  const kept = () => readdirSync(join(machine.cache, 'downloads'));

  test('is fetched once, and again if the copy is damaged', async () => {
    answer = (response) => response.end('good');
    const file = await download(machine, archive('good'));
    await download(machine, archive('good'));
    expect(requests).toHaveLength(1);
    writeFileSync(file, 'rotten');
    expect(readFileSync(await download(machine, archive('good')), 'utf8')).toBe('good');
  });

  test('with the wrong checksum is refused and not kept', async () => {
    answer = (response) => response.end('changed');
    await expect(download(machine, archive('good'))).rejects.toMatchObject(failure('BAD_CHECKSUM', sha256('good')));
    expect(kept()).toEqual([]);
  });

  test('that breaks off leaves nothing, and works the next time', async () => {
    answer = (response) => response.writeHead(200, { 'Content-Length': 4 }).write('go', () => response.destroy());
    await expect(download(machine, archive('good'))).rejects.toMatchObject(failure('DOWNLOAD_FAILED', /tool.tar.gz/));
    expect(kept()).toEqual([]);
    answer = (response) => response.end('good');
    expect(readFileSync(await download(machine, archive('good')), 'utf8')).toBe('good');
  });

  test('is unpacked, or says that tar is missing', async () => {
    write('source/tool', 'inside');
    const bytes = execFileSync('tar', ['-czf', '-', '-C', join(home, 'source'), 'tool']);
    answer = (response) => response.end(bytes);
    const into = join(home, 'into');
    await expect(unpack(machine, archive(bytes), into, [])).rejects.toMatchObject(
      failure('UNPACK_FAILED', /takes tar/),
    );
    for (const name of ['tar', 'gzip']) {
      mkdirSync(join(home, 'bin'), { recursive: true });
      symlinkSync(findProgram(thisMachine(), name), join(home, 'bin', name));
    }
    await unpack(machine, archive(bytes), into, []);
    expect(readFileSync(join(into, 'tool'), 'utf8')).toBe('inside');
  });
});

describe('the cache', () => {
  const fill = async (folder) => {
    mkdirSync(folder);
    writeFileSync(join(folder, 'whole'), '');
  };

  test('waits for another installer, and starts afresh when that one is killed', async () => {
    const script = `
      import { mkdirSync } from 'node:fs';
      import { cached } from ${JSON.stringify(pathToFileURL(join(root, 'web/tools/toolchain/cache.js')).href)};
      await cached({ cache: process.argv[1] }, 'tool', (folder) => {
        mkdirSync(folder + '/half', { recursive: true });
        console.log('filling');
        return new Promise(() => {});
      });`;
    const other = spawn(process.execPath, ['--input-type=module', '-e', script, machine.cache]);
    await once(other.stdout, 'data');
    machine.report = (line) => reports.push(line) && other.kill('SIGKILL');
    const folder = await cached(machine, 'tool', fill);
    expect(reports).toEqual([expect.stringContaining(`Waiting for process ${other.pid}`)]);
    expect(readdirSync(folder).sort()).toEqual(['.stoa-ready', 'whole']);
  });

  test('takes over a lock that has long been silent', async () => {
    utimesSync(write('cache/tool.lock/1@token@another-host', ''), 0, 0);
    expect(readdirSync(await cached(machine, 'tool', fill))).toContain('whole');
  });

  test('fills a folder once for many callers, and not at all after a failure', async () => {
    await expect(cached(machine, 'tool', () => Promise.reject(new Error('no luck')))).rejects.toThrow('no luck');
    let fills = 0;
    await Promise.all([1, 2, 3].map(() => cached(machine, 'tool', (folder) => ++fills && fill(folder))));
    expect(fills).toBe(1);
    expect(readdirSync(machine.cache)).toEqual(['tool']);
  });
});

describe('Emscripten', () => {
  function emccOnPath(version, binaryen) {
    program('bin/emcc');
    write('bin/emscripten-version.txt', `"${version}"\n`);
    program('bin/em-config', 'echo "$HOME/binaryen"');
    program('binaryen/bin/wasm-opt', `echo wasm-opt version ${binaryen}`);
  }

  test('on the PATH comes first', async () => {
    emccOnPath('4.0.10', 123);
    program('bin/micromamba');
    expect(await provideEmscripten(machine)).toBe(join(home, 'bin'));
    expect(calls('micromamba')).toEqual([]);
  });

  test.each([
    ['3.1.6', 123],
    ['4.0.9', 117],
    ['6.0.4', 130],
  ])('%s with Binaryen %i is passed over for conda, which installs once', async (version, binaryen) => {
    emccOnPath(version, binaryen);
    program('bin/conda');
    await provideEmscripten(machine);
    expect(await provideEmscripten(machine)).toBe(join(machine.cache, 'emscripten-4.0.9/lib/emscripten-4.0.9'));
    expect(calls('conda')).toEqual([
      expect.stringMatching(/emscripten=4.0.9$/),
      expect.stringMatching(/binaryen=121$/),
    ]);
    expect(machine.env.EM_BINARYEN_ROOT).toBe(join(machine.cache, 'binaryen-121'));
  });

  test('is not installed on Linux arm64, where the error says how to get it', async () => {
    machine.platform = 'linux-arm64';
    program('bin/micromamba');
    emccOnPath('6.0.4', 130);
    const said = /emsdk install 4.0.9.*emsdk_env.sh.*6.0.4, which is too new/s;
    await expect(provideEmscripten(machine)).rejects.toMatchObject(failure('TOOL_MISSING', said));
    expect(calls('micromamba')).toEqual([]);
  });

  test('is never installed by a micromamba with the wrong checksum', async () => {
    answer = (response) => response.end('not micromamba');
    emccOnPath('3.1.6', 108);
    const said = /Emscripten 4.0.9 or a later 4.x is missing.*on the PATH.*3.1.6, which is too old.*SHA-256/s;
    await expect(provideEmscripten(machine)).rejects.toMatchObject(failure('TOOL_MISSING', said));
    expect(requests).toEqual(['/linux-64/micromamba-2.9.0-0.tar.bz2']);
  });
});

test("SDL2 and Box2D come from Debian's mirror, and a failure says where to save the file", async () => {
  const said = /answered 404.*save the file as .*downloads.*orig.tar.gz/s;
  await expect(provideSdl2(machine)).rejects.toMatchObject(failure('DOWNLOAD_FAILED', said));
  await expect(provideBox2d(machine)).rejects.toMatchObject(failure('DOWNLOAD_FAILED', said));
  expect(requests).toEqual([
    '/pool/main/libs/libsdl2/libsdl2_2.32.4+dfsg.orig.tar.gz',
    '/pool/main/b/box2d/box2d_2.4.1.orig.tar.gz',
  ]);
});

describe('other tools', () => {
  test('the Node versions are those that Vite runs on', () => {
    const enginesOf = (folder) => JSON.parse(readFileSync(join(root, folder, 'package.json'), 'utf8')).engines;
    expect(enginesOf('.')).toEqual(enginesOf('node_modules/vite'));
    const check = (version) => () => checkSystem({ version, platform: 'linux' });
    for (const version of ['v20.18.3', 'v21.7.3', 'v22.11.0'])
      expect(check(version)).toThrow(`This is Node ${version}`);
    for (const version of ['v20.19.0', 'v22.12.0', 'v24.0.0']) expect(check(version)).not.toThrow();
  });

  test('an old CMake is replaced from conda-forge', async () => {
    program('bin/cmake', 'echo cmake version 3.9.6');
    program('bin/ninja');
    program('bin/micromamba');
    expect((await provideBuildTools(machine)).cmake).toBe(join(machine.cache, 'cmake-ninja/bin/cmake'));
  });

  test('a compiler without sanitizers is refused, with its own words', async () => {
    program('bin/cc', 'echo cannot find libasan; exit 1');
    const said = /Install gcc or clang.*cannot find libasan/s;
    await expect(provideCompiler(machine)).rejects.toMatchObject(failure('TOOL_MISSING', said));
  });

  test('a missing browser is named, with the way to get one', async () => {
    machine.env.STOA_SKIP_ROUTES = 'browser-path,browser-apt';
    await expect(provideBrowser(machine)).rejects.toMatchObject(failure('TOOL_MISSING', /apt-get install chromium/));
    machine.env.STOA_BROWSER = join(home, 'nothing');
    await expect(provideBrowser(machine)).rejects.toMatchObject(failure('TOOL_MISSING', /STOA_BROWSER is/));
  });

  test('npm packages are installed only when they differ from the lock file', async () => {
    const lock = (version) => JSON.stringify({ packages: { '': {}, 'node_modules/a': { version } } });
    program('bin/npm');
    write('package-lock.json', lock('2.0.0'));
    write('node_modules/a/index.js', '');
    await providePackages(machine, home);
    expect(calls('npm')).toHaveLength(1);
    write('node_modules/.package-lock.json', lock('1.0.0'));
    await providePackages(machine, home);
    expect(calls('npm')).toHaveLength(2);
    write('node_modules/.package-lock.json', lock('2.0.0'));
    await providePackages(machine, home);
    expect(calls('npm')).toHaveLength(2);
  });
});
