// A game's own HTML, which lies over its canvas for as long as it runs.
import { cover, createCover } from '../display/cover';
import { coded, messageOf } from './errors';
import type { Game, Overlay } from './types';

export function mountOverlay(overlay: Overlay, game: Game, canvas: HTMLCanvasElement, signal: AbortSignal): void {
  const host = createCover('stoa-overlay');
  host.part.add('overlay');
  Object.assign(host.style, { containerType: 'size', contain: 'strict' });
  let request = 0;
  const follow = () => {
    request = requestAnimationFrame(follow);
    cover(canvas, host);
  };
  // A replay would refuse the commands of its buttons.
  host.inert = game.replay !== null;
  game.on('replay', (state) => (host.inert = state !== 'live'));
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    host.remove();
  });
  follow();
  try {
    overlay({ game, root: host.attachShadow({ mode: 'open' }), canvas, signal });
  } catch (cause) {
    throw coded('OVERLAY_FAILED', `The overlay of ${game.name} did not start (${messageOf(cause)})`, { cause });
  }
}
