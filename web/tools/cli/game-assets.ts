import { readFile, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import type { Description } from '../../protocol/description';
import { importBmfont } from '../importers/bmfont';
import { filesUnder, replaceFile } from './files';

/** Hidden files, and what editors and file managers leave behind. */
const CLUTTER = /(^|[\\/])(\.|Thumbs\.db$|desktop\.ini$)|~$/;

/** Makes `to` a copy of a game's assets folder, if it has one. Returns the lines of game.js that list the files. */
export async function copyAssets(from: string, to: string, { assets }: Description): Promise<string> {
  const paths = from ? (await filesUnder(from)).filter((path) => !CLUTTER.test(path)) : [];
  for (const path of await filesUnder(to)) if (!paths.includes(path)) await rm(join(to, path));
  let lines = '';
  for (const path of paths) {
    const file = path.replaceAll(sep, '/');
    const isFont = file.endsWith('.fnt') && assets.some((asset) => asset.file.normalize() === file.normalize());
    const source = await readFile(join(from, path));
    const content = isFont ? importBmfont(source, `assets/${file}`) : source;
    await replaceFile(join(to, path), content);
    // Bundlers look for the literal on disk, so only what would change its meaning is escaped.
    const literal = file.replace(/[%#?\\\t\n\r]/g, encodeURIComponent).replaceAll("'", "\\'");
    const url = `new URL('./assets/${literal}', import.meta.url)`;
    lines += `    [${JSON.stringify(file.normalize())}]: { url: ${url}, size: ${String(content.length)} },\n`;
  }
  return lines;
}
