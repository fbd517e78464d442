// Save: in place under a dev server, and otherwise as a download.
import { batch, signal } from '@preact/signals';
import type { Game } from '../../../facade/types';
import { writeSceneFile } from '../../../scenes/write';
import type { Panel } from '../../context';
import { download } from '../../download';
import { editorOf } from '../use-editor';
import { draftsOf } from './drafts';
import { send } from './send';

const SAVER = Symbol('saver');
/** By path. They outlast the panel, since a game has its files only as they were when it started. */
const savedTexts = new WeakMap<Game, Map<string, string>>();

export type SaveState =
  | { readonly step: 'idle' | 'naming' | 'saving' }
  | { readonly step: 'saved' | 'downloaded'; readonly path: string }
  | { readonly step: 'conflict' | 'failed'; readonly path: string; readonly reason: string };

/** The text of each of the game's scene files, by path, as it was last saved. */
export async function currentTexts(game: Game): Promise<Map<string, string>> {
  const shipped = (await game.scenes.files()).map(({ path, text }) => [path, text] as const);
  return new Map([...shipped, ...(savedTexts.get(game) ?? [])]);
}

function createSaver(panel: Panel, closed: AbortSignal) {
  const { game } = panel;
  const [editor, drafts] = [editorOf(panel), draftsOf(panel)];
  const state = signal<SaveState>({ step: 'idle' });
  const dismiss = () => void (state.value = { step: 'idle' });
  closed.addEventListener(
    'abort',
    editor.document.subscribe(() => state.peek().step !== 'saving' && dismiss()),
  );

  /** An edit that the world has yet to take may still be refused. */
  async function written() {
    await editor.settled();
    const [file, source] = [editor.document.peek(), editor.source.peek()];
    if (!file || !source) throw new Error('No scene file is open');
    return { file, source, text: writeSceneFile(file, game.inspect.description, source.text ?? undefined) };
  }

  async function asDownload(): Promise<SaveState> {
    const { file, source, text } = await written();
    download(source.name, text, 'application/json');
    // A game still ships its old file, so the draft is kept until that is replaced.
    if (source.path === null) {
      editor.markSaved(file, text);
      drafts.forget(source);
    }
    return { step: 'downloaded', path: source.name };
  }

  async function inPlace(url: string, path: string, overwrite: boolean): Promise<SaveState> {
    const { file, source, text } = await written();
    const answer = await send(url, { path, text, overwrite, base: path === source.path ? drafts.base : null });
    if (answer.outcome === 'foreign') return asDownload();
    if (answer.outcome !== 'saved') return { step: answer.outcome, path, reason: answer.reason };
    savedTexts.set(game, (savedTexts.get(game) ?? new Map<string, string>()).set(path, text));
    batch(() => {
      if (editor.source.peek() === source) editor.markSaved(file, text, path);
      drafts.forget(source);
    });
    return { step: 'saved', path };
  }

  async function run(work: () => Promise<SaveState>): Promise<void> {
    if (state.peek().step === 'saving') return;
    state.value = { step: 'saving' };
    state.value = (await panel.attempt(work)) ?? { step: 'idle' };
  }

  return {
    state,
    dismiss,
    download: () => void run(asDownload),
    save(path = editor.source.peek()?.path ?? null, overwrite = false): void {
      const url = panel.saveUrl;
      if (url === null) void run(asDownload);
      else if (path === null) state.value = { step: 'naming' };
      else void run(() => inPlace(url, path, overwrite));
    },
  };
}

export const saverOf = (panel: Panel) => panel.state(SAVER, createSaver);
