// Arena's HTML. It reads channels, hears events and sends commands, and knows nothing else of the game.
import { corner } from './corner';
import { el } from './dom';
import { flashes } from './flashes';
import { hud } from './hud';
import hudStyles from './hud.css?inline';
import { menus } from './menus';
import menuStyles from './menus.css?inline';
import { adaptResolution } from './resolution';
import { isReplaying } from './saved';
import screenStyles from './screens.css?inline';
import styles from './style.css?inline';
import type { Context } from './types';

/** Pauses a run when the player's attention goes elsewhere, unless that is to watch it in the inspector, or it is a replay. */
function pauseOnBlur({ game, canvas, signal }: Context): void {
  let interrupted = false;
  const pause = () => {
    const watching = game.inspect.isOpen || isReplaying(game);
    interrupted = game.channels.mode.value === 'playing' && !watching;
    // Only a game that has crashed refuses, and it has said why.
    if (interrupted) game.commands.pauseRun().catch(() => undefined);
  };
  canvas.addEventListener('blur', pause, { signal });
  canvas.addEventListener('focus', () => (interrupted = false), { signal });
  game.on('inspector', (isOpen) => {
    if (isOpen && interrupted) void game.commands.choose({ item: 0 });
    interrupted = false;
  });
}

export default function overlay(context: Context): void {
  const { game, root } = context;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles + hudStyles + menuStyles + screenStyles);
  root.adoptedStyleSheets = [sheet];

  const screen = el('div', 'screen', flashes(context), menus(context), hud(context), corner(context));
  root.append(screen);
  pauseOnBlur(context);
  adaptResolution(context);

  game.channels.mode.subscribe((mode) => {
    screen.dataset.mode = mode;
    // The stick would lie under a menu's buttons.
    game.input.onScreen = mode === 'playing' ? 'auto' : 'never';
  });
}
