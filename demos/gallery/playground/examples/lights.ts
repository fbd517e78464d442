// A lamp follows the pointer among pillars, which cast soft shadows. Click to leave a lamp there.
import { action, game, task, world } from 'stoa-engine/game';
import { canvasToWorld, layer2d, Sprite, Stage, Transform } from 'stoa-engine/game/2d';
import { Bloom, Light, Lighting, Occluder } from 'stoa-engine/game/render';

const aim = action('aim', { pointer: true, controls: ['PointerPrimary'] });
const TINTS = ['#f55', '#5f8', '#59f', '#f5d'] as const;

// What is above Lighting.z is not lit, and so seems to shine.
const lamp = (tint: `#${string}`, name?: string) =>
  world.spawn(
    Light({ tint, radius: 380 }),
    Sprite({ shape: 'circle', width: 14, tint, z: 2 }),
    { name },
  );

const carry = task('carry', () => {
  const torch = world.find('torch');
  if (!torch) return;
  if (aim.value.x || aim.value.y) Object.assign(torch, canvasToWorld(aim.value));
  if (aim.pressed)
    Object.assign(lamp(TINTS[world.tick % TINTS.length]), { x: torch.x, y: torch.y });
});

export default game({
  uses: [layer2d],
  systems: [carry],
  onStart() {
    Object.assign(Stage, { design_width: 800, design_height: 500 });
    world.spawn(Lighting({ ambient: '#1a1c30', z: 1 }), Bloom({ strength: 0.5 }));
    world.spawn(Sprite({ width: 4000, height: 4000, tint: '#aaa', z: -1 }));
    for (let i = 0; i < 14; i++) {
      const [angle, away] = [(i / 7) * Math.PI, i % 2 ? 110 : 200];
      const place = Transform({
        x: away * Math.cos(angle),
        y: away * Math.sin(angle),
        rotation: angle,
      });
      world.spawn(
        Sprite({ shape: i % 2 ? 'circle' : 'box', tint: '#dde' }),
        Occluder,
        place,
      );
    }
    lamp('#fc8', 'torch');
  },
});
