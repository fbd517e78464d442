// Turns each of a game's levels into a scene file.
import type { Description } from '../../../protocol/description';
import type { SceneFile } from '../../../runtime/scenes/document';
import { VERSION } from '../../../runtime/scenes/limits';
import { readSceneFile } from '../../../runtime/scenes/read';
import { ToolError } from '../../toolchain/failure.js';
import { importLdtk } from '../ldtk/level';
import { importTiled } from '../tiled/map';
import { LevelFault, within } from './fault';
import { AssetFolder } from './folder';
import { LevelWriter } from './writer';

function importLevel(folder: AssetFolder, description: Description, name: string, map: string, level?: string | null) {
  const writer = new LevelWriter(folder, description);
  const path = folder.find('map', '', map);
  const isLdtk = /\.ldtk$/i.test(path);
  if (level && !isLdtk) throw new LevelFault('only an LDtk project has a "level" to choose');
  const entities = isLdtk ? importLdtk(writer, path, name, level ?? undefined) : importTiled(writer, path, name);
  const assets = Object.fromEntries(writer.textures.assets);
  const text = JSON.stringify({ version: VERSION, assets, scenes: { [name]: { entities } } });
  readSceneFile(JSON.parse(text) as SceneFile, description, 'what it becomes');
  folder.made.set(`${name}.level.json`, text);
  for (const warning of writer.warnings) console.warn(`assets/${map}, ${warning}. It is left out.`);
}

/** `paths` are those of the files in `assets`. Throws BAD_LEVEL. */
export function importLevels(assets: string, paths: readonly string[], description: Description): AssetFolder {
  const folder = new AssetFolder(assets, paths);
  for (const { name, map, level } of description.scenes) {
    try {
      if (map !== undefined) within(`assets/${map}`, () => importLevel(folder, description, name, map, level));
    } catch (thrown) {
      const { places, message } = thrown as LevelFault;
      throw new ToolError('BAD_LEVEL', `${places.join(', ')}: ${message.replace(/\.$/, '')}.`);
    }
  }
  return folder;
}
