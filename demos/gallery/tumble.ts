import type { Game } from '../../web/index';
import type { Demo } from './types';
import { element } from './dom';

/** The part of tumble's generated types that is used here. They exist only after a build. */
interface Tumble {
  sound: Game['sound'];
  commands: { drop(args: { toy: string }): Promise<void>; reset(): Promise<void> };
}

function buttons({ commands, sound }: Tumble): HTMLElement[] {
  const mute = element('button', { type: 'button', textContent: 'Mute', ariaPressed: 'false' });
  mute.addEventListener('click', () => {
    const muted = mute.ariaPressed !== 'true';
    mute.ariaPressed = String(muted);
    sound.setVolume('master', muted ? 0 : 1);
  });
  const button = (label: string, act: () => Promise<void>) =>
    element('button', { type: 'button', textContent: label, onclick: () => void act() });
  return [
    ...['crate', 'ball', 'ragdoll'].map((toy) => button(`+ ${toy}`, () => commands.drop({ toy }))),
    button('Reset', () => commands.reset()),
    mute,
  ];
}

export const tumble: Demo = {
  name: 'tumble',
  title: 'Tumble',
  summary: 'A physics playground. Throw things, knock them down, and drive over the bridge.',
  shows: ['Physics', 'Joints', 'Triggers'],
  hints: {
    keyboard: { Drag: 'throw, or pan', '← →': 'drive', Space: 'hop', E: 'drop', Wheel: 'zoom', R: 'reset' },
    gamepad: { 'Left stick': 'drive', A: 'hop', X: 'drop', Bumpers: 'zoom', Select: 'reset' },
    touch: { Drag: 'throw, or pan', Stick: 'drive', Pinch: 'zoom' },
  },
  controls: (game) => buttons(game as unknown as Tumble),
};
