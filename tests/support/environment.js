import { runInContext } from 'node:vm';
import { TestEnvironment } from 'jest-environment-node';

const BUILT_INS = 'Array, DataView, Float32Array, JSON, Map, Math, Number, Object, Set, String, Symbol, Uint8Array';

/**
 * In Jest's sandbox, each use of a global is a call into Node, which makes a loop over pixels many times slower.
 * Constants of the same names are found first.
 */
export default class Environment extends TestEnvironment {
  async setup() {
    await super.setup();
    runInContext(`const { ${BUILT_INS} } = globalThis;`, this.getVmContext());
  }
}
