// Makes room for the panel, without a change to any of the page's attributes or inline styles.

export type Side = 'bottom' | 'right';

/** A game that would be left with less than this is covered instead. */
const LEAST_GAME_PX = 60;

/** Pads the page, and tells its CSS how much the panel takes. */
function padPage(side: Side, size: number): () => void {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(
    `:root { --stoa-inspector-${side}: ${size}px; box-sizing: border-box; padding-${side}: ${size}px; scroll-padding-${side}: ${size}px }`,
  );
  document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
  return () => {
    document.adoptedStyleSheets = document.adoptedStyleSheets.filter((each) => each !== sheet);
  };
}

/** Scrolls a canvas clear of the panel, unless the user has scrolled it away. */
function uncover(canvas: HTMLCanvasElement): void {
  const { top } = canvas.getBoundingClientRect();
  if (top >= 0 && top < innerHeight) canvas.scrollIntoView({ block: 'nearest', behavior: 'instant' });
}

/** Shrinks a canvas that still reaches under the panel, as one that is sized by the window does. */
function shrink(canvas: HTMLCanvasElement, side: Side, size: number): Animation | null {
  const { top, bottom, left, right } = canvas.getBoundingClientRect();
  const [start, end, edge] = side === 'bottom' ? [top, bottom, innerHeight - size] : [left, right, innerWidth - size];
  const room = edge - Math.max(0, start);
  if (end <= edge + 1 || room < LEAST_GAME_PX) return null;
  // An animation overrides the page's styles, and leaves no trace when it is cancelled.
  return canvas.animate(
    { [side === 'bottom' ? 'maxHeight' : 'maxWidth']: [`${room}px`, `${room}px`] },
    { fill: 'forwards' },
  );
}

/** Returns a function that gives the room back. */
export function keepVisible(canvas: HTMLCanvasElement | null, side: Side, size: number): () => void {
  const unpad = padPage(side, size);
  if (canvas) uncover(canvas);
  const shrunk = canvas && shrink(canvas, side, size);
  return () => {
    shrunk?.cancel();
    unpad();
  };
}
