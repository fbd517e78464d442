/** The theme's --row. */
export const ROW_PX = 22;

/** Browsers cap an element's height: Firefox at about 17 million pixels, and Chromium at 33 million device pixels. */
const TALLEST_PX = 6_000_000;

export interface Scale {
  /** The height that the scroll bar stands for. */
  readonly height: number;
  /** The offset into the rows at which the last one is in view. */
  readonly maxTop: number;
  /** Pixels of rows for each pixel scrolled. It is 1 until the rows are taller than an element can be. */
  readonly ratio: number;
}

export function scaleOf(rows: number, viewHeight: number): Scale {
  const height = Math.min(rows * ROW_PX, TALLEST_PX);
  const maxTop = Math.max(0, rows * ROW_PX - viewHeight);
  return { height, maxTop, ratio: height > viewHeight ? maxTop / (height - viewHeight) : 1 };
}

/** The offset into the rows. At fractional zooms scrollTop stops short of the end, so the last pixels count as it. */
export function topAt({ maxTop, ratio }: Scale, scrollTop: number): number {
  return scrollTop > 0 && (scrollTop + 2) * ratio >= maxTop ? maxTop : Math.max(0, Math.round(scrollTop * ratio));
}

/** The nearest offset to `top` at which the whole of a row is in view. */
export function topShowing(index: number, top: number, viewHeight: number): number {
  return Math.min(index * ROW_PX, Math.max(top, (index + 1) * ROW_PX - viewHeight));
}

/** The row that a key moves the cursor to, or undefined if it is no such key. */
export function rowAfterKey(key: string, from: number, count: number, viewHeight: number): number | undefined {
  const page = Math.max(1, Math.floor(viewHeight / ROW_PX) - 1);
  const steps = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, Home: -Infinity, End: Infinity };
  const step = (steps as Partial<Record<string, number>>)[key];
  return step === undefined ? undefined : Math.max(0, Math.min(from + step, count - 1));
}
