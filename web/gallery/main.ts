import { start, type Game } from '../facade/index';
import { demos, type Demo } from './demos';
import { byId, element } from './dom';
import { offerEmbedding } from './embed';
import { startReadout } from './readout';

declare global {
  interface Window {
    game?: Game;
  }
}

function describe(demo: Demo): void {
  document.title = `${demo.title} · Stoa`;
  byId('stage').ariaLabel = `${demo.title}. ${demo.summary}`;
  byId('title').textContent = demo.title;
  byId('summary').textContent = demo.summary;
  for (const [control, effect] of Object.entries(demo.hints.keyboard ?? {})) {
    byId('hints').append(element('li', {}, element('kbd', {}, control), effect));
  }
}

function offerInspector(game: Game): void {
  const button = byId('inspect');
  button.hidden = false;
  button.addEventListener('click', () => {
    if (game.inspect.isOpen) game.inspect.close();
    else game.inspect.open().catch(console.error);
  });
  game.on('inspector', (isOpen) => (button.ariaPressed = String(isOpen)));
}

async function open(demo: Demo, mode: string | null): Promise<void> {
  describe(demo);
  offerEmbedding(demo);
  const canvas = byId('stage') as HTMLCanvasElement;
  const url = new URL(`games/${demo.name}/game.js`, document.baseURI);
  const game = await start(url, {
    canvas,
    inspectorKey: true,
    ...((mode === 'worker' || mode === 'inline') && { mode }),
  });

  const controls = byId('controls');
  controls.append(...(demo.controls?.(game) ?? []));
  // After a drag of a slider, the keys go back to the game.
  controls.addEventListener('pointerup', () => {
    canvas.focus();
  });
  startReadout(game);
  offerInspector(game);
  byId('status').textContent = '';
  canvas.focus();
  window.game = game;
}

const query = new URLSearchParams(location.search);
const wanted = query.get('demo') ?? demos[0].name;
const chosen = demos.find(({ name }) => name === wanted);

for (const demo of demos) {
  const ariaCurrent = demo === chosen ? 'page' : null;
  byId('demos').append(element('a', { href: `?demo=${demo.name}`, ariaCurrent }, demo.title));
}

if (chosen) {
  open(chosen, query.get('mode')).catch((error: unknown) => {
    byId('status').textContent = error instanceof Error ? error.message : String(error);
  });
} else {
  byId('status').textContent = `There is no demo named “${wanted}”. Pick one above.`;
}
