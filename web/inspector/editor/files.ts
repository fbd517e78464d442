// Which file is open: one that the game ships, one from disk, or a new one.
import { signal } from '@preact/signals';
import { readSceneFile, readSceneText } from '../../scenes/read';
import type { Panel } from '../context';
import type { Opening } from './types';
import { editorOf } from './use-editor';

const SHELF = Symbol('shelf');

export async function openFile(panel: Panel, opening: Opening): Promise<void> {
  const editor = editorOf(panel);
  const left = editor.source.value;
  if (left?.path === null && editor.unsaved.value && !confirm(`Leave ${left.name} without saving it?`)) return;
  // The game knows its files as they were built, which a save has since outdated.
  if (left?.path && left.text !== null) shelfOf(panel).texts.set(left.path, left.text);
  await editor.open(opening);
}

async function openText(panel: Panel, path: string | null, name: string, text: string): Promise<void> {
  await openFile(panel, { path, name, text, file: readSceneFile(text, panel.game.inspect.description, name) });
}

export function openShipped(panel: Panel, path: string): Promise<void> {
  return openText(panel, path, path.slice(path.lastIndexOf('/') + 1), shelfOf(panel).texts.get(path) ?? '');
}

export async function openFromDisk(panel: Panel, file: File): Promise<void> {
  await openText(panel, null, file.name, readSceneText(await file.arrayBuffer(), file.name));
}

export function openNew(panel: Panel): Promise<void> {
  return openFile(panel, { path: null, name: 'untitled.scene.json', text: null, file: { version: 1 } });
}

/** The game's own files. `paths` is null until they are known, and starts with the one that is running. */
export function shelfOf(panel: Panel) {
  return panel.state(SHELF, ({ game, attempt }) => {
    const shelf = { paths: signal<readonly string[] | null>(null), texts: new Map<string, string>() };
    const paths: string[] = [];
    void attempt(async () => {
      const [files, loads] = await Promise.all([game.scenes.files(), game.scenes.loaded()]);
      for (const { path, text } of files) shelf.texts.set(path, text);
      const isIdle = (path: string) => Number(!loads.some((load) => load.path === path));
      paths.push(...[...shelf.texts.keys()].sort((a, b) => isIdle(a) - isIdle(b)));
      // Opening puts the scene back to its start, so a game that is under way waits to be asked.
      if (paths[0] !== undefined && game.paused && game.tick === 0) await openShipped(panel, paths[0]);
    }).then(() => (shelf.paths.value = paths));
    return shelf;
  });
}
