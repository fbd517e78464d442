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

/** An angle in a file is a float, so a quarter turn is off by about this much. */
const SINGLE_ERROR = 5e-7;

/** The number with the fewest decimals, and at most six, that is within the noise. */
function tidy(value: number, noise: number): number {
  let decimals = 0;
  while (decimals < 6 && Math.abs(Number(value.toFixed(decimals)) - value) > noise) decimals++;
  return Number(value.toFixed(decimals)) + 0;
}

/** Along an axis that `outer` flattens, no value would do, so that scale counts as 1. */
export function poseWithin(outer: Pose, world: Pose): Pose {
  const { x, y } = turn({ x: world.x - outer.x, y: world.y - outer.y }, -outer.rotation);
  const [scaleX, scaleY] = [outer.scale_x || 1, outer.scale_y || 1];
  const noise = SINGLE_ERROR * (1 + Math.hypot(x, y));
  return {
    x: tidy(x / scaleX, noise / Math.abs(scaleX)),
    y: tidy(y / scaleY, noise / Math.abs(scaleY)),
    rotation: tidy((world.rotation - outer.rotation) * handedness(outer), 0),
    scale_x: world.scale_x / scaleX,
    scale_y: world.scale_y / scaleY,
  };
}
