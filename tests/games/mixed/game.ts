// One system of this game is in C, between two that are in TypeScript. script-mixed.test.js also runs it with none in C.
import {
  component,
  enumeration,
  event,
  external,
  f32,
  game,
  on,
  prefab,
  state,
  system,
  task,
  u32,
  update,
} from 'stoa-engine/game';

const Gear = enumeration('Gear', ['low', 'high']);
const Motion = component('Motion', { x: f32, speed: f32(64), gear: Gear('high') });
const Cart = prefab('Cart', { has: [Motion] });
const Laps = state('Laps', { count: u32 });
const Lapped = event('Lapped', { by: f32 });

on(Cart, Lapped, ({ by }) => (Laps.count += by));

const launch = task('launch', (world) => world.spawn(Cart, Motion({ gear: world.tick % 2 ? 'low' : undefined })));
const roll = external('roll');
const brake = system('brake', Cart, { speed: update(Motion.speed) }, ({ speed, count }) => {
  for (let i = 0; i < count; i++) speed[i] -= 1;
});

export default game({ stepsPerSecond: 64, systems: [launch, roll, brake] });
