// What each menu shows. Its buttons are in the order in which page.h numbers the items.
import { clock, el, figure } from './dom';
import { icon, LOGO, UPGRADES } from './icons';
import type { Card, Run } from './types';

const buttons = (...labels: string[]) => el('div', 'items', ...labels.map((label) => el('button', 'item', label)));

function hints(): HTMLElement {
  const keys = { WASD: 'Move', Space: 'Dash', Esc: 'Pause', M: 'Mute' };
  return el('ul', 'hints', ...Object.entries(keys).map(([key, does]) => el('li', '', el('kbd', '', key), does)));
}

export function title(best: number, canContinue: boolean): HTMLElement[] {
  return [
    Object.assign(el('h1', 'logo', icon(LOGO, 122)), { ariaLabel: 'Arena' }),
    el('p', 'motto', 'Your weapons aim themselves. Keep moving.'),
    canContinue ? buttons('Play', 'Continue') : buttons('Play'),
    ...(best > 0 ? [el('p', 'best', el('small', '', 'Best'), el('b', '', figure(best)))] : []),
    hints(),
  ];
}

function card({ upgrade, title, text, rank, top_rank }: Card, index: number): HTMLElement {
  const pip = (at: number) => el('i', at < rank ? 'held' : at === rank ? 'next' : '');
  return el(
    'button',
    `card ${upgrade}`,
    el('kbd', '', String(index + 1)),
    el('span', 'emblem', icon(UPGRADES[upgrade])),
    el('b', '', title),
    el('span', 'text', text),
    el(
      'span',
      'rank',
      ...Array.from({ length: rank > 0 ? top_rank : 0 }, (_, i) => pip(i + 1)),
      el('small', '', rank > 1 ? `Rank ${rank}` : rank === 1 ? 'New' : ''),
    ),
  );
}

export function choosing(cards: readonly Card[]): HTMLElement[] {
  return [el('h2', '', 'Level up'), el('div', 'cards', ...cards.map(card))];
}

export function paused(): HTMLElement[] {
  return [el('h2', '', 'Paused'), buttons('Resume', 'Restart'), hints()];
}

export function over({ score, seconds, wave, level, kills }: Run, best: number, isRecord: boolean): HTMLElement[] {
  const figures = { Time: clock(seconds), Wave: figure(wave), Level: figure(level), Kills: figure(kills) };
  const entry = ([name, value]: [string, string]) => el('li', '', el('b', '', value), el('small', '', name));
  const record = isRecord ? el('small', 'record', 'New best') : el('small', '', `Best ${figure(best)}`);
  return [
    el('h2', 'danger', 'Overrun'),
    el('p', 'total', el('b', '', figure(score)), record),
    el('ul', 'figures', ...Object.entries(figures).map(entry)),
    buttons('Play again', 'Title'),
  ];
}
