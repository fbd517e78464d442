// Keeps the editor's unsaved work as a draft, and brings it back when its file is next opened.
import { batch, effect, signal } from '@preact/signals';
import { messageOf } from '../../../protocol/errors';
import type { SceneFile } from '../../../runtime/scenes/document';
import { readSceneFile } from '../../../runtime/scenes/read';
import { writeSceneFile } from '../../../runtime/scenes/write';
import { type Panel } from '../../ui/context';
import { createQueue } from '../../ui/queue';
import type { Editor, Opening, Source } from '../types';
import { editorOf } from '../use-editor';
import { claimKey, deleteDraft, freeDrafts, writeDraft, type StoredDraft } from './draft-store';

const DRAFTS = Symbol('drafts');
/** After a write, the next waits for this many times what it cost, so that a large file doesn't slow editing. */
const REST_FACTOR = 5;

/** A draft that is open. `base` is the text that it was made from, which the file may no longer have. */
interface Restored {
  readonly document: SceneFile | null;
  readonly base: string | null;
  readonly isOutdated: boolean;
}

/** A draft of the open file that is not open. It has a `reason` if the game has refused it. */
export type OtherDraft = StoredDraft & { readonly reason?: string };

/** The key that one opening of a file writes under. */
interface Claim {
  readonly key: string;
  readonly life: AbortController;
  /** The key of the draft that it restored. */
  readonly former: string | null;
}

const isOf = (source: Source, { path, name }: Source) =>
  path === source.path && (path !== null || name === source.name);

class Drafts {
  readonly restored = signal<Restored | null>(null);
  readonly others = signal<readonly OtherDraft[]>([]);
  /** Null while a file is being opened. */
  private readonly claim = signal<Claim | null>(null);
  private readonly editor: Editor;
  /** Whether the open document descends from the restored draft, and not from the file as it now is. */
  private isDescendant = false;
  private owed: (() => unknown) | null = null;
  private rest: number | undefined;
  private readonly enqueue = createQueue();

  constructor(
    private readonly panel: Panel,
    private readonly closed: AbortSignal,
  ) {
    this.editor = editorOf(panel);
    closed.addEventListener('abort', this.follow());
    closed.addEventListener('abort', () => this.end(this.claim.peek()));
    // Capturing comes before the store's listener, which asks to stay while anything is unwritten.
    addEventListener('beforeunload', this.flush, { signal: closed, capture: true });
    document.addEventListener('visibilitychange', this.flush, { signal: closed });
  }

  /** The text that the open document's edits were made on. */
  get base(): string | null {
    const restored = this.restored.peek();
    return restored && this.isDescendant ? restored.base : (this.editor.source.peek()?.text ?? null);
  }

  /** Opens a file, with the draft that has `key` or else its likeliest. `drop` deletes the draft of the file that it leaves. */
  open(opening: Opening, options: { readonly key?: string; readonly drop?: boolean } = {}): Promise<void> {
    return this.enqueue(() => this.change(opening, options.key, options.drop));
  }

  /** The file that was last edited and not saved, as it then was, for the game may not ship it. */
  async unfinished(): Promise<Source | undefined> {
    const [draft] = await this.free();
    return draft && { path: draft.path, name: draft.name, text: draft.text };
  }

  discard({ key }: OtherDraft): void {
    this.others.value = this.others.value.filter((each) => each.key !== key);
    void deleteDraft(key);
  }

  private free(): Promise<StoredDraft[]> {
    // A built game's draft may also be stored under its name alone.
    return freeDrafts([this.panel.id, ...(this.panel.saveUrl === null ? [this.panel.game.name] : [])]);
  }

  private async change(opening: Opening, wanted: string | undefined, drop = false): Promise<void> {
    const found = (await this.free()).filter((draft) => isOf(opening, draft));
    const left = this.claim.peek();
    this.flush();
    this.claim.value = null;
    let restored: StoredDraft | undefined;
    const others: OtherDraft[] = [];
    try {
      for (const draft of found) {
        const outcome = restored || (wanted ?? draft.key) !== draft.key ? draft : await this.restore(opening, draft);
        if (outcome === 'restored') restored = draft;
        else if (outcome !== 'spent') others.push(outcome);
      }
      if (!restored) await this.editor.open(opening);
    } catch (thrown) {
      this.claim.value = left;
      throw thrown;
    }
    this.end(left);
    if (left && drop) void deleteDraft(left.key);
    if (this.closed.aborted) return;
    // What was open until now may be a draft of the same file.
    const aside = (await this.free()).filter((draft) => draft.key === left?.key && isOf(opening, draft));
    const life = new AbortController();
    batch(() => {
      this.others.value = [...others, ...aside];
      this.restored.value = restored
        ? { document: this.editor.document.peek(), base: restored.text, isOutdated: restored.text !== opening.text }
        : null;
      const key = claimKey(this.panel.id, life.signal);
      this.claim.value = { key, life, former: restored?.key ?? null };
    });
  }

  private async restore(opening: Opening, stored: StoredDraft): Promise<'restored' | 'spent' | OtherDraft> {
    const { description } = this.panel.game.inspect;
    try {
      const draft = readSceneFile(stored.json, description, 'The draft');
      // A download may since have taken the file's place.
      if (writeSceneFile(draft, description) === writeSceneFile(opening.file, description)) {
        await deleteDraft(stored.key);
        return 'spent';
      }
      await this.editor.open({ ...opening, scene: stored.scene ?? opening.scene, draft });
      return 'restored';
    } catch (thrown) {
      return { ...stored, reason: messageOf(thrown) };
    }
  }

  private end(claim: Claim | null): void {
    this.flush();
    claim?.life.abort();
  }

  private follow(): () => void {
    const { editor } = this;
    let known: Source | null = null;
    return effect(() => {
      const [source, file, scene] = [editor.source.value, editor.document.value, editor.scene.value];
      const [claim, unsaved] = [this.claim.value, editor.unsaved.value];
      // Within one opening, only a save changes the source.
      if (claim && known && known !== source) this.restored.value = null;
      known = claim && source;
      if (!claim || !source) return;
      if (file === this.restored.peek()?.document) this.isDescendant = true;
      else if (!unsaved) this.isDescendant = false;
      const { key, former } = claim;
      const draft = { ...source, text: this.base, scene, time: Date.now() };
      if (unsaved) this.owe(() => writeDraft(key, { ...draft, json: JSON.stringify(file) }, former));
      else this.owe(() => Promise.all([key, former ?? key].map(deleteDraft)));
    });
  }

  private owe(work: () => unknown): void {
    this.owed = work;
    if (this.rest === undefined) queueMicrotask(this.flush);
  }

  private readonly flush = () => {
    const work = this.owed;
    if (!work) return;
    const began = performance.now();
    this.owed = null;
    work();
    clearTimeout(this.rest);
    const resume = () => {
      this.rest = undefined;
      this.flush();
    };
    this.rest = window.setTimeout(resume, (performance.now() - began) * REST_FACTOR);
  };
}

export function draftsOf(panel: Panel): Drafts {
  return panel.state(DRAFTS, (_, closed) => new Drafts(panel, closed));
}
