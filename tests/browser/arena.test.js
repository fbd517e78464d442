/* global game, pad */
// Arena on a plain page, as its embed snippet gives it. It is held still and stepped, but all input is real.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';

const browser = useBrowser();

async function embed(page, settings) {
  await page.evaluate(async (settings) => {
    await import('/stoa.js');
    const element = document.createElement('stoa-game');
    Object.assign(element, { src: '/games/arena/game.js', paused: true, ...settings });
    element.style.cssText = 'position: fixed; inset: 0; height: 100%';
    document.body.replaceChildren(element);
    window.game = await element.ready;
    // No test here reads a pixel, and bloom is slow in software.
    game.setResolution(0.25);
  }, settings);
}

function play(page) {
  const step = (count = 1) => page.evaluate((count) => game.step(count), count);
  const read = (column) =>
    page.evaluate((column) => game.inspect.value(game.inspect.query('Pilot')[0], column), column);
  const mode = () => page.evaluate(() => game.channels.mode.value);
  return {
    step,
    read,
    mode,
    text: (selector) => page.locator(selector).textContent(),
    button: (name) => page.getByRole('button', { name, exact: true }),
    reach: (wanted) => page.locator(`.screen[data-mode=${wanted}]`).waitFor(),
    async press(key) {
      await page.keyboard.press(key);
      await step();
    },
    /** Walks to and fro over the gems until a menu opens. */
    async fight() {
      for (let turn = 0; turn < 200 && (await mode()) === 'playing'; turn++) {
        const key = ['KeyD', 'KeyW', 'KeyA', 'KeyS'][turn % 4];
        await page.keyboard.down(key);
        await step(50);
        await page.keyboard.up(key);
      }
    },
    /** Stands in the crowd with one point of health, and takes any card that is offered. Gives the score. */
    die: () =>
      page.evaluate(async () => {
        const { mode } = game.channels;
        let score;
        game.on('GameOver', (run) => (score = run.score.toLocaleString('en')));
        for (let turn = 0; turn < 200 && mode.value !== 'over'; turn++) {
          if (mode.value === 'choosing') await game.commands.choose({ item: 0 });
          await game.inspect.set(game.inspect.query('Pilot')[0], 'Health.hp', 1);
          await game.step(120);
        }
        return score;
      }),
  };
}

test('Continue takes up the last run after a reload, until that run ends', async () => {
  const page = await browser.open();
  const { step, read, button, reach, press, die } = play(page);
  await embed(page, {});
  await button('Play').click();
  await page.keyboard.down('KeyD');
  await step(90);
  await page.keyboard.up('KeyD');
  await press('Escape');
  await reach('paused');
  const x = await read('Transform.x');
  await page.evaluate(() => game.slots.list());

  await page.reload();
  await embed(page, {});
  await button('Continue').click();
  await reach('paused');
  expect(await read('Transform.x')).toBe(x);
  await button('Resume').click();
  await die();
  await button('Title').click();
  await reach('title');
  expect(await page.evaluate(() => game.slots.list())).toEqual([]);
  await button('Continue').waitFor({ state: 'detached' });
});

test('a run by mouse and keys, whose best score and mute outlast a reload', async () => {
  const page = await browser.open();
  const { step, read, mode, text, button, reach, press, fight, die } = play(page);
  await page.evaluate(() => localStorage.setItem('stoa-arena-best', '{"junk": 1e999}'));
  await embed(page, { record: true });
  expect(await page.locator('.best').count()).toBe(0);

  // A banner lasts for real seconds, so this holds it. The end of its underline's animation must not remove it.
  await page.locator('.flashes').evaluate((layer) => {
    game.on('WaveBegan', () => {
      for (const each of layer.getAnimations({ subtree: true })) each[each.effect.pseudoElement ? 'finish' : 'pause']();
    });
  });
  await button('Play').click();
  await reach('playing');
  await page.keyboard.down('KeyD');
  await step(70);
  await page.keyboard.up('KeyD');
  expect(await read('Transform.x')).toBeGreaterThan(100);
  expect([await text('.time'), await text('.points')]).toEqual(['0:01Wave 1', '100 / 100']);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await page.locator('.banner small').allTextContents()).toEqual(['Wave 1']);

  // Neither a key nor a button that is down as the cards appear picks one.
  await page.keyboard.down('Enter');
  await page.mouse.move(240, 180);
  await page.mouse.down();
  await fight();
  await page.keyboard.down('Enter');
  await page.mouse.up();
  await step(30);
  await page.keyboard.up('Enter');
  expect(await mode()).toBe('choosing');
  const cards = await page.evaluate(() => game.channels.cards.value);
  expect(await page.locator('.card > b').allTextContents()).toEqual(cards.map(({ title }) => title));
  await page.locator('.card').first().hover();
  await page.locator('.card:first-child[aria-current=true]').waitFor();
  await press('ArrowRight');
  expect(await text('.card[aria-current=true] > b')).toBe(cards[1].title);
  await press('Enter');
  expect([await text('.level b'), await text(`.owned .${cards[1].upgrade}`)]).toEqual(['2', String(cards[1].rank)]);

  await press('Escape');
  expect(await text('h2')).toBe('Paused');
  await press('KeyM');
  await page.locator('.mute[aria-pressed=true]').waitFor();
  await button('Resume').click();
  await reach('playing');
  await page.locator('canvas').blur();
  await button('Resume').click();
  await reach('playing');

  const score = await die();
  expect(await text('.total')).toBe(`${score}New best`);
  await step(30);
  await press('Space');
  expect([await mode(), await text('.score b'), await text('.level b')]).toEqual(['playing', '0', '1']);

  // Watching it leaves the viewer's own storage alone.
  const afterWatching = await page.evaluate(async () => {
    const own = { ...localStorage };
    localStorage.clear();
    window.game = await document.querySelector('stoa-game').restart({ replay: await game.recording.save() });
    await game.step(game.replay.lastTick);
    await game.replay.finished;
    const stored = { ...localStorage };
    Object.assign(localStorage, own);
    return stored;
  });
  expect(afterWatching).toEqual({});

  await page.reload();
  await embed(page);
  expect(await text('.best b')).toBe(score);
  expect(await page.evaluate(() => game.sound.getVolume('master'))).toBe(0);
  expect(page.errors).toEqual([]);
});

