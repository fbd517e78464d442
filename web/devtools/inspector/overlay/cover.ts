import { useLayoutEffect, useState } from 'preact/hooks';
import { everyFrame } from '../../ui/clock';
import { usePanel } from '../../ui/context';
import { pictureBox, type TurnedBox } from '../../../runtime/display/box';
import { clipOf } from './clip';

export interface Cover extends TurnedBox {
  /** Lays an element of the class `overlay` over the canvas. */
  readonly style: Readonly<Record<string, string>>;
}

/** Where the canvas is, or null while it is not shown. It is a new object after each snapshot. */
export function useCover(active: boolean): Cover | null {
  const { canvas, reader } = usePanel();
  const [shown, show] = useState<Cover | null>(null);

  // No event tells of all that can move a canvas, so it is measured in each frame, but only while something is marked.
  useLayoutEffect(() => {
    if (!canvas || !active) return;
    let last = '';
    return everyFrame(() => {
      const placement = pictureBox(canvas);
      const { left, top, width, height } = placement;
      const clipPath = clipOf(canvas, placement);
      const style = {
        translate: `${left}px ${top}px`,
        width: `${width}px`,
        height: `${height}px`,
        clipPath,
        transform: String(placement.turn),
      };
      const next = { ...placement, style, sequence: reader().sequence };
      const key = JSON.stringify(next);
      if (key !== last) show(next);
      last = key;
    });
  }, [canvas, reader, active]);

  return active && shown?.width && shown.height ? shown : null;
}
