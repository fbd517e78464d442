// The npm package, installed outside the checkout, following docs/own-game.md.
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from '@jest/globals';
import { buildFolder, root } from '../support/built.js';
import { useScratch } from '../support/scratch.js';
import { properties, tileset, tilesImage, tmx } from '../web/support/maps.js';
import { useBrowser } from './support/browser.js';
import { bin, install, run, useDevServer, writeFiles } from './support/project.js';

const PATIENCE_MS = 600_000;
const REACT = ['react@19.3.1', 'react-dom@19.3.1'];

const devServer = useDevServer();
const browser = useBrowser();
const scratch = useScratch();

const read = (...path) => readFileSync(join(...path), 'utf8');
const documented = (language, page = 'own-game') =>
  read(root, `docs/${page}.md`).split(`\`\`\`${language}\n`)[1].split('```')[0];
const openSite = (project, isolated) =>
  browser.open({ path: '/deep/er/', mounts: { '/deep/er/': join(project, 'dist') }, isolated });

async function expectSwarm(page) {
  await page.getByText(/^\d{4,} motes$/).click();
  await page.getByText(/^(4\d\d|500) motes$/).waitFor();
  expect(page.errors).toEqual([]);
  await page.close();
}

let packed;
/** The path of the package's archive. */
function pack() {
  const folder = join(buildFolder, 'packed');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  // `npm test` has just built dist/, unless it was told to build elsewhere.
  const flags = [`--ignore-scripts=${!process.env.STOA_BUILD_DIR}`, '--pack-destination', folder];
  return run(root, 'npm', 'pack', ...flags).then(() => join(folder, readdirSync(folder)[0]));
}

/** A folder that has the archive's `package/`, and what that imports. */
async function unpack() {
  const folder = scratch();
  await run(folder, 'tar', '-xzf', await (packed ??= pack()));
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  return folder;
}

test(
  'from npm pack, a demo runs in a fresh Vite and React app, with no plugin',
  async () => {
    const app = scratch();
    const archive = await (packed ??= pack());
    writeFiles(app, {
      'package.json': '{ "type": "module" }',
      'index.html': '<link rel="icon" href="data:,"><main></main><script type="module" src="/main.jsx"></script>',
      'Swarm.jsx': documented('jsx', 'recipes/react'),
      'main.jsx': `import { StrictMode } from 'react';
        import { createRoot } from 'react-dom/client';
        import Swarm from './Swarm.jsx';
        createRoot(document.querySelector('main')).render(<StrictMode><Swarm /></StrictMode>);`,
      'server.js': `const before = new Set(Reflect.ownKeys(globalThis));
        const { start } = await import('stoa-engine');
        const demo = await import('stoa-engine/demos/swarm');
        console.log(typeof start, demo.default.name, Reflect.ownKeys(globalThis).filter((key) => !before.has(key)));`,
    });
    const { version } = JSON.parse(read(root, 'node_modules/vite/package.json'));
    await install(app, archive, `vite@${version}`, ...REACT);

    expect(await run(app, process.execPath, 'server.js')).toEqual({ stdout: 'function swarm []\n', stderr: '' });
    for (const types of ['dist/types/index.d.ts', 'dist/types/tools/vite/index.d.ts', 'dist/demos/swarm/game.d.ts']) {
      expect(read(app, 'node_modules/stoa-engine', types)).toContain('export ');
    }
    await expectSwarm(await browser.open({ url: await devServer(app, 'vite') }));
    await run(app, bin(app, 'vite'), 'build', '--base', './');
    await expectSwarm(await openSite(app, true));
  },
  PATIENCE_MS,
);

