// The levels, and the way from one to the next.
import { on, world } from 'stoa-engine/game';
import { Camera } from 'stoa-engine/game/2d';
import { changeScene, Lighting, renderTarget, Transition } from 'stoa-engine/game/render';
import { level, Level } from 'stoa-engine/game/tiles';
import { sounds } from './assets';
import { Hero } from './hero';
import { GLOWING, Left, Run } from './run';

/** A level is drawn at the size of its pixels, and then enlarged. So its lights cost little on any screen. */
export const [WIDTH, HEIGHT] = [352, 198];
export const picture = renderTarget('picture', WIDTH, HEIGHT);

function onMount(): void {
  const { width, height, background } = world.first(Level, world.scene)!.get(Level);
  const follow = { target: world.first(Hero, world.scene), lag: 0.14, look_ahead: 0.22, slack_y: 14 };
  world.spawn(
    Camera({ ...follow, bounds: { width, height }, background, texture: picture, pixel_perfect: true }),
    Lighting({ ambient: '#8484b8', z: GLOWING, depth: 18 }),
    { name: 'eye' },
  );
  Run.hint = '';
}

export const LEVELS = [
  { title: 'The Mouth', scene: level('mouth', 'mouth.tmx', { onMount }) },
  { title: 'The Shaft', scene: level('shaft', 'shaft.tmx', { onMount }) },
  { title: 'The Furnace', scene: level('furnace', 'furnace.tmx', { onMount }) },
];

export function enter(index: number): void {
  Run.level = index;
  Run.gems = Run.kept;
  changeScene(LEVELS[index].scene);
}

on(Left, () => {
  if (Transition.stage === 'covering' || Run.mode !== 'playing') return;
  sounds.door.play();
  Run.kept = Run.gems;
  if (Run.level + 1 < LEVELS.length) enter(Run.level + 1);
  else Run.mode = 'won';
});
