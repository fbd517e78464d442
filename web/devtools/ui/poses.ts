// A Transform's columns, and how they place what is inside it, as stoa_compose() does.
import type { Point } from '../../protocol/geometry-types';
import { turn } from '../../runtime/geometry/views';

export const POSE_COLUMNS = ['x', 'y', 'rotation', 'scale_x', 'scale_y'] as const;
export type Pose = Readonly<Record<(typeof POSE_COLUMNS)[number], number>>;
export const IDENTITY: Pose = { x: 0, y: 0, rotation: 0, scale_x: 1, scale_y: 1 };

/** In a mirror, things turn the other way. */
export const handedness = ({ scale_x, scale_y }: Pose) => (scale_x * scale_y < 0 ? -1 : 1);

/** Where a point of a pose's own axes is, outside it. */
export function transformPoint(pose: Pose, x: number, y: number): Point {
  const offset = turn({ x: x * pose.scale_x, y: y * pose.scale_y }, pose.rotation);
  return { x: pose.x + offset.x, y: pose.y + offset.y };
}

export function compose(outer: Pose, inner: Pose): Pose {
  return {
    ...transformPoint(outer, inner.x, inner.y),
    rotation: outer.rotation + inner.rotation * handedness(outer),
    scale_x: outer.scale_x * inner.scale_x,
    scale_y: outer.scale_y * inner.scale_y,
  };
}
