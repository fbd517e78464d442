// A sequence is a script that waits. Saves and rewinds keep its place.
// Try more sparks, or a shorter wait between rockets.
import { color, f32, game, prefab, sequence } from 'stoa-engine/game';
import { task, world, type Color, type Point } from 'stoa-engine/game';
import { layer2d, Sprite, Stage, Transform } from 'stoa-engine/game/2d';

const Spark = prefab('Spark', {
  columns: { vx: f32, vy: f32 },
  has: [Sprite({ shape: 'glow', blend: 'add' })],
});

function spray({ x, y }: Point, tint: Color, sparks: number, speed: number) {
  for (let i = 0; i < sparks; i++) {
    const [angle, push] = [
      world.random(0, 2 * Math.PI),
      speed * Math.sqrt(world.random()),
    ];
    const velocity = { vx: push * Math.cos(angle), vy: push * Math.sin(angle) };
    world.spawn(
      Spark(velocity),
      Transform({ x, y }),
      Sprite({ tint, width: 14 + speed / 12 }),
    );
  }
}

// `my` has the fields that last across its waits.
const firework = sequence('firework', { x: f32, y: f32(-260), tint: color }, (steps) =>
  steps
    .repeat(40, (steps) =>
      steps
        .do(({ my }) => (my.y += world.random(4, 15)))
        .do(({ my }) => spray(my, '#ffb454', 1, 20))
        .wait(),
    )
    .wait(0.15)
    .do(({ my }) => spray(my, my.tint, 120, 260))
    .wait(0.3)
    .do(({ my }) => spray(my, '#fff1d6', 30, 90)),
);

function launch() {
  const tint = world.pick(['#ff5d73', '#5ad1ff', '#6fe3b0', '#b59bff'] as const);
  firework.start(null, { x: world.random(-280, 280), tint });
}

const show = sequence('show', {}, (steps) =>
  steps.repeat(Infinity, (steps) => steps.do(launch).wait(0.6)),
);

const fall = task('fall', () => {
  for (const spark of world.all(Spark)) {
    const velocity = spark.get(Spark);
    spark.x += (velocity.vx *= 0.97) * world.dt;
    spark.y += (velocity.vy = 0.97 * velocity.vy - 1.5) * world.dt;
    if ((spark.get(Sprite).width -= 0.35) < 1) spark.destroy();
  }
});

export default game({
  uses: [layer2d],
  systems: [fall],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 520,
      background: '#05060f',
    });
    show.start();
  },
});
