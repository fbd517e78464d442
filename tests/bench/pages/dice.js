// The contenders of instances_100k, each for a page of its own. tests/bench/games/dice is Stoa's game.
import { bird, BIRDS, SIDE } from './dot-field.js';
import { placeCanvas, running, served, stepped } from './frames.js';

export { blank } from './dots.js';
export const stoa = () => running('dice', placeCanvas(SIDE, SIDE));

const EDGE = 127;
const wrap = (place) => (place >= EDGE ? place - 2 * EDGE : place);

/** Its state is in typed arrays, and it composes each matrix with no Object3D between. */
export async function three() {
  const THREE = await import(served('peers/three.module.js'));
  const renderer = new THREE.WebGLRenderer({ canvas: placeCanvas(SIDE, SIDE), antialias: true });
  renderer.setSize(SIDE, SIDE, false);
  const camera = new THREE.OrthographicCamera(-SIDE / 2, SIDE / 2, SIDE / 2, -SIDE / 2, 0.1, 1000);
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  for (const each of [camera, sun]) each.position.set(0, 0, 500);
  const mesh = new THREE.InstancedMesh(
    new THREE.BoxGeometry(),
    new THREE.MeshStandardMaterial({ roughness: 0.6 }),
    BIRDS,
  );
  mesh.instanceMatrix.setUsage(THREE.DynamicDrawUsage);
  mesh.frustumCulled = false;
  for (let i = 0; i < BIRDS; i++) mesh.setColorAt(i, new THREE.Color((i * 0x9e3779) % 2 ** 24));
  const scene = new THREE.Scene().add(sun, mesh);
  const column = (value) => Float32Array.from({ length: BIRDS }, (_, i) => value(bird(i), i));
  const [x, y, vx, vy, spin] = [
    (b) => b.x - EDGE,
    (b) => b.y - EDGE,
    (b) => b.vx,
    (b) => b.vy,
    (_, i) => 1 + (i % 5),
  ].map(column);
  const [matrix, place, turn] = [new THREE.Matrix4(), new THREE.Vector3(), new THREE.Quaternion()];
  const [up, scale] = [new THREE.Vector3(0, 1, 0), new THREE.Vector3(1, 1, 1)];
  let [tick, due] = [0, 0];
  return stepped(() => {
    const time = ++tick / 60;
    for (let i = 0; i < BIRDS; i++) {
      place.set((x[i] = wrap(x[i] + vx[i])), (y[i] = wrap(y[i] + vy[i])), i / 250);
      mesh.setMatrixAt(i, matrix.compose(place, turn.setFromAxisAngle(up, spin[i] * time), scale));
    }
    mesh.instanceMatrix.needsUpdate = true;
    cancelAnimationFrame(due);
    due = requestAnimationFrame(() => renderer.render(scene, camera));
  });
}
