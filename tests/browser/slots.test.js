/* global game */
// Slots in IndexedDB. tests/web/slots.test.js has the rules that do not depend on the storage.
import { expect, test } from '@jest/globals';
import { useBrowser } from './support/browser.js';

const browser = useBrowser({ reuse: true });

const open = (page, name) =>
  page.evaluate(async (name) => {
    const { start } = await import('/stoa.js');
    window.game = await start(`/games/${name}/game.js`, { paused: true });
  }, name);

const codeOfSave = (page) => page.evaluate(() => game.slots.save('one').catch(({ code }) => code));

test("slots and settings outlast a reload, are each game's own, and survive a write that has no room", async () => {
  const page = await browser.open();
  await open(page, 'keeper');
  await page.evaluate(async () => {
    await game.step(12);
    await Promise.all([game.slots.save('one'), game.settings.set('motto', 'onward')]);
  });
  await page.reload();
  await open(page, 'hello');
  expect(await page.evaluate(() => Promise.all([game.slots.list(), game.settings.all()]))).toEqual([[], {}]);
  await open(page, 'keeper');
  expect(await page.evaluate(() => game.channels.purse.value.motto)).toBe('onward');

  // The transaction fails after the bytes were put, as it does at a full quota.
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...args) {
      if (this.name !== 'slots') return put.apply(this, args);
      IDBObjectStore.prototype.put = put;
      Object.defineProperty(this.transaction, 'error', { value: new DOMException('', 'QuotaExceededError') });
      this.transaction.abort();
      return {};
    };
  });
  expect(await codeOfSave(page)).toBe('STORAGE_FULL');
  expect(await page.evaluate(() => game.slots.load('one').then(() => game.tick))).toBe(12);
});

test('a game starts in a window with no storage, and a save there is an error', async () => {
  const page = await browser.open();
  await page.evaluate(() => {
    indexedDB.open = () => {
      throw new DOMException('The operation is insecure.', 'SecurityError');
    };
  });
  await open(page, 'keeper');
  expect(await codeOfSave(page)).toBe('STORAGE_FAILED');
});
