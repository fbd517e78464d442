// Covers the game's canvas while a scene is edited, so the game hears nothing of the pointer or the keys.
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Viewpoint } from '../../../protocol/geometry-types';
import type { Input } from '../../../runtime/input/types';
import { usePanel } from '../../ui/context';
import { useCover, type Cover } from '../../inspector/overlay/cover';
import { usePicker } from '../../inspector/overlay/picker';
import { Figure } from '../../inspector/overlay/overlay';
import { spaceOf, type Space } from '../../space/controls';
import { listen } from './input';
import { listenInSpace } from './input-3d';
import { Pointing, Scene } from './gizmos';
import { canvasOf, type EditCanvas } from './state';

const CAPTION_PX = 14;
const MOST_OUTLINES = 100;

/** Whether some camera shows the edited scene. That of a new file has none. */
function isFilmed({ panel: { game }, editor }: EditCanvas): boolean {
  const { inspect } = game;
  const shows = (camera: number) =>
    inspect.value(camera, 'Camera.every_scene') === true || inspect.summary(camera)?.scene === editor.load.peek();
  return (
    inspect.views().every(({ camera }) => !camera) || inspect.views().some(({ camera }) => camera && shows(camera))
  );
}

/** Keeps the picture at the editor's viewpoint, with one message under way at a time. */
function followViewpoint(canvas: EditCanvas, signal: AbortSignal): void {
  const { panel, editor, viewpoint } = canvas;
  let queue = Promise.resolve();
  let due = false;
  let sent = { from: null as Viewpoint | null, allScenes: false };
  const send = async () => {
    due = false;
    const from = signal.aborted ? null : viewpoint.peek();
    const allScenes = !signal.aborted && !isFilmed(canvas);
    if (from === sent.from && allScenes === sent.allScenes) return;
    sent = { from, allScenes };
    await panel.game.inspect.look(from, { allScenes });
  };
  const request = () => {
    // A game that has ended or crashed has no picture to move.
    if (!due) queue = queue.then(send).catch(() => undefined);
    due = true;
  };
  for (const each of [viewpoint, editor.load]) signal.addEventListener('abort', each.subscribe(request));
  signal.addEventListener('abort', request);
}

function Caption({ canvas: { readout, carried, landing }, cover }: { canvas: EditCanvas; cover: Cover }) {
  const at = readout.value?.at ?? landing.value;
  if (!at) return null;
  const { width, height, scaleX, scaleY } = cover;
  const beside = (place: number, room: number) => `clamp(0px, ${place + CAPTION_PX}px, ${room}px - 100%)`;
  return (
    <span
      class="overlay-label"
      style={{ translate: `${beside(at.x * scaleX, width)} ${beside(at.y * scaleY, height)}` }}
    >
      {readout.value?.text ?? carried.value?.label}
    </span>
  );
}

function Outlines({ canvas: { editor, panel } }: { canvas: EditCanvas }) {
  const outlines = editor.selection.value
    .slice(0, MOST_OUTLINES)
    .flatMap((key) => panel.reader().outline(editor.entityOf(key)));
  return (
    <g class="overlay-selected">
      {outlines.map((outline, index) => (
        <Figure key={index} outline={outline} />
      ))}
    </g>
  );
}

function swapOnScreen({ panel: { game } }: EditCanvas, when: Input['onScreen']): Input['onScreen'] {
  try {
    [game.input.onScreen, when] = [when, game.input.onScreen];
  } catch {
    // A game that has ended has no controls.
  }
  return when;
}

function Surface({ canvas, cover, space }: { canvas: EditCanvas; cover: Cover; space: Space | null }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [surface, beneath] = [element.current, canvas.panel.canvas];
    if (!surface || !beneath) return;
    const life = new AbortController();
    const takeFocus = () => surface.focus({ preventScroll: true });
    canvas.surface = surface;
    if (space) {
      listenInSpace(canvas, space, surface, life.signal);
    } else {
      listen(canvas, surface, life.signal);
      followViewpoint(canvas, life.signal);
    }
    // The game hears keys and pads only while its canvas has the focus. Shift+Tab passes over it, or it would be a trap.
    const { tabIndex } = beneath;
    beneath.tabIndex = -1;
    const onScreen = swapOnScreen(canvas, 'never');
    beneath.addEventListener('focus', takeFocus, { signal: life.signal });
    if (beneath.matches(':focus')) takeFocus();
    return () => {
      life.abort();
      canvas.surface = null;
      beneath.tabIndex = tabIndex;
      swapOnScreen(canvas, onScreen);
      if (surface.matches(':focus')) beneath.focus({ preventScroll: true });
    };
  }, [canvas, space]);
  const { width, height, scaleX, scaleY, style } = cover;
  return (
    <div
      ref={element}
      class="overlay canvas-surface"
      role="application"
      aria-label="Scene canvas"
      tabIndex={0}
      data-carrying={canvas.carried.value !== null}
      style={style}
    >
      <div>
        <svg viewBox={`0 0 ${width / scaleX} ${height / scaleY}`} preserveAspectRatio="none" aria-hidden="true">
          {space ? <Outlines canvas={canvas} /> : <Scene canvas={canvas} cover={cover} />}
          {!space && <Pointing canvas={canvas} />}
        </svg>
        <Caption canvas={canvas} cover={cover} />
      </div>
    </div>
  );
}

export function EditSurface() {
  const canvas = canvasOf(usePanel());
  const { editor, panel } = canvas;
  const picking = usePicker().armed.value;
  const cover = useCover(editor.load.value !== null && !editor.playing.value && !panel.past.value && !picking);
  const space = canvas.edits3d.value ? spaceOf(panel).value : undefined;
  return cover && space !== null && <Surface canvas={canvas} cover={cover} space={space ?? null} />;
}
