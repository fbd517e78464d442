import { WASM_PAGE_BYTES } from '../memory';
import type { Source } from '../codec/decode';

/** Views of the simulation's memory. Growing a memory replaces its buffer, so keep this object and not its views. */
export class Heap implements Source {
  readonly memory: WebAssembly.Memory;
  bytes: Uint8Array;
  data: DataView;
  #words: Int32Array;

  constructor(memory: WebAssembly.Memory) {
    this.memory = memory;
    this.bytes = new Uint8Array(memory.buffer);
    this.data = new DataView(memory.buffer);
    this.#words = new Int32Array(memory.buffer);
  }

  /** Renews the views if the memory has grown. `pages` is a size that another thread says it has reached. */
  refresh(pages = 0): void {
    // Growing by nothing makes this thread catch up.
    if (pages * WASM_PAGE_BYTES > this.memory.buffer.byteLength) this.memory.grow(0);
    const { buffer } = this.memory;
    if (buffer === this.bytes.buffer) return;
    this.bytes = new Uint8Array(buffer);
    this.data = new DataView(buffer);
    this.#words = new Int32Array(buffer);
  }

  /** An item of an array of u32s or of pointers, which are as wide in wasm32. */
  word(array: number, index: number): number {
    return this.data.getUint32(array + index * Uint32Array.BYTES_PER_ELEMENT, true);
  }

  /** An item of an array of floats. */
  float(array: number, index: number): number {
    return this.data.getFloat32(array + index * Float32Array.BYTES_PER_ELEMENT, true);
  }

  load(address: number): number {
    return Atomics.load(this.#words, address >>> 2) >>> 0;
  }

  exchange(address: number, value: number): number {
    return Atomics.exchange(this.#words, address >>> 2, value) >>> 0;
  }

  add(address: number, value: number): void {
    Atomics.add(this.#words, address >>> 2, value);
  }

  notify(address: number): void {
    Atomics.notify(this.#words, address >>> 2);
  }
}
