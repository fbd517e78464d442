// Keeps unsaved work in IndexedDB, so that it outlasts a reload.
import { effect, signal } from '@preact/signals';
import { createStore, del, get, set } from 'idb-keyval';
import { readSceneFile } from '../../../scenes/read';
import { writeSceneFile } from '../../../scenes/write';
import { messageOf } from '../../../facade/errors';
import { type Panel } from '../../context';
import { recall, remember } from '../../memory';
import type { Editor, Opening, Source } from '../types';
import { editorOf } from '../use-editor';

const DRAFTS = Symbol('drafts');
/** After a write, the next waits for this many times what it cost, so that a large file doesn't slow editing. */
const REST_FACTOR = 5;

interface Draft extends Source {
  /** The edited document. `text` is what it was made from. */
  readonly json: string;
  readonly scene: string | null;
}

/** What came of the draft that was found for the open file. */
export type Found =
  | { readonly outcome: 'restored'; readonly opening: Opening }
  | { readonly outcome: 'outdated'; readonly opening: Opening; readonly base: string | null }
  | { readonly outcome: 'refused'; readonly opening: Opening; readonly json: string; readonly reason: string };

class Drafts {
  readonly found = signal<Found | null>(null);
  /** Whether the last write failed, as it does where storage is blocked or full. */
  readonly blocked = signal(false);
  private readonly opening = signal(false);
  private readonly store = createStore('stoa-inspector', 'drafts');
  private readonly editor: Editor;
  private readonly game: string;
  /** By key, what is yet to be written, or with null deleted. */
  private readonly owed = new Map<string, (() => Draft) | null>();
  private rest: number | undefined;

  constructor(
    private readonly panel: Panel,
    closed: AbortSignal,
  ) {
    this.editor = editorOf(panel);
    this.game = panel.saveUrl ?? panel.game.name;
    closed.addEventListener('abort', this.follow());
    closed.addEventListener('abort', () => void this.flush());
    const onLeave = (event: Event) => {
      if (this.editor.unsaved.peek() && (this.blocked.peek() || this.owed.size > 0)) event.preventDefault();
      void this.flush();
    };
    addEventListener('beforeunload', onLeave, { signal: closed });
    document.addEventListener('visibilitychange', () => void this.flush(), { signal: closed });
  }

  /** The text that the open document's edits were made on. */
  get base(): string | null {
    const found = this.found.peek();
    return found?.outcome === 'outdated' ? found.base : (this.editor.source.peek()?.text ?? null);
  }

  /** Opens a file in the editor, with its draft if it has one. */
  async open(opening: Opening): Promise<void> {
    const draft = await this.read(this.keyOf(opening));
    this.opening.value = true;
    try {
      const found = draft ? await this.restore(opening, draft) : null;
      if (!found || found.outcome === 'refused') await this.editor.open(opening);
      this.found.value = found;
    } finally {
      this.opening.value = false;
    }
  }

  /** The file that was last edited and not saved, as it then was, for the game may not ship it. */
  async unfinished(): Promise<Source | undefined> {
    const key = recall(`draft:${this.game}`);
    const draft = typeof key === 'string' ? await this.read(key) : undefined;
    return draft && { path: draft.path, name: draft.name, text: draft.text };
  }

  async discard({ outcome, opening }: Found): Promise<void> {
    if (outcome !== 'refused') await this.editor.open(opening);
    this.forget(opening);
  }

  private async restore(opening: Opening, { json, scene, text: base }: Draft): Promise<Found | null> {
    const { description } = this.panel.reader();
    try {
      const draft = readSceneFile(json, description, 'The draft');
      // A download may since have taken the file's place.
      if (writeSceneFile(draft, description) === writeSceneFile(opening.file, description)) {
        this.forget(opening);
        return null;
      }
      await this.editor.open({ ...opening, scene: scene ?? opening.scene, draft });
      return base === opening.text ? { outcome: 'restored', opening } : { outcome: 'outdated', opening, base };
    } catch (thrown) {
      return { outcome: 'refused', opening, json, reason: messageOf(thrown) };
    }
  }

  private keyOf({ path, name }: Source): string {
    return JSON.stringify([this.game, path, path === null ? name : null]);
  }

  private async read(key: string): Promise<Draft | undefined> {
    await this.flush();
    try {
      const draft = await get<Partial<Draft> | null>(key, this.store);
      return typeof draft?.json === 'string' && typeof draft.name === 'string' ? (draft as Draft) : undefined;
    } catch {
      return undefined;
    }
  }

  private follow(): () => void {
    const { editor } = this;
    let drafted: string | null = null;
    return effect(() => {
      const [source, file, scene] = [editor.source.value, editor.document.value, editor.scene.value];
      const found = this.found.value;
      const key = source && !this.opening.value ? this.keyOf(source) : null;
      if (source && key && editor.unsaved.value) {
        const isOutdated = found?.outcome === 'outdated' && this.keyOf(found.opening) === key;
        const text = isOutdated ? found.base : source.text;
        this.owe(key, () => ({ ...source, text, scene, json: JSON.stringify(file) }));
        remember(`draft:${this.game}`, (drafted = key));
        return;
      }
      // The draft of a file that was only left for another one stays.
      if (key !== null && key === drafted) this.owe(key, null);
      drafted = null;
    });
  }

  /** Deletes a file's draft, unless it holds edits that are open and unsaved. */
  forget(source: Source): void {
    const open = this.editor.source.peek();
    const isInUse = open && this.editor.unsaved.peek() && this.keyOf(open) === this.keyOf(source);
    if (!isInUse) this.drop(source);
    this.found.value = null;
  }

  drop(source: Source): void {
    this.owe(this.keyOf(source), null);
  }

  private owe(key: string, draft: (() => Draft) | null): void {
    this.owed.set(key, draft);
    if (this.rest === undefined) queueMicrotask(() => void this.flush());
  }

  private async flush(): Promise<void> {
    if (this.owed.size === 0) return;
    const began = performance.now();
    // An async function turns what blocked storage throws into a rejection.
    const writes = [...this.owed].map(async ([key, draft]) =>
      draft ? set(key, draft(), this.store) : del(key, this.store),
    );
    this.owed.clear();
    clearTimeout(this.rest);
    const resume = () => {
      this.rest = undefined;
      void this.flush();
    };
    this.rest = window.setTimeout(resume, (performance.now() - began) * REST_FACTOR);
    this.blocked.value = (await Promise.allSettled(writes)).some(({ status }) => status === 'rejected');
  }
}

export function draftsOf(panel: Panel): Drafts {
  return panel.state(DRAFTS, (_, closed) => new Drafts(panel, closed));
}
