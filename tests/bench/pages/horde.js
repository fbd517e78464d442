// The contenders of horde, each for a page of its own. tests/bench/games/horde has the rules.
import { placeCanvas, running, served, stepped } from './frames.js';
import { startPhaser } from './phaser.js';

const [SIDE, ZOOM, STEP_MS] = [720, 0.25, 1000 / 60];
const [ENEMIES, BULLETS, NEAR, FAR] = [20_000, 2000, 330, 1330];

export const stoa = () => running('horde', placeCanvas(SIDE, SIDE));
export const stoa_ts = () => running('horde_ts', placeCanvas(SIDE, SIDE));

/** Phaser's docs advise a bitmap font for text that changes. */
function addDigits(Phaser, scene) {
  const [width, height, chars] = [24, 40, '0123456789'];
  const sheet = scene.textures.createCanvas('digits', width * chars.length, height);
  const context = Object.assign(sheet.context, { font: '40px sans-serif', fillStyle: '#fff' });
  [...chars].forEach((digit, index) => context.fillText(digit, index * width, height - 5));
  sheet.refresh();
  const layout = { image: 'digits', width, height, chars, charsPerRow: chars.length };
  scene.cache.bitmapFont.add('digits', Phaser.GameObjects.RetroFont.Parse(scene, layout));
}

/** Arcade physics with round bodies, groups as pools, and nothing destroyed. */
export async function phaser() {
  const preload = (load) =>
    load.spritesheet('horde', served('games/horde/assets/horde.png'), { frameWidth: 16, frameHeight: 16 });
  const physics = { default: 'arcade', arcade: { fixedStep: false } };
  const { Phaser, scene } = await startPhaser(SIDE, SIDE, preload, { physics });
  const { Between, FloatBetween } = Phaser.Math;
  scene.game.loop.stop();
  scene.cameras.main.setZoom(ZOOM).centerOn(0, 0);
  addDigits(Phaser, scene);
  scene.anims.create({
    key: 'walk',
    frames: scene.anims.generateFrameNumbers('horde', { end: 3 }),
    frameRate: 8,
    repeat: -1,
  });

  const [enemies, bullets] = [
    scene.physics.add.group(),
    scene.physics.add.group({ classType: Phaser.Physics.Arcade.Image }),
  ];
  const numbers = scene.add.group();
  function enter(enemy, distance) {
    const angle = FloatBetween(0, 2 * Math.PI);
    enemy.body.reset(Math.cos(angle) * distance, Math.sin(angle) * distance);
    enemy.play({ key: 'walk', startFrame: Between(0, 3) }).hp = 30;
  }
  function fire(bullet, distance) {
    const angle = FloatBetween(0, 2 * Math.PI);
    bullet.body.reset(Math.cos(angle) * distance, Math.sin(angle) * distance);
    scene.physics.velocityFromRotation(angle, 300, bullet.body.velocity);
  }
  for (let i = 0; i < ENEMIES; i++) enter(enemies.create(0, 0, 'horde').setCircle(5, 3, 3), FloatBetween(NEAR, FAR));
  for (let i = 0; i < BULLETS; i++)
    fire(bullets.create(0, 0, 'horde', 4).setCircle(2, 6, 6).setDepth(1), FloatBetween(0, NEAR));

  scene.physics.add.collider(enemies, enemies);
  scene.physics.add.overlap(bullets, enemies, (bullet, enemy) => {
    const damage = Between(8, 16);
    let number = numbers.getFirstDead();
    if (!number) numbers.add((number = scene.add.bitmapText(0, 0, 'digits').setOrigin(0.5).setDepth(2)));
    number.setText(damage).setPosition(enemy.x, enemy.y).setAlpha(1).setActive(true).setVisible(true);
    scene.tweens.add({
      targets: number,
      y: '-=60',
      alpha: 0,
      duration: 500,
      onComplete: () => numbers.killAndHide(number),
    });
    fire(bullet, 0);
    if ((enemy.hp -= damage) <= 0) enter(enemy, FAR);
  });

  // Tweens go by the wall's clock, and the comparison is of steps.
  scene.tweens.getDelta = () => STEP_MS;
  let time = 0;
  return stepped((drawn) => {
    for (const { x, y, body } of enemies.getChildren()) {
      const scale = -30 / Math.max(Math.sqrt(x * x + y * y), 1);
      body.setVelocity(x * scale, y * scale);
    }
    for (const bullet of bullets.getChildren()) if (bullet.x ** 2 + bullet.y ** 2 > FAR ** 2) fire(bullet, 0);
    scene.game[drawn ? 'step' : 'headlessStep']((time += STEP_MS), STEP_MS);
  });
}
