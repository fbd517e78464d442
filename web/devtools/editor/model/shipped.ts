// The game's scene files, as they were last saved.
import type { ShippedSceneFile } from '../../../runtime/scenes/types';
import type { Game } from '../../../api/facade/types';
import type { Source } from '../types';

/** They outlast the panel, since a game has its files only as they were when it started. */
const savedFiles = new WeakMap<Game, Map<string, ShippedSceneFile>>();

export function noteSaved(game: Game, saved: ShippedSceneFile): void {
  savedFiles.set(game, (savedFiles.get(game) ?? new Map<string, ShippedSceneFile>()).set(saved.path, saved));
}

/** By path. What the build makes of a Tiled or LDtk level is edited there. */
export async function currentFiles(game: Game): Promise<Map<string, ShippedSceneFile>> {
  const shipped = (await game.scenes.files())
    .filter(({ path }) => !path.endsWith('.level.json'))
    .map((each) => [each.path, each] as const);
  return new Map([...shipped, ...(savedFiles.get(game) ?? [])]);
}

export const nameOfPath = (path: string) => path.slice(path.lastIndexOf('/') + 1);

/** All but the one whose place this file has, or would take by its name. */
export async function filesBeside(game: Game, { path, name }: Pick<Source, 'path' | 'name'>) {
  const all = [...(await currentFiles(game)).values()];
  return all.filter((other) => (path === null ? nameOfPath(other.path) !== name : other.path !== path));
}
