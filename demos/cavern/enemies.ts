// Crawlers pace their ledges, and bats come after her. She can jump on either.
import { bool, component, f32, on, prefab, task, world, type Entity } from 'stoa-engine/game';
import { distance, Sprite } from 'stoa-engine/game/2d';
import { castBox, followFlow, Mover, MoverEnter, Solid } from 'stoa-engine/game/tiles';
import { clips, FRAMES, sounds, sprites } from './assets';
import { bounce, Hero, hurt } from './hero';
import { burst, ROCK, THING } from './run';

const Enemy = component('Enemy');
const body = (width: number, height: number, offset_y: number) => [
  Enemy,
  Mover({ width, height, offset_y, senses: 0, push_speed: 0 }),
  Solid({ width, height, offset_y, trigger: true, layers: THING }),
];

const Crawler = prefab('Crawler', {
  columns: { speed: f32(28) },
  has: [Sprite({ texture: sprites, pivot_y: 0 }), ...body(12, 8, 4), Mover({ gravity: 900 })],
  onMount: (_, crawler) => clips.crawl.play(crawler),
});

const Bat = prefab('Bat', {
  columns: { awake: bool, speed: f32(42), sight: f32(84) },
  has: [Sprite({ texture: sprites, frame: FRAMES.roosting }), ...body(9, 6, 0)],
});

on(Enemy, MoverEnter, ({ mover: hero }, { entity: enemy }) => {
  if (!hero) return;
  if (hero.y < enemy.y + (enemy.has(Bat) ? -1 : 2) || hero.get(Mover.grounded)) return hurt(hero);
  burst(enemy, '#ff5c8a', 18, 110);
  sounds.stomp.play();
  enemy.destroy();
  bounce(hero);
});

function crawl(crawler: Entity): void {
  const [self, mover] = [crawler.get(Crawler), crawler.get(Mover)];
  const ahead = { x: crawler.x + 7 * Math.sign(self.speed), y: crawler.y + 9 };
  const floor = castBox(ahead, { x: ahead.x, y: crawler.y - 16 }, undefined, { layers: ROCK, scene: crawler.scene });
  if (mover.wall || (mover.grounded && !floor)) self.speed *= -1;
  mover.velocity_x = self.speed;
  crawler.set(Sprite.flip_x, self.speed < 0);
}

function hunt(bat: Entity, hero: Entity): void {
  const [self, mover, head] = [bat.get(Bat), bat.get(Mover), { x: hero.x, y: hero.y + 8 }];
  if (!self.awake && distance(bat, hero) < self.sight && !castBox(bat, head, undefined, { scene: bat.scene })) {
    self.awake = true;
    clips.flap.play(bat);
  }
  if (!self.awake) return;
  const way = { count: 1, x: [bat.x], y: [bat.y], directionX: new Float32Array(1), directionY: new Float32Array(1) };
  // It gives up on her once she is far, so it does not wait at her lantern.
  if (distance(bat, hero) < 1.6 * self.sight) followFlow(world.find('Rock', bat.scene)!, head, way, { diagonal: true });
  mover.velocity_x += (way.directionX[0] * self.speed - mover.velocity_x) * 0.06;
  mover.velocity_y += (way.directionY[0] * self.speed + 40 * Math.sin(world.time * 5) - mover.velocity_y) * 0.06;
}

export const prowl = task(
  'prowl',
  () => {
    const hero = world.first(Hero);
    if (!hero || hero.scene.paused) return;
    for (const crawler of world.all(Crawler)) crawl(crawler);
    for (const bat of world.all(Bat)) hunt(bat, hero);
  },
  { before: ['stoa_move'] },
);
