// Finds at build time what would otherwise fail only in a player's browser.
import { readFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { readShippedFile, type NamedFile } from '../../runtime/scenes/check-beside';
import { messageOf, ToolError } from '../toolchain/failure.js';
import { filesUnder } from './files';
import type { BuiltGame } from './game-folder';

/** Rejects with BUILD_FAILED if the game names a file that it does not ship, or ships a scene file that it refuses. */
export async function checkAssets({ folder, description }: Pick<BuiltGame, 'folder' | 'description'>): Promise<void> {
  const assets = join(folder, 'assets');
  // By the list and not by the disk, which may ignore case where the server does not.
  const shipped = new Map((await filesUnder(assets)).map((path) => [path.replaceAll(sep, '/').normalize(), path]));
  const problems: string[] = [];
  const sound: NamedFile[] = [];
  const find = (name: string, file: string) => {
    const path = shipped.get(file.normalize());
    if (path === undefined) problems.push(`The asset ${name} names ${JSON.stringify(file)}, which is not in assets/.`);
    return path;
  };
  for (const { name, type, file } of description.assets) {
    const path = type === 'target' ? undefined : find(name, file);
    if (path === undefined || type !== 'scene') continue;
    try {
      const read = readShippedFile(await readFile(join(assets, path)), description, `assets/${file}`, sound);
      sound.push(read);
      for (const [inner, asset] of Object.entries(read.file.assets ?? {})) find(inner, asset.file);
    } catch (thrown) {
      problems.push(messageOf(thrown));
    }
  }
  if (problems.length > 0) throw new ToolError('BUILD_FAILED', problems.join('\n'));
}
