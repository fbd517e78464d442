import { OrthographicCamera, PerspectiveCamera, Quaternion, Vector3, MathUtils, type Object3D } from 'three';
import type { Placed, View } from './list';

const [place, turn] = [new Vector3(), new Quaternion()];

/** Puts an object `alpha` of the way from a previous pose to the current one. */
export function interpolate({ position, quaternion }: Object3D, { pose, previous }: Placed, alpha: number): void {
  position.copy(previous).lerp(place.copy(pose), alpha);
  quaternion.set(previous.qx, previous.qy, previous.qz, previous.qw);
  quaternion.slerp(turn.set(pose.qx, pose.qy, pose.qz, pose.qw), alpha);
}

/** A view's two cameras, of which it uses one at a time. */
export class Cameras {
  readonly #perspective = new PerspectiveCamera();
  readonly #orthographic = new OrthographicCamera();
  current: PerspectiveCamera | OrthographicCamera = this.#perspective;

  aim(view: View, aspect: number, alpha: number): PerspectiveCamera | OrthographicCamera {
    const { near, far, height } = view;
    const [top, right] = [height / 2, (height / 2) * aspect];
    const camera = (this.current = view.orthographic
      ? Object.assign(this.#orthographic, { near, far, top, right, bottom: -top, left: -right })
      : Object.assign(this.#perspective, { near, far, aspect, fov: MathUtils.radToDeg(view.fov) }));
    interpolate(camera, view, alpha);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return camera;
  }
}
