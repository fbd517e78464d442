// The stick and buttons that lie over the canvas on a touch device. Nothing is added to the page until they show.
import { fractionsIn, pictureBox } from '../display/box';
import { cover, createCover } from '../display/cover';
import type { ActionDescription } from '../../protocol/description';
import type { InputHub } from './hub';
import { directionsOf } from './lists';
import styles from './on-screen.css?inline';

/** The parts of a stick's radius at which it begins to move, and is at full tilt. */
const STICK_REST = 0.1;
const STICK_REACH = 0.7;
/** How long a screen reader's activation of a direction holds it. */
const NUDGE_MS = 250;
const ARROWS = { up: [0, 1], right: [1, 0], down: [0, -1], left: [-1, 0] } as const;

function element(tag: string, className: string, parent: ParentNode): HTMLElement {
  const made = Object.assign(document.createElement(tag), { className });
  // Players with a keyboard have the keys, and must not lose them to these.
  if (tag === 'button') made.tabIndex = -1;
  parent.append(made);
  return made;
}

function tilt(stick: HTMLElement, directions: string[], event: PointerEvent): [number, number] {
  const at = fractionsIn(pictureBox(stick), event);
  const x = directions.includes('left') ? 2 * at.x - 1 : 0;
  const y = directions.includes('up') ? 1 - 2 * at.y : 0;
  const length = Math.hypot(x, y);
  if (length <= STICK_REST) return [0, 0];
  const strength = Math.min(1, (length - STICK_REST) / (STICK_REACH - STICK_REST));
  return [(x / length) * strength, (y / length) * strength];
}

class Controls {
  readonly #host = createCover('stoa-controls');
  readonly #lifetime = new AbortController();
  readonly #canvas: HTMLCanvasElement;
  readonly #hub: InputHub;

  constructor(canvas: HTMLCanvasElement, hub: InputHub, actions: ActionDescription[]) {
    this.#canvas = canvas;
    this.#hub = hub;
    const root = this.#host.attachShadow({ mode: 'open' });
    // Unlike a <style>, a constructed sheet passes a strict content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [sheet];
    const frame = element('div', 'frame', root);
    Object.assign(frame, { role: 'group', ariaLabel: 'Game controls' });
    const [left, right] = [element('div', 'side', frame), element('div', 'side right', frame)];
    const sticks = actions.filter((action) => directionsOf(action).length > 0);
    for (const action of sticks) this.#add(action, action === sticks[0] ? left : right);
    for (const action of actions) if (!sticks.includes(action)) this.#add(action, right);
  }

  follow(): void {
    cover(this.#canvas, this.#host);
  }

  remove(): void {
    this.#lifetime.abort();
    this.#host.remove();
  }

  #add(action: ActionDescription, side: HTMLElement): void {
    const { signal } = this.#lifetime;
    const label = action.onScreen ?? '';
    const directions = directionsOf(action);
    const isStick = directions.length > 0;
    const control = isStick ? element('div', 'stick', side) : element('button', 'button', side);
    control.classList.toggle('level', isStick && !directions.includes('up'));
    let pointer: number | null = null;
    let nudge: ReturnType<typeof setTimeout> | undefined;

    const set = (held: boolean, x = 0, y = 0) => {
      clearTimeout(nudge);
      if (held || control.classList.contains('held')) this.#hub.push(action, held, x, y);
      control.classList.toggle('held', held);
      control.style.setProperty('--x', String(x));
      control.style.setProperty('--y', String(y));
    };
    const letGo = () => {
      pointer = null;
      set(false);
    };
    const track = (event: PointerEvent) => {
      if (event.pointerId !== pointer) return;
      const [x, y] = tilt(control, directions, event);
      if (isStick || event.type === 'pointerdown') set(!isStick || x !== 0 || y !== 0, x, y);
    };
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      run: (event: HTMLElementEventMap[Type]) => void,
    ) => {
      control.addEventListener(type, run, { signal, passive: false });
    };
    // A click that no pointer made comes from a screen reader or a switch.
    const onActivate = (button: HTMLElement, x: number, y: number) => {
      const activate = ({ detail }: MouseEvent) => {
        if (detail !== 0) return;
        set(false);
        set(true, x, y);
        nudge = setTimeout(letGo, isStick ? NUDGE_MS : 0);
      };
      button.addEventListener('click', activate, { signal });
    };

    on('pointerdown', (event) => {
      if (pointer !== null) return;
      this.#canvas.focus({ preventScroll: true });
      pointer = event.pointerId;
      if (event.isTrusted) control.setPointerCapture(pointer);
      track(event);
    });
    on('pointermove', track);
    for (const type of ['pointerup', 'pointercancel'] as const) {
      on(type, (event) => {
        if (event.pointerId === pointer) letGo();
      });
    }
    // These would take the focus from the canvas, or open a menu.
    for (const type of ['touchstart', 'mousedown', 'contextmenu'] as const) {
      on(type, (event) => {
        if (event.cancelable) event.preventDefault();
      });
    }
    this.#canvas.addEventListener('blur', letGo, { signal });
    signal.addEventListener('abort', letGo);

    if (isStick) Object.assign(control, { role: 'group', ariaLabel: label });
    else onActivate(Object.assign(control, { textContent: label }), 0, 0);
    for (const direction of directions as (keyof typeof ARROWS)[]) {
      const [x, y] = ARROWS[direction];
      const arrow = Object.assign(element('button', '', control), { ariaLabel: `${label} ${direction}` });
      arrow.style.setProperty('--turn', `${String(Math.atan2(x, y))}rad`);
      onActivate(arrow, x, y);
    }
  }
}

/** Shows the game's on-screen controls whenever they are called for, until the signal aborts. */
export function offerOnScreenControls(canvas: HTMLCanvasElement, hub: InputHub, signal: AbortSignal): void {
  const actions = hub.actions.filter((action) => action.onScreen !== null);
  if (actions.length === 0) return;
  let touching = matchMedia('(pointer: coarse)').matches;
  let controls: Controls | null = null;
  let request = 0;

  const update = () => {
    cancelAnimationFrame(request);
    const wanted = hub.onScreen === 'auto' ? touching : hub.onScreen === 'always';
    if (wanted && !signal.aborted && hub.actions.length > 0) {
      (controls ??= new Controls(canvas, hub, actions)).follow();
      request = requestAnimationFrame(update);
    } else {
      controls?.remove();
      controls = null;
    }
  };
  const notice = (event: Event) => {
    touching = event.type === 'touchstart';
    update();
  };
  for (const type of ['touchstart', 'keydown']) canvas.addEventListener(type, notice, { signal, passive: true });
  signal.addEventListener('abort', update);
  hub.onScreenChange = update;
  update();
}
