import { parentOf, pictureBox, placeIn, transformOf, transformWithin, turnOf } from './box';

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
  const own = getComputedStyle(canvas);
  const { position, zIndex, visibility } = own;
  const turn = turnOf(transformOf(own));
  const transform = turn.isIdentity ? 'none' : String(turn);
  Object.assign(style, { position: position === 'fixed' ? position : 'absolute', zIndex, visibility, transform });
  const inherited = transformWithin(parentOf(canvas));
  const wanted = pictureBox(canvas, inherited);
  // The two may be in different slots.
  const now = pictureBox(host, parentOf(host) === parentOf(canvas) ? inherited : undefined);
  // Along the host's own axes, and then along those of its parent.
  const centre = placeIn(now, { clientX: wanted.left + wanted.width / 2, clientY: wanted.top + wanted.height / 2 });
  const [width, height] = [now.width / now.scaleX, now.height / now.scaleY];
  const move = turn.transformPoint({ x: centre.x - width / 2, y: centre.y - height / 2 });
  const growth = { width: wanted.width / now.scaleX - width, height: wanted.height / now.scaleY - height };
  const errors = { ...growth, left: move.x - growth.width / 2, top: move.y - growth.height / 2 };
  for (const side of ['left', 'top', 'width', 'height'] as const) {
    if (Math.abs(errors[side]) * now.scaleX > 0.5)
      style[side] = `${String((parseFloat(style[side]) || 0) + errors[side])}px`;
  }
}
