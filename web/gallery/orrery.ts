import type { Demo } from './demos';
import { element } from './dom';

export const orrery: Demo = {
  name: 'orrery',
  title: 'Orrery',
  summary: 'Suns, planets, moons and rings, each a child of what it circles.',
  hints: [
    { control: 'Pick', effect: 'follow a world' },
    { control: 'Drag', effect: 'pan' },
    { control: 'Wheel or pinch', effect: 'zoom' },
  ],
  controls(game) {
    const output = element('output');
    game.channels.following?.subscribe((name) => (output.value = (name as string) || 'Nothing'));
    return [element('dl', {}, element('dt', {}, 'Following'), element('dd', {}, output))];
  },
};
