// Where the game's canvas is in the window.
import { pictureBox, type Box } from '../../display/box';

export interface Placement extends Box {
  /** The window's pixels to one of the canvas's CSS pixels, which a transform can change. */
  readonly scaleX: number;
  readonly scaleY: number;
}

export function placementOf(canvas: HTMLCanvasElement): Placement {
  const outer = canvas.getBoundingClientRect();
  // An offset size is rounded, so a difference of under a pixel is no transform.
  const scale = (shown: number, own: number) => (Math.abs(shown - own) < 1 ? 1 : shown / own);
  return {
    ...pictureBox(canvas),
    scaleX: scale(outer.width, canvas.offsetWidth),
    scaleY: scale(outer.height, canvas.offsetHeight),
  };
}

function parentOf(element: Element): Element | null {
  return element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as Partial<ShadowRoot>).host ?? null;
}

/** A clip-path for `box` that hides what the canvas's scrolling ancestors hide. */
export function clipOf(canvas: HTMLCanvasElement, { left, top, width, height }: Box): string {
  let insets = [0, 0, 0, 0];
  for (let each: Element | null = canvas; each && each !== document.body; each = parentOf(each)) {
    const { overflow, position } = getComputedStyle(each);
    if (overflow !== 'visible') {
      const edge = each.getBoundingClientRect();
      const hidden = [edge.top - top, left + width - edge.right, top + height - edge.bottom, edge.left - left];
      insets = insets.map((inset, side) => Math.max(inset, hidden[side] ?? 0));
    }
    if (position === 'fixed') break;
  }
  return `inset(${insets.map((inset) => `${inset}px`).join(' ')})`;
}
