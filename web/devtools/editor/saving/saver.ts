// Save: in place under a dev server, and otherwise as a download.
import { signal } from '@preact/signals';
import { messageOf } from '../../../protocol/errors';
import { checkBeside } from '../../../runtime/scenes/check-beside';
import { writeSceneFile } from '../../../runtime/scenes/write';
import type { Panel } from '../../ui/context';
import { download } from '../../ui/download';
import { createQueue } from '../../ui/queue';
import { finishTyping } from '../../ui/values/typing';
import { filesBeside, noteSaved } from '../model/shipped';
import { editorOf } from '../use-editor';
import { draftsOf } from './drafts';
import { send } from './send';

const SAVER = Symbol('saver');

export type SaveState =
  | { readonly step: 'idle' | 'naming' | 'saving' | 'mistyped' }
  | { readonly step: 'saved' | 'downloaded'; readonly path: string }
  | { readonly step: 'conflict' | 'failed'; readonly path: string; readonly reason: string };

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
    return {
      file,
      source,
      text: writeSceneFile(file, game.inspect.description, source.text ?? undefined, editor.originOf),
    };
  }

  async function asDownload(): Promise<SaveState> {
    const { file, source, text } = await written();
    download(source.name, text, 'application/json');
    // A game still ships its old file, so the draft is kept until that is replaced.
    if (source.path === null && editor.source.peek() === source) editor.markSaved(file, text);
    return { step: 'downloaded', path: source.name };
  }

  async function inPlace(url: string, path: string, overwrite: boolean): Promise<SaveState> {
    const { file, source, text } = await written();
    const answer = await send(url, { path, text, overwrite, base: path === source.path ? drafts.base : null });
    if (answer.outcome === 'foreign') return asDownload();
    if (answer.outcome !== 'saved') return { step: answer.outcome, path, reason: answer.reason };
    noteSaved(game, { path, text, file });
    if (editor.source.peek() === source) editor.markSaved(file, text, path);
    return { step: 'saved', path };
  }

  async function save(named: string | undefined, overwrite: boolean): Promise<SaveState> {
    if (!(await finishTyping(panel))) return { step: 'mistyped' };
    await editor.settled();
    const [file, source] = [editor.document.peek(), editor.source.peek()];
    if (!file || !source) return { step: 'idle' };
    const [url, path] = [panel.saveUrl, named ?? source.path];
    if (url !== null && path === null) return { step: 'naming' };
    const others = await filesBeside(game, { path, name: source.name });
    try {
      checkBeside({ path: path ?? source.name, file }, others);
    } catch (thrown) {
      return { step: 'failed', path: path ?? source.name, reason: messageOf(thrown) };
    }
    return url === null || path === null ? asDownload() : inPlace(url, path, overwrite);
  }

  /** A save that is asked for during another has later edits to write. */
  const enqueue = createQueue();
  function run(work: () => Promise<SaveState>): void {
    void enqueue(async () => {
      state.value = { step: 'saving' };
      state.value = (await panel.attempt(work)) ?? { step: 'idle' };
    });
  }

  return {
    state,
    dismiss,
    download: () => run(asDownload),
    save: (path?: string, overwrite = false) => run(() => save(path, overwrite)),
  };
}

export const saverOf = (panel: Panel) => panel.state(SAVER, createSaver);
