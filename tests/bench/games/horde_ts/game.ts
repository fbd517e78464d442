// ../horde/game.c, in TypeScript.
import { f32, game, i32, image, on, prefab, read, system, task, update, world, type Entity } from 'stoa-engine/game';
import { Animator, clip, eachOverlap, Grid, layer2d, Spatial, Sprite, Stage, Text } from 'stoa-engine/game/2d';
import { timeline, TimelineFinished, track, Transform } from 'stoa-engine/game/2d';

const [ENEMIES, BULLETS, NEAR, FAR, RADIUS] = [20_000, 2000, 330, 1330, 5];
const [enemies, bullets] = [{ layers: 1 }, { layers: 2 }];

const sheet = image('sheet', 'horde.png', { columns: 5 });
const walk = clip('walk', { first: 0, count: 4, fps: 8, repeat: 'loop' });
const rise = timeline('rise', {
  tracks: [track(Text.offset_y, [0, 0], [0.5, 60]), track(Text.tint, [0, '#fff'], [0.5, '#fff0'])],
});

const Enemy = prefab('Enemy', {
  columns: { hp: i32(30) },
  has: [Sprite({ texture: sheet }), Animator, Spatial({ radius: RADIUS })],
});
const Bullet = prefab('Bullet', {
  columns: { vx: f32, vy: f32 },
  has: [Sprite({ texture: sheet, frame: 4, z: 1 }), Spatial({ radius: 2, ...bullets })],
});
const Damage = prefab('Damage', { has: [Text({ size: 40, z: 2 }), Animator] });
on(Damage, TimelineFinished, (_, { entity }) => entity.destroy());

const between = (low: number, high: number) => low + Math.random() * (high - low);

function enter(distance: number) {
  const angle = between(0, 2 * Math.PI);
  const enemy = world.spawn(Enemy, Transform({ x: Math.cos(angle) * distance, y: Math.sin(angle) * distance }));
  walk.play(enemy, { skip: between(0, 0.5) });
}

function fire(distance: number) {
  const angle = between(0, 2 * Math.PI);
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  world.spawn(Bullet({ vx: x * 300, vy: y * 300 }), Transform({ x: x * distance, y: y * distance }));
}

const place = { x: update(Transform.x), y: update(Transform.y) };

const chase = system('chase', Enemy, place, ({ x, y, count, dt }) => {
  for (let i = 0; i < count; i++) {
    const share = (30 * dt) / Math.max(Math.sqrt(x[i] * x[i] + y[i] * y[i]), 1);
    x[i] -= x[i] * share;
    y[i] -= y[i] * share;
  }
});

const flight = { ...place, vx: read(Bullet.vx), vy: read(Bullet.vy) };
const fly = system('fly', Bullet, flight, ({ x, y, vx, vy, entity, count, dt }) => {
  for (let i = 0; i < count; i++) {
    x[i] += vx[i] * dt;
    y[i] += vy[i] * dt;
    if (x[i] * x[i] + y[i] * y[i] <= FAR * FAR) continue;
    entity(i).destroy();
    fire(0);
  }
});

function jostle(a: Entity, b: Entity) {
  const [dx, dy] = [a.x - b.x, a.y - b.y];
  const distance = Math.max(Math.sqrt(dx * dx + dy * dy), 0.01);
  const share = Math.max(2 * RADIUS - distance, 0) / distance / 2;
  a.x += dx * share;
  a.y += dy * share;
  b.x -= dx * share;
  b.y -= dy * share;
}

function hit(bullet: Entity, enemy: Entity) {
  const damage = Math.floor(between(8, 17));
  rise.play(world.spawn(Damage, Transform({ x: enemy.x, y: enemy.y }), Text({ text: String(damage) })));
  bullet.destroy();
  fire(0);
  if ((enemy.get(Enemy).hp -= damage) > 0) return;
  enemy.destroy();
  enter(FAR);
}

const collide = task('collide', () => {
  eachOverlap(enemies, enemies, jostle);
  eachOverlap(bullets, enemies, hit);
});

export default game({
  uses: [layer2d],
  maxSteps: 1,
  systems: [chase, fly, collide],
  onStart() {
    Object.assign(Stage, { design_width: 2880, design_height: 2880, background: '#000' });
    Grid.cell_size = 12;
    for (let i = 0; i < ENEMIES; i++) enter(between(NEAR, FAR));
    for (let i = 0; i < BULLETS; i++) fire(between(0, NEAR));
  },
});
