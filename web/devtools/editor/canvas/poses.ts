// What a move, a turn or a stretch in the world does to each node's own Transform.
import type { Point } from '../../../protocol/geometry-types';
import { turn } from '../../../runtime/geometry/views';
import { compose, handedness, transformPoint, type Pose } from '../../ui/poses';

/** A node's Transform, and the world pose that it is relative to. */
export interface Posed {
  readonly local: Pose;
  readonly parent: Pose;
}

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const times = ({ x, y }: Point, factor: number): Point => ({ x: x * factor, y: y * factor });
export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Keeps the noise of arithmetic out of the file. */
const tidy = (value: number) => Number(value.toFixed(5)) + 0;

export const snap = (value: number, step: number): number => Math.round(value / step) * step + 0;

export const placeOf = ({ local, parent }: Posed): Point => transformPoint(parent, local.x, local.y);
export const angleOf = ({ local, parent }: Posed): number => compose(parent, local).rotation;

export function moved({ local, parent }: Posed, by: Point): Pose {
  const along = turn(by, -parent.rotation);
  // Along an axis that the parent has flattened, no value would move it.
  const shift = (value: number, change: number) =>
    Number.isFinite(change) && tidy(change) !== 0 ? tidy(value + change) : value;
  return { ...local, x: shift(local.x, along.x / parent.scale_x), y: shift(local.y, along.y / parent.scale_y) };
}

export function turned(posed: Posed, pivot: Point, angle: number): Pose {
  const arm = minus(placeOf(posed), pivot);
  const rotation = posed.local.rotation + handedness(posed.parent) * angle;
  return { ...moved(posed, minus(turn(arm, angle), arm)), rotation: tidy(rotation) === 0 ? 0 : rotation };
}

/** A Transform can't shear, so the two factors may differ only for a node that is itself the pivot. */
export function stretched(posed: Posed, pivot: Point, factors: Point): Pose {
  const { scale_x, scale_y } = posed.local;
  return {
    ...moved(posed, times(minus(placeOf(posed), pivot), factors.x - 1)),
    scale_x: factors.x === 1 ? scale_x : tidy(scale_x * factors.x),
    scale_y: factors.y === 1 ? scale_y : tidy(scale_y * factors.y),
  };
}
