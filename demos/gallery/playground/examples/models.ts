// 3D: shapes in the sun. Drag to look around, and click one to toss it.
import { action, f32, game, prefab, read, system, task, update } from 'stoa-engine/game';
import {
  Environment3D,
  layer3d,
  Light3D,
  lookAt3D,
  Model,
  pickModel,
  quat,
  rayAt,
} from 'stoa-engine/game/3d';
import { OrbitControls, orbitControls, Transform3D } from 'stoa-engine/game/3d';

const SHAPES = ['box', 'sphere', 'cylinder', 'cone', 'capsule'] as const;
const TINTS = ['#ef6f6c', '#f6ae2d', '#56b88b', '#5b8def'] as const;

const Toy = prefab('Toy', { columns: { rise: f32 }, has: [Model({ roughness: 0.35 })] });
const tap = action('tap', { pointer: true, controls: ['PointerPrimary'] });

const toss = task('toss', () => {
  const hit = tap.pressed && pickModel(rayAt(tap.origin), { with: Toy });
  if (hit) hit.entity.get(Toy).rise = 9;
});

const fall = system(
  'fall',
  Toy,
  { y: update(Transform3D.y), rise: update(Toy.rise), height: read(Transform3D.scale_y) },
  ({ y, rise, height, count, dt }) => {
    for (let i = 0; i < count; i++) {
      rise[i] -= 20 * dt;
      y[i] += rise[i] * dt;
      if (y[i] > height[i] / 2) continue;
      y[i] = height[i] / 2;
      rise[i] *= -0.5;
    }
  },
);

export default game({
  uses: [layer3d, orbitControls],
  systems: [toss, fall],
  onStart(world) {
    world.spawn(OrbitControls({ y: 0.5, distance: 11, yaw: 0.5, min_pitch: 0.05 }));
    world.spawn(
      Environment3D({
        fog_start: 15,
        fog_end: 60,
        intensity: 0.7,
        tone_mapping: 'neutral',
      }),
    );
    const sun = world.spawn(
      Light3D({ shadows: true, shadow_distance: 25, shadow_pixels: 1024 }),
    );
    lookAt3D(sun, { x: 2, y: -3, z: -1.5 });
    world.spawn(
      Model({ shape: 'plane', tint: '#b9c4b0', roughness: 1 }),
      Transform3D({ scale_x: 200, scale_z: 200 }),
    );
    for (let i = 0; i < 20; i++) {
      const place = {
        x: (i % 5) * 1.8 - 3.6,
        y: 2 + i / 4,
        z: Math.floor(i / 5) * 1.8 - 2.7,
      };
      world.spawn(
        Toy,
        Model({ shape: SHAPES[i % 5], tint: TINTS[i % 4] }),
        Transform3D({ ...place, ...quat.euler(i) }),
      );
    }
  },
});
