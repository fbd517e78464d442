// A timeline takes columns through keys, each with a time, a value and an easing.
// Try another height, or 'outBounce' on the way down.
import { game, world } from 'stoa-engine/game';
import { layer2d, Sprite, Stage, timeline, track, Transform } from 'stoa-engine/game/2d';

const hop = timeline('hop', {
  repeat: 'loop',
  duration: 1.3,
  tracks: [
    track(Transform.y, [0.15, 0], [0.55, 220, 'outQuad'], [0.95, 0, 'inQuad']),
    track(
      Transform.scale_x,
      [0, 1],
      [0.15, 1.4],
      [0.25, 0.75],
      [0.55, 1],
      [0.95, 0.8],
      [1.02, 1.45],
      [1.3, 1],
    ),
    track(
      Transform.scale_y,
      [0, 1],
      [0.15, 0.6],
      [0.25, 1.35],
      [0.55, 1],
      [0.95, 1.25],
      [1.02, 0.55],
      [1.3, 1],
    ),
    track(
      Sprite.tint,
      [0, '#ff7ba1'],
      [0.55, '#5ad1ff'],
      [0.95, '#ffb454'],
      [1.3, '#ff7ba1'],
    ),
  ],
});

const shrink = timeline('shrink', {
  repeat: 'loop',
  duration: 1.3,
  tracks: [track(Sprite.width, [0.15, 72], [0.55, 20, 'outQuad'], [0.95, 72, 'inQuad'])],
});

export default game({
  uses: [layer2d],
  onStart() {
    Object.assign(Stage, {
      design_width: 800,
      design_height: 460,
      background: '#1b1a40',
    });
    world.spawn(
      Sprite({ width: 4000, height: 2000, pivot_y: 1, tint: '#2c2a63', z: -2 }),
      Transform({ y: -110 }),
    );

    for (let i = 0; i < 9; i++) {
      const spot = world.spawn(Transform({ x: 82 * (i - 4), y: -140 }));
      const shadow = world.spawn(
        Sprite({ shape: 'circle', height: 12, tint: '#0b0d2190', z: -1 }),
        { parent: spot },
      );
      const blob = world.spawn(Sprite({ shape: 'circle', width: 58, pivot_y: 0 }), {
        parent: spot,
      });
      for (const x of [-10, 10]) {
        const eye = Sprite({
          shape: 'circle',
          width: 7,
          height: 12,
          tint: '#1b1a40',
          z: 1,
        });
        world.spawn(eye, Transform({ x, y: 35 }), { parent: blob });
      }
      // Each starts a little further on.
      hop.play(blob, { skip: i / 10 });
      shrink.play(shadow, { skip: i / 10 });
    }
  },
});
