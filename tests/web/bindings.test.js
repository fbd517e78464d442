import { expect, test } from '@jest/globals';
import { failureOf, MODES, record, useGames } from './support/games.js';

const open = useGames();
const step = (game) => game.step().then(() => game.channels.seen.value);
const saved = (actions) => JSON.stringify({ format: 'stoa-bindings', version: 1, actions });

test.each(MODES)('actions are pressed headless in %s mode', async (mode) => {
  const game = await open('controls', { mode });
  const jumps = record(game, 'Jumped');
  game.input.tap('jump');
  game.input.press('move', { x: -0.5 });
  game.input.press('aim', { x: 0.25, y: 1 });
  expect(await step(game)).toMatchObject({ jumps: 1, jumping: true, x: -0.5, aiming: true, aim_x: 0.25 });
  game.input.release('move');
  expect(await step(game)).toMatchObject({ jumps: 1, jumping: false, x: 0 });
  expect(jumps).toHaveLength(1);
});

test('the names of the controls match their numbers in C', async () => {
  const game = await open('controls');
  expect(
    Object.fromEntries(game.input.actions().map(({ name, kind, bindings }) => [name, [kind, bindings]])),
  ).toMatchObject({
    move: ['vector', { up: ['ArrowUp', 'KeyW', 'PadUp', 'LeftStickUp'], deadZone: 0.2 }],
    jump: ['button', { controls: ['Space', 'PadSouth'] }],
    boost: ['button', { controls: ['PadRightTrigger'] }],
    zoom: ['axis', { down: ['WheelDown', 'PinchIn'], up: ['WheelUp', 'PinchOut'] }],
    second: ['pointer', { controls: ['Finger2'] }],
  });
});

test('bindings are changed, saved and restored, and unbinding a held key releases it', async () => {
  const game = await open('controls');
  game.input.setControl('Space', 1);
  expect((await step(game)).jumping).toBe(true);
  game.input.bind('jump', { controls: ['KeyJ', 'Usage135'] });
  game.input.bind('move', { deadZone: 0.5 });
  expect((await step(game)).jumping).toBe(false);
  const text =
    '{"format":"stoa-bindings","version":1,"actions":{"move":{"deadZone":0.5},"jump":{"controls":["KeyJ","Usage135"]}}}';
  expect(game.input.save()).toBe(text);

  const later = await open('controls');
  later.input.bind('zoom', { up: [] });
  later.input.restore(`\uFEFF${text}\r\n`);
  later.input.setControl('KeyJ', 1);
  later.input.setControl('LeftStickRight', 0.75, 3);
  expect(await step(later)).toMatchObject({ jumping: true, x: 0.5 });
  expect(later.input.save()).toBe(text);
  expect(later.input.restore(saved({ fly: {} }), { skipUnknown: true })).toEqual(['fly']);
  game.input.reset();
  expect([game.input.save(), later.input.save()]).toEqual([saved({}), saved({})]);
});

test('wrong saved bindings are refused whole, with the cause', async () => {
  const game = await open('controls');
  const move = { left: ['KeyQ'] };
  for (const [text, cause] of [
    ['{"format"', 'not JSON'],
    [null, '"format"'],
    ['{"format":"stoa-bindings","version":2}', 'version 2'],
    [saved([]), 'actions must be an object'],
    [saved({ move, fly: {} }), 'no action named "fly"'],
    [saved({ move, jump: { left: [] } }), 'jump has no field named "left"'],
    [saved({ move, jump: { controls: ['w'] } }), 'did you mean "KeyW"'],
    [saved({ move, jump: { controls: ['constructor'] } }), 'names no control'],
    [saved({ move, jump: { controls: Array(9).fill('KeyA') } }), 'up to 8'],
    [saved({ move, jump: { deadZone: 1 } }), 'jump.deadZone'],
  ]) {
    const error = await failureOf(() => game.input.restore(text));
    expect(error).toMatchObject({ code: 'BAD_BINDINGS', message: expect.stringContaining(cause) });
    expect(game.input.save()).toBe(saved({}));
  }
  expect((await failureOf(() => game.input.press('fly'))).code).toBe('UNKNOWN_NAME');
  expect((await failureOf(() => game.input.press('move', { x: 2 }))).code).toBe('BAD_ARGUMENT');
});

test('a wait for a control hides it from the game, and ends with the game', async () => {
  const game = await open('controls');
  const next = game.input.nextControl();
  game.input.setControl('LeftStickUp', 0.3);
  game.input.setControl('Space', 1);
  expect(await next).toBe('Space');
  expect((await step(game)).jumps).toBe(0);
  const stop = new AbortController();
  const aborted = game.input.nextControl({ signal: stop.signal });
  stop.abort();
  const last = game.input.nextControl();
  await game.destroy();
  expect([await aborted, await last]).toEqual([null, null]);
  expect((await failureOf(() => game.input.save())).code).toBe('DESTROYED');
});
