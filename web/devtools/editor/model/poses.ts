// The Transform that keeps an entity where it is under another parent.
import type { SnapshotReader } from '../../../protocol/inspect-types';
import { turn } from '../../../runtime/geometry/views';
import { compose, handedness, IDENTITY, type Pose } from '../../ui/poses';

export function localPose(reader: SnapshotReader, entity: number | null): Pose | undefined {
  return reader.entity(entity, { children: false })?.components.Transform as Pose | undefined;
}

export function worldPose(reader: SnapshotReader, entity: number | null): Pose {
  const summary = reader.summary(entity);
  return summary ? compose(worldPose(reader, summary.parent), localPose(reader, entity) ?? IDENTITY) : IDENTITY;
}

/** Along an axis that `outer` flattens, no value would do, so that scale counts as 1. */
export function poseWithin(outer: Pose, world: Pose): Pose {
  const { x, y } = turn({ x: world.x - outer.x, y: world.y - outer.y }, -outer.rotation);
  const [scaleX, scaleY] = [outer.scale_x || 1, outer.scale_y || 1];
  // The error of a sine would otherwise end up in the file, as 1e-7.
  const tidy = (value: number) => Number(value.toFixed(6)) + 0;
  return {
    x: tidy(x / scaleX),
    y: tidy(y / scaleY),
    rotation: tidy((world.rotation - outer.rotation) * handedness(outer)),
    scale_x: world.scale_x / scaleX,
    scale_y: world.scale_y / scaleY,
  };
}
