import { Entity } from '../entity';
import { stoa_pose } from '../native/abi';
import { c, running } from '../native/memory';
import { point } from '../native/points';
import { returned } from '../native/structs';
import type { Point } from '../values';

/** As point(), for a point of the world. A child's own x and y are from its parent. */
export function worldPoint(place: Point): number {
  if (!(place instanceof Entity && place.parent)) return point(place);
  return point(returned(stoa_pose, (result) => c.stoa_world_pose(result, running(), place.handle)));
}
