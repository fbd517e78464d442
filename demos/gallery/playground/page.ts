// The playground's page: which work is open, and the tools round it. The gallery fetches it when it is first shown.
import { byId, element } from '../dom';
import { navigate } from '../route';
import { allDraftsSaved, deleteDraft, draftNames, isDraft, readDraft, saveDraft, type Work } from './drafts';
import { Editor } from './editor';
import { examples } from './examples';
import { carriesCode, unpack } from './link';
import './page.css';
import html from './page.html?raw';
import { Player } from './player';
import { downloadProject, shareLink } from './sharing';
import { read, write } from './storage';

const LINK = 'link';
const [FIRST = ''] = examples.keys();

byId('playground').innerHTML = html;
const picker = byId('play-picker') as HTMLSelectElement;
const editor = new Editor(byId('play-editor'), onEdit, {
  'Mod-Enter': () => player.restart(),
  'Shift-Mod-Enter': () => player.focus(),
  // Out of habit. The browser would offer to save the page.
  'Mod-s': () => undefined,
});
const player = new Player(editor);
let work: Work = { name: '', code: '' };
/** Counts visits, so that a link which is still being unpacked cannot replace a later one. */
let visits = 0;

const urlOf = (name: string) => `?playground=${encodeURIComponent(name)}`;
const codeOf = (name: string) => examples.get(name) ?? readDraft(name);
const titleOf = (name: string) => name.charAt(0).toUpperCase() + name.slice(1).replaceAll('-', ' ');

function notify(text: string): void {
  byId('play-notice-text').textContent = text;
  byId('play-link').hidden = true;
  byId('play-notice').hidden = text === '';
}

function listWork(): void {
  const groups = {
    'From a link': work.name === LINK ? [LINK] : [],
    'Your work': draftNames(),
    Examples: [...examples.keys()],
  };
  const option = (name: string) => element('option', { value: name, selected: name === work.name }, titleOf(name));
  const filled = Object.entries(groups).filter(([, names]) => names.length > 0);
  picker.replaceChildren(...filled.map(([label, names]) => element('optgroup', { label }, ...names.map(option))));
}

function setWork(next: Work): void {
  work = next;
  listWork();
  document.title = `${titleOf(work.name)} · Playground · Stoa`;
  byId('play-delete').hidden = !isDraft(work.name);
  if (work.name === LINK) return;
  history.replaceState(null, '', urlOf(work.name));
  write('last', work.name);
}

function onEdit(code: string): void {
  const saved = saveDraft(work, code);
  if (saved.name === work.name) work = saved;
  else setWork(saved);
  if (!allDraftsSaved()) notify('This browser will not store your work. Use Share or Download to keep it.');
  player.edited();
}

/** The work that the URL asks for, or else the last, with the reason. */
async function findWork(name: string): Promise<[Work, string]> {
  let notice = '';
  if (carriesCode(location.hash)) {
    const code = await unpack(location.hash).catch(() => undefined);
    if (code !== undefined) return [{ name: LINK, code }, ''];
    notice = 'This link is damaged or cut short, so its code can’t be read. Ask for the whole link.';
  } else if (name && codeOf(name) === undefined) {
    notice = `This browser has nothing named “${name}”. To send work to another, use Share.`;
  }
  const found = [name, read('last') ?? ''].find((each) => codeOf(each) !== undefined) ?? FIRST;
  return [{ name: found, code: codeOf(found) ?? '' }, notice];
}

/** `name` is an example's or a draft's, or empty. */
export async function show(name: string): Promise<void> {
  const visit = ++visits;
  const [found, notice] = await findWork(name);
  if (visit !== visits) return;
  if (!byId('playground').contains(document.activeElement)) byId('play-title').focus();
  editor.open(found.code);
  setWork(found);
  notify(notice);
  player.open();
}

export function close(): void {
  visits++;
  player.stop();
}

(byId('play-home') as HTMLAnchorElement).pathname = location.pathname;
byId('play-home').prepend(...[...byId('home').children].map((child) => child.cloneNode(true)));
picker.addEventListener('change', () => navigate(urlOf(picker.value)));
byId('play-share').addEventListener('click', () => void shareLink(work, notify));
byId('play-download').addEventListener('click', () => void downloadProject(work, notify));
byId('play-dismiss').addEventListener('click', () => notify(''));
byId('play-delete').addEventListener('click', () => {
  if (!confirm(`Delete “${titleOf(work.name)}” for good?`)) return;
  deleteDraft(work.name);
  picker.focus();
  void show(FIRST);
});
addEventListener('storage', ({ oldValue, newValue }) => (oldValue === null || newValue === null) && listWork());
addEventListener('beforeunload', (event) => allDraftsSaved() || event.preventDefault());
