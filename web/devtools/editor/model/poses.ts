// The Transform that keeps an entity where it is under another parent. It undoes what native/modules/2d composes.
import type { SnapshotReader } from '../../../protocol/inspect-types';

export type Pose = Readonly<Record<'x' | 'y' | 'rotation' | 'scale_x' | 'scale_y', number>>;

export const ORIGIN: Pose = { x: 0, y: 0, rotation: 0, scale_x: 1, scale_y: 1 };

/** In a mirror, things turn the other way. */
function senseOf({ scale_x, scale_y }: Pose): number {
  return scale_x * scale_y < 0 ? -1 : 1;
}

export function localPose(reader: SnapshotReader, entity: number | null): Pose | undefined {
  return reader.entity(entity, { children: false })?.components.Transform as Pose | undefined;
}

export function worldPose(reader: SnapshotReader, entity: number | null): Pose {
  const summary = reader.summary(entity);
  if (!summary) return ORIGIN;
  const outer = worldPose(reader, summary.parent);
  const inner = localPose(reader, entity) ?? ORIGIN;
  const [x, y] = [inner.x * outer.scale_x, inner.y * outer.scale_y];
  const [cos, sin] = [Math.cos(outer.rotation), Math.sin(outer.rotation)];
  return {
    x: outer.x + x * cos - y * sin,
    y: outer.y + x * sin + y * cos,
    rotation: outer.rotation + inner.rotation * senseOf(outer),
    scale_x: outer.scale_x * inner.scale_x,
    scale_y: outer.scale_y * inner.scale_y,
  };
}

/** Along an axis that `outer` flattens, no value would do, so that scale counts as 1. */
export function poseWithin(outer: Pose, world: Pose): Pose {
  const [x, y] = [world.x - outer.x, world.y - outer.y];
  const [cos, sin] = [Math.cos(outer.rotation), Math.sin(outer.rotation)];
  const [scaleX, scaleY] = [outer.scale_x || 1, outer.scale_y || 1];
  // The error of a sine would otherwise end up in the file, as 1e-7.
  const tidy = (value: number) => Number(value.toFixed(6)) + 0;
  return {
    x: tidy((x * cos + y * sin) / scaleX),
    y: tidy((y * cos - x * sin) / scaleY),
    rotation: tidy((world.rotation - outer.rotation) * senseOf(outer)),
    scale_x: world.scale_x / scaleX,
    scale_y: world.scale_y / scaleY,
  };
}
