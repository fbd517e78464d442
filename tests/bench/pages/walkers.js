// Phaser's side of movers_5k: Arcade bodies against a tile layer, stepped with nothing drawn.
import { storeys, TILE } from './grounds.js';

export async function startWalkers() {
  const Phaser = await import('/peers/phaser.js');
  const scene = await new Promise((resolve) => {
    const physics = { default: 'arcade', arcade: { gravity: { y: 900 }, useTree: false } };
    const create = function () {
      resolve(this);
    };
    new Phaser.Game({ type: Phaser.HEADLESS, banner: false, audio: { noAudio: true }, physics, scene: { create } });
  });
  scene.game.loop.stop();
  const { cells, starts } = storeys();
  const map = scene.make.tilemap({
    data: cells.map((row) => row.map((cell) => cell || -1)),
    tileWidth: TILE,
    tileHeight: TILE,
  });
  const layer = map.createLayer(0, []).setCollision(1);
  const walkers = starts.map(([x, y], index) =>
    Object.assign(scene.physics.add.existing(scene.add.zone(x, y, 10, 14)), { speed: index % 2 ? 90 : -90 }),
  );
  scene.physics.add.collider(walkers, layer);
  let tick = 0;
  return {
    run(steps) {
      const began = performance.now();
      while (steps--) {
        tick++;
        walkers.forEach((walker, index) => {
          const { blocked, velocity } = walker.body;
          if (blocked.left || blocked.right) walker.speed = blocked.left ? 90 : -90;
          velocity.x = walker.speed;
          if (blocked.down && (tick + index) % 64 === 0) velocity.y = -300;
        });
        scene.physics.world.singleStep();
      }
      return { ms: performance.now() - began };
    },
    places: () => walkers.map(({ x, y }) => [x, y]),
  };
}
