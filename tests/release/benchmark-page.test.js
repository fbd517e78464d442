// The benchmark page of the built site. Its other cases take minutes where WebGL is drawn in software.
import { expect, test } from '@jest/globals';
import { useBrowser } from '../browser/support/browser.js';

const browser = useBrowser();

test('the page runs a case, and gives figures with the name of the device', async () => {
  const page = await browser.open({ path: '/site/?benchmark=still_1m' });
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText('Done.').waitFor({ timeout: 100_000 });
  const figures = await page.locator('#benchmark-figures').textContent();
  expect(figures).toMatch(/Chrome.*\n.*threads, worker mode/);
  expect(figures.match(/^\| still_1m +\| \w+ +(\| [\d.]+ +){4}\|$/gm)).toHaveLength(2);
  expect(page.errors).toEqual([]);
});
