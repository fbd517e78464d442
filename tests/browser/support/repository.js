// `npm start` in a copy of the repository, whose games a test is free to change.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach } from '@jest/globals';
import { mirrorFolder } from '../../../web/tools/cli/files.ts';
import { buildFolder, root } from '../../support/built.js';
import { urlOf } from './project.js';

const LINKED = ['native', 'CMakeLists.txt', 'emscripten.cmake', 'node_modules'];
const COPIED = ['web', 'package.json', 'package-lock.json', 'tsconfig.json'];
/** Writing a file of these again, even unchanged, would have its game compiled and linked again. */
const KEPT = ['build', 'demos'];
export const BUILD_PATIENCE_MS = 300_000;

/**
 * Returns a function that starts the server, which stops after the test. `extras` maps paths in the copy to the
 * repository's own. The copy keeps its CMake tree from run to run, so only what has changed is compiled.
 */
export function useCopy(name) {
  const folder = join(buildFolder, 'copies', name);
  let server;
  afterEach(async () => {
    if (server?.kill()) await once(server, 'exit');
  });
  return async (extras, ...flags) => {
    mkdirSync(folder, { recursive: true });
    const stale = [...readdirSync(folder).filter((path) => !KEPT.includes(path)), 'build/vite'];
    for (const path of stale) rmSync(join(folder, path), { recursive: true, force: true });
    for (const path of LINKED) symlinkSync(join(root, path), join(folder, path));
    for (const [to, from] of [...COPIED.map((path) => [path, path]), ...Object.entries(extras)]) {
      if (to.startsWith('demos/')) await mirrorFolder(join(root, from), join(folder, to));
      else cpSync(join(root, from), join(folder, to), { recursive: true, preserveTimestamps: true });
    }
    const env = { ...process.env, STOA_BUILD_DIR: '', NO_COLOR: '1', NODE_ENV: 'development' };
    const args = ['web/tools/toolchain/main.js', 'start', '--port', '0', ...flags];
    server = spawn(process.execPath, args, { cwd: folder, env });
    return { folder, url: await urlOf(server) };
  };
}
