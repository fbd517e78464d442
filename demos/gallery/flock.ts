import type { Demo } from './types';

export const flock: Demo = {
  name: 'flock',
  title: 'Flock',
  summary: 'Fifty thousand starlings, each following its neighbours, and a hawk that is yours.',
  shows: ['3D', 'glTF', 'Parallel systems'],
  hints: {
    keyboard: { 'Arrows or drag': 'steer the hawk', Space: 'give chase' },
    gamepad: { 'Left stick': 'steer the hawk', A: 'give chase' },
    touch: { Stick: 'steer the hawk', Button: 'give chase' },
  },
};
