// What edit mode draws over the game's picture, in the canvas's own pixels.
import type { Outline, Point, ViewInfo } from '../../../protocol/geometry-types';
import { toCanvas, toWorld } from '../../../runtime/geometry/views';
import { boxOf, type Box, type Handle } from './handles';
import { extentOf, markersOf, outlinesOf } from './nodes';
import type { EditCanvas } from './state';
import { boundsOf, gridStep, mainView, visibleStep } from './view';

/** Every so many lines of the grid, one is stronger. */
const MAJOR = 8;
const MOST_LINES = 1000;
const CURSORS = ['ew-resize', 'nwse-resize', 'ns-resize', 'nesw-resize'];

const line = (points: readonly Point[]) => `M${points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join('L')}`;
const shapes = (outlines: readonly Outline[]) => outlines.map(({ corners }) => `${line(corners)}z`).join('');
const diamond = ({ x, y }: Point) => `M${x} ${y - 6}l6 6-6 6-6-6z`;

/** A line with a dark edge, which shows on any picture. */
function Stroke({ role, d }: { role: string; d: string }) {
  return (
    <g class={role}>
      <path class="overlay-edge" d={d} />
      <path class="overlay-line" d={d} />
    </g>
  );
}

function Grid({ view, step }: { view: ViewInfo; step: number }) {
  const { left, top, width, height } = view;
  const seen = [left, left + width].flatMap((x) => [top, top + height].map((y) => toWorld(view, x, y)));
  const { min, max } = boundsOf(seen);
  const paths = { minor: '', major: '', axis: '' };
  for (const axis of ['x', 'y'] as const) {
    const first = Math.ceil(min[axis] / step);
    for (let count = 0; count < MOST_LINES && (first + count) * step <= max[axis]; count++) {
      const index = first + count;
      const ends = [min, max].map((end) => ({ ...end, [axis]: index * step })).map(({ x, y }) => toCanvas(view, x, y));
      paths[index === 0 ? 'axis' : index % MAJOR === 0 ? 'major' : 'minor'] += line(ends);
    }
  }
  return (
    <svg x={left} y={top} width={width} height={height} viewBox={`${left} ${top} ${width} ${height}`}>
      {Object.entries(paths).map(([weight, d]) => (
        <path key={weight} class={`canvas-grid canvas-grid-${weight}`} d={d} />
      ))}
    </svg>
  );
}

function Knob({ handle: { grip, x, y }, hub }: { handle: Handle; hub: Point }) {
  if (grip === 'move' || grip === 'rotate') return <circle data-grip={grip} cx={x} cy={y} r={5} />;
  const cursor = CURSORS[(Math.round((Math.atan2(y - hub.y, x - hub.x) * 4) / Math.PI) + 4) % 4];
  const side = grip === 'scale' ? 9 : 7;
  return (
    <rect data-grip={grip} x={x - side / 2} y={y - side / 2} width={side} height={side} rx={1} style={{ cursor }} />
  );
}

function Handles({ box: { corners, stalk, handles }, hub }: { box: Box; hub: Point }) {
  return (
    <g class="canvas-handles">
      <Stroke role="canvas-box" d={`${line(corners)}z${line(stalk)}`} />
      {handles.map((handle, index) => (
        <Knob key={index} handle={handle} hub={hub} />
      ))}
    </g>
  );
}

/** `cover` only makes it draw again. */
export function Scene(props: { canvas: EditCanvas; cover: object }) {
  const { canvas } = props;
  const { editor, snapping, hovered } = canvas;
  const selection = editor.selection.value;
  const view = mainView(canvas);
  if (editor.load.value === null || !view) return null;
  const selected = new Set(selection);
  const markers = markersOf(canvas);
  const extent = extentOf(canvas, selection);
  const box = extent && boxOf(extent);
  const hover = hovered.value !== null && !selected.has(hovered.value) ? hovered.value : null;
  const marked = (chosen: boolean) => markers.filter(({ key }) => selected.has(key) === chosen).map(diamond);
  const step = gridStep(canvas, view);
  return (
    <>
      {snapping.value && <Grid view={view} step={Math.max(step, visibleStep(step, view) / 2)} />}
      <Stroke role="canvas-markers" d={marked(false).join('')} />
      {hover !== null && <Stroke role="overlay-hovered" d={shapes(outlinesOf(canvas, hover))} />}
      <Stroke role="overlay-selected" d={shapes(extent?.outlines ?? []) + marked(true).join('')} />
      {box && <Handles box={box} hub={toCanvas(extent.view, box.pivot.x, box.pivot.y)} />}
    </>
  );
}

/** What follows the pointer. */
export function Pointing({ canvas: { marquee, landing } }: { canvas: EditCanvas }) {
  const [swept, at] = [marquee.value, landing.value];
  return (
    <>
      {swept && <path class="canvas-marquee" d={`${line([swept[0]])}H${swept[1].x}V${swept[1].y}H${swept[0].x}z`} />}
      {at && <Stroke role="overlay-hovered" d={`M${at.x - 9} ${at.y}h18m-9-9v18`} />}
    </>
  );
}
