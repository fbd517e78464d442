import { AsyncLocalStorage } from 'node:async_hooks';
import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUILT_INS = `Array, ArrayBuffer, Atomics, BigInt, Boolean, DataView, Error, Float32Array, Float64Array, Int32Array,
  JSON, Map, Math, Number, Object, Promise, Reflect, Set, String, Symbol, Uint8Array, Uint16Array, Uint32Array`;

/** Jest does not tell a worker that its last file has run, so a browser closes when it has been idle for this long. */
const IDLE_MS = 100;
let browser, closing;

function closeBrowser() {
  void browser?.then((launched) => launched.close()).catch(() => {});
  browser = undefined;
}

// Jest makes one of these for each file, and never disables it. Each would then slow every promise of the later files.
const storages = new Set();
const { run } = AsyncLocalStorage.prototype;
AsyncLocalStorage.prototype.run = function (...args) {
  storages.add(this);
  return run.apply(this, args);
};

export default class Environment extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    clearTimeout(closing);
  }

  async setup() {
    await super.setup();
    // In Jest's sandbox, each use of a global is a call into Node, which makes a loop over pixels many times slower.
    // Constants of the same names are found first.
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.getVmContext());
    // What is loaded out here is shared by a worker's files, and compiled once.
    this.global.importShared = (specifier) => import(specifier);
    this.global.sharedBrowser = () =>
      (browser ??= import('../browser/support/chromium.js').then(({ launchChromium, MESA }) => launchChromium(MESA)));
  }

  async teardown() {
    await super.teardown();
    for (const storage of storages) storage.disable();
    storages.clear();
    closing = setTimeout(closeBrowser, IDLE_MS);
  }
}
