import type { Demo } from './demos';

export const hello: Demo = {
  name: 'hello',
  title: 'Hello',
  summary: 'A whole game in under sixty lines of C.',
  hints: [
    { control: 'Arrows', effect: 'steer', keyboard: true },
    { control: 'Stick', effect: 'steer' },
  ],
};
