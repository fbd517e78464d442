// The visitor's work. An edit to an example or a link makes a new draft, so nothing that is opened replaces one.
import { hasUnsaved, keysWith, read, write } from './storage';

const DRAFT = 'my-';

/** What the editor has. `name` is an example's, a draft's such as "my-sprites-2", or "link". */
export interface Work {
  readonly name: string;
  readonly code: string;
}

export const isDraft = (name: string) => name.startsWith(DRAFT);
export const draftNames = () => keysWith(DRAFT).sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
export const readDraft = (name: string) => (isDraft(name) ? read(name) : undefined);
export const deleteDraft = (name: string) => write(name, undefined);
export const allDraftsSaved = () => !hasUnsaved(DRAFT);

/** Keeps `code` as the next version of some work. If another tab has changed that draft, both are kept. */
export function saveDraft(work: Work, code: string): Work {
  let { name } = work;
  if (readDraft(name) !== work.code) {
    const stem = isDraft(name) ? name.replace(/-\d+$/, '') : DRAFT + name;
    name = stem;
    for (let count = 2; read(name) !== undefined; count++) name = `${stem}-${count}`;
  }
  write(name, code);
  return { name, code };
}
