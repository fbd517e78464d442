// All of the manual that the gallery has until it is opened.
import { byId, element } from '../dom';

export function showManual(name: string | null): void {
  byId('manual').hidden = name === null;
  if (name === null) return;
  import('./page')
    .then(({ show }) => show(name))
    .catch(() => {
      const message = 'The manual did not load. Check the connection, and reload the page.';
      byId('manual-text').replaceChildren(element('p', { role: 'alert' }, message));
    });
}
