// Transform3D, as three.js's matrices.
import type * as THREE from 'three';
import type { SnapshotReader } from '../../protocol/inspect-types';

export type Pose3D = Readonly<Record<'x' | 'y' | 'z' | 'qx' | 'qy' | 'qz' | 'qw' | `scale_${'x' | 'y' | 'z'}`, number>>;

export function localPose3D(reader: SnapshotReader, entity: number | null): Pose3D | undefined {
  return reader.entity(entity, { children: false })?.components.Transform3D as Pose3D | undefined;
}

export function setPose(object: THREE.Object3D, pose: Pose3D): void {
  object.position.copy(pose);
  object.quaternion.set(pose.qx, pose.qy, pose.qz, pose.qw).normalize();
  object.scale.set(pose.scale_x, pose.scale_y, pose.scale_z);
  object.updateMatrix();
}

export function worldMatrix(three: typeof THREE, reader: SnapshotReader, entity: number | null): THREE.Matrix4 {
  const [summary, pose, object] = [reader.summary(entity), localPose3D(reader, entity), new three.Object3D()];
  if (pose) setPose(object, pose);
  return summary ? worldMatrix(three, reader, summary.parent).multiply(object.matrix) : object.matrix;
}

/** Keeps the noise of arithmetic out of a file. */
const tidy = (value: number) => Number(Number(value.toFixed(6)).toPrecision(6)) + 0;

export function poseOf({ position, quaternion, scale }: THREE.Object3D): Pose3D {
  const parts = { x: position.x, y: position.y, z: position.z, scale_x: scale.x, scale_y: scale.y, scale_z: scale.z };
  const turn = { qx: quaternion.x, qy: quaternion.y, qz: quaternion.z, qw: quaternion.w };
  return Object.fromEntries(
    Object.entries({ ...parts, ...turn }).map(([name, value]) => [name, tidy(value)]),
  ) as Pose3D;
}

/** The pose that comes nearest to a matrix, which may be sheared. Its scales have the signs of `like`'s, if they can. */
export function poseNearest(three: typeof THREE, matrix: THREE.Matrix4, like: Pose3D): Pose3D {
  const object = new three.Object3D();
  const signs = new three.Vector3(...[like.scale_x, like.scale_y, like.scale_z].map((each) => (each < 0 ? -1 : 1)));
  matrix.clone().scale(signs).decompose(object.position, object.quaternion, object.scale);
  object.scale.multiply(signs);
  object.quaternion.normalize();
  return poseOf(object);
}
