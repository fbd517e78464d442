// The dialog that offers a demo's two lines of HTML, and its zip.
import type { Demo } from './types';
import { copyText } from './clipboard';
import { byId } from './dom';

function snippetFor({ name, title }: Demo): string {
  const absolute = (path: string) => new URL(path, document.baseURI).href;
  const script = document.createElement('script');
  script.type = 'module';
  script.src = absolute('stoa.js');
  const game = document.createElement('stoa-game');
  game.setAttribute('src', absolute(`games/${name}/game.js`));
  game.setAttribute('label', title);
  // This shows only until the script has run, which it can't in a page that is opened as a file.
  game.append(`${title} is loading. If it does not appear, open this page from a web server, and not as a file.`);
  return `${script.outerHTML}\n${game.outerHTML}`;
}

const dialog = () => byId('embed') as HTMLDialogElement;

export function setUpEmbedding(): void {
  byId('copy').addEventListener('click', () => void copyText(byId('snippet'), byId('copy-result')));
  byId('embed-open').addEventListener('click', () => {
    byId('copy-result').textContent = '';
    dialog().showModal();
  });
}

/** Fills the dialog, and closes it when the signal aborts. */
export function offerEmbedding(demo: Demo, signal: AbortSignal): void {
  byId('snippet').textContent = snippetFor(demo);
  byId('embed-title').textContent = `Embed ${demo.title}`;
  byId('zip').setAttribute('href', `zips/${demo.name}.zip`);
  signal.addEventListener('abort', () => {
    dialog().close();
  });
}