test(
  'a new TypeScript game is played, edited as it runs, tested and built, with no compiler',
  async () => {
    const [tools, project] = [await unpack(), join(scratch(), 'gems')];
    await run(tools, process.execPath, 'package/dist/tools/stoa.js', 'new', project, '--ts');
    await install(project);

    const page = await browser.open({ url: await devServer(project, 'stoa') });
    await page.waitForFunction(() => window.game?.tick > 0);
    await page.keyboard.down('ArrowRight');
    await page.waitForFunction(() => window.game.channels.score.value > 0);
    await page.keyboard.up('ArrowRight');
    const tick = await page.evaluate(() => window.game.pause().then(() => window.game.tick));
    const original = read(project, 'game/game.ts');
    writeFiles(project, { 'game/game.ts': `${original}const = 1;\n` });
    expect(await page.locator('vite-error-overlay .message-body').textContent()).toMatch(/game\.ts:\d+:7/);
    const addition =
      "import { command } from 'stoa-engine/game';\nconst best = command('best', {}, () => Score.best, { result: u32 });";
    writeFiles(project, {
      'game/game.ts': original.replace('export default game({', `${addition}\n$& commands: [best],`),
    });
    await page.waitForFunction(() => window.game.commands.best);
    const after = await page.evaluate(async () => [
      window.game.mode,
      window.game.tick,
      (await window.game.commands.best()) > 0,
    ]);
    expect(after).toEqual(['worker', tick, true]);

    // A saved map reaches the running game, and a wrong one shows its fault.
    const map = (name, z) =>
      tmx(`${tileset()}<objectgroup><object name="${name}">${properties({ 'Sprite.z': z })}</object></objectgroup>`);
    writeFiles(project, {
      'game/assets/tiles.png': tilesImage(),
      'game/assets/cave.tmx': map('door', 1),
      'game/game.ts': original.replace(
        'export default game({',
        `import { command } from 'stoa-engine/game';
        import { level } from 'stoa-engine/game/tiles';
        const cave = level('cave', 'cave.tmx');
        $& commands: [command('descend', {}, () => void cave.load())],`,
      ),
    });
    await page.waitForFunction(() => window.game.commands.descend);
    await page.evaluate(() => window.game.commands.descend());
    writeFiles(project, { 'game/assets/cave.tmx': map('gate', 'high') });
    expect(await page.locator('vite-error-overlay .message-body').textContent()).toMatch(
      /cave\.tmx.*"gate", property "Sprite\.z"/,
    );
    writeFiles(project, { 'game/assets/cave.tmx': map('gate', 2) });
    await page.waitForFunction(() => window.game.inspect.find('gate') && !window.game.inspect.find('door'));
    await page.close();

    rmSync(join(project, 'game/assets/cave.tmx'));
    writeFiles(project, { 'game/game.ts': original });
    expect((await run(project, 'npm', 'test')).stdout).toMatch(/pass 1\n/);
    expect(readdirSync(join(project, 'build/release'))).toEqual(['games']);
    for (const isolated of [true, false]) {
      const built = await openSite(project, isolated);
      await built.waitForFunction(() => window.game?.tick > 0);
      // A page does not list what its worker fetches.
      const listed = await built.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
      const names = readdirSync(join(project, 'dist/assets')).filter(
        (name) => listed.some((url) => url.endsWith(name)) || /^(worker|script)-/.test(name),
      );
      const files = ['index.html', ...names.map((name) => `assets/${name}`)];
      const bytes = files.reduce((sum, file) => sum + gzipSync(readFileSync(join(project, 'dist', file))).length, 0);
      process.stdout.write(`The TypeScript starter is ${bytes} bytes gzipped, in ${files.length} files.\n`);
      expect([bytes <= 260_000, names.filter((name) => name.endsWith('.wasm')).length]).toEqual([true, 2]);
      await built.keyboard.press('`');
      await built.getByRole('tab', { name: 'Console' }).waitFor();
      expect(built.errors).toEqual([]);
      await built.close();
    }
  },
  PATIENCE_MS,
);

/** The sources that a debugger would show, as the browser tells it of the module's map. */
async function sourceMapOf(page) {
  const session = await page.context().newCDPSession(page);
  const parsed = new Promise((resolve) => {
    session.on('Debugger.scriptParsed', (script) => {
      if (script.scriptLanguage === 'WebAssembly' && script.sourceMapURL) resolve(script.sourceMapURL);
    });
  });
  await session.send('Debugger.enable');
  await page.evaluate(async () => {
    const bytes = await (await fetch('/@stoa/game/sim.worker.wasm')).arrayBuffer();
    window.kept = await WebAssembly.compile(bytes);
  });
  const map = JSON.parse(Buffer.from((await parsed).split(',')[1], 'base64'));
  await session.detach();
  return map;
}

async function expectGame(page, mode, player) {
  await page.waitForFunction(() => window.game?.tick > 0);
  const seen = await page.evaluate(() => {
    const { inspect } = window.game;
    return [window.game.mode, inspect.entity(inspect.query({ all: ['Velocity'] })[0]).name];
  });
  expect(seen).toEqual([mode, player]);
  await page.keyboard.press('`');
  await page.getByRole('tab', { name: 'Console' }).waitFor();
}

