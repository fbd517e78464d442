// A system moves a crowd. It gets a typed array for each column that it names.
// Try a TWIST of 0, or of -0.02.
import { component, f32, game, read } from 'stoa-engine/game';
import { rgba, system, update, world } from 'stoa-engine/game';
import { layer2d, Sprite, Stage, Transform } from 'stoa-engine/game/2d';

const TWIST = 0.017;

// One declaration gives the columns, their defaults and their types.
const Orbit = component('Orbit', { radius: f32, angle: f32 });

const swirl = system(
  'swirl',
  Orbit,
  {
    radius: read(Orbit.radius),
    angle: update(Orbit.angle),
    x: update(Transform.x),
    y: update(Transform.y),
  },
  ({ radius, angle, x, y, count, dt }) => {
    for (let i = 0; i < count; i++) {
      angle[i] += (40 / (radius[i] + 30)) * dt;
      // Each star goes round an ellipse. The wider it is, the further it is turned.
      const along = radius[i] * Math.cos(angle[i]);
      const across = radius[i] * Math.sin(angle[i]) * 0.62;
      const cos = Math.cos(radius[i] * TWIST);
      const sin = Math.sin(radius[i] * TWIST);
      x[i] = along * cos - across * sin;
      y[i] = (along * sin + across * cos) * 0.8;
    }
  },
);

export default game({
  uses: [layer2d],
  systems: [swirl],
  onStart() {
    Object.assign(Stage, {
      design_width: 680,
      design_height: 480,
      background: '#05060f',
    });
    world.spawn(Sprite({ shape: 'glow', width: 300, tint: '#ffb45470' }));
    for (let i = 0; i < 6000; i++) {
      const far = world.random();
      world.spawn(
        Orbit({ radius: 340 * far, angle: world.random(0, 2 * Math.PI) }),
        Sprite({
          shape: 'glow',
          blend: 'add',
          width: world.random(4, 13),
          tint: rgba(1.1 - far, 0.6, 0.3 + far),
        }),
      );
    }
  },
});
