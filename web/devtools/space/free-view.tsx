// The inspector's free camera: its button, and the element that covers the canvas while it is on.
import { signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { pictureBox, placeIn } from '../../runtime/display/box';
import { useCover, type Cover } from '../inspector/overlay/cover';
import { usePanel, usePanelState } from '../ui/context';
import { IconButton } from '../ui/icon-button';
import { spaceOf, type Space } from './controls';
import { FreeCamera } from './free-camera';

const FREE_VIEW = Symbol('free view');
const SLOP_PX = 4;

const useFreeView = () => usePanelState(FREE_VIEW, () => signal(false));

/** Hears the presses that do not become drags, with their places on the canvas. */
export function onClick(
  surface: HTMLElement,
  canvas: HTMLCanvasElement,
  hear: (x: number, y: number, event: PointerEvent) => void,
  signal: AbortSignal,
): void {
  let press: PointerEvent | undefined;
  const begin = (event: PointerEvent) => {
    press = event;
    surface.focus({ preventScroll: true });
  };
  const end = (event: PointerEvent) => {
    if (press?.button !== 0 || Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLOP_PX)
      return;
    const { x, y } = placeIn(pictureBox(canvas), event);
    hear(x, y, event);
  };
  surface.addEventListener('pointerdown', begin, { signal });
  surface.addEventListener('pointerup', end, { signal });
}

function Surface({ space, cover }: { space: Space; cover: Cover }) {
  const panel = usePanel();
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const surface = element.current;
    if (!surface || !panel.canvas) return;
    const life = new AbortController();
    const free = new FreeCamera(panel, space, surface, life.signal);
    free.hold();
    const select = (x: number, y: number) => {
      const [id] = panel.reader().pick(x, y);
      if (id === undefined) panel.selection.value = null;
      else panel.reveal(id);
    };
    onClick(surface, panel.canvas, select, life.signal);
    const frame = ({ key }: KeyboardEvent) => key.toLowerCase() === 'f' && free.frame([panel.selection.peek() ?? 0]);
    surface.addEventListener('keydown', frame, { signal: life.signal });
    return () => life.abort();
  }, [panel, space]);
  return (
    <div
      ref={element}
      class="overlay canvas-surface"
      role="application"
      aria-label="Free camera"
      tabIndex={0}
      style={cover.style}
    />
  );
}

export function FreeView() {
  const space = spaceOf(usePanel()).value;
  const cover = useCover(useFreeView().value && space !== null);
  return space && cover && <Surface space={space} cover={cover} />;
}

export function FreeViewButton() {
  const on = useFreeView();
  if (!usePanel().game.three) return null;
  return (
    <div class="overlay-toggle">
      <IconButton icon="camera" label="Free camera" pressed={on.value} onClick={() => (on.value = !on.value)} />
    </div>
  );
}
