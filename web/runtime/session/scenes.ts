// game.scenes. Its work is done by a bundle of its own, which is fetched when it is first wanted.
import type { SceneHost } from '../scenes/host';
import type { SceneLibrary } from '../scenes/library';
import { lazyPart, type UsePart } from './lazy';
import type { Scenes } from '../scenes/types';

export type UseScenes = UsePart<SceneLibrary>;

export function lazyScenes(host: SceneHost): UseScenes {
  // The library's build turns this into './scenes.js'.
  return lazyPart('scenes.js', async () => new (await import('../scenes/library')).SceneLibrary(host));
}

export function createScenes(use: UseScenes): Scenes {
  return {
    load: (source, options) => use((library) => library.load(source, options)),
    unload: (id) => use((library) => library.unload(id)),
    export: (id, options) => use((library) => library.export(id, options)),
    files: () => use((library) => library.files()),
    loaded: () => use((library) => library.loaded()),
  };
}
