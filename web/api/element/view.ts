// The element's shadow tree. It uses no markup, <style> or image, so it passes any content security policy.
import type { StoaError } from '../../protocol/errors';
import type { Progress } from '../../runtime/types';
import styles from './element.css?inline';
import type { StoaGameState } from './types';

const SVG = 'http://www.w3.org/2000/svg';
const ICONS = {
  play: 'M9 6.5v11l9-5.5z',
  expand: 'M5 10V5h5M14 5h5v5M19 14v5h-5M10 19H5v-5',
  shrink: 'M5 10h5V5M14 5v5h5M19 14h-5v5M10 19v-5H5',
};

let sheet: CSSStyleSheet | undefined;

function part<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, name: string, ...children: (Node | string)[]) {
  const made = document.createElement(tag);
  made.className = name;
  made.part.add(name);
  made.append(...children);
  return made;
}

function icon(name: keyof typeof ICONS): SVGElement {
  const [svg, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  svg.setAttribute('viewBox', '0 0 24 24');
  svg.ariaHidden = 'true';
  path.setAttribute('d', ICONS[name]);
  svg.append(path);
  return svg;
}

export class View {
  readonly #host: HTMLElement;
  readonly #root: ShadowRoot;
  readonly #stage = part('div', 'stage');
  readonly #name = part('span', 'name');
  readonly #play = part('button', 'play', icon('play'), this.#name);
  readonly #bar = part('div', 'bar');
  readonly #amount = part('p', 'amount');
  readonly #report = part('div', 'report');
  readonly #retry = part('button', 'retry');
  readonly #fullscreen = part('button', 'fullscreen');
  readonly #frame: HTMLElement;
  #canvas: HTMLCanvasElement | null = null;
  #label: string | null = null;

  constructor(host: HTMLElement, onStart: () => void) {
    this.#host = host;
    this.#root = host.attachShadow({ mode: 'open' });
    if (!sheet) (sheet = new CSSStyleSheet()).replaceSync(styles);
    this.#root.adoptedStyleSheets = [sheet];
    this.#frame = part(
      'div',
      'frame',
      this.#stage,
      Object.assign(document.createElement('slot'), { name: 'poster' }),
      part('p', 'empty', 'No game yet. Set src to the URL of a game.js.'),
      this.#play,
      part('div', 'progress', this.#bar, this.#amount),
      part('div', 'error', this.#report, this.#retry),
      this.#fullscreen,
      part('div', 'ring'),
    );
    this.#root.append(this.#frame);
    this.#bar.role = 'progressbar';
    this.#report.role = 'alert';
    this.#play.addEventListener('click', onStart);
    this.#retry.addEventListener('click', onStart);
    this.#fullscreen.addEventListener('click', this.#toggleFullscreen);
    host.addEventListener('fullscreenchange', this.#showFullscreen);
    this.setLabel(null);
  }

  get hasFocus(): boolean {
    return this.#root.activeElement !== null;
  }

  /** Focuses what the state is about: its button, or the game. */
  focus(options: FocusOptions = { preventScroll: true }): void {
    const { state } = this.#frame.dataset;
    (state === 'waiting' ? this.#play : state === 'failed' ? this.#retry : this.#canvas)?.focus(options);
  }

  show(state: StoaGameState): void {
    this.#frame.dataset.state = state;
    if (state !== 'failed') this.#report.replaceChildren();
    if (state === 'loading') this.setProgress({ loaded: 0, total: null });
    this.#showFullscreen();
  }

  setLabel(label: string | null): void {
    this.#label = label;
    this.#name.textContent = label ? `Play ${label}` : 'Play';
    this.#bar.ariaLabel = `Loading ${label ?? 'the game'}`;
    if (this.#canvas) this.#canvas.ariaLabel = label ?? 'Game';
  }

  setProgress({ loaded, total }: Progress): void {
    const percent = total ? String(Math.floor((100 * loaded) / total)) : null;
    const amount = percent ? `${percent}%` : `${String(Math.ceil(loaded / 1000))} kB`;
    this.#bar.ariaValueNow = percent;
    this.#bar.style.setProperty('--done', `${percent ?? '0'}%`);
    const loading = loaded > 0 ? `Loading… ${amount}` : 'Loading…';
    this.#amount.textContent = loaded === total ? 'Starting…' : loading;
  }

  setError({ code, message }: StoaError, hadStarted: boolean): void {
    const facts = [part('p', 'message', message), part('p', 'code', code)];
    // Why a file did not come is for the page's author, and not for its visitor.
    this.#report.replaceChildren(
      part('p', 'heading', hadStarted ? 'The game has stopped' : 'The game could not start'),
      ...(code === 'LOAD_FAILED'
        ? [
            part('p', 'message', 'Check your connection, or come back later.'),
            part('details', 'details', part('summary', 'summary', 'Details'), ...facts),
          ]
        : facts),
    );
    this.#retry.textContent = hadStarted ? 'Restart' : 'Try again';
  }

  /** Each game gets a canvas of its own, so that one that is still ending cannot disturb the next. */
  addCanvas(): HTMLCanvasElement {
    // This role makes a screen reader pass keys on to the game.
    this.#canvas = Object.assign(part('canvas', 'canvas'), { tabIndex: 0, role: 'application' });
    this.#stage.replaceChildren(this.#canvas);
    this.setLabel(this.#label);
    return this.#canvas;
  }

  removeCanvas(): void {
    this.#canvas = null;
    this.#stage.replaceChildren();
  }

  readonly #toggleFullscreen = () => {
    const change = this.#host.matches(':fullscreen') ? document.exitFullscreen() : this.#host.requestFullscreen();
    change.catch((error: unknown) => {
      console.warn('The browser refused fullscreen.', error);
    });
    // Otherwise the player's next Space would press this button again.
    this.focus();
  };

  readonly #showFullscreen = () => {
    const button = this.#fullscreen;
    button.hidden = !document.fullscreenEnabled;
    const full = !button.hidden && this.#host.matches(':fullscreen');
    button.title = button.ariaLabel = full ? 'Exit fullscreen' : 'Fullscreen';
    button.replaceChildren(icon(full ? 'shrink' : 'expand'));
  };
}
