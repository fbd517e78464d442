// A camera of the panel's own, which the game does not know of.
import type * as THREE from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { everyFrame } from '../ui/clock';
import type { Panel } from '../ui/context';
import type { Space } from './controls';
import { worldMatrix } from './matrices';

/** The share of the view's height that framed things fill. */
const FRAMED = 0.5;

export class FreeCamera {
  /** It has the lens of the picture, so that handles lie where they are drawn. */
  readonly camera: THREE.PerspectiveCamera;
  readonly orbit: OrbitControls;
  readonly #panel: Panel;
  readonly #space: Space;
  #moved = false;

  /** Until the signal aborts, the pointer on `surface` moves the view. */
  constructor(panel: Panel, space: Space, surface: HTMLElement, signal: AbortSignal) {
    this.#panel = panel;
    this.#space = space;
    const camera = (this.camera = new space.three.PerspectiveCamera());
    const orbit = (this.orbit = new space.OrbitControls(camera, surface));
    orbit.zoomToCursor = true;
    let [due, busy] = [false, false];
    const begin = () => {
      if (!this.#moved) this.#aimAtMiddle();
    };
    for (const type of ['pointerdown', 'wheel'])
      surface.addEventListener(type, begin, { capture: true, passive: true, signal });
    orbit.addEventListener('change', () => (this.#moved = due = true));
    const stop = everyFrame(() => {
      this.#followPicture();
      if (!due || busy || !this.#moved) return;
      [due, busy] = [false, true];
      const {
        position: { x, y, z },
        quaternion,
      } = camera;
      const from = { x, y, z, qx: quaternion.x, qy: quaternion.y, qz: quaternion.z, qw: quaternion.w };
      void panel.attempt(() => panel.game.inspect.look(from)).then(() => (busy = false));
    });
    signal.addEventListener('abort', () => {
      stop();
      orbit.dispose();
      this.reset();
    });
    this.#followPicture();
  }

  /** Gives the view back to the game's camera. */
  reset(): void {
    this.#moved = false;
    // A game that has ended or crashed has no picture to move.
    this.#panel.game.inspect.look(null).catch(() => undefined);
  }

  /** Keeps the view where it is, even if its camera or all that it frames should move. */
  hold(): void {
    if (!this.#moved) this.#aimAtMiddle();
    this.orbit.dispatchEvent({ type: 'change' });
  }

  /** Goes to where these entities fill the view. */
  frame(entities: readonly number[]): void {
    const { three } = this.#space;
    const [reader, box] = [this.#panel.reader(), new three.Box3()];
    for (const entity of entities) {
      const own = this.#panel.game.three?.boundsOf(entity) as THREE.Box3 | undefined;
      if (own) box.union(own.applyMatrix4(worldMatrix(three, reader, entity)));
    }
    if (box.isEmpty()) return;
    const { center, radius } = box.getBoundingSphere(new three.Sphere());
    const distance = (radius || 1) / FRAMED / Math.tan(three.MathUtils.degToRad(this.camera.fov) / 2);
    this.camera.position.copy(center).addScaledVector(this.camera.getWorldDirection(new three.Vector3()), -distance);
    this.orbit.target.copy(center);
    this.orbit.update();
    this.#moved = true;
    this.hold();
  }

  #followPicture(): void {
    const drawn = this.#space.drawn();
    if ('fov' in drawn)
      Object.assign(this.camera, { fov: drawn.fov, aspect: drawn.aspect, near: drawn.near, far: drawn.far });
    this.camera.updateProjectionMatrix();
    if (!this.#moved) {
      this.camera.position.copy(drawn.position);
      this.camera.quaternion.copy(drawn.quaternion);
    }
    this.camera.updateMatrixWorld();
  }

  /** The view will circle a point as far off as the selection, or else as what is in its middle, or else the origin. */
  #aimAtMiddle(): void {
    const { three } = this.#space;
    const { reader, canvas, selection } = this.#panel;
    const [middle] = reader().pick((canvas?.clientWidth ?? 0) / 2, (canvas?.clientHeight ?? 0) / 2);
    const point = new three.Vector3().setFromMatrixPosition(
      worldMatrix(three, reader(), selection.peek() ?? middle ?? null),
    );
    const ahead = this.camera.getWorldDirection(new three.Vector3());
    this.orbit.target.copy(this.camera.position).addScaledVector(ahead, point.distanceTo(this.camera.position) || 1);
  }
}
