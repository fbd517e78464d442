import type { Demo } from './types';

export const cavern: Demo = {
  name: 'cavern',
  title: 'Cavern',
  summary: 'A platformer in TypeScript. Run, climb and ride through three caves, each a Tiled map.',
  shows: ['Levels', 'Movers', 'Lights'],
  hints: {
    keyboard: { 'Arrows or WASD': 'run and climb', Space: 'jump', Esc: 'pause' },
    gamepad: { 'Left stick': 'run and climb', A: 'jump', Start: 'pause' },
    touch: { Stick: 'run and climb', Button: 'jump' },
  },
};
