// Outlines over the game's canvas. They are the panel's own elements, so the page and the game's picture stay untouched.
import type { Outline } from '../../../protocol/geometry-types';
import { formatEntity } from '../../../protocol/entity-text';
import { usePanel } from '../../ui/context';
import { Colliders, useCollidersShown } from './colliders';
import { useCover } from './cover';
import { usePicker } from './picker';
import type { TurnedBox } from '../../../runtime/display/box';

/** A figure smaller than this gets a ring, to be found by. */
const RING_PX = 9;
const LABEL_PX = 22;

export function Figure({ outline: { view, corners, origin } }: { outline: Outline }) {
  const { left, top, width, height } = view;
  const tiny = corners.every(({ x, y }) => Math.hypot(x - origin.x, y - origin.y) < RING_PX);
  const points = corners.map(({ x, y }) => `${x},${y}`).join(' ');
  return (
    // A nested svg clips to its view.
    <svg x={left} y={top} width={width} height={height} viewBox={`${left} ${top} ${width} ${height}`}>
      {['overlay-edge', 'overlay-line'].map((layer) => (
        <g key={layer} class={layer}>
          <polygon points={points} />
          <circle cx={origin.x} cy={origin.y} r={tiny ? RING_PX : 1.5} />
        </g>
      ))}
    </svg>
  );
}

function Mark({ id, role, placement }: { id: number; role: 'selected' | 'hovered'; placement: TurnedBox }) {
  const reader = usePanel().reader();
  const entity = reader.summary(id);
  const all = reader.outline(id).filter(({ corners }) => corners.every(({ x, y }) => Number.isFinite(x + y)));
  // A glow reaches far past the thing that it lights.
  const solid = all.filter(({ shape }) => shape !== 'glow');
  const outlines = solid.length > 0 ? solid : all;
  const { width, height, scaleX, scaleY } = placement;
  const bounds = outlines.map(({ view, corners }) => {
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    return {
      left: Math.max(view.left, Math.min(...xs)) * scaleX,
      right: Math.min(view.left + view.width, Math.max(...xs)) * scaleX,
      top: Math.max(view.top, Math.min(...ys)) * scaleY,
      bottom: Math.min(view.top + view.height, Math.max(...ys)) * scaleY,
    };
  });
  const seen = bounds.find(({ left, right, top, bottom }) => left <= right && top <= bottom);
  if (!entity || !seen) return null;

  const middle = (seen.left + seen.right) / 2;
  const above = seen.top - RING_PX - LABEL_PX;
  const top = above >= 0 ? above : Math.min(seen.bottom + RING_PX + 4, height - LABEL_PX);
  return (
    <div class={`overlay-${role}`}>
      <svg viewBox={`0 0 ${width / scaleX} ${height / scaleY}`} preserveAspectRatio="none">
        {outlines.map((outline, index) => (
          <Figure key={index} outline={outline} />
        ))}
      </svg>
      <span
        class="overlay-label"
        style={{ translate: `clamp(0px, ${middle}px - 50%, ${width}px - 100%) ${Math.round(top)}px` }}
      >
        <b>{entity.name ?? entity.prefab}</b> {formatEntity(id)}
      </span>
    </div>
  );
}

export function Overlay() {
  const { selection, past } = usePanel();
  const hovered = usePicker().hovered.value;
  const selected = selection.value;
  const colliders = useCollidersShown().value;
  const active = selected !== null || hovered !== null || colliders || past.value !== null;
  const shown = useCover(active);
  if (!shown) return null;
  return (
    <div class="overlay" aria-hidden="true" style={shown.style}>
      {past.value && (
        <div class="rewind-frame">
          <span>{`The past · tick ${past.value.tick.toLocaleString('en')}`}</span>
        </div>
      )}
      {colliders && <Colliders placement={shown} />}
      {hovered !== null && hovered !== selected && <Mark id={hovered} role="hovered" placement={shown} />}
      {selected !== null && <Mark id={selected} role="selected" placement={shown} />}
    </div>
  );
}
