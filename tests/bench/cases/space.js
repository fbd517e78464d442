// The 3D layer against three.js.
import assert from 'node:assert/strict';
import { Euler, Object3D, Scene } from 'three';
import { screenshot } from '../../browser/support/pixels.js';
import { measurePages } from '../browser.js';
import { BIRDS, SIDE } from '../pages/dot-field.js';
import { instantiate } from '../wasm.js';

const NODES = 100_000;
const DT = 1 / 64;

/** As tests/bench/games/mobiles. */
function forest() {
  const [scene, nodes] = [new Scene(), []];
  function grow(parent, depth) {
    const [node, i] = [new Object3D(), nodes.length];
    node.position.x = i % 7;
    node.scale.y = 1 + (i % 4) / 8;
    node.quaternion.setFromEuler(new Euler(i % 11, i % 5, 0, 'YXZ'));
    parent.add(node);
    nodes.push(node);
    for (let child = 0; depth < 3 && child < 3; child++) grow(node, depth + 1);
  }
  while (nodes.length < NODES) grow(scene, 0);
  function step(seconds) {
    for (let i = 0; i < NODES; i++) {
      const { position } = nodes[i];
      position.x += (i % 3) * seconds;
      position.y += seconds;
      position.z -= (i % 2) * seconds;
    }
    scene.updateMatrixWorld();
  }
  return { step, worldX: (node) => nodes[node].matrixWorld.elements[12] };
}

const checking = (worldX) => (steps) => {
  const witness = forest();
  witness.step(steps * DT);
  for (let node = 0; node < NODES; node++)
    assert.ok(Math.abs(worldX(node) - witness.worldX(node)) < 0.01, `Node ${node} is astray`);
};

export const transforms3d_100k = {
  contenders: {
    async stoa() {
      const game = await instantiate('mobiles');
      game.stoa_open();
      return { run: game.stoa_steps, check: checking(game.world_x) };
    },
    three() {
      const { step, worldX } = forest();
      const run = (count) => {
        while (count--) step(DT);
      };
      return { run, check: checking(worldX) };
    },
  },
  targets: { three: { faster: 8 } },
};

let firstPicture;
const dice = {
  checkUploads: (bytes) => assert.ok(Math.min(...bytes) >= BIRDS * 28, `The frames uploaded ${bytes.join(', ')} bytes`),
  /** Each must draw what the other does. */
  async checkPicture(page, show) {
    await show(10);
    const picture = await screenshot(page, { clip: { x: 0, y: 0, width: SIDE, height: SIDE } });
    assert.ok(picture.count((pixel) => Math.max(...pixel) > 60) > SIDE ** 2 / 2, 'The picture is dark');
    const wrong = picture.differences((firstPicture ??= picture), 8);
    assert.ok(wrong < SIDE ** 2 / 100, `${wrong} pixels differ between the two`);
  },
};

export const instances_100k = {
  /** Its target is for the page alone. */
  async measure(contenders) {
    const viewport = { width: SIDE, height: SIDE };
    const { stoa, its_page, ...peers } = await measurePages({ file: 'dice.js', viewport })(contenders);
    return { stoa: its_page, ...peers, with_worker: stoa };
  },
  contenders: { stoa: dice, three: dice, blank: { checkPicture: (page, show) => show(1) } },
  targets: { three: { faster: 4, less: 'blank' } },
};
