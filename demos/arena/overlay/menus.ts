// The game works its menus by keys and gamepads. This shows them, and adds the pointer.
import { el } from './dom';
import { keepLastRun } from './last-run';
import { isReplaying, load, save } from './saved';
import * as screens from './screens';
import type { Context } from './types';

/** A menu can open under a busy finger, so a press that begins this soon after is not meant for it. */
const GUARD_MS = 400;

export function menus(context: Context): HTMLElement {
  const { game } = context;
  const { mode, cursor, cards } = game.channels;
  const layer = el('div', 'menus');
  // The focus stays on the canvas, so a screen reader is told where the cursor is.
  const spoken = Object.assign(el('p', 'spoken'), { role: 'status' });
  let buttons: HTMLButtonElement[] = [];
  let best = load('best');
  let canContinue = false;
  let ending: HTMLElement[] = [];

  function wire(button: HTMLButtonElement, item: number): void {
    let pressed = false;
    Object.assign(button, { tabIndex: -1, ariaDisabled: 'true' });
    setTimeout(() => (button.ariaDisabled = null), GUARD_MS);
    button.onpointerdown = () => (pressed = !button.ariaDisabled);
    button.onpointermove = () => {
      if (cursor.value !== item) void game.commands.point({ item });
    };
    // A click that no pointer made comes from a screen reader or a switch.
    button.onclick = ({ detail }) => {
      if (pressed || detail === 0) void game.commands.choose({ item });
    };
  }

  function showCursor(): void {
    buttons.forEach((button, item) => (button.ariaCurrent = String(item === cursor.value)));
    spoken.textContent = buttons[cursor.value]?.innerText ?? '';
  }

  function show(): void {
    const content = {
      title: () => screens.title(best, canContinue),
      playing: () => [],
      choosing: () => screens.choosing(cards.value),
      paused: screens.paused,
      over: () => ending,
    }[mode.value]();
    layer.replaceChildren(el('section', 'menu', ...content));
    buttons = [...layer.querySelectorAll('button')];
    buttons.forEach(wire);
    showCursor();
  }

  // A run that a replay began is not the viewer's, even if they play on from its end.
  let isOwnRun = game.replay === null;
  game.on('WaveBegan', ({ wave }) => {
    if (wave === 1) isOwnRun = !isReplaying(game);
  });
  game.on('GameOver', (run) => {
    // Another tab may have done better since.
    best = Math.max(best, load('best'));
    const isRecord = isOwnRun && run.score > best;
    ending = screens.over(run, best, isRecord);
    if (isRecord) save('best', (best = run.score));
    show();
  });
  keepLastRun(context, (kept) => {
    canContinue = kept;
    if (mode.value === 'title') show();
  });
  mode.subscribe(show);
  cards.subscribe(() => {
    // One level can follow another with no play between.
    if (mode.value === 'choosing') show();
  });
  cursor.subscribe(showCursor);
  return el('div', '', layer, spoken);
}
