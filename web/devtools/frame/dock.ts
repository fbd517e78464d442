// Where panels sit. All of a page's panels share one edge of the window, and the page makes room for them.
import { computed, effect, signal } from '@preact/signals';
import { recall, remember } from '../ui/memory';
import { keepVisible, type Side } from './room';

/** In a narrower window there is no room at the right. */
const NARROW_PX = 700;
const LEAST_PX = { bottom: 120, right: 320 };
const MOST_SHARE = 0.9;
/** A narrow panel spends more of its height on its bars. */
const FIRST_SHARE = { wide: 0.45, narrow: 0.6 };

function recallShare(edge: Side): number {
  const share = recall(edge);
  return typeof share === 'number' ? share : FIRST_SHARE[innerWidth < NARROW_PX ? 'narrow' : 'wide'];
}

const chosenSide = signal<Side>(recall('side') === 'right' ? 'right' : 'bottom');
const shares = { bottom: signal(recallShare('bottom')), right: signal(recallShare('right')) };
const hosts = signal<readonly HTMLElement[]>([]);
/** A new object for each change, also of what is fullscreen. */
const view = signal({ width: 1, height: 1 });

export const isNarrow = computed(() => view.value.width < NARROW_PX);
export const side = computed(() => (isNarrow.value ? 'bottom' : chosenSide.value));
const span = computed(() => (side.value === 'bottom' ? view.value.height : view.value.width));
/** How much of the window the panels take. */
export const share = computed(() =>
  Math.min(MOST_SHARE, Math.max(LEAST_PX[side.value] / span.value, shares[side.value].value)),
);

export function switchSide(): void {
  chosenSide.value = side.value === 'bottom' ? 'right' : 'bottom';
  remember('side', chosenSide.value);
}

export function resize(to: number): void {
  shares[side.value].value = to;
  remember(side.value, share.value);
}

/** All that is outside a fullscreen element is hidden or inert, so the panel goes inside, if that can have children. */
function findParent(): ParentNode {
  const full = document.fullscreenElement;
  if (!full || full.matches('html, canvas, video, iframe')) return document.body;
  return full.shadowRoot ?? full;
}

function place(host: HTMLElement, size: number): void {
  const [index, count] = [hosts.value.indexOf(host), hosts.value.length];
  const [before, after] = [`${(100 * index) / count}%`, `${(100 * (count - 1 - index)) / count}%`];
  const atBottom = side.value === 'bottom';
  Object.assign(host.style, {
    inset: atBottom ? `auto ${after} 0 ${before}` : `${before} 0 ${after} auto`,
    width: atBottom ? 'auto' : `${size}px`,
    height: atBottom ? `${size}px` : 'auto',
  });
  const parent = findParent();
  if (host.parentNode === parent) return;
  parent.append(host);
  // The top layer is above any z-index, and free of the page's transforms and clips.
  if (host.popover && 'showPopover' in host) host.showPopover();
}

/** Puts a panel in the page until the signal aborts. */
export function dock(host: HTMLElement, canvas: HTMLCanvasElement | null, closed: AbortSignal): void {
  const measure = () => {
    view.value = { width: innerWidth, height: innerHeight };
  };
  measure();
  addEventListener('resize', measure, { signal: closed });
  const followFullscreen = () => {
    // Coming back puts it above whatever has just entered the top layer.
    host.remove();
    measure();
  };
  document.addEventListener('fullscreenchange', followFullscreen, { signal: closed });
  if (canvas?.matches(':fullscreen')) void document.exitFullscreen();

  host.popover = 'manual';
  hosts.value = [...hosts.value, host];
  const stop = effect(() => {
    const { width, height } = view.value;
    const size = Math.round(share.value * (side.value === 'bottom' ? height : width));
    place(host, size);
    return keepVisible(canvas, side.value, size);
  });
  closed.addEventListener('abort', () => {
    stop();
    host.remove();
    hosts.value = hosts.value.filter((each) => each !== host);
  });
}
