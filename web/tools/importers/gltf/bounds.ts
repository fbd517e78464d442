// The boxes around a model: at rest, and through all its clips.
import { AnimationMixer, Box3, LoopOnce, Matrix4, Vector3 } from 'three';
import type { AnimationClip, InstancedMesh, Object3D } from 'three';

/** A clip is looked at this often, and by this many vertices of each mesh. A share of the size makes up for the rest. */
const SAMPLING = { moments: 24, vertices: 500, margin: 0.08 };

function expand(box: Box3, root: Object3D, mostVertices: number): Box3 {
  const point = new Vector3();
  root.updateMatrixWorld(true);
  root.traverse((object) => {
    const mesh = object as Partial<InstancedMesh>;
    const positions = mesh.geometry?.getAttribute('position');
    if (!positions) return;
    const stride = Math.max(1, Math.ceil(positions.count / mostVertices));
    for (let instance = 0; instance < (mesh.isInstancedMesh ? (mesh.count ?? 0) : 1); instance++) {
      const matrix = new Matrix4();
      mesh.getMatrixAt?.(instance, matrix);
      matrix.premultiply(object.matrixWorld);
      for (let index = 0; index < positions.count; index += stride) {
        if (mesh.getVertexPosition) mesh.getVertexPosition(index, point);
        else point.fromBufferAttribute(positions, index);
        box.expandByPoint(point.applyMatrix4(matrix));
      }
    }
  });
  return box;
}

function cornersOf(box: Box3): number[] {
  const corners = box.isEmpty() ? new Array<number>(6).fill(0) : [...box.min.toArray(), ...box.max.toArray()];
  if (!corners.every((part) => Math.abs(part) < 1e30)) throw new Error('it has a vertex that is not a number');
  return corners.map((part) => Number(part.toPrecision(7)));
}

/** Each is the least x, y and z, and then the greatest. */
export function boundsOf(root: Object3D, clips: readonly AnimationClip[]): Record<'rest' | 'reach', number[]> {
  const rest = expand(new Box3(), root, Infinity);
  const [reach, mixer] = [rest.clone(), new AnimationMixer(root)];
  for (const clip of clips) {
    const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
    for (let moment = 0; moment <= SAMPLING.moments; moment++) {
      action.time = (clip.duration * moment) / SAMPLING.moments;
      mixer.update(0);
      expand(reach, root, SAMPLING.vertices);
    }
    action.stop();
  }
  if (clips.length > 0) reach.expandByScalar(reach.getSize(new Vector3()).length() * SAMPLING.margin);
  return { rest: cornersOf(rest), reach: cornersOf(reach) };
}
