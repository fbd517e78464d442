import { readFile, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { Description } from '../../protocol/description';
import { importBmfont } from '../importers/bmfont';
import { filesUnder, replaceFile } from './files';

/** Hidden files, and what editors and file managers leave behind. */
const CLUTTER = /(^|\/)(\.|Thumbs\.db$|desktop\.ini$)|~$|\.tiled-(project|session)$|\.tm[xj]\.\w{6}$/;

const pathsUnder = async (folder: string) => (await filesUnder(folder)).map((path) => path.replaceAll(sep, '/'));

/** What a game ships of its assets folder, by path. */
async function shippedFiles(from: string, description: Description): Promise<Map<string, Uint8Array>> {
  const paths = from ? (await pathsUnder(from)).filter((path) => !CLUTTER.test(path)) : [];
  const hasLevels = description.scenes.some(({ map }) => map !== undefined);
  const levels = hasLevels ? (await import('../importers/levels/index')).importLevels(from, paths, description) : null;
  const files = new Map<string, Uint8Array>();
  for (const path of paths) {
    const isDeclared = description.assets.some(({ file }) => file.normalize() === path.normalize());
    if (levels?.sources.has(path.normalize()) && !isDeclared) continue;
    const source = await readFile(join(from, path));
    files.set(path, isDeclared && /\.fnt$/i.test(path) ? importBmfont(source, `assets/${path}`) : source);
  }
  for (const [path, content] of levels?.made ?? []) files.set(path, Buffer.from(content));
  return files;
}

/** Those that the game does not declare may be in its scene files. */
async function measureModels(files: Map<string, Uint8Array>, { assets, kinds }: Description) {
  const named = new Map([...files].map(([path, content]) => [path.normalize(), content]));
  const declared = assets.filter(({ type }) => type === 'model').map(({ file }) => file.normalize());
  const paths = [...named.keys()].filter((path) => /\.gl(b|tf)$/i.test(path) || declared.includes(path));
  if (!('stoa_draw_list_3d' in kinds) || paths.length === 0)
    return { listings: new Map<string, object>(), decoders: [] };
  return (await import('../importers/gltf/index')).importModels(paths, named);
}

/** Makes `to` hold what a game ships of its assets folder, if it has one. Returns the lines of game.js that list the files. */
export async function copyAssets(from: string, to: string, description: Description): Promise<string> {
  const files = await shippedFiles(from, description);
  const { listings, decoders } = await measureModels(files, description);
  for (const [path, content] of decoders) files.set(path, content);
  for (const path of await pathsUnder(to)) if (!files.has(path)) await rm(join(to, path));
  let lines = '';
  for (const [file, content] of files) {
    await replaceFile(join(to, file), content);
    // Bundlers look for the literal on disk, so only what would change its meaning is escaped.
    const literal = file.replace(/[%#?\\\t\n\r]/g, encodeURIComponent).replaceAll("'", "\\'");
    const url = `new URL('./assets/${literal}', import.meta.url)`;
    const listing = listings.get(file.normalize());
    const more = listing ? `, ...${JSON.stringify(listing)}` : '';
    lines += `    [${JSON.stringify(file.normalize())}]: { url: ${url}, size: ${String(content.length)}${more} },\n`;
  }
  return lines;
}
