// Builds TypeScript games from a test's own text, as `stoa build` does.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildFolder, root } from '../../support/built.js';

const ENTRIES = {
  'stoa-engine/game': ['index', 'batches', 'changes', 'kinds', 'relations', 'saves', 'scene-files'],
  'stoa-engine/game/2d': ['index', 'animation', 'cameras', 'grid', 'picking', 'sound', 'sprites', 'transforms'].map(
    (file) => `2d/${file}`,
  ),
  'stoa-engine/game/3d': ['3d/index'],
  'stoa-engine/game/physics': ['physics'],
  'stoa-engine/game/render': ['render'],
  'stoa-engine/game/tiles': ['tiles/index'],
};

function exportsOf(file) {
  const text = readFileSync(join(root, 'web/api/game', `${file}.ts`), 'utf8');
  const lists = [...text.matchAll(/^export \{([^}]*)\}/gm)].flatMap(([, list]) => list.split(','));
  const own = text.match(/(?<=^export (?:const|function) )\w+/gm) ?? [];
  return [...lists.map((name) => name.trim()).filter((name) => /^\w+$/.test(name)), ...own];
}

/** Puts the imports that a text needs on its first line, so that its lines keep their numbers. */
export function withImports(text) {
  const used = new Set(text.replace(/(?:const|let|function) \w+|\.\w+|'[^'\n]*'/g, ' ').match(/\w+/g));
  for (const own of text.match(/(?<=^ *(?:const|let|function) )\w+/gm) ?? []) used.delete(own);
  const imports = Object.entries(ENTRIES).map(([entry, files]) => {
    const names = [...new Set(files.flatMap(exportsOf))].filter((name) => used.has(name));
    return names.length > 0 ? `import { ${names.join(', ')} } from '${entry}'; ` : '';
  });
  return imports.join('') + text;
}

/** Builds the game in a folder, and gives the URL of its game.js. */
export async function buildFolderOf(sources, output, { debug = false } = {}) {
  const { build } = await globalThis.importShared(new URL('script-builder.js', import.meta.url).href);
  await build(sources, output, debug).catch(({ code, message }) => {
    throw Object.assign(new Error(message), { code });
  });
  return pathToFileURL(join(output, 'game.js'));
}

const built = new Map();

/** Builds a game whose game.ts is `text`, with its imports left out. `files` are any others, by their paths. */
export function buildScript(text, { files = {}, debug } = {}) {
  const key = createHash('sha256')
    .update(JSON.stringify([text, files, debug]))
    .digest('hex')
    .slice(0, 16);
  if (built.has(key)) return built.get(key);
  const folder = join(buildFolder, 'scripts', key);
  for (const [path, content] of Object.entries({ 'game.ts': withImports(text), ...files })) {
    mkdirSync(dirname(join(folder, 'game', path)), { recursive: true });
    writeFileSync(join(folder, 'game', path), content);
  }
  built.set(key, buildFolderOf(join(folder, 'game'), join(folder, 'built'), { debug }));
  return built.get(key);
}

/**
 * Gives a function that starts a game of these `declarations`, in which each of `calls` is the body of a command.
 * `game.call.NAME()` resolves with what it returns, as JSON has it. `options` is the text of game()'s.
 */
export function scriptStarter(startGame) {
  return async ({ declarations = '', calls = {}, options = '', files }, startOptions) => {
    const commands = Object.entries(calls).map(
      ([name, body]) =>
        `command('${name}', {}, () => JSON.stringify((() => { ${body} })() ?? null), { result: string })`,
    );
    const text = `${declarations}\nexport default game({ ${options}${options && ','} commands: [${commands.join(',\n')}] });`;
    const game = await startGame(await buildScript(text, { files }), { mode: 'inline', ...startOptions });
    const call = Object.keys(calls).map((name) => [name, async () => JSON.parse(await game.commands[name]())]);
    return { game, call: Object.fromEntries(call) };
  };
}
