// A behaviour is logic for one entity, with options of its own.
// Move the pointer over the game: each link follows the one before it.
import { action, behaviour, entity, f32 } from 'stoa-engine/game';
import { game, lerp, rgba, world } from 'stoa-engine/game';
import { canvasToWorld, layer2d, Sprite, Stage } from 'stoa-engine/game/2d';

const pointer = action('pointer', { pointer: true });

const Roam = behaviour('Roam', {
  options: { pace: f32(1) },
  // The state is the behaviour's own to change.
  state: { heed: f32 },
  onStep({ entity: head, options, state, dt }) {
    state.heed = pointer.moved ? 2 : state.heed - dt;
    const t = world.time * options.pace;
    const wander = { x: 300 * Math.sin(t), y: 170 * Math.sin(1.7 * t) };
    const goal = state.heed > 0 ? canvasToWorld(pointer.value) : wander;
    head.x = lerp(head.x, goal.x, 6 * options.pace * dt);
    head.y = lerp(head.y, goal.y, 6 * options.pace * dt);
  },
});

const Follow = behaviour('Follow', {
  options: { leader: entity },
  onStep({ entity: link, options: { leader } }) {
    if (!leader) return;
    link.x = lerp(link.x, leader.x, 0.35);
    link.y = lerp(link.y, leader.y, 0.35);
  },
});

export default game({
  uses: [layer2d],
  onStart() {
    Object.assign(Stage, {
      design_width: 720,
      design_height: 460,
      background: '#06121f',
    });
    for (const pace of [0.8, 1.2, 1.6]) {
      let leader = world.spawn(
        Sprite({ shape: 'glow', width: 110, blend: 'add', tint: '#fff1d6' }),
        Roam({ pace }),
      );
      for (let i = 0; i < 36; i++) {
        const tint = rgba(pace - 0.6, 0.9 - i / 60, 1.7 - pace + i / 50);
        leader = world.spawn(
          Sprite({ shape: 'circle', width: 38 - i, stroke: 3, tint }),
          Follow({ leader }),
        );
      }
    }
  },
});
