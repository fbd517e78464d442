import { pictureBox } from './box';

/** Makes an element for cover(). It takes no room and no pointer. */
export function createCover(tag: string): HTMLElement {
  const host = document.createElement(tag);
  host.style.cssText = 'all: initial; position: absolute; left: 0; top: 0; pointer-events: none';
  return host;
}

/** Lays `host` over the canvas's picture. The browser has no event for a box that moves, so call it every frame. */
export function cover(canvas: HTMLCanvasElement, host: HTMLElement): void {
  const { style } = host;
  if (host.parentNode !== canvas.parentNode) canvas.after(host);
  const { position, zIndex, visibility } = getComputedStyle(canvas);
  Object.assign(style, { position: position === 'fixed' ? position : 'absolute', zIndex, visibility });
  const wanted = pictureBox(canvas);
  const now = host.getBoundingClientRect();
  const scale = now.width / parseFloat(style.width) || 1;
  for (const side of ['left', 'top', 'width', 'height'] as const) {
    const error = wanted[side] - now[side];
    if (Math.abs(error) > 0.5) style[side] = `${String((parseFloat(style[side]) || 0) + error / scale)}px`;
  }
}
