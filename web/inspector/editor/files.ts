// Which file is open: one that the game ships, one from disk, or a new one.
import { signal } from '@preact/signals';
import { readSceneFile, readSceneText } from '../../scenes/read';
import type { Panel } from '../context';
import { draftsOf } from './saving/drafts';
import { currentTexts } from './saving/saver';
import type { Opening, Source } from './types';
import { editorOf } from './use-editor';

const SHELF = Symbol('shelf');

async function openFile(panel: Panel, opening: Opening): Promise<void> {
  const editor = editorOf(panel);
  const left = editor.source.value;
  if (left?.path === null && editor.unsaved.value) {
    if (!confirm(`Leave ${left.name} without saving it?`)) return;
    draftsOf(panel).drop(left);
  }
  // A file that was first saved a moment ago stays in the menu.
  const { paths } = shelfOf(panel);
  if (left?.path && paths.value && (await currentTexts(panel.game)).has(left.path)) {
    paths.value = [...new Set([...paths.value, left.path])];
  }
  await draftsOf(panel).open(opening);
}

async function openText(panel: Panel, path: string | null, name: string, text: string): Promise<void> {
  await openFile(panel, { path, name, text, file: readSceneFile(text, panel.game.inspect.description, name) });
}

export async function openShipped(panel: Panel, path: string): Promise<void> {
  const text = (await currentTexts(panel.game)).get(path) ?? '';
  await openText(panel, path, path.slice(path.lastIndexOf('/') + 1), text);
}

/** Returns to a file that has a draft. One that the game doesn't ship is opened as the draft last knew it. */
export async function openUnfinished(panel: Panel, { path, name, text }: Source): Promise<void> {
  const current = (path === null ? null : (await currentTexts(panel.game)).get(path)) ?? text;
  if (current === null) await openFile(panel, { path, name, text, file: { version: 1 } });
  else await openText(panel, path, name, current);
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
    const shelf = { paths: signal<readonly string[] | null>(null), unfinished: signal<Source | undefined>(undefined) };
    const paths: string[] = [];
    void attempt(async () => {
      const [texts, loads] = await Promise.all([currentTexts(game), game.scenes.loaded()]);
      const unfinished = (shelf.unfinished.value = await draftsOf(panel).unfinished());
      const isIdle = (path: string) => Number(!loads.some((load) => load.path === path));
      paths.push(...[...texts.keys()].sort((a, b) => isIdle(a) - isIdle(b)));
      // Opening puts the scene back to its start, so a game that is under way waits to be asked.
      if (!game.paused || game.tick > 0) return;
      if (unfinished) await openUnfinished(panel, unfinished);
      else if (paths[0] !== undefined) await openShipped(panel, paths[0]);
    }).then(() => (shelf.paths.value = paths));
    return shelf;
  });
}
