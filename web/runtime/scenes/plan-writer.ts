// The bytes of a plan. native/runtime/scenes/plans.h has the grammar.
import { writeUnsigned } from '../../protocol/codec/encode';

const encoder = new TextEncoder();

export class PlanWriter {
  #bytes = new Uint8Array(256);
  #data = new DataView(this.#bytes.buffer);
  #size = 0;

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#size);
  }

  number(value: number): void {
    let left = value;
    for (; left >= 128; left >>>= 7) this.#byte((left & 127) | 128);
    this.#byte(left);
  }

  text(value: string): void {
    const bytes = value ? encoder.encode(value) : null;
    this.number(bytes?.length ?? 0);
    if (bytes) this.append(bytes);
    this.#byte(0);
  }

  float(size: number, value: number): void {
    const at = this.#take(size);
    if (size === 8) this.#data.setFloat64(at, value, true);
    else this.#data.setFloat32(at, value, true);
  }

  integer(size: number, value: number | bigint): void {
    const at = this.#take(size);
    writeUnsigned(this.#data, at, size, value);
  }

  append(bytes: Uint8Array): void {
    const at = this.#take(bytes.length);
    this.#bytes.set(bytes, at);
  }

  #byte(value: number): void {
    const at = this.#take(1);
    this.#bytes[at] = value;
  }

  #take(size: number): number {
    if (this.#size + size > this.#bytes.length) {
      const grown = new Uint8Array((this.#size + size) * 2);
      grown.set(this.bytes);
      this.#bytes = grown;
      this.#data = new DataView(grown.buffer);
    }
    this.#size += size;
    return this.#size - size;
  }
}
