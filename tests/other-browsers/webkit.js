// WebKitGTK, driven by WebDriver. It gives the checks the part of Puppeteer's Page that they use.
import { spawn } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { PNG } from 'pngjs';
import { serve } from '../browser/support/server.js';

const KEYS = { Enter: '\uE007', Control: '\uE009', ArrowLeft: '\uE012', ArrowUp: '\uE013', ArrowRight: '\uE014' };
const TOOLBAR_HEIGHT = 38;

async function poll(read, timeout) {
  for (const end = Date.now() + timeout; Date.now() < end; await sleep(50)) {
    const value = await read();
    if (value) return value;
  }
  throw new Error(`${timeout} ms have passed.`);
}

/** Runs in the page, once it has loaded. WebDriver has no way to read the console. */
function noteFaults() {
  const faults = (window.faults = []);
  console.error = console.warn = (...parts) => faults.push(parts.join(' '));
  addEventListener('error', ({ message }) => faults.push(message));
  addEventListener('unhandledrejection', ({ reason }) => faults.push(String(reason)));
}

function pageOf(send, onFault) {
  async function evaluate(code, ...args) {
    // The driver's own script is not always followed by its microtasks, as a page's is. So the code runs after a timer.
    const script = `return new Promise((done) => setTimeout(done))
      .then(() => (${code})${typeof code === 'string' ? '' : '(...arguments)'})
      .then((value) => [value, window.faults?.splice(0) ?? []])`;
    const [value, faults] = await send('/execute/sync', { script, args });
    faults.forEach((fault) => onFault(fault));
    return value;
  }
  const act = (type, ...actions) => send('/actions', { actions: [{ type, id: type, actions }] });
  const key = (type, name) => ({ type, value: KEYS[name] ?? name });
  const stroke = (name) => [key('keyDown', name), key('keyUp', name)];
  let at;
  const mouse = {
    move: (x, y) => act('pointer', { type: 'pointerMove', ...(at = { x: Math.round(x), y: Math.round(y) }) }),
    down: () => act('pointer', { type: 'pointerDown', button: 0 }),
    up: () => act('pointer', { type: 'pointerUp', button: 0 }),
    click: (x, y) => mouse.move(x, y).then(mouse.down).then(mouse.up),
    wheel: ({ deltaY }) => act('wheel', { type: 'scroll', ...at, deltaX: 0, deltaY }),
  };
  const handleOf = (element) => ({
    evaluate: (code, ...args) => evaluate(code, element, ...args),
    boundingBox: () => evaluate((element) => element.getBoundingClientRect().toJSON(), element),
    async click() {
      await this.evaluate((element) => element.scrollIntoView({ block: 'nearest' }));
      const { x, y, width, height } = await this.boundingBox();
      await mouse.click(x + width / 2, y + height / 2);
    },
  });
  return {
    evaluate,
    mouse,
    keyboard: {
      down: (name) => act('key', key('keyDown', name)),
      up: (name) => act('key', key('keyUp', name)),
      press: (name) => act('key', ...stroke(name)),
      type: (text) => act('key', ...[...text].flatMap(stroke)),
    },
    goto: (url) => send('/url', { url }).then(() => evaluate(noteFaults)),
    waitForFunction: (holds, { timeout }, ...args) => poll(() => evaluate(holds, ...args), timeout).then(handleOf),
    setViewport: ({ width, height }) => send('/window/rect', { width, height: height + TOOLBAR_HEIGHT }),
    async screenshot({ path, clip }) {
      const whole = Buffer.from(await send('/screenshot'), 'base64');
      if (path) return writeFile(path, whole);
      const [x, y, width, height] = [clip.x, clip.y, clip.width, clip.height].map(Math.floor);
      const part = new PNG({ width, height });
      PNG.bitblt(PNG.sync.read(whole), part, x, y, width, height);
      return PNG.sync.write(part);
    },
    async close() {
      // The driver sends only what differs from its last input, so the next page must not begin where this one ends.
      await mouse.move(0, 0);
      await send('/actions', undefined, 'DELETE');
      await send('/url', { url: 'about:blank' });
    },
  };
}

export async function open(driverPath, onFault) {
  // The driver can't choose a free port itself.
  const spare = await serve();
  await spare.close();
  // Safari has SharedArrayBuffer on an isolated page, and WebKitGTK only if it is asked.
  const env = { ...process.env, JSC_useSharedArrayBuffer: '1' };
  const driver = spawn(driverPath, [`--port=${new URL(spare.url).port}`], { env, stdio: 'ignore' });
  async function send(path, body, method = body ? 'POST' : 'GET') {
    const response = await fetch(spare.url + path, {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(60_000),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
    return value;
  }
  await poll(() => send('/status').catch(() => false), 30_000);
  const { sessionId, capabilities } = await send('/session', { capabilities: {} });
  const session = `/session/${sessionId}`;
  return {
    version: `WebKitGTK ${capabilities.browserVersion}`,
    newPage: () => pageOf((path, ...rest) => send(session + path, ...rest), onFault),
    close: () => send(session, undefined, 'DELETE').finally(() => driver.kill()),
  };
}
