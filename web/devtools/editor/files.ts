// Which file is open: one that the game ships, one from disk, or a new one.
import { signal } from '@preact/signals';
import { readSceneFile, readSceneText } from '../../runtime/scenes/read';
import type { Panel } from '../ui/context';
import { currentFiles, nameOfPath } from './model/shipped';
import { unshippedFiles, type Unshipped } from './model/unshipped';
import { draftsOf } from './saving/drafts';
import type { Opening, Source } from './types';
import { editorOf } from './use-editor';

const FILE_LIST = Symbol('file list');

/** `key` is that of a draft to open it with. */
async function openFile(panel: Panel, opening: Opening, key?: string): Promise<void> {
  const editor = editorOf(panel);
  const left = editor.source.value;
  // The file menu has no way back to a file that was never saved.
  const drop = left?.path === null && editor.unsaved.value && key === undefined;
  if (drop && !confirm(`Leave ${left.name} without saving it?`)) return;
  // A file that was first saved a moment ago stays in the menu.
  const { paths } = fileListOf(panel);
  if (left?.path && paths.value && (await currentFiles(panel.game)).has(left.path)) {
    paths.value = [...new Set([...paths.value, left.path])];
  }
  await draftsOf(panel).open(opening, { key, drop });
}

function openingOf(panel: Panel, { path, name, text }: Source): Opening {
  const file = text === null ? { version: 1 as const } : readSceneFile(text, panel.game.inspect.description, name);
  return { path, name, text, file };
}

export async function openShipped(panel: Panel, path: string): Promise<void> {
  await openUnfinished(panel, { path, name: nameOfPath(path), text: '' });
}

/** Returns to a file that has a draft. One that the game doesn't ship is opened as the draft last knew it. */
export async function openUnfinished(panel: Panel, { path, name, text }: Source, key?: string): Promise<void> {
  const unshipped = fileListOf(panel).unshipped.value.filter((each) => 'text' in each);
  const current = (await currentFiles(panel.game)).get(path ?? '') ?? unshipped.find((each) => each.path === path);
  await openFile(panel, openingOf(panel, { path, name, text: current?.text ?? text }), key);
}

export async function openFromDisk(panel: Panel, file: File): Promise<void> {
  const text = readSceneText(await file.arrayBuffer(), file.name);
  await openFile(panel, openingOf(panel, { path: null, name: file.name, text }));
}

export function openNew(panel: Panel): Promise<void> {
  return openFile(panel, openingOf(panel, { path: null, name: 'untitled.scene.json', text: null }));
}

/** The game's own files. `paths` is null until they are known, and starts with the one that is running. */
export function fileListOf(panel: Panel) {
  return panel.state(FILE_LIST, ({ game, attempt }) => {
    const list = {
      paths: signal<readonly string[] | null>(null),
      unfinished: signal<Source | undefined>(undefined),
      unshipped: signal<readonly Unshipped[]>([]),
    };
    const paths: string[] = [];
    void attempt(async () => {
      const [files, loads] = await Promise.all([currentFiles(game), game.scenes.loaded()]);
      const unfinished = (list.unfinished.value = await draftsOf(panel).unfinished());
      const isIdle = (path: string) => Number(!loads.some((load) => load.path === path));
      paths.push(...[...files.keys()].sort((a, b) => isIdle(a) - isIdle(b)));
      const [first] = paths;
      list.unshipped.value = await unshippedFiles(panel);
      paths.push(...list.unshipped.value.flatMap((each) => ('text' in each ? each.path : [])));
      // Opening puts the scene back to its start, so a game that is under way waits to be asked.
      if (!game.paused || game.tick > 0) return;
      if (unfinished) await openUnfinished(panel, unfinished);
      else if (first !== undefined) await openShipped(panel, first);
    }).then(() => (list.paths.value = paths));
    return list;
  });
}
