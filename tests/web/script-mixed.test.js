import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '@jest/globals';
import { root } from '../support/built.js';
import { MODES, useGames } from './support/games.js';
import { buildScript } from './support/scripts.js';

const startGame = useGames();
const ROLL = `system('roll', Motion, { x: update(Motion.x), speed: pending(Motion.speed), gear: read(Motion.gear) },
  ({ x, speed, gear, count, dt, entity }) => {
    for (let i = 0; i < count; i++) {
      x[i] += speed[i] * dt * (gear[i] === Gear.codes.high ? 2 : 1);
      if (x[i] >= 8) Lapped.send(entity(i), { by: 3 }), (x[i] = 0);
    }
  })`;

test.each(MODES)(
  'a system that is moved to C gives the same world, whose saves either game loads: %s',
  async (mode) => {
    const source = readFileSync(join(root, 'tests/games/mixed/game.ts'), 'utf8');
    const text = source
      .replace(/^import[^;]*;/gm, '')
      .replace("external('roll')", ROLL)
      .replace('game({', "$& id: 'mixed',");
    const [mixed, pure] = [
      await startGame('mixed', { mode, checkRestore: 2 }),
      await startGame(await buildScript(text), { mode }),
    ];
    await Promise.all([mixed.step(30), pure.step(30)]);
    expect(
      mixed.inspect
        .systems()
        .map(({ name }) => name)
        .slice(-3),
    ).toEqual(['launch', 'roll', 'brake']);
    expect(mixed.inspect.states().find(({ kind }) => kind === 'Laps').value.count).toBeGreaterThan(30);
    expect(await mixed.inspect.hash()).toBe(await pure.inspect.hash());
    await pure.step(5);
    await mixed.load(await pure.save());
    expect([mixed.tick, await mixed.inspect.hash()]).toEqual([35, await pure.inspect.hash()]);
  },
);
