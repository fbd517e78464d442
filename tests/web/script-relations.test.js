// Relations, change queries, batch calls and the game's own checkpoints, from TypeScript.
import { expect, test } from '@jest/globals';
import { useGames } from './support/games.js';
import { scriptStarter } from './support/scripts.js';

const startScript = scriptStarter(useGames());

const FLEET = {
  declarations: `
    const Log = state('Log', { text: string });
    const Place = component('Place', { x: f32 });
    const Burning = component('Burning', { heat: u8 });
    const Chases = relation('Chases', { speed: f32(1) }, { exclusive: true });
    const Aboard = relation('Aboard', {}, { destroySources: true });
    const chase = system('chase', query({ all: [Chases] }), { x: update(Place.x), goal: target(Place.x) }, ({ x, goal }) => {
      x.forEach((_, i) => (x[i] = (x[i] + goal[i]) / 2));
    });
    const notice = system('notice', Burning, { heat: read(Burning.heat) }, ({ heat, change }) => {
      Log.text += \`\${change === added ? '+' : change === removed ? '-' : '='}\${heat.join()} \`;
    }, { changes: [added, changed, removed] });
    const HerChasers = query({ all: [Chases], target: () => world.find('ann') });
    const names = (entities) => entities.map(({ name }) => name);
    const cast = () => ['ann', 'bob', 'cat', 'dan'].map((name) => world.find(name));`,
  options: `systems: [chase, notice], onRestore: () => (Log.text += 'back '),
    onStart: () => ['ann', 'bob', 'cat', 'dan'].forEach((name, i) => world.spawn(Place({ x: 8 * i }), { name }))`,
  calls: {
    take: 'const { text } = Log; Log.text = ""; return text.trim()',
    relate: `const [ann, bob, cat, dan] = cast();
      relate(bob, Chases, dan); relate(bob, Chases({ speed: 3 }), ann); relate(cat, Chases, dan); relate(dan, Aboard, ann);
      return [names(sourcesOf(dan, Chases)), names(targetsOf(bob, Chases)), targetOf(ann, Chases), pairOf(bob, Chases, ann).get(Chases).speed]`,
    look: 'return [cast().map((e) => e.get(Place).x), names(world.all(HerChasers))]',
    sink: `const [ann, bob, cat, dan] = cast(); unrelate(cat, Chases, dan); const left = cat.has(Chases); ann.destroy();
      return [left, dan.alive, bob.alive, targetOf(bob, Chases)]`,
    light: 'return addMany(cast().slice(0, 3), Burning({ heat: 1 }))',
    fan: 'return [setMany(cast().slice(0, 2), [Burning.heat, [1, 5]]), removeMany([world.find("cat").id], Burning)]',
    mark: 'takeCheckpoint(1)',
    clear: 'return [setMany(Place, Place({ x: 1 })), destroyMany(Burning)]',
    back: 'restoreCheckpoint(1)',
  },
};

test('relations are made, followed both ways, queried and cleaned up', async () => {
  const { game, call } = await startScript(FLEET, { checkRestore: 2 });
  expect(await call.relate()).toEqual([['cat'], ['ann'], null, 3]);
  await game.step(2);
  expect(await call.look()).toEqual([[0, 2, 22, 24], ['bob']]);
  expect(await call.sink()).toEqual([false, false, true, null]);
});

test('a system takes only what batch calls changed, and the game goes back to its own checkpoint', async () => {
  const { game, call } = await startScript(FLEET);
  expect(await call.light()).toBe(3);
  await game.step(2);
  expect(await call.take()).toBe('+1,1,1');
  expect(await call.fan()).toEqual([2, 1]);
  await game.step(2);
  expect((await call.take()).split(' ').sort()).toEqual(['-1', '=5']);
  await call.mark();
  expect([await call.clear(), game.inspect.count('Place')]).toEqual([[4, 2], 2]);
  await call.back();
  expect([await call.take(), game.inspect.count('Place')]).toEqual(['back', 4]);
});
