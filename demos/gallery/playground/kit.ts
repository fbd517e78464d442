// Fetches the files that the site's build makes for the playground.
import type { Manifest } from '../../../web/protocol/manifest';
import type { Kit } from './messages';

const ASSETS = import.meta.glob<string>(['../../hello/assets/*.png', '../../tumble/assets/*.wav'], {
  query: '?url',
  import: 'default',
  eager: true,
});

export async function fetchFile(path: URL | string): Promise<Blob> {
  const response = await fetch(path);
  if (!response.ok) throw new Error(`${response.url} did not load (HTTP ${response.status})`);
  return response.blob();
}

async function fetchAll<Name extends string>(paths: Record<Name, URL | string>): Promise<Record<Name, Blob>> {
  const files = Object.entries<URL | string>(paths).map(async ([name, path]) => [name, await fetchFile(path)] as const);
  return Object.fromEntries(await Promise.all(files)) as Record<Name, Blob>;
}

async function fetchKit(): Promise<Kit> {
  const url = new URL('games/playground/game.js', document.baseURI);
  const { default: manifest } = (await import(/* @vite-ignore */ url.href)) as { default: Manifest };
  const { name, format, memory, files: built } = manifest;
  const later = manifest.deferred?.inline;
  const [files, assets, deferred] = await Promise.all([
    fetchAll({
      frame: 'playground/frame.js',
      script: new URL('script.js', url),
      display: new URL('display.js', url),
      render: new URL('render.js', url),
      space: new URL('3d.js', url),
      spaceControls: new URL('3d-controls.js', url),
      three: new URL('three.js', url),
      displayWasm: built.displayWasm,
      sim: built.simInline,
    }),
    fetchAll(Object.fromEntries(Object.entries(ASSETS).map(([path, from]) => [path.replace(/.*\//, ''), from]))),
    later && fetchFile(later.url).then((blob) => ({ blob, size: later.size, integrity: later.integrity })),
  ]);
  return { facts: { name, format, memory }, files, assets, deferred };
}

let kit: Promise<Kit> | undefined;

/** After a failure, the next call tries again. */
export function loadKit(): Promise<Kit> {
  return (kit ??= fetchKit().catch((thrown: unknown) => {
    kit = undefined;
    throw thrown;
  }));
}
