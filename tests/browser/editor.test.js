// The Edit tab, used as a person uses it.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';
import { openPanel } from './support/panel.js';

const browser = useBrowser();

test('the outline and the properties edit the scene, undo takes it back, and stop returns from play', async () => {
  const page = await openPanel(browser, 'yard', { viewport: { width: 1100, height: 900 } });
  const row = (name) => page.getByRole('treeitem', { name: new RegExp(`^${name} [A-Z]`) });
  const field = (name) => page.getByLabel(name, { exact: true });
  const button = (name) => page.getByRole('button', { name, exact: true });
  const keys = async (...each) => {
    for (const key of each) await page.keyboard.press(key);
  };
  const untilValue = (path, column, wanted) =>
    page.waitForFunction(
      ([path, column, wanted]) => {
        const { inspect } = window.game;
        const value = inspect.value(inspect.find(path), column);
        return JSON.stringify(column === 'Tether.to' ? inspect.path(value ?? null) : value) === JSON.stringify(wanted);
      },
      [path, column, wanted],
    );

  await page.getByRole('tab', { name: 'Edit' }).click();
  await field('wind.strength').fill('600');
  await keys('Enter');
  await field('Unsaved changes').waitFor();

  await row('stack').click();
  await keys('ArrowLeft');
  await row('lid').waitFor({ state: 'detached' });
  await keys('ArrowDown', 'F2');
  await field('New name').fill('wagon');
  await keys('Enter');
  await untilValue('post', 'Tether.to', 'wagon/light');

  await keys('Shift+ArrowDown');
  await page.getByText('what they have in common').waitFor();
  expect([await field('Transform.y').inputValue(), await field('Transform.scale_x').inputValue()]).toEqual(['', '1']);
  expect(await field('Cart.wheels').count()).toBe(0);
  await field('Transform.y').fill('25');
  await keys('Enter');
  await untilValue('post', 'Transform.y', 25);
  await untilValue('wagon', 'Transform.y', 25);
  await button('Reset Transform.y').click();
  await untilValue('wagon', 'Transform.y', 0);
  await keys('Control+z');
  await untilValue('wagon', 'Transform.y', 25);

  await row('post').click();
  await field('Sprite.source.x').fill('3');
  await keys('Enter');
  await button('Reset Sprite.source').waitFor();
  await row('wagon').click({ modifiers: ['ControlOrMeta'] });
  await page.getByText('what they have in common').waitFor();
  await field('Sprite.source.y').fill('4');
  await keys('Enter');
  await untilValue('wagon', 'Sprite.source', { x: 0, y: 4, width: 0, height: 0 });
  await untilValue('post', 'Sprite.source', { x: 3, y: 4, width: 0, height: 0 });

  await row('post').click();
  await row('post').dragTo(row('wagon'));
  await untilValue('wagon/post', 'Transform.x', 90);
  await button('Tether.to').click();
  await page.keyboard.type('lid');
  await keys('Enter');
  await untilValue('wagon/post', 'Tether.to', 'stack/lid');
  await field('Add a behaviour').selectOption('Spin');
  await field('Spin.speed').fill('fast');
  await keys('Enter');
  await page.getByRole('alert').waitFor();
  await keys('Escape');

  await row('post').click();
  await keys('Alt+ArrowLeft');
  await untilValue('post', 'Transform.x', 150);
  await keys('Control+d');
  await untilValue('post 2', 'Tether.to', 'stack/lid');
  await keys('Delete');
  await row('post 2').waitFor({ state: 'detached' });

  await button('Play').click();
  await page.waitForFunction(() => window.game.inspect.count('Wheel') > 3);
  await button('Stop').click();
  await button('Play').waitFor();
  await untilValue('post', 'Transform.x', 150);
  expect(await page.evaluate(() => [window.game.paused, window.game.inspect.count('Wheel')])).toEqual([true, 2]);

  while ((await button('Undo').count()) === 0) await keys('Control+z');
  await field('Unsaved changes').waitFor({ state: 'detached' });
  await untilValue('post', 'Tether.to', 'cart/light');
});
