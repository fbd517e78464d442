// The scene files that a game has not loaded: those that it does not name, and those that it refused.
import { messageOf } from '../../../protocol/errors';
import { readShippedFile } from '../../../runtime/scenes/check-beside';
import { readSceneText } from '../../../runtime/scenes/read';
import type { Panel } from '../../ui/context';
import { currentFiles } from './shipped';

export type Unshipped = { readonly path: string } & ({ readonly text: string } | { readonly problem: string });

export const namedFiles = ({ game }: Panel) =>
  game.inspect.description.assets.filter(({ type }) => type === 'scene').map(({ file }) => file);

export async function unshippedFiles(panel: Panel): Promise<Unshipped[]> {
  const { game, assets } = panel;
  const shipped = await currentFiles(game);
  const paths = [...new Set([...namedFiles(panel), ...Object.keys(assets)])];
  async function read(path: string): Promise<Unshipped> {
    try {
      const response = assets[path] && (await fetch(assets[path].url, { cache: 'no-cache' }));
      if (!response?.ok) throw new Error(`${path} is not in the game's assets/ folder.`);
      const text = readSceneText(await response.arrayBuffer(), path);
      readShippedFile(text, game.inspect.description, path, [...shipped.values()]);
      return { path, text };
    } catch (thrown) {
      return { path, problem: messageOf(thrown) };
    }
  }
  return Promise.all(paths.filter((path) => path.endsWith('.scene.json') && !shipped.has(path)).map(read));
}
