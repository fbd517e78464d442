// The page's half of the soak: the load, and the checks of every read, reply and event.
import { start } from '/stoa.js';

const RESTING_CELLS = 5000;
/** So many replies fill the outbox before the page reads any, and then the long commands overfill their ring. */
const FLOOD = 16_000;
const COLUMNS = ['Life.born', 'Life.age', 'Life.salt', 'Life.seal'];
const STALL_MS = 60;

const canvas = document.querySelector('canvas');
canvas.style.cssText = 'width: 128px; height: 80px';

/** The simulation's memory, which the page makes, and the display's, which its module exports. */
const memories = new Set();
WebAssembly.Memory = new Proxy(WebAssembly.Memory, {
  construct(Memory, args) {
    const memory = new Memory(...args);
    memories.add(memory);
    return memory;
  },
});
WebAssembly.instantiate = new Proxy(WebAssembly.instantiate, {
  async apply(instantiate, _, args) {
    const made = await instantiate(...args);
    const exported = Object.values((made.instance ?? made).exports);
    for (const each of exported) if (each instanceof WebAssembly.Memory) memories.add(each);
    return made;
  },
});

let game;
const counts = { reads: 0, rows: 0, orders: 0, answers: 0, events: 0, loads: 0 };
/** The first fault that each check found. */
const faults = {};
const fail = (check, message) => (faults[check] ??= message);
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function stall() {
  for (const end = performance.now() + STALL_MS; performance.now() < end;);
}

/** Checks every row of a snapshot. A stall lets the worker publish, and reuse pages, in the middle of the read. */
function audit(snapshot, stalls = false) {
  const { tick } = snapshot;
  const census = snapshot.channel('census');
  let rows = 0;
  snapshot.forEachChunk(COLUMNS, ({ count, columns: [born, age, salt, seal], entity }) => {
    if (stalls && rows === 0) stall();
    for (let row = 0; row < count; row++) {
      if (born[row] + age[row] !== tick || Math.imul(salt[row], age[row]) >>> 0 !== seal[row]) {
        throw new Error(`At tick ${tick}, a row has ${[born, age, salt, seal].map((column) => column[row])}.`);
      }
    }
    const row = tick % count;
    if (snapshot.value(entity(row), 'Life.salt') !== salt[row]) throw new Error('A handle leads to another row.');
    rows += count;
  });
  snapshot.forEachChunk(['Life.salt', 'Mark.salt'], ({ count, columns: [salt, copy] }) => {
    for (let row = 0; row < count; row++) if (salt[row] !== copy[row]) throw new Error('A row was moved in part.');
  });
  if (census.tick !== tick || census.lives !== rows) {
    throw new Error(`Tick ${tick} has ${rows} rows, and the census ${JSON.stringify(census)}.`);
  }
  counts.reads++;
  counts.rows += rows;
}

function attempt(check, work) {
  try {
    work();
  } catch (error) {
    fail(check, error.message);
  }
}

/** Reads each snapshot that the page hears of, and between them the present and the past. */
async function keepReading() {
  game.channels.census.subscribe(() => attempt('reads', () => audit(game.inspect)));
  for (let turn = 0; ; turn++) {
    attempt('reads', () => {
      audit(game.inspect, turn % 8 === 0);
      const ticks = game.inspect.history.ticks();
      const past = ticks.length > 0 && game.inspect.history.retain(ticks[turn % ticks.length]);
      if (!past) return;
      audit(past);
      past.release();
    });
    await sleep(30);
  }
}

let digest = 0;

function order() {
  const number = ++counts.orders;
  const text = `order ${number}`.repeat(number % 100 ? 1 : 1000);
  digest = (Math.imul(digest, 31) + number) >>> 0;
  for (let at = 0; at < text.length; at++) digest = (Math.imul(digest, 31) + text.charCodeAt(at)) >>> 0;
  const expected = digest;
  return game.commands.order({ number, text }).then(
    (answer) => {
      if (++counts.answers !== number) fail('commands', `Answer ${counts.answers} was to order ${number}.`);
      if (answer !== expected) fail('commands', `An order up to ${number} was lost, repeated, changed or moved.`);
      if (game.channels.census.value.orders < number) fail('commands', `Order ${number} can't be read once answered.`);
    },
    (error) => fail('commands', error.message),
  );
}

const flood = () => Promise.all(Array.from({ length: FLOOD }, order));

/** Loads and unloads a declared scene, and a file that is new each time. */
async function travel() {
  let last;
  for (let trip = 0; trip < 6; trip++) {
    const spark = (index) => ({ name: `lodger ${counts.loads} ${index}`, prefab: 'Spark' });
    const entities = Array.from({ length: 10 }, (_, index) => ({ ...spark(index), children: [spark('child')] }));
    const file = { version: 1, scenes: { [`Inn${counts.loads}`]: { entities } } };
    const burrow = await game.commands.dig();
    last = await game.scenes.load(file, last && { replace: last.id });
    counts.loads += 2;
    await sleep(100);
    await game.scenes.unload(burrow);
  }
  await game.scenes.unload(last.id);
}

/**
 * Holds a checkpoint while the world goes on, and saves meanwhile. Neither may leave anything behind. It comes at a round's
 * peak, so that rounds of one size ask for the same memory.
 */
async function copyWorld() {
  const mark = await game.checkpoint();
  await game.slots.save('soak');
  mark.release();
}

async function populate(count) {
  await game.commands.populate({ count });
  while (Math.abs(game.channels.census.value.cells - count) > count / 10) await sleep(50);
}

export async function begin(mode) {
  // Two threads, so that a helper runs on any machine.
  game = await start('/games/soak/game.js', { canvas, mode, threads: 2, paused: true, pauseWhenHidden: false });
  if (memories.size !== 2) throw new Error(`Two memories should be watched, not ${memories.size}.`);
  game.on('Beat', ({ tick }) => {
    if (tick !== ++counts.events) fail('events', `Event ${counts.events} was that of tick ${tick}.`);
  });
  // It must hear all the first log lines, or its console would still be filling when sizes are compared.
  await game.inspect.open();
  await game.resume();
  await populate(RESTING_CELLS);
  void keepReading();
}

/** One round of everything at once, while the population rises to `peak` and falls again. */
export async function round(peak) {
  const before = game.inspect.retain();
  await Promise.all([flood(), travel(), populate(peak).then(copyWorld)]);
  // Both lie in a memory that may have grown, and the new one in the part that was added.
  attempt('growth', () => [before, game.inspect].forEach((snapshot) => audit(snapshot)));
  before.release();
  await populate(RESTING_CELLS);
}

/** Pauses in a state that is alike after every round, and gives the simulation's own figures. */
export async function rest() {
  const { budget } = game.inspect.history;
  await game.step(100);
  await game.inspect.history.keep(0);
  // Each of these publishes a snapshot, which lets an older one go.
  for (let i = 0; i < 3; i++) await game.inspect.hash();
  const { pages, memoryBytes } = game.stats;
  await game.inspect.history.keep(budget);
  if (counts.events !== game.tick) fail('events', `${game.tick} were sent, and ${counts.events} came.`);
  if (game.channels.census.value.orders !== counts.orders)
    fail('commands', 'The game ran more or fewer than were sent.');
  const wasmBytes = [...memories].reduce((sum, memory) => sum + memory.buffer.byteLength, 0);
  return { wasmBytes, pages, memoryBytes, counts: { ...counts, ticks: game.tick }, faults };
}

export const resume = () => game.resume();
