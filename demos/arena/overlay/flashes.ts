// What shows for a moment. A new element starts its CSS animation afresh.
import { el } from './dom';
import type { Context } from './types';

export function flashes({ game }: Context): HTMLElement {
  const wounds = el('div');
  const banners = Object.assign(el('div'), { role: 'status' });
  game.on('PlayerHurt', () => {
    // One fades before the next, so that a crowd's bites never strobe.
    if (!wounds.firstChild) wounds.append(el('div', 'wound'));
  });
  game.on('WaveBegan', ({ wave, name, boss }) => {
    const heading = el('small', '', boss ? `Wave ${wave} · Boss` : `Wave ${wave}`);
    banners.replaceChildren(el('p', boss ? 'banner danger' : 'banner', heading, el('b', '', name)));
  });
  const layer = el('div', 'flashes', wounds, banners);
  layer.addEventListener('animationend', ({ target, pseudoElement }) => {
    if (!pseudoElement) (target as Element).remove();
  });
  return layer;
}
