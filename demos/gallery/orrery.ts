import type { Demo } from './types';
import { element } from './dom';

export const orrery: Demo = {
  name: 'orrery',
  title: 'Orrery',
  summary: 'Suns, planets, moons and rings, each a child of what it circles.',
  shows: ['Hierarchy', 'Cameras', 'Picking'],
  hints: {
    keyboard: { Click: 'follow a world', Esc: 'stop following', 'Drag or arrows': 'pan', 'Wheel or Q E': 'zoom' },
    gamepad: { 'Left stick': 'pan', Triggers: 'zoom' },
    touch: { Tap: 'follow a world', Drag: 'pan, and stop following', Pinch: 'zoom' },
  },
  controls(game) {
    const output = element('output');
    game.channels.following?.subscribe((name) => (output.value = (name as string) || 'Nothing'));
    return [element('dl', {}, element('dt', {}, 'Following'), element('dd', {}, output))];
  },
};
