// Movers and paths, on the maps of pages/grounds.js.
import assert from 'node:assert/strict';
import createPlanner from 'l1-path-finder';
import ndarray from 'ndarray';
import { launchChromium } from '../../browser/support/chromium.js';
import { serve } from '../../browser/support/server.js';
import { PEERS } from '../browser.js';
import { maze, SIDE, storeys, TILE } from '../pages/grounds.js';
import { instantiate } from '../wasm.js';

async function openMap(cells) {
  const game = await instantiate('walkers');
  cells.flat().forEach((tile, index) => game.put_cell(index, tile));
  game.open_map(cells[0].length, cells.length);
  return game;
}

function checkWalkers(places) {
  const { cells, starts } = storeys();
  const free = places.filter(([x, y]) => cells[Math.floor(y / TILE)]?.[Math.floor(x / TILE)] === 0);
  const moved = places.filter(([x, y], index) => Math.hypot(x - starts[index][0], y - starts[index][1]) > 4);
  assert.ok(
    Math.min(free.length, moved.length) > 0.9 * starts.length,
    `${free.length} are free, and ${moved.length} have moved`,
  );
}

async function stoaWalkers() {
  const { cells, starts } = storeys();
  const game = await openMap(cells);
  starts.forEach(([x, y], index) => game.add_walker(x, y, index));
  game.stoa_steps(60);
  return {
    run: game.stoa_steps,
    check: () => checkWalkers(starts.map((_, index) => [0, 1].map((axis) => game.walker_place(index, axis)))),
  };
}

async function phaserWalkers() {
  const [server, browser] = await Promise.all([serve({ mounts: PEERS }), launchChromium()]);
  const page = await browser.newPage();
  await page.goto(server.url);
  await page.evaluate(async () =>
    (window.walkers = await (await import('/tests/bench/pages/walkers.js')).startWalkers()).run(60),
  );
  return {
    run: (steps) => page.evaluate((count) => window.walkers.run(count), steps),
    check: async () => checkWalkers(await page.evaluate(() => window.walkers.places())),
  };
}

export const movers_5k = {
  contenders: { stoa: stoaWalkers, phaser: phaserWalkers },
  targets: { phaser: { faster: 5 } },
};

/** By a breadth-first search. */
function stepsBetween(cells, [x, y, toX, toY]) {
  const steps = new Map([[y * SIDE + x, 0]]);
  for (const [at, taken] of steps) {
    if (at === toY * SIDE + toX) return taken;
    for (const next of [at - 1, at + 1, at - SIDE, at + SIDE]) {
      if (!steps.has(next) && !cells[Math.floor(next / SIDE)][next % SIDE]) steps.set(next, taken + 1);
    }
  }
}

/** What `prepare` does with the map is not timed. It gives a function from two ends to the steps between them. */
const finder = (prepare) => async () => {
  const { cells, ends } = maze();
  const find = await prepare(cells);
  let found;
  return {
    run(rounds) {
      while (rounds--) found = ends.map((pair) => find(...pair));
    },
    check: () =>
      assert.deepEqual(
        found,
        ends.map((pair) => stepsBetween(cells, pair)),
      ),
  };
};

const stoaFinder = (landmarks) =>
  finder(async (cells) => {
    const game = await openMap(cells);
    game.find_way(1, 1, 1, 1, landmarks);
    return (...ends) => game.find_way(...ends, landmarks);
  });

export const path_512 = {
  contenders: {
    stoa: stoaFinder(true),
    // With no landmarks, as on a map that changes all the time.
    plain: stoaFinder(false),
    // A* over a graph of corners with landmarks, which it builds once for a map. It has no costs.
    js: finder((cells) => {
      const planner = createPlanner(ndarray(cells.flat(), [SIDE, SIDE]).transpose(1, 0));
      return (...ends) => planner.search(...ends, []);
    }),
  },
  targets: { js: { faster: 3 } },
};
