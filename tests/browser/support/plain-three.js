// Runs in a page. Draws a file or a few shapes with three.js alone, as its own manual would, to compare pictures with.
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** The same sun, ambient light and camera as the games in the tests have. `things` have `url` or `shape`, and may nest. */
export async function draw(canvas, { eye, target, things }) {
  const renderer = (window.plain ??= new THREE.WebGLRenderer({ canvas, antialias: true, preserveDrawingBuffer: true }));
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  const sun = new THREE.DirectionalLight(0xffffff, 2.5);
  sun.position.set(1, 2, 3);
  const scene = new THREE.Scene().add(sun, new THREE.AmbientLight(0xffffff, 0.8));
  scene.background = new THREE.Color(0x203040);
  async function add(
    parent,
    { url, clip, time, shape, tint, roughness = 0.6, metalness = 0, pose = {}, children = [] },
  ) {
    const { x = 0, y = 0, z = 0, qx = 0, qy = 0, qz = 0, qw = 1, scale_x = 1, scale_y = 1, scale_z = 1 } = pose;
    const node = new THREE.Group();
    node.position.set(x, y, z);
    node.quaternion.set(qx, qy, qz, qw).normalize();
    node.scale.set(scale_x, scale_y, scale_z);
    parent.add(node);
    if (url) {
      const { scene, animations } = await new GLTFLoader().loadAsync(url);
      const mixer = new THREE.AnimationMixer(scene);
      if (clip) mixer.clipAction(animations.find(({ name }) => name === clip)).play();
      mixer.update(time ?? 0);
      node.add(scene);
    } else {
      const geometry = shape === 'sphere' ? new THREE.SphereGeometry(0.5, 48, 24) : new THREE.BoxGeometry();
      node.add(new THREE.Mesh(geometry, new THREE.MeshStandardMaterial({ color: tint, roughness, metalness })));
    }
    for (const child of children) await add(node, child);
  }
  for (const thing of things) await add(scene, thing);
  const distance = Math.hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z);
  const camera = new THREE.PerspectiveCamera(50, canvas.width / canvas.height, distance / 100, distance * 10);
  camera.position.copy(eye);
  camera.lookAt(target.x, target.y, target.z);
  renderer.render(scene, camera);
}
