// Vectors and rotations, as plain objects. They give the same bits in every browser.
import { atan2, cos, sin } from '../guards/math';
import { stoa_vec3 } from '../native/abi';
import { badValue } from '../native/errors';
import { scoped } from '../native/memory';
import { newStruct, returned } from '../native/structs';

/** A place, a direction or a size. `entity.get(Transform3D)` serves as one. */
export interface Vec3 {
  /** To the right. */
  readonly x: number;
  /** Up. */
  readonly y: number;
  /** Towards a camera that is not turned. */
  readonly z: number;
}

/** A rotation, named as Transform3D's columns are: `Transform3D({ y: 2, ...quat.euler(1) })`. */
export interface Quat {
  /** Of the axis, times the sine of half the angle. */
  readonly qx: number;
  /** Likewise. */
  readonly qy: number;
  /** Likewise. */
  readonly qz: number;
  /** The cosine of half the angle. */
  readonly qw: number;
}

const add = (a: Vec3, b: Vec3, factor = 1): Vec3 => ({
  x: a.x + b.x * factor,
  y: a.y + b.y * factor,
  z: a.z + b.z * factor,
});
const sub = (a: Vec3, b: Vec3): Vec3 => add(a, b, -1);
const scale = ({ x, y, z }: Vec3, factor: number): Vec3 => ({ x: x * factor, y: y * factor, z: z * factor });
const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});
const length = (a: Vec3): number => Math.sqrt(dot(a, a));
const normalize = (a: Vec3): Vec3 => scale(a, 1 / (length(a) || 1));
const lerp = (a: Vec3, b: Vec3, t: number): Vec3 => add(a, sub(b, a), t);

/** The usual functions of vectors, which make new ones. `add` may scale its second, and `normalize` leaves zero be. */
export const vec3 = { add, sub, scale, dot, cross, length, normalize, lerp };

const axisOf = ({ qx, qy, qz }: Quat): Vec3 => ({ x: qx, y: qy, z: qz });
const quatOf = ({ x, y, z }: Vec3, qw: number): Quat => ({ qx: x, qy: y, qz: z, qw });
const axisAngle = (axis: Vec3, angle: number): Quat => quatOf(scale(normalize(axis), sin(angle / 2)), cos(angle / 2));
const inverse = (q: Quat): Quat => quatOf(scale(axisOf(q), -1), q.qw);

function multiply(a: Quat, b: Quat): Quat {
  const [u, v] = [axisOf(a), axisOf(b)];
  return quatOf(add(add(cross(u, v), v, a.qw), u, b.qw), a.qw * b.qw - dot(u, v));
}

function euler(yaw: number, pitch = 0, roll = 0): Quat {
  const turned = multiply(axisAngle({ x: 0, y: 1, z: 0 }, yaw), axisAngle({ x: 1, y: 0, z: 0 }, pitch));
  return multiply(turned, axisAngle({ x: 0, y: 0, z: 1 }, roll));
}

function rotate(q: Quat, v: Vec3): Vec3 {
  const twice = scale(cross(axisOf(q), v), 2);
  return add(add(v, twice, q.qw), cross(axisOf(q), twice));
}

function slerp(a: Quat, b: Quat, t: number): Quat {
  const turn = multiply(inverse(a), b);
  const angle = 2 * atan2(length(axisOf(turn)), Math.abs(turn.qw));
  return multiply(a, axisAngle(axisOf(turn), (turn.qw < 0 ? -angle : angle) * t));
}

function look(forward: Vec3): Quat {
  const { x, y, z } = forward;
  return euler(x || z ? atan2(x, z) : 0, -atan2(y, Math.sqrt(x * x + z * z)));
}

/** The functions of rotations, as stoa/3d/vectors.h has them. `look` turns z to a direction, and stays upright. */
export const quat = { axisAngle, euler, look, multiply, inverse, rotate, slerp };

/** The members of a stoa_vec3. */
export function checked(given: Vec3): stoa_vec3 {
  const { x, y, z } = Object(given) as Partial<Vec3>;
  if (x === undefined || y === undefined || z === undefined)
    throw badValue('A point', 'an object with an x, a y and a z', given);
  return { x, y, z };
}

/** A stoa_vec3, from allocate(). */
export const vector = (given: Vec3) => newStruct(stoa_vec3, checked(given));

/** The stoa_vec3 that a call returns. */
export function vectorFrom(call: (result: number, world: number) => void): Vec3 {
  return scoped((world) => returned(stoa_vec3, (result) => call(result, world)));
}
