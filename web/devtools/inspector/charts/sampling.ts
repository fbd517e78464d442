import { useLayoutEffect, useState } from 'preact/hooks';
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { everyFrame } from '../../ui/clock';
import { usePanel } from '../../ui/context';

const REDRAW_MS = 100;

/** While mounted, calls `take` with each frame's snapshot if that is new. It redraws less often than that. */
export function useSampler(take: (reader: SnapshotReader) => void, deps: unknown[]): void {
  const panel = usePanel();
  const [, redraw] = useState(0);
  // A plain effect is cleaned up after the next frame, by when the game may be gone.
  useLayoutEffect(() => {
    let sequence: number | null = null;
    let drawnAt = -Infinity;
    let stale = false;
    return everyFrame((now) => {
      const reader = panel.reader();
      if (reader.sequence !== sequence) {
        sequence = reader.sequence;
        take(reader);
        stale = true;
      }
      if (stale && now - drawnAt >= REDRAW_MS) {
        stale = false;
        drawnAt = now;
        redraw((count) => count + 1);
      }
    });
  }, [panel, ...deps]);
}
