// An overlay is typed by its game's game.d.ts, which exists only after a build.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, test } from '@jest/globals';
import { ts, typeErrors } from '../support/typescript.js';
import { distFolder, root } from '../support/built.js';

/** Vite does not run inside Jest's sandbox, so this takes a process. Gives the result, or the error as text. */
function buildOverlay(sources, output) {
  const script = `const { module } = await (await import('vite')).runnerImport('./web/tools/cli/game-overlay.ts');
    const outcome = module.buildOverlay(...process.argv.slice(1));
    process.stdout.write(await outcome.catch((error) => error.code + ' ' + error.message));`;
  const options = { cwd: root, encoding: 'utf8', stdio: 'pipe' };
  return execFileSync(process.execPath, ['--input-type=module', '-e', script, sources, output], options);
}

test.each(['arena', 'flock'])("%s's overlay type-checks against what the game declares", (name) => {
  const folder = join(root, 'demos', name, 'overlay');
  const { config } = ts.readConfigFile(join(folder, 'tsconfig.json'), ts.sys.readFile);
  const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, folder);
  // STOA_BUILD_DIR moves dist/.
  for (const paths of Object.values(options.paths)) paths[0] = join(distFolder, paths[0].split('/dist/')[1]);

  expect(fileNames).toContain(join(folder, 'index.ts'));
  expect(typeErrors(fileNames, options)).toEqual([]);
});

test('only a game with an overlay folder gets an overlay.js', () => {
  const built = (name) => existsSync(join(distFolder, 'demos', name, 'overlay.js'));
  expect(['arena', 'hello'].map(built)).toEqual([true, false]);
});

test("an overlay is bundled with its packages, and a mistake in it is the build's error", () => {
  const folder = mkdtempSync(join(tmpdir(), 'stoa-overlay-'));
  const [sources, output] = [join(folder, 'overlay'), join(folder, 'overlay.mjs')];
  const write = (path, text) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  };
  try {
    write('node_modules/unlicensed/index.js', 'export const mode = process.env.NODE_ENV;');
    write('node_modules/licensed/index.js', 'export const say = (text) => console.log(text);');
    write('node_modules/licensed/Licence.md', 'Covers src/**/*.');
    write('overlay/index.js', "import { mode } from 'unlicensed'; import { say } from 'licensed'; say(mode);");
    expect(buildOverlay(sources, output)).toContain('loadOverlay');
    expect(execFileSync(process.execPath, [output], { encoding: 'utf8', env: {} })).toBe('production\n');

    write('overlay/index.js', 'export default (');
    expect(buildOverlay(sources, output)).toMatch(/^BUILD_FAILED .*index\.js/s);

    rmSync(sources, { recursive: true });
    expect([buildOverlay(sources, output), existsSync(output)]).toEqual(['', false]);
  } finally {
    rmSync(folder, { recursive: true });
  }
});