test(
  'a new C game is made, edited, built and run',
  async () => {
    const installed = await unpack();
    const project = join(scratch(), 'my game');
    const refusal = (code) => ({ code: 1, stderr: expect.stringContaining(code) });
    const stoa = (...args) => run(installed, process.execPath, 'package/dist/tools/stoa.js', ...args);
    expect((await stoa('--version')).stdout.trim()).toBe(JSON.parse(read(root, 'package.json')).version);
    await stoa('new', project);
    const original = read(project, 'game/game.c');
    const edited = original.replace('"player"', '"pilot"');
    writeFiles(project, { 'game/game.c': `${original}int broken = missing_name;\n` });
    await expect(stoa('new', project)).rejects.toMatchObject(refusal('FOLDER_NOT_EMPTY'));
    expect(read(project, 'game/game.c')).toContain('missing_name');
    await expect(stoa('build')).rejects.toMatchObject(refusal('NO_GAME'));
    rmSync(installed, { recursive: true });
    await install(project);
    expect(read(project, 'node_modules/stoa-engine/README.md')).toBe(read(root, 'README.md'));

    const page = await browser.open({ url: await devServer(project, 'stoa') });
    page.setDefaultTimeout(PATIENCE_MS);
    const overlay = page.locator('vite-error-overlay .message-body');
    expect(await overlay.textContent()).toMatch(/game\.c:\d+:14: error: .*'missing_name'/);
    const commands = JSON.parse(read(project, 'build/compile_commands.json'));
    expect(commands.map(({ file }) => file)).toContain(join(project, 'game/game.c'));

    writeFiles(project, { 'game/game.c': edited });
    await expectGame(page, 'worker', 'pilot');
    expect(await page.evaluate(async () => (await window.game.scenes.loaded())[0].path)).toBe('level.scene.json');
    expect(await overlay.count()).toBe(0);
    await page.evaluate(() => window.game.destroy());
    const map = await sourceMapOf(page);
    expect(map.sourcesContent[map.sources.findIndex((path) => path.endsWith('game/game.c'))]).toBe(edited);
    const decoded = new SourceMap(map);
    const mapped = Array.from({ length: 2 ** 18 }, (_, index) => decoded.findEntry(0, 4 * index))
      .filter(({ originalSource }) => originalSource?.endsWith('game/game.c'))
      .map(({ originalLine }) => edited.split('\n')[originalLine]);
    expect([...new Set(mapped)]).toContainEqual(expect.stringContaining('stoa_spawn(world, Ship'));

    // A debug build stops at a null pointer or a wild index, and gives the C stack.
    const faulty = `static int *volatile nowhere;
      static void spoil(int *volatile *place, int at) {
        static int few[4];
        if (at) few[at] = 1; else **place = few[0];
      }
      STOA_COMMAND(crash, (i32, at)) { spoil(&nowhere, args->at); }
      STOA_GAME(.commands = STOA_LIST(crash),`;
    const line = edited.slice(0, edited.indexOf('STOA_GAME(')).split('\n').length + 3;
    writeFiles(project, { 'game/game.c': edited.replace('STOA_GAME(', faulty) });
    for (const [at, cause] of [
      [0, "wrote 'int' through a null pointer"],
      [-1, "used the index -1 of 'int[4]'"],
    ]) {
      await page.reload().catch(() => {});
      await page.waitForFunction(() => window.game?.commands.crash);
      const message = await page.evaluate((at) => window.game.commands.crash({ at }).catch(String), at);
      expect(message).toContain(cause);
      expect(await page.getByRole('status').first().textContent()).not.toContain(cause);
      expect(message).toMatch(
        RegExp(
          `at game/game.c:${line}\\b.*\\n +at spoil \\(game/game.c:${line}\\)\\n +at crash \\(game/game.c:${line + 2}\\)$`,
        ),
      );
    }
    await page.close();
    writeFiles(project, { 'game/game.c': edited });

    writeFiles(project, { 'vite.config.js': documented('mjs') });
    await run(project, 'npm', 'run', 'build');
    expect(existsSync(join(project, 'build/game.d.ts'))).toBe(true);
    expect(existsSync(join(project, 'build/scene.schema.json'))).toBe(true);
    const licences = readdirSync(join(project, 'dist/assets')).find((file) => file.startsWith('LICENSES'));
    for (const holder of [read(root, 'LICENSE').trim(), 'Sam Lantinga', 'Emscripten authors', 'Rich Felker']) {
      expect(read(project, 'dist/assets', licences)).toContain(holder);
    }
    const built = await openSite(project, false);
    await expectGame(built, 'inline', 'pilot');
    expect(built.errors).toEqual([]);
    await built.close();

    // A build that fails leaves the last good game to be embedded.
    writeFiles(project, { 'game/assets/level.scene.json': '{' });
    await expect(run(project, 'npm', 'run', 'build')).rejects.toMatchObject(refusal('BUILD_FAILED'));
    expect(read(project, 'build/embed/games/game/game.js')).toContain('project: "my-game"');
    writeFiles(project, { 'build/embed/index.html': `<link rel="icon" href="data:,">${documented('html')}` });
    const plain = await browser.open({ path: '/plain/', mounts: { '/plain/': join(project, 'build/embed') } });
    await plain.waitForFunction(() => document.querySelector('stoa-game').game?.inspect.count({ scene: 'Level' }) > 0);
    expect(plain.errors).toEqual([]);
  },
  PATIENCE_MS,
);

test('an install in the repository itself does not build the package, but packing it does', async () => {
  const copy = scratch();
  const { scripts } = JSON.parse(read(root, 'package.json'));
  // With only the entry's folder here, any attempt to build fails.
  cpSync(join(root, 'web/tools/toolchain'), join(copy, 'web/tools/toolchain'), { recursive: true });
  writeFiles(copy, { 'package.json': JSON.stringify({ name: 'copy', version: '1.0.0', type: 'module', scripts }) });
  expect((await install(copy)).stdout).toContain('main.js prepare');
  expect((await run(copy, 'npm', 'ci', '--no-audit')).stdout).toContain('main.js prepare');
  await expect(run(copy, 'npm', 'pack')).rejects.toThrow(/Cannot find package 'vite'.*main\.js prepack/s);
});
