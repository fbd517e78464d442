// The dialog that offers a demo's two lines of HTML.
import type { Demo } from './demos';
import { byId } from './dom';

/** The dev server has the library's sources, and no stoa.js. */
const LIBRARY = import.meta.env.DEV ? 'web/facade/index.ts' : 'stoa.js';

function snippetFor({ name, title }: Demo): string {
  const absolute = (path: string) => new URL(path, document.baseURI).href;
  const script = document.createElement('script');
  script.type = 'module';
  script.src = absolute(LIBRARY);
  const game = Object.assign(document.createElement('stoa-game'), {
    src: absolute(`games/${name}/game.js`),
    label: title,
  });
  return `${script.outerHTML}\n${game.outerHTML}`;
}

export function offerEmbedding(demo: Demo): void {
  const [open, snippet, result] = [byId('embed-open'), byId('snippet'), byId('copy-result')];
  const dialog = byId('embed') as HTMLDialogElement;
  const text = snippetFor(demo);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      result.textContent = 'Copied.';
    } catch {
      // Plain HTTP has no clipboard, and a browser may refuse it.
      getSelection()?.selectAllChildren(snippet);
      result.textContent = 'Selected: copy it with your keyboard.';
    }
  };

  snippet.textContent = text;
  byId('embed-title').textContent = `Embed ${demo.title}`;
  byId('copy').addEventListener('click', () => void copy());
  open.hidden = false;
  open.addEventListener('click', () => {
    result.textContent = '';
    dialog.showModal();
  });
}
