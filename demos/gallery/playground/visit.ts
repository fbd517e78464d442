// All of the playground that the gallery has until it is opened.
import { byId, element } from '../dom';

let page: typeof import('./page') | undefined;

export function showPlayground(name: string): void {
  const [root, { href }] = [byId('playground'), location];
  root.hidden = false;
  import('./page').then(
    (loaded) => {
      page = loaded;
      if (location.href === href) void page.show(name);
    },
    () => {
      const message = 'The playground did not load. Check the connection, and reload the page.';
      root.replaceChildren(element('p', { role: 'alert' }, message));
    },
  );
}

export function closePlayground(): void {
  page?.close();
  byId('playground').hidden = true;
}
