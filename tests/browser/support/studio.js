// A 3D game that shows what it is told to, beside a canvas on which plain three.js can draw the same.
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { root } from '../../support/built.js';
import { buildScript } from '../../web/support/scripts.js';
import { drawn, screenshot } from './pixels.js';

export const SIDE = 200;

const gameText = (models) => `
const models = scratch({ ${models.map((file, index) => `'${file}': model('model${index}', '${file}')`).join()} });
const quarters = image('quarters', 'quarters.png');
const PARTS = scratch({ Camera3D, Light3D, Environment3D, Model, Sprite, Text, FlyControls });
function add({ url, clip, time, pose = {}, children = [], parts, at, ...look }, parent) {
  const entity = world.spawn(Transform3D(pose));
  for (const [name, values] of Object.entries(parts ?? { Model: look })) entity.add(PARTS[name](values));
  if (url) entity.add(Model({ asset: models[url.replace('/game/assets/', '')] }));
  if (clip) entity.add(ModelAnimator({ clip, time, speed: 0 }));
  if (at) lookAt3D(entity, at);
  if (parent) entity.parent = parent;
  for (const child of children) add(child, entity);
}
const placed = query({ all: [Transform3D] });
const show = command('show', { things: string }, (_, { things }) => {
  for (const each of world.all(placed)) each.destroy();
  Stage.background = '#203040';
  for (const thing of JSON.parse(things)) add(thing);
});
const lock = command('lock', { wanted: bool }, (_, { wanted }) => void (PointerLock.wanted = wanted));
export default game({ uses: [layer3d, flyControls], commands: [show, lock] });`;

/** The lights and the camera of plain-three.js. */
export function rig(eye, target = { x: 0, y: 0, z: 0 }) {
  const distance = Math.hypot(eye.x - target.x, eye.y - target.y, eye.z - target.z);
  return [
    { parts: { Camera3D: { near: distance / 100, far: distance * 10 } }, pose: eye, at: target },
    { parts: { Light3D: { intensity: 2.5 } }, at: { x: -1, y: -2, z: -3 } },
    { parts: { Light3D: { type: 'ambient', intensity: 0.8 } } },
  ];
}

/** `assets` must have a quarters.png. With `ownCopy`, the game is given the three.js of the page's import map. */
export async function openStudio(browser, assets, { side = SIDE, ownCopy = false, ...more } = {}) {
  const models = Object.keys(assets).filter((file) => /\.gl(b|tf)$/.test(file));
  const files = Object.fromEntries(Object.entries(assets).map(([name, content]) => [`assets/${name}`, content]));
  const mounts = {
    '/game/': dirname(fileURLToPath(await buildScript(gameText(models), { files }))),
    '/three/': join(root, 'node_modules/three'),
  };
  const page = await browser.open({ mounts, viewport: { width: 2 * side, height: side }, ...more });
  page.on(
    'console',
    (message) =>
      /WebGL:|GL_INVALID|THREE\.\w+: (?!Context|Multiple)/.test(message.text()) && page.errors.push(message.text()),
  );
  await page.addScriptTag({
    type: 'importmap',
    content: JSON.stringify({
      imports: { three: '/three/build/three.module.js', 'three/addons/': '/three/examples/jsm/' },
    }),
  });
  await page.evaluate(
    async ([side, ownCopy]) => {
      const canvas = document.querySelector('canvas');
      window.second = document.body.appendChild(canvas.cloneNode());
      for (const [index, each] of [canvas, window.second].entries()) {
        each.style.cssText = `position: absolute; left: ${index * side}px; top: 0; width: ${side}px; height: ${side}px; outline: none`;
      }
      const { default: built } = await import('/game/game.js');
      const own = ownCopy ? { loadThree: () => import('three') } : {};
      async function load3d(controls) {
        const part = await built.load3d.call(this, controls);
        return { ...part, open: (...args) => (window.layer = part.open(...args)) };
      }
      window.begin = async () =>
        (window.game = await (await import('/stoa.js')).start({ ...built, ...own, load3d }, { canvas, paused: true }));
      await window.begin();
    },
    [side, ownCopy],
  );
  const look = async (x = 0) => {
    await drawn(page);
    return screenshot(page, { clip: { x, y: 0, width: side, height: side } });
  };
  async function show(...things) {
    await page.evaluate(
      (things) => window.game.commands.show({ things }).then(() => window.game.step(1).catch(() => {})),
      JSON.stringify(things),
    );
    return look();
  }
  /** Both pictures. */
  async function compare(scene) {
    const ours = await show(...rig(scene.eye, scene.target), ...scene.things);
    await page.evaluate(
      async (scene) => (await import('/tests/browser/support/plain-three.js')).draw(window.second, scene),
      scene,
    );
    return [ours, await look(side)];
  }
  return { page, look, show, compare };
}
