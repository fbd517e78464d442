import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUILT_INS = `Array, ArrayBuffer, Atomics, BigInt, Boolean, DataView, Error, Float32Array, Float64Array, Int32Array,
  JSON, Map, Math, Number, Object, Promise, Reflect, Set, String, Symbol, Uint8Array, Uint16Array, Uint32Array`;

/**
 * In Jest's sandbox, each use of a global is a call into Node, which makes a loop over pixels many times slower.
 * Constants of the same names are found first.
 */
export default class Environment extends TestEnvironment {
  async setup() {
    await super.setup();
    // The sandbox would load Playwright again for each test file, which takes a second.
    this.global.launchChromium = async () => (await import('../browser/support/chromium.js')).launchChromium();
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.getVmContext());
  }
}
