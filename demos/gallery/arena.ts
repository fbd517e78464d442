import type { Demo } from './types';

export const arena: Demo = {
  name: 'arena',
  title: 'Arena',
  summary: 'Outlast a crowd of thousands, and grow stronger with every level.',
  shows: ['Crowds', 'Coroutines', 'HTML HUD'],
  hints: {
    keyboard: { 'WASD or arrows': 'move', Space: 'dash', 'Enter or 1 2 3': 'take a card', Esc: 'pause' },
    gamepad: { 'Left stick': 'move', 'X or RB': 'dash', A: 'take a card', Start: 'pause' },
    touch: { Stick: 'move', Button: 'dash' },
  },
};
