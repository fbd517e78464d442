// An object's outline and place.
import type { Point } from '../levels/values';
import { ellipse, type Shape } from '../levels/writer';
import type { MapObject } from './schema';

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });

/** Clockwise, where y goes down. */
export function turned({ x, y }: Point, degrees: number): Point {
  const [cosine, sine] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cosine - y * sine, y: x * sine + y * cosine };
}

export const cornersOf = (width: number, height: number): Point[] =>
  [
    [-1, -1],
    [1, -1],
    [1, 1],
    [-1, 1],
  ].map(([x = 0, y = 0]) => ({ x: (x * width) / 2, y: (y * height) / 2 }));

function capsule(width: number, height: number): Point[] {
  const side = Math.min(width, height);
  const [across, down] = [(width - side) / 2, (height - side) / 2];
  return ellipse(side, side)
    .map((point) => turned(point, 11.25))
    .map(({ x, y }) => ({ x: x + Math.sign(x) * across, y: y + Math.sign(y) * down }));
}

/** The shape of an object that is no tile, and the way in the picture from its x and y to its entity, before it turns. */
export function shapeOf(
  object: Omit<MapObject, 'properties'>,
  project: (point: Point) => Point,
): { shape: Shape; centre: Point } {
  const { width, height, polygon, polyline } = object;
  const upright = (points: readonly Point[]) => points.map(project).map(({ x, y }) => ({ x, y: -y }));
  const given = polygon ?? polyline;
  if (given && given.length > 1) {
    const points = upright(given);
    const span = (axis: 'x' | 'y') =>
      Math.max(...points.map((each) => each[axis])) - Math.min(...points.map((each) => each[axis]));
    return {
      shape: { form: polygon ? 'polygon' : 'line', width: span('x'), height: span('y'), points },
      centre: { x: 0, y: 0 },
    };
  }
  const middle = { x: width / 2, y: height / 2 };
  if (object.point || !(width > 0 && height > 0))
    return { shape: { form: 'point', width, height, points: [] }, centre: project(middle) };
  const isSlanted = project(middle) !== middle && !object.text;
  const round = object.ellipse ? ellipse : object.capsule ? capsule : undefined;
  const points = round || isSlanted ? upright((round ?? cornersOf)(width, height)) : [];
  const form = isSlanted || object.capsule ? 'polygon' : round ? 'ellipse' : 'box';
  return { shape: { form, width, height, points }, centre: isSlanted ? project(middle) : middle };
}
