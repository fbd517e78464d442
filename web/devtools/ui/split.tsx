import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Divider } from './divider';

const STACK_BELOW_PX = 560;
const LEAST_SHARE = 0.15;

interface Props {
  first: ComponentChildren;
  second: ComponentChildren;
  /** How much of the room the first pane starts with. */
  share?: number;
}

/** Two panes that scroll: side by side, or stacked where it is narrow and not too low. */
export function Split({ first, second, share = 0.6 }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const [at, setAt] = useState(share);
  const [stacked, setStacked] = useState(false);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      setStacked(width < Math.min(STACK_BELOW_PX, 3 * height));
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={box} class="ui-split" style={{ flexDirection: stacked ? 'column' : 'row' }}>
      <div class="ui-pane" style={{ flexGrow: at }}>
        {first}
      </div>
      <Divider
        label="Resize the panes"
        upright={!stacked}
        at={at}
        within={() => box.current?.getBoundingClientRect()}
        onMove={(to) => setAt(Math.min(1 - LEAST_SHARE, Math.max(LEAST_SHARE, to)))}
      />
      <div class="ui-pane" style={{ flexGrow: 1 - at }}>
        {second}
      </div>
    </div>
  );
}
