// The front page's cards. The rest of it is in index.html.
import { demos } from './demos';
import type { Demo } from './types';
import { byId, element } from './dom';
import { thumbnail } from './thumbnail';

/** Where the visitor was when they left, and the id of the link that leads back. */
let left: { link: string; scroll: number } | null = null;

function card(demo: Demo): HTMLElement {
  const link = element('a', { id: `card-${demo.name}`, href: `?demo=${demo.name}` }, demo.title);
  return element(
    'li',
    { className: 'card' },
    thumbnail(demo),
    element('h3', {}, link),
    element('p', {}, demo.summary),
    element('p', { className: 'shows' }, demo.shows.join(' · ')),
  );
}

export function setUpFront(): void {
  byId('cards').append(...demos.map(card));
}

export function showFront(notice: string): void {
  document.title = 'Stoa, a game engine for the web';
  byId('front').hidden = false;
  byId('notice').textContent = notice;
  if (!left) return;
  scrollTo(0, left.scroll);
  byId(left.link).focus({ preventScroll: true });
  left = null;
}

export function hideFront(link: string): void {
  left = { link, scroll: left?.scroll ?? scrollY };
  byId('front').hidden = true;
}
