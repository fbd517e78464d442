/* global game */
// Uses the panel and the editor on tumble, with real keys and a real pointer.
import assert from 'node:assert/strict';

async function openPanel(visit) {
  await visit.page.setViewport({ width: 1200, height: 900 });
  await visit.open('tumble');
  await visit.click('#inspect');
}

const showTab = (visit, title) => visit.click('[role=tab]', title);

/** Waits until the crate on the see-saw has an x in this range. */
function untilPayloadAt(visit, least, most = least) {
  const isThere = (least, most) => {
    const x = game.inspect.value(game.inspect.find('Payload'), 'Transform.x');
    return x >= least && x <= most;
  };
  return visit.until(isThere, least, most);
}

async function drag({ page: { mouse } }, from, to) {
  await mouse.move(from.x, from.y);
  await mouse.down();
  await mouse.move(to.x, to.y, { steps: 3 });
  await mouse.up();
}

async function checkRewind(visit, seat) {
  const box = await visit.canvasBox();
  const nearSeat = (x, y) => Math.hypot(box.x + x - seat.x, box.y + y - seat.y) < 25;
  const tick = await visit.page.evaluate(() => game.tick);
  const present = await visit.picture();
  const { x, y, width, height } = await (await visit.find('[aria-label=Timeline]')).boundingBox();
  await drag(visit, { x: x + width - 8, y: y + height / 2 }, { x: x + width / 10, y: y + height / 2 });
  await visit.until((tick) => game.inspect.history.shown?.tick < tick / 2, tick);
  await visit.find('span, div, p', 'The past');
  await visit.photograph('rewind');
  const past = await visit.picture();
  // The crate has been moved since. Where it was is clear of the past's frame and label.
  assert.ok(past.count((pixel, x, y) => nearSeat(x, y) && pixel[0] > present.at(x, y)[0] + 50) > 20, 'It is back.');
  await visit.click('.rewind button', 'Present');
  await visit.until(() => game.inspect.history.shown === null);
}

export async function checkPanel(visit) {
  await openPanel(visit);
  await showTab(visit, 'Console');
  await visit.enter('Prompt', '[6 * 7, game.name]');
  await visit.find('[role=tabpanel]', '42');
  await visit.photograph('console');

  await showTab(visit, 'Systems');
  await visit.click('[aria-label=Resume]');
  await visit.until(() => game.tick > 90);
  await visit.click('[aria-label=Pause]');
  await visit.find('[aria-label=Resume]');
  await visit.find('.systems-table', 'stoa_');
  await visit.photograph('systems');

  await showTab(visit, 'Storage');
  await visit.find('.storage-table', 'Crate');
  await visit.photograph('storage');

  await showTab(visit, 'Entities');
  await visit.click('[role=treeitem]', 'Sky');
  await visit.photograph('tree');
  await visit.click('.entities [aria-label=Table]');
  await visit.enter('Filter or search entities', 'Crate Transform.x > 200');
  const matches = await visit.page.evaluate(() => game.inspect.count('Crate Transform.x > 200'));
  await visit.find('.entities', `${matches} of `);
  await visit.photograph('table');
  await visit.enter('Filter or search entities', 'Payload');
  await visit.click('[role=rowheader]', 'Payload');
  await visit.find('.overlay-selected polygon');
  const seat = await visit.placeOf('Payload');
  await visit.enter('Transform.x', '-123');
  await untilPayloadAt(visit, -123);
  await visit.click('[aria-label="Show colliders"]');
  await visit.find('.overlay-colliders canvas');
  await visit.photograph('selection');
  await visit.click('[aria-label="Show colliders"]');
  await checkRewind(visit, seat);

  await showTab(visit, 'Commands');
  const count = await visit.page.evaluate(() => game.inspect.count());
  await visit.click('form[aria-label=drop] [type=submit]');
  await visit.until((count) => game.inspect.count() > count, count);
  await visit.photograph('commands');
}

export async function checkEditor(visit) {
  const { keyboard } = visit.page;
  await openPanel(visit);
  await showTab(visit, 'Edit');
  await visit.enter('Search the scene', 'Payload');
  await visit.click('[role=treeitem]', 'Payload');
  await visit.enter('Transform.x', '-150');
  await untilPayloadAt(visit, -150);
  await visit.find('[aria-label="Unsaved changes"]');

  await visit.frames();
  const from = await visit.placeOf('Payload');
  await drag(visit, from, { x: from.x + 60, y: from.y - 40 });
  await untilPayloadAt(visit, -120, 100);
  await visit.photograph('dragged');
  await keyboard.down('Control');
  await keyboard.press('z');
  await keyboard.up('Control');
  await untilPayloadAt(visit, -150);

  const height = await visit.read('Payload', 'Transform.y');
  await visit.click('.editor-play', 'Play');
  await visit.until((y) => game.inspect.value(game.inspect.find('Payload'), 'Transform.y') !== y, height);
  await visit.click('.editor-play', 'Stop');
  await visit.until((y) => game.inspect.value(game.inspect.find('Payload'), 'Transform.y') === y, height);
}
