// The manual, as the site serves it.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';

const browser = useBrowser();

test('on a phone, the contents are one tap from a page', async () => {
  const page = await browser.open({ path: '/site/?manual=guide/2-input', viewport: { width: 340, height: 620 } });
  await page.getByRole('heading', { name: 'An action' }).waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(340);
  await page.getByRole('link', { name: 'Contents' }).click();
  await page.getByRole('link', { name: 'A pause menu' }).click();
  await page.getByRole('heading', { name: 'A pause menu' }).waitFor();
});

test('the manual is read in either language and searched, and a game of it opens in ?playground', async () => {
  const page = await browser.open({ path: '/site/?manual=guide/1-start', viewport: { width: 1000, height: 600 } });
  await page.waitForFunction(() => document.querySelector('#manual-text img')?.naturalWidth > 0);
  expect(await page.getByText('STOA_GAME').isVisible()).toBe(false);
  await page.getByRole('button', { name: 'C', exact: true }).click();
  expect(await page.getByText('STOA_GAME').isVisible()).toBe(true);

  await page.getByLabel('Search the manual').fill('pause men');
  await page.locator('#manual-results a').first().click();
  await page.getByRole('heading', { name: 'A pause menu' }).waitFor();
  await page.locator('#manual-text').getByRole('link', { name: 'Scenes' }).click();
  await page.waitForFunction(() => Math.abs(document.querySelector('#pausing')?.getBoundingClientRect().top) < 100);
  await page.goBack();
  await page.getByRole('link', { name: 'Open it in the playground' }).click();
  await page.locator('.cm-content').getByText('spin').first().waitFor();
  expect(page.errors).toEqual([]);
});
