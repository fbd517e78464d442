// `npm run soak`: docs/browsers.md says what it does and checks.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from '../browser/support/chromium.js';
import { serve } from '../browser/support/server.js';

const [minutes, mode] = [Number(process.argv[2]), process.argv[3]];

const THROTTLE = 4;
const PATIENCE_MS = 180_000;
/** The population of each round. The last is repeated, so the memory grows only in the first few. */
const PEAKS = [20_000, 60_000, 150_000, 40_000];
/** Enough for the peaks, and for two thirds to compare after them. */
const FEWEST_ROUNDS = 9;
const KIB = 1024;
/** Between them they have TypeScript, tiles, lights, 3D and physics. */
const DEMOS = ['cavern', 'flock', 'tumble'];

/** What must stay flat, and by how much its median may rise from the middle third of the run to the last. */
const GAUGES = {
  'wasm KiB': 0,
  'engine KiB': 256,
  pages: 1500, // Strings are pages too, and some 1,200 unused ones may wait for a sweep.
  'JS heap KiB': 512,
  'DOM nodes': 20,
  listeners: 4,
};

/** Calls a function of the page's half. A lost command would leave it waiting for ever. */
function call(page, name, argument, file = 'page.js') {
  const result = page.evaluate(
    async ([name, argument, file]) => (await import(`/tests/soak/${file}`))[name](argument),
    [name, argument, file],
  );
  const late = sleep(PATIENCE_MS, undefined, { ref: false }).then(() => {
    throw new Error(`${name}() did not end in ${PATIENCE_MS / 1000} s. A command may have been lost.`);
  });
  return Promise.race([result, late]);
}

/** Visits each tab but the editor's, which would stop the game. */
async function usePanel(page) {
  const press = (selector, text) => page.locator(selector, { hasText: text }).first().dispatchEvent('click');
  await press('[role=tab]', 'Entities');
  for (const view of ['Tree', 'Table']) {
    await press(`.entities [aria-label=${view}]`);
    await page.locator('.entities [role=combobox]').fill(view === 'Tree' ? '' : 'Mark Life.age > 20');
    await sleep(500);
  }
  for (const tab of ['Systems', 'Storage', 'Commands', 'Console']) {
    await press('[role=tab]', tab);
    await sleep(500);
  }
}

async function measure(devtools, { wasmBytes, pages, memoryBytes }) {
  await devtools.send('HeapProfiler.collectGarbage');
  const { usedSize } = await devtools.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await devtools.send('Memory.getDOMCounters');
  return {
    'wasm KiB': wasmBytes / KIB,
    'engine KiB': Math.round(memoryBytes / KIB),
    pages,
    'JS heap KiB': Math.round(usedSize / KIB),
    'DOM nodes': nodes,
    listeners: jsEventListeners,
  };
}

const n = (count) => count.toLocaleString('en');

function flatness(samples, names) {
  const third = Math.floor(samples.length / 3);
  return names.map((name) => {
    const median = (part) => part.map((sample) => sample[name]).sort((a, b) => a - b)[part.length >> 1];
    const [middle, last] = [median(samples.slice(-2 * third, -third)), median(samples.slice(-third))];
    const slack = GAUGES[name];
    return [name, last - middle <= slack ? undefined : `It rose by over ${slack}.`, `${n(middle)}, then ${n(last)}.`];
  });
}

/** Each check's name, its fault if it has one, and what it saw. */
function judge(samples, { counts, faults }, errors) {
  const growths = samples.slice(1).filter((sample, at) => sample['wasm KiB'] > samples[at]['wasm KiB']).length;
  return [
    ...flatness(samples, Object.keys(GAUGES)),
    ['reads', faults.reads, `${n(counts.reads)} reads of ${n(counts.rows)} rows, in ${n(counts.ticks)} ticks.`],
    ['growth', growths ? faults.growth : 'The memory never grew.', `It grew in ${growths} later rounds.`],
    ['commands', faults.commands, `${n(counts.orders)} sent and ${n(counts.answers)} answered.`],
    ['events', faults.events, `${n(counts.events)} heard.`],
    ['errors', errors[0], `${errors.length} logged, with ${n(counts.loads)} scene loads.`],
  ];
}

async function soak(page, devtools, errors) {
  await call(page, 'begin', mode);

  const started = Date.now();
  const seconds = () => Math.round((Date.now() - started) / 1000);
  const printRow = (cells) => console.log(cells.map((cell) => String(cell).padStart(13)).join(''));
  printRow(['seconds', ...Object.keys(GAUGES)]);
  const samples = [];
  let report;
  while (samples.length < FEWEST_ROUNDS || seconds() < 60 * minutes) {
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: THROTTLE });
    await call(page, 'resume');
    await Promise.all([call(page, 'round', PEAKS[samples.length] ?? PEAKS.at(-1)), usePanel(page)]);
    await devtools.send('Emulation.setCPUThrottlingRate', { rate: 1 });
    report = await call(page, 'rest');
    samples.push(await measure(devtools, report));
    printRow([seconds(), ...Object.values(samples.at(-1))]);
  }
  return judge(samples, report, errors);
}

async function soakDemo(name, page, devtools, errors) {
  await call(page, 'begin', [name, mode], 'demo-page.js');
  const [samples, endings] = [[], new Set()];
  while (samples.length < FEWEST_ROUNDS * Math.ceil(minutes / 5)) {
    const report = await call(page, 'round', undefined, 'demo-page.js');
    endings.add(report.hashes);
    samples.push(await measure(devtools, report));
  }
  return [
    ...flatness(samples, ['engine KiB', 'JS heap KiB', 'DOM nodes', 'listeners']),
    ['hashes', endings.size > 1 ? `They had ${endings.size} endings.` : undefined, `${samples.length} rounds.`],
    ['errors', errors[0], `${errors.length} logged.`],
  ];
}

const [server, browser] = await Promise.all([serve(), launchChromium()]);

async function inPage(title, work) {
  console.log(`Soaking ${title} in Chromium ${browser.version()}, in ${mode} mode.`);
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  const errors = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(server.url);
  const crash = once(page, 'crash').then(() => Promise.reject(new Error('The page crashed.')));
  const verdicts = await Promise.race([work(page, await page.context().newCDPSession(page), errors), crash]);
  for (const [name, fault, seen] of verdicts) {
    console.log(`${fault ? 'FAILED' : 'passed'}  ${name.padEnd(13)}${seen} ${fault ?? ''}`.trimEnd());
    if (fault) process.exitCode = 1;
  }
  await page.close();
}

try {
  for (const name of DEMOS) await inPage(name, (...parts) => soakDemo(name, ...parts));
  await inPage('the engine', soak);
} finally {
  await Promise.all([browser.close(), server.close()]);
}