test('the panel picks through a menu, and rewinds the HUD and the menus with the picture', async () => {
  const page = await browser.open({ viewport: { width: 640, height: 700 } });
  const { step, mode, text, button, reach, press } = play(page);
  await embed(page, { inspector: true });
  await page.getByText('1 tick kept').waitFor();
  await page.evaluate(() => (document.querySelector('stoa-game').style.height = '380px'));
  await button('Play').click();
  for (let second = 0; second < 2; second++) await step(61);
  await press('Escape');
  await step();

  const restart = await page.locator('.menu button:not([aria-disabled])').nth(1).boundingBox();
  const middle = [restart.x + restart.width / 2, restart.y + restart.height / 2];
  const player = await page.evaluate(async ([x, y]) => {
    const [pilot] = game.inspect.query('Pilot');
    const place = game.inspect.canvasToWorld(x, y);
    for (const axis of ['x', 'y']) await game.inspect.set(pilot, `Transform.${axis}`, place[axis]);
    return pilot;
  }, middle);
  const hash = () => page.evaluate(() => game.inspect.hash());
  const before = await hash();
  await page.getByRole('button', { name: /^Select in the game/ }).click();
  await page.mouse.click(...middle);
  await page.locator('.overlay-selected').getByText(`#${player}`).waitFor();
  expect([await mode(), await hash()]).toEqual(['paused', before]);

  await page.getByText('5 ticks kept of 125').waitFor();
  const timeline = page.getByRole('slider', { name: 'Timeline' });
  await timeline.press('ArrowLeft');
  await page.mouse.move(middle[0] + 2, middle[1]);
  await page.mouse.click(...middle);
  await page.getByRole('tab', { name: 'Console' }).click();
  await page.locator('[data-first-focus]').fill(`set($0, 'Transform.x', 1)`);
  await page.keyboard.press('Enter');
  await page.getByText("can't be changed while tick 123 is shown").waitFor();
  for (let move = 0; move < 2; move++) await timeline.press('ArrowLeft');
  await reach('playing');
  expect([await text('.time b'), await hash()]).toEqual(['0:01', before]);
  await timeline.press('End');
  await reach('paused');
  expect(await text('.time b')).toBe('0:02');

  await page.getByLabel('History budget').selectOption(String(8 << 20));
  await page.evaluate(async () => {
    await game.inspect.pauseWhen('Pilot Health.hp < 1');
    game.inspect.close();
    await game.inspect.hash();
    await game.inspect.open();
  });
  await page.locator('[data-first-focus]').press('ArrowUp');
  expect(await page.locator('[data-first-focus]').inputValue()).toContain('set($0');
  expect(await page.getByLabel('History budget').inputValue()).toBe(String(8 << 20));
  expect(await page.evaluate(() => game.inspect.breakpoint().armed)).toBe(false);
  expect(page.errors).toEqual([]);
});

test('a phone with no storage plays by touch, and by gamepad', async () => {
  const page = await browser.open({ viewport: { width: 320, height: 480 }, hasTouch: true, isolated: false });
  const { step, read, mode, text, button, reach, die } = play(page);
  await page.evaluate(() => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('Blocked', 'SecurityError');
      },
    });
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { index: 0, connected: true, mapping: 'standard', axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [pad];
  });
  await embed(page);
  const stick = page.getByRole('group', { name: 'Move' });
  expect(await stick.count()).toBe(0);

  await button('Play').tap();
  await stick.waitFor();
  const { x, y, width } = await stick.boundingBox();
  const device = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => device.send('Input.dispatchTouchEvent', { type, touchPoints });
  const thumb = { id: 1, x: x + width / 2, y: y + 5 };
  await touch('touchStart', thumb);
  await step(30);
  expect(await read('Transform.y')).toBeGreaterThan(50);
  const pause = await button('Pause').boundingBox();
  await touch('touchStart', thumb, { id: 2, x: pause.x + 10, y: pause.y + 10 });
  await reach('paused');
  await touch('touchEnd');

  const push = async (index) => {
    for (const value of [1, 0]) {
      await page.evaluate(
        async ([index, value]) => {
          pad.buttons[index] = { pressed: value === 1, value };
          await new Promise(requestAnimationFrame);
          await game.step();
        },
        [index, value],
      );
    }
  };
  const [south, start, right] = [0, 9, 15];
  await push(start);
  expect(await mode()).toBe('playing');
  const score = await die();
  await step(30);
  await push(right);
  await push(south);
  expect([await mode(), await text('.best b')]).toEqual(['title', score]);
  expect(page.errors).toEqual([]);
});
