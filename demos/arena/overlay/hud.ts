// The figures along the top.
import { clock, el, figure, meter, setText } from './dom';
import { icon, UPGRADES } from './icons';
import type { Context } from './types';

const LOW_HEALTH = 0.3;

function vitals({ game }: Context): HTMLElement[] {
  const [xp, fillXp] = meter('xp', 'Experience');
  const [health, fillHealth] = meter('health', 'Health');
  const [dash, fillDash] = meter('dash', 'Dash');
  const [level, points] = [el('b'), el('b', 'points')];
  game.channels.vitals.subscribe((now) => {
    fillXp(now.xp, now.next_xp);
    fillHealth(now.hp, now.max_hp);
    fillDash(now.dash, 1);
    health.classList.toggle('low', now.hp <= LOW_HEALTH * now.max_hp);
    dash.classList.toggle('ready', now.dash >= 1);
    setText(level, String(now.level));
    setText(points, `${now.hp} / ${now.max_hp}`);
  });
  return [xp, el('div', 'vitals', el('p', 'level', el('small', '', 'Lv'), level), el('div', '', points, health, dash))];
}

function owned({ game }: Context): HTMLElement {
  const list = Object.assign(el('ul', 'owned'), { ariaLabel: 'Upgrades' });
  game.channels.ranks.subscribe((ranks) => {
    const chips = Object.entries(UPGRADES).flatMap(([name, path], i) => {
      const chip = el('li', name, icon(path), el('b', '', String(ranks[i])));
      return ranks[i] ? [Object.assign(chip, { ariaLabel: `${name}, rank ${ranks[i]}` })] : [];
    });
    list.replaceChildren(...chips);
  });
  return list;
}

function tally({ game }: Context): HTMLElement[] {
  const [time, wave, score] = [el('b'), el('small'), el('b')];
  game.channels.tally.subscribe((now) => {
    setText(time, clock(now.seconds));
    setText(wave, `Wave ${now.wave}`);
    setText(score, figure(now.score));
  });
  return [el('p', 'time', time, wave), el('p', 'score', score, el('small', '', 'Score'))];
}

function boss({ game }: Context): HTMLElement {
  const [bar, fill] = meter('', 'Boss');
  const name = el('small');
  const box = el('div', 'boss', bar, name);
  game.channels.boss.subscribe((now) => {
    box.hidden = now.max_hp === 0;
    setText(name, now.name);
    fill(now.hp, now.max_hp);
  });
  return box;
}

export const hud = (context: Context) =>
  el('div', 'hud', ...vitals(context), ...tally(context), owned(context), boss(context));
